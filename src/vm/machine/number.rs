//! What a number is worth: as a double, and as the fraction that it means.

use dashu_base::{BitTest, UnsignedAbs};

use super::{Machine, Trust};
use crate::exact::Fraction;
use crate::vm::Language;
use crate::vm::chance::Linear;
use crate::vm::values::{Exact, Run, Stop, Value};

/// The longest fraction that a float carries.
const MOST_FRACTION_BITS: usize = 4_096;

pub(crate) fn bits(fraction: &Fraction) -> usize {
    fraction.numerator().unsigned_abs().bit_len().max(fraction.denominator().bit_len())
}

impl<L: Language> Machine<'_, L> {
    pub fn float(&mut self, double: f64, exact: Option<Fraction>) -> Value {
        let exact = match exact.filter(|_| double.is_finite() && self.dice.is_none()) {
            Some(exact) if bits(&exact) > MOST_FRACTION_BITS => Exact::OVERLONG,
            Some(exact) => self.heap.keep(exact),
            None => Exact::ROUNDED,
        };
        Value::Float(exact, double)
    }

    #[inline]
    pub fn double(&self, number: Value) -> f64 {
        match number {
            Value::Float(_, double) => double,
            Value::Int(int) => int as f64,
            other => self.heap.fraction(other).map_or(f64::NAN, |exact| exact.to_f64().value()),
        }
    }

    /// The value that the real runtime holds, as a fraction.
    pub fn held(&self, number: Value) -> Option<Fraction> {
        if let Value::Float(_, double) = number { double.try_into().ok() } else { self.heap.fraction(number) }
    }

    /// What a number means as a chance or a weight. `None` if it is infinite or not a number.
    pub fn as_chance(&mut self, number: Value) -> Run<Option<Fraction>> {
        match number {
            Value::Float(Exact::OVERLONG, _) => {
                Err(Stop::Inexact(format!("this chance has become a fraction of over {MOST_FRACTION_BITS} bits"))
                    .into())
            }
            Value::Float(Exact::ROUNDED, double) if double.is_finite() => {
                self.assume(Trust::RoundedChance);
                Ok(self.held(number))
            }
            _ => Ok(self.heap.fraction(number)),
        }
    }

    pub fn open_unless_linear(&mut self, value: Value) -> Run<Value> {
        let value = self.settled(value);
        let is_linear = Linear::of(&self.heap, value).is_some();
        if is_linear { Ok(value) } else { self.look(value) }
    }
}
