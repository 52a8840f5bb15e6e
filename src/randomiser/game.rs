//! A whole game: something that is played once, from a fresh start, and returns a result.

use std::sync::Arc;

use indexmap::IndexSet;

use super::{Assumption, Dice, ExploreError, Fault};
use crate::Limits;
use crate::exact::{Fraction, sum_by_key};

/// The one field of a result that has no parts.
pub(crate) const WHOLE_RESULT: &str = "result";
/// The value of a field in a game whose result lacks it.
pub(crate) const ABSENT: &str = "(absent)";

/// How a number is written. A sum of several kinds is of the last of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Numeral {
    Truth,
    #[default]
    Whole,
    Ratio,
    Float,
}

impl Numeral {
    pub const ALL: [Self; 4] = [Self::Truth, Self::Whole, Self::Ratio, Self::Float];
}

/// The value of one field.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Returned {
    Word(String),
    Number(Fraction, Numeral),
    /// Something with no one value to count, such as a list.
    Unfit,
}

/// What one game returned.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub fields: Vec<(String, Returned)>,
    /// The value of any other field.
    pub others: Returned,
}

impl Played {
    pub fn field(&self, name: &str) -> &Returned {
        self.fields.iter().find(|(own, _)| own == name).map_or(&self.others, |(_, value)| value)
    }
}

/// A constant, plus a multiple of each of some of a state's *counters*: the numbers that it carries and doesn't know.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sum {
    pub constant: Fraction,
    /// In the order of the counters. No multiple is zero.
    pub terms: Vec<(usize, Fraction)>,
    pub numeral: Numeral,
}

impl Sum {
    pub fn of(constant: Fraction, numeral: Numeral) -> Self {
        Self { constant, terms: Vec::new(), numeral }
    }

    /// This, and `factor` times `other`.
    #[must_use]
    pub fn plus(mut self, factor: &Fraction, other: &Self) -> Self {
        self.constant += factor * &other.constant;
        self.terms.extend(other.terms.iter().map(|(counter, multiple)| (*counter, factor * multiple)));
        sum_by_key(&mut self.terms);
        self.terms.retain(|(_, multiple)| !multiple.is_zero());
        Self { numeral: self.numeral.max(other.numeral), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    Value(Returned),
    /// The field is the one sum of the move that leads here.
    Sum,
    /// The message of an exception that nothing catches.
    Crash(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Next {
    State(usize),
    /// A place in [`Course::endings`].
    End(usize),
}

/// What a move does to a recursion that the states keep no count of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Depth {
    /// None is under way after it.
    #[default]
    Clear,
    /// It makes the first call of one.
    First,
    Same,
    Deeper,
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub chance: Fraction,
    pub next: Next,
    /// Each counter of the next state, in those of this one.
    pub sums: Vec<Sum>,
    pub depth: Depth,
    /// If the player is to choose after it, the arguments of the function that does. The next state has a move for each option.
    pub asks: Option<String>,
}

/// A loop whose rounds are independent copies of each other.
///
/// Nothing outside it is left to chance, and every round comes back to its head.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounds {
    /// Its first move begins a round, and its second leaves the loop. Each is given a chance of one half.
    pub head: usize,
    pub count: u64,
}

/// The chain of a game, with all that one field of its result depends on.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    /// The game begins in the first state, which has no counters and is never entered again.
    pub moves: Vec<Vec<Move>>,
    pub endings: Vec<Ending>,
    pub rounds: Option<Rounds>,
    /// Every field that the game can return.
    pub fields: IndexSet<String>,
    /// If there is a recursion: the start of the complaint about one that is too deep, and how many calls that takes.
    pub overflow: Option<(String, u64)>,
    /// The exception of any recursion that is too deep.
    pub too_deep: String,
    pub trusted: Trusted,
}

/// How a course holds a number that grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keeping {
    /// As a counter, of which the states know only what the game reads.
    Sums,
    /// Whole, in the states.
    Values,
}

/// What was taken on trust: at each place, and as notes.
pub(crate) type Trusted = (Vec<Assumption>, Vec<String>);

/// Plays one new game after another.
pub(crate) type Player<'a> = Box<dyn FnMut(&mut Dice) -> Result<Played, Fault> + 'a>;

pub(crate) trait GameRules: Send + Sync {
    /// It fails with [`Fault::Inexact`] if the field can only be simulated.
    fn course(&self, field: &str, keeping: Keeping, limits: &Limits) -> Result<Course, ExploreError>;

    /// The variables in which two states of that course differ, if they have names.
    fn differences(
        &self,
        field: &str,
        keeping: Keeping,
        states: [usize; 2],
        limits: &Limits,
    ) -> Result<Option<String>, ExploreError>;

    /// The results that the player may choose among, as they print, and the parameters of the function that gives them.
    fn options(&self) -> Result<(Vec<String>, Vec<String>), Fault>;

    fn player(&self) -> Player<'_>;

    /// A number as the game's language prints it.
    fn spell(&self, amount: &Fraction, numeral: Numeral) -> String;

    /// The value of a game that returns nothing.
    fn nothing(&self) -> &'static str;

    /// Whether the game's text has this word in it.
    fn mentions(&self, word: &str) -> bool;
}

/// A few games that were played with dice, and with no shortcut.
#[derive(Clone, Debug, Default)]
pub(crate) struct TrialGames {
    pub played: Vec<Played>,
    /// The steps of the interpreter that they took in all.
    pub steps: u64,
    /// Whether one was given up as too long, so that the others are no fair sample.
    pub is_biased: bool,
    /// What stopped them, if anything did.
    pub fault: Option<Fault>,
    pub trusted: Trusted,
}

/// A game ready to be asked about. Cloning one is cheap.
#[derive(Clone)]
pub(crate) struct Game {
    /// As the user would type it.
    pub name: String,
    pub rules: Arc<dyn GameRules>,
    pub trials: Arc<TrialGames>,
}
