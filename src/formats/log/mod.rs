//! Reads deals from logs as people have them. A stray symbol is an error, and is never skipped.

mod alphabet;
mod columns;
mod games;
mod hauls;
mod json;
mod leftovers;
mod plain;
mod printed;
mod sample;
mod table;
mod vocabulary;

use std::io::{BufReader, Read};
use std::path::Path;

pub(crate) use alphabet::{Alphabet, MOST_WORDS};
use games::DealSink;
pub(crate) use games::{Games, alongside};
pub(crate) use hauls::HaulLines;
use plain::GameDivider;
use printed::Brackets;
pub(crate) use sample::Sample;
use table::LogTable;
use vocabulary::Vocabulary;

use super::source::{MOST_BYTES, refuse_sheet, tidied};
use super::table::{Row, Table, split, workbook};
use super::{DecimalMark, ReadError, ReadOptions, as_sentence};
use crate::input::suggest::list;
use crate::input::text::{decode, decode_stream, is_workbook, quoted, read_bytes};
use crate::randomiser::Renaming;

/// The layout of a log is decided from this many bytes at its start.
pub(super) const HEAD: u64 = 1 << 16;

/// What the user has said about a log.
#[derive(Clone, Default)]
pub(crate) struct LogLayout {
    pub read: ReadOptions,
    /// Those of the conditions that a model's table has met, and that apply here only if the column is here too.
    pub shared_conditions: Vec<String>,
    /// Columns with commas between, or a [`Part`].
    pub group: Option<String>,
    pub symbols: Option<Renaming>,
    pub is_reversed: bool,
    /// Whether the file's name says that it is a table.
    pub is_table: bool,
    /// Whether its words are numbers, and so may be as many as they like.
    pub are_numbers: bool,
    /// What the user said of decimals, which only the counts of a tally can need.
    pub decimal: Option<DecimalMark>,
}

impl LogLayout {
    pub fn of_file(&self, path: &Path) -> Self {
        Self { is_table: has_extension(path, &["csv", "tsv"]), ..self.clone() }
    }
}

pub(crate) fn has_extension(path: &Path, known: &[&str]) -> bool {
    known.iter().any(|known| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known)))
}

/// A line, and in a plain log a column. Both count from 1.
pub(crate) type Spot = (u64, Option<u64>);

/// What is left of a log once its games have been passed on.
pub(crate) struct LogSummary {
    /// What was assumed in reading it.
    pub notes: Vec<String>,
    pub sample: Sample,
    /// The names of its symbols, which the log may have added to.
    pub names: Vec<String>,
    /// If it is a tally, no games were passed on, and this has a count of each symbol for each game.
    pub tallies: Vec<Vec<u64>>,
}

/// Passes on every game in `source`, which is text or a workbook.
pub(crate) fn read(
    source: impl Read,
    alphabet: &Alphabet,
    layout: &LogLayout,
    games: &mut dyn Games,
) -> Result<LogSummary, ReadError> {
    let mut sink = DealSink::new(games, layout.is_reversed);
    let mut names = read_into(source, alphabet, layout, &mut sink)?.names().to_vec();
    names.extend(std::mem::take(&mut sink.new_words));
    let others = Vec::from_iter(&sink.other_words);
    let others = (!others.is_empty()).then(|| format!("in ‹symbols›, * stood for {}", list(&others)));
    Ok(LogSummary {
        notes: sink.notes.iter().chain(&others).map(|note| as_sentence(note)).collect(),
        sample: sink.sample,
        names,
        tallies: sink.tallies.into_values().collect(),
    })
}

/// Where a deal is written. Deals count from 1 in the order that [`read`] passes them on, which may not be the file's.
pub(crate) fn locate(source: impl Read, alphabet: &Alphabet, layout: &LogLayout, deal: u64) -> Option<Spot> {
    let mut order: Vec<usize> = Vec::new();
    let mut sink = DealSink::new(&mut order, layout.is_reversed);
    sink.spots = Some(Vec::new());
    read_into(source, alphabet, layout, &mut sink).ok()?;
    let spots = sink.spots?;
    spots.get(*order.get(deal as usize - 1)?).copied()
}

/// Gives the alphabet as the log has left it.
fn read_into(
    mut source: impl Read,
    alphabet: &Alphabet,
    layout: &LogLayout,
    sink: &mut DealSink,
) -> Result<Alphabet, ReadError> {
    let mut alphabet = alphabet.clone();
    sink.most_words = if layout.are_numbers { usize::MAX } else { MOST_WORDS };
    if let Some(renaming) = &layout.symbols {
        alphabet.rename(renaming).map_err(ReadError::new)?;
    }
    (sink.sample.group, sink.sample.is_settled) = (layout.group.clone().unwrap_or_default(), layout.group.is_some());
    // A log holds no decimals, so a comma always parts cells.
    let mut layout = layout.clone();
    layout.decimal = layout.read.decimal.replace(DecimalMark::Point);
    let outcome = read_any(&mut source, &mut alphabet, &mut layout, sink).and_then(|()| sink.finish());
    outcome.map(|()| alphabet).map_err(|error| error.showing_rows(&sink.sample.preview))
}

