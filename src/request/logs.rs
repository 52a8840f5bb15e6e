//! `check` and `identify`.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::error::parsed;
use super::load::{Origin, load_game, load_models};
use super::odds::curves;
use super::{Answer, Job, LoadOptions, RequestError, load_model};
use crate::evidence::claim::Runs;
use crate::evidence::identify::Identifier;
use crate::evidence::{Checker, Place, Settings, Verdict, claim};
use crate::formats::log::{self, Alphabet, Games, LogLayout, LogSummary, Sample};
use crate::formats::{Columns, Condition, ModelFile, ReadError, ReadOptions, runs};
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

/// Finding a deal's line takes memory for every deal of its file.
const MOST_DEALS_LOCATED: u64 = 1_000_000;

/// What a log can't say about itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LogOptions {
    /// The column or JSON key that holds the deals, by name or by number from 1.
    pub column: Option<String>,
    /// The column that says which game a row belongs to, or several with commas between.
    ///
    /// In a plain log it is `line`, `word`, `paragraph` or `list`, and `none` says that any log is one game.
    pub group: Option<String>,
    /// What the log's numbers stand for (`IOTSZJL`), or its other names (`long=I,square=O`).
    ///
    /// A word may stand for several symbols, and `*` for every other word: `5=featured,5=standard,*=miss`.
    pub symbols: Option<String>,
    /// Keeps only the rows that meet all of these, each like `gacha_type=301,400`.
    pub conditions: Vec<String>,
    /// The log lists its newest deal first.
    pub reverse: bool,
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

    /// Parts `load` into what is for the `models`, and what is for the logs or claims at `paths`.
    ///
    /// A role goes to the kind of table that has it, and a condition to every table that has its column.
    fn apart(
        &self,
        load: &LoadOptions,
        models: &[String],
        paths: &[&PathBuf],
        files: &dyn Files,
    ) -> Result<(LoadOptions, LogLayout), RequestError> {
        let tables =
            Vec::from_iter(models.iter().filter(|model| Origin::of(model, files) == Origin::ChainFile).map(Path::new));
        let (mut load, mut read) = (load.clone(), ReadOptions::default());
        let is_workbook = |path: &Path| log::has_extension(path, &["xlsx", "xlsm", "xls", "ods"]);
        let is_for_models = tables.iter().any(|path| is_workbook(path)) && !paths.iter().any(|path| is_workbook(path));
        read.sheet = load.read.sheet.take_if(|_| !is_for_models);
        (read.totals, read.decimal, read.assume) = (load.read.totals, load.read.decimal, load.read.assume.clone());
        if tables.is_empty() {
            (load.read.totals, load.read.decimal, load.read.assume) = (None, None, Vec::new());
        }
        for roles in parsed::<Columns>("‹columns›", &std::mem::take(&mut load.read.columns))? {
            let [of_model, of_log] = roles.parted(!tables.is_empty());
            load.read.columns.extend(of_model);
            read.columns.extend(of_log);
        }
        read.columns.extend(self.column.iter().map(|column| format!("deal={column}")));
        let conditions = std::mem::take(&mut load.read.conditions);
        for (text, Condition { column, .. }) in conditions.iter().zip(parsed::<Condition>("‹where›", &conditions)?)
        {
            let is_for_models =
                !tables.is_empty() && tables.iter().all(|path| ModelFile::has_column(files, path, &load.read, &column));
            if is_for_models { &mut load.read.conditions } else { &mut read.conditions }.push(text.clone());
        }
        read.conditions.extend_from_slice(&self.conditions);
        let (group, symbols) = (self.group.clone(), parsed("‹symbols›", &self.symbols)?.pop());
        let shared_conditions = load.read.conditions.clone();
        Ok((load, LogLayout { read, shared_conditions, group, symbols, is_reversed: self.reverse, is_table: false }))
    }
}

/// Passes on the games in the log at `path`.
fn read_log(
    files: &dyn Files,
    path: &Path,
    layout: &LogLayout,
    alphabet: &Alphabet,
    games: &mut dyn Games,
) -> Result<LogSummary, RequestError> {
    let layout = layout.of_file(path);
    log::alongside(games, |games| log::read(files.open(path)?, alphabet, &layout, games))
        .map_err(|cause| in_log(path, &cause))
}

