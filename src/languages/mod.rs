//! The languages whose code can be read. Each compiles to the machine in `vm`, and says what its operations mean.

// Each layer uses only those above it.
mod error;

mod point;
mod source;
mod watch;

mod reader;

mod confirm;

#[cfg(feature = "javascript")]
pub(crate) mod javascript;
#[cfg(feature = "python")]
pub mod python;

#[cfg(test)]
mod testing;

pub use self::error::CodeError;
use self::point::{EntryPoint, Link, PossibleEntry, WrittenArgument, WrittenCall, joined, only_candidate};
use self::reader::Reader;
use self::source::{LONGEST_CHAIN, MOST_NESTING, read_source};
use self::watch::{Action, Watch};
use crate::Limits;
use crate::input::text::has_word;
use crate::input::{Files, Tongue};
use crate::randomiser::{Game, Model, Played};
use crate::vm::analysis::Shortcuts;

/// What a model's name leaves unsaid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    pub settings: &'a [(String, String)],
    /// `print`, or the variable whose values are the deals.
    pub watch: Option<&'a str>,
    /// The scripts that run first.
    pub with: &'a [String],
    /// Whether the job for the real runtime is wanted.
    pub is_confirmed: bool,
    pub shortcuts: Shortcuts,
    /// Whether one call plays a whole game.
    pub is_game: bool,
    /// The function whose results the player chooses, and those results as they were written.
    pub decision: Option<(&'a str, &'a [String])>,
}

/// Calls a generic function with the language of the file that `spec` names.
macro_rules! in_its_language {
    ($module:ident::$function:ident($files:ident, $spec:ident $(, $rest:expr)*)) => {
        on_large_stack(|| match Tongue::of($spec) {
            #[cfg(feature = "javascript")]
            Some(Tongue::JavaScript) => $module::$function::<javascript::JavaScript>($files, $spec $(, $rest)*),
            #[cfg(feature = "python")]
            Some(Tongue::Python) | None => $module::$function::<python::Python>($files, $spec $(, $rest)*),
            #[allow(unreachable_patterns)]
            _ => Err(CodeError::Entry(Tongue::is_not_built($spec))),
        })
    };
}

pub(crate) fn model_from(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    limits: &Limits,
) -> Result<Model, CodeError> {
    in_its_language!(reader::model(files, spec, options, limits))
}

/// The whole game that one call of the entry plays.
pub(crate) fn game_from(files: &dyn Files, spec: &str, options: &Options) -> Result<Game, CodeError> {
    in_its_language!(reader::game(files, spec, options))
}

/// The first deals of one game, or of games of `game` deals, under the real runtime, and the exception that ended them, if one did.
pub(crate) fn real_deals(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    game: Option<u64>,
) -> Result<(Vec<String>, Option<String>), CodeError> {
    in_its_language!(confirm::real_deals(files, spec, options, game))
}

/// The results of some games under the real runtime, and the exception that ended them, if one did.
pub(crate) fn real_games(
    files: &dyn Files,
    spec: &str,
    options: &Options,
) -> Result<(Vec<Played>, Option<String>), CodeError> {
    let (results, failure) = real_deals(files, spec, &Options { is_game: true, ..*options }, Some(1))?;
    Ok((results.iter().map(|result| confirm::played(result)).collect::<Result<_, _>>()?, failure))
}

/// Enough for the deepest syntax tree that the limits let through, whatever stack the caller has.
const STACK_BYTES: usize = 64 << 20;

fn on_large_stack<T: Send>(work: impl Fn() -> T + Send + Copy) -> T {
    // Where there are no threads, as in a browser, the caller's own stack must do.
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}
