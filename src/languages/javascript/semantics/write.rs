//! Setting, defining and deleting a property. An unbound value deletes.

use super::{Machine, is_nullish};
use crate::javascript::names::{self, Prototype, traits};
use crate::vm::values::{Kind, Ref, Run, Shape, Stop, Unknown, Value, need, raise, refuse};

impl Machine<'_> {
    /// `owner[key] = value`
    pub fn write(&mut self, owner: Value, key: Value, value: Value) -> Run<()> {
        let object = match self.look(owner)? {
            owner if is_nullish(owner) => {
                let (owner, key) = (self.described(owner), self.described(key));
                return raise("TypeError", format!("Cannot set properties of {owner} (setting '{key}')"));
            }
            Value::Unknown(unread) if unread.shape == Shape::Alien => return self.keep_for_later(&[value]),
            Value::Unknown(unknown) => return need(unknown),
            Value::Module(module) => {
                return self.known_text(key).and_then(|name| self.set_global_member(module, name, value));
            }
            Value::Native(_) => return refuse("changing a built-in function is not supported"),
            Value::Ref(object) => object,
            _ => return self.reject(key),
        };
        if self.marks.is_watching
            && self.heap.shape(key) != Shape::Text
            && self.builtin("$latest") == Value::Ref(object)
        {
            return refuse("this may add to the watched array in a way that isn't counted\nuse `push`");
        }
        let kind = self.heap.get(object).former_kind();
        let outcome = self.attempt(|m| m.key(key).and_then(|key| m.write_by_key(object, key, value)))?;
        match outcome {
            Err(unknown) if kind == Kind::List && self.heap.shape(key) != Shape::Text || kind == Kind::Dict => {
                self.spoil(object, unknown, self.heap.shape(value))
            }
            Err(unknown) if kind == Kind::List && key == Value::Str(names::LENGTH) => {
                self.spoil(object, unknown, Shape::Plain)
            }
            other => other.or_else(need),
        }
    }

    fn write_by_key(&mut self, object: Ref, key: Value, value: Value) -> Run<()> {
        let (owner, kind) = (Value::Ref(object), self.heap.get(object).former_kind());
        if matches!(kind, Kind::List | Kind::Dict) && self.set_anonymous_item(owner, key, value)? {
            return Ok(());
        }
        match (kind, key) {
            (_, Value::Str(names::PROTO)) => refuse("setting `__proto__` is not supported\nuse `class` and `extends`"),
            (Kind::Tuple, _) => self.reject(key),
            (Kind::List, _) => self.known(key).and_then(|key| self.write_in_array(object, key, value)),
            (Kind::Dict, _) => self.define(object, key, value),
            _ => {
                let found = if value.is_bound() { self.search(owner, key)? } else { None };
                let property = found.and_then(|member| self.heap.of_kind(member, Kind::Property));
                let is_frozen = |holder| self.heap.get(holder).attribute(names::FROZEN).is_some();
                let is_private = matches!(key, Value::Str(name) if self.heap.text(name).starts_with("\0#"));
                match property.map(|property| property.setter()) {
                    Some(Value::None) => self.reject(key),
                    Some(setter) => self.call(setter, &[owner, value]).map(drop),
                    None if !is_private && self.holder(owner).is_some_and(is_frozen) => self.reject(key),
                    None => self.define(object, key, value),
                }
            }
        }
    }

    /// A write that can't be made is an error only in strict code.
    fn reject(&mut self, key: Value) -> Run<()> {
        if self.frames.last().is_some_and(|frame| self.code(frame).traits & traits::STRICT == 0) {
            return Ok(());
        }
        raise("TypeError", format!("Cannot assign to read only property '{}'", self.described(key)))
    }

    fn write_in_array(&mut self, array: Ref, key: Value, value: Value) -> Run<()> {
        let length = match key {
            Value::Str(names::LENGTH) => match self.known_double(value)? {
                0.0 if self.speculation_over(array).is_none() => {
                    return self.edit(array).map(|it| it.become_list(Vec::new()));
                }
                length if length.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(&length) => length as usize,
                _ => return raise("RangeError", "Invalid array length"),
            },
            Value::Int(index) if value.is_bound() => self.heap.get(array).items.len().max(index as usize + 1),
            Value::Int(_) => self.heap.get(array).items.len(),
            _ if !value.is_bound() => return Ok(()),
            _ => {
                let complaint = format!("an array is given the key '{}', which is no index", self.described(key));
                return refuse(complaint + "\ncheck the index, or use an object");
            }
        };
        if self.is_changeable(array, &[if key == Value::Str(names::LENGTH) { Value::None } else { value }])? {
            if length > self.heap.get(array).items.len() + 1 {
                self.allow_size(length)?;
            }
            let items = &mut self.edit(array)?.items;
            items.resize(length, Value::Unbound);
            if let Some(item) = key.as_int().and_then(|index| items.get_mut(index as usize)) {
                *item = value;
            }
        }
        Ok(())
    }

    /// Gives an object a property of its own under any value as a key, as a literal or a field does.
    pub fn insert(&mut self, owner: Value, key: Value, value: Value) -> Run<()> {
        let object = match self.look(owner)? {
            Value::Ref(object) if !self.is_array(owner) => object,
            _ => return self.write(owner, key, value),
        };
        match self.attempt(|m| m.key(key).and_then(|key| m.define(object, key, value)))? {
            Err(unknown) if self.heap.get(object).former_kind() == Kind::Dict => {
                self.spoil(object, unknown, self.heap.shape(value))
            }
            other => other.or_else(need),
        }
    }

    /// Sets a property, and runs none of the user's code.
    pub fn define(&mut self, object: Ref, key: Value, mut value: Value) -> Run<()> {
        let owner = self.known(Value::Ref(object))?;
        let holder = match self.holder(owner) {
            Some(holder) => holder,
            None if self.is_function(owner) => {
                self.give_namespace(object, self.builtin_prototype(Prototype::Function))?
            }
            None => return refuse("giving a generator a property is not supported"),
        };
        let place = self.place_of(holder, key)?;
        if let Some(condition) = self.speculation_over(holder) {
            self.allow_write(Some(holder))?;
            let Some(place) = place else { return need(condition) };
            value = self.blur(self.heap.get(holder).items[place + 1], value)?;
        }
        let new_place = if place.is_none() { self.new_place(holder, key)? } else { 0 };
        let items = &mut self.heap.get_mut(holder).ok_or(Stop::Thaw(holder))?.items;
        match (place, value.is_bound()) {
            (Some(place), true) => items[place + 1] = value,
            (Some(place), false) => drop(items.drain(place..place + 2)),
            (None, true) => drop(items.splice(new_place..new_place, [key, value])),
            (None, false) => {}
        }
        Ok(())
    }

    /// Indices come first, by size, and other keys as they were added.
    fn new_place(&mut self, holder: Ref, key: Value) -> Run<usize> {
        let items = &self.heap.get(holder).items;
        if self.heap.shape(key) == Shape::Text {
            return Ok(items.len());
        }
        let mut place = items.len();
        for (held, _) in self.heap.get(holder).pairs().rev() {
            match (held, key) {
                (_, Value::Unknown(unknown)) | (Value::Unknown(unknown @ Unknown { shape: Shape::Number, .. }), _) => {
                    return need(unknown);
                }
                (Value::Str(names::SHOWN), _) => break,
                (Value::Int(held), Value::Int(key)) if held < key => break,
                _ => place -= 2,
            }
        }
        Ok(place)
    }

    /// Makes sure that an object is no dict, so that it can have accessors or be frozen, and gives what holds its keys.
    pub fn give_identity(&mut self, owner: Value) -> Run<Ref> {
        let owner = self.known(owner)?;
        match (self.holder(owner), owner) {
            (Some(dict), _) if self.heap.get(dict).kind == Kind::Dict => {
                let prototype = self.builtin_prototype(Prototype::Object);
                self.edit(dict).map(|it| it.become_instance(prototype)).map(|()| dict)
            }
            (Some(holder), _) => Ok(holder),
            (_, Value::Ref(function)) if self.heap.get(function).kind == Kind::Function => {
                self.give_namespace(function, self.builtin_prototype(Prototype::Function))
            }
            _ => refuse("this is supported only for an object or a function"),
        }
    }

    fn give_namespace(&mut self, function: Ref, parent: Value) -> Run<Ref> {
        self.edit(function)?;
        let namespace = self.heap.add(Kind::Instance, parent, Value::Unbound, &[]);
        self.edit(function).map(|it| it.set_namespace(Value::Ref(namespace))).map(|()| namespace)
    }

    pub fn new_prototype(&mut self, name: Value, parent: Value) -> Value {
        let lineage = Vec::from_iter(self.lineage(parent).filter(|&it| it != Value::Null));
        let ancestors = self.heap.collection(Kind::Tuple, &lineage);
        self.heap.record(Kind::Class, name, ancestors)
    }

    /// Gives a constructor its `prototype`, and returns that. A class may extend a `parent`.
    pub fn give_prototype(&mut self, function: Ref, parent: Option<Value>) -> Run<Value> {
        let inherited = match parent {
            Some(parent) => {
                self.give_namespace(function, parent).and_then(|_| self.get(parent, Value::Str(names::PROTOTYPE)))?
            }
            None => self.builtin_prototype(Prototype::Object),
        };
        let prototype = self.new_prototype(self.heap.get(function).items[0], inherited);
        self.define_hidden(prototype, Value::Str(names::CONSTRUCTOR), Value::Ref(function))?;
        self.define_hidden(Value::Ref(function), Value::Str(names::PROTOTYPE), prototype).map(|()| prototype)
    }

    /// Defines a property that, if it is new, is not enumerable.
    pub fn define_hidden(&mut self, owner: Value, key: Value, value: Value) -> Run<()> {
        let (holder, key) = (self.give_identity(owner)?, self.key(key)?);
        if self.place_of(holder, key)?.is_some() {
            return self.define(holder, key, value);
        }
        let shown = self.place_of(holder, Value::Str(names::SHOWN))?;
        let (place, marker) =
            shown.map_or((0, &[Value::Str(names::SHOWN), Value::Native(0)][..]), |place| (place, &[]));
        self.edit(holder)?.items.splice(place..place, [key, value].into_iter().chain(marker.iter().copied()));
        Ok(())
    }
}
