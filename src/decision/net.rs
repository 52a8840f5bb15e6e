//! The difference of two amounts that are not negative, in whole numbers or in floats that know their error.

use std::cmp::Ordering;

use dashu_base::{BitTest, Sign};
use dashu_int::UBig;

use crate::chain::Chain;
use crate::exact::{Approximate, DenseVector, Quantity, Scalar, WideFloat, fraction};
use crate::limits::NUMERIC_AT_BEST;
use crate::{LimitError, Limits, Number};

#[derive(Clone, Debug)]
pub(super) enum Net {
    Whole { sign: Sign, size: UBig },
    Float { sign: Sign, size: WideFloat, error: WideFloat },
}

impl Net {
    pub const ZERO: Self = Self::Whole { sign: Sign::Positive, size: UBig::ZERO };

    /// How it compares with zero. A float that may be zero is taken to be.
    pub fn order(&self) -> Ordering {
        match self {
            Self::Whole { size, .. } if size.is_zero() => Ordering::Equal,
            Self::Float { size, error, .. } if size <= error => Ordering::Equal,
            Self::Whole { sign, .. } | Self::Float { sign, .. } => sign.cmp(&(*sign * Sign::Negative)),
        }
    }

    /// Its size, and the most by which that is off.
    pub fn in_floats(&self) -> (WideFloat, WideFloat) {
        match *self {
            Self::Whole { ref size, .. } => (size.to_wide(), WideFloat::ZERO),
            Self::Float { size, error, .. } => (size, error),
        }
    }

    /// Over its denominator. A fraction is rounded if that has more than `most_bits`.
    pub fn number(&self, denominator: &UBig, most_bits: usize) -> Number {
        let (sign, size) = match *self {
            Self::Whole { sign, ref size }
                if size.is_zero() || size == denominator || denominator.bit_len() <= most_bits =>
            {
                return Number::from_fraction(&(fraction(size.clone(), denominator.clone()) * sign));
            }
            Self::Whole { sign, ref size } => (sign, Number::Rounded(WideFloat::ratio(size, denominator))),
            Self::Float { sign, size, error } => {
                let error = error.max(size * WideFloat::from_f64(NUMERIC_AT_BEST));
                let denominator = denominator.to_wide();
                (sign, Quantity::float(size / denominator, error / denominator).number())
            }
        };
        if sign == Sign::Negative { Number::Negative(size.into()) } else { size }
    }
}

/// What the search for a policy needs of its numbers. Every denominator in floats is 1.
pub(super) trait Precision: Scalar {
    const IS_EXACT: bool;

    fn net(plus: Self, minus: Self) -> Net;

    fn is_below(&self, other: &Self) -> bool;

    fn as_denominator(&self) -> UBig;

    /// See [`Chain::weighted_totals`].
    fn totals(
        chain: &Chain,
        sources: Vec<Self>,
        stop: &[bool],
        limits: &Limits,
    ) -> Result<DenseVector<Self>, LimitError>;
}

impl Precision for UBig {
    const IS_EXACT: bool = true;

    fn net(plus: Self, minus: Self) -> Net {
        match plus >= minus {
            true => Net::Whole { sign: Sign::Positive, size: plus - minus },
            false => Net::Whole { sign: Sign::Negative, size: minus - plus },
        }
    }

    fn is_below(&self, other: &Self) -> bool {
        self < other
    }

    fn as_denominator(&self) -> UBig {
        self.clone()
    }

    fn totals(chain: &Chain, sources: Vec<Self>, stop: &[bool], limits: &Limits) -> Result<DenseVector, LimitError> {
        chain.weighted_totals(&sources, stop, limits)
    }
}

impl Precision for Approximate {
    const IS_EXACT: bool = false;

    fn net(plus: Self, minus: Self) -> Net {
        let error = plus.absolute_error() + minus.absolute_error();
        match plus.value >= minus.value {
            true => Net::Float { sign: Sign::Positive, size: plus.value.saturating_sub(minus.value), error },
            false => Net::Float { sign: Sign::Negative, size: minus.value.saturating_sub(plus.value), error },
        }
    }

    fn is_below(&self, other: &Self) -> bool {
        self.value < other.value
    }

    fn as_denominator(&self) -> UBig {
        UBig::ONE
    }

    fn totals(
        chain: &Chain,
        sources: Vec<Self>,
        stop: &[bool],
        limits: &Limits,
    ) -> Result<DenseVector<Self>, LimitError> {
        Ok(DenseVector { numerators: chain.weighted_totals_wide(sources, stop, limits)?, denominator: Self::ONE })
    }
}
