//! The interpreter against CPython, and against itself with no shortcuts. These need `python3` on the path.

mod audit;
mod games;
mod generated;
mod library;
mod symmetric;
mod watched;

use std::path::Path;
use std::process::Command;

use crate::evidence::{Checker, Settings, Verdict};
use crate::languages::testing::{Grammar, assert_consistent, cases, expanded};
use crate::randomiser::{Dice, Model};

/// What `program` prints, as JSON.
fn from_cpython<T: serde::de::DeserializeOwned>(folder: &Path, program: &str) -> T {
    let mut command = Command::new("python3");
    let run = command.args(["-B", "-W", "ignore", "-X", "utf8", "-c", program]).current_dir(folder).output();
    let run = run.expect("python3 runs");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    serde_json::from_slice(&run.stdout).unwrap()
}
