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
mod error;

mod names;

mod syntax;

mod compile;

mod semantics;

mod library;

mod entry;

#[cfg(test)]
mod tests;

pub use error::PythonError;

use crate::Limits;
use crate::input::{Disk, Files};
use crate::randomiser::{Game, Model, Played};
use crate::vm::analysis::Shortcuts;

/// Enough for the deepest syntax tree that the limits let through, whatever stack the caller has.
const STACK_BYTES: usize = 64 << 20;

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

/// What a model's name leaves unsaid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    pub settings: &'a [(String, String)],
    /// `print`, or the variable whose values are the deals.
    pub watch: Option<&'a str>,
    pub shortcuts: Shortcuts,
    /// Whether one call plays a whole game.
    pub is_game: bool,
}

pub(crate) fn model_from(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    limits: &Limits,
) -> Result<Model, PythonError> {
    on_large_stack(|| entry::model(files, spec, options, limits))
}

/// The whole game that one call of the entry plays.
pub(crate) fn game_from(files: &dyn Files, spec: &str, options: &Options) -> Result<Game, PythonError> {
    on_large_stack(|| entry::game(files, spec, options))
}

/// The first deals of one game, or of games of `game` deals, under the real `python3`, and the exception that ended them, if one did.
pub(crate) fn real_deals(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    game: Option<u64>,
) -> Result<(Vec<String>, Option<String>), PythonError> {
    on_large_stack(|| entry::real_deals(files, spec, options, game))
}

/// The results of some games under the real `python3`, and the exception that ended them, if one did.
pub(crate) fn real_games(
    files: &dyn Files,
    spec: &str,
    options: &Options,
) -> Result<(Vec<Played>, Option<String>), PythonError> {
    let (results, failure) = real_deals(files, spec, &Options { is_game: true, ..*options }, Some(1))?;
    Ok((results.iter().map(|result| entry::played(result)).collect::<Result<_, _>>()?, failure))
}

fn on_large_stack<T: Send>(work: impl Fn() -> T + Send + Copy) -> T {
    // Where there are no threads, as in a browser, the caller's own stack must do.
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}
