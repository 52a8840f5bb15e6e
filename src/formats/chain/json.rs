//! A model in JSON or one of its relatives, as a table and what stands around it.

use rustc_hash::FxHashSet;

use super::{ChainDraft, TableShape, direction};
use crate::chain::NamedChain;
use crate::formats::table::json::{cell_of, cells_of, from_columns, from_items, from_split};
use crate::formats::table::nested::{Content, Node};
use crate::formats::table::{Cell, CellKind, Role, Row, Table, words};
use crate::formats::{Assumption, Layout, ReadError, ReadOptions, names};
use crate::input::text::quoted;

const BODY_KEYS: [&str; 7] = ["matrix", "transitionmatrix", "transitions", "p", "edges", "links", "items"];
const STATE_KEYS: [&str; 3] = ["states", "names", "labels"];
const START_KEYS: [&str; 4] = ["start", "init", "initial", "initialstate"];

#[derive(Default)]
pub struct JsonChainFile {
    pub table: Table,
    /// The states that it lists apart from its steps.
    states: Vec<String>,
    /// Whether it has each state's steps under the state's name.
    pub is_keyed: bool,
    /// Each with its line and its states.
    labels: Vec<(String, usize, Vec<String>)>,
}

impl JsonChainFile {
    /// A table with nothing around it.
    pub fn of(table: Table) -> Self {
        Self { table, ..Self::default() }
    }

    /// There are several `values` in a file with one on each line.
    pub fn new(values: &[Node], options: &ReadOptions) -> Result<Self, ReadError> {
        let (root, mut document) = (&values[0], Self::default());
        let is_flat = |node: &Node| node.is_list() && node.items().iter().all(|item| item.cell().is_some());
        let is_nested = |node: &Node| {
            node.items().iter().chain(node.pairs().iter().map(|(_, item)| item)).any(|item| item.cell().is_none())
        };
        if values.len() > 1 || is_flat(root) {
            document.table = from_items(&Vec::from_iter(values), options)?;
        } else if let Some(table) = from_split(root)? {
            document.table = table;
        } else if let Some(body) = find(root, &BODY_KEYS, &is_nested)? {
            if let Some(list) = find(root, &STATE_KEYS, &is_flat)? {
                document
                    .states
                    .extend(names::distinct(cells_of(list)?.into_iter().map(|name| (list.line, name.text)))?);
            }
            document.read_body(body, options)?;
            let start = find(root, &START_KEYS, &|_| true)?;
            if let Some(start) = start.filter(|start| start.cell().is_none()) {
                let cause = "the start must be one state; for a mixture, leave it out and give ‹from›";
                return Err(ReadError::at(start.line, cause));
            }
            let named = root.get("labels").into_iter().flat_map(Node::pairs).map(|(label, states)| (&**label, states));
            for (label, states) in start.map(|start| (NamedChain::START_LABEL, start)).into_iter().chain(named) {
                let cells = cells_of(states)?.into_iter().map(|cell| names::clean(cell.text));
                document.labels.push((names::clean(label), states.line, cells.collect()));
            }
        } else {
            document.read_body(root, options)?;
        }
        Ok(document)
    }

    fn read_body(&mut self, body: &Node, options: &ReadOptions) -> Result<(), ReadError> {
        let (pairs, items) = (body.pairs(), body.items());
        let keys = FxHashSet::from_iter(pairs.iter().map(|(key, _)| &**key));
        let inner = FxHashSet::from_iter(pairs.iter().flat_map(|(_, row)| row.pairs()).map(|(key, _)| &**key));
        let names = |keys: &FxHashSet<&str>, role: Role| keys.iter().any(|key| role.is_called(key));
        let is_row = |row: &Node, size: usize| {
            let is_state = |cell: Cell| cell.is_word() && self.states.iter().any(|state| state == cell.text);
            row.items().len() == size && row.items().iter().all(|item| item.cell().is_some_and(|cell| !is_state(cell)))
        };
        self.table = if !items.is_empty() && items.iter().all(|row| is_row(row, self.states.len()) && row.is_list()) {
            if items.len() != self.states.len() {
                let cause = format!("there are {} names for {} rows", self.states.len(), items.len());
                return Err(ReadError::at(body.line, cause));
            }
            labelled(body.line, self.states.iter().map(String::as_str).zip(items))?
        } else if body.is_list() {
            from_items(&Vec::from_iter(items), options)?
        } else if pairs.iter().all(|(_, value)| value.cell().is_some()) {
            let rows = pairs
                .iter()
                .map(|(name, value)| Row::new(value.line, [quoted_cell(name), value.cell().unwrap_or_default()]));
            Table { header: Some(Row::new(body.line, ["item", ""])), rows: rows.collect(), ..Table::default() }
        } else if !keys.is_disjoint(&inner) {
            return self.read_keyed(body, options);
        } else if [Role::From, Role::Weight, Role::Chance].iter().any(|&role| names(&inner, role)) {
            // Each object is a record, under its item's name or its row's number.
            let mut table = from_items(&Vec::from_iter(pairs.iter().map(|(_, record)| record)), options)?;
            let heading = if names(&inner, Role::Item) || names(&inner, Role::From) { "id" } else { "item" };
            let labels = [heading].into_iter().chain(pairs.iter().map(|(name, _)| &**name));
            for (row, label) in table.header.iter_mut().chain(&mut table.rows).zip(labels) {
                *row = Row::new(row.line, [quoted_cell(label)].into_iter().chain(row.cells()));
            }
            table
        } else {
            // As many lists of numbers as they are long are a matrix's rows, unless their keys are roles.
            let has_roles = keys.contains("from") || keys.contains("count") || options.layout == Some(Layout::Edges);
            let is_matrix = |frame: &Table| frame.rows.len() == keys.len() && !frame.holds_words(0) && !has_roles;
            match from_columns(body).filter(|frame| !is_matrix(frame)) {
                Some(frame) => frame,
                None => return self.read_keyed(body, options),
            }
        };
        Ok(())
    }

