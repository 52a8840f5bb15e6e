// Lints the JavaScript that is compiled into the engine. It is run from the repository's root.

import { readdirSync, readFileSync } from "node:fs";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

const READER = "src/languages/javascript";

/** What `pattern` captures in the reader's files that end in `ending`, as globals. */
function globalsIn(folder, ending, pattern) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(ending));
  const found = paths.flatMap((path) => [...readFileSync(`${folder}/${path}`, "utf8").matchAll(pattern)]);
  return Object.fromEntries(found.map(([, name]) => [name, "writable"]));
}

export default defineConfig(
  js.configs.recommended,
  { files: [`${READER}/entry/*.js`], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  {
    // These scripts share one scope with each other and with the natives, which are defined in Rust.
    files: [`${READER}/library/prelude/*.js`],
    languageOptions: {
      sourceType: "script",
      globals: {
        ...globalsIn(READER, ".rs", /"(\$\w+)"/g),
        ...globalsIn(`${READER}/library/prelude`, ".js", /^(?:(?:async )?function\*?|class|const|let|var) ([\w$]+)/gm),
      },
    },
    rules: {
      // They are where the built-ins are defined.
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-shadow-restricted-names": ["error", { reportGlobalThis: false }],
      // What one declares at its top is for the others, for the compiler or for the user's code.
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
);
