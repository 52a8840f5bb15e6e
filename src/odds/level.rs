//! The levels of quantiles, and what is asked of every time.

use std::fmt;
use std::str::FromStr;

use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};

use crate::exact::{Fraction, fraction, parse_number};
use crate::input::SyntaxError;

/// A quantile's level is a whole number of these parts.
const PARTS: u64 = 1_000_000_000;

/// A quantile's level, above 0 and at most 1. It parses from, and displays as, a percentage: `75` or `99.9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u64);

impl Level {
    pub(crate) const CERTAIN: Self = Self(PARTS);

    /// The ends of what a plot of a distribution shows.
    pub(crate) const TAILS: [Self; 2] = [Self(PARTS / 1_000), Self(PARTS - PARTS / 1_000)];

    pub(crate) const fn percent(percent: u64) -> Self {
        Self(percent * (PARTS / 100))
    }

    pub(crate) fn from_percent(percent: &BigRational) -> Option<Self> {
        let parts = percent * BigRational::from_integer((PARTS / 100).into());
        let whole = parts.to_integer().to_u64().filter(|_| parts.is_integer() && parts.is_positive())?;
        (whole <= PARTS).then_some(Self(whole))
    }

    /// The nearest one that is neither 0 nor certain.
    pub(crate) fn near(chance: f64) -> Self {
        Self(((chance * PARTS as f64).round() as u64).clamp(1, PARTS - 1))
    }

    /// Reads the `p99.9` of a figure. `None` if it is no quantile at all.
    pub(super) fn from_name(name: &str) -> Option<Result<Self, &'static str>> {
        let level = Self::from_percent(&parse_number(name.strip_prefix('p')?).ok()?);
        Some(level.filter(|level| *level < Self::CERTAIN).ok_or("the percentage must be above 0 and below 100"))
    }

    /// The level as a chance.
    pub fn chance(self) -> f64 {
        self.0 as f64 / PARTS as f64
    }

    pub(crate) fn exactly(self) -> BigRational {
        BigRational::new(self.0.into(), PARTS.into())
    }

    pub(crate) fn fraction(self) -> Fraction {
        fraction(self.0, PARTS)
    }
}

impl FromStr for Level {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let text = text.trim();
        let percent = parse_number(text.trim_end_matches('%')).map_err(|cause| SyntaxError(cause.to_string()))?;
        if percent.is_positive() && percent < BigRational::one() && !text.ends_with('%') {
            let meant = percent.to_f64().unwrap_or_default() * 1e9;
            let meant = Self(meant.round() as u64);
            return Err(SyntaxError(format!("it is a percentage: write {meant}, or {text}% if you mean so little")));
        }
        Self::from_percent(&percent).ok_or_else(|| {
            SyntaxError(format!("'{text}' must be a percentage above 0 and at most 100, with at most 7 decimals"))
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 as f64 / (PARTS / 100) as f64)
    }
}

/// What is asked of every time, beside its mean, its variance and its usual quantiles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deadlines {
    pub game: Option<u64>,
    pub within: Vec<u64>,
    pub sure: Vec<Level>,
    /// The chances are only to be drawn, so no fraction is tried for.
    pub is_for_plot: bool,
    /// Quantiles that are out of reach are unknown, and no reason to fail.
    pub may_lack_quantiles: bool,
}

impl Deadlines {
    pub fn for_plot(within: Vec<u64>) -> Self {
        Self { within, is_for_plot: true, ..Self::default() }
    }

    /// The levels of [`Time::p50`](super::Time::p50), [`Time::p90`](super::Time::p90) and [`Time::p99`](super::Time::p99), and then the ones asked for.
    pub fn levels(&self) -> Vec<Level> {
        [50, 90, 99].map(Level::percent).into_iter().chain(self.sure.iter().copied()).collect()
    }

    /// The numbers of deals asked for, and then the game's.
    pub fn deals(&self) -> Vec<u64> {
        self.within.iter().copied().chain(self.game).collect()
    }

    pub fn is_asked(&self) -> bool {
        !self.within.is_empty() || !self.sure.is_empty()
    }
}
