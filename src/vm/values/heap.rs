//! Objects, strings and fractions: a shared part that never changes, and a part of one run's own.

use std::cmp::Ordering;

use dashu_int::IBig;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Exact, Kind, Object, Ref, Shape, Str, Unknown, Value, names};
use crate::exact::Fraction;

/// How deep [`Heap::shape`] looks into tuples before it assumes the worst.
const SHAPE_DEPTH: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    pub objects: Vec<Object>,
    strings: IndexSet<Box<str>, FxBuildHasher>,
    fractions: Vec<Fraction>,
}

impl Store {
    /// `own` get the handles from [`names::FIRST_OWN`] on.
    pub fn with_known_names(own: &[&str]) -> Self {
        let letters = (0..128u8).map(|letter| char::from(letter).to_string().into());
        let strings = names::TEXTS.map(Box::from).into_iter().chain(letters).chain(own.iter().map(|&name| name.into()));
        Self { strings: strings.collect(), ..Self::default() }
    }

    pub fn intern(&mut self, text: &str) -> Str {
        Str(self.strings.get_index_of(text).unwrap_or_else(|| self.strings.insert_full(text.into()).0) as u32)
    }

    /// Every store that is searched begins with the known names and the ASCII letters.
    #[inline]
    pub fn find(&self, text: &str) -> Option<Str> {
        if let [letter] = text.as_bytes() {
            return Some(Str(names::TEXTS.len() as u32 + u32::from(*letter)));
        }
        self.strings.get_index_of(text).map(|index| Str(index as u32))
    }

    pub fn text(&self, text: Str) -> &str {
        &self.strings[text.0 as usize]
    }

    pub fn keep(&mut self, fraction: Fraction) -> Exact {
        self.fractions.push(fraction);
        Exact(self.fractions.len() as u32 - 1)
    }
}

/// Handles count through `base` first and then through `own`.
pub(crate) struct Heap<'a> {
    pub base: &'a Store,
    own: Store,
    /// Objects of `own` from here on are spare, and are kept for their allocations.
    used: usize,
}

impl<'a> Heap<'a> {
    pub fn new(base: &'a Store) -> Self {
        Self { base, own: Store::default(), used: 0 }
    }

    pub fn clear(&mut self) {
        self.used = 0;
        self.own.strings.clear();
        self.own.fractions.clear();
    }

    /// Both parts as one store, in which every handle means what it did.
    pub fn frozen(&self) -> Store {
        let mut store = self.base.clone();
        store.objects.extend_from_slice(&self.own.objects[..self.used]);
        store.strings.extend(self.own.strings.iter().cloned());
        store.fractions.extend_from_slice(&self.own.fractions);
        store
    }

    /// The handle that the next object will get.
    pub fn next_ref(&self) -> Ref {
        Ref((self.base.objects.len() + self.used) as u32)
    }

    pub fn add(&mut self, kind: Kind, head: Value, extra: Value, items: &[Value]) -> Ref {
        /// A spare allocation larger than this is given back, so that reuse can't hoard memory.
        const MOST_SPARE: usize = 256;
        let made = self.next_ref();
        match self.own.objects.get_mut(self.used) {
            Some(spare) => {
                (spare.kind, spare.head, spare.extra) = (kind, head, extra);
                spare.items.clear();
                spare.items.shrink_to(MOST_SPARE);
                spare.items.extend_from_slice(items);
            }
            None => self.own.objects.push(Object { kind, head, extra, items: items.to_vec() }),
        }
        self.used += 1;
        made
    }

    /// An object with nothing but items.
    pub fn collection(&mut self, kind: Kind, items: &[Value]) -> Value {
        Value::Ref(self.add(kind, Value::Unbound, Value::Unbound, items))
    }

    /// An object with no items.
    pub fn record(&mut self, kind: Kind, head: Value, extra: Value) -> Value {
        Value::Ref(self.add(kind, head, extra, &[]))
    }

    #[inline]
    pub fn get(&self, object: Ref) -> &Object {
        let index = object.0 as usize;
        self.base.objects.get(index).unwrap_or_else(|| &self.own.objects[index - self.base.objects.len()])
    }

    /// `None` for an object of the shared part.
    #[inline]
    pub fn get_mut(&mut self, object: Ref) -> Option<&mut Object> {
        self.own.objects.get_mut((object.0 as usize).checked_sub(self.base.objects.len())?)
    }

    #[inline]
    pub fn object(&self, value: Value) -> Option<&Object> {
        if let Value::Ref(object) = value { Some(self.get(object)) } else { None }
    }

    #[inline]
    pub fn kind(&self, value: Value) -> Option<Kind> {
        self.object(value).map(|object| object.kind)
    }

    /// The reference in `value`, if it is to an object of a kind that `fits`.
    #[inline]
    pub fn such(&self, value: Value, fits: impl Fn(Kind) -> bool) -> Option<Ref> {
        if let Value::Ref(object) = value { fits(self.get(object).kind).then_some(object) } else { None }
    }

    /// The items of an object, or none for any other value.
    pub fn items(&self, value: Value) -> &[Value] {
        self.object(value).map_or(&[], |object| &object.items)
    }

    pub fn intern(&mut self, text: &str) -> Str {
        self.base.find(text).unwrap_or_else(|| Str(self.own.intern(text).0 + self.base.strings.len() as u32))
    }

    pub fn string(&mut self, text: &str) -> Value {
        Value::Str(self.intern(text))
    }

    pub fn is_shared(&self, text: Str) -> bool {
        (text.0 as usize) < self.base.strings.len()
    }

