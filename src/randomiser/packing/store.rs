//! The states of a very large model, kept as plain values of their own type, with four bytes each to find them by.

use std::any::Any;
use std::ops::Range;

use dashu_base::Signed;
use hashbrown::HashTable;

use super::Quotient;
use crate::chain::{LaneMove, MOST_LANES, StepLabel};
use crate::exact::WideFloat;
use crate::randomiser::explorer::NO_OUTCOME;
use crate::randomiser::model::measured;
use crate::randomiser::orbit::Sorter;
use crate::randomiser::{Event, Fault, Outcome, Randomiser, State, Weight};

/// The number of a state that was not in the store when it was looked for.
const NEW: u32 = u32::MAX;

/// The rows of some states.
pub(crate) struct Batch {
    /// Where each row ends in `steps`.
    pub(super) ends: Vec<usize>,
    /// Each has its next state's number, once the batch has been [admitted](Store::admit).
    pub(super) steps: Vec<(u32, StepLabel)>,
    /// The size of the states that the steps lead to.
    pub(super) bytes: usize,
    /// The [`Candidate`]s that are new, in the order of their steps.
    new: Box<dyn Any + Send>,
}

/// Numbers the states of each layer of a [`PackedChain`](crate::chain::PackedChain). Threads may share it to make batches.
pub(crate) trait StateStore: Send + Sync {
    /// One row, whose steps lead to the states in which a game begins.
    fn start(&self, merging: &Quotient) -> Result<Batch, Fault>;
    fn rows(&self, depth: usize, states: Range<usize>, merging: &Quotient) -> Result<Batch, Fault>;
    /// Numbers the new states of a batch from the layer at `depth`, and returns their size.
    fn admit(&mut self, depth: usize, batch: &mut Batch) -> usize;
    fn len(&self, depth: usize) -> usize;
    /// Frees all that [`Self::state`] doesn't need.
    fn finish(&mut self);
    /// A state between deals.
    fn state(&self, number: usize) -> State;
}

struct LayerStates<S> {
    states: Vec<S>,
    numbers: HashTable<u32>,
}

impl<S> Default for LayerStates<S> {
    fn default() -> Self {
        Self { states: Vec::new(), numbers: HashTable::new() }
    }
}

struct NextState<S> {
    state: S,
    hash: u64,
    bytes: usize,
}

pub(in crate::randomiser) struct TypedStore<'a, R: Randomiser> {
    rules: &'a R,
    layers: Vec<LayerStates<R::State>>,
}

impl<'a, R: Randomiser> TypedStore<'a, R> {
    pub fn new(rules: &'a R) -> Self {
        Self { rules, layers: Vec::new() }
    }

    fn batch(
        &self,
        depth: usize,
        rows: &mut dyn Iterator<Item = Result<Vec<Outcome<R::State>>, Fault>>,
        merging: &Quotient,
    ) -> Result<Batch, Fault> {
        let mut sorter = Sorter::new(&merging.groups, merging.symbols, |symbol| merging.view.kind(symbol));
        let (mut ends, mut steps, mut candidates, mut bytes) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for outcomes in rows {
            let (begin, mut total) = (steps.len(), 0.0);
            for Outcome { weight, event } in outcomes?.into_iter().filter(|outcome| !outcome.weight.0.is_zero()) {
                let (symbol, next) = match event {
                    Event::Deal(symbol, _) if symbol >= merging.symbols => return Err(Fault::unnamed(symbol)),
                    Event::Deal(symbol, next) => (Some(symbol), next),
                    Event::Silent(next) => (None, next),
                    Event::Fail(fault) => return Err(fault),
                };
                let (state, lanes) = self.canonical(next, merging, &mut sorter);
                let turn = LaneMove { is_silent: symbol.is_none(), hits: symbol.map_or(0, |s| merging.hits(s)), lanes };
                let (chance, (hash, size)) = (in_a_double(&weight)?, measured(&state));
                steps.push((NEW, StepLabel { chance, turn }));
                candidates.push(NextState { state, hash, bytes: size });
                (total, bytes) = (total + chance, bytes + size);
            }
            if steps.len() == begin {
                return Err(Fault::Crash(NO_OUTCOME.into()));
            }
            for (_, label) in &mut steps[begin..] {
                label.chance = normal(label.chance / total)?;
            }
            ends.push(steps.len());
        }
        self.look_up(depth, &mut steps, &mut candidates);
        Ok(Batch { ends, steps, bytes, new: Box::new(candidates) })
    }

