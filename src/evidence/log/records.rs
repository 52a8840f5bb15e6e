//! The lists of records in a JSON document, however deep they lie.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde_json::Value;

/// The column that holds the key under which a list of records was found, at the top of the file.
pub(super) const SECTION: &str = "section";

/// An object's values by key. Those of a plain object inside it are under keys such as `item.rank`.
pub(super) type Cells<'a> = IndexMap<String, &'a Value>;

/// Records that stand side by side.
pub(super) struct List<'a> {
    pub section: &'a str,
    /// The fields of the objects around it, such as an account's `uid`.
    around: Cells<'a>,
    pub records: Vec<Cells<'a>>,
    /// The keys of the records in the lists that its own records hold.
    pub inner_keys: FxHashSet<String>,
    /// The first of its items that is no record.
    pub stray: Option<&'a Value>,
}

impl List<'_> {
    /// `row` is a place in a list of deals, with that list's length. Another list as long is a column beside it.
    pub fn cell(&self, record: &Cells, key: &str, row: Option<(usize, usize)>) -> String {
        match (record.get(key).or_else(|| self.around.get(key)), row) {
            (Some(Value::Array(column)), Some((row, length))) if column.len() == length => word(&column[row]),
            (Some(value), _) => word(value),
            (None, _) if key == SECTION => self.section.into(),
            (None, _) => String::new(),
        }
    }

    pub fn values(&self, key: &str) -> impl Iterator<Item = &Value> {
        self.records.iter().filter_map(move |record| record.get(key).copied())
    }

    pub fn is_outer(&self) -> bool {
        !self.inner_keys.is_empty()
    }

    /// A word under a key that its inner records have too is about them, as a game's result is.
    pub fn holds(&self, key: &str) -> bool {
        self.values(key).any(|value| value.is_array() || !self.inner_keys.contains(key))
    }

    /// A wish history numbers its records in the order of time, but may list them in any. Returns whether it did.
    pub fn put_in_order(&mut self) -> bool {
        let id =
            |record: &Cells| word(record.get("id").filter(|_| record.contains_key("gacha_type"))?).parse::<u128>().ok();
        let is_shuffled = self.records.iter().all(|record| id(record).is_some()) && !self.records.is_sorted_by_key(id);
        if is_shuffled {
            self.records.sort_by_cached_key(id);
        }
        is_shuffled
    }
}

/// Adds the list of `values` to `lists`, after every list of records inside them.
///
/// An object that `is_move` is part of its record, so that its keys are the same whether or not it holds records too.
pub(super) fn gather<'a>(
    values: Vec<&'a Value>,
    is_move: &dyn Fn(&Value) -> bool,
    section: &'a str,
    around: &Cells<'a>,
    lists: &mut Vec<List<'a>>,
) {
    let mut list =
        List { section, around: around.clone(), records: Vec::new(), inner_keys: FxHashSet::default(), stray: None };
    for value in values {
        let Value::Object(object) = value else {
            match value {
                Value::Array(inner) => gather(inner.iter().collect(), is_move, section, around, lists),
                stray => list.stray = list.stray.or(Some(stray)),
            }
            continue;
        };
        let (mut record, mut inner) = (Cells::new(), Vec::new());
        for (key, value) in object {
            let mut held = Vec::new();
            match holds_records(value) && !is_move(value) {
                true => held.push(value),
                false => flatten(key.clone(), value, &mut record, &mut held),
            }
            inner
                .extend(held.into_iter().map(|value| (if section.is_empty() { key.as_str() } else { section }, value)));
        }
        for (section, value) in inner {
            let mut around = around.clone();
            around
                .extend(record.iter().filter(|(_, value)| !value.is_array()).map(|(key, value)| (key.clone(), *value)));
            let first = lists.len();
            gather(items(value).iter().collect(), is_move, section, &around, lists);
            for key in lists[first..].iter().flat_map(|inner| &inner.records).flat_map(Cells::keys) {
                if !list.inner_keys.contains(key) {
                    list.inner_keys.insert(key.clone());
                }
            }
        }
        list.records.push(record);
    }
    lists.push(list);
}

fn holds_records(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty() || first_item(value).is_some_and(Value::is_object),
        Value::Object(object) => {
            object.values().any(|value| value.as_array().is_none_or(|items| !items.is_empty()) && holds_records(value))
        }
        _ => false,
    }
}

/// The first that is not itself a list.
fn first_item(value: &Value) -> Option<&Value> {
    value.as_array().map_or(Some(value), |items| items.iter().find_map(first_item))
}

/// Lists of records go to `held`, and all else to `record`.
fn flatten<'a>(key: String, value: &'a Value, record: &mut Cells<'a>, held: &mut Vec<&'a Value>) {
    match value {
        Value::Object(object) => {
            for (inner, value) in object {
                flatten(format!("{key}.{inner}"), value, record, held);
            }
        }
        _ if first_item(value).is_some_and(Value::is_object) => held.push(value),
        _ => drop(record.insert(key, value)),
    }
}

/// The games in a list of lists, or else `value` alone. Lists of one deal each may as well be a column of one game.
pub(super) fn runs(value: &Value) -> &[Value] {
    value
        .as_array()
        .filter(|runs| runs.iter().all(Value::is_array) && runs.iter().any(|run| items(run).len() > 1))
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub(super) fn word(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "None".into(),
        other => other.to_string(),
    }
}
