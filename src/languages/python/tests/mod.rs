//! The interpreter against CPython, and against itself with no shortcuts. These need `python3` on the path.

mod audit;
mod games;
mod generated;
mod library;
mod symmetric;
mod watched;

use std::path::Path;
use std::process::Command;

use crate::Limits;
use crate::evidence::{Checker, Settings, Verdict};
use crate::randomiser::{Dice, Model};

/// Each placeholder's choices. `;;` in one begins a line at the same indent.
type Grammar<'a> = [(&'a str, &'a [&'a str])];

/// Replaces placeholders, in the grammar's order, so a choice may hold any that come later.
fn expanded(text: &str, grammar: &Grammar, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for (placeholder, choices) in grammar {
        while let Some(at) = text.find(placeholder) {
            let line = text[..at].rsplit('\n').next().unwrap();
            let next_line = format!("\n{}", " ".repeat(line.len() - line.trim_start().len()));
            text.replace_range(
                at..at + placeholder.len(),
                &choices[dice.below(choices.len())].replace(";;", &next_line),
            );
        }
    }
    text
}

/// What `program` prints, as JSON.
fn from_cpython<T: serde::de::DeserializeOwned>(folder: &Path, program: &str) -> T {
    let mut command = Command::new("python3");
    let run = command.args(["-B", "-W", "ignore", "-X", "utf8", "-c", program]).current_dir(folder).output();
    let run = run.expect("python3 runs");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    serde_json::from_slice(&run.stdout).unwrap()
}

/// Holds whole games of one-letter deals, which `program` played under CPython, to its `model`.
fn assert_consistent(model: &Model, games: &[String], program: &str) {
    let (settings, limits) = (Settings { alpha: 1e-8, from_start: true, ..Settings::default() }, Limits::default());
    let mut checker = Checker::new(model, &settings, &limits).unwrap();
    for game in games {
        let symbols = game.chars().map(|deal| model.symbol(&deal.to_string()).expect(program));
        checker.deal(&symbols.collect::<Vec<_>>());
        checker.end_game();
    }
    assert_eq!(checker.finish().unwrap().verdict, Verdict::Consistent, "{program}");
}

/// How many cases to generate: `usual`, unless the environment variable asks for a longer run.
fn cases(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |count| count.parse().unwrap())
}
