//! Tables with a row for each step: from, to, and a chance or a count.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::candidates::Grounds;
use super::headings::{self, CHANCE, COUNT, OTHER};
use super::totals::{self, is_total, without_margins};
use super::{Record, TOP_ROWS, has_entry, has_large_numbers, holds_words, is_entry, numbers_rows, rivals};
use crate::chain::file::costs::{self, DraftCosts};
use crate::chain::file::draft::Draft;
use crate::chain::file::{ReadError, ReadOptions, names};
use crate::exact::Fraction;
use crate::input::numerals::{NumberStyle, is_blank};
use crate::input::text::quoted;

/// Whether rows look like steps is judged on this many of them.
pub(super) const SAMPLE_ROWS: usize = 10_000;

/// Which column holds what.
#[derive(Clone, Copy)]
pub(super) struct StepColumns {
    pub from: usize,
    pub to: usize,
    /// Without one, each row is a step seen once.
    pub value: Option<usize>,
    /// No row may be wider.
    width: usize,
}

impl StepColumns {
    /// From, to and, if there is room, the chance, after the `skipped` columns.
    pub fn in_order(skipped: usize, width: usize) -> Self {
        Self { from: skipped, to: skipped + 1, value: Some(skipped + 2).filter(|&value| value < width), width }
    }

    /// `None` unless `header` has a from and a to. An error if it leaves the column of chances in doubt.
    pub fn named_by(header: &Record, body: &[Record]) -> Option<Result<Self, ReadError>> {
        if has_entry(header) {
            return None;
        }
        let shift = missing_corner(header, body);
        let titles: Vec<&str> = std::iter::repeat_n("", shift).chain(header.cells()).collect();
        let (from, to) = headings::from_and_to(&titles)?;
        let width = header.width() + shift;
        // A title such as "from here to there" has those words too, but it is not as wide as its table.
        if !body.iter().take(TOP_ROWS).any(|row| row.width() <= titles.len() && row.len() >= width) {
            return None;
        }
        let others = (0..width).filter(|&column| column != from && column != to && !titles[column].is_empty());
        let named =
            |words: &[&str]| others.clone().filter(|&column| headings::has_word(titles[column], words)).collect();
        let is_index = |column: usize| column < from.min(to) && numbers_rows(body, column);
        let unknown = others.clone().filter(|&column| !headings::has_word(titles[column], &OTHER) && !is_index(column));
        let numeric = unknown.clone().filter(|&column| !holds_words(body, column)).collect();
        let last = unknown.filter(|&column| column > from.max(to)).collect();
        let choices: [Vec<usize>; 4] = [named(&CHANCE), named(&COUNT), numeric, last];
        let mut choice = choices.into_iter().find(|columns| !columns.is_empty()).unwrap_or_default();
        if choice.iter().any(|&column| headings::words(titles[column]).len() == 1) {
            choice.retain(|&column| {
                headings::words(titles[column]).len() == 1 || !headings::has_word(titles[column], &OTHER)
            });
        }
        if let [first, second, ..] = choice[..] {
            let (first, second) = (quoted(titles[first]), quoted(titles[second]));
            let cause = format!("the chances could be in {first} or in {second}; name just one 'probability'");
            return Some(Err(ReadError::at(header.line, cause)));
        }
        Some(Ok(Self { from, to, value: choice.first().copied(), width }))
    }
}

/// 1 if the header has no cell above the row numbers, as when R or pandas prints a table.
fn missing_corner(header: &Record, body: &[Record]) -> usize {
    let is_indexed = |row: &Record| row.width() == header.len() + 1 && names::whole(row.cell(0)).is_some();
    usize::from(body.iter().take(TOP_ROWS).all(is_indexed) && (numbers_rows(body, 0) || holds_words(body, 1)))
}

#[derive(Clone, Copy)]
pub(super) struct StepList<'a> {
    pub header: Option<&'a Record>,
    pub body: &'a [Record],
    pub columns: StepColumns,
}

