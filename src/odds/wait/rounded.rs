//! A wait's chances in floats: wide ones, which are right to a double's last digit, or else doubles with an error.

use std::collections::{BTreeMap, BTreeSet};

use super::chances::WORK_TRIED;
use super::{DONE, Floats, Wait};
use crate::chain::Powers;
use crate::exact::{Approximate, DenseVector, Float, Quantity, Scalar, WideFloat};
use crate::{LimitError, Limits, Meter, Number};

/// A wait after some number of deals.
pub(super) struct Rounded {
    pub waiting: Quantity,
    pub done: Quantity,
}

/// What the mass that is still waiting in each state counts for, if not for 1.
type Weights<'a> = Option<&'a [Approximate]>;

impl Wait {
    /// As [`Self::done_within_each`], without trying for fractions.
    pub(super) fn roughly_done_within(&self, deals: &[u64], limits: &Limits) -> Result<Vec<Number>, LimitError> {
        let rounded = self.weighed_at(deals, None, WORK_TRIED, limits)?;
        Ok(deals.iter().map(|deals| rounded[deals].done.number()).collect())
    }

    /// For each k in `deals`, the sum of the chances of still waiting after k or more. The wait must be sure to end.
    pub fn beyond(&self, deals: &[u64], limits: &Limits) -> Result<Vec<Quantity>, LimitError> {
        let rounded = self.weighed_at(deals, Some(self.remaining(limits)?), limits.work, limits)?;
        Ok(deals.iter().map(|deals| rounded[deals].waiting.clone()).collect())
    }

    /// The chance of still waiting after `deals`, without trying for a fraction.
    pub fn roughly_waiting(&self, deals: u64, limits: &Limits) -> Result<Quantity, LimitError> {
        Ok(self.rounded_at(&[deals], limits)?[&deals].waiting.clone())
    }

    /// The chance of being done within `deals`, without trying for a fraction.
    pub fn roughly_done(&self, deals: u64, limits: &Limits) -> Result<Quantity, LimitError> {
        Ok(self.rounded_at(&[deals], limits)?[&deals].done.clone())
    }

    pub(super) fn rounded_at(&self, deals: &[u64], limits: &Limits) -> Result<BTreeMap<u64, Rounded>, LimitError> {
        self.weighed_at(deals, None, limits.work, limits)
    }

    pub(super) fn rounded_distribution(&self, count: u64, limits: &Limits) -> Result<Vec<Number>, LimitError> {
        fn listed<T: Float>(mut floats: Floats<T>, count: u64) -> Result<Vec<Number>, LimitError> {
            let chance = |_| {
                floats.advance()?;
                floats.foresee(count as f64)?;
                Ok(floats.quantity(floats.ended.to_wide(), WideFloat::ONE).number())
            };
            (0..count).map(chance).collect()
        }
        self.wide_or_doubles(
            limits.work,
            limits,
            |limits| listed(Floats::<WideFloat>::new(self, limits), count),
            || listed(Floats::<f64>::new(self, limits), count),
        )
    }

    pub(super) fn first_mass(&self) -> DenseVector<WideFloat> {
        let numerators = self.start.in_floats().to_dense(self.chain.len()).numerators;
        DenseVector { numerators: numerators.iter().map(Scalar::to_wide).collect(), denominator: WideFloat::ONE }
    }

    /// `mass` is what squaring made of the start in `deals`.
    pub(super) fn after_squaring(&self, mass: &DenseVector<WideFloat>, deals: u64, weights: Weights) -> Rounded {
        let error = self.start.error() + (deals as f64 + 2.0) * (self.chain.len() + 4) as f64 * WideFloat::EPSILON;
        let quantity = |value, error| Quantity::float(value, value * WideFloat::from_f64(error));
        let (waiting, weight_error) = weighed(&mass.numerators, weights);
        Rounded { waiting: quantity(waiting, error + weight_error), done: quantity(mass.numerators[DONE], error) }
    }

