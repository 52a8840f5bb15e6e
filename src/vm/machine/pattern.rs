//! Text made from a sealed integer, such as "7 arrows" from a roll of 2 to 9.
//!
//! Opening the draw would multiply the states, and most code only shows such text or tells it from
//! other text. So it is an unknown that keeps its *pattern*, in which [`DIGITS`] stands for the integer.

use super::Machine;
use crate::vm::Language;
use crate::vm::bytecode::Relation;
use crate::vm::chance::Linear;
use crate::vm::values::{Cause, Kind, Shape, Unknown, Value};

const DIGITS: &str = "\0";

/// A longer pattern is given up, so that text that grows doesn't make new states.
const LONGEST_PATTERN: usize = 80;

impl<L: Language> Machine<'_, L> {
    /// The text of `value`, if it is a sealed integer and no deal has been seen to need its digits.
    pub fn pattern_of(&mut self, value: Value) -> Option<Unknown> {
        let sealed @ Value::Sealed(seal) = self.settled(value) else { return None };
        let options = self.heap.get(seal);
        let is_integer = match options.kind {
            Kind::Pick => options.pairs().all(|(option, _)| matches!(option, Value::Int(_))),
            _ => Linear::of(&self.heap, sealed).is_some_and(|number| number.is_whole(&self.heap)),
        };
        let unknown = self.unknown_here(Cause::Patterned, Shape::Text);
        let is_allowed = is_integer && self.is_in_user_code() && !self.plan.keeps(unknown.origin);
        is_allowed.then(|| Unknown { name: self.heap.intern(DIGITS), ..unknown })
    }

    /// The parts joined, if they are all strings but for one pattern.
    pub fn joined_patterns(&mut self, parts: &[Value]) -> Option<Value> {
        let mut patterns = parts.iter().filter_map(|&part| patterned(part));
        let (pattern, None) = (patterns.next()?, patterns.next()) else { return None };
        let mut joined = String::new();
        for &part in parts {
            joined += match part {
                Value::Str(text) => Some(self.heap.text(text)).filter(|text| !text.contains(DIGITS))?,
                _ => self.heap.text(patterned(part)?.name),
            };
        }
        (joined.len() <= LONGEST_PATTERN)
            .then(|| Value::Unknown(Unknown { name: self.heap.intern(&joined), ..pattern }))
    }

    /// The comparison's result, if the pattern on one side settles it.
    pub fn pattern_comparison(&self, op: Relation, a: Value, b: Value) -> Option<bool> {
        use Relation::{Eq, In, NotEq, NotIn};
        let halves = |value| self.heap.text(patterned(value)?.name).split_once(DIGITS);
        let differs = |(before, after): (&str, &str), other: Value| {
            let Value::Str(other) = other else { return other.is_none() || other.is_number() };
            let middle = self.heap.text(other).strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
            middle.is_none_or(|middle| middle.is_empty() || !middle.chars().all(is_of_number))
        };
        match (op, halves(a), halves(b), a) {
            (Eq | NotEq, Some(pattern), None, _) => differs(pattern, b).then_some(op == NotEq),
            (Eq | NotEq, None, Some(pattern), _) => differs(pattern, a).then_some(op == NotEq),
            (In | NotIn, Some(pattern), None, _) => {
                let members = self.heap.object(b).filter(|held| held.kind.is_sequence() || held.kind.is_set())?;
                members.items.iter().all(|&member| differs(pattern, member)).then_some(op == NotIn)
            }
            (In | NotIn, None, Some((before, after)), Value::Str(part)) => {
                let part = self.heap.text(part);
                let is_inside = before.contains(part) || after.contains(part);
                (is_inside || !part.chars().any(is_of_number)).then_some(is_inside == (op == In))
            }
            _ => None,
        }
    }
}

fn patterned(value: Value) -> Option<Unknown> {
    match value {
        Value::Unknown(unknown) if unknown.cause == Cause::Patterned => Some(unknown),
        _ => None,
    }
}

fn is_of_number(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '-'
}
