//! Counters that a game adds to and returns, and reads little or not at all.
//!
//! Such a number is a [`Kind::Sum`]. To every operation but those here it is what the state knows of it, which is an
//! unknown or an outline. It also says how it follows from the counters of the state that the step began in, and that
//! is all that the result's distribution needs.

use super::Machine;
use crate::exact::Fraction;
use crate::randomiser::{Numeral, Sum};
use crate::vm::Language;
use crate::vm::bytecode::Arithmetic::{self, *};
use crate::vm::bytecode::Relation;
use crate::vm::values::{Beyond, Kind, Run, Shape, Value};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rounding {
    Down,
    Up,
    TowardsZero,
    /// A half goes to the even neighbour.
    Nearest,
    /// A half goes up.
    HalfUp,
}

impl<L: Language> Machine<'_, L> {
    /// A number as a sum. For a string that keeps only its end, the length of the rest.
    pub fn sum_of(&self, value: Value) -> Option<Sum> {
        if let Some(held) = self.heap.as_sum(value) {
            let number = |value| self.heap.fraction(value).unwrap_or_default();
            let terms = held.items[1..].chunks(2).map(|term| (term[0].as_index(), number(term[1]))).collect();
            return Some(Sum {
                constant: number(held.items[0]),
                terms,
                numeral: Numeral::ALL[held.numeral().as_index()],
            });
        }
        let number = self.settled(value);
        let numeral = match number {
            Value::Float(..) => Numeral::Float,
            Value::Ratio(_) => Numeral::Ratio,
            _ => Numeral::Whole,
        };
        Some(Sum::of(self.heap.fraction(number).or_else(|| self.held(number))?, numeral))
    }

    /// `known` is all that the game may read of it.
    fn summed(&mut self, sum: Sum, known: Value) -> Value {
        let mut items = vec![self.heap.rational(sum.constant)];
        for (counter, multiple) in sum.terms {
            items.extend([Value::count(counter), self.heap.rational(multiple)]);
        }
        Value::Sealed(self.heap.add(Kind::Sum, Value::count(sum.numeral as usize), known, &items))
    }

    /// One side must be a sum.
    pub fn summed_binary(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        if self.ending_of(a).or(self.ending_of(b)).is_some() {
            let (rest, joined) = (self.sum_of(a), L::binary(self, op, self.settled(a), self.settled(b))?);
            let is_extended = op == Add && self.ending_of(a).is_some() && self.ending_of(joined).is_some();
            return Ok(rest.filter(|_| is_extended).map_or(joined, |rest| self.summed(rest, joined)));
        }
        let is_linear = matches!(op, Add | Sub | Mult | Div | FloorDiv);
        let mut opened =
            |side| if is_linear && self.heap.as_sum(side).is_none() { self.look_past(side) } else { Ok(side) };
        let (a, b) = (opened(a)?, opened(b)?);
        // What has no sum is to blame for the result having none.
        if let Some(lost) =
            [a, b].into_iter().find(|side| matches!(side, Value::Unknown(it) if it.shape == Shape::Number))
        {
            let stand_in = |side| {
                if self.heap.as_sum(side).is_some() && (side != b || !matches!(op, Div | FloorDiv | Mod)) {
                    lost
                } else {
                    self.settled(side)
                }
            };
            let result = L::binary(self, op, stand_in(a), stand_in(b))?;
            return Ok(if matches!(result, Value::Unknown(_)) { lost } else { result });
        }
        let (known, sums) =
            (L::binary(self, op, self.settled(a), self.settled(b))?, self.sum_of(a).zip(self.sum_of(b)));
        let (Some((x, y)), Value::Unknown(_) | Value::Beyond(_)) = (sums, known) else { return Ok(known) };
        let zero = |numeral: Numeral| Sum::of(Fraction::ZERO, numeral.max(x.numeral).max(y.numeral));
        let inverse = (y.terms.is_empty() && !y.constant.is_zero()).then(|| Fraction::ONE / &y.constant);
        let sum = match (op, inverse) {
            (Add, _) => x.plus(&Fraction::ONE, &y),
            (Sub, _) => x.plus(&Fraction::NEG_ONE, &y),
            (Mult, _) if self.heap.as_sum(b).is_none() => zero(Numeral::Whole).plus(&y.constant, &x),
            (Mult, _) if self.heap.as_sum(a).is_none() => zero(Numeral::Whole).plus(&x.constant, &y),
            (Div, Some(inverse)) => {
                let numeral = if x.numeral.max(y.numeral) == Numeral::Ratio { Numeral::Ratio } else { Numeral::Float };
                zero(numeral).plus(&inverse, &x)
            }
            (FloorDiv, Some(inverse)) => match L::binary(self, Mod, self.settled(a), self.settled(b))? {
                Value::Int(rest) => zero(Numeral::Whole)
                    .plus(&inverse, &Sum { constant: &x.constant - Fraction::from(rest), ..x.clone() }),
                // Needing it is a wish for the remainder.
                wanted => return Ok(if matches!(wanted, Value::Unknown(_)) { wanted } else { known }),
            },
            _ => return Ok(known),
        };

        let result = self.summed(sum, known);
        if let (Div, Value::Int(1..)) = (op, b) {
            self.quotient = Some([result, a, b]);
        }
        Ok(result)
    }

    /// A sum as a whole number. `None` if `value` is no sum.
    pub fn rounded_sum(&mut self, value: Value, way: Rounding) -> Run<Option<Value>> {
        if self.heap.as_sum(value).is_none() || self.heap.shape(value) != Shape::Number {
            return Ok(None);
        }
        let [_, sum, divisor] =
            self.quotient.filter(|[result, ..]| *result == value).unwrap_or([value, value, Value::Int(1)]);
        let is_nearer_up = matches!(way, Rounding::Nearest | Rounding::HalfUp) && {
            let twice = L::binary(self, Mult, divisor, Value::Int(2))?;
            match (L::binary(self, Mod, self.settled(sum), twice)?, divisor) {
                (Value::Int(rest), Value::Int(divisor)) => {
                    (rest % divisor, rest >= divisor || way == Rounding::HalfUp) > (divisor - rest % divisor, false)
                }
                // Needing it is a wish for the remainder.
                (wanted @ Value::Unknown(_), _) => return Ok(Some(wanted)),
                _ => return Ok(None),
            }
        };
        let is_up = way == Rounding::Up
            || is_nearer_up
            || way == Rounding::TowardsZero && L::relation(self, Relation::Lt, sum, Value::Int(0))?;
        let sign = Value::Int(if is_up { -1 } else { 1 });
        let floor = L::binary(self, Mult, sum, sign).and_then(|sum| L::binary(self, FloorDiv, sum, divisor))?;
        L::binary(self, Mult, floor, sign).map(Some)
    }

    /// As [`Self::look`], but an outline stays one.
    fn look_past(&mut self, value: Value) -> Run<Value> {
        if let outline @ Value::Beyond(_) = self.settled(value) { Ok(outline) } else { self.look(value) }
    }

    /// The length of a string of which a game keeps only the end.
    pub fn summed_length(&mut self, text: Value) -> Option<Value> {
        let ((ending, origin), mut length) = (self.ending_of(text)?, self.sum_of(text)?);
        let kept = ending.chars().count();
        length.constant += Fraction::from(kept);
        Some(self.summed(length, Value::Beyond(Beyond::integer(origin, kept as i64 + 1, 1)?)))
    }
}
