//! Chains in JSON and its relatives: rows, lists of steps, or an object of each state's steps.

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};

use super::draft::Draft;
use super::nested::{self, Content, Node};
use super::table::{self, Record};
use super::{Layout, ReadError, ReadOptions, names};
use crate::chain::NamedChain;
use crate::input::text::quoted;

const BODY_KEYS: [&str; 10] =
    ["matrix", "transitions", "transition", "transitionmatrix", "p", "probabilities", "rows", "edges", "links", "data"];
/// A data frame's index comes first. It names states only in a matrix.
const NAME_KEYS: [&str; 5] = ["index", "states", "names", "statenames", "labels"];
const START_KEYS: [&str; 4] = ["start", "init", "initial", "initialstate"];

type Pairs<'a> = [(Cow<'a, str>, Node<'a>)];

pub(super) fn read(text: &str, start: usize, options: &ReadOptions) -> Result<Draft, ReadError> {
    match &nested::parse(text, start)?[..] {
        [Node { content: Content::Object(pairs), .. }] => match find(pairs, &BODY_KEYS, holds_rows)? {
            Some(body) => read_wrapped(pairs, body, options),
            None if let Some(rows) = frame_of_steps(pairs, options)? => table::from_rows(&rows, options),
            None => read_keyed(pairs, IndexSet::new(), options),
        },
        [whole @ Node { content: Content::List(items), .. }] if holds_rows(whole) => {
            table::from_rows(&rows_of(items)?, options)
        }
        lines => table::from_rows(&rows_of(lines)?, options),
    }
}

fn holds_rows(node: &Node) -> bool {
    let is_nested = |node: &Node| !matches!(node.content, Content::Text(_));
    match &node.content {
        Content::Text(_) => false,
        Content::List(items) => items.iter().any(is_nested),
        Content::Object(pairs) => pairs.iter().any(|(_, value)| is_nested(value)),
    }
}

/// The one value that `fits` under any of `keys`.
fn find<'a, 'b>(
    pairs: &'b Pairs<'a>,
    keys: &[&str],
    fits: fn(&Node) -> bool,
) -> Result<Option<&'b Node<'a>>, ReadError> {
    let mut found = pairs.iter().filter(|(key, value)| names::is_one_of(key, keys) && fits(value));
    match (found.next(), found.next()) {
        (Some((first, _)), Some((second, value))) => Err(ReadError::at(
            value.line,
            format!("{} and {} say the same thing; keep one", quoted(first), quoted(second)),
        )),
        (first, _) => Ok(first.map(|(_, value)| value)),
    }
}

fn text_of<'b>(node: &'b Node) -> Result<&'b str, ReadError> {
    match &node.content {
        Content::Text(text) => Ok(text.trim()),
        _ => Err(ReadError::at(node.line, "expected a name or a number, not more brackets")),
    }
}

fn texts_of<'b>(node: &'b Node) -> Result<Vec<&'b str>, ReadError> {
    match &node.content {
        Content::List(items) => items.iter().map(text_of).collect(),
        _ => Ok(vec![text_of(node)?]),
    }
}

