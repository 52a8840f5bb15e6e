//! Operations on the commonest values, for the fast interpreter. Each gives `None`, with no effect, for any others.

use std::fmt::Write;

use super::{MOST_ITEMS, Machine};
use crate::python::names;
use crate::vm::bytecode::{Arithmetic, Relation};
use crate::vm::machine::{holds, small_arithmetic};
use crate::vm::values::{Kind, Object, Ref, Str, Tag, Value, Word};

#[inline(always)]
pub(super) fn arithmetic(op: Arithmetic, a: Word, b: Word) -> Option<Word> {
    if let (Some(a), Some(b), false) = (a.as_int(), b.as_int(), op == Arithmetic::Div) {
        return Some(Word::int(match op {
            Arithmetic::Add => a.checked_add(b)?,
            Arithmetic::Sub => a.checked_sub(b)?,
            _ => small_arithmetic(op, a, b)?,
        }));
    }
    let (a, b) = (a.as_double()?, b.as_double()?);
    Some(Word::float(match op {
        Arithmetic::Add => a + b,
        Arithmetic::Sub => a - b,
        Arithmetic::Mult => a * b,
        Arithmetic::Div if b != 0.0 => a / b,
        _ => return None,
    }))
}

/// Whether such values are equal just when they look it.
#[inline(always)]
fn is_simple(word: Word) -> bool {
    matches!(word.tag, Tag::Int | Tag::Str | Tag::None)
}

/// The place of `wanted` among every `STRIDE`th item, or `Some(None)` if it is not there.
#[inline(always)]
fn search<const STRIDE: usize>(items: &[Value], wanted: Word) -> Option<Option<usize>> {
    is_simple(wanted).then_some(())?;
    for (place, item) in items.as_chunks::<STRIDE>().0.iter().enumerate() {
        let is_found = match item[0] {
            Value::Str(text) => wanted == Word::text(text),
            Value::Int(int) => wanted == Word::int(int),
            Value::None => wanted == Word::NONE,
            _ => return None,
        };
        if is_found {
            return Some(Some(place * STRIDE));
        }
    }
    Some(None)
}

/// Where `container[key]` is among the container's items.
#[inline(always)]
fn place_of(container: &Object, key: Word) -> Option<usize> {
    if container.kind.is_dict() {
        return Some(search::<2>(&container.items, key)?? + 1);
    }
    let (index, length) = (key.as_int().filter(|_| container.kind.is_sequence())?, container.items.len());
    usize::try_from(if index < 0 { index + length as i64 } else { index }).ok().filter(|&place| place < length)
}

