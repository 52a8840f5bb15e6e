//! Truth, identity, equality, order and membership.

use ruff_python_ast::CmpOp;

use super::Machine;
use crate::python::names;
use crate::vm::bytecode::Relation::{self, *};
use crate::vm::chance::{Linear, contents, narrow};
use crate::vm::machine::{holds, mirrored};
use crate::vm::values::{Kind, Object, Ref, Run, Shape, Value, need, raise, refuse};

const FINDS_NAN: &str =
    "a container finds a NaN only if it is the same object, which is up to CPython\ntest it with `math.isnan`";

fn method_name(op: Relation) -> &'static str {
    match op {
        Lt => "__lt__",
        LtE => "__le__",
        Gt => "__gt__",
        GtE => "__ge__",
        Eq => "__eq__",
        _ => "__ne__",
    }
}

impl Machine<'_> {
    #[inline]
    pub fn truth(&mut self, value: Value) -> Run<bool> {
        if let Value::Bool(truth) = value { Ok(truth) } else { self.general_truth(value) }
    }

    fn general_truth(&mut self, value: Value) -> Run<bool> {
        let value = if self.alike().is_some() { self.open_unless_linear(value)? } else { value };
        if let Some(truth) = self.anonymous_truth(value) {
            return Ok(truth);
        }
        if self.ending_of(value).is_some() {
            return Ok(true);
        }
        let value = self.settled(self.outlined_length(value).unwrap_or(value));
        if matches!(value, Value::Beyond(_)) || Linear::of(&self.heap, value).is_some() {
            return self.relation(NotEq, value, Value::Int(0));
        }
        let value = self.known(value)?;
        if let Some(method) = self.special(value, names::BOOL).or_else(|| self.special(value, names::LEN)) {
            let answer = self.call(method, &[value])?;
            return self.nested(1, |machine| machine.truth(answer));
        }
        Ok(match self.plain(value)? {
            Value::None => false,
            Value::Str(text) => text != names::EMPTY,
            number if number.is_number() => self.double(number) != 0.0,
            other => self.size(other)? != Some(0),
        })
    }

    /// The operator as an expression, whose result may be unknown.
    #[inline]
    pub fn comparison(&mut self, op: Relation, a: Value, b: Value) -> Run<Value> {
        match (a, b, op) {
            (Value::Int(a), Value::Int(b), Lt | LtE | Gt | GtE | Eq | NotEq) => {
                Ok(Value::Bool(holds(op, Some(a.cmp(&b)))))
            }
            (Value::Float(_, a), Value::Float(_, b), Lt | LtE | Gt | GtE) => {
                Ok(Value::Bool(holds(op, a.partial_cmp(&b))))
            }
            (Value::Str(a), Value::Str(b), Eq | NotEq) => Ok(Value::Bool((a == b) == (op == Eq))),
            _ => self.general_comparison(op, self.settled(a), self.settled(b)),
        }
    }

    fn general_comparison(&mut self, op: Relation, a: Value, b: Value) -> Run<Value> {
        let is_relation = !matches!(op, Is | IsNot | In | NotIn);
        if let Some(answer) = self.pattern_comparison(op, a, b) {
            return Ok(Value::Bool(answer));
        }
        if is_relation
            && let Some(result) = self.overloaded([method_name(op), method_name(mirrored(op))], a, b, true)?
        {
            return Ok(result);
        }
        let answer = self.attempt(|machine| match op {
            Is | IsNot => Ok(machine.is_same(a, b)? == (op == Is)),
            In | NotIn => Ok(machine.contains(b, a)? == (op == In)),
            _ => machine.relation(op, a, b),
        })?;
        answer.map(Value::Bool).or_else(|unknown| {
            // A draw that has just been opened may have turned out to be a pattern.
            if let Some(answer) = self.pattern_comparison(op, self.settled(a), self.settled(b)) {
                return Ok(Value::Bool(answer));
            }
            let shape = self.heap.shape(a).join(self.heap.shape(b));
            let is_searched = matches!((op, b), (In | NotIn, Value::Unknown(_)));
            if is_searched && self.heap.shape(b) == Shape::Any && unknown.cause.is_curable() {
                // It may be an iterator, which the search would use up.
                return need(unknown);
            }
            if is_searched && shape != Shape::Text || matches!(op, Lt | LtE | Gt | GtE) && shape > Shape::Text {
                self.risk(unknown)?;
            }
            Ok(Value::Unknown(unknown.derived(Shape::Number)))
        })
    }

    fn is_same(&mut self, a: Value, b: Value) -> Run<bool> {
        if b.is_none() && self.heap.shape(a) <= Shape::Text {
            return Ok(false);
        }
        match (self.look(a)?, self.look(b)?) {
            (Value::Unknown(unknown), _) | (_, Value::Unknown(unknown)) => need(unknown),
            (Value::Bool(a), Value::Bool(b)) if a == b => self.rule_out_numpy(Shape::Number).map(|()| true),
            (a, b) if self.is_in_user_code() && self.may_be_twins(a, b) => need(self.unmodelled(
                "whether two equal numbers or strings are one object is up to CPython\ncompare them with `==`",
                Shape::Number,
            )),
            (a, b) => Ok(a == b),
        }
    }

    /// Whether `a` and `b` are equal values of which CPython may hold one copy or two.
    fn may_be_twins(&self, a: Value, b: Value) -> bool {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => a == b && !(-5..=256).contains(&a),
            (Value::Str(a), Value::Str(b)) => a == b && self.heap.text(a).len() > 1,
            (Value::Float(_, a), Value::Float(_, b)) => a.to_bits() == b.to_bits(),
            (Value::Big(_), Value::Big(_)) | (Value::Ratio(_), Value::Ratio(_)) => self.held(a) == self.held(b),
            _ => false,
        }
    }

    /// Equality as containers use it, for which an object always equals itself.
    #[inline]
    pub fn equals(&mut self, a: Value, b: Value) -> Run<bool> {
        match (a, b) {
            (Value::Str(a), Value::Str(b)) => Ok(a == b),
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            (Value::Ref(a), Value::Ref(b)) | (Value::Sealed(a), Value::Sealed(b)) if a == b => Ok(true),
            _ => {
                let is_equal = self.relation(Eq, a, b)?;
                let is_nan = |value| matches!(self.settled(value), Value::Float(_, double) if double.is_nan());
                if is_nan(a) && is_nan(b) { need(self.unmodelled(FINDS_NAN, Shape::Number)) } else { Ok(is_equal) }
            }
        }
    }

    /// One of the six comparisons.
    pub fn relation(&mut self, op: Relation, a: Value, b: Value) -> Run<bool> {
        if let Some(answer) = self.uncertain_relation(op, a, b)? {
            return Ok(answer);
        }
        let (a, b) = (self.known(a)?, self.known(b)?);
        if let Some(answer) = self.overloaded([method_name(op), method_name(mirrored(op))], a, b, true)? {
            return self.truth(answer);
        }
        if op == NotEq {
            return Ok(!self.relation(Eq, a, b)?);
        }
        match (self.plain(a)?, self.plain(b)?) {
            (Value::Str(a), Value::Str(b)) => Ok(holds(op, Some(self.heap.text(a).cmp(self.heap.text(b))))),
            (a, b) if a.is_number() && b.is_number() => Ok(holds(op, self.number_order(a, b))),
            (a, b) => self.nested(1, |machine| machine.object_relation(op, a, b)),
        }
    }

    fn object_relation(&mut self, op: Relation, a: Value, b: Value) -> Run<bool> {
        let is_like_set = |kind: Kind| kind.is_set() || matches!(kind, Kind::Keys | Kind::Items);
        match (self.heap.kind(a), self.heap.kind(b)) {
            (Some(x), Some(y)) if x == y && (x.is_sequence() || x == Kind::Range && op == Eq) => {
                self.sequence_relation(op, a, b)
            }
            (Some(x), Some(y)) if is_like_set(x) && is_like_set(y) => {
                let (small, large) = if matches!(op, Gt | GtE) { (b, a) } else { (a, b) };
                let sizes_fit = holds(op, Some(self.size(a)?.cmp(&self.size(b)?)));
                Ok(sizes_fit && self.is_subset(small, large)?)
            }
            (Some(Kind::Multiset), Some(Kind::Multiset)) => {
                let symbol = self.heap.string(CmpOp::from(op).as_str());
                self.call(self.builtin("_compare_counters"), &[a, b, symbol]).and_then(|answer| self.truth(answer))
            }
            (Some(x), Some(y)) if x.is_dict() && y.is_dict() && op == Eq => {
                self.call(self.builtin("_equal_dicts"), &[a, b]).and_then(|answer| self.truth(answer))
            }
            (Some(Kind::Method), Some(Kind::Method)) if op == Eq => {
                Ok(self.heap.object(a).map(Object::words) == self.heap.object(b).map(Object::words))
            }
            (Some(Kind::Slice), Some(Kind::Slice)) => refuse("comparing slices is not supported"),
            _ if op == Eq => Ok(a == b),
            _ => {
                let (a, b) = (self.type_name(a), self.type_name(b));
                raise(
                    "TypeError",
                    format!("'{}' not supported between instances of '{a}' and '{b}'", CmpOp::from(op).as_str()),
                )
            }
        }
    }

    fn sequence_relation(&mut self, op: Relation, a: Value, b: Value) -> Run<bool> {
        let (a, b) = (self.items(a)?, self.items(b)?);
        if op == Eq && a.len() != b.len() {
            return Ok(false);
        }
        for (&x, &y) in a.iter().zip(&b) {
            if !self.equals(x, y)? {
                return Ok(op != Eq && self.relation(op, x, y)?);
            }
        }
        Ok(holds(op, Some(a.len().cmp(&b.len()))))
    }

    pub fn contains(&mut self, container: Value, item: Value) -> Run<bool> {
        if let Some(members) = self.anonymous_haystack(self.settled(container), item)? {
            return self.matches(&members, item).map(|found| !found.is_empty());
        }
        let container = self.known(container)?;
        if let Some(method) = self.special(container, names::CONTAINS) {
            return self.call(method, &[container, item]).and_then(|answer| self.truth(answer));
        }
        let (container, item) = (self.plain(container)?, self.settled(item));
        if let Some(members) = self.heap.such(container, |kind| kind.is_sequence() || kind.is_set())
            && let Some(answer) = narrow(&mut self.heap, &mut self.oracle, item, members)?
        {
            return Ok(answer);
        }
        if let Some(answer) = self.coincidence(container, item)? {
            return Ok(answer);
        }
        match (container, self.heap.kind(container)) {
            (Value::Str(text), _) => match self.plain(item)? {
                Value::Str(part) => Ok(self.heap.text(text).contains(self.heap.text(part))),
                _ => raise("TypeError", "'in <string>' requires string as left operand"),
            },
            (Value::Ref(table), Some(kind)) if kind.is_dict() || kind.is_set() => Ok(self.find(table, item)?.is_some()),
            (Value::Ref(view), Some(Kind::Keys)) => self.contains(self.heap.get(view).viewed_dict(), item),
            (Value::Ref(range), Some(Kind::Range)) if let Some(int) = self.plain(item)?.as_int() => {
                let [start, step, count] = self.progression(range);
                Ok((i128::from(int) - start) % step == 0 && (0..count).contains(&((i128::from(int) - start) / step)))
            }
            (_, Some(Kind::Iterator | Kind::Generator | Kind::Instance)) => {
                self.call(self.builtin("_scan_for"), &[container, item]).and_then(|answer| self.truth(answer))
            }
            (Value::Ref(sequence), Some(kind)) if kind.is_sequence() => {
                if self.heap.get(sequence).items.iter().any(|item| matches!(item, Value::Sealed(_))) {
                    return self.is_among(contents(&self.heap, &self.heap.get(sequence).items), item);
                }
                Ok(self.position(sequence, item)?.is_some())
            }
            _ => self.members(container).and_then(|members| self.is_among(members, item)),
        }
    }

    fn is_among(&mut self, members: Vec<Value>, item: Value) -> Run<bool> {
        members.into_iter().try_fold(false, |found, member| Ok(found || self.equals(member, item)?))
    }

    /// The first place at which a sequence holds `item`.
    pub fn position(&mut self, sequence: Ref, mut item: Value) -> Run<Option<usize>> {
        let mut place = 0;
        while let Some(&member) = self.heap.get(sequence).items.get(place) {
            self.fuel -= 1;
            if self.equals(member, item)? {
                return Ok(Some(place));
            }
            (place, item) = (place + 1, self.settled(item));
        }
        Ok(None)
    }
}
