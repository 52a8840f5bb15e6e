//! A chain of up to some billions of steps, at eight bytes each, that is solved only by passing over them.
//!
//! Two things keep it small:
//!
//! - Silent steps are kept, since removing them would multiply the steps. Layer 0 holds the states between deals, and
//!   layer d those after d silent steps. A silent step leads to the next layer, and a deal back to layer 0.
//! - One state stands for all its renamings. A question about one of several alike symbols must still know which part
//!   that symbol plays, so a state has a *lane* for each part, and a step says where each lane leads.

mod extrapolation;
mod long_run;
mod misses;
mod paths;

use std::ops::Range;

use rayon::prelude::*;

pub(crate) use long_run::LongRunShares;
pub(crate) use misses::{Misses, Needed};
pub(crate) use paths::{Dealt, Lengths};

use crate::{LimitError, Meter};

/// The most lanes. A set of lanes is then a byte.
pub(crate) const MOST_LANES: usize = 8;

/// The most that one operation on doubles is off by, as a share of its result.
const ROUNDING: f64 = f64::EPSILON / 2.0;

/// The states that one thread takes at a time.
const CHUNK: usize = 4_096;

/// The states whose values are fetched together.
const BLOCK: usize = 64;

/// A state of layer 0, and one of its lanes.
pub(crate) type LanePlace = (usize, usize);

#[derive(Clone, Copy)]
pub(crate) struct PackedStep {
    pub next: u32,
    /// A place in [`PackedChain::labels`].
    pub label: u32,
}

/// What a step does to the lanes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct LaneMove {
    pub is_silent: bool,
    /// The lanes in which it deals a hit.
    pub hits: u8,
    /// The lane that each one leads to. It is a permutation, and leaves the unused lanes in place.
    pub lanes: [u8; MOST_LANES],
}

/// All that a step has beside its next state. Few are different, so steps share them.
#[derive(Clone, Copy)]
pub(crate) struct StepLabel {
    /// A normal double, off by at most three roundings more than its row has steps.
    pub chance: f64,
    pub turn: LaneMove,
}

#[derive(Default)]
pub(crate) struct Layer {
    /// Where each state's row ends in `steps`.
    pub ends: Vec<u32>,
    pub steps: Vec<PackedStep>,
}

impl Layer {
    fn row(&self, state: usize) -> &[PackedStep] {
        self.steps_of(&(state..state + 1))
    }

    /// The steps of some neighbouring states.
    fn steps_of(&self, states: &Range<usize>) -> &[PackedStep] {
        let end_before = |state: usize| state.checked_sub(1).map_or(0, |before| self.ends[before] as usize);
        &self.steps[end_before(states.start)..end_before(states.end)]
    }

    fn widest_row(&self) -> usize {
        (0..self.ends.len()).map(|state| self.row(state).len()).max().unwrap_or(0)
    }
}

pub(crate) struct PackedChain {
    /// The last has no silent steps.
    pub layers: Vec<Layer>,
    pub labels: Vec<StepLabel>,
    pub lanes: usize,
    /// Where a game begins, with chances that are as precise as a row's.
    pub start: Vec<(LanePlace, f64)>,
}

impl PackedChain {
    /// The states between deals.
    pub fn len(&self) -> usize {
        self.layers[0].ends.len()
    }

    fn label(&self, step: &PackedStep) -> &StepLabel {
        &self.labels[step.label as usize]
    }

    /// Reads the values at the ends of `steps` into the cache. Loads in rows of uneven length wait for one another, and
    /// those in one flat loop overlap.
    fn fetch<V: Copy>(&self, steps: &[PackedStep], dealt_and_silent: [&[V]; 2]) {
        for step in steps {
            std::hint::black_box(dealt_and_silent[usize::from(self.label(step).turn.is_silent)][step.next as usize]);
        }
    }

    pub fn all_lanes(&self) -> u8 {
        u8::MAX >> (MOST_LANES - self.lanes)
    }
}

/// Gives each state between deals a value from the values of the states that one deal leads to.
struct Lookahead<'a, V> {
    chain: &'a PackedChain,
    /// The operations for each step, and what the watcher is told.
    cost: f64,
    stage: &'static str,
    passes: u64,
    /// The values of the last layer that was worked out, and room for the next.
    newest: Vec<V>,
    spare: Vec<V>,
}

impl<'a, V: Copy + Default + Send + Sync> Lookahead<'a, V> {
    fn new(chain: &'a PackedChain, cost: f64, stage: &'static str) -> Self {
        Self { chain, cost, stage, passes: 0, newest: Vec::new(), spare: Vec::new() }
    }

    /// `add` takes a state's value so far, one of its steps, and the value at that step's end.
    fn pass(
        &mut self,
        after_a_deal: &[V],
        add: impl Fn(&mut V, &PackedStep, &V) + Sync,
        meter: &mut Meter,
    ) -> Result<&mut Vec<V>, LimitError> {
        self.passes += 1;
        for layer in self.chain.layers.iter().rev() {
            meter.charge(self.cost * layer.steps.len() as f64, self.stage, self.passes)?;
            let (chain, onward) = (self.chain, [after_a_deal, &self.newest]);
            self.spare.resize(layer.ends.len(), V::default());
            self.spare.par_chunks_mut(BLOCK).enumerate().for_each(|(block, values)| {
                let states = block * BLOCK..block * BLOCK + values.len();
                if size_of::<V>() > 1 {
                    chain.fetch(layer.steps_of(&states), onward);
                }
                for (state, value) in states.zip(values) {
                    let mut sum = V::default();
                    for step in layer.row(state) {
                        add(&mut sum, step, &onward[usize::from(chain.label(step).turn.is_silent)][step.next as usize]);
                    }
                    *value = sum;
                }
            });
            std::mem::swap(&mut self.newest, &mut self.spare);
        }
        Ok(&mut self.newest)
    }
}
