//! Steps through a game, keeping the chance of being in each state with no run of k so far. It works in exact integers
//! or in floats.
//!
//! A game completes its first run of k at this deal just if a run was broken k deals ago and has grown ever since. That
//! chance can be worked out directly and subtracted, which costs far less than a chain whose states count the run.

use std::sync::OnceLock;

use super::trend::Trend;
use crate::chain::Chances;
use crate::exact::{Float, Quantity, Scalar, Subtract, WideFloat};
use crate::{LimitError, Limits, Meter};

/// Run lengths that are worked on side by side.
const BATCH: u64 = 16;

/// The share of the mean longest run that the longest lengths may be left to add.
const LEFT_OUT: f64 = 1e-13;

/// The operations in comparing one amount with its earlier self.
const LOOK_COST: f64 = 30.0;

pub(super) type Sparse<T> = Vec<(usize, T)>;

pub(super) struct Walker<T> {
    pub run_steps: Chances<usize, T>,
    /// The other steps. They lead to places in `origins`.
    pub break_steps: Chances<usize, T>,
    /// The states in which a run can begin.
    pub origins: Vec<usize>,
    pub now: Sparse<T>,
    /// A certain step.
    pub scale: T,
    pub deals: u64,
    /// A number of deals after which the chain's phase repeats.
    pub period: u64,
    /// The most bits that an amount can take.
    pub bits: usize,
    /// The most that rounding in one deal can move an amount, as a share of it.
    pub error_per_deal: f64,
}

/// A chance in two parts. Only floats have a second, or an error.
pub(super) struct Walked<T> {
    /// From the deals that were gone through.
    pub counted: T,
    /// From the deals after the game had become steady, with the error of both parts.
    foreseen: Quantity,
}

impl<T: Scalar> Walked<T> {
    pub fn in_floats(&self) -> Quantity {
        self.foreseen.plus(&Quantity::float(self.counted.to_wide(), WideFloat::ZERO))
    }
}

/// A bound on what the lengths up to `last` can still add to `sum`, if it is too small to show. None of them is
/// likelier than `chance`.
pub(super) fn negligible_rest(chance: &Quantity, last: u64, sum: &Quantity) -> Option<Quantity> {
    let (value, error) = chance.in_floats();
    let left = (value + error) * WideFloat::from_f64(last as f64);
    (left <= sum.in_floats().0 * WideFloat::from_f64(LEFT_OUT)).then(|| Quantity::float(WideFloat::ZERO, left))
}

/// Where a run of some length leads from each origin, and last from now.
#[derive(Clone)]
struct Leaps<T> {
    length: u64,
    ends: Vec<Sparse<T>>,
}

impl<T: Subtract> Walker<T> {
    pub fn chance_of_run(&self, length: u64, limits: &Limits) -> Result<Walked<T>, LimitError> {
        self.allow_memory(length, limits)?;
        let (mut leaps, meter) = (self.no_leaps(), &mut Meter::new(limits));
        let mut room = vec![None; self.run_steps.len()];
        while leaps.length < length {
            meter.charge(self.lengthen(&mut leaps, &mut room), "runs in a game", leaps.length)?;
        }
        self.walk(&leaps, meter)
    }

    /// The sum of the chances of runs of every length from 1 to `last`.
    pub fn sum_of_chances(&self, last: u64, limits: &Limits) -> Result<Walked<T>, LimitError> {
        let mut sum = Walked { counted: T::ZERO, foreseen: Quantity::ZERO };
        let (mut leaps, mut meter, mut spent) = (self.no_leaps(), Meter::new(limits), 0.0);
        let mut room = vec![None; self.run_steps.len()];
        while leaps.length < last {
            let mut batch = Vec::new();
            for _ in 0..BATCH.min(last - leaps.length) {
                meter.charge(self.lengthen(&mut leaps, &mut room), "longest run", leaps.length)?;
                batch.push(leaps.clone());
            }
            self.allow_memory(leaps.length, limits)?;
            // Fractions go through every length, though the longer ones cost less.
            let parts = if T::EPSILON > 0.0 { batch.len() as f64 } else { (last as f64 / 4.0).max(batch.len() as f64) };
            let failure = OnceLock::<LimitError>::new();
            let walks = limits.shared_among(parts).side_by_side(&batch, |leaps, limits| {
                let own = &mut Meter::new(limits);
                let walked = failure.get().cloned().map_or_else(|| self.walk(leaps, own), Err);
                walked.map(|chance| (chance, own.spent())).map_err(|error| failure.get_or_init(|| error).clone())
            });
            failure.into_inner().map_or(Ok(()), Err)?;
            for walk in walks {
                let (chance, cost) = walk?;
                sum.counted += &chance.counted;
                sum.foreseen = sum.foreseen.plus(&chance.foreseen);
                if T::EPSILON > 0.0
                    && let Some(rest) = negligible_rest(&chance.in_floats(), last, &sum.in_floats())
                {
                    return Ok(Walked { foreseen: sum.foreseen.plus(&rest), ..sum });
                }
                spent += cost;
                meter.foresee_own(spent)?;
            }
        }
        Ok(sum)
    }

    fn allow_memory(&self, length: u64, limits: &Limits) -> Result<(), LimitError> {
        limits.allow_numbers(
            usize::try_from(length).unwrap_or(usize::MAX).saturating_mul(self.origins.len()),
            self.bits / 2,
        )
    }

    fn no_leaps(&self) -> Leaps<T> {
        let unit = |&origin: &usize| vec![(origin, T::ONE)];
        Leaps { length: 0, ends: self.origins.iter().map(unit).chain([self.now.clone()]).collect() }
    }

