//! The instructions whose meaning is JavaScript's own.
//!
//! `Eq` is `===` and `Is` is `==`. `Mod` is `%`, whose result has the sign of its left side, and `MatMult` is `>>>`.

use super::{Hint, Machine};
use crate::vm::bytecode::Op;
use crate::vm::machine::Flow;
use crate::vm::values::{Kind, Run, Value};

impl Machine<'_> {
    #[inline]
    pub(super) fn operate(&mut self, op: Op, base: usize) -> Run<Flow> {
        match op {
            Op::Call { count, .. } => return self.call_from_stack(None, count),
            Op::CallMethod { name, count, .. } => return self.call_from_stack(Some(name), count),
            Op::CallSpread => return self.call_spread(),
            Op::Attribute(name) => self.read_lazily(Some(Value::Str(name))),
            Op::Item => self.read_lazily(None),
            Op::Binary(op) | Op::InPlace(op) => self.apply(|m, [a, b]| m.operator(op, a, b)),
            Op::Compare(op) => self.apply(|m, [a, b]| m.comparison(op, a, b)),
            Op::Next { iterator, end } => self.next_in_loop(self.stack[base + iterator as usize], end, Self::next_item),
            op => self.operate_rarely(op),
        }
        .map(|()| Flow::Onward)
    }

    fn read_lazily(&mut self, name: Option<Value>) -> Run<()> {
        let key = name.unwrap_or_else(|| self.pop());
        self.apply(|m, [owner]| match m.deferred(&[owner, key], |m, open| m.read(open[0], open[1]))? {
            Some(sealed) => Ok(sealed),
            None => m.read(owner, key),
        })
    }

    /// Kept apart so that the common instructions need only a small stack frame.
    #[inline(never)]
    fn operate_rarely(&mut self, op: Op) -> Run<()> {
        match op {
            Op::Foreign(name) => self.apply(|m, []| m.unread(name)),
            Op::SetAttribute(name) => {
                let [value, owner] = self.operands();
                self.write(owner, Value::Str(name), value)
            }
            Op::SetItem => {
                let [value, owner, key] = self.operands();
                self.write(owner, key, value)
            }
            Op::Unary(op) => self.apply(|m, [operand]| m.unary(op, operand)),
            Op::Format { .. } => self.apply(|m, [value, _]| m.primitive(value, Hint::Text)),
            Op::Concatenate(count) => self.gather(count as usize, Self::concatenate),
            Op::Build(kind, count) => self.gather(count as usize, |m, items| m.collection(kind, items)),
            Op::Append => self.apply(|m, [list, item]| m.append(list, &[item]).map(|()| list)),
            Op::Extend => self.apply(|m, [list, source]| m.spread(list, source)),
            Op::Insert => self.apply(|m, [owner, key, value]| m.insert(owner, key, value).map(|()| owner)),
            Op::Convert(Kind::Instance) => self.apply(|m, [owner]| m.give_identity(owner).map(|_| owner)),
            Op::Unpack { count, star } => {
                let packed = self.pop();
                let items = self.unpack(packed, count as usize, star.is_some())?;
                self.stack.extend(items.into_iter().rev());
                Ok(())
            }
            Op::Iterate => self.apply(|m, [source]| m.iterator(source)),
            Op::IterateEndlessly => self.apply(|m, [source]| m.endless_iterator(source)),
            Op::CompareEndlessly(op) => self.apply(|m, [count, limit]| match m.is_endless(limit)? {
                true => Ok(Value::Bool(true)),
                false => m.comparison(op, count, limit),
            }),
            Op::Raise | Op::Reraise => self.throw(matches!(op, Op::Reraise)),
            _ => Ok(()),
        }
    }
}
