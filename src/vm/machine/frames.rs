//! Entering and leaving frames: calls, generators and exceptions.

use super::execute::Flow;
use super::{CallArgs, Frame, FrameRole, Machine};
use crate::vm::bytecode::{CodeId, Op};
use crate::vm::values::{Kind, Object, Ref, Run, Stage, Stop, Value, refuse};
use crate::vm::{Language, Mistake};

const DEALS_INSIDE: &str =
    "a deal inside a special method, a key or a callback is not supported\nreturn the deal from a function";

impl<L: Language> Machine<'_, L> {
    /// Pushes a frame for `id`, whose defaults and cells are in `function`. The result is unbound.
    pub fn enter(
        &mut self,
        id: CodeId,
        function: Option<Ref>,
        arguments: &CallArgs,
        role: FrameRole,
        subject: Value,
    ) -> Run<Value> {
        let (code, base) = (self.program.code(id), self.stack.len());
        self.charge(code.slot_names.len() / 4)?;
        self.stack.resize(base + code.slot_names.len(), Value::Unbound);
        L::bind(self, code, function, arguments, base)?;
        for &slot in &code.cells {
            let place = base + slot as usize;
            self.stack[place] = self.heap.new_cell(self.stack[place]);
        }
        let cells = function.map_or(&[][..], |function| &self.heap.get(function).items[code.signature.named..]);
        for (&slot, &cell) in code.captures.iter().zip(cells) {
            self.stack[base + slot as usize] = cell;
        }
        if code.is_generator {
            let generator = self.heap.add(Kind::Generator, Value::Int(id.into()), Value::Int(0), &self.stack[base..]);
            self.stack.truncate(base);
            return Ok(Value::Ref(generator));
        }
        self.push_frame(Frame { code: id, pc: 0, base, role, subject })
    }

    pub fn push_frame(&mut self, frame: Frame) -> Run<Value> {
        if self.frames.len() >= L::MOST_FRAMES {
            return Err(L::error_for(Mistake::TooDeep(L::MOST_FRAMES)).into());
        }
        if let Some(trace) = &mut self.trace {
            let class =
                self.heap.object(frame.subject).filter(|_| trace.is_setting_up && frame.role == FrameRole::Construct);
            let name =
                class.and_then(|made| self.heap.of_kind(made.class(), Kind::Class)).map(|class| class.class_name());
            let is_made =
                matches!(name, Some(Value::Str(name)) if Some(self.heap.text(name)) == self.program.maker.as_deref());
            if is_made || trace.barred.contains(&frame.code) {
                trace.has_arrived = self.speculation.is_none() && !is_made;
                return Err(Stop::Exhausted.into());
            }
            trace.entered.insert(frame.code);
        }
        self.frames.push(frame);
        Ok(Value::Unbound)
    }

    /// Pops the top frame with its slots. A generator's ends with `result`, or is broken if that is unbound.
    pub fn drop_frame(&mut self, result: Value) -> Option<Frame> {
        let frame = self.frames.pop()?;
        self.stack.truncate(frame.base);
        if let Some(generator) = self.heap.such(frame.subject, |kind| kind == Kind::Generator)
            && let Some(generator) = self.heap.get_mut(generator)
        {
            generator.set_stage(if result.is_bound() { Stage::Ended(result) } else { Stage::Broken });
        }
        Some(frame)
    }

    pub fn finish_frame(&mut self) -> Run<()> {
        let result = self.pop();
        let Some(frame) = self.drop_frame(result) else { return Ok(()) };
        match frame.role {
            FrameRole::Call => self.stack.push(result),
            FrameRole::Construct => self.stack.push(frame.subject),
            FrameRole::Folded => self.apply(|machine, []| machine.unfolded(frame.subject, result))?,
            role => self.end_of_generator(role, result)?,
        }
        Ok(())
    }

    pub fn end_of_generator(&mut self, role: FrameRole, result: Value) -> Run<()> {
        let waiting = self.frames.last().map(|frame| self.code(frame).ops[(frame.pc as usize).saturating_sub(1)]);
        match (role, waiting) {
            (FrameRole::Loop, Some(Op::Next { end, .. })) => self.jump(end),
            (FrameRole::Next, _) => return L::past_the_end(self, result),
            _ => self.stack.push(Value::Unbound),
        }
        Ok(())
    }

    /// Goes on with a generator, whose `yield` gives `sent`.
    pub fn resume(&mut self, generator: Ref, role: FrameRole, sent: Value) -> Run<()> {
        let (code, pc) = match (self.heap.get(generator).code(), self.heap.get(generator).stage()) {
            (Some(code), Stage::Paused(pc)) => (code, pc),
            (_, Stage::Broken) => {
                return refuse(
                    "an iterator is used again after an exception has passed through it\ncatch the exception inside the function that it calls",
                );
            }
            (_, Stage::Running) => return Err(L::error_for(Mistake::AlreadyRunning).into()),
            _ => return self.end_of_generator(role, Value::None),
        };
        self.effects += 1;
        self.edit(generator)?;
        self.push_frame(Frame { code, pc, base: self.stack.len(), role, subject: Value::Ref(generator) })?;
        if let Some(paused) = self.heap.get_mut(generator) {
            paused.set_stage(Stage::Running);
            self.stack.append(&mut paused.items);
        }
        self.stack.extend((pc > 0).then_some(sent));
        Ok(())
    }

    pub fn suspend(&mut self) -> Run<()> {
        let item = self.pop();
        let Some(frame) = self.frames.pop() else { return Ok(()) };
        let generator = self.known(frame.subject)?.target().and_then(|generator| self.heap.get_mut(generator));
        let Some(generator) = generator else { return Err(L::error_for(Mistake::StrayYield).into()) };
        generator.set_stage(Stage::Paused(frame.pc));
        generator.items.extend(self.stack.drain(frame.base..));
        self.stack.push(item);
        Ok(())
    }

    pub fn returned(&self, iterator: Value) -> Value {
        match self.heap.of_kind(iterator, Kind::Generator).map(Object::stage) {
            Some(Stage::Ended(result)) => result,
            _ => self.unknown_in(iterator).map_or(Value::None, Value::Unknown),
        }
    }

    /// Runs the frames that `start` pushes to their end, without pausing, and gives the result.
    pub fn complete(&mut self, start: impl FnOnce(&mut Self) -> Run<Value>) -> Run<Value> {
        let (floor, height) = (self.frames.len(), self.stack.len());
        let result = self.nested(4, |machine| {
            let result = start(machine)?;
            if result.is_bound() { Ok(result) } else { machine.run_down_to(floor) }
        });
        if self.frames.len() == floor {
            self.stack.truncate(height);
        }
        result
    }

    /// Runs a call that has pushed its frame above the first `floor`, and gives its result.
    pub fn finish_call(&mut self, floor: usize) -> Run<Value> {
        self.nested(4, |machine| machine.run_down_to(floor))
    }

    fn run_down_to(&mut self, floor: usize) -> Run<Value> {
        self.effects += 1;
        while self.frames.len() > floor {
            L::sprint(self, floor);
            if let Flow::Deal = self.advance(floor)? {
                return refuse(DEALS_INSIDE);
            }
        }
        Ok(self.pop())
    }

    /// Gives an exception to the nearest handler above the first `floor` frames. Other stops leave the frames as they are.
    #[inline(never)]
    pub fn unwind(&mut self, mut stop: Box<Stop>, floor: usize) -> Run<()> {
        if !matches!(*stop, Stop::Raise(_) | Stop::Error(..)) {
            return Err(stop);
        }
        self.raised_at = Some(self.site());
        while let Some(&frame) = self.frames.last().filter(|_| self.frames.len() > floor) {
            let code = self.code(&frame);
            if let Some(handler) = code.handler((frame.pc as usize).saturating_sub(1)) {
                self.stack.truncate(frame.base + code.slot_names.len());
                let exception = L::catch(self, *stop)?;
                self.stack.push(exception);
                self.jump(handler.target);
                return Ok(());
            }
            self.drop_frame(if code.is_library { Value::Unbound } else { Value::None });
            if code.is_generator {
                L::leave_generator(self, code, &mut stop)?;
            }
        }
        Err(stop)
    }

    /// Whether some frame would catch an error raised now.
    pub fn is_guarded(&self) -> bool {
        let handler = |frame: &Frame| self.code(frame).handler((frame.pc as usize).saturating_sub(1));
        self.frames.iter().filter_map(handler).any(|handler| handler.catches_errors)
    }
}
