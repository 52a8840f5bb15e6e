//! Indexing and slicing.

use super::{CallArgs, Machine, kind_name};
use crate::python::names;
use crate::vm::values::{Kind, Object, Ref, Run, Shape, Stop, Unknown, Value, need, raise, refuse, saturated};

/// The places that a slice picks.
struct Stride {
    start: i64,
    step: i64,
    count: i64,
}

impl Stride {
    fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.count).map(|index| (self.start + index * self.step) as usize)
    }
}

impl Machine<'_> {
    pub fn integer(&mut self, value: Value) -> Run<i64> {
        let value = self.plain(value)?;
        match (value.as_int(), self.special(value, names::INDEX)) {
            (Some(int), _) => Ok(int),
            (None, Some(method)) => self.call(method, &[value]).and_then(|index| self.nested(1, |m| m.integer(index))),
            _ if matches!(value, Value::Big(_)) => refuse("a count or an index must fit in 63 bits"),
            _ => raise("TypeError", format!("'{}' object cannot be interpreted as an integer", self.type_name(value))),
        }
    }

    /// The place that an index means, counting from the end if it is negative.
    pub fn place(&mut self, index: Value, length: usize, owner: &str) -> Run<usize> {
        let index = self.integer(index)?;
        let place = if index < 0 { index + length as i64 } else { index };
        if (0..length as i64).contains(&place) {
            Ok(place as usize)
        } else {
            raise("IndexError", format!("{owner} index out of range"))
        }
    }

    fn stride(&mut self, key: Value, length: usize) -> Run<Option<Stride>> {
        let Some(slice) = self.heap.such(key, |kind| kind == Kind::Slice) else { return Ok(None) };
        let mut parts = [None; 3];
        for (index, part) in parts.iter_mut().enumerate() {
            let value = self.known(self.heap.get(slice).bounds()[index])?;
            *part = if value.is_none() { None } else { Some(self.integer(value)?) };
        }
        let (length, step) = (length as i64, parts[2].unwrap_or(1).clamp(-(1 << 40), 1 << 40));
        if step == 0 {
            return raise("ValueError", "slice step cannot be zero");
        }
        let (least, most) = if step > 0 { (0, length) } else { (-1, length - 1) };
        let edge = |part: Option<i64>, default| {
            part.map_or(default, |at| (if at < 0 { at + length } else { at }).clamp(least, most))
        };
        let (start, stop) = if step > 0 {
            (edge(parts[0], least), edge(parts[1], most))
        } else {
            (edge(parts[0], most), edge(parts[1], least))
        };
        Ok(Some(Stride { start, step, count: ((stop - start).saturating_add(step - step.signum()) / step).max(0) }))
    }

    /// The result is unbound if the frame of a `__getitem__` has been pushed.
    pub fn item(&mut self, container: Value, key: Value) -> Run<Value> {
        let container = self.look(container)?;
        if let Some(method) = self.special(container, names::GET_ITEM) {
            return self.invoke(method, CallArgs::of(&[container, key]));
        }
        let plain = self.look(self.payload(container))?;
        if let Some(Some(item)) = self.anonymous_item(plain, key)? {
            return Ok(item);
        }
        if let Some(found) =
            self.attempt(|machine| machine.item_of_tail(plain, key))?.unwrap_or_else(|key| Some(Err(key)))
        {
            return found.or_else(|wish| self.item_of_unknown(plain, key, wish));
        }
        match self.attempt(|machine| machine.known_item(container, key))? {
            Ok(item) => Ok(item),
            Err(unknown) if self.special(container, names::MISSING).is_some() => need(unknown),
            Err(unknown) => self.item_of_unknown(plain, key, unknown),
        }
    }

    /// `sequence[key]`, for a list or a string that keeps only its end. An error is what the result depends on.
    fn item_of_tail(&mut self, sequence: Value, key: Value) -> Run<Option<Result<Value, Unknown>>> {
        if self.outlined_length(sequence).is_none() && self.ending_of(sequence).is_none() {
            return Ok(None);
        }
        let key = self.known(key)?;
        let first = match self.heap.of_kind(key, Kind::Slice).map(Object::bounds) {
            Some([first, end, Value::None]) if matches!(self.known(end)?, Value::None | Value::Int(..0)) => {
                self.known(first)?
            }
            _ => key,
        };
        let Value::Int(first @ ..0) = first else { return Ok(None) };
        let count = saturated(first.saturating_neg());
        let end = match self.last_items(sequence, count) {
            Some(Ok(items)) => self.list(&items)?,
            Some(Err(wish)) => return Ok(Some(Err(wish))),
            None if let Some(text) = self.last_characters(sequence, count) => text,
            None => return Ok(None),
        };
        Ok(Some(Ok(if let Value::Unknown(_) = end { end } else { self.known_item(end, key)? })))
    }

    fn known_item(&mut self, owner: Value, key: Value) -> Run<Value> {
        let container = self.plain(owner)?;
        let kind = self.heap.kind(container);
        match (container, kind) {
            (Value::Ref(dict), Some(kind)) if kind.is_dict() => {
                return self.lookup(dict, key)?.map_or_else(|| self.missing(owner, dict, key), Ok);
            }
            // A generic alias, such as `list[int]`, is as good as its type.
            (Value::Native(_), _) | (_, Some(Kind::Class)) => return Ok(container),
            _ => {}
        }
        let is_indexed = kind.is_none_or(|kind| kind.is_sequence() || kind == Kind::Range);
        let Some(length) = self.size(container)?.filter(|_| is_indexed) else {
            return raise("TypeError", format!("'{}' object is not subscriptable", self.type_name(owner)));
        };
        let key = self.known(key)?;
        if let Some(stride) = self.stride(key, length)? {
            return self.slice(container, &stride);
        }
        let place = self.place(key, length, kind.map_or("string", kind_name))?;
        Ok(match (container, kind) {
            (Value::Str(text), _) => {
                let letter = self.heap.text(text).chars().nth(place).unwrap_or_default();
                self.charge(length / 16)?;
                self.heap.string(letter.encode_utf8(&mut [0; 4]))
            }
            (Value::Ref(range), Some(Kind::Range)) => {
                let [start, step, _] = self.progression(range);
                Value::Int((start + step * place as i128) as i64)
            }
            _ => self.heap.items(container)[place],
        })
    }

    fn slice(&mut self, container: Value, stride: &Stride) -> Run<Value> {
        match (container, self.heap.kind(container)) {
            (Value::Str(text), _) => {
                let letters: Vec<char> = self.heap.text(text).chars().collect();
                self.charge(letters.len() / 4)?;
                self.string(&stride.places().map(|place| letters[place]).collect::<String>())
            }
            (Value::Ref(range), Some(Kind::Range)) => {
                let [start, step, _] = self.progression(range);
                let (start, step) = (start + step * i128::from(stride.start), step * i128::from(stride.step));
                let parts =
                    [start, start + step * i128::from(stride.count), step].map(|part| self.heap.integer(part.into()));
                self.call(self.builtin("range"), &parts)
            }
            (_, Some(kind @ (Kind::List | Kind::Tuple))) => {
                let items = self.heap.items(container);
                self.collection(kind, &stride.places().map(|place| items[place]).collect::<Vec<_>>())
            }
            _ => raise("TypeError", "sequence index must be integer, not 'slice'"),
        }
    }

    fn missing(&mut self, owner: Value, dict: Ref, key: Value) -> Run<Value> {
        match (self.heap.get(dict).kind, self.special(owner, names::MISSING)) {
            (_, Some(method)) => self.call(method, &[owner, key]),
            (Kind::Multiset, _) => Ok(Value::Int(0)),
            (Kind::DefaultDict, _)
                if let factory = self.heap.get(dict).factory()
                    && !factory.is_none() =>
            {
                let value = if factory.is_number() { factory } else { self.call(factory, &[])? };
                self.insert(dict, key, Some(value)).map(|()| value)
            }
            _ => self.key_error(key),
        }
    }

    pub fn key_error<T>(&mut self, key: Value) -> Run<T> {
        Err(Stop::Raise(self.call(self.builtin("KeyError"), &[key])?).into())
    }

    /// An item when the container, its contents or the key is unknown.
    fn item_of_unknown(&mut self, container: Value, key: Value, unknown: Unknown) -> Run<Value> {
        let Some(object) = self.heap.object(container) else {
            let shape = self.heap.shape(container);
            self.risk(unknown)?;
            return Ok(Value::Unknown(unknown.derived(shape.max(Shape::Text))));
        };
        let (kind, shape) = (object.former_kind(), self.heap.erased_shape(object));
        let shape = if kind == Kind::Tuple { self.heap.item_shape(object) } else { shape };
        match (kind, container) {
            _ if self.heap.kind(key) == Some(Kind::Slice) => return Ok(self.erased(kind, unknown.derived(shape))),
            (Kind::DefaultDict, _) if shape != Shape::Number => return need(unknown),
            (Kind::DefaultDict, Value::Ref(dict)) => self.spoil(dict, unknown, shape)?,
            (Kind::Multiset, _) => {}
            _ => self.risk(unknown)?,
        }
        Ok(Value::Unknown(unknown.derived(shape)))
    }

    /// An unbound `value` deletes the item.
    pub fn set_item(&mut self, container: Value, key: Value, value: Value) -> Run<()> {
        let owner = self.look(container)?;
        if let Some(method) = self.special(owner, if value.is_bound() { names::SET_ITEM } else { names::DEL_ITEM }) {
            return self.call(method, &[owner, key, value][..2 + usize::from(value.is_bound())]).map(drop);
        }
        let container = self.look(self.payload(owner))?;
        if self.set_anonymous_item(container, key, value)? {
            return Ok(());
        }
        match (container, self.heap.object(container).map(Object::former_kind)) {
            (Value::Ref(dict), Some(kind)) if kind.is_dict() && value.is_bound() => self.insert(dict, key, Some(value)),
            (Value::Ref(object), Some(kind)) if kind.is_mutable_container() && kind != Kind::Set => {
                let is_slice = self.heap.kind(key) == Some(Kind::Slice);
                let shape = if is_slice { Shape::Any } else { self.heap.shape(value) };
                let outcome = self.attempt(|machine| machine.change_item(object, key, value))?;
                let Err(unknown) = outcome else { return Ok(()) };
                if !is_slice {
                    self.risk(unknown)?;
                }
                self.spoil(object, unknown, if value.is_bound() { shape } else { Shape::Number })
            }
            _ if let Some(unknown) = self.unknown_in(container) => self.store_in_unknown(unknown, value),
            _ => raise("TypeError", format!("'{}' object does not support item assignment", self.type_name(owner))),
        }
    }

    fn change_item(&mut self, container: Ref, key: Value, value: Value) -> Run<()> {
        self.known(Value::Ref(container))?;
        let &Object { kind, ref items, .. } = self.heap.get(container);
        let length = items.len();
        if kind.is_dict() {
            let was_there = self.remove(container, key)?.is_some();
            return if was_there || kind == Kind::Multiset { Ok(()) } else { self.key_error(key) };
        }
        let key = self.known(key)?;
        if let Some(stride) = self.stride(key, length)? {
            return self.change_slice(container, &stride, value);
        }
        let place = self.place(key, length, "list assignment")?;
        if self.is_changeable(container, value.is_bound().then_some(value).as_slice())? {
            let items = &mut self.edit(container)?.items;
            if value.is_bound() { items[place] = value } else { _ = items.remove(place) }
        }
        Ok(())
    }

    fn change_slice(&mut self, list: Ref, stride: &Stride, value: Value) -> Run<()> {
        let mut items = self.heap.get(list).items.clone();
        let new = if value.is_bound() { self.items(value)? } else { Vec::new() };
        if stride.step == 1 {
            items.splice(stride.start as usize..(stride.start + stride.count) as usize, new);
        } else if value.is_bound() && new.len() as i64 != stride.count {
            return raise("ValueError", "attempt to assign a sequence of another size to an extended slice");
        } else {
            for (index, place) in stride.places().enumerate() {
                items[place] = new.get(index).copied().unwrap_or_default();
            }
            items.retain(|item| item.is_bound());
        }
        self.replace_items(list, items)
    }
}
