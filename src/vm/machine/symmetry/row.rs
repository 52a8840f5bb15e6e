//! Rows: lists and dicts whose items each belong to one place in the symbols' table, and lie in the table's order.
//!
//! A row need not have every place, and a list may have one twice. Two rows with the same places run side by side
//! whatever the order of the table is.

use super::order_of;
use crate::vm::Language;
use crate::vm::machine::Machine;
use crate::vm::values::{Kind, Origin, Ref, Run, Shape, Stage, SymbolSpelling, Unknown, Value, need};

/// A longer sequence is not searched for the table.
const LONGEST_SEARCHED: usize = 256;

/// What something holds, by the places that its items belong to.
#[derive(Default)]
pub(crate) struct Entries {
    pub pairs: Vec<(usize, Value)>,
    /// The rows that it was read from.
    pub rows: Vec<Ref>,
    /// Whether it was made by running code, and is so a snapshot of what a loop would have seen later.
    pub is_computed: bool,
}

impl Entries {
    pub fn values(&self) -> Vec<Value> {
        self.pairs.iter().map(|&(_, value)| value).collect()
    }

    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.pairs.iter().map(|&(place, _)| place)
    }
}

/// What an iterator over several rows gives for each place. It reads them only when it is used.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Recipe {
    /// A tuple of their items.
    Zipped,
    /// The same, with the position first.
    Numbered,
}

