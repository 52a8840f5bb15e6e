//! The fast interpreter, for a machine with dice: fused instructions on the commonest values.
//!
//! Each does just what [`Machine::advance`] would. Anything else ends the sprint before it has had any effect.

use super::simple::arithmetic;
use super::{Frame, Machine, Role};
use crate::python::names;
use crate::vm::bytecode::{Arithmetic, Fused, Op, Sink, Source, Unary};
use crate::vm::values::{Kind, Ref, Stage, Str, Tag, Value, Word};

/// A deeper recursion is left to the general call, which reuses frames and counts them.
const MOST_FRAMES: usize = 50;

/// What an instruction gives in place of a result: the place to go on at, or [`ELSEWHERE`].
fn onward(pc: u32) -> Word {
    Word { tag: Tag::Onward, bits: pc.into() }
}

/// Another frame is now on top.
const ELSEWHERE: u32 = u32::MAX;

impl Machine<'_> {
    /// Runs until the next instruction is one for [`Machine::advance`]. It never leaves the frame above the first `floor`.
    pub(super) fn sprint(&mut self, floor: usize) {
        if self.dice.is_none() || self.is_speculating() || self.trace.is_some() {
            return;
        }
        'frames: while let Some(&Frame { code, mut pc, base, .. }) = self.frames.last() {
            let fused = self.program.code(code).fused();
            while self.fuel > 0 {
                let run = &fused[pc as usize];
                let Some(result) = self.quick_step(run, base, floor) else { break };
                self.fuel -= i64::from(run.steps);
                if result.tag == Tag::Onward {
                    pc = result.bits as u32;
                    if pc == ELSEWHERE {
                        continue 'frames;
                    }
                    continue;
                }
                self.stack.truncate(self.stack.len() - usize::from(run.pops));
                let Some(next) = self.put(result, run, base) else {
                    self.stack.extend(run.after_op.map(|_| result.value()));
                    pc = run.after_op.unwrap_or(pc);
                    break;
                };
                pc = next;
            }
            return self.jump(pc);
        }
    }

    #[inline(always)]
    fn fetch(&self, source: &Source, base: usize) -> Option<Word> {
        let value = match source {
            Source::Top(depth) => &self.stack[self.stack.len() - 1 - usize::from(*depth)],
            Source::Constant(value) => value,
            Source::Slot(slot) => Some(&self.stack[base + *slot as usize]).filter(|it| it.is_bound())?,
            Source::Field(slot, name) => return self.field_of(base + *slot as usize, *name),
            Source::Global(global) => match &self.globals[*global as usize] {
                Value::Unbound => Some(&self.globals[self.program.globals[*global as usize].builtin? as usize])
                    .filter(|it| it.is_bound())?,
                value => value,
            },
        };
        Word::of(value)
    }

    #[inline(always)]
    fn object_at(&self, place: usize) -> Option<Word> {
        if let Value::Ref(object) = self.stack[place] { Some(Word::object(object)) } else { None }
    }

    #[inline(never)]
    fn field_of(&self, place: usize, name: Str) -> Option<Word> {
        self.simple_attribute(self.object_at(place)?, name)
    }

    /// Gives the next instruction.
    #[inline(always)]
    fn put(&mut self, result: Word, run: &Fused, base: usize) -> Option<u32> {
        let place = match run.sink {
            Sink::Unless(otherwise) => return Some(if self.simple_truth(result)? { run.next } else { otherwise }),
            Sink::Drop => return Some(run.next),
            Sink::Field(slot, name) => {
                return self.simply_set(self.object_at(base + slot as usize)?, name, result).map(|()| run.next);
            }
            Sink::Push => self.stack.push_mut(Value::Unbound),
            Sink::Slot(slot) => &mut self.stack[base + slot as usize],
            Sink::Global(global) if self.plan.constant_globals.is_empty() => &mut self.globals[global as usize],
            Sink::Global(_) => return None,
        };
        result.write_to(place);
        Some(run.next)
    }

    #[inline(always)]
    fn quick_step(&mut self, run: &Fused, base: usize, floor: usize) -> Option<Word> {
        macro_rules! operand {
            ($place:literal) => {
                self.fetch(&run.sources[$place], base)?
            };
        }
        let Some(op) = &run.op else { return Some(operand!(0)) };
        Some(match *op {
            Op::Binary(op) | Op::InPlace(op) => arithmetic(op, operand!(0), operand!(1))?,
            Op::Compare(op) => Word::truth(self.simple_comparison(op, operand!(0), operand!(1))?),
            Op::Item => self.simple_item(operand!(0), operand!(1))?,
            Op::Next { iterator, end } => {
                match self.object_at(base + iterator as usize).and_then(|it| self.simple_next(it)) {
                    Some(Word { tag: Tag::Unbound, .. }) => onward(end),
                    Some(item) => item,
                    None => self.quick_resume(self.object_at(base + iterator as usize)?.target()?, run)?,
                }
            }
            Op::Call { count: count @ 0..3, keywords: 0 } | Op::CallMethod { count: count @ 0..3, keywords: 0, .. } => {
                let mut operands = [Word::NONE; 3];
                for (operand, source) in operands.iter_mut().zip(&run.sources[..=count as usize]) {
                    *operand = self.fetch(source, base)?;
                }
                let name = if let Op::CallMethod { name, .. } = *op { Some(name) } else { None };
                self.quick_call(run, name, &operands[..=count as usize])?
            }
            Op::Return if self.frames.len() > floor + 1 => {
                let result = operand!(0);
                let frame = self.frames.last().filter(|frame| matches!(frame.role, Role::Call | Role::Construct))?;
                let result = if frame.role == Role::Call { result } else { Word::of(&frame.subject)? };
                self.stack.truncate(frame.base);
                self.frames.truncate(self.frames.len() - 1);
                result.push_onto(&mut self.stack);
                onward(ELSEWHERE)
            }
            Op::SetItem => {
                self.simply_set_item(operand!(1), operand!(2), operand!(0))?;
                self.stack.truncate(self.stack.len() - usize::from(run.pops));
                onward(run.next)
            }
            Op::Shortcut { on, end } => {
                if self.simple_truth(Word::of(self.stack.last()?)?)? == on {
                    return Some(onward(end));
                }
                self.stack.truncate(self.stack.len() - 1);
                onward(run.next)
            }
            _ => self.rarer_step(op, run, base, floor)?,
        })
    }

    #[inline(never)]
    fn rarer_step(&mut self, op: &Op, run: &Fused, base: usize, floor: usize) -> Option<Word> {
        let (height, operand) = (self.stack.len(), |m: &Self, place: usize| m.fetch(&run.sources[place], base));
        match *op {
            Op::Jump(target) | Op::Loop(target) => return Some(onward(target)),
            Op::Attribute(name) => return self.simple_attribute(operand(self, 0)?, name),
            Op::Unary(Unary::Not) => return Some(Word::truth(!self.simple_truth(operand(self, 0)?)?)),
            Op::Unary(Unary::USub) => return arithmetic(Arithmetic::Mult, operand(self, 0)?, Word::int(-1)),
            Op::Append => {
                let list = operand(self, 0)?;
                return self.simply_append(list, operand(self, 1)?).map(|()| list);
            }
            Op::Yield
                if self.frames.len() > floor + 1
                    && self.heap.kind(self.frames.last()?.subject) == Some(Kind::Generator) =>
            {
                self.jump(run.after_op?);
                return self.suspend().ok().map(|()| onward(ELSEWHERE));
            }
            Op::Jumble(slot) if !self.stack[base + slot as usize].is_bound() => {}
            Op::Copy(depth) => Word::of(&self.stack[height - 1 - usize::from(depth)])?.push_onto(&mut self.stack),
            Op::Bury(depth) => {
                (height - 1 - usize::from(depth)..height - 1).rev().for_each(|at| self.stack.swap(at, at + 1))
            }
            Op::SetAttribute(name) => {
                self.simply_set(operand(self, 1)?, name, operand(self, 0)?)?;
                self.stack.truncate(height - usize::from(run.pops));
            }
            Op::Unpack { count, star: None } => {
                let packed = self.heap.object(*self.stack.last()?);
                let items = packed.filter(|it| it.kind.is_sequence() && it.items.len() == count as usize)?;
                self.stack.truncate(height - 1);
                self.stack.extend(items.items.iter().rev());
            }
            Op::LoadCell(slot) => {
                let cell = self.heap.of_kind(self.stack[base + slot as usize], Kind::Cell)?;
                return Word::of(&cell.content()).filter(|content| content.tag != Tag::Unbound);
            }
            Op::Iterate | Op::IterateBlindly(_) => return self.simple_iterator(operand(self, 0)?),
            Op::Format { repr: false } if operand(self, 1)? == Word::text(names::EMPTY) => {
                return self.simple_text(&[operand(self, 0)?]);
            }
            Op::Build(kind, count @ 0..64) => {
                let built = self.heap.add(kind, Value::Unbound, Value::Unbound, &self.stack[height - count as usize..]);
                self.stack.truncate(height - count as usize);
                self.fuel -= i64::from(count) + 4;
                return Some(Word::object(built));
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
            _ => return None,
        }
        Some(onward(run.next))
    }

    #[inline(never)]
    fn quick_resume(&mut self, generator: Ref, run: &Fused) -> Option<Word> {
        let is_ready = self
            .heap
            .get_mut(generator)
            .is_some_and(|it| it.kind == Kind::Generator && matches!(it.stage(), Stage::Paused(_)));
        (is_ready && self.frames.len() <= MOST_FRAMES).then_some(())?;
        self.jump(run.after_op?);
        self.resume(generator, Role::Loop, Value::None).ok().map(|()| onward(ELSEWHERE))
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
        let (id, given) = (function.code()?, arguments.len());
        let code = self.program.code(id);
        let (signature, defaults) = (&code.signature, function.items.get(given..code.signature.named)?);
        let is_plain = !code.is_generator && code.cells.is_empty() && !signature.has_rest && !signature.has_keywords;
        if !is_plain
            || given > signature.positional
            || !defaults.iter().all(|it| it.is_bound())
            || self.frames.len() > MOST_FRAMES
        {
            return None;
        }
        let base = self.stack.len() - usize::from(run.pops);
        self.stack.truncate(base);
        arguments.iter().for_each(|argument| argument.push_onto(&mut self.stack));
        defaults.iter().for_each(|&default| self.stack.push(default));
        (signature.named..code.slot_names.len()).for_each(|_| self.stack.push(Value::Unbound));
        for (&slot, &cell) in code.captures.iter().zip(&function.items[signature.named..]) {
            self.stack[base + slot as usize] = cell;
        }
        self.jump(run.after_op?);
        self.frames.push(Frame { code: id, pc: 0, base, role: Role::Call, subject: Value::Unbound });
        Some(onward(ELSEWHERE))
    }
}
