//! Deals in one column of a table.

use std::io::Read;

use csv::{ReaderBuilder, StringRecord};

use super::fields::{Fields, Sample};
use super::{Alphabet, LogError, LogLayout, Sink};
use crate::input::suggest;
use crate::input::table::END_MARK;
use crate::input::text::{TextError, quoted};

const DELIMITERS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];

/// Headings that mark a single column as having one, whatever the file is called.
const USUAL_HEADINGS: &str = "piece pieces symbol symbols deal deals result results outcome outcomes tetromino value item state stars rarity rank_type";

/// Those of them that may as well say how a game went.
const VAGUE_HEADINGS: &str = "result results outcome outcomes value state";

/// A string of deals whose heading has one of these in it is a game, and no queue or board.
const GAME_WORDS: [&str; 6] = ["seq", "history", "log", "dealt", "moves", "pieces"];

/// Headings of a column that may count the rows.
const COUNTER_HEADINGS: &str = "id index idx n no # row turn move step frame tick time timestamp pull deal";

const FOR_PLAIN_DEALS: &str = "Plain deals are parted into games with ‹group=line›";

/// A row of the file's first part: its place among the records, and its cells.
type HeadRow = (usize, Vec<String>);

pub(super) struct LogTable {
    delimiter: u8,
    /// The records before the first deal.
    skipped: usize,
    column: usize,
    names: Vec<String>,
    fields: Fields,
    /// A deal beyond this many cells belongs to no column.
    width: usize,
}

impl LogTable {
    /// `None` if the log is better read as plain deals.
    pub fn find(
        head: &str,
        alphabet: &mut Alphabet,
        layout: &LogLayout,
        notes: &mut Vec<String>,
    ) -> Result<Option<Self>, LogError> {
        let is_asked = layout.column.is_some() || layout.group.is_some() || !layout.conditions.is_empty();
        let (delimiter, rows) = DELIMITERS
            .map(|delimiter| (delimiter, rows(head, delimiter)))
            .into_iter()
            .rev()
            .max_by_key(|(delimiter, rows)| fit(*delimiter, rows))
            .unwrap_or_default();
        let is_deals =
            |row: &HeadRow| alphabet.words(&row.1.join("\n")).iter().all(|word| alphabet.symbol(word).is_some());
        if rows.is_empty() || !is_asked && head.trim_start().starts_with('[') {
            return Ok(None);
        }
        if !is_asked && !has_corner(&rows) && rows.iter().all(is_deals) {
            return refuse_hidden_columns(&rows, notes).map(|()| None);
        }
        let (header, body) = split_at_heading(&rows, layout, alphabet);
        let header = header.map(|header| {
            let corner = lacks_corner((header, body), delimiter, layout, alphabet, notes).then(String::new);
            Vec::from_iter(corner.into_iter().chain(header.iter().cloned()))
        });
        let header = header.as_ref();
        let width = body.iter().map(|(_, cells)| cells.len()).chain(header.map(Vec::len)).max().unwrap_or(0);
        let cells = |column: usize| body.iter().filter_map(move |(_, cells)| cells.get(column));
        let name = |column: usize| {
            header
                .and_then(|header| header.get(column))
                .filter(|name| !name.is_empty())
                .map_or((column + 1).to_string(), Clone::clone)
        };
        let names: Vec<String> = (0..width).map(name).collect();

        let fields = Fields::new(layout, &names)?;
        let holds_deals = |&column: &usize| {
            let words: Vec<&str> = body.iter().map(|(_, cells)| cells.get(column).map_or("", String::as_str)).collect();
            !fields.groups.contains(&column) && alphabet.are_deals(&words)
        };
        let candidates: Vec<usize> = (0..width).filter(holds_deals).collect();
        // Unless it is asked for or plainly a table, it is read as plain deals, where nothing can be passed over.
        let is_table = match (header, &candidates[..]) {
            (Some(_), [_, ..]) if has_corner(&rows) => true,
            (Some(header), []) if body.is_empty() => is_heading(header, false, alphabet),
            (Some(_), [only]) => is_heading(&names[*only..=*only], layout.is_table || width > 1, alphabet),
            (Some(header), _) => is_heading(header, layout.is_table || header.len() > 1, alphabet),
            (None, _) => candidates.len() == 1 && body.len() >= 3 && body.iter().all(|(_, cells)| cells.len() > 1),
        };
        let column = match (&layout.column, &candidates[..]) {
            (Some(wanted), _) => named(wanted, &names)?,
            (None, _) if !is_asked && !is_table => return Ok(None),
            (None, [only]) => *only,
            (None, []) if body.is_empty() => return Err(LogError::Empty),
            (None, []) if width == 1 => 0,
            (None, _) => return Err(super::no_one_column("columns", &names, &candidates, alphabet)),
        };
        if layout.column.is_none() && width > 1 {
            notes.push(format!("The deals were read from the column '{}'.", names[column]));
            let holds_runs = |&other: &usize| other != column && cells(other).any(|cell| alphabet.is_long_run(cell));
            match (0..width).find(holds_runs) {
                // A letter beside a whole game may be its first piece, or its rank.
                Some(games) if names_games(&names[games]) && !names_only_deals(&names[column]) => {
                    return Err(super::no_one_column("columns", &names, &[column, games], alphabet));
                }
                other => notes.extend(other.map(|other| taken_for_a_queue(&names[other]))),
            }
        }
        let is_game =
            |name: &&String| ["game", "game_id", "match", "run", "session"].contains(&name.to_lowercase().as_str());
        notes.extend(
            names
                .iter()
                .find(is_game)
                .filter(|_| fields.groups.is_empty())
                .map(|name| format!("The rows were read as one game; ‹group={name}› parts them.")),
        );
        notes.extend(alphabet.settle_numbering(cells(column).collect()));
        let skipped = body.first().map_or(usize::MAX, |(record, _)| *record);
        Ok(Some(Self {
            delimiter,
            skipped,
            column,
            names,
            fields,
            width: header.map_or(width, Vec::len).max(column + 1),
        }))
    }

