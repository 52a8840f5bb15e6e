//! The commands, and what each is given before its settings.

/// One command.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Command {
    /// Its name, such as `odds`.
    pub name: &'static str,
    /// What it does.
    pub about: &'static str,
    /// The settings that most people need, with spaces between. Its short help lists only these.
    pub common: &'static str,
    /// What it works on, in order. Only the last may be left out or be several.
    pub operands: &'static [Operand],
}

/// A model, a log or a step that a command works on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Operand {
    /// What help calls it.
    pub name: &'static str,
    /// What it is.
    pub help: &'static str,
    /// Whether it must be given.
    pub is_required: bool,
    /// Whether there may be several.
    pub repeats: bool,
}

const fn one(name: &'static str, help: &'static str) -> Operand {
    Operand { name, help, is_required: true, repeats: false }
}

const fn any(name: &'static str, help: &'static str) -> Operand {
    Operand { name, help, is_required: false, repeats: true }
}

const MODEL: Operand = one(
    "MODEL",
    "A built-in (nes, 7-bag, 'history(size=4, rolls=6)'), a dealer in Python, JavaScript or TypeScript (game.py:Bag.next, bag.js), a loot table or a chain file",
);

/// Every command, in the order of the help.
pub const COMMANDS: &[Command] = &[
    Command {
        name: "odds",
        common: "target k game hits within sure pity guaranteed collect value unit json",
        about: "Drought odds, waits and closed forms for a randomiser",
        operands: &[MODEL],
    },
    Command {
        name: "formula",
        common: "in target k pattern set latex plot json",
        about: "The same figures as formulas in a model's parameters",
        operands: &[MODEL],
    },
    Command {
        name: "outcome",
        common: "at_least at_most sure set in plot confirm json",
        about: "The exact distribution of what a simulation of one whole game returns",
        operands: &[one(
            "ENTRY",
            "A function in Python, JavaScript or TypeScript that plays one game and returns a number, a word or several: game.py:play",
        )],
    },
    Command {
        name: "plan",
        common: "within sure spark target unit plot json",
        about: "The deals for several things in turn, such as three copies and then the weapon",
        operands: &[Operand {
            is_required: true,
            ..any("STEP", "MODEL or MODEL*COPIES, in the order in which they are done")
        }],
    },
    Command {
        name: "list",
        common: "json",
        about: "The built-in randomisers, or one's rules and sources",
        operands: &[Operand { is_required: false, ..one("NAME", "A built-in to describe in full") }],
    },
    Command {
        name: "simulate",
        common: "deals seed set csv json",
        about: "Deal symbols from a randomiser, one a line",
        operands: &[MODEL],
    },
    Command {
        name: "chain",
        common: "from to steps within cost budget normalise columns set explain csv json",
        about: "Solve any finite Markov chain: classes, the long run, and arriving somewhere",
        operands: &[one(
            "FILE|MODEL",
            "A CSV, TSV, text, .xlsx, .ods, JSON, Matrix Market, .tra or .drn file (- is standard input), a matrix, or any model",
        )],
    },
    Command {
        name: "best",
        common: "to from cost within budget worst decide maximise minimise output csv json",
        about: "Find the best way to play, where the player has choices",
        operands: &[one(
            "FILE|ENTRY",
            "A list of steps with an action column, an MDP in .drn or .tra, or a game in Python, JavaScript or TypeScript: game.py:play",
        )],
    },
    Command {
        name: "export",
        common: "format output",
        about: "Write a model's transition matrix or diagram",
        operands: &[MODEL],
    },
    Command {
        name: "check",
        common: "from_start column group symbols waits claim deals alpha target json",
        about: "Test a log, or the figures that a simulation printed, against a model",
        operands: &[MODEL, any("LOG", "Logs of deals, each a game of its own; - is standard input")],
    },
    Command {
        name: "identify",
        common: "from_start column group symbols json",
        about: "Find which model dealt a log",
        operands: &[
            one("LOG", "A log of deals; - is standard input"),
            any("MODEL", "The models to rank [default: the built-ins]"),
        ],
    },
    Command {
        name: "fit",
        common: "vary order output column group waits from_start json",
        about: "Estimate a chain from a log, or the likeliest value of a model's parameter",
        operands: &[
            one("LOG", "A log of deals, a tally or a list of waits; - is standard input"),
            Operand {
                is_required: false,
                ..one("MODEL", "The model whose parameter is to be fitted [default: a chain]")
            },
        ],
    },
    Command {
        name: "compare",
        common: "require show target k game set plot csv json",
        about: "Set randomisers side by side, and test requirements",
        operands: &[any(
            "MODEL",
            "Built-ins, dealers in code or chain files, each perhaps as NAME=MODEL [default: the classic Tetris randomisers]",
        )],
    },
    Command {
        name: "sweep",
        common: "vary require show target k set plot csv json",
        about: "Compare one randomiser over ranges of its parameters",
        operands: &[MODEL],
    },
    Command {
        name: "tune",
        common: "vary goal target set json",
        about: "Solve for the parameter that meets a goal",
        operands: &[MODEL],
    },
];
