import { OwnModel } from "../form/OwnModel";
import { question } from "../question/question";
import * as sample from "../question/samples";
import * as field from "./fields";
import type { Job, View } from "./job";

const rest = [field.unit, ...field.present, ...field.waits, field.rates, field.within, field.sure];

export const python: Job = {
  id: "python",
  label: "Python",
  Subject: () => <OwnModel place={0} />,
  fields: [field.target, field.droughts, field.game],
  moreFields: [
    field.settings,
    { flag: "watch", label: "Watch", hint: "For deals that aren’t returned: print, or a variable’s name" },
    field.symbols,
    ...rest,
    ...field.values,
    field.explain,
    field.exact,
    ...field.limits,
  ],
  examples: [
    { label: "A shuffled bag", question: question("odds bag.py -k 12", { "bag.py": sample.bag }) },
    { label: "Avoid the last four", question: question("odds history.py -k 12", { "history.py": sample.history }) },
    {
      label: "A banner with pity",
      question: question("odds banner.py --target featured -k 90", { "banner.py": sample.banner }),
    },
    {
      label: "Weighted drops",
      question: question("odds 'drops.py:drop().name' --target epic -k 50", { "drops.py": sample.drops }),
    },
  ],
};

export const javascript: Job = {
  ...python,
  id: "javascript",
  label: "JavaScript",
  moreFields: python.moreFields.map((own) =>
    own.flag === "watch"
      ? { ...own, hint: "For deals that aren’t returned: print for console.log, or a variable" }
      : own,
  ),
  examples: [
    {
      label: "Shuffling by a random sort",
      question: question("odds sorted.js --target I -k 6", { "sorted.js": sample.sorted }),
    },
    {
      label: "A bag in TypeScript",
      question: question("odds bag.ts:Bag.next -k 12", { "bag.ts": sample.typedBag }),
    },
  ],
};

export const outcome: Job = {
  id: "outcome",
  label: "A whole game",
  Subject: () => <OwnModel place={0} entryHint="The function that plays one game: play, or fight(armour=12)" />,
  fields: [
    {
      flag: "at-least",
      label: "At least",
      hint: "The chance of so much or more. For several: 10; 20",
      holds: "amount",
    },
    { flag: "at-most", label: "At most", hint: "The chance of so much or less", holds: "amount" },
    { ...field.sure, hint: "The amount that so many games stay within. For several: 75; 95" },
    field.settings,
  ],
  moreFields: [
    { flag: "in", label: "As formulas in", hint: "An argument or a constant, such as p" },
    { flag: "trials", label: "Games to simulate", hint: "If it can’t be exact", holds: "count" },
    field.exact,
    ...field.limits,
  ],
  examples: [
    { label: "What does an upgrade cost?", question: question("outcome forge.py", { "forge.py": sample.forge }) },
    {
      label: "Filling an album",
      question: question("outcome stickers.py --at-most 200", { "stickers.py": sample.stickers }),
    },
    { label: "Who wins by two?", question: question("outcome duel.py", { "duel.py": sample.duel }) },
    { label: "The same as a formula", question: question("outcome duel.py --in p", { "duel.py": sample.duel }) },
    { label: "A fight in JavaScript", question: question("outcome fight.js:fight", { "fight.js": sample.fight }) },
  ],
};

const chest = { "chest.csv": sample.chest };
const monsters = { "monsters.csv": sample.monsters };

export const lootTable: Job = {
  id: "table",
  label: "Loot table",
  Subject: () => <OwnModel place={0} />,
  fields: [{ ...field.target, placeholder: "the rarest row" }, field.game, ...field.values],
  moreFields: [
    field.droughts,
    ...rest,
    { flag: "by", label: "Sum the rates by", hint: "A column, such as rarity" },
    field.normalise,
    ...field.tables,
    field.explain,
    field.exact,
    ...field.limits,
  ],
  examples: [
    {
      label: "The gold in 100 chests",
      question: question("odds chest.csv --game 100 --value gold --at-least 0,1000", chest),
    },
    { label: "Chests until 500 gold", question: question("odds chest.csv --value gold --until 500", chest) },
    { label: "One of everything", question: question("odds chest.csv --collect", chest) },
    {
      label: "A monster’s drop rates",
      question: question("odds monsters.csv --where monster=troll --rates", monsters),
    },
  ],
};

export const own: View = {
  tab: "Your own",
  heading: "What does your randomiser really do?",
  introduction:
    "Paste the code that you ship, a simulation or a loot table. Every random choice is followed, and nothing is uploaded.",
  jobs: [python, javascript, outcome, lootTable],
};
