//! Reading a property.

use super::{CallArgs, Machine, filled, is_nullish};
use crate::javascript::library::LACKING;
use crate::javascript::names::{self, traits};
use crate::vm::values::{Kind, Ref, Run, Shape, Str, Unknown, Value, raise};

const LENGTH: Value = Value::Str(names::LENGTH);

impl Machine<'_> {
    /// `owner[key]`, once any getter has returned.
    pub fn get(&mut self, owner: Value, key: Value) -> Run<Value> {
        let depth = self.frames.len();
        let value = self.read(owner, key)?;
        if value.is_bound() { Ok(value) } else { self.finish_call(depth) }
    }

    /// `owner[key]`. The result is unbound if the frame of a getter has been pushed.
    pub fn read(&mut self, owner: Value, key: Value) -> Run<Value> {
        if let Some(length) = self.summed_length(owner).filter(|_| key == LENGTH) {
            return Ok(length);
        }
        // What a number or a string inherits doesn't depend on which it is.
        let is_named = matches!(key, Value::Str(name) if name != names::LENGTH && !self.heap.text(name).starts_with(char::is_numeric));
        let owner = if is_named { self.revealed(owner)? } else { self.look(owner)? };
        if is_nullish(owner) {
            let (owner, key) = (self.described(owner), self.described(key));
            return raise("TypeError", format!("Cannot read properties of {owner} (reading '{key}')"));
        }
        if self.is_array(owner) && self.row_in(owner).is_some() && self.takes_any_place(key, owner) {
            let members = self.blamed(owner).map(|origin| self.entries(owner, origin)).transpose()?.flatten();
            return self.pick_among(members.unwrap_or_default().values());
        }
        if let Some(unread) = self.unknown_in(owner).filter(|it| it.shape == Shape::Alien) {
            return self.attribute_of_unknown(unread, if let Value::Str(name) = key { name } else { names::EMPTY });
        }
        let outcome = self.attempt(|m| m.key(key).and_then(|key| m.read_by_key(owner, key)))?;
        outcome.or_else(|unknown| self.read_in_doubt(owner, unknown))
    }

    fn read_by_key(&mut self, owner: Value, key: Value) -> Run<Value> {
        if self.alike().is_some()
            && self.heap.kind(owner).is_none_or(|kind| kind != Kind::Instance)
            && let Some(Some(item)) = self.anonymous_item(owner, key)?
        {
            return Ok(filled(item));
        }
        let is_text = self.heap.shape(owner) == Shape::Text;
        if is_text || self.is_array(owner) {
            match self.known(key)? {
                LENGTH => return self.length(owner),
                Value::Int(index) => return self.item_at(owner, index as usize),
                _ => {}
            }
        }
        match (owner, key, self.heap.such(owner, |kind| kind == Kind::Function)) {
            (Value::Module(module), ..) => self.known_text(key).and_then(|name| self.module_member(module, name)),
            (_, Value::Str(name @ (names::NAME | names::LENGTH | names::PROTOTYPE)), Some(function))
                if !self.has_own(owner, key)? =>
            {
                self.implied_member(function, name)
            }
            (_, Value::Str(names::PROTO), _) => Ok(self.prototype_of(owner)),
            _ => self.inherited(owner, key, owner),
        }
    }

    /// What `receiver` gets for a key that is looked for from `start` on.
    pub fn inherited(&mut self, start: Value, key: Value, receiver: Value) -> Run<Value> {
        let Some(member) = self.search(start, key)? else {
            return match key {
                Value::Str(name) if self.heap.text(name).starts_with("\0#") => {
                    raise("TypeError", format!("Cannot read private member {}", self.described(key)))
                }
                _ => Ok(Value::None),
            };
        };
        match self.heap.of_kind(member, Kind::Property).map(|property| property.getter()) {
            Some(Value::None) => Ok(Value::None),
            Some(getter) => {
                self.effects += u64::from(!matches!(getter, Value::Native(_)));
                self.invoke(getter, CallArgs::of(&[receiver]))
            }
            None if member == LACKING => {
                let complaint = format!("`{}` is not supported", self.described(key));
                Ok(Value::Unknown(self.unmodelled(&complaint, Shape::Alien)))
            }
            None => Ok(member),
        }
    }

    /// Of an array or a string. It may be only partly known.
    pub fn length(&mut self, owner: Value) -> Run<Value> {
        if let Some(length) = self.outlined_length(owner).or_else(|| self.row_length(owner).map(Value::count)) {
            return Ok(length);
        }
        Ok(match owner {
            _ if let Some(unknown) = self.unknown_in(owner) => Value::Unknown(unknown.derived(Shape::Number)),
            Value::Str(text) => Value::count(self.units(text)?.len()),
            _ => Value::count(self.heap.items(owner).len()),
        })
    }

    fn item_at(&mut self, owner: Value, index: usize) -> Run<Value> {
        match self.known(owner)? {
            Value::Str(text) => {
                self.units(text)?.get(index..=index).map_or(Ok(Value::None), |it| self.string_of_units(it))
            }
            _ => Ok(filled(self.heap.items(owner).get(index).copied().unwrap_or_default())),
        }
    }

    /// The last `count` items of an array or a string that keeps only its end.
    pub fn kept_end(&mut self, owner: Value, count: usize) -> Run<Option<Value>> {
        Ok(match self.last_items(owner, count) {
            Some(Ok(items)) => Some(self.list(&items)?),
            Some(Err(wish)) => Some(self.erased(Kind::List, wish.derived(self.heap.shape(owner)))),
            None if self.ending_of(owner).is_some_and(|(ending, _)| ending.is_ascii()) => {
                self.last_characters(owner, count)
            }
            None => None,
        })
    }

    /// What a function has without having been given it.
    fn implied_member(&mut self, function: Ref, name: Str) -> Run<Value> {
        let constructs =
            self.heap.get(function).code().is_some_and(|it| self.program.code(it).traits & traits::CONSTRUCTS != 0);
        Ok(match name {
            names::NAME => self.heap.get(function).items[0],
            names::LENGTH => {
                Value::Unknown(self.unmodelled("the `length` of a function is not supported", Shape::Number))
            }
            _ if constructs => self.give_prototype(function, None)?,
            _ => Value::None,
        })
    }

    /// A property when the owner, its contents or the key is unknown.
    fn read_in_doubt(&mut self, owner: Value, unknown: Unknown) -> Run<Value> {
        let shape = match (owner, self.heap.object(owner)) {
            (Value::Unknown(hidden), _) if hidden.shape > Shape::Text => self.risk(hidden).map(|()| hidden.shape)?,
            (_, Some(object)) if object.former_kind().is_sequence() => self.heap.item_shape(object),
            (_, Some(object)) => self.heap.erased_shape(object),
            _ => self.heap.shape(owner),
        };
        let result = unknown.derived(shape.max(Shape::Plain));
        if self.may_hide_code(result) && !self.is_array(owner) {
            crate::vm::values::need(unknown)
        } else {
            Ok(Value::Unknown(result))
        }
    }
}
