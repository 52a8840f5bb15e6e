//! Holds an exact chain to games that are played with dice and with no shortcut.
//!
//! The chain rests on forgetting, sealed draws and outlines, and the games on none of those. A deal or a
//! crash that the chain can't produce therefore shows a fault in one of them.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::dealer::{Mishap, Pace};
use super::rules::CodeRules;
use crate::randomiser::{Dice, Event, Fault, Randomiser, Symbol};
use crate::vm::Language;

/// The games, the deals in each, and the steps in all.
const BRIEF: (u64, usize, i64) = (4, 600, 1_500_000);

/// The same, where the chain assumes that something never raises.
const THOROUGH: (u64, usize, i64) = (16, 1_000, 30_000_000);

/// The most work for following the games, in edges. Past it, they are only watched for a crash.
const MOST_WORK: usize = 1_000_000;

/// The work of listing one edge that has not been met before.
const NEW_EDGE_WORK: usize = 100;

pub(super) enum AuditResult {
    Agrees,
    /// Why the chain can't be right.
    Disagrees(String),
    /// What stopped the games, which the chain has no need of.
    Unchecked(String),
}

/// The states that the chain can be in after the deals so far.
struct Follower<'a, R: Randomiser> {
    rules: &'a R,
    states: IndexSet<R::State>,
    /// For each state that has been stepped: the symbol of each edge, if it deals, and where it leads.
    edges: FxHashMap<usize, Vec<(Option<Symbol>, usize)>>,
    work: usize,
}

impl<'a, R: Randomiser> Follower<'a, R> {
    fn new(rules: &'a R) -> Self {
        let states = rules.start().into_iter().map(|(_, state)| state).collect();
        Self { rules, states, edges: FxHashMap::default(), work: 0 }
    }

    /// Where dealing `symbol` leads from `belief`. `None` once following has been given up.
    fn after(&mut self, mut belief: IndexSet<usize>, symbol: Option<Symbol>) -> Option<IndexSet<usize>> {
        let (mut reached, mut done) = (IndexSet::new(), 0);
        while let Some(&state) = belief.get_index(done) {
            if !self.edges.contains_key(&state) {
                self.list_edges(state)?;
            }
            for &(dealt, next) in &self.edges[&state] {
                if dealt.is_none() {
                    belief.insert(next);
                } else if dealt == symbol {
                    reached.insert(next);
                }
            }
            (self.work, done) = (self.work + self.edges[&state].len(), done + 1);
            if self.work > MOST_WORK {
                return None;
            }
        }
        Some(reached)
    }

    fn list_edges(&mut self, state: usize) -> Option<()> {
        let mut edges = Vec::new();
        for outcome in self.rules.step(&self.states[state]).ok()? {
            match outcome.event {
                Event::Deal(symbol, next) => edges.push((Some(symbol), self.states.insert_full(next).0)),
                Event::Silent(next) => edges.push((None, self.states.insert_full(next).0)),
                Event::Fail(_) => {}
            }
        }
        self.work += NEW_EDGE_WORK * edges.len();
        self.edges.insert(state, edges);
        Some(())
    }
}

pub(super) fn audit(rules: &CodeRules<impl Language>, is_thorough: bool) -> (AuditResult, Pace) {
    let (games, deals, steps) = if is_thorough { THOROUGH } else { BRIEF };
    let (mut follower, mut pace) = (Follower::new(rules), Pace::default());
    let start: IndexSet<usize> = (0..follower.states.len()).collect();
    for seed in 0..games {
        let mut game = rules.playbook.new_plain_game(&rules.script);
        let (mut dice, mut belief) = (Dice::new(seed), Some(start.clone()));
        for deal in 1..=deals {
            let name = match game.deal(&mut dice) {
                Ok(name) => game.text(name),
                Err(Mishap::Fault(Fault::Crash(_))) if rules.explored.can_crash => break,
                Err(Mishap::Fault(Fault::Crash(_))) => {
                    return (
                        AuditResult::Disagrees(
                            "a trial game raised an exception that the analysis had passed over".into(),
                        ),
                        pace,
                    );
                }
                Err(Mishap::Fault(fault)) => return (AuditResult::Unchecked(fault.to_string()), pace),
                Err(Mishap::Learnt(_)) => break,
            };
            let symbol = rules.symbol(name).ok();
            belief = belief.and_then(|belief| follower.after(belief, symbol));
            if symbol.is_none() || belief.as_ref().is_some_and(IndexSet::is_empty) {
                let reason =
                    format!("a trial game dealt '{name}' on deal {deal}, which the analysis had found impossible");
                return (AuditResult::Disagrees(reason), pace);
            }
            if game.steps > steps / games as i64 {
                break;
            }
        }
        pace.add(&game);
    }
    (AuditResult::Agrees, pace)
}

#[cfg(test)]
impl<L: Language> CodeRules<L> {
    /// Damages the chain, for the audit to notice.
    pub fn keep_only_first_edges(&mut self) {
        self.explored.graph.states.values_mut().for_each(|edges| edges.truncate(1));
    }
}
