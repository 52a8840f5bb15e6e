//! Which key of a JSON log holds its deals.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::columns::{is_usual_heading, names_games, names_only_deals, taken_for_a_queue};
use super::fields::Fields;
use super::records::{List, items, runs, word};
use super::{Alphabet, LONGEST_PREVIEW, LogError, LogLayout};
use crate::input::suggest;

/// Whether a key holds deals is judged on this many of its words.
pub(super) const SAMPLE_WORDS: usize = 10_000;

/// A string of deals is looked for among this many of a key's values.
const SAMPLE_STRINGS: usize = 100;

/// Whether `value` is an object with a deal of its own. A number may be a page's, so it needs the right key.
pub(super) fn is_move(value: &Value, alphabet: &Alphabet, layout: &LogLayout) -> bool {
    value.as_object().into_iter().flatten().filter(|(_, item)| item.is_string() || item.is_number()).any(
        |(key, item)| {
            let word = word(item);
            alphabet.symbol(&word).is_some() && (layout.wants(key) || word.parse::<f64>().is_err())
        },
    )
}

pub(super) fn words(lists: &[List], key: &str) -> Vec<String> {
    let values = lists.iter().filter(|list| list.holds(key)).flat_map(|list| list.values(key));
    values.flat_map(runs).flat_map(items).take(SAMPLE_WORDS).map(word).collect()
}

/// A key whose values are deals.
struct Candidate<'a> {
    column: usize,
    key: &'a str,
    /// How many values it has, each a word or a list.
    values: usize,
    deals: usize,
    /// The longest of its own lists, if it has any.
    longest_list: Option<usize>,
    /// The most values that it has in one of the innermost lists of records.
    most_inner: usize,
    /// The deals in the longest game that it would give.
    longest_game: usize,
    /// Whether it is only in records that hold other records.
    is_outside: bool,
}

impl<'a> Candidate<'a> {
    fn new(column: usize, key: &'a str, deals: usize, lists: &[List]) -> Self {
        let counts = || lists.iter().map(|list| (list, list.values(key).count()));
        let own_lists = lists.iter().flat_map(|list| list.values(key)).filter(|value| value.is_array());
        let longest_list = own_lists.flat_map(runs).map(|run| items(run).len()).max();
        Self {
            column,
            key,
            values: counts().map(|(_, count)| count).sum(),
            deals,
            longest_list,
            most_inner: counts().filter(|(list, _)| !list.is_outer()).map(|(_, count)| count).max().unwrap_or(0),
            longest_game: longest_list.or_else(|| counts().map(|(_, count)| count).max()).unwrap_or(0),
            is_outside: lists.iter().all(|list| list.is_outer() || !list.holds(key)),
        }
    }

    /// Whether it is a word about each of the games that one of `all` holds.
    ///
    /// A board or a queue beside each deal is a list too, but the deals soon outnumber its items.
    fn is_about_games(&self, all: &[Self]) -> bool {
        let length = |other: &Self| other.longest_list.max(self.is_outside.then_some(other.most_inner));
        let outnumbers = |length: usize| length > self.values.max(LONGEST_PREVIEW);
        self.longest_list.is_none() && all.iter().filter_map(length).any(outnumbers)
    }

    /// Whether its name speaks for it among `all`. That takes more deals than a preview has.
    fn is_named(&self, all: &[Self]) -> bool {
        let mut long_rivals = all.iter().filter(|other| other.column != self.column && other.is_long());
        let is_outweighed = |rival: &Self| {
            !self.is_long() || !names_only_deals(self.key) && (rival.longest_list.is_some() || self.is_outside)
        };
        is_usual_heading(self.key) && self.deals > LONGEST_PREVIEW && !long_rivals.any(is_outweighed)
    }

    fn is_long(&self) -> bool {
        self.longest_game > LONGEST_PREVIEW
    }
}

