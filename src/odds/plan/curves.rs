//! A plan as the convolution of its steps' waits. One pass over a step gives the curves of all its milestones.

use super::leg::{Leg, WaitMoments};
use crate::exact::{Fraction, Scalar, WideFloat};
use crate::odds::sums::{Reckoned, RunningTotal, first_reaching};
use crate::odds::{Count, Deadlines, Level, Time};
use crate::{LimitError, Limits, Meter, Number};

/// Past this many deals, squaring the whole plan's matrix beats a convolution.
const FARTHEST: u64 = 60_000;

/// One leg needs no convolution, and may go on while its curves take no more bytes than this.
const MOST_BYTES: usize = 256_000_000;

/// The most operations for chances that are right to a double's last digit. Past it they are numeric.
const WIDE_OPERATIONS: f64 = 1e9;

/// What doubles may drop from each end of the totals in one deal. The second is for a chance that the first leaves rough.
const DROPPED: [f64; 2] = [1e-30, 1e-280];

/// One step, up to some number of deals from the plan's start.
struct Curves<T> {
    /// The chance that the step begins after each number of deals.
    begins: Vec<T>,
    /// For each mark, its chance within each number of the step's own deals. Later chances are the last.
    done: Vec<Vec<T>>,
    roundings: f64,
    /// The most that was dropped, up to the end of this step.
    dropped: f64,
}

impl<T: Reckoned> Curves<T> {
    fn sum(&self, milestone: usize, deals: u64) -> T {
        let (done, mut sum) = (&self.done[milestone], T::ZERO);
        for (begun, chance) in (0..deals).zip(&self.begins) {
            sum += &chance.times(&done[(deals - begun).min(done.len() as u64 - 1) as usize]);
        }
        sum
    }

    fn chance(&self, milestone: usize, deals: u64) -> Number {
        match self.sum(milestone, deals) {
            sum if self.dropped > 0.0 => sum.interval(&T::ONE, self.roundings).with_excess(self.dropped).number(),
            sum => sum.number(&T::ONE, self.roundings),
        }
    }
}

/// The time of each milestone. `None` if one may never come, is too far off, or has a quantile too close to call.
pub(super) fn times(legs: &[Leg], deadlines: &Deadlines, limits: &Limits) -> Result<Option<Vec<Time>>, LimitError> {
    let mut moments: Vec<WaitMoments> = Vec::new();
    for leg in legs {
        let (Some(own), before) = (leg.moments(limits)?, moments.last().cloned()) else { return Ok(None) };
        moments.extend(own.into_iter().map(|own| before.iter().cloned().fold(own, WaitMoments::followed_by)));
    }
    let Some(quantiles) = quantiles(legs, &moments, deadlines, limits)? else { return Ok(None) };
    let chances = chances(legs, &moments, deadlines, limits)?;
    let time = |((moments, quantiles), chances): ((&WaitMoments, Vec<Count>), Vec<Number>)| Time {
        mean: Some(moments.mean.number()),
        variance: Some(moments.variance.number()),
        ..Time::new(deadlines, &quantiles, Count::bound(moments.longest), chances)
    };
    Ok(chances.map(|chances| moments.iter().zip(quantiles).zip(chances).map(time).collect()))
}

fn farthest<T>(legs: &[Leg]) -> u64 {
    if let [only] = legs {
        FARTHEST.max((MOST_BYTES / size_of::<T>() / only.marks.len().max(8)) as u64)
    } else {
        FARTHEST
    }
}

fn quantiles(
    legs: &[Leg],
    moments: &[WaitMoments],
    deadlines: &Deadlines,
    limits: &Limits,
) -> Result<Option<Vec<Vec<Count>>>, LimitError> {
    let total = &moments[moments.len() - 1];
    let mut horizon = (total.mean.high.to_f64().value() + 3.0 * total.variance.high.to_f64().value().sqrt()) as u64 + 2;
    'farther: while horizon <= farthest::<f64>(legs) {
        let (curves, mut rows) = (in_doubles(legs, horizon, DROPPED[0], limits)?, Vec::new());
        for ((curves, milestone), moments) in milestones(&curves).zip(moments) {
            let mut row = Vec::new();
            for level in deadlines.levels() {
                if level == Level::CERTAIN {
                    row.push(Count::bound(moments.longest));
                    continue;
                }
                match first_reaching(horizon + 1, |deals| curves.chance(milestone, deals), level) {
                    (_, last) if last > horizon => {
                        horizon *= 2;
                        continue 'farther;
                    }
                    (first, last) if first == last => row.push(Count::Finite(first)),
                    _ => return Ok(None),
                }
            }
            rows.push(row);
        }
        return Ok(Some(rows));
    }
    Ok(None)
}

