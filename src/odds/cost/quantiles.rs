//! A cost's quantiles and budgets: in fractions, then in floats, and then between prices rounded down and up.

use dashu_base::UnsignedAbs;
use dashu_int::UBig;

use super::ladder::{Climb, Ladder, LadderMass, Unreduced};
use super::{CostFigures, Priced};
use crate::exact::{Fraction, WideFloat};
use crate::odds::sums::Interval;
use crate::odds::value::Lattice;

use crate::{LimitError, Limits};

/// The operations for floats at the true prices.
const OPERATIONS: f64 = 5e8;

/// Once less than this share of the runs that arrive have yet to, any greater budget is settled.
const LEFT_OVER: f64 = 1e-22;

/// What is asked, in whole units of cost, with the answers found so far.
pub(super) struct CostQuery {
    pub ever: Fraction,
    pub quantiles: Vec<(Fraction, Option<Interval>)>,
    pub budgets: Vec<(UBig, Option<Interval>)>,
}

impl CostQuery {
    fn is_settled(&self) -> bool {
        self.quantiles.iter().all(|row| row.1.is_some()) && self.budgets.iter().all(|row| row.1.is_some())
    }

    fn highest_level(&self) -> Fraction {
        self.quantiles.iter().filter(|row| row.1.is_none()).map(|row| row.0.clone()).max().unwrap_or_default()
    }

    fn highest_budget(&self) -> Option<UBig> {
        self.budgets.iter().filter(|row| row.1.is_none()).map(|row| row.0.clone()).max()
    }

    /// Goes only as far as the open questions need.
    fn floats(&self, ladder: &Ladder, operations: f64, limits: &Limits) -> Result<Climb<WideFloat>, LimitError> {
        let level = WideFloat::from_fraction(&self.highest_level());
        let (level, ever) = (level + level * WideFloat::from_f64(LEFT_OVER), WideFloat::from_fraction(&self.ever));
        let nearly_all = ever.saturating_sub(ever * WideFloat::from_f64(LEFT_OVER / 2.0));
        let budget = self.highest_budget();
        let is_enough = |total: &UBig, so_far: &WideFloat| {
            *so_far >= level && (*so_far > nearly_all || budget.as_ref().is_none_or(|budget| total > budget))
        };
        ladder.climb(operations, is_enough, limits)
    }

    /// Answers what a climb has gone far enough for.
    fn settle<T: LadderMass>(&mut self, climb: &Climb<T>) {
        for (level, found) in self.quantiles.iter_mut().filter(|row| row.1.is_none()) {
            let first = |end: fn(Interval) -> Fraction| {
                let place = climb.arrivals.partition_point(|(_, so_far)| end(so_far.interval()) < *level);
                climb.arrivals.get(place).map(|(total, _)| Fraction::from(total.clone()))
            };
            *found =
                first(|chance| chance.high).zip(first(|chance| chance.low)).map(|(low, high)| Interval { low, high });
        }
        let nearly_all = &self.ever * (Fraction::ONE - WideFloat::from_f64(LEFT_OVER).to_fraction());
        for (budget, found) in self.budgets.iter_mut().filter(|row| row.1.is_none()) {
            let listed = &climb.arrivals[..climb.arrivals.partition_point(|(total, _)| total <= budget)];
            let within = listed.last().map_or(T::ZERO, |(_, so_far)| so_far.clone()).interval();
            *found = match climb.next.as_ref().is_none_or(|next| next > budget) {
                true => Some(within),
                false => (within.low > nearly_all).then(|| Interval { high: self.ever.clone(), ..within }),
            };
        }
    }
}

impl Priced<'_> {
    /// No step of an open state may have a negative price. It may take so many operations in `fractions`.
    pub(in crate::odds) fn spread(
        &self,
        ever: &Fraction,
        levels: &[Fraction],
        budgets: &[Fraction],
        fractions: f64,
        limits: &Limits,
    ) -> Result<CostFigures, LimitError> {
        let (ladder, Lattice { unit, amounts, .. }) = self.ladder(limits)?;
        let dearest = ladder.dearest();
        let is_finite = |level: &Fraction| level < ever || level == ever && dearest.is_some();
        let quantile = |level: &Fraction| {
            let last = dearest.clone().filter(|_| level == ever);
            (level.clone(), last.map(|total| Interval::exact(total.into())))
        };
        let budget = |amount: &Fraction| {
            let units = (amount / &unit).floor().unsigned_abs();
            let chance = match &dearest {
                _ if *amount < Fraction::ZERO => Some(Fraction::ZERO),
                Some(dearest) if units >= *dearest => Some(ever.clone()),
                _ => None,
            };
            (units, chance.map(Interval::exact))
        };
        let mut wanted = CostQuery {
            ever: ever.clone(),
            quantiles: levels.iter().filter(|level| is_finite(level)).map(quantile).collect(),
            budgets: budgets.iter().map(budget).collect(),
        };

        let patience = (limits.work as f64 / Limits::default().work as f64).max(1.0);
        let (level, budget) = (wanted.highest_level(), wanted.highest_budget());
        let is_enough = |total: &UBig, so_far: &Unreduced| {
            budget.as_ref().is_none_or(|budget| total > budget) && so_far.reaches(&level)
        };
        let exact = ladder.climb(patience * fractions, is_enough, limits)?;
        wanted.settle(&exact);
        if !wanted.is_settled() {
            let floats = wanted.floats(&ladder, patience * OPERATIONS, limits)?;
            wanted.settle(&floats);
        }
        if !wanted.is_settled() {
            self.bracket(&mut wanted, &amounts, patience, limits)?;
        }
        let mut found = wanted.quantiles.into_iter().filter_map(|row| Some(row.1?.mapped(&unit, &Fraction::ZERO)));
        let quantiles = levels.iter().map(|level| is_finite(level).then(|| found.next()).flatten()).collect();
        Ok((quantiles, wanted.budgets.into_iter().filter_map(|row| row.1).collect()))
    }
}