fn locate(files: &dyn Files, path: &Path, layout: &LogLayout, alphabet: &Alphabet, deal: u64) -> Option<log::Spot> {
    log::locate(files.open(path).ok()?, alphabet, &layout.of_file(path), deal)
}

fn in_log(path: &Path, cause: &ReadError) -> RequestError {
    RequestError::Log { file: shown_path(path), cause: cause.to_string() }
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
        Err(RequestError::Invalid(refusal.into()))
    }

    fn check_logs(&self, model: &Model, layout: &LogLayout, job: &Job) -> Result<Answer, RequestError> {
        if let Some(hauls) = model.several() {
            return self.check_hauls(model, hauls, layout, job);
        }
        let alphabet = Alphabet::of_all(std::slice::from_ref(model));
        let settings = self.log.settings(&self.settings, &alphabet)?;
        let mut checker = Checker::new(model, &settings, job.limits)?;
        let (mut assumed, mut suspect) = (IndexSet::new(), None);
        let mut ends = vec![(0, 0)];
        for path in &self.logs {
            let summary = read_log(job.files, path, layout, &alphabet, &mut checker)?;
            assumed.extend(summary.notes);
            ends.push(checker.progress());
            suspect = suspect.or(checker.is_impossible().then_some((path, summary.sample)));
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
            impossible.place = Some(Place { file: shown_path(path), line, column: column.flatten(), is_whole_game });
        }
        if let Some((path, sample)) = &suspect
            && let Some(column) = better_split(sample, model, &settings, job.limits)
        {
            check.notes.push(sample.doubt(column).map_err(|question| in_log(path, &question))?);
        }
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

    fn check_claims(&self, load: &LoadOptions, layout: &LogLayout, job: &Job) -> Result<Answer, RequestError> {
        let mut claims: Vec<claim::Claim> = parsed("‹claim›", &self.claims)?;
        let mut runs = Runs { deals: self.deals, trials: self.trials, question: self.question.clone() };
        let mut notes = Vec::new();
        if let Some(path) = &self.claims_file {
            let table =
                runs::read(job.files, path, &layout.read, &claim::is_figure).map_err(|cause| in_log(path, &cause))?;
            let printed = claim::claims_in(&table, &mut runs);
            claims.extend(printed.map_err(|cause| RequestError::Log { file: shown_path(path), cause })?);
            notes = table.notes;
        } else if let Some(mark) = layout.read.given().find(|_| Origin::of(&self.model, job.files) != Origin::ChainFile)
        {
            return Err(RequestError::Invalid(format!("{mark} is for tables, and this check reads none")));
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
        let (load, layout) = self.log.apart(&self.load, &self.models, &[&self.path], job.files)?;
        let are_named = !self.models.is_empty();
        let (models, most_states) = if are_named {
            (load_models(&self.models, &load, job.files, job.limits)?, usize::MAX)
        } else {
            let spare = [
                ("‹set›", !load.settings.is_empty()),
                ("‹watch›", load.watch.is_some()),
                ("‹with›", !load.with.is_empty()),
            ];
            if let Some(mark) =
                spare.iter().filter(|(_, is_given)| *is_given).map(|(mark, _)| *mark).chain(load.read.given()).next()
            {
                return Err(RequestError::Invalid(format!("{mark} is for the models that are named, and none is")));
            }
            let presets = catalogue::entries().iter().filter(|entry| !SAME_AS_A_PRESET.contains(&entry.name));
            (presets.filter_map(|entry| catalogue::model(entry.name).ok()).collect(), MOST_STATES_UNNAMED)
        };
        let alphabet = Alphabet::of_all(&models);
        let settings = self.log.settings(&self.settings, &alphabet)?;
        let mut identifier = Identifier::new(&models, &settings, most_states, job.limits)?;
        let assumed = read_log(job.files, &self.path, &layout, &alphabet, &mut identifier)?.notes;
        let found = identifier.finish(!are_named)?;
        let best = found.ranking.first().and_then(|(name, _)| models.iter().find(|model| model.name() == name));
        let unit = self.load.unit()?.or(best.map(Model::unit)).unwrap_or_default();
        Ok((IdentifyPage { found, assumed, are_named, unit }.into(), None))
    }
}
