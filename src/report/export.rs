//! A chain in a format for other programs.

use std::io::Write;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Output, ReportError, write_json};
use crate::chain::NamedChain;
use crate::formats::Format;
use crate::remedy::{Spelling, spell};

pub(crate) struct ExportReport {
    pub chain: NamedChain,
    pub format: Format,
    /// Whether a `.lab` file goes with it.
    pub has_labels: bool,
    pub spelling: Spelling,
}

impl ExportReport {
    /// Every form but JSON is the file itself.
    pub(super) fn write(&self, output: Output, out: &mut dyn Write) -> Result<(), ReportError> {
        if output == Output::Json { write_json(self, out) } else { Ok(self.chain.write(self.format, out)?) }
    }

    pub(super) fn labels(&self) -> Option<String> {
        self.has_labels.then(|| self.chain.written(Format::Lab, None))
    }

    pub(super) fn notes(&self) -> Vec<String> {
        self.chain.notes().iter().cloned().chain(self.loss()).chain(self.need()).collect()
    }

    /// What the program that reads the export must be told.
    fn need(&self) -> Option<String> {
        let chain = self.chain.chain();
        let has_fractions = || (0..chain.len()).any(|state| chain.row(state).len() > 1);
        (self.format == Format::Tra && has_fractions())
            .then(|| "the chances are fractions, so PRISM needs -exact to import them".into())
    }

    /// What someone who reads the export back would otherwise get wrong.
    fn loss(&self) -> Option<String> {
        let start = self.chain.start();
        match self.format {
            Format::Csv | Format::Mtx | Format::Tra if start != 0 && !self.has_labels => Some(format!(
                "this format doesn't record that the start is state {}; drn does, as does tra with ‹output›",
                self.chain.names()[start]
            )),
            Format::Mtx => {
                Some("Matrix Market has no fractions, so these are whole weights; read them with ‹normalise›".into())
            }
            _ => None,
        }
    }
}

impl Serialize for ExportReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let notes: Vec<String> = self.notes().iter().map(|note| spell(note, self.spelling)).collect();
        json!({"text": self.chain.written(self.format, None), "labels": self.labels(), "notes": notes})
            .serialize(serializer)
    }
}
