//! From sums in whole numbers or in floats to figures that say how well they are known.

use std::cmp::Ordering;
use std::ops::{Add, Sub};

use dashu_int::UBig;

use crate::Number;
use crate::exact::{Fraction, Scalar, WideFloat, fraction};
use crate::odds::Level;

/// Fractions that a value is proved to lie between. They are equal if it is exact.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Interval {
    pub low: Fraction,
    pub high: Fraction,
}

impl Interval {
    pub fn exact(value: Fraction) -> Self {
        Self { low: value.clone(), high: value }
    }

    pub fn of(number: &Number) -> Self {
        let (low, high) = number.bounds();
        Self { low, high }
    }

    /// Raises the upper end.
    pub fn with_excess(self, excess: f64) -> Self {
        Self { high: self.high + WideFloat::from_f64(excess).to_fraction(), ..self }
    }

    /// A variance, from the mean square and the mean of the distance from any one point.
    pub fn variance(square: Self, mean: &Self) -> Self {
        let (first, second) = (mean.low.sqr(), mean.high.sqr());
        let holds_zero = mean.low <= Fraction::ZERO && mean.high >= Fraction::ZERO;
        let least = if holds_zero { Fraction::ZERO } else { first.clone().min(second.clone()) };
        Self { low: (square.low - first.max(second)).max(Fraction::ZERO), high: square.high - least }
    }

    /// `self · scale + offset`, for a scale that is not negative.
    pub fn mapped(&self, scale: &Fraction, offset: &Fraction) -> Self {
        Self { low: &self.low * scale + offset, high: &self.high * scale + offset }
    }

    /// Neither may be negative.
    pub fn times(&self, other: &Self) -> Self {
        Self { low: &self.low * &other.low, high: &self.high * &other.high }
    }

    /// This may not be negative, and `divisor` must be positive.
    pub fn over(&self, divisor: &Self) -> Self {
        Self { low: &self.low / &divisor.high, high: &self.high / &divisor.low }
    }

    pub fn number(&self) -> Number {
        Number::between(&self.low, &self.high)
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high }
    }
}

impl Sub for Interval {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { low: self.low - other.high, high: self.high - other.low }
    }
}

/// A kind of number, exact or floating, whose quotients can become figures. `roundings` is the most roundings that any
/// term of either sum went through, which bounds the error.
pub(in crate::odds) trait Reckoned: Scalar {
    fn interval(&self, divisor: &Self, roundings: f64) -> Interval {
        let value = self.to_wide() / divisor.to_wide();
        let error = value * WideFloat::from_f64((roundings + 4.0) * Self::EPSILON);
        Interval { low: value.saturating_sub(error).to_fraction(), high: (value + error).to_fraction() }
    }

    fn number(&self, divisor: &Self, roundings: f64) -> Number {
        self.interval(divisor, roundings).number()
    }
}

impl Reckoned for UBig {
    fn interval(&self, divisor: &Self, _: f64) -> Interval {
        Interval::exact(fraction(self.clone(), divisor.clone()))
    }
}

impl Reckoned for WideFloat {
    /// It may be too small to be written as a fraction, and it can't underflow, so its zero is exact.
    fn number(&self, divisor: &Self, _: f64) -> Number {
        if self.is_zero() { Number::from_fraction(&Fraction::ZERO) } else { Number::Rounded(self.over(divisor)) }
    }
}

impl Reckoned for f64 {}

/// The least number below `count` from which on something `holds`, by bisection. It is `count` if there is none.
pub(in crate::odds) fn first_where(count: u64, holds: impl Fn(u64) -> bool) -> u64 {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

/// Among `count` rising chances, the first that may reach `level` and the first that surely does. Either may be `count`.
pub(in crate::odds) fn first_reaching(count: u64, chance: impl Fn(u64) -> Number, level: Level) -> (u64, u64) {
    let level = level.fraction();
    let first = |end: fn((Ordering, Ordering)) -> Ordering| {
        first_where(count, |place| end(chance(place).orders(&level)).is_ge())
    };
    (first(|orders| orders.1), first(|orders| orders.0))
}

/// The mean and the mean square of t − `centre`, where t has the chance `ends[t] / denominator`.
///
/// With the median as the centre, a variance made from them loses nothing to cancellation.
pub(in crate::odds) fn moments_about<T: Reckoned>(
    centre: u64,
    ends: &[T],
    denominator: &T,
    roundings: f64,
) -> (Interval, Interval) {
    let mut sums = [T::ZERO; 3];
    for (deals, chance) in (0u64..).zip(ends) {
        let distance = T::whole(&deals.abs_diff(centre).into());
        let term = chance.times(&distance);
        sums[2] += &term.times(&distance);
        sums[usize::from(deals < centre)] += &term;
    }
    let [above, below, square] = sums.map(|sum| sum.interval(denominator, roundings + ends.len() as f64));
    (above - below, square)
}
