//! The deals until the total reaches a goal. If few totals are possible, the total becomes part of the state and the
//! wait is solved exactly. Otherwise it is stepped in floats, and what is left at the end is bounded.

use std::cell::RefCell;

use dashu_int::UBig;
use indexmap::IndexSet;

use super::{Lattice, ValuedChain, Values};
use crate::exact::{Fraction, WideFloat};
use crate::odds::query::Query;
use crate::odds::sums::{Interval, Reckoned, RunningTotal, first_reaching, moments_about};
use crate::odds::wait::Detail;
use crate::odds::{Count, Deadlines, Level, Mass, OddsError, Time, Wait};
use crate::{LimitError, Limits, Meter};

/// Fractions are tried first for a wait with up to this many transitions.
const STEPS_TRIED: usize = 40_000;

/// The mass dropped from each end after a deal.
const TRIMMED: f64 = 1e-30;

/// A total without drift may take any time, and is followed for this many operations.
const OPERATIONS_WITHOUT_DRIFT: f64 = 2e9;

/// `goal` must be positive.
pub(super) fn time(dealing: ValuedChain, values: &Values, goal: &Fraction, query: &Query) -> Result<Time, OddsError> {
    let (deadlines, limits) = (&query.question.deadlines(), query.limits);
    let falls_forever = falls_forever(dealing, &values.of_kind, goal, limits)?;
    let as_wait = |limits: &Limits| -> Result<Time, OddsError> {
        let totals = RefCell::new(IndexSet::<Fraction>::from([Fraction::ZERO]));
        let add = |memory: u64, kind: usize| {
            let total = &totals.borrow()[memory as usize] + &values.of_kind[kind];
            (total < *goal).then(|| totals.borrow_mut().insert_full(total).0 as u64)
        };
        let start = Mass::Exact(dealing.now.clone());
        Ok(Wait::new(dealing.chain, &start, add, limits)?.time(deadlines, query.detail, limits)?)
    };
    let in_floats = || in_floats(dealing, values, goal, falls_forever, deadlines, limits);
    match (falls_forever, query.detail) {
        (true, Detail::Exact) => Err(OddsError::TooRare("the total can go the other way without limit".into())),
        (true, Detail::Readable) => in_floats(),
        (false, Detail::Exact) => as_wait(limits),
        (false, Detail::Readable) => {
            let widest = (0..dealing.chain.len()).map(|state| dealing.chain.row(state).len()).max().unwrap_or(1);
            let or_else = |attempt: Result<Time, OddsError>, next: &dyn Fn() -> Result<Time, OddsError>| match attempt {
                Err(error) if error.out_of_reach().is_some() => next(),
                outcome => outcome,
            };
            let small = limits.with_states_at_most(STEPS_TRIED / widest).with_work_at_most(2);
            let large = limits.with_states_at_most(limits.states.saturating_mul(8) / widest);
            or_else(or_else(as_wait(&small), &in_floats), &|| as_wait(&large))
        }
    }
}

/// Whether the total can sink as low as one likes without having reached the goal, by Bellman and Ford's rounds.
fn falls_forever(
    dealing: ValuedChain,
    values: &[Fraction],
    goal: &Fraction,
    limits: &Limits,
) -> Result<bool, LimitError> {
    if values.iter().all(|value| *value >= Fraction::ZERO) {
        return Ok(false);
    }
    let (chain, mut meter) = (dealing.chain, Meter::new(limits));
    let mut lowest: Vec<Option<Fraction>> = vec![None; chain.len()];
    for state in dealing.now.states() {
        lowest[state] = Some(Fraction::ZERO);
    }
    for round in 0..=chain.len() {
        let mut has_fallen = false;
        for state in 0..chain.len() {
            let Some(here) = lowest[state].clone() else { continue };
            meter.spend(50.0 * chain.row(state).len() as f64, "bounding the total", round, chain.len())?;
            for (step, _) in chain.steps(state) {
                let total = &here + &values[step.kind];
                if total < *lowest[step.next].as_ref().unwrap_or(goal) {
                    (lowest[step.next], has_fallen) = (Some(total), true);
                }
            }
        }
        if !has_fallen {
            return Ok(false);
        }
    }
    Ok(true)
}

/// After `deals`, the chance of being on one side of the goal is below e^−100, and each deal multiplies that by `ratio`.
struct Decay {
    deals: f64,
    ratio: f64,
}

