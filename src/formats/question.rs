//! A question about how to read a file, with the setting that picks each reading.

use std::fmt;

use super::{Assumption, DecimalMark, Drops, Layout, ReadError, ReadOptions};

/// No more readings than this are tried or offered.
const MOST_READINGS: usize = 12;

/// Each answer may raise a further question, whose readings are tried too, but no deeper than this.
const DEEPEST: usize = 3;

/// One way to read a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Interpretation {
    setting: Clarification,
    /// What it means, in words that follow "if".
    words: String,
}

/// What the user would give to pick a reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Clarification {
    Columns(String),
    Where(String),
    Totals(bool),
    Assume(Assumption),
    Layout(Layout),
    Decimal(DecimalMark),
    #[cfg(feature = "workbooks")]
    Sheet(String),
    Transpose,
    Normalise,
    Drops(Drops),
    OutOf(u64),
    Group(String),
    Symbols(String),
    Reverse,
}

impl Clarification {
    pub fn means(self, words: impl Into<String>) -> Interpretation {
        Interpretation { setting: self, words: words.into() }
    }

    fn added_to(&self, options: &ReadOptions) -> ReadOptions {
        let mut options = options.clone();
        match self.clone() {
            Self::Columns(roles) => options.columns.push(roles),
            Self::Where(condition) => options.conditions.push(condition),
            Self::Totals(are_there) => options.totals = Some(are_there),
            Self::Assume(assumption) => options.assume.push(assumption),
            Self::Layout(layout) => options.layout = Some(layout),
            Self::Decimal(mark) => options.decimal = Some(mark),
            #[cfg(feature = "workbooks")]
            Self::Sheet(name) => options.sheet = Some(name),
            Self::Transpose => options.transpose = true,
            Self::Normalise => options.normalise = true,
            Self::Drops(drops) => options.drops = Some(drops),
            Self::OutOf(whole) => options.out_of = Some(whole),
            Self::Group(_) | Self::Symbols(_) | Self::Reverse => unreachable!("a log is read once, and never settled"),
        }
        options
    }
}

impl fmt::Display for Clarification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A variant's name in lower case, with hyphens between its words, is how the command spells it.
        let spelt = |variant: &dyn fmt::Debug| super::table::words(&format!("{variant:?}")).join("-");
        match self {
            Self::Columns(roles) => write!(f, "‹columns={roles}›"),
            Self::Where(condition) => write!(f, "‹where={condition}›"),
            Self::Totals(are_there) => write!(f, "‹totals={}›", if *are_there { "yes" } else { "no" }),
            Self::Assume(assumption) => write!(f, "‹assume={}›", spelt(assumption)),
            Self::Layout(layout) => write!(f, "‹layout={}›", spelt(layout)),
            Self::Decimal(mark) => write!(f, "‹decimal={}›", spelt(mark)),
            #[cfg(feature = "workbooks")]
            Self::Sheet(name) => write!(f, "‹sheet={name}›"),
            Self::Transpose => f.write_str("‹transpose›"),
            Self::Normalise => f.write_str("‹normalise›"),
            Self::Drops(drops) => write!(f, "‹drops={}›", spelt(drops)),
            Self::OutOf(whole) => write!(f, "‹out_of={whole}›"),
            Self::Group(column) => write!(f, "‹group={column}›"),
            Self::Symbols(names) => write!(f, "‹symbols={names}›"),
            Self::Reverse => f.write_str("‹reverse›"),
        }
    }
}

/// The part of a [`ReadError`] that makes it a question. The error's cause says what is unsettled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OpenQuestion {
    /// The first rows, as they were parsed.
    pub preview: String,
    readings: Vec<Interpretation>,
    /// Whether the file must mean one of the readings, so that the last one standing is right.
    is_complete: bool,
}

impl fmt::Display for OpenQuestion {
    /// The page finds the readings by this layout: two spaces, a mark, and two spaces.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nTo go on, add{}:", self.preview, if self.readings.len() > 1 { " one of these" } else { "" })?;
        self.readings.iter().try_for_each(|Interpretation { setting, words }| write!(f, "\n  {setting}  if {words}"))
    }
}

/// A question that only the user can answer. Even if a single reading works, the file may mean something else.
pub(super) fn ask(what: impl Into<String>, readings: impl IntoIterator<Item = Interpretation>) -> ReadError {
    let readings = Vec::from_iter(readings.into_iter().take(MOST_READINGS));
    let mut error = ReadError::new(what);
    if !readings.is_empty() {
        error.question = Some(Box::new(OpenQuestion { preview: String::new(), readings, is_complete: false }));
    }
    error
}

/// A question that lists every sensible reading, so that arithmetic may answer it by ruling out all but one.
pub(super) fn one_of(what: impl Into<String>, readings: impl IntoIterator<Item = Interpretation>) -> ReadError {
    let mut error = ask(what, readings);
    error.question.iter_mut().for_each(|question| question.is_complete = question.readings.len() < MOST_READINGS);
    error
}

/// Calls `read`, and if it asks a question, tries each reading before troubling the user.
///
/// Readings that fail are not offered. If all fail, the first one's fault is reported. There is no question if the
/// readings give the `same` result, or if a complete question is left with one.
pub(super) fn settle<T>(
    options: &ReadOptions,
    read: &dyn Fn(&ReadOptions) -> Result<T, ReadError>,
    same: fn(&T, &T) -> bool,
) -> Result<T, ReadError> {
    settle_to(DEEPEST, options, read, same)
}

fn settle_to<T>(
    depth: usize,
    options: &ReadOptions,
    read: &dyn Fn(&ReadOptions) -> Result<T, ReadError>,
    same: fn(&T, &T) -> bool,
) -> Result<T, ReadError> {
    let mut error = match read(options) {
        Err(error) if depth > 0 => error,
        outcome => return outcome,
    };
    let Some(mut question) = error.question.take() else { return Err(error) };
    let (mut outcomes, mut fault) = (Vec::new(), None);
    question.readings.retain(|reading| match settle_to(depth - 1, &reading.setting.added_to(options), read, same) {
        Err(own) if own.question.is_none() => {
            fault.get_or_insert(own);
            false
        }
        outcome => {
            outcomes.push(outcome);
            true
        }
    });
    let agree = outcomes.windows(2).all(|pair| matches!(pair, [Ok(one), Ok(other)] if same(one, other)));
    let is_settled = agree && (question.is_complete || fault.is_none() && outcomes.len() > 1);
    match (outcomes.into_iter().next(), fault) {
        (None, Some(fault)) => Err(fault),
        (Some(outcome), _) if is_settled => outcome,
        _ => {
            error.question = Some(question);
            Err(error)
        }
    }
}
