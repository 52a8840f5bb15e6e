// The page as a test drives it.

import { gzipSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { type Files, filesIn, native } from "./native";

/** Each tab, with its kinds of question. */
export const VIEWS = {
  Odds: ["In numbers", "As a formula"],
  Pulls: [undefined],
  "Your own": ["Python", "JavaScript", "A whole game", "Loot table"],
  Chain: ["Solve a chain", "Best choices", "Choices in code"],
  Log: ["Check a model", "Find the model", "Fit a model"],
  Design: ["Compare", "Sweep", "Tune"],
};

export function linkTo(line: string, files?: Record<string, string>): string {
  const packed = files && gzipSync(JSON.stringify(files)).toString("base64url");
  return `#${encodeURIComponent(line)}${packed ? `&v=1&files=${packed}` : ""}`;
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export class Site {
  readonly answer: Locator;
  readonly form: Locator;
  readonly command: Locator;

  constructor(readonly page: Page) {
    this.answer = page.getByRole("region", { name: "Answer" });
    this.form = page.getByRole("region", { name: "Question" });
    this.command = page.getByLabel("The same in a terminal");
  }

  /** Loads the page afresh, and waits for its answer. */
  async open(fragment = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(`./${fragment}`);
    await this.settled();
  }

  async settled(): Promise<void> {
    await expect(this.answer).toHaveAttribute("aria-busy", "false");
  }

  async show(tab: string, job?: string): Promise<void> {
    await this.page.getByRole("navigation").getByRole("button", { name: tab }).click();
    if (job !== undefined) await this.press(job);
    await this.settled();
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  field(name: string, within = this.form): Locator {
    return within.getByRole("textbox", { name, exact: true });
  }

  async fill(name: string, text: string): Promise<void> {
    await this.field(name).fill(text);
    await this.settled();
  }

  /** Drops files on the page's heading, or on some other part of it. */
  async drop(files: Record<string, string>, on = this.page.getByRole("heading", { level: 1 })): Promise<void> {
    const before = await this.copied("Copy a link");
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(all)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await on.dispatchEvent("drop", { dataTransfer });
    await expect.poll(() => this.copied("Copy a link")).not.toBe(before);
    await this.settled();
  }

  /** Opens the list of saved work, and gives the command of each, the latest first. */
  async savedWork(): Promise<string[]> {
    const list = this.page.getByRole("list", { name: "Your questions" });
    if (!(await list.isVisible())) await this.page.getByText(/^Your questions/).click();
    return list.locator("code").allTextContents();
  }

  async copied(name: string | RegExp): Promise<string> {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.page.getByRole("button", { name }).first().click();
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(read).not.toBe("");
    return read();
  }

  /** Runs the command that the page shows, and finds each of the page's statements and rows in what it prints. */
  async expectSameAsCommand(files?: Files): Promise<void> {
    await this.settled();
    await expect(this.answer.getByRole("article")).toBeVisible();
    const line = await this.command.inputValue();
    const printed = squeezed(native(line, files ?? filesIn(await this.copied("Copy a link"))));
    const shown = await this.answer.evaluate((answer) => {
      const textOf = (part: Element) => part.textContent;
      const rows = [...answer.querySelectorAll(".table tr:not(:has(.formula))")];
      const sentences = [...answer.querySelectorAll(".heading h2, .words p, .notes li:not(:has(button))")];
      const formulas = [...answer.querySelectorAll<HTMLElement>(".equation .formula")];
      return [
        ...rows.map((row) => [...row.children].map(textOf).join(" ")),
        ...sentences.map(textOf),
        ...formulas.flatMap((formula) => (formula.dataset.text ?? "no text").split(/ for |; /)),
      ];
    });
    // The page names a setting by its field, in curly quotes, where the command names its flag.
    // And it says "after(k) is a table" where the command has an equals sign.
    const statements = shown.flatMap((text) => text.split(/“[^”]*”|(?<=^\w+\(k\)) is /)).map(squeezed);
    expect(statements.length).toBeGreaterThan(0);
    expect(
      statements.filter((statement) => !printed.includes(statement)),
      printed,
    ).toEqual([]);
  }
}

/** Any test fails if the page throws, logs an error, or asks for anything outside its own folder. */
export const test = base.extend<{ site: Site }>({
  site: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("Failed to load")) faults.push(message.text());
    });
    page.context().on("request", (request) => {
      if (!request.url().startsWith(baseURL ?? "?") && !request.url().startsWith("blob:")) faults.push(request.url());
    });
    await use(new Site(page));
    expect(faults).toEqual([]);
  },
});
