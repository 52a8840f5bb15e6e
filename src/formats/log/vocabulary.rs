//! The words of a log that has no model to name its symbols. Its first part shows them, and later ones are added as they come.

use indexmap::{IndexMap, IndexSet};

use super::columns::is_lone_heading;
use super::{GameDivider, LogLayout};
use crate::formats::question::{Clarification, ask};
use crate::formats::table::nested::{self, Node};
use crate::formats::table::split::BLANKS;
use crate::formats::table::{Cell, Columns, Role, Row, Table, counts_up, is_key, is_owner, missing_question};
use crate::formats::{Assumption, ReadError, names};
use crate::input::text::quoted;

/// A word of more letters than this, in a log that has no other kind, is deals run together.
const LONGEST_NAME: usize = 14;

/// What a log's first part shows.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub words: IndexSet<String>,
    /// Whether each letter is a deal.
    pub are_letters: bool,
}

fn distinct<'a>(words: impl IntoIterator<Item = &'a str>) -> IndexSet<&'a str> {
    words.into_iter().filter(|word| !word.is_empty()).collect()
}

/// The values of the `named` column, or else of each that may hold deals. The reader then asks if there are several.
fn of_columns(columns: &IndexMap<String, Vec<&str>>, named: Option<&str>, are_numbers: bool) -> Vocabulary {
    let by_heading = columns.keys().position(|heading| named.is_some_and(|named| heading.eq_ignore_ascii_case(named)));
    let chosen = by_heading.or(named.and_then(|named| named.parse::<usize>().ok()?.checked_sub(1)));
    let says_whose = |heading: &str| is_key(heading) || is_owner(heading) || Role::Game.is_called(heading);
    let may_hold = |(place, (heading, cells)): &(usize, (&String, &Vec<&str>))| match chosen {
        Some(chosen) => *place == chosen,
        None if are_numbers && columns.len() > 1 => {
            (is_lone_heading(heading) || !says_whose(heading) && !counts_up(cells.iter().copied()))
                && cells.iter().all(|cell| Cell::from(*cell).is_number())
        }
        None => columns.len() == 1 || !says_whose(heading) && distinct(cells.iter().copied()).len() < cells.len(),
    };
    let words = columns.iter().enumerate().filter(may_hold).flat_map(|(_, (_, cells))| cells.iter().copied());
    Vocabulary::of(Vec::from_iter(words))
}

fn gather<'a>(node: &'a Node, key: &str, columns: &mut IndexMap<String, Vec<&'a str>>) {
    match node.cell() {
        Some(cell) => columns.entry(key.into()).or_default().push(cell.text),
        None => {
            node.items().iter().for_each(|item| gather(item, key, columns));
            // Keys that number the rows are no columns.
            node.pairs()
                .iter()
                .for_each(|(own, value)| gather(value, if names::whole(own).is_some() { key } else { own }, columns));
        }
    }
}

fn columns_of<'a>(header: Option<&Row>, rows: &'a [Row]) -> IndexMap<String, Vec<&'a str>> {
    let width = header.into_iter().chain(rows).map(Row::len).max().unwrap_or(0);
    let heading = |column: usize| {
        header
            .map(|header| header.text(column))
            .filter(|text| !text.is_empty())
            .map_or(format!("#{column}"), String::from)
    };
    (0..width).map(|column| (heading(column), rows.iter().map(|row| row.text(column)).collect())).collect()
}

/// With no model to name the states, an arrow would pass for one, and an empty cell would hide one.
fn refuse_gaps_and_arrows(line: &str) -> Result<(), ReadError> {
    let is_blank = |c: char| c.is_whitespace() || "'\"".contains(c);
    let mut cells = line.trim_matches(|c| is_blank(c) || ",;[]".contains(c)).split([',', ';']);
    let between = Vec::from_iter(line.split_whitespace().skip(1).step_by(2));
    let is_joint = between.len() > 2
        && distinct(between.iter().copied()).len() == 1
        && !between[0].contains(|c: char| c.is_alphanumeric() || ",;|".contains(c))
        && line.contains(char::is_alphanumeric);
    let fault = if is_joint || line.contains("->") || line.contains("=>") {
        "has marks between its states; part them with spaces or commas"
    } else if line.contains(|c: char| !is_blank(c) && !",;[]".contains(c))
        && cells.any(|cell| cell.chars().all(is_blank))
    {
        "has an empty cell, and a step over a missing deal is not one step; part the log into games there"
    } else {
        return Ok(());
    };
    Err(ReadError::new(format!("the line {} {fault}", quoted(line))))
}

