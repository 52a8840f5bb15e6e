//! Policy iteration for the least mean cost, among the policies that are sure to end.
//!
//! A choice is changed only for one that is strictly better. So from a policy that is sure to end, the next one is too,
//! unless it has found a loop of negative cost. When no choice is better, summing along any other policy that is sure to
//! end shows that it costs no less.

use std::cmp::Ordering;

use super::net::{Net, Precision};
use super::{Choices, DecisionError};
use crate::chain::components;
use crate::exact::{Scalar, WideFloat};
use crate::{LimitError, Meter};

/// The node at which every run ends. It has no choices.
pub(super) const END: usize = 0;

/// The places of the two sides of an amount, which are kept apart because the solver takes nothing negative.
pub(super) const PAID: usize = 0;
pub(super) const REFUNDED: usize = 1;

/// The operations in setting up one step of a policy's chain, and in a round whatever its size.
const STEP_COST: f64 = 150.0;
const ROUND_COST: f64 = 5_000.0;

/// On each side, the mean of each choice's steps times the total of their weights.
pub(super) type Costs<T> = [Vec<T>; 2];

/// What is still to be paid and refunded from each state.
pub(super) struct StateCosts<T> {
    pub sides: [Vec<T>; 2],
    pub denominator: T,
    /// Whether some choice that the policy passes over is too close to call.
    pub has_doubts: bool,
}

pub(super) struct Problem<'a, T> {
    pub choices: &'a Choices,
    pub costs: &'a Costs<T>,
}

impl<T: Precision> Problem<'_, T> {
    /// `policy` must be sure to end. After each improvement, `hasten` may make it another such policy, but only a few times.
    pub fn iterate(
        &self,
        policy: &mut [Option<usize>],
        mut hasten: impl FnMut(&mut [Option<usize>], &StateCosts<T>),
        meter: &mut Meter,
    ) -> Result<StateCosts<T>, DecisionError> {
        loop {
            let mut values = self.evaluate(policy, meter)?;
            if !self.improve(policy, &mut values) {
                return Ok(values);
            }
            if let Some(states) = traps(self.choices, policy).into_iter().next() {
                return Err(DecisionError::Loop(states.iter().filter_map(|&state| policy[state]).collect()));
            }
            hasten(policy, &values);
        }
    }

    fn evaluate(&self, policy: &[Option<usize>], meter: &mut Meter) -> Result<StateCosts<T>, LimitError> {
        let (chain, stop) = (self.choices.under(policy), Vec::from_iter(policy.iter().map(Option::is_none)));
        let mut values = StateCosts { sides: [Vec::new(), Vec::new()], denominator: T::ONE, has_doubts: false };
        for side in [PAID, REFUNDED] {
            let sources =
                Vec::from_iter(policy.iter().map(|own| own.map_or(T::ZERO, |own| self.costs[side][own].clone())));
            if sources.iter().all(T::is_zero) {
                values.sides[side] = sources;
                continue;
            }
            let totals = T::totals(&chain, sources, &stop, &meter.limits)?;
            let common = values.denominator.common_multiple(&totals.denominator);
            values.sides[side] = totals.numerators;
            for (own, denominator) in [(1 - side, &values.denominator), (side, &totals.denominator)] {
                if let Some(scale) = Some(common.over(denominator)).filter(|scale| *scale != T::ONE) {
                    values.sides[own].iter_mut().for_each(|value| *value = value.times(&scale));
                }
            }
            values.denominator = common;
        }
        let step_cost = STEP_COST + 2.0 * values.denominator.cost_with(&T::ONE);
        meter.charge(ROUND_COST + step_cost * self.choices.rows.step_count() as f64, "choosing", 0)?;
        Ok(values)
    }

    /// How much more it costs to take `choice` once than the `values` say, times its total and their denominator.
    pub fn gap(&self, values: &StateCosts<T>, choice: usize) -> Net {
        let Choices { rows, owners, .. } = self.choices;
        let side = |own: usize| {
            let steps = rows.steps(choice).map(|(next, weight)| (&values.sides[own][next], weight));
            let terms = steps.chain([(&values.sides[1 - own][owners[choice]], rows.total(choice))]);
            let cost = &self.costs[own][choice];
            let mut sum = if T::IS_EXACT { cost.times(&values.denominator) } else { cost.clone() };
            for (value, weight) in terms.filter(|(value, _)| !value.is_zero()) {
                sum += &value.times(&T::whole(weight));
            }
            sum
        };
        T::net(side(PAID), side(REFUNDED))
    }

    /// Gives each state the choice that is surely better by the most. False if there is none anywhere.
    fn improve(&self, policy: &mut [Option<usize>], values: &mut StateCosts<T>) -> bool {
        let mut has_changed = false;
        for (state, chosen) in policy.iter_mut().enumerate() {
            let saving = |choice: usize| {
                let gap = self.gap(values, choice);
                let (size, error) = gap.in_floats();
                values.has_doubts |= gap.order() == Ordering::Equal && !error.is_zero();
                (gap.order() == Ordering::Less)
                    .then(|| (size / WideFloat::whole(self.choices.rows.total(choice)), choice))
            };
            let others = self.choices.of(state).filter(|&choice| Some(choice) != *chosen);
            if let Some((_, better)) = others.filter_map(saving).max() {
                (*chosen, has_changed) = (Some(better), true);
            }
        }
        has_changed
    }
}

/// The sets of states from which `policy` never ends. The first is a loop that it never leaves.
pub(super) fn traps(choices: &Choices, policy: &[Option<usize>]) -> Vec<Vec<usize>> {
    let onward = |state: usize| policy[state].into_iter().flat_map(|choice| choices.rows.successors(choice));
    let (mut can_end, mut traps) = (Vec::from_iter(policy.iter().map(Option::is_none)), Vec::new());
    for part in components(policy.len(), onward).iter() {
        let can = part.iter().any(|&state| can_end[state] || onward(state).any(|next| can_end[next]));
        part.iter().for_each(|&state| can_end[state] = can);
        traps.extend((!can).then(|| part.to_vec()));
    }
    traps
}
