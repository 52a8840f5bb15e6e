//! Which of a loot table's columns hold the items and their chances, and which rows only sum up the rest.

use indexmap::{IndexMap, IndexSet};

use crate::formats::question::{Clarification, ask, one_of};
use crate::formats::table::totals::{self, Listed};
use crate::formats::table::{Numbers, Role, Roles, Row, Table, is_percent, is_placeholder};
use crate::formats::{Layout, ReadError, ReadOptions};

pub(super) const ROLES: [Role; 11] = [
    Role::Item,
    Role::Chance,
    Role::Weight,
    Role::OneIn,
    Role::Cumulative,
    Role::Roll,
    Role::Quantity,
    Role::Min,
    Role::Max,
    Role::Rolls,
    Role::Table,
];

pub(super) const QUANTITIES: [Role; 3] = [Role::Quantity, Role::Min, Role::Max];

pub(super) struct LootReader<'a> {
    pub table: &'a Table,
    pub roles: Roles<'a>,
    pub numbers: Numbers,
    pub options: &'a ReadOptions,
    /// The columns that hold numbers, apart from row numbers.
    pub numeric: Vec<usize>,
}

impl<'a> LootReader<'a> {
    pub fn new(table: &'a Table, options: &'a ReadOptions) -> Result<Self, ReadError> {
        let roles = Roles::new(table, options, "a loot table", &ROLES)?;
        if options.transpose {
            return Err(ReadError::new("‹transpose› is for chains, and this is a loot table"));
        }
        table.refuse_wide_rows()?;
        let is_index =
            |column: usize| column == 0 && table.width() > 2 && table.heading(0).is_empty() && table.has_index();
        let numeric =
            Vec::from_iter((0..table.width()).filter(|&column| table.holds_entries(column) && !is_index(column)));
        Ok(Self { table, roles, numbers: Numbers::shown_by(&table.rows, &numeric, options), options, numeric })
    }

    /// The columns that have none of a loot table's roles.
    pub fn spare(&self) -> impl Iterator<Item = usize> {
        let taken = Vec::from_iter(ROLES.iter().flat_map(|&role| self.roles.columns(role)));
        self.roles.free().filter(move |column| !taken.contains(column))
    }

    /// A column whose values part the rows into groups that each sum to 1 or to 100.
    pub fn parting_into_wholes(&self, item: usize, amount: usize) -> Option<usize> {
        let parts = |&column: &usize| {
            let mut groups = IndexMap::<&str, Vec<&Row>>::new();
            self.table.rows.iter().for_each(|row| groups.entry(row.text(column)).or_default().push(row));
            groups.values().all(|rows| rows.len() > 1 && self.makes_a_whole(rows, amount))
        };
        let mut others = self.roles.free().filter(|&column| column != item && column != amount);
        others.find(parts).filter(|_| !self.roles.is_given(Role::Table))
    }

    pub fn makes_a_whole(&self, rows: &[&Row], column: usize) -> bool {
        let sum = rows.iter().filter_map(|row| self.numbers.approx(row.cell(column))).sum();
        totals::is_sum(sum, 1.0) || totals::is_sum(sum, 100.0)
    }

    /// What stands over a column: its heading, or with no headings the table's title.
    pub fn above(&self, column: usize) -> &str {
        if self.table.header.is_some() { self.table.heading(column) } else { &self.table.title }
    }

