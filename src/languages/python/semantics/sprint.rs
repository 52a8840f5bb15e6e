//! Python's part of the fast interpreter.

use super::simple::arithmetic;
use super::{Machine, Python};
use crate::python::names;
use crate::vm::bytecode::{Arithmetic, Fused, Op, Unary};
use crate::vm::machine::{Sprint, onward};
use crate::vm::values::{Kind, Str, Tag, Word};

impl Machine<'_> {
    #[inline(never)]
    fn rarer_step(&mut self, op: &Op, run: &Fused, base: usize, floor: usize) -> Option<Word> {
        let (height, operand) = (self.stack.len(), |m: &Self, place: usize| m.fetch(&run.sources[place], base));
        match *op {
            Op::Unary(Unary::USub) => return arithmetic(Arithmetic::Mult, operand(self, 0)?, Word::int(-1)),
            Op::Append => {
                let list = operand(self, 0)?;
                return self.simply_append(list, operand(self, 1)?).map(|()| list);
            }
            Op::Jumble(slot) if !self.stack[base + slot as usize].is_bound() => {}
            Op::Unpack { count, star: None } => {
                let packed = self.heap.object(*self.stack.last()?);
                let items = packed.filter(|it| it.kind.is_sequence() && it.items.len() == count as usize)?;
                self.stack.truncate(height - 1);
                self.stack.extend(items.items.iter().rev());
            }
            Op::Iterate | Op::IterateBlindly(_) => return self.simple_iterator(operand(self, 0)?),
            Op::Format { repr: false } if operand(self, 1)? == Word::text(names::EMPTY) => {
                return self.simple_text(&[operand(self, 0)?]);
            }
            Op::Concatenate(count @ 0..8) => {
                let mut parts = [Word::NONE; 8];
                for (part, value) in parts.iter_mut().zip(&self.stack[height - count as usize..]) {
                    *part = Word::of(value)?;
                }
                let joined = self.simple_text(&parts[..count as usize])?;
                self.stack.truncate(height - count as usize);
                return Some(joined);
            }
            _ => return self.common_step(op, run, base, floor),
        }
        Some(onward(run.next))
    }

    /// `operands` are the callee, or the receiver of the method `name`, and then the arguments.
    #[inline(never)]
    fn quick_call(&mut self, run: &Fused, name: Option<Str>, operands: &[Word]) -> Option<Word> {
        let (first, rest) = (operands[0], &operands[1..]);
        let (callee, arguments) = match (name, self.held_by(first)) {
            (None, _) => (first, rest),
            (Some(name), Some(instance)) if instance.kind == Kind::Instance => {
                let member = self.simple_member(instance, name)?;
                (member, if member.tag == Tag::Native { rest } else { operands })
            }
            (Some(name), None) if first.tag == Tag::Module => {
                let global = *self.program.modules[first.bits as usize].globals.get(&name)?;
                (Word::of(&self.globals[global as usize])?, rest)
            }
            (Some(name), _) => return self.simple_method(first, name, rest),
        };
        if callee.tag == Tag::Native {
            return self.library.shortcuts[callee.bits as usize]?(self, arguments);
        }
        let function = Some(self.heap.get(callee.target()?)).filter(|it| it.kind == Kind::Function)?;
        let signature = &self.program.code(function.code()?).signature;
        let has_defaults = function.items.get(arguments.len()..signature.named)?.iter().all(|it| it.is_bound());
        (has_defaults && arguments.len() <= signature.positional).then_some(())?;
        self.quick_enter(run, run.pops.into(), callee.target()?, arguments)
    }
}

impl Sprint for Python {
    #[inline(always)]
    fn quick_truth(m: &Machine, word: Word) -> Option<bool> {
        m.simple_truth(word)
    }

    #[inline(always)]
    fn quick_field(m: &Machine, owner: Word, name: Str) -> Option<Word> {
        m.simple_attribute(owner, name)
    }

    fn set_quick_field(m: &mut Machine, owner: Word, name: Str, value: Word) -> Option<()> {
        m.simply_set(owner, name, value)
    }

    #[inline(always)]
    fn quick_step(m: &mut Machine, op: &Op, run: &Fused, base: usize, floor: usize) -> Option<Word> {
        macro_rules! operand {
            ($place:literal) => {
                m.fetch(&run.sources[$place], base)?
            };
        }

        Some(match *op {
            Op::Binary(op) | Op::InPlace(op) => arithmetic(op, operand!(0), operand!(1))?,
            Op::Compare(op) => Word::truth(m.simple_comparison(op, operand!(0), operand!(1))?),
            Op::Item => m.simple_item(operand!(0), operand!(1))?,
            Op::Next { iterator, end } => {
                match m.object_at(base + iterator as usize).and_then(|it| m.simple_next(it)) {
                    Some(Word { tag: Tag::Unbound, .. }) => onward(end),
                    Some(item) => item,
                    None => m.quick_resume(m.object_at(base + iterator as usize)?.target()?, run)?,
                }
            }
            Op::Call { count: count @ 0..3, keywords: 0 } | Op::CallMethod { count: count @ 0..3, keywords: 0, .. } => {
                let mut operands = [Word::NONE; 3];
                for (operand, source) in operands.iter_mut().zip(&run.sources[..=count as usize]) {
                    *operand = m.fetch(source, base)?;
                }
                let name = if let Op::CallMethod { name, .. } = *op { Some(name) } else { None };
                m.quick_call(run, name, &operands[..=count as usize])?
            }
            Op::SetItem => {
                m.simply_set_item(operand!(1), operand!(2), operand!(0))?;
                m.stack.truncate(m.stack.len() - usize::from(run.pops));
                onward(run.next)
            }
            Op::Return | Op::Shortcut { .. } => m.common_step(op, run, base, floor)?,
            _ => m.rarer_step(op, run, base, floor)?,
        })
    }
}
