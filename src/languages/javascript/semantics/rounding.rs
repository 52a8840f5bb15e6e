//! Rounding, which is how a program turns `Math.random()` into a whole number.

use dashu_int::IBig;

use super::{Machine, number};
use crate::exact::{Fraction, fraction};
use crate::vm::bytecode::Relation;
use crate::vm::chance::Linear;
use crate::vm::machine::Rounding;
use crate::vm::values::{Cause, Kind, Run, Shape, Unknown, Value};

impl Rounding {
    pub(in crate::languages::javascript) fn of_double(self, double: f64) -> f64 {
        match self {
            Self::Down => double.floor(),
            Self::Up => double.ceil(),
            Self::TowardsZero => double.trunc(),
            _ => (double.floor() + f64::from(u8::from(double - double.floor() >= 0.5))).copysign(double),
        }
    }
}

impl Machine<'_> {
    pub fn rounded(&mut self, value: Value, way: Rounding) -> Run<Value> {
        let value = self.numeric(value)?;
        if let Some(whole) = self.rounded_sum(value, way)? {
            return Ok(whole);
        }
        let real = match (self.settled(value), Linear::of(&self.heap, value)) {
            (_, Some(real)) if !real.is_whole(&self.heap) => real,
            (Value::Float(_, double), _) => return Ok(number(way.of_double(double))),
            (Value::Beyond(counter), _) if counter.is_real => return self.look(value),
            (whole, _) => return Ok(whole),
        };
        let is_negative = way != Rounding::Down && self.relation(Relation::Lt, value, Value::Int(0))?;
        let whole = self.floor_of(match way {
            Rounding::Down => real,
            Rounding::TowardsZero if !is_negative => real,
            Rounding::Up | Rounding::TowardsZero => real.plus(&Fraction::ONE),
            Rounding::Nearest | Rounding::HalfUp => real.plus(&fraction(1u8, 2u8)),
        })?;
        Ok(if is_negative && self.look(whole)? == Value::Int(0) { Value::rounded(-0.0) } else { whole })
    }

    /// A real number that runs from one integer to another gives a new draw, which stays sealed.
    ///
    /// The real number is then forgotten. If it turns out to be needed, it is narrowed here instead.
    fn floor_of(&mut self, real: Linear) -> Run<Value> {
        let lost = self.unknown_here(Cause::Forgotten, Shape::Number);
        let ends = real.ends(&self.heap).map(|end| end.denominator().is_one().then(|| i64::try_from(end).ok())?);
        match ends {
            [Some(a), Some(b)] if a.abs_diff(b) > 1 && !self.plan.keeps(lost.origin) && self.is_own_draw(&real) => {
                self.use_up(real.span, lost);
                self.draw_between(a.min(b), a.max(b))
            }
            _ => real.floor(&mut self.heap, &mut self.oracle).map(|floor| self.heap.integer(floor)),
        }
    }

    /// In a speculation, an older draw must be left as it is for the other arm.
    fn is_own_draw(&self, real: &Linear) -> bool {
        self.speculation_over(real.span).is_none()
    }

    /// An integer from `low` up to `high`, which is left out and must be the greater.
    pub fn draw_between(&mut self, low: i64, high: i64) -> Run<Value> {
        if self.dice.is_some() || self.plan.is_hasty || high - low == 1 {
            return self.draw_from(low.into(), IBig::ONE, (high - low).into());
        }
        if let Some(origin) = self.alike().and_then(|_| self.anonymous_origin()).filter(|_| !self.language.is_shuffling)
        {
            let range = self.collection(Kind::Range, &[low, high, 1].map(Value::Int))?;
            if let Some(faces) = self.entries(range, origin)? {
                return self.pick_among(faces.values());
            }
        }
        self.draws += 1;
        self.charge(16)?;
        Ok(Linear::draw(&mut self.heap, Value::Int(high - low), true).plus(&low.into()).seal(&mut self.heap))
    }

    /// Whether `index` is as likely to be any place in a row as any other. If so it is used up, since it tells of the order.
    pub fn takes_any_place(&mut self, index: Value, row: Value) -> bool {
        let (Some((draw, 0, last)), Some(order)) = (self.uniform(self.settled(index)), self.unknown_in(row)) else {
            return false;
        };
        let is_whole = self.row_length(row) == Some(last as usize + 1) && self.speculation_over(draw).is_none();
        if is_whole {
            self.use_up(draw, Unknown { shape: Shape::Number, ..order });
        }
        is_whole
    }
}