fn read_any(
    source: &mut dyn Read,
    alphabet: &mut Alphabet,
    layout: &mut LogLayout,
    sink: &mut DealSink,
) -> Result<(), ReadError> {
    let mut start = Vec::new();
    source.take(HEAD).read_to_end(&mut start)?;
    if !is_workbook(&start) {
        refuse_sheet(&layout.read)?;
        return read_text(&mut decode_stream(start, source), alphabet, layout, sink);
    }
    let bytes = read_bytes(Ok(start.chain(source)), MOST_BYTES)?;
    alphabet.learn(|| Vocabulary::of_table(&workbook::read(&bytes, &layout.read, &|_| false)?, layout))?;
    let table = workbook::read(&bytes, &layout.read, &|word| alphabet.symbol(word).is_some())?;
    let sheet = table.sheet.as_deref().filter(|_| layout.read.sheet.is_none());
    sink.notes.extend(sheet.map(|sheet| format!("the deals were read from the sheet {}", quoted(sheet))));
    let (mut text, mut line) = (String::new(), 1);
    for row in table.header.iter().chain(&table.rows) {
        text += &"\n".repeat(row.line - std::mem::replace(&mut line, row.line));
        text += &Vec::from_iter(row.texts()).join("\t");
    }
    layout.is_table = true;
    match columns::as_table(table, alphabet, layout)? {
        Some(table) => LogTable::new(&table, None, alphabet, layout, sink)?.read_all(sink),
        None => plain::read(text.as_bytes(), &text, alphabet, layout, sink),
    }
}

/// `source` is UTF-8.
fn read_text(
    source: &mut dyn Read,
    alphabet: &mut Alphabet,
    layout: &mut LogLayout,
    sink: &mut DealSink,
) -> Result<(), ReadError> {
    let mut start = Vec::new();
    source.take(HEAD).read_to_end(&mut start)?;
    // A long file's first part ends with a whole line, or at least with a whole character.
    let is_cut = start.len() as u64 == HEAD;
    let end = start.iter().rposition(|byte| b"\n\r".contains(byte)).or(start.iter().rposition(u8::is_ascii));
    let as_text = |bytes: &[u8]| Ok::<_, ReadError>(decode(bytes, Some(encoding_rs::UTF_8))?.text.into_owned());
    let head = as_text(&start[..end.filter(|_| is_cut).unwrap_or(start.len())])?;
    let may_stream = is_cut && start.contains(&b'\n');
    let text = start.chain(source);
    let whole = |text| Ok::<_, ReadError>(tidied(as_text(&read_bytes(Ok(text), MOST_BYTES)?)?.into()));

    let is_remark = |word: &str| Brackets::opens_remark(word) && alphabet.symbol(word).is_none();
    let bare: String =
        head.lines().filter(|line| !line.split(' ').take(1).any(is_remark)).flat_map(|line| [line, "\n"]).collect();
    if json::is_needed(&bare, alphabet) {
        let text = whole(text)?;
        alphabet.learn(|| Vocabulary::of_json(&text, layout))?;
        let (table, lists) = json::table(&text, alphabet, layout, &mut sink.notes)?;
        return LogTable::new(&table, lists, alphabet, layout, sink)?.read_all(sink);
    }
    alphabet.learn(|| Vocabulary::of_text(&tidied(head.as_str().into()), &bare, layout))?;
    let mut table = None;
    if !bare.trim_start().starts_with(['[', '(', '$']) || columns::are_named(layout) {
        let framed = Table::from_text(&tidied(head.into()), &layout.read, &|word| alphabet.symbol(word).is_some())?;
        table = columns::as_table(framed, alphabet, layout)?;
    }
    let Some(table) = table else { return plain::read(text, &bare, alphabet, layout, sink) };
    let mut log = LogTable::new(&table, None, alphabet, layout, sink)?;
    let (separator, take) = (table.separator.unwrap_or(split::BLANKS), |row: &Row| log.take_unframed(row, sink));
    match may_stream {
        true => split::for_each_row(BufReader::new(text), separator, take)?,
        false => split::for_each_row(whole(text)?.as_bytes(), separator, take)?,
    }
    log.finish(sink)
}
