//! The names that the interpreter itself looks up. One that begins with a NUL is no key that a program can list.

pub(super) use crate::vm::values::names::EMPTY;

crate::vm::values::well_known! {
    LENGTH "length" PROTOTYPE "prototype" CONSTRUCTOR "constructor" NAME "name" MESSAGE "message" PROTO "__proto__"
     EXPORTS "exports"
    SHOWN "\0shown" FROZEN "\0frozen" KEY "\0key" RAISED_AT "\0raised at" ORDER "\0order" NOTHING "\0nothing"
}

/// The modules that every program has after the built-ins: the global object, and the scripts' `let`, `const` and `class`.
pub(super) const WINDOW: u16 = 1;
pub(super) const LEXICAL: u16 = 2;

/// The first globals, in this order: what each kind of value inherits from.
#[derive(Clone, Copy)]
pub(crate) enum Prototype {
    Array,
    Object,
    Function,
    String,
    Number,
    Boolean,
    Generator,
}

pub(super) const PROTOTYPES: [&str; 7] =
    ["$Array", "$Object", "$Function", "$String", "$Number", "$Boolean", "$Generator"];

/// The bits of [`crate::vm::bytecode::Code::traits`].
pub(super) mod traits {
    pub const STRICT: u8 = 1;
    /// `new` may be applied to it.
    pub const CONSTRUCTS: u8 = 2;
    /// Only `new` may.
    pub const CLASS: u8 = 4;
}
