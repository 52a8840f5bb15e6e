//! Numbers as spreadsheets write them: with a decimal comma, or with marks between thousands.

use std::borrow::Cow;

use super::{Cell, CellKind, Row};
use crate::algebra::{ParseError, RationalFunction, parse};
use crate::exact::{Fraction, parse_fraction};
use crate::formats::question::{Clarification, one_of};
use crate::formats::{DecimalMark, ReadError, ReadOptions};
use crate::input::text::quoted;

/// Whether a cell is meant as a number. It may still be a bad one.
pub fn is_number(cell: &str) -> bool {
    let cell = narrow(cell);
    let body = cell.trim_start_matches(['-', '−', '+']).trim_end_matches(['%', ' ']);
    let is_decimal = |part: &str| {
        let (mantissa, exponent) = part.trim().split_once(['e', 'E']).unwrap_or((part.trim(), "0"));
        let exponent = exponent.trim_start_matches(['-', '−', '+']);
        let mut groups = mantissa.split([' ', '\'', '’']);
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
        mantissa.ends_with(|c: char| c.is_ascii_digit() || c == '.')
            && groups.next().is_some_and(|first| is_digits(first) && first.contains(|c: char| c.is_ascii_digit()))
            && groups.all(|group| is_digits(group) && group.find(['.', ',']).unwrap_or(group.len()) == 3)
            && !exponent.is_empty()
            && exponent.bytes().all(|byte| byte.is_ascii_digit())
    };
    body.splitn(2, '/').all(is_decimal)
}

/// Whether it is a number, a letter or a formula in letters. So is many a name, such as `semi-final`.
pub fn is_formula(text: &str) -> bool {
    parse(text, &|_| Some(RationalFunction::letter(0))) != Err(ParseError::Malformed)
}

/// Whether it holds something like `1-p`, which no name does.
pub fn shows_letters(text: &str) -> bool {
    let is_complement = |(at, _): (usize, &str)| {
        let taken = text[at + 1..].trim_start().strip_prefix(['-', '−', '–']).map(str::trim_start);
        (at == 0 || text[..at].trim_end().ends_with('('))
            && taken.is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    };
    text.match_indices('1').any(is_complement) && is_formula(text)
}

/// Full-width digits and marks as plain ones.
fn narrow(cell: &str) -> Cow<'_, str> {
    let plain = |c: char| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c };
    if cell.is_ascii() { cell.into() } else { cell.chars().map(plain).collect::<String>().into() }
}

/// How one table writes its numbers: with the decimal mark that the user named, or that some cell proves.
#[derive(Clone, Copy)]
pub struct Numbers(Option<DecimalMark>);

impl Numbers {
    /// Learns the mark from the first cell in `columns` that can be read only one way.
    pub fn shown_by(rows: &[Row], columns: &[usize], options: &ReadOptions) -> Self {
        let proof = |Cell { text, kind }: Cell| {
            let last = text
                .rfind(['.', ','])
                .filter(|_| kind != CellKind::Number && is_number(text) && !text.split('/').any(is_two_way))?;
            let mark = text.as_bytes()[last];
            let is_repeated = text.split('/').any(|part| part.bytes().filter(|&byte| byte == mark).count() > 1);
            Some(if (mark == b'.') != is_repeated { DecimalMark::Point } else { DecimalMark::Comma })
        };
        let mut cells = rows.iter().flat_map(|row| columns.iter().map(|&column| row.cell(column)));
        Self(options.decimal.or_else(|| cells.find_map(proof)))
    }

