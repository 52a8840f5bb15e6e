import { useForm } from "../form/context";
import { FileOperand } from "../form/FileOperand";
import { ModelField } from "../form/ModelField";
import { ModelList } from "../form/ModelList";
import { isLog } from "../question/belongings";
import type { Flag } from "../question/command";
import { isOwn, mainFiles, withCompanions, withModel, withoutOperand } from "../question/files";
import { type Question, question } from "../question/question";
import * as sample from "../question/samples";
import * as field from "./fields";
import type { FieldSpec, Job, View } from "./job";

const HINT = "The deals in order, as letters, words, a table or JSON. Or a table with a count for each.";

const reading: FieldSpec[] = [
  { flag: "column", label: "Column of deals", hint: "In a table or JSON, by name or number" },
  {
    flag: "group",
    label: "Column of games",
    hint: "It says which game a row belongs to. Or line, word or paragraph, for a game in each. For one game: none",
  },
  { flag: "reverse", label: "The newest deal is on top", kind: "switch" },
  ...field.tables,
  field.symbols,
  { flag: "alpha", label: "Chance of a false alarm", placeholder: "0.01", holds: "percentage" },
];

const fromStart: FieldSpec = { flag: "from-start", label: "Each game is logged from its first deal", kind: "switch" };

const waits: FieldSpec = { flag: "waits", label: "It lists how many tries each hit took", kind: "switch" };

const waitedFor: FieldSpec = { ...field.target, label: "Those waits were for" };

/**
 * A job's `last` question with the first log of `old`, read in the same way. If it has a log of that name, its other
 * logs stay. An example's log never takes the place of the user's.
 */
function withLogOf(old: Question, last: Question | undefined, job: Job): Question {
  const base = last ?? job.examples[0].question;
  const isKept = [...base.files.values()].some(isOwn);
  const name = mainFiles(old).find((_, place) => isLog(old.command, place));
  if (name === undefined || (isKept && !isOwn(old.files.get(name)))) return base;
  const log = new Map([[name, old.files.get(name) ?? ""]]);
  const places = [...base.command.operands.keys()].filter((place) => isLog(base.command, place));
  const isHeld = places.some((place) => mainFiles(base)[place] === name);
  const emptied = () => places.slice(1).reduceRight(withoutOperand, base);
  const { command, files } = isHeld ? withCompanions(base, log) : withModel(emptied(), places[0] ?? 1, name, log);
  const isOfLog = (flag: Flag) => [...reading, fromStart, waits].some((spec) => spec.flag === flag.name);
  const flags = [...command.flags.filter((flag) => !isOfLog(flag)), ...old.command.flags.filter(isOfLog)];
  return { command: { ...command, flags }, files };
}

function ModelAndLogs() {
  const { operands } = useForm().question.command;
  return (
    <>
      <ModelField place={0} label="It should be" />
      {[...operands.slice(1), "the next"].map((_, index) => (
        <FileOperand key={index} place={index + 1} label="Log" hint={HINT} blankName="log.txt" isOptional />
      ))}
    </>
  );
}

const arcade = { "arcade.txt": sample.arcadeLog };

export const check: Job = {
  id: "check",
  label: "Check a model",
  Subject: ModelAndLogs,
  fields: [fromStart, waits],
  moreFields: [
    ...reading,
    field.target,
    field.droughts,
    {
      flag: "claim",
      label: "Printed figure",
      hint: "In place of the logs, which you then remove: after(12)=0.1389",
      kind: "list",
    },
    { flag: "deals", label: "Deals behind it", holds: "count" },
    field.unit,
    ...field.limits,
  ],
  examples: [
    { label: "Is this arcade log from a NES?", question: question("check nes arcade.txt", arcade) },
    { label: "Is this a true 7-bag?", question: question("check 7-bag bag.txt", { "bag.txt": sample.bagLog }) },
    {
      label: "Two games in a table",
      question: question("check tgm2 games.csv --column piece --group game", { "games.csv": sample.gamesLog }),
    },
  ],
  adopt: (old, last) => withLogOf(old, last, check),
};

export const identify: Job = {
  id: "identify",
  label: "Find the model",
  Subject: () => (
    <>
      <FileOperand place={0} label="Log" hint={HINT} blankName="log.txt" />
      <ModelList first={1} noun="Suspect" whenEmpty="With no suspects, every built-in is tried." />
    </>
  ),
  fields: [fromStart, waits],
  moreFields: [...reading, waitedFor, field.unit, ...field.limits],
  examples: [
    { label: "Which game dealt this?", question: question("identify arcade.txt", arcade) },
    { label: "TGM 1 or TGM 2?", question: question("identify arcade.txt tgm1 tgm2", arcade) },
  ],
  adopt: (old, last) => withLogOf(old, last, identify),
};

export const fit: Job = {
  id: "fit",
  label: "Fit a model",
  Subject: () => (
    <>
      <FileOperand place={0} label="Log" hint={HINT} blankName="log.txt" />
      <ModelList
        first={1}
        most={1}
        starter="prd"
        noun="Model"
        whenEmpty="With no model, a chain is counted from the log."
      />
    </>
  ),
  fields: [
    { flag: "order", label: "Orders to compare", hint: "For a chain: 0..2", holds: "count" },
    { flag: "vary", label: "Parameter to fit", hint: "For a model: c=0.01..1" },
    waits,
  ],
  moreFields: [fromStart, ...reading, waitedFor, field.settings, ...field.limits],
  examples: [
    {
      label: "Does one day’s weather tell the next?",
      question: question("fit weather.csv --order 0..2", { "weather.csv": sample.weatherLog }),
    },
    {
      label: "Which constant gave these waits?",
      question: question("fit waits.txt prd --vary c=0.01..1 --waits", { "waits.txt": sample.waitsLog }),
    },
  ],
  adopt: (old, last) => withLogOf(old, last, fit),
};

export const logs: View = {
  tab: "Log",
  heading: "Buggy, or just unlucky?",
  introduction:
    "Paste what a game dealt. See whether it fits the rules, which rules it fits best, or what chances it shows.",
  jobs: [check, identify, fit],
};