    /// Returns the work done. `sums` is room for each state, and is empty before and after.
    fn lengthen(&self, leaps: &mut Leaps<T>, sums: &mut [Option<T>]) -> f64 {
        let (mut reached, mut work) = (Vec::new(), 0.0);
        for ends in &mut leaps.ends {
            for (state, amount) in ends.drain(..) {
                for (next, chance) in self.run_steps.row(state) {
                    match &mut sums[*next] {
                        Some(sum) => *sum += &amount.times(chance),
                        empty => {
                            *empty = Some(amount.times(chance));
                            reached.push(*next);
                        }
                    }
                }
                work += (self.run_steps.row(state).len() + 1) as f64 * (20.0 + amount.cost_with(&self.scale));
            }
            reached.sort_unstable();
            ends.extend(reached.drain(..).filter_map(|state| Some((state, sums[state].take()?))));
        }
        leaps.length += 1;
        work
    }

    /// The chance of a run as long as `leaps`.
    fn walk(&self, leaps: &Leaps<T>, meter: &mut Meter) -> Result<Walked<T>, LimitError> {
        let (states, origins) = (self.run_steps.len(), self.origins.len());
        let (mut clear, mut next) = (vec![T::ZERO; states], vec![T::ZERO; states]);
        for (state, share) in &self.now {
            clear[*state] = share.clone();
        }
        // For each of the last `length` deals, the mass that it sent to each origin.
        let mut broken = vec![T::ZERO; leaps.length as usize * origins];
        let mut fresh = vec![T::ZERO; origins];
        let mut trend = Trend::new(leaps.length.max(64).next_multiple_of(self.period), self.deals, self.error_per_deal);
        let (mut had_run, mut lately, mut work, mut slot) = (T::ZERO, T::ZERO, 0.0, 0);
        for deal in 1..=self.deals {
            for (state, amount) in clear.iter_mut().enumerate() {
                let amount = std::mem::replace(amount, T::ZERO);
                if !amount.is_negligible() {
                    for (to, chance) in self.run_steps.row(state).iter() {
                        next[*to] += &amount.times(chance);
                    }
                    for (to, chance) in self.break_steps.row(state).iter() {
                        fresh[*to] += &amount.times(chance);
                    }
                    work += (self.run_steps.row(state).len() + self.break_steps.row(state).len()) as f64
                        * amount.cost_with(&self.scale);
                }
            }
            let mut completed = T::ZERO;
            let mut complete = |next: &mut [T], state: usize, amount: &T| {
                next[state].take_away(amount);
                completed += amount;
            };
            if deal == leaps.length {
                for (state, amount) in leaps.ends[origins].iter() {
                    complete(&mut next, *state, amount);
                }
            }
            let begun = &mut broken[slot * origins..][..origins];
            for (amount, ends) in begun.iter().zip(&leaps.ends).filter(|(amount, _)| !amount.is_negligible()) {
                for (state, chance) in ends.iter() {
                    complete(&mut next, *state, &amount.times(chance));
                }
                work += ends.first().map_or(0.0, |(_, chance)| ends.len() as f64 * amount.cost_with(chance));
            }
            for ((kept, amount), &origin) in begun.iter_mut().zip(&mut fresh).zip(&self.origins) {
                next[origin] += amount;
                *kept = std::mem::replace(amount, T::ZERO);
            }
            std::mem::swap(&mut clear, &mut next);
            slot = if slot + 1 == leaps.length as usize { 0 } else { slot + 1 };
            had_run = had_run.times(&self.scale);
            had_run += &completed;
            work += (states + origins) as f64 + 10.0 + had_run.cost_with(&self.scale);
            if T::EPSILON == 0.0 && deal > leaps.length {
                meter.foresee(work * (self.deals - deal) as f64 / 2.0)?;
            }
            meter.charge(std::mem::take(&mut work), "runs in a game", deal)?;
            if T::EPSILON > 0.0 {
                lately += &completed;
                if deal == trend.next_look {
                    let (oldest, newest) = (&broken[slot * origins..], &broken[..slot * origins]);
                    let recent = oldest.iter().chain(newest).map(T::to_wide).collect();
                    let (clear, lately) = (clear.iter().map(T::to_wide).sum(), std::mem::replace(&mut lately, T::ZERO));
                    meter.charge(LOOK_COST * broken.len() as f64, "runs in a game", deal)?;
                    if let Some(rest) = trend.look(recent, clear, lately.to_wide(), had_run.to_wide()) {
                        return Ok(self.walked(had_run, &rest, deal + leaps.length));
                    }
                }
            }
        }
        Ok(self.walked(had_run, &Quantity::ZERO, self.deals + leaps.length))
    }

    /// Adds the rounding of `steps`. What a subtraction loses is a share of what it leaves or of what it counts.
    fn walked(&self, counted: T, rest: &Quantity, steps: u64) -> Walked<T> {
        let (states, mut error) = (self.run_steps.len() as f64, WideFloat::ZERO);
        if T::EPSILON > 0.0 {
            let share = 2.0 * (steps as f64 * self.error_per_deal + states * T::EPSILON);
            let dropped =
                if T::EPSILON < f64::EPSILON { 0.0 } else { f64::NEGLIGIBLE * steps as f64 * states * states };
            error =
                (counted.to_wide() + rest.in_floats().0) * WideFloat::from_f64(share) + WideFloat::from_f64(dropped);
        }
        Walked { counted, foreseen: rest.plus(&Quantity::float(WideFloat::ZERO, error)) }
    }
}
