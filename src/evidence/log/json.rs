//! Deals inside JSON objects, however deep: a list under some key, or one field of many records.

use std::io::{BufReader, Read};

use indexmap::IndexSet;
use serde_json::Value;

use super::columns::named;
use super::fields::{Fields, Sample};
use super::keys::{SAMPLE_WORDS, column_of_deals, is_move, spell_out, words};
use super::records::{Cells, List, SECTION, gather, items, runs, word};
use super::{Alphabet, LONGEST_PREVIEW, LogError, LogLayout, Sink};
use crate::input::suggest;
use crate::input::text::quoted;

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
    spell_out(&mut values, alphabet, layout);
    let mut lists = Vec::new();
    gather(values.iter().collect(), &|value| is_move(value, alphabet, layout), "", &Cells::new(), &mut lists);
    // The innermost lists come first, so that a column's number is its place in a record.
    let own_keys = lists.iter().flat_map(|list| &list.records).flat_map(Cells::keys).map(String::as_str);
    let has_sections = lists.iter().any(|list| !list.section.is_empty());
    let keys: IndexSet<&str> = own_keys.chain(has_sections.then_some(SECTION)).collect();
    let keys: Vec<String> = keys.into_iter().map(String::from).collect();
    let mut fields = Fields::new(layout, &keys)?;
    let (column, doubts) = match &layout.column {
        Some(wanted) => (named(wanted, &keys)?, Vec::new()),
        None => column_of_deals(&lists, &keys, &fields, alphabet)?,
    };
    let key = &keys[column];
    if layout.column.is_none() && keys.len() > 1 + usize::from(has_sections) {
        sink.notes.push(format!("The deals were read from the key '{key}'."));
    }
    sink.notes.extend(doubts);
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
