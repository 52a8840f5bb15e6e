//! A bound on one figure, such as `p99<=15`, and whether a value meets it.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use num_rational::BigRational;
use num_traits::{One, Signed};

use crate::exact::{from_rational, parse_number};
use crate::input::{SyntaxError, pointing};
use crate::odds::{Count, Figure, Reading};

/// Each sign with the orders that it accepts: less, equal, greater. Longer signs come before their beginnings.
const SIGNS: [(&str, [bool; 3]); 9] = [
    ("<=", [true, true, false]),
    (">=", [false, true, true]),
    ("==", [false, true, false]),
    ("!=", [true, false, true]),
    ("≤", [true, true, false]),
    ("≥", [false, true, true]),
    ("<", [true, false, false]),
    (">", [false, false, true]),
    ("=", [false, true, false]),
];

/// A bound on one figure. It parses from `p99<=15`, `rate=1/4` or `window(20)<1%`.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub(crate) figure: Figure,
    pub(crate) bound: BigRational,
    accepts: [bool; 3],
    written: String,
}

/// How a value stands with a requirement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// It meets it.
    Met,
    /// It doesn't.
    Broken,
    /// The value's interval holds the bound.
    TooClose,
    /// The figure is undefined, or a simulation can't give it.
    Unknown,
}

/// One requirement set against one model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// What was required.
    pub requirement: Requirement,
    /// The model's value.
    pub reading: Reading,
    /// Whether that will do.
    pub standing: Standing,
    /// Deals that break a bound on the longest drought or streak.
    pub example: Option<Vec<String>>,
}

impl Requirement {
    pub(crate) fn standing(&self, reading: &Reading) -> Standing {
        let Some((lowest, highest)) = self.orders(reading) else { return Standing::Unknown };
        let possible = &self.accepts[(lowest as i8 + 1) as usize..=(highest as i8 + 1) as usize];
        match (possible.contains(&true), possible.contains(&false)) {
            (true, false) => Standing::Met,
            (true, true) => Standing::TooClose,
            (false, _) => Standing::Broken,
        }
    }

    /// Whether only the bound itself will do.
    pub(crate) fn is_equation(&self) -> bool {
        self.accepts == [false, true, false]
    }

    pub(super) fn wants_more(&self) -> bool {
        self.accepts[2] && !self.accepts[0]
    }

    /// The least whole value that is too large, if large values are refused.
    pub(crate) fn least_excess(&self) -> Option<u64> {
        let least = if self.accepts[1] { self.bound.floor() + BigRational::one() } else { self.bound.ceil() };
        u64::try_from(least.to_integer()).ok().filter(|_| !self.accepts[2])
    }

    /// How the lowest and the highest value that `reading` may stand for compare with the bound.
    pub(crate) fn orders(&self, reading: &Reading) -> Option<(Ordering, Ordering)> {
        let bound = from_rational(&self.bound);
        let whole = |value: u64| crate::exact::Fraction::from(value).cmp(&bound);
        Some(match reading {
            Reading::Number(value) => value.orders(&bound),
            Reading::Count(Count::Finite(value)) => (whole(*value), whole(*value)),
            Reading::Count(Count::Estimated { low, high, .. }) => (whole(*low), whole(*high)),
            Reading::Count(Count::Unbounded) => (Ordering::Greater, Ordering::Greater),
            Reading::Count(Count::Unknown) | Reading::Missing => return None,
        })
    }
}

impl FromStr for Requirement {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let point = |first: usize, end: usize, cause: String| pointing(text, first..end, &cause);
        let signs = SIGNS.iter().filter_map(|&(sign, accepts)| Some((text.find(sign)?, sign, accepts)));
        let Some((place, sign, accepts)) = signs.min_by_key(|(place, ..)| *place) else {
            let cause = text.parse::<Figure>().err().map_or(String::new(), |unknown| format!("; and {unknown}"));
            return Err(point(
                text.len(),
                text.len(),
                format!("a sign and a value are missing, as in 'p99<=15'. In a shell, < and > need quotes{cause}"),
            ));
        };
        let figure: Figure = text[..place].parse().map_err(|SyntaxError(cause)| point(0, place, cause))?;
        let at_value = |cause: String| point(place + sign.len(), text.len(), cause);
        let bound = parse_number(&text[place + sign.len()..]).map_err(|cause| at_value(cause.to_string()))?;
        if bound.is_negative() && !figure.is_amount() {
            return Err(at_value(format!("{figure} is never negative")));
        }
        if figure.is_chance() && bound > BigRational::one() {
            return Err(at_value(format!("{figure} is a chance, from 0 to 1; a percentage needs its % sign")));
        }
        if !figure.is_chance() && text.trim_end().ends_with('%') {
            return Err(at_value(format!("{figure} is not a chance, so it takes no percentage")));
        }
        Ok(Self { figure, bound, accepts, written: text.trim().into() })
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}
