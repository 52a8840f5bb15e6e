//! Columns and keys that have no role in a loot table, but may change what it gives.

use rustc_hash::FxHashSet;

use super::columns::{LootReader, QUANTITIES};
use super::quantity::ends;
use crate::formats::ReadError;
use crate::formats::question::ask;
use crate::formats::table::{Cell, Role, Row, words};
use crate::input::text::has_word;

const OF_ROLLS: &str = "roll rolls picks draws tries attempts cards slots";
const OF_MANNER: &str = "guaranteed always unique independent exclusive mode reference nothing empty";
const OF_CHANCES: &str = "chance probability rate weight";
const OF_QUANTITIES: &str =
    "qty quantity quantities amount amt count number num copies units stack min max minimum maximum low high";

/// With one of these words, a heading is of something else than a drop's size.
const OF_OTHER_THINGS: &str = "level lvl depth floor damage price value cost weight hp id no row line";

/// A column whose heading has only these words describes the items, and doesn't say whose they are.
const DESCRIPTIONS: &str = "item drop rarity tier quality grade stars category type kind";

fn has_any(heading: &str, list: &str) -> bool {
    words(heading).iter().any(|word| has_word(list, word))
}

/// Whether a cell says something, and not just that there is nothing to say.
pub(super) fn is_set(cell: Cell) -> bool {
    !cell.is_blank() && !cell.is_absent() && !has_word("0 false no null", &cell.text.to_lowercase())
}

/// Whether a key beside a list of drops may say how often, how many times or in what way that list is rolled.
pub(super) fn bears_on_drops(key: &str) -> bool {
    [Role::Chance, Role::OneIn, Role::Weight, Role::Quantity, Role::Min, Role::Max]
        .iter()
        .any(|role| role.is_called(key))
        || has_any(key, OF_ROLLS) && !Role::Rolls.is_called(key)
        || has_any(key, OF_MANNER)
        || has_any(key, "drop drops loot item items") && (has_any(key, OF_CHANCES) || has_any(key, OF_QUANTITIES))
}

/// The spare columns of one table's rows.
pub(super) struct Leftovers<'r, 'a> {
    reader: &'r LootReader<'a>,
    rows: &'r [&'a Row],
    item: usize,
    spare: Vec<usize>,
}

impl<'r, 'a> Leftovers<'r, 'a> {
    pub fn new(reader: &'r LootReader<'a>, rows: &'r [&'a Row], [item, amount]: [usize; 2]) -> Self {
        Self {
            reader,
            rows,
            item,
            spare: reader.spare().filter(|&column| column != item && column != amount).collect(),
        }
    }

    fn distinct(&self, columns: &[usize]) -> usize {
        FxHashSet::from_iter(self.rows.iter().map(|row| Vec::from_iter(columns.iter().map(|&own| row.text(own))))).len()
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = Cell<'a>> {
        self.rows.iter().map(move |row| row.cell(column))
    }

    /// Those that may say whose rows they are. Such a column groups the rows, and either tells an item's rows apart or,
    /// where the chances make no whole, stands before the items or is called a group.
    pub fn owners(&self, is_whole: bool) -> Vec<usize> {
        let (table, item) = (self.reader.table, self.item);
        let may_own = |&column: &usize| {
            let describes = words(table.heading(column)).iter().all(|word| has_word(DESCRIPTIONS, word));
            let leads = !is_whole && (column < item && !describes || has_any(table.heading(column), "group groupid"));
            let parts_an_item = || self.distinct(&[column, item]) > self.distinct(&[item]);
            (2..self.rows.len()).contains(&self.distinct(&[column]))
                && (leads || (column < item || table.holds_words(column)) && parts_an_item())
        };
        self.spare
            .iter()
            .copied()
            .filter(|column| !self.reader.roles.is_given(Role::Table) && may_own(column))
            .collect()
    }

    /// Asks about a column that may say how its rows are rolled, as `draws`, `guaranteed` or `rarity chance` would.
    pub fn refuse_other_rules(&self) -> Result<(), ReadError> {
        let LootReader { table, roles, .. } = self.reader;
        let is_of_a_group = |column: usize| {
            let own = words(table.heading(column));
            let is_group = |&other: &usize| {
                own.split_last()
                    .is_some_and(|(last, first)| has_word(OF_CHANCES, last) && first == words(table.heading(other)))
            };
            self.spare
                .iter()
                .copied()
                .find(is_group)
                .is_some_and(|other| self.distinct(&[other, column]) == self.distinct(&[other]))
        };
        let is_of_rolls = |column: usize| has_any(table.heading(column), OF_ROLLS) && table.holds_entries(column);
        let may_rule = |&&column: &&usize| match is_of_rolls(column) {
            true => self.cells(column).any(|cell| is_set(cell) && cell.text != "1"),
            false => {
                (has_any(table.heading(column), "guaranteed always unique reference") || is_of_a_group(column))
                    && self.cells(column).any(is_set)
            }
        };
        let Some(&column) = self.spare.iter().find(may_rule).filter(|_| !roles.is_given(Role::Rolls)) else {
            return Ok(());
        };
        let as_rolls = is_of_rolls(column)
            .then(|| roles.offer(&[(Role::Rolls, Some(column))], "it is how many times they are rolled"));
        let what = format!(
            "{} may say how the rows are rolled. A table that is rolled by another needs a column of tables",
            table.called(column)
        );
        Err(ask(
            what,
            as_rolls.into_iter().chain([roles.offer(&[(Role::Rolls, None)], "it has no bearing on what drops")]),
        ))
    }

    /// A question about columns that may be quantities, and whether one may be 0.
    pub fn quantities(&self) -> Option<(ReadError, bool)> {
        let LootReader { table, roles, .. } = self.reader;
        let may_count = |&column: &usize| {
            let is_span = |cell: Cell| self.reader.written_quantity(cell).is_ok();
            let is_named = has_any(table.heading(column), OF_QUANTITIES) && !table.numbers_rows(column);
            let has_ranges = self.cells(column).any(|cell| cell.text != ends(cell.text)[0]);
            (is_named || has_ranges)
                && !has_any(table.heading(column), OF_OTHER_THINGS)
                && self.cells(column).all(is_span)
                && self.cells(column).any(|cell| is_set(cell) && cell.text != "1")
        };
        let is_open = QUANTITIES.iter().all(|&role| !roles.is_given(role) && roles.columns(role).is_empty());
        let columns = Vec::from_iter(self.spare.iter().copied().filter(|column| is_open && may_count(column)));
        let as_ends = if let [least, most] = columns[..] {
            Some(roles.offer(&[(Role::Min, Some(least)), (Role::Max, Some(most))], "they are the least and the most"))
        } else {
            None
        };
        let alone = columns.iter().map(|&column| {
            roles.offer(&[(Role::Quantity, Some(column))], format!("{} is the quantity", table.called(column)))
        });
        let readings =
            as_ends.into_iter().chain(alone).chain([roles.offer(&[(Role::Quantity, None)], "each drop is one")]);
        let may_be_none = columns.iter().any(|&column| self.cells(column).any(|cell| ends(cell.text)[0] == "0"));
        Some((
            ask(format!("does {} say how many a row gives?", table.called(*columns.first()?)), readings),
            may_be_none,
        ))
    }
}
