// One line for a game's own test suite.

import { AssertionError } from "node:assert";
import type { Check } from "./answers";
import { call, nameOf } from "./call";
import type { CheckSettings, Name } from "./settings";

const DEALS = 20_000;

/** A suite that doesn't fix its seed then fails wrongly once in a million runs. */
const ALPHA = 1e-6;

/** A function that gives a deal at each call, a generator function, or any iterable of deals. */
export type Dealer = (() => Name | null | undefined | IterableIterator<Name>) | Iterable<Name>;

export interface ConsistencySettings extends CheckSettings {
  /** How many deals to take [default: 20,000, or all of an array] */
  count?: number;
}

function* dealt(dealer: Dealer): Generator {
  if (typeof dealer !== "function") {
    yield* dealer;
    return;
  }
  const first = dealer();
  if (typeof first === "object" && first !== null && "next" in first && Symbol.iterator in first) {
    yield* first;
    return;
  }
  yield first;
  for (;;) yield dealer();
}

/**
 * Runs the real dealer, and throws an `AssertionError` with the evidence unless its deals fit the model. The settings
 * are those of `check`, but `alpha` is one in a million unless it is given.
 *
 * @example assertConsistent("7-bag", () => bag.next());
 */
export function assertConsistent(model: string, dealer: Dealer, settings: ConsistencySettings = {}): Check {
  const { count = (Array.isArray(dealer) && dealer.length) || DEALS, alpha = ALPHA, ...others } = settings;
  if (!Number.isSafeInteger(count) || count < 1) throw new RangeError("`count` must be a whole number above 0");
  if (typeof dealer !== "function" && !(Symbol.iterator in Object(dealer))) {
    throw new TypeError("a dealer is a function, such as () => bag.next(), or an iterable of deals");
  }
  const deals: string[] = [];
  for (const deal of dealt(dealer)) if (deals.push(nameOf(deal)) === count) break;
  const { printed, failure } = call("check", [model, deals, { ...others, alpha }], (place) => place > 0);
  if (failure === undefined) return JSON.parse(printed) as Check;
  throw new AssertionError({ message: `the dealer doesn't fit the model\n${failure}`, stackStartFn: assertConsistent });
}
