// Written from src/settings by tests/commands/generated.rs. Change those, and not this.

/** A number, or the command line's text for one, such as "1/3" or "25%". */
export type Amount = number | bigint | string;

/** A symbol, a state, a column or a parameter. */
export type Name = string | number | bigint | boolean;

export type Several<Item> = Item | readonly Item[];

/** Each entry stands for the command line's `NAME=VALUE`. */
export type Pairs = Readonly<Record<string, Several<Name>>>;

export interface OddsSettings {
  /** The symbols that count as a hit [default: I, or the model's own] */
  target?: Several<Name>;
  /** Drought lengths: 12,20 or 1..30 */
  k?: Several<Amount>;
  /** Ask about the next N deals */
  game?: Amount;
  /** The wait for so many hits, and with `game` their chance */
  hits?: Several<Amount>;
  /** One more hit is given after every N deals */
  spark?: Amount;
  /** The chance of so many hits in a row */
  streak?: Several<Amount>;
  /** Count a run of any one symbol as a streak */
  anySymbol?: boolean;
  /** The wait until this sequence has appeared; give several for a race */
  pattern?: Several<Name>;
  /** The wait until each of these has appeared, with any copies: 'hilt,blade*2' [default: all] */
  collect?: Several<Name> | true;
  /** Every symbol's long-run rate, with its 1 in N, its mean quantity and any base rate */
  rates?: boolean;
  /** Sum the rates by this column of a loot table, such as rarity */
  by?: Several<Name>;
  /** The chance of being done in so many deals or steps: 100,200 or 50..500:50 */
  within?: Several<Amount>;
  /** The deals or steps needed to be so many per cent sure: 75,95 */
  sure?: Several<Amount>;
  /** What you have just seen: TISZ, or 'standard miss*60' */
  given?: Several<Name>;
  /** Take `given` as the opening of a game */
  fromStart?: boolean;
  /** Your pity counter: the attempts since the last success */
  pity?: Amount;
  /** Your next success is guaranteed to be the featured one */
  guaranteed?: boolean;
  /** Each symbol's worth: 'epic=100,junk=-1', a column, or self */
  value?: Several<Name> | Pairs;
  /** The chance that the game is worth at least so much */
  atLeast?: Several<Amount>;
  /** The wait until the total rises, or falls, to this amount */
  until?: Amount;
  /** Give every fraction in full, and refuse rather than round or simulate */
  exact?: boolean;
  /** The seed, if a simulation is needed [default: 0] */
  seed?: Amount;
  /** The length of a simulation, if one is needed [default: up to 32 million] */
  deals?: Amount;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** New names for numbered symbols (IOTSZJL) or others (long=I,square=O) */
  symbols?: Several<Name> | Pairs;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** What one deal is called in the answer: pull, kill, or die/dice [default: the model's own word] */
  unit?: Several<Name>;
  /** Show the working: the states, the equations and how the figures follow */
  explain?: boolean;
  /** Also draw a plot, as SVG */
  plot?: string;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface FormulaSettings {
  /** The parameters that become letters: p, or base:p,featured:f */
  in: Several<Name>;
  /** The symbols that count as a hit [default: I, or the model's own] */
  target?: Several<Name>;
  /** Drought lengths: 12,20 or 1..30 */
  k?: Several<Amount>;
  /** Ask about the next N deals */
  game?: Amount;
  /** The wait for so many hits, and with `game` their chance */
  hits?: Several<Amount>;
  /** One more hit is given after every N deals */
  spark?: Amount;
  /** The chance of so many hits in a row */
  streak?: Several<Amount>;
  /** Count a run of any one symbol as a streak */
  anySymbol?: boolean;
  /** The wait until this sequence has appeared; give several for a race */
  pattern?: Several<Name>;
  /** The wait until each of these has appeared, with any copies: 'hilt,blade*2' [default: all] */
  collect?: Several<Name> | true;
  /** The chance of being done in so many deals or steps: 100,200 or 50..500:50 */
  within?: Several<Amount>;
  /** The deals or steps needed to be so many per cent sure: 75,95 */
  sure?: Several<Amount>;
  /** What you have just seen: TISZ, or 'standard miss*60' */
  given?: Several<Name>;
  /** Take `given` as the opening of a game */
  fromStart?: boolean;
  /** Your pity counter: the attempts since the last success */
  pity?: Amount;
  /** Your next success is guaranteed to be the featured one */
  guaranteed?: boolean;
  /** Each symbol's worth: 'epic=100,junk=-1', a column, or self */
  value?: Several<Name> | Pairs;
  /** The chance that the game is worth at least so much */
  atLeast?: Several<Amount>;
  /** The wait until the total rises, or falls, to this amount */
  until?: Amount;
  /** Give every fraction in full, and refuse rather than round or simulate */
  exact?: boolean;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** Also draw a plot, as SVG */
  plot?: string;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface OutcomeSettings {
  /** The chance that the result is at least so much */
  atLeast?: Several<Amount>;
  /** The chance that the result is at most so much */
  atMost?: Several<Amount>;
  /** The amount that the result is so many per cent sure to stay within: 75,95 */
  sure?: Several<Amount>;
  /** Set an argument of the function, or a constant; may be repeated */
  set?: Several<string> | Pairs;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** Give formulas in these parameters: p, or CHANCE:p */
  in?: Several<Name>;
  /** The games in a simulation, if one is needed [default: up to 200,000] */
  trials?: Amount;
  /** Give every fraction in full, and refuse rather than round or simulate */
  exact?: boolean;
  /** The seed, if a simulation is needed [default: 0] */
  seed?: Amount;
  /** Also draw a plot, as SVG */
  plot?: string;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface PlanSettings {
  /** What a step waits for; give it once for each step, with - for a model's own */
  target?: Several<Name>;
  /** One more hit after every N deals on a banner; one number, or one for each step with 0 for none */
  spark?: Several<Amount>;
  /** The chance of being done in so many deals or steps: 100,200 or 50..500:50 */
  within?: Several<Amount>;
  /** The deals or steps needed to be so many per cent sure: 75,95 */
  sure?: Several<Amount>;
  /** Give every fraction in full, and refuse rather than round or simulate */
  exact?: boolean;
  /** The seed, if a simulation is needed [default: 0] */
  seed?: Amount;
  /** The length of a simulation, if one is needed [default: up to 32 million] */
  deals?: Amount;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** What one deal is called in the answer: pull, kill, or die/dice [default: the model's own word] */
  unit?: Several<Name>;
  /** Also draw a plot, as SVG */
  plot?: string;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface ListSettings {
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface SimulateSettings {
  /** How many deals [default: 100] */
  deals?: Amount;
  /** The same seed gives the same deals [default: a new one, shown on a terminal and in JSON] */
  seed?: Amount;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface ChainSettings {
  /** A state, a mixture (A=1/2,B=1/2) or all [default: the state labelled init, else the first] */
  from?: Several<Name> | Pairs;
  /** States or labels to arrive in: gives the chance, the mean steps, the visits and where it ends */
  to?: Several<Name>;
  /** The distribution after this many steps, a forecast over a range such as 1..7, or formulas in a letter such as n */
  steps?: Several<Amount>;
  /** The fewest steps after which every start is this near the long run, such as 0.01 */
  mixing?: Amount;
  /** Kemeny's constant: the mean steps to a state that is drawn from the long run */
  kemeny?: boolean;
  /** What arriving costs: a column of the list of steps, a reward's name, or .srew and .trew files */
  cost?: Several<Name>;
  /** The chance of arriving for no more than this cost */
  budget?: Several<Amount>;
  /** The mean steps until each state is returned to */
  returns?: boolean;
  /** Show the transition matrix, of up to 1,000 states */
  matrix?: boolean;
  /** Solve in floating point, for chains whose fractions are too long */
  float?: boolean;
  /** Print every state and every fraction in full, as `json` and `csv` always do */
  exact?: boolean;
  /** The chance of being done in so many deals or steps: 100,200 or 50..500:50 */
  within?: Several<Amount>;
  /** The deals or steps needed to be so many per cent sure: 75,95 */
  sure?: Several<Amount>;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** What one deal is called in the answer: pull, kill, or die/dice [default: the model's own word] */
  unit?: Several<Name>;
  /** Show the working: the states, the equations and how the figures follow */
  explain?: boolean;
  /** Also draw a plot, as SVG */
  plot?: string;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface BestSettings {
  /** A state, a mixture (A=1/2,B=1/2) or all [default: the state labelled init, else the first] */
  from?: Several<Name> | Pairs;
  /** States or labels to arrive in. Alone, it asks for the greatest chance of arriving */
  to?: Several<Name>;
  /** Find the least mean of this column or reward, among the ways that are sure to arrive; steps counts steps */
  cost?: Several<Name>;
  /** Find the greatest chance of arriving in so many steps */
  within?: Amount;
  /** Find the greatest chance of arriving for no more than this `cost` */
  budget?: Amount;
  /** Find the least chance, or the greatest mean cost */
  worst?: boolean;
  /** Also save the chain of the best play, in the format of this file's extension */
  output?: string;
  /** The function that chooses, and what it may return: hold=True,False or bet=1..5 */
  decide?: Several<string> | Pairs;
  /** What to make as great as it can be: outcome.mean or 'outcome.chance(won)' */
  maximise?: Several<Name>;
  /** What to make as great as it can be: outcome.mean or 'outcome.chance(won)' */
  maximize?: Several<Name>;
  /** What to make as small as it can be */
  minimise?: Several<Name>;
  /** What to make as small as it can be */
  minimize?: Several<Name>;
  /** Solve in floating point, with a proved bound */
  float?: boolean;
  /** Give every state and every fraction in full, and refuse rather than use floats */
  exact?: boolean;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface ExportSettings {
  /** What to write [default: by the extension of `output`, else csv] */
  format?: "csv" | "mtx" | "tra" | "lab" | "drn" | "dot";
  /** Write to this file instead of standard output */
  output?: string;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface CheckSettings {
  /** The symbols that count as a hit [default: I, or the model's own] */
  target?: Several<Name>;
  /** Drought lengths: 12,20 or 1..30 */
  k?: Several<Amount>;
  /** Ask about the next N deals */
  game?: Amount;
  /** The wait until this sequence has appeared; give several for a race */
  pattern?: Several<Name>;
  /** The wait until each of these has appeared, with any copies: 'hilt,blade*2' [default: all] */
  collect?: Several<Name> | true;
  /** What you have just seen: TISZ, or 'standard miss*60' */
  given?: Several<Name>;
  /** Your pity counter: the attempts since the last success */
  pity?: Amount;
  /** Your next success is guaranteed to be the featured one */
  guaranteed?: boolean;
  /** A printed figure, one value for each run: 'after(12)=0.1389,0.1406'; may be repeated */
  claim?: Several<string> | Pairs;
  /** A printed table of claims: a column for each figure, and a row for each run */
  claims?: string;
  /** The deals in each run behind a claim */
  deals?: Amount;
  /** The games in each run, for an outcome or a claim that counts from now */
  trials?: Amount;
  /** The column or JSON key that holds the deals, by name or by number from 1 */
  column?: Several<Name>;
  /** The column that says which game a row belongs to, or several: uid,banner. In a plain log: line, word, list or paragraph. For one game: none */
  group?: Several<Name>;
  /** The log lists its newest deal first */
  reverse?: boolean;
  /** What the log's numbers stand for (IOTSZJL), or its words (long=I,square=O or '5=featured,5=standard,*=miss') */
  symbols?: Several<Name> | Pairs;
  /** The log lists the deals that each hit took, the hit included */
  waits?: boolean;
  /** Each game is logged from its first deal */
  fromStart?: boolean;
  /** The chance of rejecting a true log [default: 0.01] */
  alpha?: Amount;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** What one deal is called in the answer: pull, kill, or die/dice [default: the model's own word] */
  unit?: Several<Name>;
  /** Also draw a plot, as SVG */
  plot?: string;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface IdentifySettings {
  /** What the `waits` were for [default: the model's own] */
  target?: Several<Name>;
  /** The column or JSON key that holds the deals, by name or by number from 1 */
  column?: Several<Name>;
  /** The column that says which game a row belongs to, or several: uid,banner. In a plain log: line, word, list or paragraph. For one game: none */
  group?: Several<Name>;
  /** The log lists its newest deal first */
  reverse?: boolean;
  /** What the log's numbers stand for (IOTSZJL), or its words (long=I,square=O or '5=featured,5=standard,*=miss') */
  symbols?: Several<Name> | Pairs;
  /** The log lists the deals that each hit took, the hit included */
  waits?: boolean;
  /** Each game is logged from its first deal */
  fromStart?: boolean;
  /** The chance of rejecting a true log [default: 0.01] */
  alpha?: Amount;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** What one deal is called in the answer: pull, kill, or die/dice [default: the model's own word] */
  unit?: Several<Name>;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface FitSettings {
  /** The model's parameter and its range. Whole ends mean whole values; write 1.0..8 for any */
  vary?: Several<string> | Pairs;
  /** Compare chains that remember so many deals: 0..2 */
  order?: Several<Amount>;
  /** Also save the chain, in the format of this file's extension */
  output?: string;
  /** What the `waits` were for [default: the model's own] */
  target?: Several<Name>;
  /** The column or JSON key that holds the deals, by name or by number from 1 */
  column?: Several<Name>;
  /** The column that says which game a row belongs to, or several: uid,banner. In a plain log: line, word, list or paragraph. For one game: none */
  group?: Several<Name>;
  /** The log lists its newest deal first */
  reverse?: boolean;
  /** What the log's numbers stand for (IOTSZJL), or its words (long=I,square=O or '5=featured,5=standard,*=miss') */
  symbols?: Several<Name> | Pairs;
  /** The log lists the deals that each hit took, the hit included */
  waits?: boolean;
  /** Each game is logged from its first deal */
  fromStart?: boolean;
  /** The chance of rejecting a true log [default: 0.01] */
  alpha?: Amount;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface CompareSettings {
  /** A bound that must hold, such as 'p99<=15', 'max<=12' or 'window(20)<1%'; may be repeated */
  require?: Several<string> | Pairs;
  /** The figures to show and to compete on: p99,guess. Lower is better, or higher for +value */
  show?: Several<Name>;
  /** The symbols that count as a hit [default: I, or the model's own] */
  target?: Several<Name>;
  /** Drought lengths: 12,20 or 1..30 */
  k?: Several<Amount>;
  /** Ask about the next N deals */
  game?: Amount;
  /** The wait for so many hits, and with `game` their chance */
  hits?: Several<Amount>;
  /** One more hit is given after every N deals */
  spark?: Amount;
  /** The chance of so many hits in a row */
  streak?: Several<Amount>;
  /** Count a run of any one symbol as a streak */
  anySymbol?: boolean;
  /** The wait until this sequence has appeared; give several for a race */
  pattern?: Several<Name>;
  /** The wait until each of these has appeared, with any copies: 'hilt,blade*2' [default: all] */
  collect?: Several<Name> | true;
  /** The chance of being done in so many deals or steps: 100,200 or 50..500:50 */
  within?: Several<Amount>;
  /** The deals or steps needed to be so many per cent sure: 75,95 */
  sure?: Several<Amount>;
  /** What you have just seen: TISZ, or 'standard miss*60' */
  given?: Several<Name>;
  /** Take `given` as the opening of a game */
  fromStart?: boolean;
  /** Your pity counter: the attempts since the last success */
  pity?: Amount;
  /** Your next success is guaranteed to be the featured one */
  guaranteed?: boolean;
  /** Each symbol's worth: 'epic=100,junk=-1', a column, or self */
  value?: Several<Name> | Pairs;
  /** The chance that the game is worth at least so much */
  atLeast?: Several<Amount>;
  /** The wait until the total rises, or falls, to this amount */
  until?: Amount;
  /** Give every fraction in full, and refuse rather than round or simulate */
  exact?: boolean;
  /** The seed, if a simulation is needed [default: 0] */
  seed?: Amount;
  /** The length of a simulation, if one is needed [default: up to 32 million] */
  deals?: Amount;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** New names for numbered symbols (IOTSZJL) or others (long=I,square=O) */
  symbols?: Several<Name> | Pairs;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** What one deal is called in the answer: pull, kill, or die/dice [default: the model's own word] */
  unit?: Several<Name>;
  /** Also draw a plot, as SVG */
  plot?: string;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface SweepSettings {
  /** A parameter and its values: rolls=1..8, c=0.01..0.1:0.01 or size=2,4,8; may be repeated */
  vary: Several<string> | Pairs;
  /** A bound that must hold, such as 'p99<=15', 'max<=12' or 'window(20)<1%'; may be repeated */
  require?: Several<string> | Pairs;
  /** The figures to show and to compete on: p99,guess. Lower is better, or higher for +value */
  show?: Several<Name>;
  /** The most combinations to try [default: 10000] */
  maxCells?: Amount;
  /** The symbols that count as a hit [default: I, or the model's own] */
  target?: Several<Name>;
  /** Drought lengths: 12,20 or 1..30 */
  k?: Several<Amount>;
  /** Ask about the next N deals */
  game?: Amount;
  /** The wait for so many hits, and with `game` their chance */
  hits?: Several<Amount>;
  /** One more hit is given after every N deals */
  spark?: Amount;
  /** The chance of so many hits in a row */
  streak?: Several<Amount>;
  /** Count a run of any one symbol as a streak */
  anySymbol?: boolean;
  /** The wait until this sequence has appeared; give several for a race */
  pattern?: Several<Name>;
  /** The wait until each of these has appeared, with any copies: 'hilt,blade*2' [default: all] */
  collect?: Several<Name> | true;
  /** The chance of being done in so many deals or steps: 100,200 or 50..500:50 */
  within?: Several<Amount>;
  /** The deals or steps needed to be so many per cent sure: 75,95 */
  sure?: Several<Amount>;
  /** What you have just seen: TISZ, or 'standard miss*60' */
  given?: Several<Name>;
  /** Take `given` as the opening of a game */
  fromStart?: boolean;
  /** Your pity counter: the attempts since the last success */
  pity?: Amount;
  /** Your next success is guaranteed to be the featured one */
  guaranteed?: boolean;
  /** Each symbol's worth: 'epic=100,junk=-1', a column, or self */
  value?: Several<Name> | Pairs;
  /** The chance that the game is worth at least so much */
  atLeast?: Several<Amount>;
  /** The wait until the total rises, or falls, to this amount */
  until?: Amount;
  /** Give every fraction in full, and refuse rather than round or simulate */
  exact?: boolean;
  /** The seed, if a simulation is needed [default: 0] */
  seed?: Amount;
  /** The length of a simulation, if one is needed [default: up to 32 million] */
  deals?: Amount;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** What one deal is called in the answer: pull, kill, or die/dice [default: the model's own word] */
  unit?: Several<Name>;
  /** Also draw a plot, as SVG */
  plot?: string;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}

export interface TuneSettings {
  /** The parameter and its range. Whole ends mean whole values; write 1.0..8 for any */
  vary: Several<string> | Pairs;
  /** The figure to reach, such as rate=1/4 or 'after(100)=50%' */
  goal: Several<string> | Pairs;
  /** The symbols that count as a hit [default: I, or the model's own] */
  target?: Several<Name>;
  /** Drought lengths: 12,20 or 1..30 */
  k?: Several<Amount>;
  /** Ask about the next N deals */
  game?: Amount;
  /** The wait for so many hits, and with `game` their chance */
  hits?: Several<Amount>;
  /** One more hit is given after every N deals */
  spark?: Amount;
  /** The chance of so many hits in a row */
  streak?: Several<Amount>;
  /** Count a run of any one symbol as a streak */
  anySymbol?: boolean;
  /** The wait until this sequence has appeared; give several for a race */
  pattern?: Several<Name>;
  /** The wait until each of these has appeared, with any copies: 'hilt,blade*2' [default: all] */
  collect?: Several<Name> | true;
  /** The chance of being done in so many deals or steps: 100,200 or 50..500:50 */
  within?: Several<Amount>;
  /** The deals or steps needed to be so many per cent sure: 75,95 */
  sure?: Several<Amount>;
  /** What you have just seen: TISZ, or 'standard miss*60' */
  given?: Several<Name>;
  /** Take `given` as the opening of a game */
  fromStart?: boolean;
  /** Your pity counter: the attempts since the last success */
  pity?: Amount;
  /** Your next success is guaranteed to be the featured one */
  guaranteed?: boolean;
  /** Each symbol's worth: 'epic=100,junk=-1', a column, or self */
  value?: Several<Name> | Pairs;
  /** The chance that the game is worth at least so much */
  atLeast?: Several<Amount>;
  /** The wait until the total rises, or falls, to this amount */
  until?: Amount;
  /** Give every fraction in full, and refuse rather than round or simulate */
  exact?: boolean;
  /** Set a parameter of the model; may be repeated */
  set?: Several<string> | Pairs;
  /** Take the code's deals from what it prints, or puts in a variable */
  watch?: Several<Name>;
  /** Run this script first, for JavaScript that uses its globals; may be repeated */
  with?: Several<string>;
  /** What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=- */
  columns?: Several<string> | Pairs;
  /** Keep only the rows with one of these values: monster=wolf,rat; may be repeated */
  where?: Several<string> | Pairs;
  /** Whether the last row and column are sums of the others */
  totals?: boolean;
  /** The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on */
  assume?: Several<Name>;
  /** Whether a loot table gives one row at most in a deal, or each row is rolled by itself */
  drops?: "one" | "each";
  /** The number that stands for certainty among a loot table's chances, such as 100 or 10000 */
  outOf?: Amount;
  /** Each column of the file holds the steps from one state */
  transpose?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalise?: boolean;
  /** The entries are counts: divide each row by its sum */
  normalize?: boolean;
  /** The shape of a table that could be read two ways */
  layout?: "matrix" | "labelled" | "edges";
  /** The decimal mark, where 1,234 could be read two ways */
  decimal?: "point" | "comma";
  /** The sheet of a workbook, by name or by number from 1 */
  sheet?: Several<Name>;
  /** The most states to solve exactly; floats reach further [default: 300000] */
  maxStates?: Amount;
  /** The largest k, game length or count of hits [default: 1000000000000] */
  maxK?: Amount;
  /** The most digits in one exact number [default: 1000000] */
  maxDigits?: Amount;
  /** The most arithmetic for one answer, in about seconds [default: 20] */
  maxWork?: Amount;
}
