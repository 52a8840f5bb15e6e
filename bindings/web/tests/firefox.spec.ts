// The main jobs in Firefox. Playwright drives only its own build of that, so Puppeteer drives the installed one.

import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { onPath } from "./browsers";
import { native } from "./native";
import { VIEWS } from "./site";

test("every view answers in Firefox, and typed code survives a reload", async ({ baseURL }) => {
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr"),
  });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));
    page.setDefaultTimeout(120_000);
    await page.setViewport({ width: 1280, height: 900 });
    await page.goto(baseURL ?? "");
    const press = (name: string) => page.locator(`::-p-xpath(//button[.="${name}"])`).click();
    const lead = () => page.evaluate(() => document.querySelector("#answer[aria-busy=false] article h2")?.textContent);

    for (const [tab, jobs] of Object.entries(VIEWS)) {
      for (const job of jobs) {
        await press(tab);
        if (job !== undefined) await press(job);
        await expect.poll(lead, `${tab} ${job ?? ""}`).toMatch(/\d/);
        const line = await page.$eval(".command input", (field) => field.value);
        if (!/\.(py|js|csv|txt)\b/.test(line)) expect(native(line), line).toContain(await lead());
      }
    }

    await press("Your own");
    await press("Python");
    await page.locator(".cm-content").click();
    await page.keyboard.down("Control");
    await page.keyboard.press("a");
    await page.keyboard.up("Control");
    await page.keyboard.type('from random import choice\ndef deal(): return choice("IO")');
    await page.reload();
    await expect.poll(lead).toContain("0.0244% (1/4096) chance of no I in 12 deals");
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