    /// The column of names. Unless a heading says which, it is the one column of words that can be.
    pub fn item(&self) -> Result<usize, ReadError> {
        let named = self.roles.columns(Role::Item);
        let is_own_name = |column: &&usize| self.table.heading(**column).eq_ignore_ascii_case("item");
        let mut candidates = named.iter().find(is_own_name).map_or(named.clone(), |&column| vec![column]);
        // `drop` may head the names or their chances.
        candidates.retain(|&column| {
            named.len() == 1 && self.roles.is_given(Role::Item)
                || self.table.holds_words(column)
                || !self.roles.free().any(|other| self.table.holds_words(other))
        });
        if candidates.is_empty() {
            candidates.extend(self.roles.free().filter(|&column| self.table.holds_words(column)));
            // Cells such as `1-3` and `Always` are words too.
            if self.spare().any(|column| candidates.contains(&column)) {
                candidates.retain(|&column| self.spare().any(|own| own == column));
            } else if let Some(id) = self.spare().find(|&column| self.table.heading(column).eq_ignore_ascii_case("id"))
            {
                return Ok(id);
            }
            // An item may have several rows, but a column in which nothing repeats is the likelier to name them.
            let is_distinct = |&column: &usize| {
                IndexSet::<&str>::from_iter(self.table.column(column).map(|cell| cell.text)).len()
                    == self.table.sample().len()
            };
            if candidates.iter().any(is_distinct) {
                candidates.retain(is_distinct);
            }
        }
        let offer = |&column: &usize| {
            self.roles.offer(&[(Role::Item, Some(column))], format!("it is {}", self.table.called(column)))
        };
        match candidates[..] {
            [only] => Ok(only),
            [] => Err(ask("which column names the items?", Vec::from_iter(self.roles.free()).iter().map(offer))),
            _ => Err(one_of("which column names the items?", candidates.iter().map(offer))),
        }
    }

    /// Whether a column is written as chances are: with fractions or per cent signs, or with nothing above 1.
    pub fn looks_like_chances(&self, column: usize) -> bool {
        let values = || self.table.column(column).filter_map(|cell| self.numbers.approx(cell));
        self.table.column(column).any(|cell| cell.text.contains(['/', '%', '％']))
            || is_percent(self.above(column))
            || values().all(|value| value <= 1.0) && values().any(|value| value.fract() != 0.0)
    }

    /// The column that says how likely each row is, and how it says so.
    pub fn amount(&self, item: usize) -> Result<(Role, usize), ReadError> {
        let (table, all) = (self.table, Vec::from_iter(&self.table.rows));
        let mut named = self.roles.any_of(&[Role::Weight, Role::Chance, Role::OneIn, Role::Cumulative, Role::Roll]);
        named.retain(|&(_, column)| column != item);
        let rises = |column: usize| table.column(column).map(|cell| self.numbers.approx(cell)).is_sorted();
        named.retain(|&(role, column)| {
            role != Role::Cumulative || self.roles.is_given(role) || self.numeric.len() == 1 || rises(column)
        });
        // A running sum, or the faces of a die, beside the amounts themselves say nothing more.
        if named.iter().any(|(role, _)| !matches!(role, Role::Cumulative | Role::Roll)) {
            named.retain(|(role, _)| !matches!(role, Role::Cumulative | Role::Roll));
        }
        let spare = Vec::from_iter(self.roles.free().filter(|column| *column != item && self.numeric.contains(column)));
        // Beside one column of chances, those that are called quantities are no rivals.
        let is_quantity = |column: &usize| QUANTITIES.iter().any(|&role| self.roles.columns(role).contains(column));
        let spare = match Vec::from_iter(spare.iter().copied().filter(|column| !is_quantity(column)))[..] {
            [only] if table.column(only).any(|cell| cell.text.contains(['/', '%'])) => vec![only],
            _ => spare,
        };
        let has_signs = |column: usize| {
            table.column(column).any(|cell| cell.text.contains(['/', '%', '％'])) || is_percent(table.heading(column))
        };
        let is_total = |row: &&Row| totals::is_called_summary(row.text(item));
        let rows = Vec::from_iter(all.into_iter().filter(|row| !is_total(row)));
        // A column of chances that make a whole may be the real ones, and `weight` be what an item weighs.
        if let [(Role::Weight, weight)] = named[..]
            && !self.roles.is_given(Role::Weight)
        {
            let is_rival =
                |&&own: &&usize| own != weight && self.looks_like_chances(own) && self.makes_a_whole(&rows, own);
            named.extend(spare.iter().find(is_rival).map(|&own| (Role::Chance, own)));
        }
        let choices = match (&named[..], &spare[..]) {
            (&[(Role::Weight, column)], _) if has_signs(column) && !self.roles.is_given(Role::Weight) => {
                return Ok((Role::Chance, column));
            }
            (&[only], _) => return Ok(only),
            (&[(Role::Weight, weight), (Role::Chance, chance)], _)
                if self.numbers.are_shares(&rows, chance, weight) =>
            {
                return Ok(named[0]);
            }
            ([], &[only]) if self.looks_like_chances(only) => return Ok((Role::Chance, only)),
            ([], &[only]) if is_placeholder(table.heading(only)) && table.width() <= only + 1 && item + 1 == only => {
                return Ok((Role::Weight, only));
            }
            ([], []) => {
                return Err(ReadError::new("no column holds weights or chances; expected a loot table or a chain"));
            }
            ([], _) => {
                let kinds = |column| {
                    if self.looks_like_chances(column) {
                        [Role::Chance, Role::Weight]
                    } else {
                        [Role::Weight, Role::OneIn]
                    }
                };
                spare.iter().flat_map(|&column| kinds(column).map(|role| (role, column))).collect()
            }
            _ => named,
        };
        let offer = |(role, column): (Role, usize)| {
            let kind = match role {
                Role::Weight => "weights: the larger, the likelier",
                Role::Chance => "chances",
                Role::Cumulative => "running sums of weights or chances",
                Role::Roll => "the faces of a die",
                _ => "the N of 1 in N",
            };
            self.roles.offer(
                &[(Role::Item, Some(item)), (role, Some(column))],
                format!("{} holds {kind}", table.called(column)),
            )
        };
        let as_matrix =
            Clarification::Layout(Layout::Matrix).means("it is a chain's matrix, with its columns in the rows' order");
        let as_matrix = (spare.len() == rows.len() && self.options.columns.is_empty()).then_some(as_matrix);
        Err(ask(
            "which column says how likely each item is?",
            as_matrix.into_iter().chain(choices.into_iter().map(offer)),
        ))
    }