impl Vocabulary {
    /// Long words that all differ are whole games, written letter by letter.
    fn of(words: Vec<&str>) -> Self {
        let different = distinct(words.iter().copied());
        let are_runs = different.len() == words.len() && words.iter().all(|word| !word.contains(' '));
        Self::spelt(&words, are_runs && words.concat().chars().count() > LONGEST_NAME * words.len())
    }

    fn spelt(words: &[&str], are_letters: bool) -> Self {
        let parts =
            words.iter().flat_map(|word| word.split_inclusive(move |_| are_letters)).filter(|word| !word.is_empty());
        Self { words: parts.map(|word| names::plain(word).to_string()).collect(), are_letters }
    }

    pub fn of_json(text: &str, layout: &LogLayout) -> Result<Self, ReadError> {
        let (values, mut columns) = (nested::parse(text, nested::start(text).unwrap_or(0))?, IndexMap::new());
        if let Some(table) = values.first().and_then(|root| crate::formats::table::json::from_split(root).transpose()) {
            return Self::of_table(&table?, layout);
        }
        values.iter().for_each(|value| gather(value, "", &mut columns));
        let given = Columns::of(&layout.read)?;
        of_columns(
            &columns,
            given.get(Role::Deal).map(|named| named.rsplit('.').next().unwrap_or(named)),
            layout.are_numbers,
        )
        .checked(layout)
    }

    /// A first row whose words never come again is taken for headings, whatever the framing made of it.
    pub fn of_table(table: &Table, layout: &LogLayout) -> Result<Self, ReadError> {
        let recurs = |row: &Row| {
            table.rows[1..]
                .iter()
                .any(|later| later.texts().zip(row.texts()).any(|(one, other)| one == other && !one.is_empty()))
        };
        let is_heading = |row: &&Row| {
            !layout.read.assumes(Assumption::NoHeader) && !recurs(row) && !row.cells().any(Cell::is_number)
        };
        let columns = match (&table.header, table.rows.first().filter(is_heading)) {
            (None, Some(first)) => columns_of(Some(first), &table.rows[1..]),
            (header, _) => columns_of(header.as_ref(), &table.rows),
        };
        of_columns(&columns, Columns::of(&layout.read)?.get(Role::Deal), layout.are_numbers).checked(layout)
    }

