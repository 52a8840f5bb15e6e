//! One table of typed cells, from delimited text, a workbook or JSON.
//!
//! All that is only a matter of looks is absorbed here: the separator, empty rows, comments, titles, merged cells,
//! and what printing did. [`Roles`] then says what the columns are for.

mod filter;
mod frame;
pub mod json;
pub mod nested;
pub mod numerals;
#[cfg(feature = "workbooks")]
mod ods;
mod printed;
pub mod reprs;
mod roles;
mod row;
pub mod split;
pub mod totals;
#[cfg(feature = "workbooks")]
pub mod workbook;
#[cfg(not(feature = "workbooks"))]
pub mod workbook {
    use super::{ReadError, ReadOptions, Table};

    pub fn read(_: &[u8], _: &ReadOptions, _: &dyn Fn(&str) -> bool) -> Result<Table, ReadError> {
        Err(ReadError::new("it is a workbook, and this build lacks the feature 'workbooks'"))
    }
}

pub use filter::{Condition, RowFilter, continues_down, missing_question, same_value};
pub use frame::is_comment;
pub use numerals::Numbers;
pub use printed::is_trimming;
pub use roles::{Columns, Role, Roles, dice, dice_named, is_key, is_owner, is_percent, is_placeholder, words};
pub use row::{Cell, CellKind, Row};

use super::{ReadError, ReadOptions, names};
use crate::input::suggest::list;
use crate::input::text::{content_lines, excerpt, folded, quoted};

/// What a column holds is judged on this many rows.
pub const SAMPLE_ROWS: usize = 1_000;

/// A question shows so many rows and columns, and so many characters of each cell.
const PREVIEW: (usize, usize, usize) = (4, 8, 18);

#[derive(Clone, Default)]
pub struct Table {
    pub header: Option<Row>,
    pub rows: Vec<Row>,
    /// The names of a matrix's two axes, down and across, where they stand apart from the header.
    pub axes: [String; 2],
    /// The words above it.
    pub title: String,
    /// `None` unless it is delimited text.
    pub separator: Option<u8>,
    /// The empty columns that were taken from its left.
    pub indent: usize,
    /// The sheet that it is on, if it is in a workbook.
    pub sheet: Option<String>,
    pub notes: Vec<String>,
}

impl Table {
    /// Words that are `is_name` are data, as numbers are, and so are not taken for titles or headings.
    pub fn from_text(text: &str, options: &ReadOptions, is_name: &dyn Fn(&str) -> bool) -> Result<Self, ReadError> {
        let (separator, mut rows) = (split::separator(text, options, is_name)?, Vec::new());
        split::for_each_row(text.as_bytes(), separator, |row| {
            rows.push(row.clone());
            Ok(())
        })?;
        Self { rows, separator: Some(separator), ..Self::default() }.framed(options, is_name)
    }

    /// The first lines of a text that is no table, for a question to show.
    pub fn lines(text: &str) -> Self {
        let rows = content_lines(text).take(PREVIEW.0 + 1).map(|(line, content)| Row::new(line, [content]));
        Self { rows: rows.collect(), ..Self::default() }
    }

    /// The columns that have a heading, or else those of a usual row. A few rows may be ragged.
    pub fn width(&self) -> usize {
        let mut lengths = Vec::from_iter(self.sample().iter().map(Row::len));
        lengths.sort_unstable();
        let usual = lengths.get(lengths.len() / 2).copied().unwrap_or(0);
        let filled = self.sample().iter().filter(|row| row.len() <= usual).map(Row::width).max().unwrap_or(0);
        self.header.as_ref().map_or(filled, |header| header.width().max(filled.min(header.len())))
    }

    pub fn sample(&self) -> &[Row] {
        &self.rows[..self.rows.len().min(SAMPLE_ROWS)]
    }

    /// The first cells of a column.
    pub fn column(&self, column: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.sample().iter().map(move |row| row.cell(column))
    }

    /// Empty if it has none.
    pub fn heading(&self, column: usize) -> &str {
        self.header.as_ref().map_or("", |header| header.text(column))
    }

    /// A column as a message names it.
    pub fn called(&self, column: usize) -> String {
        match self.heading(column) {
            "" => format!("column {}", column + 1),
            heading => quoted(heading),
        }
    }

    /// A column as a setting names it: by its heading, unless that would need quotes or could be mistaken.
    pub fn reference(&self, column: usize) -> String {
        let heading = self.heading(column);
        let is_plain = heading.starts_with(char::is_alphabetic) && heading.chars().all(is_plain_in_a_setting);
        let (number, finds) = ((column + 1).to_string(), |name: &str| self.find(name).ok() == Some(column));
        if is_plain && finds(heading) || !finds(&number) { heading.into() } else { number }
    }

