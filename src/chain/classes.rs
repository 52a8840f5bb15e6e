//! Which states lead to which: classes, periods and reachable sets.

use num_integer::Integer;

use super::{Chain, components};

/// A greatest set of states that all lead to each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// Its states, in increasing order.
    pub states: Vec<usize>,
    /// Whether the chain never leaves it. The states of any other class are transient.
    pub closed: bool,
    /// The greatest number that divides the length of every return. `None` for a state that can't return.
    pub period: Option<usize>,
}

impl Chain {
    /// The communicating classes, ordered by their first states.
    pub fn classes(&self) -> Vec<Class> {
        let parts = components(self.len(), |state| self.successors(state));
        let mut levels = vec![None; self.len()];
        let class = |states: &[usize]| {
            let is_inside = |state: usize| parts.of[state] == parts.of[states[0]];
            let closed = states.iter().all(|&state| self.successors(state).all(is_inside));
            let period = self.cycle_divisor(states[0], &mut levels, |state| is_inside(state).then_some(state));
            Class { states: states.to_vec(), closed, period: (period > 0).then_some(period) }
        };
        let mut classes: Vec<Class> = parts.iter().map(class).collect();
        classes.sort_unstable_by_key(|class| class.states[0]);
        classes
    }

    /// The closed classes, each in increasing order, ordered by their first states.
    pub(crate) fn closed_classes(&self) -> Vec<Vec<usize>> {
        let parts = components(self.len(), |state| self.successors(state));
        let stays = |&state: &usize| self.successors(state).all(|next| parts.of[next] == parts.of[state]);
        let mut closed: Vec<Vec<usize>> = parts.iter().filter(|part| part.iter().all(stays)).map(Vec::from).collect();
        closed.sort();
        closed
    }

    /// The period of a closed class.
    pub(crate) fn period(&self, class: &[usize]) -> usize {
        let place = self.places(class);
        self.cycle_divisor(class[0], &mut vec![None; class.len()], |state| Some(place(state)))
    }

    /// The gcd of the cycles in the class of `root`, or 0 if it has none. `slot` places its states in `levels`.
    fn cycle_divisor(&self, root: usize, levels: &mut [Option<usize>], slot: impl Fn(usize) -> Option<usize>) -> usize {
        let mut queue = std::collections::VecDeque::from([(root, 0)]);
        if let Some(slot) = slot(root) {
            levels[slot] = Some(0);
        }
        let mut divisor = 0;
        while let Some((state, level)) = queue.pop_front().filter(|_| divisor != 1) {
            for (next, slot) in self.successors(state).filter_map(|next| Some((next, slot(next)?))) {
                match levels[slot] {
                    Some(known) => divisor = divisor.gcd(&(level + 1 - known)),
                    None => {
                        levels[slot] = Some(level + 1);
                        queue.push_back((next, level + 1));
                    }
                }
            }
        }
        divisor
    }

    /// The states that a run from `starts` can be in, up to its first `stop`, in increasing order.
    pub(super) fn reached(&self, starts: impl Iterator<Item = usize>, stop: &[bool]) -> Vec<usize> {
        let mut is_reached = vec![false; self.len()];
        let mut open: Vec<usize> = starts.collect();
        for &state in open.iter() {
            is_reached[state] = true;
        }
        while let Some(state) = open.pop() {
            if !stop[state] {
                open.extend(self.successors(state).filter(|&next| !std::mem::replace(&mut is_reached[next], true)));
            }
        }
        (0..self.len()).filter(|&state| is_reached[state]).collect()
    }

    /// Finds a state's place in `states`. A few states of a large chain get no table of its full size.
    pub(super) fn places(&self, states: &[usize]) -> impl Fn(usize) -> usize + use<> {
        let (mut table, mut map) = (Vec::new(), rustc_hash::FxHashMap::default());
        // Where each state is its own place, a table would only miss the cache at every step of a large chain.
        let is_in_place = states.iter().copied().eq(0..states.len());
        if !is_in_place && states.len() * 16 >= self.len() {
            table.resize(self.len(), 0);
            for (place, &state) in states.iter().enumerate() {
                table[state] = place;
            }
        } else if !is_in_place {
            map.extend(states.iter().enumerate().map(|(place, &state)| (state, place)));
        }
        move |state| if is_in_place { state } else { table.get(state).copied().unwrap_or_else(|| map[&state]) }
    }
}
