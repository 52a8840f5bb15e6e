//! A sparse transition matrix with whole weights.

use dashu_int::UBig;

use crate::exact::{DenseVector, Fraction, fraction, lcm, sum_by_key, tidy_weights};

/// A finite Markov chain on the states `0..len()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// Row `i` is `entries[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    /// Within a row: increasing states, and positive weights. They have no common factor unless the row was pushed unreduced.
    entries: Vec<(usize, UBig)>,
    totals: Vec<UBig>,
}

impl Chain {
    /// Each row holds weights in any order. Repeats add up, and a row with no weight is absorbing.
    pub(crate) fn from_weights(rows: impl IntoIterator<Item = Vec<(usize, UBig)>>) -> Self {
        let mut chain = Self::with_capacity(0, 0);
        for mut row in rows {
            chain.push_row(&mut row);
        }
        chain
    }

    /// A chain with no states yet.
    pub(crate) fn with_capacity(states: usize, steps: usize) -> Self {
        Self { starts: vec![0], entries: Vec::with_capacity(steps), totals: Vec::with_capacity(states) }
    }

    /// Adds the next state, as [`Self::from_weights`] does, and leaves `row` empty.
    pub(crate) fn push_row(&mut self, row: &mut Vec<(usize, UBig)>) {
        tidy_weights(row);
        self.push_unreduced(row);
    }

    /// The same for positive weights whose total must stay as it is, because other amounts are in proportion to it.
    pub(crate) fn push_unreduced(&mut self, row: &mut Vec<(usize, UBig)>) {
        if !row.is_sorted_by(|one, other| one.0 < other.0) {
            sum_by_key(row);
        }
        if row.is_empty() {
            row.push((self.len(), UBig::ONE));
        }
        self.totals.push(row.iter().map(|(_, weight)| weight).sum());
        self.entries.append(row);
        self.starts.push(self.entries.len());
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.totals.len()
    }

    /// Whether there are no states.
    pub fn is_empty(&self) -> bool {
        self.totals.is_empty()
    }

    /// The chance of each step is its weight over [`Self::total`].
    pub(crate) fn row(&self, state: usize) -> &[(usize, UBig)] {
        &self.entries[self.starts[state]..self.starts[state + 1]]
    }

    pub(crate) fn total(&self, state: usize) -> &UBig {
        &self.totals[state]
    }

    /// The steps from `state`, with their chances.
    pub(crate) fn chances(&self, state: usize) -> impl Iterator<Item = (usize, Fraction)> {
        self.row(state).iter().map(move |(next, weight)| (*next, fraction(weight.clone(), self.total(state).clone())))
    }

    /// The chance of a step from `state` to each state.
    pub(crate) fn dense_row(&self, state: usize) -> DenseVector {
        let numerators = (0..self.len()).map(|next| self.weight(state, next).cloned().unwrap_or_default()).collect();
        DenseVector { numerators, denominator: self.total(state).clone() }
    }

    /// The number of steps that can be taken, from all states.
    pub(crate) fn step_count(&self) -> usize {
        self.entries.len()
    }

    /// The weight of one step, if it can be taken.
    pub(crate) fn weight(&self, state: usize, next: usize) -> Option<&UBig> {
        let row = self.row(state);
        row.binary_search_by_key(&next, |entry| entry.0).ok().map(|place| &row[place].1)
    }

    pub(crate) fn steps(&self, state: usize) -> impl Iterator<Item = (usize, &UBig)> {
        self.row(state).iter().map(|(next, weight)| (*next, weight))
    }

    /// A denominator for every chance of a step.
    pub(crate) fn common_denominator(&self) -> UBig {
        self.totals.iter().fold(UBig::ONE, |common, total| lcm(&common, total))
    }

    pub(crate) fn successors(&self, state: usize) -> impl Iterator<Item = usize> {
        self.row(state).iter().map(|&(next, _)| next)
    }
}
