//! Finite Markov chains: their classes, and their exact long-run and hitting values.
//!
//! # Solve a chain given as a matrix
//!
//! ```
//! use drought_odds::chain::{Chain, DMatrix};
//! use drought_odds::{BigRational, Limits};
//!
//! let entries = ["9/10", "1/10", "1/2", "1/2"].map(|entry| entry.parse::<BigRational>().unwrap());
//! let chain = Chain::from_matrix(&DMatrix::from_row_slice(2, 2, &entries))?;
//!
//! let stationary = chain.stationary_distributions(&Limits::default())?;
//! assert_eq!(stationary[(0, 0)].to_string(), "5/6");
//! let reach = chain.reach(0, &[1], &Limits::default())?;
//! assert_eq!(reach.mean_steps.unwrap().to_string(), "10");
//! # Ok::<(), drought_odds::chain::ChainError>(())
//! ```
//!
//! [`NamedChain`] reads and writes files.

mod analysis;
pub(crate) mod chances;
mod classes;
mod graph;
mod labelled;
mod lump;
mod matrices;
mod named;
mod packed;
mod parametric;
mod powers;
mod solve;
mod sparse;
mod state_names;

pub(crate) use analysis::{Analysis, ChainQuery, LongRun, Outlook, Reaching, Solvable, Target};
pub(crate) use chances::Chances;
pub use classes::Class;
pub(crate) use graph::{Components, components};
pub(crate) use labelled::{Labelled, Step};
pub use matrices::{ChainError, Reach};
pub use nalgebra::DMatrix;
pub use named::NamedChain;
pub(crate) use named::Prices;
pub(crate) use packed::{
    Dealt, LaneMove, LanePlace, Layer, Lengths, LongRunShares, MOST_LANES, Misses, Needed, PackedChain, PackedStep,
    StepLabel,
};
pub(crate) use parametric::{
    Eigenvalue, Lettered, MOST_STATES_IN_POWERS, MOST_STATES_SHOWN, Parametric, Spectrum, Working, WorkingLine, share,
    summary,
};
pub(crate) use powers::Powers;
pub use sparse::Chain;
pub(crate) use state_names::StateNames;

// What `NamedChain::read` and `write` take and give. Those methods are in `formats`, and nothing here uses these.
pub use crate::formats::{Assumption, DecimalMark, Drops, Format, Layout, ReadError, ReadOptions};
