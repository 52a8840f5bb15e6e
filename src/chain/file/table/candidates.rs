//! Every way in which rows of cells might hold a chain.

use indexmap::IndexSet;

use super::edges::{StepColumns, StepList};
use super::headings;
use super::matrix::Matrix;
use super::{Record, TOP_ROWS, count_up, has_entry, holds_words, is_entry, numbers_rows, usual_width};
use crate::chain::file::draft::Draft;
use crate::chain::file::{Layout, ReadError, ReadOptions, names};
use crate::input::numerals::NumberStyle;

/// What speaks for a reading, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grounds {
    /// It doesn't fit, and is kept only to say why not.
    Misfit,
    /// It is possible, but such tables seldom look like this.
    Loose,
    /// The table has the shape for it.
    Shape,
    /// The table says so: its header names from and to, or names the rows.
    Names,
}

enum Form<'a> {
    Matrix(Matrix<'a>),
    Steps(StepList<'a>),
    /// A list of steps that can't be read, with the cause.
    BadSteps(ReadError),
}

pub(super) struct Reading<'a> {
    form: Form<'a>,
    /// The rows above the table.
    titles: usize,
    pub grounds: Grounds,
}

impl Reading<'_> {
    /// The layout that picks this reading from among others.
    pub fn layout(&self) -> Layout {
        match &self.form {
            Form::Matrix(matrix) if matrix.is_matched() => Layout::Labelled,
            Form::Matrix(_) => Layout::Matrix,
            Form::Steps(_) | Form::BadSteps(_) => Layout::Edges,
        }
    }

    pub fn suits(&self, layout: Layout) -> bool {
        (self.layout() == Layout::Edges) == (layout == Layout::Edges)
    }

    pub fn read(
        &self,
        rows: &[Record],
        states: &IndexSet<String>,
        style: NumberStyle,
        options: &ReadOptions,
    ) -> Result<Draft, ReadError> {
        let mut draft = match &self.form {
            Form::Matrix(matrix) => matrix.read(rows, style, options)?,
            Form::Steps(steps) => steps.read(states, style, options)?,
            Form::BadSteps(error) => return Err(error.clone()),
        };
        let lost = rows[..self.titles].iter().find(|row| has_entry(row));
        draft
            .notes
            .extend(lost.map(|row| format!("line {} was taken for a title, though it holds a number", row.line)));
        Ok(draft)
    }
}

/// The likeliest come first among those on equal grounds.
pub(super) fn all<'a>(rows: &'a [Record], options: &ReadOptions) -> Vec<Reading<'a>> {
    // No header comes after a row that is as full as the last one and holds a number.
    let is_data = |row: &Record| {
        has_entry(row) && row.filled() > 2 && rows.last().is_some_and(|last| row.filled() >= last.filled())
    };
    let tops = 0..rows.iter().take(TOP_ROWS).position(is_data).map_or(rows.len().min(TOP_ROWS), |first| first + 1);
    let steps = tops.clone().find_map(|top| named_steps(rows, top));
    // Under a header of from and to, a row with a number is a step.
    let tops = tops.filter(|&top| !has_entry(&rows[top]) || steps.as_ref().is_none_or(|steps| steps.titles >= top));
    let mut readings = tops.map(|top| named_matrix(rows, top)).find(|found| !found.is_empty()).unwrap_or_default();
    if readings.is_empty() || options.layout == Some(Layout::Edges) {
        readings.extend(steps);
    }
    match first_data_row(rows) {
        Some(top) => {
            readings.extend(matrices(rows, top, options));
            readings.extend(step_lists(rows, top, options));
        }
        None => readings.extend(pairs_of_words(rows, options)),
    }
    readings
}

/// Titles and headers begin with a word, and have no number or are shorter than the table.
fn first_data_row(rows: &[Record]) -> Option<usize> {
    let length = rows.last()?.len();
    let opens_with_entry = |row: &Record| is_entry(row.cell(0));
    let remarks = rows.iter().take_while(|row| !opens_with_entry(row) && row.filled() <= 2).count();
    let top = if rows.get(remarks).is_some_and(|row| !has_entry(row)) { remarks } else { 0 };
    (top..rows.len()).find(|&at| has_entry(&rows[at]) && (opens_with_entry(&rows[at]) || rows[at].len() >= length))
}

