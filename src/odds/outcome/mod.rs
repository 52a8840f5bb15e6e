//! The distribution of what a whole game returns, field by field.

mod audit;
mod copies;
mod decided;
mod ends;
mod fields;
mod histogram;
mod law;
mod ledger;
mod measure;
mod simulated;
mod solved;
mod totals;
mod walk;

pub(crate) use audit::disagreement;
pub(crate) use decided::{Dilemma, best_game};
pub(crate) use fields::outcome;
pub use measure::Measure;
pub(crate) use measure::Statistic;

use super::{Amount, Level};
use crate::Number;
use crate::exact::Method;
use crate::randomiser::Assumption;

/// The most values whose chances are given.
const MOST_VALUES: usize = 1_000;
/// The most fields, over all of a game's results.
const MOST_FIELDS: usize = 200;
const USUAL_PERCENTS: [u64; 5] = [1, 10, 50, 90, 99];

/// What is asked of every field, beside its mean, its spread and its chances.
#[derive(Clone, Debug, Default)]
pub(crate) struct OutcomeQuestion {
    pub at_least: Vec<Amount>,
    pub at_most: Vec<Amount>,
    pub sure: Vec<Level>,
    pub exact: bool,
    pub seed: u64,
    /// The games in a simulation, if one is needed.
    pub trials: Option<u64>,
    /// If there are any, nothing else need be worked out.
    pub only: Vec<Measure>,
}

#[derive(Clone, Debug)]
pub(crate) struct GameOutcome {
    pub game: String,
    /// The chance that it returns at all.
    pub ends: Number,
    pub fields: Vec<Field>,
    /// How many were played, if anything is simulated.
    pub games: Option<u64>,
    pub assumptions: Vec<Assumption>,
    pub notes: Vec<String>,
    /// Whether real games agree with it, if any were played.
    pub confirmed: Option<bool>,
    pub question: OutcomeQuestion,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    pub name: String,
    /// The likeliest values: the numbers in rising order, and then the others.
    pub chances: Vec<Chance>,
    /// Whether those are all the values that it can have.
    pub is_complete: bool,
    /// Present if every value is a number.
    pub amounts: Option<Amounts>,
    /// The chances of the values that were asked for by name.
    named: Vec<(String, Number)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Chance {
    /// As the game's language prints it.
    pub value: String,
    pub amount: Option<f64>,
    pub chance: Number,
}

/// The figures of a number. Only its chances count the games that never return. `None` is infinite or unknown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Amounts {
    /// Whether it is only ever true or false.
    pub is_truth: bool,
    pub mean: Option<Number>,
    pub variance: Option<Number>,
    /// Roughly, and only if it was asked for.
    pub skew: Option<f64>,
    pub min: Option<Number>,
    pub max: Option<Number>,
    pub quantiles: Vec<(Level, Option<Number>)>,
    pub at_least: Vec<(Amount, Number)>,
    pub at_most: Vec<(Amount, Number)>,
    /// Bars of one width that hold nearly all games.
    pub histogram: Vec<Bar>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bar {
    pub low: f64,
    /// The greatest value in it, or the start of the next bar if values lie on no grid.
    pub high: f64,
    pub chance: f64,
}

impl GameOutcome {
    pub fn method(&self) -> Method {
        let amounts = self.fields.iter().filter_map(|field| field.amounts.as_ref()).flat_map(|amounts| {
            let quantiles = amounts.quantiles.iter().map(|row| &row.1);
            let chances = amounts.at_least.iter().chain(&amounts.at_most).map(|row| &row.1);
            [&amounts.mean, &amounts.variance].into_iter().chain(quantiles).flatten().chain(chances)
        });
        let chances = self.fields.iter().flat_map(|field| &field.chances).map(|row| &row.chance);
        let simulated = self.games.map(|_| Method::Simulated);
        amounts.chain(chances).chain([&self.ends]).map(Number::method).chain(simulated).max().unwrap_or(Method::Exact)
    }

    pub fn never_ends(&self) -> bool {
        self.ends.exact().is_some_and(num_traits::Zero::is_zero)
    }

    pub fn always_ends(&self) -> bool {
        self.ends.exact().is_some_and(num_traits::One::is_one)
    }
}

impl OutcomeQuestion {
    /// What is asked of one field.
    fn of_field(&self, name: &str) -> Asked {
        let mut asked = Asked {
            levels: Vec::from_iter(USUAL_PERCENTS.map(Level::percent).into_iter().filter(|_| self.only.is_empty())),
            at_least: self.at_least.clone(),
            at_most: self.at_most.clone(),
            values: Vec::new(),
            wants_all: self.only.is_empty(),
            wants_skew: false,
        };
        asked.levels.extend(&self.sure);
        for measure in self.only.iter().filter(|measure| measure.may_be_of(name)) {
            match measure.statistic {
                Statistic::Quantile(level) => asked.levels.push(level),
                Statistic::AtLeast(amount) => asked.at_least.push(amount),
                Statistic::AtMost(amount) => asked.at_most.push(amount),
                Statistic::Chance(value) => asked.values.push(value.to_string()),
                Statistic::Skew => asked.wants_skew = true,
                _ => {}
            }
        }
        asked
    }
}

struct Asked {
    levels: Vec<Level>,
    at_least: Vec<Amount>,
    at_most: Vec<Amount>,
    values: Vec<String>,
    /// Whether the chances and the histogram are wanted.
    wants_all: bool,
    wants_skew: bool,
}

/// The likeliest of `values`, in the order that they have.
fn likeliest<T>(values: Vec<T>, chance: impl Fn(&T) -> f64) -> Vec<T> {
    let mut ranked = Vec::from_iter(values.iter().map(chance).enumerate());
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let kept = std::collections::BTreeSet::from_iter(ranked.into_iter().take(MOST_VALUES).map(|(place, _)| place));
    values.into_iter().enumerate().filter(|(place, _)| kept.contains(place)).map(|(_, value)| value).collect()
}
