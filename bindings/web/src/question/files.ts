// A question's files: opening, typing in, renaming and removing them. No file ever takes the place of another unasked.
//
// An operand names a main file. A file that none names is a companion, such as a module or a chain's labels.

import { isLog, withoutSettingsOf, withStepSettings } from "./belongings";
import { type Command, valuesOf, withFlag, wordsOf } from "./command";
import { type Content, fileIn, type Files, isCode, isJavaScript, isPython, namingIn, type Question } from "./question";
import * as samples from "./samples";

/** These only add to the chain of the same name. */
const BESIDE_A_CHAIN = /\.(lab|sta|srew|trew)$/i;

/** A shorter text is still being begun, and typing over it replaces nothing. */
const SHORTEST_TEXT = 8;

export function isOwn(content: Content | undefined): boolean {
  return content !== undefined && content.length > 0 && !Object.values<Content>(samples).includes(content);
}

export function losesOwnFile(old: Question, { files }: Question): boolean {
  return [...old.files.values()].some((content) => isOwn(content) && ![...files.values()].includes(content));
}

/** A name as its stem and its extension, which keeps its dot. */
function parted(name: string): [string, string] {
  const dot = name.lastIndexOf(".");
  return dot > 0 ? [name.slice(0, dot), name.slice(dot)] : [name, ""];
}

/** `log.txt`, or if that is taken `log_2.txt`. */
export function freeName(name: string, taken: Files): string {
  const [stem, extension] = parted(name);
  let free = name;
  for (let count = 2; taken.has(free); count++) free = `${stem}_${count}${extension}`;
  return free;
}

/** The file that each operand names, if it names one. */
export function mainFiles({ command, files }: Question): (string | undefined)[] {
  return command.operands.map((operand) => fileIn(operand, files));
}

export function companionsOf(question: Question): string[] {
  return [...question.files.keys()].filter((name) => !mainFiles(question).includes(name));
}

