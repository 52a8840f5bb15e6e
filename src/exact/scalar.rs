//! The numbers that chances are held in, so that a question is written once for whole numbers and for floats.

use std::ops::AddAssign;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{WideFloat, gcd, lcm, product_cost, words};

/// A number that is not negative. Whole numbers need a denominator beside them, and the defaults are for floats.
pub(crate) trait Scalar: Clone + PartialEq + Send + Sync + for<'a> AddAssign<&'a Self> {
    const ZERO: Self;
    const ONE: Self;
    /// A bound on the relative error of one operation. It is 0 for whole numbers.
    const EPSILON: f64;
    /// The operations in a product and a sum of short values, in a sparse step on one x86-64 core.
    const COST: f64;

    fn whole(value: &UBig) -> Self;

    fn to_wide(&self) -> WideFloat;

    fn times(&self, other: &Self) -> Self;

    /// `divisor` must go into it, as it does into a [`Self::common_multiple`].
    fn over(&self, divisor: &Self) -> Self;

    /// `weight / total`. A whole number gives it as a multiple of `1 / common`, which `total` must go into.
    fn chance(weight: &UBig, total: &UBig, common: &UBig) -> Self;

    /// Divides by as much of `total` as it can, and returns the rest of `total` too.
    fn cancelled(&self, total: &UBig) -> (Self, Self) {
        (self.over(&Self::whole(total)), Self::ONE)
    }

    /// Whether it is a whole multiple of `total`.
    fn covers(&self, _total: &UBig) -> bool {
        false
    }

    fn common_multiple(&self, _: &Self) -> Self {
        Self::ONE
    }

    /// A factor of both that is worth cancelling.
    fn common_factor(&self, _: &Self) -> Option<Self> {
        None
    }

    /// The bits that a limit must count.
    fn bits(&self) -> usize {
        0
    }

    /// The operations in a product and a sum.
    fn cost_with(&self, _: &Self) -> f64 {
        Self::COST
    }

    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    /// Whether it is zero, or so near underflow that working with it would be slow.
    fn is_negligible(&self) -> bool {
        self.is_zero()
    }
}

impl Scalar for UBig {
    const ZERO: Self = UBig::ZERO;
    const ONE: Self = UBig::ONE;
    const EPSILON: f64 = 0.0;
    const COST: f64 = 20.0;

    fn whole(value: &UBig) -> Self {
        value.clone()
    }

    fn to_wide(&self) -> WideFloat {
        WideFloat::from_integer(self)
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn chance(weight: &UBig, total: &UBig, common: &UBig) -> Self {
        weight * (common / total)
    }

    fn cancelled(&self, total: &UBig) -> (Self, Self) {
        match gcd(&(self % total), total) {
            common if common.is_one() => (self.clone(), total.clone()),
            common => (self / &common, total / common),
        }
    }

    fn covers(&self, total: &UBig) -> bool {
        self.is_multiple_of(total)
    }

    fn common_multiple(&self, other: &Self) -> Self {
        lcm(self, other)
    }

    fn common_factor(&self, other: &Self) -> Option<Self> {
        Some(gcd(self, other)).filter(|factor| !factor.is_one())
    }

    fn bits(&self) -> usize {
        self.bit_len()
    }

    fn cost_with(&self, other: &Self) -> f64 {
        product_cost(words(self), words(other)) + words(self)
    }
}

impl Scalar for WideFloat {
    const ZERO: Self = WideFloat::ZERO;
    const ONE: Self = WideFloat::ONE;
    const EPSILON: f64 = 1e-37;
    const COST: f64 = 8.0;

    fn whole(value: &UBig) -> Self {
        Self::from_integer(value)
    }

    fn to_wide(&self) -> WideFloat {
        *self
    }

    fn times(&self, other: &Self) -> Self {
        *self * *other
    }

    fn over(&self, divisor: &Self) -> Self {
        if *divisor == Self::ONE { *self } else { *self / *divisor }
    }

    fn chance(weight: &UBig, total: &UBig, _: &UBig) -> Self {
        Self::ratio(weight, total)
    }
}

impl Scalar for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const EPSILON: f64 = f64::EPSILON;
    const COST: f64 = 1.5;

    fn whole(value: &UBig) -> Self {
        value.to_f64().value()
    }

    fn to_wide(&self) -> WideFloat {
        WideFloat::from_f64(*self)
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn chance(weight: &UBig, total: &UBig, _: &UBig) -> Self {
        match (u64::try_from(weight), u64::try_from(total)) {
            (Ok(weight), Ok(total @ ..=0x20_0000_0000_0000)) => weight as f64 / total as f64,
            _ => WideFloat::ratio(weight, total).to_f64(),
        }
    }

    fn is_negligible(&self) -> bool {
        *self < Self::NEGLIGIBLE
    }
}

/// A scalar that can be subtracted from. One that carries a relative error is not.
pub(crate) trait Subtract: Scalar {
    /// Subtracts, stopping at zero.
    fn take_away(&mut self, other: &Self);
}

impl Subtract for UBig {
    fn take_away(&mut self, other: &Self) {
        if *self > *other { *self -= other } else { *self = UBig::ZERO }
    }
}

impl Subtract for WideFloat {
    fn take_away(&mut self, other: &Self) {
        *self = self.saturating_sub(*other);
    }
}

impl Subtract for f64 {
    fn take_away(&mut self, other: &Self) {
        *self = (*self - other).max(0.0);
    }
}

/// A scalar that is rounded, and doesn't say by how much.
pub(crate) trait Float: Subtract + Copy {
    /// A value below this may be dropped.
    const NEGLIGIBLE: f64;

    fn from_wide(value: WideFloat) -> Self;
}

impl Float for WideFloat {
    const NEGLIGIBLE: f64 = 0.0;

    fn from_wide(value: WideFloat) -> Self {
        value
    }
}

impl Float for f64 {
    const NEGLIGIBLE: f64 = 1e-280;

    fn from_wide(value: WideFloat) -> Self {
        value.to_f64()
    }
}
