// Runs the engine off the page's thread, one task at a time.

import * as javascript from "../../generated/javascript/engine";
import * as plain from "../../generated/plain/engine";
import * as python from "../../generated/python/engine";
import { messageOf } from "../errors";
import type { FromWorker, ToWorker } from "./protocol";
import { perform } from "./tasks";

const ENGINES = { plain, python, javascript };

const PROGRESS_INTERVAL_MS = 100;
const SMALLER = "Ask a smaller question, or use the drought command, which has more room.";

let lastProgress = 0;
let panic: string | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

// rust/lib.rs calls these by name.
Object.assign(globalThis, {
  engineListener: {
    progress(stage: string, done: number, total: number | undefined) {
      if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) return;
      lastProgress = performance.now();
      send({ progress: { stage, done, total } });
    },
    panic(message: string) {
      panic = message;
    },
  },
});

function describeCrash(thrown: unknown): string {
  const message = panic ?? messageOf(thrown);
  // The engine's own stack lies at the bottom of its memory, so running out of it is an access out of bounds.
  if (/call stack|too much recursion|out of bounds$/i.test(message)) return `The engine ran out of stack. ${SMALLER}`;
  // A failed allocation aborts without a panic.
  const isAbort = panic === undefined && thrown instanceof WebAssembly.RuntimeError;
  if (isAbort || /capacity overflow|memory|allocation|string length/i.test(message)) {
    return `The engine ran out of memory. ${SMALLER}`;
  }
  if (/with overflow/.test(message)) return `A size is too large for a browser. ${SMALLER}`;
  return `The engine stopped on a fault of its own: ${message}`;
}

async function answer({ task, build, module }: ToWorker): Promise<void> {
  try {
    // It does nothing the second time.
    await ENGINES[build].default({ module_or_path: module });
    // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the builds have one source
    send({ result: perform(ENGINES[build], task) });
  } catch (thrown) {
    // The engine throws its own errors as strings.
    const isCrash = typeof thrown !== "string";
    send({ error: isCrash ? describeCrash(thrown) : thrown, isCrash });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => void answer(data));
