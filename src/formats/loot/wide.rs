//! A table with a row for each monster, and its drops side by side as `Item1, Chance1, Item2, Chance2`.

use indexmap::IndexMap;

use super::leftovers::bears_on_drops;
use crate::formats::ReadError;
use crate::formats::table::{Cell, Role, Row, Table, words};
use crate::input::text::quoted;

/// The headings may lie under so many rows of remarks and types.
const MOST_ROWS_ABOVE: usize = 5;

/// What a drop's column may hold, each with its heading in the long table.
const PARTS: [(Role, &str); 7] = [
    (Role::Item, "item"),
    (Role::Chance, "chance"),
    (Role::Weight, "weight"),
    (Role::OneIn, "one_in"),
    (Role::Quantity, "quantity"),
    (Role::Min, "min"),
    (Role::Max, "max"),
];

/// The place in [`PARTS`] of a heading such as `Item1` or `drop_2_chance`, and what all that drop's headings share.
fn part_of(heading: &str) -> Option<(usize, String)> {
    let (before, rest) = heading.split_at(heading.find(|c: char| c.is_ascii_digit())?);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_named = |role: Role| match &*words(after).concat() {
        "" => role.is_called(before),
        "id" => role == Role::Item && role.is_called(before),
        _ => Role::Item.is_called(before) && role.is_called(after),
    };
    let is_named = |role: Role| {
        is_named(role)
            || role == Role::Quantity
                && after.is_empty()
                && ["num", "number", "amt"].contains(&&*words(before).concat())
    };
    let number = rest[..rest.len() - after.len()].to_owned();
    Some((PARTS.iter().position(|&(role, _)| is_named(role))?, number))
}

/// For each drop, its column for each part. `None` unless there are several, each with the same parts.
fn drops(header: &Row) -> Option<Vec<[Option<usize>; PARTS.len()]>> {
    let mut drops = IndexMap::<String, [Option<usize>; PARTS.len()]>::new();
    for (column, (part, number)) in
        header.texts().enumerate().filter_map(|(column, heading)| Some((column, part_of(heading)?)))
    {
        if drops.entry(number).or_default()[part].replace(column).is_some() {
            return None;
        }
    }
    let has = drops.first()?.1.map(|column| column.is_some());
    let are_alike = drops.values().all(|own| own.map(|column| column.is_some()) == has);
    (drops.len() > 1 && are_alike && has[0] && has[1..4].contains(&true)).then(|| drops.into_values().collect())
}

/// The same drops with a row for each, under a column of tables. Any other table stays as it is.
pub(in crate::formats) fn lengthened(table: Table) -> Result<Table, ReadError> {
    let mut above = table.header.iter().chain(table.rows.iter().take(MOST_ROWS_ABOVE));
    let Some((header, drops)) = above.find_map(|row| Some((row, drops(row)?))) else { return Ok(table) };
    let parts = Vec::from_iter((0..PARTS.len()).filter(|&part| drops[0][part].is_some()));
    let mut others =
        Vec::from_iter((0..header.width()).filter(|&column| !drops.iter().flatten().any(|own| *own == Some(column))));
    // A heading that begins with a star marks a remark.
    others.retain(|&column| !header.text(column).starts_with(['*', '#']) || column == 0);
    let mut take = |is_it: &dyn Fn(&str) -> bool| {
        others.iter().position(|&column| is_it(header.text(column))).map(|place| others.remove(place))
    };
    let rolls = take(&|heading| Role::Rolls.is_called(heading));
    let nothing = take(&|heading| ["nodrop", "nothing"].contains(&&*words(heading).concat()));
    let owner = take(&|heading| Role::Table.is_called(heading)).or_else(|| take(&|_| true));
    if let Some(heading) = others
        .iter()
        .map(|&column| header.text(column))
        .find(|heading| bears_on_drops(heading) && !heading.eq_ignore_ascii_case("unique"))
    {
        let cause = format!(
            "{} may say how the drops beside it are rolled, and that is not known; take that column out",
            quoted(heading)
        );
        return Err(ReadError::at(header.line, cause));
    }
    let mut rows = Vec::new();
    for row in table.rows.iter().filter(|row| row.line > header.line) {
        let line = row.line.to_string();
        let shared =
            [Some(owner.map_or(Cell::from(&*line), |column| row.cell(column))), rolls.map(|column| row.cell(column))];
        let is_empty = |cell: Cell| cell.is_blank() || cell.is_absent() || ["null", "0"].contains(&cell.text);
        for drop in drops.iter().filter(|drop| !drop[..4].iter().flatten().all(|&column| is_empty(row.cell(column)))) {
            rows.push(Row::new(
                row.line,
                shared.into_iter().flatten().chain(drop.iter().flatten().map(|&column| row.cell(column))),
            ));
        }
        if let Some(amount) = nothing.map(|column| row.cell(column)).filter(|&cell| !is_empty(cell)) {
            rows.push(Row::new(row.line, shared.into_iter().flatten().chain(["nothing".into(), amount])));
        }
    }
    let owner =
        owner.map(|column| header.text(column)).filter(|heading| Role::Table.is_called(heading)).unwrap_or("table");
    let headings = [owner].into_iter().chain(rolls.map(|_| "rolls")).chain(parts.iter().map(|&part| PARTS[part].1));
    Ok(Table { header: Some(Row::new(header.line, headings)), rows, notes: table.notes.clone(), ..Table::default() })
}
