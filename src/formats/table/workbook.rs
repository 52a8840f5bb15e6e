//! One sheet of a workbook as a table. calamine reads the formats.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets};

use super::{Cell, CellKind, Row, Table, is_plain_in_a_setting, ods};
use crate::formats::question::{Clarification, ask};
use crate::formats::{ReadError, ReadOptions};
use crate::input::suggest::{hint, list};
use crate::input::text::{as_it_looks, folded, quoted};

/// A sheet is refused past this many cells, counting the empty ones among them.
const MOST_CELLS: u64 = 50_000_000;

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

/// How a sheet looks, where that changes what its cells mean.
#[derive(Default)]
pub struct Looks {
    pub merged: Vec<Dimensions>,
    /// Where numbers are shown as percentages.
    pub percentages: Vec<Dimensions>,
}

/// The sheet that `options` names, or else the one visible sheet of data.
pub fn read(bytes: &[u8], options: &ReadOptions, is_name: &dyn Fn(&str) -> bool) -> Result<Table, ReadError> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|_| ReadError::new("it is an archive, or a workbook that is damaged or has a password"))?;
    let sheets = book.sheets_metadata().to_vec();
    let names = Vec::from_iter(sheets.iter().map(|sheet| sheet.name.as_str()));
    let places = match &options.sheet {
        Some(wanted) => {
            let named = names.iter().position(|name| folded(name.trim()) == folded(wanted.trim()));
            let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|place| *place < names.len());
            let missing = || ReadError::new(format!("it has no sheet {}; {}", quoted(wanted), hint(wanted, &names)));
            vec![named.or_else(numbered).ok_or_else(missing)?]
        }
        None => Vec::from_iter((0..names.len()).filter(|&place| {
            sheets[place].visible == SheetVisible::Visible && sheets[place].typ == SheetType::WorkSheet
        })),
    };
    let mut filled = Vec::new();
    for place in places {
        let rows = rows_of(&mut book, bytes, place, names[place]);
        let rows = rows.map_err(|cause| ReadError::new(format!("the sheet {} {cause}", quoted(names[place]))))?;
        filled.extend((!rows.is_empty()).then_some((place, rows)));
    }
    // A "Read me" is a few lines of prose.
    let is_sentence = |row: &Row| row.texts().any(|text| text.split(' ').count() > 2 && !is_name(text));
    let is_prose =
        |rows: &[Row]| rows.len() <= 20 && rows.iter().all(|row| row.filled() == 1) && rows.iter().any(is_sentence);
    if !filled.iter().all(|(_, rows)| is_prose(rows)) {
        filled.retain(|(_, rows)| !is_prose(rows));
    }
    if filled.len() > 1 {
        let reading = |&(place, _): &(usize, _)| {
            let name = Some(names[place].to_owned()).filter(|name| name.chars().all(is_plain_in_a_setting));
            Clarification::Sheet(name.unwrap_or((place + 1).to_string()))
                .means(format!("it is {}", quoted(names[place])))
        };
        let all = list(&Vec::from_iter(filled.iter().map(|(place, _)| quoted(names[*place]))));
        return Err(ask(format!("which of the sheets {all} is meant?"), filled.iter().map(reading)));
    }
    let (place, rows) = filled.pop().ok_or_else(|| ReadError::new("it is empty"))?;
    Table { rows, sheet: Some(names[place].into()), ..Table::default() }.framed(options, is_name)
}

