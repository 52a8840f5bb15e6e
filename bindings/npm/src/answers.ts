// The shapes of the command's JSON. Only the fields that most callers want are spelt out.

/** The JSON that a command prints with `--json`. */
export interface Answer {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- as for JSON.parse, so that no field needs a cast
  [field: string]: any;
}

export interface Figure {
  /** The fraction in lowest terms, or null if the value isn't exact or is very long. */
  exact: string | null;
  approx: number;
  /** Absent if the value is exact or only rounded. */
  method?: "numeric" | "simulated";
  /** The most that a numeric value can be off by. */
  error?: number;
  /** The ends of a simulated value's 95% interval. */
  low?: number;
  high?: number;
}

export interface Odds extends Answer {
  model: string;
  target: string[];
  rate: Figure;
  /** The misses between two hits. A `max` of null is infinite. */
  gap: (Answer & { mean: Figure; variance: Figure; max?: number | null }) | null;
  drought: (Answer & { k: number; after: Figure | null; window: Figure })[];
  notes: string[];
}

export interface Check extends Answer {
  model: string;
  verdict: string;
  notes: string[];
}

export interface Deals {
  model: string;
  seed: number;
  deals: string[];
  /** Each deal's items with their quantities, if a deal can hold several. */
  contents?: Record<string, number>[];
}
