//! JSON that holds drop tables within other things, such as a list of monsters, as one table with a column of tables.

use indexmap::IndexSet;

use super::leftovers::{bears_on_drops, is_set};
use crate::formats::ReadError;
use crate::formats::table::json::range;
use crate::formats::table::nested::Node;
use crate::formats::table::{Role, Row, Table};
use crate::input::text::quoted;

const AMOUNTS: [Role; 3] = [Role::Weight, Role::Chance, Role::OneIn];

/// The keys that name what owns a table, from the best.
const OWNERS: [&str; 6] = ["name", "id", "ids", "key", "table", "monster"];

/// A record of a drop, with its key if it is in a map.
type DropRecord<'n, 'a> = (Option<&'n str>, &'n Node<'a>);

struct FoundRecords<'n, 'a> {
    /// The names of what it lies in, from the outside.
    path: Vec<String>,
    records: Vec<DropRecord<'n, 'a>>,
    rolls: Option<&'n Node<'a>>,
}

fn has_role(record: &Node, roles: &[Role]) -> bool {
    record.pairs().iter().any(|(key, value)| value.cell().is_some() && roles.iter().any(|role| role.is_called(key)))
}

fn members<'n, 'a>(node: &'n Node<'a>) -> impl Iterator<Item = DropRecord<'n, 'a>> + Clone {
    node.items().iter().map(|item| (None, item)).chain(node.pairs().iter().map(|(key, value)| (Some(&**key), value)))
}

fn find<'n, 'a>(node: &'n Node<'a>, path: &[String], found: &mut Vec<FoundRecords<'n, 'a>>) -> Result<(), ReadError> {
    let mut path = path.to_vec();
    let own = OWNERS
        .iter()
        .find_map(|wanted| node.pairs().iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted))?.1.cell());
    if let Some(name) = own {
        path.pop();
        path.push(name.text.into());
    }
    let (before, mut holders) = (found.len(), Vec::new());
    for (place, (key, member)) in members(node).enumerate().filter(|(_, (_, member))| member.cell().is_none()) {
        let known = found.len();
        find(member, &[&path[..], &[key.map_or((place + 1).to_string(), String::from)]].concat(), found)?;
        holders.extend(key.filter(|_| found.len() > known));
    }
    if found.len() > before {
        if let Some((key, value)) = node.pairs().iter().find(|(key, value)| {
            bears_on_drops(key) && !holders.contains(&&**key) && value.cell().map_or(members(value).count() > 0, is_set)
        }) {
            let cause = format!(
                "{} may say how the drops beside it are rolled, and that is not known; write them as rows, with a column of tables",
                quoted(key)
            );
            return Err(ReadError::at(value.line, cause));
        }
        let rolls = node.pairs().iter().find(|(key, _)| Role::Rolls.is_called(key)).map(|(_, value)| value);
        found[before..].iter_mut().for_each(|table| table.rolls = table.rolls.or(rolls));
    } else if members(node).any(|(_, member)| has_role(member, &AMOUNTS))
        && members(node).all(|(_, member)| !member.pairs().is_empty() && !has_role(member, &[Role::From, Role::To]))
    {
        found.push(FoundRecords { path, records: members(node).collect(), rolls: None });
    }
    Ok(())
}

/// The part of each path that tells it from the others.
fn names(found: &[FoundRecords]) -> Vec<String> {
    let is_shared = |part: &&String| found.len() > 1 && found.iter().all(|table| table.path.contains(part));
    let shared = Vec::from_iter(found[0].path.iter().filter(is_shared));
    let name = |table: &FoundRecords| {
        Vec::from_iter(table.path.iter().filter(|part| !shared.contains(part)).cloned()).join(".")
    };
    let names = Vec::from_iter(found.iter().map(name));
    match IndexSet::<&String>::from_iter(names.iter().filter(|name| !name.is_empty())).len() == names.len() {
        true => names,
        false => names.iter().zip(1..).map(|(name, number)| format!("{name}#{number}")).collect(),
    }
}

/// `None` unless the drops lie deeper than a plain list or map of records has them.
pub(in crate::formats) fn table(values: &[Node]) -> Result<Option<Table>, ReadError> {
    let ([root], mut found) = (values, Vec::new()) else { return Ok(None) };
    find(root, &[], &mut found)?;
    let is_plain = |table: &FoundRecords| table.rolls.is_none() && (table.path.is_empty() || table.path == ["items"]);
    // A chain may have each state's steps under its name, each with a chance.
    let is_chain = |table: &FoundRecords| {
        table.records.iter().any(|(_, record)| record.get("state").is_some())
            || table.records.iter().all(|(key, _)| {
                key.is_some_and(|key| found.iter().any(|own| own.path.last().is_some_and(|last| last == key)))
            })
    };
    if found.is_empty() || found.len() == 1 && is_plain(&found[0]) || is_chain(&found[0]) {
        return Ok(None);
    }
    let (mut headings, mut rows) = (IndexSet::<&str>::from(["table"]), Vec::new());
    for (table, name) in found.iter().zip(names(&found)) {
        for &(key, record) in &table.records {
            let mut cells = vec![name.clone()];
            let mut set = |heading, text: String| {
                let column = headings.insert_full(heading).0;
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = text;
            };
            let text = |value: &Node| {
                value
                    .cell()
                    .map(|cell| if cell.is_absent() { "" } else { cell.text }.into())
                    .or_else(|| range(value))
                    .unwrap_or("[…]".into())
            };
            key.into_iter()
                .for_each(|key| set(if has_role(record, &[Role::Item]) { "key" } else { "item" }, key.into()));
            table.rolls.into_iter().for_each(|rolls| set("rolls", text(rolls)));
            for (key, value) in record.pairs() {
                match key.eq_ignore_ascii_case("table") {
                    true => set("item", format!("table:{}", text(value))),
                    false => set(key, text(value)),
                }
            }
            rows.push(Row::new(record.line, cells.iter().map(String::as_str)));
        }
    }
    Ok(Some(Table { header: Some(Row::new(root.line, headings)), rows, ..Table::default() }))
}
