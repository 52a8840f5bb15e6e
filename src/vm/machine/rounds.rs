//! A game's long loop, whose rounds may be independent copies of each other.
//!
//! The loop forgets how far it has come. It pauses at its head, and then either goes round or is left. Whether the rounds
//! are in truth alike is judged from the states that this gives.

use super::{Machine, Turn};
use crate::exact::fraction;
use crate::vm::Language;
use crate::vm::values::{Cause, Kind, Origin, Run, Shape, Unknown, Value, need};

/// A shorter loop is followed round by round.
const FEWEST_ROUNDS: i64 = 1_000;

impl<L: Language> Machine<'_, L> {
    /// Takes the place of asking `iterator` for an item, if it is such a loop's. The loop ends at `end`.
    pub fn next_round(&mut self, iterator: Value, end: u32) -> Run<bool> {
        let Some(walker) = self.heap.such(iterator, |kind| kind == Kind::Iterator) else { return Ok(false) };
        let (held, origin) = (self.heap.get(walker), Origin(self.site().0).summed());
        let bounds = self.heap.of_kind(held.walked(), Kind::Range).map(|range| range.bounds());
        let (item, count, is_at_head) = match (bounds, held.walked(), &held.items[..]) {
            (Some([Value::Int(start), Value::Int(stop), Value::Int(1)]), ..)
                if held.cursor() == Value::Int(0)
                    && stop.saturating_sub(start) >= FEWEST_ROUNDS
                    && self.can_pause()
                    && self.program.decision.is_none()
                    && !self.plan.keeps(origin) =>
            {
                (Unknown::new(Cause::Forgotten, origin, Shape::Number), stop.saturating_sub(start), false)
            }
            (_, Value::Unknown(item), &[Value::Int(count)]) => (item, count, held.cursor() == Value::Int(1)),
            _ => return Ok(false),
        };
        if !self.can_pause() || item.origin != origin {
            return need(item);
        }
        let walker = self.edit(walker)?;
        walker.set_walked(Value::Unknown(item));
        walker.set_cursor(Value::Int((!is_at_head).into()));
        walker.items = vec![Value::Int(count)];
        self.turn = Some(if is_at_head { Turn::Round } else { Turn::Head { origin, count: count as u64 } });
        if !is_at_head {
            self.jump(self.frames[self.frames.len() - 1].pc - 1);
        } else if self.oracle.choose(2, |_| fraction(1u8, 2u8))? == 0 {
            self.stack.push(Value::Unknown(item));
        } else {
            self.jump(end);
        }
        Ok(true)
    }
}
