//! Finds a table among a file's rows: without the comments, titles and footers around it, and with its header apart.

use super::roles::is_role_name;
use super::split::BLANKS;
use super::{Cell, Row, Table, counts_up, is_key, printed, row_number};
use crate::formats::question::{Clarification, ask};
use crate::formats::{Assumption, ReadError, ReadOptions, names};
use crate::input::text::{folded, quoted};

/// No more rows than this stand above a table.
const MOST_TITLES: usize = 20;

/// Whether a row is a comment. One such as `#hat,70` is so only if the user says that it is.
pub fn is_comment(row: &Row, options: &ReadOptions) -> bool {
    let Some(rest) = row.after_comment_mark() else { return false };
    let is_prose = row.filled() == 1 || rest.starts_with([' ', '#']) && !row.text(0).starts_with('%');
    options.chose(Assumption::Comments, Assumption::NoComments).unwrap_or(is_prose)
}

struct Framer<'a> {
    table: Table,
    options: &'a ReadOptions,
    is_name: &'a dyn Fn(&str) -> bool,
}

impl Table {
    /// Takes all that isn't data out of `rows`. Words that are `is_name` are data, as numbers are.
    pub fn framed(mut self, options: &ReadOptions, is_name: &dyn Fn(&str) -> bool) -> Result<Self, ReadError> {
        self.rows.retain(|row| !row.is_filler());
        self.indent = self.rows.iter().filter(|row| row.filled() > 1).map(Row::indent).min().unwrap_or(0);
        for row in self.rows.iter_mut().filter(|_| self.indent > 0) {
            *row = Row::new(row.line, row.cells().skip(self.indent.min(row.indent())));
        }
        let mut framer = Framer { table: self, options, is_name };
        framer.drop_comments().map_err(|error| error.showing(&framer.table))?;
        printed::join_blocks(&mut framer.table.rows);
        if framer.table.header.is_none() {
            framer.drop_titles();
            framer.take_header()?;
        }
        framer.drop_footer();
        Ok(framer.table)
    }
}

