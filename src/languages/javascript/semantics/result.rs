//! What a dealer deals, and what a game returns.

use super::{Machine, filled};
use crate::input::suggest;
use crate::javascript::names;
use crate::randomiser::{Numeral, Returned};
use crate::vm::Fields;
use crate::vm::values::{Kind, Run, Shape, Str, Value};

impl Machine<'_> {
    /// A class is dealt under its name.
    pub fn symbol(&mut self, value: Value) -> Option<Str> {
        match value {
            Value::Unknown(card) if card.is_veiled() => Some(card.name),
            _ if self.code_of(value).is_some_and(|code| code.traits & names::traits::CLASS != 0) => {
                self.primitive_text(self.heap.items(value)[0])
            }
            _ => self.primitive_text(value),
        }
    }

    /// The complaint, with the ways in which the entry `call` could pick a name from `value`.
    pub(super) fn not_a_symbol(&mut self, value: Value, call: &str, is_watched: bool) -> String {
        let (kind, help) = if self.is_array(value) {
            (
                "an array",
                format!(
                    "deal each item with '{call}[*]', pick one with '{call}[0]', or join them with '{call}.join()'"
                ),
            )
        } else if self.is_function(value) {
            ("a function", format!("watch its name: '{call}.name'"))
        } else {
            let mut ranked = Vec::new();
            for key in self.own_keys(value).unwrap_or_default() {
                let (name, held) = (
                    self.described(key),
                    if let Value::Str(key) = key { self.peek(value, key) } else { None }.unwrap_or_default(),
                );
                let (rank, suffix) = match self.heap.shape(held) {
                    _ if self.is_function(held) => (4, "()"),
                    _ if self.is_array(held) => (2, ".join()"),
                    _ if ["name", "kind", "type", "id"].contains(&&*name) => (0, ""),
                    Shape::Text => (1, ""),
                    _ => (3, ""),
                };
                ranked.push((rank, format!(".{name}{suffix}")));
            }
            ranked.sort_by_key(|&(rank, _)| rank);
            let mut parts = Vec::from_iter(ranked.into_iter().map(|(_, part)| part));
            parts.extend((self.heap.kind(value) == Some(Kind::Instance)).then(|| ".constructor.name".into()));
            let first = parts.first().map_or(".name", String::as_str);
            let others = if parts.is_empty() { String::new() } else { format!("; it has {}", suggest::list(&parts)) };
            ("an object", format!("pick what to watch, as in '{call}{first}'{others}"))
        };
        let help = if is_watched {
            "‹watch› a name that is given one deal at a time, or add the property that names it"
        } else {
            &help
        };
        format!(
            "`{call}` deals {kind}, but a symbol is a string, a number, true, false, a class or an object with its own toString\nhelp: {help}"
        )
    }

    pub(super) fn fields(&mut self, result: Value) -> Run<Option<Fields>> {
        if self.heap.shape(result) <= Shape::Text {
            return Ok(None);
        }
        let result = self.known(result)?;
        let table = self.known(self.payload(result))?;
        let pairs: Vec<(Value, Value)> = match self.heap.kind(table) {
            Some(Kind::List | Kind::Tuple) => {
                (0..).map(Value::Int).zip(self.heap.items(table).iter().map(|&it| filled(it))).collect()
            }
            Some(Kind::Dict) if let Some(table) = self.heap.object(table) => table.pairs().collect(),
            Some(Kind::Instance) => {
                self.own_keys(result)?.into_iter().map(|key| Ok((key, self.get(result, key)?))).collect::<Run<_>>()?
            }
            _ => return Ok(None),
        };
        let parts =
            pairs.into_iter().map(|(key, value)| Ok((self.known(key).and_then(|key| self.owned_text(key))?, value)));
        Ok(Some(Fields { parts: parts.collect::<Run<_>>()?, counts: false }))
    }

    pub(super) fn field_value(&mut self, value: Value) -> Run<Returned> {
        let value = self.look(value)?;
        if self.heap.kind(value).is_some_and(|kind| kind != Kind::Function) {
            return Ok(Returned::Unfit);
        }
        let value = self.known(value)?;
        Ok(match (value, self.sum_of(value)) {
            (Value::Bool(truth), _) => Returned::Number(u8::from(truth).into(), Numeral::Truth),
            (_, Some(number)) => Returned::Number(number.constant, number.numeral),
            _ => self.symbol(value).map_or(Returned::Unfit, |name| Returned::Word(self.heap.text(name).into())),
        })
    }
}
