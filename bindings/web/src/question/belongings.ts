// The settings that are made for one model or one file, and so go when it does.

import { type Command, type Flag, hasFlag, splitSetting, valuesOf, withFlag } from "./command";
import { fileIn, isCode, isJavaScript, type Question } from "./question";
import type { FlagName } from "./settings";

/** How a table is laid out. */
const OF_TABLE: FlagName[] = [
  "columns",
  "where",
  "totals",
  "assume",
  "decimal",
  "sheet",
  "transpose",
  "layout",
  "normalise",
];
const OF_LOG: FlagName[] = [...OF_TABLE, "column", "group", "reverse", "symbols", "from-start"];

/** These name a model's symbols, states, columns or parameters. */
const NAMING: FlagName[] = [
  "target",
  "given",
  "pattern",
  "collect",
  "value",
  "from",
  "to",
  "cost",
  "set",
  "watch",
  "in",
  "vary",
  "decide",
];
const OF_MODEL: FlagName[] = [...NAMING, "with", "symbols", "pity", "guaranteed", "spark", "unit"];

/** Each flag, with those that mean nothing without it. */
const NEEDED_BY: [FlagName, FlagName[]][] = [
  ["to", ["cost", "within", "sure", "worst"]],
  ["decide", ["maximise", "minimise"]],
  ["cost", ["budget"]],
  ["value", ["at-least", "until"]],
  ["given", ["from-start"]],
];

export function isLog({ name }: Command, place: number): boolean {
  return name === "check" ? place > 0 : (name === "identify" || name === "fit") && place === 0;
}

/** The flags that the operand at `place` shares with no other. */
function ownFlags({ command, files }: Question, place: number): string[] {
  const isPeer = (_: string, at: number) => at !== place && isLog(command, at) === isLog(command, place);
  const peers = command.operands.filter(isPeer).map((operand) => fileIn(operand, files));
  if (isLog(command, place)) return peers.length === 0 ? OF_LOG : [];
  const readsLogs = ["check", "identify", "fit"].includes(command.name);
  const hasTable = readsLogs || peers.some((file) => file !== undefined && !isCode(file));
  const hasPeer = (isKind: (file: string) => boolean) => peers.some((file) => file !== undefined && isKind(file));
  const ofCode = [...(hasPeer(isCode) ? [] : ["watch"]), ...(hasPeer(isJavaScript) ? [] : ["with"])];
  return [...(peers.length === 0 ? OF_MODEL : ofCode), ...(hasTable ? [] : OF_TABLE)];
}

/** Whether `text` has every name that a flag gives, so that the flag can be about it too. */
function isAbout({ name, value }: Flag, text: string): boolean {
  if (value === true) return name === "collect";
  if (![...NAMING, "column", "group"].includes(name)) return false;
  const parts = name === "decide" ? [value] : value.split(/[\s,]+/);
  const names = parts.map((part) => splitSetting(part)[0].replace(/[*:].*/, ""));
  const hasWord = (own: string) => new RegExp(`(?<!\\w)${own.replace(/\W/g, "\\$&")}(?!\\w)`).test(text);
  // A symbol of one letter may stand among others, as in "IOTSZJL".
  return names.every((own) => (own.length === 1 ? text.includes(own) : hasWord(own)));
}

/** The command without what belongs to the operand at `place`. `successor` is the text that takes its place. */
export function withoutSettingsOf(question: Question, place: number, successor = ""): Command {
  const [own, old] = [ownFlags(question, place), question.command];
  let command = { ...old, flags: old.flags.filter((flag) => !own.includes(flag.name) || isAbout(flag, successor)) };
  for (const [needed, others] of NEEDED_BY) {
    if (!hasFlag(old, needed) || hasFlag(command, needed)) continue;
    command = others.reduce((left, other) => withFlag(left, other, []), command);
  }
  const isStep = old.name === "plan" && old.operands.length > 1;
  return isStep ? withStepSettings(command, (each, none) => each.toSpliced(place, 1, none)) : command;
}

/** A plan's spark for each of its steps, with 0 for none. */
export function sparksOf(command: Command): string[] {
  const given = valuesOf(command, "spark").flatMap((value) => value.split(","));
  return command.operands.map((_, place) => given[given.length === 1 ? 0 : place] ?? "0");
}

export function withSparks(command: Command, sparks: string[]): Command {
  return withFlag(command, "spark", sparks.every((spark) => spark === "0") ? [] : [sparks.join(",")]);
}

/** Changes the settings that a plan has one of for each step. `none` is the value of a step without one. */
export function withStepSettings(command: Command, change: (each: string[], none: string) => string[]): Command {
  const sparked = withSparks(command, change(sparksOf(command), "0"));
  const targets = valuesOf(command, "target");
  if (targets.length !== command.operands.length) return sparked;
  const changed = change(targets, "-");
  return withFlag(sparked, "target", changed.every((target) => target === "-") ? [] : changed);
}
