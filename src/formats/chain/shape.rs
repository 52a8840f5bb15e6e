//! Whether a table is a matrix, a list of steps or a loot table.

use super::axes::Axes;
use super::ends::ColumnSamples;
use super::{ChainDraft, margins, matrix, steps};
use crate::formats::question::{Clarification, one_of};
use crate::formats::table::{Columns, Role, Table, counts_up, is_placeholder};
use crate::formats::{Layout, ReadError, ReadOptions, names};

#[derive(Clone, Copy, PartialEq)]
pub enum TableShape {
    Matrix,
    Steps,
    Loot,
}

impl TableShape {
    /// By the user's word, then by the headings, and then by the form of the rows.
    pub fn of(table: &Table, options: &ReadOptions) -> Result<Self, ReadError> {
        let given = Columns::of(options)?;
        if table.rows.is_empty() || !(0..table.width()).any(|column| table.holds_entries(column)) && table.width() < 2 {
            return Err(ReadError::new(
                "it holds no rows of numbers; expected a matrix, a list of steps or a loot table",
            ));
        }
        match options.layout {
            Some(Layout::Edges) => return Ok(Self::Steps),
            Some(_) => return Ok(Self::Matrix),
            None if given.has_any(&[Role::From, Role::To, Role::Count, Role::Action]) => return Ok(Self::Steps),
            None if given.has_any(&[Role::Item, Role::Weight, Role::OneIn, Role::Cumulative, Role::Roll]) => {
                return Ok(Self::Loot);
            }
            None => {}
        }
        let names = |role: Role| (0..table.width()).any(|column| role.is_called(table.heading(column)));
        let has_weights = names(Role::Chance) || names(Role::Weight) || names(Role::OneIn);
        let (axes, ends) = (Axes::of(table), ColumnSamples::new(table));
        let is_square = matrix::is_square(table, options) || has_numbers_on_top(table);
        let has_names = (0..table.width()).any(|column| table.holds_words(column) && !table.numbers_rows(column));
        // A state may be called `to` or `weight`, and an item `gold`, so the order of these counts.
        Ok(match axes {
            Some(axes) if axes.is_complete(table) => Self::Matrix,
            _ if ends.plainly_named().is_some() => Self::Steps,
            _ if has_weights && names(Role::Item) => Self::Loot,
            _ if (names(Role::Cumulative) || names(Role::Roll)) && has_names && ends.named().is_empty() => Self::Loot,
            _ if !ends.named().is_empty() && (!is_square || has_weights || names(Role::Count)) => Self::Steps,
            Some(_) => Self::Matrix,
            None if has_names && has_weights && ends.of_words().is_empty() => Self::Loot,
            None if ends.look_like_steps(is_square, options) => Self::by_form(table, options, is_square, true)?,
            None if has_names && table.width() == 2 => Self::Loot,
            None if has_names && is_square && !is_placeholder(table.heading(1)) => Self::Loot,
            None if has_names && !is_square && (table.header.is_some() || table.width() == 3) => Self::Loot,
            None => Self::by_form(table, options, is_square, false)?,
        })
    }

    fn by_form(table: &Table, options: &ReadOptions, is_square: bool, is_list: bool) -> Result<Self, ReadError> {
        let mut readings =
            Vec::from_iter(is_square.then(|| Clarification::Layout(Layout::Matrix).means("it is a matrix")));
        if may_be_labelled(table, options) {
            readings.push(Clarification::Layout(Layout::Labelled).means("its first row and column number its states"));
        }
        match (readings.len(), is_list) {
            (0, true) => Ok(Self::Steps),
            (0 | 1, false) => Ok(Self::Matrix),
            _ => {
                readings.extend(is_list.then(|| Clarification::Layout(Layout::Edges).means("each row is a step")));
                Err(one_of("is it a matrix, or a list of steps?", readings))
            }
        }
    }

    /// The chain in a table of this shape. If it is a list of steps, the `known` states come first.
    pub fn draft(self, table: &Table, known: &[String], options: &ReadOptions) -> Result<ChainDraft, ReadError> {
        let has_labels = options.layout == Some(Layout::Labelled) || has_numbers_on_top(table);
        let mut draft = match self {
            Self::Matrix if has_labels && table.header.is_none() => {
                matrix::read(&table.clone().with_header(), options)?
            }
            Self::Matrix => matrix::read(table, options)?,
            _ => steps::read(table, known, options)?,
        };
        // Rows that each count once have no sums among them.
        let may_have_sums = options.totals.is_some() || draft.entries.iter().any(|entry| entry.value.approx() != 1.0);
        if may_have_sums && draft.choices.is_none() {
            margins::remove(&mut draft, table, options)?;
        }
        Ok(draft)
    }
}

/// Whether it is square but for a first row of 0, 1, 2 and so on.
fn has_numbers_on_top(table: &Table) -> bool {
    let width = table.width();
    table.header.is_none() && width > 1 && table.rows.len() == width + 1 && counts_up(table.rows[0].texts().take(width))
}

/// Whether its first row has the same numbers as its first column. So has a symmetric matrix, but they don't count up.
fn may_be_labelled(table: &Table, options: &ReadOptions) -> bool {
    let (top, side) = (table.rows[0].texts().skip(1), table.rows[1..].iter().map(|row| row.text(0)));
    let is_alike =
        top.clone().map(names::whole).eq(side.map(names::whole)) && top.clone().all(|own| names::whole(own).is_some());
    table.header.is_none() && table.rows.len() > 2 && is_alike && (counts_up(top) || !options.normalise)
}
