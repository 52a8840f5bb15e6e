//! Reads deals from logs as people have them. A stray symbol is an error, and is never skipped.

mod alphabet;
mod columns;
mod fields;
mod json;
mod keys;
mod plain;
mod printed;
mod records;
mod remarks;

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::mpsc::SyncSender;

use indexmap::{IndexMap, IndexSet};
use unicode_normalization::UnicodeNormalization;

pub(crate) use alphabet::Alphabet;
pub(crate) use fields::{Condition, Sample};
pub(crate) use plain::Part;
use remarks::WithoutRemarks;

use super::Checker;
use crate::input::table::MOST_BYTES;
use crate::input::text::{TextError, TextStream, read_bytes, refuse_binary};
use crate::input::{suggest, workbook};
use crate::randomiser::{Renaming, Symbol};

/// The layout of a log is decided from this many bytes at its start.
const HEAD: u64 = 1 << 16;

/// Deals are passed on this many at a time.
const BATCH: usize = 1 << 16;
const BATCHES_AHEAD: usize = 4;

/// A list of no more deals than this, beside a single one, may be a queue of those to come.
const LONGEST_PREVIEW: usize = 14;

const MOST_OTHER_WORDS: usize = 1_000;

/// Whatever takes in the deals of one game after another.
pub(crate) trait Games {
    fn deal(&mut self, symbols: &[Symbol]);
    fn end_game(&mut self);
}

impl Games for Checker<'_> {
    fn deal(&mut self, symbols: &[Symbol]) {
        Checker::deal(self, symbols);
    }

    fn end_game(&mut self) {
        Checker::end_game(self);
    }
}

/// A batch of deals, or `None` for the end of a game.
impl Games for SyncSender<Option<Vec<Symbol>>> {
    fn deal(&mut self, symbols: &[Symbol]) {
        self.send(Some(symbols.into())).expect("the receiver outlives the reader");
    }

    fn end_game(&mut self) {
        self.send(None).expect("the receiver outlives the reader");
    }
}

/// Runs `read` a few batches ahead of `games`, on a thread of its own if there is a second to be had.
pub(crate) fn alongside<T: Send>(games: &mut dyn Games, read: impl FnOnce(&mut dyn Games) -> T + Send) -> T {
    if rayon::current_num_threads() == 1 {
        return read(games);
    }
    let (mut sender, receiver) = std::sync::mpsc::sync_channel(BATCHES_AHEAD);
    std::thread::scope(|scope| {
        let reader = scope.spawn(move || read(&mut sender));
        for batch in receiver {
            match batch {
                Some(symbols) => games.deal(&symbols),
                None => games.end_game(),
            }
        }
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LogError {
    #[error("can't read it: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    NotText(#[from] TextError),
    #[error("{place}: {cause}")]
    Stray { place: String, cause: String },
    #[error("{0}")]
    Layout(String),
    #[error("it is empty: it holds no deals")]
    Empty,
}

/// What the user has said about a log's layout.
#[derive(Clone, Default)]
pub(crate) struct LogLayout {
    pub column: Option<String>,
    pub group: Option<String>,
    pub symbols: Option<Renaming>,
    pub conditions: Vec<Condition>,
    pub sheet: Option<String>,
    /// Whether the file's name says that it is a table.
    pub is_table: bool,
}

impl LogLayout {
    /// Whether the deals are looked for under this heading: the one asked for, or else a usual one.
    fn wants(&self, heading: &str) -> bool {
        self.column.as_ref().map_or_else(|| columns::is_usual_heading(heading), |own| own.eq_ignore_ascii_case(heading))
    }
}

/// What is left of a log once its games have been passed on.
pub(crate) struct LogSummary {
    /// What was assumed in reading it.
    pub notes: Vec<String>,
    pub sample: Sample,
}

/// Passes on every game in `source`, which is text or a workbook.
pub(crate) fn read(
    mut source: impl Read,
    alphabet: &Alphabet,
    layout: &LogLayout,
    games: &mut dyn Games,
) -> Result<LogSummary, LogError> {
    let mut signature = Vec::new();
    source.by_ref().take(4).read_to_end(&mut signature)?;
    let mut source = signature.chain(source);
    match (workbook::is_workbook(&signature), &layout.sheet) {
        (false, None) => read_text(&mut source, alphabet, layout, games),
        (false, Some(_)) => Err(TextError::NoSheets.into()),
        (true, wanted) => {
            let sheet = workbook::read(&read_bytes(Ok(source), MOST_BYTES)?, wanted.as_deref())?;
            let layout = LogLayout { is_table: true, ..layout.clone() };
            let mut summary = read_text(&mut sheet.to_text().as_bytes(), alphabet, &layout, games)?;
            summary
                .notes
                .extend(wanted.is_none().then(|| format!("The deals were read from the sheet '{}'.", sheet.name)));
            Ok(summary)
        }
    }
}

fn read_text(
    source: &mut dyn Read,
    alphabet: &Alphabet,
    layout: &LogLayout,
    games: &mut dyn Games,
) -> Result<LogSummary, LogError> {
    let mut decoded = TextStream::new(source)?;
    let mut source = WithoutRemarks::new(&mut decoded, alphabet.names());
    let mut start = Vec::new();
    source.by_ref().take(HEAD).read_to_end(&mut start)?;
    let mut head = String::from_utf8_lossy(&start).into_owned();
    if start.len() as u64 == HEAD {
        head.truncate(head.rfind(['\n', '\r']).unwrap_or(head.len()));
    }
    refuse_binary(&head)?;
    let text = start.chain(&mut source);
    let mut sink = Sink {
        games,
        batch: Vec::with_capacity(BATCH),
        groups: IndexMap::new(),
        deals: 0,
        ended: 0,
        notes: Vec::new(),
        sample: Sample::default(),
        other_words: IndexSet::new(),
    };
    let mut alphabet = alphabet.clone();
    if let Some(renaming) = &layout.symbols {
        alphabet.rename(renaming).map_err(LogError::Layout)?;
    }
    // A table's own column of that name comes first.
    let part = layout.group.as_deref().and_then(Part::named).filter(|_| {
        let ungrouped = LogLayout { group: None, ..layout.clone() };
        matches!(columns::LogTable::find(&head, &mut alphabet.clone(), &ungrouped, &mut Vec::new()), Ok(None))
    });
    if json::is_structured(&head) {
        json::read(text, &mut alphabet, layout, &mut sink)?;
    } else if part.is_none()
        && let Some(table) = columns::LogTable::find(&head, &mut alphabet, layout, &mut sink.notes)?
    {
        table.read(text, &alphabet, &mut sink)?;
    } else {
        sink.notes.extend(columns::doubt_about_heading(&head, layout));
        plain::read(text, &head, &mut alphabet, part, &mut sink)?;
    }
    sink.notes.extend(
        (source.count > 0)
            .then(|| format!("Lines that were passed over as comments or code fences: {}.", source.count)),
    );
    sink.notes.extend(decoded.note());
    if !sink.other_words.is_empty() {
        sink.notes.push(format!("In ‹symbols›, * stood for {}.", suggest::list(&Vec::from_iter(&sink.other_words))));
    }
    sink.finish()
}

/// Full-width and decomposed characters in their usual forms.
fn plain_form(word: &str) -> Cow<'_, str> {
    if word.is_ascii() { word.into() } else { word.nfkc().collect() }
}

/// Data frames write whole numbers as `3.0`, and NumPy as `3.000000000000000000e+00`.
fn whole(word: &str) -> Cow<'_, str> {
    let is_float = word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.');
    let number =
        is_float.then(|| word.parse::<f64>().ok()).flatten().filter(|number| number.fract() == 0.0 && *number < 1e15);
    number.map_or(word.into(), |number| number.to_string().into())
}

/// Why none of the columns called `names` was taken for the deals. `kind` is what the format calls them.
fn no_one_column(kind: &str, names: &[String], candidates: &[usize], alphabet: &Alphabet) -> LogError {
    let candidates: Vec<&String> = candidates.iter().map(|&column| &names[column]).collect();
    let (names, symbols) = (suggest::list(names), suggest::list(alphabet.names()));
    LogError::Layout(match candidates[..] {
        [] => format!(
            "none of the {kind} {names} holds the symbols {symbols}; name one with ‹column›, and give other names or numbers with ‹symbols›"
        ),
        _ => format!("the {kind} {} could each be the deals; choose one with ‹column›", suggest::list(&candidates)),
    })
}

/// Gathers deals into batches. Groups may be interleaved, so theirs are held until the end.
struct Sink<'a> {
    games: &'a mut dyn Games,
    batch: Vec<Symbol>,
    groups: IndexMap<String, Vec<u32>>,
    deals: u64,
    /// The games that have ended.
    ended: usize,
    notes: Vec<String>,
    sample: Sample,
    /// The first words that `*` stood for.
    other_words: IndexSet<String>,
}

