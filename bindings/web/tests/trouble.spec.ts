// Bad input, long work, and an engine that fails.

import { expect } from "@playwright/test";
import { linkTo, test } from "./site";

/** A thousand million deals: far longer than a test waits. */
const ENDLESS = "odds tgm3 --deals 1000000000";

test("an error stands beside its field, the input is kept, and the old answer goes", async ({ site }) => {
  for (const [line, field, typed, message] of [
    ["odds nes", "Drought length", "twelve", "not a whole number"],
    ["odds nes", "Waiting for", "Q", "doesn't deal 'Q'"],
    ["odds history", "rolls", "0", "must be a whole number"],
    ["odds 'drop(p=0.5)'", "p", "", "it needs p"],
    ["plan genshin", "pity", "many", "not a number"],
    ["plan genshin", "Copies", "0", "0"],
    ["chain '[[0,1],[1,0]]'", "Arrive in", "nowhere", "no state or label"],
    ["compare nes", "Requirement", "luck<3", "luck"],
    ["sweep history --vary rolls=1,2", "Vary", "3..x", "x"],
  ] as const) {
    await site.open(linkTo(line));
    await site.fill(field, typed);
    await expect(site.field(field), field).toHaveAttribute("aria-invalid", "true");
    await expect(site.form.locator(".fault")).toContainText(message);
    await expect(site.field(field)).toHaveAccessibleDescription(new RegExp(message));
    await expect(site.field(field)).toHaveValue(typed);
    await expect(site.answer.getByRole("article")).toHaveCount(0);
  }
});

test("an error in code or in a table is marked on its line", async ({ site }) => {
  await site.open(linkTo("odds a.py", { "a.py": "import random\n\ndef deal():\n    return random.choice(pieces)\n" }));
  await expect(site.form.locator(".fault")).toContainText("a.py:4: NameError");
  await expect(site.form.locator(".cm-lintRange-error").first()).toContainText("return");
  await site.fill("Code", 'import random\n\ndef deal():\n    return random.choice("IO")\n');
  await expect(site.form.locator(".cm-lintRange-error")).toHaveCount(0);

  await site.open(linkTo("chain c.csv", { "c.csv": ",A,B\nA,0.5,0.5\nB,0.5,0.4\n" }));
  await expect(site.form.locator(".cm-lintRange-error")).toHaveText("B,0.5,0.4");
});

test("a misspelt call is marked on its line, with nothing that is meant for a terminal", async ({ site }) => {
  const code =
    "import random\nclass Bag:\n    def refill(self):\n        self.all = random.sample('IO', 2)\n    def draw(self):\n        self.refil()\n        return self.all[0]\n";
  await site.open(linkTo("odds a.py", { "a.py": code }));
  await expect(site.form.locator(".cm-lintRange-error").first()).toContainText("self");
  await expect(site.answer.getByRole("alert")).toHaveText(/^[^|^]*a.py:6: AttributeError[^|^]*$/);
  await site.open(linkTo("compare nes --require p99"));
  await expect(site.answer.getByRole("alert")).toHaveText(/as in 'p99<=15'$/);
});

test("an impossible deal is marked in its own log", async ({ site }) => {
  await site.open(linkTo("check 7-bag a.txt b.txt --from-start", { "a.txt": "IOTSZJL", "b.txt": "I O\nT O Z" }));
  await expect(site.answer.getByRole("heading", { level: 2 })).toContainText("piece 4 (b.txt, line 2, column 3) is O");
  await expect(site.field("Log").nth(1).locator(".cm-lintRange-error")).toHaveText("O");
});

test("a remedy is a button", async ({ site }) => {
  await site.open(linkTo("chain '[[1,2],[3,4]]'"));
  await site.press("Turn on “The entries are counts or weights”");
  await expect(site.command).toHaveValue(/--normalise$/);
  await site.expectSameAsCommand();

  await site.open(linkTo("odds 7-bag --exact --max-states 2"));
  await site.press("Raise “State limit”");
  await expect(site.answer).toContainText("1 piece in 7");
});

test("a question about a file is a row of buttons", async ({ site }) => {
  await site.open(linkTo("chain c.csv --normalise", { "c.csv": "page,referrer,days\nb,a,3\na,a,1\na,b,2\n" }));
  await expect(site.answer.getByLabel("The first rows")).toContainText("referrer");
  await site.press("They lead from 'referrer' to 'page'");
  await site.press("None does, and each row is one step");
  await expect(site.command).toHaveValue(/--normalise --columns '?from=referrer,to=page,count=-'?$/);
  await site.expectSameAsCommand();

  await site.open(linkTo("check 7-bag l.csv", { "l.csv": "date,piece\n2025-01-03,I\n2025-01-02,O\n2025-01-01,T\n" }));
  await site.press("The newest deal is on top");
  await expect(site.command).toHaveValue(/--reverse$/);
  await site.expectSameAsCommand();
});

