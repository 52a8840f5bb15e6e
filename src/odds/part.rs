//! The figures that every time has.

use std::fmt;

use super::{Count, Deadlines, Level, Time};
use crate::Number;
use crate::input::parse_count;

/// A figure's value in one answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reading {
    /// A chance or a mean.
    Number(Number),
    /// A number of deals. An infinite mean is [`Count::Unbounded`] too.
    Count(Count),
    /// It is undefined, or was left out.
    Missing,
}

/// One figure of a [`Time`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// [`Time::mean`].
    Mean,
    /// [`Time::p50`].
    P50,
    /// [`Time::p90`].
    P90,
    /// [`Time::p99`].
    P99,
    /// [`Time::max`].
    Max,
    /// [`Time::within`].
    Within,
    /// [`Time::variance`].
    Variance,
    /// One of [`Time::chances`].
    By(u64),
    /// One of [`Time::sure`].
    Sure(Level),
}

const NAMED: [(&str, Part); 7] = [
    ("mean", Part::Mean),
    ("variance", Part::Variance),
    ("p50", Part::P50),
    ("p90", Part::P90),
    ("p99", Part::P99),
    ("max", Part::Max),
    ("within", Part::Within),
];

impl Part {
    /// The parts that `deadlines` give a time, as they would be listed.
    pub(crate) fn all(deadlines: &Deadlines) -> Vec<Self> {
        let mut parts: Vec<Self> = NAMED.iter().map(|(_, part)| *part).collect();
        parts.retain(|part| *part != Self::Within || deadlines.game.is_some());
        parts.extend(deadlines.within.iter().map(|&deals| Self::By(deals)));
        parts.extend(deadlines.sure.iter().map(|&level| Self::Sure(level)));
        parts
    }

    /// Reads what follows the dot in `wait(7).within(700)`. `None` if it is no part.
    pub(super) fn parse(suffix: &str) -> Option<Result<Self, String>> {
        let argument = |name: &str| suffix.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')');
        if let Some((_, part)) = NAMED.iter().find(|(name, _)| *name == suffix || suffix.is_empty()) {
            Some(Ok(*part))
        } else if let Some(deals) = argument("within") {
            Some(parse_count(deals).map(Self::By).map_err(|cause| cause.0))
        } else if let Some(percent) = argument("sure") {
            Some(percent.parse::<Level>().map(Self::Sure).map_err(|cause| cause.0))
        } else {
            Some(Level::from_name(suffix)?.map(Self::Sure).map_err(String::from))
        }
    }

    pub(crate) fn is_chance(self) -> bool {
        matches!(self, Self::Within | Self::By(_))
    }

    /// Its value in `time`, which is missing unless it was asked for.
    pub fn read(self, time: &Time) -> Reading {
        let reading = match self {
            Self::Mean | Self::Variance if time.mean.is_none() => Some(Reading::Count(Count::Unbounded)),
            Self::Mean => time.mean.clone().map(Reading::Number),
            Self::Variance => time.variance.clone().map(Reading::Number),
            Self::P50 => Some(Reading::Count(time.p50)),
            Self::P90 => Some(Reading::Count(time.p90)),
            Self::P99 => Some(Reading::Count(time.p99)),
            Self::Max => Some(Reading::Count(time.max)),
            Self::Within => time.within.clone().map(Reading::Number),
            Self::By(deals) => time.chances.iter().find(|row| row.0 == deals).map(|row| Reading::Number(row.1.clone())),
            Self::Sure(level) => time.sure.iter().find(|row| row.0 == level).map(|row| Reading::Count(row.1)),
        };
        reading.unwrap_or(Reading::Missing)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::By(deals) => write!(f, "within({deals})"),
            Self::Sure(level) => write!(f, "sure({level})"),
            _ => f.write_str(NAMED.iter().find(|(_, part)| part == self).map_or("", |(name, _)| name)),
        }
    }
}
