//! Puts back together what printing did to a table.

use std::borrow::Cow;

use super::{Record, TOP_ROWS, has_entry, headings, is_entry};
use crate::input::table::split;

/// A comment with one of these is about the table, and doesn't name its columns.
const PROSE: [&str; 14] = [
    "matrix",
    "transition",
    "transitions",
    "chain",
    "markov",
    "the",
    "of",
    "my",
    "by",
    "example",
    "data",
    "probabilities",
    "model",
    "counts",
];

/// R and pandas print a wide matrix as blocks of columns, each with a header and the same rows' names.
pub(super) fn joined_blocks(rows: Vec<Record>) -> Vec<Record> {
    let Some(again) = rows.iter().skip(2).position(|row| row.cell(0) == rows[1].cell(0)) else { return rows };
    let height = again + 1;
    let cells = |row: &Record| row.cells().filter(|cell| *cell != "\\").map(String::from).collect::<Vec<_>>();
    // R names the columns' axis on a line of its own, and the rows' in the corner.
    let has_axes = rows[0].len() == 1 && rows[height].len() == 1 && rows[height].cell(0) == rows[0].cell(0);
    let is_block = |block: &[Record]| {
        let width = if has_axes { block.get(1).map_or(0, Record::len) } else { cells(&block[0]).len() + 1 };
        block.len() == height && (1..height).all(|at| block[at].cell(0) == rows[at].cell(0) && block[at].len() == width)
    };
    if height < 3 || !rows.chunks(height).all(is_block) {
        return rows;
    }
    let joined = |at: usize| {
        let repeated = usize::from(at > 0 || has_axes);
        let later = rows.chunks(height).skip(1).flat_map(|block| cells(&block[at]).into_iter().skip(repeated));
        Record::new(rows[at].line, cells(&rows[at]).into_iter().chain(later))
    };
    (0..height).map(joined).collect()
}

/// NumPy's `savetxt` writes its header as a comment, on the line above the numbers.
pub(super) fn with_commented_header(mut rows: Vec<Record>, text: &str, separator: u8) -> Vec<Record> {
    let is_comment = |row: &Record| row.cell(0).starts_with("# ");
    let comments = rows.iter().take_while(|row| is_comment(row)).count();
    let Some(first) = rows.get(comments).filter(|row| has_entry(row) && row.line > 1) else { return rows };
    let comment = text.lines().nth(first.line - 2).and_then(|line| line.strip_prefix('#')).unwrap_or("");
    let Some(header) = split(comment, separator).pop() else { return rows };
    let is_prose =
        headings::has_word(comment, &PROSE) && headings::from_and_to(&Vec::from_iter(header.cells())).is_none();
    let header = Record::new(first.line - 1, header.cells());
    let is_fit = header.width() == first.width() && header.width() > 1 && !is_prose && !comment.contains([':', '=']);
    rows.splice(..comments, is_fit.then_some(header));
    rows
}

/// pandas heads a column that has no name with `0`, as in `from,to,0`. Such a header must not pass for a step.
pub(super) fn with_named_values(rows: &[Record]) -> Cow<'_, [Record]> {
    let Some(top) = rows.iter().take(TOP_ROWS).position(has_entry) else { return rows.into() };
    let (header, body) = (&rows[top], &rows[top + 1..]);
    let words = || header.cells().take(header.width() - 1);
    let is_state = |word: &str| !word.is_empty() && body.iter().flat_map(Record::cells).any(|cell| cell == word);
    let is_first = rows[..top].iter().all(|row| row.filled() < 2);
    let is_header = header.cell(header.width() - 1) == "0" && header.filled() > 2 && body.len() > 1;
    if !(is_first && is_header) || words().any(is_entry) || words().any(is_state) {
        return rows.into();
    }
    let mut rows = rows.to_vec();
    rows[top] = Record::new(header.line, words().chain(["value 0"]));
    rows.into()
}
