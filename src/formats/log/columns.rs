//! Whether a log is a table, and which of its columns holds the deals.

use rustc_hash::FxHashSet;

use super::{Alphabet, GameDivider, LogLayout};
use crate::formats::question::{Clarification, ask};
use crate::formats::table::split::BLANKS;
use crate::formats::table::{Role, Row, Table, is_key, is_placeholder};
use crate::formats::{Assumption, ReadError};
use crate::input::suggest::{did_you_mean, list};
use crate::input::text::{folded, quoted};

/// Over a lone column, these are headings too.
const LONE_HEADINGS: [&str; 10] =
    ["wait", "waits", "pulls", "result", "outcome", "value", "item", "state", "rarity", "stars"];

pub(super) fn is_lone_heading(heading: &str) -> bool {
    Role::Deal.is_called(heading) || LONE_HEADINGS.contains(&&*folded(heading))
}

/// Whether the user's settings speak of columns, so that the log must be a table.
pub(super) fn are_named(layout: &LogLayout) -> bool {
    let is_grouped = layout.group.as_ref().is_some_and(|group| GameDivider::named(group).is_none());
    !layout.read.columns.is_empty() || !layout.read.conditions.is_empty() || is_grouped
}

fn holds_games(table: &Table, column: usize, alphabet: &Alphabet) -> bool {
    table.column(column).any(|cell| alphabet.is_long_run(cell.text))
}

fn holds_deals(table: &Table, column: usize, alphabet: &Alphabet) -> bool {
    alphabet.are_deals(&Vec::from_iter(table.column(column).map(|cell| cell.text)))
        || holds_games(table, column, alphabet)
}

/// `None` if the rows are no table, but deals one after another.
pub(super) fn as_table(mut table: Table, alphabet: &Alphabet, layout: &LogLayout) -> Result<Option<Table>, ReadError> {
    let (width, is_chosen) = (table.width(), layout.read.chose(Assumption::Header, Assumption::NoHeader).is_some());
    let candidates = Vec::from_iter((0..width).filter(|&column| holds_deals(&table, column, alphabet)));

    let is_sure =
        is_chosen || table.header.iter().flat_map(Row::texts).any(|own| is_lone_heading(own) || own.is_empty());
    // A first row that has deals in it, or what is nearly one, is no heading.
    let is_near = |word: &str| word.chars().count() == 1 || did_you_mean(word, alphabet.names()).is_some();
    // `List` is four pieces, but not above a column that has one in each row.
    let are_lone = table.rows.len() > 2
        && table.sample().iter().all(|row| row.len() == 1 && alphabet.symbol(row.text(0)).is_some());
    let is_over_lone_deals = |word: &str| are_lone && word.contains(char::is_lowercase);
    let is_slip = |word: &str| {
        alphabet.rest.is_none() && is_near(word) || alphabet.is_mostly_letters(word) && !is_over_lone_deals(word)
    };
    // Where the log names its own symbols, a heading has been left out of them.
    let is_dealt = |word: &str| alphabet.symbol(word).is_some() || alphabet.several(word).is_some();
    let starts_with_deals = match alphabet.takes_new_words() {
        true => table.header.iter().flat_map(Row::texts).all(is_dealt),
        false => !candidates.is_empty() && candidates.iter().all(|&column| is_slip(table.heading(column))),
    };
    if !is_sure && starts_with_deals {
        table.rows.splice(..0, table.header.take());
    }
    if are_named(layout) || table.header.is_some() && (is_sure || alphabet.takes_new_words()) {
        return Ok(Some(table));
    }
    let is_even = table.sample().iter().all(|row| row.width() == width);
    let as_heading = Clarification::Assume(Assumption::Header).means("it is a heading");
    let both = [as_heading.clone(), Clarification::Assume(Assumption::NoHeader).means("it is a deal")];
    let question = match (table.header.is_some(), width) {
        _ if table.rows.is_empty() || candidates.is_empty() && (width == 1 || !is_even) => return Ok(None),
        (true, 1) if table.holds_words(0) && alphabet.rest.is_some() => {
            ask(format!("is {} a heading?", table.called(0)), both)
        }
        (true, 1) if table.holds_words(0) && !layout.is_table => ask(
            format!("line 1: {} is not one of the symbols {}", table.called(0), list(alphabet.names())),
            [as_heading],
        ),
        (true, _) if table.rows.iter().take(1).any(|row| row.width() > 2 * width) => return Ok(None),
        (true, _) => return Ok(Some(table)),
        (false, 1) if layout.is_table && !is_chosen && table.rows[0].text(0) == "0" => {
            ask("is the 0 on its first line a deal, or the heading that pandas writes?", both)
        }
        (false, 2..) if candidates.len() == 1 && is_even && table.rows.len() > 2 => return Ok(Some(table)),
        (false, 2..=3) if candidates.len() > 1 && is_even && table.rows.len() >= 8 && layout.group.is_none() => {
            let only = |own: &usize| {
                Clarification::Columns(format!("deal={}", own + 1)).means(format!("column {} does", own + 1))
            };
            let in_turn = Clarification::Group("none".into()).means("each row holds deals in turn");
            ask("which of its columns hold the deals?", candidates.iter().map(only).chain([in_turn]))
        }
        _ => return Ok(None),
    };
    Err(question.showing(&table))
}

