//! A log of deals that can hold several items. Each line is one deal, such as `fang*2, pelt` or `nothing`.

use std::path::Path;

use indexmap::IndexMap;

use crate::formats::source::FileContents;
use crate::formats::{ReadError, ReadOptions};
use crate::input::Files;
use crate::randomiser::{Haul, Model};

/// The different lines of some logs, each with its haul.
#[derive(Default)]
pub(crate) struct HaulLines(IndexMap<String, Haul>);

impl HaulLines {
    /// The deals in the log at `path`, as places in [`Self::hauls`].
    pub fn read(&mut self, files: &dyn Files, path: &Path, model: &Model) -> Result<Vec<usize>, ReadError> {
        let FileContents::Text(text) = FileContents::open(files, path, &ReadOptions::default())?.0 else {
            return Err(ReadError::new("a log of deals with several items is plain text, with a line for each deal"));
        };
        let mut deals = Vec::new();
        for (line, written) in (1..).zip(text.trim_end().lines().map(str::trim)) {
            if !self.0.contains_key(written) {
                self.0.insert(written.into(), haul(written, model).map_err(|cause| ReadError::at(line, cause))?);
            }
            deals.extend(self.0.get_index_of(written));
        }
        Ok(deals)
    }

    pub fn hauls(self) -> Vec<Haul> {
        self.0.into_values().collect()
    }
}

fn haul(written: &str, model: &Model) -> Result<Haul, String> {
    const FORM: &str = "each line is one deal, written like 'fang*2, pelt' or 'nothing'";
    if written.is_empty() {
        return Err(format!("this line is empty; {FORM}"));
    }
    if (written == "-" || written.eq_ignore_ascii_case("nothing")) && model.symbol(written).is_err() {
        return Ok(Haul::new());
    }
    let units = model.sequence(written).map_err(|cause| format!("{cause}\nhelp: {FORM}"))?;
    Ok(units.chunk_by(PartialEq::eq).map(|stack| (stack[0], stack.len() as u64)).collect())
}
