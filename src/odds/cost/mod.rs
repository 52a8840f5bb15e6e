//! What is paid on the way to a set of states. A run that never arrives costs more than any amount.

mod chances;
mod far;
mod grid;
mod ladder;
mod quantiles;

use dashu_int::{IBig, UBig};

use self::ladder::Ladder;
use super::sums::Interval;
use super::value::Lattice;
use super::{Amount, Level, Trip};
use crate::chain::{Labelled, components};
use crate::exact::{DenseVector, Fraction};
use crate::{LimitError, Limits, Number};

/// The operations that quantiles and budgets may take in fractions, before floats will do.
pub(super) const FRACTION_OPERATIONS: f64 = 3e8;

/// The cost at each level, unless that is infinite, and the chance of each budget.
type CostFigures = (Vec<Option<Interval>>, Vec<Interval>);

/// Among its figures, `None` is infinite.
pub(crate) struct Cost {
    /// The mean and the variance.
    pub moments: Option<(Number, Number)>,
    /// The chance of arriving at all.
    pub ever: Number,
    /// At the levels asked for, or why they are left out.
    pub spread: Result<CostSpread, String>,
}

pub(crate) struct CostSpread {
    pub quantiles: Vec<(Level, Option<Number>)>,
    /// The chance of arriving for no more than each amount.
    pub budgets: Vec<(Amount, Number)>,
}

/// A trip whose steps each show the place of their price.
pub(crate) struct Priced<'a> {
    trip: &'a Trip<'a>,
    steps: &'a Labelled,
    prices: &'a [Fraction],
    /// The states that a run can be in before it arrives, and from which it still can.
    is_open: Vec<bool>,
}

impl<'a> Priced<'a> {
    pub fn new(trip: &'a Trip<'a>, steps: &'a Labelled, prices: &'a [Fraction]) -> Self {
        let Trip { chain, start, is_end } = trip;
        let onward = |state: usize| chain.successors(state).filter(move |_| !is_end[state]);
        let parts = components(chain.len(), onward);
        let (mut can_arrive, mut is_reached) = (is_end.clone(), vec![false; chain.len()]);
        for part in parts.iter() {
            let can = part.iter().any(|&state| is_end[state] || onward(state).any(|next| can_arrive[next]));
            for &state in part {
                can_arrive[state] = can;
            }
        }
        let mut pending: Vec<usize> = start.support().map(|(state, _)| state).collect();
        while let Some(state) = pending.pop() {
            if !std::mem::replace(&mut is_reached[state], true) {
                pending.extend(onward(state));
            }
        }
        let is_open = (0..chain.len()).map(|state| is_reached[state] && can_arrive[state] && !is_end[state]).collect();
        Self { trip, steps, prices, is_open }
    }

    /// With `is_exact`, the quantiles and the budgets' chances are fractions or are left out.
    pub fn cost(
        &self,
        levels: &[Level],
        budgets: &[Amount],
        is_exact: bool,
        limits: &Limits,
    ) -> Result<Cost, LimitError> {
        let stop: Vec<bool> = self.is_open.iter().map(|is_open| !is_open).collect();
        let visits = self.trip.chain.visits(self.trip.start, &stop, limits)?;
        let ever = visits.sums([(0..stop.len()).filter(|&state| self.trip.is_end[state])]).get(0);
        let moments = ever.is_one().then(|| self.moments(&visits, &stop, limits)).transpose()?;
        let has_refunds = self
            .open_states()
            .flat_map(|state| self.steps.steps(state))
            .any(|(step, _)| self.prices[step.kind] < Fraction::ZERO);
        let spread = match has_refunds {
            true => Err("some steps have a negative cost".into()),
            false => match self.asked(&ever, levels, budgets, is_exact, limits) {
                Err(LimitError::Cancelled) => return Err(LimitError::Cancelled),
                spread => spread.map_err(|limit| limit.to_string()),
            },
        };
        let moments = moments.map(|(mean, variance)| (Number::from_fraction(&mean), Number::from_fraction(&variance)));
        Ok(Cost { moments, ever: Number::from_fraction(&ever), spread })
    }