impl Sink<'_> {
    #[inline]
    fn push(&mut self, symbol: Symbol) {
        self.batch.push(symbol);
        if self.batch.len() == BATCH {
            self.flush();
        }
    }

    /// Takes a deal from a plain log, with the number of each [`Part`] that it is in.
    #[inline]
    fn push_plain(&mut self, parts: [u64; 2], symbol: Symbol) {
        if self.sample.wants_more() {
            self.sample.push(self.ended, symbol, |part| parts[part].to_string());
        }
        self.push(symbol);
    }

    /// Takes a deal from a table, whose row has these other `cells`.
    fn push_row<S: AsRef<str>>(&mut self, group: Option<&str>, symbol: Symbol, cells: impl Fn(usize) -> S) {
        let Some(group) = group.map(plain_form) else {
            self.sample.push(self.ended, symbol, cells);
            return self.push(symbol);
        };
        let game =
            self.groups.get_index_of(&*group).unwrap_or_else(|| self.groups.insert_full(group.into(), Vec::new()).0);
        self.groups[game].push(symbol as u32);
        self.sample.push(game, symbol, cells);
    }

    /// The symbol for a word that has none of its own, if `*` gives one.
    fn other_word(&mut self, alphabet: &Alphabet, word: &str) -> Option<Symbol> {
        let symbol = alphabet.rest.filter(|_| !word.is_empty())?;
        if self.other_words.len() < MOST_OTHER_WORDS && !self.other_words.contains(word) {
            self.other_words.insert(word.into());
        }
        Some(symbol)
    }

    fn flush(&mut self) {
        self.deals += self.batch.len() as u64;
        self.games.deal(&self.batch);
        self.batch.clear();
    }

    fn end_game(&mut self) {
        self.flush();
        self.games.end_game();
        self.ended += 1;
    }

    fn finish(mut self) -> Result<LogSummary, LogError> {
        self.end_game();
        for group in std::mem::take(&mut self.groups).into_values() {
            for symbol in group {
                self.push(symbol as Symbol);
            }
            self.end_game();
        }
        if self.deals == 0 { Err(LogError::Empty) } else { Ok(LogSummary { notes: self.notes, sample: self.sample }) }
    }
}
