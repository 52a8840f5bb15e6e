//! Tells a table's totals from its states.

use rustc_hash::FxHashMap;

use super::{Record, is_entry};
use crate::chain::file::names;
use crate::input::numerals::is_blank;
use crate::input::text::quoted;

const TOTALS: [&str; 7] = ["total", "totals", "sum", "all", "grand total", "row total", "σ"];

/// A state may be called Total too. Then it has a column, and its own cell is not the sum of the others.
pub(super) fn has_total_row(header: Option<&Record>, body: &[Record], side: usize) -> bool {
    let [_, .., last] = body else { return false };
    let has_no_column = header.is_some_and(|header| !header.cells().any(is_total));
    // Remarks may follow the sum.
    let end = (0..last.width()).rfind(|&column| is_entry(last.cell(column))).unwrap_or(0);
    let is_margin = || has_sum_in(last, side, end) && value(last.cell(end)).is_some_and(|sum| sum > 1.0);
    is_total(last.cell(side)) && (has_no_column || body.len() > 2 && is_margin())
}

/// Whether the cell in `column` is the sum of those between it and the row's name, which is in the column `side`.
pub(super) fn has_sum_in(row: &Record, side: usize, column: usize) -> bool {
    let others: Option<f64> = (side + 1..column).map(|other| value(row.cell(other))).sum();
    others.is_some_and(|sum| is_sum(row.cell(column), sum))
}

/// The steps without their margins, if they have any: the rows to or from `Sum` that add up the others.
pub(super) fn without_margins(steps: &[Record], ends: [usize; 2], weight: usize) -> Option<Vec<Record>> {
    let is_margin = |row: &Record| ends.iter().any(|&end| is_total(row.cell(end)));
    let plain = Vec::from_iter(steps.iter().filter(|row| !is_margin(row)).cloned());
    for [own, other] in [ends, [ends[1], ends[0]]] {
        let mut sums = FxHashMap::<&str, f64>::default();
        for row in &plain {
            *sums.entry(row.cell(other)).or_default() += value(row.cell(weight))?;
        }
        let mut margins = 0;
        for row in steps.iter().filter(|row| is_total(row.cell(own))) {
            let is_grand = is_total(row.cell(other));
            let sum = if is_grand { sums.values().sum() } else { *sums.get(row.cell(other))? };
            is_sum(row.cell(weight), sum).then_some(())?;
            margins += usize::from(!is_grand);
        }
        // One step in two may go to a state called `all` by chance, but not from every state.
        if margins > 0 && margins != sums.len().max(2) {
            return None;
        }
    }
    (!plain.is_empty()).then_some(plain)
}

/// A note on a state that is called as totals are.
pub(super) fn doubt(states: &[String]) -> Option<String> {
    let name = states.iter().find(|name| is_total(name))?;
    Some(format!("{} was read as a state; if its rows hold totals, leave them out", quoted(name)))
}

/// A chance of one half equals the rest of its row, and is no total.
fn is_sum(cell: &str, sum: f64) -> bool {
    let half = if cell.ends_with('%') { 50.0 } else { 0.5 };
    value(cell).is_some_and(|total| total != half && approx::relative_eq!(total, sum, max_relative = 1e-3))
}

fn value(cell: &str) -> Option<f64> {
    if is_blank(cell) { Some(0.0) } else { cell.trim_end_matches(['%', ' ']).replace(',', ".").parse().ok() }
}

pub(super) fn is_total(name: &str) -> bool {
    TOTALS.contains(&names::folded(name).trim_end_matches(':'))
}
