//! What a check finds.

use std::fmt;

use crate::Number;
use crate::exact::Method;
use crate::odds::OddsError;
use crate::randomiser::Unit;

/// A check that could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EvidenceError {
    /// The model's own odds can't be had, or a name doesn't fit it.
    #[error(transparent)]
    Odds(#[from] OddsError),
    /// There is nothing to check.
    #[error("the log is empty: it holds no deals")]
    Empty,
    /// The model remembers its deals, and a tally has lost their order.
    #[error(
        "a tally can be fitted only to a model whose deals are all alike; this one needs the deals in order, or their ‹waits›"
    )]
    Unordered,
    /// A setting or a claim makes no sense.
    #[error("{0}")]
    Invalid(String),
}

impl EvidenceError {
    pub(crate) fn is_cancelled(&self) -> bool {
        matches!(self, Self::Odds(OddsError::Limit(crate::LimitError::Cancelled)))
    }
}

/// What the evidence says of the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// No fault was found. That doesn't prove that there is none.
    Consistent,
    /// The p-value is at most α.
    Rejected,
    /// The model can't deal this.
    Impossible,
}

impl Verdict {
    pub(super) fn of(p_value: f64, alpha: f64) -> Self {
        if p_value <= alpha { Self::Rejected } else { Self::Consistent }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Consistent => "consistent",
            Self::Rejected => "rejected",
            Self::Impossible => "impossible",
        })
    }
}

/// A log set against a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The one verdict.
    pub verdict: Verdict,
    /// The chance that the model's own logs look this odd, over all the tests together.
    pub p_value: f64,
    /// Whether the model was followed exactly, or the log compared with simulated ones.
    pub method: Method,
    /// The deals in all games.
    pub deals: u64,
    /// The games.
    pub games: u64,
    /// Where the log stops being possible.
    pub impossible: Option<Impossible>,
    /// The strongest evidence against the model, in words.
    pub strongest: Option<String>,
    /// The symbols that count as a hit in the figures below.
    pub target: Vec<String>,
    /// The share of hits.
    pub rate: Comparison,
    /// The least and the greatest true share of hits that the log leaves open, at the level α. `None` if the rules
    /// leave the share no room to vary, as a bag's do.
    pub possible_rates: Option<[f64; 2]>,
    /// The mean gap. `None` if the model has no gaps.
    pub mean_gap: Option<Comparison>,
    /// The gaps that were seen.
    pub gaps: ObservedGaps,
    /// One row for each drought length.
    pub droughts: Vec<DroughtCheck>,
    /// What a reader should know.
    pub notes: Vec<String>,
    /// For a tally, each symbol's count. A log has none.
    pub(crate) counts: Vec<(String, Comparison)>,
    /// The model's name, and its own notes.
    pub(crate) model: String,
    pub(crate) caveats: Vec<String>,
    pub(crate) unit: Unit,
    pub(crate) rule: Option<&'static str>,
    pub(crate) alpha: f64,
}

/// The first deal that the model can't make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Impossible {
    /// Its place among all the deals, from 1.
    pub position: u64,
    /// Its game, from 1.
    pub game: u64,
    /// Its place in that game, from 1.
    pub position_in_game: u64,
    /// What came.
    pub symbol: String,
    /// What could have come.
    pub possible: Vec<String>,
    pub(crate) place: Option<LogPlace>,
}

/// Where a deal is written.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct LogPlace {
    pub file: String,
    /// Both count from 1. They are not looked for in a very long log, or in one that can't be read twice.
    pub line: Option<u64>,
    pub column: Option<u64>,
    /// Whether the file holds just this one game.
    #[serde(skip)]
    pub is_whole_game: bool,
}

impl fmt::Display for LogPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
        self.column.iter().try_for_each(|column| write!(f, ", column {column}"))
    }
}

/// A figure as it was seen, beside what the model expects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// `None` if the log is too short to hold one.
    pub observed: Option<f64>,
    /// The model's value.
    pub expected: Number,
    /// The spread of the figure over true logs of this length, from the chain. `None` if it passes a limit.
    pub standard_error: Option<f64>,
    /// The difference in standard errors. `None` where there is no variance, as in a bag's rate.
    pub z: Option<f64>,
}

impl Comparison {
    pub(super) fn new(observed: Option<f64>, expected: Number, standard_error: Option<f64>) -> Self {
        let error = standard_error.filter(|&error| error > 0.0);
        let z = observed.zip(error).map(|(observed, error)| (observed - expected.approx()) / error);
        Self { observed, expected, standard_error, z }
    }

    /// Wilson's interval for a share, with the number of independent deals that would give its standard error.
    ///
    /// The verdict shares α among many tests, so it can pass a model whose share is just outside. That is taken in.
    pub(super) fn possible_shares(&self, alpha: f64) -> Option<[f64; 2]> {
        let (observed, expected, error) = (self.observed?, self.expected.approx(), self.standard_error?);
        let spread = (super::tails::z_of(alpha) * error).powi(2) / (expected * (1.0 - expected));
        let reach = (spread * observed * (1.0 - observed) + spread * spread / 4.0).sqrt();
        let [low, high] = [-reach, reach].map(|side| (observed + spread / 2.0 + side) / (1.0 + spread));
        spread.is_normal().then(|| [low.clamp(0.0, expected), high.clamp(expected, 1.0)])
    }
}

/// The chances of no hit in k deals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DroughtCheck {
    /// The length.
    pub k: u64,
    /// Right after a hit. `None` if the model has no gaps.
    pub after: Option<Comparison>,
    /// In any window.
    pub window: Comparison,
}

/// The gaps between two hits of one game. With none, the other figures are `None`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ObservedGaps {
    /// How many there were.
    pub count: u64,
    /// Their mean.
    pub mean: Option<f64>,
    /// The smallest that 95% don't exceed.
    pub p95: Option<u64>,
    /// The smallest that 99% don't exceed.
    pub p99: Option<u64>,
    /// The longest.
    pub max: Option<u64>,
    /// Each length that was seen, in increasing order, with its count.
    pub histogram: Vec<(u64, u64)>,
}
