// The files that the tests work on. Importing this moves into a new folder that holds them.

import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

const FILES = {
  "game/pieces.ts": 'export const PIECES: string[] = ["I", "O", "T"];\n',
  "game/bag.ts": `import { PIECES } from "./pieces";
export class Bag {
  private left: string[] = [];
  next(): string {
    if (this.left.length === 0) this.left = [...PIECES];
    return this.left.splice(Math.floor(Math.random() * this.left.length), 1)[0];
  }
}
`,
  "sides.js": "var SIDES = 4;\n",
  "roll.js": "function roll() { return Math.floor(Math.random() * SIDES); }\n",
  "tosses.js": "function play() { let n = 1; while (Math.random() < 0.5) n++; return n; }\n",
  "twice.js": `const die = () => 1 + Math.floor(Math.random() * 6);
const keep = (roll) => roll === 6;
function play() { const roll = die(); return keep(roll) ? roll : die(); }
`,
  "coin.py": 'import random\ndef toss():\n    return random.choice("HT")\n',
  "weather.csv": ",Sun,Rain\nSun,0.9,0.1\nRain,0.5,0.5\n",
  "log.txt": "IOTSZJLLJZSTOI\n",
};

export const INSTALLED = resolve("node_modules/.bin/drought");

process.chdir(mkdtempSync("files-"));
mkdirSync("game");
for (const [name, text] of Object.entries(FILES)) writeFileSync(name, text);
