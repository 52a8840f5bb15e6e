//! A game's total: in fractions while they are cheap, and then in floats with a proved error.

use dashu_int::{IBig, UBig};

use super::moments::moments;
use super::spread::Spread;
use super::{Lattice, SHAPE_POINTS, Total, ValuedChain};
use crate::exact::{Fraction, SparseVector, fraction, sum_by_key, words};
use crate::odds::query::Query;
use crate::odds::sums::Interval;
use crate::odds::wait::Detail;
use crate::odds::{Level, OddsError};
use crate::{LimitError, Limits, Meter};

/// The operations that fractions may be expected to take before floats will do.
const OPERATIONS_TRIED: f64 = 4e8;

/// The operations in making, sorting and adding one entry of a sparse distribution, beside its arithmetic.
const ENTRY_COST: f64 = 150.0;

/// A rough spread is redone without its largest amounts at most this many times.
const MOST_REFINEMENTS: usize = 3;

/// The distribution of a game's sum of amounts.
enum Distribution {
    /// Each possible sum, with the chance of no more than it.
    Exact(SparseVector<UBig, UBig>),
    /// Each bounds the same distribution.
    Bounded(Vec<Spread>),
}

impl Distribution {
    fn quantile(&self, level: Level) -> (IBig, IBig) {
        match self {
            Self::Exact(SparseVector { entries, denominator }) => {
                let needed = (level.fraction() * denominator).ceil();
                let sum = &entries[entries.partition_point(|(_, so_far)| *so_far.as_ibig() < needed)].0;
                (sum.clone().into(), sum.clone().into())
            }
            Self::Bounded(spreads) => {
                let narrower = |(low, high): (IBig, IBig), other: (IBig, IBig)| (low.max(other.0), high.min(other.1));
                spreads.iter().filter_map(|spread| spread.quantile(level.chance())).reduce(narrower).unwrap_or_default()
            }
        }
    }

    fn at_most(&self, sum: &IBig) -> Interval {
        match self {
            Self::Exact(SparseVector { entries, denominator }) => {
                let below = entries[..entries.partition_point(|(known, _)| known.as_ibig() <= sum)].last();
                Interval::exact(
                    below.map_or(Fraction::ZERO, |(_, so_far)| fraction(so_far.clone(), denominator.clone())),
                )
            }
            Self::Bounded(spreads) => {
                let bounds = spreads.iter().filter_map(|spread| spread.at_most(sum));
                let (low, high) = bounds.fold((0f64, 1f64), |(low, high), other| (low.max(other.0), high.min(other.1)));
                let [low, high] = [low, high].map(|end| Fraction::try_from(end).unwrap_or_default());
                Interval { low, high }
            }
        }
    }
}

