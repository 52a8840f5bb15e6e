// What passes between the page and its worker. The shapes of documents and plots are those of the crate's `report`.

import type { Call } from "../question/command";
import type { Files } from "../question/question";

export interface Table {
  kind: "table";
  header: string[];
  rows: string[][];
  /** How many columns hold names, before the figures. */
  names: number;
  /** The row, the column and the LaTeX of each cell that is a formula. */
  formulas: [number, number, string][];
}

export type Block =
  | { kind: "heading"; text: string }
  | { kind: "words"; text: string }
  | Table
  | { kind: "equation"; text: string; latex: string };

export interface Document {
  /** The answer in a sentence. */
  lead: string | null;
  title: string | null;
  blocks: Block[];
  notes: string[];
  working: Block[];
}

export interface Series {
  name: string;
  style: "line" | "dots" | "marked" | "bars";
  points: [number, number][];
}

export interface Lines {
  kind: "lines";
  title: string;
  axes: [string, string];
  in_percent: boolean;
  is_logarithmic: boolean;
  starts_at_zero: boolean;
  series: Series[];
}

export interface Heat {
  kind: "heat";
  title: string;
  rows: [string, string[]];
  columns: [string, string[]];
  /** Row by row. */
  values: (number | null)[];
  marked: boolean[];
  in_percent: boolean;
}

export interface Plot {
  title: string;
  panels: (Lines | Heat)[];
}

/** A small chain, for its diagram. */
export interface Graph {
  names: string[];
  steps: { from: number; to: number; chance: string }[];
}

export type Method = "exact" | "numeric" | "simulated" | "proved" | "fitted" | "estimated";

export interface Spot {
  file: string;
  line: number | null;
  column: number | null;
}

export interface Answer {
  document: Document;
  /** Every method that went into it, the surest first. */
  methods: Method[];
  /** False if a check was rejected, a requirement failed or a goal is out of range. */
  isMet: boolean;
  plot: Plot | null;
  svg: string | undefined;
  /** Why there is no plot, where there is an answer all the same. */
  plotFailure: string | undefined;
  graph: Graph | "too large" | undefined;
  /** What the model deals, if the answer lists that. */
  items: string[];
  /** Where a log has a deal that its model can't make. */
  impossible: Spot | undefined;
}

/** The command's JSON, and the fractions in it as rows of a name and a value. */
export interface Fractions {
  json: string;
  rows: string[][];
}

export interface BuiltIn {
  name: string;
  title: string;
  rules: string;
  parameters: Parameter[];
}

export interface Parameter {
  name: string;
  default: string | null;
  meaning: string;
}

/** What each kind of task gives back. */
export interface Results {
  answer: Answer;
  fractions: Fractions;
  catalogue: BuiltIn[];
}

export interface Task<Kind extends keyof Results = keyof Results> {
  kind: Kind;
  call: Call;
  files: Files;
}

export interface Progress {
  stage: string;
  done: number;
  total: number | undefined;
}

/** The engine's builds. The second adds the readers of Python and of workbooks, and the third that of JavaScript too. */
export type Build = "plain" | "python" | "javascript";

export interface ToWorker {
  task: Task;
  build: Build;
  module: WebAssembly.Module;
}

export type FromWorker =
  | { progress: Progress }
  | { result: Results[keyof Results] }
  /** After a crash the engine's memory can't be trusted, and the worker must be replaced. */
  | { error: string; isCrash: boolean };
