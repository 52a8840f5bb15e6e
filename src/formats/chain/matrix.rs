//! Tables with a row and a column for each state, named on both sides, on one, or on none.

use super::axes::Axes;
use super::{ChainDraft, direction};
use crate::formats::question::{Clarification, ask};
use crate::formats::table::totals::{is_called_total, is_sum};
use crate::formats::table::{
    Cell, CellKind, Numbers, Roles, Row, Table, counts_up, is_percent, missing_question, row_number,
};
use crate::formats::{Assumption, Layout, ReadError, ReadOptions, names};
use crate::input::suggest::did_you_mean;
use crate::input::text::quoted;

/// The states, and where their rows and columns are.
struct Placement {
    draft: ChainDraft,
    /// The column of the rows' names.
    side: Option<usize>,
    /// The first so many rows are the first so many states'.
    rows: usize,
    /// Each is a state and its column.
    columns: Vec<(usize, usize)>,
}

pub fn read(table: &Table, options: &ReadOptions) -> Result<ChainDraft, ReadError> {
    Roles::new(table, options, "a matrix", &[])?;
    let axes = Axes::of(table).or_else(|| (options.layout == Some(Layout::Labelled)).then(|| Axes::beside(table, 0)));
    let is_in_order = |axes: &Axes| {
        options.layout == Some(Layout::Matrix) && axes.matches() < axes.rows.len() && in_order(table, options).is_ok()
    };
    // Numbers that are all there is on top say nothing of the side.
    let is_unnamed =
        |axes: &Axes| table.width() == axes.rows.len() && counts_up(table.header.iter().flat_map(Row::texts));
    let axes = axes.filter(|axes| !is_in_order(axes) && !is_unnamed(axes));
    let Placement { mut draft, side, rows, columns } = match &axes {
        Some(axes) => by_names(table, axes, options)?,
        None => in_order(table, options)?,
    };
    let (needed, width) = (columns.iter().map(|(_, column)| column + 1).max().unwrap_or(0), table.width());
    let numbers = Numbers::shown_by(&table.rows, &Vec::from_iter(columns.iter().map(|&(_, column)| column)), options);
    let (is_in_percent, mut blank_line) = (side.is_some_and(|side| is_percent(table.heading(side))), None);
    for (from, row) in table.rows[..rows].iter().enumerate() {
        if row.len() < needed || row.width() > width.max(needed) {
            let named = usize::from(side.is_some());
            let (found, expected) = (row.width().max(row.len().min(needed)) - named, width.max(needed) - named);
            return Err(ReadError::at(row.line, format!("this row is ragged: it has {found} entries, not {expected}")));
        }
        for &(to, column) in &columns {
            match row.cell(column) {
                Cell { text: "0", .. } => {}
                Cell { kind: CellKind::Unworked, .. }
                    if [from, to].iter().any(|&state| is_called_total(&draft.names[state])) => {}
                cell if cell.is_blank() => blank_line = blank_line.or(Some(row.line)),
                cell => {
                    let mut number = numbers.plain(cell).map_err(|error| error.on_line(row.line))?;
                    if is_in_percent && !number.ends_with('%') {
                        number.to_mut().push('%');
                    }
                    draft.push(from, to, &number, row.line)?;
                }
            }
        }
    }
    draft.row_lines = table.rows[..rows].iter().map(|row| row.line).collect();
    draft.notes.extend(blank_line.map(|line| format!("empty cells, as on line {line}, were read as 0")));
    if let Some(state) =
        draft.names.iter().position(|name| options.normalise && Cell::from(name.as_str()).may_be_missing())
    {
        let is_typed = table
            .header
            .iter()
            .flat_map(|header| header.cells())
            .all(|cell| cell.kind != CellKind::Quoted || cell.text != draft.names[state]);
        match options.chose(Assumption::Missing, Assumption::NoMissing) {
            Some(true) => draft.remove(state),
            None if is_typed => return Err(missing_question(&draft.names[state])),
            _ => {}
        }
    }
    let corner = side.map_or("", |side| table.heading(side));
    let [down, across] = match (&table.axes, &axes) {
        (_, Some(Axes { affixes, .. })) if affixes.iter().any(|affix| !affix.is_empty()) => affixes.clone(),
        ([down, _], _) if !down.is_empty() => table.axes.clone(),
        ([_, across], _) => direction::in_corner(corner, across),
    };
    draft.is_by_columns = direction::is_by_columns(&down, &across, options)?;
    let direction = if draft.is_by_columns || options.transpose { "column to row" } else { "row to column" };
    draft.reading = format!("a {rows} by {} matrix from {direction}, {}", columns.len(), draft.reading);
    Ok(draft)
}

/// Whether it has as many columns of entries as rows.
pub fn is_square(table: &Table, options: &ReadOptions) -> bool {
    in_order(table, options).is_ok_and(|own| own.columns.iter().all(|&(_, column)| !table.holds_words(column)))
}

