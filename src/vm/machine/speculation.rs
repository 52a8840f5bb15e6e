//! Going on without a value.
//!
//! A branch on an unknown is run both ways *speculatively*: every write to something older
//! leaves an unknown instead. The result covers both arms, so the condition is needed only if one
//! of those unknowns is, or if an arm does more than write: raises, yields or leaves a loop.

use super::execute::Flow;
use super::{Frame, FrameRole, Keep, Machine, Trust};
use crate::vm::Language;
use crate::vm::bytecode::Op;
use crate::vm::values::{Cause, Kind, Object, Ref, Run, Shape, Stop, Unknown, Value, need};

/// The most steps that are spent on avoiding one condition.
const SPECULATION_STEPS: i64 = 200_000;

/// The most choices in a speculation. More suggest that the arms are the randomiser itself.
const SPECULATION_CHOICES: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Speculation {
    condition: Unknown,
    /// Objects from here on were made in the speculation, and may be written freely.
    first_own: Ref,
    /// The same for frames.
    depth: usize,
    least_fuel: i64,
    most_choices: usize,
    /// Whether a write has lost anything that was known.
    has_blurred: bool,
    /// In a trial, globals and the objects before this one may not be written at all.
    first_writable: Option<Ref>,
    /// Present if the code surely runs, and is only kept from writing. It may write to the rows from this one on.
    first_writable_row: Option<Ref>,
}