    pub fn without_totals(
        &self,
        all: &[&'a Row],
        may_end_in_total: bool,
        item: usize,
        (role, amount): (Role, usize),
        notes: &mut Vec<String>,
    ) -> Result<Vec<&'a Row>, ReadError> {
        let is_item = |row: &&Row| !row.text(item).is_empty() && !totals::is_called_summary(row.text(item));
        // A row that isn't called a total changes the others' weights, but their chances only if they make a whole without it.
        let is_data = match all {
            _ if !may_end_in_total => true,
            _ if role == Role::Weight => false,
            _ if role == Role::Chance && self.makes_a_whole(all, amount) => true,
            [.., before, last]
                if last.line > before.line + 1 && self.table.separator.is_some() && role == Role::Chance =>
            {
                false
            }
            [others @ .., _] => role != Role::Chance || !self.options.normalise && !self.makes_a_whole(others, amount),
            [] => true,
        };
        if is_data && self.options.totals.is_none() && all.iter().all(is_item) {
            return Ok(all.into());
        }
        let columns = Vec::from_iter(
            [amount].into_iter().chain(self.numeric.iter().copied().filter(|&own| own != amount && own != item)),
        );
        let listed = |row: &'a Row| {
            // A total's name may stand in another column than the items' do.
            let name = Some(row.text(item))
                .filter(|name| !name.is_empty())
                .or(row.cells().find(|cell| cell.is_word()).map(|cell| cell.text));
            Listed {
                line: row.line,
                name: name.unwrap_or(""),
                values: columns.iter().map(|&column| self.numbers.approx(row.cell(column))).collect(),
            }
        };
        let totals = totals::among(&Vec::from_iter(all.iter().copied().map(listed)), self.options)?;
        notes.extend(
            totals.iter().map(|&place| format!("line {} sums up the others, and was passed over", all[place].line)),
        );
        Ok((0..)
            .zip(all.iter().copied())
            .filter(|(place, _)| totals.binary_search(place).is_err())
            .map(|(_, row)| row)
            .collect())
    }
}
