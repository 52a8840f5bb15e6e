// The functions, against the native command's JSON.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import * as drought from "drought-odds";
import "./folder.mjs";

function native(words: string): string {
  return spawnSync(process.env.DROUGHT ?? "", words.split(" "), { encoding: "utf8" }).stdout;
}

/** The last digits of a float depend on the platform's logarithms, and notes spell settings in their own way. */
function comparable(json: string): unknown {
  return JSON.parse(json, (key, value: unknown) => {
    if (key === "notes") return undefined;
    return typeof value === "number" ? value.toPrecision(10) : value;
  });
}

const CALLS: Record<string, () => unknown> = {
  "odds game/bag.ts -k 1,2 --max-states 500 --collect": () =>
    drought.odds("game/bag.ts", { k: [1, 2n], maxStates: 500, collect: true, exact: false, game: undefined }),
  "odds roll.js --with sides.js --target 0,1": () => drought.odds("roll.js", { with: ["sides.js"], target: [0, 1] }),
  "odds coin.py --pattern HTH --pattern HHT": () => drought.odds("coin.py", { pattern: ["HTH", "HHT"] }),
  "odds coin.py --value H=2,T=-1": () => drought.odds("coin.py", { value: { H: 2, T: -1 } }),
  "formula drop --in p": () => drought.formula("drop", { in: "p" }),
  "outcome tosses.js --at-most 3": () => drought.outcome("tosses.js", { atMost: 3 }),
  "plan genshin*2 genshin --within 200": () => drought.plan("genshin*2", "genshin", { within: 200 }),
  list: () => drought.list(),
  "list nes": () => drought.list("nes"),
  "simulate 7-bag -n 7 --seed 1": () => drought.simulate("7-bag", { deals: 7, seed: 1 }),
  "chain weather.csv --to Rain --totals no": () => drought.chain("weather.csv", { to: "Rain", totals: false }),
  "best twice.js:play --decide keep=true,false --maximise outcome.mean": () =>
    drought.best("twice.js:play", { decide: { keep: [true, false] }, maximise: "outcome.mean" }),
  "check 7-bag log.txt": () => drought.check("7-bag", "log.txt"),
  "identify log.txt pure 7-bag": () => drought.identify([..."IOTSZJLLJZSTOI"], "pure", "7-bag"),
  "fit log.txt": () => drought.fit("log.txt"),
  "compare nes 7-bag --require max<=12": () => drought.compare("nes", "7-bag", { require: "max<=12" }),
  "sweep history --vary rolls=1,2 --set size=1": () =>
    drought.sweep("history", { vary: { rolls: [1, 2] }, set: { size: 1 } }),
  "tune drop --vary p=0.01..0.9 --goal mean=3": () => drought.tune("drop", { vary: "p=0.01..0.9", goal: { mean: 3 } }),
};

for (const [words, call] of Object.entries(CALLS)) {
  test(words, () => assert.deepEqual(comparable(JSON.stringify(call())), comparable(native(`${words} --json`))));
}

test("exportChain gives text, and every other command has a function of its own name", () => {
  assert.equal(drought.exportChain("nes", { format: "tra" }), native("export nes --format tra"));
  const commands = /Commands:\n(.*?)\n\n/s.exec(native("--help"))?.[1].match(/(?<=^ {2})\w+/gm) ?? [];
  assert.deepEqual(
    commands.filter((name) => !(name in drought)),
    ["export", "completions", "help"],
  );
});

test("each array of deals is a game of its own", () => {
  const { games, verdict } = drought.check("7-bag", [..."II"], [..."II"], "log.txt");
  assert.deepEqual([games, verdict], [3, "consistent"]);
  assert.equal(drought.check("7-bag", [..."IIII"]).verdict, "impossible");
});

test("a refusal is a DroughtError that names the settings as they are typed", () => {
  const refused = (message: RegExp) => ({ name: "DroughtError", message });
  assert.throws(() => drought.odds("nse"), drought.DroughtError);
  assert.throws(() => drought.odds("roll.js"), refused(/roll\.js:1.*SIDES/s));
  assert.throws(() => drought.odds("nes", { maxStates: NaN }), refused(/invalid value 'NaN' for `maxStates`/));
  assert.throws(() => drought.odds("nes", { k: [] }), refused(/`k` is empty/));
  // @ts-expect-error -- there is no such setting
  assert.throws(() => drought.odds("nes", { max_states: 5 }), refused(/no setting 'max_states'.*maxStates/));
  // @ts-expect-error -- a switch takes a boolean
  assert.throws(() => drought.odds("nes", { exact: "no" }), refused(/takes true or false/));
  // @ts-expect-error -- `in` is required
  assert.throws(() => drought.formula("drop", {}), refused(/formula needs `in`/));
  // @ts-expect-error -- it isn't offered
  assert.throws(() => drought.odds("game/bag.ts", { confirm: true }), refused(/doesn't work in the npm package/));
});

test("what JSON would lose is a TypeError", () => {
  // @ts-expect-error -- a model is a name or a path
  assert.throws(() => drought.odds(() => "I"), { name: "TypeError", message: /argument 1 of odds must be a string/ });
  // @ts-expect-error -- a Map is no plain object
  assert.throws(() => drought.odds("drop", { set: new Map([["p", 1]]) }), { name: "TypeError", message: /is a Map/ });
});

for (const [room, flag, model] of [
  ["stack", "--stack-size=150", "deep.py"],
  ["memory", "--wasm-max-mem-pages=1600", "nes-lfsr(jitter=30)"],
]) {
  test(`the engine answers again after it has run out of ${room}`, () => {
    writeFileSync("deep.py", `import random\nx = ${"-".repeat(1990)}1\ndef deal():\n    return random.choice("IO")\n`);
    const script = `const { odds } = require("drought-odds");
      try { odds("${model}"); } catch (error) { console.log(String(error)); }
      console.log(odds("game/bag.ts").rate.exact);`;
    const { stdout } = spawnSync(process.execPath, [flag, "--eval", script], { encoding: "utf8" });
    assert.match(stdout, new RegExp(`^DroughtError: the engine ran out of ${room}; .*\n1/3\n$`));
  });
}
