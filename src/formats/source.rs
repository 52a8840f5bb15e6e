//! A whole file: its text, or one sheet of it.

use std::borrow::Cow;
use std::path::Path;

use super::table::{Table, is_trimming, reprs, workbook};
use super::{ReadError, ReadOptions};
use crate::input::Files;
use crate::input::text::{Decoded, as_it_looks, decode, is_workbook, read_bytes};

/// Lines are counted in 32 bits.
pub(super) const MOST_BYTES: u64 = 1 << 31;

pub(super) enum FileContents {
    Text(String),
    /// Its bytes, since which sheet to read may be a question.
    Workbook(Vec<u8>),
}

impl FileContents {
    /// A workbook is known by its content. There is a note if the text's encoding was a guess.
    pub fn of(bytes: Vec<u8>, options: &ReadOptions) -> Result<(Self, Option<String>), ReadError> {
        if is_workbook(&bytes) {
            return Ok((Self::Workbook(bytes), None));
        }
        refuse_sheet(options)?;
        let Decoded { text, note } = decode(&bytes, None)?;
        Ok((Self::Text(tidied(text)), note))
    }

    pub fn open(files: &dyn Files, path: &Path, options: &ReadOptions) -> Result<(Self, Option<String>), ReadError> {
        match is_inline(path, files) {
            true => Self::of(path.as_os_str().as_encoded_bytes().into(), options),
            false => Self::of(read_bytes(files.open(path), MOST_BYTES)?, options),
        }
    }

    /// The table in delimited text or on a sheet.
    pub fn table(&self, options: &ReadOptions) -> Result<Table, ReadError> {
        match self {
            Self::Text(text) => Table::from_text(text, options, &|_| false),
            Self::Workbook(bytes) => workbook::read(bytes, options, &|_| false),
        }
    }
}

pub(super) fn refuse_sheet(options: &ReadOptions) -> Result<(), ReadError> {
    options.sheet.as_ref().map_or(Ok(()), |_| Err(ReadError::new("‹sheet› is for workbooks, and this is not one")))
}

/// The text of a file that goes with another, as labels and rewards do.
pub(super) fn text_beside(files: &dyn Files, path: &Path) -> Result<String, ReadError> {
    let read = || Ok(tidied(decode(&read_bytes(files.open(path), MOST_BYTES)?, None)?.text));
    read().map_err(|error: ReadError| error.in_file(path))
}

/// Without what pasting and printing leave: odd spaces, code fences, and wrappers such as `np.float64(…)`.
pub(super) fn tidied(mut text: Cow<str>) -> String {
    if !text.is_ascii() {
        text = as_it_looks(&text).into();
    }
    if text.lines().any(is_trimming) {
        text = text.lines().flat_map(|line| [if is_trimming(line) { "" } else { line }, "\n"]).collect();
    }
    if let Cow::Owned(plain) = reprs::unwrapped(&text) {
        return plain;
    }
    text.into_owned()
}

/// Whether `path` is no file, but the text of a chain: `[[0.9, 0.1], [0.5, 0.5]]`.
pub(crate) fn is_inline(path: &Path, files: &dyn Files) -> bool {
    let text = path.to_str().unwrap_or_default().trim();
    text.starts_with(['[', '{']) && (text.contains([',', ';']) || text.ends_with([']', '}'])) && !files.is_file(path)
}