    /// Numbers the steps whose candidates are known, and keeps only the other candidates.
    ///
    /// Each loop misses the cache once for each step, and short loops let the processor wait for many misses at once.
    fn look_up(&self, depth: usize, steps: &mut [(u32, StepLabel)], candidates: &mut Vec<NextState<R::State>>) {
        let layer = |label: &StepLabel| self.layers.get(onward(depth, label));
        for ((number, label), candidate) in steps.iter_mut().zip(&*candidates) {
            let likeliest = layer(label).and_then(|layer| layer.numbers.iter_hash(candidate.hash).next());
            *number = likeliest.map_or(NEW, |&known| known);
        }
        for ((number, label), NextState { state, hash, .. }) in steps.iter_mut().zip(&*candidates) {
            let Some(LayerStates { states, numbers }) = layer(label).filter(|_| *number != NEW) else { continue };
            if states[*number as usize] != *state {
                *number = numbers.find(*hash, |&known| states[known as usize] == *state).map_or(NEW, |&known| known);
            }
        }
        let mut numbers = steps.iter().map(|(number, _)| *number);
        candidates.retain(|_| numbers.next() == Some(NEW));
    }

    /// The state that stands for `state`, and the lane there of each lane here.
    fn canonical(&self, state: R::State, merging: &Quotient, sorter: &mut Sorter<u64>) -> (R::State, [u8; MOST_LANES]) {
        if let Some(merged) = merging.merges.then(|| self.rules.merge(&state, &merging.view)).flatten() {
            return (merged, merging.lanes_under(None));
        }
        let Some(symmetry) = self.rules.symmetry() else { return (state, merging.lanes_under(None)) };
        let names = sorter.names(|symbol| symmetry.role(&state, symbol));
        let lanes = merging.lanes_under(names);
        (names.map(|names| symmetry.rename(&state, names)).unwrap_or(state), lanes)
    }
}

fn onward(depth: usize, label: &StepLabel) -> usize {
    if label.turn.is_silent { depth + 1 } else { 0 }
}

fn in_a_double(Weight(weight): &Weight) -> Result<f64, Fault> {
    match u32::try_from(weight.numerator()) {
        Ok(whole) if weight.denominator().is_one() => Ok(whole.into()),
        _ if weight.is_negative() => Err(Fault::negative(weight)),
        _ => normal(WideFloat::from_fraction(weight).to_f64()),
    }
}

fn normal(value: f64) -> Result<f64, Fault> {
    if value.is_normal() { Ok(value) } else { Err(super::unfit("its chances are too small for doubles")) }
}

impl<R: Randomiser> StateStore for TypedStore<'_, R> {
    fn start(&self, merging: &Quotient) -> Result<Batch, Fault> {
        let outcomes = self.rules.start().into_iter().map(|(weight, state)| Outcome::deal(weight, 0, state));
        self.batch(0, &mut std::iter::once(Ok(outcomes.collect())), merging)
    }

    fn rows(&self, depth: usize, states: Range<usize>, merging: &Quotient) -> Result<Batch, Fault> {
        let row = |state: &R::State| {
            let mut outcomes =
                if merging.merges { self.rules.step_in_view(state, &merging.view) } else { self.rules.step(state) }?;
            // Dropping a silent step to the same state leaves the other weights in the right proportions.
            outcomes.retain(|outcome| !matches!(&outcome.event, Event::Silent(next) if next == state));
            Ok(outcomes)
        };
        self.batch(depth, &mut self.layers[depth].states[states].iter().map(row), merging)
    }

    fn admit(&mut self, depth: usize, batch: &mut Batch) -> usize {
        self.layers.resize_with(self.layers.len().max(depth + 2), LayerStates::default);
        let candidates: &mut Vec<NextState<R::State>> = batch.new.downcast_mut().expect("this store made the batch");
        let (steps, mut added) = (batch.steps.iter_mut().filter(|(number, _)| *number == NEW), 0);
        for ((number, label), NextState { state, hash, bytes }) in steps.zip(candidates.drain(..)) {
            let LayerStates { states, numbers } = &mut self.layers[onward(depth, label)];
            if numbers.len() == numbers.capacity() {
                *numbers = enlarged(states);
            }
            let entry = numbers.entry(hash, |&known| states[known as usize] == state, |_| unreachable!("it has room"));
            *number = *entry.or_insert(states.len() as u32).get();
            if *number as usize == states.len() {
                states.push(state);
                added += bytes;
            }
        }
        added
    }

    fn len(&self, depth: usize) -> usize {
        self.layers.get(depth).map_or(0, |layer| layer.states.len())
    }

    fn finish(&mut self) {
        self.layers.truncate(1);
        self.layers[0].numbers = HashTable::new();
    }

    fn state(&self, number: usize) -> State {
        State::new(self.layers[0].states[number].clone())
    }
}

/// A table with room for more. It reads the states in order, where a table that grew by itself would jump among them.
fn enlarged<S: std::hash::Hash>(states: &[S]) -> HashTable<u32> {
    let mut numbers = HashTable::with_capacity(2 * states.len() + 1);
    for (number, state) in (0..).zip(states) {
        numbers.insert_unique(measured(state).0, number, |_| unreachable!("it has room"));
    }
    numbers
}
