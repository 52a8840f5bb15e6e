//! The product as a Rust program or another front end sees it: no command line, and no disk.

mod drops;
mod estimates;
mod formulas;
mod misreadings;
mod own_rules;
mod requests;
mod results;
mod values;

use drought_odds::input::Memory;
use drought_odds::request::{Call, run};
use serde_json::{Value, json};

/// The JSON of a command, whose `settings` are words such as `target=a` or `rates`.
fn asked(files: &Memory, command: &str, operands: &[&str], settings: &str) -> Value {
    let setting = |word: &str| {
        word.split_once('=').map_or((word.into(), None), |(name, value)| (name.into(), Some(value.into())))
    };
    let (operands, settings) =
        (operands.iter().map(Into::into).collect(), settings.split_whitespace().map(setting).collect());
    let mut call = Call::default();
    (call.command, call.operands, call.settings) = (command.into(), operands, settings);
    let asked = call.invocation().unwrap();
    json!(run(&asked.request, files, &asked.limits).unwrap_or_else(|error| panic!("{error}")))
}
