//! The interpreter against Node, and against itself with no shortcuts. These need `node` on the path.

mod games;
mod generated;
mod library;

use std::path::Path;
use std::process::Command;

use crate::languages::testing::printed;

/// Makes Node's draws the same on every run.
const SEED: &str = include_str!("seed.options").trim_ascii_end();

/// What `program` prints, as JSON.
fn from_node<T: serde::de::DeserializeOwned>(folder: &Path, program: &str) -> T {
    std::fs::write(folder.join("oracle.cjs"), program).unwrap();
    printed(Command::new("node").args([SEED, "oracle.cjs"]).current_dir(folder))
}