    /// The cell with a decimal point and no groups. What isn't a number in this style is left to be refused.
    pub fn plain(self, cell: Cell<'_>) -> Result<Cow<'_, str>, ReadError> {
        if cell.kind == CellKind::Unworked {
            let cure = "open the workbook in a spreadsheet, recalculate it and save it";
            return Err(ReadError::new(format!("the formula {} has no stored result; {cure}", quoted(cell.text))));
        }
        let is_usual = |byte: u8| byte.is_ascii_digit() || byte == b'/';
        let marks = cell.text.bytes().filter(|&byte| !is_usual(byte)).count();
        if marks == 0 || cell.kind == CellKind::Number || marks == 1 && cell.text.starts_with("0.") {
            return Ok(cell.text.into());
        }
        let text = narrow(cell.text);
        let (sign, size) = text.split_at(text.len() - text.trim_start_matches(['-', '−', '+']).len());
        if self.0.is_none() && size.split('/').any(is_two_way) {
            let words = |is_decimal: bool| if is_decimal { "it is a decimal" } else { "it is over a thousand" };
            let readings = [
                Clarification::Decimal(DecimalMark::Point).means(words(size.contains('.'))),
                Clarification::Decimal(DecimalMark::Comma).means(words(size.contains(','))),
            ];
            return Err(one_of(format!("is {} a decimal, or a count of thousands?", quoted(&text)), readings));
        }
        let (decimal, group) = if self.0 == Some(DecimalMark::Comma) { (',', '.') } else { ('.', ',') };
        let ungrouped = |part: &str| {
            let (whole, rest) = part.split_at(part.find(decimal).unwrap_or(part.len()));
            let marks = [group, ' ', '\'', '’'];
            let whole = if is_grouped(whole, &marks) { whole.replace(marks, "") } else { whole.to_owned() };
            whole + &rest.replace(decimal, ".")
        };
        match is_number(&text) {
            true => Ok((sign.to_owned() + &Vec::from_iter(size.split('/').map(ungrouped)).join("/")).into()),
            false => Ok(text),
        }
    }

    /// The cell's value, of either sign.
    pub fn value(self, cell: Cell) -> Result<Fraction, ReadError> {
        parse_fraction(&self.plain(cell)?).map_err(|cause| ReadError::new(cause.to_string()))
    }

    pub fn approx(self, cell: Cell) -> Option<f64> {
        self.value(cell).ok().map(|value| value.to_f64().value())
    }

    /// Whether the column of `shares` says only what the column of `weights` does, but rounded.
    pub fn are_shares(self, rows: &[&Row], shares: usize, weights: usize) -> bool {
        let values = |column| rows.iter().map(|row| self.approx(row.cell(column))).collect::<Option<Vec<_>>>();
        let (Some(written), Some(weights)) = (values(shares), values(weights)) else { return false };
        let (total, sum) = (written.iter().sum::<f64>(), weights.iter().sum::<f64>());
        let whole = if total > 10.0 { 100.0 } else { 1.0 };
        let last_place = |text: &str| {
            let decimals = text.rsplit_once(['.', ',']).map_or(0, |(_, end)| end.matches(char::is_numeric).count());
            0.1f64.powi(decimals.min(12) as i32 + if text.contains('%') { 2 } else { 0 }).min(whole / 100.0)
        };
        (0..rows.len())
            .all(|at| (written[at] - whole * weights[at] / sum).abs() <= 0.51 * last_place(rows[at].text(shares)))
    }
}

/// Like `1,234` or `1.234`.
fn is_two_way(cell: &str) -> bool {
    cell.len() <= 7 && is_grouped(cell, &['.', ','])
}

fn is_grouped(whole: &str, marks: &[char]) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    whole.split_once(marks).is_some_and(|(first, rest)| {
        let leads = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
        leads && rest.split(marks).all(|group| group.len() == 3 && is_digits(group))
    })
}

impl Cell<'_> {
    /// Whether it is meant as a number. It may still be a bad one.
    pub fn is_number(self) -> bool {
        self.kind == CellKind::Unworked || is_number(self.text)
    }

    /// Whether it is a number, or a formula such as `1-p`, and so is no name.
    pub fn is_entry(self) -> bool {
        self.is_number() || shows_letters(self.text)
    }
}
