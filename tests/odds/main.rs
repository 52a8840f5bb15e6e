//! The library's answers against reference values, brute force and each other.

mod brute_force;
mod closed_forms;
mod edges;
mod numeric;
mod plain;
mod pool;
mod reference;
mod shrinking;
mod simulation;
mod values;

use drought_odds::odds::{Odds, Question, odds};
use drought_odds::{Limits, Number, catalogue};

fn ask(spec: &str, question: Question) -> Odds {
    odds(&catalogue::model(spec).unwrap(), &question, &Limits::default()).unwrap()
}

fn exact(number: &Number) -> String {
    number.exact().unwrap_or_else(|| panic!("{number:?} is not exact")).to_string()
}
