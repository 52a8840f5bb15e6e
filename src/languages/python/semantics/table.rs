//! Dicts and sets, and changes to containers in general.
//!
//! A table is searched in order. Games keep small ones, and a state then needs no hashes.

use super::Machine;
use crate::python::names;
use crate::vm::bytecode::Arithmetic;
use crate::vm::values::{Cause, Kind, Ref, Run, Shape, Value, need, raise, refuse};

impl Machine<'_> {
    /// The place of `key` among a table's items.
    pub fn find(&mut self, table: Ref, key: Value) -> Run<Option<usize>> {
        let key = self.hashable(key)?;
        let stride = if self.heap.get(table).kind.is_dict() { 2 } else { 1 };
        let mut place = 0;
        while let Some(&held) = self.heap.get(table).items.get(place) {
            if self.equals(held, key)? && self.hashes_agree(held, key)? {
                break;
            }
            place += stride;
        }
        self.charge(place / 8)?;
        Ok((place < self.heap.get(table).items.len()).then_some(place))
    }

    fn hashable(&mut self, key: Value) -> Run<Value> {
        let key = self.look(key)?;
        let key = if key.anonymous().is_some() { key } else { self.known(key)? };
        let is_hashable = match self.heap.kind(key) {
            Some(Kind::Tuple) => {
                for part in self.items(key)? {
                    self.nested(1, |machine| machine.hashable(part))?;
                }
                true
            }
            Some(Kind::Instance) => {
                let is_mutable = self.heap.kind(self.payload(key)).is_some_and(Kind::is_mutable_container);
                self.special(key, names::HASH)
                    .map_or(!is_mutable && self.special(key, names::EQ).is_none(), |hash| !hash.is_none())
            }
            kind => !kind.is_some_and(|kind| {
                kind.is_mutable_container() || matches!(kind, Kind::Slice | Kind::Keys | Kind::Items)
            }),
        };
        if is_hashable { Ok(key) } else { raise("TypeError", format!("unhashable type: '{}'", self.type_name(key))) }
    }

    pub fn lookup(&mut self, dict: Ref, key: Value) -> Run<Option<Value>> {
        Ok(self.find(dict, key)?.map(|place| self.heap.get(dict).items[place + 1]))
    }

    /// Adds a key to a set, or with a `value` to a dict. An unknown key makes the whole table unknown.
    pub fn insert(&mut self, table: Ref, key: Value, value: Option<Value>) -> Run<()> {
        let added = value.unwrap_or(key);
        if !self.is_changeable(table, &[added])? {
            return Ok(());
        }
        if let Some(is_member) = self.coincidence(Value::Ref(table), key)? {
            let (key, set) = (self.settled(key), self.edit(table)?);
            set.items.extend((!is_member).then_some(key));
            set.lose_order();
            return Ok(());
        }
        let place = match self.attempt(|machine| machine.find(table, key))? {
            Ok(place) => place,
            Err(unknown) => return self.spoil(table, unknown, self.heap.shape(added)),
        };
        let key = self.look(key)?;
        let table = self.edit(table)?;
        match (place, value) {
            (Some(place), Some(value)) => table.items[place + 1] = value,
            (Some(_), None) => {}
            (None, _) => table.items.extend(std::iter::once(key).chain(value)),
        }
        if value.is_none() && (!matches!(key.as_int(), Some(0..8)) || place.is_none() && table.has_gaps()) {
            table.lose_order();
        }
        Ok(())
    }

    /// Takes a key out of a table, and gives its value.
    pub fn remove(&mut self, table: Ref, key: Value) -> Run<Option<Value>> {
        let Some(place) = self.find(table, key)? else { return Ok(None) };
        let table = self.edit(table)?;
        table.leave_gap();
        Ok(table.items.drain(place..=place + usize::from(table.kind.is_dict())).next_back())
    }

    pub fn new_set(&mut self, kind: Kind, members: &[Value]) -> Run<Value> {
        let set = self.heap.add(kind, Value::Unbound, Value::Unbound, &[]);
        let distinct = if self.program.is_game { self.distinct(members)? } else { None };
        let members = distinct.as_deref().unwrap_or(members);
        for &member in members {
            self.insert(set, member, None)?;
        }
        Ok(Value::Ref(set))
    }

    pub fn is_subset(&mut self, small: Value, large: Value) -> Run<bool> {
        self.members(small)?.into_iter().try_fold(true, |all, member| Ok(all && self.contains(large, member)?))
    }

    pub fn set_algebra(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Value> {
        let kind = self.heap.kind(a).filter(|kind| kind.is_set()).unwrap_or(Kind::Set);
        let (a, b) = (self.convert(kind, a)?, self.convert(kind, b)?);
        let mut kept = Vec::new();
        for (own, other, is_left) in [(a, b, true), (b, a, false)] {
            for member in self.members(own)? {
                let wanted = match (op, self.contains(other, member)?) {
                    (Arithmetic::BitOr | Arithmetic::BitAnd, true) | (Arithmetic::Sub, false) => is_left,
                    (Arithmetic::BitOr | Arithmetic::BitXor, false) => true,
                    _ => false,
                };
                kept.extend(wanted.then_some(member));
            }
        }
        self.new_set(kind, &kept)
    }

    pub fn empty_like(&mut self, container: Value) -> Value {
        if let Value::Ref(original) = container { self.heap.new_like(original, &[]) } else { container }
    }

    pub fn replace_items(&mut self, container: Ref, items: Vec<Value>) -> Run<()> {
        self.allow_size(items.len())?;
        if self.is_changeable(container, &items)? {
            let container = self.edit(container)?;
            // An operation in place may remove members before it adds others.
            let is_new = |item: &Value| !container.items.contains(item);
            let may_move = |item: &Value| !matches!(item.as_int(), Some(0..8)) || is_new(item);
            if container.kind.is_set() && items.iter().any(may_move) {
                container.lose_order();
            }
            container.leave_gap();
            container.items = items;
        }
        Ok(())
    }

    /// Extends a sequence, or updates a set or a dict.
    pub fn absorb(&mut self, target: Value, source: Value) -> Run<()> {
        let Value::Ref(object) = target else { return self.known(target).map(drop) };
        let kind = self.heap.get(object).former_kind();
        let source = self.look(source)?;
        let gathered = self.attempt(|machine| match kind {
            _ if kind.is_dict() => machine.keys_and_values(source),
            _ if kind.is_set() => machine.members(source),
            _ => machine.items(source),
        })?;
        match gathered {
            Err(unknown) => {
                let shape = self.heap.object(source).map_or(unknown.shape, |erased| self.heap.erased_shape(erased));
                match source {
                    Value::Unknown(_) if shape == Shape::Any => need(unknown),
                    _ => {
                        if kind.is_dict() || matches!(source, Value::Unknown(_)) && shape != Shape::Text {
                            self.risk(unknown)?;
                        }
                        self.spoil(object, unknown, shape.max(Shape::Plain))
                    }
                }
            }
            Ok(entries) if kind.is_dict() => {
                let is_blind =
                    self.is_unordered(source) && self.heap.kind(self.payload(source)).is_some_and(Kind::is_set);
                for pair in entries.chunks(2) {
                    let value = if is_blind { self.unless_repeated(target, pair[0], pair[1])? } else { pair[1] };
                    self.insert(object, pair[0], Some(value))?;
                }
                if self.is_unordered(source) { self.hide_order(target) } else { Ok(()) }
            }
            Ok(members) if kind.is_set() => {
                for member in members {
                    self.insert(object, member, None)?;
                }
                Ok(())
            }
            Ok(items) => self.append(target, &items),
        }
    }

    /// What to store under a key that comes in a set's order: if the key comes twice, either value may win.
    pub(super) fn unless_repeated(&mut self, dict: Value, key: Value, value: Value) -> Run<Value> {
        let Some(dict) = self.heap.such(dict, Kind::is_dict) else { return Ok(value) };
        Ok(match self.attempt(|machine| machine.lookup(dict, key))? {
            Ok(Some(earlier)) if earlier != value => {
                let shape = self.heap.shape(earlier).join(self.heap.shape(value));
                Value::Unknown(self.unknown_here(Cause::SetOrder, shape))
            }
            _ => value,
        })
    }

    /// Keys and values in turn, from a dict or from pairs.
    fn keys_and_values(&mut self, source: Value) -> Run<Vec<Value>> {
        let plain = self.plain(source)?;
        let is_overridden = self.special(source, names::ITER).is_some() || plain == source;
        if is_overridden && self.special_named(source, "keys").is_some() {
            return refuse("a mapping of your own is not supported here\npass a dict");
        }
        if self.heap.kind(plain).is_some_and(Kind::is_dict) {
            return Ok(self.heap.items(plain).to_vec());
        }
        let pairs = if self.is_unordered(source) { self.members(source)? } else { self.items(source)? };
        Ok(pairs.into_iter().map(|pair| self.unpack(pair, 2, None)).collect::<Run<Vec<_>>>()?.concat())
    }
}
