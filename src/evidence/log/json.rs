//! Deals inside JSON objects, however deep: a list under some key, or one field of many records.

use std::io::{BufReader, Read};

use indexmap::IndexSet;
use serde_json::Value;

use super::columns::{is_usual_heading, named};
use super::fields::{Fields, Sample};
use super::records::{Cells, List, SECTION, gather, items, runs, word};
use super::{Alphabet, LogError, LogLayout, Sink};
use crate::input::suggest;
use crate::input::text::quoted;

/// Whether a key holds deals is judged on this many of its words.
const SAMPLE_WORDS: usize = 10_000;

/// A list of no more deals than this, beside a single one, may be a queue of those to come.
const LONGEST_PREVIEW: usize = 14;

/// A bare list of names is read as plain deals, which streams.
pub(super) fn is_structured(head: &str) -> bool {
    head.trim_start_matches(|c: char| c.is_whitespace() || c == '[').starts_with('{')
}

pub(super) fn read(
    text: impl Read,
    alphabet: &mut Alphabet,
    layout: &LogLayout,
    sink: &mut Sink,
) -> Result<(), LogError> {
    let values = serde_json::Deserializer::from_reader(BufReader::new(text)).into_iter::<Value>();
    let mut values = values
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| LogError::Layout(format!("it is not valid JSON: {error}")))?;
    let of_many = values.len() > 1;
    values.iter_mut().for_each(|value| spell_out(value, of_many, alphabet, layout));
    let mut lists = Vec::new();
    gather(values.iter().collect(), "", &Cells::new(), &mut lists);
    // The innermost lists come first, so that a column's number is its place in a record.
    let own_keys = lists.iter().flat_map(|list| &list.records).flat_map(Cells::keys).map(String::as_str);
    let has_sections = lists.iter().any(|list| !list.section.is_empty());
    let keys: IndexSet<&str> = own_keys.chain(has_sections.then_some(SECTION)).collect();
    let keys: Vec<String> = keys.into_iter().map(String::from).collect();
    let mut fields = Fields::new(layout, &keys)?;
    let column = match &layout.column {
        Some(wanted) => named(wanted, &keys)?,
        None => column_of_deals(&lists, &keys, &fields, alphabet)?,
    };
    let key = &keys[column];
    if layout.column.is_none() && keys.len() > 1 + usize::from(has_sections) {
        sink.notes.push(format!("The deals were read from the key '{key}'."));
    }
    let is_run = |value: &Value| value.as_str().is_some_and(|text| is_long_run(text, alphabet));
    let holds_runs = |other: &&String| lists.iter().filter_map(|list| list.values(other).next()).any(is_run);
    if layout.column.is_none()
        && let Some(other) = keys.iter().find(holds_runs)
    {
        sink.notes
            .push(format!("'{other}' was taken for a queue or a board; if it holds games, add ‹column={other}›."));
    }
    refuse_strays(&lists, key)?;
    sink.notes.extend(at_two_depths(&lists, key, alphabet)?);
    sink.notes.extend(alphabet.settle_numbering(words(&lists, key)));
    sink.sample = Sample::of(&keys, |other| other != column && !fields.groups.contains(&other));
    if lists.iter().any(|list| list.holds(key)) {
        sink.notes.extend(passed_over(&lists, key)?);
        lists.retain(|list| list.holds(key));
    }
    let mut sections = IndexSet::new();
    for (place, list) in lists.iter_mut().enumerate() {
        let note = "The records were put in the order of their ids, oldest first.";
        sink.notes.extend(list.put_in_order().then(|| note.into()));
        for (number, record) in (1..).zip(&list.records) {
            let Some(&value) = record.get(key) else {
                if fields.keeps(|column| list.cell(record, &keys[column], None)) {
                    return Err(LogError::Layout(format!("record {number} has no '{key}'")));
                }
                continue;
            };
            for (nth, run) in (1..).zip(runs(value)) {
                for (position, item) in (1..).zip(items(run)) {
                    let row = if std::ptr::eq(run, value) { position } else { nth };
                    let row = value.as_array().map(|rows| (row - 1, rows.len()));
                    let cell = |column: usize| list.cell(record, &keys[column], row);
                    if !fields.keeps(cell) {
                        continue;
                    }
                    sections.insert(list.section);
                    // A group that a record names itself is one game only within its own list.
                    let part = |&group: &usize| {
                        format!("{} {} {nth}\n", cell(group), if record.contains_key(&keys[group]) { place } else { 0 })
                    };
                    let game = (!fields.groups.is_empty()).then(|| fields.groups.iter().map(part).collect::<String>());
                    let place = || match (value.is_array(), runs(value).len()) {
                        (true, 1) => format!("record {number}, item {position} of '{key}'"),
                        (true, _) => format!("record {number}, item {position} of list {nth} in '{key}'"),
                        (false, _) => format!("record {number}"),
                    };
                    let word = word(item);
                    let symbol = alphabet.symbol(&word).or_else(|| sink.other_word(alphabet, &word));
                    sink.push_row(game.as_deref(), symbol.ok_or_else(|| alphabet.stray(&word, place()))?, cell);
                }
                // A record with a list of its own is a game.
                if value.is_array() {
                    sink.end_game();
                }
            }
        }
        sink.end_game();
    }
    sink.notes.extend(fields.notes()?);
    if sections.len() > 1 {
        let (first, all) = (sections[0], suggest::list(&Vec::from_iter(&sections)));
        sink.notes.push(format!("The sections {all} were all read; ‹where={SECTION}={first}› keeps one."));
    }
    Ok(())
}

