//! Other columns that a list of steps might lead from and to.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::direction::Direction;
use super::edges::{SAMPLE_ROWS, StepList};
use super::headings;
use crate::chain::file::ReadOptions;
use crate::input::text::quoted;

/// A note where the headings leave open which columns the steps join, or which way they lead.
pub(super) fn doubt_about_ends(steps: &StepList, options: &ReadOptions) -> Option<String> {
    let (from, to) = (steps.heading(steps.columns.from)?, steps.heading(steps.columns.to)?);
    if from.eq_ignore_ascii_case("from") && to.eq_ignore_ascii_case("to") {
        return None;
    }
    // Chances show their direction by their sums.
    let is_doubtful = options.normalise && matches!(Direction::of(from, to), Direction::Doubtful(_));
    let doubt = match (rival_end(steps, from, to), rival_pair(steps).or(is_doubtful.then_some((to, from)))) {
        (Some(rival), _) => format!("{} is where the steps begin or end", quoted(rival)),
        (None, Some((from, to))) => format!("the steps lead from {} to {}", quoted(from), quoted(to)),
        (None, None) => return None,
    };
    Some(format!("if {doubt}, call the right columns 'from' and 'to'"))
}

fn share_names(steps: &StepList, one: usize, other: usize) -> bool {
    let cells = |column: usize| steps.body.iter().take(SAMPLE_ROWS).map(move |row| row.cell(column));
    let names: FxHashSet<&str> = cells(one).filter(|cell| !cell.is_empty()).collect();
    cells(other).any(|cell| names.contains(cell))
}

/// A column that might take the place of the one under `from` or `to`.
fn rival_end<'a>(steps: &StepList<'a>, from: &str, to: &str) -> Option<&'a str> {
    // Beside a sure pair, a column such as `start_date` is no rival unless it holds states.
    let is_sure = [from, to].iter().any(|end| headings::time(end).is_some_and(|(_, is_sure)| is_sure));
    let states = LazyCell::new(|| steps.states());
    let holds_states = |column: usize| steps.body.iter().any(|row| states.contains(row.cell(column)));
    // Where no step leads to a state that one leaves, a column of any name may be the true end.
    let are_apart = LazyCell::new(|| !share_names(steps, steps.columns.from, steps.columns.to));
    let is_rival = |&(column, other): &(usize, &str)| {
        (headings::is_rival(other, from, to) || *are_apart && holds_states(column))
            && (!is_sure || holds_states(column))
    };
    steps.other_columns().find(is_rival).map(|(_, heading)| heading)
}

/// Two columns that are headed as from and to are, and that hold states of their own.
fn rival_pair<'a>(steps: &StepList<'a>) -> Option<(&'a str, &'a str)> {
    let (columns, titles): (Vec<usize>, Vec<&str>) = steps.other_columns().unzip();
    let (from, to) = headings::from_and_to(&titles)?;
    share_names(steps, columns[from], columns[to]).then_some((titles[from], titles[to]))
}