impl Decay {
    /// Chernoff's bound on the chance that `sign · total ≥ sign · goal`, if the total drifts the other way.
    fn find(
        dealing: ValuedChain,
        values: &[Fraction],
        goal: &Fraction,
        sign: f64,
        limits: &Limits,
    ) -> Result<Option<Self>, LimitError> {
        let (chances, mut meter) = (dealing.chain.in_floats::<f64>(), Meter::new(limits));
        let values: Vec<f64> = values.iter().map(|value| sign * value.to_f64().value()).collect();
        let sizes = values.iter().map(|value| value.abs()).filter(|size| size.is_normal());
        let (size, mut best) = (chances.len(), None::<Self>);
        let steps = dealing.chain.step_count() as f64;
        let block = if size == 1 { 1 } else { (8 * size).clamp(200, 2_000) };
        let mut tilt = 64.0 / sizes.clone().fold(f64::INFINITY, f64::min);
        let least_tilt = 1e-7 / sizes.fold(0.0, f64::max);
        while tilt > least_tilt && tilt.is_finite() {
            meter.charge(2.0 * steps * block as f64, "bounding the tail", 0)?;
            let factors: Vec<f64> = values.iter().map(|value| (tilt * value).exp().max(1e-100)).collect();
            // `growth` is the logarithm of the greatest mean of e^(tilt · total) from any state, after each deal of a block.
            let (mut means, mut growth, mut peak) = (vec![1.0; size], 0.0, 0f64);
            for _ in 0..block {
                let mean = |state| {
                    chances.row(state).iter().map(|(step, chance)| chance * factors[step.kind] * means[step.next]).sum()
                };
                let next: Vec<f64> = (0..size).map(mean).collect();
                let greatest = next.iter().copied().fold(0.0, f64::max);
                means = next.iter().map(|mean| (mean / greatest).max(1e-100)).collect();
                growth += greatest.ln() + (steps + 800.0) * f64::EPSILON;
                peak = peak.max(growth);
            }
            let rate = -growth / block as f64;
            let deals = (100.0 + peak - growth - tilt * sign * goal.to_f64().value()).max(0.0) / rate;
            if rate.is_finite() && rate > 0.0 && best.as_ref().is_none_or(|best| deals < best.deals) {
                best = Some(Self { deals: deals.ceil() + 1.0, ratio: (-rate).exp() });
            }
            tilt /= 1.5;
        }
        Ok(best)
    }

    /// A bound on the sum of t^`power` times the bound, over the deals t from [`Self::deals`] on, for powers up to 2.
    fn tail(&self, power: i32) -> f64 {
        let lasting = 1.0 / (1.0 - self.ratio);
        2.0 * (-99f64).exp() * lasting * (self.deals + 1.0 + lasting).powi(power)
    }
}

/// Whether the chain is one closed class whose mean value is 0.
fn has_no_drift(
    ValuedChain { chain, now }: ValuedChain,
    values: &[Fraction],
    limits: &Limits,
) -> Result<bool, LimitError> {
    if chain.unlabelled().closed_classes()[0].len() < chain.len() {
        return Ok(false);
    }
    let stationary = chain.long_run(now, limits)?;
    let worth = |(kind, value): (usize, &Fraction)| chain.advance(&stationary, kind).sum() * value;
    Ok(values.iter().enumerate().map(worth).fold(Fraction::ZERO, |sum, part| sum + part).is_zero())
}

