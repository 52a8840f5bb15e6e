//! Keeps the rows of a table that have certain values.

use std::str::FromStr;

use indexmap::IndexSet;

use super::{Cell, Row, Table};
use crate::formats::question::{Clarification, ask, one_of};
use crate::formats::{Assumption, ReadError, ReadOptions, names};
use crate::input::suggest::list;
use crate::input::text::{folded, quoted};

/// No more of a column's values than this are remembered for a message.
const MOST_VALUES: usize = 1_000;

/// `COLUMN=A,B`: keeps the rows that have one of these values there.
#[derive(Clone)]
pub struct Condition {
    pub column: String,
    values: Vec<String>,
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (column, values) = text.split_once('=').ok_or("write it like gacha_type=301,400")?;
        let values = values.trim_start_matches('=').split(',').map(same_value).collect();
        Ok(Self { column: column.trim().into(), values })
    }
}

/// What is left of a cell without its letter case, and with `3` for `3.0`.
pub fn same_value(text: &str) -> String {
    folded(&names::plain(text.trim()))
}

/// Whether a column names each group of rows only on its first row, with a gap on the others.
pub fn continues_down(table: &Table, column: usize, is_gap: impl Fn(Cell) -> bool) -> bool {
    let names = Vec::from_iter(table.column(column).filter(|&cell| !is_gap(cell)).map(|cell| cell.text));
    names.len() < table.sample().len()
        && table.column(column).take(1).all(|first| !is_gap(first))
        && names.iter().collect::<IndexSet<_>>().len() == names.len()
}

/// The question whether `text`, such as `NA`, is a name.
pub fn missing_question(text: &str) -> ReadError {
    let as_name = Clarification::Assume(Assumption::NoMissing).means("it is a name like any other");
    let readings = [Clarification::Assume(Assumption::Missing).means("it stands for an empty cell"), as_name];
    ask(format!("is {} a name, or a mark that the name is missing?", quoted(text)), readings)
}

struct Test {
    column: usize,
    condition: Condition,
    /// The value above, if an empty cell continues it.
    above: Option<String>,
    seen: IndexSet<String>,
}

/// The conditions on one table, and what they have seen of it.
pub struct RowFilter {
    tests: Vec<Test>,
    kept: u64,
    dropped: u64,
}

impl RowFilter {
    /// In the `filled` columns, an empty cell is known to continue the name above.
    pub fn new(table: &Table, options: &ReadOptions, filled: &[usize]) -> Result<Self, ReadError> {
        let mut tests = Vec::new();
        for text in &options.conditions {
            let condition: Condition = text.parse().map_err(|cause| ReadError::new(format!("‹where›: {cause}")))?;
            let column = table.find(&condition.column)?;
            let fills = filled.contains(&column)
                || table.fills_down(column, continues_down(table, column, |cell| cell.is_absent()), options)?;
            tests.push(Test { column, condition, above: fills.then(String::new), seen: IndexSet::new() });
        }
        Ok(Self { tests, kept: 0, dropped: 0 })
    }

    pub fn keeps(&mut self, row: &Row) -> bool {
        let mut is_kept = true;
        for Test { column, condition, above, seen } in &mut self.tests {
            let mut value = same_value(row.text(*column));
            match above {
                Some(above) if row.cell(*column).is_absent() => value.clone_from(above),
                Some(above) => above.clone_from(&value),
                None => {}
            }
            // A value that holds commas is several of the condition's values in a row.
            let parts = || value.split(',').map(same_value);
            is_kept &= condition.values.windows(parts().count()).any(|wanted| parts().eq(wanted.iter().cloned()));
            if seen.len() < MOST_VALUES {
                seen.insert(value);
            }
        }
        *if is_kept { &mut self.kept } else { &mut self.dropped } += 1;
        is_kept
    }

    /// What became of the conditions. It is an error if no row was kept.
    pub fn notes(&self) -> Result<Vec<String>, ReadError> {
        let mut notes = Vec::new();
        for Test { condition, seen, .. } in self.tests.iter().filter(|test| test.seen.len() < MOST_VALUES) {
            let is_seen =
                |value: &String| seen.iter().flat_map(|own| own.split(',')).any(|own| same_value(own) == *value);
            if let Some(value) = condition.values.iter().find(|value| !is_seen(value)) {
                let (value, column, seen) = (quoted(value), quoted(&condition.column), list(&Vec::from_iter(seen)));
                notes.push(format!("no row has {value} in {column}, which holds {seen}"));
            }
        }
        if self.kept == 0 && self.dropped > 0 {
            return Err(ReadError::new(["‹where› keeps none of its rows".into(), notes.join("; ")].join(": ")));
        }
        notes.extend(
            (self.dropped > 0).then(|| format!("‹where› kept {} of {} rows", self.kept, self.kept + self.dropped)),
        );
        Ok(notes)
    }
}

impl Table {
    /// Keeps the rows that meet the conditions.
    pub fn filter(&mut self, options: &ReadOptions) -> Result<(), ReadError> {
        let mut filter = RowFilter::new(self, options, &[])?;
        self.rows.retain(|row| filter.keeps(row));
        self.notes.extend(filter.notes()?);
        Ok(())
    }

    /// Whether an empty cell repeats the one above it, as it does where merged cells were saved as text.
    ///
    /// That is asked only if the column `looks_merged`.
    pub fn fills_down(&self, column: usize, looks_merged: bool, options: &ReadOptions) -> Result<bool, ReadError> {
        let chosen = options.chose(Assumption::FillDown, Assumption::NoFillDown);
        if chosen.is_some() || !looks_merged {
            return Ok(chosen == Some(true));
        }
        let continues = Clarification::Assume(Assumption::FillDown).means("each repeats the cell above it");
        let readings = [continues, Clarification::Assume(Assumption::NoFillDown).means("they are empty")];
        Err(one_of(format!("what do the empty cells of {} mean?", self.called(column)), readings))
    }
}
