//! A float with 128 bits of precision and an exponent that can't underflow.

use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Div, Mul, MulAssign};

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::UBig;

use super::Fraction;

/// A value that is not negative, and may be far too small or too large for a double.
///
/// Each operation truncates by less than one part in 2^125. Sums and products of chances never
/// cancel, so after 10^18 operations a result still has more correct digits than a double holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WideFloat {
    /// Zero, or with its top bit set.
    mantissa: u128,
    /// The value is `mantissa · 2^exponent`. It is 0 for zero.
    exponent: i64,
}

impl WideFloat {
    pub(crate) const ZERO: Self = Self { mantissa: 0, exponent: 0 };
    pub(crate) const ONE: Self = Self { mantissa: 1 << 127, exponent: -127 };

    fn new(mantissa: u128, exponent: i64) -> Self {
        if mantissa == 0 {
            return Self::ZERO;
        }
        let shift = mantissa.leading_zeros();
        Self { mantissa: mantissa << shift, exponent: exponent.saturating_sub(i64::from(shift)) }
    }

    pub(crate) fn from_integer(value: &UBig) -> Self {
        if let Ok(short) = u128::try_from(value) {
            return Self::new(short, 0);
        }
        let excess = value.bit_len().saturating_sub(128);
        Self::new(u128::try_from(value >> excess).expect("at most 128 bits are left"), excess as i64)
    }

    pub(crate) fn ratio(numerator: &UBig, denominator: &UBig) -> Self {
        Self::from_integer(numerator) / Self::from_integer(denominator)
    }

    /// Takes the size of `value`, without its sign.
    pub(crate) fn from_fraction(value: &Fraction) -> Self {
        Self::ratio(&value.numerator().unsigned_abs(), value.denominator())
    }

    /// Anything that is not positive and finite becomes zero.
    pub(crate) fn from_f64(value: f64) -> Self {
        if value > 0.0 && value.is_finite() {
            let (mantissa, exponent, _) = num_traits::Float::integer_decode(value);
            Self::new(mantissa.into(), exponent.into())
        } else {
            Self::ZERO
        }
    }

    pub(crate) fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    /// The nearest double: 0 or infinity if the value is out of a double's range.
    pub fn to_f64(self) -> f64 {
        // In two steps, so that neither power leaves the range before the product does.
        let exponent = self.exponent.clamp(-1400, 1400) as i32;
        let power = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
        // The lowest bit stands for all those below it, so the one rounding is right.
        let leading = (self.mantissa >> 64) as u64 | u64::from(self.mantissa as u64 != 0);
        leading as f64 * power(64) * power(exponent / 2) * power(exponent - exponent / 2)
    }

    /// The same value, whose numerator or denominator is as long as its exponent.
    pub(crate) fn to_fraction(self) -> Fraction {
        let (mantissa, shift) = (UBig::from(self.mantissa), self.exponent.unsigned_abs() as usize);
        if self.exponent < 0 { super::fraction(mantissa, UBig::ONE << shift) } else { (mantissa << shift).into() }
    }

    /// The logarithm to base ten, which is finite for every value but zero.
    pub fn log10(self) -> f64 {
        let (leading, power) = self.scientific();
        leading.log10() + power as f64
    }

    /// The value as `leading · 10^power`, with `leading` from 1 up to 10, or 0 for zero.
    pub fn scientific(self) -> (f64, i64) {
        if self.is_zero() {
            return (0.0, 0);
        }
        let guess = (self.exponent.saturating_add(127) as f64 * std::f64::consts::LOG10_2) as i64;
        let scale = Self::new(10, 0).pow(guess.unsigned_abs());
        let near_one = if guess < 0 { self * scale } else { self / scale }.to_f64();
        let correction = near_one.log10().floor() as i32;
        (near_one / 10f64.powi(correction), guess + i64::from(correction))
    }

    /// The natural logarithm.
    pub(crate) fn ln(self) -> f64 {
        match self.to_f64() {
            plain if plain.is_normal() => plain.ln(),
            _ => self.log10() * std::f64::consts::LN_10,
        }
    }

    /// The value rounded to 44 bits, as a key under which values that differ only by rounding mostly meet.
    pub(crate) fn coarse(self) -> (u64, i64) {
        let rounded = self + Self::new(1 << 83, self.exponent);
        ((rounded.mantissa >> 84) as u64, rounded.exponent)
    }

    pub(crate) fn pow(self, power: u64) -> Self {
        (0..u64::BITS - power.leading_zeros())
            .rev()
            .fold(Self::ONE, |result, bit| if power >> bit & 1 == 1 { result * result * self } else { result * result })
    }

    /// Right to a double's precision.
    pub(crate) fn sqrt(self) -> Self {
        let root = Self::from_f64(Self { exponent: self.exponent.rem_euclid(2), ..self }.to_f64().sqrt());
        Self::new(root.mantissa, root.exponent + self.exponent.div_euclid(2))
    }

