//! The same answers in floating point, each entry with a proved relative error.

use dashu_int::UBig;

use super::blocks;
use crate::chain::Chain;
use crate::exact::linear::System;
use crate::exact::{Approximate, Scalar, WideFloat, compounded};
use crate::{LimitError, Limits, Meter};

/// The operations in setting up one term of a system and passing over it, in [`WideFloat`]s.
const TERM_COST: f64 = 60.0;

impl Chain {
    /// [`Self::stationary`] in doubles. A share too small for one is 0.
    pub(crate) fn stationary_float(&self, class: &[usize], limits: &Limits) -> Result<Vec<f64>, LimitError> {
        Ok(self.stationary_wide(class, limits)?.iter().map(|share| share.value.to_f64()).collect())
    }

    /// [`Self::visits`] in doubles. Visits too many for one are [`f64::MAX`].
    pub(crate) fn visits_float(&self, start: &[f64], stop: &[bool], limits: &Limits) -> Result<Vec<f64>, LimitError> {
        let start: Vec<_> = start.iter().map(|share| Approximate { value: share.to_wide(), error: 0.0 }).collect();
        Ok(self.visits_wide(&start, stop, limits)?.iter().map(|visits| visits.value.to_f64().min(f64::MAX)).collect())
    }

    /// [`Self::stationary`] in floats that can't underflow.
    pub(crate) fn stationary_wide(&self, class: &[usize], limits: &Limits) -> Result<Vec<Approximate>, LimitError> {
        // Any state can hold the leak. The sooner the chain finds it, the better the system's condition.
        let (mut system, busiest) = (self.closed_equations(class), self.busiest(class));
        system.diagonal[busiest] = (&system.diagonal[busiest] * 2u8).max(UBig::ONE);
        let mut sources = vec![WideFloat::ZERO; class.len()];
        sources[busiest] = WideFloat::ONE;
        let (values, error) = system.solve_in_floats(&sources, false, &mut Meter::new(limits))?;
        let visits = |(value, &state)| self.by_total(Approximate { value, error }, state);
        let visits: Vec<Approximate> = values.into_iter().zip(class).map(visits).collect();
        let scale =
            Approximate::ONE.over(&Approximate { value: visits.iter().map(|visits| visits.value).sum(), error });
        Ok(visits.into_iter().map(|visits| visits.times(&scale)).collect())
    }

    /// [`Self::visits`] in floats that can't underflow or overflow.
    pub(crate) fn visits_wide(
        &self,
        start: &[Approximate],
        stop: &[bool],
        limits: &Limits,
    ) -> Result<Vec<Approximate>, LimitError> {
        let states = self.reached((0..self.len()).filter(|&state| !start[state].is_zero()), stop);
        let mut values: Vec<Approximate> = states.iter().map(|&state| start[state]).collect();
        solve(&self.flow_equations(&states, stop), &mut values, false, limits)?;
        let mut visits = vec![Approximate::ZERO; self.len()];
        for (state, value) in states.into_iter().zip(values) {
            visits[state] = if stop[state] { value } else { self.by_total(value, state) };
        }
        Ok(visits)
    }

    /// [`Self::totals_from`] in floats that can't underflow or overflow.
    pub(crate) fn totals_from_wide(
        &self,
        rewards: &[Approximate],
        stop: &[bool],
        limits: &Limits,
    ) -> Result<Vec<Approximate>, LimitError> {
        let source =
            |(state, &reward): (usize, &Approximate)| if stop[state] { reward } else { self.by_total(reward, state) };
        self.weighted_totals_wide(rewards.iter().enumerate().map(source).collect(), stop, limits)
    }

    /// [`Self::weighted_totals`] in the same floats.
    pub(crate) fn weighted_totals_wide(
        &self,
        mut values: Vec<Approximate>,
        stop: &[bool],
        limits: &Limits,
    ) -> Result<Vec<Approximate>, LimitError> {
        let states: Vec<usize> = (0..self.len()).collect();
        solve(&self.flow_equations(&states, stop).transposed(), &mut values, true, limits)?;
        Ok(values)
    }

    fn by_total(&self, value: Approximate, state: usize) -> Approximate {
        value.times(&Approximate::whole(self.total(state)))
    }

    /// The place in a closed class of the state that gets the most, in one step from every state alike.
    fn busiest(&self, class: &[usize]) -> usize {
        let (place, mut inflows) = (self.places(class), vec![0.0; class.len()]);
        for &state in class {
            for (next, weight) in self.steps(state) {
                inflows[place(next)] += f64::chance(weight, self.total(state), self.total(state));
            }
        }
        (0..class.len()).max_by(|&a, &b| inflows[a].total_cmp(&inflows[b])).unwrap_or(0)
    }
}

/// Turns the sources in `values` into the solution. `transposed` says that flows run along rows, not columns.
///
/// No solution falls as a source rises, so a block's relative error is that of its sources on top of its own.
fn solve(system: &System, values: &mut [Approximate], transposed: bool, limits: &Limits) -> Result<(), LimitError> {
    let (blocks, meter) = (blocks(system), &mut Meter::new(limits));
    for (index, block) in blocks.iter().enumerate() {
        let (mut sources, mut source_error, mut terms) = (Vec::with_capacity(block.len()), 0.0, 0);
        for &equation in block {
            let mut inflow = values[equation];
            for &(unknown, weight) in system.terms(equation).iter().filter(|term| blocks.of[term.0] != index) {
                inflow += &values[unknown].times(&Approximate::whole(weight));
            }
            sources.push(inflow.value);
            (source_error, terms) = (inflow.error.max(source_error), terms + system.terms(equation).len() + 3);
        }
        meter.spend(TERM_COST * terms as f64, "solving", index, blocks.count())?;
        let (solution, error) = match *block {
            _ if sources.iter().all(|source| source.is_zero()) => (sources, 0.0),
            [unknown] => (vec![sources[0] / WideFloat::from_integer(&system.diagonal[unknown])], 0.0),
            _ => system.restricted(block).solve_in_floats(&sources, transposed, meter)?,
        };
        for (&unknown, value) in block.iter().zip(solution) {
            values[unknown] = Approximate { value, error: compounded(source_error, error) };
        }
    }
    Ok(())
}