/// Where the value of an attribute is among an object's items.
#[inline(always)]
fn attribute_place(owner: &Object, name: Str) -> Option<usize> {
    let is_named = |[key, _]: &[Value; 2]| matches!(key, Value::Str(key) if *key == name);
    owner.items.as_chunks::<2>().0.iter().position(is_named).map(|place| 2 * place + 1)
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn simple_truth(&self, word: Word) -> Option<bool> {
        if let Tag::Bool | Tag::Int | Tag::None = word.tag {
            return Some(word.bits != 0);
        }
        self.held_by(word).filter(|it| it.kind.is_mutable_container()).map(|it| !it.items.is_empty())
    }

    #[inline(always)]
    pub(super) fn simple_comparison(&self, op: Relation, a: Word, b: Word) -> Option<bool> {
        use Relation::*;
        match op {
            In | NotIn => self.simple_search(b, a).map(|is_found| is_found == (op == In)),
            Is | IsNot => (b == Word::NONE).then_some((a == b) == (op == Is)),
            Eq | NotEq if is_simple(a) && is_simple(b) => Some((a == b) == (op == Eq)),
            _ => {
                let (a, b) = (a.as_double()?, b.as_double()?);
                Some(if op == Lt { a < b } else { holds(op, a.partial_cmp(&b)) })
            }
        }
    }

    fn simple_search(&self, container: Word, item: Word) -> Option<bool> {
        let container =
            self.held_by(container).filter(|it| it.kind.is_mutable_container() || it.kind == Kind::Tuple)?;
        let found = if container.kind.is_dict() {
            search::<2>(&container.items, item)
        } else {
            search::<1>(&container.items, item)
        };
        found.map(|place| place.is_some())
    }

    #[inline(always)]
    pub(super) fn simple_attribute(&self, owner: Word, name: Str) -> Option<Word> {
        let instance = self.held_by(owner).filter(|it| it.kind == Kind::Instance)?;
        match attribute_place(instance, name) {
            Some(place) => Word::of(&instance.items[place]),
            None => self.simple_member(instance, name).filter(|&member| {
                member.as_double().is_some() || self.held_by(member).is_some_and(|it| it.kind.is_collection())
            }),
        }
    }

    /// What the class of `instance` has under this name, unless the instance has its own.
    pub(super) fn simple_member(&self, instance: &Object, name: Str) -> Option<Word> {
        let class = self.heap.object(instance.class()).filter(|_| attribute_place(instance, name).is_none())?;
        match attribute_place(class, name) {
            Some(place) => Word::of(&class.items[place]),
            None => Word::of(&self.class_attribute(instance.class(), name)?),
        }
    }

    #[inline(always)]
    pub(super) fn simple_item(&self, container: Word, key: Word) -> Option<Word> {
        if let (Some(text), Some(index @ 0..64)) = (container.as_text(), key.as_int()) {
            let start = self.heap.text(text).get(..=index as usize).filter(|start| start.is_ascii())?;
            return self.heap.base.find(&start[index as usize..]).map(Word::text);
        }
        let container = self.held_by(container)?;
        Word::of(&container.items[place_of(container, key)?])
    }

    #[inline(always)]
    pub(super) fn simply_append(&mut self, sequence: Word, item: Word) -> Option<()> {
        let sequence = self.heap.get_mut(sequence.target()?);
        let sequence =
            sequence.filter(|it| matches!(it.kind, Kind::List | Kind::Deque) && it.items.len() < MOST_ITEMS)?;
        item.push_onto(&mut sequence.items);
        if sequence.capacity().is_some_and(|most| sequence.items.len() as i64 > most) {
            sequence.items.remove(0);
        }
        Some(())
    }

    pub(super) fn simply_set(&mut self, owner: Word, name: Str, value: Word) -> Option<()> {
        let instance = self.held_by(owner).filter(|it| it.kind == Kind::Instance && value.tag != Tag::Unbound)?;
        let (place, class) = (attribute_place(instance, name), instance.class().target()?);
        if !self.language.plain_classes.contains(&class) {
            self.allow_simple_set(class, name, place.is_some())?;
        }
        let items = &mut self.heap.get_mut(owner.target()?)?.items;
        match place {
            Some(place) => value.write_to(&mut items[place]),
            None if self.program.constants.text(name).starts_with("__") => return None,
            None => [Word::text(name), value].into_iter().for_each(|word| word.push_onto(items)),
        }
        Some(())
    }

    /// Whether `class` has no say in setting this attribute. One that has none in any is remembered.
    #[cold]
    fn allow_simple_set(&mut self, class: Ref, name: Str, exists: bool) -> Option<()> {
        let has_a_say = |(key, member): (Value, Value)| {
            [names::SET_ATTR, names::SLOTS].map(Value::Str).contains(&key)
                || matches!(self.heap.kind(member), Some(Kind::Property | Kind::Instance))
        };
        let classes = self.lineage(Value::Ref(class)).filter_map(|class| self.heap.object(class));
        if !classes.flat_map(Object::pairs).any(has_a_say) {
            self.language.plain_classes.push(class);
            return Some(());
        }
        let member = |name| self.class_attribute(Value::Ref(class), name);
        (exists && member(name).and_then(Value::target).is_none() && member(names::SET_ATTR).is_none()).then_some(())
    }

    #[inline(always)]
    pub(super) fn simply_set_item(&mut self, container: Word, key: Word, value: Word) -> Option<()> {
        let container = self.heap.get_mut(container.target()?);
        let container = container.filter(|it| it.kind != Kind::Tuple && value.tag != Tag::Unbound)?;
        let place = place_of(container, key)?;
        value.write_to(&mut container.items[place]);
        Some(())
    }

    /// The strings and integers in `parts`, joined.
    pub(super) fn simple_text(&mut self, parts: &[Word]) -> Option<Word> {
        if let [only @ Word { tag: Tag::Str, .. }] = *parts {
            return Some(only);
        }
        let text = &mut self.language.text;
        text.clear();
        for part in parts {
            match (part.as_text(), part.as_int()) {
                (Some(part), _) => text.push_str(Some(self.heap.text(part)).filter(|part| part.len() < 1_000)?),
                (_, Some(digit @ 0..10)) => text.push(char::from(b'0' + digit as u8)),
                (_, number) => write!(text, "{}", number?).ok()?,
            }
        }
        self.fuel -= text.len() as i64;
        Some(Word::text(self.heap.intern(text)))
    }

    pub(super) fn simple_method(&mut self, receiver: Word, name: Str, arguments: &[Word]) -> Option<Word> {
        let (at, held) = (receiver.target()?, self.held_by(receiver)?);
        let place = match (name, arguments, held.kind) {
            (names::APPEND, &[item], _) => return self.simply_append(receiver, item).map(|()| Word::NONE),
            (names::POP, [], Kind::List | Kind::Deque) => held.items.len().checked_sub(1)?,
            (names::POP, &[index], Kind::List) => place_of(held, index)?,
            (names::POP_LEFT, [], Kind::Deque) => 0,
            (names::ADD, &[member], Kind::Set) => return search::<1>(&held.items, member)?.map(|_| Word::NONE),
            (names::LOOK_UP, &[key, ref default @ ..], kind) if kind.is_dict() => {
                let default = default.first().copied().unwrap_or(Word::NONE);
                return search::<2>(&held.items, key)?.map_or(Some(default), |place| Word::of(&held.items[place + 1]));
            }
            (names::KEYS | names::VALUES | names::ITEMS, [], kind) if kind.is_dict() => {
                let view = match name {
                    names::KEYS => Kind::Keys,
                    names::VALUES => Kind::Values,
                    _ => Kind::Items,
                };
                return Some(Word::object(self.heap.add(view, Value::Ref(at), Value::Unbound, &[])));
            }
            _ => return None,
        };
        let item = Word::of(held.items.get(place).filter(|_| held.items.len() - place < 1_000)?)?;
        self.heap.get_mut(at)?.items.remove(place);
        Some(item)
    }

    /// The dict that `source` is or views, if its order is fixed.
    #[inline(always)]
    pub fn simple_dict<'m>(&'m self, source: &'m Object) -> Option<&'m Object> {
        let dict = if source.kind.is_view() { self.heap.object(source.viewed_dict())? } else { source };
        (dict.kind.is_dict() && !dict.is_unordered()).then_some(dict)
    }

    pub(super) fn simple_iterator(&mut self, source: Word) -> Option<Word> {
        let (held, source) = (self.held_by(source)?, Value::Ref(source.target()?));
        let watch: &[Value] = match held.kind {
            // It may hold a set's members in an order that is not known.
            Kind::List | Kind::Tuple if matches!(held.items.first(), Some(Value::Sealed(_))) => return None,
            Kind::List | Kind::Tuple | Kind::Range => &[],
            _ => &[source, Value::count(self.simple_dict(held)?.items.len() / 2)],
        };
        self.fuel -= 4;
        Some(Word::object(self.heap.add(Kind::Iterator, source, Value::Int(0), watch)))
    }

    /// The next item of a list, a tuple, a range or a dict. It is unbound at the end.
    #[inline(always)]
    pub(super) fn simple_next(&mut self, iterator: Word) -> Option<Word> {
        const END: Word = Word { tag: Tag::Unbound, bits: 0 };
        let walker = self.held_by(iterator).filter(|it| it.kind == Kind::Iterator)?;
        let (&Value::Ref(walked), &Value::Int(index)) = walker.borrowed_words() else { return None };
        let walked = self.heap.get(walked);
        let item = match (walked.kind, &walked.items[..], &walker.items[..]) {
            (Kind::List | Kind::Tuple, items, []) => items.get(index as usize).map_or(Some(END), Word::of)?,
            (Kind::Range, &[Value::Int(start), Value::Int(stop), Value::Int(step)], _) => {
                let number = start.checked_add(step.checked_mul(index)?)?;
                if (step > 0 && number < stop) || (step < 0 && number > stop) { Word::int(number) } else { END }
            }
            (kind, _, &[_, Value::Int(size)]) => {
                let pairs = self.simple_dict(walked)?.items.as_chunks::<2>().0;
                match (pairs.len() as i64 == size).then(|| pairs.get(index as usize))? {
                    Some(&pair) if kind == Kind::Items => Word::of(&self.heap.collection(Kind::Tuple, &pair))?,
                    Some(pair) => Word::of(&pair[usize::from(kind == Kind::Values)])?,
                    None => END,
                }
            }
            _ => return None,
        };
        let walker = self.heap.get_mut(iterator.target()?)?;
        if item == END {
            walker.set_walked(Value::None);
            walker.items.clear();
        } else {
            walker.set_cursor(Value::Int(index + 1));
        }
        Some(item)
    }
}
