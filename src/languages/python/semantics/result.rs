//! What a game returns, as named fields with plain values.

use super::Machine;
use crate::python::names;
use crate::randomiser::{Numeral, Returned};
use crate::vm::Fields;
use crate::vm::values::{Kind, Run, Shape, Value};

impl Machine<'_> {
    pub(super) fn fields(&mut self, result: Value) -> Run<Option<Fields>> {
        if self.heap.shape(result) <= Shape::Text {
            return Ok(None);
        }
        let result = self.known(result)?;
        if self.symbol(result).is_some() {
            return Ok(None);
        }
        let plain = self.plain(result)?;
        let Some(object) = self.heap.object(plain).cloned() else { return Ok(None) };
        let (keys, values): (Vec<Value>, Vec<Value>) = match object.kind {
            kind if kind.is_sequence() => {
                let named = self.special_named(result, "_fields").map(|names| self.items(names)).transpose()?;
                (named.unwrap_or_else(|| (0..object.items.len()).map(Value::count).collect()), object.items.clone())
            }
            kind if kind.is_dict() => object.pairs().unzip(),
            Kind::Instance => {
                let is_public = |name| matches!(name, Value::Str(name) if !self.heap.text(name).starts_with('_'));
                object.pairs().filter(|&(name, _)| is_public(name)).unzip()
            }
            _ => return Ok(None),
        };
        let mut parts = Vec::new();
        for (key, value) in keys.into_iter().zip(values) {
            let key = self.known(key)?;
            parts.push((
                self.symbol(key)
                    .map(|name| Ok(self.heap.text(name).into()))
                    .unwrap_or_else(|| self.show(key, false))?,
                value,
            ));
        }
        let counts = object.kind == Kind::Multiset || object.kind == Kind::DefaultDict && object.factory().is_number();
        Ok(Some(Fields { parts, counts }))
    }

    pub(super) fn field_value(&mut self, value: Value) -> Run<Returned> {
        let value = self.look(value)?;
        let is_container = |kind: Kind| kind.is_collection() && kind != Kind::Tuple;
        if self.heap.object(value).is_some_and(|object| is_container(object.former_kind())) {
            return Ok(Returned::Unfit);
        }
        let value = self.known(value)?;
        let is_member =
            self.heap.of_kind(value, Kind::Instance).is_some_and(|it| it.attribute(names::MEMBER_NAME).is_some());
        let plain = if is_member { value } else { self.plain(value)? };
        Ok(match (plain, self.sum_of(plain)) {
            (Value::Bool(truth), _) => Returned::Number(u8::from(truth).into(), Numeral::Truth),
            (_, Some(number)) => Returned::Number(number.constant, number.numeral),
            _ if let Some(name) = self.symbol(plain) => Returned::Word(self.heap.text(name).into()),
            _ if self.heap.kind(plain) == Some(Kind::Tuple) && self.heap.shape(plain) <= Shape::Plain => {
                Returned::Word(self.show(plain, false)?)
            }
            _ => Returned::Unfit,
        })
    }
}
