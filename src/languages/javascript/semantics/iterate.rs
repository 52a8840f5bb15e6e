//! Iteration. An array is walked here, and the prelude wraps any other iterable in a generator.

use super::{FrameRole, Machine, filled, is_nullish};
use crate::vm::values::{Kind, Object, Ref, Run, Shape, Stage, SymbolSpelling, Value, need, raise, refuse};

impl Machine<'_> {
    /// Gives an iterator, a generator or an unknown.
    pub fn iterator(&mut self, source: Value) -> Run<Value> {
        let source = self.look(source)?;
        let walked = match (source, self.heap.object(source).map(Object::former_kind)) {
            (Value::Unknown(unknown), _) if unknown.shape == Shape::Any => return need(unknown),
            (Value::Unknown(unknown), _) => {
                return self.risk(unknown).map(|()| Value::Unknown(unknown.derived(unknown.shape)));
            }
            (Value::Str(_), _) => self.characters(source)?,
            (_, Some(Kind::List | Kind::Tuple | Kind::Range)) => source,
            (_, Some(Kind::Iterator)) => return Ok(source),
            (Value::Ref(generator), Some(Kind::Generator)) => return self.taken_over(generator),
            (_, Some(_)) => return self.invoke_own("$iterate", &[source]),
            _ => return raise("TypeError", format!("{} is not iterable", self.described(source))),
        };
        self.charge(4)?;
        Ok(self.heap.record(Kind::Iterator, walked, Value::Int(0)))
    }

    fn characters(&mut self, text: Value) -> Run<Value> {
        let letters =
            Vec::from_iter(self.owned_text(text)?.chars().map(|it| self.heap.string(it.encode_utf8(&mut [0; 4]))));
        self.list(&letters)
    }

    /// A loop closes its generator however it ends. So the loop gets a copy, and the original can't be used again.
    fn taken_over(&mut self, generator: Ref) -> Run<Value> {
        let copy = self.usable(Value::Ref(generator)).and_then(|_| self.copy_of(Value::Ref(generator)))?;
        if let Stage::Paused(_) = self.heap.get(generator).stage() {
            let original = self.edit(generator)?;
            original.set_stage(Stage::Broken);
            original.items.clear();
        }
        Ok(copy)
    }

    pub fn usable(&mut self, generator: Value) -> Run<Ref> {
        match self.known(generator).map(|generator| self.heap.such(generator, |kind| kind == Kind::Generator))? {
            Some(generator) if self.heap.get(generator).stage() != Stage::Broken => Ok(generator),
            Some(_) => {
                refuse("this iterator is used again after a loop has taken it\ntake its items with `.next()` alone")
            }
            None => raise("TypeError", "this is not a generator"),
        }
    }

    pub(super) fn endless_iterator(&mut self, source: Value) -> Run<Value> {
        let iterator = self.complete(|m| m.iterator(source))?;
        self.endless_count(iterator).map_or(Ok(iterator), |count| self.invoke_own("$countOn", &count))
    }

    /// The next item; or unbound, with either a generator's frame pushed or the loop left.
    pub(super) fn next_item(&mut self, iterator: Value) -> Run<Value> {
        let iterator = self.known(iterator)?;
        let Some(walker) = self.heap.such(iterator, |kind| kind == Kind::Iterator) else {
            let generator = self.usable(iterator)?;
            return self.resume(generator, FrameRole::Loop, Value::None).map(|()| Value::Unbound);
        };
        self.known(self.heap.get(walker).walked())?;
        self.effects += 1;
        self.edit(walker)?;
        match self.walk(walker) {
            Some(item) => Ok(item),
            None => self.end_of_generator(FrameRole::Loop, Value::None).map(|()| Value::Unbound),
        }
    }

    /// Steps along a known array or range. One that holds a length stops there, and passes over holes, as `forEach` does.
    #[inline]
    pub(super) fn walk(&mut self, walker: Ref) -> Option<Value> {
        let held = self.heap.get(walker);
        let (walked, start) = (self.heap.object(held.walked())?, held.cursor().as_index());
        let (place, item) = match (walked.kind, &walked.items[..], &held.items[..]) {
            (Kind::Range, &[Value::Int(first), Value::Int(stop), _], _) => {
                (start, Some(first + start as i64).filter(|&next| next < stop).map(Value::Int)?)
            }
            (_, items, &[length]) => items
                .iter()
                .copied()
                .enumerate()
                .take(length.as_index())
                .skip(start)
                .find(|(_, item)| item.is_bound())?,
            (_, items, _) => (start, filled(*items.get(start)?)),
        };
        self.heap.get_mut(walker)?.set_cursor(Value::count(place + 1));
        Some(item)
    }

    /// `[...list, ...source]`, in place.
    pub(super) fn spread(&mut self, list: Value, source: Value) -> Run<Value> {
        let source = match self.look(source)? {
            text @ Value::Str(_) => self.characters(text)?,
            other => other,
        };
        if !self.is_array(source) {
            return self.invoke_own("$extended", &[list, source]);
        }
        let (Some(lost), Some(target)) = (self.unknown_in(source), list.target()) else {
            let items = Vec::from_iter(self.heap.items(source).iter().map(|&item| filled(item)));
            return self.append(list, &items).map(|()| list);
        };
        let is_empty = self.heap.of_kind(list, Kind::List).is_some_and(|list| list.items.is_empty());
        match self.blamed(source).filter(|_| is_empty).map(|origin| self.entries(source, origin)).transpose()?.flatten()
        {
            Some(entries) => self.turn_into_row(target, SymbolSpelling::Name, &entries.pairs, lost.origin),
            None => {
                self.spoil(target, lost, self.heap.object(source).map_or(Shape::Any, |it| self.heap.item_shape(it)))?
            }
        }
        Ok(list)
    }

    /// The first `count` items, and then an array of the others if it `has_rest`.
    pub(super) fn unpack(&mut self, packed: Value, count: usize, has_rest: bool) -> Run<Vec<Value>> {
        let mut packed = self.look(packed)?;
        if is_nullish(packed) {
            return raise("TypeError", format!("{} is not iterable", self.described(packed)));
        }
        if !self.is_array(packed) {
            packed = self.call_own("$first", &[packed, if has_rest { Value::None } else { Value::count(count) }])?;
        }
        let mut items = (0..count).map(|place| self.get(packed, Value::count(place))).collect::<Run<Vec<_>>>()?;
        if has_rest {
            self.known(packed)?;
            let rest = Vec::from_iter(self.heap.items(packed).iter().skip(count).map(|&item| filled(item)));
            items.push(self.list(&rest)?);
        }
        Ok(items)
    }
}
