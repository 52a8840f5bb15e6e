//! `check` and `identify`.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::error::parsed;
use super::load::{Origin, load_models};
use super::odds::curves;
use super::{Answer, Job, LoadOptions, RequestError, load_model};
use crate::evidence::claim::Runs;
use crate::evidence::identify::Identifier;
use crate::evidence::log::{self, Alphabet, Games, LogLayout, LogSummary, Part, Sample};
use crate::evidence::{Checker, Settings, Verdict, claim};
use crate::input::table::TableFile;
use crate::input::{Files, shown_path};
use crate::odds::Question;
use crate::randomiser::{Model, Symbol};
use crate::report::{IdentifyPage, plot};
use crate::{Limits, catalogue};

/// Of the built-ins, those with more states than this are skipped unless they are named.
const MOST_STATES_UNNAMED: usize = 20_000;

const MOST_SPLITS_TRIED: usize = 4;

/// These families deal, by default, just as a preset does.
const SAME_AS_A_PRESET: [&str; 2] = ["bag", "history"];

/// What a log can't say about itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LogOptions {
    /// The column or JSON key that holds the deals, by name or by number from 1.
    pub column: Option<String>,
    /// The column that says which game a row belongs to, or several with commas between.
    pub group: Option<String>,
    /// What the log's numbers stand for (`IOTSZJL`), or its other names (`long=I,square=O`).
    ///
    /// A word may stand for several symbols, and `*` for every other word: `5=featured,5=standard,*=miss`.
    pub symbols: Option<String>,
    /// Keeps only the rows that meet all of these, each like `gacha_type=301,400`.
    pub conditions: Vec<String>,
}

impl LogOptions {
    /// `settings`, with the symbols that the log doesn't tell apart.
    fn settings(&self, settings: &Settings, alphabet: &Alphabet) -> Result<Settings, RequestError> {
        let alike = parsed("‹symbols›", &self.symbols)?.pop().map(|renaming| alphabet.alike_under(&renaming));
        Ok(Settings {
            alike: alike.transpose().map_err(RequestError::Invalid)?.unwrap_or_default(),
            ..settings.clone()
        })
    }

    /// Passes on the games in the log at `path`.
    fn read(
        &self,
        files: &dyn Files,
        (path, sheet): (&Path, &Option<String>),
        alphabet: &Alphabet,
        games: &mut dyn Games,
    ) -> Result<LogSummary, RequestError> {
        let layout = LogLayout {
            column: self.column.clone(),
            group: self.group.clone(),
            symbols: parsed("‹symbols›", &self.symbols)?.pop(),
            conditions: parsed("‹where›", &self.conditions)?,
            sheet: sheet.clone(),
            is_table: has_extension(path, &["csv", "tsv"]),
        };
        log::alongside(games, |games| log::read(files.open(path)?, alphabet, &layout, games))
            .map_err(|cause| RequestError::Log { file: shown_path(path), cause: cause.to_string() })
    }

    /// A note that names a column by which an impossible log parts into games that are fine.
    fn better_split(&self, sample: &Sample, model: &Model, settings: &Settings, limits: &Limits) -> Option<String> {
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
        let (column, games) =
            splits.iter().take(MOST_SPLITS_TRIED).find(|(_, games)| verdict(games) == Some(Verdict::Consistent))?;
        let is_plain = self.group.as_deref().is_none_or(|group| Part::named(group).is_some());
        if let Some(part) = Part::named(column).filter(|_| is_plain) {
            let each = if part == Part::Line { "on each line" } else { "in each word" };
            return Some(format!("With a game {each}, the log would be consistent: add ‹group={column}›."));
        }
        let group = self.group.as_ref().map_or_else(|| (*column).to_owned(), |group| format!("{group},{column}"));
        Some(format!(
            "Parted by the column '{column}' into {} games, the log would be consistent: add ‹group={group}›, or keep some of its values with ‹where›.",
            games.len()
        ))
    }
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    known.iter().any(|known| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known)))
}

