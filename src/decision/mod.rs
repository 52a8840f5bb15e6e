//! Markov decision processes: the best way to play, with a proof that no other is better.
//!
//! The graph settles what it can (`graph`), and free loops are collapsed (`collapse`). A policy is then guessed in doubles
//! (`guess`) and improved until no action is better (`improve`), in fractions or in floats with a bound (`bound`).
//! `endless` asks that once, and `budget` once for each amount that may be left.

mod bound;
mod budget;
mod choices;
mod collapse;
mod endless;
mod graph;
mod guess;
mod improve;
mod named;
mod net;
mod optimum;
mod play;
#[cfg(test)]
mod tests;

pub(crate) use choices::{Choices, Process};
pub(crate) use named::NamedProcess;
pub(crate) use play::Play;

use crate::exact::{DenseVector, Fraction};
use crate::{LimitError, Limits};

/// The units of work that fractions may take, where floats can stand in for them.
const WORK_IN_FRACTIONS: u64 = 5;

/// What is to be made as great or as small as it can be.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Aim {
    /// The chance of arriving.
    Chance,
    /// The chance of arriving for no more than this cost.
    ChanceFor(Fraction),
    /// The mean cost, among the ways that are sure to arrive.
    Cost,
    /// The mean cost among all ways, where one that may never arrive costs more than any amount.
    CostOfAnyWay,
}

/// The numbers that an answer may be worked out in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberKind {
    Fractions,
    Floats,
    /// Fractions, unless they are out of reach.
    Either,
}

pub(crate) struct Objective<'a> {
    /// For each state, whether a run has arrived there.
    pub is_goal: &'a [bool],
    pub start: &'a DenseVector,
    pub aim: Aim,
    pub maximises: bool,
    pub arithmetic: NumberKind,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DecisionError {
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// These choices keep to a set of states, and do better the longer they go round it.
    #[error("a loop can be gone round for ever, and pays each time")]
    Loop(Vec<usize>),
    /// This choice has a negative price.
    #[error("a budget can't be followed through a negative cost")]
    Refund(usize),
    #[error("floats can't tell which of its actions are best; ask with ‹exact›, and without ‹float›")]
    Unproved,
}

impl Process {
    /// An aim other than [`Aim::Chance`] needs prices.
    pub fn best(&self, objective: &Objective, limits: &Limits) -> Result<Play, DecisionError> {
        let limits = &limits.for_answer(objective.arithmetic != NumberKind::Fractions);
        match &objective.aim {
            Aim::ChanceFor(amount) => budget::best(self, objective, amount, limits),
            _ => endless::best(self, objective, limits),
        }
    }
}

impl NumberKind {
    fn solve(
        self,
        limits: &Limits,
        exactly: impl FnOnce(&Limits) -> Result<Play, DecisionError>,
        in_floats: impl FnOnce() -> Result<Play, DecisionError>,
    ) -> Result<Play, DecisionError> {
        match self {
            Self::Fractions => exactly(limits),
            Self::Floats => in_floats(),
            Self::Either => limits.exact_or_floats(
                |limits| match exactly(&limits.with_work_at_most(WORK_IN_FRACTIONS)) {
                    Err(DecisionError::Limit(limit)) => Err(limit),
                    outcome => Ok(outcome),
                },
                |_| Ok(in_floats()),
            )?,
        }
    }
}