/// What stands among the records, in a section that has deals, may be a deal too.
fn refuse_strays(lists: &[List], key: &str) -> Result<(), LogError> {
    let sections: IndexSet<&str> = lists.iter().filter(|list| list.holds(key)).map(|list| list.section).collect();
    let mut beside_deals = lists.iter().filter(|list| list.section.is_empty() || sections.contains(list.section));
    match beside_deals.find_map(|list| list.stray) {
        Some(stray) => Err(LogError::Layout(format!("its list of records also holds {}", quoted(&word(stray))))),
        None => Ok(()),
    }
}

/// Records that each have a deal and a list of more may be moves with their previews, or games with their moves.
///
/// A few with long lists are taken for games, with a note.
fn at_two_depths(lists: &[List], key: &str, alphabet: &Alphabet) -> Result<Option<String>, LogError> {
    let outer = lists.iter().filter(|list| !list.holds(key)).flat_map(|list| list.values(key));
    let words: Vec<String> = outer.take(SAMPLE_WORDS).map(word).collect();
    let longest = lists.iter().filter(|list| list.holds(key)).map(|list| list.records.len()).max().unwrap_or(0);
    if words.len() < 2 || !alphabet.are_deals(&words) {
        return Ok(None);
    }
    let doubt = format!("'{key}' holds deals both in its records and in lists inside them");
    match words.len() <= LONGEST_PREVIEW && longest > LONGEST_PREVIEW {
        true => Ok(Some(format!("{doubt}, and only the lists were read."))),
        false => Err(LogError::Layout(format!("{doubt}; give one of the two another name"))),
    }
}

/// A note on the lists of records that lack `key`. One that only spells it otherwise would be a lost game.
fn passed_over(lists: &[List], key: &str) -> Result<Option<String>, LogError> {
    let lacking = || lists.iter().filter(|list| !list.holds(key) && !list.inner_keys.contains(key));
    if let Some(other) = lacking()
        .flat_map(|list| &list.records)
        .flat_map(Cells::keys)
        .find(|other| other.trim().eq_ignore_ascii_case(key))
    {
        return Err(LogError::Layout(format!("some records have '{key}' and some '{other}'; spell them alike")));
    }
    let count: usize = lacking().filter(|list| !list.is_outer()).map(|list| list.records.len()).sum();
    Ok((count > 0).then(|| format!("Records that were passed over, since their lists have no '{key}': {count}.")))
}

fn words(lists: &[List], key: &str) -> Vec<String> {
    let values = lists.iter().filter(|list| list.holds(key)).flat_map(|list| list.values(key));
    values.flat_map(runs).flat_map(items).take(SAMPLE_WORDS).map(word).collect()
}

