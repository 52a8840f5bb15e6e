//! Which of a file's tables is rolled, and the tables that its rows roll in turn.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::chances::{AmountColumn, TableChances};
use super::columns::LootReader;
use super::leftovers::Leftovers;
use super::quantity::{DropQuantity, may_be_none};
use super::{DEEPEST, MOST_ROLLS};
use crate::exact::Fraction;
use crate::formats::question::{Clarification, ask};
use crate::formats::table::{Condition, Role, Row, RowFilter, Table, continues_down, same_value, words};
use crate::formats::{Assumption, Drops, ReadError, names};
use crate::input::suggest::{hint, list};
use crate::input::text::quoted;
use crate::randomiser::{Roll, RollId, Rolls, Symbol};

/// A question offers no more tables than this, and names the rest.
const MOST_OFFERED: usize = 10;

/// All of a file's tables.
pub(super) struct Others<'a> {
    column: usize,
    /// Under each one's plainest name: its rows that meet the conditions on the other columns.
    tables: IndexMap<String, Vec<&'a Row>>,
}

fn is_about(condition: &str, table: &Table, column: usize) -> bool {
    condition.parse::<Condition>().is_ok_and(|own| table.find(&own.column).ok() == Some(column))
}

impl<'a> Others<'a> {
    /// `None` unless there is a column of tables.
    pub fn of(reader: &LootReader, whole: &'a Table) -> Result<Option<Self>, ReadError> {
        let (Some(&column), options) = (reader.roles.columns(Role::Table).first(), reader.options) else {
            return Ok(None);
        };
        let fills = whole.fills_down(column, continues_down(whole, column, |cell| cell.is_absent()), options)?;
        let mut options = options.clone();
        options.conditions.retain(|condition| !is_about(condition, whole, column));
        let (mut filter, mut tables, mut name) =
            (RowFilter::new(whole, &options, &[])?, IndexMap::new(), String::new());
        for row in &whole.rows {
            if !(fills && row.cell(column).is_absent()) {
                name = same_value(row.text(column));
            }
            let rows: &mut Vec<&Row> = tables.entry(name.clone()).or_default();
            rows.extend(filter.keeps(row).then_some(row));
        }
        tables.shift_remove("");
        Ok(Some(Self { column, tables }))
    }
}

#[derive(Clone, Copy)]
enum Gives {
    Item(Symbol),
    /// A place in [`Tables::read`].
    Table(usize),
}

struct DropLine {
    chance: Fraction,
    gives: Gives,
    quantity: DropQuantity,
    rolls: DropQuantity,
}

struct Sheet {
    lines: Vec<DropLine>,
    drops: Option<Drops>,
    rolls: DropQuantity,
}

/// The table that is rolled, with all that it leads to.
pub(super) struct Tables<'r, 'a> {
    reader: &'r LootReader<'a>,
    others: Option<&'r Others<'a>>,
    pub item: usize,
    pub amount: (Role, usize),
    /// The bare numbers in the whole file's column of amounts.
    all_bare: Vec<f64>,
    /// False if several tables end in different names, which a row of totals would not have.
    may_end_in_total: bool,
    /// Each comes after those that it rolls.
    read: Vec<Sheet>,
    /// Each inner table's place there, or `None` while its rows are being read.
    places: FxHashMap<&'r str, Option<usize>>,
    pub items: IndexSet<String>,
    /// The rows that give items.
    pub leaves: Vec<(Symbol, &'a Row)>,
    /// What is unsettled, if some table's chances fall short of 1.
    pub undecided: Option<String>,
    pub unread_quantity: Option<ReadError>,
    pub reading: Option<String>,
    pub notes: Vec<String>,
}

impl<'r, 'a> Tables<'r, 'a> {
    /// `whole` has the rows that the conditions left out too.
    pub fn read(reader: &'r LootReader<'a>, whole: &Table, others: Option<&'r Others<'a>>) -> Result<Self, ReadError> {
        let (table, item) = (reader.table, reader.item()?);
        let amount = reader.amount(item)?;
        let last_rows = others.iter().flat_map(|others| others.tables.values().filter_map(|rows| rows.last()));
        let may_end_in_total = FxHashSet::from_iter(last_rows.map(|row| row.text(item))).len() < 2;
        let mut tables = Self {
            reader,
            others,
            item,
            amount,
            all_bare: reader.bare(&whole.rows, amount.1),
            may_end_in_total,
            read: Vec::new(),
            places: FxHashMap::default(),
            items: IndexSet::new(),
            leaves: Vec::new(),
            undecided: None,
            unread_quantity: None,
            reading: None,
            notes: Vec::new(),
        };

        reader.parting_into_wholes(item, amount.1).map_or(Ok(()), |column| choose_table(reader, column))?;
        let rolled = others.into_iter().flat_map(|others| {
            table.rows.iter().filter_map(|row| others.tables.get_key_value(&same_value(row.text(others.column))))
        });
        tables.places.extend(rolled.map(|(name, _)| (&**name, None)));
        tables.read_rows(&Vec::from_iter(&table.rows), None, 0)?;
        if !amount.0.is_called(table.heading(amount.1)) && !reader.roles.is_given(amount.0) {
            let kind = if amount.0 == Role::Weight { "weights" } else { "chances" };
            tables.notes.push(format!("it was read as a loot table, with its {kind} in {}", table.called(amount.1)));
        }
        Ok(tables)
    }

