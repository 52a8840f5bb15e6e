//! The instructions that every language is compiled to, and the program that holds them.

mod calls;
mod code;
mod dealing;
mod decision;
mod emit;
mod fused;
mod liveness;
mod op;
mod program;

pub(crate) use code::{ANY_POSITION, Argument, ArgumentPositions, Code, CodeId, Handler, Signature, Variable};
pub(crate) use decision::Decided;
pub(crate) use emit::{CodeDraft, Emit, OpenBranch};
pub(crate) use fused::{Fused, Sink, Source};
pub(crate) use op::{Arithmetic, Op, Relation, Slot, Unary};
pub(crate) use program::{Extent, Global, Module, Program, Site, Statement};
