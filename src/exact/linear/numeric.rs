//! Solves a strongly connected system in floats, by iteration or by elimination, and proves a bound on the error.

use super::System;
use super::float::FloatFactors;
use super::iterate::{self, FloatSolution, Patience, RESIDUAL_NOISE};
use crate::exact::{Scalar, WideFloat};
use crate::{LimitError, Meter};

/// Up to this many unknowns, elimination takes some milliseconds at the most.
const FEW_UNKNOWNS: usize = 300;

/// Elimination holds about 100 bytes for each term and 200 for each unknown, before any fill.
const MOST_BYTES_ELIMINATED: f64 = 1e9;

/// The relative error that is aimed for. The first lets a value pass for a rounded fraction. A system of
/// more terms than the second is refined only as far as a numeric value needs.
const FINE_GOAL: (f64, usize) = (1e-20, 1_000_000);
const COARSE_GOAL: f64 = 1e-13;

const MOST_REFINEMENTS: usize = 3;

impl System<'_> {
    /// Some source must be positive. `transposed` says that flows run along rows, not columns.
    ///
    /// Iteration is tried first, since it soon shows whether it will converge and needs no memory. What
    /// defeats it, a long path or a nearly split chain, is what elimination does well.
    pub fn solve_in_floats(
        &self,
        sources: &[WideFloat],
        transposed: bool,
        meter: &mut Meter,
    ) -> Result<FloatSolution, LimitError> {
        let goal = if self.term_count() <= FINE_GOAL.1 { FINE_GOAL.0 } else { COARSE_GOAL };
        if self.len() > FEW_UNKNOWNS
            && let Some(solved) = iterate::solve(self, sources, goal, Patience::Brief, meter)?
        {
            return Ok(solved);
        }
        let refusal = LimitError::Work(meter.limits.work);
        if 100.0 * self.term_count() as f64 + 200.0 * self.len() as f64 <= MOST_BYTES_ELIMINATED {
            match self.eliminate(sources, transposed, goal, meter) {
                Err(LimitError::Work(_)) => {}
                outcome => return outcome,
            }
        }
        iterate::solve(self, sources, goal, Patience::Long, meter)?.ok_or(refusal)
    }

    /// What flows into an equation from its source and its terms, and what its own unknown carries away.
    pub(super) fn flows(&self, equation: usize, source: WideFloat, values: &[WideFloat]) -> (WideFloat, WideFloat) {
        let terms = self.terms(equation).iter().map(|&(unknown, weight)| WideFloat::whole(weight) * values[unknown]);
        (source + terms.sum(), WideFloat::whole(&self.diagonal[equation]) * values[equation])
    }

    /// A core in doubles has a loose bound of its own. Where the system's condition allows, refining gives a tight one.
    fn eliminate(
        &self,
        sources: &[WideFloat],
        transposed: bool,
        goal: f64,
        meter: &mut Meter,
    ) -> Result<FloatSolution, LimitError> {
        let factors =
            if transposed { FloatFactors::new(&self.transposed(), meter)? } else { FloatFactors::new(self, meter)? };
        let mut solve = |mut values: Vec<WideFloat>| {
            meter.charge(factors.solving_cost(), "refining", 0)?;
            factors.solve(&mut values, transposed);
            Ok::<_, LimitError>(values)
        };
        let mut best = (solve(sources.to_vec())?, factors.error());
        let mut values = best.0.clone();
        for _ in 0..MOST_REFINEMENTS {
            if best.1 <= goal || factors.error() > 0.1 {
                break;
            }
            let (mut shortfalls, mut excesses) = (Vec::new(), Vec::new());
            for (equation, &source) in sources.iter().enumerate() {
                let (inflow, outflow) = self.flows(equation, source, &values);
                let noise = outflow * WideFloat::from_f64(RESIDUAL_NOISE);
                shortfalls.push(inflow.saturating_sub(outflow) + noise);
                excesses.push(outflow.saturating_sub(inflow) + noise);
            }
            // The truth lies between `values − falls` and `values + rises`, whose own error is under a tenth.
            let (rises, falls) = (solve(shortfalls)?, solve(excesses)?);
            let doubts = values
                .iter()
                .zip(rises.iter().zip(&falls))
                .map(|(value, (rise, fall))| rise.max(fall).share_of(*value));
            let error = 1.2 * doubts.fold(0.0, f64::max);
            if error < best.1 {
                best = (values.clone(), error);
            }
            if error > 0.1 {
                break;
            }
            for ((value, rise), fall) in values.iter_mut().zip(rises).zip(falls) {
                *value = (*value + rise).saturating_sub(fall);
            }
        }
        Ok(best)
    }
}