/// The one key that holds deals, once those that only say something about another key's games are set aside.
///
/// It comes with notes that name those others.
pub(super) fn column_of_deals(
    lists: &[List],
    keys: &[String],
    fields: &Fields,
    alphabet: &Alphabet,
) -> Result<(usize, Vec<String>), LogError> {
    let values = |key| lists.iter().flat_map(move |list| list.values(key));
    let has_more = keys.iter().any(|key| values(key).any(Value::is_array) || values(key).count() > 1);
    let mut all = Vec::new();
    for (column, key) in keys.iter().enumerate().filter(|(column, _)| !fields.groups.contains(column)) {
        let words = words(lists, key);
        all.extend(alphabet.are_deals(&words).then(|| Candidate::new(column, key, words.len(), lists)));
    }
    all.retain(|own| !has_more || own.values > 1 || own.longest_list.is_some());
    let left = Vec::from_iter(all.iter().filter(|own| !own.is_about_games(&all) || own.is_named(&all)));
    let named = Vec::from_iter(left.iter().filter(|own| own.is_named(&all)));
    let chosen = match (&left[..], &named[..]) {
        ([only], _) => only.column,
        // Of two lists, `pieces` may only say which pieces there are.
        (_, [named]) if !named.is_about_games(&all) && left.iter().any(|own| own.longest_list.is_none()) => {
            named.column
        }
        _ => {
            return Err(super::no_one_column(
                "keys",
                keys,
                &Vec::from_iter(left.iter().map(|own| own.column)),
                alphabet,
            ));
        }
    };
    let is_run = |value: &Value| value.as_str().is_some_and(|text| alphabet.is_long_run(text));
    let queue = keys.iter().find(|key| values(key).take(SAMPLE_STRINGS).any(is_run)).map(|key| taken_for_a_queue(key));
    let rivals = Vec::from_iter(all.iter().filter(|own| own.column != chosen).map(|own| own.key));
    let rivals = rivals.first().map(|first| {
        format!("There are symbols under {} too; if those are the deals, add ‹column={first}›.", suggest::list(&rivals))
    });
    Ok((chosen, queue.into_iter().chain(rivals).collect()))
}

/// Turns strings of deals into lists of them, under each key that has a long one.
pub(super) fn spell_out(values: &mut [Value], alphabet: &Alphabet, layout: &LogLayout) {
    let of_many = values.len() > 1;
    let mut strings = Vec::new();
    for value in values {
        gather_strings(("", value), of_many, alphabet, layout, &mut strings);
    }
    let is_long = |text: &Value| text.as_str().is_some_and(|text| alphabet.is_long_run(text));
    let keys: FxHashSet<&str> = strings.iter().filter(|(_, text)| is_long(text)).map(|(key, _)| *key).collect();
    for (_, value) in strings.into_iter().filter(|(key, _)| keys.contains(key)) {
        // A lone deal stays one of its list's game.
        if let Some(text) =
            value.as_str().filter(|text| alphabet.symbol(text).is_none() && alphabet.several(text).is_some())
        {
            let words = alphabet.words(text).into_iter().map(|word| (word, alphabet.symbol(word).is_none()));
            *value = words.flat_map(|(word, is_joined)| word.split_inclusive(move |_| is_joined)).collect();
        }
    }
}

/// The strings that may each be a game, with their keys.
///
/// In one record `of_many` that has a deal of its own, a string may be a board or a queue. The names of the two decide.
fn gather_strings<'a>(
    (key, value): (&'a str, &'a mut Value),
    of_many: bool,
    alphabet: &Alphabet,
    layout: &LogLayout,
    strings: &mut Vec<(&'a str, &'a mut Value)>,
) {
    let is_deal = |value: &Value| value.as_str().is_some_and(|word| alphabet.symbol(word).is_some());
    match value {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| gather_strings((key, item), true, alphabet, layout, strings));
        }
        Value::Object(object) => {
            let own_deals = Vec::from_iter(object.iter().filter(|(_, item)| of_many && is_deal(item)));
            let (has_deal, has_named_deal) =
                (!own_deals.is_empty(), own_deals.iter().any(|(key, _)| names_only_deals(key)));
            for (key, item) in object {
                if !has_deal || !item.is_string() || layout.wants(key) || !has_named_deal && names_games(key) {
                    gather_strings((key, item), of_many, alphabet, layout, strings);
                }
            }
        }
        Value::String(_) => strings.push((key, value)),
        _ => {}
    }
}
