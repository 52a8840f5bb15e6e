//! A chain whose steps each show something: a kind.

use dashu_int::UBig;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Chain, LongRun};
use crate::exact::{Scalar, SparseVector, lcm, tidy_weights};
use crate::{LimitError, Limits, Meter};

/// The operations and the memory in making one step of a product.
const STEP_COST: f64 = 100.0;
const BYTES_PER_STEP: usize = size_of::<(Step, UBig)>();

/// Where a step leads and what it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Step {
    pub kind: usize,
    pub next: usize,
}

/// Every row has some weight. Two steps may lead to one state and show different kinds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Labelled {
    rows: Vec<Vec<(Step, UBig)>>,
    totals: Vec<UBig>,
}

impl Labelled {
    pub fn new(mut rows: Vec<Vec<(Step, UBig)>>) -> Self {
        rows.iter_mut().for_each(tidy_weights);
        let totals = rows.iter().map(|row| row.iter().map(|(_, weight)| weight).sum()).collect();
        Self { rows, totals }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Sorted by kind. The chance of a step is its weight over [`Self::total`].
    pub fn row(&self, state: usize) -> &[(Step, UBig)] {
        &self.rows[state]
    }

    pub fn total(&self, state: usize) -> &UBig {
        &self.totals[state]
    }

    /// The number of steps that can be taken, from all states.
    pub fn step_count(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// A denominator for every chance of a step.
    pub fn common_denominator(&self) -> UBig {
        self.totals.iter().fold(UBig::ONE, |common, total| lcm(&common, total))
    }

    pub fn steps(&self, state: usize) -> impl Iterator<Item = (Step, &UBig)> {
        self.row(state).iter().map(|(step, weight)| (*step, weight))
    }

    /// The steps of one kind, as next states with their weights.
    pub fn steps_of(&self, state: usize, kind: usize) -> impl Iterator<Item = (usize, &UBig)> {
        let row = self.row(state);
        let first = row.partition_point(|(step, _)| step.kind < kind);
        row[first..].iter().take_while(move |(step, _)| step.kind == kind).map(|(step, weight)| (step.next, weight))
    }

    /// The part of `mass` whose next step shows `kind`, after that step.
    pub fn advance<T: Scalar>(&self, mass: &SparseVector<T>, kind: usize) -> SparseVector<T> {
        mass.advance(|state| self.total(state), |state| self.steps_of(state, kind)).0
    }

    /// The share of time in each state, in the long run from `start`.
    pub fn long_run(&self, start: &SparseVector, limits: &Limits) -> Result<SparseVector, LimitError> {
        let chain = self.unlabelled();
        let long_run = LongRun::folded(&chain, limits)?;
        Ok(SparseVector::from_dense(&long_run.shares(&long_run.class_chances(&start.to_dense(chain.len()))?)?))
    }

    /// This chain beside an automaton, whose memory begins as `memory` in the states of `start`.
    ///
    /// `automaton` takes its memory and a deal's kind. It gives the kind that the product shows, and a new
    /// memory or `None` to accept. The product's state 0 is having accepted, where it stays and shows kind 0.
    /// Also returns `start` in the product's states.
    pub fn product<T: Scalar>(
        &self,
        start: &SparseVector<T>,
        memory: u64,
        automaton: impl Fn(u64, usize) -> (usize, Option<u64>),
        limits: &Limits,
    ) -> Result<(Self, SparseVector<T>), LimitError> {
        let mut pairs = IndexSet::<Option<(usize, u64)>, FxBuildHasher>::from_iter([None]);
        pairs.extend(start.states().map(|state| Some((state, memory))));
        let start = start.moved(|state| pairs.get_index_of(&Some((state, memory))).expect("starts are numbered first"));
        let (mut meter, mut steps) = (Meter::new(limits), 0usize);
        let mut rows = vec![vec![(Step { kind: 0, next: 0 }, UBig::ONE)]];
        while let Some(&Some((state, memory))) = pairs.get_index(rows.len()) {
            steps += self.row(state).len();
            limits.allow_states(rows.len().max(steps.saturating_mul(BYTES_PER_STEP) / limits.bytes_per_state))?;
            meter.charge(STEP_COST * self.row(state).len() as f64, "exploring", rows.len() as u64)?;
            let follow = |(step, weight): &(Step, UBig)| {
                let (kind, memory) = automaton(memory, step.kind);
                (Step { kind, next: pairs.insert_full(memory.map(|memory| (step.next, memory))).0 }, weight.clone())
            };
            rows.push(self.row(state).iter().map(follow).collect());
        }
        Ok((Self::new(rows), start))
    }

    /// The same steps without their kinds.
    pub fn unlabelled(&self) -> Chain {
        let plain = |row: &Vec<(Step, UBig)>| row.iter().map(|(step, weight)| (step.next, weight.clone())).collect();
        Chain::from_weights(self.rows.iter().map(plain))
    }
}

impl SparseVector<UBig, Step> {
    /// Each kind that the last deal may have shown, with the mass that showed it.
    pub fn by_kind(&self) -> impl Iterator<Item = (usize, SparseVector)> {
        self.entries.chunk_by(|a, b| a.0.kind == b.0.kind).map(|same| {
            let entries = same.iter().map(|(step, numerator)| (step.next, numerator.clone())).collect();
            (same[0].0.kind, SparseVector { entries, denominator: self.denominator.clone() })
        })
    }

    /// The posterior after a deal of `kind`, if one can come.
    pub fn given(&self, kind: usize) -> Option<SparseVector> {
        self.by_kind().find(|(shown, _)| *shown == kind)?.1.normalised()
    }
}
