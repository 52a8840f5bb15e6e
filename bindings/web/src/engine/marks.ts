// The marks by which the engine's messages name a setting or a command: ‹max_states›, ‹decimal=point›, ‹list(nes)›.

import { spellFlag } from "../question/command";

export interface Mark {
  /** As on the command line: `max-states`. */
  flag: string;
  value: string | undefined;
}

const MARK = /‹([a-z_]+)(?:=([^›]*)|\(([^›]*)\))?›/g;

export function settingsMarked(message: string): Mark[] {
  const settings = [...message.matchAll(MARK)].filter((match) => match[3] === undefined);
  return settings.map(([, name = "", value]) => ({ flag: name.replaceAll("_", "-"), value }));
}

/** Where the page has each command. */
const VIEW_OF_COMMAND = new Map([
  ["check", "“Check a model”"],
  ["identify", "“Find the model”"],
  ["fit", "“Fit a model”"],
  ["chain", "“Solve a chain”"],
  ["best", "“Best choices”"],
  ["plan", "“Pulls”"],
  ["list", "“Randomiser”"],
]);

/** What only a terminal needs: a quoted line of the input with its carets, and advice about a shell. */
const FOR_A_TERMINAL = /\n {4}.*\n +\^+$|\n *\d* \|.*|\. In a shell,[^\n;]*/gm;

/** Calls a setting by its field's label, or as the command does if it has no field. */
export function spell(message: string, labelOf: (flag: string) => string | undefined): string {
  const unquoted = message
    .replace(FOR_A_TERMINAL, "")
    .replace(/^help: (.)/gm, (_, first: string) => first.toUpperCase())
    .replace(/'(‹[^›]*\)›)'/g, "$1");
  return unquoted.replace(MARK, (_, name: string, value?: string, argument?: string) => {
    if (argument !== undefined) return VIEW_OF_COMMAND.get(name) ?? `the drought command’s “${name}”`;
    const flag = name.replaceAll("_", "-");
    const label = labelOf(flag);
    if (label === undefined) return value === undefined ? spellFlag(flag) : `${spellFlag(flag)} ${value}`;
    return value === undefined ? `“${label}”` : `“${label}: ${value}”`;
  });
}
