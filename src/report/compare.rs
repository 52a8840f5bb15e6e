//! Designs side by side.

use serde_json::{Value, json};

use super::Page;
use super::designs::{self, DesignColumns};
use super::document::Passage;
use super::rows::Shown;
use super::table::FigureTable;
use crate::design::{Brief, unbeaten};
use crate::remedy::Spelling;

pub(crate) struct ComparePage<R> {
    pub brief: Brief,
    /// There is at least one.
    pub rows: Vec<R>,
}

impl<R: Shown> ComparePage<R> {
    /// Each row, and whether it is unbeaten if figures were chosen for rows to compete on.
    fn standings(&self) -> impl Iterator<Item = (&R, Option<bool>)> {
        let unbeaten = unbeaten(&Vec::from_iter(&self.rows), &self.brief.criteria);
        self.rows.iter().zip(unbeaten.into_iter().map(|is_unbeaten| self.brief.is_chosen.then_some(is_unbeaten)))
    }
}

impl<R: Shown> Page for ComparePage<R> {
    fn json(&self, spelling: Spelling) -> Value {
        let row = |(row, is_unbeaten): (&R, Option<bool>)| {
            let mut object = designs::json(row, spelling);
            designs::add_shown(&mut object, row, &self.brief);
            if let Some(is_unbeaten) = is_unbeaten {
                object["unbeaten"] = is_unbeaten.into();
            }
            object
        };
        json!({"rows": self.standings().map(row).collect::<Value>()})
    }

    fn text(&self, spelling: Spelling) -> Passage {
        let rows = Vec::from_iter(
            self.standings().map(|(row, unbeaten)| (row.name().to_owned(), row, unbeaten == Some(true))),
        );
        let (title, outcome) =
            (R::subject(&self.brief, &Vec::from_iter(&self.rows)), designs::outcome(&self.brief, &rows));
        Passage::answer(Some(&title), [outcome.into(), self.table(false, spelling).into()])
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        let columns = DesignColumns::new(&self.brief, self.rows.iter(), for_data);
        let last = self.brief.is_chosen.then(|| "unbeaten".into());
        let mut table = FigureTable::new(1, ["model".into()].into_iter().chain(columns.header()).chain(last));
        for (row, is_unbeaten) in self.standings() {
            let last = is_unbeaten.map(|is_unbeaten| if is_unbeaten { "yes" } else { "" }.into());
            table.push([row.name().to_owned()].into_iter().chain(columns.cells(row)).chain(last));
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        let failures = self.rows.iter().flat_map(|row| designs::failures(row.name(), row));
        let failures = failures
            .chain(designs::note_on_mean(&self.brief))
            .chain(self.brief.is_chosen.then(|| designs::contest(&self.brief)));
        failures.chain(designs::notes(self.rows.iter().map(|row| (row.name().to_owned(), row)))).collect()
    }

    fn is_met(&self) -> bool {
        self.rows.iter().all(|row| row.passed() != Some(false))
    }
}
