//! Tables: how rows of cells become a chain. Every table goes through the same decisions, in this order.
//!
//! 1. [`candidates`] lists each reading that the table's shape allows, with the grounds for it.
//! 2. Those that the user's layout rules out are dropped, and then all but those on the best grounds.
//! 3. If several are left, those that give no chain are dropped.
//! 4. If different chains still remain, the table is refused and the readings are named.

mod axes;
mod candidates;
mod direction;
mod edges;
mod headings;
mod loot;
mod matrix;
mod printed;
mod rivals;
mod totals;

use indexmap::IndexSet;

pub(super) use crate::input::table::Record;

use super::draft::Draft;
use super::{Layout, ReadError, ReadOptions, names};
use crate::input::numerals::{NumberStyle, is_blank, is_number};
use crate::input::table::{separators, split};
use crate::input::text::quoted;
use crate::input::workbook::Sheet;
use candidates::Reading;
use edges::{StepColumns, StepList};
pub(super) use headings::{head_steps, names_only_weights};
pub(super) use loot::LootRows;
pub(crate) use loot::LootTable;
use matrix::Matrix;

/// A header is looked for among this many rows, and a column is judged by as many.
const TOP_ROWS: usize = 40;

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Draft, ReadError> {
    let mut first_error = None;
    for separator in separators(text) {
        let style = grouping_style(options, separator == b';');
        let rows = printed::with_commented_header(printed::joined_blocks(split(text, separator)), text, separator);
        match decide(&rows, &IndexSet::new(), style, options) {
            Ok(mut draft) => {
                if has_large_numbers(options) && separator != b',' {
                    let of_costs = || style.doubt(rows.iter().flat_map(Record::cells));
                    draft.notes.extend(draft.doubt_about_points.take().or_else(of_costs));
                }
                return Ok(draft);
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(no_table))
}

pub(super) fn from_sheet(sheet: &Sheet, options: &ReadOptions) -> Result<Draft, ReadError> {
    let style = NumberStyle { known: sheet.decimal_mark(options.decimal), ..grouping_style(options, true) };
    decide(&sheet.rows, &IndexSet::new(), style, options)
}

pub(super) fn from_rows(rows: &[Record], options: &ReadOptions) -> Result<Draft, ReadError> {
    from_steps(rows, &IndexSet::new(), options)
}

/// If the rows are steps, `states` come first among their states.
pub(super) fn from_steps(
    rows: &[Record],
    states: &IndexSet<String>,
    options: &ReadOptions,
) -> Result<Draft, ReadError> {
    decide(rows, states, style_of(options), options)
}

/// Rows that are known to be from, to and chance.
pub(super) fn from_triples(
    rows: &[Record],
    states: &IndexSet<String>,
    options: &ReadOptions,
) -> Result<Draft, ReadError> {
    let steps = StepList { header: None, body: rows, columns: StepColumns::in_order(0, 3) };
    let without_costs = ReadOptions { normalise: options.normalise, ..ReadOptions::default() };
    let mut draft = steps.read(states, style_of(options), &without_costs)?;
    draft.reading = "the steps from each state, under its name".into();
    Ok(draft)
}

/// A matrix whose names were given apart from its numbers.
pub(super) fn from_parts(
    header: &Record,
    states: &IndexSet<String>,
    rows: Vec<Record>,
    options: &ReadOptions,
) -> Result<Draft, ReadError> {
    if rows.len() != states.len() {
        return Err(ReadError::at(header.line, format!("there are {} names for {} rows", states.len(), rows.len())));
    }
    let named =
        |(row, name): (&Record, &String)| Record::new(row.line, std::iter::once(name.as_str()).chain(row.cells()));
    let body: Vec<Record> = rows.iter().zip(states).map(named).collect();
    let header = Record::new(header.line, std::iter::once("").chain(header.cells()));
    let by_place = Matrix::new(Some(&header), &body, Some(0));
    by_place.matched().unwrap_or(by_place).read(&body, style_of(options), options)
}

fn decide(
    rows: &[Record],
    states: &IndexSet<String>,
    style: NumberStyle,
    options: &ReadOptions,
) -> Result<Draft, ReadError> {
    let rows = &printed::with_named_values(rows)[..];
    let mut readings = candidates::all(rows, options);
    readings.retain(|reading| options.layout.is_none_or(|layout| reading.suits(layout)));
    let best = readings.iter().map(|reading| reading.grounds).max().ok_or_else(no_table)?;
    readings.retain(|reading| reading.grounds == best);
    if readings.iter().any(|reading| Some(reading.layout()) == options.layout) {
        readings.retain(|reading| Some(reading.layout()) == options.layout);
    }
    let read = |reading: &Reading| reading.read(rows, states, style, options);
    if let [only] = &readings[..] {
        return read(only);
    }
    let mut sound = Vec::new();
    for reading in &readings {
        if let Ok(named) = read(reading).and_then(|draft| draft.finish(options))
            && sound.iter().all(|(_, chain, _)| *chain != named.chain)
        {
            sound.push((reading, named.chain, named.reading.unwrap_or_default()));
        }
    }
    match &sound[..] {
        // The likeliest reading shows what is wrong.
        [] => read(&readings[0]),
        [(only, ..)] => read(only),
        several => {
            let choice = |(reading, _, words): &(&Reading, _, String)| format!("{words} ({})", mark(reading.layout()));
            let choices: Vec<String> = several.iter().map(choice).collect();
            Err(ReadError::at(rows[0].line, format!("this table is ambiguous. It could be {}", choices.join("; or "))))
        }
    }
}

fn mark(layout: Layout) -> &'static str {
    match layout {
        Layout::Matrix => "‹layout=matrix›",
        Layout::Edges => "‹layout=edges›",
        Layout::Labelled => "‹layout=labelled›",
    }
}

/// Cleans names that come with their lines, and refuses one that is empty or comes twice.
pub(super) fn distinct<'a>(names: impl Iterator<Item = (usize, &'a str)>) -> Result<IndexSet<String>, ReadError> {
    let mut seen = IndexSet::new();
    for (line, name) in names {
        if name.is_empty() {
            return Err(ReadError::at(line, "a state's name is missing"));
        }
        if !seen.insert(names::clean(name)) {
            return Err(ReadError::at(
                line,
                format!("the name {} comes twice; a duplicate is ambiguous", quoted(name)),
            ));
        }
    }
    Ok(seen)
}

