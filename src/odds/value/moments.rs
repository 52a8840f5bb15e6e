//! The mean and the variance of a game's sum of amounts. They need no state for each sum.

use dashu_int::UBig;

use super::ValuedChain;
use crate::chain::{Chances, Step};
use crate::exact::{DenseVector, Fraction, WideFloat};
use crate::odds::sums::{Interval, Reckoned};
use crate::odds::wait::Detail;
use crate::{LimitError, Limits, Meter};

/// Fractions of more bits than this would be rounded when they are shown.
const LONGEST_TRIED: usize = 20_000;

/// Cancelling keeps a bag's numbers short. Past this many bits it has failed to, and is given up.
const CANCELLED_BITS: usize = 1_024;

pub(super) fn moments(
    dealing: ValuedChain,
    deals: u64,
    amounts: &[UBig],
    detail: Detail,
    limits: &Limits,
) -> Result<(Interval, Interval), LimitError> {
    if dealing.chain.len() == 1 && deals > 1 {
        let (mean, variance) = moments(dealing, 1, amounts, detail, limits)?;
        return Ok([mean, variance].map(|each| each.mapped(&deals.into(), &Fraction::ZERO)).into());
    }
    if detail == Detail::Exact {
        return dealt::<UBig>(dealing, deals, amounts, usize::MAX, limits);
    }
    match dealt::<UBig>(dealing, deals, amounts, LONGEST_TRIED, &limits.with_work_at_most(2)) {
        Err(LimitError::Work(_) | LimitError::Digits(_)) => dealt::<WideFloat>(dealing, deals, amounts, 0, limits),
        outcome => outcome,
    }
}

/// For each state it carries the chance of being there, and the sum and its square weighted by that chance.
fn dealt<T: Reckoned>(
    ValuedChain { chain, now }: ValuedChain,
    deals: u64,
    amounts: &[UBig],
    most_bits: usize,
    limits: &Limits,
) -> Result<(Interval, Interval), LimitError> {
    let (size, mut meter) = (chain.len(), Meter::new(limits));
    let (common, step_count) = (chain.common_denominator(), chain.step_count() as f64);
    let (mut steps, growth) = (Chances::<Step, T>::new(), T::chance(&common, &common, &common));
    for state in 0..size {
        steps.push(chain.steps(state), chain.total(state), &common);
    }
    meter.foresee(6.0 * step_count * deals as f64 * T::COST)?;
    let amounts: Vec<T> = amounts.iter().map(T::whole).collect();
    let mut sums = DenseVector::<T>::from_exact(&now.to_dense(3 * size));
    for deal in 0..deals {
        let (cost, bits) = (sums.denominator.cost_with(&growth).max(T::COST), sums.denominator.bits());
        meter.spend(6.0 * step_count * cost, "adding up", deal as usize, deals as usize)?;
        limits.allow_numbers(3 * size, bits)?;
        if bits > most_bits {
            return Err(LimitError::Digits(limits.digits));
        }
        let mut next = vec![T::ZERO; 3 * size];
        for state in (0..size).filter(|&state| !sums.numerators[state].is_zero()) {
            for (step, chance) in steps.row(state) {
                let [mass, first, mut second] =
                    [0, 1, 2].map(|power| sums.numerators[power * size + state].times(chance));
                let mut raised = mass.times(&amounts[step.kind]);
                raised += &first;
                // (s + a)² = s² + a·s + a·(s + a)
                second += &first.times(&amounts[step.kind]);
                second += &raised.times(&amounts[step.kind]);
                for (power, term) in [mass, raised, second].iter().enumerate() {
                    next[power * size + step.next] += term;
                }
            }
        }
        sums = DenseVector { numerators: next, denominator: sums.denominator.times(&growth) };
        if bits <= CANCELLED_BITS
            && let Some(factor) =
                sums.numerators.iter().try_fold(sums.denominator.clone(), |factor, value| factor.common_factor(value))
        {
            for value in sums.numerators.iter_mut().chain([&mut sums.denominator]) {
                *value = value.over(&factor);
            }
        }
    }
    let (totals, roundings) =
        (sums.sums([size..2 * size, 2 * size..3 * size]), (deals + 1) as f64 * (step_count + 10.0));
    let [mean, square] = [0, 1].map(|place| totals.numerators[place].interval(&totals.denominator, roundings));
    Ok((mean.clone(), Interval::variance(square, &mean)))
}
