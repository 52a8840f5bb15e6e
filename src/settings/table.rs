//! The settings themselves. A new one goes here, and is read in `request::call`.

use super::Kind::{Choice, Names, Number, Numbers, Pair, Path, Symbols, YesOrNo};
use super::Setting;

const ASK: &[&str] = &["odds", "formula", "compare", "sweep", "tune"];
const ASK_OR_CLAIM: &[&str] = &["odds", "formula", "compare", "sweep", "tune", "check"];
const WAIT: &[&str] = &["odds", "formula", "plan", "chain", "compare", "sweep", "tune"];
const SIMULATE: &[&str] = &["odds", "plan", "compare", "sweep"];
const READ_LOGS: &[&str] = &["check", "identify", "fit"];
const WITH: &str = "Run this script first, for JavaScript that uses its globals; may be repeated";

const LOAD: &[&str] =
    &["odds", "formula", "plan", "simulate", "chain", "export", "check", "identify", "fit", "compare", "sweep", "tune"];
const LOAD_OR_BEST: &[&str] = &[
    "odds", "formula", "plan", "simulate", "chain", "best", "export", "check", "identify", "fit", "compare", "sweep",
    "tune",
];
const ALL_BUT_EXPORT: &[&str] = &[
    "odds", "formula", "outcome", "plan", "list", "simulate", "chain", "best", "check", "identify", "fit", "compare",
    "sweep", "tune",
];
const ALL: &[&str] = &[
    "odds", "formula", "outcome", "plan", "list", "simulate", "chain", "best", "export", "check", "identify", "fit",
    "compare", "sweep", "tune",
];

