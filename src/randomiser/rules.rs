//! The trait that describes a randomiser, and the values that it speaks in.

use std::hash::Hash;

use num_rational::BigRational;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::View;
use crate::exact::{Fraction, from_rational};

/// A place in the list that [`Randomiser::symbols`] returns.
pub type Symbol = usize;

/// The rules of a randomiser. The first three methods are enough for every question.
///
/// The others buy speed or better messages, and must not change any answer. Each state that `merge` or
/// `symmetry` joins to another is checked against [`Self::step`], and a difference is an error.
pub trait Randomiser: Send + Sync + 'static {
    /// Everything that the next deals depend on.
    type State: Clone + Eq + Hash + Send + Sync + 'static;

    /// The names of what it deals.
    fn symbols(&self) -> Vec<String>;

    /// The states in which a new game begins, with their weights.
    fn start(&self) -> Vec<(Weight, Self::State)>;

    /// What can happen next. An outcome's chance is its share of the total weight.
    ///
    /// # Errors
    /// A [`Fault`] if the rules can't go on from `state`.
    fn step(&self, state: &Self::State) -> Result<Vec<Outcome<Self::State>>, Fault>;

    /// As [`Self::step`], but one outcome may stand for several that are alike under `view` and the symmetry.
    #[doc(hidden)]
    fn step_in_view(&self, state: &Self::State, view: &View) -> Result<Vec<Outcome<Self::State>>, Fault> {
        let _ = view;
        self.step(state)
    }

    /// A new game that deals faster than drawing from [`Self::step`] would.
    fn dealer(&self) -> Option<Box<dyn Dealer + '_>> {
        None
    }

    /// The symbols that the rules treat alike.
    fn symmetry(&self) -> Option<&dyn Symmetry<Self::State>> {
        None
    }

    /// A simpler state whose future looks the same as that of `state`, to someone with this `view`.
    ///
    /// A bag, for example, can turn each of its pieces into that piece's [`View::leader`].
    fn merge(&self, state: &Self::State, view: &View) -> Option<Self::State> {
        let _ = (state, view);
        None
    }

    /// A short name for `state`, for exports and for messages about it.
    fn describe(&self, state: &Self::State) -> Option<String> {
        let _ = state;
        None
    }

    /// What makes the states so many, to be said if there are too many to explore.
    fn why_large(&self) -> Option<String> {
        None
    }
}

/// Groups of symbols that can be renamed among themselves without changing [`Randomiser::step`].
///
/// The start need not be symmetric.
pub trait Symmetry<State> {
    /// The groups. A symbol is in at most one.
    fn groups(&self) -> Vec<Vec<Symbol>>;

    /// The part that `symbol` plays in `state`, whatever its name: its count in a bag, say.
    ///
    /// Symbols are sorted by role, so the more that roles tell apart, the more states are merged.
    fn role(&self, state: &State, symbol: Symbol) -> u64;

    /// `state` with each symbol `s` renamed to `names[s]`, a permutation within the groups.
    fn rename(&self, state: &State, names: &[Symbol]) -> State;
}

/// One game in progress.
pub trait Dealer {
    /// The next symbol.
    ///
    /// # Errors
    /// A [`Fault`] if the rules can't go on.
    fn deal(&mut self, dice: &mut Dice) -> Result<Symbol, Fault>;
}

/// A seeded source of chance.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The same seed gives the same rolls.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many independent sources under one seed, so that threads don't change a result.
    pub(crate) fn stream(seed: u64, stream: u64) -> Self {
        Self::new(Self::new(seed).0.random::<u64>() ^ stream)
    }

    /// A fair roll of `0..sides`.
    ///
    /// # Panics
    /// If `sides` is 0.
    #[inline]
    pub fn below(&mut self, sides: usize) -> usize {
        self.0.random_range(0..sides)
    }

    /// A fair draw from `span`, which must not be empty.
    pub(crate) fn within(&mut self, span: std::ops::RangeInclusive<u64>) -> u64 {
        self.0.random_range(span)
    }

    /// A fair draw from 0 up to 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        self.0.random()
    }
}

/// How likely an outcome is beside the others: a whole number or a fraction, never negative.
#[derive(Clone, Debug)]
pub struct Weight(pub(crate) Fraction);

macro_rules! weight_from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Weight {
            fn from(weight: $integer) -> Self {
                Self(weight.into())
            }
        }
    )*};
}
weight_from_integers!(u8, u16, u32, u64, usize, i32, i64);

impl From<BigRational> for Weight {
    fn from(weight: BigRational) -> Self {
        Self(from_rational(&weight))
    }
}

/// One thing that a step can do.
#[derive(Clone, Debug)]
pub struct Outcome<State> {
    pub(crate) weight: Weight,
    pub(crate) event: Event<State>,
}

#[derive(Clone, Debug)]
pub(crate) enum Event<State> {
    Deal(Symbol, State),
    Silent(State),
    Fail(Fault),
}

impl<State> Outcome<State> {
    /// Deals `symbol` and moves to `next`.
    pub fn deal(weight: impl Into<Weight>, symbol: Symbol, next: State) -> Self {
        Self { weight: weight.into(), event: Event::Deal(symbol, next) }
    }

    /// Moves to `next` without dealing, as a reroll does. Silent steps may form loops.
    pub fn silent(weight: impl Into<Weight>, next: State) -> Self {
        Self { weight: weight.into(), event: Event::Silent(next) }
    }

    /// Fails, as a crash in the game would.
    pub fn fail(weight: impl Into<Weight>, fault: Fault) -> Self {
        Self { weight: weight.into(), event: Event::Fail(fault) }
    }
}

/// Why a randomiser can't take a step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The game itself would fail here. It is reported with its chance and the deals that lead to it.
    #[error("{0}")]
    Crash(String),
    /// The step can't be listed exactly, for this reason, but [`Randomiser::dealer`] can play it.
    #[error("{0}")]
    Inexact(String),
    /// The step can't be followed at all.
    #[error("{0}")]
    Refused(String),
}

impl Fault {
    pub(super) fn unnamed(symbol: Symbol) -> Self {
        Self::Refused(format!("the rules deal symbol {symbol}, which has no name"))
    }

    pub(super) fn negative(weight: &Fraction) -> Self {
        Self::Refused(format!("the rules give a negative weight, {weight}"))
    }
}
