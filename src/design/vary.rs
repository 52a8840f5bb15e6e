//! The values that a parameter runs over: `rolls=1..8`, `c=0.01..0.1:0.01` or `size=2,4,8`.

use std::str::FromStr;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};

use crate::exact::parse_number;
use crate::input::{NumberRange, SyntaxError, pointing};

/// The values among which a parameter is fitted.
pub(crate) enum Range {
    Real(f64, f64),
    Whole(f64, f64),
    Listed(Vec<f64>),
}

/// A sweep cuts a fractional range without a step into this many parts.
const DEFAULT_PARTS: u32 = 10;

/// A parameter and its values. It parses from `rolls=1..8`, `c=0.01..0.1:0.01` or `size=2,4,8`.
#[derive(Clone, Debug)]
pub struct Vary {
    pub(crate) name: String,
    pub(super) values: VariedValues,
}

#[derive(Clone, Debug)]
pub(super) enum VariedValues {
    Listed(Vec<String>),
    /// `is_whole` says that both ends were written as whole numbers.
    Range {
        first: BigRational,
        last: BigRational,
        step: Option<BigRational>,
        is_whole: bool,
    },
}

impl Vary {
    /// How many values a sweep takes.
    pub fn count(&self) -> u64 {
        match &self.values {
            VariedValues::Listed(values) => values.len() as u64,
            VariedValues::Range { first, last, .. } if first == last => 1,
            VariedValues::Range { first, last, .. } => {
                ((last - first) / self.step()).to_integer().to_u64().map_or(u64::MAX, |steps| steps.saturating_add(1))
            }
        }
    }

    /// The value at `place`, below [`Self::count`], as a setting takes it.
    pub(crate) fn value(&self, place: u64) -> String {
        match &self.values {
            VariedValues::Listed(values) => values[place as usize].clone(),
            VariedValues::Range { first, .. } => spelling(&(first + self.step() * BigInt::from(place))),
        }
    }

    /// The values as `fit` searches them. `None` if they are not all numbers.
    pub(crate) fn to_fit(&self) -> Option<Range> {
        match &self.values {
            VariedValues::Range { first, last, step: None, is_whole } => {
                let (low, high) = (first.to_f64()?, last.to_f64()?);
                // Nobody means only the two ends by `p=0..1`.
                Some(if *is_whole && high - low > 1.0 { Range::Whole(low, high) } else { Range::Real(low, high) })
            }
            _ => {
                let values = (0..self.count())
                    .take_while(|_| self.count() <= 10_000)
                    .map(|place| parse_number(&self.value(place)).ok()?.to_f64());
                values.collect::<Option<Vec<_>>>().filter(|values| !values.is_empty()).map(Range::Listed)
            }
        }
    }

    fn step(&self) -> BigRational {
        match &self.values {
            VariedValues::Range { step: Some(step), .. } => step.clone(),
            VariedValues::Range { first, last, is_whole: false, .. } => (last - first) / BigInt::from(DEFAULT_PARTS),
            _ => BigRational::one(),
        }
    }
}

/// A decimal where one is exact, and otherwise a fraction.
pub(super) fn spelling(value: &BigRational) -> String {
    let shifted = |places: usize| value * BigInt::from(10).pow(places as u32);
    match (0..=40).find(|&places| shifted(places).is_integer()) {
        Some(places @ 1..) => {
            let digits = format!("{:0>width$}", shifted(places).to_integer().abs().to_string(), width = places + 1);
            let (whole, decimals) = digits.split_at(digits.len() - places);
            format!("{}{whole}.{decimals}", if value.is_negative() { "-" } else { "" })
        }
        _ => value.to_string(),
    }
}

impl FromStr for Vary {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        const FORMS: &str = "write it like rolls=1..8, c=0.01..0.1:0.01 or size=2,4,8";
        let Some((name, values)) =
            text.split_once('=').filter(|(name, values)| !name.trim().is_empty() && !values.trim().is_empty())
        else {
            return Err(pointing(text, 0..text.len(), &format!("it needs a name and values; {FORMS}")));
        };
        let begin = name.len() + 1;
        let range = NumberRange::parse(values, |end| parse_number(end).map_err(|cause| format!("{cause}; {FORMS}")))
            .map_err(|(span, cause)| pointing(text, begin + span.start..begin + span.end, &cause))?;
        let Some(NumberRange { first, last, step }) = range else {
            let listed: Vec<String> =
                values.split(',').map(str::trim).filter(|value| !value.is_empty()).map(String::from).collect();
            let vary = Self { name: name.trim().into(), values: VariedValues::Listed(listed) };
            return if vary.count() > 0 {
                Ok(vary)
            } else {
                Err(pointing(text, begin..text.len(), &format!("the list is empty; {FORMS}")))
            };
        };
        let ends = values.split(':').next().unwrap_or(values).replacen("..", " ", 1);
        let is_whole = !ends.contains(['.', '/', '%']) && first.is_integer() && last.is_integer();
        Ok(Self { name: name.trim().into(), values: VariedValues::Range { first, last, step, is_whole } })
    }
}
