//! The one test behind a verdict.
//!
//! Before each deal, the model forecasts it. A *score* counts how often some event came, such as T right after I, and
//! sums the chances that were forecast for it. If the model is true, their difference is a martingale with a known
//! variance, whatever the chain does. Scores of one kind make a *family*, and each score is a *cell* of it. The test's
//! statistic is the oddest family, and its p-value allows for there being many.

mod calibrate;
mod decks;
mod leanings;
mod positions;
mod scores;
mod statistic;
mod surrogate;
mod wording;

pub(super) use calibrate::{ENOUGH_AS_ODD, LONGEST_CALIBRATED, bound, calibrated, ranked, seed};
pub(super) use scores::Scores;
pub(super) use surrogate::by_simulation;

/// What the test found.
pub(super) struct TestResult {
    pub p_value: f64,
    /// The strongest evidence, in words.
    pub strongest: Option<String>,
}
