//! Droughts, gaps, streaks, waits and closed forms, for a model of any origin.
//!
//! # How many pulls for seven copies?
//!
//! ```
//! use drought_odds::odds::{Count, Question, odds};
//! use drought_odds::{Limits, catalogue};
//!
//! let answer = odds(&catalogue::model("genshin")?, &Question::new().hits([7]), &Limits::default())?;
//! let (_, wait) = &answer.waits[0];
//! assert_eq!((wait.p50, wait.max), (Count::Finite(654), Count::Finite(1260)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The way of a question through the modules:
//
// 1. `question` is what was asked, and `query` is the same once it is checked against a model.
// 2. The answer has two halves. `long_run` gives the figures of a game that has run for ever, with `closed_form` and `runs`.
//    `horizon` gives those that count from now, or `finite` does, for rules that can't go on for ever.
// 3. `pattern`, `race`, `collector`, `spark` and `arrival` each turn their question into a `wait`, which steps a `mass`.
//    `coupons` and `haul` collect without a chain, where no deal depends on another.
// 4. `fallback` decides on what is too costly, and `simulate` estimates it.
// 5. `answer` holds the result. `figure`, `figure_name` and `figure_use` pick figures from it by name, and `working` and
//    `race_working` explain it.
//
// `plan`, `value`, `cost`, `outcome`, `forecast`, `rates` and `formula` are questions with answers of their own.
//
// Words that the comments here rely on:
//
// - A *view* says which symbols a question tells apart, and a *kind* is one of its groups, such as hit or miss.
// - A *wait* is the number of deals until something happens. Most questions are turned into one; see `wait`.
// - To *deal* a distribution is to move it on by one step of the chain.
// - To *lump* is to merge states that have the same future.
// - A *unit of work* is a billion word operations, or about a second. `Limits::work` counts in those.

mod amount;
mod answer;
mod arrival;
mod closed_form;
mod collector;
mod cost;
mod coupons;
mod error;
mod fallback;
mod figure;
mod figure_name;
mod figure_use;
mod finite;
mod forecast;
mod formula;
mod haul;
mod horizon;
mod level;
mod long_run;
mod mass;
mod outcome;
mod part;
mod pattern;
mod plan;
mod query;
mod question;
mod race;
mod race_working;
mod rates;
mod runs;
mod simulate;
mod spark;
mod sums;
mod value;
mod wait;
mod working;

pub use amount::Amount;
pub use answer::{Class, Count, Drought, Gap, Odds, Race, Streak, StreakOdds, Time};
pub(crate) use arrival::Trip;
pub use closed_form::{ClosedForm, ClosedForms};
pub(crate) use cost::{Cost, Priced};
pub use error::OddsError;
pub use figure::Figure;
pub(crate) use forecast::{forecast, kemeny, mixing_time};
pub(crate) use formula::{FormulaFinding, Formulas, LENGTH, Letter, formulas, game_formulas};
pub(crate) use level::Deadlines;
pub use level::Level;
pub(crate) use long_run::{SolvedLongRun, Witnesses, approximately};
pub(crate) use mass::{Mass, Settled};
pub use outcome::Measure;
#[cfg(feature = "vm")]
pub(crate) use outcome::disagreement;
pub(crate) use outcome::{Amounts, Bar, Dilemma, Field, GameOutcome, OutcomeQuestion, Statistic, best_game, outcome};
pub use part::{Part, Reading};
pub use plan::{Milestone, Plan, PlanOdds, PlanStep};

pub(crate) use answer::Rates;
pub use question::Question;
pub(crate) use simulate::{STREAMS, Simulation, Tally, ratio};
pub use value::{Total, Worth};
pub(crate) use wait::{LONGEST_SHOWN, Wait};
pub(crate) use working::working;

use crate::Limits;
use crate::randomiser::{Fault, Model};

/// The two kinds of deal in a question about one target.
pub(crate) const MISS: usize = 0;

pub(crate) const HIT: usize = 1;

/// The most entries in [`Gap::distribution`].
const MOST_GAPS_LISTED: u64 = 1_000;

/// Answers `question` about `model`: each figure exactly if the `limits` allow, else in floats with a bound on the
/// error, and else by a labelled simulation.
///
/// # Errors
/// A question that doesn't fit the model, rules that fail, or a limit that no simulation gets round.
pub fn odds(model: &Model, question: &Question, limits: &Limits) -> Result<Odds, OddsError> {
    match answered(model, question, limits) {
        Err(crash @ OddsError::Fault(Fault::Crash(_))) if model.hauls.is_none() => {
            finite::within_game(model, question, limits).unwrap_or(Err(crash))
        }
        answer => answer,
    }
}

fn answered(model: &Model, question: &Question, limits: &Limits) -> Result<Odds, OddsError> {
    let accounted = limits.for_answer(!question.exact);
    let of_items = query::Query::new(model, question, &accounted)?;
    let watched = model.watching(&of_items.target, &accounted)?;
    let query = of_items.without_hauls(&watched);
    let mut fallback = fallback::Fallback::new(&query, limits);
    let source = long_run::LongRunSource::new(&query, &mut fallback)?;
    let apart = long_run::limits_for_extras(&query, 1).forked();
    let closed_forms = || source.closed_forms(&query, &apart);
    let mut rest = || -> Result<Odds, OddsError> {
        let mut answer = source.answer(&query, &mut fallback)?;
        horizon::answer(&query, &source, &mut answer, &mut fallback)?;
        value::answer(&query, &mut answer, &mut fallback)?;
        haul::answer(&of_items, &mut answer, &mut fallback)?;
        rates::answer(&of_items, &mut answer, &mut fallback)?;
        answer.context.collection = of_items.collection();
        Ok(answer)
    };
    let (answer, closed_forms) =
        if source.is_worth_a_thread() { rayon::join(rest, closed_forms) } else { (rest(), closed_forms()) };
    let answer = Odds { closed_forms: fallback.extra("closed_form", closed_forms)?.flatten(), ..answer? };
    Ok(fallback.finish(answer))
}
