//! The distribution of a number, however it is worked out.

use crate::exact::{Fraction, WideFloat};
use crate::odds::OddsError;
use crate::odds::sums::Interval;
use crate::{Limits, Number};

/// `None` is infinite.
#[derive(Clone)]
pub(super) struct Summary {
    pub mean: Interval,
    pub variance: Interval,
    pub min: Option<Fraction>,
    pub max: Option<Fraction>,
}

/// The values below an amount, or up to it.
#[derive(Clone)]
pub(super) struct Cut {
    pub amount: Fraction,
    pub is_inclusive: bool,
}

impl Cut {
    /// The greatest whole number of `units` above `base` that is within it.
    pub fn in_units(&self, base: &Fraction, unit: &Fraction) -> dashu_int::IBig {
        let units = (&self.amount - base) / unit;
        if self.is_inclusive { units.floor() } else { units.ceil() - 1 }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct LawQuery<'a> {
    /// Each above 0 and below 1.
    pub levels: &'a [Fraction],
    pub cuts: &'a [Cut],
    /// If values are to be listed, the chance of those that may be left out.
    pub left_over: Option<f64>,
    pub is_exact: bool,
}

#[derive(Default)]
pub(super) struct LawFigures {
    pub quantiles: Vec<Interval>,
    /// The chance of each cut.
    pub within: Vec<Interval>,
    /// In rising order. It may stop short of what was wanted, if that is out of reach.
    pub listed: Vec<(Fraction, Number)>,
    pub is_complete: bool,
}

pub(super) trait Law {
    fn summary(&self) -> &Summary;
    fn find(&self, wanted: LawQuery, limits: &Limits) -> Result<LawFigures, OddsError>;
}

/// Values in rising order with their chances, and the chance of any that are missing.
pub(super) struct Listing {
    pub values: Vec<(Fraction, Interval)>,
    pub slack: f64,
}

impl Listing {
    /// `None` if a quantile may be among the values that are missing.
    pub fn found(&self, wanted: LawQuery) -> Option<LawFigures> {
        let mut so_far = Interval { low: Fraction::ZERO, high: WideFloat::from_f64(self.slack).to_fraction() };
        let mut running = vec![so_far.clone()];
        for (_, chance) in self.values.iter().filter(|_| !wanted.levels.is_empty() || !wanted.cuts.is_empty()) {
            so_far = so_far + chance.clone();
            running.push(so_far.clone());
        }
        let quantile = |level: &Fraction| {
            let first = |end: fn(&Interval) -> &Fraction| {
                let place = running.partition_point(|so_far| end(so_far) < level).checked_sub(1)?;
                self.values.get(place).map(|(amount, _)| amount.clone())
            };
            Some(Interval { low: first(|it| &it.high)?, high: first(|it| &it.low)? })
        };
        let within = |cut: &Cut| {
            let is_within =
                |(amount, _): &(Fraction, _)| *amount < cut.amount || cut.is_inclusive && *amount == cut.amount;
            running[self.values.partition_point(is_within)].clone()
        };
        let listed = self
            .values
            .iter()
            .map(|(amount, chance)| (amount.clone(), chance.clone().with_excess(self.slack).number()));
        Some(LawFigures {
            quantiles: wanted.levels.iter().map(quantile).collect::<Option<_>>()?,
            within: wanted.cuts.iter().map(within).collect(),
            listed: listed.filter(|_| wanted.left_over.is_some()).collect(),
            is_complete: self.slack == 0.0,
        })
    }
}

/// A number whose every value is known.
pub(super) struct Finite(Listing, Summary);

impl Finite {
    /// There must be at least one value, and their chances must sum to 1.
    pub fn new(mut values: Vec<(Fraction, Interval)>) -> Self {
        values.sort_by(|a, b| a.0.cmp(&b.0));
        values.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1 = kept.1.clone() + later.1.clone()).is_some());
        let (min, max) = (values[0].0.clone(), values[values.len() - 1].0.clone());
        let moment = |power: fn(Fraction) -> Fraction| {
            let terms = values.iter().map(|(amount, chance)| chance.mapped(&power(amount - &min), &Fraction::ZERO));
            terms.fold(Interval::exact(Fraction::ZERO), |sum, term| sum + term)
        };
        let (above, square) = (moment(|excess| excess), moment(|excess| excess.sqr()));
        let (mean, variance) = (above.mapped(&Fraction::ONE, &min), Interval::variance(square, &above));
        Self(Listing { values, slack: 0.0 }, Summary { mean, variance, min: Some(min), max: Some(max) })
    }
}

impl Law for Finite {
    fn summary(&self) -> &Summary {
        &self.1
    }

    fn find(&self, wanted: LawQuery, limits: &Limits) -> Result<LawFigures, OddsError> {
        Ok(self.0.found(wanted).ok_or(crate::LimitError::Work(limits.work))?)
    }
}
