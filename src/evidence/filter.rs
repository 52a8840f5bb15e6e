//! Follows a log through a model's hidden states, and forecasts each next deal. This is the forward algorithm for a
//! hidden Markov model.
//!
//! A *belief* is the chance of each state, given the deals so far. Most models reach only a few different beliefs, so
//! each is worked out once and cached, and a deal is then one look-up. Weights can't underflow, so a state drops out
//! only when it is impossible.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::chain::chances::{self, normalised};
use crate::chain::{Chances, Labelled, Step};
use crate::exact::{SparseVector, WideFloat};
use crate::odds::OddsError;
use crate::randomiser::{Model, Symbol, View, explore};
use crate::{LimitError, Limits};

/// When the stored beliefs hold this many weights and forecasts, they are forgotten.
const ENTRIES_KEPT: usize = 200_000;

/// Up to this many states, the long run is quick in fractions.
const MOST_STATES_EXACT: usize = 200;

const TABLED_SYMBOLS: usize = 16;

const NOT_YET: u32 = u32::MAX;

type RoundedWeights = Vec<(usize, WideFloat)>;

/// Weights, rounded so that beliefs that differ only by rounding are one.
type Key = Vec<(usize, (u64, i64))>;

/// Where a game may be when its log begins.
#[derive(Clone)]
pub(super) enum Beginning {
    NewGame,
    Stationary,
    /// Any state that can be reached, each alike.
    Anywhere,
    /// Mostly late or at the start, but possibly anywhere.
    Unknown,
    /// As the log's own games show.
    Fitted(RoundedWeights),
}

/// A lumped chain in floats.
pub(super) struct HiddenChain {
    rows: Chances<Step, WideFloat>,
    new_game: RoundedWeights,
    /// Empty unless it was asked for.
    stationary: RoundedWeights,
    /// The deals after which the chain is back in the same part of its cycle: the size of a bag.
    pub period: usize,
    /// How far through that cycle each state is.
    phases: Vec<usize>,
    /// What the rules call each state, where they say.
    pub state_names: Vec<Option<String>>,
}

impl HiddenChain {
    pub fn new(model: &Model, view: &View, with_stationary: bool, limits: &Limits) -> Result<Arc<Self>, OddsError> {
        let explored = explore(model, view, &[model.rules.start()], limits)?.lumped();
        let (chain, start) = (&explored.chain, &explored.starts[0]);
        let stationary = if with_stationary { late_shares(chain, start, limits)? } else { Vec::new() };
        let names: Vec<_> = (0..chain.len()).map(|state| model.rules.describe(explored.state(state))).collect();
        let mut uses = FxHashMap::<_, usize>::default();
        for name in &names {
            *uses.entry(name).or_default() += 1;
        }
        // A name that several states share, such as the line at which Python is paused, tells nothing.
        let state_names = names.iter().map(|name| name.clone().filter(|_| uses[name] == 1)).collect();
        let (rows, new_game) = (chain.in_floats(), start.shares());
        let (period, phases) = cycle(&rows, &new_game);
        Ok(Arc::new(Self { rows, new_game, stationary, period, phases, state_names }))
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether some state is never seen in the long run.
    pub fn has_opening(&self) -> bool {
        self.stationary.len() < self.len()
    }

    /// The chance of each kind, from states with these weights.
    pub fn chances(&self, weights: &[(usize, WideFloat)]) -> RoundedWeights {
        chances::forecast(weights, |state| self.rows.row(state))
    }

    /// The next states that dealing `symbol` leads to, with their chances.
    pub fn steps(&self, state: usize, symbol: Symbol) -> impl Iterator<Item = (usize, f64)> {
        let row = self.rows.row(state);
        let from = &row[row.partition_point(|(step, _)| step.kind < symbol)..];
        from.iter().take_while(move |(step, _)| step.kind == symbol).map(|(step, chance)| (step.next, chance.to_f64()))
    }

    pub fn weights(&self, beginning: &Beginning) -> RoundedWeights {
        let anywhere = || (0..self.len()).map(|state| (state, WideFloat::ONE)).collect();
        let part = |weights: RoundedWeights, share: f64| {
            normalised(weights).into_iter().map(move |(state, weight)| (state, weight * WideFloat::from_f64(share)))
        };
        normalised(match beginning {
            Beginning::NewGame => self.new_game.clone(),
            Beginning::Stationary => self.stationary.clone(),
            Beginning::Anywhere => anywhere(),
            Beginning::Fitted(weights) => weights.clone(),
            Beginning::Unknown => part(self.stationary.clone(), 0.6)
                .chain(part(self.new_game.clone(), 0.3))
                .chain(part(anywhere(), 0.1))
                .collect(),
        })
    }
}

/// The chance of each state at a random late moment.
pub(super) fn late_shares(
    chain: &Labelled,
    start: &SparseVector,
    limits: &Limits,
) -> Result<RoundedWeights, LimitError> {
    // A pity counter's exact shares are long fractions, and only slow. A chain with more steps has shares that are often
    // equal, and must stay so for its beliefs to be found again.
    let plain = chain.unlabelled();
    match &plain.closed_classes()[..] {
        [class] if plain.step_count() <= 3 * plain.len() && plain.len() > MOST_STATES_EXACT => Ok(class
            .iter()
            .copied()
            .zip(plain.stationary_wide(class, limits)?.into_iter().map(|share| share.value))
            .collect()),
        _ => Ok(chain.long_run(start, limits)?.shares()),
    }
}

/// The greatest period such that every step goes from one phase to the next, and each state's phase.
fn cycle(rows: &Chances<Step, WideFloat>, new_game: &RoundedWeights) -> (usize, Vec<usize>) {
    let (mut depths, mut period) = (vec![None; rows.len()], 0);
    let mut queue: VecDeque<(usize, usize)> = new_game.iter().map(|&(state, _)| (state, 0)).collect();
    while let Some((state, depth)) = queue.pop_front() {
        match depths[state] {
            Some(first) => period = num_integer::gcd(period, depth - first),
            None => {
                depths[state] = Some(depth);
                queue.extend(rows.row(state).iter().map(|(step, _)| (step.next, depth + 1)));
            }
        }
    }
    let period = period.max(1);
    (period, depths.into_iter().map(|depth| depth.unwrap_or(0) % period).collect())
}

/// One deal that may come next.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub symbol: Symbol,
    pub chance: f64,
    /// The natural logarithm of the chance, which is finite even if the chance underflows.
    pub log_chance: f64,
}

