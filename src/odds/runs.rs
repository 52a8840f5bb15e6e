//! The longest runs of one kind of deal, proved from the chain's graph, and paths that show them.

use std::collections::VecDeque;

use crate::chain::{Labelled, Step, components};
use crate::exact::SparseVector;

/// Stands for a run with no bound.
const ENDLESS: u64 = u64::MAX;

/// For each state, the most deals of one kind that can come next in a row.
pub(super) struct LongestRuns<'a> {
    chain: &'a Labelled,
    kind: usize,
    longest: Vec<u64>,
}

impl<'a> LongestRuns<'a> {
    pub fn new(chain: &'a Labelled, kind: usize) -> Self {
        let successors = |state| chain.steps_of(state, kind).map(|(next, _)| next);
        let mut longest = vec![ENDLESS; chain.len()];
        // A step within a component finds `ENDLESS` still standing there, as it should.
        for part in components(chain.len(), successors).iter() {
            longest[part[0]] = successors(part[0]).map(|next| longest[next].saturating_add(1)).max().unwrap_or(0);
        }
        Self { chain, kind, longest }
    }

    /// The longest run that begins in one of `states`, or `None` if there is no bound.
    pub fn longest(&self, states: impl IntoIterator<Item = usize>) -> Option<u64> {
        Some(states.into_iter().map(|state| self.longest[state]).max().unwrap_or(0))
            .filter(|&longest| longest != ENDLESS)
    }

    pub fn allows(&self, state: usize, length: u64) -> bool {
        self.longest[state] >= length
    }

    /// The steps of a run of `length` from a state that allows it.
    pub fn path(&self, mut state: usize, length: u64) -> Vec<Step> {
        let mut path = Vec::new();
        for left in (0..length).rev() {
            let onward = self.chain.steps_of(state, self.kind).find(|(next, _)| self.allows(*next, left));
            state = onward.expect("a run that is allowed can go on").0;
            path.push(Step { kind: self.kind, next: state });
        }
        path
    }
}

/// A shortest way from `start` to a wanted state: its first state, its steps and its last state.
pub(super) fn approach(
    chain: &Labelled,
    start: &SparseVector,
    is_wanted: impl Fn(usize) -> bool,
) -> Option<(usize, Vec<Step>, usize)> {
    let mut entered_by: Vec<Option<(usize, Step)>> = vec![None; chain.len()];
    let mut is_seen = vec![false; chain.len()];
    for state in start.states() {
        is_seen[state] = true;
    }
    let mut queue: VecDeque<usize> = start.states().collect();
    while let Some(state) = queue.pop_front() {
        if is_wanted(state) {
            let back: Vec<(usize, Step)> =
                std::iter::successors(entered_by[state], |(before, _)| entered_by[*before]).collect();
            return Some((
                back.last().map_or(state, |(first, _)| *first),
                back.iter().rev().map(|(_, step)| *step).collect(),
                state,
            ));
        }
        for (step, _) in chain.row(state) {
            if !std::mem::replace(&mut is_seen[step.next], true) {
                entered_by[step.next] = Some((state, *step));
                queue.push_back(step.next);
            }
        }
    }
    None
}
