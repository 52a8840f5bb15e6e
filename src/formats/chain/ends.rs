//! Which two columns of a list of steps say where each step begins and ends.

use rustc_hash::FxHashSet;

use super::direction::leads;
use crate::formats::question::one_of;
use crate::formats::table::{Role, Roles, Row, Table, is_placeholder};
use crate::formats::{ReadError, ReadOptions, names};
use crate::input::text::folded;

/// The ends are looked for among this many columns.
const MOST_COLUMNS: usize = 24;

/// Each column's first values, for telling which two have states in common.
pub struct ColumnSamples<'a> {
    table: &'a Table,
    values: Vec<FxHashSet<String>>,
}

impl<'a> ColumnSamples<'a> {
    pub fn new(table: &'a Table) -> Self {
        let values = |column| {
            table.column(column).filter(|cell| !cell.is_blank()).map(|cell| folded(&names::plain(cell.text))).collect()
        };
        Self { table, values: (0..table.width().min(MOST_COLUMNS)).map(values).collect() }
    }

    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let width = self.values.len();
        (0..width).flat_map(move |from| (0..width).filter(move |&to| to != from).map(move |to| [from, to]))
    }

    fn share_states(&self, [from, to]: [usize; 2]) -> bool {
        !self.values[from].is_disjoint(&self.values[to])
    }

    fn are_words(&self, pair: [usize; 2]) -> bool {
        pair.iter().all(|&column| self.table.holds_words(column))
    }

    /// The columns that are called just `from` and `to`.
    pub fn plainly_named(&self) -> Option<[usize; 2]> {
        Some([self.table.find("from").ok()?, self.table.find("to").ok()?])
    }

    /// The pairs whose headings name one thing at an earlier and a later time.
    pub fn named(&self) -> Vec<[usize; 2]> {
        let is_alike = |[from, to]: [usize; 2]| self.table.holds_words(from) == self.table.holds_words(to);
        let is_named = |&[from, to]: &[usize; 2]| leads(self.table.heading(from), self.table.heading(to));
        let mut named =
            Vec::from_iter(self.pairs().filter(is_named).filter(|&pair| is_alike(pair) || self.share_states(pair)));
        if named.iter().any(|&pair| self.share_states(pair)) {
            named.retain(|&pair| self.share_states(pair));
        }
        named
    }

    /// The pairs of columns that have words in common, both ways round.
    pub fn of_words(&self) -> Vec<[usize; 2]> {
        self.pairs().filter(|&pair| self.are_words(pair) && self.share_states(pair)).collect()
    }

    /// With no headings to go by, from and to come first, after any row numbers.
    fn by_convention(&self) -> [usize; 2] {
        let (table, width) = (self.table, self.table.width());
        let has_corner = table.heading(0).is_empty() && !table.heading(1).is_empty();
        let skipped = usize::from(width > 2 && table.has_index() && (has_corner || width > 3 || table.holds_words(1)));
        [skipped, skipped + 1]
    }

    /// In a chain, the states that steps go to are those that they come from.
    ///
    /// Numbers must show more where the table `is_square`, or where counts have no sum to catch a wrong reading.
    pub fn look_like_steps(&self, is_square: bool, options: &ReadOptions) -> bool {
        let (table, [from, to]) = (self.table, self.by_convention());
        if !self.of_words().is_empty() {
            return true;
        }
        let ends = |row: &Row| names::whole(row.text(from)).zip(names::whole(row.text(to)));
        let Some(steps) = table.rows.iter().map(ends).collect::<Option<Vec<_>>>() else {
            let has_word = table.column(from).chain(table.column(to)).any(|cell| cell.is_word());
            let is_fan = self.are_words([from, to]) && self.values[from].len() == 1 && table.rows.len() > 1;
            return to < self.values.len() && has_word && (is_fan || self.share_states([from, to]));
        };
        // Numbers that are states have no gaps, and a list of chances has no zeros and no step twice.
        let states: FxHashSet<i64> = steps.iter().flat_map(|&(from, to)| [from, to]).collect();
        let first = i64::from(!states.contains(&0));
        let has_no_gap = states.iter().all(|state| (first..first + states.len() as i64).contains(state));
        let has_amounts = table.width() > to + 1;
        let is_each_once =
            FxHashSet::from_iter(&steps).len() == steps.len() && table.column(to + 1).all(|cell| cell.text != "0");
        match is_square {
            true => has_no_gap && has_amounts && is_each_once && table.width() == to + 2,
            false if (0..table.width()).any(|column| table.holds_words(column)) => false,
            false => {
                self.share_states([from, to]) && (has_no_gap || !options.normalise || steps.len() > 2 * table.width())
            }
        }
    }

    /// From and to: by the user's word, by their headings, or by convention. Anything else is a question.
    pub fn choose(&self, roles: &Roles) -> Result<[usize; 2], ReadError> {
        let given = [Role::From, Role::To].map(|role| roles.given(role));
        if let [Some(from), Some(to)] = given {
            return Ok([from, to]);
        }
        let fits = |pair: &[usize; 2]| {
            (0..2).all(|end| given[end].map_or(roles.free().any(|free| free == pair[end]), |own| own == pair[end]))
        };
        let (mut named, mut pairs, usual) = (self.named(), self.of_words(), self.by_convention());
        named.retain(fits);
        pairs.retain(fits);
        let is_within = |pair: [usize; 2], rival: &[usize; 2]| rival.iter().all(|column| pair.contains(column));
        let [first, second] = usual.map(|column| self.table.heading(column));
        let evident = match named[..] {
            [only] => Some(only),
            [] if is_placeholder(first) && is_placeholder(second) && first <= second => Some(usual).filter(fits),
            _ => None,
        };
        let evident = evident.filter(|&pair| pairs.iter().all(|rival| is_within(pair, rival)));
        if let Some(pair) = self.plainly_named().filter(fits).or(evident) {
            return Ok(pair);
        }
        let is_called = |role: Role, column: usize| role.is_called(self.table.heading(column));
        if pairs.is_empty() {
            let is_amount = |column: usize| is_called(Role::Chance, column) || is_called(Role::Count, column);
            let is_whole = |column: usize| self.values[column].iter().all(|value| !value.contains(['.', '/', '%']));
            let may_be_state = |&column: &usize| column >= usual[0] && !is_amount(column) && is_whole(column);
            pairs.extend(self.pairs().filter(|pair| fits(pair) && pair.iter().all(may_be_state)));
        }
        pairs.retain(|&[from, to]| !named.contains(&[from, to]) && !named.contains(&[to, from]));
        pairs.retain(|&[from, to]| !is_called(Role::To, from) && !is_called(Role::From, to));
        named.extend(pairs);
        let reading = |&[from, to]: &[usize; 2]| {
            let words = format!("they lead from {} to {}", self.table.called(from), self.table.called(to));
            roles.offer(&[(Role::From, Some(from)), (Role::To, Some(to))], words)
        };
        Err(one_of("which ‹columns› say where the steps begin and end?", named.iter().map(reading)))
    }
}