/// The one key that holds deals, once those that only say something about another key's games are set aside.
fn column_of_deals(lists: &[List], keys: &[String], fields: &Fields, alphabet: &Alphabet) -> Result<usize, LogError> {
    let holds_deals =
        |&column: &usize| !fields.groups.contains(&column) && alphabet.are_deals(&words(lists, &keys[column]));
    let mut candidates: Vec<usize> = (0..keys.len()).filter(holds_deals).collect();
    let values = |column: usize| lists.iter().flat_map(move |list| list.values(&keys[column]));
    let has_lists = |column: usize| values(column).any(Value::is_array);
    let longest_list =
        candidates.iter().flat_map(|&column| values(column)).flat_map(runs).map(|run| items(run).len()).max();
    let longest_inner = (candidates.iter())
        .flat_map(|&column| {
            lists.iter().filter(|list| !list.is_outer()).map(move |list| list.values(&keys[column]).count())
        })
        .max();
    let has_more = (0..keys.len()).any(|column| has_lists(column) || values(column).count() > 1);
    let is_about_games = |column: usize| {
        let count = values(column).count();
        let is_outside = lists.iter().all(|list| list.is_outer() || !list.holds(&keys[column]));
        let longest = longest_list.max(longest_inner.filter(|_| is_outside)).unwrap_or(0);
        !has_lists(column) && (count == 1 && has_more || outnumbers(longest, count))
    };
    // A usual name settles it only for a key with more deals than a preview has.
    let is_usual =
        |column: usize| is_usual_heading(&keys[column]) && words(lists, &keys[column]).len() > LONGEST_PREVIEW;
    candidates.retain(|&column| !is_about_games(column) || is_usual(column));
    let usual = Vec::from_iter(candidates.iter().copied().filter(|&column| is_usual(column)));
    match (&candidates[..], &usual[..]) {
        (&[only], _) => Ok(only),
        // Of two lists, `pieces` may only say which pieces there are.
        (_, &[usual]) if !is_about_games(usual) && !candidates.iter().all(|&column| has_lists(column)) => Ok(usual),
        _ => Err(super::no_one_column("keys", keys, &candidates, alphabet)),
    }
}

/// Whether a list of this `length` is a game, beside a word in each of `records`.
///
/// A board or a queue beside each deal is a list too, but the deals soon outnumber its items.
fn outnumbers(length: usize, records: usize) -> bool {
    length > records.max(LONGEST_PREVIEW)
}

/// A short string of deals may be a word such as `lost`, and digits an id.
fn is_long_run(text: &str, alphabet: &Alphabet) -> bool {
    text.len() > LONGEST_PREVIEW
        && !text.bytes().all(|byte| byte.is_ascii_digit())
        && alphabet.several(text).is_some_and(|deals| deals.len() > LONGEST_PREVIEW)
}

/// Turns each long string of deals into a list of them.
///
/// In one record `of_many` that has a deal of its own, such a string is a board or a queue unless its key says otherwise.
fn spell_out(value: &mut Value, of_many: bool, alphabet: &Alphabet, layout: &LogLayout) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| spell_out(item, true, alphabet, layout)),
        Value::Object(object) => {
            let is_deal = |value: &Value| value.as_str().is_some_and(|word| alphabet.symbol(word).is_some());
            let has_deal = of_many && object.values().any(is_deal);
            let names_game = |key: &str| layout.wants(key) || key.eq_ignore_ascii_case("sequence");
            for (_, item) in object.iter_mut().filter(|(key, item)| !has_deal || !item.is_string() || names_game(key)) {
                spell_out(item, of_many, alphabet, layout);
            }
        }
        Value::String(text) if is_long_run(text, alphabet) => {
            let words = alphabet.words(text).into_iter().map(|word| (word, alphabet.symbol(word).is_none()));
            *value = words.flat_map(|(word, is_joined)| word.split_inclusive(move |_| is_joined)).collect();
        }
        _ => {}
    }
}
