//! A log in JSON as a table: a row for each deal, with the fields of every record around it.

use indexmap::{IndexMap, IndexSet};

use super::columns::{DealHolder, choose};
use super::{Alphabet, LogLayout};
use crate::formats::question::{Clarification, ask};
use crate::formats::table::json::{from_split, sequence};
use crate::formats::table::nested::{self, Content, Node};
use crate::formats::table::{Cell, CellKind, Columns, Role, Row, SAMPLE_ROWS, Table};
use crate::formats::{Assumption, ReadError};
use crate::input::suggest::list;
use crate::input::text::{folded, quoted};

/// The column that holds the key under which a list of records was found, at the top of the file.
const SECTION: &str = "section";

/// An object in a list, or the whole file.
struct LogRecord<'a> {
    parent: Option<usize>,
    depth: usize,
    /// The number of the list that it is in.
    list: usize,
    section: &'a str,
    /// Each is a cell or lists of cells. Those of a plain object inside it are under keys such as `item.rank`.
    fields: Vec<(String, &'a Node<'a>)>,
}

impl<'a> LogRecord<'a> {
    fn get(&self, key: &str) -> Option<&'a Node<'a>> {
        self.fields.iter().find(|(own, _)| own == key).map(|(_, value)| *value)
    }
}

#[derive(Default)]
struct Records<'a> {
    all: Vec<LogRecord<'a>>,
    lists: usize,
    /// What stands among records and is none, each with its depth and its section.
    strays: Vec<(usize, &'a str, &'a Node<'a>)>,
}

fn holds_records(node: &Node) -> bool {
    let is_record =
        |item: &&Node| sequence(item).map_or(matches!(item.content, Content::Object(_)), |_| holds_records(item));
    sequence(node).is_some_and(|items| items.iter().any(is_record))
}

/// The lists of cells in a field. A lone cell is a list of one.
fn runs<'a>(node: &'a Node<'a>) -> Vec<Vec<&'a Node<'a>>> {
    match sequence(node) {
        Some(items) if items.iter().any(|item| item.cell().is_none()) => items.into_iter().flat_map(runs).collect(),
        items => vec![items.unwrap_or(vec![node])],
    }
}

impl<'a> Records<'a> {
    fn add_list(&mut self, items: Vec<&'a Node<'a>>, parent: Option<usize>, section: &'a str) {
        self.lists += 1;
        let (list, depth) = (self.lists, parent.map_or(0, |parent| self.all[parent].depth + 1));
        for item in items {
            match sequence(item) {
                Some(inner) => self.add_list(inner, parent, section),
                None if item.cell().is_some() => self.strays.push((depth, section, item)),
                None => {
                    self.all.push(LogRecord { parent, depth, list, section, fields: Vec::new() });
                    self.add_fields(self.all.len() - 1, "", item, section);
                }
            }
        }
    }

    fn add_fields(&mut self, record: usize, prefix: &str, object: &'a Node<'a>, section: &'a str) {
        for (key, value) in object.pairs() {
            let (name, section) =
                (format!("{prefix}{}", folded(key.trim())), if section.is_empty() { &**key } else { section });
            match sequence(value) {
                Some(items) if holds_records(value) => self.add_list(items, Some(record), section),
                None if value.cell().is_none() => self.add_fields(record, &format!("{name}."), value, section),
                _ => self.all[record].fields.push((name, value)),
            }
        }
    }

