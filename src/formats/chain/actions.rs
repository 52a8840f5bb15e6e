//! The actions in a list of steps, and a draft that has them as a decision process.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{ChainDraft, sums};
use crate::decision::{Choices, NamedProcess, Process};
use crate::exact::parse_fraction;
use crate::formats::question::ask;
use crate::formats::table::{Role, Roles, Row, Table};
use crate::formats::{ReadError, ReadOptions, names};
use crate::input::text::quoted;

/// The name of a state's one action, where the file gives it none.
const UNNAMED: &str = "-";

/// The column of actions. It is none of those that are `taken`.
pub(super) fn column(table: &Table, roles: &Roles, taken: &[usize]) -> Result<usize, ReadError> {
    let mut columns = roles.columns(Role::Action);
    if let [only] = columns[..] {
        return Ok(only);
    }
    if columns.is_empty() {
        let is_amount = |column| [Role::Chance, Role::Count].iter().any(|role| role.is_called(table.heading(column)));
        columns.extend(roles.free().filter(|&column| !taken.contains(&column) && !is_amount(column)));
    }
    let offer = |column: usize| roles.offer(&[(Role::Action, Some(column))], format!("it is {}", table.called(column)));
    let what = match columns.is_empty() {
        true => {
            "it has no column of actions, so there is nothing to choose; ‹chain()› solves a list of steps without one"
        }
        false => "which column names the action that each step belongs to? With none, ‹chain()› solves it",
    };
    Err(ask(what, columns.into_iter().map(offer)))
}

/// Gives `draft` a choice for each action of each state, and returns the choice of each of the `steps`.
///
/// An empty cell continues the action above it. If that is wrong, the action's chances sum to more than 1.
pub(super) fn choices<'a>(
    steps: impl Iterator<Item = (&'a Row, usize)> + Clone,
    column: usize,
    draft: &mut ChainDraft,
) -> Result<Vec<usize>, ReadError> {
    let is_empty = |row: &Row| row.cell(column).is_blank();
    let named = FxHashSet::from_iter(steps.clone().filter(|(row, _)| !is_empty(row)).map(|(_, state)| state));

    let (mut choices, mut rows) = (IndexSet::<(usize, String), FxBuildHasher>::default(), Vec::<usize>::new());
    for (row, state) in steps {
        let above = rows.last().copied().filter(|&above| choices[above].0 == state);
        rows.push(match above {
            _ if !is_empty(row) => choices.insert_full((state, names::clean(row.text(column)))).0,
            _ if !named.contains(&state) => choices.insert_full((state, UNNAMED.into())).0,
            Some(above) => above,
            None => {
                let cause = format!("this step from {} lacks its action", quoted(&draft.names[state]));
                return Err(ReadError::at(row.line, cause));
            }
        });
    }
    draft.choices = Some(choices.into_iter().collect());
    Ok(rows)
}

impl ChainDraft {
    /// Adds a choice of `state`, and gives its row.
    pub fn add_choice(&mut self, state: usize, action: String) -> usize {
        let choices = self.choices.get_or_insert_default();
        choices.push((state, action));
        choices.len() - 1
    }

    pub fn into_process(mut self, options: &ReadOptions) -> Result<NamedProcess, ReadError> {
        if let Some(formula) = self.formulas.first() {
            let cause = format!("{} is not a number", quoted(&formula.value));
            return Err(self.fault(formula.from as usize, formula.to as usize, formula.line as usize, cause));
        }
        if self.choices.as_ref().is_none_or(Vec::is_empty) {
            return Err(ReadError::new("it has no actions, so there is nothing to choose; ‹chain()› solves a chain"));
        }
        self.sort_choices();
        let rows = sums::chain_of(&mut self, options)?;
        let (owners, mut actions): (Vec<usize>, Vec<String>) = self.choices.take().into_iter().flatten().unzip();
        let named = self.into_named(rows, &|text| parse_fraction(text).map_err(|cause| cause.to_string()))?;
        let process = match named.prices {
            Some(prices) => Process::priced(named.names.len(), owners, prices),
            None => Process { choices: Choices::new(named.names.len(), owners, named.chain), prices: None },
        };
        (0..named.names.len()).for_each(|state| tell_apart(&mut actions[process.choices.of(state)]));
        let reading = named.reading.unwrap_or_default();
        Ok(NamedProcess { process, actions, names: named.names, labels: named.labels, notes: named.notes, reading })
    }

    /// Puts each state's choices together, in the order in which they came.
    fn sort_choices(&mut self) {
        let Some(choices) = self.choices.as_mut().filter(|all| !all.is_sorted_by_key(|choice| choice.0)) else {
            return;
        };
        let mut sorted = Vec::from_iter(choices.drain(..).enumerate());
        sorted.sort_by_key(|(_, choice)| choice.0);
        let mut places = vec![0; sorted.len()];
        for (place, (old, choice)) in sorted.into_iter().enumerate() {
            places[old] = place;
            choices.push(choice);
        }
        let priced = self.costs.iter_mut().flat_map(|costs| &mut costs.of_steps).map(|step| &mut step.from);
        self.entries
            .iter_mut()
            .map(|step| &mut step.from)
            .chain(priced)
            .for_each(|row| *row = places[*row as usize] as u32);
        if let Some(costs) = &mut self.costs {
            costs.of_states = costs.of_states.drain().map(|(row, price)| (places[row], price)).collect();
        }
    }
}

/// PRISM and Storm let several choices of a state have one name. Each of those gets its number.
fn tell_apart(actions: &mut [String]) {
    while actions.len() > 1 && FxHashSet::from_iter(actions.iter()).len() < actions.len() {
        let mut seen = FxHashSet::default();
        let repeated = FxHashSet::from_iter(actions.iter().filter(|&action| !seen.insert(action)).cloned());
        for (number, action) in actions.iter_mut().enumerate().filter(|(_, action)| repeated.contains(*action)) {
            *action = format!("{action} #{number}");
        }
    }
}
