//! How many a row gives: `3`, `5-15` or `2d6`, or the two ends in columns of their own.

use super::MOST_UNITS;
use super::columns::{LootReader, QUANTITIES};
use crate::formats::ReadError;
use crate::formats::question::ask;
use crate::formats::table::{Cell, Role, Row, dice};
use crate::input::text::quoted;
use crate::randomiser::Span;

/// The sum of so many draws from a span.
#[derive(Clone, PartialEq)]
pub(super) struct DropQuantity {
    pub draws: u64,
    pub span: Span,
}

impl DropQuantity {
    pub const ONE: Self = Self { draws: 1, span: 1..=1 };
}

/// The two ends of `5-15`, `5–15`, `5..15`, `5~15` or `5 to 15`. A lone number is both.
pub(super) fn ends(text: &str) -> [&str; 2] {
    let parted = ["..", " to ", "-", "–", "—", "~"]
        .into_iter()
        .find_map(|mark| text.split_once(mark).filter(|(least, _)| !least.is_empty()));
    <[&str; 2]>::from(parted.unwrap_or((text, text))).map(str::trim)
}

impl LootReader<'_> {
    fn whole(&self, cell: Cell) -> Result<u64, ReadError> {
        let value = self.numbers.value(cell)?;
        let whole = u64::try_from(value.floor()).ok().filter(|&whole| value.is_int() && whole <= MOST_UNITS);
        whole.ok_or_else(|| ReadError::new(format!("it must be a whole number from 0 to {MOST_UNITS}")))
    }

    fn span(&self, least: Cell, most: Cell) -> Result<DropQuantity, ReadError> {
        match self.whole(least)?..=self.whole(most)? {
            span if span.is_empty() => Err(ReadError::new("its lower end is above its upper end")),
            span => Ok(DropQuantity { draws: 1, span }),
        }
    }

    /// An empty cell is 1.
    pub fn written_quantity(&self, cell: Cell) -> Result<DropQuantity, ReadError> {
        // A remark may follow, as in `100 (noted)`.
        let text = cell
            .text
            .split_once(" (")
            .filter(|(_, remark)| !remark.contains(char::is_numeric))
            .map_or(cell.text, |(text, _)| text);
        let text = text.trim_matches(['x', 'X', '×', ' ']);
        match dice(text) {
            _ if cell.is_blank() || cell.is_absent() => Ok(DropQuantity::ONE),
            Some((draws, faces)) if draws <= super::MOST_ROLLS && faces <= MOST_UNITS => {
                Ok(DropQuantity { draws, span: 1..=faces })
            }
            _ => {
                let [least, most] = ends(text).map(|text| Cell { text, ..cell });
                self.span(least, most)
            }
        }
    }

    /// The columns of the quantity, and of its two ends.
    pub fn quantity_columns(&self, taken: [usize; 2]) -> [Vec<usize>; 3] {
        let is_given = QUANTITIES.iter().any(|&role| self.roles.given(role).is_some());
        QUANTITIES.map(|role| {
            let columns = self.roles.columns(role).into_iter().filter(|column| !taken.contains(column));
            // Naming one end leaves the other to its heading, and naming the quantity leaves no room for ends.
            let is_ruled_out = is_given
                && !self.roles.is_given(role)
                && (role == Role::Quantity || self.roles.given(Role::Quantity).is_some());
            columns.filter(|_| !is_ruled_out).collect()
        })
    }

    /// The error is a question, whose answer is to count drops and not units.
    pub fn quantity(&self, row: &Row, columns: &[Vec<usize>; 3]) -> Result<DropQuantity, ReadError> {
        let is_empty = |column: usize| row.cell(column).is_blank() || row.cell(column).is_absent();
        let quantity = match columns.each_ref().map(Vec::as_slice) {
            [[], [], []] => Ok(DropQuantity::ONE),
            [&[only], [], []] => self.written_quantity(row.cell(only)),
            [[], &[least], &[most]] if is_empty(most) => self.written_quantity(row.cell(least)),
            [[], &[least], &[most]] => self.span(row.cell(least), row.cell(most)),
            _ => Err(ReadError::new("it needs one column, or one each for its two ends")),
        };
        quantity.map_err(|error| {
            let roles = Vec::from_iter(
                QUANTITIES.into_iter().zip(columns).filter(|(_, own)| !own.is_empty()).map(|(role, _)| (role, None)),
            );
            let ignored = (!roles.iter().any(|&(role, _)| self.roles.is_given(role)))
                .then(|| self.roles.offer(&roles, "each drop is to count as one, whatever its size"));
            let cells = Vec::from_iter(columns.iter().flatten().map(|&column| quoted(row.text(column)))).join(" to ");
            match error.question {
                Some(_) => error,
                None => ask(
                    format!("the quantity {cells} is not written like 3, 5-15 or 2d6, or is past {MOST_UNITS}"),
                    ignored,
                ),
            }
            .on_line(row.line)
        })
    }
}

/// Whether a quantity that can't be read might be 0, which would make a drop no drop.
pub(super) fn may_be_none(row: &Row, columns: &[Vec<usize>; 3]) -> bool {
    let has_none = |text: &str| {
        text.contains(['…', '='])
            || text.starts_with('-')
            || text.contains('d') && text.contains('-')
            || text.split(|c: char| !c.is_ascii_digit()).any(|number| number == "0")
    };
    columns.iter().flatten().any(|&column| has_none(row.text(column)))
}
