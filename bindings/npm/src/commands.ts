// A function for each command. Each throws a DroughtError where the command would exit with 2.

import type { Answer, Check, Deals, Odds } from "./answers";
import { call, type Log, type Then } from "./call";
import type * as S from "./settings";

function json(...asked: Parameters<typeof call>): Answer {
  return JSON.parse(call(...asked).printed) as Answer;
}

/** Drought odds, waits and closed forms for a randomiser: `odds("bag.ts:Bag.next", { k: 12 })`. */
export function odds(model: string, settings?: S.OddsSettings): Odds {
  return json("odds", [model, settings]) as Odds;
}

/** The figures of `odds` as formulas in a model's parameters: `formula("drop", { in: "p" })`. */
export function formula(model: string, settings: S.FormulaSettings): Answer {
  return json("formula", [model, settings]);
}

/** The distribution of what a simulation of one whole game returns: `outcome("game.js:play")`. */
export function outcome(entry: string, settings?: S.OutcomeSettings): Answer {
  return json("outcome", [entry, settings]);
}

/** The deals for several things in turn: `plan("genshin-5*3", "genshin-weapon", { within: 400 })`. */
export function plan(step: string, ...rest: Then<string, S.PlanSettings>): Answer {
  return json("plan", [step, ...rest]);
}

/** The built-in randomisers, or one's rules and sources. */
export function list(name?: string): Answer {
  return json("list", name === undefined ? [] : [name]);
}

/** Deals symbols from a randomiser. Without a seed it takes a new one, which the answer holds. */
export function simulate(model: string, settings?: S.SimulateSettings): Deals {
  return json("simulate", [model, settings]) as Deals;
}

/** Solves a finite Markov chain, which is a file, any model, or a matrix as text: `chain("[[0.9, 0.1], [0.5, 0.5]]")`. */
export function chain(source: string, settings?: S.ChainSettings): Answer {
  return json("chain", [source, settings]);
}

/** The best way to play: `best("ladder.csv", { to: "+10", cost: "gold" })`, or for a game with `decide: { hold: [true, false] }`. */
export function best(source: string, settings: S.BestSettings): Answer {
  return json("best", [source, settings]);
}

/** The command `export`: a model's transition matrix or diagram, as text. */
export function exportChain(model: string, settings?: S.ExportSettings): string {
  return call("export", [model, settings]).printed;
}

/** Tests logs, each a game of its own, or the figures that a simulation printed: `check("7-bag", deals)`. */
export function check(model: string, ...rest: Then<Log, S.CheckSettings>): Check {
  return json("check", [model, ...rest], (place) => place > 0) as Check;
}

/** Ranks models by how likely each makes a log. Without any, it ranks the built-ins. */
export function identify(log: Log, ...rest: Then<string, S.IdentifySettings>): Answer {
  return json("identify", [log, ...rest], (place) => place === 0);
}

/** Estimates a chain from a log, or with a model and `vary` the likeliest value of a parameter. */
export function fit(log: Log, ...rest: Then<string, S.FitSettings>): Answer {
  return json("fit", [log, ...rest], (place) => place === 0);
}

/** Sets randomisers side by side, and tests requirements: `compare("tgm2", "bag.js", { require: "p99<=15" })`. */
export function compare(...given: Then<string, S.CompareSettings>): Answer {
  return json("compare", given);
}

/** Compares one randomiser over ranges of its parameters: `sweep("history", { vary: { rolls: "1..8" } })`. */
export function sweep(model: string, settings: S.SweepSettings): Answer {
  return json("sweep", [model, settings]);
}

/** Solves for the parameter that meets a goal: `tune("prd", { vary: "c=0.01..1", goal: "rate=25%" })`. */
export function tune(model: string, settings: S.TuneSettings): Answer {
  return json("tune", [model, settings]);
}
