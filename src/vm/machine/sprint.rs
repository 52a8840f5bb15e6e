//! The fast interpreter, for a machine with dice: fused instructions on the commonest values.
//!
//! Each does just what [`Machine::advance`] would. Anything else ends the sprint before it has had any effect.

use super::{Frame, FrameRole, Machine};
use crate::vm::Language;
use crate::vm::bytecode::{Fused, Op, Sink, Source, Unary};
use crate::vm::values::{Kind, Object, Ref, Stage, Str, Tag, Value, Word};

/// A deeper recursion is left to the general call, which reuses frames and counts them.
const MOST_FRAMES: usize = 50;

/// What an instruction gives in place of a result: the place to go on at, or [`ELSEWHERE`].
pub(crate) fn onward(pc: u32) -> Word {
    Word { tag: Tag::Onward, bits: pc.into() }
}

/// Another frame is now on top.
const ELSEWHERE: u32 = u32::MAX;

/// What a language gives the fast interpreter. Each gives `None`, with no effect, for a case that it doesn't take.
pub(crate) trait Sprint: Language {
    fn quick_truth(m: &Machine<Self>, word: Word) -> Option<bool>;
    fn quick_field(m: &Machine<Self>, owner: Word, name: Str) -> Option<Word>;
    fn set_quick_field(m: &mut Machine<Self>, owner: Word, name: Str, value: Word) -> Option<()>;
    /// The result of a run, or an [`onward`]. What means the same in every language is in [`Machine::common_step`].
    fn quick_step(m: &mut Machine<Self>, op: &Op, run: &Fused, base: usize, floor: usize) -> Option<Word>;
}