/// Every setting, in the order of the help.
pub const SETTINGS: &[Setting] = &[
    // What only one or two commands take.
    Setting::new("in", Names, "NAME[:LETTER],...", "The parameters that become letters: p, or base:p,featured:f")
        .of(&["formula"], "")
        .repeated()
        .required(),
    Setting::new("vary", Pair, "NAME=VALUES", "A parameter and its values: rolls=1..8, c=0.01..0.1:0.01 or size=2,4,8; may be repeated")
        .of(&["sweep"], "")
        .repeated()
        .required(),
    Setting::new("vary", Pair, "NAME=LOW..HIGH", "The parameter and its range. Whole ends mean whole values; write 1.0..8 for any")
        .of(&["tune"], "")
        .required(),
    Setting::new("goal", Pair, "FIGURE=VALUE", "The figure to reach, such as rate=1/4 or 'after(100)=50%'")
        .of(&["tune"], "")
        .required(),
    Setting::new("require", Pair, "BOUND", "A bound that must hold, such as 'p99<=15', 'max<=12' or 'window(20)<1%'; may be repeated")
        .of(&["compare", "sweep"], "")
        .repeated(),
    Setting::new("show", Names, "FIGURES", "The figures to show and to compete on: p99,guess. Lower is better, or higher for +value")
        .of(&["compare", "sweep"], "")
        .repeated(),
    Setting::new("max_cells", Number, "N", "The most combinations to try")
        .of(&["sweep"], "")
        .by_default("10000"),
    Setting::new("target", Symbols, "SYMBOLS", "What a step waits for; give it once for each step, with - for a model's own")
        .of(&["plan"], "")
        .short('t')
        .repeated(),
    Setting::new("spark", Numbers, "N", "One more hit after every N deals on a banner; one number, or one for each step with 0 for none")
        .of(&["plan"], "")
        .repeated(),
    Setting::new("deals", Number, "N", "How many deals")
        .of(&["simulate"], "")
        .short('n')
        .by_default("100"),
    Setting::new("seed", Number, "S", "The same seed gives the same deals [default: a new one, shown on a terminal and in JSON]")
        .of(&["simulate"], ""),
    Setting::new("format", Choice(&["csv", "mtx", "tra", "lab", "drn", "dot"]), "FORMAT", "What to write [default: by the extension of ‹output›, else csv]")
        .of(&["export"], ""),
    Setting::new("output", Path, "FILE", "Write to this file instead of standard output")
        .of(&["export"], "")
        .short('o'),
    Setting::new("vary", Pair, "NAME=LOW..HIGH", "The model's parameter and its range. Whole ends mean whole values; write 1.0..8 for any")
        .of(&["fit"], ""),
    Setting::new("order", Numbers, "LIST", "Compare chains that remember so many deals: 0..2")
        .of(&["fit"], ""),
    Setting::new("output", Path, "FILE", "Also save the chain, in the format of this file's extension")
        .of(&["fit"], "")
        .short('o'),
    Setting::new("target", Symbols, "SYMBOLS", "What the ‹waits› were for [default: the model's own]")
        .of(&["identify", "fit"], "Log")
        .short('t'),
    // Whole games.
    Setting::new("at_least", Numbers, "AMOUNTS", "The chance that the result is at least so much")
        .of(&["outcome"], "")
        .or_negative()
        .repeated(),
    Setting::new("at_most", Numbers, "AMOUNTS", "The chance that the result is at most so much")
        .of(&["outcome"], "")
        .or_negative()
        .repeated(),
    Setting::new("sure", Numbers, "PERCENTS", "The amount that the result is so many per cent sure to stay within: 75,95")
        .of(&["outcome"], "")
        .repeated(),
    Setting::new("set", Pair, "NAME=VALUE", "Set an argument of the function, or a constant; may be repeated")
        .of(&["outcome"], "")
        .repeated(),
    Setting::new("with", Path, "FILE", WITH).of(&["outcome"], "").repeated(),
    Setting::new("in", Names, "NAME[:LETTER],...", "Give formulas in these parameters: p, or CHANCE:p")
        .of(&["outcome"], "")
        .repeated(),
    Setting::switch("confirm", "Also play games under python3 or node, and exit with 1 if they disagree")
        .of(&["outcome"], ""),
    Setting::new("trials", Number, "N", "The games in a simulation, if one is needed [default: up to 200,000]")
        .of(&["outcome"], "Method"),

    // Chains.
    Setting::new("from", Symbols, "STATE", "A state, a mixture (A=1/2,B=1/2) or all [default: the state labelled init, else the first]")
        .of(&["chain", "best"], "")
        .or_negative(),
    Setting::new("to", Symbols, "STATES|LABEL", "States or labels to arrive in: gives the chance, the mean steps, the visits and where it ends")
        .of(&["chain"], "")
        .or_negative(),
    Setting::new("steps", Numbers, "K|RANGE|LETTER", "The distribution after this many steps, a forecast over a range such as 1..7, or formulas in a letter such as n")
        .of(&["chain"], ""),
    Setting::new("mixing", Number, "DISTANCE", "The fewest steps after which every start is this near the long run, such as 0.01")
        .of(&["chain"], ""),
    Setting::switch("kemeny", "Kemeny's constant: the mean steps to a state that is drawn from the long run")
        .of(&["chain"], ""),
    Setting::new("cost", Names, "COLUMN|REWARD", "What arriving costs: a column of the list of steps, a reward's name, or .srew and .trew files")
        .of(&["chain"], ""),
    Setting::new("budget", Numbers, "AMOUNTS", "The chance of arriving for no more than this cost")
        .of(&["chain"], "")
        .or_negative()
        .repeated(),
    Setting::switch("returns", "The mean steps until each state is returned to")
        .of(&["chain"], ""),
    Setting::switch("matrix", "Show the transition matrix, of up to 1,000 states")
        .of(&["chain"], ""),
    Setting::switch("float", "Solve in floating point, for chains whose fractions are too long")
        .of(&["chain"], "")
        .not_with(&["exact"]),
    Setting::switch("exact", "Print every state and every fraction in full, as ‹json› and ‹csv› always do")
        .of(&["chain"], ""),
    // Decisions.
    Setting::new("to", Symbols, "STATES|LABEL", "States or labels to arrive in. Alone, it asks for the greatest chance of arriving")
        .of(&["best"], "")
        .or_negative(),
    Setting::new("cost", Names, "COLUMN|REWARD", "Find the least mean of this column or reward, among the ways that are sure to arrive; steps counts steps")
        .of(&["best"], ""),
    Setting::new("within", Number, "N", "Find the greatest chance of arriving in so many steps")
        .of(&["best"], ""),
    Setting::new("budget", Number, "AMOUNT", "Find the greatest chance of arriving for no more than this ‹cost›")
        .of(&["best"], "")
        .or_negative(),
    Setting::switch("worst", "Find the least chance, or the greatest mean cost")
        .of(&["best"], ""),
    Setting::new("output", Path, "FILE", "Also save the chain of the best play, in the format of this file's extension")
        .of(&["best"], "")
        .short('o'),
    Setting::new("decide", Pair, "FUNCTION=RESULTS", "The function that chooses, and what it may return: hold=True,False or bet=1..5")
        .of(&["best"], "Code"),
    Setting::new("maximise", Names, "FIGURE", "What to make as great as it can be: outcome.mean or 'outcome.chance(won)'")
        .of(&["best"], "Code")
        .alias("maximize")
        .not_with(&["minimise"]),
    Setting::new("minimise", Names, "FIGURE", "What to make as small as it can be")
        .of(&["best"], "Code")
        .alias("minimize"),
    Setting::switch("float", "Solve in floating point, with a proved bound")
        .of(&["best"], "Method")
        .not_with(&["exact"]),
    Setting::switch("exact", "Give every state and every fraction in full, and refuse rather than use floats")
        .of(&["best"], "Method"),
    // Questions about a randomiser.
    Setting::new("target", Symbols, "SYMBOLS", "The symbols that count as a hit [default: I, or the model's own]")
        .of(ASK_OR_CLAIM, "Question")
        .short('t'),
    Setting::new("k", Numbers, "LIST", "Drought lengths: 12,20 or 1..30")
        .of(ASK_OR_CLAIM, "Question")
        .short('k')
        .repeated(),
    Setting::new("game", Number, "N", "Ask about the next N deals")
        .of(ASK_OR_CLAIM, "Question"),
    Setting::new("hits", Numbers, "LIST", "The wait for so many hits, and with ‹game› their chance")
        .of(ASK, "Question")
        .repeated(),
    Setting::new("spark", Number, "N", "One more hit is given after every N deals")
        .of(ASK, "Question"),
    Setting::new("streak", Numbers, "LIST", "The chance of so many hits in a row")
        .of(ASK, "Question")
        .repeated(),
    Setting::switch("any_symbol", "Count a run of any one symbol as a streak")
        .of(ASK, "Question"),
    Setting::new("pattern", Symbols, "SEQUENCE", "The wait until this sequence has appeared; give several for a race")
        .of(ASK_OR_CLAIM, "Question")
        .repeated(),
    // Python's lists are one pattern or a race, and only the model can tell which. With no help, it isn't listed.
    Setting::switch("listed_pattern", "")
        .of(ASK_OR_CLAIM, "Question"),
    Setting::new("collect", Symbols, "SYMBOLS", "The wait until each of these has appeared, with any copies: 'hilt,blade*2' [default: all]")
        .of(ASK_OR_CLAIM, "Question")
        .or_bare(),
    Setting::switch("rates", "Every symbol's long-run rate, with its 1 in N, its mean quantity and any base rate")
        .of(&["odds"], "Question"),
    Setting::new("by", Names, "COLUMN", "Sum the rates by this column of a loot table, such as rarity")
        .of(&["odds"], "Question"),
    Setting::new("within", Numbers, "LIST", "The chance of being done in so many deals or steps: 100,200 or 50..500:50")
        .of(WAIT, "Question")
        .repeated(),
    Setting::new("sure", Numbers, "PERCENTS", "The deals or steps needed to be so many per cent sure: 75,95")
        .of(WAIT, "Question")
        .repeated(),
    Setting::new("given", Symbols, "SEQUENCE", "What you have just seen: TISZ, or 'standard miss*60'")
        .of(ASK_OR_CLAIM, "Where you are now"),
    Setting::switch("from_start", "Take ‹given› as the opening of a game")
        .of(ASK, "Where you are now"),
    Setting::new("pity", Number, "N", "Your pity counter: the attempts since the last success")
        .of(ASK_OR_CLAIM, "Where you are now"),
    Setting::switch("guaranteed", "Your next success is guaranteed to be the featured one")
        .of(ASK_OR_CLAIM, "Where you are now"),
    Setting::new("value", Names, "VALUES", "Each symbol's worth: 'epic=100,junk=-1', a column, or self")
        .of(ASK, "Values")
        .or_negative(),
    Setting::new("at_least", Numbers, "AMOUNTS", "The chance that the game is worth at least so much")
        .of(ASK, "Values")
        .or_negative()
        .repeated(),
    Setting::new("until", Number, "AMOUNT", "The wait until the total rises, or falls, to this amount")
        .of(ASK, "Values")
        .or_negative(),
    Setting::switch("exact", "Give every fraction in full, and refuse rather than round or simulate")
        .of(&["odds", "formula", "outcome", "plan", "compare", "sweep", "tune"], "Method"),
    Setting::new("seed", Number, "S", "The seed, if a simulation is needed [default: 0]")
        .of(&["odds", "outcome", "plan", "compare", "sweep"], "Method"),
    Setting::new("deals", Number, "N", "The length of a simulation, if one is needed [default: up to 32 million]")
        .of(SIMULATE, "Method"),
    // Logs and claims.
    Setting::new("claim", Pair, "FIGURE=VALUES", "A printed figure, one value for each run: 'after(12)=0.1389,0.1406'; may be repeated")
        .of(&["check"], "Claims")
        .repeated(),
    Setting::new("claims", Path, "FILE", "A printed table of claims: a column for each figure, and a row for each run")
        .of(&["check"], "Claims"),
    Setting::new("deals", Number, "N", "The deals in each run behind a claim")
        .of(&["check"], "Claims"),
    Setting::new("trials", Number, "N", "The games in each run, for an outcome or a claim that counts from now")
        .of(&["check"], "Claims"),
    Setting::new("column", Names, "COLUMN", "The column or JSON key that holds the deals, by name or by number from 1")
        .of(READ_LOGS, "Log"),
    Setting::new("group", Names, "COLUMN", "The column that says which game a row belongs to, or several: uid,banner. In a plain log: line, word, list or paragraph. For one game: none")
        .of(READ_LOGS, "Log"),
    Setting::switch("reverse", "The log lists its newest deal first")
        .of(READ_LOGS, "Log"),
    Setting::new("symbols", Names, "NAMES", "What the log's numbers stand for (IOTSZJL), or its words (long=I,square=O or '5=featured,5=standard,*=miss')")
        .of(READ_LOGS, "Log"),
    Setting::switch("waits", "The log lists the deals that each hit took, the hit included")
        .of(READ_LOGS, "Log"),
    Setting::switch("from_start", "Each game is logged from its first deal")
        .of(READ_LOGS, "Log"),
    Setting::new("alpha", Number, "A", "The chance of rejecting a true log")
        .of(READ_LOGS, "Log")
        .by_default("0.01"),
    // Models and their files.
    Setting::new("set", Pair, "NAME=VALUE", "Set a parameter of the model; may be repeated")
        .of(LOAD_OR_BEST, "Model")
        .repeated(),
    Setting::new("watch", Names, "print|NAME", "Take the code's deals from what it prints, or puts in a variable")
        .of(LOAD, "Model"),
    Setting::new("with", Path, "FILE", WITH).of(LOAD_OR_BEST, "Model").repeated(),
    Setting::new("symbols", Names, "NAMES", "New names for numbered symbols (IOTSZJL) or others (long=I,square=O)")
        .of(&["odds", "compare"], "Model"),
    Setting::switch("confirm", "Also run the dealer under python3 or node, and exit with 1 if it disagrees")
        .of(&["odds"], "Model"),
    Setting::new("columns", Pair, "ROLE=COLUMN,...", "What the columns are for, by heading or by number from 1: from=referrer,to=page or item=1,weight=3 or count=-")
        .of(LOAD_OR_BEST, "Tables")
        .repeated(),
    Setting::new("where", Pair, "COLUMN=VALUES", "Keep only the rows with one of these values: monster=wolf,rat; may be repeated")
        .of(LOAD_OR_BEST, "Tables")
        .repeated(),
    Setting::new("totals", YesOrNo, "yes|no", "Whether the last row and column are sums of the others")
        .of(LOAD, "Tables"),
    Setting::new("assume", Names, "ANSWER", "The answer to a rarer question about a table, as the question gives it: header, by-rows, oldest-first and so on")
        .of(LOAD_OR_BEST, "Tables")
        .repeated(),
    Setting::new("drops", Choice(&["one", "each"]), "one|each", "Whether a loot table gives one row at most in a deal, or each row is rolled by itself")
        .of(LOAD, "Tables"),
    Setting::new("out_of", Number, "N", "The number that stands for certainty among a loot table's chances, such as 100 or 10000")
        .of(LOAD, "Tables"),
    Setting::switch("transpose", "Each column of the file holds the steps from one state")
        .of(LOAD, "Tables"),
    Setting::switch("normalise", "The entries are counts: divide each row by its sum")
        .of(LOAD_OR_BEST, "Tables")
        .alias("normalize"),
    Setting::new("layout", Choice(&["matrix", "labelled", "edges"]), "matrix|labelled|edges", "The shape of a table that could be read two ways")
        .of(LOAD, "Tables"),
    Setting::new("decimal", Choice(&["point", "comma"]), "point|comma", "The decimal mark, where 1,234 could be read two ways")
        .of(LOAD_OR_BEST, "Tables"),
    Setting::new("sheet", Names, "SHEET", "The sheet of a workbook, by name or by number from 1")
        .of(LOAD_OR_BEST, "Tables"),
    // Output.
    Setting::switch("json", "Print JSON, with exact fractions")
        .of(ALL_BUT_EXPORT, "Output")
        .not_with(&["csv", "markdown", "latex"]),
    Setting::switch("csv", "Print the main table as CSV")
        .of(ALL_BUT_EXPORT, "Output")
        .not_with(&["markdown", "latex", "explain"]),
    Setting::switch("markdown", "Print the main table as Markdown")
        .of(&["odds", "formula", "outcome", "plan", "list", "chain", "best", "check", "identify", "fit", "compare", "sweep", "tune"], "Output")
        .not_with(&["latex"]),
    Setting::switch("latex", "Print the formulas and the figures in LaTeX")
        .of(&["odds", "formula", "outcome", "chain"], "Output"),
    Setting::new("unit", Names, "WORD", "What one deal is called in the answer: pull, kill, or die/dice [default: the model's own word]")
        .of(&["odds", "plan", "chain", "check", "identify", "compare", "sweep"], "Output"),
    Setting::switch("explain", "Show the working: the states, the equations and how the figures follow")
        .of(&["odds", "chain"], "Output"),
    Setting::new("plot", Path, "FILE.svg", "Also draw a plot, as SVG")
        .of(&["odds", "formula", "outcome", "plan", "chain", "check", "compare", "sweep"], "Output"),
    // Limits.
    Setting::new("max_states", Number, "N", "The most states to solve exactly; floats reach further")
        .of(ALL, "Limits")
        .by_default("300000"),
    Setting::new("max_k", Number, "N", "The largest k, game length or count of hits")
        .of(ALL, "Limits")
        .by_default("1000000000000"),
    Setting::new("max_digits", Number, "N", "The most digits in one exact number")
        .of(ALL, "Limits")
        .by_default("1000000"),
    Setting::new("max_work", Number, "N", "The most arithmetic for one answer, in about seconds")
        .of(ALL, "Limits")
        .by_default("20"),
];
