//! The states that an exploration found, with their steps.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::explain::Script;
use crate::chain::components;
use crate::exact::Fraction;
use crate::randomiser::{Depth, Returned, Rounds, Sum};
use crate::vm::bytecode::Site;
use crate::vm::machine::Turn;
use crate::vm::state::{Permutation, Snapshot};
use crate::vm::values::Origin;
use crate::vm::{Failure, Language};

/// What an explored state has beside its edges.
#[derive(Clone)]
pub(super) struct Orbit {
    /// For each edge, how the symbols were renamed to reach the explored state at its end.
    pub renamings: Vec<Permutation>,
    /// For each place, the first one that plays the same part.
    pub twins: Permutation,
}

/// The most deals that are copied in place of one pause.
const MOST_FOLDED: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Edge {
    /// Places in [`StateGraph::names`] and [`StateGraph::states`].
    Deal(usize, usize),
    Silent(usize),
    /// The message of a crash.
    Crash(Box<str>),
    /// A game's step.
    Carry(usize, Box<Carry>),
    /// A game's end, with the value of the field that is wanted.
    Return(Box<Returned>),
    /// The same, where the value is made of counters.
    Total(Box<Sum>),
}

/// What a game's step does that its states don't show.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Carry {
    pub sums: Vec<Sum>,
    pub depth: Depth,
    pub turn: Option<Turn>,
    /// See [`crate::randomiser::Move::asks`].
    pub asks: Option<String>,
}

/// With each edge once, in the order in which they first come.
pub(super) fn merged(edges: impl IntoIterator<Item = (Fraction, Edge)>) -> Vec<(Fraction, Edge)> {
    let mut chances: IndexMap<Edge, Fraction, FxBuildHasher> = IndexMap::default();
    for (chance, edge) in edges {
        *chances.entry(edge).or_default() += chance;
    }
    chances.into_iter().map(|(edge, chance)| (chance, edge)).collect()
}

#[derive(Default)]
pub(super) struct StateGraph {
    pub states: IndexMap<Snapshot, Vec<(Fraction, Edge)>, FxBuildHasher>,
    pub names: IndexSet<String, FxBuildHasher>,
    /// For each state, if they were explored up to renaming.
    pub orbits: Vec<Orbit>,
    /// The counters of a game's first state.
    pub opening: Vec<Sum>,
    /// The fields of a game's results.
    pub fields: IndexSet<String>,
    /// Where a game's recursion was first folded.
    pub recursion: Option<Site>,
}

impl StateGraph {
    /// Replaces each pause that leads straight to a few deals by those deals, so that no question has to.
    ///
    /// A pause is found after the state before it, so one backward pass folds a whole run of rerolls.
    #[must_use]
    pub fn shortened(mut self) -> Self {
        let is_final = |edges: &[(Fraction, Edge)]| {
            edges.len() <= MOST_FOLDED && edges.iter().all(|(_, edge)| matches!(edge, Edge::Deal(..)))
        };
        self.skip_certain_pauses();
        for state in (0..self.states.len()).rev() {
            let mut edges = Vec::new();
            for (chance, edge) in &self.states[state] {
                match *edge {
                    Edge::Silent(next) if is_final(&self.states[next]) => {
                        edges.extend(self.states[next].iter().map(|(then, deal)| (chance * then, deal.clone())));
                    }
                    _ => edges.push((chance.clone(), edge.clone())),
                }
            }
            self.states[state] = merged(edges);
        }
        self
    }

    /// Leads each edge past the pauses that make no choice, so that a wide retry is one loop and not a thousand.
    fn skip_certain_pauses(&mut self) {
        /// Enough for the pauses after one wide draw. A bound also ends a circle of them.
        const MOST_SKIPPED: usize = 8;
        for state in 0..self.states.len() {
            for place in 0..self.states[state].len() {
                for _ in 0..MOST_SKIPPED {
                    let Edge::Silent(next) = self.states[state][place].1 else { break };
                    let [(_, only)] = &self.states[next][..] else { break };
                    self.states[state][place].1 = only.clone();
                }
            }
        }
    }

    /// The states in which a long loop is at its head, each with the loop's origin and its count.
    pub fn heads(&self) -> IndexMap<usize, (Origin, u64)> {
        let head = |(_, edge): &(Fraction, Edge)| match edge {
            Edge::Carry(next, carry) if let Some(Turn::Head { origin, count }) = carry.turn => {
                Some((*next, (origin, count)))
            }
            _ => None,
        };
        self.states.values().flatten().filter_map(head).collect()
    }

    /// The game's one loop of independent rounds, if it has any long loop. Otherwise, the origins of those loops.
    pub fn rounds(&self) -> Result<Option<Rounds>, BTreeSet<Origin>> {
        let heads = self.heads();
        let Some((&head, &(_, count))) = heads.first() else { return Ok(None) };
        let onward = |(_, edge): &(Fraction, Edge)| if let Edge::Carry(next, _) = edge { Some(*next) } else { None };
        let parts = components(self.states.len(), |state| self.states[state].iter().filter_map(onward));
        let is_inside = |edge| onward(edge).is_some_and(|next| parts.of[next] == parts.of[head]);
        let is_fit = |(state, edges): (usize, &'_ Vec<_>)| match &self.states[state][..] {
            [again, leave] if state == head => is_inside(again) && !is_inside(leave),
            all if parts.of[state] == parts.of[head] => state != head && all.iter().all(is_inside),
            _ => edges.len() == 1,
        };
        match heads.len() == 1 && self.states.values().enumerate().all(is_fit) {
            true => Ok(Some(Rounds { head, count })),
            false => Err(heads.into_values().map(|(origin, _)| origin).collect()),
        }
    }

    pub fn why_nothing_is_dealt(&self, script: &Script<impl Language>) -> Failure {
        let mut edges = self.states.values().flatten();
        let crash = edges.find_map(|(_, edge)| if let Edge::Crash(message) = edge { Some(message) } else { None });
        let crash = crash.map_or("it draws again and again".into(), ToString::to_string);
        Failure::Refused(format!("{crash}\nThe first deal of `{}` never returns a symbol.", script.entry))
    }
}
