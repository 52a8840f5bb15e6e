//! Writes a game's counters. A snapshot holds only what the game reads of each, and the rest is carried beside it.

use super::Encoder;
use super::encode::Queued;
use super::place::Place;
use super::wire::tag;
use crate::randomiser::Sum;
use crate::vm::Language;
use crate::vm::machine::{Counting, Machine};
use crate::vm::values::{Beyond, Cause, Kind, Shape, Unknown, Value};

impl Encoder<'_> {
    /// What is kept of a value at a place that has no outline.
    pub(super) fn counted(&mut self, m: &Machine<impl Language>, value: Value, place: Place) -> Value {
        if !m.program.is_game {
            return value;
        }
        match (m.plan.counting.get(&place.origin), m.settled(value)) {
            (Some(Counting::Blind), known)
                if !matches!(known, Value::Bool(_)) && m.ending_of(known).is_none() && m.sum_of(value).is_some() =>
            {
                Value::Unknown(Unknown::new(Cause::Forgotten, place.origin.summed(), Shape::Number))
            }
            (Some(Counting::Shifted), known @ Value::Int(number)) => {
                self.least_plain = Some(self.least_plain.map_or(number, |least| least.min(number)));
                Beyond::shifted(place.origin.shifted(), number)
                    .filter(|_| self.shifts_plain)
                    .map_or(known, Value::Beyond)
            }
            (_, known) => known,
        }
    }

    /// Writes what is `kept` of `value`, as a counter if that is less than all of a game's number.
    pub(super) fn number(&mut self, m: &Machine<impl Language>, value: Value, kept: Value, place: Place) {
        let is_counter = m.program.is_game && matches!(kept, Value::Unknown(_) | Value::Beyond(_));
        self.counter(is_counter.then(|| m.sum_of(value)).flatten(), |encoder| encoder.value(m, kept, place));
    }

    /// With a `sum`, what `write` writes is what is known of the state's next counter.
    pub(super) fn counter(&mut self, sum: Option<Sum>, write: impl FnOnce(&mut Self)) {
        let start = self.out.0.len();
        write(self);
        let Some(sum) = sum else { return };
        let mut object = super::wire::SnapshotWriter(vec![Kind::Sum as u8]);
        object.tagged(tag::INT, 2 * Sum::default().numeral as u64);
        object.0.extend(self.out.0.drain(start..));
        object.number(3);
        for item in [0, self.carried.len() as u64, 1] {
            object.tagged(tag::INT, 2 * item);
        }
        self.carried.push(sum);
        self.queue.push(Queued::Written(object.0));
        self.out.tagged(tag::SEALED, 2 * self.queue.len() as u64 - 1);
    }
}
