//! The interpreter against CPython, and against itself with no shortcuts. These need `python3` on the path.

mod audit;
mod games;
mod generated;
mod library;
mod symmetric;
mod watched;

use std::path::Path;
use std::process::Command;

use crate::languages::testing::{Grammar, assert_consistent, cases, expanded, printed};

/// What `program` prints, as JSON.
fn from_cpython<T: serde::de::DeserializeOwned>(folder: &Path, program: &str) -> T {
    printed(Command::new("python3").args(["-B", "-W", "ignore", "-X", "utf8", "-c", program]).current_dir(folder))
}
