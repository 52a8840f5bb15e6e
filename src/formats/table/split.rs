//! Delimited text as rows: which separator it has, and its cells.

use std::io::BufRead;

use super::Row;
use crate::formats::question::{Clarification, one_of};
use crate::formats::{DecimalMark, ReadError, ReadOptions};

/// Stands for any run of blanks.
pub const BLANKS: u8 = b' ';

/// Stands for a table of one column, whose cells may hold anything.
const NO_SEPARATOR: u8 = 0x1f;

/// The separator is judged on this many lines.
const SAMPLE_LINES: usize = 60;

/// Put after a table, it is a row of its own unless a quote is still open. No text holds it.
const END_MARK: &str = "\n\0\n";

/// The separator that parts the lines most evenly. Blanks also stand inside cells, so any other comes first.
///
/// A line that `is_name` is one cell, whatever is in it.
pub fn separator(text: &str, options: &ReadOptions, is_name: &dyn Fn(&str) -> bool) -> Result<u8, ReadError> {
    if let Some(&[declared]) = declared(text.lines().next().unwrap_or("")).map(str::as_bytes) {
        return Ok(declared);
    }
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES));
    if lines.iter().any(|line| line.trim().contains([' ', ',', ';', '|']) && is_name(line.trim())) {
        return Ok(NO_SEPARATOR);
    }
    // Titles and comments may hold any mark, so where there are numbers, only the lines that have one must be parted.
    let is_data = |line: &str| line.contains(char::is_numeric) && !line.starts_with("# ");
    let has_data = lines.iter().filter(|line| is_data(line)).count() * 3 >= lines.len();
    let data = Vec::from_iter(lines.iter().copied().filter(|line| !has_data || is_data(line)));
    let parts_most = |&mark: &u8| 2 * data.iter().filter(|line| cell_count(line, mark) > 1).count() > data.len();
    let marks = b",|;\t".iter().copied().filter(parts_most);
    let Some(best) = marks.max_by_key(|&mark| evenness(&lines, mark)) else {
        let is_lone_heading = super::roles::is_role_name(lines.first().unwrap_or(&""));
        return Ok(if is_lone_heading && !has_data { b',' } else { BLANKS });
    };
    // Tabs may only line up columns that blanks part, and commas between digits may be part of the numbers.
    let is_in_number = |three: &[u8]| three[1] != b',' || three[0].is_ascii_digit() && three[2].is_ascii_digit();
    let are_in_numbers = best == b',' && lines.iter().all(|line| line.as_bytes().windows(3).all(is_in_number));
    let lead = evenness(&lines, BLANKS).cmp(&evenness(&lines, best));
    match options.decimal {
        _ if best == b'\t' && lead.is_gt() && evenness(&data, best) < data.len() => Ok(BLANKS),
        _ if !are_in_numbers || lead.is_lt() => Ok(best),
        Some(DecimalMark::Point) if lead.is_eq() => Ok(best),
        None if lead.is_eq() => {
            let comma =
                Clarification::Decimal(DecimalMark::Comma).means("they are decimal commas, and spaces part the cells");
            let readings = [Clarification::Decimal(DecimalMark::Point).means("they part the cells"), comma];
            Err(one_of("do its commas part the cells, or belong to the numbers?", readings))
        }
        _ => Ok(BLANKS),
    }
}

/// How many of the lines have the commonest number of cells, of two or more.
fn evenness(lines: &[&str], separator: u8) -> usize {
    let mut counts = Vec::from_iter(lines.iter().map(|line| cell_count(line, separator)).filter(|&count| count > 1));
    counts.sort_unstable();
    counts.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0)
}

/// 0 if the separator cuts through quotes or square brackets, as a comma does in R's `[1,]`.
fn cell_count(line: &str, separator: u8) -> usize {
    let is_cut = |cell: &str| cell.matches('[').count() != cell.matches(']').count();
    let mut count = 0;
    let outside_quotes: String = line.split('"').step_by(2).flat_map(|part| [part, "_"]).collect();
    for cell in outside_quotes.split(|c: char| c == char::from(separator) || separator == BLANKS && c == '\t') {
        if is_cut(cell) && separator != BLANKS {
            return 0;
        }
        count += usize::from(separator != BLANKS || !cell.is_empty());
    }
    count
}

/// Excel's first line, `sep=;`.
fn declared(line: &str) -> Option<&str> {
    line.trim_end_matches('\r').trim_matches('"').strip_prefix("sep=")
}

/// Hands over the rows that hold something, one at a time, so that a file of any length can be read.
pub fn for_each_row(
    mut text: impl BufRead,
    separator: u8,
    mut take: impl FnMut(&Row) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut row = Row::default();
    let mut offer = |row: &Row| match row.is_filler() || row.line == 1 && declared(row.text(0)).is_some() {
        true => Ok(()),
        false => take(row),
    };
    if separator == BLANKS {
        let mut content = String::new();
        while text.read_line(&mut content)? > 0 {
            row.refill(row.line + 1, cells_between_blanks(&content));
            offer(&row)?;
            content.clear();
        }
        return Ok(());
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).terminator(csv::Terminator::Any(b'\n')).has_headers(false).flexible(true);
    let (mut reader, mut record) = (builder.from_reader(text.chain(END_MARK.as_bytes())), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(|error| ReadError::new(error.to_string()))? {
        // The reader counts the lines that it has passed, which include those inside quoted cells.
        let line = reader.position().line() as usize - record.as_slice().matches('\n').count();
        match record.iter().next_back() {
            Some(last) if last.ends_with(END_MARK) => return Err(ReadError::at(line, "a quote is never closed")),
            Some("\0") => break,
            _ => row.refill(line - 1, record.iter().map(unquoted)),
        }
        offer(&row)?;
    }
    Ok(())
}

/// A space before an opening quote keeps the CSV reader from seeing it.
fn unquoted(cell: &str) -> &str {
    let inside = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    inside.unwrap_or(cell)
}

/// A line that is all comment is one cell, and a comment after some cells is dropped.
fn cells_between_blanks(line: &str) -> Vec<&str> {
    let (mut cells, mut rest) = (Vec::new(), line.trim());
    if ["# ", "##", "% ", "%%", "// "].iter().any(|mark| rest.starts_with(mark)) {
        return vec![rest];
    }
    while !rest.is_empty() && !rest.starts_with("# ") {
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let (cell, after) = quoted.or_else(|| rest.split_once(char::is_whitespace)).unwrap_or((rest, ""));
        cells.push(cell);
        rest = after.trim_start();
    }
    cells
}
