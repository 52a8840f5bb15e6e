//! Collecting a set of items by inclusion and exclusion, with the subsets that have the same chance taken together.
//!
//! The chance of having them all in n deals is `Σ a(w)·(1 − w/total)^n`, where `a(w)` is the even subsets less the odd
//! ones among those of which a deal holds something with the chance `w/total`. The terms cancel, so what is not
//! exact is worked in fixed point with as many bits as that takes.

use std::collections::btree_map::{BTreeMap, Entry};

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::exact::{DenseVector, Fraction, product_cost, sum_by_key, words};
use crate::odds::wait::{Detail, LONGEST_SHOWN};
use crate::odds::{Count, Deadlines, Level, Time};
use crate::{LimitError, Limits, Meter, Number};

/// The bits that a value in fixed point keeps beyond those that cancel.
const SPARE_BITS: usize = 96;

/// The operations in handling one term, beside its products.
const TERM_COST: f64 = 60.0;

/// The units of work spent on a fraction before a rounded value will do.
const WORK_TRIED: u64 = 1;

/// The least and the greatest value that a figure can have.
type Bounds = (Fraction, Fraction);

pub(in crate::odds) struct Collection<'a> {
    /// Each `w` with its `a(w)`, where that is not 0.
    terms: Vec<(UBig, IBig)>,
    total: UBig,
    symbols: u64,
    /// Fewer deals than this are never enough.
    fewest: u64,
    /// The sum of the coefficients' sizes, which magnifies an error in each term.
    size: UBig,
    detail: Detail,
    limits: &'a Limits,
}

impl<'a> Collection<'a> {
    /// Each deal is one symbol. The chance of each wanted one is its weight, which is positive, over `total`.
    pub fn new(weights: &[UBig], total: &UBig, detail: Detail, limits: &'a Limits) -> Result<Self, LimitError> {
        let (mut terms, mut meter) = (vec![(UBig::ZERO, IBig::ONE)], Meter::new(limits));
        for (place, weight) in weights.iter().enumerate() {
            limits.allow_states(terms.len())?;
            meter.spend(terms.len() as f64 * (TERM_COST + place as f64 / 32.0), "collecting", place, weights.len())?;
            let shifted: Vec<_> = terms.iter().map(|(sum, ways)| (sum + weight, -ways)).collect();
            terms.extend(shifted);
            sum_by_key(&mut terms);
            terms.retain(|(_, ways)| !ways.is_zero());
        }
        let (size, symbols) = (terms.iter().map(|(_, ways)| ways.unsigned_abs()).sum(), weights.len() as u64);
        Ok(Self { terms, total: total.clone(), symbols, fewest: symbols, size, detail, limits })
    }

    /// A deal may hold several of the `items`, and each can come. `terms` has `a(w)` under each `w/total`.
    pub fn of_terms(
        mut terms: BTreeMap<Fraction, IBig>,
        items: usize,
        detail: Detail,
        limits: &'a Limits,
    ) -> Result<Self, LimitError> {
        terms.retain(|_, ways| !ways.is_zero());
        let chances = DenseVector::from_fractions(terms.keys());
        limits.allow_numbers(terms.len(), chances.denominator.bit_len())?;
        let size = terms.values().map(UnsignedAbs::unsigned_abs).sum();
        let terms = chances.numerators.into_iter().zip(terms.into_values()).collect();
        Ok(Self { terms, total: chances.denominator, symbols: items as u64, fewest: 1, size, detail, limits })
    }

    pub fn time(&self, deadlines: &Deadlines) -> Result<Time, LimitError> {
        let is_certain = self.terms[1].0 == self.total;
        let max = if is_certain { Count::Finite(1) } else { Count::Unbounded };
        let (mut known, meter) = (BTreeMap::new(), &mut Meter::new(self.limits));
        let quantile = |level: &Level| match *level {
            Level::CERTAIN => Ok(max),
            level => self.quantile(&level.fraction(), &mut known, meter),
        };
        let quantiles = deadlines.levels().iter().map(quantile).collect::<Result<Vec<_>, _>>()?;
        let chance = |deals| self.chance(deals, deadlines.is_for_plot, meter);
        let chances = deadlines.deals().into_iter().map(chance).collect::<Result<_, _>>()?;
        // A geometric wait of mean m has the mean square 2m² − m.
        let (mean, squares) = (self.sum_of_powers(1)?, self.sum_of_powers(2)?);
        let variance = |squares: &Fraction, mean: &Fraction| squares + squares - mean - mean * mean;
        Ok(Time {
            mean: Some(Number::between(&mean.0, &mean.1)),
            variance: Some(Number::between(&variance(&squares.0, &mean.1), &variance(&squares.1, &mean.0))),
            ..Time::new(deadlines, &quantiles, max, chances)
        })
    }

