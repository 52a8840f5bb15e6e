//! Reads a file, however it was saved.

use std::path::Path;

use encoding_rs::Encoding;

use crate::input::Files;
use crate::input::text::{TextError, decode, read_bytes};
use crate::python::PythonError;
use crate::vm::SourceFile;

/// The largest file that is read.
const MOST_BYTES: u64 = 2 << 20;

pub(crate) fn read_source(files: &dyn Files, path: &Path) -> Result<SourceFile, PythonError> {
    let failure = |error: TextError| {
        let reason = if let TextError::Io(error) = error { error.to_string() } else { error.to_string() };
        PythonError::Read { path: path.into(), reason }
    };
    let bytes = read_bytes(files.open(path), MOST_BYTES).map_err(failure)?;
    let text = decode(&bytes, coding_line(&bytes)).map_err(failure)?.text;
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    Ok(SourceFile { name, text: text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').into() })
}

/// The encoding named by a `# coding: name` comment on one of the first two lines.
fn coding_line(bytes: &[u8]) -> Option<&'static Encoding> {
    bytes.split(|&byte| byte == b'\n').take(2).find_map(|line| {
        let line = String::from_utf8_lossy(line);
        let rest = line.trim_start().strip_prefix('#')?.split_once("coding")?.1.strip_prefix([':', '='])?;
        let label = rest.split_whitespace().next()?.replace('_', "-");
        let spellings = [label.replace('-', ""), label.replace('-', "_"), label.replace("cp932", "sjis"), label];
        spellings.iter().find_map(|label| Encoding::for_label(label.as_bytes()))
    })
}
