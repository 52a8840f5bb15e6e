// Every view, driven by its controls, against the native command.

import { expect } from "@playwright/test";
import { linkTo, test, VIEWS } from "./site";

for (const [tab, jobs] of Object.entries(VIEWS)) {
  for (const job of jobs) {
    test(`every example of ${tab}${job ? `, ${job}` : ""} matches the command`, async ({ page, site }) => {
      await site.open();
      await site.show(tab, job);
      const examples = await page.getByRole("group", { name: "Examples" }).getByRole("button").all();
      expect(examples.length).toBeGreaterThan(1);
      for (const example of examples) {
        await example.click();
        await expect(example).toHaveAttribute("aria-pressed", "true");
        await site.expectSameAsCommand();
        await expect(site.answer.locator(".method")).toHaveText(/exact|numeric|simulated|estimated|proved|fitted/);
        await expect(site.answer.locator(".formula:not(:has(.katex))")).toHaveCount(0);
      }
    });
  }
}

test("it opens on the NES droughts, with formulas, charts and the working", async ({ site }) => {
  await site.open();
  await expect(site.answer.getByRole("heading", { level: 2 })).toHaveText(
    "14.035% chance of no I in the 12 pieces right after one.",
  );
  await expect(site.answer.locator(".method")).toHaveText("exact");
  await expect(site.answer.getByRole("cell", { name: "14.035%" })).toBeVisible();
  await expect(site.answer.locator(".equation .katex").first()).toContainText("47");
  await expect(site.answer.getByRole("img", { name: /^Drought odds/ })).toBeVisible();
  await expect(site.answer.getByRole("heading", { name: "The working" })).toBeVisible();
});

test("a built-in's parameters answer as they move", async ({ site }) => {
  await site.open(linkTo("odds nes -k 12"));
  await site.form.getByLabel("Randomiser").selectOption("history");
  await site.form.getByRole("slider", { name: "rolls" }).press("ArrowRight");
  await site.field("items").pressSequentially("a b, c*2");
  await site.fill("size", "1");
  await expect(site.command).toHaveValue(`drought odds 'history(rolls=5, items="a b, c*2", size=1)' -k 12`);
  await site.expectSameAsCommand();
});

test("a drop table offers its tables, and then its items", async ({ site }) => {
  await site.open();
  await site.drop({ "drops.csv": "monster,item,chance\nrat,tail,90%\nrat,fang,25%\nbat,wing,80%\nbat,fang,50%\n" });
  await site.answer.getByRole("button", { name: /bat/ }).click();
  await site.answer.getByLabel("Pick an item").selectOption("wing");
  await expect(site.command).toHaveValue(/monster=bat.* --target wing/);
  await site.expectSameAsCommand();
});

test("every built-in can be chosen without an error", async ({ site }) => {
  await site.open(linkTo("odds nes --deals 100000"));
  const choice = site.form.getByLabel("Randomiser");
  const options = choice.locator("optgroup:not([label=Yours]) option");
  const names = await options.evaluateAll((all) => all.map((option) => option.getAttribute("value") ?? ""));
  expect(names).toContain("genshin-5");
  for (const name of names) {
    await choice.selectOption(name);
    await site.settled();
    await expect(site.answer.getByRole("article"), name).toBeVisible();
  }
});

test("a field shows and changes the value of --set, which wins", async ({ site }) => {
  await site.open(linkTo("odds 'history(rolls=2)' --set rolls=6"));
  await expect(site.field("rolls")).toHaveValue("6");
  await site.fill("rolls", "3");
  await expect(site.command).toHaveValue("drought odds 'history(rolls=2)' --set rolls=3");
});

test("a flag with no field is shown, and can be removed", async ({ site }) => {
  await site.open(linkTo("odds genshin --pity 60 --within 20"));
  await site.expectSameAsCommand();
  await site.press("Remove --pity 60");
  await expect(site.command).toHaveValue("drought odds genshin --within 20");
});

test("a plan is built from goals, pity and pulls", async ({ site }) => {
  await site.open(linkTo("plan genshin --within 100"));
  await site.fill("pity", "60");
  await site.form.getByRole("checkbox", { name: "guaranteed" }).check();
  await site.fill("Copies", "2");
  await site.press("Add a goal");
  await site.form.getByLabel("Then, from").selectOption("star-rail-cone");
  await site.fill("Pulls you have", "250");
  await expect(site.command).toHaveValue(
    "drought plan 'genshin(pity=60, guaranteed=true)*2' star-rail-cone --within 250",
  );
  await site.expectSameAsCommand();
  await expect(site.answer.getByRole("img", { name: /^Chance of being done/ })).toBeVisible();
});

test("typed Python is answered, with its assumptions", async ({ site }) => {
  await site.open();
  await site.show("Your own", "Python");
  await site.fill("Code", 'import random\nrandom.seed(1)\ndef deal():\n    return random.choice("IAB")\n');
  await expect(site.answer).toContainText("I comes 1 deal in 3");
  await expect(site.answer.locator(".method")).toContainText("assumption");
  await expect(site.answer.locator(".notes")).toContainText("seed");
  await site.expectSameAsCommand();
});