impl<L: Sprint> Machine<'_, L> {
    /// Runs until the next instruction is one for [`Machine::advance`]. It never leaves the frame above the first `floor`.
    pub fn sprint(&mut self, floor: usize) {
        if self.dice.is_none() || self.is_speculating() || self.trace.is_some() {
            return;
        }
        'frames: while let Some(&Frame { code, mut pc, base, .. }) = self.frames.last() {
            let fused = self.program.code(code).fused();
            while self.fuel > 0 {
                let run = &fused[pc as usize];
                let result = match &run.op {
                    Some(op) => L::quick_step(self, op, run, base, floor),
                    None => self.fetch(&run.sources[0], base),
                };
                let Some(result) = result else { break };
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
    pub fn fetch(&self, source: &Source, base: usize) -> Option<Word> {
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
    pub fn object_at(&self, place: usize) -> Option<Word> {
        if let Value::Ref(object) = self.stack[place] { Some(Word::object(object)) } else { None }
    }

    #[inline(never)]
    fn field_of(&self, place: usize, name: Str) -> Option<Word> {
        L::quick_field(self, self.object_at(place)?, name)
    }

    /// Gives the next instruction.
    #[inline(always)]
    fn put(&mut self, result: Word, run: &Fused, base: usize) -> Option<u32> {
        let place = match run.sink {
            Sink::Unless(otherwise) => return Some(if L::quick_truth(self, result)? { run.next } else { otherwise }),
            Sink::Drop => return Some(run.next),
            Sink::Field(slot, name) => {
                return L::set_quick_field(self, self.object_at(base + slot as usize)?, name, result)
                    .map(|()| run.next);
            }
            Sink::Push => self.stack.push_mut(Value::Unbound),
            Sink::Slot(slot) => &mut self.stack[base + slot as usize],
            Sink::Global(global) if self.plan.constant_globals.is_empty() => &mut self.globals[global as usize],
            Sink::Global(_) => return None,
        };
        result.write_to(place);
        Some(run.next)
    }

    #[inline(never)]
    pub fn quick_resume(&mut self, generator: Ref, run: &Fused) -> Option<Word> {
        let is_ready = self
            .heap
            .get_mut(generator)
            .is_some_and(|it| it.kind == Kind::Generator && matches!(it.stage(), Stage::Paused(_)));
        (is_ready && self.frames.len() <= MOST_FRAMES).then_some(())?;
        self.jump(run.after_op?);
        self.resume(generator, FrameRole::Loop, Value::None).ok().map(|()| onward(ELSEWHERE))
    }

    #[inline(always)]
    pub fn held_by(&self, word: Word) -> Option<&Object> {
        word.target().map(|object| self.heap.get(object))
    }

    #[inline(always)]
    pub fn common_step(&mut self, op: &Op, run: &Fused, base: usize, floor: usize) -> Option<Word> {
        Some(match *op {
            Op::Return if self.frames.len() > floor + 1 => {
                let result = self.fetch(&run.sources[0], base)?;
                let frame =
                    self.frames.last().filter(|frame| matches!(frame.role, FrameRole::Call | FrameRole::Construct))?;
                let result = if frame.role == FrameRole::Call { result } else { Word::of(&frame.subject)? };
                self.stack.truncate(frame.base);
                self.frames.truncate(self.frames.len() - 1);
                result.push_onto(&mut self.stack);
                onward(ELSEWHERE)
            }
            Op::Shortcut { on, end } => {
                if L::quick_truth(self, Word::of(self.stack.last()?)?)? == on {
                    return Some(onward(end));
                }
                self.stack.truncate(self.stack.len() - 1);
                onward(run.next)
            }
            _ => self.rarer_common_step(op, run, base, floor)?,
        })
    }

    #[inline(never)]
    fn rarer_common_step(&mut self, op: &Op, run: &Fused, base: usize, floor: usize) -> Option<Word> {
        let (height, operand) = (self.stack.len(), |m: &Self, place: usize| m.fetch(&run.sources[place], base));
        match *op {
            Op::Jump(target) | Op::Loop(target) => return Some(onward(target)),
            Op::Unary(Unary::Not) => return Some(Word::truth(!L::quick_truth(self, operand(self, 0)?)?)),
            Op::Yield
                if self.frames.len() > floor + 1
                    && self.heap.kind(self.frames.last()?.subject) == Some(Kind::Generator) =>
            {
                self.jump(run.after_op?);
                return self.suspend().ok().map(|()| onward(ELSEWHERE));
            }
            Op::Copy(depth) => Word::of(&self.stack[height - 1 - usize::from(depth)])?.push_onto(&mut self.stack),
            Op::Bury(depth) => {
                (height - 1 - usize::from(depth)..height - 1).rev().for_each(|at| self.stack.swap(at, at + 1))
            }
            Op::SetAttribute(name) => {
                L::set_quick_field(self, operand(self, 1)?, name, operand(self, 0)?)?;
                self.stack.truncate(height - usize::from(run.pops));
            }
            Op::LoadCell(slot) => {
                let cell = self.heap.of_kind(self.stack[base + slot as usize], Kind::Cell)?;
                return Word::of(&cell.content()).filter(|content| content.tag != Tag::Unbound);
            }
            Op::Build(kind, count @ 0..64) => {
                let built = self.heap.add(kind, Value::Unbound, Value::Unbound, &self.stack[height - count as usize..]);
                self.stack.truncate(height - count as usize);
                self.fuel -= i64::from(count) + 4;
                return Some(Word::object(built));
            }
            Op::Attribute(name) => return L::quick_field(self, operand(self, 0)?, name),
            Op::StoreCell(slot) => {
                let (value, cell) = (
                    Word::of(self.stack.last()?)?,
                    self.heap.such(self.stack[base + slot as usize], |kind| kind == Kind::Cell)?,
                );
                self.heap.get_mut(cell)?.set_content(value.value());
                self.stack.truncate(height - 1);
            }
            _ => return None,
        }
        Some(onward(run.next))
    }

    /// Enters a plain function in place of the top `pops` values. Its defaults follow the `arguments`.
    #[inline(always)]
    pub fn quick_enter(&mut self, run: &Fused, pops: usize, function: Ref, arguments: &[Word]) -> Option<Word> {
        let function = self.heap.get(function);
        let (id, base) = (function.code()?, self.stack.len() - pops);
        let code = self.program.code(id);
        let signature = &code.signature;
        let is_plain = !code.is_generator && code.cells.is_empty() && !signature.has_rest && !signature.has_keywords;
        let after_call = run.after_op.filter(|_| is_plain && self.frames.len() <= MOST_FRAMES)?;
        self.stack.truncate(base);
        arguments.iter().for_each(|argument| argument.push_onto(&mut self.stack));
        function.items[arguments.len()..signature.named].iter().for_each(|&default| self.stack.push(default));
        (signature.named..code.slot_names.len()).for_each(|_| self.stack.push(Value::Unbound));
        for (&slot, &cell) in code.captures.iter().zip(&function.items[signature.named..]) {
            self.stack[base + slot as usize] = cell;
        }
        self.jump(after_call);
        self.frames.push(Frame { code: id, pc: 0, base, role: FrameRole::Call, subject: Value::Unbound });
        Some(onward(ELSEWHERE))
    }
}
