//! `outcome`.

use super::error::{first_given, invalid};
use super::load::load_game;
use super::{Answer, FormulaRequest, Job, LoadOptions, RequestError};
use crate::exact::Fraction;
use crate::odds::{Amount, GameOutcome, Level, OutcomeQuestion, game_formulas, outcome};
use crate::report::plot;

/// The distribution of what one call of a function returns, from a fresh start.
///
/// ```
/// use drought_odds::request::{OutcomeRequest, Request, run};
/// use drought_odds::{Limits, input::Memory};
///
/// let code = "import random\ndef kills():\n    n = 1\n    while random.random() >= 0.1:\n        n += 1\n    return n\n";
/// let files = Memory::new().with("drop.py", code);
/// # #[cfg(feature = "python")] {
/// let report = run(&Request::new(OutcomeRequest::new("drop.py:kills")), &files, &Limits::default())?;
/// assert_eq!(serde_json::to_value(&report)?["fields"]["result"]["mean"]["exact"], "10");
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OutcomeRequest {
    /// The file and the function, as in `game.py:play`.
    pub entry: String,
    /// Its settings.
    pub load: LoadOptions,
    /// Asks for the chance of at least each amount.
    pub at_least: Vec<Amount>,
    /// Asks for the chance of at most each amount.
    pub at_most: Vec<Amount>,
    /// Asks for the amount that so many games stay within.
    pub sure: Vec<Level>,
    /// Parameters that become letters, each as `NAME` or `NAME:LETTER`. The answer is then in formulas.
    pub letters: Vec<String>,
    /// Gives every fraction in full, and refuses rather than round or simulate.
    pub exact: bool,
    /// The seed of a simulation, if one is needed.
    pub seed: u64,
    /// The games in a simulation, if one is needed.
    pub trials: Option<u64>,
    /// Also plays games under the real runtime, with the user's own rights, and holds the answer to them.
    pub confirm: bool,
}

impl OutcomeRequest {
    /// The usual figures of each field.
    pub fn new(entry: impl Into<String>) -> Self {
        Self { entry: entry.into(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        if !self.letters.is_empty() {
            return self.in_letters(job);
        }

        let mut answer = self.outcome(&self.load, self.exact, job)?;
        #[cfg(feature = "vm")]
        if self.confirm {
            let (agrees, note) = super::confirm::confirm_game(&answer, &self.load, job)?;
            answer.confirmed = Some(agrees);
            answer.notes.insert(0, note);
        }
        let settings = Vec::from_iter(self.load.settings.iter().map(|(name, value)| format!("{name}={value}")));
        if !settings.is_empty() {
            answer.game = format!("{} with {}", answer.game, settings.join(", "));
        }
        let plot = job.wants_plot.then(|| plot::outcomes(&[(String::new(), &answer)]));
        Ok((answer.into(), plot))
    }

    fn outcome(&self, load: &LoadOptions, exact: bool, job: &Job) -> Result<GameOutcome, RequestError> {
        let Self { at_least, at_most, sure, seed, trials, .. } = self.clone();
        let question = OutcomeQuestion { at_least, at_most, sure, exact, seed, trials, only: Vec::new() };
        Ok(outcome(&load_game(&self.entry, load, job.files)?, &question, job.limits)?)
    }

    fn in_letters(&self, job: &Job) -> Result<Answer, RequestError> {
        let spare =
            [("‹sure›", !self.sure.is_empty()), ("‹confirm›", self.confirm), ("‹trials›", self.trials.is_some())];
        if let Some(mark) = first_given(&spare) {
            return invalid(format!("{mark} has no effect on the formulas that ‹in› gives"));
        }
        let present = self.outcome(&self.load, self.exact, job)?;
        if present.games.is_some() {
            return invalid(format!("formulas need an exact answer. {}", present.notes[0]));
        }
        let named = FormulaRequest { load: self.load.clone(), ..FormulaRequest::new(&self.entry, &self.letters) };
        let letters = named.valued_letters(job, &|load| {
            let fields = if load.settings == self.load.settings {
                present.fields.clone()
            } else {
                self.outcome(load, false, job)?.fields
            };
            Ok(Vec::from_iter(fields.into_iter().flat_map(|field| field.chances).map(|row| (row.amount, row.chance))))
        })?;
        let build = |point: &[Fraction]| {
            let settings = Vec::from_iter(
                letters.iter().zip(point).map(|(letter, value)| (letter.parameter.clone(), value.to_string())),
            );
            load_game(&self.entry, &self.load.varying(&settings), job.files).ok()
        };
        let formulas = game_formulas(&present, &build, letters.clone(), job.limits)?;
        let plot = job.wants_plot.then(|| plot::formulas(&formulas));
        Ok((formulas.into(), plot))
    }
}