impl<'a> StepList<'a> {
    pub fn heading(&self, column: usize) -> Option<&'a str> {
        let header = self.header?;
        Some(header.cell(column.checked_sub(missing_corner(header, self.body))?)).filter(|cell| !cell.is_empty())
    }

    /// The headed columns that hold neither an end nor the chance.
    pub fn other_columns(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let StepColumns { from, to, value, width } = self.columns;
        (0..width)
            .filter(move |&column| column != from && column != to && Some(column) != value)
            .filter_map(|column| Some((column, self.heading(column)?)))
    }

    fn ends(&self, row: &'a Record) -> [&'a str; 2] {
        [row.cell(self.columns.from), row.cell(self.columns.to)]
    }

    pub fn states(&self) -> IndexSet<&'a str, FxBuildHasher> {
        self.body.iter().flat_map(|row| self.ends(row)).collect()
    }

    /// Whether `row` has one of the states where they belong, and so is a step and no header.
    pub fn names_a_state(&self, row: &Record) -> bool {
        let own = [row.cell(self.columns.from), row.cell(self.columns.to)];
        let mut states = self.body.iter().take(SAMPLE_ROWS).flat_map(|step| self.ends(step));
        states.any(|state| !state.is_empty() && own.contains(&state))
    }

    /// How much the rows look like steps: in a chain, the states that steps go to are those that they come from.
    pub fn grounds(&self) -> Grounds {
        let sources: FxHashSet<_> = self.body.iter().map(|row| names::plain(row.cell(self.columns.from))).collect();
        let sample = &self.body[..self.body.len().min(SAMPLE_ROWS)];
        let recurring = sample.iter().filter(|row| sources.contains(&names::plain(row.cell(self.columns.to)))).count();
        let has_value = self.columns.value.is_some();
        let is_fan = sources.len() == 1 && has_value && self.header.is_none();
        if sample.iter().any(|row| !is_entry(row.cell(self.columns.to)) && !row.cell(self.columns.to).is_empty())
            && sample.iter().any(|row| !is_entry(row.cell(self.columns.from)))
        {
            let is_fit = if has_value { recurring > 0 || is_fan } else { 3 * recurring >= sample.len() };
            return if is_fit { Grounds::Shape } else { Grounds::Misfit };
        }
        let numbers = |row| self.ends(row).map(names::whole);
        let Some(steps) = sample.iter().map(numbers).map(|[from, to]| from.zip(to)).collect::<Option<Vec<_>>>() else {
            return Grounds::Misfit;
        };
        // Numbers that are states have no gaps, and a list of chances has no zeros and no step twice.
        let states: FxHashSet<i64> = steps.iter().flat_map(|&(from, to)| [from, to]).collect();
        let first = i64::from(!states.contains(&0));
        let has_no_gap = states.iter().all(|state| (first..first + states.len() as i64).contains(state));
        let is_tidy = match self.columns.value {
            Some(value) => {
                steps.iter().collect::<FxHashSet<_>>().len() == steps.len()
                    && sample.iter().all(|row| names::whole(row.cell(value)) != Some(0))
            }
            None => steps.len() > 2,
        };
        match has_no_gap && is_tidy {
            true => Grounds::Shape,
            false if 3 * recurring >= sample.len() || is_fan && sample.len() > 1 => Grounds::Loose,
            false => Grounds::Misfit,
        }
    }

    /// States come in the order of `known`, then as they first appear, or by size if they are all whole numbers.
    pub fn read(
        &self,
        known: &IndexSet<String>,
        style: NumberStyle,
        options: &ReadOptions,
    ) -> Result<Draft, ReadError> {
        let StepColumns { from, to, value, .. } = self.columns;
        let counts = value.filter(|_| options.normalise && self.states().into_iter().any(is_total));
        let plain = counts.and_then(|counts| without_margins(self.body, [from, to], counts));
        let body = plain.as_deref().unwrap_or(self.body);
        let known = known.iter().filter(|name| plain.is_none() || !is_total(name)).cloned().collect();
        let mut draft = StepList { body, ..*self }.read_all(known, style, options.cost.as_deref())?;
        draft.notes.extend(counts.and_then(|_| match self.body.len() - body.len() {
            0 => totals::doubt(&draft.names),
            rows => Some(format!("the rows of totals were passed over, {rows} in all")),
        }));
        if let Some(value) = value.filter(|_| has_large_numbers(options)) {
            draft.doubt_about_points = style.doubt(body.iter().map(|row| row.cell(value)));
        }
        draft.notes.extend(rivals::doubt_about_ends(self, options));
        Ok(draft)
    }

    fn read_all(&self, known: IndexSet<String>, style: NumberStyle, cost: Option<&str>) -> Result<Draft, ReadError> {
        let columns = self.columns;
        let is_total =
            |row: &Record| names::is_one_of(row.cell(0), &["total", "sum"]) && row.cell(columns.to.max(1)).is_empty();
        let body = self.body.split_last().filter(|(last, _)| is_total(last)).map_or(self.body, |(_, rest)| rest);
        // One column of a data frame may hold floats where the other holds integers.
        let are_numbers =
            known.is_empty() && body.iter().flat_map(|row| self.ends(row)).all(|name| names::whole(name).is_some());
        let name = |cell| if are_numbers { names::plain(cell).into_owned() } else { names::clean(cell) };
        let (mut states, mut steps) = (known, Vec::with_capacity(body.len()));
        for row in body {
            check_row(row, columns)?;
            steps.push(self.ends(row).map(|cell| states.insert_full(name(cell)).0));
        }
        let mut order: Vec<usize> = (0..states.len()).collect();
        if are_numbers {
            order.sort_by_cached_key(|&state| names::whole(&states[state]));
        }
        let mut places = vec![0; order.len()];
        for (place, &state) in order.iter().enumerate() {
            places[state] = place;
        }

        let mut draft = Draft::named(order.iter().map(|&state| states[state].clone()).collect());
        let value = |row| columns.value.map_or("1", |column| Record::cell(row, column));
        let style = style.shown_by(body.iter().map(value));
        for (row, &[from, to]) in body.iter().zip(&steps) {
            let number = style.plain(value(row)).map_err(|cause| ReadError::at(row.line, cause))?;
            draft.push(places[from], places[to], &number, row.line)?;
        }
        if let Some(wanted) = cost {
            let steps = body.iter().zip(&steps).map(|(row, &[from, to])| (row, (places[from], places[to])));
            draft.costs = Some(self.costs(wanted, steps, style, &mut draft.notes)?);
        }
        let mut seen = FxHashSet::default();
        let repeat = body.iter().zip(&steps).find(|(_, step)| !seen.insert(*step)).map(|(row, _)| row.line);
        draft.notes.extend(match columns.value {
            Some(_) => repeat
                .filter(|_| cost.is_none())
                .map(|line| format!("steps that are listed more than once, as on line {line}, were added up")),
            None => Some("there is no column of chances or counts, so each row counts as one step".to_owned()),
        });
        // Steps that come again may be a log of moves, whose other column is a player's number or a duration.
        let heading = columns.value.and_then(|column| self.heading(column)).filter(|_| repeat.is_some());
        if let Some(heading) = heading.filter(|heading| !headings::names_weights(heading)) {
            let cure = "if each row counts once, leave that column out";
            draft.notes.push(format!("{} was taken for the steps' weights; {cure}", quoted(heading)));
        }
        draft.reading = self.in_words(body.len());
        Ok(draft)
    }

    /// Two rows may join the same states at different prices.
    fn costs(
        &self,
        wanted: &str,
        steps: impl Iterator<Item = (&'a Record, (usize, usize))>,
        style: NumberStyle,
        notes: &mut Vec<String>,
    ) -> Result<DraftCosts, ReadError> {
        let StepColumns { from, to, value, .. } = self.columns;
        let others = Vec::from_iter(self.other_columns());
        let headings: Vec<&str> = others.iter().map(|(_, heading)| *heading).collect();
        let (column, heading) = others[costs::choose(wanted, &headings, "column")?];
        let own_style = style.shown_by(self.body.iter().map(|row| row.cell(column)));
        let blank = self.body.iter().find(|row| is_blank(row.cell(column)) && row.cell(from) != row.cell(to));
        notes.extend(blank.map(|row| format!("empty cells of {}, as on line {}, cost 0", quoted(heading), row.line)));
        let mut found = DraftCosts::default();
        for (row, step) in steps {
            let fail = |cause| ReadError::at(row.line, format!("in the column {}, {cause}", quoted(heading)));
            let weight = costs::signed(value.map_or("1", |value| row.cell(value)), style).map_err(fail)?;
            let price = match row.cell(column) {
                cell if is_blank(cell) => Fraction::ZERO,
                cell => costs::signed(cell, own_style).map_err(fail)?,
            };
            if weight > Fraction::ZERO {
                found.of_steps.entry(step).or_default().push((weight, price));
            }
        }
        Ok(found)
    }

    fn in_words(&self, steps: usize) -> String {
        let called = |column| self.heading(column).map_or_else(|| format!("column {}", column + 1), quoted);
        let value = self.columns.value.map_or(String::new(), |column| format!(", weighted by {}", called(column)));
        let steps = if steps == 1 { "1 step".into() } else { format!("{steps} steps") };
        format!("a list of {steps} from {} to {}{value}", called(self.columns.from), called(self.columns.to))
    }
}

fn check_row(row: &Record, columns: StepColumns) -> Result<(), ReadError> {
    let needed = [
        (Some(columns.from), "the state it is from"),
        (Some(columns.to), "the state it goes to"),
        (columns.value, "its chance"),
    ];
    if let Some((_, what)) = needed.iter().find(|(column, _)| column.is_some_and(|column| row.cell(column).is_empty()))
    {
        return Err(ReadError::at(row.line, format!("this step lacks {what}")));
    }
    if row.width() > columns.width {
        let cause = format!("this row has {} cells, but the table has {} columns", row.width(), columns.width);
        return Err(ReadError::at(row.line, cause));
    }
    Ok(())
}
