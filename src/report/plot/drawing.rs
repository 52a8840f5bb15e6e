//! What every kind of panel draws with.

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::report::figures::short;
use crate::report::table::printable;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub(super) fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&BLACK)
}

/// A user's text, cut to fit. The backend escapes it for XML, but for the control characters.
pub(super) fn label(text: &str, most: usize) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "?");
    if text.chars().count() <= most { text } else { text.chars().take(most - 1).chain(['…']).collect() }
}

pub(super) fn tick(value: f64, digits: usize, in_percent: bool) -> String {
    if in_percent { short(100.0 * value, digits) + "%" } else { short(value, digits) }
}
