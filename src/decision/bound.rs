//! How far the best values can be from those of a policy that floats can't improve on.
//!
//! A choice that is too close to call may be better by a little. Let h be the most that such doubts can add up to on the way
//! to the end. If no choice improves on the values less h, no policy does, and so h is the bound.

use std::cmp::Ordering;

use super::improve::{PAID, Problem, REFUNDED, StateCosts};
use super::net::Precision;
use super::{Choices, DecisionError};
use crate::Meter;
use crate::chain::Chain;
use crate::exact::{Approximate, Scalar, WideFloat};

/// Each doubt is counted this many times, which leaves room for the error in adding them up.
const MARGIN: f64 = 4.0;

impl Problem<'_, Approximate> {
    /// The `values` of `policy`, with errors that reach the best values too.
    pub fn bounded(
        &self,
        policy: &[Option<usize>],
        mut values: StateCosts<Approximate>,
        meter: &mut Meter,
    ) -> Result<StateCosts<Approximate>, DecisionError> {
        let Choices { rows, owners, .. } = self.choices;
        if !values.has_doubts {
            return Ok(values);
        }
        let gaps = Vec::from_iter((0..owners.len()).map(|choice| self.gap(&values, choice)));
        let is_chosen = |choice: usize| policy[owners[choice]] == Some(choice);
        let close =
            Vec::from_iter((0..owners.len()).filter(|&own| is_chosen(own) || gaps[own].order() != Ordering::Greater));
        let doubt = |choice: usize| gaps[choice].in_floats().0 + gaps[choice].in_floats().1;

        let doubts = close.iter().map(|&choice| exactly(doubt(choice) * WideFloat::from_f64(MARGIN))).collect();
        let slack = self.greatest_sums(&close, doubts, meter)?;

        let holds = |choice: usize| {
            let (size, error) = gaps[choice].in_floats();
            let (spare, owed) = match close.binary_search(&choice) {
                Ok(_) => (WideFloat::ZERO, size + error),
                Err(_) => (size.saturating_sub(error), WideFloat::ZERO),
            };
            let ahead: WideFloat = rows.steps(choice).map(|(next, weight)| slack[next] * weight.to_wide()).sum();
            let (has, needs) = (spare + slack[owners[choice]] * rows.total(choice).to_wide(), owed + ahead);
            needs.is_zero() || Approximate::net(exactly(has), exactly(needs)).order() == Ordering::Greater
        };
        if !(0..owners.len()).all(holds) {
            return Err(DecisionError::Unproved);
        }
        for (node, &slack) in slack.iter().enumerate().filter(|(_, slack)| !slack.is_zero()) {
            let larger = [PAID, REFUNDED].into_iter().max_by_key(|&side| values.sides[side][node].value);
            let value = &mut values.sides[larger.unwrap_or(PAID)][node];
            if value.is_zero() {
                return Err(DecisionError::Unproved);
            }
            value.error += slack.share_of(value.value);
        }
        Ok(values)
    }

    /// From each node, the greatest mean sum of the `amounts` of the `allowed` choices, by which it can be sure to end.
    fn greatest_sums(
        &self,
        allowed: &[usize],
        amounts: Vec<Approximate>,
        meter: &mut Meter,
    ) -> Result<Vec<WideFloat>, DecisionError> {
        let mut rows = Chain::with_capacity(allowed.len(), 0);
        allowed.iter().for_each(|&choice| rows.push_unreduced(&mut self.choices.rows.row(choice).to_vec()));
        let owners = allowed.iter().map(|&choice| self.choices.owners[choice]).collect();
        let (choices, costs) =
            (&Choices::new(self.choices.states(), owners, rows), &[vec![Approximate::ZERO; allowed.len()], amounts]);
        match (Problem { choices, costs }).search(meter) {
            Ok((_, sums)) => Ok(sums.sides[REFUNDED].iter().map(|sum| sum.value).collect()),
            Err(DecisionError::Loop(_)) => Err(DecisionError::Unproved),
            Err(other) => Err(other),
        }
    }
}

fn exactly(value: WideFloat) -> Approximate {
    Approximate { value, error: 0.0 }
}
