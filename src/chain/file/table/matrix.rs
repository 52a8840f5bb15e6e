//! Tables with a row and a column for each state, named on both sides, on one, or on none.

use super::axes::Axes;
use super::direction::Direction;
use super::totals::{self, has_sum_in, has_total_row, is_total};
use super::{
    Record, TOP_ROWS, count_up, distinct, has_large_numbers, holds_words, is_entry, numbers_rows, usual_width,
};
use crate::chain::file::draft::Draft;
use crate::chain::file::{Layout, ReadError, ReadOptions, names};
use crate::input::numerals::{NumberStyle, is_blank};
use crate::input::suggest::did_you_mean;
use crate::input::text::quoted;

#[derive(Clone)]
pub(super) struct Matrix<'a> {
    header: Option<&'a Record>,
    /// The row under the header in which pandas names the rows' axis.
    axis: Option<&'a Record>,
    body: &'a [Record],
    has_total_row: bool,
    /// The column of the rows' names.
    side: Option<usize>,
    /// Present if columns go with rows by name, and not by place.
    axes: Option<Axes>,
}

/// The states, where their columns are, and how many cells a row has.
struct Placement {
    draft: Draft,
    /// Each is a state and its column.
    columns: Vec<(usize, usize)>,
    width: usize,
}

impl<'a> Matrix<'a> {
    /// Takes the columns in the rows' order.
    pub fn new(header: Option<&'a Record>, mut body: &'a [Record], side: Option<usize>) -> Self {
        let names_axis = |row: &&Record| {
            let name = names::folded(row.cell(0));
            let is_title = |header: &Record| header.cells().any(|title| names::folded(title) == name);
            row.width() == 1
                && !is_entry(row.cell(0))
                && body.len() > 1
                && header.is_some_and(|header| !is_title(header))
        };
        let axis = body.first().filter(names_axis);
        body = &body[usize::from(axis.is_some())..];
        let has_total_row = side.is_some_and(|side| has_total_row(header, body, side));
        Self { header, axis, body: &body[..body.len() - usize::from(has_total_row)], has_total_row, side, axes: None }
    }

    /// The same table with its columns found by name, if its header names enough of its rows.
    pub fn matched(&self) -> Option<Self> {
        let (header, side) = (self.header?, self.side?);
        let titles = self.titles();
        if self.body.len() > 4 * titles.len() + TOP_ROWS {
            return None;
        }
        let rows: Vec<&str> = self.body.iter().map(|row| row.cell(side)).collect();
        let axes = Axes::of(&rows, &Vec::from_iter(titles.iter().map(|&(_, title)| title)));
        let numeric = titles.iter().filter(|&&(column, _)| !holds_words(self.body, column)).count();
        let is_step = |row: &Record| !is_entry(row.cell(side + 1)) && rows.contains(&row.cell(side + 1));
        // A row of data has its own name among the others, or chances where the names should be.
        let is_data = self.shift() == 0 && !is_entry(header.cell(side)) && rows.contains(&header.cell(side))
            || titles.iter().any(|(_, title)| is_entry(title))
                && !header.cell(side).is_empty()
                && self.shift() == 0
                && 2 * axes.matches() <= rows.len();
        let is_named = axes.matches() > 0 && 3 * axes.matches() >= rows.len().min(titles.len());
        (is_named && !is_data && 2 * numeric >= titles.len() && !self.body.iter().take(TOP_ROWS).any(is_step))
            .then(|| Self { axes: Some(axes), ..self.clone() })
    }

    pub fn is_matched(&self) -> bool {
        self.axes.is_some()
    }

    /// Whether the rows and the columns have the same names, as they are written.
    pub fn has_same_names(&self) -> bool {
        let is_same = |axes: &Axes| axes.matches() == axes.rows.len().max(axes.columns.len()) && !axes.is_trimmed;
        self.axes.as_ref().is_some_and(is_same)
    }