/// Takes the columns in the rows' order, which only a square table can have.
fn in_order(table: &Table, options: &ReadOptions) -> Result<Placement, ReadError> {
    let (mut rows, mut notes) = (table.rows.len(), Vec::new());
    // Without a header, rows may end in cells left empty for 0.
    let square = rows + usize::from(table.holds_words(0));
    let is_padded = table.header.is_none() && table.rows.iter().any(|row| row.len() == square);
    let mut columns = 0..table.width().max(if is_padded { square } else { 0 });
    let has_names = table.holds_words(0)
        && !table.numbers_rows(0)
        && !(options.layout == Some(Layout::Matrix) && columns.len() == rows);
    let last = columns.end.saturating_sub(1);
    let is_total = |name: &str| options.totals.unwrap_or(is_called_total(name));
    if columns.len() > rows + usize::from(has_names) && (table.holds_words(last) || is_total(table.heading(last))) {
        notes.push(format!("{} is not a state, and was passed over", table.called(last)));
        columns.end -= 1;
    }
    let has_numbers = !has_names && columns.len() == rows + 1 && table.has_index();
    let side = (has_names || has_numbers).then_some(0);
    columns.start = usize::from(side.is_some());
    if columns.len() + 1 == rows && is_total(table.rows[rows - 1].text(0)) {
        notes.push("the last row holds totals, and was passed over".into());
        rows -= 1;
    }
    let line = table.rows.first().map_or(1, |row| row.line);
    if columns.len() != rows {
        let cause = format!(
            "the matrix has {rows} rows and {} columns, but a chain's is square. If its rows are steps, add ‹layout=edges›",
            columns.len()
        );
        return Err(ReadError::at(line, cause));
    }
    // R calls columns without names V1, X1 or [,1].
    let headings = columns.clone().map(|column| table.heading(column));
    let is_headed =
        table.header.is_some() && !counts_up(headings.clone().map(|name| row_number(name).trim_matches(['V', 'X'])));
    let labels = table.rows[..rows].iter().map(|row| (row.line, row.text(0)));
    let (states, naming) = match &table.header {
        _ if has_names => (names::distinct(labels)?, "with names down its side"),
        Some(header) if is_headed || !has_numbers => {
            (names::distinct(headings.map(|name| (header.line, name)))?, "with names on top")
        }
        _ if has_numbers => {
            (labels.map(|(_, label)| names::plain(row_number(label)).into()).collect(), "with row numbers")
        }
        _ => ((0..rows).map(|state| state.to_string()).collect(), "with no names"),
    };
    if states.len() < rows {
        return Err(ReadError::at(line, "two rows have the same number"));
    }
    let mut draft = ChainDraft::named(states.into_iter().collect());
    (draft.notes, draft.reading) = (notes, naming.into());
    Ok(Placement { draft, side, rows, columns: columns.enumerate().collect() })
}

/// A state may have only a row, if nothing enters it, or only a column, if nothing leaves it.
fn by_names(table: &Table, axes: &Axes, options: &ReadOptions) -> Result<Placement, ReadError> {
    let (line, rows) = (table.header.as_ref().map_or(1, |header| header.line), axes.rows.len());
    let mut states = names::distinct(table.rows.iter().zip(&axes.rows).map(|(row, name)| (row.line, name.as_str())))?;
    names::distinct(axes.columns.iter().map(|(name, _)| (line, name.as_str())))?;
    let mut state_of = vec![None; axes.columns.len()];
    for (state, place) in axes.column_of.iter().enumerate().filter_map(|(state, place)| Some((state, (*place)?))) {
        state_of[place] = Some(state);
    }
    let is_index = |column: usize| column < axes.side && table.numbers_rows(column);
    let (mut columns, mut notes) = (Vec::new(), Vec::new());
    for ((name, column), state) in axes.columns.iter().zip(state_of) {
        match state {
            None if is_index(*column) || !table.holds_entries(*column) => {
                notes.push(format!("the column {} is not a state, and was passed over", quoted(name)));
            }
            _ => columns.push((state.unwrap_or_else(|| states.insert_full(name.clone()).0), *column)),
        }
    }
    let is_unnamed = |&column: &usize| column != axes.side && table.heading(column).is_empty() && !is_index(column);
    if let Some(column) = (0..table.width()).filter(is_unnamed).find(|&column| table.holds_entries(column)) {
        return Err(ReadError::at(line, format!("column {} has numbers but no name", column + 1)));
    }
    let digits = |name: &str| name.replace(|c: char| !c.is_numeric(), "");
    for state in (0..rows).filter(|&state| axes.column_of[state].is_none() && !is_called_total(&axes.rows[state])) {
        // A row with no column and a column with no row may be one state, if they are spelt alike or they cross.
        let alike = Vec::from_iter(states.iter().skip(rows).filter(|other| digits(other) == digits(&states[state])));
        let crossing = columns.get(state).filter(|(own, _)| *own >= rows && columns.len() == rows);
        let hint =
            did_you_mean(&states[state], &alike).or(crossing.map(|(own, _)| format!("did you mean {}?", states[*own])));
        let (row, name, is_last) = (&table.rows[state], quoted(&states[state]), state + 1 == rows);
        if let Some(hint) =
            hint.filter(|_| options.layout != Some(Layout::Labelled) && !(is_last && options.totals == Some(true)))
        {
            let apart = Clarification::Layout(Layout::Labelled).means("they are two states");
            let in_order = Clarification::Layout(Layout::Matrix).means("the columns are in the same order as the rows");
            let readings = crossing.filter(|_| options.layout.is_none()).map(|_| in_order).into_iter().chain([apart]);
            let is_sum_of = |column: usize| {
                let value = |row: &Row| row.text(column).parse::<f64>().unwrap_or(0.0);
                is_sum(value(row), table.rows[..state].iter().map(value).sum())
            };
            let has_sums = is_last && columns.iter().all(|&(_, column)| is_sum_of(column));
            let readings =
                has_sums.then(|| Clarification::Totals(true).means("it holds totals")).into_iter().chain(readings);
            return Err(ask(format!("the row {name} has no column; {hint}"), readings).on_line(row.line));
        }
        if row.filled() == 1 {
            return Err(ReadError::at(row.line, format!("the row {name} has no column and no entries")));
        }
        notes.push(format!("the row {name} has no column, so nothing enters that state"));
    }
    let mut draft = ChainDraft::named(states.into_iter().collect());
    (draft.notes, draft.reading) = (notes, "with names on both sides".into());
    Ok(Placement { draft, side: Some(axes.side), rows, columns })
}
