//! A table of how often each step was seen, as a list or as a matrix.

use std::io::Read;
use std::path::Path;

use super::TableShape;
use super::axes::Axes;
use super::ends::ColumnSamples;
use crate::formats::log::HEAD;
use crate::formats::source::FileContents;
use crate::formats::table::{Columns, Role};
use crate::formats::{ReadError, ReadOptions, as_sentence};
use crate::input::Files;

pub struct CountedSteps {
    pub names: Vec<String>,
    /// From, to and how often. Repeats add up.
    pub steps: Vec<(usize, usize, u64)>,
    pub notes: Vec<String>,
}

impl CountedSteps {
    /// `None` unless the headings, the `options` or two columns of states beside one of numbers show it to be such a table.
    pub fn read(files: &dyn Files, path: &Path, options: &ReadOptions) -> Result<Option<Self>, ReadError> {
        let (given, options) = (Columns::of(options)?, &ReadOptions { normalise: true, ..options.clone() });
        let names_both_ends = || {
            let mut head = Vec::new();
            files.open(path).ok()?.take(HEAD).read_to_end(&mut head).ok()?;
            let table = FileContents::of(head, options).ok()?.0.table(options).ok()?;
            let is_matrix = Axes::of(&table).is_some_and(|axes| axes.is_complete(&table))
                && table.rows.len() <= table.width()
                && table.holds_entries(table.width().checked_sub(1)?);
            let ends = ColumnSamples::new(&table);
            let is_bare_list = table.header.is_none()
                && table.width() == 3
                && ends.of_words() == [[0, 1], [1, 0]]
                && table.column(2).all(|cell| cell.is_number());
            Some(
                is_matrix
                    || is_bare_list
                    || options.layout.is_some()
                    || given.has_any(&[Role::From, Role::To])
                    || ends.plainly_named().is_some(),
            )
        };
        // Standard input can't be read a second time.
        if given.has_any(&[Role::Deal]) || path == Path::new("-") || names_both_ends() != Some(true) {
            return Ok(None);
        }
        let mut table = FileContents::open(files, path, options)?.0.table(options)?;
        table.filter(options)?;
        let shape = TableShape::of(&table, options)?;
        let draft = shape.draft(&table, &[], options).map_err(|error| error.showing(&table))?;
        let no_count = |line: u32| {
            let cause =
                "this is no count of steps; a chain whose chances are known needs no fitting, and ‹chain()› reads it";
            ReadError::at(line as usize, cause)
        };
        if let Some(formula) = draft.formulas.first() {
            return Err(no_count(formula.line));
        }
        let (mut steps, mut sums) = (Vec::new(), vec![0; draft.names.len()]);
        for entry in &draft.entries {
            let (top, bottom) = entry.value.fraction().into_parts();
            let count = u32::try_from(top).ok().filter(|_| bottom.is_one()).ok_or_else(|| no_count(entry.line))?;
            let [from, to] =
                if draft.is_by_columns || options.transpose { [entry.to, entry.from] } else { [entry.from, entry.to] };
            sums[from as usize] += u64::from(count);
            steps.push((from as usize, to as usize, count.into()));
        }
        let is_counted = (0..table.width()).any(|column| Role::Count.is_called(table.heading(column)));
        if sums.iter().all(|&sum| sum == 100 || sum == 0) && !is_counted && steps.iter().any(|step| step.2 > 1) {
            return Err(ReadError::new(
                "each state's steps sum to 100, as percentages do; if they are counts, list them under the headings from, to and count",
            ));
        }
        let reading = format!("it was read as how often each step was seen, from {}", draft.reading);
        let notes = [&reading].into_iter().chain(&draft.notes).map(|note| as_sentence(note)).collect();
        Ok(Some(Self { names: draft.names, steps, notes }))
    }
}
