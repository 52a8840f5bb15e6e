//! A log's first deals, kept so that other ways of parting it into games can be tried.

use indexmap::IndexSet;

use crate::formats::ReadError;
use crate::formats::question::{Clarification, ask};
use crate::randomiser::Symbol;

/// The deals that are kept with their rows' other cells.
const SAMPLE_DEALS: usize = 50_000;

/// A column with more values than this doesn't part games, and no more columns than this are looked at.
const MOST_VALUES: usize = 1_000;
const MOST_COLUMNS: usize = 40;

/// A game is at least this long on average. Almost any log is possible in shorter pieces.
const SHORTEST_GAME: usize = 5;

/// The first deals of a log, with what their rows hold in the other columns.
#[derive(Default)]
pub(crate) struct Sample {
    /// Each with the number of its game.
    deals: Vec<(usize, Symbol)>,
    columns: Vec<OtherColumn>,
    pub(super) is_reversed: bool,
    /// What parts the games as they were read, as `‹group›` spells it. Empty if nothing does.
    pub(super) group: String,
    /// Whether the user said so, or a format did. Then a better way is only pointed out.
    pub(super) is_settled: bool,
    pub(super) preview: String,
}

struct OtherColumn {
    place: usize,
    name: String,
    values: IndexSet<String>,
    /// The place among the values, for each deal.
    of_deals: Vec<usize>,
}

impl Sample {
    /// Watches these columns, each with the name that `‹group›` takes for it.
    pub(super) fn watch(&mut self, columns: impl Iterator<Item = (usize, String)>) {
        let column = |(place, name)| OtherColumn { place, name, values: IndexSet::new(), of_deals: Vec::new() };
        self.columns = columns.take(MOST_COLUMNS).map(column).collect();
    }

    #[inline]
    pub(super) fn wants_more(&self) -> bool {
        self.deals.len() < SAMPLE_DEALS && !self.columns.is_empty()
    }

    pub(super) fn push<S: AsRef<str>>(&mut self, game: usize, symbol: Symbol, cell: impl Fn(usize) -> S) {
        if !self.wants_more() {
            return;
        }
        self.deals.push((game, symbol));
        self.columns.retain_mut(|column| {
            let cell = cell(column.place);
            // A spreadsheet often names a game only on its first row.
            let same = column.of_deals.last().copied().filter(|_| cell.as_ref().is_empty());
            let known = same.or_else(|| column.values.get_index_of(cell.as_ref()));
            column.of_deals.push(known.unwrap_or_else(|| column.values.insert_full(cell.as_ref().into()).0));
            column.values.len() <= MOST_VALUES
        });
    }

    /// The games as they were read.
    pub fn games(&self) -> Vec<Vec<Symbol>> {
        self.parted(|_| 0)
    }

    /// Each column that would part the deals into further games, with those games. The coarsest comes first.
    pub fn splits(&self) -> Vec<(&str, Vec<Vec<Symbol>>)> {
        let mut splits: Vec<_> = self
            .columns
            .iter()
            .map(|column| (column.name.as_str(), self.parted(|deal| column.of_deals[deal])))
            .collect();
        let already = self.games().len();
        splits.retain(|(_, games)| games.len() > already && SHORTEST_GAME * games.len() <= self.deals.len());
        splits.sort_by_key(|(_, games)| games.len());
        splits
    }

    fn parted(&self, part: impl Fn(usize) -> usize) -> Vec<Vec<Symbol>> {
        let mut games = indexmap::IndexMap::<_, Vec<Symbol>>::new();
        for (deal, &(game, symbol)) in self.deals.iter().enumerate() {
            games.entry((game, part(deal))).or_default().push(symbol);
        }
        if self.is_reversed {
            games.values_mut().for_each(|game| game.reverse());
        }
        games.into_values().collect()
    }

    /// What to make of an impossible log whose games would be fine if `column` parted them: a note, or a question.
    pub fn doubt(&self, column: &str) -> Result<String, ReadError> {
        let what = format!("the log is impossible as it stands, but would be consistent with a game for each {column}");
        match self.is_settled {
            true => Ok(crate::formats::as_sentence(&format!("{what}: add {}", self.parted_by(column)))),
            false => Err(self.question(&format!("{what}; is it parted so?"), column)),
        }
    }

    fn parted_by(&self, column: &str) -> Clarification {
        let is_alone = ["", "none", "list", "line", "word", "paragraph"].contains(&self.group.as_str());
        Clarification::Group(if is_alone { column.into() } else { format!("{},{column}", self.group) })
    }

    /// The question whether `column` parts the games further.
    pub(super) fn question(&self, what: &str, column: &str) -> ReadError {
        let as_read = match self.group.as_str() {
            "" => Clarification::Group("none".into()).means("it is all one game"),
            group => Clarification::Group(group.into()).means(format!("there is only a game for each {group}")),
        };
        ask(what, [self.parted_by(column).means(format!("there is a game for each {column}")), as_read])
            .showing_rows(&self.preview)
    }
}
