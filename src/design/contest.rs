//! The figures on which designs compete, and which designs no other beats.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use super::{Finding, Standing};
use crate::Number;
use crate::exact::WideFloat;
use crate::input::SyntaxError;
use crate::odds::{Count, Figure, Reading};

/// A design's figures, whatever kind of design it is.
pub(crate) trait DesignRow: Send + Sync + 'static {
    fn name(&self) -> &str;
    fn read(&self, figure: Figure) -> Reading;
    fn findings(&self) -> &[Finding];

    /// For a bound that a simulation leaves unknown, the most that it saw.
    fn longest_seen(&self, _: Figure) -> Option<u64> {
        None
    }

    /// Whether every requirement is met. `None` if there are none.
    fn passed(&self) -> Option<bool> {
        (!self.findings().is_empty()).then(|| self.findings().iter().all(|finding| finding.standing == Standing::Met))
    }
}

/// A figure to show and to compete on. It parses from `p99`, where lower is better, or `+value`, where higher is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Criterion {
    /// What is compared.
    pub figure: Figure,
    /// Whether more of it is wanted.
    pub is_higher_better: bool,
}

impl Criterion {
    pub(super) fn lower(figure: Figure) -> Self {
        Self { figure, is_higher_better: false }
    }
}

impl FromStr for Criterion {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let higher = text.trim().strip_prefix('+');
        Ok(Self { figure: higher.unwrap_or(text).parse()?, is_higher_better: higher.is_some() })
    }
}

impl fmt::Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_higher_better { "+" } else { "" }, self.figure)
    }
}

/// A value of either sign and any size, in its natural order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SignedSize {
    Least,
    Negative(Reverse<WideFloat>),
    Positive(WideFloat),
    Greatest,
}

impl SignedSize {
    fn new(size: WideFloat, is_negative: bool) -> Self {
        if is_negative && !size.is_zero() { Self::Negative(Reverse(size)) } else { Self::Positive(size) }
    }

    fn of(value: f64) -> Self {
        if value.is_finite() { Self::new(WideFloat::from_f64(value.abs()), value < 0.0) } else { Self::Greatest }
    }

    fn negated(self) -> Self {
        match self {
            Self::Least => Self::Greatest,
            Self::Negative(Reverse(size)) => Self::Positive(size),
            Self::Positive(size) => Self::new(size, true),
            Self::Greatest => Self::Least,
        }
    }
}

/// The least and the greatest that `row` can cost by `criterion`. An undefined figure is the worst of all.
fn costs(row: &impl DesignRow, criterion: Criterion) -> [SignedSize; 2] {
    let whole = |count: u64| SignedSize::of(if count == u64::MAX { f64::INFINITY } else { count as f64 });
    let mut ends = match row.read(criterion.figure) {
        Reading::Missing => return [SignedSize::Greatest; 2],
        Reading::Number(Number::Simulated { low, high, .. }) => [low, high].map(SignedSize::of),
        Reading::Number(value) => {
            let (size, error) = (value.wide(), value.error().unwrap_or(WideFloat::ZERO));
            [size.saturating_sub(error), size + error].map(|size| SignedSize::new(size, value.is_negative()))
        }
        Reading::Count(Count::Finite(count)) => [whole(count); 2],
        Reading::Count(Count::Estimated { low, high, .. }) => [low, high].map(whole),
        Reading::Count(Count::Unbounded) => [SignedSize::Greatest; 2],
        Reading::Count(Count::Unknown) => {
            [whole(row.longest_seen(criterion.figure).unwrap_or(0)), SignedSize::Greatest]
        }
    };
    if criterion.is_higher_better {
        ends = ends.map(SignedSize::negated);
    }
    ends.sort_unstable();
    ends
}

/// For each of `rows`, whether no other is surely better by one of the `criteria` without being surely worse by another.
pub(crate) fn unbeaten(rows: &[&impl DesignRow], criteria: &[Criterion]) -> Vec<bool> {
    let all = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(criteria.iter().map(|&one| costs(*row, one)))));
    let leads = |one: &[[SignedSize; 2]], other: &[[SignedSize; 2]]| {
        one.iter().zip(other).any(|(one, other)| one[1] < other[0])
    };
    all.iter().map(|own| !all.iter().any(|other| leads(other, own) && !leads(own, other))).collect()
}
