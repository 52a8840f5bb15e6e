//! Why a file gave no answer: a fault at some place in it, or a question about it.

use std::fmt;
use std::path::Path;

use super::question::OpenQuestion;
use super::table::Table;
use crate::input::shown_path;
use crate::input::text::TextError;

/// A file that can't be read, or that can be read in more than one way.
///
/// In the second case the message shows the first rows, and [marks](crate::remedy) the setting for each reading.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    path: Option<String>,
    line: Option<usize>,
    cause: String,
    pub(super) question: Option<Box<OpenQuestion>>,
}

impl ReadError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { path: None, line: None, cause: cause.into(), question: None }
    }

    pub(super) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self::new(cause).on_line(line)
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Puts the place of a cell before the cause.
    pub(super) fn about(self, place: impl fmt::Display) -> Self {
        Self { cause: format!("{place}{}", self.cause), ..self }
    }

    /// Names the file, unless another one has been named.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { path: self.path.or_else(|| Some(shown_path(path))), ..self }
    }

    /// Gives a question the table's first rows, unless it has some.
    pub(super) fn showing(self, table: &Table) -> Self {
        self.showing_rows(&table.preview())
    }

    pub(super) fn showing_rows(mut self, preview: &str) -> Self {
        if let Some(question) = self.question.as_mut().filter(|question| question.preview.is_empty()) {
            question.preview = preview.into();
        }
        self
    }

    /// The line at fault, from 1, if one is.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl From<TextError> for ReadError {
    fn from(error: TextError) -> Self {
        Self::new(error.to_string())
    }
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        TextError::Io(error).into()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(f, "{path}, line {line}: ")?,
            (Some(path), None) => write!(f, "{path}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)?;
        self.question.as_ref().map_or(Ok(()), |question| question.fmt(f))
    }
}
