//! Which way the steps lead, as far as headings and the names of axes say.

use crate::formats::question::{Clarification, one_of};
use crate::formats::table::{is_placeholder, words};
use crate::formats::{Assumption, ReadError, ReadOptions};

const EARLIER: [&str; 10] =
    ["from", "source", "src", "origin", "previous", "prev", "old", "before", "start", "yesterday"];
const LATER: [&str; 10] = ["to", "target", "destination", "dest", "dst", "next", "new", "after", "end", "tomorrow"];
const NOW: [&str; 2] = ["current", "today"];

/// Steps lead from the earlier to the later, so `current` is from beside `next`, and to beside `previous`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum TimeWord {
    Past,
    Present,
    Future,
}

impl TimeWord {
    /// When a heading's state was held, by its first or last word, and its other words apart from `state`.
    pub fn of(heading: &str) -> (Self, Vec<String>) {
        let mut words = words(heading);
        for word in &mut words {
            *word = word.trim_start_matches("state").trim_end_matches("state").into();
        }
        words.retain(|word| !word.is_empty());
        for (time, names) in [(Self::Past, &EARLIER[..]), (Self::Future, &LATER), (Self::Present, &NOW)] {
            let ends = [0, words.len().saturating_sub(1)];
            if let Some(at) =
                ends.into_iter().find(|&at| words.get(at).is_some_and(|word| names.contains(&word.as_str())))
            {
                words.remove(at);
                return (time, words);
            }
        }
        (Self::Present, words)
    }
}

/// Whether two headings name one thing at two times, the `first` the earlier, as `level` and `next_level` do.
pub fn leads(first: &str, second: &str) -> bool {
    let ((earlier, subject), (later, other_subject)) = (TimeWord::of(first), TimeWord::of(second));
    !words(first).is_empty() && !words(second).is_empty() && earlier < later && subject == other_subject
}

/// The names of the axes that run down and across, from a corner such as `from\to` or `From → / To ↓`.
pub fn in_corner(corner: &str, across: &str) -> [String; 2] {
    const DOWN: [&str; 3] = ["row", "rows", "down"];
    const ACROSS: [&str; 4] = ["column", "columns", "cols", "across"];
    let (first, second) = corner.split_once(['\\', '/']).unwrap_or((corner, across));
    // An arrow between two names, as in `from → to`, points at neither axis.
    let has_arrows = corner.contains('↓');
    let mut parts = [first, second]
        .map(|part| words(&part.replace('↓', " down ").replace('→', if has_arrows { " across " } else { " " })));
    let says = |part: &[String], ways: &[&str]| part.len() > 1 && part.iter().any(|word| ways.contains(&word.as_str()));
    if says(&parts[0], &ACROSS) || says(&parts[1], &DOWN) {
        parts.reverse();
    }
    parts.map(|mut part| {
        if part.len() > 1 {
            part.retain(|word| !DOWN.contains(&word.as_str()) && !ACROSS.contains(&word.as_str()));
        }
        part.join(" ")
    })
}

/// Whether each column of a matrix holds a state's steps, from the names of the axes that run `down` and `across`.
///
/// With nothing to say otherwise, each row does.
pub fn is_by_columns(down: &str, across: &str, options: &ReadOptions) -> Result<bool, ReadError> {
    let (times, is_named) = ((TimeWord::of(down).0, TimeWord::of(across).0), |axis: &str| !is_placeholder(axis));
    match times {
        _ if options.transpose || options.assumes(Assumption::ByRows) || leads(down, across) => Ok(false),
        _ if leads(across, down) => Ok(true),
        (TimeWord::Future, _) | (_, TimeWord::Past) => Err(question()),
        (TimeWord::Present, TimeWord::Present) if is_named(down) && is_named(across) => Err(question()),
        _ => Ok(false),
    }
}

pub fn question() -> ReadError {
    let by_rows = Clarification::Assume(Assumption::ByRows).means("each row holds the steps from its state");
    let readings = [by_rows, Clarification::Transpose.means("each row holds the steps that lead to its state")];
    one_of("which way do the steps lead?", readings)
}