/// An object that holds the chain under one key, and perhaps its names, start and labels under others.
fn read_wrapped(pairs: &Pairs, body: &Node, options: &ReadOptions) -> Result<Draft, ReadError> {
    let is_flat_list = |node: &Node| matches!(node.content, Content::List(_)) && !holds_rows(node);
    let columns = find(pairs, &["columns"], is_flat_list)?;
    let titles = columns.map(texts_of).transpose()?;
    let opens_with_word = match &body.content {
        Content::List(items) => rows_of(items.first())?.first().is_some_and(|row| !row.is_numeric()),
        _ => false,
    };
    let names_rows = |titles: &[&str]| {
        pairs
            .iter()
            .any(|(key, rows)| names::is_one_of(key, &NAME_KEYS) && texts_of(rows).is_ok_and(|rows| rows == titles))
    };
    let is_of_steps =
        titles.is_some_and(|titles| opens_with_word || table::head_steps(&titles) && !names_rows(&titles));
    let listed = find(pairs, &NAME_KEYS[usize::from(is_of_steps)..], is_flat_list)?;
    let names =
        listed.map(|list| table::distinct(texts_of(list)?.into_iter().map(|name| (list.line, name)))).transpose()?;
    let mut draft = match (&body.content, names, columns.or(listed)) {
        (Content::Object(states), names, _) => read_keyed(states, names.unwrap_or_default(), options)?,
        (Content::List(items), names, columns) => {
            let rows = rows_of(items)?;
            match (names, columns) {
                (Some(names), Some(columns)) if !is_of_steps && rows.iter().all(Record::is_numeric) => {
                    table::from_parts(&Record::new(columns.line, texts_of(columns)?), &names, rows, options)?
                }
                (names, Some(columns)) if is_of_steps || names.is_none() => {
                    let header = Record::new(columns.line, texts_of(columns)?);
                    let rows = Vec::from_iter(std::iter::once(header).chain(rows));
                    table::from_steps(&rows, &names.unwrap_or_default(), options)?
                }
                (names, _) => table::from_steps(&rows, &names.unwrap_or_default(), options)?,
            }
        }
        (Content::Text(_), ..) => return Err(ReadError::at(body.line, "expected rows")),
    };
    read_labels(pairs, &mut draft)?;
    Ok(draft)
}

fn read_labels(pairs: &Pairs, draft: &mut Draft) -> Result<(), ReadError> {
    let start = find(pairs, &START_KEYS, |_| true)?;
    if let Some(start) = start.filter(|start| !matches!(start.content, Content::Text(_))) {
        draft.notes.push(format!(
            "the start on line {} is not one state, so it was not used; ‹from› takes a mixture",
            start.line
        ));
    }
    let start = start.filter(|start| matches!(start.content, Content::Text(_)));
    let mut labels = Vec::from_iter(start.map(|start| (NamedChain::START_LABEL, start)));
    if let Some(Node { content: Content::Object(named), .. }) =
        find(pairs, &["labels"], |node| matches!(node.content, Content::Object(_)))?
    {
        labels.extend(named.iter().map(|(label, states)| (label.as_ref(), states)));
    }
    let known: IndexSet<&String> = draft.names.iter().collect();
    for (label, states) in labels {
        let unknown = |name| ReadError::at(states.line, format!("there is no state {}", quoted(name)));
        let place = |name| known.get_index_of(&names::clean(name)).ok_or_else(|| unknown(name));
        draft.labels.push((names::clean(label), texts_of(states)?.into_iter().map(place).collect::<Result<_, _>>()?));
    }
    Ok(())
}

/// The rows of a data frame of steps, where it is keyed by its columns or by the numbers of its rows.
fn frame_of_steps(pairs: &Pairs, options: &ReadOptions) -> Result<Option<Vec<Record>>, ReadError> {
    fn keys<'b>(pairs: &'b Pairs) -> Vec<&'b str> {
        pairs.iter().map(|(key, _)| key.as_ref()).collect()
    }
    let are_numbered = |pairs: &Pairs| pairs.iter().all(|(key, _)| names::whole(key).is_some());
    let Some((_, first)) = pairs.first() else { return Ok(None) };
    if matches!(&first.content, Content::Object(row) if are_numbered(pairs) && table::head_steps(&keys(row))) {
        return rows_of(pairs.iter().map(|(_, row)| row)).map(Some);
    }
    // As many lists as they are long may be a matrix's rows, where a state is called `p` or `n`.
    let is_square = matches!(&first.content, Content::List(items) if items.len() == pairs.len());
    let is_no_state = |key: &str| names::is_one_of(key, &["from", "source", "src"]) || table::names_only_weights(key);
    let is_of_steps = options.layout.map_or(keys(pairs).into_iter().any(is_no_state), |layout| layout == Layout::Edges);
    if !table::head_steps(&keys(pairs)) || is_square && !is_of_steps && rows_of([first])?[0].is_numeric() {
        return Ok(None);
    }
    let mut rows = IndexMap::<String, (usize, Vec<&str>)>::new();
    for (place, (_, column)) in pairs.iter().enumerate() {
        let cells: Vec<(String, &Node)> = match &column.content {
            Content::List(items) => (0..).map(|row: usize| row.to_string()).zip(items).collect(),
            Content::Object(cells) if are_numbered(cells) => {
                cells.iter().map(|(row, cell)| (row.to_string(), cell)).collect()
            }
            _ => return Ok(None),
        };
        for (row, cell) in cells {
            rows.entry(row).or_insert_with(|| (cell.line, vec![""; pairs.len()])).1[place] = text_of(cell)?;
        }
    }
    let rows = rows.into_values().map(|(line, cells)| Record::new(line, cells));
    Ok(Some(std::iter::once(Record::new(first.line, keys(pairs))).chain(rows).collect()))
}

