// The installed command, against the native one.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { test } from "node:test";
import { INSTALLED } from "./folder.mjs";

/** Runs a shell's line in which `drought` is `command`. */
function run(line: string, command = INSTALLED) {
  const script = `set -o pipefail; drought() { "$0" "$@"; }; ${line}`;
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, command], { encoding: "utf8" });
  return { status, stdout, stderr };
}

test("npx prints the NES formula, and reads a dealer in TypeScript", () => {
  assert.match(run("npx --no drought odds nes").stdout, /\(27\/28\)·\(47\/56\)\^\(k-1\)/);
  assert.match(run("npx --no drought odds game/bag.ts:Bag.next").stdout, /I comes 1 \w+ in 3/);
});

for (const [line, status] of Object.entries({
  "drought odds game/bag.ts -k 1..4 --csv": 0,
  'drought odds "$PWD/game/../game/bag.ts"': 0,
  "drought odds roll.js --with sides.js --target 0": 0,
  "drought outcome tosses.js": 0,
  "drought odds coin.py --target H": 0,
  "drought chain - --from Sun --to Rain < weather.csv": 0,
  "drought simulate 7-bag -n 1e5 --seed 1 | drought check 7-bag": 0,
  "drought simulate nes -n 1e6 --seed 1 | head -3": 0,
  "drought completions bash": 0,
  "drought --version": 0,
  "drought odds -h | head -1": 0,
  "echo IIII | drought check 7-bag -": 1,
  "drought odds nes --gaem 5": 2,
  "drought odds roll.js": 2,
  "drought export weather.csv -o ./weather.csv": 2,
  "drought export game/bag.ts -o game/pieces.ts --format csv": 2,
  "drought odds nes --plot nowhere/nes.svg": 2,
  "drought export nes -o game --format csv": 2,
})) {
  test(line, () => {
    const ours = run(line);
    assert.deepEqual(ours, run(line, process.env.DROUGHT));
    assert.equal(ours.status, status);
  });
}

test("it writes the files that the native command writes", () => {
  const written = (command?: string) => {
    run("drought export 7-bag -o bag.tra; drought odds nes --plot nes.svg", command);
    return ["bag.tra", "bag.lab", "nes.svg"].map((name) => {
      const text = readFileSync(name, "utf8");
      rmSync(name);
      return text;
    });
  };
  assert.deepEqual(written(), written(process.env.DROUGHT));
});

test("a missing file is named", () => {
  const { status, stderr } = run("drought check nes missing.txt");
  assert.equal(status, 2);
  assert.match(stderr, /^error: .*missing\.txt.*No such file/);
});

test("each simulation without a seed deals afresh", () => {
  assert.notEqual(run("drought simulate nes").stdout, run("drought simulate nes").stdout);
});

test("--confirm is refused plainly", () => {
  const { status, stdout, stderr } = run("drought odds game/bag.ts --confirm");
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /^error: --confirm doesn't work in the npm package/);
});
