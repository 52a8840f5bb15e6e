//! Matches the names down a matrix's side with those along its top.

use rustc_hash::FxHashMap;

use super::direction::TimeWord;
use crate::formats::names;
use crate::formats::table::{Role, Table};
use crate::input::text::folded;

/// A matrix's side is looked for among this many columns.
const MOST_SIDES: usize = 3;

/// Which column each row names.
pub struct Axes {
    /// The column of the rows' names.
    pub side: usize,
    /// The states that the rows and the columns stand for, without any `From` or `To` that all of a side share.
    pub rows: Vec<String>,
    /// Each with its column in the table.
    pub columns: Vec<(String, usize)>,
    /// For each row, its place among the columns.
    pub column_of: Vec<Option<usize>>,
    /// The words that were taken off the rows' names, and off the columns'.
    pub affixes: [String; 2],
}

impl Axes {
    /// `None` unless the header names some of the rows.
    pub fn of(table: &Table) -> Option<Self> {
        let width = table.width();
        if table.header.is_none() || table.rows.len() > 4 * width + 40 {
            return None;
        }
        let sides = (0..width).filter(|&column| column == 0 || table.holds_words(column)).take(MOST_SIDES);
        let best =
            Vec::from_iter(sides).into_iter().rev().map(|side| Self::beside(table, side)).max_by_key(Self::matches)?;
        // In a list of steps, a second column has the states' names in it.
        let has_names = |&(_, column): &(String, usize)| {
            table.column(column).any(|cell| cell.is_word() && best.rows.iter().any(|name| name == cell.text))
                && !table.column(column).any(|cell| cell.is_entry())
        };
        let is_list = best.columns.iter().take(MOST_SIDES).any(has_names);
        (best.matches() > 0 && 3 * best.matches() >= best.rows.len().min(best.columns.len()) && !is_list)
            .then_some(best)
    }

    pub fn matches(&self) -> usize {
        self.column_of.iter().flatten().count()
    }

    /// Whether every column has a row, or every row a column under a corner that doesn't say `item`.
    pub fn is_complete(&self, table: &Table) -> bool {
        let is_loot = Role::Item.is_called(table.heading(self.side));
        self.matches() == self.columns.len() || self.matches() == self.rows.len() && !is_loot
    }

    /// The names as they stand, unless none match until the words that a side's names share are taken off.
    pub fn beside(table: &Table, side: usize) -> Self {
        let places =
            Vec::from_iter((0..table.width()).filter(|&column| column != side && !table.heading(column).is_empty()));
        let rows = (Vec::from_iter(table.rows.iter().map(|row| names::clean(row.text(side)))), String::new());
        let columns = (Vec::from_iter(places.iter().map(|&column| names::clean(table.heading(column)))), String::new());
        let paired =
            |(rows, row_affix): &(Vec<String>, String), (columns, column_affix): &(Vec<String>, String)| Self {
                side,
                rows: rows.clone(),
                columns: columns.iter().cloned().zip(places.iter().copied()).collect(),
                column_of: paired(rows, columns),
                affixes: [row_affix.clone(), column_affix.clone()],
            };
        let mut best = paired(&rows, &columns);
        if best.matches() > 0 {
            return best;
        }
        let (short_rows, short_columns) = (without_affixes(&rows.0), without_affixes(&columns.0));
        for axes in [paired(&rows, &short_columns), paired(&short_rows, &columns), paired(&short_rows, &short_columns)]
        {
            // `V1` and `1` are one state only if every other name agrees.
            let is_marked = axes.affixes.iter().any(|affix| TimeWord::of(affix).0 != TimeWord::Present);
            let is_complete = axes.matches() == axes.rows.len() && axes.matches() == axes.columns.len();
            if (is_marked || is_complete) && axes.matches() > best.matches() {
                best = axes;
            }
        }
        best
    }
}

/// For each row, the column of its name. Exact matches come before loose ones.
fn paired(rows: &[String], columns: &[String]) -> Vec<Option<usize>> {
    let (mut column_of, mut is_taken) = (vec![None; rows.len()], vec![false; columns.len()]);
    for key in [str::to_owned, loose_key] {
        let free = (0..columns.len()).filter(|&column| !is_taken[column]);
        let mut free: FxHashMap<String, usize> = free.map(|column| (key(&columns[column]), column)).collect();
        for (row, found) in rows.iter().zip(&mut column_of).filter(|(_, found)| found.is_none()) {
            if let Some(column) = free.remove(&key(row)) {
                (*found, is_taken[column]) = (Some(column), true);
            }
        }
    }
    column_of
}

/// The same for `1` and `1.0`, and for `Very hot` and R's `very.hot`.
fn loose_key(name: &str) -> String {
    match name.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => number.to_string(),
        _ => folded(name).replace(['.', '_'], " "),
    }
}

/// The names without the words that begin or end them all, and those words. A word is never cut in two.
fn without_affixes(names: &[String]) -> (Vec<String>, String) {
    let Some(first) = names.first() else { return Default::default() };
    let is_break = |name: &str, at: usize| {
        let (before, after) = (name[..at].chars().next_back(), name[at..].chars().next());
        before.zip(after).is_some_and(|(before, after)| {
            !before.is_alphanumeric()
                || !after.is_alphanumeric()
                || before.is_alphabetic() && after.is_numeric()
                || before.is_lowercase() && after.is_uppercase()
        })
    };
    let places = || first.char_indices().map(|(at, _)| at).take(200);
    let opens_all = |&at: &usize| names.iter().all(|name| name.starts_with(&first[..at]) && is_break(name, at));
    let start = places().filter(opens_all).max().unwrap_or(0);
    let closes_all = |&at: &usize| {
        let stem = |name: &String| name.strip_suffix(&first[at..]).map(str::len);
        names.iter().all(|name| stem(name).is_some_and(|end| end > start && is_break(name, end)))
    };
    let suffix = &first[places().find(closes_all).unwrap_or(first.len())..];
    let short = names.iter().map(|name| name[start..name.len() - suffix.len()].to_owned()).collect();
    (short, [&first[..start], suffix].join(" ").trim().to_owned())
}
