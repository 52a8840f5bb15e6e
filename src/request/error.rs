//! Why a request has no report.

use std::fmt::Display;
use std::str::FromStr;

use super::LoadError;
use crate::LimitError;
use crate::design::DesignError;
use crate::evidence::EvidenceError;
use crate::odds::OddsError;
use crate::remedy::{self, Remedy};

/// A request that can't be answered, by the stage at which it failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// The request's own settings are written wrongly, or don't go together.
    #[error("{0}")]
    Invalid(String),
    /// A model can't be loaded.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A log can't be read.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    Log {
        /// The log's name.
        file: String,
        /// What is wrong, and where.
        cause: String,
    },
    /// A chain is past a limit.
    #[error("{chain} can't be solved{}: {cause}{}", if *.floats_may_help { " exactly" } else { "" }, if *.floats_may_help { ". ‹float› may solve it in floating point" } else { "" })]
    #[non_exhaustive]
    Chain {
        /// The chain's name.
        chain: String,
        /// The limit.
        cause: LimitError,
        /// Whether it is only the fractions that are out of reach.
        floats_may_help: bool,
    },
    /// A question has no answer.
    #[error(transparent)]
    Odds(#[from] OddsError),
    /// A check can't be made.
    #[error(transparent)]
    Evidence(#[from] EvidenceError),
    /// Designs can't be compared, swept or tuned.
    #[error(transparent)]
    Design(#[from] DesignError),
    /// A limit was passed. At whatever stage the work is cancelled, this holds [`LimitError::Cancelled`].
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl RequestError {
    /// What the user can do about it.
    pub fn remedies(&self) -> Vec<Remedy> {
        remedy::find(&self.to_string())
    }

    /// The value of the setting that `mark` names is wrong.
    pub(super) fn in_setting(mark: &str, cause: impl Display) -> Self {
        Self::Invalid(format!("{mark}: {cause}"))
    }
}

pub(super) fn invalid<T>(cause: impl Into<String>) -> Result<T, RequestError> {
    Err(RequestError::Invalid(cause.into()))
}

/// The mark of the first of these settings that was given.
pub(super) fn first_given(settings: &[(&'static str, bool)]) -> Option<&'static str> {
    settings.iter().find(|(_, is_given)| *is_given).map(|(mark, _)| *mark)
}

/// Reads each value of the setting that `mark` names.
pub(super) fn parsed<'a, T: FromStr<Err: Display>>(
    mark: &str,
    values: impl IntoIterator<Item = &'a String>,
) -> Result<Vec<T>, RequestError> {
    values.into_iter().map(|value| value.parse().map_err(|cause| RequestError::in_setting(mark, cause))).collect()
}
