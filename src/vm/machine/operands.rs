//! Reading, changing and making values, any of which may be sealed or unknown.

use super::Machine;
use crate::vm::Language;
use crate::vm::chance::{self, Linear};
use crate::vm::values::{Cause, Kind, Object, Ref, Run, Shape, Stop, Unknown, Value, need};

impl<L: Language> Machine<'_, L> {
    /// Opens `value` if it is sealed. The result may be an unknown, or an erased object.
    #[inline]
    pub fn look(&mut self, value: Value) -> Run<Value> {
        if let Value::Sealed(_) | Value::Beyond(_) = value { self.open(value) } else { Ok(value) }
    }

    fn open(&mut self, mut value: Value) -> Run<Value> {
        while let Value::Sealed(seal) = self.settled(value) {
            value = match Linear::of(&self.heap, Value::Sealed(seal)) {
                None => chance::open(&mut self.heap, &mut self.oracle, seal)?,
                Some(number) if number.is_whole(&self.heap) => {
                    let exact = number.open(&mut self.heap, &mut self.oracle)?;
                    self.heap.rational(exact)
                }
                Some(_) => Value::Unknown(self.unknown_here(Cause::Continuous, Shape::Number)),
            };
        }
        Ok(match self.settled(value) {
            Value::Beyond(counter) => Value::Unknown(counter.unknown()),
            open => open,
        })
    }

    #[inline]
    pub fn settled(&self, value: Value) -> Value {
        chance::settled(&self.heap, value)
    }

    /// The unknown that `value` is, or that stands for its contents.
    #[inline]
    pub fn unknown_in(&self, value: Value) -> Option<Unknown> {
        match (value, self.heap.object(value)) {
            (Value::Unknown(unknown), _) if matches!(unknown.cause, Cause::Anonymous | Cause::Ending) => {
                Some(unknown.derived(unknown.shape))
            }
            (Value::Unknown(unknown), _) => Some(unknown),
            (Value::Beyond(counter), _) => Some(counter.unknown()),
            (_, Some(erased)) if erased.kind == Kind::Erased => erased.lost().map(|items| {
                let is_plain = items.shape <= Shape::Plain && !erased.former_kind().is_dict();
                items.derived(if is_plain { Shape::Plain } else { Shape::Any })
            }),
            _ => None,
        }
    }

    /// `value` itself, which the next step depends on.
    #[inline]
    pub fn known(&mut self, value: Value) -> Run<Value> {
        let value = self.look(value)?;
        self.unknown_in(value).map_or(Ok(value), need)
    }

    /// A class and then its ancestors, in lookup order.
    pub fn lineage(&self, class: Value) -> impl Iterator<Item = Value> {
        let ancestors =
            self.heap.of_kind(class, Kind::Class).map_or(&[][..], |class| self.heap.items(class.ancestors()));
        std::iter::once(class).chain(ancestors.iter().copied())
    }

    /// The built-in value that an instance extends, or else `value` itself.
    #[inline]
    pub fn payload(&self, value: Value) -> Value {
        match self.heap.object(value) {
            Some(object) if object.kind == Kind::Instance && object.payload().is_bound() => object.payload(),
            _ => value,
        }
    }

    /// `value` as a built-in function sees it.
    pub fn plain(&mut self, value: Value) -> Run<Value> {
        let value = self.known(value)?;
        self.known(self.payload(value))
    }

    /// An object to change. Every change that the user's code can see goes through here or through an erasure.
    #[inline]
    pub fn edit(&mut self, object: Ref) -> Run<&mut Object> {
        if let Some(condition) = self.speculation_over(object) {
            return need(condition);
        }
        self.heap.get_mut(object).ok_or_else(|| Stop::Thaw(object).into())
    }

    pub fn list(&mut self, items: &[Value]) -> Run<Value> {
        self.collection(Kind::List, items)
    }

    pub fn collection(&mut self, kind: Kind, items: &[Value]) -> Run<Value> {
        self.allow_size(items.len() + 4)?;
        Ok(self.heap.collection(kind, items))
    }

    pub fn string(&mut self, text: &str) -> Run<Value> {
        self.allow_size(text.len())?;
        Ok(self.heap.string(text))
    }

    /// A global of the built-ins module, or unbound.
    pub fn builtin(&self, name: &str) -> Value {
        self.program.global(0, name).map_or(Value::Unbound, |global| self.globals[global as usize])
    }
}
