#!/usr/bin/env node
// The `drought` command.

import { withEngine } from "./engine";
import { DroughtError } from "./error";

try {
  process.exitCode = withEngine(({ command }) => command(process.argv.slice(2)));
} catch (crash) {
  if (!(crash instanceof DroughtError)) throw crash;
  console.error(`error: ${crash.message}`);
  process.exitCode = 2;
}
