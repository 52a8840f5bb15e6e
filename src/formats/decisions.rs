//! A file that stands for a decision process: a list of steps with actions, or an MDP of PRISM or Storm.

use std::path::Path;

use super::chain::TableShape;
use super::model::Opened;
use super::question::settle;
use super::source::FileContents;
use super::{Layout, ReadError, ReadOptions, foreign, standard};
use crate::decision::NamedProcess;
use crate::input::Files;
use crate::input::text::quoted;

impl NamedProcess {
    pub fn read(files: &dyn Files, path: &Path, options: &ReadOptions) -> Result<Self, ReadError> {
        let options = &ReadOptions { has_choices: true, ..options.clone() };
        let read = || {
            let is_spare = |mark: &&str| match *mark {
                "‹layout›" => options.layout != Some(Layout::Edges),
                mark => ["‹transpose›", "‹totals›", "‹drops›", "‹out_of›"].contains(&mark),
            };
            if let Some(mark) = options.given().find(is_spare) {
                return Err(ReadError::new(format!("{mark} has no effect on a list of steps with actions")));
            }
            let (source, note) = FileContents::open(files, path, options)?;
            let opened = Opened { source, files, path, settings: &[] };
            let is_same = |one: &Self, other: &Self| {
                (&one.names, &one.actions, &one.process) == (&other.names, &other.actions, &other.process)
            };
            let mut named = settle(options, &|options| opened.process(options), is_same)?;
            named.notes.extend(note);
            if options.cost.is_some() && named.process.prices.is_none() {
                named.process.count_steps();
            }
            Ok(named)
        };
        read().map_err(|error| error.in_file(path))
    }
}

impl Opened<'_> {
    fn process(&self, options: &ReadOptions) -> Result<NamedProcess, ReadError> {
        if let FileContents::Text(text) = &self.source {
            if text.trim().is_empty() {
                return Err(ReadError::new("it is empty"));
            }
            foreign::refuse(text)?;
            if let Some(draft) = standard::read(text, self.files, self.path, options)? {
                return draft.into_process(options);
            }
        }
        let mut document = self.document(options)?;
        document.table.filter(options).map_err(|error| error.showing(&document.table))?;
        let read = || {
            let table = &document.table;
            if table.rows.is_empty() || table.width() < 3 {
                return Err(ReadError::new("expected a list of steps, with the columns from, action, to and chance"));
            }
            let mut draft = TableShape::Steps.draft(table, &document.states, options)?;
            draft.reading.extend(table.sheet.iter().map(|sheet| format!(", on the sheet {}", quoted(sheet))));
            draft.notes.extend_from_slice(&table.notes);
            document.add_labels(&mut draft)?;
            draft.into_process(options)
        };
        read().map_err(|error| error.showing(&document.table))
    }
}
