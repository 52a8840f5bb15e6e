//! The digits that lifting has found, and the numerators that they stand for.

use dashu_base::{BitTest, Sign};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

use super::radix::Radix;
use super::reconstruct::reconstruct_within;
use crate::exact::{DenseVector, map_indices, product_cost};

/// A denominator may turn out to lack a factor of this many bits.
const LACKING_BITS: usize = 32;

/// Digits past the longest numerator. A residue that is not a numerator has them all zero one time in 2^96.
pub(super) const SPARE_BITS: usize = LACKING_BITS + 96;

/// Step by step, a digit of each unknown.
pub(super) struct DigitTable {
    pub size: usize,
    pub base: u32,
    pub digits: Vec<i32>,
}

impl DigitTable {
    /// The operations in turning `steps` digits of every unknown into numbers.
    pub fn conversion_cost(size: usize, steps: usize) -> f64 {
        let half = words_in(steps) / 2.0;
        size as f64 * (2.5 * product_cost(half, half) + 15.0 * steps as f64)
    }

    /// The further operations in [`Self::times`].
    pub fn scaling_cost(size: usize, steps: usize) -> f64 {
        3.0 * size as f64 * product_cost(words_in(steps), words_in(steps))
    }

    /// Each unknown's lowest `steps` digits as a number.
    pub fn values(&self, steps: usize) -> Vec<IBig> {
        let radix = Radix::new(self.base, steps);
        let column =
            |unknown: usize| Vec::from_iter(self.digits[unknown..].iter().step_by(self.size).take(steps).copied());
        map_indices(self.size, Self::conversion_cost(self.size, steps), |unknown| radix.value(&column(unknown)))
    }

    /// A solution that isn't negative, given most of its `denominator`, over which no numerator passes `bits`.
    ///
    /// `steps` digits must hold [`SPARE_BITS`] more than that. `None` if too much of the denominator is lacking.
    pub fn times(&self, denominator: &UBig, bits: usize, steps: usize) -> Option<DenseVector> {
        let modulus = UBig::from(self.base).pow(steps);
        let (ring, values) = (ConstDivisor::new(modulus.clone()), self.values(steps));
        let mut numerators = map_indices(self.size, Self::scaling_cost(self.size, steps), |unknown| {
            match (&values[unknown] * denominator).into_parts() {
                (Sign::Negative, size) => (&modulus - size % &ring) % &ring,
                (Sign::Positive, size) => size % &ring,
            }
        });
        let mut lacking = UBig::ONE;
        while let Some(fractional) = numerators.iter().find(|value| value.bit_len() > bits + LACKING_BITS) {
            let (_, factor) = reconstruct_within(fractional, &modulus, bits + LACKING_BITS, LACKING_BITS)?;
            lacking *= &factor;
            if factor.is_one() || lacking.bit_len() > LACKING_BITS {
                return None;
            }
            numerators.iter_mut().for_each(|value| *value = (&*value * &factor) % &ring);
        }
        Some(DenseVector { numerators, denominator: denominator * lacking })
    }
}

fn words_in(steps: usize) -> f64 {
    steps as f64 * 28.0 / 64.0
}
