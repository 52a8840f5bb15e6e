//! `check`.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::error::{invalid, parsed};
use super::load::{ModelOrigin, load_game};
use super::logs::{in_log, read_log, read_waits};
use super::odds::curves;
use super::{Answer, Job, LoadOptions, LogOptions, RequestError, load_model};
use crate::Limits;
use crate::evidence::claim::Runs;
use crate::evidence::tally::check_tally;
use crate::evidence::waits::{deal_waits, of_waits};
use crate::evidence::{Checker, LogPlace, Settings, Verdict, claim};
use crate::formats::log::{self, Alphabet, LogLayout, Sample};
use crate::formats::runs;
use crate::input::{Files, shown_path};
use crate::odds::Question;
use crate::randomiser::{Model, Symbol};
use crate::report::plot;

const MOST_SPLITS_TRIED: usize = 4;

/// Finding a deal's line takes memory for every deal of its file.
const MOST_DEALS_LOCATED: u64 = 1_000_000;

fn locate(files: &dyn Files, path: &Path, layout: &LogLayout, alphabet: &Alphabet, deal: u64) -> Option<log::Spot> {
    log::locate(files.open(path).ok()?, alphabet, &layout.of_file(path), deal)
}

/// A column by which an impossible log parts into games that are fine.
fn better_split<'a>(sample: &'a Sample, model: &Model, settings: &Settings, limits: &Limits) -> Option<&'a str> {
    let verdict = |games: &[Vec<Symbol>]| {
        let mut checker = Checker::new(model, settings, limits).ok()?;
        for game in games {
            checker.deal(game);
            checker.end_game();
        }
        Some(checker.finish().ok()?.verdict)
    };
    let splits = sample.splits();
    if splits.is_empty() || verdict(&sample.games())? != Verdict::Impossible {
        return None;
    }
    let is_fine = |(_, games): &(_, Vec<_>)| verdict(games) == Some(Verdict::Consistent);
    splits.into_iter().take(MOST_SPLITS_TRIED).find(is_fine).map(|(column, _)| column)
}

/// Logs, or the figures that a simulation printed, against a model.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckRequest {
    /// The model's name, as [`load_model`] takes it.
    pub model: String,
    /// How to load it.
    pub load: LoadOptions,
    /// Logs of deals, each a game of its own.
    pub logs: Vec<PathBuf>,
    /// How to read them.
    pub log: LogOptions,
    /// In place of logs: printed figures, with a value for each run, such as `after(12)=0.1389,0.1406`.
    pub claims: Vec<String>,
    /// The deals in each run behind a claim.
    pub deals: Option<u64>,
    /// A printed table of claims, with a column for each figure and a row for each run.
    pub claims_file: Option<PathBuf>,
    /// The games in each run behind a claim that counts from now, such as `game(20)` or `wait(1).mean`.
    pub trials: Option<u64>,
    /// What such a claim is about: the game's length, what was given, the pattern or the collection.
    pub question: Question,
    /// How to judge, and which figures to show.
    pub settings: Settings,
}

