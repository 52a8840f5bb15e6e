//! `fit`.

use std::path::PathBuf;

use super::error::{invalid, parsed};
use super::logs::{Recorded, in_log, read_log, read_waits};
use super::{Answer, Job, LoadOptions, LogOptions, RequestError, load_model};
use crate::design::Vary;
use crate::evidence::fit::{Counter, HIGHEST_ORDER, Observations, fit_parameter};
use crate::evidence::tally::check_tally;
use crate::evidence::waits::{deal_waits, of_waits};
use crate::evidence::{Checker, EvidenceError, Settings, Verdict};
use crate::formats::log::{Alphabet, Games, LogLayout, MOST_WORDS};
use crate::formats::{Assumption, CountedSteps, Format};
use crate::input::shown_path;
use crate::randomiser::{Model, Renaming};
use crate::report::{FittedChainPage, FittedParameterPage};

/// A chain that is estimated from a log, or the value of a model's parameter that makes the log likeliest.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FitRequest {
    /// The log.
    pub path: PathBuf,
    /// How to read it.
    pub log: LogOptions,
    /// The model's name, as [`load_model`] takes it, with its parameter and range, such as `c=0.01..1`.
    pub model: Option<(String, String)>,
    /// How to load the model, and how to read tables.
    pub load: LoadOptions,
    /// How to judge the model that is fitted.
    pub settings: Settings,
    /// The orders of chain to compare.
    pub orders: Vec<u64>,
    /// Asks for the chain as a [file](crate::report::Report::file) in this format.
    pub format: Option<Format>,
}

