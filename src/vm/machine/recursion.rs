//! Recursion as a cycle: a call takes over the frame of a caller that would only add to its result.

use super::{Flow, Frame, FrameRole, Machine, Turn};
use crate::vm::Language;
use crate::vm::bytecode::Arithmetic::{self, *};
use crate::vm::bytecode::Op;
use crate::vm::values::{Run, Shape, Stop, Value};

/// A value in what a caller has left to do.
#[derive(Clone, Copy)]
enum PendingValue {
    Known(Value),
    /// The result of the call, and what is added to it if that is bound.
    Result(Value),
}

impl<L: Language> Machine<'_, L> {
    /// Folds the caller's frame into the one that it has just pushed, if that is a recursion and nothing is lost.
    pub fn fold_call(&mut self) -> Run<()> {
        let [outer @ .., caller, callee] = &self.frames[..] else { return Ok(()) };
        let (caller, callee, is_first) = (*caller, *callee, !self.is_folded());
        let recurs = caller.role == FrameRole::Folded
            || caller.role == FrameRole::Call && outer.iter().chain([&caller]).any(|frame| frame.code == callee.code);
        let is_plain = callee.role == FrameRole::Call && !self.code(&callee).is_library;
        if !recurs || !is_plain || !self.can_pause() || self.code(&caller).handler(caller.pc as usize - 1).is_some() {
            return Ok(());
        }
        let Some(added) = self.added_by(caller, callee.base)? else { return Ok(()) };
        let subject = if caller.role == FrameRole::Folded { self.gathered(Add, caller.subject, added)? } else { added };
        self.stack.drain(caller.base..callee.base);
        self.frames.truncate(self.frames.len() - 2);
        self.frames.push(Frame { base: caller.base, role: FrameRole::Folded, subject, ..callee });
        self.turn = Some(Turn::Recursion { is_first });
        Ok(())
    }

    pub fn is_folded(&self) -> bool {
        self.frames.iter().any(|frame| frame.role == FrameRole::Folded)
    }

    /// What the callers that were folded away would have made of `result`.
    pub(super) fn unfolded(&mut self, added: Value, result: Value) -> Run<Value> {
        if !added.is_bound() {
            return Ok(result);
        }
        if self.heap.shape(result) != Shape::Number {
            self.known(result)?;
            return Err(Stop::Inexact("a recursion adds a number to something else".into()).into());
        }
        L::binary(self, Add, added, result)
    }

    /// An unbound side is nothing at all.
    fn gathered(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        if b.is_bound() { L::binary(self, op, if a.is_bound() { a } else { Value::Int(0) }, b) } else { Ok(a) }
    }

    /// What a frame that waits for a call will add to the result, if it does nothing else before it returns that.
    fn added_by(&mut self, frame: Frame, end: usize) -> Run<Option<Value>> {
        let (code, mut pc) = (self.code(&frame), frame.pc as usize);
        let mut stack = Vec::from_iter(self.stack[frame.base..end].iter().copied().map(PendingValue::Known));
        stack.push(PendingValue::Result(Value::Unbound));
        while code.handler(pc).is_none() {
            match (code.ops[pc], &stack[..]) {
                (Op::Return, &[.., PendingValue::Result(added)]) => return Ok(Some(added)),
                (Op::Jump(target), _) => pc = target as usize - 1,
                (Op::Push(value), _) => stack.push(PendingValue::Known(value)),
                (Op::Load(slot), _) => stack.push(stack[slot as usize]),
                (Op::LoadGlobal(global), _) if self.plan.constant_globals.get(global as usize) == Some(&true) => {
                    stack.push(PendingValue::Known(self.globals[global as usize]));
                }
                (Op::Store(slot), _) => drop(stack.swap_remove(slot as usize)),
                (Op::Binary(op) | Op::InPlace(op), &[.., a, b]) => {
                    let Some(result) = self.combined(op, a, b)? else { break };
                    stack.splice(stack.len() - 2.., [result]);
                }
                _ => break,
            }
            pc += 1;
        }
        Ok(None)
    }

    fn combined(&mut self, op: Arithmetic, a: PendingValue, b: PendingValue) -> Run<Option<PendingValue>> {
        use PendingValue::{Known, Result};
        if [a, b].iter().any(|side| matches!(side, Known(value) if self.heap.shape(*value) != Shape::Number)) {
            return Ok(None);
        }
        Ok(Some(match (op, a, b) {
            (Add | Sub | Mult, Known(a), Known(b)) => Known(L::binary(self, op, a, b)?),
            (Add | Sub, Result(added), Known(more)) | (Add, Known(more), Result(added)) => {
                Result(self.gathered(op, added, more)?)
            }
            _ => return Ok(None),
        }))
    }

    /// A call whose result is returned at once takes over its caller's frame, so that a retry by
    /// recursion comes back to the same state.
    #[inline]
    pub fn after_call(&mut self, result: Value, depth: usize) -> Run<Flow> {
        self.give(result);
        let &[caller, callee] = &self.frames[depth - 1..] else { return Ok(Flow::Onward) };
        if self.program.is_game {
            return self.fold_call().map(|()| Flow::Onward);
        }
        let code = self.code(&caller);
        let is_tail =
            callee.role == FrameRole::Call && caller.role == FrameRole::Call && returns_at_once(&code.ops, caller.pc);
        let is_guarded = code.handler(caller.pc as usize - 1).is_some();
        if !is_tail || is_guarded || self.code(&callee).is_library || self.is_speculating() || self.fuel < 0 {
            return Ok(Flow::Onward);
        }
        self.stack.drain(caller.base..callee.base);
        self.frames.pop();
        self.frames[depth - 1].code = callee.code;
        self.jump(0);
        Ok(Flow::Lap)
    }
}

/// Whether the value on the stack at `pc` is returned with nothing else done, perhaps by way of a local.
fn returns_at_once(ops: &[Op], mut pc: u32) -> bool {
    let mut held = None;
    loop {
        match (ops[pc as usize], held) {
            (Op::Return, None) => return true,
            (Op::Jump(target), _) => pc = target - 1,
            (Op::Store(slot), None) => held = Some(slot),
            (Op::Load(slot), Some(holder)) if slot == holder => held = None,
            _ => return false,
        }
        pc += 1;
    }
}