    /// The key that holds the deals, and the depth of its records.
    fn deal_key(&self, alphabet: &Alphabet, layout: &LogLayout) -> Result<(&str, usize), ReadError> {
        // Each key's first words, and whether it has lists of them.
        let mut keys = IndexMap::<(&str, usize), (Vec<&str>, bool)>::new();
        for (record, (key, value)) in
            self.all.iter().flat_map(|record| record.fields.iter().map(move |field| (record, field)))
        {
            let (words, has_lists) = keys.entry((key, record.depth)).or_default();
            if words.len() < 10 * SAMPLE_ROWS {
                words.extend(runs(value).into_iter().flatten().filter_map(Node::cell).map(|cell| cell.text));
                *has_lists |= value.cell().is_none_or(|cell| alphabet.is_long_run(cell.text));
            }
        }
        let all = Vec::from_iter(IndexSet::<String>::from_iter(keys.keys().map(|(key, _)| key.to_string())));
        let has_more = keys.values().any(|(words, has_lists)| words.len() > 1 || *has_lists);
        let holds_deals = |key: &str, (words, has_lists): &(Vec<&str>, bool)| {
            let is_named = Role::Deal.is_called(key) && words.iter().any(|word| Cell::from(*word).is_word());
            (is_named || alphabet.are_deals(words) || words.iter().any(|word| alphabet.is_long_run(word)))
                && (words.len() > 1 || *has_lists || !has_more)
        };
        let is_twin =
            |key: &str| keys.iter().filter(|((other, _), own)| *other == key && holds_deals(key, own)).count() > 1;
        let reference =
            |&(key, depth): &(&str, usize)| if is_twin(key) { format!("{key}@{depth}") } else { key.into() };
        let mut candidates =
            Vec::from_iter(keys.iter().filter(|((key, _), own)| holds_deals(key, own) && !Role::Game.is_called(key)));
        let given = Columns::of(&layout.read)?.get(Role::Deal).map(folded);
        let is_wish = all.iter().any(|key| key.ends_with("gacha_type"))
            && candidates.iter().any(|((key, _), _)| *key == "rank_type");
        if let Some(wanted) = given.or(is_wish.then(|| "rank_type".into())) {
            let deepest = keys.keys().map(|(_, depth)| *depth).max();
            let numbered = wanted.parse::<usize>().ok().and_then(|number| {
                keys.keys().filter(|(_, depth)| Some(*depth) == deepest).nth(number.checked_sub(1)?)
            });
            candidates.retain(|(own, _)| own.0 == wanted || reference(own) == wanted);
            if candidates.is_empty() {
                let missing =
                    || ReadError::new(format!("it has no key {}; the keys are {}", quoted(&wanted), list(&all)));
                return keys.keys().rfind(|(key, _)| *key == wanted).or(numbered).copied().ok_or_else(missing);
            }
        }
        let section = |&(key, depth): &(&str, usize)| {
            self.all
                .iter()
                .find(|record| record.depth == depth && record.get(key).is_some())
                .map_or("", |record| record.section)
        };
        let candidate = |(own, (words, has_lists)): &(&(&str, usize), &(Vec<&str>, bool))| DealHolder {
            heading: if is_twin(own.0) { format!("{}, {} lists deep", own.0, own.1) } else { own.0.into() },
            reference: reference(own),
            shape: (format!("{} {}", own.1, section(own)), if *has_lists { words.len() } else { 0 }),
        };
        match all.len() {
            1 if candidates.is_empty() => Ok(*keys.keys().next().expect("there is a key")),
            _ => Ok(*candidates[choose(&Vec::from_iter(candidates.iter().map(candidate)), &all, alphabet)?].0),
        }
    }