    pub fn has_row_numbers(&self) -> bool {
        self.side.is_some_and(|side| numbers_rows(self.body, side))
    }

    pub fn is_square(&self) -> bool {
        self.is_matched() || self.entry_columns().len() == self.body.len()
    }

    /// 1 if the header has no corner cell, as R writes it.
    fn shift(&self) -> usize {
        let Some(header) = self.header.filter(|_| self.side == Some(0)) else { return 0 };
        let names_row = || self.body.iter().any(|row| names::folded(row.cell(0)) == names::folded(header.cell(0)));
        let is_short = header.width() < usual_width(self.body) && !header.cell(0).is_empty();
        usize::from(is_short && (header.width() == self.body.len() || header.len() < self.body[0].len() || names_row()))
    }

    /// The header's names, each with its column.
    fn titles(&self) -> Vec<(usize, &'a str)> {
        let cells = (self.shift()..).zip(self.header.into_iter().flat_map(Record::cells));
        cells.filter(|(column, name)| Some(*column) != self.side && !name.is_empty()).collect()
    }

    /// How many cells a row has. Without a header, rows may end in cells left empty for 0.
    fn width(&self) -> usize {
        let square = self.body.len() + usize::from(self.side.is_some());
        match (self.header, usual_width(self.body)) {
            (Some(header), _) => (header.width() + self.shift()).max(self.side.map_or(0, |side| side + 1)),
            (None, width) if width < square && self.body.iter().any(|row| row.len() == square) => square,
            (None, width) => width,
        }
    }

    /// The columns that are neither the rows' names, nor totals, nor remarks at the end.
    fn entry_columns(&self) -> Vec<usize> {
        let mut columns: Vec<usize> = (0..self.width()).filter(|&column| Some(column) != self.side).collect();
        let is_titled_total = self.titles().last().is_some_and(|(_, title)| is_total(title));
        if columns.len() == self.body.len() + 1 && (is_titled_total || holds_words(self.body, self.width() - 1)) {
            columns.pop();
        }
        columns
    }

    /// What the axes' names say: pandas' own, a corner such as `from\to`, or a corner and the word above, as R prints.
    fn direction(&self, rows: &[Record]) -> Direction {
        let Some(header) = self.header else { return Direction::ByRows };
        let corner = if self.side == Some(0) && self.shift() == 0 { header.cell(0) } else { "" };
        let of_pandas = self.axis.map(|axis| (axis.cell(0), corner));
        if let Some((down, across)) = of_pandas.or(corner.split_once(['\\', '/'])) {
            return Direction::of(down, across);
        }
        let above = rows.iter().take_while(|row| row.line < header.line).last();
        let above = above.filter(|row| row.filled() <= 2 && (row.width() > 1 || !row.cell(0).contains(' ')));
        Direction::under(corner, above.map_or("", |row| row.cell(row.width().saturating_sub(1))))
    }

