// The page's side of the worker: a queue of tasks, each of which can be cancelled.

import javascript from "../../generated/javascript/engine_bg.wasm?url";
import plain from "../../generated/plain/engine_bg.wasm?url";
import python from "../../generated/python/engine_bg.wasm?url";
import { messageOf } from "../errors";
import { fileIn, isJavaScript, isPython } from "../question/question";
import type { Build, FromWorker, Progress, Results, Task, ToWorker } from "./protocol";

/**
 * A busy worker hears no message, so the only way to stop it is to replace it. A cancelled task gets this long to end
 * by itself, which the small ones behind a moving slider do.
 */
const GRACE_MS = 120;

/** Begins the message of a failure to fetch the engine, which may well pass. */
export const UNREACHABLE = "The engine can't be";

export interface Listener<Result> {
  onResult: (result: Result) => void;
  onError: (message: string) => void;
  onProgress?: (progress: Progress) => void;
}

interface Ticket {
  task: Task;
  /** Gone once the task is cancelled. */
  listener: Listener<never> | undefined;
}

const queue: Ticket[] = [];
let running: Ticket | undefined;
let worker: Worker | undefined;

/** Each is compiled once, and shared with every worker in turn. */
const compiled: Partial<Record<Build, Promise<WebAssembly.Module>>> = {};

async function compile(build: Build): Promise<WebAssembly.Module> {
  const response = await fetch({ plain, python, javascript }[build]);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Streaming insists on a content type that not every static server knows.
  return WebAssembly.compileStreaming(new Response(response.body, { headers: { "Content-Type": "application/wasm" } }));
}

/** Queues a task, and gives the function that cancels it. */
export function submit<Kind extends keyof Results>(task: Task<Kind>, listener: Listener<Results[Kind]>): () => void {
  const ticket: Ticket = { task, listener };
  queue.push(ticket);
  void startNext();
  return () => {
    ticket.listener = undefined;
    if (running !== ticket) return;
    setTimeout(() => {
      if (running === ticket) finish({ error: "cancelled", isCrash: true });
    }, GRACE_MS);
  };
}

function buildFor({ call, files }: Task): Build {
  const named = call.operands.map((operand) => fileIn(operand, files) ?? "");
  if (named.some(isJavaScript)) return "javascript";
  const mayHoldWorkbook = [...files.values()].some((content) => typeof content !== "string");
  return mayHoldWorkbook || named.some(isPython) ? "python" : "plain";
}

async function startNext(): Promise<void> {
  if (running) return;
  do running = queue.shift();
  while (running && !running.listener);
  const ticket = running;
  if (!ticket) return;
  const hired = (worker ??= hire());
  const { task } = ticket;
  const build = buildFor(task);
  try {
    hired.postMessage({ task, build, module: await (compiled[build] ??= compile(build)) } satisfies ToWorker);
  } catch (cause) {
    compiled[build] = undefined;
    if (running === ticket) finish({ error: `${UNREACHABLE} loaded: ${messageOf(cause)}`, isCrash: true });
  }
}

function hire(): Worker {
  const hired = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  hired.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if (worker !== hired) return;
    if ("progress" in data) running?.listener?.onProgress?.(data.progress);
    else finish(data);
  };
  hired.onerror = () => {
    if (worker === hired) finish({ error: `${UNREACHABLE} started. Check the connection.`, isCrash: true });
  };
  return hired;
}

function finish(outcome: Exclude<FromWorker, { progress: Progress }>): void {
  const listener = running?.listener;
  running = undefined;
  if ("error" in outcome && outcome.isCrash) {
    worker?.terminate();
    worker = undefined;
  }
  if ("error" in outcome) listener?.onError(outcome.error);
  else listener?.onResult(outcome.result as never);
  void startNext();
}