/// A row's line is its number in the sheet. An error follows the sheet's name.
fn rows_of(book: &mut Book, bytes: &[u8], place: usize, name: &str) -> Result<Vec<Row>, String> {
    let unreadable = |error: &dyn std::fmt::Display| format!("can't be read: {error}");
    let values = book.worksheet_range(name).map_err(|error| unreadable(&error))?;
    let (mut cells, (top, left)) = (BTreeMap::new(), values.start().unwrap_or_default());
    for (row, column, value) in values.used_cells() {
        cells.insert((top + row as u32, left + column as u32), cell_of(value));
    }
    let looks = looks_of(book, bytes, place, name, cells.keys().copied()).map_err(|error| unreadable(&error))?;
    for area in &looks.percentages {
        let inside = cells.range_mut(area.start..=area.end).filter(|((row, column), _)| area.contains(*row, *column));
        for (_, (text, _)) in inside.filter(|(_, (_, kind))| *kind == CellKind::Number) {
            *text = as_percentage(text);
        }
    }
    // A program that writes formulas stores no result, or stores 0 and asks the spreadsheet to work them out.
    let is_stale = ods::part(bytes, "xl/workbook.xml").is_ok_and(|xml| xml.contains("fullCalcOnLoad=\"1\""));
    let formulas = book.worksheet_formula(name).unwrap_or_default();
    let (top, left) = formulas.start().unwrap_or_default();
    for (row, column, formula) in formulas.used_cells() {
        let at = (top + row as u32, left + column as u32);
        if cells.get(&at).is_none_or(|(text, _)| is_stale && (text == "0" || text == "0%")) {
            cells.insert(at, (format!("={}", formula.trim_start_matches("of:=")), CellKind::Unworked));
        }
    }
    let Some(&(last_row, _)) = cells.keys().next_back() else { return Ok(Vec::new()) };
    let width = cells.keys().map(|(_, column)| column + 1).max().unwrap_or(0);
    if u64::from(last_row + 1) * u64::from(width) > MOST_CELLS {
        return Err(format!("is past the limit of {MOST_CELLS} cells"));
    }
    // A merged cell stands for each row beside it. Words that are merged across columns are one title or heading.
    for Dimensions { start, end } in looks.merged {
        let Some(cell) = cells.get(&start).cloned() else { continue };
        let last_column = if cell.1 == CellKind::Typed { start.1 } else { end.1.min(width - 1) };
        for row in start.0..=end.0.min(last_row) {
            cells.extend((start.1..=last_column).map(|column| ((row, column), cell.clone())));
        }
    }
    let row = |row: u32| {
        let cell =
            |column| cells.get(&(row, column)).map_or(Cell::default(), |(text, kind)| Cell { text, kind: *kind });
        cells.range((row, 0)..(row + 1, 0)).next().map(|_| Row::new(row as usize + 1, (0..width).map(cell)))
    };
    Ok((0..=last_row).filter_map(row).collect())
}

fn looks_of(
    book: &mut Book,
    bytes: &[u8],
    place: usize,
    name: &str,
    filled: impl Iterator<Item = (u32, u32)>,
) -> Result<Looks, Box<dyn std::error::Error>> {
    Ok(match book {
        Sheets::Xlsx(book) => {
            let styles = book.worksheet_style(name)?;
            let code = |at| Some(&styles.get(at)?.number_format.as_ref()?.format_code);
            // A per cent sign in quotes is only a label.
            let multiplies =
                |code: &String| code.replace("\\%", "").split('"').step_by(2).any(|part| part.contains('%'));
            let percentages = filled.filter(|&at| code(at).is_some_and(multiplies)).map(|at| Dimensions::new(at, at));
            Looks { merged: book.merge_cells_by_sheet_name(name)?, percentages: percentages.collect() }
        }
        Sheets::Xls(book) => Looks { merged: book.merge_cells_by_sheet_name(name)?, ..Looks::default() },
        Sheets::Ods(_) => ods::looks(bytes, place)?,
        Sheets::Xlsb(_) => return Err("its merged cells can't be seen in this format; save it as .xlsx".into()),
    })
}

/// A date is spelt as one, so that a `1/3` which the spreadsheet took for a day is never read as its serial number.
fn cell_of(value: &Data) -> (String, CellKind) {
    match value {
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            (format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"), CellKind::Typed)
        }
        Data::Float(_) | Data::Int(_) => (value.to_string(), CellKind::Number),
        other => (as_it_looks(&other.to_string()), CellKind::Typed),
    }
}

/// `12.5%` for `0.125`. The point is moved in the text, since multiplying a float would add rounding.
fn as_percentage(number: &str) -> String {
    let (sign, size) = number.split_at(usize::from(number.starts_with('-')));
    let (whole, decimals) = size.split_once('.').unwrap_or((size, ""));
    let (moved, rest) = decimals.split_at(decimals.len().min(2));
    let whole = format!("{whole}{moved:0<2}");
    format!("{sign}{:0>1}{}{rest}%", whole.trim_start_matches('0'), if rest.is_empty() { "" } else { "." })
}
