//! The best values of a process: proved in fractions, and bounded in floats.

use dashu_int::UBig;

use super::improve::{Costs, Problem, StateCosts};
use super::net::Precision;
use super::{Choices, DecisionError};
use crate::Meter;
use crate::exact::{Approximate, compounded};

pub(super) trait Optimum: Precision {
    /// Improves `policy` until it is the best, and gives the best values. One side of the `costs` must be all zeros.
    fn optimum(
        choices: &Choices,
        costs: Costs<Self>,
        policy: &mut [Option<usize>],
        meter: &mut Meter,
    ) -> Result<StateCosts<Self>, DecisionError>;
}

impl Optimum for UBig {
    fn optimum(
        choices: &Choices,
        costs: Costs<Self>,
        policy: &mut [Option<usize>],
        meter: &mut Meter,
    ) -> Result<StateCosts<Self>, DecisionError> {
        Problem { choices, costs: &costs }.iterate(policy, |_, _| {}, meter)
    }
}

impl Optimum for Approximate {
    fn optimum(
        choices: &Choices,
        costs: Costs<Self>,
        policy: &mut [Option<usize>],
        meter: &mut Meter,
    ) -> Result<StateCosts<Self>, DecisionError> {
        // The best values are in proportion to the costs, and rise with each, so the costs' relative error passes straight through.
        let inherited = costs.iter().flatten().map(|cost| cost.error).fold(0.0, f64::max);
        let costs = &costs.map(|side| side.into_iter().map(|cost| Self { error: 0.0, ..cost }).collect());
        let problem = Problem { choices, costs };
        let values = problem.iterate(policy, |_, _| {}, meter)?;
        let mut values = problem.bounded(policy, values, meter)?;
        values.sides.iter_mut().flatten().for_each(|value| value.error = compounded(value.error, inherited));
        Ok(values)
    }
}
