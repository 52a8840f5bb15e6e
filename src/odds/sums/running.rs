//! The chance of each state and each running total, moved a deal at a time.

use dashu_int::UBig;

use crate::chain::{Chances, Labelled};
use crate::exact::{Scalar, SparseVector};
use crate::{LimitError, Limits, Meter};

/// The most pairs of a state and a total that are held at once, in 64-bit words.
const MOST_WORDS: f64 = (1 << 25) as f64;

/// The operations in one product and sum of doubles along a row, which the processor does several at a time.
const ROW_COST: f64 = 0.5;

/// Each deal adds a whole amount, from 0 up, that depends on its kind.
pub(in crate::odds) struct RunningTotal<T> {
    /// The next state and the amount.
    steps: Chances<(usize, u64), T>,
    step_count: usize,
    largest: u64,
    fan_in: usize,
    /// The factor by which a deal raises the denominator.
    pub growth: T,
    pub denominator: T,
    /// A state's row is `width` cells from `state * stride + offset`.
    mass: Vec<T>,
    spare: Vec<T>,
    stride: usize,
    offset: usize,
    pub width: usize,
    /// The total of each row's first cell.
    pub lowest: u64,
    widest: usize,
    pub deals: u64,
    pub meter: Meter,
}

impl<T: Scalar> RunningTotal<T> {
    pub fn new(chain: &Labelled, start: &SparseVector, amounts: &[u64], limits: &Limits) -> Self {
        let (states, is_exact) = (0..chain.len(), T::EPSILON == 0.0);
        let common = if is_exact { chain.common_denominator() } else { UBig::ONE };
        let (mut steps, mut entering) = (Chances::new(), vec![0; chain.len()]);
        for state in states {
            let row = chain.steps(state).map(|(step, weight)| ((step.next, amounts[step.kind]), weight));
            steps.push(row, chain.total(state), &common);
            for (step, _) in chain.steps(state) {
                entering[step.next] += 1;
            }
        }
        let mut mass = vec![T::ZERO; chain.len()];
        for (state, share) in start.shares() {
            mass[state] = share;
        }
        let one_over = |denominator: &UBig| if is_exact { T::whole(denominator) } else { T::ONE };
        Self {
            steps,
            step_count: entering.iter().sum(),
            largest: amounts.iter().copied().max().unwrap_or(0),
            fan_in: entering.into_iter().max().unwrap_or(0),
            growth: one_over(&common),
            denominator: one_over(&start.denominator),
            mass,
            spare: Vec::new(),
            stride: 1,
            offset: 0,
            width: 1,
            lowest: 0,
            widest: 1,
            deals: 0,
            meter: Meter::new(limits),
        }
    }

    /// Deals once. The mass whose total is then `ceiling` or more is taken out, and returned.
    pub fn advance(&mut self, ceiling: u64) -> Result<T, LimitError> {
        let width = (self.width as u64).saturating_add(self.largest).min(ceiling.saturating_sub(self.lowest));
        let (cells, words) = (width as f64 * self.steps.len() as f64, (self.denominator.bits() / 64 + 1) as f64);
        if cells * words > MOST_WORDS {
            return Err(LimitError::States(self.meter.limits.states));
        }
        self.meter.charge(self.deal_cost() + cells, "adding up", self.deals)?;
        let (width, mut taken) = (width as usize, T::ZERO);
        let mut next_mass = std::mem::take(&mut self.spare);
        next_mass.clear();
        next_mass.resize(width * self.steps.len(), T::ZERO);
        for state in 0..self.steps.len() {
            let row = self.row(state);
            if row.iter().all(T::is_zero) {
                continue;
            }
            for ((next, amount), chance) in self.steps.row(state) {
                let shift = (*amount).min(width as u64) as usize;
                let (kept, over) = row.split_at(row.len().min(width - shift));
                for (sum, share) in next_mass[next * width + shift..].iter_mut().zip(kept) {
                    *sum += &share.times(chance);
                }
                if !over.is_empty() {
                    taken += &sum(over).times(chance);
                }
            }
        }
        self.spare = std::mem::replace(&mut self.mass, next_mass);
        (self.stride, self.offset, self.width, self.widest) = (width, 0, width, self.widest.max(width));
        self.denominator = self.denominator.times(&self.growth);
        self.deals += 1;
        Ok(taken)
    }

    /// The operations in the next deal.
    pub fn deal_cost(&self) -> f64 {
        let each = if T::EPSILON == f64::EPSILON { ROW_COST } else { self.denominator.cost_with(&self.growth) };
        self.step_count as f64 * (4.0 + self.width as f64 * each) + 20.0
    }

    /// The mass at each total from [`Self::lowest`] up, over all states.
    pub fn totals(&self) -> Vec<T> {
        let mut totals = vec![T::ZERO; self.width];
        for state in 0..self.steps.len() {
            for (total, share) in totals.iter_mut().zip(self.row(state)) {
                *total += share;
            }
        }
        totals
    }

    pub fn is_empty(&self) -> bool {
        (0..self.steps.len()).all(|state| self.row(state).iter().all(T::is_zero))
    }

    /// The most roundings behind any sum of what it has held or returned.
    pub fn roundings(&self) -> f64 {
        self.deals as f64 * (self.fan_in + 4) as f64 + (self.widest + self.step_count + self.steps.len()) as f64
    }

    fn row(&self, state: usize) -> &[T] {
        &self.mass[state * self.stride + self.offset..][..self.width]
    }
}

impl RunningTotal<f64> {
    /// Drops no more than `allowance` from each end. Returns a bound on what was dropped, or lost to underflow.
    pub fn trim(&mut self, allowance: f64) -> f64 {
        let mut lost = 0.0;
        for is_low in [true, false] {
            let mut dropped = 0.0;
            while self.width > 0 {
                let cell = if is_low { 0 } else { self.width - 1 };
                let column: f64 = (0..self.steps.len()).map(|state| self.row(state)[cell]).sum();
                if dropped + column > allowance {
                    break;
                }
                dropped += column;
                self.width -= 1;
                self.offset += usize::from(is_low);
                self.lowest += u64::from(is_low);
            }
            lost += 2.0 * dropped;
        }
        lost + f64::MIN_POSITIVE
    }
}

fn sum<T: Scalar>(values: &[T]) -> T {
    let mut sum = T::ZERO;
    for value in values {
        sum += value;
    }
    sum
}
