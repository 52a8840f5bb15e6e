//! The arithmetic operators, on every kind of value.

use ruff_python_ast::{Operator, UnaryOp};

use super::{CallArgs, Machine};
use crate::vm::bytecode::Arithmetic::{self, *};
use crate::vm::bytecode::Unary;
use crate::vm::machine::small_arithmetic;
use crate::vm::values::{Kind, Run, Shape, Unknown, Value, need, raise, saturated};

impl Machine<'_> {
    #[inline]
    pub fn binary(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        match (a, b) {
            (Value::Int(x), Value::Int(y)) if let Some(result) = small_arithmetic(op, x, y) => Ok(Value::Int(result)),
            _ if self.heap.as_sum(a).or(self.heap.as_sum(b)).is_some() => self.summed_binary(op, a, b),
            _ => self.general_binary(op, self.settled(a), self.settled(b)),
        }
    }

    fn general_binary(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        if let Some(symbol) = self.anonymous_sum(op, a, b)? {
            return Ok(symbol);
        }
        if (matches!(a, Value::Beyond(_)) || matches!(b, Value::Beyond(_)))
            && let Some(result) = self.outlined_binary(op, a, b)?
        {
            return Ok(result);
        }
        if let Some(unknown) = self.unknown_among(a, b) {
            if op == Add
                && let Some(longer) = self.extended_ending(a, b)?
            {
                return Ok(longer);
            }
            // The other side's own method runs whatever this side is.
            if let Some(method) = self.special_named(a, Operator::from(op).dunder()) {
                return if self.heap.shape(b) == Shape::Any { need(unknown) } else { self.call(method, &[a, b]) };
            }
            if self.special_named(b, Operator::from(op).reflected_dunder()).is_some() {
                return need(unknown);
            }
            if let (Mod, Value::Str(_)) = (op, a) {
                return self.call(self.builtin("_percent"), &[a, b]);
            }
            if let Some(joined) = self.joined_patterns(&[a, b]).filter(|_| op == Add) {
                return Ok(joined);
            }
            return self.unknown_binary(op, a, b, unknown);
        }
        if matches!(a, Value::Sealed(_)) || matches!(b, Value::Sealed(_)) {
            let (a, b) = (self.open_unless_linear(a)?, self.open_unless_linear(b)?);
            if let Some(result) = self.linear_binary(op, a, b)? {
                return Ok(result);
            }
            let (a, b) = (self.look(a)?, self.look(b)?);
            return self.general_binary(op, a, b);
        }
        if a.is_number()
            && b.is_number()
            && let Some(result) = self.number_arithmetic(op, a, b)?
        {
            return Ok(result);
        }
        if let Some(result) =
            self.overloaded([Operator::from(op).dunder(), Operator::from(op).reflected_dunder()], a, b, false)?
        {
            return Ok(result);
        }
        if let (Mod, Value::Str(_)) = (op, self.payload(a)) {
            return self.call(self.builtin("_percent"), &[self.payload(a), b]);
        }
        if (self.payload(a), self.payload(b)) != (a, b) && self.heap.kind(a).or(self.heap.kind(b)).is_some() {
            return self.nested(1, |machine| machine.binary(op, machine.payload(a), machine.payload(b)));
        }
        match self.attempt(|machine| machine.collection_binary(op, a, b))? {
            Ok(result) => Ok(result),
            Err(unknown) => self.unknown_binary(op, a, b, unknown),
        }
    }

    /// See [`crate::vm::bytecode::Op::Shift`].
    pub(super) fn shift(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        let ((Add, Value::Int(step), Value::Sealed(seal)) | (Add, Value::Sealed(seal), Value::Int(step))) = (op, a, b)
        else {
            return self.binary(op, a, b);
        };
        let pick = self.heap.get(seal);
        let moved = |(option, weight): (Value, Value)| Some([Value::Int(option.as_int()?.checked_add(step)?), weight]);
        match (pick.kind == Kind::Pick && !pick.outcome().is_bound())
            .then(|| pick.pairs().map(moved).collect::<Option<Vec<_>>>())
        {
            Some(Some(options)) => {
                Ok(Value::Sealed(self.heap.add(Kind::Pick, Value::Unbound, Value::Unbound, &options.concat())))
            }
            _ => self.binary(op, a, b),
        }
    }

    /// Tries the method of `a` and the reflected one of `b`, in CPython's order: a subclass on the right goes first.
    pub(super) fn overloaded(
        &mut self,
        names: [&str; 2],
        a: Value,
        b: Value,
        is_comparison: bool,
    ) -> Run<Option<Value>> {
        // Whose method runs depends on both classes.
        let has_instance = [a, b].iter().any(|&side| self.heap.kind(side) == Some(Kind::Instance));
        let mut revealed =
            |side| if has_instance && self.heap.shape(side) == Shape::Any { self.look(side) } else { Ok(side) };
        let (a, b) = (revealed(a)?, revealed(b)?);
        for side in [a, b] {
            if let Value::Unknown(hidden) = side
                && has_instance
                && hidden.shape == Shape::Any
                && hidden.cause.is_curable()
            {
                return need(hidden);
            }
        }
        let (direct, mut reflected) = (self.special_named(a, names[0]), self.special_named(b, names[1]));
        if direct.is_none() && reflected.is_none() {
            return Ok(None);
        }
        let (left, right) = (self.class_of(a), self.class_of(b));
        if left == right && !is_comparison {
            reflected = None;
        }
        let mut tries = [(direct, [a, b]), (reflected, [b, a])];
        if left != right
            && self.lineage(right).any(|base| base == left)
            && (is_comparison || reflected != self.special_named(a, names[1]))
        {
            tries.reverse();
        }
        for (method, operands) in tries {
            if let Some(method) = method {
                let result = self.call(method, &operands)?;
                if result != self.builtin("NotImplemented") {
                    return Ok(Some(result));
                }
            }
        }
        Ok(None)
    }

    fn unknown_binary(&mut self, op: Arithmetic, a: Value, b: Value, unknown: Unknown) -> Run<Value> {
        let container = |value| self.heap.object(value).filter(|object| object.former_kind() == Kind::List);
        if let (Add, Some(x), Some(y)) = (op, container(a), container(b)) {
            let shape = self.heap.item_shape(x).join(self.heap.item_shape(y));
            return Ok(self.erased(Kind::List, unknown.derived(shape)));
        }
        let divides_safely = b.is_number() && self.double(b) != 0.0;
        let (shape, is_safe) = match (self.heap.shape(a), self.heap.shape(b), op) {
            (Shape::Number, Shape::Number, Div | FloorDiv | Mod) => (Shape::Number, divides_safely),
            (Shape::Number, Shape::Number, Add | Sub | Mult) => (Shape::Number, true),
            (Shape::Number, Shape::Number, _) => (Shape::Number, op == Pow && matches!(b, Value::Int(0..=4))),
            (Shape::Text, Shape::Text, Add) => (Shape::Text, true),
            (Shape::Text, Shape::Number, Mult) | (Shape::Text, _, Mod) => (Shape::Text, false),
            (x, y, _) => (x.join(y).max(Shape::Plain), false),
        };
        if !is_safe {
            // Only the divisor decides whether a division of numbers fails.
            self.risk(self.unknown_in(b).filter(|_| shape == Shape::Number).unwrap_or(unknown))?;
        }
        Ok(Value::Unknown(unknown.derived(shape)))
    }

    fn collection_binary(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        let is_like_set = |kind: Kind| kind.is_set() || kind.is_view();
        match (op, a, b, self.heap.kind(a), self.heap.kind(b)) {
            (Add, Value::Str(x), Value::Str(y), ..) => self.string(&[self.heap.text(x), self.heap.text(y)].concat()),

            (Add, _, _, Some(x), Some(y)) if x == y && x.is_sequence() => {
                let joined = self.copy_of(a)?;
                self.absorb(joined, b).map(|()| joined)
            }
            (Mult, ..)
                if let Some(times) = b.as_int()
                    && !a.is_number() =>
            {
                self.repeat(a, times)
            }
            (Mult, ..)
                if let Some(times) = a.as_int()
                    && !b.is_number() =>
            {
                self.repeat(b, times)
            }
            (Add | Sub | BitAnd | BitOr, _, _, Some(Kind::Multiset), Some(Kind::Multiset)) => {
                let symbol = self.heap.string(Operator::from(op).as_str());
                self.call(self.builtin("_combine_counters"), &[a, b, symbol])
            }
            (BitOr, _, _, Some(x), Some(y)) if x.is_dict() && y.is_dict() => {
                let joined = self.copy_of(a)?;
                self.absorb(joined, b).map(|()| joined)
            }
            (Sub | BitAnd | BitOr | BitXor, _, _, Some(x), Some(y))
                if is_like_set(x) && is_like_set(y) || x.is_view() || y.is_view() =>
            {
                self.set_algebra(op, a, b)
            }
            // A union of types, as in `int | None`, serves `isinstance` as a tuple does.
            (BitOr, ..) if self.is_type(a) && (self.is_type(b) || b.is_none()) => {
                let b = if b.is_none() { self.type_of(b)? } else { b };
                self.collection(Kind::Tuple, &[a, b])
            }
            _ => {
                let (a, b) = (self.type_name(a), self.type_name(b));
                raise(
                    "TypeError",
                    format!("unsupported operand type(s) for {}: '{a}' and '{b}'", Operator::from(op).as_str()),
                )
            }
        }
    }

    fn is_type(&self, value: Value) -> bool {
        let is_class = |value| matches!(value, Value::Native(_)) || self.heap.kind(value) == Some(Kind::Class);
        is_class(value)
            || self
                .heap
                .of_kind(value, Kind::Tuple)
                .is_some_and(|union| union.items.last().copied().is_some_and(is_class))
    }

    fn repeat(&mut self, sequence: Value, times: i64) -> Run<Value> {
        let times = saturated(times);
        match (sequence, self.heap.kind(sequence)) {
            (Value::Str(text), _) => {
                self.allow_size(self.heap.text(text).len().saturating_mul(times))?;
                self.string(&self.heap.text(text).repeat(times))
            }
            (_, Some(kind)) if kind.is_sequence() => {
                self.allow_size(self.heap.items(sequence).len().saturating_mul(times))?;
                let (items, repeated) = (self.heap.items(sequence).repeat(times), self.empty_like(sequence));
                self.append(repeated, &items).map(|()| repeated)
            }
            _ => raise("TypeError", format!("can't multiply '{}' by an integer", self.type_name(sequence))),
        }
    }

    #[inline]
    pub fn in_place(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        match self.heap.shape(a) {
            Shape::Any => self.in_place_on_object(op, a, b),
            _ => self.binary(op, a, b),
        }
    }

    fn in_place_on_object(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        let a = self.look(a)?;
        if let Value::Unknown(unknown) = a {
            return need(unknown);
        }
        if let Some(method) = self.special_named(a, Operator::from(op).in_place_dunder()) {
            let result = self.call(method, &[a, b])?;
            if result != self.builtin("NotImplemented") {
                return Ok(result);
            }
        }
        let target = self.payload(a);
        let (Value::Ref(object), Some(kind)) = (target, self.heap.object(target).map(|object| object.former_kind()))
        else {
            return self.binary(op, a, b);
        };
        match (op, kind) {
            (Add, Kind::List | Kind::Deque) if self.heap.kind(b) == Some(Kind::Generator) => {
                return self.invoke(self.builtin("_extended"), CallArgs::of(&[a, b]));
            }
            (Add | Sub | BitAnd | BitOr, Kind::Multiset) => {
                let symbol = self.heap.string(Operator::from(op).as_str());
                return self.invoke(self.builtin("_combine_into_counter"), CallArgs::of(&[a, b, symbol]));
            }
            (BitOr, Kind::Set) if !self.heap.object(self.payload(b)).is_some_and(|b| b.former_kind().is_set()) => {
                return self.binary(op, a, b);
            }
            (Add, Kind::List | Kind::Deque) | (BitOr, Kind::Set | Kind::Dict | Kind::DefaultDict) => {
                self.absorb(target, b)?
            }
            _ if kind.is_mutable_container() => {
                let result = self.binary(op, a, b)?;
                match self.unknown_in(result) {
                    Some(unknown) => self.spoil(object, unknown, Shape::Any)?,
                    None => self.replace_items(object, self.heap.items(self.payload(result)).to_vec())?,
                }
            }
            _ => return self.binary(op, a, b),
        }
        Ok(a)
    }

    pub fn unary(&mut self, op: Unary, operand: Value) -> Run<Value> {
        if op == Unary::Not {
            let truth = self.attempt(|machine| machine.truth(operand))?;
            return Ok(truth
                .map_or_else(|unknown| Value::Unknown(unknown.derived(Shape::Number)), |truth| Value::Bool(!truth)));
        }
        let is_counter = self.heap.as_sum(operand).is_some() && self.heap.shape(operand) == Shape::Number;
        if op == Unary::USub && (is_counter || matches!(operand, Value::Beyond(_))) {
            return self.binary(Sub, Value::Int(0), operand);
        }
        let operand = self.open_unless_linear(operand)?;
        let (name, factor) = match op {
            Unary::USub => ("__neg__", -1),
            Unary::UAdd => ("__pos__", 1),
            _ => ("__invert__", 0),
        };
        if matches!(operand, Value::Bool(_)) {
            self.rule_out_numpy(Shape::Number)?;
        }
        match self.special_named(operand, name) {
            Some(method) => self.invoke(method, CallArgs::of(&[operand])),
            None if op == Unary::Invert => self.binary(BitXor, Value::Int(-1), operand),
            None if self.heap.kind(operand) == Some(Kind::Multiset) => {
                let none = self.empty_like(operand);
                self.binary(if factor < 0 { Sub } else { Add }, none, operand)
            }
            None if matches!(self.payload(operand), Value::Str(_) | Value::Ref(_))
                && self.unknown_in(operand).is_none() =>
            {
                raise(
                    "TypeError",
                    format!("bad operand type for unary {}: '{}'", UnaryOp::from(op).as_str(), self.type_name(operand)),
                )
            }
            None => self.binary(Mult, operand, Value::Int(factor)),
        }
    }
}
