//! Stationary distributions, expected visits and values from every state.
//!
//! Each is a linear system in whole weights. It is split into strongly connected blocks, each block
//! is solved by what its shape allows, and the answer is substituted back before it is returned.

mod equations;
mod feedback_cut;
mod float;
mod reversible;
mod substitution;
#[cfg(test)]
mod tests;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{Chain, Components, components};
use crate::exact::DenseVector;
use crate::exact::linear::System;
use crate::{LimitError, Limits, Meter};
use substitution::Substitution;

impl Chain {
    /// The stationary distribution of a closed class, in the order of `class`.
    pub(crate) fn stationary(&self, class: &[usize], limits: &Limits) -> Result<DenseVector, LimitError> {
        let meter = &mut Meter::new(limits);
        let system = self.balance_equations(class);
        let sources = DenseVector::unit(class.len(), 0).numerators;
        let solution = match reversible::solve(&system, &sources, meter)? {
            Some(solution) if system.is_solved_by(&solution, &sources) => solution,
            _ => checked(solve_block(&system, &sources, meter)?, &system, &sources),
        };
        let weights = solution.numerators.into_iter().zip(class).map(|(value, &state)| value * self.total(state));
        Ok(DenseVector::from_weights(weights.collect()).expect("the first state has a share"))
    }

    /// Runs the chain from `start` until it is in a `stop` state.
    ///
    /// For a stop state the result is the mass that ends there; for any other, its expected visits.
    /// `start` need not sum to 1. Every state that the run can reach must be able to reach a stop.
    pub(crate) fn visits(
        &self,
        start: &DenseVector,
        stop: &[bool],
        limits: &Limits,
    ) -> Result<DenseVector, LimitError> {
        let states = self.reached(start.support().map(|(state, _)| state), stop);
        let sources: Vec<UBig> = states.iter().map(|&state| start.numerators[state].clone()).collect();
        let solution = solve(&self.flow_equations(&states, stop), &sources, &mut Meter::new(limits))?;
        let mut numerators = vec![UBig::ZERO; self.len()];
        for (state, value) in states.into_iter().zip(solution.numerators) {
            numerators[state] = if stop[state] { value } else { value * self.total(state) };
        }
        Ok(DenseVector { numerators, denominator: solution.denominator * &start.denominator })
    }

    /// For every start, the expected sum of `rewards` over the states of a run, its `stop` state included.
    ///
    /// Every state must be able to reach a stop.
    pub(crate) fn totals_from(
        &self,
        rewards: &DenseVector,
        stop: &[bool],
        limits: &Limits,
    ) -> Result<DenseVector, LimitError> {
        let source =
            |(state, reward): (usize, &UBig)| if stop[state] { reward.clone() } else { reward * self.total(state) };
        let sources: Vec<UBig> = rewards.numerators.iter().enumerate().map(source).collect();
        let mut totals = self.weighted_totals(&sources, stop, limits)?;
        totals.denominator *= &rewards.denominator;
        Ok(totals)
    }

    /// The same, where the reward of each state that is no stop has been multiplied by its row's total.
    pub(crate) fn weighted_totals(
        &self,
        sources: &[UBig],
        stop: &[bool],
        limits: &Limits,
    ) -> Result<DenseVector, LimitError> {
        let states: Vec<usize> = (0..self.len()).collect();
        solve(&self.flow_equations(&states, stop).transposed(), sources, &mut Meter::new(limits))
    }
}

/// Each block comes after those whose unknowns it uses.
fn blocks(system: &System) -> Components {
    components(system.len(), |equation| system.terms(equation).iter().map(|&(unknown, _)| unknown))
}

fn solve(system: &System, sources: &[UBig], meter: &mut Meter) -> Result<DenseVector, LimitError> {
    let mut substitution = Substitution::new(system, sources);
    for block in blocks(system).iter() {
        if let [unknown] = *block {
            substitution.solve_one(unknown, meter)?;
            continue;
        }
        let inflows: Vec<UBig> = block.iter().map(|&equation| substitution.inflow(equation)).collect();
        if let bits @ 1.. = inflows.iter().map(BitTest::bit_len).max().unwrap_or(0) {
            meter.limits.allow_long_fractions(system.len(), bits)?;
            substitution.set(block, solve_block(&system.restricted(block), &inflows, meter)?, meter)?;
        }
    }
    Ok(checked(substitution.finish(meter)?, system, sources))
}

/// Solves a strongly connected system.
fn solve_block(system: &System, sources: &[UBig], meter: &mut Meter) -> Result<DenseVector, LimitError> {
    match feedback_cut::solve(system, sources, meter)? {
        Some(solution) => Ok(solution),
        None => system.solve(sources, meter),
    }
}

/// No input can fail this check. It is there so that a fault in a solver can't become a wrong answer.
fn checked(solution: DenseVector, system: &System, sources: &[UBig]) -> DenseVector {
    assert!(system.is_solved_by(&solution, sources), "a solution failed its exact check; please report this chain");
    solution
}
