//! Tables are read rightly or asked about, and every setting that a question offers works.

mod chains;
mod games;
mod loot;
mod random;
mod workbooks;

use drought_odds::cli;
use drought_odds::input::Memory;
use drought_odds::remedy::{self, Remedy};
use drought_odds::request::run;
use serde_json::{Value, json};

/// A command in which `f.csv` is the file, and the part of its answer that is compared.
#[derive(Clone, Copy)]
struct Asking<'a> {
    line: &'a str,
    gist: fn(&Value) -> String,
}

impl Asking<'_> {
    fn with(self, flags: &[String], file: &[u8]) -> Result<Value, String> {
        let words = Vec::from_iter(self.line.split(' ').map(String::from).chain(flags.iter().cloned()));
        let drought_odds::request::Invocation { request, limits, .. } =
            cli::call(&words)?.invocation().map_err(|error| error.to_string())?;
        let report = run(&request, &Memory::new().with("f.csv", file), &limits);
        report.map(|report| json!(report)).map_err(|error| error.to_string())
    }

    fn answer(self, file: impl AsRef<[u8]>) -> Result<Value, String> {
        self.with(&[], file.as_ref())
    }

    /// Every answer that following the questions leads to, each after the flags that were added for it.
    #[track_caller]
    fn readings(self, flags: &[String], file: &[u8]) -> Vec<(String, String)> {
        let message = match self.with(flags, file) {
            Ok(answer) => return vec![(flags.join(" "), (self.gist)(&answer))],
            Err(message) => message,
        };
        let shown = String::from_utf8_lossy(file);
        let Some((_, offers)) = message.split_once("\nTo go on") else { panic!("{flags:?}\n{shown}\ngave: {message}") };
        assert!(flags.len() < 6, "{flags:?} don't settle\n{shown}");
        let follow = |offer: Remedy| {
            let Remedy::Setting { name, value, .. } = offer else { panic!("{message}") };
            let name = name.replace('_', "-");
            let flag = value.map_or(format!("--{name}"), |value| format!("--{name}={value}"));
            self.readings(&[flags, &[flag]].concat(), file)
        };
        remedy::find(offers).into_iter().flat_map(follow).collect()
    }

    #[track_caller]
    fn reads(self, file: impl AsRef<[u8]>, meant: &str) {
        let (file, found) = (String::from_utf8_lossy(file.as_ref()), self.answer(&file));
        assert_eq!(found.map(|answer| (self.gist)(&answer)).as_deref(), Ok(meant), "\n{file}");
    }

    /// It is a question, and `flags` are among the ways to what was `meant`.
    #[track_caller]
    fn asks(self, file: impl AsRef<[u8]>, flags: &str, meant: &str) {
        let found = self.readings(&[], file.as_ref());
        assert!(
            found.contains(&(flags.into(), meant.into())),
            "{}\ngave {found:?}",
            String::from_utf8_lossy(file.as_ref())
        );
    }

    #[track_caller]
    fn refuses(self, file: impl AsRef<[u8]>, words: &str) {
        let found = self.answer(&file).map(|answer| (self.gist)(&answer));
        assert!(
            found.as_ref().is_err_and(|own| own.contains(words)),
            "{}\ngave {found:?}",
            String::from_utf8_lossy(file.as_ref())
        );
    }
}

fn exact(number: &Value) -> &str {
    number["exact"].as_str().unwrap_or("?")
}

/// The matrix with its states in alphabetical order, as in `1/2 1/2; 1 0`.
fn matrix(answer: &Value) -> String {
    let mut order = Vec::from_iter(0..answer["names"].as_array().unwrap().len());
    order.sort_by_key(|&state| answer["names"][state].as_str());
    let row = |&from: &usize| Vec::from_iter(order.iter().map(|&to| exact(&answer["matrix"][from][to]))).join(" ");
    Vec::from_iter(order.iter().map(row)).join("; ")
}

/// Each item's chance, as in `gem 1/4, ore 3/4`.
fn shares(answer: &Value) -> String {
    let shares = answer["shares"].as_object().into_iter().flatten();
    let mut each = Vec::from_iter(shares.map(|(name, share)| format!("{name} {}", exact(share))));
    each.sort();
    each.join(", ")
}

/// As in `2 games, 14 deals, consistent`.
fn verdict(answer: &Value) -> String {
    format!("{} games, {} deals, {}", answer["games"], answer["deals"], answer["verdict"].as_str().unwrap())
}

const CHANCES: Asking = Asking { line: "chain f.csv", gist: matrix };
const COUNTS: Asking = Asking { line: "chain f.csv --normalise", gist: matrix };
const LOOT: Asking = Asking { line: "odds f.csv", gist: shares };
const BAGS: Asking = Asking { line: "check 7-bag f.csv", gist: verdict };
