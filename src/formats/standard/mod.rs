//! Formats that have a specification, and are read by it: those of PRISM and Storm, and Matrix Market.

mod drn;
mod labels;
mod market;
mod mdp;
mod prism;
mod rewards;

use std::path::{Path, PathBuf};

pub use rewards::rewards_beside;

use super::chain::ChainDraft;
use super::source::text_beside;
use super::{ReadError, ReadOptions};
use crate::input::Files;
use crate::input::text::content_lines;

/// `None` if `text` is in none of these formats. Labels and rewards are looked for beside its `path`.
pub(super) fn read(
    text: &str,
    files: &dyn Files,
    path: &Path,
    options: &ReadOptions,
) -> Result<Option<ChainDraft>, ReadError> {
    let mut lines = content_lines(text).map(|(_, line)| line).peekable();
    let banner = lines.peek().and_then(|opening| opening.get(..market::BANNER.len()));
    let is_tra = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tra"));
    let (mut draft, format) = if banner.is_some_and(|banner| banner.eq_ignore_ascii_case(market::BANNER)) {
        (market::read(text)?, "a Matrix Market file, with states numbered from 1")
    } else if lines.find(|line| !line.starts_with(['#', '%', '/'])).is_some_and(|first| first.starts_with("@type")) {
        (drn::read(text, options)?, "Storm's direct encoding, with states numbered from 0")
    } else if is_tra || options.layout.is_none() && prism::recognises(text) {
        let (mut draft, choices) = prism::read(text, options.has_choices)?;
        if let Some(beside) = labels_beside(files, path).filter(|_| is_tra) {
            labels::read(content_lines(&text_beside(files, &beside)?), &mut draft)
                .map_err(|error| error.in_file(&beside))?;
        }
        if options.cost.is_some() {
            rewards::read_rewards(files, path, text, options, (&mut draft, &choices))?;
        }
        (draft, "the transitions of PRISM or Storm, with states numbered from 0")
    } else {
        return Ok(None);
    };
    if let Some(mark) =
        options.given().find(|mark| !["‹assume›", "‹transpose›", "‹normalise›", "‹cost›"].contains(mark))
    {
        return Err(ReadError::new(format!("{mark} is for tables, and this is {format}")));
    }
    draft.reading = format.into();
    Ok(Some(draft))
}

/// The `.lab` file that goes with a `.tra` file, if there is one.
pub fn labels_beside(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    ["lab", "LAB", "Lab"]
        .into_iter()
        .map(|extension| path.with_extension(extension))
        .find(|beside| files.is_file(beside))
}
