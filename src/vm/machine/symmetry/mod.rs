//! Running a step without knowing which symbol is which.
//!
//! A step that never needs to know is the same under every renaming of the symbols, and that is the whole proof. So a
//! symbol becomes an *anonymous* value, and a list that runs beside the symbols' table becomes a *row*. To the rest of
//! the machine they are an unknown and an erased list. Only the operations here, and those that a language builds on
//! them, see more, and none of those depends on the order of the table.

mod access;
mod loops;
mod row;

pub(crate) use loops::RowLoop;
pub(crate) use row::{Entries, Recipe};

use super::{Machine, Wish};
use crate::vm::Language;
use crate::vm::values::{Anonymous, Cause, Heap, Origin, Run, Shape, SymbolSpelling, Unknown, Value, need};

/// The most symbols in a table.
pub(crate) const MOST_ALIKE: usize = 16;

/// The symbols that a program may treat alike.
#[derive(Clone, Debug)]
pub(crate) struct Alike {
    /// The table: strings of the image, or integers.
    pub names: Vec<Value>,
    /// The places in it that no step has yet needed to tell from the others.
    pub group: Vec<usize>,
}

impl Alike {
    pub fn size(&self) -> usize {
        self.names.len()
    }

    /// How a place in a list is spelt. Symbols that are the numbers from 0 are their own positions.
    pub fn positions(&self) -> SymbolSpelling {
        let is_numbered = (0..).zip(&self.names).all(|(place, &name)| name == Value::Int(place));
        if is_numbered { SymbolSpelling::Name } else { SymbolSpelling::Position }
    }

    pub fn plain(&self, place: usize, spelling: SymbolSpelling) -> Value {
        if spelling == SymbolSpelling::Name { self.names[place] } else { Value::count(place) }
    }

    /// The value for a place: anonymous, unless it has left the group.
    pub fn value(&self, place: usize, spelling: SymbolSpelling, origin: Origin) -> Value {
        let plain = self.plain(place, spelling);
        let shape = if matches!(plain, Value::Str(_)) { Shape::Text } else { Shape::Number };
        if self.group.contains(&place) {
            Value::Unknown(Anonymous { place, spelling }.unknown(origin, shape))
        } else {
            plain
        }
    }

    fn plain_place(&self, value: Value, spelling: SymbolSpelling) -> Option<usize> {
        (0..self.size()).find(|&place| self.plain(place, spelling) == value)
    }

    /// The place that an anonymous value stands for, or that a plain one outside the group does.
    pub fn place_of(&self, value: Value, spelling: SymbolSpelling) -> Option<usize> {
        match value.anonymous() {
            Some(own) => (own.spelling == spelling).then_some(own.place),
            None => self.plain_place(value, spelling).filter(|place| !self.group.contains(place)),
        }
    }

    /// `value` made anonymous, if it is a symbol or a position. It is right only while no symbol has been renamed.
    pub fn generalised(&self, value: Value, origin: Origin) -> Value {
        let spelt = |spelling| Some(self.value(self.plain_place(value, spelling)?, spelling, origin));
        spelt(SymbolSpelling::Name).or_else(|| spelt(SymbolSpelling::Position)).unwrap_or(value)
    }

    /// How `values` spell the table, if they are the table in its order.
    pub fn spelling_of(&self, values: &[Value]) -> Option<SymbolSpelling> {
        let spells =
            |&spelling: &SymbolSpelling| (0..).zip(values).all(|(place, &it)| it == self.plain(place, spelling));
        [SymbolSpelling::Name, SymbolSpelling::Position]
            .into_iter()
            .filter(|_| values.len() == self.size())
            .find(spells)
    }

    /// A place in the group whose value is not the commonest one there.
    pub fn odd_one(&self, heap: &Heap, values: &[Value]) -> Option<usize> {
        let is_same = |a: Value, b: Value| match (a, b) {
            (Value::Float(_, x), Value::Float(_, y)) => {
                x.to_bits() == y.to_bits() && heap.fraction(a) == heap.fraction(b)
            }
            _ => a == b,
        };
        let likes =
            |&&place: &&usize| self.group.iter().filter(|&&other| is_same(values[other], values[place])).count();
        self.group.iter().min_by_key(likes).filter(|rarest| likes(rarest) < self.group.len()).copied()
    }
}

impl<'a, L: Language> Machine<'a, L> {
    /// The table, once the run has stopped knowing which symbol is which.
    #[inline]
    pub fn alike(&self) -> Option<&'a Alike> {
        self.plan.alike.as_ref().filter(|_| self.marks.is_anonymous)
    }

    /// The origin of what is made anonymous by the running instruction. `None` once that has been found too hasty.
    pub fn anonymous_origin(&self) -> Option<Origin> {
        Some(Origin(self.site().0).anonymous()).filter(|&origin| !self.plan.keeps(origin))
    }

    /// An unknown that, if it is needed, takes `place` out of the group.
    pub fn wish_to_name(&mut self, place: usize, shape: Shape) -> Unknown {
        self.wish(Origin(0).anonymous(), Wish::Name(place), shape)
    }

    /// Whether two open values are equal, where at least one is anonymous and the other is a string, a number or nothing.
    pub fn anonymous_equality(&mut self, a: Value, b: Value) -> Run<Option<bool>> {
        let (a, b) = if a.anonymous().is_some() { (a, b) } else { (b, a) };
        let (Some(alike), Some(own)) = (self.alike(), a.anonymous()) else { return Ok(None) };
        let member = alike.plain_place(b, own.spelling).filter(|place| alike.group.contains(place));
        Ok(match (b, member) {
            _ if let Some(other) = b.anonymous() => match other.spelling == own.spelling {
                true => Some(other.place == own.place),
                false => (self.heap.shape(a) != self.heap.shape(b)).then_some(false),
            },
            (Value::Str(_), Some(place)) => return need(self.wish_to_name(place, Shape::Number)),
            (Value::Str(_) | Value::Int(_) | Value::None | Value::Null, None) => Some(false),
            // A number that is compared with a constant is more likely a count than a symbol.
            _ => None,
        })
    }

    /// The same items in an order that means nothing, with the whole group among them made anonymous.
    ///
    /// `None` unless `source` is a row, or holds each symbol of the group as often as each other one.
    pub fn anonymous_members(&mut self, source: Value, origin: Origin) -> Run<Option<Vec<Value>>> {
        if let Some(entries) = self.entries(source, origin)? {
            return Ok(Some(entries.values()));
        }
        let (Some(alike), Some(items)) = (self.alike(), self.short_sequence(source)) else { return Ok(None) };
        let is_whole = |&spelling: &SymbolSpelling| {
            let count = |place: usize| items.iter().filter(|&&item| item == alike.plain(place, spelling)).count();
            let first = count(alike.group[0]);
            first > 0 && alike.group.iter().all(|&place| count(place) == first)
        };
        let hidden = |spelling| {
            let hide =
                |&item| alike.plain_place(item, spelling).map_or(item, |place| alike.value(place, spelling, origin));
            items.iter().map(hide).collect()
        };
        Ok([SymbolSpelling::Name, SymbolSpelling::Position].into_iter().find(is_whole).map(hidden))
    }
}

/// What is needed of `origin` when something can't be done anonymously.
fn order_of(origin: Origin) -> Unknown {
    Unknown::new(Cause::Forgotten, origin, Shape::Plain)
}
