//! One sheet of a workbook as rows of text. calamine reads the formats.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible};

use super::numerals::{DecimalMark, may_be_thousands, may_have_decimal_comma};
use super::suggest::{hint, list};
use super::table::{Record, tidy};
use super::text::{TextError, as_it_looks, quoted};

const MOST_REMARKS: usize = 20;

pub(crate) struct Sheet {
    pub name: String,
    /// A row's line is its number in the sheet.
    pub rows: Vec<Record>,
    /// Whether a number such as `0,5` or `1.200` is stored as text, and so may be written in any country's way.
    has_marks_in_text: bool,
}

impl Sheet {
    /// The mark that the user `named` is about text. A stored number has a point wherever it was saved.
    pub fn decimal_mark(&self, named: Option<DecimalMark>) -> Option<DecimalMark> {
        if self.has_marks_in_text { named } else { Some(DecimalMark::Point) }
    }

    /// Whether it is a few lines of prose, as a "Read me" is.
    fn is_remarks(&self) -> bool {
        let is_sentence = |row: &Record| row.cell(0).split(' ').filter(|word| word.len() > 1).count() >= 3;
        self.rows.len() <= MOST_REMARKS
            && self.rows.iter().all(|row| row.width() == 1 && !row.has_number())
            && self.rows.iter().any(is_sentence)
    }

    /// With tabs between its cells, and each row on the line of its number.
    pub fn to_text(&self) -> String {
        let (mut text, mut line) = (String::new(), 1);
        for row in &self.rows {
            text += &"\n".repeat(row.line - std::mem::replace(&mut line, row.line));
            text += &Vec::from_iter(row.cells().map(|cell| cell.replace(['\t', '\r', '\n', '"'], " "))).join("\t");
        }
        text
    }
}

/// Whether a file begins as `.xlsx` and `.ods` files do, or as `.xls` files do.
pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..])
}

/// The sheet called `wanted`, or with that number from 1. With none wanted, the one visible sheet of data.
pub(crate) fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Sheet, TextError> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|_| TextError::Sheet("it is an archive, or a workbook that is damaged or has a password".into()))?;
    let sheets = book.sheets_metadata().to_vec();
    let mut sheet = |name: &str| {
        let unreadable = |error| TextError::Sheet(format!("the sheet {} can't be read: {error}", quoted(name)));
        let values = book.worksheet_range(name).map_err(unreadable)?;
        let is_marked = |text: &str| may_have_decimal_comma(as_it_looks(text).trim());
        let has_marks_in_text =
            values.used_cells().any(|(_, _, value)| matches!(value, Data::String(text) if is_marked(text)));
        let mut cells: Vec<((usize, usize), String)> = Vec::new();
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            cells.push(((top as usize + row, left as usize + column), text_of(value, has_marks_in_text)));
        }
        // A program that writes formulas may not work them out. Such a cell must not pass for an empty one.
        let formulas = book.worksheet_formula(name).unwrap_or_default();
        let (top, left) = formulas.start().unwrap_or_default();
        for (row, column, formula) in formulas.used_cells() {
            if values.get_value((top + row as u32, left + column as u32)).is_none_or(|value| *value == Data::Empty) {
                cells.push(((top as usize + row, left as usize + column), format!("={formula}")));
            }
        }
        Ok(Sheet { name: name.to_owned(), rows: rows_of(cells), has_marks_in_text })
    };
    if let Some(wanted) = wanted {
        let names: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
        let named = names.iter().find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
        let numbered = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        let missing = || TextError::Sheet(format!("it has no sheet {}; {}", quoted(wanted), hint(wanted, &names)));
        return sheet(named.or_else(numbered).ok_or_else(missing)?);
    }
    let mut filled = Vec::new();
    for shown in
        sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet)
    {
        filled.extend(Some(sheet(&shown.name)?).filter(|sheet| !sheet.rows.is_empty()));
    }
    if !filled.iter().all(Sheet::is_remarks) {
        filled.retain(|sheet| !sheet.is_remarks());
    }
    if filled.len() > 1 {
        let names: Vec<String> = filled.iter().map(|sheet| quoted(&sheet.name)).collect();
        return Err(TextError::Sheet(format!("it has the sheets {}; choose one with ‹sheet›", list(&names))));
    }
    filled.pop().ok_or_else(|| TextError::Sheet("it is empty".into()))
}

/// A date is spelt as one, so that a `1/3` which the spreadsheet took for a day is never read as its serial number.
fn text_of(value: &Data, has_marks_in_text: bool) -> String {
    match value {
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        // Beside a decimal comma, a stored 1.125 would pass for thousands.
        Data::Float(number) if has_marks_in_text && may_be_thousands(&number.to_string()) => {
            number.to_string().replace('.', "") + "e-3"
        }
        Data::String(text) => as_it_looks(text),
        other => other.to_string(),
    }
}

/// Rows of equal length, from cells with their rows and columns.
fn rows_of(mut cells: Vec<((usize, usize), String)>) -> Vec<Record> {
    cells.sort_by_key(|(place, _)| *place);
    let width = cells.iter().map(|((_, column), _)| column + 1).max().unwrap_or(0);
    let mut rows = Vec::new();
    for filled in cells.chunk_by(|(one, _), (other, _)| one.0 == other.0) {
        let mut row = vec![""; width];
        for ((_, column), text) in filled {
            row[*column] = text;
        }
        rows.push(Record::new(filled[0].0.0 + 1, row));
    }
    tidy(rows)
}