    pub fn read(mut self, text: impl Read, alphabet: &Alphabet, sink: &mut Sink) -> Result<(), LogError> {
        let mut reader = builder(self.delimiter).from_reader(text.chain(END_MARK.as_bytes()));
        let (mut record, mut records) = (StringRecord::new(), 0);
        let mut group = vec![String::new(); self.fields.groups.len()];
        sink.sample = Sample::of(&self.names, |other| other != self.column && !self.fields.groups.contains(&other));
        while reader.read_record(&mut record).map_err(|error| LogError::Layout(error.to_string()))? {
            records += 1;
            match record.iter().next_back() {
                Some(last) if last == END_MARK.trim() => break,
                Some(last) if last.ends_with(END_MARK) => {
                    return Err(TextError::OpenQuote(record.position().map_or(0, csv::Position::line) as usize).into());
                }
                _ => {}
            }
            if records <= self.skipped || record.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            let cell = |column: usize| cells_of(&record, self.delimiter).nth(column).unwrap_or_default();
            let place = || {
                format!(
                    "line {}, column {}",
                    record.position().map_or(0, csv::Position::line).max(records as u64),
                    self.column + 1
                )
            };
            if let Some(extra) =
                cells_of(&record, self.delimiter).skip(self.width).find(|cell| alphabet.symbol(cell).is_some())
            {
                return Err(LogError::Stray {
                    place: place(),
                    cause: format!("this row has '{extra}' beyond the table's last column"),
                });
            }
            // A spreadsheet often names a game only on its first row.
            for (name, &column) in group.iter_mut().zip(&self.fields.groups) {
                if !cell(column).is_empty() {
                    cell(column).clone_into(name);
                }
            }
            let filled: Vec<(usize, &str)> =
                self.fields.groups.iter().copied().zip(group.iter().map(String::as_str)).collect();
            if !self
                .fields
                .keeps(|column| filled.iter().find(|own| own.0 == column).map_or_else(|| cell(column), |own| own.1))
            {
                continue;
            }
            let game = (!group.is_empty()).then(|| group.join("\n"));
            let word = cell(self.column);
            if let Some(symbol) = alphabet.symbol(word).or_else(|| sink.other_word(alphabet, word)) {
                sink.push_row(game.as_deref(), symbol, cell);
                continue;
            }
            let symbols = alphabet.several(word).ok_or_else(|| match word {
                "" => LogError::Stray { place: place(), cause: "this row has no deal".into() },
                word => alphabet.stray(word, place()),
            })?;
            for symbol in symbols {
                sink.push_row(game.as_deref(), symbol, cell);
            }
        }
        sink.notes.extend(self.fields.notes()?);
        Ok(())
    }
}

