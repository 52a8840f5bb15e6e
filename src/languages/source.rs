//! Reads a file of code, however it was saved, and the limits on what it may hold.

use std::path::Path;

use encoding_rs::Encoding;

use super::CodeError;
use crate::input::Files;
use crate::input::text::{TextError, decode, read_bytes};
use crate::vm::SourceFile;

/// The deepest that brackets and indented blocks may nest, together.
pub(super) const MOST_NESTING: usize = 100;

/// The most tokens in one expression, not counting the finished items of its lists.
pub(super) const LONGEST_CHAIN: usize = 2_000;

/// The largest file that is read.
const MOST_BYTES: u64 = 2 << 20;

/// `declared` finds the encoding that the file names for itself.
pub(super) fn read_source(
    files: &dyn Files,
    path: &Path,
    declared: fn(&[u8]) -> Option<&'static Encoding>,
) -> Result<SourceFile, CodeError> {
    let failure = |error: TextError| {
        let reason = if let TextError::Io(error) = error { error.to_string() } else { error.to_string() };
        CodeError::Read { path: path.into(), reason }
    };
    let bytes = read_bytes(files.open(path), MOST_BYTES).map_err(failure)?;
    let text = decode(&bytes, declared(&bytes)).map_err(failure)?.text;
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    Ok(SourceFile { name, text: text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').into() })
}
