//! Iteration. Where CPython doesn't fix the order of a set, its items come out as cards of a jumble,
//! which can be moved, counted and shuffled but not looked at.

use super::{CallArgs, Effect, FrameRole, Machine};
use crate::python::names;
use crate::vm::chance::{contents, deal_cards};
use crate::vm::values::{Cause, Kind, Object, Ref, Run, Shape, Value, need, raise, refuse};

impl Machine<'_> {
    /// A range's start, step and count.
    pub fn progression(&self, range: Ref) -> [i128; 3] {
        let [start, stop, step] = self.heap.get(range).bounds().map(|part| i128::from(part.as_int().unwrap_or(1)));
        [start, step, ((stop - start + step - step.signum()) / step).max(0)]
    }

    /// The length of a built-in container or string.
    pub fn size(&mut self, value: Value) -> Run<Option<usize>> {
        Ok(match (value, self.heap.object(value)) {
            (Value::Str(text), _) => Some(self.heap.text(text).chars().count()),
            (_, Some(object)) if object.kind.is_sequence() || object.kind.is_set() => Some(object.items.len()),
            (_, Some(object)) if object.kind.is_dict() => Some(object.items.len() / 2),
            (_, Some(view)) if view.kind.is_view() => {
                return self.known(view.viewed_dict()).and_then(|dict| self.size(dict));
            }
            (Value::Ref(range), Some(Object { kind: Kind::Range, .. })) => {
                match usize::try_from(self.progression(range)[2]) {
                    Ok(count) => Some(count),
                    Err(_) => return refuse("this range is too long to count"),
                }
            }
            _ => None,
        })
    }

    /// Whether iterating over `source` would give an order that CPython doesn't fix.
    pub fn is_unordered(&self, source: Value) -> bool {
        match self.heap.object(self.payload(source)) {
            Some(view) if view.kind.is_view() => self.is_unordered(view.viewed_dict()),
            other => other.is_some_and(Object::is_unordered),
        }
    }

    /// Everything in `source`, in order.
    pub fn items(&mut self, source: Value) -> Run<Vec<Value>> {
        let source = self.known(source)?;
        let items = self.listed(source)?;
        if self.is_unordered(source) { self.jumbled(&items) } else { Ok(items) }
    }

    /// Everything in `source`, for a caller to whom the order is nothing. A whole shuffle is left unopened.
    pub fn members(&mut self, source: Value) -> Run<Vec<Value>> {
        let source = self.known(source)?;
        let items = self.listed(source)?;
        let has_seals = items.iter().any(|item| matches!(item, Value::Sealed(_)));
        Ok(if has_seals { contents(&self.heap, &items) } else { items })
    }

    pub fn jumbled(&mut self, items: &[Value]) -> Run<Vec<Value>> {
        self.charge(4 * items.len())?;
        let unknown = self.unknown_here(Cause::SetOrder, self.heap.common_shape(items.iter().copied()));
        let items = contents(&self.heap, items);
        Ok(deal_cards(&mut self.heap, Kind::Jumble, Value::Unknown(unknown), &items, items.len()))
    }

    fn listed(&mut self, source: Value) -> Run<Vec<Value>> {
        let plain = if self.special(source, names::ITER).is_some() { source } else { self.plain(source)? };
        let Some(size) = self.size(plain)? else { return self.drain(source) };
        self.allow_size(size)?;
        match (plain, self.heap.object(plain)) {
            (Value::Str(text), _) => Ok(self
                .heap
                .detached(text)
                .chars()
                .map(|letter| self.heap.string(letter.encode_utf8(&mut [0; 4])))
                .collect()),
            (_, Some(sequence)) if sequence.kind.is_sequence() => Ok(sequence.items.clone()),
            (_, Some(set)) if set.kind.is_set() => {
                // A game's set may hold draws that are only known to differ.
                let mut items = set.items.clone().into_iter().map(|item| self.look(item)).collect::<Run<Vec<_>>>()?;
                items.sort_by(|&a, &b| self.heap.canonical_order(a, b));
                Ok(items)
            }
            _ => (0..size).map(|index| Ok(self.nth(plain, index)?.unwrap_or(Value::None))).collect(),
        }
    }

    fn drain(&mut self, source: Value) -> Run<Vec<Value>> {
        let iterator = self.complete(|machine| machine.iterator(source))?;
        let mut items = Vec::new();
        loop {
            let item = self.complete(|machine| machine.advance_iterator(iterator, FrameRole::Drain))?;
            if !item.is_bound() {
                return Ok(items);
            }
            self.charge(1)?;
            items.push(item);
        }
    }

    fn nth(&mut self, source: Value, index: usize) -> Run<Option<Value>> {
        let Value::Ref(object) = self.known(source)? else { return Ok(None) };
        let &Object { kind, ref items, .. } = self.heap.get(object);
        Ok(match kind {
            Kind::Range => {
                let [start, step, count] = self.progression(object);
                ((index as i128) < count).then(|| Value::Int((start + step * index as i128) as i64))
            }
            _ if kind.is_view() => {
                match self
                    .known(self.heap.get(object).viewed_dict())
                    .map(|dict| self.heap.items(dict).get(2 * index..2 * index + 2))?
                {
                    Some(&[key, value]) if kind == Kind::Items => Some(self.collection(Kind::Tuple, &[key, value])?),
                    pair => pair.map(|pair| pair[usize::from(kind == Kind::Values)]),
                }
            }
            _ => items.get(if kind.is_dict() { 2 * index } else { index }).copied(),
        })
    }

    /// Python's `iter`: gives an iterator, a generator or an unknown.
    pub fn iterator(&mut self, source: Value) -> Run<Value> {
        let source = self.look(source)?;
        if self.special(source, names::ITER).is_some() {
            return self.invoke(self.builtin("_iterate"), CallArgs::of(&[source]));
        }
        let plain = self.look(self.payload(source))?;
        let kind = self.heap.object(plain).map(Object::former_kind);
        let walked = match (plain, kind) {
            (Value::Unknown(unknown), _) if unknown.shape == Shape::Any => return need(unknown),
            (Value::Unknown(unknown), _) => return self.risk(unknown).map(|()| plain),
            (_, Some(Kind::Iterator | Kind::Generator)) => return self.known(plain),
            _ if self.special(source, names::GET_ITEM).is_some() && plain == source => {
                return self.invoke(self.builtin("_iterate_by_index"), CallArgs::of(&[source]));
            }
            (Value::Str(_), _) | (_, Some(Kind::Set | Kind::FrozenSet)) if self.unknown_in(plain).is_none() => {
                self.snapshot(plain)?
            }
            _ if self.is_unordered(plain) => self.snapshot(plain)?,
            (_, Some(kind)) if kind.is_collection() => plain,
            _ => {
                return self
                    .known(plain)
                    .and_then(|_| raise("TypeError", format!("'{}' object is not iterable", self.type_name(source))));
            }
        };
        // A loop must notice that its dict, set or deque has changed size.
        let is_watched =
            kind.is_some_and(|kind| kind.is_dict() || kind.is_view() || matches!(kind, Kind::Set | Kind::Deque));
        let size = if is_watched { self.attempt(|machine| machine.size(plain))?.unwrap_or(None) } else { None };
        let watch = size.map(|size| [plain, Value::count(size)]);
        self.charge(4)?;
        Ok(Value::Ref(self.heap.add(Kind::Iterator, walked, Value::Int(0), watch.as_ref().map_or(&[], |watch| watch))))
    }

    fn snapshot(&mut self, source: Value) -> Run<Value> {
        self.items(source).and_then(|items| self.list(&items))
    }

    /// For a comprehension that changes nothing: takes a set in any order, and notes that on the stack at `flag`.
    pub(super) fn blind_iterator(&mut self, source: Value, flag: usize) -> Run<Value> {
        let source = self.look(source)?;
        let is_jumbled = |item: &Value| {
            let card = item.target().map(|card| self.heap.get(card)).filter(|card| card.kind == Kind::Card);
            let lost = card.and_then(|card| self.heap.object(card.holder())?.lost());
            lost.is_some_and(|unknown| unknown.cause == Cause::SetOrder)
        };
        let is_list = self.heap.kind(source).is_some_and(Kind::is_sequence);
        if !(self.is_unordered(source) || is_list && self.heap.items(source).first().is_some_and(is_jumbled)) {
            return self.iterator(source);
        }
        self.stack[flag] = Value::Bool(true);
        let members = self.members(source).and_then(|members| self.list(&members))?;
        self.iterator(members)
    }

    pub fn hide_order(&mut self, collection: Value) -> Run<()> {
        match (collection, self.heap.kind(collection)) {
            (Value::Ref(list), Some(Kind::List)) => {
                let cards = self.jumbled(&self.heap.get(list).items.clone())?;
                self.edit(list)?.items = cards;
            }
            (Value::Ref(dict), Some(kind)) if kind.is_dict() => self.edit(dict)?.lose_order(),
            _ => {}
        }
        Ok(())
    }

    /// The next item; or unbound, with either a generator's frame pushed or what `role` makes of the end.
    pub fn advance_iterator(&mut self, iterator: Value, role: FrameRole) -> Run<Value> {
        let iterator = self.known(iterator)?;
        match (iterator, self.heap.kind(iterator)) {
            (Value::Ref(generator), Some(Kind::Generator)) => self.resume(generator, role, Value::None)?,
            (Value::Ref(walker), Some(Kind::Iterator)) => match self.walk(walker)? {
                Some(item) => return Ok(item),
                None => self.end_of_generator(role, Value::None)?,
            },
            _ => return raise("TypeError", format!("'{}' object is not an iterator", self.type_name(iterator))),
        }
        Ok(Value::Unbound)
    }

    fn walk(&mut self, walker: Ref) -> Run<Option<Value>> {
        let held = self.heap.get(walker);
        let (walked, index) = (held.walked(), held.cursor().as_index());
        if let [watched, size] = held.items[..]
            && self.known(watched).and_then(|watched| self.size(watched))? != Some(size.as_index())
        {
            return raise("RuntimeError", format!("{} changed size during iteration", self.type_name(watched)));
        }
        let item = self.nth(walked, index)?;
        self.effects += 1;
        let walker = self.edit(walker)?;
        match item {
            Some(_) => walker.set_cursor(Value::count(index + 1)),
            None => {
                walker.set_walked(Value::None);
                walker.items.clear();
            }
        }
        Ok(item)
    }

    pub(super) fn unpack(&mut self, packed: Value, count: usize, star: Option<usize>) -> Run<Vec<Value>> {
        let mut items = match self.attempt(|machine| machine.items(packed))? {
            Ok(items) => items,
            Err(unknown) => {
                self.risk(unknown)?;
                return Ok(vec![Value::Unknown(unknown.derived(unknown.shape.max(Shape::Plain))); count]);
            }
        };
        match star {
            Some(star) if items.len() + 1 >= count => {
                let rest = star..items.len() + star + 1 - count;
                let list = self.list(&items[rest.clone()])?;
                items.splice(rest, [list]);
            }
            None if items.len() == count => {}
            _ => return raise("ValueError", format!("expected {count} values to unpack, got {}", items.len())),
        }
        Ok(items)
    }

    /// A new sequence or set of what `source` holds.
    pub fn convert(&mut self, kind: Kind, source: Value) -> Run<Value> {
        if let Some(origin) = self.alike().and_then(|_| self.anonymous_origin()).filter(|_| kind.is_set())
            && let Some(members) = self.anonymous_members(source, origin)?
        {
            return self.list(&members).and_then(|members| self.convert(kind, members));
        }
        self.guarded(Effect::Builds(kind), &CallArgs::of(&[source]), |machine| match kind.is_set() {
            true => machine.members(source).and_then(|members| machine.new_set(kind, &members)),
            false => machine.items(source).and_then(|items| machine.collection(kind, &items)),
        })
    }

    pub(super) fn endless_iterator(&mut self, source: Value) -> Run<Value> {
        let iterator = self.complete(|machine| machine.iterator(source))?;
        self.endless_count(iterator)
            .map_or(Ok(iterator), |count| self.invoke(self.builtin("_count_on"), CallArgs::of(&count)))
    }
}
