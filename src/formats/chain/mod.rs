//! Chains in files. Each reader fills a [`Draft`], and one place checks a draft and makes it a chain.

mod actions;
mod axes;
mod costs;
mod counted;
mod direction;
mod draft;
mod ends;
mod entry;
pub mod json;
mod lettered;
mod margins;
mod matrix;
pub mod rounding;
mod shape;
mod steps;
mod sums;
mod write;

pub use costs::DraftCosts;
pub use counted::CountedSteps;
pub use draft::{ChainDraft, DraftStep, Finished, count, expect_count};
pub use entry::{Written, leading_number, whole_number};
pub use shape::TableShape;
pub use write::Format;
