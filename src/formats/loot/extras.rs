//! A loot table's further columns, as values and as words. A column's fault is kept until someone asks for it.

use super::FurtherColumn;
use super::columns::LootReader;
use super::tables::Tables;
use crate::exact::Fraction;
use crate::formats::table::{Cell, Role, Row};
use crate::formats::{ReadError, names};
use crate::input::text::quoted;

pub(super) fn read(
    reader: &LootReader,
    tables: &mut Tables,
) -> (Vec<FurtherColumn<Fraction>>, Vec<FurtherColumn<String>>) {
    let (table, (mut columns, mut classes)) = (reader.table, (Vec::new(), Vec::new()));
    for column in 0..table.width() {
        if column == tables.item || column == tables.amount.1 || table.heading(column).is_empty() {
            continue;
        }
        let heading = names::clean(table.heading(column));
        columns.push((heading.clone(), values(reader, tables, column)));
        if reader.spare().any(|spare| spare == column) {
            classes.push((heading, of_items(reader, tables, column, |row| Ok(names::clean(row.text(column))))));
        }
    }
    (columns, classes)
}

/// What `of_row` gives for each item, whose rows must agree.
fn of_items<T: PartialEq>(
    reader: &LootReader,
    tables: &Tables,
    column: usize,
    of_row: impl Fn(&Row) -> Result<T, ReadError>,
) -> Result<Vec<T>, ReadError> {
    reader.table.find(reader.table.heading(column))?;
    // Items are numbered in the order of their first rows.
    let mut found: Vec<(T, usize)> = Vec::new();
    for &(item, row) in &tables.leaves {
        let own = of_row(row)?;
        match found.get(item) {
            None => found.push((own, row.line)),
            Some((first, _)) if *first == own => {}
            Some((_, line)) => {
                let (heading, name) = (reader.table.called(column), quoted(&tables.items[item]));
                let cause =
                    format!("{heading} is not the same for {name} as on line {line}, and must be true of each unit");
                return Err(ReadError::at(row.line, cause));
            }
        }
    }
    Ok(found.into_iter().map(|(own, _)| own).collect())
}

/// What one unit of each item is worth by a column.
fn values(reader: &LootReader, tables: &mut Tables, column: usize) -> Result<Vec<Fraction>, ReadError> {
    let (table, heading) = (reader.table, reader.table.called(column));
    let has_role = |role| reader.roles.columns(role).contains(&column);
    if has_role(Role::Quantity) {
        return Ok(vec![Fraction::ONE; tables.items.len()]);
    }
    if has_role(Role::Min) || has_role(Role::Max) {
        return Err(ReadError::new(format!("{heading} is one end of the quantities, and no value")));
    }
    let is_empty = |cell: Cell| cell.is_blank() || cell.is_absent();
    if tables.leaves.iter().all(|(_, row)| is_empty(row.cell(column))) {
        return Err(ReadError::new(format!("the column {heading} is empty")));
    }
    let values = of_items(reader, tables, column, |row| match row.cell(column) {
        cell if is_empty(cell) => Ok(Fraction::ZERO),
        cell => reader
            .numbers
            .value(cell)
            .map_err(|error| error.about(format!("in the column {heading}, ")).on_line(row.line).showing(table)),
    })?;
    let blank =
        tables.leaves.iter().find(|(_, row)| is_empty(row.cell(column))).filter(|_| reader.numeric.contains(&column));
    tables.notes.extend(blank.map(|(_, row)| format!("empty cells of {heading}, as on line {}, count as 0", row.line)));
    Ok(values)
}
