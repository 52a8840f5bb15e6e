//! What has been learnt about a program: what must be kept, what changes, and what not to run.

use rustc_hash::FxHashMap;

use super::Alike;
use crate::vm::values::{Beyond, Cause, Origin, Value};

/// An origin that the plan doesn't list is forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Kept only to rule out an exception.
    Cautiously,
    /// Too costly to keep for that, so the exception is assumed not to happen.
    Waived,
    /// A deal depends on it.
    Needed,
}

/// How much is kept of a counter, or of a list and its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outline {
    /// A number up to this size is kept exactly.
    pub threshold: i64,
    /// Of a larger one, only the remainder by this.
    pub modulus: i64,
    /// The items at the end of a list.
    pub tail: usize,
}

/// How a game's counter is kept, before an outline is tried. Whatever it lacks, its sum is carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    /// Not at all.
    Blind,
    /// As it differs from the others, once they are all above [`AnalysisPlan::floor`].
    Shifted,
}

/// What an operation lacked in an outline, or of an anonymous symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    /// To count at least this much further.
    Further(u32),
    Modulus(u32),
    Tail(u32),
    /// To tell the symbol at this place from the others.
    Name(usize),
}

impl Outline {
    pub const COARSEST: Self = Self { threshold: 0, modulus: 1, tail: 0 };

    /// `None` if it has what was wished for already, or would keep too much to be of use.
    pub fn refined(self, wish: Wish, most_states: usize) -> Option<Self> {
        const LONGEST_TAIL: usize = 64;
        let finer = match wish {
            Wish::Further(more) => Self { threshold: self.threshold + self.threshold.max(more.into()) + 1, ..self },
            Wish::Modulus(modulus) => Self { modulus: num_integer::lcm(self.modulus, modulus.into()), ..self },
            Wish::Tail(tail) => Self { tail: self.tail.max(tail as usize), ..self },
            Wish::Name(_) => return None,
        };
        let fits = finer.threshold as usize <= most_states / 8
            && finer.modulus <= i16::MAX.into()
            && finer.tail <= LONGEST_TAIL;
        (fits && finer != self).then_some(finer)
    }

    /// What is kept of `number`.
    pub fn applied(self, origin: Origin, number: Value) -> Value {
        let (edge, step, is_real) = match number {
            Value::Int(int) => (int, int.signum() * self.modulus, false),
            Value::Float(_, double) if double.is_finite() => (double as i64, double.signum() as i64, true),
            Value::Beyond(beyond) if beyond.offset().is_none() => {
                (beyond.edge as i64, beyond.step.into(), beyond.is_real)
            }
            _ => return number,
        };
        let (sign, least) = (step.signum(), self.threshold + 1);
        let Some(excess) = edge.saturating_mul(sign).checked_sub(least).filter(|&excess| excess >= 0) else {
            return number;
        };
        let modulus = num_integer::gcd(step, self.modulus);
        let outlined = match is_real {
            true => Beyond::real(origin, (sign * least) as f64, sign > 0),
            false => Beyond::integer(origin, sign * (least + excess % modulus), sign * modulus),
        };
        match (number, outlined) {
            // Another outline lost what this one lacks, and so is the one to refine.
            (Value::Beyond(before), Some(after)) if modulus != self.modulus && !is_real => {
                Value::Beyond(Beyond { origin: before.origin, ..after })
            }
            _ => outlined.map_or(number, Value::Beyond),
        }
    }
}

/// What is done in place of a top-level statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Omission {
    /// It shows off the dealer, and a model begins with a new game. It is run after all if it sets up anything else.
    Demonstration,
    /// It plays the game and doesn't come back.
    MainLoop,
    /// The same, but it sets something up first, and so is run as far as its first deal.
    AfterSetUp,
    /// What it may write becomes unknown.
    Spoil(Cause),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct AnalysisPlan {
    pub kept: FxHashMap<Origin, Keep>,
    /// For kept origins that were seen to grow.
    pub outlines: FxHashMap<Origin, Outline>,
    /// Whether a function of one sealed draw is worked out for each outcome, so that the draw stays sealed.
    pub defers: bool,
    /// The symbols that are anonymous after the first deal.
    pub alike: Option<Alike>,
    /// The origins whose integers are kept only as they differ from each other, after the first deal.
    pub shifted: Vec<Origin>,
    /// The field of a game's result that is wanted.
    pub field: String,
    /// For a game's kept numbers that were seen to grow.
    pub counting: FxHashMap<Origin, Counting>,
    /// Turns that off: such a number is kept whole.
    pub keeps_values: bool,
    /// The least of a game's shifted counters is written as this, and their base is never negative.
    pub floor: i64,
    /// Past this many states, renaming and then deferring are tried.
    pub states_before_trying: usize,
    /// Turns forgetting off.
    pub keeps_all: bool,
    /// Turns drawing late off: every draw is opened as it is made.
    pub is_hasty: bool,
    /// For each global, whether it is constant, and so no part of a state.
    pub constant_globals: Vec<bool>,
    /// By statement. One that is not listed is run.
    pub omissions: FxHashMap<u32, Omission>,
}

impl AnalysisPlan {
    #[inline]
    pub fn outline(&self, origin: Origin) -> Option<Outline> {
        self.outlines.get(&origin).copied().filter(|_| !self.keeps(origin.whole()))
    }

    pub fn shifts(&self, origin: Origin) -> bool {
        self.shifted.contains(&origin) && !self.keeps(origin.shifted().whole())
    }

    #[inline]
    pub fn keeps(&self, origin: Origin) -> bool {
        self.keeps_all || self.kept.get(&origin).is_some_and(|&keep| keep != Keep::Waived)
    }
}
