//! The one layout of every heap object. Outside `values`, its parts are read by name: see `view`.

use super::{Str, Value};

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident)*) => {
        /// Says what an [`Object`]'s `head`, `extra` and `items` mean.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind { $($(#[$doc])* $kind),* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];
        }
    };
}

kinds! {
    List
    Tuple
    /// `head` is the most items that it keeps.
    Deque
    /// `items` alternate key and value. `extra` is an unknown if their order came from a set.
    Dict
    /// A dict in which a missing key has the count 0.
    Multiset
    /// `head` is the factory, or a zero that stands for one.
    DefaultDict
    /// `extra` is bound once it has held anything but the integers 0 to 7, which come in order of size.
    /// `head` is bound once it has lost one of those.
    Set
    FrozenSet
    /// `items` are start, stop and step.
    Range
    Slice
    /// A live view of the dict in `head`.
    Keys
    Values
    Items
    /// `head` is the sequence and `extra` the next index. Over a dict, `items` holds its size.
    Iterator
    /// `head` is the code and `items` the frame. `extra` is the next instruction, `None` while it
    /// runs, and unbound once it has ended, when `head` is what it returned.
    Generator
    /// `head` is the class, `items` alternate name and value, and `extra` is the built-in value it extends.
    Instance
    /// `head` is the name, `extra` a tuple of its ancestors in lookup order, and `items` as in an instance.
    Class
    /// `head` is the code, `items` a default for each parameter and then the captured cells, and
    /// `extra` an instance that holds its attributes.
    Function
    /// `head` is the receiver, and `extra` a function or the name of a built-in method.
    Method
    StaticMethod
    ClassMethod
    /// `head` is the getter and `extra` the setter.
    Property
    /// `head` is the receiver and `extra` the class to search beyond.
    Super
    /// A captured variable, in `head`.
    Cell
    /// An object whose contents are unknown. `head` is an unknown with the shape of its items, and
    /// `extra` its former kind. A list that keeps its tail has its length and then that tail in `items`.
    /// A row has an unbound value, the spelling of its keys, and then places and values in turn.
    Erased
    /// What the unopened cards of one shuffle hold: `items` alternate value and count. `head` is the site.
    Urn
    /// An urn whose order is unknown rather than random. `head` is the unknown that its cards give.
    Jumble
    /// One place in the urn or jumble in `head`. `extra` is its value once opened.
    Card
    /// An independent draw: `items` alternate value and weight. `extra` is its value once opened.
    Pick
    /// A uniform number: `items` are low, high (excluded) and step, which is 0 for a real number.
    Span
    /// The span in `head` times `items[0]` plus `items[1]`.
    Linear
    /// A function of the card or pick in `head`: `items` alternate what that may be and the result.
    Mapped
    /// A game's counter. `extra` is what is known of it and `head` how it is written. `items` are a constant, and then
    /// counters of the last state with their multiples.
    Sum
}

impl Kind {
    pub fn is_sequence(self) -> bool {
        matches!(self, Self::List | Self::Tuple | Self::Deque)
    }

    pub fn is_dict(self) -> bool {
        matches!(self, Self::Dict | Self::Multiset | Self::DefaultDict)
    }

    pub fn is_set(self) -> bool {
        matches!(self, Self::Set | Self::FrozenSet)
    }

    pub fn is_view(self) -> bool {
        matches!(self, Self::Keys | Self::Values | Self::Items)
    }

    /// A built-in type that holds items.
    pub fn is_collection(self) -> bool {
        self.is_sequence() || self.is_dict() || self.is_set() || self.is_view() || self == Self::Range
    }

    /// A draw, or the store of outcomes behind one.
    pub fn is_chance(self) -> bool {
        matches!(self, Self::Urn | Self::Jumble) || self.is_draw()
    }

    pub fn is_draw(self) -> bool {
        matches!(self, Self::Card | Self::Pick | Self::Span | Self::Linear | Self::Mapped)
    }

    /// A class, a function, or what wraps a function.
    pub fn is_definition(self) -> bool {
        use Kind::*;
        matches!(self, Class | Function | Method | StaticMethod | ClassMethod | Property)
    }

    pub fn is_mutable_container(self) -> bool {
        matches!(self, Self::List | Self::Deque | Self::Set) || self.is_dict()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub kind: Kind,
    pub(super) head: Value,
    pub(super) extra: Value,
    pub items: Vec<Value>,
}

impl Object {
    pub fn values(&self) -> impl Iterator<Item = Value> {
        [self.head, self.extra].into_iter().chain(self.items.iter().copied())
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        [&mut self.head, &mut self.extra].into_iter().chain(&mut self.items)
    }

    pub fn pairs(&self) -> impl DoubleEndedIterator<Item = (Value, Value)> + ExactSizeIterator {
        self.items.chunks_exact(2).map(|pair| (pair[0], pair[1]))
    }

    pub fn attribute(&self, name: Str) -> Option<Value> {
        self.items
            .as_chunks::<2>()
            .0
            .iter()
            .find(|[key, _]| matches!(key, Value::Str(key) if *key == name))
            .map(|pair| pair[1])
    }

    /// An unbound `value` removes the attribute.
    pub fn set_attribute(&mut self, name: Str, value: Value) {
        let place = self.pairs().position(|(key, _)| matches!(key, Value::Str(key) if key == name));
        match (place, value.is_bound()) {
            (Some(place), true) => self.items[2 * place + 1] = value,
            (Some(place), false) => drop(self.items.drain(2 * place..2 * place + 2)),
            (None, true) => self.items.extend([Value::Str(name), value]),
            (None, false) => {}
        }
    }

    /// The kind that it had before any erasure.
    pub fn former_kind(&self) -> Kind {
        if self.kind == Kind::Erased { Kind::ALL[self.extra.as_index()] } else { self.kind }
    }
}
