// Runs the engine, and turns its refusals and its crashes into errors.

import * as engine from "../generated/engine";
import { DroughtError } from "./error";
import { takePanic } from "./host";

const SMALLER = "ask a smaller question, or use the native drought command, which has more room";

function describeCrash(thrown: unknown): string {
  const panic = takePanic();
  const message = panic ?? String(thrown);
  // The engine's own stack lies at the bottom of its memory, so running out of it is an access out of bounds.
  if (/call stack|out of bounds$/i.test(message)) return `the engine ran out of stack; ${SMALLER}`;
  // A failed allocation aborts without a panic.
  if (/capacity overflow|allocation|string longer/.test(message) || (!panic && message.endsWith("unreachable"))) {
    return `the engine ran out of memory; ${SMALLER}`;
  }
  if (message.includes("with overflow")) return `a size is too large for WebAssembly; ${SMALLER}`;
  return `the engine stopped on a fault of its own: ${message}`;
}

export function withEngine<Result>(work: (loaded: typeof engine) => Result): Result {
  try {
    return work(engine);
  } catch (thrown) {
    // The engine throws its own errors as strings.
    if (typeof thrown === "string") throw new DroughtError(thrown);
    // After a crash its memory can't be trusted.
    engine.__wbg_reset_state();
    throw new DroughtError(describeCrash(thrown), { cause: thrown });
  }
}