    fn asked(
        &self,
        ever: &Fraction,
        levels: &[Level],
        budgets: &[Amount],
        is_exact: bool,
        limits: &Limits,
    ) -> Result<CostSpread, LimitError> {
        let chances = Vec::from_iter(levels.iter().map(|level| level.fraction()));
        let amounts = Vec::from_iter(budgets.iter().map(|budget| budget.fraction()));
        let fractions = if is_exact { f64::INFINITY } else { FRACTION_OPERATIONS };
        let (costs, within) = self.spread(ever, &chances, &amounts, fractions, limits)?;
        Ok(CostSpread {
            quantiles: levels
                .iter()
                .copied()
                .zip(costs.iter().map(|cost| cost.as_ref().map(Interval::number)))
                .collect(),
            budgets: budgets.iter().copied().zip(within.iter().map(Interval::number)).collect(),
        })
    }

    /// Of a run that is sure to arrive.
    pub(super) fn mean_and_variance(&self, limits: &Limits) -> Result<(Fraction, Fraction), LimitError> {
        let stop: Vec<bool> = self.is_open.iter().map(|is_open| !is_open).collect();
        self.moments(&self.trip.chain.visits(self.trip.start, &stop, limits)?, &stop, limits)
    }

    /// With the prices in whole units. A negative one, which no open state may have, counts as 0.
    fn ladder(&self, limits: &Limits) -> Result<(Ladder, Lattice), LimitError> {
        let prices = Vec::from_iter(self.prices.iter().map(|price| price.clone().max(Fraction::ZERO)));
        let lattice = Lattice::above(Fraction::ZERO, &prices);
        Ok((Ladder::new(self, |kind| lattice.amounts[kind].clone(), limits)?, lattice))
    }

    fn open_states(&self) -> impl Iterator<Item = usize> {
        (0..self.is_open.len()).filter(|&state| self.is_open[state])
    }

    /// The mean over a state's steps of `score`, which takes a step's price and its next state.
    fn mean_of(&self, state: usize, score: impl Fn(&Fraction, usize) -> Fraction) -> Fraction {
        let terms = self.steps.steps(state).map(|(step, weight)| score(&self.prices[step.kind], step.next) * weight);
        terms.fold(Fraction::ZERO, |sum, term| sum + term) / self.steps.total(state)
    }

    /// Of a run that is sure to arrive. The square of a sum is each price times itself and twice all later ones.
    fn moments(
        &self,
        visits: &DenseVector,
        stop: &[bool],
        limits: &Limits,
    ) -> Result<(Fraction, Fraction), LimitError> {
        // The solver takes nothing negative, so payments and refunds are summed apart.
        let ahead = |sign: Fraction| {
            let paid = |state: usize| match self.is_open[state] {
                true => self.mean_of(state, |price, _| (price * &sign).max(Fraction::ZERO)),
                false => Fraction::ZERO,
            };
            let rewards = DenseVector::from_fractions(&(0..stop.len()).map(paid).collect::<Vec<_>>());
            self.trip.chain.totals_from(&rewards, stop, limits)
        };
        let (payments, refunds) = (ahead(Fraction::ONE)?, ahead(Fraction::NEG_ONE)?);
        let net = |(paid, refunded): (&UBig, &UBig)| {
            IBig::from(paid * &refunds.denominator) - refunded * &payments.denominator
        };
        let ahead: Vec<IBig> = payments.numerators.iter().zip(&refunds.numerators).map(net).collect();
        let over_run = |score: &dyn Fn(&Fraction, usize) -> Fraction| {
            let terms = self.open_states().map(|state| self.mean_of(state, score) * &visits.numerators[state]);
            terms.fold(Fraction::ZERO, |sum, term| sum + term) / &visits.denominator
        };
        let mean = over_run(&|price, _| price.clone());
        let cross = over_run(&|price, next| price * &ahead[next]) / (&payments.denominator * &refunds.denominator);
        let variance = over_run(&|price, _| price.sqr()) + cross * Fraction::from(2u8) - mean.sqr();
        Ok((mean, variance))
    }
}