    /// `head` is the first part of a text, and `bare` is the same without its remarks.
    pub fn of_text(head: &str, bare: &str, layout: &LogLayout) -> Result<Self, ReadError> {
        let lines = Vec::from_iter(bare.lines().map(str::trim).filter(|line| !line.is_empty()));
        let is_listed = bare.trim_start().starts_with(['[', '(']);
        let options = &layout.read;
        if !is_listed && lines.len() > 1 {
            let table = Table::from_text(head, options, &|_| false)?;
            let is_even = table.width() > 1 && table.sample().iter().all(|row| row.len() == table.width());
            let counts_rows = |column: usize| {
                table.rows.len() > 3
                    && distinct(table.column(column).map(|cell| cell.text)).len() == table.sample().len()
            };
            let is_headed = table.header.is_some()
                || layout.is_table && table.rows.len() > 3 && table.separator != Some(BLANKS) && {
                    let later = distinct(table.rows[1..].iter().flat_map(Row::texts));
                    table.rows[0].texts().all(|heading| !later.contains(heading))
                };
            let is_named = !options.columns.is_empty()
                || layout.group.as_ref().is_some_and(|group| GameDivider::named(group).is_none());
            if table.width() > 1 && is_named || is_even && (is_headed || (0..table.width()).any(counts_rows)) {
                return Self::of_table(&table, layout);
            }
        }
        let ask_of = |what: String, readings| Err(ask(what, readings).showing(&Table::lines(head)));
        if !layout.are_numbers {
            lines.iter().try_for_each(|line| refuse_gaps_and_arrows(line))?;
        }
        let is_parting = |c: char| c.is_whitespace() || ",;|[]()'\"".contains(c);
        // A lone column may have a heading, and names with spaces in them.
        if let [first, later @ ..] = &lines[..]
            && later.len() > 1
            && !is_listed
            && lines.iter().all(|line| !line.contains([',', ';', '\t']))
        {
            let is_lone = later.iter().all(|line| !line.contains(' '))
                || 2 * distinct(later.iter().copied()).len() <= later.len();
            let is_odd = is_lone
                && !later.contains(first)
                && Cell::from(*first).is_word()
                && first.chars().count() > 1
                && distinct(later.iter().copied()).len() < later.len();
            match options.chose(Assumption::Header, Assumption::NoHeader) {
                Some(true) => return Self::of(later.into()).checked(layout),
                None if is_odd
                    && (is_lone_heading(first)
                        || !options.columns.is_empty()
                        || later.iter().all(|line| Cell::from(*line).is_number())) =>
                {
                    return Self::of(later.into()).checked(layout);
                }
                None if is_odd => {
                    let as_deal = Clarification::Assume(Assumption::NoHeader).means("it is the first deal");
                    return ask_of(
                        format!("is {} a heading?", quoted(first)),
                        vec![Clarification::Assume(Assumption::Header).means("it is a heading"), as_deal],
                    );
                }
                _ if let Some(spaced) =
                    lines.iter().find(|line| is_lone && line.contains(' ') && layout.group.is_none()) =>
                {
                    let what = format!(
                        "is {} one deal or several? If one, put a heading such as 'state' above the lines",
                        quoted(spaced)
                    );
                    return ask_of(what, vec![Clarification::Group("none".into()).means("each word is a deal")]);
                }
                _ => {}
            }
        }
        let words = Vec::from_iter(bare.split(is_parting).filter(|word| !word.is_empty()));
        let (different, letters) = (distinct(words.iter().copied()), Self::spelt(&words, true).words.len());
        let mean_length = words.concat().chars().count() / words.len().max(1);
        let are_numbers =
            words.iter().all(|word| Cell::from(*word).is_number() && (word.len() == 1 || !word.starts_with('0')));
        let may_be_runs = mean_length > 1
            && different.len() > letters
            && !are_numbers
            && !words.concat().contains(char::is_lowercase);
        match options.chose(Assumption::Letters, Assumption::NoLetters) {
            Some(are_letters) => Self::spelt(&words, are_letters),
            None if words.len() == 1 || mean_length > LONGEST_NAME && 2 * different.len() > words.len() => {
                Self::spelt(&words, true)
            }
            None if may_be_runs => {
                let by_word = Clarification::Assume(Assumption::NoLetters).means("each word is one deal");
                return ask_of(
                    format!("is {} one deal or several?", quoted(words[0])),
                    vec![Clarification::Assume(Assumption::Letters).means("each letter is a deal"), by_word],
                );
            }
            None => Self::spelt(&words, false),
        }
        .checked(layout)
    }

    /// Asks about words that may not be states of their own.
    fn checked(mut self, layout: &LogLayout) -> Result<Self, ReadError> {
        let options = &layout.read;
        let may_be_missing = |word: &&String| Cell::from(word.as_str()).may_be_missing();
        if let Some(word) = self.words.iter().find(may_be_missing).filter(|_| !self.are_letters) {
            match options.chose(Assumption::Missing, Assumption::NoMissing) {
                None => return Err(missing_question(word)),
                Some(true) => {
                    return Err(ReadError::new(format!(
                        "a step over a missing deal is not one step; part the log into games at each {}",
                        quoted(word)
                    )));
                }
                Some(false) => {}
            }
        }
        let mut lower = IndexSet::new();
        let Some(again) =
            self.words.iter().find(|word| !lower.insert(word.to_lowercase())).filter(|_| !self.are_letters)
        else {
            return Ok(self);
        };
        match options.chose(Assumption::AnyCase, Assumption::ExactCase) {
            Some(false) => {}
            Some(true) => {
                lower.clear();
                self.words.retain(|word| lower.insert(word.to_lowercase()));
            }
            None => {
                let apart = Clarification::Assume(Assumption::ExactCase).means("they are different states");
                let what = format!("{} is also written in another letter case; is that the same state?", quoted(again));
                return Err(ask(what, [Clarification::Assume(Assumption::AnyCase).means("they are one state"), apart]));
            }
        }
        Ok(self)
    }
}
