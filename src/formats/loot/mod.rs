//! Loot tables: an item and how likely it is on each row, with any quantities, inner tables and columns of values.

mod chances;
mod columns;
mod extras;
mod leftovers;
pub(super) mod minecraft;
mod quantity;
pub(super) mod records;
mod tables;
pub(super) mod wide;

use std::path::Path;

use columns::LootReader;
use tables::Tables;

use super::question::{Clarification, ask};
use super::table::{Role, Table};
use super::{Drops, ReadError, ReadOptions, as_sentence};
use crate::exact::Fraction;
use crate::randomiser::Rolls;

/// The most rolls that one deal may take.
const MOST_EFFORT: f64 = 1e6;

/// The most times that one row, pool or table is rolled.
const MOST_ROLLS: u64 = 1_000;

/// The most units in one stack.
const MOST_UNITS: u64 = 1_000_000_000_000;

/// Tables lie no deeper within each other than this.
const DEEPEST: usize = 100;

/// A further column, with something for each item, or with why it has nothing.
type FurtherColumn<T> = (String, Result<Vec<T>, ReadError>);

#[derive(Default)]
pub(crate) struct LootTable {
    pub items: Vec<String>,
    pub rolls: Rolls,
    /// Another reading, and the question to ask wherever the two differ.
    pub rival: Option<(Rolls, ReadError)>,
    /// What one unit of each item is worth.
    pub columns: Vec<FurtherColumn<Fraction>>,
    pub classes: Vec<FurtherColumn<String>>,
    /// Why units can't be counted, if the quantities can't be read.
    pub quantities: Option<ReadError>,
    /// How it was read, if that should stand above every answer.
    pub reading: Option<String>,
    pub notes: Vec<String>,
}

impl LootTable {
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|table| table.rival.as_ref().map(|(rolls, _)| rolls));
        (&self.items, &self.rolls, own, &self.columns) == (&other.items, &other.rolls, others, &other.columns)
    }

    pub(super) fn name_file(&mut self, path: &Path) {
        let of_values = self.columns.iter_mut().filter_map(|(_, values)| values.as_mut().err());
        let of_classes = self.classes.iter_mut().filter_map(|(_, cells)| cells.as_mut().err());
        for error in
            of_values.chain(of_classes).chain(&mut self.quantities).chain(self.rival.as_mut().map(|own| &mut own.1))
        {
            *error = error.clone().in_file(path);
        }
    }

    fn checked(self) -> Result<Self, ReadError> {
        match self.rolls.effort().max(self.rival.as_ref().map_or(0.0, |(rolls, _)| rolls.effort())) {
            _ if self.items.is_empty() => Err(ReadError::new("it drops no items")),
            effort if effort > MOST_EFFORT => {
                Err(ReadError::new(format!("one deal can take more than {MOST_EFFORT} rolls")))
            }
            _ => Ok(self),
        }
    }
}

/// `table` has the rows that the conditions kept. `whole` has them all.
pub(super) fn read(table: &Table, whole: &Table, options: &ReadOptions) -> Result<LootTable, ReadError> {
    let reader = LootReader::new(table, options)?;
    for column in reader.roles.columns(Role::Table) {
        tables::choose_table(&reader, column)?;
    }
    let others = tables::Others::of(&reader, whole)?;
    let mut tables = Tables::read(&reader, whole, others.as_ref())?;
    let rolls = tables.rolls(Drops::One);
    let question = tables.undecided.take().map(|what| {
        let one = Clarification::Drops(Drops::One).means("one row is drawn, or nothing with the chance that is left");
        ask(what, [one, Clarification::Drops(Drops::Each).means("each row is rolled by itself")]).showing(table)
    });
    let rival = question.map(|question| (tables.rolls(Drops::Each), question)).filter(|(rival, _)| *rival != rolls);
    let (columns, classes) = extras::read(&reader, &mut tables);
    let notes =
        indexmap::IndexSet::<String>::from_iter(table.notes.iter().chain(&tables.notes).map(|note| as_sentence(note)));
    LootTable {
        items: tables.items.into_iter().collect(),
        rolls,
        rival,
        columns,
        classes,
        quantities: tables.unread_quantity.map(|error| error.showing(table)),
        reading: tables.reading.as_deref().map(as_sentence),
        notes: notes.into_iter().collect(),
    }
    .checked()
}
