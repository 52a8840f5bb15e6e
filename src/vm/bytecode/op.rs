//! The instruction set. The operand stack is empty between statements: a loop's iterator and other
//! temporaries live in slots, where liveness can clear them.

use super::CodeId;
use crate::vm::values::{Kind, Str, Value};

/// A local variable's place in its frame.
pub(crate) type Slot = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Sub,
    Mult,
    MatMult,
    Div,
    Mod,
    Pow,
    LShift,
    RShift,
    BitOr,
    BitXor,
    BitAnd,
    FloorDiv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Eq,
    NotEq,
    Lt,
    LtE,
    Gt,
    GtE,
    Is,
    IsNot,
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Invert,
    Not,
    UAdd,
    USub,
}

/// The machine runs those that move values and control. What the others mean is up to the language.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Push(Value),
    Pop,
    /// Pushes a copy of the value this far below the top.
    Copy(u8),
    /// Moves the top value this far down.
    Bury(u8),

    Load(Slot),
    Store(Slot),
    /// Like `Load`, but it may push an unbound value or a cell.
    LoadRaw(Slot),
    /// Like `Store`, for a slot that no other statement reads.
    StoreTemporary(Slot),
    LoadCell(Slot),
    StoreCell(Slot),
    /// Gives a variable a new cell, if it is captured.
    Renew(Slot),
    LoadGlobal(u32),
    StoreGlobal(u32),
    /// Does nothing if `from` is unbound.
    CopyGlobal {
        from: u32,
        to: u32,
    },
    /// Replaces the top value if a setting overrides the constant of this name.
    Tunable(Str),
    /// Pushes the unread module or function of this dotted name.
    Foreign(Str),

    Attribute(Str),
    /// value, owner. An unbound value deletes.
    SetAttribute(Str),
    Item,
    /// value, container, key. An unbound value deletes.
    SetItem,
    Build(Kind, u32),
    /// container, value: adds the value and leaves the container.
    Append,
    /// container, iterable or mapping.
    Extend,
    /// dict, key, value.
    Insert,
    /// Like `Insert`. If the slot says that the keys come from a set, a repeated key has no known value.
    InsertBlindly(Slot),
    /// Turns the list on top into another kind of collection.
    Convert(Kind),
    /// Pushes the items in reverse, with a list of the surplus at `star`.
    Unpack {
        count: u32,
        star: Option<u32>,
    },
    /// value, specification.
    Format {
        repr: bool,
    },
    Concatenate(u32),

    Binary(Arithmetic),
    InPlace(Arithmetic),
    /// Like `Binary`, on values that nothing else holds, so that a pick can be moved along without being opened.
    Shift(Arithmetic),
    Unary(Unary),
    Compare(Relation),

    Jump(u32),
    /// A jump backwards, where a run may pause.
    Loop(u32),
    /// Jumps on a false test, which must be known.
    JumpUnless(u32),
    /// Jumps on a false test. On an unknown one, both arms are tried as far as `end`.
    Branch {
        otherwise: u32,
        end: u32,
        gives_value: bool,
    },
    /// `and` and `or`: jumps, keeping the top value, if its truth is `on`.
    Shortcut {
        on: bool,
        end: u32,
    },
    Iterate,
    /// `Iterate` and `Compare` at the head of a loop that deals. A long one is taken to be endless.
    IterateEndlessly,
    CompareEndlessly(Relation),
    /// Like `Iterate`, but takes a set in any order, and notes that in the slot.
    IterateBlindly(Slot),
    /// Hides the order of the collection on top, if the slot says that it came from a set.
    Jumble(Slot),
    /// Pushes the next item of the iterator in the slot, or jumps.
    Next {
        iterator: Slot,
        end: u32,
    },
    /// Replaces an ended generator by what it returned.
    Returned,

    /// The last of the `count` arguments are named by the program's list number `keywords`.
    Call {
        count: u32,
        keywords: u32,
    },
    CallMethod {
        name: Str,
        count: u32,
        keywords: u32,
    },
    /// callee, list, dict.
    CallSpread,
    /// Takes a default for each parameter, then the captured cells.
    MakeFunction(CodeId),
    /// Takes the name, the bases, and this many pairs of name and value.
    MakeClass(u32),
    Return,
    Yield,
    Raise,
    Reraise,

    /// Runs a top-level statement, or does what the plan says instead.
    Statement(u32),
    Deal,
    /// Takes a list of the arguments, which are what the player sees in making a choice.
    Ask,
    /// Pushes one of the player's options.
    Choose,
    /// Stops with this message.
    Refuse(Str),
}

impl Op {
    /// The jump that this instruction may take.
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump(to) | Self::Loop(to) | Self::JumpUnless(to) | Self::Branch { otherwise: to, .. } => Some(to),
            Self::Shortcut { end, .. } | Self::Next { end, .. } => Some(end),
            _ => None,
        }
    }

    pub fn falls_through(self) -> bool {
        !matches!(self, Self::Jump(_) | Self::Loop(_) | Self::Return | Self::Raise | Self::Reraise | Self::Refuse(_))
    }
}
