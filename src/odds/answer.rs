//! What is said in reply to a question.

use super::{ClosedForms, Deadlines, Level, Question, Worth};
use crate::Number;
use crate::exact::Method;
use crate::randomiser::{Assumption, Unit};

/// The answer to a [`Question`](super::Question).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Odds {
    /// The model's name.
    pub model: String,
    /// The symbols that count as a hit.
    pub target: Vec<String>,
    /// The least certain method behind the figures that were asked for. Each number also carries its own.
    pub method: Method,
    /// The states met while exploring, or 0 if the model was simulated.
    pub states_explored: usize,
    /// The states left after lumping, or 0 if the model was simulated.
    pub states_solved: usize,
    /// The long-run share of deals that are hits.
    pub rate: Number,
    /// Each symbol's long-run share.
    pub shares: Option<Vec<(String, Number)>>,
    /// The regimes that a game can fall into for good, if there are several.
    pub classes: Vec<Class>,
    /// The misses between two hits. `None` if the target is never dealt in the long run.
    pub gap: Option<Gap>,
    /// Runs of hits, or of any one symbol.
    pub streak: Streak,
    /// One row for each drought length.
    pub droughts: Vec<Drought>,
    /// The deals from now up to and including a hit, for each number of hits.
    pub waits: Vec<(u64, Time)>,
    /// The chance of at least so many hits in the game.
    pub hits: Vec<(u64, Number)>,
    /// The mean of the longest run of misses in the game.
    pub longest: Option<Number>,
    /// The deals until the pattern has appeared.
    pub pattern: Option<Time>,
    /// Which of several patterns appears first, and how soon.
    pub race: Option<Race>,
    /// The deals until the collection is complete.
    pub collect: Option<Time>,
    /// What the deals are worth, if they were given values.
    pub value: Option<Worth>,
    /// The deals until the total has reached the amount asked about.
    pub until: Option<Time>,
    /// Formulas for every drought length.
    pub closed_forms: Option<ClosedForms>,
    /// What a reader should know: why a figure is simulated, or that the present state is uncertain.
    pub notes: Vec<String>,
    /// Figures that were left out, each with the reason.
    pub omitted: Vec<(&'static str, String)>,
    /// What was taken on trust in reading the model.
    pub assumptions: Vec<Assumption>,
    /// Whether a run under the real runtime agreed, if one was asked for.
    pub confirmed: Option<bool>,
    pub(crate) rates: Rates,
    pub(crate) context: Context,
}

impl Odds {
    /// Whether the model was too large for anything but its droughts to be solved.
    pub(super) fn is_very_large(&self) -> bool {
        !self.context.is_solved && self.states_solved > 0
    }

    /// The times that its question leads with, each with a short name.
    pub(crate) fn asked_times(&self) -> Vec<(String, &Time)> {
        let question = &self.context.question;
        let is_usual = self.context.is_loot && question.counts_from_now() && !question.is_beyond_droughts();
        let waits = self.waits.iter().filter(|_| question.asks_for_wait() || is_usual && question.droughts.is_empty());
        let others = self.other_times().map(|(name, time)| (name.to_owned(), time));
        waits.map(|(hits, time)| (format!("wait({hits})"), time)).chain(others).collect()
    }

    /// The times that it holds beside the waits for hits.
    pub(crate) fn other_times(&self) -> impl Iterator<Item = (&'static str, &Time)> {
        let race = self.race.as_ref().map(|race| &race.time);
        let times = [self.pattern.as_ref(), race, self.collect.as_ref(), self.until.as_ref()];
        ["pattern", "race", "collect", "until"].into_iter().zip(times).filter_map(|(name, time)| Some((name, time?)))
    }
}

/// Several patterns, all watched for in the same deals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Race {
    /// The chance that each is the first to appear. One that ends with another ties with it, and both count as first.
    pub first: Vec<Number>,
    /// The deals until any has appeared.
    pub time: Time,
}

/// What putting an answer in words needs of its model and its question.
#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub question: Question,
    /// A heading for the model.
    pub title: String,
    pub unit: Unit,
    pub prize: Option<&'static str>,
    pub is_loot: bool,
    /// Whether the model's parameters say where the player stands, so that the start of a game is now.
    pub has_own_start: bool,
    /// The model's own notes.
    pub caveats: Vec<String>,
    pub leading_notes: Vec<String>,
    /// What was given, and the patterns, by the model's own names.
    pub seen: Vec<String>,
    pub patterns: Vec<Vec<String>>,
    /// Each symbol that is to be collected, with its copies.
    pub collection: Vec<(String, usize)>,
    /// False if simulated games were still changing, so that nothing is known of the long run.
    pub has_settled: bool,
    /// The length of the simulated games, if the rules keep something that may go on changing after them.
    pub simulated_game: Option<u64>,
    /// Whether the model's chain was solved, so that the long run is not simulated.
    pub is_solved: bool,
}

/// A set of states that a game never leaves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Class {
    /// The chance that a game ends up in it.
    pub chance: Number,
    /// The share of hits in it.
    pub rate: Number,
}