    /// Reads one table, which has a `name` if it is an inner one, and gives its place.
    fn read_rows(&mut self, rows: &[&'a Row], name: Option<&str>, depth: usize) -> Result<usize, ReadError> {
        let (reader, item, (role, column)) = (self.reader, self.item, self.amount);
        let rows = &reader.without_totals(rows, self.may_end_in_total, item, self.amount, &mut self.notes)?;
        let TableChances { of_rows, drops, percent } =
            AmountColumn { reader, item, role, column, rows, all_bare: &self.all_bare, is_inner: name.is_some() }
                .chances(&mut self.notes)?;
        let whose = name.map_or("its chances".into(), |name| format!("the chances of {}", quoted(name)));
        match drops {
            None => self.undecided = Some(format!("{whose} sum to {percent}%; can a deal give several rows?")),
            Some(Drops::Each) if reader.options.drops != drops => {
                self.reading = Some(format!("{whose} sum to {percent}%, so each row is rolled by itself"));
            }
            Some(Drops::One) if let (Some(name), Some(Drops::Each)) = (name, reader.options.drops) => {
                self.notes.push(format!("the chances of {} make a whole, so one of its rows is drawn", quoted(name)));
            }
            _ => {}
        }
        let leftovers = Leftovers::new(reader, rows, [item, column]);
        for owner in
            leftovers.owners(drops == Some(Drops::One) && percent == 100.0).into_iter().filter(|_| name.is_none())
        {
            choose_table(reader, owner)?;
        }
        leftovers.refuse_other_rules()?;
        match leftovers.quantities() {
            Some((question, true)) => return Err(question),
            doubt => self.unread_quantity = self.unread_quantity.take().or(doubt.map(|(question, _)| question)),
        }
        let (quantities, rolls) = (
            reader.quantity_columns([item, column]),
            reader.roles.columns(Role::Rolls).pop().filter(|&own| own != column),
        );
        let mut lines = Vec::new();
        for (row, chance) in rows.iter().zip(of_rows) {
            let gives = self.gives(row, depth)?;
            let quantity = match (reader.quantity(row, &quantities), gives) {
                (Err(error), Gives::Item(_)) if !may_be_none(row, &quantities) => {
                    self.unread_quantity.get_or_insert(error);
                    DropQuantity::ONE
                }
                (quantity, _) => quantity?,
            };
            let in_rolls = |error: ReadError| error.about("its number of rolls: ").on_line(row.line);
            let rolls = rolls
                .map_or(Ok(DropQuantity::ONE), |column| reader.written_quantity(row.cell(column)))
                .map_err(in_rolls)?;
            if *rolls.span.end() > MOST_ROLLS || matches!(gives, Gives::Table(_)) && *quantity.span.end() > MOST_ROLLS {
                return Err(in_rolls(ReadError::new(format!("it is past the limit of {MOST_ROLLS}"))));
            }
            lines.push(DropLine { chance, gives, quantity, rolls });
        }
        // If all its rows are rolled as often, it is the table that is rolled so often.
        let mut shared = lines.first().map_or(DropQuantity::ONE, |line| line.rolls.clone());
        if lines.iter().all(|line| line.rolls == shared) {
            lines.iter_mut().for_each(|line| line.rolls = DropQuantity::ONE);
        } else if drops == Some(Drops::Each) {
            shared = DropQuantity::ONE;
        } else {
            let each = drops
                .is_none()
                .then(|| Clarification::Drops(Drops::Each).means("each row is rolled by itself, so many times"));
            let ignored = (!reader.roles.is_given(Role::Rolls))
                .then(|| reader.roles.offer(&[(Role::Rolls, None)], "that column doesn't count"));
            return Err(ask(
                "its rows have different numbers of rolls, which one draw can't give",
                each.into_iter().chain(ignored),
            ));
        }
        self.read.push(Sheet { lines, drops, rolls: shared });
        Ok(self.read.len() - 1)
    }

    fn gives(&mut self, row: &'a Row, depth: usize) -> Result<Gives, ReadError> {
        let (reader, written) = (self.reader, row.text(self.item));
        if row.cell(self.item).is_absent() {
            return Err(ReadError::at(row.line, "this row has no name"));
        }
        if self.amount.0 == Role::Roll
            && ["roll", "reroll", "re"].iter().any(|first| words(written).first().is_some_and(|own| own == first))
            && written.to_lowercase().contains("roll")
        {
            return Err(ReadError::at(
                row.line,
                format!("{} is an instruction, and only items and the names of tables are read", quoted(written)),
            ));
        }
        let (name, is_marked) = inner_name(reader, row, written);
        let Some((name, rows)) = self.others.and_then(|others| others.tables.get_key_value(&same_value(name))) else {
            if let Some(others) = self.others.filter(|_| is_marked) {
                let hint = hint(name, &Vec::from_iter(others.tables.keys()));
                return Err(ReadError::at(row.line, format!("there is no table {}; {hint}", quoted(name))));
            }
            let item = self.items.insert_full(names::clean(written)).0;
            self.leaves.push((item, row));
            return Ok(Gives::Item(item));
        };
        let as_item = (!reader.roles.is_given(Role::Table))
            .then(|| reader.roles.offer(&[(Role::Table, None)], "it is an item, and no table rolls another"));
        let cause = match self.places.get(&**name) {
            Some(&Some(place)) => return Ok(Gives::Table(place)),
            _ if names::whole(name).is_some() && !is_marked && !reader.options.assumes(Assumption::Nested) => {
                let as_table = Clarification::Assume(Assumption::Nested).means("it is a roll on that table");
                let what = format!("is {name} an item, or the table with that number?");
                return Err(ask(what, as_item.into_iter().chain([as_table])).on_line(row.line));
            }
            Some(None) => format!("the tables nest in a circle: {} is rolled from within itself", quoted(written)),
            None if rows.is_empty() => format!("‹where› keeps no row of the table {}", quoted(written)),
            None if depth == DEEPEST => format!("the tables nest more than {DEEPEST} deep"),
            None => {
                self.places.insert(name, None);
                let place = self.read_rows(rows, Some(written), depth + 1)?;
                self.places.insert(name, Some(place));
                self.notes.push(format!("{} was taken for a roll on the table of that name", quoted(written)));
                return Ok(Gives::Table(place));
            }
        };
        Err(ask(cause, as_item).on_line(row.line))
    }

    /// A table whose chances fall short of 1 is read as `undecided` says.
    pub fn rolls(&self, undecided: Drops) -> Rolls {
        let (mut all, mut of_tables) = (Rolls::default(), Vec::<RollId>::new());
        let repeated = |all: &mut Rolls, DropQuantity { draws, span }: &DropQuantity, gives: Result<Symbol, RollId>| {
            let once = all
                .add(gives.map_or_else(|roll| Roll::Times(span.clone(), roll), |item| Roll::Stack(item, span.clone())));
            all.add(Roll::Times(*draws..=*draws, once))
        };
        for Sheet { lines, drops, rolls } in &self.read {
            let (mut drawn, mut apart) = (Vec::new(), Vec::new());
            for DropLine { chance, gives, quantity, rolls } in lines {
                let gives = match *gives {
                    Gives::Item(item) => Ok(item),
                    Gives::Table(place) => Err(of_tables[place]),
                };
                let row = (chance.clone(), repeated(&mut all, quantity, gives));
                if drops.unwrap_or(undecided) == Drops::One {
                    drawn.push(row);
                } else {
                    let once = all.add(Roll::OneOf(vec![row]));
                    apart.push(repeated(&mut all, rolls, Err(once)));
                }
            }
            let once = all.add(if apart.is_empty() { Roll::OneOf(drawn) } else { Roll::Each(apart) });
            of_tables.push(repeated(&mut all, rolls, Err(once)));
        }
        all
    }
}

/// The table that a row may name, and whether it says that it names one: `@gems`, `table:gems`, or `table` as its type.
fn inner_name<'t>(reader: &LootReader, row: &Row, written: &'t str) -> (&'t str, bool) {
    let is_typed = |column: usize| {
        row.text(column).eq_ignore_ascii_case("table")
            && ["type", "kind"].contains(&&*words(reader.table.heading(column)).concat())
    };
    match written.strip_prefix('@').or(written.strip_prefix("table:")) {
        Some(name) => (name.trim(), true),
        None => (written, (0..row.len()).any(is_typed)),
    }
}

/// The rows of several monsters are not one table, unless a condition has put them together.
pub(super) fn choose_table(reader: &LootReader, column: usize) -> Result<(), ReadError> {
    let table = reader.table;
    let names =
        IndexSet::<&str>::from_iter(table.rows.iter().map(|row| row.text(column)).filter(|name| !name.is_empty()));
    if names.len() < 2 || reader.options.conditions.iter().any(|condition| is_about(condition, table, column)) {
        return Ok(());
    }
    let offer = |name: &&str| {
        Clarification::Where(format!("{}={name}", table.reference(column))).means(format!("it is {}", quoted(name)))
    };
    let all = (!reader.roles.is_given(Role::Table))
        .then(|| reader.roles.offer(&[(Role::Table, None)], "all the rows are one table"));
    let rest = Vec::from_iter(names.iter().skip(MOST_OFFERED));
    let rest = if rest.is_empty() { String::new() } else { format!(" Beside those below, it has {}.", list(&rest)) };
    let what = format!("{} names {} tables; which is rolled?{rest}", table.called(column), names.len());
    Err(ask(what, names.iter().take(MOST_OFFERED).map(offer).chain(all)))
}
