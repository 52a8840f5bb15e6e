//! Arriving in a set of states: how likely, how soon, by way of what, and where.

use super::{Solvable, flags};
use crate::chain::Chain;
use crate::exact::DenseVector;
use crate::{LimitError, Limits};

/// A set to arrive in, with the closed classes from which there is no arriving.
pub(crate) struct Target<'a> {
    chain: &'a Chain,
    /// In increasing order.
    pub states: &'a [usize],
    is_inside: Vec<bool>,
    traps: Vec<Vec<usize>>,
    /// The target and the traps. Every state leads to one of them.
    stop: Vec<bool>,
}

/// What happens from one start.
pub(crate) struct Arrival<T> {
    pub probability: DenseVector<T>,
    /// `None` if it may never arrive.
    pub mean_steps: Option<DenseVector<T>>,
    /// The expected visits to each state before arriving, but for the `endless` ones.
    pub visits: DenseVector<T>,
    /// The states of the traps that it may fall into.
    pub endless: Vec<usize>,
    /// The chance that each of the target's states is the first one entered.
    pub ends: DenseVector<T>,
}

/// The chance of arriving and the mean steps, from each state.
pub(crate) struct Arrivals<T> {
    pub probability: DenseVector<T>,
    pub mean_steps: DenseVector<T>,
    /// Where this is not set, the mean is infinite, whatever `mean_steps` holds.
    pub is_certain: Vec<bool>,
}

impl<'a> Target<'a> {
    /// `closed` are the chain's closed classes.
    pub fn new(chain: &'a Chain, closed: &[Vec<usize>], states: &'a [usize]) -> Self {
        let is_inside = flags(chain.len(), states);
        let traps: Vec<Vec<usize>> =
            closed.iter().filter(|class| !class.iter().any(|&state| is_inside[state])).cloned().collect();
        let stop = flags(chain.len(), traps.iter().flatten().chain(states));
        Self { chain, states, is_inside, traps, stop }
    }

    pub fn holds(&self, state: usize) -> bool {
        self.is_inside[state]
    }

    pub fn arrival<T: Solvable>(&self, start: &DenseVector<T>, limits: &Limits) -> Result<Arrival<T>, LimitError> {
        let mut visits = T::visits(self.chain, start, &self.stop, limits)?;
        let is_entered = |trap: &&Vec<usize>| trap.iter().any(|&state| !visits.numerators[state].is_zero());
        let endless: Vec<usize> = self.traps.iter().filter(is_entered).flatten().copied().collect();
        let ends = visits.sums(self.states.iter().map(|&state| [state]));
        for state in (0..self.chain.len()).filter(|&state| self.stop[state]) {
            visits.numerators[state] = T::ZERO;
        }
        let mean_steps = endless.is_empty().then(|| visits.total());
        Ok(Arrival { probability: ends.total(), mean_steps, visits, endless, ends })
    }

    /// The mean steps of the runs that do arrive, if any do.
    pub fn steps_if_reached<T: Solvable>(
        &self,
        arrival: &Arrival<T>,
        limits: &Limits,
    ) -> Result<Option<DenseVector<T>>, LimitError> {
        if arrival.mean_steps.is_some() || arrival.probability.numerators[0].is_zero() {
            return Ok(arrival.mean_steps.clone());
        }
        // A visit is a step of such a run with the chance of arriving from there.
        let onward = T::visits(self.chain, &arrival.visits, &self.stop, limits)?;
        Ok(onward.sums([self.states.iter().copied()]).quotient(&arrival.probability))
    }

    pub fn arrivals_from_each<T: Solvable>(&self, limits: &Limits) -> Result<Arrivals<T>, LimitError> {
        let total = |counted: &dyn Fn(usize) -> bool| {
            T::totals_from(self.chain, &DenseVector::indicator((0..self.chain.len()).map(counted)), &self.stop, limits)
        };
        let trapped = total(&|state| self.stop[state] && !self.is_inside[state])?;
        let is_certain: Vec<bool> = trapped.numerators.iter().map(T::is_zero).collect();
        let probability = match self.traps.is_empty() {
            true => DenseVector::indicator(is_certain.iter().copied()),
            false => total(&|state| self.is_inside[state])?,
        };
        Ok(Arrivals { probability, mean_steps: total(&|state| !self.stop[state] && is_certain[state])?, is_certain })
    }
}
