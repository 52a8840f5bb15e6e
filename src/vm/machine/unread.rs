//! Values from code that is not read. They are unknowns, which are harmless until a deal depends on one.

use super::{Machine, Reachable};
use crate::vm::Language;
use crate::vm::values::{Cause, Run, Shape, Str, Unknown, Value, need};

impl<L: Language> Machine<'_, L> {
    pub fn import(&self, name: Str) -> Value {
        Value::Unknown(Unknown { name, ..self.unknown_here(Cause::Import, Shape::Alien) })
    }

    pub fn import_member(&mut self, module: &str, name: Str) -> Value {
        let dotted = self.heap.intern(&format!("{module}.{}", self.heap.text(name)));
        self.import(dotted)
    }

    pub fn attribute_of_unknown(&mut self, owner: Unknown, name: Str) -> Run<Value> {
        if owner.cause == Cause::Import {
            self.charge(self.heap.text(owner.name).len())?;
            return Ok(self.import_member(&self.heap.detached(owner.name), name));
        }
        if owner.cause == Cause::Foreign && owner.shape == Shape::Alien {
            // Only the first call and the last attribute are kept, so that names stay few.
            let call = self.heap.text(owner.name).split("()").next().unwrap_or_default();
            let name = self.heap.intern(&format!("{call}().{}", self.heap.text(name)));
            return Ok(Value::Unknown(Unknown { name, ..owner }));
        }
        self.risk(owner)?;
        Ok(Value::Unknown(owner.derived(owner.shape.max(Shape::Plain))))
    }

    /// Code that is not read may change whatever it is given, at any later time.
    pub fn lend(&mut self, values: &[Value], borrower: Unknown) -> Run<()> {
        let reach = Reachable::of(self, values, &[]);
        self.charge(reach.objects.len())?;
        if let Some(hidden) = reach.hidden {
            return need(hidden);
        }
        let changed = reach.changed(self, values);
        let cause = if borrower.cause == Cause::Unmodelled { borrower.cause } else { Cause::Lent };
        self.spoil_reach(&reach, &changed, Unknown { cause, ..borrower })
    }
}
