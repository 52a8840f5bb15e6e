//! A chain that is estimated by counting the steps of a log.

use rustc_hash::FxHashMap;

use super::orders::{BITS, Order, compared};
use super::{Estimate, long_run};
use crate::Limits;
use crate::chain::{Chain, NamedChain};
use crate::evidence::EvidenceError;
use crate::formats::log::{Games, MOST_WORDS};
use crate::odds::OddsError;
use crate::randomiser::Symbol;

/// A run of this many symbols, and the one after it, fit in a word.
pub(crate) const HIGHEST_ORDER: u64 = (u64::BITS / BITS) as u64 - 1;

/// Past this many different runs, a higher order could not be estimated anyway.
const MOST_RUNS: usize = 4_000_000;

/// With fewer steps from a state than this, its row is called rough.
const FEW_STEPS: u64 = 10;

/// Takes a log in constant memory.
pub(crate) struct Counter {
    /// The symbols as they first came.
    seen: Vec<Symbol>,
    is_seen: Vec<bool>,
    /// Under each pair of symbols, packed as a run is.
    steps: Vec<u64>,
    /// The orders that are compared, rising.
    orders: Vec<u64>,
    /// The runs that are one longer than the highest of those.
    runs: FxHashMap<u64, u64>,
    /// The last symbols of this game, the newest in the lowest bits, and how many it has had.
    recent: u64,
    dealt: u64,
    games: u64,
}

pub(crate) struct FittedChain {
    pub names: Vec<String>,
    pub counts: Vec<Vec<u64>>,
    /// `None` for a state that was never left.
    pub matrix: Vec<Option<Vec<Estimate>>>,
    pub long_run: Option<Vec<Estimate>>,
    pub steps: u64,
    pub games: u64,
    pub orders: Vec<Order>,
    pub notes: Vec<String>,
}

impl Counter {
    pub fn new(orders: Vec<u64>) -> Self {
        let (is_seen, steps) = (vec![false; MOST_WORDS], vec![0; MOST_WORDS * MOST_WORDS]);
        Self { seen: Vec::new(), is_seen, steps, orders, runs: FxHashMap::default(), recent: 0, dealt: 0, games: 0 }
    }

    /// From steps that were counted already, among fewer `states` than [`MOST_WORDS`].
    pub fn of_steps(states: usize, steps: &[(Symbol, Symbol, u64)]) -> Self {
        let mut counter = Self { seen: (0..states).collect(), ..Self::new(Vec::new()) };
        steps.iter().for_each(|&(from, to, count)| counter.steps[from << BITS | to] += count);
        counter
    }

    /// `words` names the symbols. With `ends_absorb`, a state that was never left is taken to stay as it is.
    pub fn finish(self, words: &[String], ends_absorb: bool, limits: &Limits) -> Result<FittedChain, EvidenceError> {
        let names = Vec::from_iter(self.seen.iter().map(|&symbol| words[symbol].clone()));
        let row = |from: &Symbol| Vec::from_iter(self.seen.iter().map(|to| self.steps[from << BITS | to]));
        let counts = Vec::from_iter(self.seen.iter().map(row));
        let (totals, mut notes) = (Vec::from_iter(counts.iter().map(|row| row.iter().sum::<u64>())), Vec::new());
        let steps = totals.iter().sum();
        if steps == 0 {
            return Err(EvidenceError::Invalid("the log has no steps: no game in it has two deals".into()));
        }
        if names.len() > 20 && 2 * names.len() as u64 > steps {
            let cause = format!(
                "{steps} steps can't show a chain of {} states; if the log has columns, name one with ‹column›",
                names.len()
            );
            return Err(EvidenceError::Invalid(cause));
        }
        let estimates = |state: usize| match totals[state] {
            0 => ends_absorb
                .then(|| (0..names.len()).map(|to| Estimate::of_share((to == state).into(), f64::INFINITY)).collect()),
            total => Some(
                counts[state]
                    .iter()
                    .map(|&count| Estimate::of_share(count as f64 / total as f64, total as f64))
                    .collect(),
            ),
        };
        let matrix = Vec::from_iter((0..names.len()).map(estimates));
        let those = |has: &dyn Fn(u64) -> bool| {
            let named =
                Vec::from_iter(names.iter().zip(&totals).filter(|(_, total)| has(**total)).map(|(name, _)| name));
            (!named.is_empty()).then(|| crate::input::suggest::list(&named))
        };
        notes.extend(those(&|total| total == 0).map(|ends| match ends_absorb {
            true => format!("Nothing follows {ends} in the log, and that is taken to be where a game stays."),
            false => format!("Nothing follows {ends} in the log, so the steps from there are unknown, and so is the long run. If a game stays there for good, add ‹assume=absorbing›."),
        }));
        notes.extend(
            those(&|total| (1..FEW_STEPS).contains(&total))
                .map(|rare| format!("The log has fewer than {FEW_STEPS} steps from {rare}.")),
        );
        if self.runs.len() > MOST_RUNS {
            return Err(EvidenceError::Invalid(
                "the log has too many different runs of deals for so high an ‹order›".into(),
            ));
        }
        let orders = compared(&self.runs, &self.orders, names.len(), &mut notes)?;
        let mut fitted = FittedChain { names, counts, matrix, long_run: None, steps, games: self.games, orders, notes };
        if let Some(chain) = fitted.chain() {
            fitted.long_run = long_run::estimated(&chain, &fitted.counts, limits).map_err(OddsError::from)?;
            let depends = "The estimated chain can be caught in several sets of states, so its long run depends on where it starts.";
            fitted.notes.extend(fitted.long_run.is_none().then(|| depends.into()));
        }
        Ok(fitted)
    }
}

impl FittedChain {
    /// `None` if some state's steps are unknown.
    fn chain(&self) -> Option<Chain> {
        let row = |(state, counts): (usize, &Vec<u64>)| match Vec::from_iter(
            counts.iter().enumerate().filter(|(_, count)| **count > 0),
        ) {
            steps if steps.is_empty() => vec![(state, 1u8.into())],
            steps => steps.into_iter().map(|(next, &count)| (next, count.into())).collect(),
        };
        self.matrix.iter().all(Option::is_some).then(|| Chain::from_weights(self.counts.iter().enumerate().map(row)))
    }

    /// It starts where the log did.
    pub fn named(&self) -> Option<NamedChain> {
        let (labels, notes) = (Vec::new(), Vec::new());
        Some(NamedChain { chain: self.chain()?, names: self.names.clone(), labels, notes, prices: None, reading: None })
    }

    /// The one of the compared orders with the least BIC, or else 1.
    pub fn order(&self) -> u64 {
        self.orders.iter().min_by(|one, other| one.bic.total_cmp(&other.bic)).map_or(1, |best| best.order)
    }
}

impl Games for Counter {
    fn deal(&mut self, symbols: &[Symbol]) {
        let highest = self.orders.last().copied();
        for &symbol in symbols {
            if !std::mem::replace(&mut self.is_seen[symbol], true) {
                self.seen.push(symbol);
            }
            self.recent = self.recent << BITS | symbol as u64;
            self.steps[(self.recent % (1 << (2 * BITS))) as usize] += u64::from(self.dealt > 0);
            if let Some(highest) = highest.filter(|&highest| self.dealt >= highest && self.runs.len() <= MOST_RUNS) {
                *self.runs.entry(self.recent % (1 << (u64::from(BITS) * (highest + 1)))).or_default() += 1;
            }
            self.dealt += 1;
        }
    }

    fn end_game(&mut self) {
        self.games += u64::from(std::mem::take(&mut self.dealt) > 0);
    }
}
