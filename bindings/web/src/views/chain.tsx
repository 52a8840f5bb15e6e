import { FileOperand } from "../form/FileOperand";
import { OwnModel } from "../form/OwnModel";
import { question } from "../question/question";
import * as sample from "../question/samples";
import * as field from "./fields";
import type { FieldSpec, Job, View } from "./job";

const HINT = "A matrix, or rows of from, to and chance. An entry may be 0.25, 1/4, 25% or 1-p.";

const ACTIONS_HINT = "Rows of from, action, to and chance, and any columns of costs.";

const exactness: FieldSpec[] = [
  { flag: "float", label: "Solve in floating point", kind: "switch" },
  { flag: "exact", label: "Show every state and fraction in full", kind: "switch" },
  ...field.limits,
];

export const chain: Job = {
  id: "chain",
  label: "Solve a chain",
  Subject: () => <FileOperand place={0} label="Steps" hint={HINT} blankName="chain.csv" />,
  fields: [
    { flag: "from", label: "Start in", placeholder: "the first state" },
    { flag: "to", label: "Arrive in", hint: "For the chance of getting there, and how soon" },
    {
      flag: "steps",
      label: "After so many steps",
      hint: "A number, 1..7 for a forecast, or n for a formula",
      holds: "count",
    },
    field.normalise,
    field.explain,
  ],
  moreFields: [
    { ...field.settings, hint: "A letter’s value, as p=1/3" },
    { ...field.within, hint: "So many steps. For several: 10; 20 or 5..50:5" },
    { ...field.sure, hint: "The steps needed for it. For several: 75; 95" },
    { flag: "cost", label: "Cost column", hint: "What is paid on the way" },
    { flag: "budget", label: "Budget", hint: "The chance of arriving for no more", holds: "amount" },
    field.unit,
    {
      flag: "mixing",
      label: "Mixing distance",
      hint: "The steps until every start is so near the long run: 0.01",
      holds: "amount",
    },
    { flag: "kemeny", label: "Show Kemeny’s constant", kind: "switch" },
    { flag: "returns", label: "Show the time to return to each state", kind: "switch" },
    { flag: "transpose", label: "Steps run from column to row", kind: "switch" },
    { flag: "layout", label: "Layout", choices: ["matrix", "labelled", "edges"] },
    ...field.tables,
    ...exactness,
  ],
  examples: [
    {
      label: "A guard’s day",
      question: question("chain guard.csv --to Chase --explain", { "guard.csv": sample.guard }),
    },
    {
      label: "Weather, in letters",
      question: question("chain weather.csv --steps n --explain", {
        "weather.csv": sample.weather,
      }),
    },
    {
      label: "What does a +3 upgrade cost?",
      question: question("chain anvil.csv --to +3 --cost gold --budget 2000", { "anvil.csv": sample.anvil }),
    },
    {
      label: "How many players finish?",
      question: question("chain players.csv --normalise --to finished", { "players.csv": sample.players }),
    },
  ],
};

const ladder = { "ladder.csv": sample.ladder };

export const best: Job = {
  id: "best",
  label: "Best choices",
  Subject: () => <FileOperand place={0} label="Steps" hint={ACTIONS_HINT} blankName="choices.csv" />,
  fields: [
    { flag: "from", label: "Start in", placeholder: "the first state" },
    { flag: "to", label: "Arrive in", hint: "With nothing below, for the greatest chance of getting there" },
    { flag: "cost", label: "Cost column", hint: "For the least average cost. Write steps to count steps" },
    { flag: "budget", label: "Budget", hint: "For the greatest chance of arriving for no more", holds: "amount" },
    { ...field.within, hint: "For the greatest chance of arriving in so many steps" },
  ],
  moreFields: [
    { flag: "worst", label: "Find the worst play instead", kind: "switch" },
    field.normalise,
    ...field.tables.filter(({ flag }) => !["totals", "drops", "out-of"].includes(flag)),
    ...exactness,
  ],
  examples: [
    { label: "When is the scroll worth it?", question: question("best ladder.csv --to +6 --cost gold", ladder) },
    { label: "With only 1,200 gold", question: question("best ladder.csv --to +6 --cost gold --budget 1200", ladder) },
  ],
};

const dive = { "dive.py": sample.dive };

export const bestInCode: Job = {
  id: "best-in-code",
  label: "Choices in code",
  Subject: () => <OwnModel place={0} entryHint="The function that plays one game" />,
  fields: [
    { flag: "decide", label: "Decide", hint: "The function that chooses, and what it may return: hold=True,False" },
    { flag: "maximise", label: "Make greatest", hint: "outcome.mean, or outcome.chance(won)" },
    { flag: "minimise", label: "Or make least" },
  ],
  moreFields: [field.settings, ...exactness],
  examples: [
    {
      label: "When should a diver go home?",
      question: question("best dive.py:day --decide go_home=True,False --maximise outcome.mean", dive),
    },
    {
      label: "With fewer sharks",
      question: question("best dive.py:day --decide go_home=True,False --maximise outcome.mean --set SHARK=0.2", dive),
    },
  ],
};

export const chains: View = {
  tab: "Chain",
  heading: "Where does it end up, and how soon?",
  introduction:
    "A Markov chain is a set of states, with a chance for each step between them. Type one, in numbers or letters.",
  jobs: [chain, best, bestInCode],
};
