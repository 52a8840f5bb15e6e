//! How `check`, `identify` and `fit` read their logs.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::error::{invalid, parsed};
use super::load::ModelOrigin;
use super::{LoadOptions, RequestError};
use crate::evidence::Settings;
use crate::evidence::waits::MOST_DEALS_WAITED;
use crate::formats::log::{self, Alphabet, Games, LogLayout, LogSummary};
use crate::formats::{Assumption, Columns, Condition, ModelFile, ReadOptions};
use crate::input::{Files, shown_path};
use crate::randomiser::Symbol;

const MOST_DEALS_HELD: usize = 50_000_000;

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
    /// The log lists the deals that each hit of the target took, the hit included.
    pub waits: bool,
}

impl LogOptions {
    /// `settings`, with the symbols that the log doesn't tell apart.
    pub(super) fn settings(&self, settings: &Settings, alphabet: &Alphabet) -> Result<Settings, RequestError> {
        if self.waits {
            if self.symbols.is_some() {
                return invalid("‹symbols› has no effect on ‹waits›; ‹target› says what was waited for");
            }
            // The models have been made to deal just hits and misses, from where the first wait begins.
            return Ok(Settings { target: None, from_start: true, ..settings.clone() });
        }
        let alike = parsed("‹symbols›", &self.symbols)?.pop().map(|renaming| alphabet.alike_under(&renaming));
        Ok(Settings {
            alike: alike.transpose().map_err(RequestError::Invalid)?.unwrap_or_default(),
            ..settings.clone()
        })
    }

    /// Parts `load` into what is for the `models`, and what is for the logs or claims at `paths`.
    ///
    /// A role goes to the kind of table that has it, and a condition to every table that has its column.
    pub(super) fn apart(
        &self,
        load: &LoadOptions,
        models: &[String],
        paths: &[&PathBuf],
        files: &dyn Files,
    ) -> Result<(LoadOptions, LogLayout), RequestError> {
        let tables = Vec::from_iter(
            models.iter().filter(|model| ModelOrigin::of(model, files) == ModelOrigin::ChainFile).map(Path::new),
        );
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
        Ok((
            load,
            LogLayout { read, shared_conditions, group, symbols, is_reversed: self.reverse, ..LogLayout::default() },
        ))
    }
}

/// Passes on the games in the log at `path`.
pub(super) fn read_log(
    files: &dyn Files,
    path: &Path,
    layout: &LogLayout,
    alphabet: &Alphabet,
    games: &mut dyn Games,
) -> Result<LogSummary, RequestError> {
    let layout = layout.of_file(path);
    log::alongside(games, |games| log::read(files.open(path)?, alphabet, &layout, games))
        .map_err(|cause| in_log(path, cause))
}

/// The games of the log of waits at `path`, and what was assumed in reading it.
pub(super) fn read_waits(
    files: &dyn Files,
    path: &Path,
    layout: &LogLayout,
) -> Result<(Vec<Vec<u64>>, Vec<String>), RequestError> {
    let (mut log, mut layout) = (Recorded::default(), layout.clone());
    layout.read.assume.push(Assumption::NoLetters);
    layout.are_numbers = true;
    let summary =
        read_log(files, path, &layout, &Alphabet::open(), &mut log)?.in_order(path, "the waits in their order")?;
    let fault = |cause: String| in_log(path, cause);
    let wait = |&word: &Symbol| {
        let (text, cure) = (&summary.names[word], "a wait counts its hit, and so is a whole number from 1");
        text.parse::<u64>().ok().filter(|&wait| wait > 0).ok_or_else(|| fault(format!("'{text}' is no wait: {cure}")))
    };
    let games =
        log.games()?.iter().map(|game| game.iter().map(wait).collect()).collect::<Result<Vec<Vec<u64>>, _>>()?;
    match games.iter().flatten().fold(0u64, |sum, &wait| sum.saturating_add(wait)) {
        ..=MOST_DEALS_WAITED => Ok((games, summary.notes)),
        _ => Err(fault(format!("its waits add up to more than the limit of {MOST_DEALS_WAITED} deals"))),
    }
}

/// A whole log, as far as it may be held in memory.
#[derive(Default)]
pub(super) struct Recorded {
    ended: Vec<Vec<Symbol>>,
    game: Vec<Symbol>,
    deals: usize,
}

impl Recorded {
    pub fn games(self) -> Result<Vec<Vec<Symbol>>, RequestError> {
        if self.deals > MOST_DEALS_HELD {
            return invalid(format!("the log must be held whole, and is past the limit of {MOST_DEALS_HELD} deals"));
        }
        Ok(self.ended)
    }
}

impl Games for Recorded {
    fn deal(&mut self, symbols: &[Symbol]) {
        self.deals += symbols.len();
        self.game.extend(symbols.iter().filter(|_| self.deals <= MOST_DEALS_HELD));
    }

    fn end_game(&mut self) {
        self.ended.push(std::mem::take(&mut self.game));
    }
}

impl LogSummary {
    /// Fails for a tally, which doesn't show what is `needed`.
    pub(super) fn in_order(self, path: &Path, needed: &str) -> Result<Self, RequestError> {
        let cause = format!(
            "it is a tally, which doesn't show {needed}; ‹check()› tests one, and ‹fit()› fits a model's parameter to it"
        );
        if self.tallies.is_empty() { Ok(self) } else { Err(in_log(path, cause)) }
    }
}

pub(super) fn in_log(path: &Path, cause: impl Display) -> RequestError {
    RequestError::Log { file: shown_path(path), cause: cause.to_string() }
}