impl FitRequest {
    /// The chain of order 1.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let models = Vec::from_iter(self.model.iter().map(|(model, _)| model.clone()));
        let (load, layout) = self.log.apart(&self.load, &models, &[&self.path], job.files)?;
        match &self.model {
            None => self.chain(&load, &layout, job),
            Some(_) if self.format.is_some() || !self.orders.is_empty() => {
                invalid("‹order› and ‹output› are for a chain that is fitted, and so take no model")
            }
            Some((model, vary)) => self.parameter(model, vary, &load, &layout, job),
        }
    }

    /// The steps of the log, with the names of its states and what was assumed in reading it.
    fn steps(
        &self,
        load: &LoadOptions,
        layout: &LogLayout,
        job: &Job,
    ) -> Result<(Counter, Vec<String>, Vec<String>), RequestError> {
        let (mut rest, mut read) = (load.clone(), layout.read.clone());
        (read.transpose, read.layout) = (std::mem::take(&mut rest.read.transpose), rest.read.layout.take());
        rest.refuse_without_model()?;
        let counted = CountedSteps::read(job.files, &self.path, &read);
        if let Some(CountedSteps { names, steps, notes }) = counted.map_err(|cause| in_log(&self.path, cause))? {
            let LogOptions { group, symbols, reverse, .. } = &self.log;
            let cause = if names.len() > MOST_WORDS {
                format!("it has more than {MOST_WORDS} states")
            } else if !self.orders.is_empty() || group.is_some() || symbols.is_some() || *reverse {
                "it counts steps, and ‹order›, ‹group›, ‹symbols› and ‹reverse› are for a log of deals".into()
            } else {
                return Ok((Counter::of_steps(names.len(), &steps), names, notes));
            };
            return Err(in_log(&self.path, cause));
        }
        load.refuse_without_model()?;
        let mut orders = if let [highest] = self.orders[..] {
            Vec::from_iter(0..=highest.min(HIGHEST_ORDER + 1))
        } else {
            self.orders.clone()
        };
        orders.sort_unstable();
        orders.dedup();
        if orders.last().is_some_and(|&highest| highest > HIGHEST_ORDER) {
            return Err(RequestError::in_setting("‹order›", format!("the highest is {HIGHEST_ORDER}")));
        }
        let alphabet = match parsed("‹symbols›", &self.log.symbols)?.pop() {
            None => Alphabet::open(),
            Some(Renaming::Listed(names)) => Alphabet::of_names(names),
            Some(Renaming::Paired(pairs)) => Alphabet::of_names(pairs.into_iter().map(|(_, name)| name)),
        };
        let mut counter = Counter::new(orders);
        let summary = read_log(job.files, &self.path, layout, &alphabet, &mut counter)?
            .in_order(&self.path, "a chain's steps")?;
        Ok((counter, summary.names, summary.notes))
    }

    fn chain(&self, load: &LoadOptions, layout: &LogLayout, job: &Job) -> Result<Answer, RequestError> {
        let (counter, names, notes) = self.steps(load, layout, job)?;
        let mut fitted = counter.finish(&names, layout.read.assume.contains(&Assumption::Absorbing), job.limits)?;
        fitted.notes.extend(notes);
        let file = self.format.map(|format| {
            let unknown = "the chain can't be saved, because some state is never left in the log, and its steps are unknown. If a game stays there for good, add ‹assume=absorbing›";
            fitted.named().map(|chain| chain.written(format, None)).ok_or(RequestError::Invalid(unknown.into()))
        });
        Ok((FittedChainPage { source: shown_path(&self.path), file: file.transpose()?, fitted }.into(), None))
    }

    fn parameter(
        &self,
        spec: &str,
        vary: &str,
        load: &LoadOptions,
        layout: &LogLayout,
        job: &Job,
    ) -> Result<Answer, RequestError> {
        let vary: Vary = vary.parse().map_err(|cause| RequestError::in_setting("‹vary›", cause))?;
        load.refuse_to_vary([&vary.name])?;
        let range = vary.to_fit().ok_or_else(|| {
            RequestError::in_setting("‹vary›", "only a number can be fitted; ‹identify()› ranks models")
        })?;
        let build = |value: f64| -> Result<Model, RequestError> {
            let model =
                load_model(spec, &load.varying(&[(vary.name.clone(), value.to_string())]), job.files, job.limits)?;
            match (&model.about.no_symbols, self.log.waits) {
                (_, true) => {
                    Ok(of_waits(&model, self.settings.target.as_deref(), self.settings.from_start, job.limits)?)
                }
                (Some(refusal), false) => invalid(refusal),
                (None, false) => Ok(model),
            }
        };
        // At either end of its range a model may lack a symbol, or be no model at all.
        let values = range.first_values();
        let mut tried = Vec::from_iter([2, 1, 3].map(|quarters| build(values[(values.len() - 1) * quarters / 4])));
        if tried.iter().all(Result::is_err) {
            tried.swap_remove(0)?;
        }
        let alphabet = Alphabet::of_all(&Vec::from_iter(tried.into_iter().flatten()));
        let (settings, mut log) = (self.log.settings(&self.settings, &alphabet)?, Recorded::default());
        let (notes, tallies) = if self.log.waits {
            let (games, notes) = read_waits(job.files, &self.path, layout)?;
            games.iter().for_each(|waits| deal_waits(waits, &mut log));
            (notes, Vec::new())
        } else {
            let summary = read_log(job.files, &self.path, layout, &alphabet, &mut log)?;
            (summary.notes, summary.tallies)
        };
        let (names, games) = (alphabet.names(), log.games()?);
        let counts = Vec::from_iter((0..names.len()).map(|name| tallies.iter().map(|tally| tally[name]).sum::<u64>()));
        let seen = if tallies.is_empty() { Observations::Games(&games) } else { Observations::Counts(&counts) };
        let at = |value: f64| {
            build(value).map_err(|cause| match cause {
                RequestError::Odds(cause) if cause.out_of_reach().is_some() => cause.into(),
                cause => EvidenceError::Invalid(cause.to_string()),
            })
        };
        let mut fitted = fit_parameter(&at, &range, (&seen, names), &settings, job.limits)?;
        fitted.notes.extend(notes);

        let judged = fitted.best.map(|(value, _)| -> Result<_, RequestError> {
            let model = &build(value.approx)?;
            let own = Vec::from_iter(names.iter().map(|name| model.symbol(name).ok()));
            if !tallies.is_empty() {
                let count = |tally: &Vec<u64>, symbol| {
                    own.iter().zip(tally).filter(|(own, _)| **own == Some(symbol)).map(|(_, count)| count).sum()
                };
                let tallies = Vec::from_iter(
                    tallies.iter().map(|tally| (0..model.symbols().len()).map(|symbol| count(tally, symbol)).collect()),
                );
                return Ok(check_tally(model, &tallies, &settings, job.limits)?);
            }
            let mut checker = Checker::new(model, &settings, job.limits)?;
            for game in &games {
                Games::deal(&mut checker, &Vec::from_iter(game.iter().filter_map(|&name| own[name])));
                checker.end_game();
            }
            Ok(checker.finish()?)
        });
        let check = judged.transpose()?;
        let fits = check.as_ref().is_some_and(|check| check.verdict == Verdict::Consistent);
        if let Some(cause) = fitted.untried.take().filter(|_| !fits) {
            return invalid(cause);
        }
        let page = FittedParameterPage { model: spec.into(), parameter: vary.name.clone(), check, fitted };
        Ok((page.into(), None))
    }
}