/// The options for the `models`, and the sheet for the `tables`. The sheet is theirs unless only a model is a workbook.
fn sheet_apart<'a>(
    load: &LoadOptions,
    models: &[String],
    mut tables: impl Iterator<Item = &'a PathBuf>,
) -> (LoadOptions, Option<String>) {
    let is_workbook = |path: &Path| has_extension(path, &["xlsx", "xlsm", "xlsb", "xls", "ods"]);
    let is_for_models = models.iter().any(|model| is_workbook(model.as_ref())) && !tables.any(|path| is_workbook(path));
    let mut load = load.clone();
    let sheet = load.read.sheet.take_if(|_| !is_for_models);
    (load, sheet)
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
        let tables = self.logs.iter().chain(&self.claims_file);
        let (load, sheet) = sheet_apart(&self.load, std::slice::from_ref(&self.model), tables);
        let model = load_model(&self.model, &load, job.files, job.limits)?;
        let refusal = match (self.logs.is_empty(), self.claims.is_empty() && self.claims_file.is_none()) {
            (true, false) => return self.check_claims(&model, &sheet, job),
            (false, false) => "give logs or a ‹claim›, but not both",
            _ if self.deals.is_some() => "‹deals› is the length of the run behind a ‹claim›; a log has its own length",
            (true, true) => "there is nothing to check: name a log, or give a figure with ‹claim›",
            _ if self.trials.is_some() || self.question.counts_from_now() => {
                "‹trials›, ‹game› and the like say what a ‹claim› is about; a log is checked as a whole"
            }
            (false, true) => return self.check_logs(&model, &sheet, job),
        };
        Err(RequestError::Invalid(refusal.into()))
    }

    fn check_logs(&self, model: &Model, sheet: &Option<String>, job: &Job) -> Result<Answer, RequestError> {
        let alphabet = Alphabet::of_all(std::slice::from_ref(model));
        let settings = self.log.settings(&self.settings, &alphabet)?;
        let mut checker = Checker::new(model, &settings, job.limits)?;
        let (mut assumed, mut suspect) = (IndexSet::new(), None);
        for path in &self.logs {
            let summary = self.log.read(job.files, (path, sheet), &alphabet, &mut checker)?;
            assumed.extend(summary.notes);
            suspect = suspect.or(checker.is_impossible().then_some(summary.sample));
        }
        let mut check = checker.finish()?;
        check.notes.extend(assumed);
        check.notes.extend(suspect.and_then(|sample| self.log.better_split(&sample, model, &settings, job.limits)));
        if self.settings.from_start
            && Origin::of(&self.model, job.files) == Origin::ChainFile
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

    fn check_claims(&self, model: &Model, sheet: &Option<String>, job: &Job) -> Result<Answer, RequestError> {
        let mut claims = parsed("‹claim›", &self.claims)?;
        let mut runs = Runs { deals: self.deals, trials: self.trials, question: self.question.clone() };
        let mut notes = Vec::new();
        if let Some(path) = &self.claims_file {
            let table = TableFile::read(job.files, path, sheet.as_deref()).map_err(|cause| cause.to_string());
            let printed = table.and_then(|table| claim::read_table(table, &mut runs, &mut notes));
            claims.extend(printed.map_err(|cause| RequestError::Log { file: shown_path(path), cause })?);
        }
        let mut judged = claim::judge(model, &claims, &runs, &self.settings, job.limits)?;
        judged.notes.extend(notes);
        let plot = job.wants_plot.then(|| plot::claims(&judged));
        Ok((judged.into(), plot))
    }
}

/// Models ranked by how likely each makes a log.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IdentifyRequest {
    /// The log.
    pub path: PathBuf,
    /// How to read it.
    pub log: LogOptions,
    /// The models to rank. Without any, the built-ins.
    pub models: Vec<String>,
    /// How to load them.
    pub load: LoadOptions,
    /// How to judge the best of them.
    pub settings: Settings,
}

impl IdentifyRequest {
    /// Ranks the built-ins.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let (load, sheet) = sheet_apart(&self.load, &self.models, [&self.path].into_iter());
        let are_named = !self.models.is_empty();
        let (models, most_states) = if are_named {
            (load_models(&self.models, &load, job.files, job.limits)?, usize::MAX)
        } else {
            let presets = catalogue::entries().iter().filter(|entry| !SAME_AS_A_PRESET.contains(&entry.name));
            (presets.filter_map(|entry| catalogue::model(entry.name).ok()).collect(), MOST_STATES_UNNAMED)
        };
        let alphabet = Alphabet::of_all(&models);
        let settings = self.log.settings(&self.settings, &alphabet)?;
        let mut identifier = Identifier::new(&models, &settings, most_states, job.limits)?;
        let assumed = self.log.read(job.files, (&self.path, &sheet), &alphabet, &mut identifier)?.notes;
        Ok((IdentifyPage { found: identifier.finish(!are_named)?, assumed, are_named }.into(), None))
    }
}