/// A matrix whose header, at `top`, names its rows.
fn named_matrix(rows: &[Record], top: usize) -> Vec<Reading<'_>> {
    let (header, body) = (&rows[top], &rows[top + 1..]);
    let Some(last) = body.last() else { return Vec::new() };
    // A lone word above a wider table is its title, or the name of its columns' axis.
    if header.len() == 1 && last.width() > 2 {
        return Vec::new();
    }
    // A row of numbers is a header here only if its corner is left out, or is no number.
    if is_entry(header.cell(0)) && header.len() + 1 != last.len() {
        return Vec::new();
    }
    let columns = (0..last.len()).filter(|&column| column == 0 || holds_words(body, column) && !holds_words(body, 0));
    let mut matrices = columns.take(TOP_ROWS).map(|column| Matrix::new(Some(header), body, Some(column)));
    let Some((matched, by_place)) = matrices.find_map(|matrix| Some((matrix.matched()?, matrix))) else {
        return Vec::new();
    };
    // Row numbers may match the columns' names by accident.
    let rival = (by_place.is_square() && by_place.has_row_numbers() && !matched.has_same_names()).then_some(by_place);
    let reading = |matrix| Reading { form: Form::Matrix(matrix), titles: top, grounds: Grounds::Names };
    rival.into_iter().chain([matched]).map(reading).collect()
}

/// Steps whose header, at `top`, has a from and a to.
fn named_steps(rows: &[Record], top: usize) -> Option<Reading<'_>> {
    let (header, body) = (&rows[top], &rows[top + 1..]);
    let columns = match StepColumns::named_by(header, body)? {
        Ok(columns) => columns,
        Err(error) if is_square_of_entries(body) => {
            return Some(Reading { form: Form::BadSteps(error), titles: top, grounds: Grounds::Misfit });
        }
        Err(error) => return Some(Reading { form: Form::BadSteps(error), titles: top, grounds: Grounds::Names }),
    };
    let steps = StepList { header: Some(header), body, columns };
    // A matrix's states may be called start and end.
    let may_be_states = is_square_of_entries(body) && !headings::head_steps(&Vec::from_iter(header.cells()));
    let grounds = if may_be_states { steps.grounds() } else { Grounds::Names };
    (!steps.names_a_state(header)).then_some(Reading { form: Form::Steps(steps), titles: top, grounds })
}

fn is_square_of_entries(body: &[Record]) -> bool {
    let width = usual_width(body);
    let is_square = width == body.len() || width == body.len() + 1 && numbers_rows(body, 0);
    is_square && (0..width).all(|column| !holds_words(body, column))
}

/// The row above `top`, if it has no numbers and is wide enough to be a header.
fn header_above(rows: &[Record], top: usize) -> Option<&Record> {
    let body = &rows[top..];
    let corner = usize::from(holds_words(body, 0) || numbers_rows(body, 0));
    rows[..top].last().filter(|row| row.filled() + corner >= usual_width(body) && !has_entry(row))
}

/// Matrices whose numbers begin at `top`, or just after it if that row labels the columns with numbers.
fn matrices<'a>(rows: &'a [Record], top: usize, options: &ReadOptions) -> Vec<Reading<'a>> {
    let (header, body) = (header_above(rows, top), &rows[top..]);
    let (first, rest) = (&body[0], &body[1..]);
    let has_row_names = holds_words(body, 0);
    let plain = Matrix::new(header, body, has_row_names.then_some(0));
    let mut found = vec![(plain.clone(), Grounds::Shape)];
    let is_index =
        numbers_rows(body, 0) || header.is_some() && body.iter().all(|row| names::whole(row.cell(0)).is_some());
    if is_index && !holds_words(body, body.len()) && (body.len() > 1 || header.is_some()) {
        found.push((Matrix::new(header, body, Some(0)), Grounds::Shape));
    }
    if header.is_none() && rest.len() > 1 {
        let labels = || first.cells().take(first.width());
        if count_up(labels()) {
            found.push((Matrix::new(Some(first), rest, holds_words(rest, 0).then_some(0)), Grounds::Shape));
        }
        let both = Matrix::new(Some(first), rest, Some(0));
        if first.cell(0).is_empty() && count_up(labels().skip(1)) {
            found.push((both, Grounds::Names));
        } else if let Some(matched) = both.matched().filter(Matrix::has_same_names) {
            // A symmetric matrix of counts also has its first row down its side.
            let is_likely =
                count_up(labels().skip(1)) || !options.normalise || options.layout == Some(Layout::Labelled);
            found.push((matched, if is_likely { Grounds::Shape } else { Grounds::Loose }));
        }
    }
    found.retain(|(matrix, _)| matrix.is_square() && !(has_row_names && holds_words(body, 1)));
    if found.is_empty() {
        found.push((plain, Grounds::Misfit));
    }
    found.into_iter().map(|(matrix, grounds)| Reading { form: Form::Matrix(matrix), titles: top, grounds }).collect()
}

