//! Reads a randomiser from the user's own Python, and follows every random choice in it.
//!
//! The code runs in an interpreter written here. It needs no Python installed, and can touch nothing
//! outside that interpreter. An answer is exact, or labelled as simulated, or refused at a line.
//!
//! ```
//! use drought_odds::{Limits, python};
//!
//! let model = python::model("examples/python/seven_bag.py:Bag.next", &[], &Limits::default())?;
//! assert_eq!(model.symbols().len(), 7);
//! # Ok::<(), python::PythonError>(())
//! ```

// Each layer uses only those above it.

mod names;

mod syntax;

mod semantics;

mod library;

mod compile;

mod entry;

#[cfg(test)]
mod tests;

pub(super) use self::semantics::Python;
pub use super::CodeError as PythonError;
use super::{Options, model_from};

use crate::Limits;
use crate::input::Disk;
use crate::randomiser::Model;

/// The model that `spec` names: `game.py`, `game.py:Bag.next` or `game.py:Playthrough(level=2).spawn().kind`.
///
/// Each setting overrides a keyword argument of the entry, or else a constant of a module or class.
/// Its value is a number (`3`, `0.085`, `17/200`, `0.6%`), a Python expression or a bare string.
///
/// # Errors
/// A file that can't be read or parsed, an entry or setting that names nothing, or deals that depend
/// on something that can't be followed. A crash in the dealer is not an error here: it is a fault of
/// the model, which a question reports with its chance.
pub fn model(spec: &str, settings: &[(String, String)], limits: &Limits) -> Result<Model, PythonError> {
    model_from(&Disk, spec, &Options { settings, ..Options::default() }, limits)
}
