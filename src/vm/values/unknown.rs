//! Values that the interpreter doesn't have, each with a record of where it came from.

use super::{Str, Value, names};

/// A variable, attribute or part of a container, as a hash of its path; or else a place in the source.
///
/// Two paths with one hash are kept or forgotten together, which costs states but never truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Origin(pub u32);

impl Origin {
    /// What an outline of this origin leaves out. Keeping that gives the outline up.
    pub fn whole(self) -> Self {
        self.child(u32::MAX / 2)
    }

    /// The making anonymous of what this origin holds. Keeping that leaves it plain.
    pub fn anonymous(self) -> Self {
        self.child(u32::MAX / 2 + 1)
    }

    /// The same for being shifted. Keeping the whole of it leaves the number as it is.
    pub fn shifted(self) -> Self {
        self.child(u32::MAX / 2 + 2)
    }

    /// The same for being a counter that is never read, or a loop that keeps no count.
    pub fn summed(self) -> Self {
        self.child(u32::MAX / 2 + 3)
    }

    pub fn child(self, step: u32) -> Self {
        let mixed = (u64::from(self.0) << 32 | u64::from(step)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32)
    }
}

/// Why a value is unknown. For all but `Forgotten`, the origin is a site in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Erased at a pause. Keeping its origin brings it back.
    Forgotten,
    /// Left by a top-level statement that draws. Running that statement brings it back.
    Postponed,
    /// Arithmetic on a uniform real number that an interval can't follow. A simulation can.
    Continuous,
    /// A module that is not read, or a name in one.
    Import,
    /// What came out of a call into such a module.
    Foreign,
    /// An object that was handed to such a call.
    Lent,
    /// Depends on the order of a set.
    SetOrder,
    /// Left by a top-level statement that could not be run.
    Unfollowed,
    /// The real runtime has a value here that is not modelled. The name is the complaint.
    Unmodelled,
    /// Text made from a sealed integer. The name is its pattern, and keeping its origin opens the draw.
    Patterned,
    /// A symbol that is known only by its place in a table whose order is not. The name says which.
    Anonymous,
    /// A string of which an outline keeps only the end, which is the name. More comes before that.
    Ending,
}

impl Cause {
    pub const ALL: [Self; 12] = {
        use Cause::*;
        [
            Forgotten, Postponed, Continuous, Import, Foreign, Lent, SetOrder, Unfollowed, Unmodelled, Patterned,
            Anonymous, Ending,
        ]
    };

    /// Whether exploring again can supply the value.
    pub fn is_curable(self) -> bool {
        matches!(self, Self::Forgotten | Self::Postponed | Self::Patterned | Self::Anonymous | Self::Ending)
    }
}

/// What is still known of an unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    Number,
    Text,
    /// Immutable all the way down.
    Plain,
    /// Belongs to an unread module, so changing it changes nothing of ours.
    Alien,
    /// May be, or may reach, an object that is needed.
    Any,
}

impl Shape {
    pub const ALL: [Self; 5] = [Self::Number, Self::Text, Self::Plain, Self::Alien, Self::Any];

    pub fn join(self, other: Self) -> Self {
        if self == other { self } else { self.max(other).max(Self::Plain) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unknown {
    pub origin: Origin,
    /// The dotted name of something foreign; or the symbol of a veiled value, which only a deal may read.
    pub name: Str,
    pub cause: Cause,
    pub shape: Shape,
}

impl Unknown {
    pub fn new(cause: Cause, origin: Origin, shape: Shape) -> Self {
        Self { origin, name: names::EMPTY, cause, shape }
    }

    /// Whether this stands in a bag for a symbol that nothing but the deal looks at.
    pub fn is_veiled(self) -> bool {
        self.cause == Cause::Forgotten && self.name != names::EMPTY
    }

    /// Something computed from this.
    pub fn derived(self, shape: Shape) -> Self {
        let (cause, name) = match self.cause {
            Cause::Ending => return Self::new(Cause::Forgotten, self.origin.whole(), shape),
            Cause::Forgotten | Cause::Patterned | Cause::Anonymous => (Cause::Forgotten, names::EMPTY),
            Cause::Import => (Cause::Foreign, self.name),
            cause => (cause, self.name),
        };
        Self { shape, name, cause, ..self }
    }
}

/// How an anonymous symbol is written in the user's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SymbolSpelling {
    Name,
    /// Its index in the table.
    Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Anonymous {
    pub place: usize,
    pub spelling: SymbolSpelling,
}

impl Anonymous {
    /// The name is a small number, and so the handle of some string in every heap.
    pub fn unknown(self, origin: Origin, shape: Shape) -> Unknown {
        let name = Str(2 * self.place as u32 + self.spelling as u32);
        Unknown { origin, name, cause: Cause::Anonymous, shape }
    }
}

impl Value {
    #[inline]
    pub fn anonymous(self) -> Option<Anonymous> {
        let Self::Unknown(Unknown { cause: Cause::Anonymous, name: Str(name), .. }) = self else { return None };
        Some(Anonymous {
            place: name as usize / 2,
            spelling: [SymbolSpelling::Name, SymbolSpelling::Position][name as usize % 2],
        })
    }
}