/// Lists of from, to and perhaps a chance, in that order, which begin about `top` and may follow row numbers.
fn step_lists<'a>(rows: &'a [Record], top: usize, options: &ReadOptions) -> Vec<Reading<'a>> {
    let (mut header, mut top) = (header_above(rows, top), top);
    // A data frame without names for its columns numbers them.
    let (first, rest) = (&rows[top], &rows[top + 1..]);
    let has_corner = first.cell(0).is_empty();
    if count_up(first.cells().skip(usize::from(has_corner))) && !rest.is_empty() && (has_corner || holds_words(rest, 0))
    {
        (header, top) = (Some(first), top + 1);
    }
    let body = &rows[top..];
    let width = usual_width(body);
    let lacks_corner = header.is_some_and(|header| header.cell(0).is_empty() || header.width() < width);
    let mut readings = Vec::new();
    for skipped in 0..2 {
        let is_possible = match skipped {
            0 => !lacks_corner || holds_words(body, 0),
            _ => numbers_rows(body, 0) || lacks_corner && !holds_words(body, 0),
        };
        let is_forced = skipped == 0 && options.layout == Some(Layout::Edges) && width > 4;
        if !(is_possible && (2 + skipped..=3 + skipped).contains(&width) || is_forced) {
            continue;
        }
        let mut steps = StepList { header, body, columns: StepColumns::in_order(skipped, width.min(3 + skipped)) };
        // A first step whose chance is not a number looks like a header, but it names a state.
        if rows[..top].last().is_some_and(|row| row.filled() > 1 && !has_entry(row) && steps.names_a_state(row)) {
            (steps.header, steps.body) = (None, &rows[top - 1..]);
        }
        readings.extend(by_shape(steps, rows.len() - steps.body.len() - usize::from(steps.header.is_some()), options));
    }
    readings
}

/// Rows of two words. The first is a header if neither of its words comes again.
fn pairs_of_words<'a>(rows: &'a [Record], options: &ReadOptions) -> Option<Reading<'a>> {
    let top = rows.iter().position(|row| row.filled() > 1)?;
    let below = StepList { header: Some(&rows[top]), body: &rows[top + 1..], columns: StepColumns::in_order(0, 2) };
    if usual_width(below.body) != 2 {
        return None;
    }
    let steps =
        if below.names_a_state(&rows[top]) { StepList { header: None, body: &rows[top..], ..below } } else { below };
    by_shape(steps, top, options)
}

fn by_shape<'a>(mut steps: StepList<'a>, titles: usize, options: &ReadOptions) -> Option<Reading<'a>> {
    let heading = |column| steps.heading(column).unwrap_or_default();
    if headings::are_reversed(heading(steps.columns.from), heading(steps.columns.to)) {
        std::mem::swap(&mut steps.columns.from, &mut steps.columns.to);
    }
    let (form, grounds) = match steps.grounds() {
        Grounds::Misfit if options.layout == Some(Layout::Edges) => (Form::Steps(steps), Grounds::Loose),
        Grounds::Misfit if holds_words(steps.body, steps.columns.to) && steps.columns.value.is_some() => {
            let cause = "no name in the second column is also in the first, so these rows don't look like a chain's steps; if they are from, to and chance, add ‹layout=edges›";
            (Form::BadSteps(ReadError::at(steps.body[0].line, cause)), Grounds::Loose)
        }
        Grounds::Misfit => return None,
        grounds => (Form::Steps(steps), grounds),
    };
    Some(Reading { form, titles, grounds })
}
