//! One compiled function, class body or top-level statement.

use std::sync::OnceLock;

use super::liveness::Liveness;
use super::{Fused, Op, Site, Slot};
use crate::vm::values::{Str, Value};

pub(crate) type CodeId = u32;

/// The parameters fill the first slots: positional, keyword-only, then `*args` and `**kwargs`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Signature {
    pub positional_only: usize,
    pub positional: usize,
    /// Positional and keyword-only together.
    pub named: usize,
    pub has_rest: bool,
    pub has_keywords: bool,
}

/// Where an exception goes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handler {
    pub target: u32,
    /// False if it, and each handler round it, stops nothing but `StopIteration`.
    pub catches_errors: bool,
}

/// A bit for each place in a call's list of arguments.
pub(crate) type ArgumentPositions = u32;

pub(crate) const ANY_POSITION: ArgumentPositions = ArgumentPositions::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Variable {
    Global(u32),
    Attribute(Str),
    /// One of the caller's own arguments.
    Parameter(ArgumentPositions),
}

/// A variable that is passed whole to a call.
#[derive(Debug)]
pub(crate) struct Argument {
    pub callee: Str,
    /// Whether the callee is a local variable or an expression, which may be any function.
    pub is_indirect: bool,
    pub positions: ArgumentPositions,
    pub passed: Variable,
}

/// What a code's own text changes in place. The globals that it assigns are in its instructions.
#[derive(Debug, Default)]
pub(crate) struct Writes {
    /// Globals whose containers it changes, as in `table[key].append(x)`.
    pub globals: Vec<u32>,
    /// Globals whose containers it empties.
    pub cleared: Vec<u32>,
    /// Attributes that it sets, or whose containers it changes. A constructor's own are left out.
    pub attributes: Vec<Str>,
    /// Whether it changes a container through a local variable.
    pub through_locals: bool,
    /// The arguments that it changes, itself or by passing them on.
    pub parameters: ArgumentPositions,
    /// Whether it sets attributes whose names it computes.
    pub any_attribute: bool,
    /// The variables that it passes to calls.
    pub arguments: Vec<Argument>,
    /// Whether it finds an attribute, or a global, by a name that it computes.
    pub looks_up_attributes: bool,
    pub looks_up_globals: bool,
    /// Whether it may call what a variable holds or an expression gives.
    pub calls_values: bool,
    /// Every global that it might change, by any method or as any argument.
    pub exposed: Vec<u32>,
    /// Whether it might change anything else that it can reach.
    pub exposes_others: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Code {
    pub name: String,
    pub signature: Signature,
    pub is_generator: bool,
    /// Whether it is a generator that is one loop over its first argument, and yields only inside that loop.
    pub is_comprehension: bool,
    /// Whether it is the interpreter's own, so that messages point at its caller.
    pub is_library: bool,
    pub ops: Vec<Op>,
    /// For each instruction.
    pub sites: Vec<Site>,
    /// For each instruction, its place in `handlers`.
    pub guards: Vec<Option<u32>>,
    pub handlers: Vec<Handler>,
    /// Empty for a temporary.
    pub slot_names: Vec<Str>,
    /// Slots that get a new cell on entry.
    pub cells: Vec<Slot>,
    /// Slots that receive the function's captured cells.
    pub captures: Vec<Slot>,
    pub is_class_body: bool,
    /// Whether it is a method that the language calls without its name being written, as a constructor is.
    pub is_special: bool,
    pub is_coroutine: bool,
    /// What the language keeps track of.
    pub traits: u8,
    pub writes: Writes,
    /// Whether running it may change something that outlives the call. See [`super::Program::find_actors`].
    pub acts: bool,
    pub liveness: OnceLock<Liveness>,
    pub fused: OnceLock<Vec<Fused>>,
}

impl Code {
    /// Gives this code a slot for a variable of the `outer` one, which then keeps that in a cell.
    pub fn capture(&mut self, outer: &mut Self, source: Slot) -> Slot {
        if !outer.cells.contains(&source) && !outer.captures.contains(&source) {
            outer.cells.push(source);
        }
        self.captures.push(self.slot_names.len() as Slot);
        self.slot_names.push(outer.slot_names[source as usize]);
        self.slot_names.len() as Slot - 1
    }

    pub fn handler(&self, pc: usize) -> Option<Handler> {
        self.guards[pc].map(|index| self.handlers[index as usize])
    }

    /// For each instruction, the run that begins there.
    #[inline]
    pub fn fused(&self) -> &[Fused] {
        self.fused.get_or_init(|| (0..self.ops.len()).map(|pc| Fused::at(&self.ops, pc)).collect())
    }

    /// Whether it is a function or a method that is called by a name of its own.
    pub fn is_plain_function(&self) -> bool {
        !self.is_class_body && !self.is_special && !self.name.starts_with('<')
    }

    /// Whether it returns or yields something.
    pub fn gives_a_value(&self) -> bool {
        let gives = |pair: &[Op]| matches!(pair[1], Op::Return) && !matches!(pair[0], Op::Push(Value::None));
        // As in a return of one of two values.
        let gives_early =
            |op: &Op| matches!(*op, Op::Jump(to) if matches!(self.ops.get(to as usize), Some(Op::Return)));
        self.is_generator && !self.is_coroutine || self.ops.windows(2).any(gives) || self.ops.iter().any(gives_early)
    }

    /// Whether some path reads the slot before anything is stored in it.
    pub fn may_be_read_unbound(&self, slot: Slot) -> bool {
        let Signature { named, has_rest, has_keywords, .. } = self.signature;
        slot as usize >= named + usize::from(has_rest) + usize::from(has_keywords) && self.is_live(slot as usize, 0)
    }

    /// The name of the variable that a loop over the iterator in `slot` assigns.
    pub fn loop_variable(&self, slot: usize) -> Option<Str> {
        let head =
            self.ops.iter().position(|op| matches!(*op, Op::Next { iterator, .. } if iterator as usize == slot))?;
        let stored = |op: &Op| if let Op::Store(slot) | Op::StoreCell(slot) = *op { Some(slot) } else { None };
        self.ops[head..].iter().find_map(stored).map(|slot| self.slot_names[slot as usize])
    }

    /// Whether anything from instruction `pc` on can read what the slot holds now.
    pub fn is_live(&self, slot: usize, pc: usize) -> bool {
        self.liveness.get_or_init(|| Liveness::of(self)).contains(slot, pc)
    }
}
