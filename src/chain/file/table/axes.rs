//! Matches the names down a matrix's side with those along its top.

use rustc_hash::FxHashMap;

use super::direction::Direction;
use super::headings;
use crate::chain::file::names;

/// Which column each row names.
#[derive(Clone)]
pub(super) struct Axes {
    /// The states that the rows and the columns stand for, without any `From` or `To` that all of a side share.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// For each row, its place among the columns.
    pub column_of: Vec<Option<usize>>,
    /// Whether the names matched only once a part that they share was taken off.
    pub is_trimmed: bool,
    /// What those parts say of the steps.
    pub direction: Direction,
}

impl Axes {
    /// The way of matching that pairs the most names.
    pub fn of(rows: &[&str], columns: &[&str]) -> Self {
        let whole = |names: &[&str]| (names.iter().map(|name| names::clean(name)).collect::<Vec<_>>(), String::new());
        let (rows, columns) = (whole(rows), whole(columns));
        let mut best = Self::paired(&rows, &columns);
        if best.matches() > 0 {
            return best;
        }
        let (short_rows, short_columns) = (without_affixes(&rows.0), without_affixes(&columns.0));
        for (rows, columns) in [(&rows, &short_columns), (&short_rows, &columns), (&short_rows, &short_columns)] {
            let axes = Self::paired(rows, columns);
            // `V1` and `1` are one state only if every other name agrees.
            let is_marked = [&rows.1, &columns.1].iter().any(|affix| headings::time(affix).is_some_and(|time| time.1));
            let is_complete = axes.matches() == axes.rows.len() && axes.matches() == axes.columns.len();
            if (is_marked || is_complete) && axes.matches() > best.matches() {
                best = axes;
            }
        }
        best
    }

    pub fn matches(&self) -> usize {
        self.column_of.iter().flatten().count()
    }

    /// Each side is its names and what was taken off them. Exact matches come before loose ones.
    fn paired((rows, row_affix): &(Vec<String>, String), (columns, column_affix): &(Vec<String>, String)) -> Self {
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
        Self {
            rows: rows.clone(),
            columns: columns.clone(),
            column_of,
            is_trimmed: !row_affix.is_empty() || !column_affix.is_empty(),
            direction: Direction::of(row_affix, column_affix),
        }
    }
}

/// The same for `1` and `1.0`, and for `Very hot` and R's `very.hot`.
fn loose_key(name: &str) -> String {
    match name.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => number.to_string(),
        _ => names::folded(name).replace(['.', '_'], " "),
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
