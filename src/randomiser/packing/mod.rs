//! Explores a model that is too large for the [`Explorer`](super::Explorer) into a [`PackedChain`], on all cores.

mod store;

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use store::Batch;
pub(super) use store::{StateStore, TypedStore};

use super::{ExploreError, Fault, Model, Symbol, View, replay};
use crate::chain::{Dealt, LaneMove, LanePlace, Layer, MOST_LANES, PackedChain, PackedStep, Step};
use crate::{LimitError, Limits, Meter};

/// The operations for one step of compiled rules, beside one for each byte of its next state.
const STEP_COST: f64 = 150.0;

/// The states in one batch, and the batches that are made side by side before their new states are numbered.
const BATCH: usize = 512;
const BATCHES: usize = 16;

/// More silent steps in a row than this are taken for a loop, which would need endless layers.
const MOST_LAYERS: usize = 1_000;

/// A layer's steps are counted in 32 bits, and so are its states, which are fewer.
const MOST_STEPS: usize = 1 << 31;

/// A model that this method can't solve may still be simulated.
pub(crate) fn unfit(reason: &str) -> Fault {
    Fault::Inexact(format!("it is too large for any method but dealing in floats, and {reason}"))
}

/// How states are merged, and which deals are hits.
pub(crate) struct Quotient {
    view: View,
    symbols: usize,
    groups: Vec<Vec<Symbol>>,
    /// Whether the rules' own merging is used.
    merges: bool,
    /// The symbol that is the target in each lane. It is empty if there is one lane, whose hits are those of `view`.
    watched: Vec<Symbol>,
    /// Each symbol's lane, which is 0 for those that are not watched.
    lane_of: Vec<u8>,
}

impl Quotient {
    /// Shortcuts that are not proved are left unused, since checking them would take the memory that they save.
    fn new(model: &Model, target: &[Symbol]) -> Self {
        let (symbols, is_proved) = (model.symbols().len(), model.about.is_proved);
        let (view, groups) = (View::hits(symbols, target), if is_proved { model.groups.to_vec() } else { Vec::new() });
        let is_merged = model.rules.start().iter().any(|(_, state)| model.rules.merge(state, &view).is_some());
        let is_watched = |group: &&Vec<Symbol>| {
            !is_merged && group.len() <= MOST_LANES && matches!(target, [only] if group.contains(only))
        };
        let watched = groups.iter().find(is_watched).cloned().unwrap_or_default();
        let mut lane_of = vec![0; symbols];
        (0..).zip(&watched).for_each(|(lane, &symbol)| lane_of[symbol] = lane);
        let merges = is_proved && watched.is_empty() && !view.is_full();
        let view = if watched.is_empty() { view } else { View::hits(symbols, &[]) };
        Self { view, symbols, groups, merges, watched, lane_of }
    }

    /// The lanes in which `symbol` is a hit.
    fn hits(&self, symbol: Symbol) -> u8 {
        let lane = self.lane_of[symbol];
        self.watched.get(usize::from(lane)).map_or(self.view.kind(symbol) as u8, |&own| u8::from(own == symbol) << lane)
    }

    /// Where each lane leads when the symbols get these `names`.
    fn lanes_under(&self, names: Option<&[Symbol]>) -> [u8; MOST_LANES] {
        let mut lanes = std::array::from_fn(|lane| lane as u8);
        if let Some(names) = names {
            lanes.iter_mut().zip(&self.watched).for_each(|(lane, &symbol)| *lane = self.lane_of[names[symbol]]);
        }
        lanes
    }
}

pub(crate) struct PackedModel<'a> {
    pub chain: PackedChain,
    model: &'a Model,
    target: &'a [Symbol],
    merging: Quotient,
    store: Box<dyn StateStore + 'a>,
    /// Each label's number, by its chance's bits.
    label_numbers: FxHashMap<(u64, LaneMove), u32>,
    bytes: usize,
}

impl<'a> PackedModel<'a> {
    /// States are numbered in an order that doesn't depend on the number of threads.
    pub fn new(model: &'a Model, target: &'a [Symbol], limits: &Limits) -> Result<Self, ExploreError> {
        let (merging, mut store) = (Quotient::new(model, target), model.rules.store());
        let mut start = store.start(&merging)?;
        let bytes = store.admit(0, &mut start);
        let lane = target.first().map_or(0, |&symbol| usize::from(merging.lane_of[symbol]));
        let start =
            start.steps.iter().map(|(state, label)| ((*state as usize, label.turn.lanes[lane].into()), label.chance));
        let (layers, lanes) = (vec![Layer::default()], merging.watched.len().max(1));
        let chain = PackedChain { layers, labels: Vec::new(), lanes, start: start.collect() };
        let mut packed = Self { chain, model, target, merging, store, label_numbers: FxHashMap::default(), bytes };
        let mut meter = Meter::new(limits);
        // The deepest layer goes first, so that a loop of silent steps is soon found.
        while let Some(depth) = (0..=packed.chain.layers.len()).rfind(|&depth| !packed.waiting(depth).is_empty()) {
            packed.extend(depth, &mut meter)?;
        }
        packed.store.finish();
        Ok(packed)
    }

