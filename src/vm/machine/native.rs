//! How functions written in Rust are called.

use smallvec::SmallVec;

use super::Machine;
use crate::vm::Language;
use crate::vm::values::{Kind, Run, Shape, Str, Unknown, Value, Word, need, raise};

#[derive(Clone, Default)]
pub(crate) struct CallArgs {
    pub values: SmallVec<[Value; 4]>,
    pub named: Vec<(Str, Value)>,
}

impl CallArgs {
    pub fn of(values: &[Value]) -> Self {
        Self { values: SmallVec::from_slice(values), named: Vec::new() }
    }

    #[must_use]
    pub fn after(mut self, receiver: Value) -> Self {
        self.values.insert(0, receiver);
        self
    }

    #[must_use]
    pub fn without_receiver(&self) -> Self {
        Self::of(self.values.get(1..).unwrap_or_default())
    }

    pub fn all(&self) -> impl Iterator<Item = Value> {
        self.values.iter().copied().chain(self.named.iter().map(|&(_, value)| value))
    }

    /// The arguments in the order of `names`, of which the first `required` must be given. The rest default to `None`.
    #[inline]
    pub fn take<const N: usize>(
        &self,
        machine: &Machine<impl Language>,
        names: [&str; N],
        required: usize,
    ) -> Run<[Value; N]> {
        if self.values.len() > N {
            return raise("TypeError", format!("expected at most {N} arguments, got {}", self.values.len()));
        }
        let mut taken: [Value; N] = std::array::from_fn(|place| self.values.get(place).copied().unwrap_or_default());
        for &(name, value) in &self.named {
            let name = machine.heap.text(name);
            match names.iter().position(|&known| known == name).filter(|&place| !taken[place].is_bound()) {
                Some(place) => taken[place] = value,
                None => return raise("TypeError", format!("got an unexpected keyword argument '{name}'")),
            }
        }
        match taken[..required].iter().position(|value| !value.is_bound()) {
            Some(missing) => raise("TypeError", format!("missing required argument '{}'", names[missing])),
            None => Ok(taken.map(|value| if value.is_bound() { value } else { Value::None })),
        }
    }

    #[inline]
    pub fn one(&self, machine: &Machine<impl Language>) -> Run<Value> {
        if let (&[only], true) = (&self.values[..], self.named.is_empty()) {
            return Ok(only);
        }
        Ok(self.take(machine, ["x"], 1)?[0])
    }
}

/// What a function gives when it meets an unknown. All but `Acts` change nothing that the caller can see.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    /// It needs the unknown, or deals with it itself.
    Acts,
    /// A number, and it may raise.
    Number,
    /// A number, and it can't raise if it is given numbers.
    Rounds,
    /// A number, and it can't raise if it is given a container or a string.
    Measures,
    /// A number, and it can't raise if it is given a container of numbers.
    Totals,
    /// A truth value, and it can't raise.
    Truth,
    /// A string, and it can't raise.
    Text,
    /// A string, and it may raise.
    Spells,
    /// One of its arguments, or one of their items.
    Picks,
    /// A container of the items that it is given.
    Builds(Kind),
    /// A list of them, which must be comparable.
    Sorts,
    /// A list of them, and it may raise.
    Draws,
}

/// An unbound result means that the function has pushed a frame, which will give the result.
pub(crate) type NativeBody<L> = fn(&mut Machine<L>, &CallArgs) -> Run<Value>;

/// A native's commonest cases, for a machine with dice. It has no effect if it gives `None`.
pub(crate) type Shortcut<L> = fn(&mut Machine<L>, &[Word]) -> Option<Word>;

