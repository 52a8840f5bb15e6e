// One call of the engine, from a function's arguments.

import { withEngine } from "./engine";
import type { Name } from "./settings";

/** A file's path, or the deals of one game in order. */
export type Log = string | readonly Name[];

/** Any number of operands, and then perhaps the settings. */
export type Then<Operand, Settings> = Operand[] | [...Operand[], Settings];

export interface Reply {
  printed: string;
  /** If a check was rejected or a requirement failed, the answer as a person reads it. */
  failure: string | undefined;
}

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** The name that the engine gives a deal of this value. */
export function nameOf(deal: unknown): string {
  if (Object(deal) !== deal) return String(deal);
  throw new TypeError(`a deal must be a string, a number or a boolean, not ${kindOf(deal)}; give its name or its id`);
}

/** JSON has no bigint or NaN, and would leave out a function or the contents of a Map without a word. */
function plain(key: string, value: unknown): unknown {
  const kind = kindOf(value);
  if (kind === "Number" || kind === "BigInt") return String(value);
  if (["String", "Boolean", "Array", "Object", "Null", "Undefined"].includes(kind)) return value;
  throw new TypeError(`a setting holds names, numbers, arrays and plain objects, and '${key}' is a ${kind}`);
}

/** `given` is the operands, and then perhaps the settings. `isLog` says at which places an array of deals may stand. */
export function call(command: string, given: unknown[], isLog?: (place: number) => boolean): Reply {
  const hasSettings = ["Object", "Undefined"].includes(kindOf(given.at(-1)));
  const settings = { ...(hasSettings ? (given.at(-1) as object) : {}), ...(command !== "export" && { json: true }) };
  const held: Record<string, string> = {};
  const operands = given.slice(0, hasSettings ? -1 : undefined).map((operand, place) => {
    if (typeof operand === "string") return operand;
    if (!Array.isArray(operand) || !isLog?.(place)) {
      const wanted = isLog?.(place) ? "a path or an array of deals" : 'a string, such as "nes" or "bag.ts:Bag.next"';
      throw new TypeError(`argument ${place + 1} of ${command} must be ${wanted}, not ${kindOf(operand)}`);
    }
    const name = place > 1 ? `<log ${place}>` : "<log>";
    // With a deal on each line, the line of an error is the deal's place.
    held[name] = `[${Array.from(operand, (deal) => JSON.stringify(nameOf(deal))).join(",\n")}]`;
    return name;
  });
  const asked = JSON.stringify([command, operands, settings, held], plain);
  return withEngine(({ answer }) => {
    const reply = answer(asked);
    const { printed, failure } = reply;
    reply.free();
    return { printed, failure };
  });
}
