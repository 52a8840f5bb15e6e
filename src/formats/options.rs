//! What the user can say about a file that the file doesn't say itself.

/// What a file can't say about itself. When a reader asks a question, each answer is one of these.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The roles of one table's columns in each item, such as `from=referrer,to=page,count=3`.
    ///
    /// A column goes by its heading or by its number from 1, and `-` says that no column has the role.
    pub columns: Vec<String>,
    /// Keeps only the rows that meet all of these, each like `monster=wolf,rat`.
    pub conditions: Vec<String>,
    /// Whether the last row and the last column are sums of the others.
    pub totals: Option<bool>,
    /// Answers to the rarer questions.
    pub assume: Vec<Assumption>,
    /// Each column holds the steps from one state.
    pub transpose: bool,
    /// Entries are counts or weights. Each row is divided by its sum, and a row of zeros is absorbing.
    pub normalise: bool,
    /// The shape of a table that could be read two ways.
    pub layout: Option<Layout>,
    /// The decimal mark of a table whose numbers could be read two ways.
    pub decimal: Option<DecimalMark>,
    /// The sheet of a workbook, by name or by number from 1.
    pub sheet: Option<String>,
    /// How a loot table's rows make a deal.
    pub drops: Option<Drops>,
    /// The number that stands for certainty among a loot table's chances, such as 100 or 10,000.
    pub out_of: Option<u64>,
    /// The column or the reward that says what each step costs.
    pub(crate) cost: Option<String>,
    /// The file is wanted as a chain, which a table is only if each deal is one symbol.
    pub(crate) is_for_chain: bool,
    /// The file is wanted as a decision process.
    pub(crate) has_choices: bool,
}

impl ReadOptions {
    pub(super) fn assumes(&self, assumption: Assumption) -> bool {
        self.assume.contains(&assumption)
    }

    /// The cost to read. A decision process counts its steps instead, if that is asked for and `is_in_file` denies their name.
    pub(super) fn cost_in_file(&self, is_in_file: impl FnOnce(&str) -> bool) -> Option<&str> {
        self.cost.as_deref().filter(|&cost| !self.has_choices || cost != "steps" || is_in_file(cost))
    }

    /// Whether the user chose `yes` or its opposite `no`. `None` if neither was chosen.
    pub(super) fn chose(&self, yes: Assumption, no: Assumption) -> Option<bool> {
        self.assume.iter().rev().find(|&&given| given == yes || given == no).map(|&given| given == yes)
    }

    /// The marks of the settings that were given.
    pub(crate) fn given(&self) -> impl Iterator<Item = &'static str> + use<> {
        let Self {
            columns,
            conditions,
            totals,
            assume,
            transpose,
            normalise,
            layout,
            decimal,
            sheet,
            drops,
            out_of,
            cost,
            is_for_chain: _,
            has_choices: _,
        } = self;
        let given = [
            ("‹columns›", !columns.is_empty()),
            ("‹where›", !conditions.is_empty()),
            ("‹totals›", totals.is_some()),
            ("‹assume›", !assume.is_empty()),
            ("‹transpose›", *transpose),
            ("‹normalise›", *normalise),
            ("‹layout›", layout.is_some()),
            ("‹decimal›", decimal.is_some()),
            ("‹sheet›", sheet.is_some()),
            ("‹drops›", drops.is_some()),
            ("‹out_of›", out_of.is_some()),
            ("‹cost›", cost.is_some()),
        ];
        given.into_iter().filter(|(_, is_given)| *is_given).map(|(mark, _)| mark)
    }
}

/// How a table holds a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// A row and a column for each state.
    Matrix,
    /// A row for each step: from, to and its chance.
    Edges,
    /// A matrix whose first row and column name its states, even if they are numbers.
    #[serde(alias = "labeled")]
    Labelled,
}

/// How a loot table's rows make a deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Drops {
    /// One row is drawn, or nothing if the chances fall short of 1.
    One,
    /// Every row is rolled by itself.
    Each,
}

/// What parts the whole of a number from its decimals. The other mark groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DecimalMark {
    /// As in 1,234.5.
    Point,
    /// As in 1.234,5.
    Comma,
}

/// The answer to one of the rarer questions about a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Assumption {
    /// The first row holds headings.
    Header,
    /// The first row holds data.
    NoHeader,
    /// Rows that begin with `#` or `//` are comments.
    Comments,
    /// Rows that begin with `#` or `//` are data.
    NoComments,
    /// `NA`, `NaN` and the like mark a missing name.
    Missing,
    /// `NA`, `NaN` and the like are names.
    NoMissing,
    /// An empty cell repeats the one above it.
    FillDown,
    /// An empty cell is empty.
    NoFillDown,
    /// Names that differ only in letter case are one state.
    AnyCase,
    /// Names that differ in letter case are different states.
    ExactCase,
    /// Each row of a matrix holds the steps from one state.
    ByRows,
    /// A log's rows are in the order in which they were dealt.
    OldestFirst,
    /// A log has a new game wherever its count of moves, or its clock, goes back.
    Restarts,
    /// A game goes on where that count goes back.
    NoRestarts,
    /// An item that has a table's number is a roll on that table.
    Nested,
    /// A Minecraft table is rolled by a player with no tool, and with no enchantment, fire or explosion.
    BareHands,
    /// In a log that has no model, each letter is a deal.
    Letters,
    /// In such a log, each word is a deal.
    NoLetters,
    /// A state that a log never leaves is one in which a game stays.
    Absorbing,
}
