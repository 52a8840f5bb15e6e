//! Tells a table's totals from its data: by what they are called, and by whether they are the sums of the others.

use super::words;
use crate::formats::question::{Clarification, one_of};
use crate::formats::{ReadError, ReadOptions};
use crate::input::text::quoted;

/// Whether a row or a column is called as a total is: `Total`, `Grand total`, `Sum of weights`, or pandas' `All`.
pub fn is_called_total(name: &str) -> bool {
    let is_total = |word: &String| ["total", "totals", "subtotal", "sum", "σ"].contains(&word.as_str());
    let words = words(name);
    words == ["all"] || words.first().is_some_and(is_total) || words.last().is_some_and(is_total)
}

/// Whether a row is called as a summary of the others is.
pub fn is_called_summary(name: &str) -> bool {
    const NAMES: &str = "mean average avg median min max sd std stdev stddev se";
    is_called_total(name) || NAMES.split(' ').any(|summary| words(name) == [summary])
}

/// Whether a written total is `sum`, give or take the rounding of its parts.
pub fn is_sum(written: f64, sum: f64) -> bool {
    let are_whole = written.fract() == 0.0 && sum.fract() == 0.0;
    if are_whole { written == sum } else { approx::relative_eq!(written, sum, max_relative = 2e-3) }
}

/// The question whether `what`, such as "the row 'Overall'", holds totals.
pub fn question(what: &str) -> ReadError {
    let readings = [
        Clarification::Totals(false).means("it is data like the rest"),
        Clarification::Totals(true).means("it is to be left out"),
    ];
    one_of(format!("is {what} data, or a summary of the rest?"), readings)
}

/// A row of a list, as far as totals go.
pub struct Listed<'a> {
    pub line: usize,
    pub name: &'a str,
    /// Its number in each column that has numbers, the weight first.
    pub values: Vec<Option<f64>>,
}

/// Whether an empty row parts the last row from all the others, and it looks unlike them, as `Version,2` does.
fn ends_with_footer(rows: &[Listed]) -> bool {
    let [above @ .., before, last] = rows else { return false };
    let is_apart =
        last.line > before.line + 1 && above.first().is_some_and(|first| first.line + above.len() == before.line);
    let looks = |row: &Listed| {
        (row.name.starts_with(char::is_uppercase), row.name.ends_with(':'), row.values.iter().flatten().count())
    };
    let is_unlike = |row: &Listed| looks(row) != looks(last) || words(row.name).len() + 1 < words(last.name).len();
    is_apart && above.iter().chain([before]).all(is_unlike)
}

/// The places of the rows that sum up the others.
///
/// A row is one if it is called so and its weight bears that out. With just one of those two signs it is a question.
pub fn among(rows: &[Listed], options: &ReadOptions) -> Result<Vec<usize>, ReadError> {
    let is_called =
        |place: &usize| is_called_summary(rows[*place].name) || rows[*place].name.is_empty() && place + 1 == rows.len();
    let called = Vec::from_iter((0..rows.len()).filter(is_called));
    let mut suspects = if called.is_empty() { Vec::from_iter(rows.len().checked_sub(1)) } else { called.clone() };
    // What stands under the sum of all the rows above it is no part of them.
    let sum_above =
        |end: usize| (0..end).filter(|place| !is_called(place)).filter_map(|place| rows[place].values[0]).sum();
    let is_grand = |&&place: &&usize| {
        let is_only = called.iter().all(|&other| other == place || !is_called_total(rows[other].name));
        place > 1 && is_only && rows[place].values[0].is_some_and(|own| is_sum(own, sum_above(place)))
    };
    let below =
        called.last().filter(is_grand).map_or(rows.len() - usize::from(ends_with_footer(rows)), |place| place + 1);
    suspects.extend(below..rows.len());
    suspects.dedup();
    if let Some(are_there) = options.totals {
        return Ok(if are_there { suspects } else { Vec::new() });
    }
    let others = Vec::from_iter(
        (0..rows.len()).filter(|place| suspects.binary_search(place).is_err()).map(|place| &rows[place]),
    );
    let values = |column: usize| others.iter().filter_map(move |row| row.values[column]);
    let is_total = |row: &Listed| row.values[0].is_some_and(|own| is_sum(own, values(0).sum()));
    let is_mean = |row: &Listed| {
        let mean = |column: usize| values(column).sum::<f64>() / others.len() as f64;
        let is_uniform = values(0).all(|value| Some(value) == row.values[0]);
        row.values[0].is_some()
            && !is_uniform
            && (0..).zip(&row.values).all(|(at, own)| own.is_none_or(|own| is_sum(own, mean(at))))
    };
    let is_doubtful = |row: &&Listed| match called.is_empty() {
        _ if rows.get(below).is_some_and(|first| first.line <= row.line)
            && !is_called_summary(row.name)
            && !row.name.is_empty() =>
        {
            true
        }
        true => others.len() > 1 && (is_total(row) || is_mean(row)),
        false => !(row.values[0].is_none() || is_total(row) || is_mean(row)),
    };
    match suspects.iter().map(|&place| &rows[place]).find(is_doubtful) {
        Some(row) => Err(question(&format!("the row {}", quoted(row.name))).on_line(row.line)),
        None => Ok(called),
    }
}