    /// `rows` is the whole table, with what stands above the header.
    pub fn read(&self, rows: &[Record], style: NumberStyle, options: &ReadOptions) -> Result<Draft, ReadError> {
        let Placement { mut draft, columns, width } = match &self.axes {
            Some(axes) => self.place_by_names(axes, options)?,
            None => self.place_in_order()?,
        };
        let entries = self.body.iter().flat_map(|row| columns.iter().map(|&(_, column)| row.cell(column)));
        let style = style.shown_by(entries.clone());
        if has_large_numbers(options) {
            draft.doubt_about_points = style.doubt(entries);
        }
        let (needed, mut blank_line) = (columns.iter().map(|(_, column)| column + 1).max().unwrap_or(0), None);
        for (from, row) in self.body.iter().enumerate() {
            if row.len() < needed || row.width() > width {
                let named = usize::from(self.side.is_some());
                let (found, expected) = (row.width().max(row.len().min(needed)) - named, width - named);
                return Err(ReadError::at(
                    row.line,
                    format!("this row is ragged: it has {found} entries, not {expected}"),
                ));
            }
            for &(to, column) in &columns {
                match row.cell(column) {
                    "0" => {}
                    cell if is_blank(cell) => blank_line = blank_line.or(Some(row.line)),
                    cell => {
                        let number = style.plain(cell).map_err(|cause| ReadError::at(row.line, cause))?;
                        draft.push(from, to, &number, row.line)?;
                    }
                }
            }
        }
        draft.row_lines = self.body.iter().map(|row| row.line).collect();
        draft.notes.extend(blank_line.map(|line| format!("empty cells, as on line {line}, were read as 0")));
        draft.notes.extend(self.has_total_row.then(|| "the last row holds totals and was passed over".to_owned()));
        if options.normalise {
            draft.notes.extend(totals::doubt(&draft.names));
        }
        let of_names = self.axes.as_ref().map_or(Direction::ByRows, |axes| axes.direction.clone());
        match [self.direction(rows), of_names] {
            signs if signs.contains(&Direction::ByColumns) => draft.is_by_columns = true,
            // Chances show their direction by their sums.
            [Direction::Doubtful(sign), _] | [_, Direction::Doubtful(sign)]
                if options.normalise && !options.transpose =>
            {
                draft.notes.push(format!("{sign}; if the rows are where the steps lead, add ‹transpose›"));
            }
            _ => {}
        }
        let direction = if draft.is_by_columns || options.transpose { "column to row" } else { "row to column" };
        draft.reading =
            format!("a {} by {} matrix from {direction}, {}", self.body.len(), columns.len(), draft.reading);
        Ok(draft)
    }

    fn place_in_order(&self) -> Result<Placement, ReadError> {
        let (size, columns) = (self.body.len(), self.entry_columns());
        if columns.len() != size {
            let cause = format!("the matrix has {size} rows and {} columns, but a chain's is square", columns.len());
            return Err(ReadError::at(self.body[0].line, cause));
        }
        let titles: Vec<&str> = self.titles().into_iter().take(size).map(|(_, title)| title).collect();
        // R calls columns without names V1, X1 or [,1].
        let are_placeholders = count_up(titles.iter().map(|title| title.trim_matches(['V', 'X', '[', ',', ']'])));
        let (states, naming) = match (self.header, self.side) {
            (_, Some(side)) if !self.has_row_numbers() => {
                (distinct(self.body.iter().map(|row| (row.line, row.cell(side))))?, "with names down its side")
            }
            (Some(header), side) if side.is_none() || !are_placeholders => {
                let cells = columns.iter().map(|column| (header.line, header.cell(column - self.shift())));
                (
                    distinct(cells)?,
                    if side.is_some() { "with names on top and row numbers" } else { "with names on top" },
                )
            }
            (_, Some(side)) => {
                let numbers =
                    self.body.iter().map(|row| names::plain(row.cell(side).trim_matches(['[', ',', ']', ':'])));
                (numbers.map(String::from).collect(), "with row numbers")
            }
            _ => ((0..size).map(|state| state.to_string()).collect(), "with no names"),
        };
        let mut draft = Draft::named(states.into_iter().collect());
        draft.reading = naming.into();
        if self.header.is_some() && self.side.is_some() && !self.has_row_numbers() && !are_placeholders {
            draft.notes.push("the columns are not named as the rows are, so they were taken in the rows' order".into());
        }
        if size + usize::from(self.side.is_some()) < self.width() {
            draft.notes.push("the last column holds words or totals, and was passed over".into());
        }
        Ok(Placement { draft, columns: columns.into_iter().enumerate().collect(), width: self.width() })
    }

