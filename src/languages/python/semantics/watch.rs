//! Loops that deal for so long that they are taken never to end.

use super::{CallArgs, Keep, Machine, Trust};
use crate::vm::bytecode::Comparison;
use crate::vm::values::{Cause, Kind, Run, Shape, Value};

/// The fewest rounds of such a loop.
const ENDLESS_ROUNDS: i64 = 10_000;

impl Machine<'_> {
    /// Its counter is unknown. If a deal turns out to need that, the loop is run as it is written.
    pub(super) fn endless_iterator(&mut self, source: Value) -> Run<Value> {
        let iterator = self.complete(|machine| machine.iterator(source))?;
        let walked = self.heap.of_kind(iterator, Kind::Iterator).filter(|walker| walker.cursor() == Value::Int(0));
        let range = walked.and_then(|walker| self.heap.such(walker.walked(), |kind| kind == Kind::Range));
        let counter = self.unknown_here(Cause::Forgotten, Shape::Number);
        let is_read = self.plan.kept.get(&counter.origin) == Some(&Keep::Needed);
        let Some(range) = range.filter(|_| self.marks.is_watching && !is_read) else { return Ok(iterator) };
        if self.progression(range)?[2] < ENDLESS_ROUNDS.into() {
            return Ok(iterator);
        }
        self.assume(Trust::Endless);
        let [start, _, step] = self.heap.get(range).bounds();
        let start = if self.dice.is_some() { start } else { Value::Unknown(counter) };
        self.invoke(self.builtin("_count_on"), CallArgs::of(&[start, step]))
    }

    /// The test of `while count < limit`.
    pub(super) fn endless_test(&mut self, op: Comparison, count: Value, limit: Value) -> Run<Value> {
        let limit = if self.marks.is_watching { self.known(limit)? } else { limit };
        if self.marks.is_watching && limit.is_number() && self.double(limit) >= ENDLESS_ROUNDS as f64 {
            self.assume(Trust::Endless);
            return Ok(Value::Bool(true));
        }
        self.comparison(op, count, limit)
    }
}
