//! The instructions whose meaning is Python's own.

use super::{FrameRole, Machine};
use crate::vm::bytecode::{Op, Slot};
use crate::vm::machine::Flow;
use crate::vm::values::{Run, Value};

impl Machine<'_> {
    #[inline]
    pub(super) fn operate(&mut self, op: Op, base: usize) -> Run<Flow> {
        let at = |slot: Slot| base + slot as usize;
        match op {
            Op::Attribute(name) => self.apply(|machine, [owner]| machine.attribute(owner, name))?,
            Op::Item => self.apply(|machine, operands @ [container, key]| {
                match machine.deferred(&operands, |machine, open| machine.item(open[0], open[1]))? {
                    Some(sealed) => Ok(sealed),
                    None => machine.item(container, key),
                }
            })?,
            Op::Binary(op) => self.apply(|machine, [a, b]| machine.binary(op, a, b))?,
            Op::InPlace(op) => self.apply(|machine, [a, b]| machine.in_place(op, a, b))?,
            Op::Compare(op) => self.apply(|machine, [a, b]| machine.comparison(op, a, b))?,
            Op::Next { iterator, end } => self.next_in_loop(self.stack[at(iterator)], end, |m, iterator| {
                m.advance_iterator(iterator, FrameRole::Loop)
            })?,
            Op::Call { count, keywords } => return self.call_from_stack(None, count, keywords),
            Op::CallMethod { name, count, keywords } => return self.call_from_stack(Some(name), count, keywords),
            Op::CallSpread => return self.call_spread(),
            op => self.operate_rarely(op, base)?,
        }
        Ok(Flow::Onward)
    }

    /// Kept apart so that the common instructions need only a small stack frame.
    #[inline(never)]
    fn operate_rarely(&mut self, op: Op, base: usize) -> Run<()> {
        let at = |slot: Slot| base + slot as usize;
        match op {
            Op::CopyGlobal { from, to } if self.globals[from as usize].is_bound() && self.is_exported(from)? => {
                self.set_global(to, self.globals[from as usize])?;
            }
            Op::Foreign(name) => {
                if self.is_guarded() && !matches!(self.heap.text(name), "bytes" | "complex") {
                    self.import_that_may_fail(name)?;
                }
                self.stack.push(self.import(name));
            }
            Op::InsertBlindly(slot) => {
                let is_blind = self.stack[at(slot)].is_bound();
                self.apply(|machine, [dict, key, value]| {
                    let value = if is_blind { machine.unless_repeated(dict, key, value)? } else { value };
                    machine.set_item(dict, key, value).map(|()| dict)
                })?;
            }
            Op::SetAttribute(name) => {
                let [value, owner] = self.operands();
                self.set_attribute(owner, name, value)?;
            }
            Op::SetItem => {
                let [value, container, key] = self.operands();
                self.set_item(container, key, value)?;
            }
            Op::Shift(op) => self.apply(|machine, [a, b]| machine.shift(op, a, b))?,
            Op::IterateEndlessly => self.apply(|machine, [source]| machine.endless_iterator(source))?,
            Op::CompareEndlessly(op) => self.apply(|machine, [count, limit]| match machine.is_endless(limit)? {
                true => Ok(Value::Bool(true)),
                false => machine.comparison(op, count, limit),
            })?,
            Op::Unary(op) => self.apply(|machine, [operand]| machine.unary(op, operand))?,
            Op::Format { repr } => self.apply(|machine, [value, style]| machine.field(value, style, repr))?,
            Op::Iterate => self.apply(|machine, [source]| machine.iterator(source))?,
            Op::IterateBlindly(slot) => self.apply(|machine, [source]| machine.blind_iterator(source, at(slot)))?,
            Op::Jumble(slot) if self.stack[at(slot)].is_bound() => self.hide_order(self.top())?,
            Op::Raise | Op::Reraise => return self.throw(matches!(op, Op::Reraise)),
            Op::Build(kind, count) => self.gather(count as usize, |machine, items| machine.collection(kind, items))?,
            Op::Concatenate(count) => self.gather(count as usize, Self::concatenate)?,
            Op::Append => self.apply(|machine, [list, item]| machine.append(list, &[item]).map(|()| list))?,
            Op::Extend => self.apply(|machine, [target, source]| machine.absorb(target, source).map(|()| target))?,
            Op::Insert => {
                self.apply(|machine, [dict, key, value]| machine.set_item(dict, key, value).map(|()| dict))?
            }
            Op::Convert(kind) => self.apply(|machine, [list]| machine.convert(kind, list))?,
            Op::Unpack { count, star } => {
                let packed = self.pop();
                let items = self.unpack(packed, count as usize, star.map(|star| star as usize))?;
                self.stack.extend(items.into_iter().rev());
            }
            Op::MakeClass(members) => self.gather(2 + 2 * members as usize, Self::make_class)?,
            _ => {}
        }
        Ok(())
    }

    /// Whether `import *` takes this global.
    fn is_exported(&mut self, global: u32) -> Run<bool> {
        let global = &self.program.globals[global as usize];
        match self.program.global(global.module, "__all__").map(|all| self.globals[all as usize]) {
            Some(all) if all.is_bound() => self.contains(all, Value::Str(global.name)),
            _ => Ok(true),
        }
    }
}