fn builder(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

/// Where spaces part the cells, a run of them is one parting.
fn cells_of(record: &StringRecord, delimiter: u8) -> impl Iterator<Item = &str> {
    record.iter().filter(move |cell| delimiter != b' ' || !cell.is_empty()).map(|cell| cell.trim().trim_matches('"'))
}

/// The rows that aren't empty, without their empty cells at the end.
fn rows(head: &str, delimiter: u8) -> Vec<HeadRow> {
    let records = builder(delimiter).from_reader(head.as_bytes()).into_records().map_while(Result::ok);
    let tidy = |(place, record): (usize, StringRecord)| {
        let mut cells: Vec<String> = cells_of(&record, delimiter).map(String::from).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some((place, cells))
    };
    records.enumerate().filter_map(tidy).take(2_000).collect()
}

/// How well a delimiter explains the rows. Spaces also stand inside cells, so any other comes first.
fn fit(delimiter: u8, rows: &[HeadRow]) -> (bool, bool, usize) {
    let parted = rows.iter().filter(|(_, cells)| cells.len() > 1).count();
    let is_table = 2 * parted > rows.len();
    let is_clean = !rows.iter().flat_map(|(_, cells)| cells).any(|cell| cell.ends_with([',', ';']));
    (is_table && delimiter != b' ', is_table || is_clean && delimiter != b' ', parted)
}

/// Data frames leave the heading of their index empty.
fn has_corner(rows: &[HeadRow]) -> bool {
    rows.len() > 1
        && rows.iter().enumerate().all(|(place, (_, cells))| cells.len() > 1 && cells[0].is_empty() == (place == 0))
}

/// Short rows of equal length may be deals one after another, or a table with no heading.
fn refuse_hidden_columns(rows: &[HeadRow], notes: &mut Vec<String>) -> Result<(), LogError> {
    let width = rows[0].1.len();
    if !(2..=3).contains(&width) || rows.len() < 8 || rows.iter().any(|(_, cells)| cells.len() != width) {
        return Ok(());
    }
    let numbers =
        |column: usize| rows.iter().map(|(_, cells)| cells[column].parse::<u64>().ok()).collect::<Option<Vec<_>>>();
    if let Some(counter) = (0..width).find(|&column| numbers(column).is_some_and(|numbers| numbers.is_sorted())) {
        let cause =
            format!("column {} never falls, so it may number the games; name the deals with ‹column›", counter + 1);
        return Err(LogError::Layout(format!("its {width} columns could each be the deals, and {cause}")));
    }
    notes.push(format!(
        "Each row was read as {width} deals in a row. If only one column holds the deals, name it with ‹column›."
    ));
    Ok(())
}

/// A note on a lone column that begins with `0`, which is what pandas calls a column that has no name.
pub(super) fn doubt_about_heading(head: &str, layout: &LogLayout) -> Option<String> {
    let note = "The 0 on the first line was read as a deal. If it is pandas' heading, save with header=False.";
    (layout.is_table && head.lines().next() == Some("0")).then(|| note.into())
}

fn is_among(cell: &str, headings: &str) -> bool {
    headings.split(' ').any(|heading| heading.eq_ignore_ascii_case(cell))
}

pub(super) fn is_usual_heading(cell: &str) -> bool {
    is_among(cell, USUAL_HEADINGS)
}

pub(super) fn names_only_deals(cell: &str) -> bool {
    is_usual_heading(cell) && !is_among(cell, VAGUE_HEADINGS)
}

pub(super) fn names_games(heading: &str) -> bool {
    GAME_WORDS.iter().any(|word| heading.to_lowercase().contains(word))
}

pub(super) fn taken_for_a_queue(heading: &str) -> String {
    format!("'{heading}' was taken for a queue or a board; if it holds games, add ‹column={heading}›.")
}

/// The heading, if there is one, and the rows of deals. A title may stand above it, and a row of units below.
///
/// It is the row that has a known name, or else the first of the widest rows above any deal or number.
fn split_at_heading<'r>(
    rows: &'r [HeadRow],
    layout: &LogLayout,
    alphabet: &Alphabet,
) -> (Option<&'r Vec<String>>, &'r [HeadRow]) {
    let is_deal = |cell: &String| alphabet.symbol(cell).is_some();
    let is_number = |cell: &String| cell.parse::<f64>().is_ok();
    let groups = layout.group.iter().flat_map(|group| group.split(','));
    let asked =
        layout.conditions.iter().map(|condition| condition.column()).chain(groups).chain(layout.column.as_deref());
    let is_asked = |cell: &String| asked.clone().any(|name| name.eq_ignore_ascii_case(cell));
    let before = |is_data: &dyn Fn(&String) -> bool| {
        rows.iter().position(|(_, cells)| cells.iter().any(is_data)).unwrap_or(rows.len())
    };
    let is_known = |cell: &String| is_usual_heading(cell) || is_asked(cell) && !is_number(cell);
    // A heading may itself hold a symbol's name, as `t,piece` does.
    let known = rows.iter().take(before(&is_deal) + 1).position(|(_, cells)| cells.iter().any(is_known));
    let is_above_numbers = before(&is_number) == 1 && rows.len() > 1 && !rows[0].1.iter().all(is_deal);
    let known = known.or((has_corner(rows) || is_above_numbers && before(&is_deal) == 0).then_some(0));
    let widest =
        || (0..before(&|cell| is_deal(cell) || is_number(cell))).rev().max_by_key(|&place| rows[place].1.len());
    // Where `*` stands for other words, one that comes again in its column is a deal.
    let recurs = |place: usize| {
        let has_it =
            |(_, cells): &HeadRow| cells.iter().zip(&rows[place].1).any(|(cell, own)| cell == own && !own.is_empty());
        alphabet.rest.is_some() && rows[place + 1..].iter().any(has_it)
    };
    let Some(place) = known.or_else(|| widest().filter(|&place| !recurs(place))) else { return (None, rows) };
    let is_units =
        |(_, cells): &HeadRow| cells.iter().all(|cell| !cell.starts_with(char::is_alphanumeric) && !is_deal(cell));
    let has_units = rows[place].1.len() > 1 && rows.get(place + 1).is_some_and(is_units);
    (Some(&rows[place].1), &rows[place + 1 + usize::from(has_units)..])
}

