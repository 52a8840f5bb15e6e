// How the form presents the built-ins. Their names, rules and defaults come from the engine.

import type { BuiltIn } from "../engine/protocol";
import { hasFlag, withFlag } from "../question/command";
import { type Question, withOperand } from "../question/question";
import { parseSpec, writeSpec } from "../question/spec";
import type { Range } from "../views/job";

const whole = (min: number, max: number): Range => ({ min, max, step: 1 });

/** Any other value can be typed. */
const SLIDERS: Record<string, Range> = {
  size: whole(0, 6),
  "marbles size": whole(1, 100),
  "pack size": whole(1, 20),
  hits: whole(1, 20),
  rolls: whole(1, 12),
  draws: whole(1, 10),
  copies: whole(1, 9),
  extras: whole(0, 3),
  p: { min: 0.005, max: 1, step: 0.005 },
  c: { min: 0.005, max: 0.5, step: 0.005 },
  base: { min: 0.001, max: 0.2, step: 0.001 },
  soft: whole(0, 100),
  step: { min: 0, max: 0.2, step: 0.005 },
  hard: whole(1, 200),
  featured: { min: 0.05, max: 1, step: 0.05 },
  radiance: whole(0, 3),
};

export function sliderFor(model: BuiltIn, parameter: string): Range | undefined {
  if (parameter === "pity") return whole(0, Number(defaultOf(model, "hard") ?? 100) - 1);
  return SLIDERS[`${model.name} ${parameter}`] ?? SLIDERS[parameter];
}

/** Those that need a parameter start with one, so that choosing them gives an answer. */
const STARTERS = new Map([
  ["drop", "drop(p=0.05)"],
  ["prd", "prd(c=0.085)"],
  ["pity", "pity(base=0.02, hard=50)"],
  ["marbles", "marbles(hits=2, size=10)"],
  ["pack", "pack(items=50, size=5)"],
]);

export function starterFor(name: string): string {
  return STARTERS.get(name) ?? name;
}

/** For each command that needs a parameter, its flag and what may go there. The first that a model has is taken. */
const FIRST_TRIES = new Map([
  ["formula", { flag: "in", values: ["base:p", "p", "c", "items:n"] }],
  [
    "sweep",
    {
      flag: "vary",
      values: [
        "rolls=1..6",
        "copies=1..4",
        "hard=50..90:10",
        "p=0.01..0.1:0.01",
        "c=0.05..0.25:0.05",
        "hits=1..5",
        "items=2..8",
      ],
    },
  ],
  [
    "tune",
    {
      flag: "vary",
      values: ["rolls=1..8", "copies=1..9", "hard=10..200", "p=0.001..1", "c=0.01..1", "hits=1..10", "items=2..20"],
    },
  ],
]);

function nameIn(firstTry: string): string {
  return firstTry.replace(/[:=].*/, "");
}

/** A model with nothing to vary, or to keep as a letter, is not offered for that. */
export function suits({ parameters }: BuiltIn, command: string): boolean {
  const tries = FIRST_TRIES.get(command)?.values;
  return tries?.some((own) => parameters.some(({ name }) => name === nameIn(own))) ?? true;
}

/** Gives a command that lacks its letter or its range one that suits its model, so that there is an answer. */
export function withFirstTry(question: Question, catalogue: BuiltIn[]): Question {
  const { command } = question;
  const [tries, spec] = [FIRST_TRIES.get(command.name), parseSpec(command.operands[0] ?? "")];
  const parameters = catalogue.find(({ name }) => name === spec?.name)?.parameters.map(({ name }) => name);
  const value = tries?.values.find((own) => parameters?.includes(nameIn(own)));
  if (!tries || !spec || value === undefined || hasFlag(command, tries.flag)) return question;
  const settings = new Map([...spec.settings].filter(([name]) => name !== nameIn(value)));
  return withOperand(
    { ...question, command: withFlag(command, tries.flag, [value]) },
    0,
    writeSpec({ ...spec, settings }),
  );
}

/** Whether losing can make the featured prize certain, given the parameters that are `set`. */
export function hasGuarantee(model: BuiltIn, set: ReadonlyMap<string, string>): boolean {
  const [featured, losses] = ["featured", "guarantee"].map((name) => set.get(name) ?? defaultOf(model, name));
  return featured !== undefined && featured !== "1" && losses !== "0";
}

export function defaultOf(model: BuiltIn, parameter: string): string | undefined {
  return model.parameters.find(({ name }) => name === parameter)?.default ?? undefined;
}

export const GROUPS = ["Pieces and bags", "Drops and pity", "Banners"] as const;

export function groupOf(model: BuiltIn): (typeof GROUPS)[number] {
  if (defaultOf(model, "base") !== undefined) return "Banners";
  return STARTERS.has(model.name) ? "Drops and pity" : "Pieces and bags";
}

/** A banner's player knows their counters, and takes its rules as given. A designer of pity sets the ramp. */
export function prominentIn(model: BuiltIn): string[] {
  if (groupOf(model) === "Banners") {
    return ["pity", "guaranteed", "radiance"].filter((name) => defaultOf(model, name) !== undefined);
  }
  return model.name === "pity" ? ["base", "soft", "step", "hard"] : model.parameters.map(({ name }) => name);
}
