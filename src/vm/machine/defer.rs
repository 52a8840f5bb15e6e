//! Calling a function on a sealed draw without opening it.
//!
//! The function is tried on each thing that the draw can be. If no trial changes anything, the
//! results make a new sealed value, which is settled along with the draw. So a shuffled bag of names
//! that is turned into objects is still an urn.

use super::Machine;
use crate::vm::Language;
use crate::vm::chance::{holder_of, options};
use crate::vm::values::{Kind, Ref, Run, Value};

/// The most trials for one call.
const MOST_OPTIONS: usize = 32;

impl<L: Language> Machine<'_, L> {
    /// What `work` makes of `operands`, if they depend on just one unopened draw and it need not be opened.
    #[inline]
    pub fn deferred(
        &mut self,
        operands: &[Value],
        work: impl Fn(&mut Self, &[Value]) -> Run<Value>,
    ) -> Run<Option<Value>> {
        if !operands.iter().any(|operand| matches!(operand, Value::Sealed(_))) || self.speculation.is_some() {
            return Ok(None);
        }
        let mut draws = operands.iter().filter_map(|&operand| self.draw_behind(operand));
        let Some(draw) = draws.next().filter(|&first| draws.all(|other| other == first)) else { return Ok(None) };
        self.could_defer = true;
        if self.plan.defers { self.try_each(draw, operands, &work) } else { Ok(None) }
    }

    /// The unopened card or pick that `value` is, or is a function of.
    fn draw_behind(&self, value: Value) -> Option<Ref> {
        let Value::Sealed(seal) = self.settled(value) else { return None };
        let draw = self.heap.get(seal);
        match draw.kind {
            Kind::Mapped => draw.source().target(),
            Kind::Pick => Some(seal),
            _ => holder_of(&self.heap, seal).filter(|&urn| self.heap.get(urn).kind == Kind::Urn).map(|_| seal),
        }
    }

    fn try_each(
        &mut self,
        draw: Ref,
        operands: &[Value],
        work: &dyn Fn(&mut Self, &[Value]) -> Run<Value>,
    ) -> Run<Option<Value>> {
        let options: Vec<Value> = options(&self.heap, draw).collect();
        // A result is found by its option's representation, which for these survives a snapshot.
        let is_stable = |option: &Value| {
            matches!(option, Value::Str(_) | Value::Int(_) | Value::Bool(_) | Value::Ref(_) | Value::None | Value::Null)
        };
        if !(2..=MOST_OPTIONS).contains(&options.len()) || !options.iter().all(is_stable) {
            return Ok(None);
        }
        let mut results = Vec::new();
        for option in options {
            let open = |&operand: &Value| match self.settled(operand) {
                Value::Sealed(seal) if seal == draw => option,
                Value::Sealed(seal) if self.heap.get(seal).kind == Kind::Mapped => self
                    .heap
                    .get(seal)
                    .pairs()
                    .find(|&(known, _)| known == option)
                    .map_or(operand, |(_, result)| result),
                other => other,
            };
            let open: Vec<Value> = operands.iter().map(open).collect();
            let Some(result) = self.trial(|machine| work(machine, &open))? else { return Ok(None) };
            results.extend([option, result]);
        }
        if results.chunks(2).all(|pair| pair[1] == results[1]) {
            return Ok(Some(results[1]));
        }
        Ok(Some(Value::Sealed(self.heap.add(Kind::Mapped, Value::Sealed(draw), Value::Unbound, &results))))
    }
}
