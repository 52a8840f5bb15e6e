//! What follows from which steps are possible, whatever their chances.

use std::collections::VecDeque;

use super::Choices;
use crate::chain::components;
use crate::{LimitError, Meter};

/// The distance of a state from which the goals can't be reached.
pub(super) const FAR: usize = usize::MAX;

/// The operations in one pass over one step.
const PASS_COST: f64 = 15.0;

pub(super) struct ChoiceGraph<'a> {
    pub choices: &'a Choices,
    /// The choices that may lead to state `i` are `entering[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    entering: Vec<usize>,
}

/// The largest sets of states in which a player can stay for ever, and go from any state to any other.
pub(super) struct EndComponents {
    /// For each choice, whether it keeps to such a set.
    pub is_inside: Vec<bool>,
    /// A number for each state, which it shares only with the others of its set.
    pub part: Vec<usize>,
}

/// A set of choices that shrinks.
struct Remaining {
    is_allowed: Vec<bool>,
    /// How many each state has.
    counts: Vec<usize>,
    is_lost: Vec<bool>,
}

impl<'a> ChoiceGraph<'a> {
    pub fn new(choices: &'a Choices) -> Self {
        let steps = || (0..choices.count()).flat_map(|own| choices.rows.successors(own).map(move |next| (own, next)));
        let (mut starts, mut entering) = (vec![0; choices.states() + 1], vec![0; choices.rows.step_count()]);
        steps().for_each(|(_, next)| starts[next] += 1);
        (0..choices.states()).for_each(|state| starts[state + 1] += starts[state]);
        for (choice, next) in steps() {
            starts[next] -= 1;
            entering[starts[next]] = choice;
        }
        Self { choices, starts, entering }
    }

    fn entering(&self, state: usize) -> &[usize] {
        &self.entering[self.starts[state]..self.starts[state + 1]]
    }

    /// The fewest steps in which each state may come to a goal, by the choices that are allowed.
    pub fn distances(&self, is_goal: impl Fn(usize) -> bool, is_allowed: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut queue = VecDeque::from_iter((0..self.choices.states()).filter(|&state| is_goal(state)));
        let mut distances = vec![FAR; self.choices.states()];
        queue.iter().for_each(|&goal| distances[goal] = 0);
        while let Some(state) = queue.pop_front() {
            for &choice in self.entering(state) {
                let owner = self.choices.owners[choice];
                if distances[owner] == FAR && is_allowed(choice) {
                    distances[owner] = distances[state] + 1;
                    queue.push_back(owner);
                }
            }
        }
        distances
    }

    /// Whether a choice may lead to a state of a smaller distance than its own.
    pub fn leads_nearer(&self, choice: usize, distances: &[usize]) -> bool {
        self.choices.rows.successors(choice).any(|next| distances[next] < distances[self.choices.owners[choice]])
    }

    fn remaining(&self, is_allowed: impl Fn(usize) -> bool) -> Remaining {
        let is_allowed = Vec::from_iter((0..self.choices.count()).map(is_allowed));
        let count = |state: usize| self.choices.of(state).filter(|&choice| is_allowed[choice]).count();
        let counts = (0..self.choices.states()).map(count).collect();
        Remaining { is_allowed, counts, is_lost: vec![false; self.choices.states()] }
    }

    /// Drops each choice that may lead to a `lost` state. A state whose last choice goes is lost too.
    fn lose(&self, left: &mut Remaining, mut lost: Vec<usize>) {
        while let Some(state) = lost.pop() {
            if std::mem::replace(&mut left.is_lost[state], true) {
                continue;
            }
            for &choice in self.entering(state) {
                lost.extend(self.forbid(left, choice));
            }
        }
    }

    /// Gives the choice's state, if that has no other.
    fn forbid(&self, left: &mut Remaining, choice: usize) -> Option<usize> {
        let owner = Some(self.choices.owners[choice]).filter(|_| std::mem::take(&mut left.is_allowed[choice]))?;
        left.counts[owner] -= 1;
        (left.counts[owner] == 0).then_some(owner)
    }

