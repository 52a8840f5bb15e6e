//! What deals are worth: the mean for one, the total in a game, and the deals until a total.

mod moments;
mod spectrum;
mod spread;
mod total;
mod until;
mod values;

pub(super) use spread::Spread;
pub(super) use values::{Lattice, Values};

use super::fallback::Fallback;
use super::query::Query;
use super::simulate::SimulatedHorizon;
use super::sums::Interval;
use super::{Amount, Level, Odds, OddsError, Settled, Simulation, horizon};
use crate::chain::Labelled;
use crate::exact::{Fraction, Quantity, SparseVector};
use crate::odds::long_run::VeryLarge;
use crate::randomiser::{Explored, View, explore};
use crate::{Limits, Number};

/// The most points in [`Total::shape`].
pub(super) const SHAPE_POINTS: u64 = 80;

/// What the deals are worth.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Worth {
    /// The mean for one deal, in the long run.
    pub mean: Number,
    /// The total in the game, if one was asked about.
    pub game: Option<Total>,
}

/// What a game's deals are worth together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Total {
    /// Its mean.
    pub mean: Number,
    /// Its variance.
    pub variance: Number,
    /// The least total that each share of games doesn't exceed: 1%, 10%, 50%, 90%, 99% and any that is required.
    pub quantiles: Vec<(Level, Number)>,
    /// The chance of at least each amount that was asked about.
    pub at_least: Vec<(Amount, Number)>,
    /// Evenly spaced totals, each with the chance of no more than it.
    pub(crate) shape: Vec<(f64, f64)>,
}

impl Worth {
    pub(super) fn numbers(&self) -> Vec<&Number> {
        let mut numbers = vec![&self.mean];
        if let Some(total) = &self.game {
            numbers.extend([&total.mean, &total.variance]);
            numbers.extend(total.quantiles.iter().map(|row| &row.1).chain(total.at_least.iter().map(|row| &row.1)));
        }
        numbers
    }
}

/// A model's chain from now, with a kind for each value.
#[derive(Clone, Copy)]
pub(super) struct ValuedChain<'a> {
    pub chain: &'a Labelled,
    pub now: &'a SparseVector,
}

pub(super) fn answer(query: &Query, answer: &mut Odds, fallback: &mut Fallback) -> Result<(), OddsError> {
    let Some(values) = &query.values else { return Ok(()) };
    let Query { model, question, limits, .. } = query;
    let view = View::new(values.kinds.clone());
    let from = |start| -> Result<Explored, OddsError> { Ok(explore(model, &view, &[start], limits)?.lumped()) };
    let unsolved = || answer.is_very_large().then(|| Err(VeryLarge::only_droughts()));
    let new_game = answer.context.is_solved.then(|| from(model.rules.start())).or_else(unsolved);
    let given = (answer.context.is_solved && query.has_given()).then(|| {
        let mut kinds = values.kinds.clone();
        for &symbol in &query.seen {
            kinds[symbol] = values.of_kind.len() + symbol;
        }
        let belief = horizon::posterior(query, &View::new(kinds))?;
        horizon::Belief::require_exact(belief.error)?;
        from(belief.mixture)
    });
    let now = given.as_ref().or(new_game.as_ref());

    let mean = ask(
        "the mean value",
        new_game.as_ref(),
        fallback,
        |dealing| long_run_mean(dealing, values, limits),
        |simulation| Simulation { model, ..simulation }.mean_value(values, question),
    )?;
    let mut worth = Worth { mean, game: None };
    if let Some(deals) = question.game {
        worth.game = Some(ask(
            "the total",
            now,
            fallback,
            |dealing| total::total(dealing, deals, &values.lattice(), query),
            |simulation| {
                let lattice = values.lattice();
                let amounts = lattice.in_words(deals)?;
                trials(query, simulation).total(&lattice, |symbol| amounts[values.kinds[symbol]], deals)
            },
        )?);
    }
    if let Some(goal) = question.until {
        let (values, goal) = values.rising_to(goal.fraction());
        answer.until = Some(ask(
            "the deals until the total",
            now,
            fallback,
            |dealing| until::time(dealing, &values, &goal, query),
            |simulation| trials(query, simulation).until(|symbol| values.of_kind[values.kinds[symbol]].clone(), &goal),
        )?);
    }
    answer.value = Some(worth);
    Ok(())
}

/// Where the values are those of hauls, the query's model is not the one that the rest of the answer has simulated.
fn trials<'a>(query: &'a Query, simulation: Simulation<'a>) -> SimulatedHorizon<'a> {
    SimulatedHorizon::new(
        query,
        Simulation { model: query.model, ..simulation },
        query.has_given().then_some(&query.seen[..]),
    )
}

fn long_run_mean(
    ValuedChain { chain, now }: ValuedChain,
    values: &Values,
    limits: &Limits,
) -> Result<Number, OddsError> {
    let shares =
        Settled::new(chain, std::slice::from_ref(now), limits)?.stationary.by_kind(chain, values.of_kind.len());
    // Floats have no sign, so values are counted from the least.
    let least = values.of_kind.iter().min().cloned().unwrap_or_default();
    let worth = |(value, share): (&Fraction, &Quantity)| share.times(&Quantity::Exact(value - &least));
    let above: Quantity = values.of_kind.iter().zip(&shares).map(worth).sum();
    Ok((Interval::of(&above.number()) + Interval::exact(least)).number())
}

/// `explored` is `None` if the whole model is simulated, which has been said already.
fn ask<T>(
    subject: &str,
    explored: Option<&Result<Explored, OddsError>>,
    fallback: &mut Fallback,
    solve: impl FnOnce(ValuedChain) -> Result<T, OddsError>,
    simulate: impl FnOnce(Simulation) -> Result<T, OddsError>,
) -> Result<T, OddsError> {
    let attempt = match explored {
        None => return simulate(fallback.next_simulation()?),
        Some(Ok(explored)) => solve(ValuedChain { chain: &explored.chain, now: &explored.starts[0] }),
        Some(Err(error)) => Err(error.clone()),
    };
    attempt.or_else(|error| fallback.simulate(subject, error, simulate))
}