/// Where `*` stands for any word, a name such as `Dull Blade` would count as two deals.
pub(super) fn refuse_spaced_names(head: &str, alphabet: &Alphabet, layout: &LogLayout) -> Result<(), ReadError> {
    let is_other = |word: &&str| word.starts_with(char::is_alphabetic) && alphabet.symbol(word).is_none();
    let is_spaced =
        |text: &&str| alphabet.symbol(text).is_none() && text.split(char::from(BLANKS)).filter(is_other).count() > 1;
    let cells = Vec::from_iter(head.trim().split(['\n', ',', ';', '\t']).map(str::trim));
    let name = cells.iter().copied().find(is_spaced).filter(|_| cells.len() > 1 && layout.group.is_none());
    let Some(name) = name.filter(|_| alphabet.rest.is_some()) else { return Ok(()) };
    let what =
        format!("is {} one deal or several? If one, list the names under a heading such as 'item'", quoted(name));
    Err(ask(what, [Clarification::Group("none".into()).means("each word is a deal")]))
}

/// Something that holds deals: a column, or a key in JSON.
pub(super) struct DealHolder {
    pub heading: String,
    /// What a setting calls it.
    pub reference: String,
    /// The same for two that have one deal for each of the other's, as `piece` and `next` do.
    pub shape: (String, usize),
}

/// The place of the only candidate, or of the one whose heading says so, unless another holds deals in another shape.
pub(super) fn choose(candidates: &[DealHolder], all: &[String], alphabet: &Alphabet) -> Result<usize, ReadError> {
    let named = Vec::from_iter((0..candidates.len()).filter(|&place| Role::Deal.is_called(&candidates[place].heading)));
    let reading = |own: &DealHolder| {
        Clarification::Columns(format!("deal={}", own.reference)).means(format!("it is '{}'", own.heading))
    };
    match (candidates, &named[..]) {
        ([], _) if alphabet.names().is_empty() => Err(ReadError::new(format!(
            "none of the columns {} holds states that come again; name one with ‹column›. A tally is fitted to a model",
            list(all)
        ))),
        ([], _) => {
            let (all, symbols) = (list(all), list(alphabet.names()));
            let cure = "name one with ‹column›, and give other names or numbers with ‹symbols›";
            Err(ReadError::new(format!("none of the columns {all} holds the symbols {symbols}; {cure}")))
        }
        ([_], _) => Ok(0),
        (_, &[place]) if candidates.iter().all(|other| other.shape == candidates[place].shape) => Ok(place),
        _ => Err(ask("which column holds the deals?", candidates.iter().map(reading))),
    }
}

/// The column of deals, which is none of those that name the `games`.
pub(super) fn of_deals(table: &Table, games: &[usize], alphabet: &Alphabet) -> Result<usize, ReadError> {
    // A column that is called `piece` and holds other words is the deals, and those words are to be named.
    let is_named = |column: usize| Role::Deal.is_called(table.heading(column)) && table.holds_words(column);
    let is_other = |column: usize| games.contains(&column) || table.rows.len() > 3 && table.numbers_rows(column);
    let is_count = |column: usize| Role::Count.is_called(table.heading(column));
    let has_counts = (0..table.width()).any(is_count);
    // A die's faces look like the numbers of rows, and its counts like faces.
    let is_tallied = |column: usize| {
        let (heading, cells) = (table.heading(column), Vec::from_iter(table.column(column).map(|cell| cell.text)));
        let known = cells.iter().filter(|cell| alphabet.symbol(cell).is_some()).count();
        let is_full = alphabet.takes_new_words() || cells.len() == alphabet.names().len();
        !(is_count(column)
            || is_key(heading)
            || games.contains(&column)
            || table.header.is_some() && is_placeholder(heading))
            && (2 * known > cells.len() || known > 0 && alphabet.rest.is_some())
            && (has_counts || is_full && table.numbers_rows(column))
            && FxHashSet::from_iter(&cells).len() == cells.len()
    };
    let is_tally = (0..table.width()).any(is_tallied);
    let may_hold = |own: usize| {
        !(is_other(own) || is_tally && is_count(own)) && (is_named(own) || holds_deals(table, own, alphabet))
    };
    let is_candidate = |&own: &usize| table.width() == 1 || is_tallied(own) || may_hold(own);
    let columns = Vec::from_iter((0..table.width()).filter(is_candidate));
    let all = Vec::from_iter((0..table.width()).map(|column| table.called(column).trim_matches('\'').to_owned()));
    let candidate = |&own: &usize| DealHolder {
        heading: all[own].clone(),
        reference: table.reference(own),
        shape: (String::new(), holds_games(table, own, alphabet).into()),
    };
    Ok(columns[choose(&Vec::from_iter(columns.iter().map(candidate)), &all, alphabet)?])
}
