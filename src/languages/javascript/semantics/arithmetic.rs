//! The arithmetic operators. A number's double is V8's, and its fraction is what the literals mean.

use dashu_base::Abs;

use super::{Hint, Machine};
use crate::exact::Fraction;
use crate::vm::bytecode::Arithmetic::{self, *};
use crate::vm::bytecode::{Relation, Unary};
use crate::vm::chance::Linear;
use crate::vm::machine::{Rounding, bits, exact_arithmetic, small_arithmetic};
use crate::vm::values::{Exact, Run, Shape, Value};

/// Every integer up to this size is a double.
pub(crate) const MOST_SAFE: i64 = 1 << 53;

/// The number that has only this double.
#[inline]
pub(crate) fn number(double: f64) -> Value {
    let whole = double as i64;
    let is_whole = (whole as f64).to_bits() == double.to_bits() && whole.unsigned_abs() <= MOST_SAFE as u64;
    if is_whole { Value::Int(whole) } else { Value::rounded(double) }
}

#[inline]
pub(crate) fn int32(double: f64) -> i32 {
    (if double.abs() < 9e18 { double } else { double % 4_294_967_296.0 }) as i64 as i32
}

/// `Mod` is `%`.
#[inline(always)]
pub(super) fn on_doubles(op: Arithmetic, a: f64, b: f64) -> f64 {
    match op {
        Add => a + b,
        Sub => a - b,
        Mult => a * b,
        Div => a / b,
        Mod => a % b,
        FloorDiv => (a / b).floor(),
        Pow if b.is_nan() || a.abs() == 1.0 && b.is_infinite() => f64::NAN,
        Pow => a.powf(b),
        BitAnd => (int32(a) & int32(b)).into(),
        BitOr => (int32(a) | int32(b)).into(),
        BitXor => (int32(a) ^ int32(b)).into(),
        LShift => int32(a).wrapping_shl(int32(b) as u32).into(),
        RShift => int32(a).wrapping_shr(int32(b) as u32).into(),
        MatMult => (int32(a) as u32).wrapping_shr(int32(b) as u32).into(),
    }
}

