//! Numbers as spreadsheets write them: with a decimal comma, or with marks between thousands.

use std::borrow::Cow;

use super::text::quoted;

/// What parts the whole of a number from its decimals. The other mark groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum DecimalMark {
    /// As in 1,234.5.
    Point,
    /// As in 1.234,5.
    Comma,
}

/// Whether a cell is meant as a number. It may still be a bad one.
pub(crate) fn is_number(cell: &str) -> bool {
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

/// A cell that stands for no step at all.
pub(crate) fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—" | "." | "·")
}

/// Full-width digits and marks as plain ones.
fn narrow(cell: &str) -> Cow<'_, str> {
    let plain = |c: char| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c };
    if cell.is_ascii() { cell.into() } else { cell.chars().map(plain).collect::<String>().into() }
}

/// How one table writes its numbers.
#[derive(Clone, Copy)]
pub(crate) struct NumberStyle {
    /// The mark that the user named, or that some cell proves.
    pub known: Option<DecimalMark>,
    /// Whether `1.234` may well be a count of over a thousand: where semicolons part the cells, or in a workbook's text.
    pub may_group_by_point: bool,
}

impl NumberStyle {
    /// Learns the decimal mark from the first of `cells` that can be read only one way.
    pub fn shown_by<'a>(self, mut cells: impl Iterator<Item = &'a str>) -> Self {
        let proof = |cell: &str| {
            let last = cell.rfind(['.', ',']).filter(|_| is_number(cell) && !is_two_way(cell))?;
            let mark = cell.as_bytes()[last];
            let is_repeated = cell.split('/').any(|part| part.bytes().filter(|&byte| byte == mark).count() > 1);
            Some(if (mark == b'.') != is_repeated { DecimalMark::Point } else { DecimalMark::Comma })
        };
        Self { known: self.known.or_else(|| cells.find_map(proof)), ..self }
    }

    /// A note on a `1.234` that is read as a decimal, though no cell shows that it is one.
    pub fn doubt<'a>(self, cells: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
        if self.known.is_some() {
            return None;
        }
        let cell = cells.clone().find(|cell| may_be_thousands(cell))?;
        let note = format!("{} was read as a decimal; if the point marks thousands, add ‹decimal=comma›", quoted(cell));
        self.shown_by(cells).known.is_none().then_some(note)
    }

    /// The cell with a decimal point and no groups. What isn't a number in this style is left to be refused.
    pub fn plain(self, cell: &str) -> Result<Cow<'_, str>, String> {
        let is_usual = |byte: u8| byte.is_ascii_digit() || byte == b'/';
        if cell.bytes().all(|byte| is_usual(byte) || (byte == b'.' && self.known == Some(DecimalMark::Point)))
            && cell.bytes().filter(|&byte| byte == b'.').count() <= 1
        {
            return Ok(cell.into());
        }
        let cell = narrow(cell);
        if self.known.is_none() && is_two_way(&cell) && (cell.contains(',') || self.may_group_by_point) {
            let cure = "say which mark is the decimal one, with ‹decimal=point› or ‹decimal=comma›";
            return Err(format!("{} could be a decimal or a count of thousands; {cure}", quoted(&cell)));
        }
        let (decimal, group) = if self.known == Some(DecimalMark::Comma) { (',', '.') } else { ('.', ',') };
        let (whole, rest) = cell.split_at(cell.find(decimal).unwrap_or(cell.len()));
        let marks = [group, ' ', '\'', '’'];
        let whole = if is_grouped(whole, &marks) { whole.replace(marks, "") } else { whole.to_owned() };
        Ok(if is_number(&cell) { (whole + &rest.replace(decimal, ".")).into() } else { cell })
    }
}

/// Like `0,5`, `1.234` or `1.234.567`, and unlike `0.5`.
pub(super) fn may_have_decimal_comma(cell: &str) -> bool {
    is_number(cell) && (cell.contains(',') || is_grouped(cell, &['.']))
}

/// Like `1.234`.
pub(super) fn may_be_thousands(cell: &str) -> bool {
    cell.contains('.') && is_two_way(cell)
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
