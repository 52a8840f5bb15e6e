//! A file that stands for a decision process: a list of steps with actions, or an MDP of PRISM or Storm.

use std::path::Path;

use super::chain::TableShape;
use super::model::Opened;
use super::question::settle;
use super::source::FileContents;
use super::{Layout, ReadError, ReadOptions};
use crate::decision::NamedProcess;
use crate::input::Files;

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
        if let Some(draft) = self.standard(options)? {
            return draft.into_process(options);
        }
        let mut document = self.document(options)?;
        document.table.filter(options).map_err(|error| error.showing(&document.table))?;
        let table = &document.table;
        if table.rows.is_empty() || table.width() < 3 {
            return Err(ReadError::new("expected a list of steps, with the columns from, action, to and chance"));
        }
        let draft = document.draft(TableShape::Steps, options);
        draft.and_then(|draft| draft.into_process(options)).map_err(|error| error.showing(table))
    }
}