/// A dotted name, and the function.
pub(crate) struct Native<L: Language>(pub &'static str, pub Effect, pub NativeBody<L>);

pub(crate) struct Library<L: Language> {
    pub natives: Vec<&'static Native<L>>,
    /// Their names without their modules.
    pub short_names: Vec<&'static str>,
    /// For each of them.
    pub shortcuts: Vec<Option<Shortcut<L>>>,
    /// Calls a method of a built-in type. `None` if Rust doesn't have it.
    pub method: NativeMethod<L>,
}

impl<L: Language> Library<L> {
    pub fn of(
        tables: &[&'static [Native<L>]],
        shortcut: fn(&str) -> Option<Shortcut<L>>,
        method: NativeMethod<L>,
    ) -> Self {
        let natives: Vec<_> = tables.iter().copied().flatten().collect();
        let short_names = natives.iter().filter_map(|native| native.0.rsplit('.').next()).collect();
        Self { shortcuts: natives.iter().map(|native| shortcut(native.0)).collect(), natives, short_names, method }
    }
}

pub(crate) type NativeMethod<L> = fn(&mut Machine<L>, Value, &str, &CallArgs) -> Run<Option<Value>>;

impl<L: Language> Machine<'_, L> {
    /// The name without its module.
    pub fn native_name(&self, native: u16) -> &'static str {
        self.library.short_names[native as usize]
    }

    /// The built-in type or function of this name, whether or not its module is imported.
    pub fn native_named(&self, name: &str) -> Option<Value> {
        (0..self.library.natives.len() as u16).find(|&native| self.native_name(native) == name).map(Value::Native)
    }

    /// Runs `body`, and gives an unknown result if it meets an unknown and `effect` allows that.
    pub fn guarded(
        &mut self,
        effect: Effect,
        arguments: &CallArgs,
        body: impl FnOnce(&mut Self) -> Run<Value>,
    ) -> Run<Value> {
        if effect == Effect::Acts {
            return body(self);
        }
        self.attempt(body)?.or_else(|unknown| self.unknown_result(effect, arguments, unknown))
    }

    fn unknown_result(&mut self, effect: Effect, arguments: &CallArgs, unknown: Unknown) -> Run<Value> {
        for argument in arguments.all().filter(|_| effect != Effect::Truth) {
            match self.settled(argument) {
                // It may be an iterator, which the function would have used up.
                Value::Unknown(hidden) if hidden.shape == Shape::Any && hidden.cause.is_curable() => {
                    return need(hidden);
                }
                other if L::acts_when_used(self, other) => return need(unknown),
                _ => {}
            }
        }
        let inner = |value| match self.heap.object(value) {
            Some(object) if object.former_kind().is_sequence() || object.former_kind().is_set() => {
                self.heap.item_shape(object)
            }
            _ => self.heap.shape(value),
        };
        let items = arguments.all().map(inner).reduce(Shape::join).unwrap_or(Shape::Plain);
        let has_erased = arguments.all().any(|value| self.heap.kind(value) == Some(Kind::Erased));
        let has_only_numbers = arguments.all().all(|value| self.heap.shape(value) == Shape::Number);
        let (shape, is_safe) = match effect {
            Effect::Truth => (Shape::Number, true),
            Effect::Text => (Shape::Text, true),
            Effect::Spells => (Shape::Text, false),
            Effect::Number => (Shape::Number, false),
            Effect::Rounds => (Shape::Number, has_only_numbers),
            Effect::Measures => (Shape::Number, has_erased || items == Shape::Text),
            Effect::Totals => (Shape::Number, has_erased && items == Shape::Number),
            Effect::Picks | Effect::Acts => (items, has_only_numbers && arguments.values.len() > 1),
            Effect::Builds(Kind::List | Kind::Tuple | Kind::Deque) => (items, has_erased),
            Effect::Builds(kind) => {
                (items, has_erased && kind != Kind::Dict && kind != Kind::Range && items <= Shape::Plain)
            }
            Effect::Sorts => (items, has_erased && items <= Shape::Text),
            Effect::Draws => (items, false),
        };
        if !is_safe {
            self.risk(unknown)?;
        }
        Ok(match effect {
            Effect::Builds(kind) => self.erased(kind, unknown.derived(shape)),
            Effect::Sorts | Effect::Draws => self.erased(Kind::List, unknown.derived(shape)),
            _ => Value::Unknown(unknown.derived(shape)),
        })
    }

    /// A new container with unknown contents.
    pub fn erased(&mut self, kind: Kind, items: Unknown) -> Value {
        self.heap.record(Kind::Erased, Value::Unknown(items), Value::Int(kind as i64))
    }
}