impl<L: Language> Machine<'_, L> {
    pub fn row_in(&self, value: Value) -> Option<Ref> {
        self.heap.such(value, |kind| kind == Kind::Erased).filter(|&row| self.heap.get(row).row().is_some())
    }

    pub fn new_row(&mut self, kind: Kind, keys: SymbolSpelling, pairs: &[(usize, Value)], origin: Origin) -> Value {
        let made = self.heap.add(kind, Value::Unbound, Value::Unbound, &[]);
        self.turn_into_row(made, keys, pairs, origin);
        Value::Ref(made)
    }

    pub fn turn_into_row(&mut self, object: Ref, keys: SymbolSpelling, pairs: &[(usize, Value)], origin: Origin) {
        let shape = self.heap.common_shape(pairs.iter().map(|&(_, value)| value));
        if let Some(object) = self.heap.get_mut(object) {
            object.set_row(Unknown { shape, ..order_of(origin) }, keys, pairs);
        }
    }

    /// An iterator over `sources`, if they are all rows, tables or the same throughout, and not only the last.
    pub fn iterator_beside(&mut self, recipe: Recipe, sources: &[Value], origin: Origin) -> Option<Value> {
        let fits = |&source: &Value| self.is_like_row(source) || self.even_values(source).is_some();
        let has_order = recipe == Recipe::Numbered || sources.iter().any(|&source| self.is_like_row(source));
        if !has_order || !sources.iter().all(fits) {
            return None;
        }
        let keys = if recipe == Recipe::Numbered { SymbolSpelling::Position } else { SymbolSpelling::Name };
        let parts = self.heap.collection(Kind::Tuple, sources);
        let walked = self.new_row(Kind::Iterator, keys, &[(0, parts)], origin);
        Some(self.heap.record(Kind::Iterator, walked, Value::Int(0)))
    }

    /// The items of a short list, tuple, range or string of ASCII letters.
    pub fn short_sequence(&self, value: Value) -> Option<Vec<Value>> {
        if let Value::Str(text) = value {
            let text = Some(self.heap.text(text)).filter(|text| text.is_ascii() && text.len() <= LONGEST_SEARCHED)?;
            return (0..text.len()).map(|at| self.heap.base.find(&text[at..=at]).map(Value::Str)).collect();
        }
        let object = self.heap.object(value)?;
        match object.kind {
            Kind::Range if let [Value::Int(start), Value::Int(stop), Value::Int(1)] = object.bounds() => {
                (stop.checked_sub(start)? <= LONGEST_SEARCHED as i64).then(|| (start..stop).map(Value::Int).collect())
            }
            kind if kind.is_sequence() && object.items.len() <= LONGEST_SEARCHED => {
                Some(object.items.iter().map(|&item| self.settled(item)).collect())
            }
            _ => None,
        }
    }

    /// How a plain sequence, or the keys of a plain dict, spell the table, if they are the table.
    pub fn table_spelling(&self, value: Value) -> Option<SymbolSpelling> {
        let dict = self.heap.object(value).filter(|dict| dict.kind.is_dict() && !dict.is_unordered());
        let keys = dict.map(|dict| dict.pairs().map(|(key, _)| key).collect());
        self.alike()?.spelling_of(&keys.or_else(|| self.short_sequence(value))?)
    }

    /// The values of a plain list as long as the table, or of a dict keyed by it, if they are the same for the whole group.
    pub fn even_values(&self, value: Value) -> Option<Vec<(usize, Value)>> {
        let (alike, object) = (self.alike()?, self.heap.object(value)?);
        let values: Vec<Value> = match object.kind {
            Kind::List | Kind::Tuple if object.items.len() == alike.size() => object.items.clone(),
            kind if kind.is_dict() && self.table_spelling(value).is_some() => {
                object.pairs().map(|(_, it)| it).collect()
            }
            _ => return None,
        };
        (values.iter().all(|value| value.is_bound()) && alike.odd_one(&self.heap, &values).is_none())
            .then(|| values.into_iter().enumerate().collect())
    }

    /// Whether [`Self::entries`] is worth trying. This reads nothing and uses nothing up.
    pub fn is_like_row(&self, value: Value) -> bool {
        match self.heap.object(value).map(|object| (object.kind, object)) {
            Some((Kind::Iterator, walker)) => walker.cursor() == Value::Int(0) && self.is_like_row(walker.walked()),
            Some((Kind::Generator, generator)) => {
                generator.stage() == Stage::Paused(0)
                    && generator.code().is_some_and(|code| self.program.code(code).is_comprehension)
                    && generator.items.first().is_some_and(|&source| self.is_like_row(source))
            }
            Some((kind, view)) if kind.is_view() => self.is_like_row(view.viewed_dict()),
            _ => self.row_in(value).is_some() || self.table_spelling(value).is_some(),
        }
    }

    /// What iterating over `source` gives, if it is a row or the table, or is made from those. An iterator is used up.
    pub fn entries(&mut self, source: Value, origin: Origin) -> Run<Option<Entries>> {
        let entries = self.unread_entries(source, origin)?;
        for &row in entries.iter().flat_map(|entries| &entries.rows) {
            self.note_reading(row);
        }
        Ok(entries)
    }

    /// The same, for a partner of other rows, which may also be the same throughout.
    pub fn entries_beside(&mut self, source: Value, origin: Origin) -> Run<Option<Entries>> {
        let even = self.even_values(source).filter(|_| self.heap.kind(source).is_some_and(Kind::is_sequence));
        Ok(self.entries(source, origin)?.or(even.map(|pairs| Entries { pairs, ..Entries::default() })))
    }

    /// The caller must note its reading of the rows.
    pub(super) fn unread_entries(&mut self, source: Value, origin: Origin) -> Run<Option<Entries>> {
        let source = self.settled(source);
        let Some(alike) = self.alike().filter(|_| self.is_like_row(source)) else { return Ok(None) };
        self.charge(alike.size())?;
        match (source, self.heap.object(source).map(|object| object.former_kind())) {
            (Value::Ref(recipe), Some(Kind::Iterator)) if self.row_in(source).is_some() => self.zipped(recipe),
            (Value::Ref(walker), Some(Kind::Iterator)) => {
                let entries = self.unread_entries(self.heap.get(walker).walked(), origin)?;
                if entries.is_some() {
                    self.effects += 1;
                    self.spoil(walker, order_of(origin), Shape::Any)?;
                }
                Ok(entries)
            }
            (Value::Ref(generator), Some(Kind::Generator)) => self.drained_by_places(generator, origin).map(Some),
            (Value::Ref(view), Some(kind)) if kind.is_view() => {
                Ok(self.viewed(self.heap.get(view).viewed_dict(), kind, origin))
            }
            (_, Some(kind)) if kind.is_dict() => Ok(self.viewed(source, Kind::Keys, origin)),
            _ if let Some(row) = self.row_in(source) => Ok(self.heap.get(row).row().map(|(_, pairs)| Entries {
                pairs: pairs.collect(),
                rows: vec![row],
                is_computed: false,
            })),
            _ => Ok(self.table_spelling(source).map(|spelling| Entries {
                pairs: (0..alike.size()).map(|place| (place, alike.value(place, spelling, origin))).collect(),
                ..Entries::default()
            })),
        }
    }

    fn viewed(&mut self, dict: Value, view: Kind, origin: Origin) -> Option<Entries> {
        let (alike, row) = (self.alike()?, self.row_in(dict));
        let (spelling, mut pairs, origin): (_, Vec<_>, _) = match row.map(|row| self.heap.get(row)) {
            Some(row) => row.row().zip(row.lost()).map(|((keys, pairs), own)| (keys, pairs.collect(), own.origin))?,
            None if view == Kind::Keys => {
                (self.table_spelling(dict)?, (0..alike.size()).map(|place| (place, Value::None)).collect(), origin)
            }
            None => (self.table_spelling(dict)?, self.even_values(dict)?, origin),
        };
        for (place, value) in pairs.iter_mut().filter(|_| view != Kind::Values) {
            let key = alike.value(*place, spelling, origin);
            *value = if view == Kind::Keys { key } else { self.heap.collection(Kind::Tuple, &[key, *value]) };
        }
        // A write to a row that has every key changes none of them.
        let reads_values = view != Kind::Keys || pairs.len() < alike.size() || self.is_growing(row);
        Some(Entries { pairs, rows: row.filter(|_| reads_values).into_iter().collect(), is_computed: false })
    }

    fn zipped(&mut self, recipe: Ref) -> Run<Option<Entries>> {
        let held = self.heap.get(recipe);
        let (Some(alike), Some((keys, mut parts)), Some(own)) = (self.alike(), held.row(), held.lost()) else {
            return Ok(None);
        };
        let sources = parts.next().and_then(|(_, sources)| self.heap.of_kind(sources, Kind::Tuple));
        let Some(sources) = sources.map(|sources| sources.items.clone()) else { return need(order_of(own.origin)) };
        drop(parts);
        let mut columns = Vec::new();
        if keys == SymbolSpelling::Position {
            let positions = (0..alike.size()).map(|place| (place, alike.value(place, alike.positions(), own.origin)));
            columns.push(Entries { pairs: positions.collect(), ..Entries::default() });
        }
        for source in sources {
            let even = self.even_values(source).map(|pairs| Entries { pairs, ..Entries::default() });
            match self.unread_entries(source, own.origin)?.or(even.filter(|_| !self.is_like_row(source))) {
                Some(column) if columns.iter().all(|other| other.places().eq(column.places())) => columns.push(column),
                _ => return need(order_of(own.origin)),
            }
        }
        let mut zipped = Entries::default();
        for (at, place) in columns.first().into_iter().flat_map(Entries::places).enumerate() {
            let items: Vec<Value> = columns.iter().map(|column| column.pairs[at].1).collect();
            zipped.pairs.push((place, self.heap.collection(Kind::Tuple, &items)));
        }
        zipped.is_computed = columns.iter().any(|column| column.is_computed);
        zipped.rows = columns.into_iter().flat_map(|column| column.rows).collect();
        Ok(Some(zipped))
    }

    /// The place in a row that `key` picks, and where it lies. A list must have each place once.
    fn located(&mut self, row: Ref, key: Value) -> Option<(usize, Option<usize>)> {
        let (alike, held) = (self.alike()?, self.heap.get(row));
        let places: Vec<usize> = held.row()?.1.map(|(place, _)| place).collect();
        let place = match held.former_kind().is_dict() {
            true => alike.place_of(key, held.row()?.0)?,
            false if places.iter().copied().eq(0..alike.size()) && !self.is_growing(Some(row)) => {
                alike.place_of(key, alike.positions())?
            }
            false => return None,
        };
        Some((place, places.iter().position(|&other| other == place)))
    }

    /// The item of a row under `key`, or `Some(None)` if a dict lacks it. `None` if that can't be told.
    pub fn row_item(&mut self, row: Ref, key: Value) -> Option<Option<Value>> {
        let (place, at) = self.located(row, key)?;
        self.note_access(row, place, false);
        Some(at.and_then(|at| Some(self.heap.get(row).row()?.1.nth(at)?.1)))
    }

    /// False, with nothing changed, if the write can't be made anonymously.
    pub fn set_row_item(&mut self, row: Ref, key: Value, value: Value) -> bool {
        if !self.may_write_row(row) {
            return false;
        }
        match self.located(row, key) {
            Some((place, Some(at))) => {
                self.note_access(row, place, true);
                let shape = self.heap.shape(value);
                self.heap.get_mut(row).map(|row| row.set_in_row(at, value, shape)).is_some()
            }
            _ => self.heap.get(row).former_kind().is_dict() && self.grow_row(row, Some(key), &[value]),
        }
    }
}
