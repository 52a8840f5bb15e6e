//! What the two words of an [`Object`] mean for each kind. A debug build checks every access against the kind.

use super::Kind::*;
use super::{Heap, Kind, Object, Ref, Shape, SymbolSpelling, Unknown, Value};

macro_rules! fields {
    ($($(#[$doc:meta])* $getter:ident $(/ $setter:ident)?: $word:ident of $kinds:pat,)*) => {
        impl Object {$(
            $(#[$doc])*
            #[inline]
            pub fn $getter(&self) -> Value {
                debug_assert!(matches!(self.kind, $kinds), "{:?} has no {}", self.kind, stringify!($getter));
                self.$word
            }

            $(#[inline]
            pub fn $setter(&mut self, value: Value) {
                self.$getter();
                self.$word = value;
            })?
        )*}
    };
}

fields! {
    /// An integer, or `None`.
    max_len / set_max_len: head of Deque,
    /// A function, `None`, or a zero that stands for one.
    factory / set_factory: head of DefaultDict,
    viewed_dict: head of Keys | Values | Items,
    /// `None` once it has run out.
    walked / set_walked: head of Iterator,
    cursor / set_cursor: extra of Iterator,
    class: head of Instance,
    /// The built-in value that the instance extends, if it does.
    payload / set_payload: extra of Instance,
    class_name: head of Class,
    /// A tuple, in lookup order.
    ancestors: extra of Class,
    /// An instance that holds the function's attributes, once it has any.
    namespace / set_namespace: extra of Function,
    receiver: head of Method | Super,
    /// A function, or the name of a built-in method.
    bound_function: extra of Method,
    searched_beyond: extra of Super,
    wrapped: head of StaticMethod | ClassMethod,
    getter: head of Property,
    setter: extra of Property,
    content / set_content: head of Cell,
    /// Where it was shuffled.
    site: head of Urn,
    /// The urn or jumble.
    holder: head of Card,
    span: head of Linear,
    source: head of Mapped,
    numeral: head of Sum,
    /// Unbound until the draw is opened.
    outcome / set_outcome: extra of Card | Pick | Linear | Span | Mapped | Sum,
}

/// How far a generator has come.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    /// At this instruction, with its frame in `items`.
    Paused(u32),
    Running,
    Ended(Value),
    /// One of the library's, which an exception has passed through. The real runtime's iterator would go on.
    Broken,
}

impl Object {
    /// Both words, for code that copies an object whatever it is.
    pub fn words(&self) -> [Value; 2] {
        [self.head, self.extra]
    }

    #[inline(always)]
    pub fn borrowed_words(&self) -> (&Value, &Value) {
        (&self.head, &self.extra)
    }

    /// The code of a function, or of a generator that has not ended.
    #[inline]
    pub fn code(&self) -> Option<u32> {
        let has_code = self.kind == Function || self.kind == Generator && self.extra.is_bound();
        has_code.then(|| self.head.as_index() as u32)
    }

    pub fn stage(&self) -> Stage {
        debug_assert_eq!(self.kind, Generator);
        match self.extra {
            Value::Int(pc) => Stage::Paused(pc as u32),
            Value::Unbound if self.head.is_bound() => Stage::Ended(self.head),
            Value::Unbound => Stage::Broken,
            _ => Stage::Running,
        }
    }

    pub fn set_stage(&mut self, stage: Stage) {
        match stage {
            Stage::Paused(pc) => self.extra = Value::Int(pc.into()),
            Stage::Running => self.extra = Value::None,
            Stage::Ended(result) => (self.head, self.extra) = (result, Value::Unbound),
            Stage::Broken => (self.head, self.extra) = (Value::Unbound, Value::Unbound),
        }
    }

    /// What stands for the items of an erased object, or for the cards of a jumble.
    #[inline]
    pub fn lost(&self) -> Option<Unknown> {
        match (self.kind, self.head) {
            (Erased | Jumble, Value::Unknown(unknown)) => Some(unknown),
            _ => None,
        }
    }

    pub fn set_lost(&mut self, unknown: Unknown) {
        debug_assert_eq!(self.kind, Erased);
        self.head = Value::Unknown(unknown);
    }

    /// The length and the last items of an erased list that keeps them.
    #[inline]
    pub fn tail(&self) -> Option<(Value, &[Value])> {
        self.items
            .split_first()
            .filter(|(length, _)| self.kind == Erased && length.is_bound())
            .map(|(&length, tail)| (length, tail))
    }

    /// How a row's keys are spelt, and each item with its place in the symbols' table.
    #[inline]
    pub fn row(&self) -> Option<(SymbolSpelling, impl std::iter::Iterator<Item = (usize, Value)>)> {
        let (Erased, [Value::Unbound, keys, pairs @ ..]) = (self.kind, &self.items[..]) else { return None };
        let keys = if *keys == Value::Bool(true) { SymbolSpelling::Position } else { SymbolSpelling::Name };
        Some((keys, pairs.chunks_exact(2).map(|pair| (pair[0].as_index(), pair[1]))))
    }

    /// `lost` is what an operation that knows nothing of rows gets for an item.
    pub fn set_row(&mut self, lost: Unknown, keys: SymbolSpelling, pairs: &[(usize, Value)]) {
        (self.extra, self.kind, self.head) = (Value::Int(self.former_kind() as i64), Erased, Value::Unknown(lost));
        self.items.clear();
        self.items.extend([Value::Unbound, Value::Bool(keys == SymbolSpelling::Position)]);
        self.items.extend(pairs.iter().flat_map(|&(place, value)| [Value::count(place), value]));
    }

    pub fn set_in_row(&mut self, at: usize, value: Value, shape: Shape) {
        self.items[3 + 2 * at] = value;
        if let Some(lost) = self.lost() {
            self.set_lost(Unknown { shape: lost.shape.join(shape), ..lost });
        }
    }

    /// Gives each item of a row another place, and puts them in order again.
    pub fn move_row(&mut self, moved: impl Fn(usize) -> usize) {
        if self.row().is_some() {
            let pairs = self.items[2..].as_chunks_mut::<2>().0;
            pairs.iter_mut().for_each(|[place, _]| *place = Value::count(moved(place.as_index())));
            pairs.sort_by_key(|[place, _]| place.as_index());
        }
    }

    pub fn become_list(&mut self, items: Vec<Value>) {
        *self = Self { kind: List, head: Value::Unbound, extra: Value::Unbound, items };
    }

    /// Turns a dict into an instance, whose attributes are its keys.
    pub fn become_instance(&mut self, class: Value) {
        (self.kind, self.head, self.extra) = (Instance, class, Value::Unbound);
    }

    /// Empties a container, even one that is erased.
    pub fn become_empty(&mut self) {
        *self = Self { kind: self.former_kind(), head: Value::Unbound, extra: Value::Unbound, items: Vec::new() };
    }

    /// The most items that a deque keeps. `None` for any other object.
    pub fn capacity(&self) -> Option<i64> {
        if self.kind == Deque { self.head.as_int() } else { None }
    }

    /// Whether it is a set or a dict whose order the language doesn't fix.
    pub fn is_unordered(&self) -> bool {
        (self.kind.is_set() || self.kind.is_dict()) && self.extra.is_bound()
    }

    pub fn lose_order(&mut self) {
        debug_assert!(self.kind.is_set() || self.kind.is_dict());
        self.extra = Value::Bool(true);
        if self.kind == Set {
            self.head = Value::Unbound;
        }
    }

    /// Whether a set has lost a member. A later one goes into the gap, wherever that is.
    pub fn has_gaps(&self) -> bool {
        self.kind == Set && self.head.is_bound()
    }

    pub fn leave_gap(&mut self) {
        if self.kind == Set && !self.is_unordered() {
            self.head = Value::Bool(true);
        }
    }

    /// Empties a container. A set or a dict then has an order again.
    pub fn clear(&mut self) {
        if self.tail().is_some() {
            (self.kind, self.head, self.extra) = (List, Value::Unbound, Value::Unbound);
        }
        self.items.clear();
        if self.kind == Set {
            self.head = Value::Unbound;
        }
        if self.is_unordered() {
            self.extra = Value::Unbound;
        }
    }

    /// Start, stop and step; or for a span low, high and step.
    #[inline]
    pub fn bounds(&self) -> [Value; 3] {
        debug_assert!(matches!(self.kind, Range | Slice | Span));
        [self.items[0], self.items[1], self.items[2]]
    }

    pub fn scale_and_offset(&self) -> [Value; 2] {
        debug_assert_eq!(self.kind, Linear);
        [self.items[0], self.items[1]]
    }
}

impl Heap<'_> {
    /// The object in `value`, if it is of this kind.
    #[inline]
    pub fn of_kind(&self, value: Value, kind: Kind) -> Option<&Object> {
        self.object(value).filter(|object| object.kind == kind)
    }

    #[inline]
    pub fn as_sum(&self, value: Value) -> Option<&Object> {
        if let Value::Sealed(seal) = value { Some(self.get(seal)).filter(|object| object.kind == Sum) } else { None }
    }

    pub fn new_method(&mut self, receiver: Value, function: Value) -> Value {
        self.record(Method, receiver, function)
    }

    pub fn new_cell(&mut self, content: Value) -> Value {
        self.record(Cell, content, Value::Unbound)
    }

    pub fn new_instance(&mut self, class: Value, payload: Value) -> Value {
        self.record(Instance, class, payload)
    }

    /// A new object like `original`, which holds `items`.
    pub fn new_like(&mut self, original: Ref, items: &[Value]) -> Value {
        let &Object { kind, head, extra, .. } = self.get(original);
        Value::Ref(self.add(kind, head, extra, items))
    }
}