/** Whether JavaScript or a page names the file. An import may leave out its extension, or write `.js` for `.ts`. */
function isNamedInScript(name: string, text: string): boolean {
  if (!isJavaScript(name) && text.includes(name)) return true;
  const [stem, extension] = parted(name);
  const spellings = [name, `./${name}`, `/${name}`, `./${stem}`, `./${stem}${extension.replace(/ts$/, "js")}`];
  const named = text.matchAll(/\b(?:(?:from|import|require)[\s(]*["'`]|src\s*=\s*["']?)([^"'`?#>\n]+)/gi);
  return [...named].some(([, path = ""]) => spellings.includes(path));
}

/** Whether some other of the `files` reads the one called `name`. */
function isReadBy(name: string, files: Files): boolean {
  const [stem] = parted(name);
  const reads = ([other, text]: [string, Content]) => {
    if (BESIDE_A_CHAIN.test(name)) return stem.startsWith(parted(other)[0]);
    if (!isCode(other) || typeof text !== "string") return false;
    if (isJavaScript(other)) return isNamedInScript(name, text);
    const imported = text.match(/^\s*(?:from\s+\S+|import\s.*)/gm)?.flatMap((line) => line.split(/\W+/));
    return isPython(name) ? imported?.includes(stem) : text.includes(name);
  };
  return [...files].some((file) => file[0] !== name && reads(file));
}

/** The files that some operands name, and all that those read. */
function inUse(mains: (string | undefined)[], all: Files): Files {
  const files = new Map([...all].filter(([name]) => mains.includes(name)));
  // A map's loop also visits what is added on the way, so the companions of companions are found.
  for (const file of files) {
    for (const [name, content] of all) if (isReadBy(name, new Map([file]))) files.set(name, content);
  }
  return files;
}

/** `question` without the files that `old` used and that it doesn't, so that a link can't give them away. */
export function withoutUnread(old: Question, question: Question): Question {
  // A flag such as --claims may name a file too.
  const used = ({ command, files }: Question) =>
    inUse(
      wordsOf(command).map((word) => fileIn(word, files)),
      files,
    );
  const [before, after] = [used(old), used(question)];
  const files = [...question.files].filter(([name]) => after.has(name) || (after.size > 0 && !before.has(name)));
  return { ...question, files: new Map(files) };
}

/** The one that no other reads, and of those a program before data. */
function mainOf(files: Files): string {
  const rank = (name: string) => 2 * Number(isReadBy(name, files) || BESIDE_A_CHAIN.test(name)) + Number(!isCode(name));
  return [...files.keys()].sort((one, other) => rank(one) - rank(other))[0] ?? "";
}

/** The question without the operand at `place`, its files or its settings. `successor` is the text that will follow it. */
function vacated(question: Question, place: number, successor?: Content): Question {
  const { command } = question;
  if (place >= command.operands.length) {
    return command.name === "plan"
      ? { ...question, command: withStepSettings(command, (each, none) => [...each, none]) }
      : question;
  }
  const left = withoutSettingsOf(question, place, typeof successor === "string" ? successor : "");
  const kept = [...mainFiles(question).toSpliced(place, 1), ...valuesOf(left, "with")];
  return { command: left, files: inUse(kept, question.files) };
}

/** What stands around the model in an operand: a design's `Name=`, and a step's `*3`. */
function around({ command, files }: Question, place: number): [string, string] {
  const operand = command.operands[place] ?? "";
  return [namingIn(operand, files), command.name === "plan" ? (/\*[^*()[\]]*$/.exec(operand)?.[0] ?? "") : ""];
}

/** Puts a model at `place`, which may be just past the last. `files` are its own. Throws if one can't be told apart. */
export function withModel(question: Question, place: number, model: string, files: Files = new Map()): Question {
  const main = fileIn(model, files);
  const left = vacated(question, place, files.get(main ?? ""));
  const clash = [...files].find(([name, content]) => name !== main && (left.files.get(name) ?? content) !== content);
  if (clash) throw new Error(`This question already has another ${clash[0]}. Rename or remove that one first.`);
  const name = main === undefined ? "" : freeName(main, left.files);
  const added = [...files].map(([own, content]) => [own === main ? name : own, content] as const);
  const [before, after] = around(question, place);
  const operands = left.command.operands.toSpliced(place, 1, before + name + model.slice(main?.length) + after);
  return { command: { ...left.command, operands }, files: new Map([...left.files, ...added]) };
}

export function withoutOperand(question: Question, place: number): Question {
  const left = vacated(question, place);
  const isPlan = left.command.name === "plan";
  const command = isPlan ? withStepSettings(left.command, (each) => each.toSpliced(place, 1)) : left.command;
  return { command: { ...command, operands: command.operands.toSpliced(place, 1) }, files: left.files };
}

/** Opens files at `place`. Each log becomes an operand. A new version of the user's own file keeps its settings. */
export function opened(question: Question, place: number, files: Files): Question {
  const { command } = question;
  if (isLog(command, place) && files.size > 1) {
    if (command.name !== "check") throw new Error("Open one log here.");
    const add = (all: Question, file: [string, Content], index: number) =>
      opened(all, index === 0 ? place : all.command.operands.length, new Map([file]));
    return [...files].reduce(add, question);
  }
  const main = mainOf(files);
  const [old, text] = [question.files.get(main), files.get(main)];
  const isSameFile = main === mainFiles(question)[place] && isOwn(old) && !isLog(command, place);
  // Two workbooks can't be compared, so their name has to do.
  const isRevision = isSameFile && (typeof old !== "string" || !isReplaced(old, text));
  return isRevision
    ? withoutUnread(question, withCompanions(question, files))
    : withModel(question, place, main, files);
}

export function withCompanions(question: Question, files: Files): Question {
  return { ...question, files: new Map([...question.files, ...files]) };
}

/** Takes files that were dropped on the page, and not on one of its fields. */
export function dropped(question: Question, files: Files): Question {
  const [{ name, operands }, mains, main] = [question.command, mainFiles(question), mainOf(files)];
  const isCompanion = (own: string) =>
    !mains.includes(own) && (question.files.has(own) || isReadBy(own, question.files));
  if ([...files.keys()].every(isCompanion)) return withCompanions(question, files);
  const hasOwn = (from: number) => mains.slice(from).some((own) => isOwn(question.files.get(own ?? "")));
  if (name === "check" && !isCode(main)) return opened(question, hasOwn(1) ? operands.length : 1, files);
  if (name === "fit" && isCode(main)) return opened(question, 1, files);
  if (name === "compare" || (name === "identify" && isCode(main)) || (name === "plan" && hasOwn(0))) {
    return opened(question, operands.length, files);
  }
  const goals = name === "plan" ? operands.slice(1) : [];
  return opened(
    goals.reduce((left) => withoutOperand(left, 1), question),
    0,
    files,
  );
}

/** Whether `text` is another text, and not an edit of `old`: it keeps neither half of it at its ends, nor half its lines. */
export function isReplaced(old: Content | undefined, text: Content | undefined): boolean {
  if (typeof old !== "string" || typeof text !== "string") return old !== text;
  const [before, after] = [old.replaceAll("\r", ""), text.replaceAll("\r", "")];
  let [head, tail] = [0, 0];
  const shortest = Math.min(before.length, after.length);
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (before.length < SHORTEST_TEXT || 2 * (head + tail) >= before.length) return false;
  const [lines, kept] = [before.split("\n").filter((line) => line.trim() !== ""), new Set(after.split("\n"))];
  return 2 * lines.filter((line) => kept.has(line)).length <= lines.length;
}

/** Sets a file's text. Another text in its place loses the old one's settings and companions, and an example's name. */
export function retyped(question: Question, name: string, text: string): Question {
  const [old = "", place] = [question.files.get(name), mainFiles(question).indexOf(name)];
  const typed = withCompanions(question, new Map([[name, text]]));
  if (place < 0 || !isReplaced(old, text)) return typed;
  const operand = question.command.operands[place] ?? "";
  const [before, after] = around(question, place);
  const entry = operand.slice(before.length + name.length, operand.length - after.length);
  const hasEntry = (entry.match(/[A-Za-z_]\w*/g) ?? []).every((word) => text.includes(word));
  const { operands, ...command } = withoutSettingsOf(question, place, text);
  const cleared = {
    ...typed,
    command: { ...command, operands: hasEntry ? operands : operands.with(place, before + name + after) },
  };
  const isChainFormat = /\.(tra|drn|mtx)$/i.test(name);
  if (isOwn(old) && !isChainFormat) return withoutUnread(question, cleared);
  const kind = isLog(question.command, place) ? "my_log" : isCode(name) ? "my_game" : "my_table";
  return withoutUnread(
    question,
    renamed(cleared, name, freeName(kind + (isChainFormat ? ".txt" : parted(name)[1]), question.files)),
  );
}

/** Throws if the name won't do. */
export function renamed(question: Question, old: string, wanted: string): Question {
  const name = /\.[a-z]+$/i.test(wanted) ? wanted : wanted + parted(old)[1];
  if (name === old) return question;
  if (!/^[^-.\s][^/\\:*=([{]*$/.test(wanted))
    throw new Error("A name begins with a letter or a digit, and has no / \\ : * = or bracket.");
  if (question.files.has(name)) throw new Error(`This question already has a ${name}.`);
  const rename = (operand: string, place: number) => {
    const [before] = around(question, place);
    return mainFiles(question)[place] === old ? before + name + operand.slice(before.length + old.length) : operand;
  };
  const scripts = valuesOf(question.command, "with").map((script) => (script === old ? name : script));
  return {
    command: { ...withFlag(question.command, "with", scripts), operands: question.command.operands.map(rename) },
    files: new Map([...question.files].map(([own, content]) => [own === old ? name : own, content])),
  };
}

/** The place of the operand that a companion could stand in for: the one that is a model in a file. */
export function placeOfMain(question: Question): number {
  return mainFiles(question).findIndex((name, place) => name !== undefined && !isLog(question.command, place));
}

/** Makes a companion the main file, and the main file a companion. */
export function asMain(question: Question, name: string): Question {
  const place = placeOfMain(question);
  const [[before, after], text] = [around(question, place), question.files.get(name)];
  const command = withRunningFirst(
    withoutSettingsOf(question, place, typeof text === "string" ? text : ""),
    name,
    false,
  );
  return { ...question, command: { ...command, operands: command.operands.with(place, before + name + after) } };
}

/** Makes a script run before the main file, and after those that already do, or stops it from running. */
export function withRunningFirst(command: Command, name: string, isRun: boolean): Command {
  const others = valuesOf(command, "with").filter((script) => script !== name);
  return withFlag(command, "with", isRun ? [...others, name] : others);
}

/** A main file's place goes to a companion, or else to an empty file. */
export function withoutFile(question: Question, name: string): Question {
  const place = mainFiles(question).indexOf(name);
  const companions = new Map([...question.files].filter(([own]) => companionsOf(question).includes(own)));
  if (place >= 0 && (place !== placeOfMain(question) || companions.size === 0)) {
    const blank = `untitled${typeof question.files.get(name) === "string" ? parted(name)[1] : ".txt"}`;
    return withModel(question, place, blank, new Map([[blank, ""]]));
  }
  const left = place < 0 ? question : asMain(question, mainOf(companions));
  const files = new Map([...left.files].filter(([own]) => own !== name));
  return { command: withRunningFirst(left.command, name, false), files };
}
