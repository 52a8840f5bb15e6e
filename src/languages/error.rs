//! What can go wrong in reading a user's code.

use std::path::PathBuf;

use crate::LimitError;
use crate::vm::Failure;

/// Why a file of code gives no model.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    /// A file can't be read as text, or is past the size limit.
    #[error("can't read {}: {reason}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A file has a syntax error, or is nested past the limit. The text shows the line.
    #[error("{0}")]
    Syntax(String),
    /// The part after the colon names nothing that deals, or is missing where there are several candidates.
    #[error("{0}")]
    Entry(String),
    /// A setting has an unknown name or an unreadable value.
    #[error("{0}")]
    Setting(String),
    /// The deals depend on something that can't be followed. The text shows the line where it enters.
    #[error("{0}")]
    Refused(String),
    /// The real runtime is missing, or gave no deals to check.
    #[error("‹confirm› can't check the answer: {0}")]
    Unconfirmed(String),
    /// The caller's watcher cancelled the work.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl From<Failure> for CodeError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(message) => Self::Refused(message),
            Failure::Limit(limit) => Self::Limit(limit),
        }
    }
}
