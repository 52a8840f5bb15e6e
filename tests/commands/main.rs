//! The command as users run it.

mod asked;
mod bad_input;
mod claims;
mod decisions;
mod designs;
mod drops;
mod estimates;
mod generated;
mod histories;
mod large;
mod logs;
mod output;
mod reading;
#[allow(dead_code)]
#[path = "../support/cases.rs"]
mod runner;
mod settings;
mod snapshots;
mod words;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {}{}", self.out, self.err))
    }
}

/// Words are parted by spaces, and `~` stands for a space within one.
fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_drought"));
    command.args(line.split(' ').map(|word| word.replace('~', " ")));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn fed(line: &str, input: &[u8]) -> Run {
    let mut child = command(line).spawn().unwrap();
    // A command that refuses its input may close it early.
    child.stdin.take().unwrap().write_all(input).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(line: &str) -> Run {
    fed(line, b"")
}

#[test]
fn the_transcripts_in_the_manual_are_real() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
