//! Watches for the first of several sequences (Aho and Corasick).

use std::collections::VecDeque;

use indexmap::IndexSet;

use super::OddsError;
use crate::randomiser::{Symbol, View};

const MOST_PATTERNS: usize = 100;

/// The table has a row for each deal of each pattern, and a column for each symbol among them.
const MOST_DEALS: usize = 2_000;

/// An automaton whose state is the longest ending of the deals so far that begins some pattern. State 0 is none.
#[derive(Clone)]
pub(super) struct Racetrack {
    /// The symbols that the patterns hold. A symbol's kind is its place here plus 1, and any other's is 0.
    named: IndexSet<Symbol>,
    /// By state and kind.
    next: Vec<Vec<usize>>,
    /// For each state, the patterns that it ends with.
    finishers: Vec<Vec<usize>>,
    /// For each state but 0, the state without its last deal, and that deal.
    parents: Vec<(usize, Symbol)>,
    pub patterns: usize,
}

impl Racetrack {
    /// No pattern may be empty.
    pub fn new(patterns: &[Vec<Symbol>]) -> Result<Self, OddsError> {
        if patterns.len() > MOST_PATTERNS || patterns.iter().map(Vec::len).sum::<usize>() > MOST_DEALS {
            let cause = format!("‹pattern›: a race may have {MOST_PATTERNS} patterns, with {MOST_DEALS} deals in all");
            return Err(OddsError::Inapplicable(cause));
        }
        let named: IndexSet<Symbol> = patterns.iter().flatten().copied().collect();
        let no_steps = vec![0; named.len() + 1];
        let (next, finishers, parents) = (vec![no_steps.clone()], vec![Vec::new()], vec![(0, 0)]);
        let mut track = Self { named, next, finishers, parents, patterns: patterns.len() };
        for (number, pattern) in patterns.iter().enumerate() {
            let mut state = 0;
            for &symbol in pattern {
                let kind = track.kind(symbol);
                if track.next[state][kind] == 0 {
                    track.next[state][kind] = track.next.len();
                    track.next.push(no_steps.clone());
                    track.finishers.push(Vec::new());
                    track.parents.push((state, symbol));
                }
                state = track.next[state][kind];
            }
            track.finishers[state].push(number);
        }
        track.add_fallbacks();
        Ok(track)
    }

    /// A deal that carries no pattern further does what it would do after the state's longest shorter ending.
    fn add_fallbacks(&mut self) {
        // Breadth first, so that the shorter ending is always finished already.
        let mut queue: VecDeque<_> = self.next[0].iter().filter(|&&next| next > 0).map(|&next| (next, 0)).collect();
        while let Some((state, ending)) = queue.pop_front() {
            let tied = self.finishers[ending].clone();
            self.finishers[state].extend(tied);
            for kind in 0..=self.named.len() {
                match (self.next[state][kind], self.next[ending][kind]) {
                    (0, instead) => self.next[state][kind] = instead,
                    further => queue.push_back(further),
                }
            }
        }
    }

    pub fn named(&self) -> impl Iterator<Item = Symbol> {
        self.named.iter().copied()
    }

    pub fn kind(&self, symbol: Symbol) -> usize {
        self.named.get_index_of(&symbol).map_or(0, |place| place + 1)
    }

    /// The view of a model with so many `symbols` that shows [`Self::kind`].
    pub fn view(&self, symbols: usize) -> View {
        View::new((0..symbols).map(|symbol| self.kind(symbol)).collect())
    }

    pub fn after(&self, state: usize, kind: usize) -> usize {
        self.next[state][kind]
    }

    /// The patterns that have just appeared. The race is over if there are any.
    pub fn finishers(&self, state: usize) -> &[usize] {
        &self.finishers[state]
    }

    /// The deals that a state stands for.
    pub fn deals(&self, mut state: usize) -> Vec<Symbol> {
        let mut deals = VecDeque::new();
        while state > 0 {
            deals.push_front(self.parents[state].1);
            state = self.parents[state].0;
        }
        deals.into()
    }

    /// As an automaton for a [`Wait`](super::Wait), which ends when a pattern that `counts` is first.
    pub fn until_first(&self, counts: impl Fn(usize) -> bool) -> impl Fn(u64, usize) -> Option<u64> {
        const BEATEN: u64 = u64::MAX;
        move |state, kind| {
            if state == BEATEN {
                return Some(BEATEN);
            }
            let state = self.after(state as usize, kind);
            match self.finishers(state) {
                [] => Some(state as u64),
                finishers => (!finishers.iter().any(|&pattern| counts(pattern))).then_some(BEATEN),
            }
        }
    }
}
