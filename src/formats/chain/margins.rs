//! Takes the totals out of a chain's table, where they have been read as one more state.

use super::ChainDraft;
use crate::formats::table::Table;
use crate::formats::table::totals::{is_called_total, is_sum, question};
use crate::formats::{ReadError, ReadOptions};
use crate::input::text::quoted;

/// How the row or the column of one state compares with the others.
#[derive(Clone, Copy, PartialEq)]
enum Margin {
    Empty,
    Sums,
    /// Some entry is less than one of those that it would be the sum of.
    TooSmall,
    /// Some entry is 0 where the others are not.
    Gaps,
    Other,
}

/// A state is left out if it is called a total and holds the sums, or if a row and a column both hold them.
/// With just one such sign it is a question.
pub fn remove(draft: &mut ChainDraft, table: &Table, options: &ReadOptions) -> Result<(), ReadError> {
    let Some(last_row) = draft.entries.last().map(|entry| entry.from as usize) else { return Ok(()) };
    let last_column = draft.entries.iter().map(|entry| entry.to as usize).max().unwrap_or(0);
    let is_called = |state: usize| is_called_total(&draft.names[state]);
    let mut suspects = Vec::from_iter((0..draft.names.len()).rev().filter(|&state| is_called(state)).take(2));
    if suspects.is_empty() {
        suspects = vec![last_row.max(last_column), last_row.min(last_column)];
        suspects.dedup();
    }
    let is_left = |state: usize| draft.entries.iter().any(|entry| entry.from as usize == state);
    if options.totals.is_none()
        && !is_left(last_column)
        && !is_called(last_column)
        && is_beside_chances(draft, last_column)
    {
        return Err(question(&quoted(&draft.names[last_column])));
    }
    let (are_chances, mut totals, mut signs) = (draft.rows_sum_to_one(), Vec::new(), 0);
    for &state in &suspects {
        let margins = [true, false].map(|is_row| margin(draft, state, is_row));
        let sums = margins.iter().filter(|&&margin| margin == Margin::Sums).count();
        let holds_only_sums = margins.iter().all(|margin| matches!(margin, Margin::Sums | Margin::Empty));
        // Where each row sums to 1 as it stands, only a row that has no column can be a summary.
        let has_column = margins[1] != Margin::Empty || table.find(&draft.names[state]).is_ok();
        let is_state = are_chances && has_column && margins != [Margin::Empty; 2]
            || matches!(margins, [_, Margin::TooSmall] | [Margin::TooSmall | Margin::Gaps, Margin::Gaps]);
        match options.totals {
            Some(false) => {}
            Some(true) => totals.extend((is_called(state) || holds_only_sums && sums > 0).then_some(state)),
            None if is_state || !draft.formulas.is_empty() => {}
            None if holds_only_sums && (sums > 0 || is_called(state)) => totals.push(state),
            None if is_called(state) => return Err(question(&quoted(&draft.names[state]))),
            None => {}
        }
        signs += if totals.contains(&state) { sums + 2 * usize::from(is_called(state)) } else { 0 };
    }
    match (options.totals, totals.first()) {
        (Some(true), None) if suspects.iter().all(|&state| is_left(state)) => totals = suspects,
        (Some(true), None) => totals = Vec::from_iter(suspects.into_iter().filter(|&state| !is_left(state))),
        // The columns after a column of totals are no part of it.
        (Some(true), Some(&state)) if table.find(&draft.names[state]).is_ok() => {
            let is_after = |other: &usize| table.find(&draft.names[*other]).ok() > table.find(&draft.names[state]).ok();
            totals.extend((0..draft.names.len()).filter(|&other| !is_left(other)).filter(is_after));
            totals.sort_unstable_by(|one, other| other.cmp(one));
            totals.dedup();
        }
        (None, Some(&state)) if signs < 2 || !is_called(state) && are_in_proportion(draft) => {
            return Err(question(&quoted(&draft.names[state])));
        }
        _ => {}
    }
    for state in totals {
        let name = quoted(&draft.names[state]);
        draft.notes.retain(|note| !note.contains(&name));
        draft.notes.push(format!("{name} holds totals, and was passed over"));
        draft.remove(state);
    }
    Ok(())
}

/// Whether every row sums to 1 without the column of `state`, which is then more likely a sample's size than a state.
fn is_beside_chances(draft: &ChainDraft, state: usize) -> bool {
    let mut sums = vec![0.0; draft.names.len()];
    for entry in draft.entries.iter().filter(|entry| entry.to as usize != state) {
        sums[entry.from as usize] += entry.value.approx();
    }
    let has_fractions = draft.entries.iter().any(|entry| entry.value.approx().fract() != 0.0);
    has_fractions
        && draft.formulas.is_empty()
        && !draft.rows_sum_to_one()
        && sums.iter().all(|&sum| sum == 0.0 || is_sum(sum, 1.0))
}

/// Compares the row or the column of `state` with the sums of the others.
fn margin(draft: &ChainDraft, state: usize, is_row: bool) -> Margin {
    // At each place across: the state's own entry, the sum of the others, and the largest of them.
    let mut places = vec![[0.0f64; 3]; draft.names.len()];
    for entry in &draft.entries {
        let (line, place) = if is_row { (entry.from, entry.to) } else { (entry.to, entry.from) };
        let ([own, sum, largest], value) = (&mut places[place as usize], entry.value.approx());
        match line as usize == state {
            true => *own += value,
            false => (*sum, *largest) = (*sum + value, largest.max(value)),
        }
    }
    places.remove(state);
    let has_parts = places.iter().any(|[_, sum, largest]| sum > largest) || is_called_total(&draft.names[state]);
    match places {
        _ if places.iter().all(|[own, ..]| *own == 0.0) => Margin::Empty,
        _ if has_parts && places.iter().all(|[own, sum, _]| is_sum(*own, *sum)) => Margin::Sums,
        _ if places.iter().any(|[own, _, largest]| *own > 0.0 && own < largest) => Margin::TooSmall,
        _ if places.iter().any(|[own, _, largest]| own < largest) => Margin::Gaps,
        _ => Margin::Other,
    }
}

/// Rows that are all in proportion, such as 1 1 2 and 2 2 4, may have such sums by themselves.
fn are_in_proportion(draft: &ChainDraft) -> bool {
    let (mut rows, mut columns) = (vec![0.0; draft.names.len()], vec![0.0; draft.names.len()]);
    for entry in &draft.entries {
        rows[entry.from as usize] += entry.value.approx();
        columns[entry.to as usize] += entry.value.approx();
    }
    let total: f64 = rows.iter().sum();
    draft
        .entries
        .iter()
        .all(|own| is_sum(own.value.approx() * total, rows[own.from as usize] * columns[own.to as usize]))
}