impl Machine<'_> {
    /// The operator as it is written, on any values.
    pub fn operator(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        if a.is_number() && b.is_number() {
            return Ok(self.on_numbers(op, a, b));
        }
        let hint = if op == Add { Hint::Default } else { Hint::Number };
        let (a, b) = (self.primitive(a, hint)?, self.primitive(b, hint)?);
        if op == Add && [a, b].iter().any(|&side| self.heap.shape(side) == Shape::Text) {
            return self.concatenate(&[a, b]);
        }
        for side in [a, b] {
            if let (Add, Value::Unknown(unknown), true) = (op, side, self.heap.shape(side) > Shape::Text) {
                return Ok(Value::Unknown(unknown.derived(Shape::Plain)));
            }
        }
        let (a, b) = (self.numeric(a)?, self.numeric(b)?);
        match op {
            Add | Sub | Mult | Div | Pow | FloorDiv => self.arithmetic(op, a, b),
            Mod => self.remainder(a, b),
            _ => self.on_bits(op, a, b),
        }
    }

    /// On numbers, however little is known of them. Here, as for the machine, `Mod` and `FloorDiv` round down.
    pub fn arithmetic(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        if self.heap.as_sum(a).or(self.heap.as_sum(b)).is_some() {
            return self.summed_binary(op, a, b);
        }
        let (a, b) = (self.settled(a), self.settled(b));
        if let Some(symbol) = self.anonymous_sum(op, a, b)? {
            return Ok(symbol);
        }
        if (matches!(a, Value::Beyond(_)) || matches!(b, Value::Beyond(_)))
            && let Some(result) = self.outlined_binary(op, a, b)?
        {
            return Ok(result);
        }
        if let Some(unknown) = self.unknown_among(a, b) {
            return Ok(Value::Unknown(unknown.derived(Shape::Number)));
        }
        if matches!(a, Value::Sealed(_)) || matches!(b, Value::Sealed(_)) {
            let (mut a, mut b) = (self.open_unless_linear(a)?, self.open_unless_linear(b)?);
            if let (Some(x), Some(y)) = (Linear::of(&self.heap, a), Linear::of(&self.heap, b))
                && x.is_whole(&self.heap) != y.is_whole(&self.heap)
            {
                let whole = if x.is_whole(&self.heap) { &mut a } else { &mut b };
                *whole = self.look(*whole)?;
            }
            // An integer that is multiplied by one below 1 may give -0.
            let flips = op == Mult && [a, b].iter().any(|side| matches!(side, Value::Int(..1)));
            let is_whole =
                [a, b].iter().any(|&side| Linear::of(&self.heap, side).is_some_and(|it| it.is_whole(&self.heap)));
            if !(flips && is_whole)
                && let Some(result) = self.linear_binary(op, a, b)?.filter(|&result| self.is_precise(result))
            {
                return Ok(self.tidied(result));
            }
            let (a, b) = (self.look(a)?, self.look(b)?);
            return self.arithmetic(op, a, b);
        }
        Ok(match (op, a, b) {
            (Mod, Value::Int(a), Value::Int(b)) if let Some(rest) = small_arithmetic(Mod, a, b) => Value::Int(rest),
            _ => self.on_numbers(op, a, b),
        })
    }

    /// Whether doubles are fine enough to follow a uniform number of this size.
    fn is_precise(&self, value: Value) -> bool {
        Linear::of(&self.heap, value).is_none_or(|number| {
            let most = Fraction::from(if number.is_whole(&self.heap) { MOST_SAFE } else { 1 << 40 });
            number.ends(&self.heap).into_iter().all(|end| end.abs() <= most)
        })
    }

    /// A float that is and means a whole number becomes an integer.
    fn tidied(&self, value: Value) -> Value {
        let Value::Float(exact, double) = value else { return value };
        match number(double) {
            Value::Int(whole) if self.heap.exact(exact).is_none_or(|meant| *meant == whole.into()) => Value::Int(whole),
            _ => value,
        }
    }

    fn on_numbers(&mut self, op: Arithmetic, a: Value, b: Value) -> Value {
        let (x, y) = (self.double(a), self.double(b));
        let double = on_doubles(op, x, y);
        let is_rational = matches!(op, Add | Sub | Mult | Div | Mod | Pow) && self.dice.is_none();
        if !is_rational || a.as_int().and(b.as_int()).is_some() && matches!(number(double), Value::Int(_)) {
            return number(double);
        }
        if [a, b].iter().any(|side| matches!(side, Value::Float(Exact::OVERLONG, _))) {
            return Value::Float(Exact::OVERLONG, double);
        }
        let meant = self.heap.fraction(a).zip(self.heap.fraction(b)).and_then(|(a, b)| {
            self.fuel -= ((bits(&a) + bits(&b)) / 8) as i64;
            match op {
                // How many times it goes in is a decision of the game's, and so goes by the doubles.
                Mod => Some(a - b * Fraction::try_from(((x - double) / y).round()).ok()?),
                _ => exact_arithmetic(op, &a, &b),
            }
        });
        // Past 2^53 an integer is rounded, and what follows has only the rounded one to go on.
        let meant = if double.abs() > MOST_SAFE as f64 { double.try_into().ok() } else { meant };
        let result = self.float(double, meant);
        self.tidied(result)
    }

    fn remainder(&mut self, a: Value, b: Value) -> Run<Value> {
        let b = self.look(b)?;
        let is_floored = !a.is_number() && b.is_number() && (f64::MIN_POSITIVE..f64::MAX).contains(&self.double(b));
        if is_floored && self.attempt(|m| m.relation(Relation::GtE, a, Value::Int(0)))? == Ok(true) {
            return self.arithmetic(Mod, a, b);
        }
        self.on_open(Mod, a, b)
    }

    fn on_open(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        let (a, b) = (self.look(a)?, self.look(b)?);
        Ok(match self.unknown_among(a, b) {
            Some(unknown) => Value::Unknown(unknown.derived(Shape::Number)),
            None => self.on_numbers(op, a, b),
        })
    }

    fn on_bits(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        let (a, b) = (self.rounded(a, Rounding::TowardsZero)?, self.rounded(b, Rounding::TowardsZero)?);
        let (a, b) = if a.is_number() && matches!(op, BitAnd | BitOr | BitXor) { (b, a) } else { (a, b) };
        let fits = |end: &Fraction| (Fraction::ZERO..=Fraction::from(1u32 << 31)).contains(end);
        let is_small = Linear::of(&self.heap, a).is_some_and(|it| it.ends(&self.heap).iter().all(fits));
        let is_symbol = a.anonymous().is_some()
            && self.alike().is_some_and(|it| {
                it.names.iter().all(|&name| name.as_int().is_none_or(|name| (0..1 << 31).contains(&name)))
            });
        match (op, b) {
            (BitOr | BitXor | LShift | RShift | MatMult, Value::Int(0)) if is_small || is_symbol => Ok(a),
            (BitAnd, Value::Int(0..0x8000_0000)) if !a.is_number() => self.arithmetic(BitAnd, a, b),
            (RShift | MatMult, Value::Int(1..32)) if is_small => self.arithmetic(RShift, a, b),
            _ => self.on_open(op, a, b),
        }
    }

    pub fn unary(&mut self, op: Unary, operand: Value) -> Run<Value> {
        match op {
            Unary::Not => Ok(match self.attempt(|m| m.truth(operand))? {
                Ok(truth) => Value::Bool(!truth),
                Err(unknown) => Value::Unknown(unknown.derived(Shape::Number)),
            }),
            Unary::UAdd => self.numeric(operand),
            Unary::USub => self.operator(Mult, operand, Value::Int(-1)),
            Unary::Invert => self.operator(BitXor, operand, Value::Int(-1)),
        }
    }
}