/// `{"a": {"b": 1}, ..}`, or `{"a": [0, 1], ..}`. States come in the order of `states`, then of their keys.
fn read_keyed(pairs: &Pairs, mut states: IndexSet<String>, options: &ReadOptions) -> Result<Draft, ReadError> {
    let (rows, remarks): (Vec<_>, Vec<_>) = pairs.iter().partition(|(_, row)| !matches!(row.content, Content::Text(_)));
    if rows.is_empty() {
        return Err(ReadError::new(
            "expected a key such as \"matrix\" or \"transitions\", or an object for each state",
        ));
    }
    let keys = table::distinct(rows.iter().map(|(name, row)| (row.line, name.trim())))?;
    let is_full = rows.iter().all(|(_, row)| match &row.content {
        Content::Object(cells) => cells.len() == keys.len(),
        _ => true,
    });
    let mut draft = if rows.iter().all(|(_, row)| matches!(row.content, Content::List(_))) {
        let cells =
            rows.iter().map(|(_, row)| Ok(Record::new(row.line, texts_of(row)?))).collect::<Result<_, ReadError>>()?;
        table::from_parts(&Record::new(rows[0].1.line, &keys), &keys, cells, options)?
    } else {
        states.extend(keys.iter().cloned());
        let mut steps = Vec::new();
        for (from, row) in rows {
            let Content::Object(row) = &row.content else {
                return Err(ReadError::at(row.line, format!("expected an object of steps for {}", quoted(from))));
            };
            table::distinct(row.iter().map(|(to, chance)| (chance.line, to.trim())))?;
            for (to, chance) in row {
                steps.push(Record::new(chance.line, [from, to, text_of(chance)?]));
            }
        }
        table::from_triples(&steps, &states, options)?
    };
    if is_full && options.layout.is_none() && table::head_steps(&Vec::from_iter(keys.iter().map(String::as_str))) {
        draft.notes.push("the keys were read as states; if they head the columns of steps, add ‹layout=edges›".into());
    }
    // Chances show their direction by their sums.
    if is_full && keys.len() > 1 && options.normalise && !options.transpose {
        let cure = "pandas' to_json and to_dict put the columns there, and need ‹transpose›";
        draft.notes.push(format!("the outer keys were read as where the steps come from; {cure}"));
    }
    draft
        .notes
        .extend(remarks.iter().map(|(key, _)| format!("the key {} holds no steps and was passed over", quoted(key))));
    Ok(draft)
}

/// Lists are rows as they stand. Objects become rows under a header of their keys.
fn rows_of<'b>(items: impl IntoIterator<Item = &'b Node<'b>>) -> Result<Vec<Record>, ReadError> {
    let (mut keys, mut rows) = (IndexSet::new(), Vec::new());
    for item in items {
        let mut cells = Vec::new();
        if let Content::Object(pairs) = &item.content {
            table::distinct(pairs.iter().map(|(key, value)| (value.line, key.as_ref())))?;
            for (key, value) in pairs.iter().filter(|(_, value)| matches!(value.content, Content::Text(_))) {
                let column = keys.insert_full(names::folded(key)).0;
                cells.resize(cells.len().max(column + 1), "");
                cells[column] = text_of(value)?;
            }
        } else {
            cells = texts_of(item)?;
        }
        rows.push(Record::new(item.line, cells));
    }
    let header = rows.first().filter(|_| !keys.is_empty()).map(|first| Record::new(first.line, keys));
    Ok(header.into_iter().chain(rows).collect())
}
