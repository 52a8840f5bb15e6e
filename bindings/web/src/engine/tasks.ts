// What the worker does with the engine for each kind of task.

import type * as Engine from "../../generated/plain/engine";
import type { Call } from "../question/command";
import { type ChainJson, fractionsIn, graphOf, methodsIn } from "./json";
import type { Answer, BuiltIn, Document, Plot, Results, Spot, Task } from "./protocol";

type Api = typeof Engine;

/** More than these make a diagram that nobody can read, and that is slow to lay out. */
const MOST_STATES_DRAWN = 16;
const MOST_STEPS_DRAWN = 56;

export function perform(engine: Api, task: Task): Results[keyof Results] {
  switch (task.kind) {
    case "answer":
      return answer(engine, task);
    case "fractions": {
      const json = jsonOf(engine, task);
      return { json, rows: fractionsIn(JSON.parse(json)) };
    }
    case "catalogue":
      return (JSON.parse(jsonOf(engine, task)) as { models: BuiltIn[] }).models;
  }
}

function answer(engine: Api, task: Task): Answer {
  const attempt = (plot: boolean) =>
    read(engine, task, engine.Form.Text, plot, (report) => describe(engine, task, report));
  try {
    return attempt(true);
  } catch (refusal) {
    if (typeof refusal !== "string") throw refusal;
    // Nobody asked for the plot, so it mustn't cost them the answer. Some questions have none, which is no failure.
    return { ...attempt(false), plotFailure: refusal.includes("‹plot›") ? undefined : refusal };
  }
}

function describe(engine: Api, task: Task, report: Engine.Report): Answer {
  const json: unknown = JSON.parse(report.render(engine.Form.Json));
  return {
    document: JSON.parse(report.document()) as Document,
    methods: methodsIn(json),
    isMet: report.isMet(),
    plot: JSON.parse(report.plot()) as Plot | null,
    svg: report.svg(),
    plotFailure: undefined,
    items: Object.keys((json as { shares?: object }).shares ?? {}),
    impossible: (json as { impossible?: { place?: Spot | null } | null }).impossible?.place ?? undefined,
    graph: task.call.command === "chain" ? graph(engine, task, json as ChainJson) : undefined,
  };
}

function graph(engine: Api, task: Task, chain: ChainJson): Answer["graph"] {
  if (chain.names.length > MOST_STATES_DRAWN) return "too large";
  // A report that lacks the matrix wasn't asked for it.
  const call: Call = { ...task.call, settings: [...task.call.settings, ["matrix", null]] };
  const found = graphOf(chain.matrix ? chain : (JSON.parse(jsonOf(engine, { ...task, call })) as ChainJson));
  return found && found.steps.length > MOST_STEPS_DRAWN ? "too large" : found;
}

function jsonOf(engine: Api, task: Task): string {
  return read(engine, task, engine.Form.Json, false, (report) => report.render(engine.Form.Json));
}

function read<T>(engine: Api, task: Task, form: Engine.Form, plot: boolean, reader: (report: Engine.Report) => T): T {
  const files = new engine.Files();
  let report: Engine.Report | undefined;
  // After a crash nothing is freed: the whole engine is thrown away, and a call into it would hide the cause.
  const free = () => [files, report].forEach((held) => held?.free());
  try {
    for (const [name, content] of task.files) {
      files.add(name, typeof content === "string" ? new TextEncoder().encode(content) : content);
    }
    report = engine.run(JSON.stringify(task.call), files, form, plot);
    const result = reader(report);
    free();
    return result;
  } catch (thrown) {
    if (typeof thrown === "string") free();
    throw thrown;
  }
}