    /// The difference, or zero if `other` is the larger. The error is relative to `self`.
    pub(crate) fn saturating_sub(self, other: Self) -> Self {
        if other >= self { Self::ZERO } else { Self::new(self.mantissa - other.aligned_to(self), self.exponent) }
    }

    /// `self − other` as a share of `other`, which must not be zero.
    pub(crate) fn excess_over(self, other: Self) -> f64 {
        let (size, sign) =
            if self >= other { (self.saturating_sub(other), 1.0) } else { (other.saturating_sub(self), -1.0) };
        sign * size.share_of(other)
    }

    /// `self / other` as a double, right to a few units in its last place, and far quicker than a division.
    pub(crate) fn share_of(self, other: Self) -> f64 {
        let scaled = Self { exponent: self.exponent.saturating_sub(other.exponent).saturating_sub(127), ..self };
        scaled.to_f64() / Self { exponent: -127, ..other }.to_f64()
    }

    /// The exact value, as a whole number and the power of two that it is multiplied by.
    pub(crate) fn parts(self) -> (UBig, i64) {
        (self.mantissa.into(), self.exponent)
    }

    /// The mantissa at the exponent of a value that is no smaller.
    fn aligned_to(self, larger: Self) -> u128 {
        let shift = u32::try_from(larger.exponent.saturating_sub(self.exponent)).unwrap_or(u32::MAX);
        self.mantissa.checked_shr(shift).unwrap_or(0)
    }
}

impl Ord for WideFloat {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |value: &Self| (!value.is_zero(), value.exponent, value.mantissa);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for WideFloat {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for WideFloat {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (smaller, larger) = if self < other { (self, other) } else { (other, self) };
        match larger.mantissa.overflowing_add(smaller.aligned_to(larger)) {
            (mantissa, false) => Self { mantissa, ..larger },
            (low, true) => Self { mantissa: 1 << 127 | low >> 1, exponent: larger.exponent + 1 },
        }
    }
}

impl AddAssign for WideFloat {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl AddAssign<&Self> for WideFloat {
    fn add_assign(&mut self, other: &Self) {
        *self = *self + *other;
    }
}

impl std::iter::Sum for WideFloat {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

impl Mul for WideFloat {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (_, high) = self.mantissa.carrying_mul(other.mantissa, 0);
        Self::new(high, self.exponent.saturating_add(other.exponent).saturating_add(128))
    }
}

impl MulAssign for WideFloat {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl num_traits::Zero for WideFloat {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        Self::is_zero(*self)
    }
}

impl num_traits::One for WideFloat {
    fn one() -> Self {
        Self::ONE
    }
}

impl Div for WideFloat {
    type Output = Self;

    /// # Panics
    /// If `other` is zero.
    fn div(self, other: Self) -> Self {
        // Most divisors are short whole numbers, for which two machine divisions do.
        if other.mantissa.trailing_zeros() >= 64 {
            let divisor = other.mantissa >> 64;
            let (high, rest) = (self.mantissa / divisor, self.mantissa % divisor);
            return Self::new(
                high << 63 | ((rest << 63) / divisor),
                self.exponent.saturating_sub(other.exponent) - 127,
            );
        }
        let quotient = Self::from_integer(&((UBig::from(self.mantissa) << 128) / other.mantissa));
        Self::new(quotient.mantissa, quotient.exponent + self.exponent.saturating_sub(other.exponent) - 128)
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;
    use crate::exact::fraction;

    #[test]
    fn a_huge_power_keeps_every_digit_of_a_double() {
        let ratio = fraction(47u8, 56u8);
        let (leading, power) = WideFloat::from_fraction(&ratio).pow(20_000).scientific();
        let shifted = ratio.pow(20_000) * Fraction::from(10u8).pow(-power as isize);
        assert_eq!(power, -1522);
        assert_relative_eq!(leading, shifted.to_f64().value(), max_relative = 1e-15);
    }

    #[test]
    fn arithmetic_agrees_with_doubles() {
        for (a, b) in [(0.75, 0.5), (1e300, 1e-3), (3.0, 3.0), (0.0, 2.0), (1e-300, 1e-7)] {
            let (x, y) = (WideFloat::from_f64(a), WideFloat::from_f64(b));
            assert_relative_eq!((x + y).to_f64(), a + b, epsilon = 0.0);
            assert_relative_eq!((x * y).to_f64(), a * b, epsilon = 0.0);
            assert_relative_eq!((x / y).to_f64(), a / b, epsilon = 0.0);
            assert_relative_eq!(x.saturating_sub(y).to_f64(), (a - b).max(0.0), epsilon = 0.0);
        }
    }
}
