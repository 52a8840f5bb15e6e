//! Exact drought odds for game randomisers, and an exact solver for any finite Markov chain.
//!
//! # How likely is no I for twelve pieces?
//!
//! ```
//! use drought_odds::odds::{Question, odds};
//! use drought_odds::{Limits, catalogue};
//!
//! let answer = odds(&catalogue::model("nes")?, &Question::new().droughts([12]), &Limits::default())?;
//! assert_eq!(answer.closed_forms.unwrap().after.text, "(27/28)·(47/56)^(k-1) for k ≥ 1");
//! assert_eq!(format!("{:.5}", answer.droughts[0].window.approx()), "0.12476");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Run any command, and get its text, JSON or plot | [`request::run`] |
//! | Get a built-in randomiser, or any model by name | [`catalogue::model`], [`Model::load`](randomiser::Model::load) |
//! | Write your own | [`randomiser::Randomiser`], or Python through `python::model` |
//! | Ask about droughts, waits and games | [`odds::odds`] |
//! | Test a dealer against a model | [`evidence::check`] |
//! | Compare, sweep and tune designs | [`design`] |
//! | Solve a matrix or a chain file | [`chain`] |
//!
//! Every figure is a [`Number`], which says whether it is exact. Results display as the command's text and
//! serialise as its JSON. The features `cli`, `python`, `javascript` and `workbooks` are on by default; turn them off for a
//! lighter build.

// Each layer uses only those above it.
pub mod settings;

pub mod remedy;

mod limits;

pub mod exact;

mod algebra;

pub mod input;

pub mod chain;

mod decision;

pub mod randomiser;

mod formats;

pub mod catalogue;
#[cfg(feature = "vm")]
#[cfg_attr(not(all(feature = "python", feature = "javascript")), allow(dead_code, unused))]
mod vm;

#[cfg(feature = "vm")]
#[cfg_attr(not(all(feature = "python", feature = "javascript")), allow(dead_code, unused))]
mod languages;
#[cfg(feature = "vm")]
pub use languages::CodeError;
#[cfg(feature = "javascript")]
use languages::javascript;
#[cfg(feature = "python")]
pub use languages::python;

pub mod odds;

pub mod design;
pub mod evidence;

pub mod report;

pub mod request;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use exact::Number;
pub(crate) use limits::Meter;
pub use limits::{LimitError, Limits, Progress};
pub use num_rational::BigRational;