test("a drop table offers its tables, and then its items", async ({ site }) => {
  const table = "monster,item,chance\nrat,tail,90%\nrat,tonic,20%\nwolf,pelt,80%\nwolf,fang,50%\nwolf,claw,20%\n";
  await site.open(linkTo("odds drops.csv", { "drops.csv": table }));
  await site.press("It is 'wolf'");
  await site.answer.getByLabel("Pick an item").selectOption("fang");
  await expect(site.command).toHaveValue(/--where '?monster=wolf'? --target fang$/);
  await site.expectSameAsCommand();
});

test("names from a link stay text", async ({ page, site }) => {
  const [tag, macro] = ["<img src=x onerror=alert(1)>", "\\href{x}{y}"];
  const table = `from,to,chance\n${tag},${macro},1\n${macro},${tag},1/2\n${macro},${macro},1/2\n`;
  await site.open(linkTo("chain '<b>.csv' --explain", { "<b>.csv": table }));
  await expect(site.answer.getByRole("cell", { name: tag }).first()).toBeVisible();
  await expect(site.answer.locator(".subject")).toContainText("<b>.csv");
  await expect(site.answer.locator(".diagram")).toContainText("<img src=x");
  await expect(page.locator("main :is(img, a, script)")).toHaveCount(0);
  expect(await site.copied("Copy the diagram as SVG")).toContain("&lt;img src=x");
});

test("long work shows progress, marks the old answer, and can be cancelled", async ({ site }) => {
  await site.open();
  await site.command.fill(ENDLESS);
  await site.command.press("Enter");
  await expect(site.answer.getByRole("progressbar")).toBeVisible();
  await expect(site.answer).toContainText(/Working: \w+/);
  await expect(site.answer).toContainText("belongs to the question before");
  await site.press("Cancel");
  await expect(site.answer.getByRole("alert")).toContainText("Cancelled");
  await expect(site.answer.getByRole("article")).toHaveCount(0);
  await site.form.getByLabel("Randomiser").selectOption("7-bag");
  await expect(site.answer).toContainText("The modern 7-bag");
});

test("a new question replaces one that is still running", async ({ page, site }) => {
  await page.goto(`./${linkTo(ENDLESS)}`);
  await expect(site.answer).toContainText(/Working: \w+/);
  await site.form.getByLabel("Randomiser").selectOption("7-bag");
  await expect(site.answer).toContainText("The modern 7-bag");
});

test("the page recovers when the engine runs out of memory", async ({ playwright, launchOptions, baseURL }) => {
  // 1,600 pages are 100 MB, of which the stack takes 64.
  const args = [...(launchOptions.args ?? []), "--js-flags=--wasm-max-mem-pages=1600"];
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  const page = await browser.newPage();
  await page.goto((baseURL ?? "") + linkTo("odds 'drop(p=0.5)' --hits 1"));
  await page.getByLabel("The same in a terminal").fill("odds 'nes-lfsr(jitter=30)'");
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("alert")).toContainText("ran out of memory");
  await page.getByLabel("Randomiser").selectOption("7-bag");
  await expect(page.getByRole("article")).toContainText("The modern 7-bag");
  await browser.close();
});

test("the page recovers when the engine runs out of stack", async ({ site }) => {
  const code = `import random\nx = ${"-".repeat(1990)}1\ndef deal():\n    return random.choice("IO")\n`;
  await site.open(linkTo("odds a.py", { "a.py": code }));
  await expect(site.answer.getByRole("alert")).toContainText("ran out of stack");
  await site.show("Odds");
  await expect(site.answer).toContainText("14.035%");
});

test("an engine that can't be downloaded is reported, and tried again", async ({ page, site }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await site.open();
  await expect(site.answer.getByRole("alert")).toContainText("can't be loaded: the server answered 404");
  await page.unroute("**/*.wasm");
  await site.press("Try again");
  await expect(site.answer).toContainText("14.035%");
  await expect(site.form.getByLabel("Randomiser")).toHaveValue("nes");
});

test("a server need not know the engine's content type", async ({ page, site }) => {
  await page.route("**/*.wasm", async (route) => {
    await route.fulfill({ response: await route.fetch(), contentType: "application/octet-stream" });
  });
  await site.open();
  await expect(site.answer).toContainText("14.035%");
});