/// Whether the row numbers have no heading, as R and pandas print them, so that every other stands a place too far left.
///
/// The cell too many may as well be a remark at each row's end. Where the deals don't show which, a note is added.
fn lacks_corner(
    (header, body): (&[String], &[HeadRow]),
    delimiter: u8,
    layout: &LogLayout,
    alphabet: &Alphabet,
    notes: &mut Vec<String>,
) -> bool {
    let column = |place: usize| Vec::from_iter(body.iter().filter_map(|(_, cells)| cells.get(place)));
    let are_numbers = |place: usize| column(place).iter().all(|cell| cell.parse::<u64>().is_ok());
    let is_short = 2 * column(header.len()).len() > body.len() && !header[0].is_empty();
    if !is_short || !are_numbers(0) || column(0).windows(2).any(|pair| pair[0] == pair[1]) {
        return false;
    }
    let finds_deals = |shift: usize| {
        (shift..).zip(header).any(|(place, cell)| layout.wants(cell) && alphabet.are_deals(&column(place)))
    };
    if finds_deals(0) != finds_deals(1) {
        return finds_deals(1);
    }
    let counts_rows = is_among(&header[0], COUNTER_HEADINGS);
    let is_shifted = !counts_rows || are_numbers(1) && delimiter.is_ascii_whitespace();
    let taken = if is_shifted { "the first was taken for a row number" } else { "the last was passed over" };
    notes
        .push(format!("The rows have a cell more than the heading, and {taken}. Columns may also be given by number."));
    is_shifted
}

/// A row of words above the deals may be a heading, or a line of strays.
fn is_heading(cells: &[String], is_expected: bool, alphabet: &Alphabet) -> bool {
    let is_deals_with_a_slip = |cell: &String| {
        let letters = cell.chars().filter(|c| alphabet.symbol(&c.to_string()).is_some()).count();
        cell.chars().count() == 1
            || 3 * letters > 2 * cell.chars().count()
            || suggest::did_you_mean(cell, alphabet.names()).is_some()
    };
    cells.iter().any(|cell| is_usual_heading(cell)) || is_expected && !cells.iter().all(is_deals_with_a_slip)
}

/// A column by its heading in any letter case, or by its number from 1.
pub(super) fn named(wanted: &str, names: &[String]) -> Result<usize, LogError> {
    let same = |is_same: &dyn Fn(&String) -> bool| {
        (0..names.len()).filter(|&column| is_same(&names[column])).collect::<Vec<_>>()
    };
    let mut found = same(&|name| name == wanted.trim());
    if found.is_empty() {
        found = same(&|name| name.to_lowercase() == wanted.trim().to_lowercase());
    }
    match (&found[..], wanted.parse::<usize>()) {
        ([only], _) => Ok(*only),
        ([], Ok(number)) if (1..=names.len()).contains(&number) => Ok(number - 1),
        ([], _) if (1..).zip(names).all(|(number, name)| *name == number.to_string()) => {
            let cause = format!("it has no headings, so its columns go by number, up to {}", names.len());
            Err(LogError::Layout(format!("it has no column '{wanted}': {cause}. {FOR_PLAIN_DEALS}")))
        }
        ([], _) if names.len() == 1 => Err(LogError::Layout(format!(
            "it has no column '{wanted}', only one that begins {}. {FOR_PLAIN_DEALS}",
            quoted(&names[0])
        ))),
        ([], _) => {
            Err(LogError::Layout(format!("it has no column '{wanted}'; the columns are {}", suggest::list(names))))
        }
        _ => {
            Err(LogError::Layout(format!("several columns are called '{wanted}'; give the number of the one you mean")))
        }
    }
}
