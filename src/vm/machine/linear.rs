//! Arithmetic and comparisons on numbers that are only partly known, which are alike in every language.

use std::cmp::Ordering;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::Machine;
use crate::exact::Fraction;
use crate::vm::Language;
use crate::vm::bytecode::Arithmetic::{self, *};
use crate::vm::bytecode::Relation::{self, *};
use crate::vm::chance::Linear;
use crate::vm::values::{Cause, Run, Shape, Unknown, Value, need};

pub(crate) fn holds(op: Relation, order: Option<Ordering>) -> bool {
    order.map_or(op == NotEq, |order| match op {
        Lt => order.is_lt(),
        LtE => order.is_le(),
        Gt => order.is_gt(),
        GtE => order.is_ge(),
        Eq => order.is_eq(),
        _ => order.is_ne(),
    })
}

/// The comparison with its sides swapped.
pub(crate) fn mirrored(op: Relation) -> Relation {
    match op {
        Lt => Gt,
        LtE => GtE,
        Gt => Lt,
        GtE => LtE,
        other => other,
    }
}

impl<L: Language> Machine<'_, L> {
    /// Of two unknowns, one that exploring again can supply comes first: it may make the other irrelevant.
    pub fn unknown_among(&self, a: Value, b: Value) -> Option<Unknown> {
        // So does anything but a counter's outline, which would be given up.
        let order = if matches!(a, Value::Beyond(_)) { [b, a] } else { [a, b] };
        order.into_iter().filter_map(|value| self.unknown_in(value)).min_by_key(|unknown| !unknown.cause.is_curable())
    }

    /// Keeps a uniform number sealed through a linear step, or settles no more of it than the result shows.
    pub fn linear_binary(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Option<Value>> {
        let (number, other, is_left) = match (Linear::of(&self.heap, a), Linear::of(&self.heap, b)) {
            (Some(a), Some(b)) => return self.linear_sum(op, a, b),
            (Some(number), None) => (number, self.payload(b), true),
            (None, Some(number)) => (number, self.payload(a), false),
            (None, None) => return Ok(None),
        };
        let is_whole = number.is_whole(&self.heap);
        if is_whole && !matches!(other, Value::Int(_) | Value::Big(_)) {
            return Ok(None);
        }
        let Some(known) = self.as_chance(other)? else { return Ok(None) };
        let positive = UBig::try_from(known.floor()).ok().filter(|size| is_left && !size.is_zero());
        let result = match (op, positive) {
            (Add, _) => number.plus(&known),
            (Sub, _) if is_left => number.plus(&-known),
            (Sub, _) => number.times(&Fraction::NEG_ONE).plus(&known),
            (Mult, _) if known.is_zero() => {
                return Ok(Some(if is_whole { other } else { self.float(0.0, Some(known)) }));
            }
            (Mult, _) => number.times(&known),
            (Div, _) if is_left && !is_whole && !known.is_zero() => number.times(&(Fraction::ONE / known)),
            (Mod, Some(modulus)) if is_whole => return self.linear_residue(&number, &modulus),
            (BitAnd, Some(mask)) if is_whole && mask.count_ones() == mask.bit_len() => {
                return self.linear_residue(&number, &(mask + 1u8));
            }
            (RShift, Some(shift)) if is_whole && shift < UBig::from(1024u16) => {
                let divisor = L::binary(self, LShift, Value::Int(1), other)?;
                return self.linear_binary(FloorDiv, a, divisor);
            }
            (FloorDiv | Mod, _) if is_left && !known.is_zero() && (op == FloorDiv || !is_whole) => {
                let floor = number.clone().times(&(Fraction::ONE / &known)).floor(&mut self.heap, &mut self.oracle)?;
                match op {
                    Mod => number.plus(&-(known * floor)),
                    _ if is_whole => return Ok(Some(self.heap.integer(floor))),
                    _ => return Ok(Some(self.float(floor.to_f64().value(), Some(floor.into())))),
                }
            }
            _ => return Ok(None),
        };
        self.charge(
            16 + result.offset.denominator().bit_len()
                + result.scale.numerator().bit_len()
                + result.scale.denominator().bit_len(),
        )?;
        Ok(Some(result.seal(&mut self.heap)))
    }

    fn linear_residue(&mut self, number: &Linear, modulus: &UBig) -> Run<Option<Value>> {
        let residue = number.residue(&mut self.heap, &mut self.oracle, modulus)?;
        Ok(Some(self.heap.integer(residue)))
    }

    fn linear_sum(&mut self, op: Arithmetic, a: Linear, b: Linear) -> Run<Option<Value>> {
        let is_whole = a.is_whole(&self.heap) && b.is_whole(&self.heap);
        let b = if op == Sub { b.times(&Fraction::NEG_ONE) } else { b };
        if a.span != b.span || !matches!(op, Add | Sub) {
            return Ok((!is_whole).then(|| Value::Unknown(self.unknown_here(Cause::Continuous, Shape::Number))));
        }
        let sum = Linear { span: a.span, scale: a.scale + b.scale, offset: a.offset + b.offset };
        Ok(Some(match sum.scale.is_zero() {
            false => sum.seal(&mut self.heap),
            true if is_whole => self.heap.rational(sum.offset),
            true => self.float(sum.offset.to_f64().value(), Some(sum.offset)),
        }))
    }

    /// One of the six comparisons, if a side is anonymous, outlined, unknown or a uniform number. Otherwise `None`.
    pub fn uncertain_relation(&mut self, op: Relation, a: Value, b: Value) -> Run<Option<bool>> {
        self.charge(1)?;
        if self.alike().is_some() && matches!(op, Eq | NotEq) {
            let (a, b) = (self.open_unless_linear(a)?, self.open_unless_linear(b)?);
            if let Some(is_equal) = self.anonymous_equality(a, b)? {
                return Ok(Some(is_equal == (op == Eq)));
            }
            // An anonymous symbol is not to blame for what else is unknown.
            if let Some(other) =
                [a, b].into_iter().filter(|it| it.anonymous().is_none()).find_map(|it| self.unknown_in(it))
                && a.anonymous().or(b.anonymous()).is_some()
            {
                return need(other);
            }
        }
        let outlined = match (self.settled(a), self.settled(b)) {
            (Value::Beyond(counter), other) => self.outlined_order(op, counter, other)?,
            (other, Value::Beyond(counter)) => {
                self.outlined_order(mirrored(op), counter, other)?.map(Ordering::reverse)
            }
            _ => None,
        };
        if outlined.is_some() {
            return Ok(Some(holds(op, outlined)));
        }
        if let Some(unknown) = self.unknown_among(self.settled(a), self.settled(b)) {
            return need(unknown);
        }
        let (a, b) = (self.open_unless_linear(a)?, self.open_unless_linear(b)?);
        self.linear_relation(op, a, b)
    }

    fn linear_relation(&mut self, op: Relation, a: Value, b: Value) -> Run<Option<bool>> {
        let (number, other, op) = match (Linear::of(&self.heap, a), Linear::of(&self.heap, b)) {
            (Some(x), Some(y)) if x.span != y.span && x.is_whole(&self.heap) => {
                return self.look(a).and_then(|a| L::relation(self, op, a, b)).map(Some);
            }
            (Some(x), Some(y)) if x.span != y.span && !y.is_whole(&self.heap) => {
                return need(self.unknown_here(Cause::Continuous, Shape::Number));
            }
            (Some(x), Some(y)) if x.span == y.span => {
                let difference = L::binary(self, Sub, a, b)?;
                return L::relation(self, op, difference, Value::Int(0)).map(Some);
            }
            (Some(number), _) => (number, self.plain(b)?, op),
            (None, Some(number)) => (number, self.plain(a)?, mirrored(op)),
            (None, None) => return Ok(None),
        };
        let is_whole = number.is_whole(&self.heap);
        // An integer meets the double that the game holds; only a real number is a chance.
        let limit: Option<Fraction> = if is_whole { self.held(other) } else { self.as_chance(other)? };
        let Some(limit) = limit else { return L::relation(self, op, Value::Int(0), other).map(Some) };
        let mut is_below = |inclusive| number.is_below(&mut self.heap, &mut self.oracle, &limit, inclusive);
        Ok(Some(match op {
            Lt | LtE => is_below(op == LtE)?,
            Gt | GtE => !is_below(op == Gt)?,
            _ => (is_whole && !is_below(false)? && is_below(true)?) == (op == Eq),
        }))
    }
}
