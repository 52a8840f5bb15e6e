//! The fraction of the inner loops, and its conversions to and from the public one.

use dashu_base::{BitTest, Gcd, Sign};
use dashu_int::{IBig, UBig};
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Signed;

/// Always in lowest terms. Small values need no allocation, and the gcd is Lehmer's.
pub(crate) type Fraction = dashu_ratio::RBig;

/// `numerator / denominator` in lowest terms. The denominator must not be zero.
pub(crate) fn fraction(numerator: impl Into<UBig>, denominator: impl Into<UBig>) -> Fraction {
    Fraction::from_parts(IBig::from(numerator.into()), denominator.into())
}

/// Unlike dashu's own, this takes two zeros.
pub(crate) fn gcd(a: &UBig, b: &UBig) -> UBig {
    if a.is_zero() { b.clone() } else { a.gcd(b) }
}

/// Both must be positive.
pub(crate) fn lcm(a: &UBig, b: &UBig) -> UBig {
    if a == b || b.is_one() { a.clone() } else { a * (b / gcd(a, b)) }
}

/// The length in machine words, for estimates of cost.
pub(crate) fn words(value: &UBig) -> f64 {
    (value.bit_len() / 64 + 1) as f64
}

pub(super) fn to_integer(magnitude: &UBig) -> BigInt {
    BigInt::from(BigUint::from_bytes_le(&magnitude.to_le_bytes()))
}

pub(crate) fn to_rational(value: &Fraction) -> BigRational {
    let (sign, magnitude) = value.numerator().clone().into_parts();
    let numerator = if sign == Sign::Negative { -to_integer(&magnitude) } else { to_integer(&magnitude) };
    BigRational::new_raw(numerator, to_integer(value.denominator()))
}

/// The denominator must not be zero.
pub(crate) fn from_rational(value: &BigRational) -> Fraction {
    let convert = |part: &BigInt| UBig::from_le_bytes(&part.magnitude().to_bytes_le());
    let size = fraction(convert(value.numer()), convert(value.denom()));
    if value.is_negative() { -size } else { size }
}

/// Fractions with different denominators grow as they are added, so they are added two by two, while most are short.
pub(crate) fn sum_of(terms: Vec<Fraction>) -> Fraction {
    in_pairs(terms, |one, other| one + other).unwrap_or_default()
}

/// As [`sum_of`].
pub(crate) fn product_of(factors: Vec<Fraction>) -> Fraction {
    in_pairs(factors, |one, other| one * other).unwrap_or(Fraction::ONE)
}

fn in_pairs(mut terms: Vec<Fraction>, join: fn(&Fraction, &Fraction) -> Fraction) -> Option<Fraction> {
    while terms.len() > 1 {
        terms = terms
            .chunks(2)
            .map(|pair| pair.get(1).map_or_else(|| pair[0].clone(), |other| join(&pair[0], other)))
            .collect();
    }
    terms.pop()
}