    /// Wide floats may take `work` units before doubles will do.
    fn weighed_at(
        &self,
        deals: &[u64],
        weights: Weights,
        work: u64,
        limits: &Limits,
    ) -> Result<BTreeMap<u64, Rounded>, LimitError> {
        let Some(&last) = deals.iter().max() else { return Ok(BTreeMap::new()) };
        let doubling =
            Powers::<WideFloat>::cost(&self.chain, last, 0.0) * (1.0 + deals.len() as f64 / self.chain.len() as f64);
        let wide = |limits: &Limits| {
            if self.stepping_cost::<WideFloat>(last) <= doubling {
                return self.stepped::<WideFloat>(deals, weights, limits);
            }
            limits.allow_work(doubling)?;
            let (mut powers, meter) = (Powers::new(&self.chain), &mut Meter::new(limits));
            let at = |&deals: &u64| {
                let mass = powers.advanced(self.first_mass(), deals, meter)?;
                Ok((deals, self.after_squaring(&mass, deals, weights)))
            };
            deals.iter().map(at).collect()
        };
        let doubles = || match limits.allow_work(self.stepping_cost::<f64>(last)) {
            Err(_) if limits.allow_work(doubling).is_ok() => wide(limits),
            _ => self.stepped::<f64>(deals, weights, limits),
        };
        self.wide_or_doubles(work, limits, wide, doubles)
    }

    /// A chain that is too large for fractions goes straight to doubles.
    fn wide_or_doubles<T>(
        &self,
        work: u64,
        limits: &Limits,
        wide: impl Fn(&Limits) -> Result<T, LimitError>,
        doubles: impl Fn() -> Result<T, LimitError>,
    ) -> Result<T, LimitError> {
        match limits.allow_states(self.chain.len() - 1).and_then(|()| wide(&limits.with_work_at_most(work))) {
            Err(LimitError::Work(_) | LimitError::States(_)) => doubles(),
            outcome => outcome,
        }
    }

    fn stepping_cost<T: Scalar>(&self, deals: u64) -> f64 {
        let steps = self.longest().map_or(deals, |longest| longest.min(deals)) as f64;
        steps * self.chain.len() as f64 * (self.fan_out() + 1.0) * T::COST
    }

    fn stepped<T: Float>(
        &self,
        deals: &[u64],
        weights: Weights,
        limits: &Limits,
    ) -> Result<BTreeMap<u64, Rounded>, LimitError> {
        let deals = BTreeSet::from_iter(deals.iter().copied());
        // Doubles leave out the states whose mass has died away, which can't be foreseen.
        if self.longest().is_none() && T::NEGLIGIBLE == 0.0 {
            limits.allow_work(self.stepping_cost::<T>(deals.last().copied().unwrap_or(0)) / 4.0)?;
        }
        let mut floats = Floats::<T>::new(self, limits);
        let heaviest = weights.into_iter().flatten().map(Scalar::to_wide).fold(WideFloat::ONE, WideFloat::max);
        let at = |wanted| {
            floats.advance_to(wanted)?;
            let (waiting, error) = weighed(&floats.mass, weights);
            let waiting = floats.quantity(waiting, heaviest).times(&Approximate { error, ..Approximate::ONE }.into());
            Ok((wanted, Rounded { waiting, done: floats.quantity(floats.done.to_wide(), WideFloat::ONE) }))
        };
        deals.into_iter().map(at).collect()
    }
}

/// The mass that is still waiting, and the relative error that the weights add to it.
fn weighed<T: Scalar>(mass: &[T], weights: Weights) -> (WideFloat, f64) {
    let mut sum = Approximate::ZERO;
    for (state, share) in mass.iter().enumerate().filter(|(state, share)| *state != DONE && !share.is_zero()) {
        let share = Approximate { value: share.to_wide(), error: 0.0 };
        sum += &weights.map_or(share, |weights| share.times(&weights[state]));
    }
    (sum.value, 1.01 * sum.error)
}