    pub fn text(&self, text: Str) -> &str {
        match text.0.checked_sub(self.base.strings.len() as u32) {
            Some(own) => self.own.text(Str(own)),
            None => self.base.text(text),
        }
    }

    /// The text, borrowed from the shared part where it can be, so that the heap stays free to change.
    pub fn detached(&self, text: Str) -> std::borrow::Cow<'a, str> {
        if self.is_shared(text) { self.base.text(text).into() } else { self.text(text).to_owned().into() }
    }

    pub fn keep(&mut self, fraction: Fraction) -> Exact {
        Exact(self.own.keep(fraction).0 + self.base.fractions.len() as u32)
    }

    pub fn exact(&self, exact: Exact) -> Option<&Fraction> {
        let index = exact.0 as usize;
        self.base.fractions.get(index).or_else(|| self.own.fractions.get(index - self.base.fractions.len()))
    }

    /// What a number means exactly. `None` for a float that has only its double, and for anything else.
    pub fn fraction(&self, number: Value) -> Option<Fraction> {
        match number {
            Value::Big(exact) | Value::Ratio(exact) | Value::Float(exact, _) => self.exact(exact).cloned(),
            other => other.as_int().map(Fraction::from),
        }
    }

    pub fn integer(&mut self, integer: IBig) -> Value {
        i64::try_from(&integer).map_or_else(|_| Value::Big(self.keep(integer.into())), Value::Int)
    }

    /// The shortest value that [`Self::fraction`] reads back.
    pub fn rational(&mut self, fraction: Fraction) -> Value {
        if fraction.denominator().is_one() {
            self.integer(fraction.into_parts().0)
        } else {
            Value::Ratio(self.keep(fraction))
        }
    }

    pub fn shape(&self, value: Value) -> Shape {
        self.shape_within(value, SHAPE_DEPTH)
    }

    /// The shape that all of `values` have.
    pub fn common_shape(&self, values: impl Iterator<Item = Value>) -> Shape {
        values.map(|value| self.shape(value)).reduce(Shape::join).unwrap_or(Shape::Number)
    }

    /// The shape of what indexing the container would give.
    pub fn item_shape(&self, container: &Object) -> Shape {
        match (container.kind, container.head) {
            (Kind::Erased, Value::Unknown(contents)) => contents.shape,
            (kind, _) if kind.is_dict() => self.common_shape(container.pairs().map(|(_, value)| value)),
            _ => self.common_shape(container.items.iter().copied()),
        }
    }

    fn shape_within(&self, value: Value, depth: usize) -> Shape {
        let object = match value {
            Value::Str(_) => return Shape::Text,
            Value::None | Value::Null | Value::Unbound => return Shape::Plain,
            Value::Unknown(unknown) => return unknown.shape,
            Value::Beyond(_) => return Shape::Number,
            Value::Ref(object) | Value::Sealed(object) if depth > 0 => self.get(object),
            other => return if other.is_number() { Shape::Number } else { Shape::Any },
        };
        let common = |values: &[Value], stride| {
            let shapes = values.iter().step_by(stride).map(|&item| self.shape_within(item, depth - 1));
            shapes.reduce(Shape::join).unwrap_or(Shape::Plain)
        };
        match object.kind {
            Kind::Card | Kind::Pick | Kind::Sum if object.extra.is_bound() => self.shape_within(object.extra, depth),
            Kind::Card => common(self.items(object.head), 2),
            Kind::Pick => common(&object.items, 2),
            Kind::Mapped => common(&object.items[1..], 2),
            Kind::Linear => Shape::Number,
            Kind::Tuple | Kind::FrozenSet | Kind::Range => common(&object.items, 1).join(Shape::Plain),
            _ => Shape::Any,
        }
    }

    /// Replaces the contents of an object of this run's own by `unknown`. The object keeps its
    /// identity, so every alias of it sees the loss.
    pub fn erase(&mut self, object: Ref, unknown: Unknown) {
        let contents = Value::Unknown(unknown.derived(self.erased_shape(self.get(object))));
        if let Some(object) = self.get_mut(object) {
            (object.extra, object.kind, object.head) =
                (Value::Int(object.former_kind() as i64), Kind::Erased, contents);
            object.items.clear();
        }
    }

    /// The shape of the items that `object` has or can make.
    pub fn erased_shape(&self, object: &Object) -> Shape {
        let is_container = object.former_kind().is_mutable_container();
        match object.kind {
            Kind::DefaultDict => self.item_shape(object).join(self.shape(object.head)),
            _ if is_container => self.item_shape(object),
            _ => Shape::Any,
        }
    }

    /// An order that doesn't depend on how this heap came about. Objects of the run's own tie.
    pub fn canonical_order(&self, a: Value, b: Value) -> Ordering {
        let key = |value| match value {
            Value::Int(int) => (0, int, ""),
            Value::Str(text) if self.is_shared(text) => (1, text.0.into(), ""),
            Value::Str(text) => (1, i64::MAX, self.text(text)),
            _ if let Some(own) = Value::anonymous(value) => (8, own.place as i64, ""),
            Value::Unknown(unknown) => (2, unknown.origin.0.into(), self.text(unknown.name)),
            Value::Ref(object) if (object.0 as usize) < self.base.objects.len() => (3, object.0.into(), ""),
            Value::Bool(flag) => (4, flag.into(), ""),
            Value::Float(_, double) => (5, double.to_bits() as i64, ""),
            Value::None => (6, 0, ""),
            Value::Null => (6, 1, ""),
            _ => (7, 0, ""),
        };
        key(a).cmp(&key(b))
    }
}