    /// The states of every layer.
    pub fn states_met(&self) -> usize {
        self.chain.layers.iter().map(|layer| layer.ends.len()).sum()
    }

    /// Whether every symbol is alike and has a lane, so that they all have the same share.
    pub fn is_even(&self) -> bool {
        self.chain.lanes == self.merging.symbols
    }

    /// The states of a layer that have no row yet.
    fn waiting(&self, depth: usize) -> std::ops::Range<usize> {
        self.chain.layers.get(depth).map_or(0, |layer| layer.ends.len())..self.store.len(depth)
    }

    /// Gives rows to some of the waiting states.
    fn extend(&mut self, depth: usize, meter: &mut Meter) -> Result<(), ExploreError> {
        if depth == MOST_LAYERS {
            return Err(unfit("it can draw again and again without dealing").into());
        }
        self.chain.layers.resize_with(self.chain.layers.len().max(depth + 1), Layer::default);
        let waiting = self.waiting(depth);
        // Wide rows make smaller batches, so that the limits are looked at as often.
        let layer = &self.chain.layers[depth];
        let size = (8 * BATCH * layer.ends.len() / layer.steps.len().max(1)).clamp(1, BATCH);
        let firsts = Vec::from_iter(waiting.clone().step_by(size).take(BATCHES));
        let rows = |&first: &usize| self.store.rows(depth, first..waiting.end.min(first + size), &self.merging);
        for batch in firsts.par_iter().map(rows).collect::<Vec<_>>() {
            let batch = batch?;
            let slowness = 100.0 * (self.model.about.slowdown * batch.ends.len()) as f64;
            let cost = STEP_COST * batch.steps.len() as f64 + batch.bytes as f64 + slowness;
            meter.charge(cost, "exploring", self.states_met() as u64)?;
            self.add(depth, batch);
        }
        let reach = meter.limits.for_floats();
        let is_within = reach.allow_states(self.states_met().max(self.bytes / reach.bytes_per_state)).is_ok();
        match (is_within, self.chain.layers[depth].steps.len() < MOST_STEPS) {
            (false, _) => Err(LimitError::States(meter.limits.states).into()),
            (_, false) => Err(unfit("it has too many steps even for that").into()),
            _ => Ok(()),
        }
    }

    fn add(&mut self, depth: usize, mut batch: Batch) {
        self.bytes += self.store.admit(depth, &mut batch) + batch.steps.len() * size_of::<PackedStep>();
        let PackedChain { layers, labels, .. } = &mut self.chain;
        let (layer, known) = (&mut layers[depth], labels.len());
        layer.ends.extend(batch.ends.iter().map(|end| (layer.steps.len() + end) as u32));
        for (next, label) in batch.steps {
            let label = *self.label_numbers.entry((label.chance.to_bits(), label.turn)).or_insert_with(|| {
                labels.push(label);
                labels.len() as u32 - 1
            });
            layer.steps.push(PackedStep { next, label });
        }
        self.bytes += (labels.len() - known) * 128;
    }

    /// Real symbols that a new game can deal while the chain goes from `first` along `path`.
    pub fn replay(&self, first: LanePlace, path: &[Dealt], limits: &Limits) -> Result<Vec<Symbol>, ExploreError> {
        let (model, view) = (self.model, View::hits(self.merging.symbols, self.target));
        let mut met = IndexSet::<_, FxBuildHasher>::default();
        let mut number = |(state, lane): LanePlace| {
            let mut state = self.store.state(state);
            if let Some(&watched) = self.merging.watched.get(lane) {
                let mut names = Vec::from_iter(0..self.merging.symbols);
                names.swap(watched, self.target[0]);
                state = model.rules.rename(&state, &names);
            }
            met.insert_full(model.canonical(state, &view)).0
        };
        let first = number(first);
        let path = Vec::from_iter(path.iter().map(|&(is_hit, next)| Step { kind: is_hit.into(), next: number(next) }));
        replay::symbols(model, &view, &model.rules.start(), |state| met.get_index_of(state), (first, &path), limits)
    }
}
