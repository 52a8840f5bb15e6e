//! Sparse elimination in Markowitz's order, in any arithmetic, until what is left is dense.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::System;
use crate::{LimitError, Meter};

/// An update in a hash table, in operations.
const UPDATE_COST: f64 = 8.0;

/// A multiply-add in a dense factoring, in operations. Measured on an AMD EPYC (Zen 3).
pub(super) const DENSE_COST: f64 = 0.2;

/// The rest is dense once the cheapest pivot touches one entry in this many. Measured on an AMD EPYC
/// (Zen 3), with the sparse and grid chains of `benches/solver.py`.
const DENSE_AT: usize = 50;

/// An entry's place in its row or column, and its value.
pub(super) type SparseEntry<T> = (u32, T);

/// Entries have the sign of a [`System`]'s terms, so elimination only ever adds to them.
pub(super) trait PivotArithmetic {
    type Value: Copy;

    fn mul(&self, a: Self::Value, b: Self::Value) -> Self::Value;

    fn add(&self, a: Self::Value, b: Self::Value) -> Self::Value;

    /// One over the pivot of `unknown`, given the rest of its row and column. `None` if it is zero.
    fn invert(
        &mut self,
        unknown: usize,
        row: &[SparseEntry<Self::Value>],
        column: &[SparseEntry<Self::Value>],
    ) -> Option<Self::Value>;

    /// Notes that `amount` of an unknown has come back to its own equation.
    fn returns(&mut self, unknown: usize, amount: Self::Value);
}

/// One eliminated unknown, with its row and column as they stood then.
pub(super) struct Pivot<T> {
    pub unknown: usize,
    pub inverse: T,
    pub row: Vec<SparseEntry<T>>,
    pub column: Vec<SparseEntry<T>>,
}

/// Why elimination stopped short.
pub(super) enum Halt {
    ZeroPivot,
    Limit(LimitError),
}

impl From<LimitError> for Halt {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}

/// Whether a system has no sparse pivot worth looking for.
pub(super) fn is_dense(system: &System) -> bool {
    system.term_count() * 4 >= system.len() * system.len()
}

pub(super) struct Elimination<A: PivotArithmetic> {
    pub arithmetic: A,
    pub pivots: Vec<Pivot<A::Value>>,
    /// Hash tables, because one row may hold every unknown and be updated by every pivot.
    rows: Vec<FxHashMap<u32, A::Value>>,
    /// The rows that hold each unknown, and those that did until they were eliminated.
    holders: Vec<Vec<u32>>,
    column_sizes: Vec<usize>,
    is_left: Vec<bool>,
    /// Each unknown that is left is here, at its present cost or a lower one.
    queue: BinaryHeap<Reverse<(usize, u32)>>,
    queued_costs: Vec<usize>,
    entries: usize,
    entries_at_first: usize,
}

impl<A: PivotArithmetic> Elimination<A> {
    pub fn new(system: &System, arithmetic: A, convert: impl Fn(&UBig) -> A::Value) -> Self {
        let size = system.len();
        let mut holders = vec![Vec::new(); size];
        let row = |equation: usize| {
            system.terms(equation).iter().for_each(|&(unknown, _)| holders[unknown].push(equation as u32));
            system.terms(equation).iter().map(|&(unknown, weight)| (unknown as u32, convert(weight))).collect()
        };
        let rows = (0..size).map(row).collect();
        let mut elimination = Self {
            arithmetic,
            pivots: Vec::new(),
            rows,
            column_sizes: holders.iter().map(Vec::len).collect(),
            holders,
            is_left: vec![true; size],
            queue: BinaryHeap::new(),
            queued_costs: vec![usize::MAX; size],
            entries: system.term_count(),
            entries_at_first: system.term_count(),
        };
        (0..size).for_each(|unknown| elimination.enqueue(unknown));
        elimination
    }

    /// Eliminates for as long as that is cheaper than dense factoring.
    pub fn while_sparse(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.run(meter, |cost, left| cost * DENSE_AT < left * left)
    }

