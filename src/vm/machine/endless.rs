//! Watching for deals, and loops that deal for so long that they are taken never to end.

use super::{Keep, Machine, Trust};
use crate::vm::Language;
use crate::vm::values::{Cause, Kind, Run, Shape, Value};

/// The fewest rounds of such a loop.
const ENDLESS_ROUNDS: i64 = 10_000;

impl<L: Language> Machine<'_, L> {
    pub fn begin_watching(&mut self) -> Value {
        self.marks.is_watching = true;
        Value::None
    }

    pub fn run_again(&mut self) -> Value {
        let is_own = |code| !self.program.code(code).is_library;
        self.assumptions.extend(
            self.program.statements.iter().rfind(|it| is_own(it.code)).map(|last| (Trust::RunAgain, last.site)),
        );
        Value::None
    }

    /// The start and the step of a new iterator's range, if that is taken to be endless.
    ///
    /// The start is unknown. If a deal turns out to need it, the loop is run as it is written.
    pub fn endless_count(&mut self, iterator: Value) -> Option<[Value; 2]> {
        let walker = self.heap.of_kind(iterator, Kind::Iterator).filter(|walker| walker.cursor() == Value::Int(0))?;
        let bounds @ [start, _, step] = self.heap.of_kind(walker.walked(), Kind::Range)?.bounds();
        let [first, stop, stride] = bounds.map(|part| i128::from(part.as_int().unwrap_or(1)));
        let counter = self.unknown_here(Cause::Forgotten, Shape::Number);
        let is_read = self.plan.kept.get(&counter.origin) == Some(&Keep::Needed);
        let is_long = (stop - first + stride - stride.signum()) / stride >= ENDLESS_ROUNDS.into();
        (self.marks.is_watching && !is_read && is_long).then(|| {
            self.assume(Trust::Endless);
            [if self.dice.is_some() { start } else { Value::Unknown(counter) }, step]
        })
    }

    /// Whether a loop that goes on while its count is below `limit` is taken to be endless.
    pub fn is_endless(&mut self, limit: Value) -> Run<bool> {
        let limit = if self.marks.is_watching { self.known(limit)? } else { return Ok(false) };
        let is_endless = limit.is_number() && self.double(limit) >= ENDLESS_ROUNDS as f64;
        if is_endless {
            self.assume(Trust::Endless);
        }
        Ok(is_endless)
    }
}
