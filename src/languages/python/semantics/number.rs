//! Arithmetic on known numbers. A float's double is CPython's, and its fraction is what the literals mean.

use std::cmp::Ordering;

use dashu_int::IBig;

use super::{HAS_NUMPY_SCALARS, Machine};
use crate::exact::Fraction;
use crate::vm::bytecode::Arithmetic::{self, *};
use crate::vm::machine::{MOST_BITS, bits, exact_arithmetic, small_arithmetic};
use crate::vm::values::{Exact, Run, Shape, Value, need, raise, refuse};

fn double_arithmetic(op: Arithmetic, a: f64, b: f64) -> Run<Option<f64>> {
    let rest = || {
        Some(a % b).map(|rest| if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest.abs().copysign(b) })
    };
    Ok(match op {
        Add => Some(a + b),
        Sub => Some(a - b),
        Mult => Some(a * b),
        Div => Some(a / b),
        Mod => rest(),
        FloorDiv => rest().map(|rest| ((a - rest) / b).round().copysign(a / b)),
        Pow if a < 0.0 && b.fract() != 0.0 => return refuse("complex numbers are not supported"),
        Pow if a.is_finite() && b.is_finite() && a.powf(b).is_infinite() => {
            return raise("OverflowError", "result too large");
        }
        Pow => Some(a.powf(b)),
        _ => None,
    })
}

impl Machine<'_> {
    /// Both must be numbers. `None` if the operator doesn't take them.
    pub(super) fn number_arithmetic(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Option<Value>> {
        if let Some(small) = a.as_int().zip(b.as_int()).and_then(|(a, b)| small_arithmetic(op, a, b)) {
            if matches!((a, b, op), (Value::Bool(_), Value::Bool(_), Add | Sub | Mult)) {
                self.rule_out_numpy(Shape::Number)?;
            }
            let is_logic = matches!((a, b, op), (Value::Bool(_), Value::Bool(_), BitAnd | BitOr | BitXor));
            return Ok(Some(if is_logic { Value::Bool(small != 0) } else { Value::Int(small) }));
        }
        let (x, y) = (self.double(a), self.double(b));
        if y == 0.0 && matches!(op, Div | FloorDiv | Mod) || x == 0.0 && y < 0.0 && op == Pow {
            self.rule_out_numpy(Shape::Number)?;
            return raise("ZeroDivisionError", "division by zero");
        }
        if a.as_int().is_some() && b.as_int().is_some() && op != Div {
            // numpy would wrap round, or refuse a negative power.
            self.rule_out_numpy(Shape::Number)?;
        }
        let has = |kind: fn(&Value) -> bool| kind(&a) || kind(&b);
        let has_ratio = has(|number| matches!(number, Value::Ratio(_)));
        let is_float = has(|number| matches!(number, Value::Float(..)))
            || if has_ratio { op == Pow && y.fract() != 0.0 } else { op == Div || op == Pow && y < 0.0 };
        if !is_float {
            return self.rational_arithmetic(op, a, b, has_ratio && op != FloorDiv);
        }
        let is_long_division =
            op == Div && !has(|number| matches!(number, Value::Float(..))) && x.abs().max(y.abs()) > 9e15;
        let exact = (self.dice.is_none() || is_long_division).then(|| self.meant(op, a, b)).flatten();
        let double = match &exact {
            Some(exact) if is_long_division => Some(exact.to_f64().value()),
            _ => double_arithmetic(op, x, y)?,
        };
        let is_overlong = has(|number| matches!(number, Value::Float(Exact::OVERLONG, _)));
        Ok(double
            .map(|double| if is_overlong { Value::Float(Exact::OVERLONG, double) } else { self.float(double, exact) }))
    }

    /// Rounding down is a decision of the game's, so `//` and `%` go by the doubles where those disagree.
    fn meant(&mut self, op: Arithmetic, a: Value, b: Value) -> Option<Fraction> {
        let (x, y) = (self.heap.fraction(a)?, self.heap.fraction(b)?);
        self.fuel -= ((bits(&x) + bits(&y)) / 8) as i64;
        let floor = || Fraction::try_from(double_arithmetic(FloorDiv, self.double(a), self.double(b)).ok()??).ok();
        match op {
            FloorDiv => floor(),
            Mod => Some(x - y * floor()?),
            _ => exact_arithmetic(op, &x, &y),
        }
    }

    fn rational_arithmetic(&mut self, op: Arithmetic, a: Value, b: Value, is_ratio: bool) -> Run<Option<Value>> {
        let (Some(a), Some(b)) = (self.heap.fraction(a), self.heap.fraction(b)) else { return Ok(None) };
        self.charge(8 + (bits(&a) + bits(&b)) / 8)?;
        let (x, y) = (a.numerator(), b.numerator());
        let shift = usize::try_from(y).unwrap_or(usize::MAX);
        let result = match op {
            MatMult => return Ok(None),
            LShift | RShift | BitAnd | BitOr | BitXor if is_ratio => return Ok(None),
            LShift | RShift if *y < IBig::ZERO => return raise("ValueError", "negative shift count"),
            LShift => (shift <= MOST_BITS).then(|| (x << shift).into()),
            RShift => Some((x >> shift.min(MOST_BITS + 1)).into()),
            BitAnd => Some((x & y).into()),
            BitOr => Some((x | y).into()),
            BitXor => Some((x ^ y).into()),
            _ => exact_arithmetic(op, &a, &b),
        };
        match result.filter(|result| bits(result) <= MOST_BITS) {
            Some(result) if is_ratio => Ok(Some(Value::Ratio(self.heap.keep(result)))),
            Some(result) => self.charge(bits(&result) / 8).map(|()| Some(self.heap.rational(result))),
            None => refuse(format!("this number is past the limit of {MOST_BITS} bits")),
        }
    }

    pub(super) fn number_order(&self, a: Value, b: Value) -> Option<Ordering> {
        let is_double = |number| match number {
            Value::Int(int) => int.unsigned_abs() < 1 << 53,
            other => matches!(other, Value::Float(..) | Value::Bool(_)),
        };
        match (is_double(a) && is_double(b), self) {
            (false, machine) if let Some((a, b)) = machine.held(a).zip(machine.held(b)) => Some(a.cmp(&b)),
            _ => self.double(a).partial_cmp(&self.double(b)),
        }
    }

    /// Stops an operation whose result would differ if a value were one of numpy's scalars.
    pub fn rule_out_numpy(&mut self, shape: Shape) -> Run<()> {
        if !self.marks.own[HAS_NUMPY_SCALARS] || !self.is_in_user_code() {
            return Ok(());
        }
        need(self.unmodelled("this differs between numpy's scalars and Python's, which are not told apart\ncompare with `==`, and test truth with `if`", shape))
    }
}
