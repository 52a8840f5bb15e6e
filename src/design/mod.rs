//! Choosing a randomiser: its figures beside others', requirements on them, sweeps and tuning.
//!
//! # Which of these never goes more than 12 deals without an I?
//!
//! ```
//! use drought_odds::design::{Brief, compare};
//! use drought_odds::odds::Question;
//! use drought_odds::{Limits, catalogue};
//!
//! let brief = Brief::new(Question::new(), &["max<=12".parse()?])?;
//! let models = [catalogue::model("nes")?, catalogue::model("7-bag")?];
//! let rows = compare(&models, &brief, &Limits::default())?;
//! assert_eq!([rows[0].passed(), rows[1].passed()], [Some(false), Some(true)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What `c` gives a rate of one half?
//!
//! ```
//! use drought_odds::design::tune;
//! use drought_odds::odds::Question;
//! use drought_odds::{Limits, catalogue};
//!
//! let prd = |settings: &[(String, String)], _: &Limits| Ok(catalogue::model_with("prd", settings)?);
//! let tuned = tune(&prd, &"c=0.1..1".parse()?, &"rate=1/2".parse()?, Question::new(), &Limits::default())?;
//! assert!(tuned.value.starts_with("0.30210302"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contest;
mod evaluation;
mod games;
pub(crate) mod guess;
mod requirement;
mod sweep;
mod tune;
mod vary;

pub use contest::Criterion;
pub(crate) use contest::{DesignRow, unbeaten};
pub(crate) use evaluation::rows_of;
pub use evaluation::{Brief, Evaluation, compare};
pub(crate) use games::GameEvaluation;
pub use requirement::{Finding, Requirement, Standing};
pub(crate) use sweep::swept;
pub use sweep::{Sweep, SweepCell, sweep};
pub(crate) use tune::tune_any;
pub use tune::{Tuned, tune};
pub(crate) use vary::Range;
pub use vary::Vary;

use crate::odds::OddsError;
use crate::randomiser::{Game, Model};
use crate::{LimitError, Limits};

/// Makes a model from `(name, value)` settings, or says why it can't.
pub type Loader<'a> = &'a (dyn Fn(&[(String, String)], &Limits) -> Result<Model, Box<dyn std::error::Error>> + Sync);

/// What a figure is read from.
pub(crate) enum Design {
    Dealer(Box<Model>),
    Game(Game),
}

/// As a [`Loader`], for anything that settings make.
pub(crate) type Maker<'a, T> =
    &'a (dyn Fn(&[(String, String)], &Limits) -> Result<T, Box<dyn std::error::Error>> + Sync);

/// Why designs can't be compared, swept or tuned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    /// A requirement or a range doesn't fit the question.
    #[error("{0}")]
    Invalid(String),
    /// One of the models has no answer.
    #[error("{model}: {cause}")]
    #[non_exhaustive]
    Model {
        /// Its name.
        model: String,
        /// Why not.
        cause: OddsError,
    },
    /// No value of the parameter gave an answer. This is why one of them didn't.
    #[error("{0}")]
    NoValue(String),
    /// The work was cancelled.
    #[error(transparent)]
    Limit(#[from] LimitError),
}