fn in_floats(
    dealing: ValuedChain,
    values: &Values,
    goal: &Fraction,
    falls_forever: bool,
    deadlines: &Deadlines,
    limits: &Limits,
) -> Result<Time, OddsError> {
    let decay = |sign| Decay::find(dealing, &values.of_kind, goal, sign, limits);
    let rising = decay(-1.0)?;
    let falling = if rising.is_none() && falls_forever { decay(1.0)? } else { None };
    let horizon = rising.as_ref().or(falling.as_ref()).map(|decay| decay.deals);
    if horizon.is_none() && !(falls_forever && has_no_drift(dealing, &values.of_kind, limits)?) {
        return Err(OddsError::TooRare("the total has no steady drift".into()));
    }
    let lattice = values.lattice();
    let mut walk = RunningTotal::<f64>::new(dealing.chain, dealing.now, &lattice.in_words(1)?, limits);
    let (mut ends, mut done, mut lost) = (vec![0.0], vec![0.0], vec![0.0]);
    let asked = deadlines.deals().into_iter().max().unwrap_or(0);
    let goes_on = |walk: &RunningTotal<f64>| match horizon {
        Some(horizon) => (walk.deals as f64) < horizon,
        None => walk.deals < asked || walk.meter.spent() < OPERATIONS_WITHOUT_DRIFT,
    };
    while walk.width > 0 && goes_on(&walk) {
        limits.allow_states(ends.len() / 30)?;
        // A total that lasts this long at this width won't be done in time.
        walk.meter.foresee(walk.deal_cost() * (horizon.unwrap_or(0.0) / 8.0 - walk.deals as f64).max(0.0))?;
        let end = walk.advance(ceiling(&lattice, goal, walk.deals + 1))?;
        ends.push(end);
        done.push(done[done.len() - 1] + end);
        lost.push(lost[lost.len() - 1] + walk.trim(TRIMMED));
    }
    let (last, roundings) = (walk.deals, walk.roundings() + walk.deals as f64);
    let (all_lost, decay) = (lost[last as usize], rising.as_ref().or(falling.as_ref()));
    let dearest = values.of_kind.iter().max().cloned().unwrap_or_default();
    let chance = |deals: u64| {
        if &dearest * Fraction::from(deals) < *goal {
            return Interval::exact(Fraction::ZERO).number();
        }
        let (place, later) =
            (deals.min(last) as usize, decay.filter(|_| deals > last).map_or(0.0, |decay| decay.tail(0)));
        let Interval { low, high } = done[place].interval(&1.0, roundings).with_excess(lost[place] + later);
        Interval { low, high: high.min(Fraction::ONE) }.number()
    };
    let ever = if falling.is_some() { chance(u64::MAX) } else { Interval::exact(Fraction::ONE).number() };
    let least = values.of_kind.iter().min().filter(|least| **least > Fraction::ZERO);
    let max = match least {
        _ if falls_forever => Count::Unbounded,
        _ if dealing.chain.len() > 1 || dealing.chain.row(0).len() < values.of_kind.len() => Count::Unknown,
        None => Count::Unbounded,
        Some(least) => u64::try_from((goal / least).ceil()).map_or(Count::Unknown, Count::Finite),
    };
    let mut quantiles = Vec::new();
    for level in deadlines.levels() {
        quantiles.push(match first_reaching(last + 1, chance, level) {
            _ if level == Level::CERTAIN => max,
            _ if ever.orders(&level.fraction()).1.is_lt() => Count::Unbounded,
            (first, sure) if first == sure && sure <= last => Count::Finite(first),
            // The chance is too near the level to call, so the first deals are gone through in fractions.
            (_, sure) if sure <= last => exact_quantile(dealing, &lattice, goal, level, limits)?,
            _ => Count::Unknown,
        });
    }
    let mut time = Time::new(deadlines, &quantiles, max, deadlines.deals().into_iter().map(chance).collect());
    let Some(decay) = rising else { return Ok(Time { ever: Some(ever), ..time }) };
    // The mass that was dropped ends either within the horizon, or in the tail.
    let missing = |power: i32| all_lost * decay.deals.powi(power) + decay.tail(power);
    let centre = quantiles[0].value().unwrap_or(0);
    let (mut beyond, square) = moments_about(centre, &ends, &1.0, roundings);
    beyond.low -= WideFloat::from_f64(missing(1)).to_fraction();
    let beyond = beyond.with_excess(missing(1));
    time.variance = Some(Interval::variance(square.with_excess(missing(2)), &beyond).number());
    time.mean = Some((beyond + Interval::exact(centre.into())).number());
    Ok(time)
}

fn ceiling(lattice: &Lattice, goal: &Fraction, deals: u64) -> u64 {
    u64::try_from(lattice.needed(goal, deals)).unwrap_or(u64::MAX)
}

/// The level must be one that is reached.
fn exact_quantile(
    dealing: ValuedChain,
    lattice: &Lattice,
    goal: &Fraction,
    level: Level,
    limits: &Limits,
) -> Result<Count, OddsError> {
    let mut walk =
        RunningTotal::<UBig>::new(dealing.chain, dealing.now, &lattice.in_words(1)?, &limits.with_work_at_most(2));
    let (mut done, level) = (UBig::ZERO, level.fraction());
    while (&done * level.denominator()).as_ibig() < &(level.numerator() * &walk.denominator) {
        match walk.advance(ceiling(lattice, goal, walk.deals + 1)) {
            Ok(end) => done = done * &walk.growth + end,
            Err(LimitError::Cancelled) => return Err(LimitError::Cancelled.into()),
            Err(_) => return Ok(Count::Unknown),
        }
    }
    Ok(Count::Finite(walk.deals))
}
