//! Reads a file, however it was saved.

use std::path::Path;

use encoding_rs::Encoding;

use crate::input::Files;
use crate::languages::CodeError;
use crate::vm::SourceFile;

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

pub(crate) fn read_source(files: &dyn Files, path: &Path) -> Result<SourceFile, CodeError> {
    crate::languages::read_source(files, path, coding_line)
}