    fn pass(&self, meter: &mut Meter) -> Result<(), LimitError> {
        meter.charge(PASS_COST * (self.entering.len() + self.starts.len()) as f64, "exploring", 0)
    }

    /// For each state, whether some way of playing is sure to reach a goal.
    pub fn can_be_sure(&self, is_goal: &[bool], meter: &mut Meter) -> Result<Vec<bool>, LimitError> {
        let Choices { owners, .. } = self.choices;
        let mut left = self.remaining(|choice| !is_goal[owners[choice]] && !self.choices.stays(choice));
        loop {
            self.pass(meter)?;
            let distances = self.distances(|state| is_goal[state], |choice| left.is_allowed[choice]);
            match Vec::from_iter((0..distances.len()).filter(|&own| distances[own] == FAR && !left.is_lost[own])) {
                lost if lost.is_empty() => return Ok(left.is_lost.iter().map(|is_lost| !is_lost).collect()),
                lost => self.lose(&mut left, lost),
            }
        }
    }

    /// For each choice, whether it belongs to a way of playing that may never reach a goal. Following any of them is such a way.
    pub fn evasions(&self, is_goal: &[bool]) -> Vec<bool> {
        let is_open = |choice: usize| !is_goal[self.choices.owners[choice]];
        let mut left = self.remaining(is_open);
        self.lose(&mut left, (0..is_goal.len()).filter(|&state| is_goal[state]).collect());
        let distances = self.distances(|state| !left.is_lost[state], is_open);
        let evades = |choice| left.is_allowed[choice] || is_open(choice) && self.leads_nearer(choice, &distances);
        (0..self.choices.count()).map(evades).collect()
    }

    pub fn end_components(
        &self,
        is_allowed: impl Fn(usize) -> bool,
        meter: &mut Meter,
    ) -> Result<EndComponents, LimitError> {
        let Choices { owners, rows, .. } = self.choices;
        // Choices that only stay are set aside, or a long line of states that can wait would lose one state in each pass.
        let mut left = self.remaining(|choice| is_allowed(choice) && !self.choices.stays(choice));
        let mut lost = Vec::from_iter((0..self.choices.states()).filter(|&state| left.counts[state] == 0));
        loop {
            self.pass(meter)?;
            self.lose(&mut left, lost);
            let onward =
                |state| self.choices.of(state).filter(|&own| left.is_allowed[own]).flat_map(|own| rows.successors(own));
            let part = components(self.choices.states(), onward).of;
            let leaves =
                |&own: &usize| left.is_allowed[own] && rows.successors(own).any(|next| part[next] != part[owners[own]]);
            let leaving = Vec::from_iter((0..owners.len()).filter(leaves));
            if leaving.is_empty() {
                let is_inside = |own: usize| left.is_allowed[own] || is_allowed(own) && self.choices.stays(own);
                return Ok(EndComponents { is_inside: (0..owners.len()).map(is_inside).collect(), part });
            }
            lost = leaving.into_iter().filter_map(|choice| self.forbid(&mut left, choice)).collect();
        }
    }

    /// Takes from the `best` choices those by which a player could go round for ever, except where that `may_idle`.
    ///
    /// Of the choices that keep to a loop, only those are left that lead nearer to a way out of it.
    pub fn without_idling(
        &self,
        mut best: Vec<bool>,
        may_idle: impl Fn(usize) -> bool,
        meter: &mut Meter,
    ) -> Result<Vec<bool>, LimitError> {
        let owners = &self.choices.owners;
        let is_inside = self.end_components(|choice| best[choice] && !may_idle(owners[choice]), meter)?.is_inside;
        let has_exit = |state: usize| self.choices.of(state).any(|choice| best[choice] && !is_inside[choice]);
        let distances = self.distances(has_exit, |choice| is_inside[choice]);
        for choice in (0..best.len()).filter(|&choice| is_inside[choice]) {
            best[choice] = self.leads_nearer(choice, &distances);
        }
        Ok(best)
    }
}