fn chances(
    legs: &[Leg],
    moments: &[WaitMoments],
    deadlines: &Deadlines,
    limits: &Limits,
) -> Result<Option<Vec<Vec<Number>>>, LimitError> {
    let within = &deadlines.deals();
    let horizon =
        within.iter().copied().filter(|&deals| is_open(&moments[moments.len() - 1], deals)).max().unwrap_or(0);
    if horizon > farthest::<f64>(legs) {
        return Ok(None);
    }
    let sums = if legs.len() > 1 { horizon as f64 * (within.len() * moments.len()) as f64 } else { 0.0 };
    let each_deal = |leg: &Leg| leg.chain.step_count() as f64 * leg.hits.min(horizon) as f64;
    let products =
        horizon as f64 * (legs.iter().map(each_deal).sum::<f64>() + (legs.len() - 1) as f64 * horizon as f64 / 2.0);
    let fits_wide = WideFloat::COST * (products + sums) <= WIDE_OPERATIONS && horizon <= farthest::<WideFloat>(legs);
    if !deadlines.is_for_plot && fits_wide {
        return Ok(Some(read(&curves::<WideFloat>(legs, horizon, |_| 0.0, limits)?, moments, within)));
    }
    limits.allow_work(f64::COST * sums)?;
    let mut curves = in_doubles(legs, horizon, DROPPED[0], limits)?;
    let is_rough = |(curves, milestone): (&Curves<f64>, usize)| {
        within.iter().any(|&deals| deals <= horizon && curves.sum(milestone, deals) < 1e13 * curves.dropped)
    };
    if !deadlines.is_for_plot && milestones(&curves).any(is_rough) {
        curves = in_doubles(legs, horizon, DROPPED[1], limits)?;
    }
    Ok(Some(read(&curves, moments, within)))
}

/// Whether a wait may last longer than so many `deals`.
fn is_open(moments: &WaitMoments, deals: u64) -> bool {
    moments.longest.is_none_or(|longest| deals < longest)
}

fn read<T: Reckoned>(curves: &[Curves<T>], moments: &[WaitMoments], within: &[u64]) -> Vec<Vec<Number>> {
    let row = |((curves, milestone), moments): ((&Curves<T>, usize), &WaitMoments)| {
        let chance = |&deals: &u64| match is_open(moments, deals) {
            true => curves.chance(milestone, deals),
            false => Number::from_fraction(&Fraction::ONE),
        };
        within.iter().map(chance).collect()
    };
    milestones(curves).zip(moments).map(row).collect()
}

fn milestones<T>(curves: &[Curves<T>]) -> impl Iterator<Item = (&Curves<T>, usize)> {
    curves.iter().flat_map(|curves| (0..curves.done.len()).map(move |milestone| (curves, milestone)))
}

fn in_doubles(legs: &[Leg], horizon: u64, allowance: f64, limits: &Limits) -> Result<Vec<Curves<f64>>, LimitError> {
    curves(legs, horizon, |walk| walk.trim(allowance), limits)
}

/// `T` must be a float. `trim` may drop some mass after each deal, and says how much at most.
fn curves<T: Scalar>(
    legs: &[Leg],
    horizon: u64,
    trim: impl Fn(&mut RunningTotal<T>) -> f64,
    limits: &Limits,
) -> Result<Vec<Curves<T>>, LimitError> {
    let (mut all, mut ends): (Vec<Curves<T>>, Vec<T>) = (Vec::new(), Vec::new());
    let (mut meter, mut dropped) = (Meter::new(limits), 0.0);
    for leg in legs {
        let (begins, before) = match all.last() {
            None => (vec![T::ONE], 0.0),
            Some(last) => (convolved(&last.begins, &ends, horizon as usize, &mut meter)?, last.roundings),
        };
        let mut walk = RunningTotal::<T>::new(&leg.chain, &leg.start, &[0, 1], limits);
        let (mut done, mut finished) = (vec![vec![T::ZERO]; leg.marks.len()], T::ZERO);
        ends = vec![T::ZERO];
        while walk.deals < horizon && !walk.is_empty() {
            let given = leg.spark.map_or(0, |every| (walk.deals + 1) / every);
            ends.push(walk.advance(leg.hits.saturating_sub(given))?);
            finished += &ends[ends.len() - 1];
            let (mut totals, mut at_least) =
                (if done.len() > 1 { walk.totals() } else { Vec::new() }, finished.clone());
            for (mark, curve) in leg.marks.iter().zip(&mut done).rev() {
                let needed = (mark.saturating_sub(given + walk.lowest) as usize).min(totals.len());
                for share in totals.drain(needed..) {
                    at_least += &share;
                }
                curve.push(at_least.clone());
            }
            dropped += trim(&mut walk);
        }
        all.push(Curves { begins, done, roundings: before + walk.roundings() + 2.0 * horizon as f64, dropped });
    }
    Ok(all)
}

fn convolved<T: Scalar>(first: &[T], second: &[T], horizon: usize, meter: &mut Meter) -> Result<Vec<T>, LimitError> {
    let mut sums = vec![T::ZERO; (first.len() + second.len()).min(horizon + 1)];
    for (shift, factor) in first.iter().enumerate().filter(|(_, factor)| !factor.is_negligible()) {
        meter.spend(T::COST * second.len() as f64, "convolving", shift, first.len())?;
        for (sum, chance) in sums[shift..].iter_mut().zip(second) {
            *sum += &chance.times(factor);
        }
    }
    Ok(sums)
}
