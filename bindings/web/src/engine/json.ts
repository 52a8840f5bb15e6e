// What the page reads from a command's JSON, which docs/output.md defines.

import type { Graph, Method } from "./protocol";

/** A number, or a formula in letters. */
interface Value {
  exact?: string | null;
  approx?: number;
  text?: string;
}

export interface ChainJson {
  names: string[];
  matrix?: Value[][];
}

const METHODS: Method[] = ["exact", "proved", "fitted", "numeric", "simulated", "estimated"];

/** The fields that tell one entry of a list from the next. */
const KEYS = ["model", "state", "figure", "requirement", "k", "hits", "deals", "at_least", "amount"];

/** A chain's lists that have an entry for each of its states. */
const BY_STATE = new Set(["long_run", "visits", "after_steps", "return_times", "matrix"]);

function isRecord(json: unknown): json is Record<string, unknown> {
  return typeof json === "object" && json !== null;
}

/** An answer's own method, or else those of its parts. One that names none, as `identify` does, is in floats. */
export function methodsIn(json: unknown): Method[] {
  const found = new Set<unknown>();
  const visit = (part: unknown) => {
    if (!isRecord(part)) return;
    if (typeof part.method === "string") found.add(part.method);
    else if (typeof part.exact === "string") found.add("exact");
    if (part !== json || found.size === 0) Object.values(part).forEach(visit);
  };
  visit(json);
  return found.size > 0 ? METHODS.filter((method) => found.has(method)) : ["numeric"];
}

export function graphOf({ names, matrix }: ChainJson): Graph | undefined {
  const written = ({ text, exact, approx }: Value) => text ?? exact ?? `≈${Number(approx?.toPrecision(4))}`;
  const steps = matrix?.flatMap((row, from) => row.map((value, to) => ({ from, to, chance: written(value) })));
  return steps && { names, steps: steps.filter(({ chance }) => chance !== "0" && chance !== "≈0") };
}

/** Every exact number as its place in the JSON, its decimal and its fraction. */
export function fractionsIn(json: unknown): string[][] {
  const rows: string[][] = [];
  const states = isRecord(json) ? json.names : undefined;
  const visit = (part: unknown, path: string[], labels?: unknown) => {
    if (Array.isArray(part)) {
      part.forEach((entry, index) => {
        const label: unknown = Array.isArray(labels) ? labels[index] : undefined;
        visit(entry, [...path, typeof label === "string" ? label : nameOf(entry, index)], labels);
      });
    } else if (isRecord(part) && typeof part.exact === "string") {
      const decimal = typeof part.log10 === "number" ? `10^${part.log10}` : String(part.approx);
      rows.push([path.join(" › "), decimal, part.exact]);
    } else if (isRecord(part)) {
      for (const [key, value] of Object.entries(part)) {
        visit(value, [...path, key], key === "stationary" ? part.states : BY_STATE.has(key) && states);
      }
    }
  };
  visit(json, []);
  return rows;
}

function nameOf(entry: unknown, index: number): string {
  if (!isRecord(entry)) return String(index);
  if (isRecord(entry.parameters))
    return Object.entries(entry.parameters)
      .map((pair) => pair.join(" = "))
      .join(", ");
  if (Array.isArray(entry.states)) return entry.states.slice(0, 3).join(", ") + (entry.states.length > 3 ? ", …" : "");
  const key = KEYS.find((name) => name in entry);
  const value = key === undefined ? undefined : entry[key];
  if (key === undefined) return String(index);
  return `${key} = ${String(isRecord(value) && !Array.isArray(value) ? (value.exact ?? value.approx) : value)}`;
}
