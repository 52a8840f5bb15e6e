//! What most reports have in common: text, one table, JSON and notes.

use serde_json::Value;

use super::ReportError;
use super::document::{Document, Passage};
use super::table::{FigureTable, printable};
use crate::remedy::{Spelling, spell};

/// A result that is small enough to be laid out in memory.
pub(crate) trait Page: Send + Sync {
    /// The JSON, to which [`Self::whole_json`] adds the notes.
    fn json(&self, spelling: Spelling) -> Value;

    /// The text, to which [`Self::whole_text`] adds the notes.
    fn text(&self, spelling: Spelling) -> Passage;

    /// The main table. `for_data` is for a spreadsheet, which wants every digit.
    fn table(&self, for_data: bool, spelling: Spelling) -> FigureTable;

    fn notes(&self) -> Vec<String>;

    /// Those of the notes that change the answer. The text has them under its heading.
    fn leading_notes(&self) -> &[String] {
        &[]
    }

    /// What the text says and a table alone would lose.
    fn beside_table(&self) -> Option<String> {
        None
    }

    fn latex(&self) -> Result<String, ReportError> {
        Err(ReportError::no_latex())
    }

    /// See [`super::Report::file`].
    fn file(&self) -> Option<&str> {
        None
    }

    /// See [`super::Report::is_met`].
    fn is_met(&self) -> bool {
        true
    }

    fn whole_json(&self, spelling: Spelling) -> Value {
        let mut object = self.json(spelling);
        object["notes"] = self.notes().iter().map(|note| spell(note, spelling)).collect();
        object
    }

    /// The text with the notes that change the answer, and apart from it the other notes.
    fn annotated(&self, spelling: Spelling) -> (Passage, Vec<String>) {
        let (line, leading) = (|note: &String| printable(&spell(note, spelling)), self.leading_notes());
        let text = self.text(spelling).with_caveats(leading.iter().map(|note| line(note) + "\n").collect());
        (text, self.notes().iter().filter(|note| !leading.contains(note)).map(line).collect())
    }

    fn whole_text(&self, spelling: Spelling) -> String {
        let (text, notes) = self.annotated(spelling);
        Passage::of_sections([text, notes.into_iter().map(|note| note + "\n").collect()]).text()
    }

    fn document(&self, spelling: Spelling) -> Document {
        let (text, notes) = self.annotated(spelling);
        Document { notes, ..text.document() }
    }
}

/// Gives a public result the text and the JSON of its page.
macro_rules! shows_itself {
    ($result:ty) => {
        /// The command's text.
        impl std::fmt::Display for $result {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.whole_text($crate::remedy::Remedy::to_string))
            }
        }

        /// The command's JSON.
        impl serde::Serialize for $result {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.whole_json($crate::remedy::Remedy::to_string).serialize(serializer)
            }
        }
    };
}
