// JavaScript and TypeScript in the editor: their answers, their other files, and who has to download their reader.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { filesIn } from "./native";
import { linkTo, type Site, test } from "./site";

const PICK = "PIECES[Math.floor(Math.random() * PIECES.length)]";
const SCRIPTS = { "game.js": `function deal() {\n  return ${PICK};\n}\n`, "pieces.js": 'var PIECES = "IOTS";\n' };

async function fileNames(site: Site): Promise<string[]> {
  return Object.keys(filesIn(await site.copied("Copy a link"))).sort();
}

test("typed JavaScript is highlighted and answered, and a new name makes it TypeScript", async ({ site }) => {
  await site.open();
  await site.show("Your own", "JavaScript");
  await expect(site.field("Code")).toContainText("sort(() => Math.random() - 0.5)");
  await site.fill("Code", `const PIECES = "IAB";\nfunction deal() {\n  return ${PICK};\n}\n`);
  await expect(site.command).toHaveValue(/^drought odds my_game.js/);
  await expect(site.form.locator(".tok-keyword")).toHaveText(["const", "function", "return"]);
  await site.expectSameAsCommand();

  await site.field("Code").press("Control+Home");
  await site.page.keyboard.insertText("interface Unused {}\n");
  await expect(site.form.locator(".fault")).toContainText("my_game.js:1");
  await site.fill("Name of my_game.js", "game.ts");
  await site.field("Name of my_game.js").press("Enter");
  await expect(site.form.locator(".tok-keyword").first()).toHaveText("interface");
  await site.expectSameAsCommand();
});

test("of files that are dropped together, the one that imports the others is the main one", async ({ site }) => {
  const deal = `export function deal() {\n  return ${PICK};\n}\n`;
  for (const [main, files] of Object.entries<Record<string, string>>({
    "z.ts": { "a.ts": 'export const PIECES: string = "IOTS";', "z.ts": `import { PIECES } from "./a.js";\n${deal}` },
    "z.mjs": { "a.js": 'export const PIECES = "IOTS";', "z.mjs": `import { PIECES } from './a';\n${deal}` },
    "z.cjs": { "a.json": '"IOTS"', "z.cjs": `const PIECES = require("./a.json");\n${SCRIPTS["game.js"]}` },
    "z.html": { ...SCRIPTS, "z.html": '<script src="pieces.js"></script>\n<script src="game.js"></script>' },
  })) {
    await site.open(linkTo("odds nes"));
    await site.drop(files);
    await expect(site.command).toHaveValue(`drought odds ${main}`);
    await expect(site.answer).toContainText("I comes 1 deal in 4");
    await site.expectSameAsCommand();
  }
});

test("a dropped module joins the code that imports it", async ({ site }) => {
  await site.open(linkTo("odds game.ts", { "game.ts": `import { PIECES } from "./pieces";\n${SCRIPTS["game.js"]}` }));
  await expect(site.answer.getByRole("alert")).toContainText("pieces");
  await site.drop({ "pieces.ts": 'export const PIECES = "IO";' });
  await site.fill("Entry", "game.ts:deal");
  await expect(site.command).toHaveValue("drought odds game.ts:deal");
  await expect(site.answer).toContainText("I comes 1 deal in 2");
  await site.press("Add an empty module");
  expect(await fileNames(site)).toEqual(["game.ts", "helper.ts", "pieces.ts"]);
});

test("a script can run first, and the setting follows its file", async ({ site }) => {
  await site.open(linkTo("odds game.js", SCRIPTS));
  await expect(site.form.locator(".fault")).toContainText("PIECES");
  await site.form.getByRole("checkbox", { name: "Run pieces.js first" }).check();
  await expect(site.answer).toContainText("I comes 1 deal in 4");
  await site.expectSameAsCommand();

  await site.drop({ "pieces.js": 'var PIECES = "IOT";\n' }, site.field("Also"));
  await site.fill("Name of pieces.js", "shapes");
  await site.field("Name of pieces.js").press("Enter");
  await expect(site.command).toHaveValue("drought odds game.js --with shapes.js");
  await expect(site.answer).toContainText("I comes 1 deal in 3");
  await site.press("Remove shapes.js");
  await expect(site.command).toHaveValue("drought odds game.js");
});

test("a script that runs first stays for as long as some JavaScript does", async ({ site }) => {
  await site.open(linkTo("compare game.js b.js --with pieces.js", { ...SCRIPTS, "b.js": SCRIPTS["game.js"] }));
  await site.form.getByRole("combobox", { name: "Design 2" }).selectOption("python");
  await expect(site.command).toHaveValue("drought compare game.js bag.py --with pieces.js");
  await site.expectSameAsCommand();
  await site.form.getByRole("combobox", { name: "Design 1" }).selectOption("nes");
  await expect(site.command).toHaveValue("drought compare nes bag.py");
  expect(await fileNames(site)).toEqual(["bag.py"]);
});

test("dropped JavaScript is the model of a check, and not its log", async ({ site }) => {
  await site.open(linkTo("check nes log.txt", { "log.txt": "IOTSSTOI" }));
  await site.drop({ "game.js": SCRIPTS["pieces.js"] + SCRIPTS["game.js"] });
  await expect(site.command).toHaveValue("drought check game.js log.txt");
  await site.expectSameAsCommand();
});

test("only those who use JavaScript download its reader and its grammar", async ({ page, site }) => {
  const asked = new Set<string>();
  page.context().on("request", (request) => asked.add(request.url().replace(/.*\/assets\//, "dist/assets/")));
  const hasFetched = (mark: string) =>
    [...asked].some((path) => path.startsWith("dist/") && readFileSync(path).includes(mark));
  // A name in the reader, and a node of the grammar.
  const marks = ["$settle", "JSXSelfClosingTag"];

  await site.open();
  await site.show("Your own", "Python");
  await expect(site.form.locator(".tok-keyword").first()).toBeVisible();
  await site.show("Your own", "A whole game");
  await site.show("Your own", "Loot table");
  expect(marks.filter(hasFetched)).toEqual([]);

  await site.show("Your own", "JavaScript");
  await expect(site.form.locator(".tok-keyword").first()).toBeVisible();
  expect(marks.filter(hasFetched)).toEqual(marks);
});