    /// `{"a": {"b": 1}, ..}`, or `{"a": [0, 1], ..}`.
    fn read_keyed(&mut self, body: &Node, options: &ReadOptions) -> Result<(), ReadError> {
        let (rows, remarks): (Vec<_>, Vec<_>) = body.pairs().iter().partition(|(_, row)| row.cell().is_none());
        let keys = names::distinct(rows.iter().map(|(name, row)| (row.line, name.trim())))?;
        if rows.iter().all(|(_, row)| row.is_list()) {
            self.table = labelled(body.line, rows.iter().map(|(name, row)| (&**name, row)))?;
        } else {
            for (from, row) in &rows {
                let Content::Object(steps) = &row.content else {
                    return Err(ReadError::at(row.line, format!("expected an object of steps for {}", quoted(from))));
                };
                names::distinct(steps.iter().map(|(to, chance)| (chance.line, to.trim())))?;
                for (to, chance) in steps {
                    self.table.rows.push(Row::new(chance.line, [quoted_cell(from), quoted_cell(to), cell_of(chance)?]));
                }
            }
            self.is_keyed = true;
        }
        self.table.notes.extend(
            remarks.iter().map(|(key, _)| format!("the key {} holds no steps, and was passed over", quoted(key))),
        );
        self.states.extend(keys);
        // pandas writes a whole matrix with its columns as the outer keys. Chances show their direction by their sums.
        let is_whole = rows.iter().all(|(_, row)| row.pairs().len() + row.items().len() == rows.len());
        match is_whole
            && options.normalise
            && !options.transpose
            && !options.assumes(Assumption::ByRows)
            && remarks.is_empty()
        {
            true => {
                Err(direction::question()
                    .about("each outer key is taken for a row, but pandas puts the columns there; "))
            }
            false => Ok(()),
        }
    }

    /// The chain in its table, which has this `shape`, with its notes and its labels.
    pub fn draft(&self, shape: TableShape, options: &ReadOptions) -> Result<ChainDraft, ReadError> {
        let mut draft = shape.draft(&self.table, &self.states, options)?;
        draft.reading.extend(self.table.sheet.iter().map(|sheet| format!(", on the sheet {}", quoted(sheet))));
        draft.notes.extend_from_slice(&self.table.notes);
        let known: indexmap::IndexSet<&String> = draft.names.iter().collect();
        for (label, line, states) in &self.labels {
            let unknown = |name: &str| ReadError::at(*line, format!("there is no state {}", quoted(name)));
            let places = states.iter().map(|name| known.get_index_of(name).ok_or_else(|| unknown(name)));
            draft.labels.push((label.clone(), places.collect::<Result<_, _>>()?));
        }
        Ok(draft)
    }
}

fn quoted_cell(text: &str) -> Cell<'_> {
    Cell { text, kind: CellKind::Quoted }
}

/// A matrix whose columns are in the order of its named rows.
fn labelled<'a>(line: usize, rows: impl Iterator<Item = (&'a str, &'a Node<'a>)> + Clone) -> Result<Table, ReadError> {
    let header = Row::new(line, [Cell::default()].into_iter().chain(rows.clone().map(|(text, _)| quoted_cell(text))));
    let row = |(text, row): (&'a str, &'a Node)| {
        Ok(Row::new(row.line, [quoted_cell(text)].into_iter().chain(cells_of(row)?)))
    };
    Ok(Table { header: Some(header), rows: rows.map(row).collect::<Result<_, ReadError>>()?, ..Table::default() })
}

/// The one value that `fits` under any of `keys`.
fn find<'a, 'b>(
    object: &'b Node<'a>,
    keys: &[&str],
    fits: &dyn Fn(&Node) -> bool,
) -> Result<Option<&'b Node<'a>>, ReadError> {
    let mut found = object.pairs().iter().filter(|(key, value)| keys.contains(&&*words(key).concat()) && fits(value));
    match (found.next(), found.next()) {
        (Some((first, _)), Some((second, value))) => Err(ReadError::at(
            value.line,
            format!("{} and {} say the same thing; keep one", quoted(first), quoted(second)),
        )),
        (first, _) => Ok(first.map(|(_, value)| value)),
    }
}