impl<L: Language> Machine<'_, L> {
    /// Runs `work`. If it needs an unknown before it has had any effect, gives that unknown.
    #[inline]
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Run<T>) -> Run<Result<T, Unknown>> {
        let effects = self.effects;
        work(self).map(Ok).or_else(|stop| match *stop {
            Stop::Need(unknown) if effects == self.effects && !self.may_hide_code(unknown) => Ok(Err(unknown)),
            _ => Err(stop),
        })
    }

    /// Whether an operation on `unknown` could be running a special method or a property that changes something.
    pub fn may_hide_code(&self, unknown: Unknown) -> bool {
        self.program.has_acting_hooks && unknown.shape == Shape::Any && unknown.cause != Cause::Unmodelled
    }

    /// Declares that, for some values of `unknown`, the operation in progress would raise.
    pub fn risk(&mut self, unknown: Unknown) -> Run<()> {
        let unknown = if unknown.cause == Cause::Ending { unknown.derived(unknown.shape) } else { unknown };
        match (unknown.cause, self.plan.kept.get(&unknown.origin)) {
            _ if unknown.shape == Shape::Alien => Ok(()),
            _ if self.is_guarded() || self.may_hide_code(unknown) => need(unknown),
            (Cause::Postponed, _) => need(unknown),
            _ if self.dice.is_some() => Ok(()),
            (Cause::Forgotten | Cause::Patterned | Cause::Anonymous, Some(Keep::Waived)) => {
                self.assume(Trust::NoError);
                Ok(())
            }
            (Cause::Forgotten | Cause::Patterned | Cause::Anonymous, _) => Err(Stop::MayRaise(unknown).into()),
            _ => Ok(()),
        }
    }

    /// The condition on which a write to `object` depends, if it is unknown.
    #[inline]
    pub fn speculation_over(&self, object: Ref) -> Option<Unknown> {
        self.speculation.filter(|speculation| object < speculation.first_own).map(|speculation| speculation.condition)
    }

    #[inline]
    pub fn is_frame_speculative(&self) -> bool {
        self.speculation.as_ref().is_some_and(|speculation| self.frames.len() <= speculation.depth)
    }

    /// What a variable holds after a write that may not have happened.
    pub fn blur(&mut self, old: Value, new: Value) -> Run<Value> {
        let Some(speculation) = self.speculation.as_mut().filter(|_| old != new || new.is_veiled()) else {
            return Ok(new);
        };
        if !new.is_bound() {
            return need(speculation.condition);
        }
        // A forgotten list that may have been replaced by part of itself is as unknown as it was.
        let erased =
            |value| self.heap.of_kind(value, Kind::Erased).filter(|list| list.items.is_empty()).map(Object::words);
        if erased(old).is_some() && erased(old) == erased(new) && new.target() >= Some(speculation.first_own) {
            return Ok(old);
        }
        let shape = self.heap.shape(new);
        let shape = if old.is_bound() { self.heap.shape(old).join(shape) } else { shape };
        let blurred =
            Value::Unknown(if let Value::Unknown(old) = old { old } else { speculation.condition }.derived(shape));
        speculation.has_blurred |= blurred != old;
        Ok(blurred)
    }

    /// Ends a trial that writes to an object that is older than it, or with `None` to a global.
    pub fn allow_write(&self, object: Option<Ref>) -> Run<()> {
        match self.speculation.and_then(|speculation| speculation.first_writable) {
            Some(first) if object < Some(first) => Err(Stop::Exhausted.into()),
            _ => Ok(()),
        }
    }

    /// Runs `work` as a *trial*. `None`, and no trace but garbage, unless it returns with no choice and no write to anything older.
    pub fn trial(&mut self, work: impl FnOnce(&mut Self) -> Run<Value>) -> Run<Option<Value>> {
        let (outer, depth, height, taken) = (self.speculation, self.frames.len(), self.stack.len(), self.oracle.taken);
        self.speculation = Some(Speculation {
            condition: self.unknown_here(Cause::Unmodelled, Shape::Any),
            first_own: self.heap.next_ref(),
            depth,
            least_fuel: self.fuel - SPECULATION_STEPS,
            most_choices: taken,
            has_blurred: false,
            first_writable: Some(self.heap.next_ref()),
            first_writable_row: None,
        });
        let result = self.nested(4, |machine| {
            let result = work(machine)?;
            while machine.frames.len() > depth {
                machine.advance_speculatively(depth)?;
            }
            Ok(if result.is_bound() { result } else { machine.pop() })
        });
        self.speculation = outer;
        match result {
            Ok(result) if self.oracle.taken == taken => return Ok(Some(result)),
            Err(stop) if matches!(*stop, Stop::Need(unknown) | Stop::MayRaise(unknown) if unknown.cause.is_curable()) =>
            {
                return Err(stop);
            }
            _ => {}
        }
        self.raised_at = None;
        self.frames.truncate(depth);
        self.stack.truncate(height);
        Ok(None)
    }

    /// The same for a global or a cell. Nothing would later notice that one of those might still be unbound.
    pub fn blur_shared(&mut self, old: Value, new: Value) -> Run<Value> {
        match self.speculation {
            Some(speculation) if !old.is_bound() && speculation.condition.cause.is_curable() => {
                need(speculation.condition)
            }
            _ => self.blur(old, new),
        }
    }

    /// Makes the contents of a container unknown, with room for items like `added`.
    pub fn spoil(&mut self, container: Ref, unknown: Unknown, added: Shape) -> Run<()> {
        self.allow_write(Some(container))?;
        let before = self.heap.get(container).lost().map(|items| items.shape);
        let cause = self.unknown_in(Value::Ref(container)).filter(|own| !own.cause.is_curable()).unwrap_or(unknown);
        let is_empty = self.heap.get(container).kind == Kind::List && self.heap.get(container).items.is_empty();
        self.heap.erase(container, cause);
        let erased = self.heap.get_mut(container).ok_or(Stop::Thaw(container))?;
        if let Some(items) = erased.lost() {
            erased.set_lost(Unknown { shape: if is_empty { added } else { items.shape.join(added) }, ..items });
        }
        if let Some(speculation) = self.speculation.as_mut().filter(|speculation| container < speculation.first_own) {
            speculation.has_blurred |= before != erased.lost().map(|items| items.shape);
        }
        Ok(())
    }

    /// Readies a container for a change that adds `added`. False if its contents are unknown, and so need no change.
    pub fn is_changeable(&mut self, container: Ref, added: &[Value]) -> Run<bool> {
        let (own, condition) = (self.unknown_in(Value::Ref(container)), self.speculation_over(container));
        // A tail is lost to the condition, and knowing that would keep it.
        let has_tail = self.heap.get(container).tail().is_some();
        let Some(unknown) = (if has_tail { condition.or(own) } else { own.or(condition) }) else {
            return Ok(true);
        };
        let shape = match added {
            [] => self.heap.erased_shape(self.heap.get(container)),
            _ => self.heap.common_shape(added.iter().copied()),
        };
        self.spoil(container, unknown, shape).map(|()| false)
    }

    #[inline]
    pub fn branch(&mut self, otherwise: u32, end: u32, gives_value: bool) -> Run<()> {
        let test = self.pop();
        match self.attempt(|machine| L::truth(machine, test))? {
            Ok(true) => {}
            Ok(false) => self.jump(otherwise),
            Err(condition) => return self.both_arms(condition, otherwise, end, gives_value),
        }
        Ok(())
    }

    #[inline(never)]
    fn both_arms(&mut self, condition: Unknown, otherwise: u32, end: u32, gives_value: bool) -> Run<()> {
        let frame = self.frames[self.frames.len() - 1];
        if self.code(&frame).ops[frame.pc as usize..end as usize].iter().any(|op| matches!(op, Op::Return)) {
            return self.both_endings(condition, frame, otherwise);
        }
        self.speculate(condition, |machine| {
            machine.run_region(frame.pc, frame.pc, end)?;
            machine.run_region(otherwise, otherwise, end)?;
            if gives_value { machine.merge_top() } else { Ok(()) }
        })
    }

    /// Runs the rest of the function each way, on copies of its frame, and returns what covers both.
    fn both_endings(&mut self, condition: Unknown, frame: Frame, otherwise: u32) -> Run<()> {
        if !matches!(frame.role, FrameRole::Call | FrameRole::Construct) || self.is_frame_speculative() {
            return need(condition);
        }
        let slots = self.stack[frame.base..].to_vec();
        let loops =
            slots.iter().zip(&self.code(&frame).slot_names).filter(|(_, name)| self.heap.text(**name).is_empty());
        let loops: Vec<Ref> =
            loops.filter_map(|(&slot, _)| self.heap.such(slot, |kind| kind == Kind::Iterator)).collect();
        self.speculate(condition, |machine| {
            for pc in [frame.pc, otherwise] {
                let base = machine.stack.len();
                for &slot in &slots {
                    let is_loop = slot.target().is_some_and(|held| loops.contains(&held));
                    let slot = if is_loop { machine.copy_of(slot)? } else { slot };
                    machine.stack.push(slot);
                }
                let floor = machine.frames.len();
                machine.push_frame(Frame { pc, base, role: FrameRole::Call, ..frame })?;
                while machine.frames.len() > floor {
                    machine.advance_speculatively(floor)?;
                }
            }
            machine.merge_top()
        })?;
        for iterator in loops {
            self.heap.erase(iterator, condition);
        }
        self.finish_frame()
    }

    #[inline]
    pub fn shortcut(&mut self, on: bool, end: u32) -> Run<()> {
        let test = self.pop();
        match self.attempt(|machine| L::truth(machine, test))? {
            Ok(truth) if truth != on => {}
            Ok(_) => {
                self.stack.push(test);
                self.jump(end);
            }
            Err(condition) => {
                let start = self.frames[self.frames.len() - 1].pc;
                self.stack.push(test);
                self.speculate(condition, |machine| {
                    machine.run_region(start, start, end).and_then(|()| machine.merge_top())
                })?;
            }
        }
        Ok(())
    }

    /// A loop over unknown items: runs the body until a pass loses nothing more.
    pub fn unknown_loop(&mut self, item: Unknown, end: u32) -> Run<()> {
        let next = self.frames[self.frames.len() - 1].pc - 1;
        self.speculate(item, |machine| {
            let mut has_blurred = false;
            loop {
                machine.stack.push(Value::Unknown(item));
                machine.run_region(next + 1, next, next)?;
                let Some(speculation) = &mut machine.speculation else { return Ok(()) };
                if !std::mem::replace(&mut speculation.has_blurred, false) {
                    speculation.has_blurred = has_blurred;
                    return Ok(());
                }
                has_blurred = true;
            }
        })?;
        self.jump(end);
        Ok(())
    }

    fn merge_top(&mut self) -> Run<()> {
        let (a, b) = (self.pop(), self.pop());
        let shape = self.heap.shape(a).join(self.heap.shape(b));
        let either = self
            .speculation
            .filter(|_| a != b || a.is_veiled())
            .map(|speculation| Value::Unknown(speculation.condition.derived(shape)));
        self.stack.push(either.unwrap_or(a));
        Ok(())
    }

    fn speculate(&mut self, condition: Unknown, work: impl FnOnce(&mut Self) -> Run<()>) -> Run<()> {
        let (outer, depth) = (self.speculation, self.frames.len());
        self.speculation = Some(Speculation {
            condition,
            first_own: self.heap.next_ref(),
            depth,
            least_fuel: outer.map_or(self.fuel - SPECULATION_STEPS, |outer| outer.least_fuel),
            most_choices: outer.map_or(self.oracle.taken + SPECULATION_CHOICES, |outer| outer.most_choices),
            has_blurred: false,
            first_writable: outer.and_then(|outer| outer.first_writable),
            first_writable_row: None,
        });
        self.effects += 1;
        let result = self.nested(4, work);
        let has_blurred = self.speculation.is_some_and(|speculation| speculation.has_blurred);
        self.speculation = outer.map(|outer| Speculation { has_blurred: outer.has_blurred || has_blurred, ..outer });
        result.or_else(|stop| self.give_up(stop, condition, depth))
    }

    /// Runs `work` so that it can write to nothing older, or if it `writes_rows` only to rows. Otherwise it needs `order`.
    pub fn isolated<T>(&mut self, order: Unknown, writes_rows: bool, work: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        let (outer, depth, first_own) = (self.speculation, self.frames.len(), self.heap.next_ref());
        let outer_rows = outer.map_or(Some(Ref(0)), |outer| outer.first_writable_row);
        self.speculation = Some(Speculation {
            condition: order,
            first_own,
            depth: depth - 1,
            least_fuel: self.fuel - SPECULATION_STEPS,
            most_choices: usize::MAX,
            has_blurred: false,
            first_writable: Some(first_own),
            first_writable_row: outer_rows.filter(|_| writes_rows).or(Some(first_own)),
        });
        self.effects += 1;
        let result = self.nested(4, work);
        self.speculation = outer;
        result.or_else(|stop| self.give_up(stop, order, depth))
    }

    /// Whether the running code is sure to run, and is not one arm of a branch on an unknown.
    pub(super) fn is_certain(&self) -> bool {
        self.speculation.is_none_or(|speculation| speculation.first_writable_row.is_some())
    }

    pub(super) fn may_write_row(&self, row: Ref) -> bool {
        self.speculation
            .is_none_or(|speculation| row >= speculation.first_writable_row.unwrap_or(speculation.first_own))
    }

    /// What a stop inside a speculation means outside it: a lesson stands, and anything else needs the condition.
    fn give_up<T>(&mut self, stop: Box<Stop>, condition: Unknown, depth: usize) -> Run<T> {
        match *stop {
            Stop::Thaw(_) | Stop::ThawGlobal(_) => Err(stop),
            Stop::Need(inner) | Stop::MayRaise(inner) if inner.cause.is_curable() => Err(stop),
            _ => {
                self.raised_at = None;
                self.frames.truncate(depth);
                need(condition)
            }
        }
    }

    /// Runs the top frame from `start` until it comes to `end`. It must not go before `first`, nor leave by another way.
    fn run_region(&mut self, start: u32, first: u32, end: u32) -> Run<()> {
        let depth = self.frames.len();
        let frame = self.frames[depth - 1];
        let ops = &self.code(&frame).ops;
        let last = if let (true, Op::Next { end, .. }) = (end < start, ops[end as usize]) { end } else { end };
        self.jump(start);
        loop {
            let pc = self.frames[depth - 1].pc;
            if self.frames.len() == depth {
                // A loop's own `break` comes to `last`, and is covered by the pass that doesn't happen.
                if pc == end || pc == last {
                    return Ok(());
                }
                if pc < first || pc > last || matches!(ops[pc as usize], Op::Return | Op::Yield | Op::Deal) {
                    return Err(Stop::Exhausted.into());
                }
            }
            self.advance_speculatively(depth)?;
        }
    }

    pub(super) fn advance_speculatively(&mut self, floor: usize) -> Run<()> {
        if self.speculation.is_some_and(|speculation| {
            self.fuel < speculation.least_fuel || self.oracle.taken > speculation.most_choices
        }) {
            return Err(Stop::Exhausted.into());
        }
        match self.advance(floor)? {
            Flow::Deal => Err(Stop::Exhausted.into()),
            _ => Ok(()),
        }
    }

    pub fn copy_of(&mut self, container: Value) -> Run<Value> {
        let Value::Ref(original) = container else { return Ok(container) };
        let items = self.heap.get(original).items.clone();
        self.charge(items.len() + 4)?;
        Ok(self.heap.new_like(original, &items))
    }

    pub fn is_speculating(&self) -> bool {
        self.speculation.is_some()
    }
}