    pub fn finish(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.run(meter, |_, _| true)
    }

    /// The unknowns that are left, in increasing order.
    pub fn left(&self) -> Vec<usize> {
        (0..self.rows.len()).filter(|&unknown| self.is_left[unknown]).collect()
    }

    pub fn row(&self, equation: usize) -> impl Iterator<Item = (usize, A::Value)> {
        self.rows[equation].iter().map(|(&unknown, &value)| (unknown as usize, value))
    }

    fn run(&mut self, meter: &mut Meter, is_worth: impl Fn(usize, usize) -> bool) -> Result<(), Halt> {
        while let Some(unknown) = self.cheapest() {
            let (cost, left) = (self.cost(unknown), self.rows.len() - self.pivots.len());
            if !is_worth(cost, left) {
                break;
            }
            // Planar and banded systems shrink as they go. One that has swollen is well mixed, and
            // a quarter or more of what is left of it will end in the dense core.
            if self.entries > 3 * self.entries_at_first {
                meter.foresee((left as f64 / 4.0).powi(3) / 3.0 * DENSE_COST)?;
            }
            meter.spend(UPDATE_COST * (cost + 50) as f64, "factoring", self.pivots.len(), self.rows.len())?;
            self.eliminate(unknown).ok_or(Halt::ZeroPivot)?;
        }
        Ok(())
    }

    /// The most entries that eliminating `unknown` can add.
    fn cost(&self, unknown: usize) -> usize {
        self.rows[unknown].len() * self.column_sizes[unknown]
    }

    fn enqueue(&mut self, unknown: usize) {
        let cost = self.cost(unknown);
        if cost < self.queued_costs[unknown] {
            self.queued_costs[unknown] = cost;
            self.queue.push(Reverse((cost, unknown as u32)));
        }
    }

    fn cheapest(&mut self) -> Option<usize> {
        loop {
            let &Reverse((cost, unknown)) = self.queue.peek()?;
            let unknown = unknown as usize;
            if self.is_left[unknown] && cost == self.cost(unknown) {
                return Some(unknown);
            }
            self.queue.pop();
            if self.is_left[unknown] && cost == self.queued_costs[unknown] {
                self.queued_costs[unknown] = usize::MAX;
                self.enqueue(unknown);
            }
        }
    }

    fn eliminate(&mut self, unknown: usize) -> Option<()> {
        let row: Vec<_> = std::mem::take(&mut self.rows[unknown]).into_iter().collect();
        let take = |holder: u32| Some((holder, self.rows[holder as usize].remove(&(unknown as u32))?));
        let column: Vec<_> = std::mem::take(&mut self.holders[unknown]).into_iter().filter_map(take).collect();
        let inverse = self.arithmetic.invert(unknown, &row, &column)?;
        self.is_left[unknown] = false;
        self.entries -= row.len() + column.len();
        row.iter().for_each(|&(other, _)| self.column_sizes[other as usize] -= 1);
        for &(holder, weight) in &column {
            self.add_multiple(holder, self.arithmetic.mul(weight, inverse), &row);
        }
        row.iter().chain(&column).for_each(|&(other, _)| self.enqueue(other as usize));
        self.pivots.push(Pivot { unknown, inverse, row, column });
        Some(())
    }

    fn add_multiple(&mut self, equation: u32, multiple: A::Value, row: &[SparseEntry<A::Value>]) {
        let target = &mut self.rows[equation as usize];
        for &(unknown, weight) in row {
            let amount = self.arithmetic.mul(multiple, weight);
            if unknown == equation {
                self.arithmetic.returns(unknown as usize, amount);
            } else if let Some(entry) = target.get_mut(&unknown) {
                *entry = self.arithmetic.add(*entry, amount);
            } else {
                target.insert(unknown, amount);
                self.holders[unknown as usize].push(equation);
                self.column_sizes[unknown as usize] += 1;
                self.entries += 1;
            }
        }
    }
}