pub(super) fn total(dealing: ValuedChain, deals: u64, lattice: &Lattice, query: &Query) -> Result<Total, OddsError> {
    let Query { question, detail, limits, .. } = query;
    let (mean, variance) = moments(dealing, deals, &lattice.amounts, *detail, limits)?;
    let (floor, levels) = (lattice.floor(deals), query.total_levels());
    let greatest = IBig::from(lattice.amounts.iter().max().unwrap_or(&UBig::ZERO) * deals);
    let below: Vec<IBig> =
        question.at_least.iter().map(|amount| IBig::from(lattice.needed(&amount.fraction(), deals)) - 1).collect();
    let distribution = if *detail == Detail::Exact || exact_cost(dealing, deals, &lattice.amounts) <= OPERATIONS_TRIED {
        Distribution::Exact(exactly(dealing, deals, &lattice.amounts, limits)?)
    } else {
        let deviation = variance.high.to_f64().value().sqrt();
        let spread = |ceiling| Spread::new(dealing, deals, &lattice.amounts, ceiling, deviation, limits);
        let mut spreads = vec![spread(None)?];
        let mut ceilings: Vec<IBig> = levels
            .iter()
            .filter_map(|&level| Some(spreads[0].quantile(level.chance())?.1))
            .chain(below.clone())
            .collect();
        ceilings.sort();
        for ceiling in ceilings.into_iter().rev() {
            if spreads.len() <= MOST_REFINEMENTS && spreads[spreads.len() - 1].gains_from(&ceiling) {
                match spread(Some(ceiling)) {
                    Ok(finer) => spreads.push(finer),
                    Err(error) if error.out_of_reach().is_some() => break,
                    Err(error) => return Err(error),
                }
            }
        }
        Distribution::Bounded(spreads)
    };
    let quantile = |level: Level| {
        let [low, high] =
            <[IBig; 2]>::from(distribution.quantile(level)).map(|end| end.clamp(IBig::ZERO, greatest.clone()));
        Interval { low: low.into(), high: high.into() }
    };
    let at_least = |below: &IBig| match below {
        _ if *below < IBig::ZERO => Interval::exact(Fraction::ONE),
        _ if *below >= greatest => Interval::exact(Fraction::ZERO),
        _ => Interval::exact(Fraction::ONE) - distribution.at_most(below),
    };
    let mut shape = Vec::new();
    if question.wants_shape {
        let (first, last) = (quantile(Level::TAILS[0]).low.floor(), quantile(Level::TAILS[1]).high.floor());
        let stride = (&last - &first) / SHAPE_POINTS + 1;
        let mut sum = first - &stride;
        while sum < &last + &stride {
            let Interval { low, high } = distribution.at_most(&sum);
            shape.push(((&lattice.unit * &sum + &floor).to_f64().value(), (low + high).to_f64().value() / 2.0));
            sum += &stride;
        }
    }
    Ok(Total {
        mean: mean.mapped(&lattice.unit, &floor).number(),
        variance: variance.mapped(&lattice.unit.sqr(), &Fraction::ZERO).number(),
        quantiles: levels
            .iter()
            .map(|&level| (level, quantile(level).mapped(&lattice.unit, &floor).number()))
            .collect(),
        at_least: question.at_least.iter().copied().zip(below.iter().map(|below| at_least(below).number())).collect(),
        shape,
    })
}

/// There are no more sums than whole numbers up to the greatest, nor than ways to share the deals among the kinds.
fn exact_cost(dealing: ValuedChain, deals: u64, amounts: &[UBig]) -> f64 {
    let deals = deals as f64;
    let shares: f64 = (1..amounts.len()).map(|kinds| (deals + kinds as f64) / kinds as f64).product();
    let sums = shares.min(amounts.iter().max().map_or(0.0, |largest| largest.to_f64().value()) * deals + 1.0);
    let words = deals * dealing.chain.common_denominator().to_f64().value().log2() / 64.0;
    sums * dealing.chain.step_count() as f64 * deals * (ENTRY_COST + 2.0 * words) / 2.0
}

fn exactly(
    dealing: ValuedChain,
    deals: u64,
    amounts: &[UBig],
    limits: &Limits,
) -> Result<SparseVector<UBig, UBig>, LimitError> {
    let (chain, common, mut meter) = (dealing.chain, dealing.chain.common_denominator(), Meter::new(limits));
    let mut mass: Vec<((UBig, usize), UBig)> =
        dealing.now.entries.iter().map(|(state, share)| ((UBig::ZERO, *state), share.clone())).collect();
    let mut denominator = dealing.now.denominator.clone();
    for deal in 0..deals {
        let count: usize = mass.iter().map(|((_, state), _)| chain.row(*state).len()).sum();
        limits.allow_states(count / 30)?;
        meter.spend(
            count as f64 * (ENTRY_COST + 2.0 * words(&denominator)),
            "adding up",
            deal as usize,
            deals as usize,
        )?;
        let mut next = Vec::with_capacity(count);
        for ((sum, state), share) in mass {
            let share = share * (&common / chain.total(state));
            next.extend(
                chain.steps(state).map(|(step, weight)| ((&sum + &amounts[step.kind], step.next), &share * weight)),
            );
        }
        sum_by_key(&mut next);
        (mass, denominator) = (next, denominator * &common);
    }
    let mut sums = SparseVector::new(mass.into_iter().map(|((sum, _), share)| (sum, share)).collect(), denominator);
    let mut so_far = UBig::ZERO;
    for (_, share) in &mut sums.entries {
        so_far += &*share;
        share.clone_from(&so_far);
    }
    Ok(sums)
}