    /// The first column is the deals', and the last two are the section and the number of the list.
    fn table(&self, (key, depth): (&str, usize), alphabet: &Alphabet) -> Table {
        let lists = IndexSet::<usize>::from_iter(
            self.all.iter().filter(|own| own.depth == depth && own.get(key).is_some()).map(|own| own.list),
        );
        let records = || self.all.iter().filter(|record| lists.contains(&record.list));
        let around =
            |record| std::iter::successors(Some(record), |inner: &&LogRecord<'a>| Some(&self.all[inner.parent?]));
        let mut keys = IndexSet::from([key]);
        keys.extend(records().flat_map(around).flat_map(|record| &record.fields).map(|(key, _)| key.as_str()));
        let (mut rows, mut games) = (Vec::new(), self.lists);
        for record in records() {
            let values = Vec::from_iter(keys.iter().map(|key| around(record).find_map(|own| own.get(key))));
            let own = record.get(key).map_or(vec![Vec::new()], runs);
            let is_game = record.get(key).is_some_and(|value| value.cell().is_none());
            // A list as long as the list of deals is a column beside it.
            let beside = |value: &Option<&'a Node<'a>>| {
                sequence((*value)?).filter(|items| is_game && own.len() == 1 && items.len() == own[0].len())
            };
            let columns = Vec::from_iter(values.iter().map(beside));
            for run in &own {
                games += 1;
                let list = if is_game { games } else { record.list };
                for (place, deal) in
                    run.iter().map(Some).chain((!is_game && run.is_empty()).then_some(None)).enumerate()
                {
                    let word = deal.and_then(|deal| deal.cell()).unwrap_or_default();
                    games += 1;
                    let list = if alphabet.symbol(word.text).is_none() && alphabet.several(word.text).is_some() {
                        games
                    } else {
                        list
                    };
                    let cell =
                        |column: usize| columns[column].as_ref().map(|items| items[place]).or(values[column])?.cell();
                    let (list, others) =
                        (list.to_string(), (1..keys.len()).map(|column| cell(column).unwrap_or_default()));
                    let last = [Cell { text: record.section, kind: CellKind::Quoted }, Cell::from(&*list)];
                    let line = deal.map_or(record.fields.first().map_or(1, |(_, value)| value.line), |deal| deal.line);
                    rows.push(Row::new(line, [word].into_iter().chain(others).chain(last)));
                }
            }
        }
        let added = [SECTION, "list"].map(|name| if keys.contains(name) { "" } else { name });
        Table { header: Some(Row::new(1, keys.into_iter().chain(added))), rows, ..Table::default() }
    }
}

pub(super) fn is_wish_history(table: &Table) -> bool {
    table.find("gacha_type").is_ok() || table.find("uigf_gacha_type").is_ok()
}

/// Whether a log that begins so must be read whole. A bare list is read as plain deals, which streams.
pub(super) fn is_needed(head: &str, alphabet: &Alphabet) -> bool {
    let Some(start) = nested::start(head) else { return false };
    let inside = head[start..].trim_start_matches(['[', ' ', '\n', '\t']);
    // NumPy prints a list inside `array(…)`, and where a name may hold a space only the quotes show its ends.
    let needs_quotes = inside.starts_with(['"', '\''])
        && (alphabet.rest.is_some()
            || alphabet.has_parted_names()
            || alphabet.takes_new_words()
                && inside.split(['"', '\'']).skip(1).step_by(2).any(|name| name.contains(' ')));
    !head[..start].trim().is_empty() || inside.starts_with('{') || needs_quotes
}

/// The table, and its column that numbers the lists. `layout` gains what the JSON has settled.
pub(super) fn table(
    text: &str,
    alphabet: &Alphabet,
    layout: &mut LogLayout,
    notes: &mut Vec<String>,
) -> Result<(Table, Option<usize>), ReadError> {
    let values = nested::parse(text, nested::start(text).unwrap_or(0))?;
    if let [only] = &values[..]
        && let Some(table) = from_split(only)?
    {
        return Ok((table, None));
    }
    let mut records = Records::default();
    match &values[..] {
        [only] if sequence(only).is_some() && !holds_records(only) => {
            records.all.push(LogRecord {
                parent: None,
                depth: 0,
                list: 0,
                section: "",
                fields: vec![("deal".into(), only)],
            });
        }
        _ => records.add_list(values.iter().collect(), None, ""),
    }
    let (key, depth) = records.deal_key(alphabet, layout).map_err(|error| error.showing(&Table::lines(text)))?;
    let mut table = records.table((key, depth), alphabet);
    let list = table.header.as_ref().map_or(1, Row::len) - 1;
    let section = list - 1;
    let sections = IndexSet::<&str>::from_iter(table.rows.iter().map(|row| row.text(section)));
    if let Some((.., stray)) =
        records.strays.iter().find(|(own, section, _)| *own == depth && sections.contains(section))
    {
        let stray = ReadError::at(
            stray.line,
            format!("its list of records also holds {}", quoted(stray.cell().unwrap_or_default().text)),
        );
        return Err(stray);
    }
    let is_chosen = layout.read.conditions.iter().any(|condition| condition.starts_with(SECTION));
    if sections.len() > 1 && !is_chosen && table.heading(section) == SECTION {
        let reading = |names: &str, words: String| Clarification::Where(format!("{SECTION}={names}")).means(words);
        let each = sections.iter().take(10).map(|name| reading(name, format!("only {} is meant", quoted(name))));
        let all =
            reading(&Vec::from_iter(sections.iter().copied()).join(","), "they are all games of this one model".into());
        return Err(ask("it has deals under several keys; which are to be checked?", each.chain([all])).showing(&table));
    }
    // UIGF numbers its records in the order of time, but may list them in any.
    let id = table
        .find("id")
        .ok()
        .filter(|&id| is_wish_history(&table) && table.rows.iter().all(|row| row.text(id).parse::<u128>().is_ok()));
    if let Some(id) = id {
        if layout.is_reversed {
            return Err(ReadError::new("a wish history is put in the order of its ids, so it takes no ‹reverse›"));
        }
        table.rows.sort_by_cached_key(|row| row.text(id).parse::<u128>().ok());
    }
    layout.read.assume.extend(id.map(|_| Assumption::OldestFirst));
    let given = Columns::of(&layout.read)?;
    notes.extend(
        (given.get(Role::Deal).is_none() && section > 1).then(|| format!("the deals were read from {}", quoted(key))),
    );
    layout.read.columns = vec![given.with(Role::Deal, "1")];
    Ok((table, Some(list)))
}
