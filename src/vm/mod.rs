//! A machine that runs a user's code and follows every random choice in it, whatever the language.
//!
//! A [`Language`] compiles to its bytecode and says what operations on plain values mean. The machine does the rest:
//! control flow, draws, unknowns, snapshots, exploring, simulating and the audit.

// Each layer uses only those above it.
mod data;
mod source;

pub(crate) mod values;

pub(crate) mod bytecode;

pub(crate) mod chance;

mod language;
pub(crate) mod machine;

mod state;

pub(crate) mod analysis;

pub(crate) use data::{DataFiles, Datum, with_slashes};
pub(crate) use language::{Advice, Fields, Language, Mistake};
pub(crate) use source::SourceFile;

use crate::LimitError;

/// Why a program gives no model.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// The deals depend on something that can't be followed. The text shows the line.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Limit(#[from] LimitError),
}
