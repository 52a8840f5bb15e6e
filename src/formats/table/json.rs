//! JSON as a table: a list of rows or of records, or a data frame in any of the ways that pandas writes one.

use indexmap::IndexSet;

use super::nested::{Content, Node};
use super::{Cell, Row, Table};
use crate::formats::{ReadError, ReadOptions, names};

pub fn cell_of<'a>(node: &'a Node) -> Result<Cell<'a>, ReadError> {
    node.cell().ok_or_else(|| ReadError::at(node.line, "expected a name or a number, not more brackets"))
}

/// The cells of a list, or a lone cell.
pub fn cells_of<'a>(node: &'a Node) -> Result<Vec<Cell<'a>>, ReadError> {
    if node.is_list() { node.items().iter().map(cell_of).collect() } else { Ok(vec![cell_of(node)?]) }
}

/// The items of a list, or of an object whose keys number its rows. Keys that were sorted as text are put in order.
pub fn sequence<'a, 'b>(node: &'b Node<'a>) -> Option<Vec<&'b Node<'a>>> {
    let Content::Object(pairs) = &node.content else { return node.is_list().then(|| node.items().iter().collect()) };
    let numbered = pairs.iter().map(|(key, item)| Some((key.parse::<u64>().ok()?, item)));
    let mut numbered = numbered.collect::<Option<Vec<_>>>().filter(|items| !items.is_empty())?;
    if pairs.is_sorted_by_key(|(key, _)| key) {
        numbered.sort_by_key(|(number, _)| *number);
    }
    Some(numbered.into_iter().map(|(_, item)| item).collect())
}

/// `1 to 3` for `[1, 3]` or `{"min": 1, "max": 3}`.
pub fn range(node: &Node) -> Option<String> {
    let ends = match (node.items(), node.pairs().len()) {
        ([least, most], _) => [least, most],
        (_, 2) => [node.get("min")?, node.get("max")?],
        _ => return None,
    };
    let [least, most] = ends.map(|end| end.cell().filter(|cell| cell.is_number()));
    Some(format!("{} to {}", least?.text, most?.text))
}

/// Lists are rows as they stand. Records become rows under a header of their keys.
pub fn from_items(items: &[&Node], options: &ReadOptions) -> Result<Table, ReadError> {
    let (mut keys, mut rows) = (IndexSet::new(), Vec::new());
    for item in items {
        let ranges = Vec::from_iter(item.pairs().iter().map(|(_, value)| range(value)));
        let mut cells = if matches!(item.content, Content::Object(_)) { Vec::new() } else { cells_of(item)? };
        names::distinct(
            item.pairs().iter().filter(|(key, _)| !key.is_empty()).map(|(key, value)| (value.line, &**key)),
        )?;
        for ((key, value), range) in item.pairs().iter().zip(&ranges) {
            let column = keys.insert_full(&**key).0;
            cells.resize(cells.len().max(column + 1), Cell::default());
            // Only a role's column need be plain, and what stands here is refused if it is taken for one.
            cells[column] = value.cell().unwrap_or(range.as_deref().unwrap_or("[…]").into());
        }
        rows.push(Row::new(item.line, cells));
    }
    match rows.first().filter(|_| !keys.is_empty()) {
        Some(first) => Ok(Table { header: Some(Row::new(first.line, keys)), rows, ..Table::default() }),
        None => Table { rows, ..Table::default() }.framed(options, &|_| false),
    }
}

/// An object with a column under each key. `None` unless they are all sequences of cells, and of one length.
pub fn from_columns(node: &Node) -> Option<Table> {
    let columns = node.pairs().iter().map(|(_, column)| sequence(column)).collect::<Option<Vec<_>>>()?;
    let length = columns.first().map(Vec::len).filter(|&length| columns.iter().all(|column| column.len() == length))?;
    let row = |at: usize| {
        Some(Row::new(columns[0][at].line, columns.iter().map(|own| own[at].cell()).collect::<Option<Vec<_>>>()?))
    };
    let header = Row::new(node.line, node.pairs().iter().map(|(key, _)| &**key));
    Some(Table { header: Some(header), rows: (0..length).map(row).collect::<Option<_>>()?, ..Table::default() })
}

/// pandas' `{"columns": […], "index": […], "data": […]}`. The Python package adds the names of the two `axes`.
pub fn from_split(node: &Node) -> Result<Option<Table>, ReadError> {
    let Some((columns, data)) = node.get("columns").zip(node.get("data")) else { return Ok(None) };
    if !data.items().iter().all(Node::is_list) {
        return Ok(None);
    }
    let [index, axes] = ["index", "axes"].map(|key| node.get(key).map_or(Ok(Vec::new()), cells_of));
    let (index, axes) = (index?, axes?);
    if !index.is_empty() && index.len() != data.items().len() {
        return Err(ReadError::at(
            data.line,
            format!("there are {} names for {} rows", index.len(), data.items().len()),
        ));
    }
    let axes = [0, 1].map(|axis| axes.get(axis).map_or("", |name| name.text).to_owned());
    let corner = index.first().map(|_| Cell::from(&*axes[0]));
    let header = Row::new(columns.line, corner.into_iter().chain(cells_of(columns)?));
    let row =
        |(at, row): (usize, &Node)| Ok(Row::new(row.line, index.get(at).copied().into_iter().chain(cells_of(row)?)));
    let rows = data.items().iter().enumerate().map(row).collect::<Result<_, ReadError>>()?;
    Ok(Some(Table { header: Some(header), rows, axes, ..Table::default() }))
}