fn style_of(options: &ReadOptions) -> NumberStyle {
    NumberStyle { known: options.decimal, may_group_by_point: false }
}

fn grouping_style(options: &ReadOptions, may_group_by_point: bool) -> NumberStyle {
    NumberStyle { may_group_by_point: may_group_by_point && has_large_numbers(options), ..style_of(options) }
}

/// A chance is never in the thousands, but a count or a cost may be.
fn has_large_numbers(options: &ReadOptions) -> bool {
    options.normalise || options.cost.is_some()
}

fn no_table() -> ReadError {
    ReadError::new("it holds no rows of numbers; expected a square matrix, or rows of from, to and chance")
}

/// Whether a cell is meant as a chance or a count, and not as a name.
fn is_entry(cell: &str) -> bool {
    is_number(cell)
}

fn has_entry(row: &Record) -> bool {
    row.cells().any(is_entry)
}

/// Whether most of a column's first cells are words.
fn holds_words(body: &[Record], column: usize) -> bool {
    let cells = body.iter().take(TOP_ROWS).map(|row| row.cell(column));
    2 * cells.filter(|cell| !is_blank(cell) && !is_entry(cell)).count() > body.len().min(TOP_ROWS)
}

/// Whether the cells are 0, 1, 2 and so on, or 1, 2, 3.
fn count_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..2).any(|first| cells.clone().zip(first..).all(|(cell, place)| names::whole(cell) == Some(place)))
}

/// Whether a column only numbers the rows, as a data frame's index does. R prints it as `[1,]`.
fn numbers_rows(body: &[Record], column: usize) -> bool {
    count_up(body.iter().map(|row| row.cell(column).trim_matches(['[', ',', ']', ':'])))
}

/// The width of a table whose rows may end in empty cells, and of which a few may be ragged.
fn usual_width(body: &[Record]) -> usize {
    let mut lengths: Vec<usize> = body.iter().map(Record::len).collect();
    lengths.sort_unstable();
    let usual = lengths.get(lengths.len() / 2).copied().unwrap_or(0);
    body.iter().filter(|row| row.len() <= usual).map(Record::width).max().unwrap_or(0)
}
