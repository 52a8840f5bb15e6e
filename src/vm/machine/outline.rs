//! Operations on counters and lists of which only an [`Outline`](super::Outline) is kept.
//!
//! Each gives a result that holds for every value that the outline covers. Where there is none, it
//! gives an unknown that stands for a [`Wish`], and the outline is refined if that unknown is needed.

use std::cmp::Ordering;

use super::{Machine, Wish};
use crate::vm::Language;
use crate::vm::bytecode::Arithmetic::{self, *};
use crate::vm::bytecode::Relation;
use crate::vm::chance::Linear;
use crate::vm::values::{Beyond, Cause, Origin, Ref, Run, Shape, Unknown, Value, need};

fn offset(value: Value) -> Option<i64> {
    if let Value::Beyond(counter) = value { counter.offset() } else { None }
}

impl<L: Language> Machine<'_, L> {
    pub(super) fn wish(&mut self, outlined: Origin, wish: Wish, shape: Shape) -> Unknown {
        let origin = match wish {
            Wish::Further(_) => outlined.whole().child(0),
            Wish::Modulus(modulus) => outlined.whole().child(1).child(modulus),
            Wish::Tail(length) => outlined.whole().child(2).child(length),
            Wish::Name(place) => outlined.whole().child(3).child(place as u32),
        };
        self.wishes.insert(origin, (outlined, wish));
        Unknown::new(Cause::Forgotten, origin, shape)
    }

    /// One side must be a [`Beyond`]. `None` if the result has no outline.
    pub fn outlined_binary(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Option<Value>> {
        if offset(a).or(offset(b)).is_some() {
            return self.shifted_binary(op, a, b);
        }
        let (counter, other, is_left) = match (a, b) {
            (_, Value::Beyond(divisor)) if matches!(op, Div | FloorDiv | Mod) => {
                let is_safe = self.heap.shape(a) == Shape::Number && divisor.edge * f32::from(divisor.step) > 0.0;
                return Ok(is_safe.then(|| Value::Unknown(divisor.unknown())));
            }
            (Value::Beyond(counter), other) => (counter, self.look(other)?, true),
            (other, Value::Beyond(counter)) => (counter, self.look(other)?, false),
            _ => return Ok(None),
        };
        if let Some(known) =
            other.as_int().filter(|known| !counter.is_real && op != Div && known.abs() <= i32::MAX.into())
        {
            return Ok(self.integer_step(op, counter, known, is_left));
        }
        // Rounding never reverses an order, so the edge's result bounds every other.
        let (edge, known) = (f64::from(counter.edge), self.double(other));
        let (edge, is_reversed) = match op {
            _ if !matches!(other, Value::Int(_) | Value::Float(..)) => return Ok(None),
            Add => (edge + known, false),
            Sub if is_left => (edge - known, false),
            Sub => (known - edge, true),
            Mult if known != 0.0 => (edge * known, known < 0.0),
            Div if known != 0.0 => (edge / known, known < 0.0),
            _ => return Ok(None),
        };
        Ok(Beyond::real(counter.origin, edge, counter.rises() != is_reversed).map(Value::Beyond))
    }

    fn shifted_binary(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Option<Value>> {
        let (a, b) = if op == Add && offset(a).is_none() { (b, a) } else { (a, b) };
        let (Value::Beyond(counter), Some(own), Add | Sub) = (a, offset(a), op) else { return Ok(None) };
        if let Some(other) = offset(b) {
            return Ok((op == Sub).then_some(Value::Int(own - other)));
        }
        let moved = |step: i64| if op == Add { own.checked_add(step) } else { own.checked_sub(step) };
        Ok(self.look(b)?.as_int().and_then(|step| Beyond::shifted(counter.origin, moved(step)?)).map(Value::Beyond))
    }

    fn integer_step(&mut self, op: Arithmetic, counter: Beyond, known: i64, is_left: bool) -> Option<Value> {
        let (edge, step, mut divisor) = (counter.edge as i64, i64::from(counter.step), counter.divisor);
        let (edge, step) = match op {
            Add => (edge + known, step),
            Sub if is_left => (edge - known, step),
            Sub => (known - edge, -step),
            Mult if known == 0 => return Some(Value::Int(0)),
            Mult => (edge * known, step * known),
            BitAnd if known > 0 && (known + 1).count_ones() == 1 => {
                return self.integer_step(Mod, counter, known + 1, true);
            }
            Mod if known > 0 && step % known == 0 => return Some(Value::Int(edge.rem_euclid(known))),
            Mod if known > 0 => {
                let modulus = u32::try_from(known * i64::from(divisor)).ok()?;
                return Some(Value::Unknown(self.wish(counter.origin, Wish::Modulus(modulus), Shape::Number)));
            }
            FloorDiv if known > 0 => {
                divisor = divisor.saturating_mul(known.try_into().unwrap_or(u8::MAX));
                (edge.div_euclid(known), if step % known == 0 { step / known } else { step.signum() })
            }
            _ => return None,
        };
        Beyond::integer(counter.origin, edge, step).map(|result| Value::Beyond(Beyond { divisor, ..result }))
    }

    /// How `counter` compares with `other`, for `op`. `None` if `other` is not a number that can be compared with it.
    pub fn outlined_order(&mut self, op: Relation, counter: Beyond, other: Value) -> Run<Option<Ordering>> {
        let counter = match counter.offset() {
            // A game's base is never negative.
            Some(_) if self.program.is_game && offset(other).is_none() => Beyond { step: 1, ..counter },
            Some(own) => return Ok(offset(other).map(|other| own.cmp(&other))),
            None => counter,
        };
        let (edge, far) = (f64::from(counter.edge), if counter.rises() { Ordering::Greater } else { Ordering::Less });
        let (other, mut more) = (self.open_unless_linear(other)?, 0);
        let is_clear = if Linear::of(&self.heap, other).is_some() {
            let (nearer, edge) =
                if counter.rises() { (Relation::Lt, edge.floor()) } else { (Relation::Gt, edge.ceil()) };
            L::relation(self, nearer, other, Value::Int(edge as i64))?
        } else if matches!(other, Value::Int(_) | Value::Bool(_) | Value::Float(..)) && self.double(other).abs() < 1e15
        {
            let gap = (self.double(other) - edge) * f64::from(counter.step.signum());
            if !counter.is_real {
                more = (gap / f64::from(counter.step).abs()) as u32;
            }
            let includes_edge =
                if counter.rises() { [Relation::GtE, Relation::Lt] } else { [Relation::LtE, Relation::Gt] };
            let is_skipped = matches!(op, Relation::Eq | Relation::NotEq)
                && !counter.is_real
                && gap % f64::from(counter.step) != 0.0;
            gap < 0.0 || gap == 0.0 && includes_edge.contains(&op) || is_skipped
        } else {
            let is_unlike =
                matches!(other, Value::None | Value::Str(_)) && matches!(op, Relation::Eq | Relation::NotEq);
            return Ok(is_unlike.then_some(far));
        };
        if is_clear { Ok(Some(far)) } else { need(self.wish(counter.origin, Wish::Further(more), Shape::Number)) }
    }

    /// The known end of a string that keeps only that, with the origin of its outline.
    pub fn ending_of(&self, text: Value) -> Option<(&str, Origin)> {
        let Value::Unknown(unknown @ Unknown { cause: Cause::Ending, .. }) = self.settled(text) else { return None };
        Some((self.heap.text(unknown.name), unknown.origin))
    }

    /// Such a string with `more` after it.
    pub fn extended_ending(&mut self, text: Value, more: Value) -> Run<Option<Value>> {
        let Value::Unknown(unknown @ Unknown { cause: Cause::Ending, .. }) = text else { return Ok(None) };
        let more = match self.open_unless_linear(more)? {
            Value::Str(more) => more,
            Value::Unknown(lost) if lost.cause.is_curable() => return need(lost),
            _ => return Ok(None),
        };
        let ending = [self.heap.text(unknown.name), self.heap.text(more)].concat();
        self.allow_size(ending.len())?;
        Ok(Some(Value::Unknown(Unknown { name: self.heap.intern(&ending), ..unknown })))
    }

    /// The last `count` characters of such a string.
    pub fn last_characters(&mut self, text: Value, count: usize) -> Option<Value> {
        let (ending, origin) = self.ending_of(text)?;
        Some(match ending.chars().count().checked_sub(count) {
            Some(skipped) => self.heap.string(&ending.chars().skip(skipped).collect::<String>()),
            None => Value::Unknown(self.wish(origin, Wish::Tail(count.try_into().unwrap_or(u32::MAX)), Shape::Text)),
        })
    }

    /// The length of a list that keeps only its tail.
    #[inline]
    pub fn outlined_length(&self, list: Value) -> Option<Value> {
        self.heap.object(list)?.tail().map(|(length, _)| length)
    }

    /// The last `count` items of such a list. An error is what they depend on.
    pub fn last_items(&mut self, list: Value, count: usize) -> Option<Result<Vec<Value>, Unknown>> {
        let (length, tail) = self.heap.object(list)?.tail()?;
        let Value::Beyond(length) = self.settled(length) else { return None };
        Some(match tail.len().checked_sub(count) {
            Some(first) => Ok(tail[first..].to_vec()),
            None => Err(self.wish(length.origin, Wish::Tail(count.try_into().unwrap_or(u32::MAX)), Shape::Plain)),
        })
    }

    pub fn append_to_tail(&mut self, list: Ref, length: Value, added: &[Value]) -> Run<()> {
        let length = L::binary(self, Add, length, Value::count(added.len()))?;
        let shape = added
            .iter()
            .fold(self.heap.item_shape(self.heap.get(list)), |shape, &item| shape.join(self.heap.shape(item)));
        let list = self.edit(list)?;
        list.items[0] = length;
        list.items.extend_from_slice(added);
        if let Some(lost) = list.lost() {
            list.set_lost(Unknown { shape, ..lost });
        }
        Ok(())
    }
}