test("Python may import a file that is opened with it", async ({ site }) => {
  await site.open();
  await site.show("Your own", "Python");
  const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await site.form
    .locator("input[type=file]")
    .first()
    .setInputFiles([
      file("game.py", "import random\nfrom shapes import ALL\ndef deal():\n    return random.choice(ALL)\n"),
      file("shapes.py", 'ALL = "IOTS"\n'),
    ]);
  await expect(site.answer).toContainText("I comes 1 deal in 4");
  await site.expectSameAsCommand();
});

test("a workbook is read, and asked about if it has two sheets", async ({ site }) => {
  await site.open();
  await site.show("Chain");
  await site.form.locator("input[type=file]").first().setInputFiles("../../tests/chains/files/guard.xlsx");
  await site.answer.getByRole("button", { name: /Chances/ }).click();
  await expect(site.command).toHaveValue(/--sheet Chances/);
  await site.expectSameAsCommand();
});

test("a loot table can be dropped, in any encoding", async ({ page, site }) => {
  await site.open();
  await site.show("Your own", "Loot table");
  const bytes = [...Buffer.from("\ufeffitem,weight,gold\népée,1,50\ndust,9,0\n", "utf16le")];
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(content)], "my goblin.csv"));
    return transfer;
  }, bytes);
  await site.field("Table").dispatchEvent("drop", { dataTransfer });
  await site.fill("Worth", "gold");
  await expect(site.answer).toContainText("each roll is worth 5 gold on average");
  await site.expectSameAsCommand();
});

test("a typed chain with letters has its diagram and its working", async ({ site }) => {
  await site.open();
  await site.show("Chain");
  await site.fill("Steps", ",Up,Down\nUp,1-p,p\nDown,1/2,1/2\n");
  await expect(
    site.answer.getByRole("img", { name: /Up to Up: 1 − p; Up to Down: p; Down to Up: 1\/2/ }),
  ).toBeVisible();
  await expect(site.answer.getByRole("heading", { name: "The working" })).toBeVisible();
  await site.expectSameAsCommand();
});

test("a log that is rejected goes on to find its model", async ({ site }) => {
  await site.open();
  await site.show("Log");
  await expect(site.answer.locator(".unmet")).toHaveText("doesn’t fit");
  await site.form.getByLabel("It should be").selectOption("tgm1");
  await expect(site.answer.locator(".met")).toHaveText("fits");
  await site.fill("Log", "IOTSZJL LJZSTOI".repeat(20).replaceAll(" ", ""));
  await site.press("Find the model");
  await expect(site.field("Log")).toContainText("IOTSZJLLJZSTOI");
  await site.expectSameAsCommand();
});

test("designs are compared against requirements, your own among them", async ({ site }) => {
  await site.open(linkTo("compare 7-bag"));
  await site.fill("Requirement", "max<=12");
  await expect(site.answer.locator(".met")).toHaveText("all pass");
  await site.press("Add a design");
  await site.form.getByRole("combobox", { name: "Design 2" }).selectOption("python");
  await site.press("Add another: Requirement");
  await site.fill("Requirement 2", "p99<=11");
  await expect(site.answer.locator(".unmet")).toHaveText("not all pass");
  await expect(site.command).toHaveValue("drought compare 7-bag bag.py --require 'max<=12' --require 'p99<=11'");
  await site.expectSameAsCommand();
});

test("a sweep and a tuning follow their fields", async ({ site }) => {
  await site.open(linkTo("sweep history --vary size=1..3"));
  await site.form.getByLabel("Vary: parameter").selectOption("rolls");
  await expect(site.command).toHaveValue("drought sweep history --vary rolls=1..3");
  await site.expectSameAsCommand();
  await site.press("Tune");
  await site.fill("Goal", "rate=2/3");
  await expect(site.answer).toContainText("c = 1/2");
});

test("a simulated answer says so", async ({ site }) => {
  await site.open(linkTo("odds tgm3 --deals 200000"));
  await expect(site.answer.locator(".method")).toContainText("simulated");
  await site.expectSameAsCommand();
  await site.open(linkTo("compare nes tgm3 --deals 200000"));
  await expect(site.answer.locator(".method")).toHaveText("partly simulated");
});

test("counts past 32 bits are answered as the command answers them", async ({ site }) => {
  for (const line of [
    "odds 'drop(p=1e-10)' -k 4294967301 --within 4294967301",
    "odds 'pure(items=6)' --collect --within 4294967301",
    "plan 'genshin*2' genshin-weapon --within 4294967301",
    "chain '[[0.9,0.1],[0.5,0.5]]' --steps 4294967297 --float",
  ]) {
    await site.open(linkTo(line));
    await site.expectSameAsCommand();
  }
});

test("logs that are opened together are all checked", async ({ site }) => {
  await site.open(linkTo("check 7-bag log.txt", { "log.txt": "IOT" }));
  const file = (name: string, deals: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(deals) });
  await site.form.locator("input[type=file]").setInputFiles([file("a.txt", "IOTSZJL"), file("b.txt", "IIII")]);
  await expect(site.command).toHaveValue("drought check 7-bag a.txt b.txt");
  await expect(site.answer.locator(".unmet")).toBeVisible();
});

test("the pity field shows and changes a command's --pity", async ({ site }) => {
  await site.open(linkTo("odds genshin-5 --pity 60 --within 20"));
  await expect(site.field("pity")).toHaveValue("60");
  await site.fill("pity", "70");
  await expect(site.command).toHaveValue("drought odds genshin-5 --pity 70 --within 20");
});
