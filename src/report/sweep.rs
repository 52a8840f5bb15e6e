//! One design over ranges of its parameters.

use serde_json::{Map, Value, json};

use super::Page;
use super::designs::{self, DesignColumns};
use super::document::Passage;
use super::rows::Shown;
use super::table::FigureTable;
use crate::design::{Brief, Sweep, SweepCell};
use crate::remedy::{Spelling, spell};

/// The failures that are spelt out. The table shows the rest.
const MOST_FAILURES_TOLD: usize = 10;

pub(crate) struct SweepPage<R> {
    pub model: String,
    pub brief: Brief,
    pub sweep: Sweep<R>,
}

impl<R: Shown> Page for SweepPage<R> {
    fn json(&self, spelling: Spelling) -> Value {
        json!({"rows": self.sweep.cells.iter().map(|cell| json(cell, &self.brief, spelling)).collect::<Value>()})
    }

    fn text(&self, spelling: Spelling) -> Passage {
        let solved = rows(&self.sweep.cells);
        let subject = R::subject(&self.brief, &Vec::from_iter(solved.clone().map(|(_, row)| row)));
        let outcome = designs::outcome(
            &self.brief,
            &Vec::from_iter(solved.map(|(cell, row)| (name(cell), row, cell.is_unbeaten))),
        );
        Passage::answer(
            Some(&format!("{} · {subject}", self.model)),
            [outcome.into(), self.table(false, spelling).into()],
        )
    }

    fn table(&self, for_data: bool, spelling: Spelling) -> FigureTable {
        let (cells, brief) = (&self.sweep.cells, &self.brief);
        let columns = DesignColumns::new(brief, rows(cells).map(|(_, row)| row), for_data);
        let (names, header) = (cells[0].parameters.iter().map(|(name, _)| name.clone()), columns.header());
        let width = header.len();
        let mut table = FigureTable::new(
            names.len(),
            names.chain(header).chain(["unbeaten".into()]).chain(for_data.then(|| "error".into())),
        );
        for cell in cells {
            let mut line: Vec<String> = cell.parameters.iter().map(|(_, value)| value.clone()).collect();
            match &cell.row {
                Ok(row) => line
                    .extend(columns.cells(row).into_iter().chain([(if cell.is_unbeaten { "yes" } else { "" }).into()])),
                Err(cause) if for_data => {
                    line.extend(std::iter::repeat_n(String::new(), width + 1).chain([spell(cause, spelling)]))
                }
                Err(_) => line.push("failed".into()),
            }
            table.push(line);
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        let (cells, brief) = (&self.sweep.cells, &self.brief);
        let errors = cells
            .iter()
            .filter_map(|cell| Some(format!("{} failed: {}", name(cell), cell.row.as_ref().err()?.lines().next()?)));
        let mut notes: Vec<String> =
            errors.chain(rows(cells).flat_map(|(cell, row)| designs::failures(&name(cell), row))).collect();
        if notes.len() > MOST_FAILURES_TOLD {
            let more = notes.split_off(MOST_FAILURES_TOLD).len();
            notes.push(format!("… and {more} more failures, which ‹json› gives in full."));
        }
        notes.extend(designs::note_on_mean(brief));
        notes.push(designs::contest(brief));
        notes.extend(designs::notes(rows(cells).map(|(cell, row)| (name(cell), row))));
        notes
    }

    fn is_met(&self) -> bool {
        rows(&self.sweep.cells).any(|(_, row)| row.passed() != Some(false))
    }
}

fn name(cell: &SweepCell<impl Shown>) -> String {
    cell.parameters.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}

fn rows<R>(cells: &[SweepCell<R>]) -> impl Iterator<Item = (&SweepCell<R>, &R)> + Clone {
    cells.iter().filter_map(|cell| Some((cell, cell.row.as_ref().ok()?)))
}

fn json(cell: &SweepCell<impl Shown>, brief: &Brief, spelling: Spelling) -> Value {
    let mut object = match &cell.row {
        Ok(row) => designs::json(row, spelling),
        Err(cause) if brief.requirements.is_empty() => json!({"error": spell(cause, spelling)}),
        Err(cause) => json!({"error": spell(cause, spelling), "passed": false}),
    };
    cell.row.iter().for_each(|row| designs::add_shown(&mut object, row, brief));
    object["parameters"] =
        cell.parameters.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect::<Map<_, _>>().into();
    object["unbeaten"] = cell.is_unbeaten.into();
    object
}
