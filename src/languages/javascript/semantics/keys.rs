//! Keys and prototypes.
//!
//! A key that is an array index is an integer, and any other is a string. An object holds its keys in the order in which
//! JavaScript lists them. Those that lie before [`names::SHOWN`] are not enumerable.

use super::{Hint, Machine, is_nullish};
use crate::javascript::names::{self, Prototype};
use crate::vm::values::{Kind, Ref, Run, Shape, Str, Value, need, raise, refuse};

/// A longer chain of prototypes is taken to be a circle.
const LONGEST_CHAIN: usize = 100;

pub(super) fn index_in(text: &str) -> Option<i64> {
    let is_plain = text.starts_with(|first: char| first.is_ascii_digit()) && (text == "0" || !text.starts_with('0'));
    is_plain.then(|| text.parse().ok()).flatten().filter(|&index| index < i64::from(u32::MAX))
}

impl Machine<'_> {
    /// The result may be an anonymous symbol.
    pub fn key(&mut self, value: Value) -> Run<Value> {
        let is_key = |m: &Self, name: Value| match name {
            Value::Str(text) => index_in(m.heap.text(text)).is_none(),
            other => matches!(other, Value::Int(0..0xffff_ffff)),
        };
        match self.look(value)? {
            Value::Str(text) if let Some(index) = index_in(self.heap.text(text)) => Ok(Value::Int(index)),
            key if is_key(self, key) => Ok(key),
            key if key.anonymous().is_some()
                && self.alike().is_some_and(|it| it.names.iter().all(|&n| is_key(self, n))) =>
            {
                Ok(key)
            }
            symbol if let Some(key) = self.symbol_key(symbol) => self.known(key),
            other => {
                let text = self.primitive(other, Hint::Text).and_then(|other| self.known_text(other))?;
                self.key(Value::Str(text))
            }
        }
    }

    pub fn symbol_key(&self, value: Value) -> Option<Value> {
        self.heap.of_kind(value, Kind::Instance)?.attribute(names::KEY)
    }

    /// Where `key` is among the items of an object or a table.
    pub fn place_of(&mut self, object: Ref, key: Value) -> Run<Option<usize>> {
        let stride = if self.heap.get(object).kind.is_set() { 1 } else { 2 };
        let mut place = 0;
        while let Some(&held) = self.heap.get(object).items.get(place) {
            let is_found = match (held, key) {
                (Value::Str(_) | Value::Int(_), Value::Str(_) | Value::Int(_)) => held == key,
                _ => self.is_same_key(held, key)?,
            };
            if is_found {
                break;
            }
            place += stride;
        }
        self.charge(place / 16)?;
        Ok(Some(place).filter(|&place| place < self.heap.get(object).items.len()))
    }

    #[inline]
    pub fn builtin_prototype(&self, which: Prototype) -> Value {
        self.globals[which as usize]
    }

    /// `null` at the end of the chain. It may be an unknown.
    pub fn prototype_of(&self, value: Value) -> Value {
        let Some(object) = self.heap.object(value) else {
            return match value {
                Value::Bool(_) => self.builtin_prototype(Prototype::Boolean),
                Value::Native(_) => self.builtin_prototype(Prototype::Function),
                _ if self.heap.shape(value) == Shape::Text => self.builtin_prototype(Prototype::String),
                _ if self.heap.shape(value) == Shape::Number => self.builtin_prototype(Prototype::Number),
                _ => Value::Null,
            };
        };
        match (object.kind, object.former_kind()) {
            (Kind::Instance, _) => object.class(),
            (Kind::Class, _) => self.heap.items(object.ancestors()).first().copied().unwrap_or(Value::Null),
            (Kind::Function, _) if object.namespace().is_bound() => self.prototype_of(object.namespace()),
            (Kind::Function, _) => self.builtin_prototype(Prototype::Function),
            (_, Kind::List | Kind::Tuple) => self.builtin_prototype(Prototype::Array),
            (_, Kind::Generator) => self.builtin_prototype(Prototype::Generator),
            (_, Kind::Dict) => self.builtin_prototype(Prototype::Object),
            _ => object.lost().map_or(Value::Null, |lost| Value::Unknown(lost.derived(Shape::Any))),
        }
    }

    /// The object whose items are the keys and values of `value`, if there is one.
    pub fn holder(&self, value: Value) -> Option<Ref> {
        let namespace = self.heap.of_kind(value, Kind::Function).map(|function| function.namespace());
        self.heap.such(namespace.unwrap_or(value), |kind| matches!(kind, Kind::Dict | Kind::Instance | Kind::Class))
    }

    /// What `owner` or its prototypes hold under `key`, with no getter run. The items of arrays and strings are not seen.
    pub fn search(&mut self, mut owner: Value, key: Value) -> Run<Option<Value>> {
        for _ in 0..LONGEST_CHAIN {
            if let Some(holder) = self.holder(owner)
                && let Some(place) = self.place_of(holder, key)?
            {
                return Ok(Some(self.heap.get(holder).items[place + 1]));
            }
            if let Some(lost) =
                self.unknown_in(owner).filter(|_| self.heap.shape(owner) > Shape::Text && !self.is_array(owner))
            {
                return match key {
                    Value::Str(name) if lost.shape == Shape::Alien => self.attribute_of_unknown(lost, name).map(Some),
                    _ => need(lost),
                };
            }
            owner = self.prototype_of(owner);
            if owner == Value::Null {
                return Ok(None);
            }
        }
        refuse(format!("this has more than {LONGEST_CHAIN} prototypes"))
    }

    /// The member of this name, for the interpreter's own use.
    pub fn peek(&mut self, owner: Value, name: Str) -> Option<Value> {
        if let Value::Module(module) = owner {
            let global = *self.program.modules[module as usize].globals.get(&name)?;
            return Some(self.globals[global as usize]).filter(|value| value.is_bound());
        }
        self.search(owner, Value::Str(name)).ok()?
    }

    pub fn has_own(&mut self, owner: Value, key: Value) -> Run<bool> {
        let (owner, key) = (self.look(owner)?, self.key(key)?);
        if let Some(found) = self.row_in(owner).and_then(|row| self.row_item(row, key)) {
            return Ok(found.is_some());
        }
        match (self.known(owner)?, self.holder(owner)) {
            (Value::Module(_), _) => {
                self.read(owner, key).and_then(|held| self.known(held)).map(|held| !held.is_none())
            }
            (Value::Str(text), _) => self.units(text).and_then(|units| {
                Ok(match self.known(key)? {
                    Value::Int(index) => (index as usize) < units.len(),
                    key => key == Value::Str(names::LENGTH),
                })
            }),
            _ if self.is_array(owner) => Ok(match self.known(key)? {
                Value::Int(index) => self.heap.items(owner).get(index as usize).is_some_and(|item| item.is_bound()),
                key => key == Value::Str(names::LENGTH),
            }),
            (_, Some(holder)) => Ok(self.place_of(holder, key)?.is_some()),
            _ => Ok(false),
        }
    }

    /// `key in owner`
    pub fn has(&mut self, owner: Value, key: Value) -> Run<bool> {
        let (owner, key) = (self.look(owner)?, self.key(key)?);
        if self.heap.shape(owner) <= Shape::Text || is_nullish(owner) {
            return raise("TypeError", "Cannot use 'in' operator to search in what is no object");
        }
        if self.has_own(owner, key)? {
            return Ok(true);
        }
        match self.search(self.prototype_of(owner), key)? {
            Some(Value::Unknown(unread)) if unread.shape == Shape::Alien => need(unread),
            found => Ok(found.is_some()),
        }
    }

    /// The enumerable keys that `owner` has itself.
    pub fn own_keys(&mut self, owner: Value) -> Run<Vec<Value>> {
        let owner = self.known(owner)?;
        let keys: Vec<Value> = match (owner, self.holder(owner)) {
            (Value::None | Value::Null, _) => return raise("TypeError", "Cannot convert undefined or null to object"),
            (Value::Module(names::WINDOW), _) => return refuse("listing the globals is not supported"),
            (Value::Module(module), _) => {
                let mut names = Vec::from_iter(self.program.modules[module as usize].globals.keys().copied());
                names.sort_by_key(|&name| self.heap.text(name));
                names.into_iter().map(Value::Str).collect()
            }
            (Value::Str(text), _) => (0..self.units(text)?.len()).map(Value::count).collect(),
            (_, Some(holder)) => {
                let all = self.heap.get(holder).pairs().map(|(key, _)| key).collect::<Vec<_>>();
                let shown = all.rsplit(|&key| key == Value::Str(names::SHOWN)).next().unwrap_or_default();
                let is_hidden = |key: &Value| matches!(*key, Value::Str(key) if self.heap.text(key).starts_with('\0'));
                shown.iter().copied().filter(|key| !is_hidden(key)).collect()
            }
            _ if self.is_array(owner) => (0..)
                .zip(self.heap.items(owner))
                .filter(|(_, item)| item.is_bound())
                .map(|(at, _)| Value::Int(at))
                .collect(),
            _ => Vec::new(),
        };
        self.charge(keys.len()).map(|()| keys)
    }
}
