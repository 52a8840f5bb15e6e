//! The chance that a game has k misses (or hits) in a row somewhere, and the mean length of its longest such run.

mod trend;
mod walker;

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::chain::{Chances, Labelled, Powers};
use crate::exact::{Approximate, Fraction, Quantity, Scalar, SparseVector, WideFloat, fraction};
use crate::limits::NUMERIC_AT_BEST;
use crate::odds::Mass;
use crate::odds::runs::LongestRuns;
use crate::odds::wait::{Detail, LONGEST_SHOWN, Wait};
use crate::{LimitError, Limits, Number};
use walker::{Walked, Walker, negligible_rest};

/// The longest game whose mean longest run is exact without being asked.
const LONGEST_EXACT_GAME: u64 = 200;

/// The units of work spent on an exact answer before a numeric one will do.
const WORK_TRIED: u64 = 3;

/// A figure that wasn't asked for gets that work divided by this.
const HASTE_WHEN_UNASKED: f64 = 6.0;

/// Squaring is tried first where it takes fewer operations than this, since it needs nothing to settle.
const QUICK_SQUARING: f64 = 2e7;

/// The mean longest run is worked out in doubles if each length would take more steps than this, and the game has at
/// most so many deals. In a longer game, doubles can't bound the error of extrapolating to its end.
const WALKED_IN_DOUBLES: (f64, u64) = (5e5, 1_000_000);

/// The next `deals` deals from `now`, watched for runs of `kind`.
pub(super) struct RunsInGame<'a> {
    pub chain: &'a Labelled,
    pub now: &'a SparseVector,
    /// The relative error of each share in `now`.
    pub error: f64,
    pub kind: usize,
    pub deals: u64,
    pub is_unasked: bool,
}

