// assertConsistent, in a suite that uses `require`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertConsistent, simulate } from "drought-odds";

const BAG = simulate("7-bag", { deals: 30_000, seed: 1 }).deals;

test("a true dealer passes, as a function, a generator or an array", () => {
  let dealt = 0;
  assert.equal(assertConsistent("7-bag", () => BAG[dealt++]).deals, 20_000);
  assert.equal(dealt, 20_000);
  function* forEver() {
    for (;;) yield* BAG.slice(0, 7000);
  }
  assert.equal(assertConsistent("7-bag", forEver, { count: 700 }).deals, 700);
  assert.equal(assertConsistent("7-bag", forEver(), { count: 70 }).deals, 70);
  assert.equal(assertConsistent("7-bag", BAG).deals, 30_000);
});

test("numbers are named by the settings of check", () => {
  const numbers = BAG.map((piece) => "IOTSZJL".indexOf(piece));
  assert.equal(assertConsistent("7-bag", numbers, { symbols: "IOTSZJL" }).verdict, "consistent");
});

test("a false dealer fails with the evidence", () => {
  const failure = (message: RegExp) => ({ name: "AssertionError", message });
  assert.throws(() => assertConsistent("7-bag", () => "I"), failure(/doesn't fit the model\n.*piece 3/s));
  assert.throws(() => assertConsistent("pure", BAG), failure(/doesn't fit pure/));
});

test("a log that is only a little odd passes, unless alpha is given", () => {
  const tosses = simulate("drop(p=0.5)", { deals: 500, seed: 1 }).deals;
  assert.ok(assertConsistent("drop(p=0.58)", tosses).p_value < 0.01);
  assert.throws(() => assertConsistent("drop(p=0.58)", tosses, { alpha: 0.01 }), assert.AssertionError);
});

test("a dealer that gives nothing, or no name, never passes", () => {
  assert.throws(() => assertConsistent("7-bag", []), { name: "DroughtError" });
  assert.throws(() => assertConsistent("7-bag", () => undefined), /undefined/);
  assert.throws(() => assertConsistent("7-bag", BAG, { count: 0 }), RangeError);
  // @ts-expect-error -- an object has no name
  assert.throws(() => assertConsistent("7-bag", () => ({ kind: "I" })), /a deal must be a string/);
  // @ts-expect-error -- this is one deal, and not a dealer
  assert.throws(() => assertConsistent("7-bag", 3), /a dealer is a function/);
});
