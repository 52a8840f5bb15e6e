//! Floats that carry a proved error, so that every figure made from them has one too.

use std::ops::AddAssign;

use dashu_int::UBig;

use super::bounds::ROUNDED_ERROR;
use super::{Fraction, Number, Scalar, WideFloat};

/// Covers the truncations of up to 10^12 operations on [`WideFloat`]s, which are not counted one by one.
const TRUNCATION: f64 = 1e-25;

/// A float and its relative error. Nothing is subtracted from one, so the error stays relative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Approximate {
    pub value: WideFloat,
    pub error: f64,
}

impl Approximate {
    pub fn absolute_error(&self) -> WideFloat {
        self.value * WideFloat::from_f64((self.error + TRUNCATION).min(f64::MAX))
    }
}

impl AddAssign<&Self> for Approximate {
    fn add_assign(&mut self, other: &Self) {
        *self = Self { value: self.value + other.value, error: self.error.max(other.error) };
    }
}

impl Scalar for Approximate {
    const ZERO: Self = Self { value: WideFloat::ZERO, error: 0.0 };
    const ONE: Self = Self { value: WideFloat::ONE, error: 0.0 };
    const EPSILON: f64 = WideFloat::EPSILON;
    const COST: f64 = WideFloat::COST;

    fn whole(value: &UBig) -> Self {
        Self { value: WideFloat::from_integer(value), error: 0.0 }
    }

    fn to_wide(&self) -> WideFloat {
        self.value
    }

    fn times(&self, other: &Self) -> Self {
        Self { value: self.value * other.value, error: compounded(self.error, other.error) }
    }

    fn over(&self, divisor: &Self) -> Self {
        let inverse_error = divisor.error / (1.0 - divisor.error).max(0.0);
        Self { value: self.value.over(&divisor.value), error: compounded(self.error, inverse_error) }
    }

    fn chance(weight: &UBig, total: &UBig, _: &UBig) -> Self {
        Self { value: WideFloat::ratio(weight, total), error: 0.0 }
    }

    fn is_zero(&self) -> bool {
        self.value.is_zero()
    }
}

/// The relative error of a product.
pub(crate) fn compounded(first: f64, second: f64) -> f64 {
    first + second + first * second
}

/// One figure on its way to being a [`Number`]: a fraction, or a float with an absolute error.
#[derive(Clone, Debug)]
pub(crate) enum Quantity {
    Exact(Fraction),
    Float { value: WideFloat, error: WideFloat },
}

impl From<Approximate> for Quantity {
    fn from(approximate: Approximate) -> Self {
        Self::float(approximate.value, approximate.absolute_error())
    }
}

impl std::iter::Sum for Quantity {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum.plus(&term))
    }
}

impl Quantity {
    pub const ZERO: Self = Self::Exact(Fraction::ZERO);
    pub const ONE: Self = Self::Exact(Fraction::ONE);

    /// A [`WideFloat`] can't underflow, so a zero with no error is exact.
    pub fn float(value: WideFloat, error: WideFloat) -> Self {
        if value.is_zero() && error.is_zero() { Self::ZERO } else { Self::Float { value, error } }
    }

    pub fn exact(&self) -> Option<&Fraction> {
        if let Self::Exact(value) = self { Some(value) } else { None }
    }

    pub fn is_zero(&self) -> bool {
        self.exact().is_some_and(Fraction::is_zero)
    }

    /// The value and its error. A fraction's is that of turning it into a float.
    pub fn in_floats(&self) -> (WideFloat, WideFloat) {
        match *self {
            Self::Float { value, error } => (value, error),
            Self::Exact(ref value) => {
                let value = WideFloat::from_fraction(value);
                (value, value * WideFloat::from_f64(4.0 * WideFloat::EPSILON))
            }
        }
    }

    /// Whether its relative error is at most `error`.
    pub fn is_within(&self, error: f64) -> bool {
        let (value, own) = self.in_floats();
        own <= value * WideFloat::from_f64(error)
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a + b, |(a, a_error), (b, b_error)| (a + b, a_error + b_error))
    }

    /// The true difference must not be negative.
    pub fn minus(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a - b, |(a, a_error), (b, b_error)| (a.saturating_sub(b), a_error + b_error))
    }

    pub fn times(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a * b, |(a, a_error), (b, b_error)| (a * b, a * b_error + (b + b_error) * a_error))
    }

    /// In floats. `None` if `divisor` may be zero.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        let (value, error) = divisor.in_floats();
        let inverse =
            (value > error).then(|| Approximate::ONE.over(&Approximate { value, error: error.share_of(value) }))?;
        Some(self.times(&inverse.into()))
    }

    fn combined(
        &self,
        other: &Self,
        exactly: impl Fn(&Fraction, &Fraction) -> Fraction,
        in_floats: impl Fn((WideFloat, WideFloat), (WideFloat, WideFloat)) -> (WideFloat, WideFloat),
    ) -> Self {
        if let (Self::Exact(first), Self::Exact(second)) = (self, other) {
            return Self::Exact(exactly(first, second));
        }
        let (value, error) = in_floats(self.in_floats(), other.in_floats());
        Self::float(value, error)
    }

    pub fn number(&self) -> Number {
        match *self {
            Self::Exact(ref value) => Number::from_fraction(value),
            Self::Float { value, .. } if self.is_within(ROUNDED_ERROR) => Number::Rounded(value),
            Self::Float { value, error } => Number::numeric(value, error),
        }
    }
}
