import { type Command, lineOf, parseCommand } from "./command";

/** Text can be edited on the page. Bytes go to the engine as they are, and it works out their format and encoding. */
export type Content = string | Uint8Array<ArrayBuffer>;

export type Files = ReadonlyMap<string, Content>;

/** All that an answer depends on. */
export interface Question {
  command: Command;
  files: Files;
}

export function question(line: string, files: Record<string, Content> = {}): Question {
  return { command: parseCommand(line), files: new Map(Object.entries(files)) };
}

export function isSame(one: Question, other: Question): boolean {
  const holdsSame =
    one.files.size === other.files.size && [...one.files].every(([name, content]) => other.files.get(name) === content);
  return holdsSame && lineOf(one.command) === lineOf(other.command);
}

function heldFileIn(model: string, files: Files): string | undefined {
  return [...files.keys()].find((name) => model === name || [":", "*"].some((mark) => model.startsWith(name + mark)));
}

/** The `Kind=` of `Kind=game.py:pull`, or nothing. */
export function namingIn(operand: string, files: Files): string {
  return heldFileIn(operand, files) === undefined ? (/^[^=([{]+=/.exec(operand)?.[0] ?? "") : "";
}

/** The file in `game.py:Bag.next` or `chest.csv*3`, whether or not the question holds it. */
export function fileIn(whole: string, files: Files): string | undefined {
  const operand = whole.slice(namingIn(whole, files).length);
  const named = /^[^([]*?\.(?:pyw?|[cm]?[jt]s|html?|csv|tsv|txt|json|xlsx|ods|tra|drn|mtx)(?=$|[:*])/i.exec(
    operand,
  )?.[0];
  return heldFileIn(operand, files) ?? named;
}

export function isPython(name: string): boolean {
  return /\.pyw?$/i.test(name);
}

/** TypeScript and a page with scripts count too, since one reader takes them all. */
export function isJavaScript(name: string): boolean {
  return /\.(?:[cm]?[jt]s|html?)$/i.test(name);
}

export function isCode(name: string): boolean {
  return isPython(name) || isJavaScript(name);
}

/** Rewrites one operand. To put another model in its place, use `withModel`. */
export function withOperand(old: Question, place: number, operand: string): Question {
  return { ...old, command: { ...old.command, operands: old.command.operands.toSpliced(place, 1, operand) } };
}