impl Framer<'_> {
    fn has_data(&self, row: &Row) -> bool {
        row.cells().any(|cell| cell.is_entry() || (self.is_name)(cell.text))
    }

    /// Whether the word `text` comes again below the row at `place`, in one of the `columns`.
    fn recurs(&self, text: &str, place: usize, columns: &[usize]) -> bool {
        let mut below = self.table.sample().iter().skip(place + 1);
        Cell::from(text).is_word() && below.any(|row| columns.iter().any(|&column| row.text(column) == text))
    }

    fn follows_gap(&self, place: usize) -> bool {
        self.table.rows[place].line > self.table.rows[place - 1].line + 1
    }

    fn drop_comments(&mut self) -> Result<(), ReadError> {
        let (Table { rows, separator, .. }, options) = (&self.table, self.options);
        // A matrix's header, or a step that leads there, shows that a row's first cell is a state's name.
        let is_state = |row: &Row| {
            let steps = rows.iter().take(super::SAMPLE_ROWS).map(|other| other.text(1));
            row.filled() > 1 && rows[0].texts().skip(1).chain(steps).any(|name| name == row.text(0))
        };
        let is_dropped = Vec::from_iter(rows.iter().map(|row| is_comment(row, options) && !is_state(row)));
        let kept = || rows.iter().zip(&is_dropped).filter(|(_, is_dropped)| !**is_dropped).map(|(row, _)| row);
        let is_marked = |row: &&Row| row.after_comment_mark().is_some() && !row.text(0).starts_with('%');
        let data = || kept().filter(|row| self.has_data(row));
        if options.chose(Assumption::Comments, Assumption::NoComments).is_none()
            && let Some(row) = data().filter(is_marked).find(|row| row.text(0).len() > 1 && !is_state(row))
            && !data().all(|row| is_marked(&row))
        {
            let as_data = Clarification::Assume(Assumption::NoComments).means("it is a row like the others");
            let readings = [as_data, Clarification::Assume(Assumption::Comments).means("such rows are to be left out")];
            return Err(ask(format!("is the row {} a comment?", quoted(row.text(0))), readings).on_line(row.line));
        }
        let first = is_dropped.iter().take_while(|is_dropped| **is_dropped).count();
        let header = rows.get(first).filter(|row| first > 0 && self.has_data(row) && !self.follows_gap(first));
        let header = header.and_then(|row| printed::commented_header(&rows[first - 1], row, *separator));
        self.table.header = header.filter(|header| !self.has_data(header) && !options.assumes(Assumption::NoHeader));
        let mut is_dropped = is_dropped.into_iter();
        self.table.rows.retain(|_| is_dropped.next() == Some(false));
        Ok(())
    }

    /// Titles are lone cells above a wider table, and rows that a later header plainly cuts off from it.
    fn drop_titles(&mut self) {
        let (rows, width) = (&self.table.rows, self.table.width());
        let roles = |row: &Row| row.texts().filter(|text| is_role_name(text)).count();
        let may_be_title = |place: usize| {
            let is_named_below = |text| self.recurs(text, place, &[0, 1]) && !is_role_name(text);
            let has_name = |text| (self.is_name)(text) && rows[place].filled() == 1;
            roles(&rows[place]) < 2 && !rows[place].texts().any(|text| is_named_below(text) || has_name(text))
        };
        let most = (0..rows.len().saturating_sub(1).min(MOST_TITLES)).take_while(|&place| may_be_title(place)).count();
        let is_header = |&top: &usize| {
            let (row, has_corner) = (&rows[top], rows[top].indent() == 1 && rows[top].filled() + 1 == width);
            let is_wordy = !self.has_data(row) && !(0..2).any(|column| self.recurs(row.text(column), top, &[column]));
            let is_over_data = rows.get(top + 1).is_some_and(|next| self.has_data(next));
            let is_cut_off = |title: usize| {
                rows[title].width() != width
                    || rows[title].filled() + 1 < width
                    || is_over_data && (title + 1..=top).any(|place| self.follows_gap(place))
                    || roles(row) >= width.min(2) && !self.has_data(&rows[title])
            };
            (is_wordy || has_corner && roles(&rows[top - 1]) == 0 && self.follows_gap(top) || roles(row) > 1)
                && row.filled() + 1 >= width
                && row.filled() >= width.min(2)
                && (0..top).all(is_cut_off)
        };
        let is_lone = |row: &&Row| width > 1 && row.filled() == 1 && (row.len() == 1 || !self.has_data(row));
        // Between blanks, the words of a title look like cells.
        let is_prose = |row: &&Row| self.table.separator == Some(BLANKS) && row.len() > width && roles(row) == 0;
        let lone = rows[..most].iter().take_while(|row| is_lone(row) || is_prose(row) && !self.has_data(row)).count();
        let top = (1..=most).rfind(is_header).unwrap_or(0).max(lone);
        let titles = Vec::from_iter(self.table.rows.drain(..top));
        self.table.title = Vec::from_iter(titles.iter().flat_map(Row::texts)).join(" ");
        if let Some(row) = titles.iter().find(|row| self.has_data(row)) {
            self.table.notes.push(format!("line {} was taken for a title, though it holds a number", row.line));
        }
        // R and pivot tables write the name of the columns' axis just above the header.
        if let Some(above) = titles.last().filter(|row| row.line + 1 == self.table.rows[0].line && row.filled() <= 2) {
            let is_title = above.width() == 1 && self.table.separator != Some(BLANKS);
            let is_sentence = self.table.separator == Some(BLANKS) && above.len() > 1;
            if !is_sentence && (!is_title || super::words(above.text(0)).len() == 1) {
                self.table.axes[1] = above.text(above.width() - 1).into();
            }
        }
    }

    /// Whether the first row has no cell over the rows' labels, as R and pandas print it.
    fn lacks_corner(&self) -> bool {
        let Some((first, body)) = self.table.sample().split_first() else { return false };
        let is_label = |row: &Row| {
            let is_number = names::whole(row_number(row.text(0))).is_some();
            is_number || first.texts().any(|heading| folded(heading) == folded(row.text(0)))
        };
        let is_named = is_role_name(first.text(0)) || is_key(first.text(0));
        let is_spaced = self.table.separator == Some(BLANKS) && !is_named;
        let has_words_next = body.iter().any(|row| !row.cell(1).is_number());
        let is_matrix = body.iter().all(|row| row.cells().skip(1).all(Cell::is_entry));
        2 * body.iter().filter(|row| row.len() == first.len() + 1 && row.width() == row.len()).count() > body.len()
            && (body.iter().all(is_label) || is_matrix && (is_spaced || body.iter().any(is_label)))
            && !(is_key(first.text(0)) && has_words_next)
    }

    /// Whether the first row holds headings. It `lacks_corner` if it is a cell short.
    fn has_header(&self, lacks_corner: bool) -> bool {
        // pandas prints the name of the rows' axis on a line of its own.
        let (first, body) = (&self.table.rows[0], &self.table.sample()[1..]);
        let body = &body[usize::from(body.len() > 1 && body[0].len() == 1 && first.len() > 1)..];
        let has_corner = lacks_corner || first.text(0).is_empty() && body.iter().all(|row| !row.text(0).is_empty());
        let is_unlike = |column: usize| {
            let has_words = body.iter().any(|row| row.cell(column).is_word());
            let own = first.cell(column);
            !body.is_empty() && !own.is_blank() && !own.may_be_missing() && own.is_word() != has_words
        };
        // The first step of a list has states that come again.
        let is_step = !lacks_corner && (self.recurs(first.text(0), 0, &[0, 1]) || self.recurs(first.text(1), 0, &[1]));
        let roles = first.texts().filter(|text| is_role_name(text)).count();
        let numbers = Vec::from_iter(first.cells().filter(|cell| cell.is_entry()).map(|cell| cell.text));
        let is_on_side = |label: &&&str| body.iter().any(|row| names::plain(row.text(0)) == names::plain(label));
        match numbers[..] {
            [] if has_corner || roles >= first.filled().min(2) => true,
            _ if is_step => false,
            _ if roles > 1 => true,
            // `sword,1O` is a slip, and a row of deals is no heading unless it stands over numbers.
            [] if first.len() == 2 && first.text(1).starts_with(char::is_numeric) && !first.text(1).contains(' ') => {
                roles > 0
            }
            [] => !self.has_data(first) || (0..first.len()).any(is_unlike),
            // pandas heads a column that has no name with 0.
            ["0"] if first.text(first.width() - 1) == "0" && first.width() > 1 => {
                !first.texts().any(|own| own != "0" && (self.is_name)(own))
            }
            _ => {
                let are_states = 2 * numbers.iter().filter(is_on_side).count() >= numbers.len();
                let has_names = has_corner && first.cells().any(Cell::is_word);
                has_names || (are_states || counts_up(numbers.into_iter())) && (has_corner || is_unlike(0))
            }
        }
    }

    fn take_header(&mut self) -> Result<(), ReadError> {
        let (shift, chosen) = (self.lacks_corner(), self.options.chose(Assumption::Header, Assumption::NoHeader));
        if self.table.rows.is_empty() || !chosen.unwrap_or_else(|| self.has_header(shift)) {
            return Ok(());
        }
        let first = self.table.rows.remove(0);
        let header = Row::new(first.line, shift.then(Cell::default).into_iter().chain(first.cells()));
        if let Some(again) = self.table.rows.iter().find(|row| row.texts().eq(first.texts()) && !self.has_data(row)) {
            return Err(ReadError::at(again.line, "this row repeats the headings; keep one table in each file"));
        }
        self.table.header = Some(header);
        printed::absorb_second_row(&mut self.table);
        Ok(())
    }

    /// A footer is a few lone words that an empty row parts from a wider table.
    fn drop_footer(&mut self) {
        let rows = &self.table.rows;
        let lone = rows.iter().rev().take_while(|row| row.filled() == 1 && !self.has_data(row)).count();
        let start = (rows.len() - lone..rows.len()).find(|&place| place > 0 && self.follows_gap(place));
        if let Some(start) = start.filter(|_| self.table.width() > 1) {
            self.table.notes.push(format!("line {} and what follows it were taken for a footer", rows[start].line));
            self.table.rows.truncate(start);
        }
    }
}
