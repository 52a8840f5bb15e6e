//! States that each offer some choices, and what those choices cost.

use std::ops::Range;

use dashu_int::UBig;

use crate::chain::{Chain, Labelled, Prices, Step};
use crate::exact::Fraction;

/// A choice is one action in one state. A run ends in a state that has none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choices {
    /// The choices of state `i` are `first[i]..first[i + 1]`.
    first: Vec<usize>,
    /// The state of each choice.
    pub owners: Vec<usize>,
    /// A row for each choice, whose steps lead to states.
    pub rows: Chain,
}

impl Choices {
    /// The `owners` must be in rising order.
    pub fn new(states: usize, owners: Vec<usize>, rows: Chain) -> Self {
        let mut first = vec![0; states + 1];
        owners.iter().for_each(|&owner| first[owner + 1] += 1);
        (0..states).for_each(|state| first[state + 1] += first[state]);
        Self { first, owners, rows }
    }

    pub fn states(&self) -> usize {
        self.first.len() - 1
    }

    pub fn count(&self) -> usize {
        self.owners.len()
    }

    pub fn of(&self, state: usize) -> Range<usize> {
        self.first[state]..self.first[state + 1]
    }

    /// Whether a choice does nothing but stay where it is.
    pub fn stays(&self, choice: usize) -> bool {
        matches!(self.rows.row(choice), [(next, _)] if *next == self.owners[choice])
    }

    /// The chain in which each state takes its choice in `policy`, and one that has none stays as it is.
    pub fn under(&self, policy: &[Option<usize>]) -> Chain {
        let (mut chain, mut row) = (Chain::with_capacity(policy.len(), 0), Vec::new());
        for choice in policy {
            row.extend_from_slice(choice.map_or(&[], |choice| self.rows.row(choice)));
            chain.push_unreduced(&mut row);
        }
        chain
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Process {
    pub choices: Choices,
    /// A row for each choice, with the same total as it has in `choices`.
    pub prices: Option<Prices>,
}

impl Process {
    pub fn priced(states: usize, owners: Vec<usize>, prices: Prices) -> Self {
        let (mut rows, mut row) = (Chain::with_capacity(owners.len(), 0), Vec::new());
        for choice in 0..owners.len() {
            row.extend(prices.steps.steps(choice).map(|(step, weight)| (step.next, weight.clone())));
            rows.push_unreduced(&mut row);
        }
        Self { choices: Choices::new(states, owners, rows), prices: Some(prices) }
    }

    /// Makes every step cost 1. It must have no prices yet.
    pub fn count_steps(&mut self) {
        let step = |(next, weight): (usize, &UBig)| (Step { kind: 0, next }, weight.clone());
        let rows = (0..self.choices.count()).map(|choice| self.choices.rows.steps(choice).map(step).collect());
        self.prices = Some(Prices { steps: Labelled::new(rows.collect()), prices: vec![Fraction::ONE] });
    }

    /// What the steps of [`Choices::under`] cost.
    pub fn prices_under(&self, policy: &[Option<usize>]) -> Option<Prices> {
        let Prices { steps, prices } = self.prices.as_ref()?;
        let row = |(state, choice): (usize, &Option<usize>)| match *choice {
            Some(choice) => steps.row(choice).to_vec(),
            None => vec![(Step { kind: prices.len(), next: state }, UBig::ONE)],
        };
        let steps = Labelled::new(policy.iter().enumerate().map(row).collect());
        Some(Prices { steps, prices: prices.iter().cloned().chain([Fraction::ZERO]).collect() })
    }
}