/// What the next deal should be.
pub(super) struct Forecast {
    /// In the order of the symbols. None is impossible.
    pub choices: Vec<Choice>,
    /// The state, if the log leaves no doubt of it.
    pub state: Option<usize>,
    /// Its place in the bag, if the model has one and the log leaves no doubt of that.
    pub phase: Option<usize>,
    /// The mean and the variance of the next deal's `log_chance`.
    pub log_chance: (f64, f64),
    /// The place of each of the first symbols among the choices, for a look-up that is quicker than a search.
    places: [Option<u8>; TABLED_SYMBOLS],
}

impl Forecast {
    pub fn new(chances: RoundedWeights, state: Option<usize>) -> Self {
        let choice = |(symbol, chance): (usize, WideFloat)| Choice {
            symbol,
            chance: chance.to_f64().min(1.0),
            log_chance: chance.ln(),
        };
        let choices: Vec<Choice> = chances.into_iter().map(choice).collect();
        let mean: f64 = choices.iter().map(|choice| choice.chance * choice.log_chance).sum();
        let variance = choices.iter().map(|choice| choice.chance * (choice.log_chance - mean).powi(2)).sum();
        let mut places = [None; TABLED_SYMBOLS];
        for (choice, place) in choices.iter().take_while(|choice| choice.symbol < TABLED_SYMBOLS).zip(0..) {
            places[choice.symbol] = Some(place);
        }
        Self { choices, state, phase: None, log_chance: (mean, variance), places }
    }

    /// The place of `symbol` among the choices, if it can come.
    #[inline]
    pub fn place(&self, symbol: Symbol) -> Option<usize> {
        match self.places.get(symbol) {
            Some(place) => place.map(usize::from),
            None => self.choices.binary_search_by_key(&symbol, |choice| choice.symbol).ok(),
        }
    }

    /// The place of the choice that a fair `draw` from 0 up to 1 falls on.
    pub fn pick(&self, mut draw: f64) -> usize {
        let passes = |choice: &Choice| {
            draw -= choice.chance;
            draw < 0.0
        };
        self.choices.iter().position(passes).unwrap_or(self.choices.len() - 1)
    }
}

struct FilterState {
    weights: RoundedWeights,
    forecast: Forecast,
    /// The belief after each choice.
    after: Vec<u32>,
}

pub(super) struct ForwardFilter {
    pub chain: Arc<HiddenChain>,
    /// The first is the belief at the beginning of a log.
    beliefs: Vec<FilterState>,
    known: FxHashMap<Key, u32>,
    entries: usize,
    current: usize,
    /// The word operations spent on new beliefs.
    pub work: f64,
}

impl ForwardFilter {
    pub fn new(chain: Arc<HiddenChain>, beginning: &Beginning) -> Self {
        let weights = chain.weights(beginning);
        let mut filter =
            Self { chain, beliefs: Vec::new(), known: FxHashMap::default(), entries: 0, current: 0, work: 0.0 };
        filter.store(weights);
        filter
    }

    pub fn new_game(&mut self) {
        self.current = 0;
    }

    #[inline]
    pub fn forecast(&self) -> &Forecast {
        &self.beliefs[self.current].forecast
    }

    /// Takes in the choice at `place` of the forecast.
    #[inline]
    pub fn advance(&mut self, place: usize) {
        self.current = match self.beliefs[self.current].after[place] {
            NOT_YET => self.work_out(place),
            known => known as usize,
        };
    }

    #[cold]
    fn work_out(&mut self, place: usize) -> usize {
        let FilterState { weights, forecast, .. } = &self.beliefs[self.current];
        let weights = chances::posterior(weights, forecast.choices[place].symbol, |state| self.chain.rows.row(state));
        self.work += 200.0 * (weights.len() + 5) as f64;
        if self.entries > ENTRIES_KEPT + 8 * self.chain.len() {
            self.beliefs.truncate(1);
            self.beliefs[0].after.fill(NOT_YET);
            (self.known, self.entries) = Default::default();
            return self.store(weights);
        }
        let next = self.store(weights);
        self.beliefs[self.current].after[place] = next as u32;
        next
    }

    fn store(&mut self, weights: RoundedWeights) -> usize {
        let key = weights.iter().map(|&(state, weight)| (state, weight.coarse())).collect();
        *self.known.entry(key).or_insert_with(|| {
            let state = if let [(only, _)] = weights[..] { Some(only) } else { None };
            let mut phases = weights.iter().map(|&(state, _)| self.chain.phases[state]);
            let phase = phases.next().filter(|&first| self.chain.period > 1 && phases.all(|other| other == first));
            let forecast = Forecast { phase, ..Forecast::new(self.chain.chances(&weights), state) };
            self.entries += weights.len() + forecast.choices.len();
            self.work += 40.0 * (weights.len() * forecast.choices.len()) as f64;
            self.beliefs.push(FilterState { weights, after: vec![NOT_YET; forecast.choices.len()], forecast });
            self.beliefs.len() as u32 - 1
        }) as usize
    }
}