/// A whole number of deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// Proved.
    Finite(u64),
    /// Proved to be infinite.
    Unbounded,
    /// From a simulation, or from floats that are too close to call.
    #[non_exhaustive]
    Estimated {
        /// The best guess.
        value: u64,
        /// The lower end of the 95% interval, or of what the floats allow.
        low: u64,
        /// The upper end. It is `u64::MAX` if too few games lay beyond the value to give one.
        high: u64,
    },
    /// Not known: a simulation can't prove a bound, and a quantile can be too far off to count.
    Unknown,
}

impl Count {
    /// The number, whether proved or estimated.
    pub fn value(self) -> Option<u64> {
        match self {
            Self::Finite(value) | Self::Estimated { value, .. } => Some(value),
            Self::Unbounded | Self::Unknown => None,
        }
    }

    /// It must be at least 1.
    pub(super) fn less_one(self) -> Self {
        match self {
            Self::Finite(deals) => Self::Finite(deals - 1),
            Self::Estimated { value, low, high } => {
                Self::Estimated { value: value - 1, low: low - 1, high: high - u64::from(high < u64::MAX) }
            }
            other => other,
        }
    }

    pub(super) fn bound(longest: Option<u64>) -> Self {
        longest.map_or(Self::Unbounded, Self::Finite)
    }
}

/// The number of misses between two consecutive hits, in the long run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gap {
    /// Its mean.
    pub mean: Number,
    /// Its variance.
    pub variance: Number,
    /// Its median.
    pub p50: Count,
    /// The smallest gap that 95% don't exceed.
    pub p95: Count,
    /// The smallest gap that 99% don't exceed.
    pub p99: Count,
    /// The longest possible in the long run.
    pub max: Count,
    /// The longest possible run of misses, the opening of a game included.
    pub max_ever: Count,
    /// The longest in a simulation.
    pub max_seen: Option<u64>,
    /// The chances of gap 0, 1 and so on, up to `p99` but no more than 1,000.
    pub distribution: Vec<Number>,
    /// A hit, the longest gap and a hit, as the rules can deal them.
    pub witness: Option<Vec<String>>,
    /// The chance of a gap of 0.
    pub(crate) repeat: Number,
    /// The three quantiles above, and then those at the question's further levels.
    pub(crate) quantiles: Vec<(Level, Count)>,
}

/// Runs of hits, or of any one symbol.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Streak {
    /// The longest possible in the long run.
    pub max: Count,
    /// The longest possible, the opening of a game included.
    pub max_ever: Count,
    /// The longest in a simulation.
    pub max_seen: Option<u64>,
    /// One row for each length asked about.
    pub odds: Vec<StreakOdds>,
}

/// The chances of a streak of one length.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StreakOdds {
    /// The length.
    pub k: u64,
    /// In k deals from a random late moment.
    pub window: Number,
    /// Somewhere in the game.
    pub game: Option<Number>,
}

/// The chances of no hit in k deals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drought {
    /// The length.
    pub k: u64,
    /// Right after a hit. `None` if the target is never dealt in the long run.
    pub after: Option<Number>,
    /// From a random late moment.
    pub window: Number,
    /// At the start of a game.
    pub start: Number,
    /// After what was given.
    pub given: Option<Number>,
    /// Somewhere in the game.
    pub game: Option<Number>,
}

/// The deals from now until something has happened.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Time {
    /// `None` if it is infinite.
    pub mean: Option<Number>,
    /// `None` if the mean is infinite, or if only the mean was within the limits.
    pub variance: Option<Number>,
    /// The median.
    pub p50: Count,
    /// Enough nine times in ten.
    pub p90: Count,
    /// Enough 99 times in 100.
    pub p99: Count,
    /// The worst case.
    pub max: Count,
    /// The chance that it happens within the game.
    pub within: Option<Number>,
    /// The chance that it happens within each number of deals that was asked about.
    pub chances: Vec<(u64, Number)>,
    /// The fewest deals within which it happens with each chance that was asked about.
    pub sure: Vec<(Level, Count)>,
    /// The chance that it ever happens, if that is below 1.
    pub(crate) ever: Option<Number>,
}

impl Time {
    /// A time with an infinite mean, from its values at [`Deadlines::levels`] and at [`Deadlines::deals`].
    pub(super) fn new(deadlines: &Deadlines, quantiles: &[Count], max: Count, mut chances: Vec<Number>) -> Self {
        Self {
            mean: None,
            variance: None,
            p50: quantiles[0],
            p90: quantiles[1],
            p99: quantiles[2],
            max,
            within: deadlines.game.and_then(|_| chances.pop()),
            chances: deadlines.within.iter().copied().zip(chances).collect(),
            sure: deadlines.sure.iter().copied().zip(quantiles[3..].iter().copied()).collect(),
            ever: None,
        }
    }

    /// Its mean and its chances.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = &Number> {
        self.mean.iter().chain(&self.within).chain(self.chances.iter().map(|(_, chance)| chance))
    }
}

/// Each list follows the order of [`Odds::shares`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Rates {
    /// The mean units in a deal, if a deal can hold several of one item.
    pub quantities: Option<Vec<Number>>,
    /// The chances on a new game's first deal, if the rules have a pity or may have one.
    pub base: Option<Vec<Number>>,
    /// Columns by their headings, each with its groups.
    pub sums: Vec<(String, Vec<RateGroup>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct RateGroup {
    pub name: String,
    /// That a deal holds any of its items.
    pub chance: Number,
    pub quantity: Option<Number>,
}
