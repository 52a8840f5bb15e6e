// The languages that the editor highlights. Each grammar is downloaded when it is first needed.

import type { Extension } from "@codemirror/state";
import { isPython } from "../question/question";

export type Language = "python" | "javascript" | "typescript";

export function languageOf(name: string): Language | undefined {
  if (isPython(name)) return "python";
  if (/\.[cm]?js$/i.test(name)) return "javascript";
  return /\.[cm]?ts$/i.test(name) ? "typescript" : undefined;
}

export async function grammarOf(language: Language): Promise<Extension> {
  if (language === "python") return (await import("@codemirror/lang-python")).python();
  return (await import("@codemirror/lang-javascript")).javascript({ typescript: language === "typescript" });
}
