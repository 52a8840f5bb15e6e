//! One instruction.

use super::{CallArgs, FrameRole, Machine};
use crate::vm::bytecode::{Code, Op, Slot};
use crate::vm::values::{Kind, Object, Run, Shape, Stop, Str, Value, refuse};
use crate::vm::{Language, Mistake};

/// What an instruction means to the loop that runs it.
pub(crate) enum Flow {
    Onward,
    /// A loop or a tail call has come round.
    Lap,
    /// A symbol is on top of the stack.
    Deal,
}

impl<L: Language> Machine<'_, L> {
    /// Runs one instruction. An exception is given to a frame above the first `floor`, if one catches it.
    #[inline]
    pub fn advance(&mut self, floor: usize) -> Run<Flow> {
        self.execute().or_else(|stop| self.unwind(stop, floor).map(|()| Flow::Onward))
    }

    pub fn jump(&mut self, target: u32) {
        if let Some(frame) = self.frames.last_mut() {
            frame.pc = target;
        }
    }

    /// Pushes a result, unless a new frame is going to.
    #[inline]
    pub fn give(&mut self, result: Value) {
        if result.is_bound() {
            self.stack.push(result);
        }
    }

    pub fn top(&self) -> Value {
        self.stack.last().copied().unwrap_or_default()
    }

    /// The top `N` values, deepest first.
    #[inline]
    pub fn operands<const N: usize>(&mut self) -> [Value; N] {
        let start = self.stack.len() - N;
        let operands = std::array::from_fn(|place| self.stack[start + place]);
        self.stack.truncate(start);
        operands
    }

    /// Replaces the top `N` values by what `operation` makes of them.
    #[inline]
    pub fn apply<const N: usize>(&mut self, operation: impl FnOnce(&mut Self, [Value; N]) -> Run<Value>) -> Run<()> {
        let operands = self.operands();
        operation(self, operands).map(|result| self.give(result))
    }

    #[inline]
    fn execute(&mut self) -> Run<Flow> {
        let Some(frame) = self.frames.last_mut() else { return refuse("the program has ended") };
        let (code, base) = (self.program.code(frame.code), frame.base);
        let op = &code.ops[frame.pc as usize];
        frame.pc += 1;
        self.fuel -= 1;
        let at = |slot: Slot| base + slot as usize;
        match *op {
            Op::Push(value) => self.stack.push(value),
            Op::Pop => drop(self.stack.pop()),
            Op::Load(slot) => match self.stack[at(slot)] {
                doubtful @ (Value::Unbound | Value::Unknown(_)) => self.push_doubtful(doubtful, code, slot)?,
                value => self.stack.push(value),
            },
            Op::Store(slot) => self.store_local(at(slot))?,
            Op::StoreTemporary(slot) => self.stack[at(slot)] = self.pop(),
            Op::LoadGlobal(global) => self.apply(|machine, []| machine.global(global))?,
            Op::Jump(target) => self.jump(target),
            Op::Loop(target) => {
                self.charge(0)?;
                self.jump(target);
                return Ok(Flow::Lap);
            }
            Op::JumpUnless(target) => {
                let test = self.pop();
                if !L::truth(self, test)? {
                    self.jump(target);
                }
            }
            Op::Branch { otherwise, end, gives_value } => self.branch(otherwise, end, gives_value)?,
            Op::Shortcut { on, end } => self.shortcut(on, end)?,
            Op::Return => self.finish_frame()?,
            Op::Yield => self.suspend()?,
            Op::Deal => return Ok(Flow::Deal),
            op @ (Op::Copy(_)
            | Op::Bury(_)
            | Op::LoadRaw(_)
            | Op::LoadCell(_)
            | Op::StoreCell(_)
            | Op::Renew(_)
            | Op::StoreGlobal(_)
            | Op::Tunable(_)
            | Op::Returned
            | Op::Statement(_)
            | Op::Ask
            | Op::Choose
            | Op::Refuse(_)
            | Op::MakeFunction(_)) => self.execute_rare(op, code, base)?,
            op => return L::execute(self, op, base),
        }
        Ok(Flow::Onward)
    }

    /// Kept apart so that the common instructions need only a small stack frame.
    #[inline(never)]
    fn execute_rare(&mut self, op: Op, code: &Code, base: usize) -> Run<()> {
        let at = |slot: Slot| base + slot as usize;
        match op {
            Op::Copy(depth) => self.stack.push(self.stack[self.stack.len() - 1 - depth as usize]),
            Op::Bury(depth) => {
                let start = self.stack.len() - 1 - depth as usize;
                self.stack[start..].rotate_right(1);
            }
            Op::LoadRaw(slot) => self.stack.push(self.stack[at(slot)]),
            Op::LoadCell(slot) => {
                let cell = self.known(self.stack[at(slot)])?;
                self.push_variable(self.heap.object(cell).map_or(Value::Unbound, Object::content), code, slot)?;
            }
            Op::StoreCell(slot) => self.store_cell(self.stack[at(slot)])?,
            Op::Renew(slot) => self.stack[at(slot)] = self.heap.new_cell(Value::Unbound),
            Op::StoreGlobal(global) => {
                let value = self.pop();
                self.set_global(global, value)?;
            }
            Op::Tunable(name) => self.apply(|machine, [written]| machine.tuned(name, written))?,
            Op::Returned => self.apply(|machine, [ended]| Ok(machine.returned(ended)))?,
            Op::Statement(index) => self.apply(|machine, []| machine.begin_statement(index))?,
            Op::Ask => self.ask()?,
            Op::Choose => self.apply(|machine, []| machine.choose_option())?,
            Op::Refuse(message) => return refuse(self.heap.text(message)),
            Op::MakeFunction(id) => {
                let code = self.program.code(id);
                self.gather(code.signature.named + code.captures.len(), |machine, parts| {
                    machine.charge(parts.len() + 4)?;
                    Ok(Value::Ref(machine.heap.add(Kind::Function, Value::Int(id.into()), Value::Unbound, parts)))
                })?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn gather(&mut self, count: usize, build: impl FnOnce(&mut Self, &[Value]) -> Run<Value>) -> Run<()> {
        let parts: smallvec::SmallVec<[Value; 8]> = self.stack.drain(self.stack.len() - count..).collect();
        build(self, &parts).map(|built| self.give(built))
    }

    /// An unknown may stand for a write that didn't happen, and so for no value at all.
    #[cold]
    fn push_doubtful(&mut self, value: Value, code: &Code, slot: Slot) -> Run<()> {
        if let Value::Unknown(unknown) = value
            && value.anonymous().is_none()
            && !code.is_library
            && code.may_be_read_unbound(slot)
        {
            self.risk(unknown.derived(Shape::Plain))?;
        }
        self.push_variable(value, code, slot)
    }

    fn push_variable(&mut self, value: Value, code: &Code, slot: Slot) -> Run<()> {
        if !value.is_bound() {
            let name = self.heap.text(code.slot_names[slot as usize]);
            return Err(L::error_for(Mistake::Unassigned(name)).into());
        }
        self.stack.push(value);
        Ok(())
    }

    #[inline]
    fn store_local(&mut self, place: usize) -> Run<()> {
        let value = self.pop();
        self.stack[place] = if self.is_frame_speculative() { self.blur(self.stack[place], value)? } else { value };
        Ok(())
    }

    fn store_cell(&mut self, cell: Value) -> Run<()> {
        let mut value = self.pop();
        let Value::Ref(cell) = self.known(cell)? else { return Ok(()) };
        if self.speculation_over(cell).is_some() {
            self.allow_write(Some(cell))?;
            value = self.blur_shared(self.heap.get(cell).content(), value)?;
        }
        self.heap.get_mut(cell).ok_or(Stop::Thaw(cell))?.set_content(value);
        Ok(())
    }

    #[inline]
    pub fn global(&mut self, index: u32) -> Run<Value> {
        let global = &self.program.globals[index as usize];
        let builtin = global.builtin.map(|builtin| self.globals[builtin as usize]);
        match (self.globals[index as usize], builtin) {
            (Value::Unbound, None | Some(Value::Unbound)) => L::undefined_global(self, global),
            (Value::Unbound, Some(value)) | (value, _) => Ok(value),
        }
    }

    pub fn set_global(&mut self, global: u32, value: Value) -> Run<()> {
        self.allow_write(None)?;
        if self.plan.constant_globals.get(global as usize) == Some(&true) {
            return Err(Stop::ThawGlobal(global).into());
        }
        self.globals[global as usize] = self.blur_shared(self.globals[global as usize], value)?;
        Ok(())
    }

    fn tuned(&mut self, name: Str, written: Value) -> Run<Value> {
        match self.program.overrides.get(&name) {
            Some(&code) => self.enter(code, None, &CallArgs::of(&[written]), FrameRole::Call, Value::Unbound),
            None => Ok(written),
        }
    }
}
