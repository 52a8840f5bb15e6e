//! What a number is worth: as a double, and as the fraction that it means.

use dashu_base::{BitTest, UnsignedAbs};

use super::{Machine, Trust};
use crate::exact::Fraction;
use crate::vm::Language;
use crate::vm::bytecode::Arithmetic::{self, *};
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

/// The longest integer.
pub(crate) const MOST_BITS: usize = 65_536;

/// `None` if the result is not a small integer, or is an error.
#[inline]
pub(crate) fn small_arithmetic(op: Arithmetic, a: i64, b: i64) -> Option<i64> {
    let is_inexact_negative = || a.checked_rem(b).map(|rest| rest != 0 && (rest < 0) != (b < 0));
    match op {
        Add => a.checked_add(b),
        Sub => a.checked_sub(b),
        Mult => a.checked_mul(b),
        FloorDiv => is_inexact_negative().map(|lower| a / b - i64::from(lower)),
        Mod => is_inexact_negative().map(|wraps| a % b + if wraps { b } else { 0 }),
        Pow => a.checked_pow(b.try_into().ok()?),
        LShift => a.checked_mul(2i64.checked_pow(b.try_into().ok()?)?),
        RShift => (b >= 0).then(|| a >> b.min(63)),
        BitAnd => Some(a & b),
        BitOr => Some(a | b),
        BitXor => Some(a ^ b),
        Div | MatMult => None,
    }
}

/// `None` if the result is irrational, too long, or undefined.
pub(crate) fn exact_arithmetic(op: Arithmetic, a: &Fraction, b: &Fraction) -> Option<Fraction> {
    let quotient = || (!b.is_zero()).then(|| a / b);
    Some(match op {
        Add => a + b,
        Sub => a - b,
        Mult => a * b,
        Div => quotient()?,
        FloorDiv => quotient()?.floor().into(),
        Mod => a - b * quotient()?.floor(),
        Pow if b.denominator().is_one() => {
            let power = usize::try_from(b.numerator().unsigned_abs()).ok()?;
            let size = ((bits(a) - 1).checked_mul(power)? <= MOST_BITS).then(|| a.pow(power as isize))?;
            if *b >= Fraction::ZERO { size } else { (!size.is_zero()).then(|| Fraction::ONE / size)? }
        }
        _ => return None,
    })
}