    /// A state may have only a row, if nothing enters it, or only a column, if nothing leaves it.
    fn place_by_names(&self, axes: &Axes, options: &ReadOptions) -> Result<Placement, ReadError> {
        let (titles, line) = (self.titles(), self.header.map_or(0, |header| header.line));
        let mut states = distinct(self.body.iter().zip(&axes.rows).map(|(row, name)| (row.line, name.as_str())))?;
        distinct(axes.columns.iter().map(|name| (line, name.as_str())))?;
        let mut state_of = vec![None; titles.len()];
        for (state, title) in axes.column_of.iter().enumerate().filter_map(|(state, title)| Some((state, (*title)?))) {
            state_of[title] = Some(state);
        }
        let (mut columns, mut notes, mut rowless) = (Vec::new(), Vec::new(), Vec::new());
        for ((&(column, title), name), state) in titles.iter().zip(&axes.columns).zip(state_of) {
            if state.is_none() && self.is_aside(column, title) {
                notes.push(format!("the column {} is not a state and was passed over", quoted(title)));
                continue;
            }
            rowless.extend(state.is_none().then_some(name));
            columns.push((state.unwrap_or_else(|| states.insert_full(name.clone()).0), column));
        }
        let digits = |name: &str| name.replace(|c: char| !c.is_numeric(), "");
        for state in (0..self.body.len()).filter(|&state| axes.column_of[state].is_none()) {
            let (name, line) = (&states[state], self.body[state].line);
            let alike: Vec<&&String> = rowless.iter().filter(|other| digits(other) == digits(name)).collect();
            // A square table whose row and column differ in name just where they cross has most likely one state there.
            let crossing =
                columns.get(state).filter(|(own, _)| *own >= self.body.len() && columns.len() == self.body.len());
            let hint =
                did_you_mean(name, &alike).or(crossing.map(|(own, _)| format!("did you mean {}?", states[*own])));
            if let Some(hint) = hint.filter(|_| options.layout != Some(Layout::Labelled)) {
                let cure = "If they are two states, add ‹layout=labelled›";
                return Err(ReadError::at(line, format!("the row {} has no column; {hint} {cure}", quoted(name))));
            }
            if self.body[state].filled() > 1 || !rowless.is_empty() {
                notes.push(format!("the row {} has no column, so nothing enters that state", quoted(name)));
            } else {
                return Err(ReadError::at(line, format!("the row {} has no column and no entries", quoted(name))));
            }
        }
        if let Some(name) = rowless
            .first()
            .filter(|_| !options.normalise && !options.transpose && axes.direction != Direction::ByColumns)
        {
            let cure = "add its row, or add ‹normalise› to make it absorbing";
            return Err(ReadError::at(line, format!("the column {} has no row; {cure}", quoted(name))));
        }
        let is_untitled = |column: &usize| {
            Some(*column) != self.side && titles.binary_search_by_key(column, |title| title.0).is_err()
        };
        let has_numbers = |column: usize| self.body.iter().any(|row| is_entry(row.cell(column)));
        if let Some(column) = (0..self.width()).filter(is_untitled).find(|&at| has_numbers(at) && !self.is_index(at)) {
            return Err(ReadError::at(line, format!("column {} has numbers but no name", column + 1)));
        }
        let mut draft = Draft::named(states.into_iter().collect());
        (draft.notes, draft.reading) = (notes, "with names on both sides".into());
        Ok(Placement { draft, columns, width: self.width() })
    }

    fn is_index(&self, column: usize) -> bool {
        Some(column) < self.side && numbers_rows(self.body, column)
    }

    /// Whether a column that no row names holds row numbers, remarks or totals, and so is no state.
    fn is_aside(&self, column: usize, title: &str) -> bool {
        let cells = || self.body.iter().map(|row| row.cell(column));
        let are_entries = cells().any(is_entry) && cells().all(|cell| is_entry(cell) || is_blank(cell));
        let is_last = column + 1 == self.width() && self.body.len() > 1;
        let are_sums = |side| is_last && self.body.iter().all(|row| has_sum_in(row, side, column));
        is_total(title) || !are_entries || self.is_index(column) || self.side.is_some_and(are_sums)
    }
}