impl RunsInGame<'_> {
    /// The chance that `length` deals of the kind come in a row.
    pub fn has_run(&self, length: u64, detail: Detail, limits: &Limits) -> Result<Number, LimitError> {
        if length == 0 || length > self.longest_possible() {
            return Ok(Number::from_fraction(&u8::from(length == 0).into()));
        }
        let is_short = self.exact_bits() as f64 * std::f64::consts::LOG10_2 <= 4.0 * LONGEST_SHOWN as f64;
        let exact = |limits: &Limits| Ok(self.exactly(self.walker::<UBig>(limits)?.chance_of_run(length, limits)?));
        let numeric = || self.chance_in_floats(length, limits);
        self.exact_or_numeric(detail, is_short.then(|| limits.for_a_fraction(WORK_TRIED)), exact, numeric, limits)
    }

    /// A game that leaks slowly from one regime to another never settles, so only squaring reaches its end.
    fn chance_in_floats(&self, length: u64, limits: &Limits) -> Result<Quantity, LimitError> {
        let squaring = self.squaring_cost(length);
        if squaring > QUICK_SQUARING {
            let can_square = limits.allow_work(2.0 * squaring).is_ok();
            let trial = if can_square { &limits.with_work_at_most((squaring / 1e9).ceil() as u64) } else { limits };
            match self.walker::<WideFloat>(limits)?.chance_of_run(length, trial) {
                Err(LimitError::Work(_)) if can_square => {}
                walked => return Ok(walked?.in_floats()),
            }
        }
        self.chance_by_counting(length, limits)
    }

    fn squaring_cost(&self, length: u64) -> f64 {
        let states = usize::try_from(length).unwrap_or(usize::MAX).saturating_mul(self.chain.len());
        Powers::<WideFloat>::cost_for(states, self.deals, 0.0)
    }

    fn sum_by_squaring(&self, last: u64, limits: &Limits) -> Result<Quantity, LimitError> {
        let mut sum = Quantity::ZERO;
        for length in 1..=last {
            limits.allow_work(self.squaring_cost(length) * length.max(8) as f64)?;
            let chance = self.chance_by_counting(length, limits)?;
            sum = sum.plus(&chance);
            if let Some(rest) = negligible_rest(&chance, last, &sum) {
                return Ok(sum.plus(&rest));
            }
        }
        Ok(sum)
    }

    fn chance_by_counting(&self, length: u64, limits: &Limits) -> Result<Quantity, LimitError> {
        let count = |run: u64, kind| Some(if kind == self.kind { run + 1 } else { 0 }).filter(|&run| run < length);
        Wait::new(self.chain, &Mass::Exact(self.now.clone()), count, limits)?.roughly_done(self.deals, limits)
    }

    /// The mean length of the longest run.
    pub fn mean_longest(&self, detail: Detail, limits: &Limits) -> Result<Number, LimitError> {
        let last = self.longest_possible();
        let exact = |limits: &Limits| Ok(self.exactly(self.walker::<UBig>(limits)?.sum_of_chances(last, limits)?));
        let numeric = || {
            let limits = &limits.with_work_at_most(2 * WORK_TRIED);
            if self.chain.step_count() as f64 * self.deals as f64 > WALKED_IN_DOUBLES.0
                && self.deals <= WALKED_IN_DOUBLES.1
            {
                return Ok(self.walker::<f64>(limits)?.sum_of_chances(last, limits)?.in_floats());
            }
            match self.walker::<WideFloat>(limits)?.sum_of_chances(last, limits) {
                Err(LimitError::Work(_)) => self.sum_by_squaring(last, limits),
                walked => Ok(walked?.in_floats()),
            }
        };
        self.exact_or_numeric(
            detail,
            (self.deals <= LONGEST_EXACT_GAME).then(|| limits.with_work_at_most(limits.work)),
            exact,
            numeric,
            limits,
        )
    }

    fn longest_possible(&self) -> u64 {
        LongestRuns::new(self.chain, self.kind)
            .longest(0..self.chain.len())
            .map_or(self.deals, |longest| longest.min(self.deals))
    }

    fn exact_bits(&self) -> usize {
        (self.chain.common_denominator() - 1u8).bit_len().saturating_mul(self.deals.try_into().unwrap_or(usize::MAX))
    }

    fn exactly(&self, walked: Walked<UBig>) -> Fraction {
        fraction(walked.counted, self.chain.common_denominator().pow(self.deals as usize) * &self.now.denominator)
    }

    fn walker<T: Scalar>(&self, limits: &Limits) -> Result<Walker<T>, LimitError> {
        let (chain, common) = (self.chain, self.chain.common_denominator());
        let bits = if T::EPSILON == 0.0 { self.exact_bits() } else { 0 }.saturating_add(512);
        limits.allow_numbers(chain.len(), bits)?;
        let (mut run_steps, mut break_steps, mut origins) = (Chances::new(), Chances::new(), indexmap::IndexSet::new());
        for state in 0..chain.len() {
            let breaks = chain.steps(state).filter(|(step, _)| step.kind != self.kind);
            let breaks = breaks.map(|(step, weight)| (origins.insert_full(step.next).0, weight));
            break_steps.push(breaks, chain.total(state), &common);
            run_steps.push(chain.steps_of(state, self.kind), chain.total(state), &common);
        }
        let (mut entrances, origin_count) = (vec![0; chain.len()], origins.len());
        for (step, _) in (0..chain.len()).flat_map(|state| chain.row(state)) {
            entrances[step.next] += 1;
        }
        let plain = chain.unlabelled();
        let periods = plain.closed_classes().into_iter().map(|class| plain.period(&class) as u64);
        Ok(Walker {
            run_steps,
            break_steps,
            origins: origins.into_iter().collect(),
            now: self.now.shares(),
            scale: T::chance(&UBig::ONE, &UBig::ONE, &common),
            deals: self.deals,
            period: periods.fold(1, |common, period| num_integer::lcm(common, period).min(1 << 31)),
            bits,
            error_per_deal: (entrances.iter().max().unwrap_or(&0) + 2 * origin_count + 8) as f64 * T::EPSILON,
        })
    }

    /// Tries `exact` under `trial` limits, if there are any, unless the answer must be exact.
    fn exact_or_numeric(
        &self,
        detail: Detail,
        trial: Option<Limits>,
        exact: impl Fn(&Limits) -> Result<Fraction, LimitError>,
        numeric: impl Fn() -> Result<Quantity, LimitError>,
        limits: &Limits,
    ) -> Result<Number, LimitError> {
        // Floats that stand in for a fraction which nobody would have seen are as good as rounding it.
        let least_error = if trial.is_some() && limits.is_for_reading() { 0.0 } else { NUMERIC_AT_BEST };
        let trial = trial.filter(|_| self.error == 0.0 && self.chain.len() <= limits.states);
        let trial = trial.map(|trial| trial.shared_among(if self.is_unasked { HASTE_WHEN_UNASKED } else { 1.0 }));
        let attempt = if detail == Detail::Exact { Some(Ok(exact(limits)?)) } else { trial.map(|trial| exact(&trial)) };
        match attempt {
            None | Some(Err(LimitError::Work(_) | LimitError::Digits(_))) => {
                let doubt = Approximate { error: self.error + least_error, ..Approximate::ONE };
                Ok(numeric()?.times(&doubt.into()).number())
            }
            Some(exact) => Ok(Number::from_fraction(&exact?)),
        }
    }
}
