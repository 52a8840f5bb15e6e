//! One value.

use super::{Beyond, Str, Unknown};

/// An object's place in the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Ref(pub u32);

/// A fraction's place in the heap, or the reason why a float has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exact(pub u32);

impl Exact {
    /// Only the double is known: a root, say, or any float in a simulation.
    pub const ROUNDED: Self = Self(u32::MAX);
    /// The fraction grew too long to carry.
    pub const OVERLONG: Self = Self(u32::MAX - 1);
}

/// `==` compares representations. Equality as the user's code means it is up to the language.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
// With a one-byte tag a value is copied in overlapping pieces, which stalls the processor.
#[repr(u32)]
pub(crate) enum Value {
    /// What a variable holds before it is assigned. Never an operand.
    #[default]
    Unbound,
    None,
    /// A second value that stands for nothing, in a language that has two.
    Null,
    Bool(bool),
    Int(i64),
    /// An integer that doesn't fit `Int`.
    Big(Exact),
    /// The fraction that its literals mean, and the double that the real runtime has.
    Float(Exact, f64),
    /// A fraction that the user's code made as such.
    Ratio(Exact),
    Str(Str),
    /// A function or type written in Rust, by its place in the library.
    Native(u16),
    Module(u16),
    Ref(Ref),
    /// A draw, which is settled only when the code looks at it.
    Sealed(Ref),
    Unknown(Unknown),
    /// A counter that has passed every threshold that the code is known to test.
    Beyond(Beyond),
}

impl Value {
    pub fn count(count: usize) -> Self {
        Self::Int(count as i64)
    }

    pub fn rounded(double: f64) -> Self {
        Self::Float(Exact::ROUNDED, double)
    }

    #[inline(always)]
    pub fn is_bound(self) -> bool {
        !matches!(self, Self::Unbound)
    }

    pub fn is_none(self) -> bool {
        matches!(self, Self::None)
    }

    /// Two veiled values that look the same may stand for different symbols.
    pub fn is_veiled(self) -> bool {
        matches!(self, Self::Unknown(unknown) if unknown.is_veiled())
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Bool(_) | Self::Int(_) | Self::Big(_) | Self::Float(..) | Self::Ratio(_))
    }

    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Int(int) => Some(int),
            Self::Bool(flag) => Some(flag.into()),
            _ => None,
        }
    }

    /// A count or an index that the interpreter itself stored.
    pub fn as_index(self) -> usize {
        self.as_int().unwrap_or(0) as usize
    }

    /// The object behind a reference or a seal.
    pub fn target(self) -> Option<Ref> {
        match self {
            Self::Ref(object) | Self::Sealed(object) => Some(object),
            _ => None,
        }
    }
}

/// A count from the user's code as a size, for a limit to judge. A negative one is 0, and none wraps round.
pub(crate) fn saturated(count: i64) -> usize {
    usize::try_from(count.max(0)).unwrap_or(usize::MAX)
}
