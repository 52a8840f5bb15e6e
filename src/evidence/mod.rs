//! Does this sequence of deals come from this model?
//!
//! # Check a game's dealer in its own test suite
//!
//! ```
//! use drought_odds::catalogue;
//! use drought_odds::evidence::{Verdict, check};
//!
//! // This "7-bag" forgets to shuffle.
//! let deals = ["I", "O", "T", "S", "Z", "J", "L"].into_iter().cycle().take(700);
//! assert_eq!(check(&catalogue::model("7-bag")?, deals)?.verdict, Verdict::Rejected);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beginnings;
mod checker;
pub(crate) mod claim;
mod filter;
pub(crate) mod fit;
mod following;
pub(crate) mod identify;
mod likelihood;
mod merging;
mod observed;
mod outcome;
mod relatives;
mod short_games;
mod standard_error;
mod tails;
pub(crate) mod tally;
mod verdict;
pub(crate) mod waits;

pub use checker::{Checker, Settings};
pub(crate) use outcome::LogPlace;
pub use outcome::{Check, Comparison, DroughtCheck, EvidenceError, Impossible, ObservedGaps, Verdict};

use crate::Limits;
use crate::randomiser::Model;

/// Tests one game's deals, given by name, against `model` at α = 0.01. The game may be joined anywhere.
///
/// [`Checker`] takes several games, and other settings.
///
/// # Errors
/// A name that the model doesn't deal, no deals at all, or rules that fail.
pub fn check<S: ToString>(model: &Model, deals: impl IntoIterator<Item = S>) -> Result<Check, EvidenceError> {
    let limits = Limits::default();
    let mut checker = Checker::new(model, &Settings::default(), &limits)?;
    for name in deals {
        checker.deal(&[model.symbol(&name.to_string()).map_err(crate::odds::OddsError::from)?]);
    }
    checker.finish()
}