    /// `−Σ a(w)·(total/w)^power`, without the term at 0.
    fn sum_of_powers(&self, power: usize) -> Result<Bounds, LimitError> {
        let (terms, top) = (&self.terms[1..], self.total.pow(power));
        let exact = |limits: &Limits| {
            let (mut sum, mut meter) = (Fraction::ZERO, Meter::new(limits));
            for (place, (weight, ways)) in terms.iter().enumerate() {
                let cost = 10.0 * (TERM_COST + words(sum.denominator()) * words(&top));
                meter.foresee(cost * (terms.len() - place) as f64)?;
                meter.spend(cost, "collecting", place, terms.len())?;
                sum -= Fraction::from_parts(ways * &top, weight.pow(power));
            }
            Ok((sum.clone(), sum))
        };
        let rounded = || {
            // A variance can be as small as 1/total, and is a difference of terms as large as total².
            let bits = self.size.bit_len() + 3 * self.total.bit_len() + SPARE_BITS;
            let sum = terms.iter().map(|(weight, ways)| -ways * ((&top << bits) / weight.pow(power))).sum();
            Ok(around(sum, &self.size, bits))
        };
        self.exact_or(exact, rounded)
    }

    fn chance(&self, deals: u64, is_for_plot: bool, meter: &mut Meter) -> Result<Number, LimitError> {
        if deals < self.fewest {
            return Ok(Number::from_fraction(&Fraction::ZERO));
        }
        let rounded = || {
            let mut spare = SPARE_BITS;
            loop {
                let (low, high) = self.bounds(deals, spare, meter)?;
                if (&high - &low) * Fraction::from(1u128 << 64) < low {
                    return Ok(Number::between(&low, &high.min(Fraction::ONE)));
                }
                // So few deals may never be enough, and no number of bits would show that.
                if deals < self.symbols {
                    return Ok(Number::from_fraction(&self.exact_chance(deals, self.limits)?));
                }
                spare *= 2;
            }
        };
        let is_long = deals as f64 * self.total.bit_len() as f64 > 5.0 * LONGEST_SHOWN as f64;
        let exact = |limits: &Limits| match self.detail == Detail::Readable && (is_long || is_for_plot) {
            true => Err(LimitError::Digits(limits.digits)),
            false => Ok(Number::from_fraction(&self.exact_chance(deals, limits)?)),
        };
        self.exact_or(exact, rounded)
    }

    fn exact_or<T>(
        &self,
        exact: impl FnOnce(&Limits) -> Result<T, LimitError>,
        rounded: impl FnOnce() -> Result<T, LimitError>,
    ) -> Result<T, LimitError> {
        match self.detail {
            Detail::Exact => exact(self.limits),
            Detail::Readable => self.limits.with_work_at_most(WORK_TRIED).exact_or_floats(exact, |_| rounded()),
        }
    }

    /// `known` keeps the bounds that other quantiles have needed.
    fn quantile(
        &self,
        level: &Fraction,
        known: &mut BTreeMap<u64, Bounds>,
        meter: &mut Meter,
    ) -> Result<Count, LimitError> {
        let mut is_enough = |deals: u64| -> Result<bool, LimitError> {
            let (low, high) = match known.entry(deals) {
                Entry::Occupied(bounds) => bounds.into_mut(),
                Entry::Vacant(place) => place.insert(self.bounds(deals, SPARE_BITS, meter)?),
            };
            Ok(*low >= *level || *high >= *level && self.exact_chance(deals, self.limits)? >= *level)
        };
        let (mut too_few, mut enough) = (self.fewest - 1, self.fewest);
        while !is_enough(enough)? {
            if enough >> 56 > 0 {
                return Ok(Count::Unknown);
            }
            (too_few, enough) = (enough, 2 * enough);
        }
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            *(if is_enough(middle)? { &mut enough } else { &mut too_few }) = middle;
        }
        Ok(Count::Finite(enough))
    }

    fn exact_chance(&self, deals: u64, limits: &Limits) -> Result<Fraction, LimitError> {
        let bits = deals as f64 * self.total.bit_len() as f64;
        limits.allow_numbers(1, bits as usize)?;
        let cost = self.terms.len() as f64 * (TERM_COST + product_cost(bits / 64.0, bits / 64.0))
            + 3.0 * (bits / 64.0).powi(2);
        Meter::new(limits).charge(cost, "collecting", deals)?;
        let sum = self.terms.iter().map(|(weight, ways)| ways * (&self.total - weight).pow(deals as usize)).sum();
        Ok(Fraction::from_parts(sum, self.total.pow(deals as usize)))
    }

    /// The chance of having them all in `deals`, to about `spare` bits after the point.
    fn bounds(&self, deals: u64, spare: usize, meter: &mut Meter) -> Result<Bounds, LimitError> {
        // Each factor of a power is cut short once, and so is each product of them.
        let error = &self.size * deals * 2u8;
        let bits = error.bit_len() + spare;
        let each = TERM_COST + product_cost(bits as f64 / 64.0, bits as f64 / 64.0);
        meter.charge(2.0 * each * (self.terms.len() * deals.bit_len()) as f64, "collecting", deals)?;
        let power = |weight: &UBig| {
            let base = ((&self.total - weight) << bits) / &self.total;
            let mut power = base.clone();
            for bit in (0..deals.ilog2()).rev() {
                power = power.sqr() >> bits;
                if deals >> bit & 1 == 1 {
                    power = (power * &base) >> bits;
                }
            }
            power
        };
        Ok(around(self.terms.iter().map(|(weight, ways)| ways * power(weight)).sum(), &error, bits))
    }
}

/// `value` and `error` have `bits` bits after the point.
fn around(value: IBig, error: &UBig, bits: usize) -> Bounds {
    [&value - error, value + error].map(|end| Fraction::from_parts(end, UBig::ONE << bits)).into()
}