    /// A column by its heading, or by its number from 1. Letter case counts only if it tells two headings apart.
    pub fn find(&self, wanted: &str) -> Result<usize, ReadError> {
        let (wanted, columns) = (wanted.trim(), 0..self.width());
        let number = wanted.parse::<usize>().ok().filter(|number| (1..=columns.len()).contains(number));
        let alike = |fold: &dyn Fn(&str) -> String| {
            Vec::from_iter(columns.clone().filter(|&column| fold(self.heading(column)) == fold(wanted)))
        };
        let exact = alike(&names::clean);
        match (number, &(if exact.is_empty() { alike(&folded) } else { exact })[..]) {
            (_, &[column]) => Ok(column),
            (Some(number), _) => Ok(number - 1),
            (_, []) => Err(ReadError::new(match &self.header {
                Some(header) => {
                    let known = Vec::from_iter(header.texts().filter(|heading| !heading.is_empty()));
                    format!("it has no column {}; the columns are {}", quoted(wanted), list(&known))
                }
                None => format!("it has no column {}; with no headings, they go by number", quoted(wanted)),
            })),
            _ => Err(ReadError::new(format!("several columns are called {}; give its number", quoted(wanted)))),
        }
    }

    /// Whether words outnumber the entries in a column.
    pub fn holds_words(&self, column: usize) -> bool {
        let count = |is: fn(Cell) -> bool| self.column(column).filter(|&cell| is(cell)).count();
        count(|cell| cell.is_word() && !cell.may_be_missing()) > count(|cell| cell.is_entry())
    }

    pub fn holds_entries(&self, column: usize) -> bool {
        self.column(column).any(Cell::is_entry) && !self.holds_words(column)
    }

    /// Whether a column only numbers the rows. R prints such numbers as `[1,]`.
    pub fn numbers_rows(&self, column: usize) -> bool {
        counts_up(self.column(column).map(|cell| row_number(cell.text)))
    }

    /// Whether the first column is a data frame's index: row numbers, or any whole numbers under an empty corner.
    pub fn has_index(&self) -> bool {
        let has_corner = matches!(self.heading(0), "" | "Unnamed: 0") && !self.heading(1).is_empty();
        self.numbers_rows(0) || has_corner && self.column(0).all(|cell| names::whole(row_number(cell.text)).is_some())
    }

    /// Takes the first row for the header.
    pub fn with_header(mut self) -> Self {
        if self.header.is_none() && !self.rows.is_empty() {
            self.header = Some(self.rows.remove(0));
        }
        self
    }

    /// Refuses a row with a cell that belongs to no column, as an unquoted `0,5` makes between commas.
    pub fn refuse_wide_rows(&self) -> Result<(), ReadError> {
        let width = self.width();
        let Some(row) = self.rows.iter().find(|row| row.len() > width && row.width() > width) else { return Ok(()) };
        Err(ReadError::at(row.line, format!("this row has {} cells, but the table has {width} columns", row.width())))
    }

    /// The first rows in lined-up columns, each after a line break.
    pub fn preview(&self) -> String {
        let (most_rows, most_columns, longest) = PREVIEW;
        let longest = if self.width() == 1 { 4 * longest } else { longest };
        let cells = |row: &Row| Vec::from_iter(row.texts().take(most_columns).map(|text| excerpt(text, longest)));
        let rows = Vec::from_iter(self.header.iter().chain(self.rows.iter().take(most_rows)).map(cells));
        let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max();
        let mut shown = String::new();
        for row in &rows {
            let padded = (0..).zip(row).map(|(at, cell)| format!(" {cell:0$} ", width(at).unwrap_or(0)));
            shown += format!("\n  │{}", padded.collect::<String>()).trim_end();
        }
        shown + if self.rows.len() > most_rows { "\n  │ …" } else { "" }
    }
}

/// Whether a character can be typed in a setting with no quotes, and means nothing to it.
pub fn is_plain_in_a_setting(c: char) -> bool {
    c.is_alphanumeric() || "_-.".contains(c)
}

/// `1` for R's `[1,]` and `[,1]`.
pub fn row_number(text: &str) -> &str {
    text.trim_matches(['[', ',', ']', ':'])
}

/// Whether the texts are 0, 1, 2 and so on, or 1, 2, 3.
pub fn counts_up<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..2).any(|first| texts.clone().zip(first..).all(|(text, place)| names::whole(text) == Some(place)))
}
