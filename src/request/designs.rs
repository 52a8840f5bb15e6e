//! `compare`, `sweep` and `tune`.

use super::error::{invalid, parsed};
use super::load::{load_each, load_game, load_models};
use super::odds::{asked_plot, rename};
use super::{Answer, Job, LoadOptions, RequestError, input_files, load_model};
use crate::Limits;
use crate::design::{Brief, Design, Requirement, Sweep, Vary, compare, rows_of, sweep, swept, tune_any};
use crate::input::Files;
use crate::odds::{OutcomeQuestion, Question, outcome};

use crate::report::{ComparePage, Output, Shown, SweepPage, plot};

const CLASSICS: [&str; 9] = ["pure", "nes", "nes-rom", "gameboy", "tgm1", "tgm2", "tgm3", "7-bag", "14-bag"];

/// The classic table shows four digits of the one simulated row, and this many deals give them.
const DEALS_FOR_CLASSICS: u64 = 2_000_000;

/// Randomisers side by side, against requirements.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompareRequest {
    /// The models' names, as [`load_model`] takes them, each perhaps after `NAME=`. Without any, the classic Tetris randomisers.
    pub models: Vec<String>,
    /// How to load them. Each setting goes to the models that take it.
    pub load: LoadOptions,
    /// New names for numbered symbols (`IOTSZJL`), or for any others (`long=I,square=O`).
    pub symbols: Option<String>,
    /// What to ask of each.
    pub question: Question,
    /// Bounds that must hold, such as `p99<=15`.
    pub requirements: Vec<String>,
    /// The only figures to show, on which the rows then compete. Lower is better, or higher for one like `+value`.
    pub shown: Vec<String>,
}

impl CompareRequest {
    /// The usual figures of these models.
    pub fn new(models: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { models: models.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let (mut specs, mut question) = (self.models.clone(), self.question.clone());
        if specs.is_empty() {
            specs = CLASSICS.into_iter().filter(|name| !question.exact || *name != "tgm3").map(String::from).collect();
            question.simulated_deals.get_or_insert(DEALS_FOR_CLASSICS);
        }
        let brief = brief(question, &self.requirements, &self.shown, job)?;
        let (names, specs): (Vec<_>, Vec<_>) = specs.iter().map(|spec| named(spec, job.files)).unzip();
        if let Some(name) =
            names.iter().flatten().find(|&name| names.iter().flatten().filter(|own| *own == name).count() > 1)
        {
            return invalid(format!("two models are called {name}"));
        }
        if brief.is_of_games() {
            return self.of_games(brief, names, &specs, job);
        }
        let mut models = load_models(&specs, &self.load, job.files, job.limits)?;
        if let Some(renaming) = parsed("‹symbols›", &self.symbols)?.pop() {
            rename(&mut models, &renaming)?;
        }
        let mut rows = compare(&models, &brief, job.limits)?;
        for ((row, model), name) in rows.iter_mut().zip(&mut models).zip(names) {
            row.name = name.unwrap_or(row.name.clone());
            model.about.name.clone_from(&row.name);
        }
        let answers: Vec<_> = models.iter().zip(rows.iter().map(|row| &row.odds)).collect();
        let plot = job.wants_plot.then(|| asked_plot(&answers, job.limits)).transpose()?;
        Ok((ComparePage { brief, rows }.into(), plot))
    }

    fn of_games(
        &self,
        brief: Brief,
        names: Vec<Option<String>>,
        specs: &[String],
        job: &Job,
    ) -> Result<Answer, RequestError> {
        if self.symbols.is_some() {
            return invalid("‹symbols› has no effect on an outcome");
        }
        let mut games = load_each(specs, &self.load, job.files, &|spec, own| load_game(spec, own, job.files))?;
        for (game, name) in games.iter_mut().zip(names) {
            game.name = name.unwrap_or(game.name.clone());
        }
        let rows = rows_of(&games, job.limits, |game| &game.name, |game, limits| brief.game_row(game, limits))?;
        let mut plot = None;
        if job.wants_plot {
            let question = OutcomeQuestion { only: Vec::new(), exact: false, ..rows[0].outcome.question.clone() };
            let whole =
                rows_of(&games, job.limits, |game| &game.name, |game, limits| outcome(game, &question, limits))?;
            plot = Some(plot::outcomes(&Vec::from_iter(whole.iter().map(|own| (own.game.clone(), own)))));
        }
        Ok((ComparePage { brief, rows }.into(), plot))
    }
}

/// Parts `Generous=gacha.py:pull(SOFT=30)` into its name and its model.
fn named(spec: &str, files: &dyn Files) -> (Option<String>, String) {
    let is_path = input_files(spec, files).iter().any(|path| files.is_file(path));
    match spec
        .split_once('=')
        .filter(|(name, _)| !is_path && !name.trim().is_empty() && !name.contains(['(', '[', '{']))
    {
        Some((name, model)) => (Some(name.trim().into()), model.trim().into()),
        None => (None, spec.into()),
    }
}

fn brief(question: Question, requirements: &[String], shown: &[String], job: &Job) -> Result<Brief, RequestError> {
    let question = Question { is_brief: job.output != Output::Json, wants_shape: job.wants_plot, ..question };
    Ok(Brief::showing(question, &parsed("‹require›", requirements)?, &parsed("‹show›", shown)?)?)
}

/// One randomiser at every combination of some parameters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepRequest {
    /// The model's name, as [`load_model`] takes it.
    pub model: String,
    /// How to load it.
    pub load: LoadOptions,
    /// Each parameter with its values, such as `rolls=1..8`.
    pub varied: Vec<String>,
    /// What to ask at each combination.
    pub question: Question,
    /// Bounds that must hold, such as `p99<=15`.
    pub requirements: Vec<String>,
    /// The only figures to show, on which the rows then compete. Lower is better, or higher for one like `+value`.
    pub shown: Vec<String>,
    /// The most combinations to try.
    pub max_cells: usize,
}

