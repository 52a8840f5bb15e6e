//! Files as chains, loot tables, logs and claims.
//!
//! A format with a specification is read by it, in [`standard`]. Every other file becomes a [`table::Table`], whose
//! columns get their roles from evidence alone. Where the evidence leaves a choice that would change a figure, the
//! reader returns a [`question::Question`] in place of an answer.

mod chain;
mod decisions;
mod error;
mod foreign;
pub(crate) mod log;
mod loot;
mod model;
mod names;
mod options;
mod question;
pub(crate) mod runs;
mod source;
mod spreadsheet;
mod standard;
mod table;

pub(crate) use chain::CountedSteps;
pub use chain::Format;

pub use error::ReadError;
pub(crate) use loot::LootTable;
pub(crate) use model::ModelFile;
pub use options::{Assumption, DecimalMark, Drops, Layout, ReadOptions};
pub(crate) use source::is_inline;
pub(crate) use spreadsheet::spreadsheet_text;
pub use spreadsheet::unguarded;
pub(crate) use standard::{labels_beside, rewards_beside};
pub(crate) use table::{Columns, Condition};

/// A chain's notes follow "note:", and the others stand alone.
pub(crate) fn as_sentence(note: &str) -> String {
    let first = note.chars().next().map_or(0, char::len_utf8);
    format!("{}{}.", note[..first].to_uppercase(), &note[first..])
}
