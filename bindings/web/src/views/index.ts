import { fileIn, isCode, isJavaScript, isPython, type Question } from "../question/question";
import { best, bestInCode, chain, chains } from "./chain";
import { compare, design, sweep, tune } from "./design";
import type { Job, View } from "./job";
import { check, fit, identify, logs } from "./log";
import { builtIn, formula, odds } from "./odds";
import { javascript, lootTable, outcome, own, python } from "./own";
import { plan, pulls } from "./plan";

export const VIEWS = [odds, pulls, own, chains, logs, design];

export const OPENING = builtIn.examples[0].question;

const JOB_OF_COMMAND = new Map(
  Object.entries({ formula, outcome, plan, chain, best, check, identify, fit, compare, sweep, tune }),
);

/** `undefined` for a command that the page has no form for. */
export function jobOf({ command, files }: Question): Job | undefined {
  const file = fileIn(command.operands[0] ?? "", files);
  if (command.name === "best" && isCode(file ?? "")) return bestInCode;
  if (command.name !== "odds") return JOB_OF_COMMAND.get(command.name);
  if (file === undefined) return builtIn;
  if (isJavaScript(file)) return javascript;
  return isPython(file) ? python : lootTable;
}

export function viewOf(job: Job): View {
  return VIEWS.find((view) => view.jobs.includes(job)) ?? odds;
}

/** Throws if the page has no form for the question. */
export function requireJob(question: Question): Job {
  const job = jobOf(question);
  if (job) return job;
  const known = ["odds", ...JOB_OF_COMMAND.keys()].join(", ");
  throw new Error(`The page has no command “${question.command.name.slice(0, 40)}”. It has ${known}.`);
}