impl CheckRequest {
    /// A check that still needs its logs or its claims.
    pub fn new(model: impl Into<String>) -> Self {
        Self { model: model.into(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let paths = Vec::from_iter(self.logs.iter().chain(&self.claims_file));
        let (load, layout) = self.log.apart(&self.load, std::slice::from_ref(&self.model), &paths, job.files)?;

        let refusal = match (self.logs.is_empty(), self.claims.is_empty() && self.claims_file.is_none()) {
            (true, false) => return self.check_claims(&load, &layout, job),
            (false, false) => "give logs or a ‹claim›, but not both",
            _ if self.deals.is_some() => "‹deals› is the length of the run behind a ‹claim›; a log has its own length",
            (true, true) => "there is nothing to check: name a log, or give a figure with ‹claim›",
            _ if self.trials.is_some() || self.question.counts_from_now() => {
                "‹trials›, ‹game› and the like say what a ‹claim› is about; a log is checked as a whole"
            }
            (false, true) => {
                return self.check_logs(&load_model(&self.model, &load, job.files, job.limits)?, &layout, job);
            }
        };
        invalid(refusal)
    }

    fn check_logs(&self, model: &Model, layout: &LogLayout, job: &Job) -> Result<Answer, RequestError> {
        if self.log.waits {
            return self.check_waits(model, layout, job);
        }
        if let Some(hauls) = model.several() {
            return self.check_hauls(model, hauls, layout, job);
        }
        let alphabet = Alphabet::of_all(std::slice::from_ref(model));
        let settings = self.log.settings(&self.settings, &alphabet)?;
        let mut checker = Checker::new(model, &settings, job.limits)?;
        let (mut assumed, mut suspect, mut tallies) = (IndexSet::new(), None, Vec::new());
        let mut ends = vec![(0, 0)];
        for path in &self.logs {
            let summary = read_log(job.files, path, layout, &alphabet, &mut checker)?;
            assumed.extend(summary.notes);
            tallies.extend(summary.tallies);
            ends.push(checker.progress());
            suspect = suspect.or(checker.is_impossible().then_some((path, summary.sample)));
        }
        if !tallies.is_empty() {
            if checker.progress().0 > 0 || job.wants_plot {
                return invalid("a tally is checked by itself or with other tallies, and has no ‹plot›");
            }
            let mut check = check_tally(model, &tallies, &settings, job.limits)?;
            check.notes.extend(assumed);
            return Ok((check.into(), None));
        }
        let mut check = checker.finish()?;
        check.notes.extend(assumed);
        if let Some(impossible) = &mut check.impossible {
            let log = ends.iter().skip(1).take_while(|(deals, _)| *deals < impossible.position).count();
            let ([(before, games_before), (after, games)], path) = ([ends[log], ends[log + 1]], &self.logs[log]);
            let is_worth_finding = after - before <= MOST_DEALS_LOCATED && job.files.is_file(path);
            let found =
                is_worth_finding.then(|| locate(job.files, path, layout, &alphabet, impossible.position - before));
            let (line, column) = found.flatten().unzip();
            let is_whole_game = games == games_before + 1;
            impossible.place = Some(LogPlace { file: shown_path(path), line, column: column.flatten(), is_whole_game });
        }
        if let Some((path, sample)) = &suspect
            && let Some(column) = better_split(sample, model, &settings, job.limits)
        {
            check.notes.push(sample.doubt(column).map_err(|question| in_log(path, question))?);
        }
        if self.settings.from_start
            && ModelOrigin::of(&self.model, job.files) == ModelOrigin::ChainFile
            && check.impossible.as_ref().is_some_and(|at| at.position_in_game == 1)
        {
            let note = "A chain deals the states that it enters, so a log from the start leaves out the start state.";
            check.notes.push(note.into());
        }
        let mut plot = None;
        if job.wants_plot {
            let reach = check.gaps.max.max(check.droughts.iter().map(|row| row.k).min()).unwrap_or(0) + 1;
            let target = self
                .settings
                .target
                .clone()
                .filter(|_| settings.alike.is_empty())
                .unwrap_or_else(|| check.target.join(","));
            plot = Some(plot::log(&check, &curves(model, &Question::new().target(&target), reach, job.limits)?));
        }
        Ok((check.into(), plot))
    }

    fn check_waits(&self, model: &Model, layout: &LogLayout, job: &Job) -> Result<Answer, RequestError> {
        let (target, settings) =
            (self.settings.target.as_deref(), self.log.settings(&self.settings, &Alphabet::open())?);
        let waiting = of_waits(model, target, self.settings.from_start, job.limits)?;
        let (mut checker, mut games, mut notes) =
            (Checker::new(&waiting, &settings, job.limits)?, Vec::new(), IndexSet::new());
        for path in &self.logs {
            let (own, assumed) = read_waits(job.files, path, layout)?;
            own.iter().for_each(|waits| deal_waits(waits, &mut checker));
            games.extend(own);
            notes.extend(assumed);
        }
        let mut check = checker.finish()?;
        check.target = model.names(&model.target(target).map_err(crate::odds::OddsError::from)?);
        if let Some(impossible) = &check.impossible {
            let mut dealt = 0;
            let mut waits = (1..).zip(games.iter().flatten()).skip_while(|(_, wait)| {
                dealt += *wait;
                dealt < impossible.position
            });
            check.strongest = waits
                .next()
                .map(|(number, wait)| format!("wait {number} in the log is {wait}, which can't happen there"));
        }
        check.notes.extend(notes);
        let curves =
            job.wants_plot.then(|| curves(&waiting, &Question::new(), check.gaps.max.unwrap_or(0) + 1, job.limits));
        let plot = curves.transpose()?.map(|curves| plot::log(&check, &curves));
        Ok((check.into(), plot))
    }

    fn check_claims(&self, load: &LoadOptions, layout: &LogLayout, job: &Job) -> Result<Answer, RequestError> {
        let mut claims: Vec<claim::Claim> = parsed("‹claim›", &self.claims)?;
        let mut runs = Runs { deals: self.deals, trials: self.trials, question: self.question.clone() };
        let mut notes = Vec::new();
        if let Some(path) = &self.claims_file {
            let table =
                runs::read(job.files, path, &layout.read, &claim::is_figure).map_err(|cause| in_log(path, cause))?;
            let printed = claim::claims_in(&table, &mut runs);
            claims.extend(printed.map_err(|cause| in_log(path, cause))?);
            notes = table.notes;
        } else if let Some(mark) =
            layout.read.given().find(|_| ModelOrigin::of(&self.model, job.files) != ModelOrigin::ChainFile)
        {
            return invalid(format!("{mark} is for tables, and this check reads none"));
        }
        let mut judged = if claims.iter().any(claim::Claim::is_of_outcome) {
            claim::judge_game(&load_game(&self.model, load, job.files)?, &claims, &runs, &self.settings, job.limits)?
        } else {
            claim::judge(
                &load_model(&self.model, load, job.files, job.limits)?,
                &claims,
                &runs,
                &self.settings,
                job.limits,
            )?
        };
        judged.notes.extend(notes);
        let plot = job.wants_plot.then(|| plot::claims(&judged));
        Ok((judged.into(), plot))
    }
}
