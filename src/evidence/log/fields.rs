//! The other columns of a log: those that keep a row, those that part its games, and those that might.

use indexmap::IndexSet;

use super::columns::named;
use super::{LogError, LogLayout, plain_form, whole};
use crate::input::suggest;
use crate::randomiser::Symbol;

/// The deals that are kept with their rows' other cells.
const SAMPLE_DEALS: usize = 50_000;

/// A column with more values than this doesn't part games, and no more columns than this are looked at.
const MOST_VALUES: usize = 1_000;
const MOST_COLUMNS: usize = 40;

/// A game is at least this long on average. Almost any log is possible in shorter pieces.
const SHORTEST_GAME: usize = 5;

/// How R, pandas, JSON and spreadsheets write a missing value. `NA` may as well be a region.
const MISSING: [&str; 8] = ["NA", "NaN", "nan", "<NA>", "None", "n/a", "N/A", "#N/A"];

/// `COLUMN=A,B`: keeps the rows that have one of these values there.
#[derive(Clone)]
pub(crate) struct Condition {
    column: String,
    values: Vec<String>,
}

impl std::str::FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (column, values) = text.split_once('=').ok_or("write it like gacha_type=301,400")?;
        let values = values.trim_start_matches('=').split(',').map(key).collect();
        Ok(Self { column: column.trim().into(), values })
    }
}

impl Condition {
    pub(super) fn column(&self) -> &str {
        &self.column
    }
}

fn key(cell: &str) -> String {
    whole(plain_form(cell).trim()).to_lowercase()
}

/// What a layout asks of a table with certain columns.
pub(super) struct Fields {
    pub groups: Vec<usize>,
    /// Each with its column, and the first values seen there.
    conditions: Vec<(usize, Condition, IndexSet<String>)>,
    /// The first name of a game that may be a missing value.
    missing_game: Option<&'static str>,
    dropped: u64,
    kept: u64,
}

impl Fields {
    pub fn new(layout: &LogLayout, names: &[String]) -> Result<Self, LogError> {
        let groups = match layout.group.as_deref() {
            None => Vec::new(),
            Some(one) if names.iter().any(|name| name == one) => vec![named(one, names)?],
            Some(several) => several.split(',').map(|one| named(one, names)).collect::<Result<_, _>>()?,
        };
        let placed = |condition: &Condition| Ok((named(&condition.column, names)?, condition.clone(), IndexSet::new()));
        let conditions = layout.conditions.iter().map(placed).collect::<Result<_, LogError>>()?;
        Ok(Self { groups, conditions, missing_game: None, dropped: 0, kept: 0 })
    }

    pub fn keeps<S: AsRef<str>>(&mut self, cell: impl Fn(usize) -> S) -> bool {
        let mut is_kept = true;
        for (column, condition, seen) in &mut self.conditions {
            let value = key(cell(*column).as_ref());
            is_kept &= condition.values.contains(&value);
            if seen.len() < MOST_VALUES {
                seen.insert(value);
            }
        }
        if is_kept && self.missing_game.is_none() {
            let mut names = self.groups.iter().map(|&group| cell(group));
            self.missing_game = names.find_map(|name| MISSING.into_iter().find(|mark| *mark == name.as_ref()));
        }
        *if is_kept { &mut self.kept } else { &mut self.dropped } += 1;
        is_kept
    }

    /// What became of the conditions and the groups. It is an error if no row was kept.
    pub fn notes(&self) -> Result<Vec<String>, LogError> {
        let mut notes = Vec::new();
        for (_, Condition { column, values }, seen) in &self.conditions {
            if let Some(value) = values.iter().find(|value| !seen.contains(*value) && seen.len() < MOST_VALUES) {
                notes.push(format!(
                    "No row has '{value}' in '{column}', which holds {}.",
                    suggest::list(&Vec::from_iter(seen))
                ));
            }
        }
        if self.kept == 0 && self.dropped > 0 {
            return Err(LogError::Layout(format!("‹where› keeps none of its rows. {}", notes.join(" ")).trim().into()));
        }
        notes.extend(
            (self.dropped > 0).then(|| format!("‹where› kept {} of {} rows.", self.kept, self.kept + self.dropped)),
        );
        notes.extend(self.missing_game.map(|name| {
            format!("‹group› took '{name}' for a name like any other. If it marks a missing one, fill those in.")
        }));
        Ok(notes)
    }
}

/// The first deals of a log, with what their rows hold in the other columns.
#[derive(Default)]
pub(crate) struct Sample {
    /// Each with the number of its game.
    deals: Vec<(usize, Symbol)>,
    columns: Vec<OtherColumn>,
}

struct OtherColumn {
    place: usize,
    name: String,
    values: IndexSet<String>,
    /// The place among the values, for each deal.
    of_deals: Vec<usize>,
}

impl Sample {
    pub(super) fn of(names: &[String], is_other: impl Fn(usize) -> bool) -> Self {
        let column = |place: usize| OtherColumn {
            place,
            name: names[place].clone(),
            values: IndexSet::new(),
            of_deals: Vec::new(),
        };
        Self {
            deals: Vec::new(),
            columns: (0..names.len()).filter(|&place| is_other(place)).take(MOST_COLUMNS).map(column).collect(),
        }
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
        games.into_values().collect()
    }
}
