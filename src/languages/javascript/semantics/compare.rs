//! Equality and order.

use super::{Hint, Machine, is_nullish};
use crate::vm::bytecode::Relation::{self, *};
use crate::vm::machine::holds;
use crate::vm::values::{Run, Shape, Value, need};

/// A draw with no more values than this is opened when it is compared. Narrowing it would make more states than it saves.
const MOST_OPENED: i64 = 16;

impl Machine<'_> {
    /// The operator as an expression, whose result may be unknown.
    #[inline]
    pub fn comparison(&mut self, op: Relation, a: Value, b: Value) -> Run<Value> {
        if let (Value::Int(a), Value::Int(b), Lt | LtE | Gt | GtE | Eq | NotEq) = (a, b, op) {
            return Ok(Value::Bool(holds(op, Some(a.cmp(&b)))));
        }
        let answer = self.attempt(|m| match op {
            Eq | NotEq => m.relation(op, a, b),
            Is | IsNot => Ok(m.is_loosely_equal(a, b)? == (op == Is)),
            In | NotIn => m.has(b, a),
            _ => m.is_in_order(op, a, b),
        })?;
        Ok(answer.map_or_else(|unknown| Value::Unknown(unknown.derived(Shape::Number)), Value::Bool))
    }

    fn is_in_order(&mut self, op: Relation, a: Value, b: Value) -> Run<bool> {
        let (a, b) = (self.primitive(a, Hint::Number)?, self.primitive(b, Hint::Number)?);
        self.coerced_relation(op, a, b)
    }

    /// Two primitives are compared as numbers, unless both are strings.
    fn coerced_relation(&mut self, op: Relation, a: Value, b: Value) -> Run<bool> {
        if [a, b].iter().all(|&side| self.heap.shape(side) == Shape::Text) {
            return self.relation(op, a, b);
        }
        let (a, b) = (self.numeric(a)?, self.numeric(b)?);
        self.relation(op, a, b)
    }

    fn is_loosely_equal(&mut self, a: Value, b: Value) -> Run<bool> {
        let (a, b) = (self.revealed(a)?, self.revealed(b)?);
        for side in [a, b] {
            if let (Value::Unknown(unknown), true) = (side, self.heap.shape(side) > Shape::Text) {
                return need(unknown);
            }
        }
        if is_nullish(a) || is_nullish(b) {
            return Ok(is_nullish(a) && is_nullish(b));
        }
        if [a, b].iter().all(|side| matches!(side, Value::Ref(_) | Value::Native(_) | Value::Module(_))) {
            return Ok(a == b);
        }
        let (a, b) = (self.primitive(a, Hint::Default)?, self.primitive(b, Hint::Default)?);
        self.coerced_relation(Eq, a, b)
    }

    /// Opens a draw that may be neither a number nor a string.
    pub fn revealed(&mut self, value: Value) -> Run<Value> {
        if self.heap.shape(value) > Shape::Text { self.look(value) } else { Ok(value) }
    }

    /// `===` and `!==`, or the order of two numbers or two strings.
    pub fn relation(&mut self, op: Relation, a: Value, b: Value) -> Run<bool> {
        let (mut a, mut b) = (self.revealed(a)?, self.revealed(b)?);
        if matches!(op, Eq | NotEq)
            && let Some(is_same) = self.evident_equality(a, b)
        {
            return Ok(is_same == (op == Eq));
        }
        for side in [&mut a, &mut b] {
            if self.uniform(*side).is_some_and(|(_, low, high)| high - low < MOST_OPENED) {
                *side = self.look(*side)?;
            }
        }
        if [a, b].iter().any(|&side| matches!(self.settled(side), Value::Bool(_))) && matches!(op, Eq | NotEq) {
            return Ok((self.known(a)? == self.known(b)?) == (op == Eq));
        }
        if let Some(answer) = self.uncertain_relation(op, a, b)? {
            return Ok(answer);
        }
        Ok(match (self.known(a)?, self.known(b)?) {
            (Value::Str(a), Value::Str(b)) => {
                holds(op, Some(self.heap.text(a).encode_utf16().cmp(self.heap.text(b).encode_utf16())))
            }
            (a, b) if matches!(op, Eq | NotEq) && (matches!(a, Value::Bool(_)) || matches!(b, Value::Bool(_))) => {
                (a == b) == (op == Eq)
            }
            (a, b) if a.is_number() && b.is_number() => holds(op, self.double(a).partial_cmp(&self.double(b))),
            (a, b) => (a == b) == (op == Eq),
        })
    }

    /// Whether `a === b`, if that shows without opening a draw or reading an object.
    fn evident_equality(&self, a: Value, b: Value) -> Option<bool> {
        let is_atom = |value| is_nullish(value) || matches!(value, Value::Ref(_) | Value::Native(_) | Value::Module(_));
        let (a, b) = (self.settled(a), self.settled(b));
        match (self.heap.shape(a), self.heap.shape(b)) {
            _ if is_atom(a) && is_atom(b) || matches!((a, b), (Value::Str(_), Value::Str(_))) => Some(a == b),
            (Shape::Number, Shape::Text) | (Shape::Text, Shape::Number) => Some(false),
            (x, y) if is_atom(a) && y <= Shape::Text || is_atom(b) && x <= Shape::Text => Some(false),
            _ => self.pattern_comparison(Eq, a, b),
        }
    }

    /// Equality as `includes`, a `Map` and a `Set` have it, in which NaN is itself.
    pub fn is_same_key(&mut self, a: Value, b: Value) -> Run<bool> {
        let is_nan = |m: &Self, value| matches!(m.settled(value), Value::Float(_, double) if double.is_nan());
        Ok(matches!(a, Value::Sealed(_)) && a == b || self.relation(Eq, a, b)? || is_nan(self, a) && is_nan(self, b))
    }
}
