// Controls that several jobs share.

import { LIMITS } from "../question/settings";
import type { FieldSpec } from "./job";

export const target: FieldSpec = {
  flag: "target",
  label: "Waiting for",
  hint: "One symbol, or several such as S,Z",
  placeholder: "the usual prize",
};

export const droughts: FieldSpec = {
  flag: "k",
  label: "Drought length",
  hint: "So many in a row without it. For several: 12; 20 or 1..30",
  holds: "count",
  slider: { min: 1, max: 100, step: 1 },
};

export const game: FieldSpec = {
  flag: "game",
  label: "Game length",
  hint: "Ask about the next so many pieces, pulls or rolls",
  holds: "count",
};

export const within: FieldSpec = {
  flag: "within",
  label: "Done within",
  hint: "So many tries. For several: 100; 200 or 50..500:50",
  holds: "count",
};

export const sure: FieldSpec = {
  flag: "sure",
  label: "Per cent sure",
  hint: "The tries needed for it. For several: 75; 95",
  holds: "percentage",
};

export const unit: FieldSpec = {
  flag: "unit",
  label: "Call each one a",
  hint: "The answer’s word for one try: pull, kill or chest",
};

export const explain: FieldSpec = { flag: "explain", label: "Show the working", kind: "switch" };

export const exact: FieldSpec = { flag: "exact", label: "Exact and in full, or not at all", kind: "switch" };

export const settings: FieldSpec = {
  flag: "set",
  label: "Set",
  hint: "A parameter or a constant, as name=value",
  kind: "list",
};

export const symbols: FieldSpec = {
  flag: "symbols",
  label: "Symbol names",
  hint: "For numbers, IOTSZJL. For words, long=I,square=O",
};

const COPIES = { label: "Collect only these", hint: "With any copies: hilt,blade*2" };

export const waits: FieldSpec[] = [
  { flag: "hits", label: "Hits wanted", hint: "The wait for so many", holds: "count" },
  { flag: "streak", label: "Streak length", hint: "The chance of so many hits in a row", holds: "count" },
  { flag: "any-symbol", label: "A streak of any one symbol counts", kind: "switch" },
  { flag: "pattern", label: "Pattern", hint: "The wait until this has appeared: HTH. Several race", kind: "list" },
  { flag: "collect", label: "Wait for one of each", kind: "switch", narrowing: COPIES },
];

export const rates: FieldSpec = { flag: "rates", label: "List the rate of every symbol", kind: "switch" };

export const present: FieldSpec[] = [
  { flag: "given", label: "Just seen", hint: "Count from after these deals: TISZ" },
  { flag: "from-start", label: "Those opened the game", kind: "switch" },
];

export const values: FieldSpec[] = [
  { flag: "value", label: "Worth", hint: "A table’s column, or epic=100,junk=-1, or self" },
  { flag: "at-least", label: "Worth at least", hint: "The chance that the game is worth so much", holds: "amount" },
  { flag: "until", label: "Until the total is", hint: "The wait to reach this amount", holds: "amount" },
];

const where: FieldSpec = { flag: "where", label: "Only rows where", hint: "monster=wolf,rat", kind: "list" };

const drops: FieldSpec[] = [
  {
    flag: "drops",
    label: "Rows that are rolled",
    hint: "One row for each deal, or each by itself",
    choices: ["one", "each"],
  },
  { flag: "out-of", label: "Chances are out of", hint: "The number for a certain drop: 100 or 10000", holds: "count" },
];

export const normalise: FieldSpec = { flag: "normalise", label: "The entries are counts or weights", kind: "switch" };

export const tables: FieldSpec[] = [
  { flag: "columns", label: "Columns", hint: "What each is for: from=referrer,to=page, or weight=3", kind: "list" },
  where,
  { flag: "totals", label: "The last row and column are totals", choices: ["yes", "no"] },
  { flag: "assume", label: "Assume", hint: "The answer to a rarer question, such as header", kind: "list" },
  { flag: "decimal", label: "Decimal mark", choices: ["point", "comma"] },
  { flag: "sheet", label: "Sheet", hint: "Of a workbook, by name or number" },
  ...drops,
];

export const limits: FieldSpec[] = [
  { flag: "max-states", label: "State limit", holds: "count", placeholder: String(LIMITS.get("max-states")) },
  {
    flag: "max-work",
    label: "Work limit",
    holds: "count",
    hint: "In billions of operations",
    placeholder: String(LIMITS.get("max-work")),
  },
];
