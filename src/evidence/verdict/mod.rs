//! The one test behind a verdict.
//!
//! Before each deal the model forecasts it. Many small bets are scored against those forecasts; under
//! the model each score is a martingale with a known variance, whatever the chain does. The oddest
//! family of scores is the statistic, and its p-value allows for all of them.

mod calibrate;
mod decks;
mod leanings;
mod positions;
mod scores;
mod statistic;
mod surrogate;
mod wording;

pub(super) use calibrate::{LONGEST_CALIBRATED, bound, calibrated};
pub(super) use scores::Scores;
pub(super) use surrogate::by_simulation;

/// What the test found.
pub(super) struct TestResult {
    pub p_value: f64,
    /// The strongest evidence, in words.
    pub strongest: Option<String>,
}