impl SweepRequest {
    /// The default of [`Self::max_cells`].
    pub const MAX_CELLS: usize = 10_000;

    /// The usual figures at each combination.
    pub fn new(model: impl Into<String>, varied: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            model: model.into(),
            load: LoadOptions::default(),
            varied: varied.into_iter().map(Into::into).collect(),
            question: Question::new(),
            requirements: Vec::new(),
            shown: Vec::new(),
            max_cells: Self::MAX_CELLS,
        }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let varied: Vec<Vary> = parsed("‹vary›", &self.varied)?;
        if varied.is_empty() {
            return invalid("there is nothing to sweep: name a parameter with ‹vary›");
        }
        if job.wants_plot && varied.len() > 2 {
            return invalid("‹plot› can show one parameter or two; fix the others with ‹set›");
        }
        self.load.refuse_to_vary(varied.iter().map(|vary| &vary.name))?;
        let brief = brief(self.question.clone(), &self.requirements, &self.shown, job)?;
        if brief.is_of_games() {
            let row = |varied: &[_], limits: &Limits| {
                Ok(brief.game_row(&load_game(&self.model, &self.load.varying(varied), job.files)?, limits)?)
            };
            return Ok(self.answer(swept(&row, &varied, &brief, self.max_cells, job.limits)?, &varied, &brief, job));
        }
        let load =
            |varied: &[_], limits: &Limits| Ok(load_model(&self.model, &self.load.varying(varied), job.files, limits)?);
        Ok(self.answer(sweep(&load, &varied, &brief, self.max_cells, job.limits)?, &varied, &brief, job))
    }

    fn answer(&self, sweep: Sweep<impl Shown>, varied: &[Vary], brief: &Brief, job: &Job) -> Answer {
        let plot = job.wants_plot.then(|| plot::sweep(&self.model, varied, &sweep, &brief.criteria));
        (SweepPage { model: self.model.clone(), brief: brief.clone(), sweep }.into(), plot)
    }
}

/// The value of one parameter that meets a goal.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TuneRequest {
    /// The model's name, as [`load_model`] takes it.
    pub model: String,
    /// How to load it.
    pub load: LoadOptions,
    /// The parameter and its range, such as `c=0.01..1`.
    pub vary: String,
    /// The figure to reach, such as `rate=1/4`.
    pub goal: String,
    /// What the goal's figure needs, such as a target or a game.
    pub question: Question,
}

impl TuneRequest {
    /// Tunes for the model's own target.
    pub fn new(model: impl Into<String>, vary: impl Into<String>, goal: impl Into<String>) -> Self {
        Self { model: model.into(), vary: vary.into(), goal: goal.into(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let vary: Vary = self.vary.parse().map_err(|cause| RequestError::in_setting("‹vary›", cause))?;
        self.load.refuse_to_vary([&vary.name])?;
        let goal: Requirement = self.goal.parse().map_err(|cause| RequestError::in_setting("‹goal›", cause))?;
        let load = |varied: &[_], limits: &Limits| {
            Ok(match goal.figure.measure() {
                Some(_) => Design::Game(load_game(&self.model, &self.load.varying(varied), job.files)?),
                None => Design::Dealer(load_model(&self.model, &self.load.varying(varied), job.files, limits)?.into()),
            })
        };
        Ok((tune_any(&load, &vary, &goal, self.question.clone(), job.limits)?.into(), None))
    }
}
