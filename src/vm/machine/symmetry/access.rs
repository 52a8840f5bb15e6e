//! What the operations of every language do to rows and anonymous symbols.
//!
//! Each gives `None`, with nothing changed, where its result could depend on which symbol is which. The ordinary
//! operation then takes the value for an unknown.

use crate::vm::Language;
use crate::vm::bytecode::{Arithmetic, Relation};
use crate::vm::machine::{Machine, small_arithmetic};
use crate::vm::values::{Cause, Kind, Origin, Ref, Run, Shape, SymbolSpelling, Unknown, Value, names};

impl<L: Language> Machine<'_, L> {
    /// The row in `value`, or a new one if it is a plain container that is the same throughout or is the table.
    fn made_row(&mut self, value: Value, origin: Origin) -> Run<Option<Ref>> {
        let plain = self.heap.such(value, |kind| kind == Kind::List || kind.is_dict());
        let Some(plain) = plain.filter(|&it| self.speculation_over(it).is_none()) else {
            return Ok(self.row_in(value));
        };
        let pairs = match self.even_values(value) {
            None if self.heap.get(plain).kind == Kind::List => self.entries(value, origin)?.map(|table| table.pairs),
            even => even,
        };
        let Some(pairs) = pairs else { return Ok(None) };
        self.edit(plain)?;
        self.turn_into_row(plain, self.table_spelling(value).unwrap_or(SymbolSpelling::Name), &pairs, origin);
        Ok(Some(plain))
    }

    /// The origin that is to blame for `value` being anonymous, or being a row.
    pub fn blamed(&self, value: Value) -> Option<Origin> {
        let is_own = value.anonymous().is_some() || self.row_in(value).is_some();
        self.unknown_in(value).filter(|_| is_own).map(|unknown| unknown.origin)
    }

    /// `container[key]`, with `Some(None)` if a dict lacks the key.
    pub fn anonymous_item(&mut self, container: Value, key: Value) -> Run<Option<Option<Value>>> {
        let row = self.row_in(container);
        let Some(alike) = self.alike().filter(|_| row.is_some() || self.unknown_in(container).is_none()) else {
            return Ok(None);
        };
        let key = self.open_unless_linear(key)?;
        if let Some(row) = row {
            let is_whole = self.heap.of_kind(key, Kind::Slice).is_some_and(|it| it.bounds() == [Value::None; 3]);
            if is_whole && self.heap.get(row).former_kind().is_sequence() {
                self.note_reading(row);
                return self.copy_of(container).map(|copy| Some(Some(copy)));
            }
            return Ok(self.row_item(row, key));
        }
        let (Some(own), Some(origin)) = (key.anonymous(), self.blamed(key)) else { return Ok(None) };
        let values: Option<Vec<Value>> = match self.heap.object(container).filter(|it| it.kind.is_dict()) {
            Some(dict) => {
                let under =
                    |place| dict.pairs().find(|&(key, _)| key == alike.plain(place, own.spelling)).map(|it| it.1);
                (0..alike.size())
                    .map(|place| under(place).or((!alike.group.contains(&place)).then_some(Value::None)))
                    .collect()
            }
            None => self
                .short_sequence(container)
                .filter(|it| own.spelling == alike.positions() && it.len() >= alike.size()),
        };
        let Some(values) = values else { return Ok(None) };
        Ok(Some(Some(match (alike.spelling_of(&values[..alike.size()]), alike.odd_one(&self.heap, &values)) {
            (Some(spelling), _) => alike.value(own.place, spelling, origin),
            (None, None) => values[own.place],
            (None, Some(odd)) => {
                let shape = self.heap.common_shape(values.iter().copied());
                let is_surely_symbol = self.heap.shape(key) == Shape::Text || values.len() == alike.size();
                Value::Unknown(match is_surely_symbol {
                    true => self.wish_to_name(odd, shape),
                    false => Unknown::new(Cause::Forgotten, origin, shape),
                })
            }
        })))
    }

    pub fn set_anonymous_item(&mut self, container: Value, key: Value, value: Value) -> Run<bool> {
        let is_known = self.row_in(container).is_some() || self.unknown_in(container).is_none();
        if self.alike().is_none() || !value.is_bound() || !is_known {
            return Ok(false);
        }
        let key = self.open_unless_linear(key)?;
        let row = match self.anonymous_origin().filter(|_| key.anonymous().is_some()) {
            Some(origin) => self.made_row(container, origin)?,
            None => self.row_in(container),
        };
        Ok(row.is_some_and(|row| self.set_row_item(row, key, value)))
    }

    /// The items that `item` must be looked for among, if the ordinary search would need an order or a name.
    pub fn anonymous_haystack(&mut self, container: Value, item: Value) -> Run<Option<Vec<Value>>> {
        let viewed = self.heap.object(container).filter(|it| it.kind.is_view()).map(|view| view.viewed_dict());
        let row = Some(viewed.unwrap_or(container)).filter(|&it| self.row_in(it).is_some());
        let is_searchable =
            matches!(container, Value::Str(_)) || self.heap.kind(container).is_some_and(Kind::is_collection);
        let Some(alike) = self.alike().filter(|_| row.is_some() || is_searchable) else { return Ok(None) };
        let item = self.open_unless_linear(item)?;
        let Some(origin) = self.blamed(row.unwrap_or(item)).filter(|_| self.heap.shape(item) <= Shape::Plain) else {
            return Ok(None);
        };
        let is_letter = |name: &Value| matches!(*name, Value::Str(name) if self.heap.text(name).len() == 1);
        let is_text = matches!(container, Value::Str(_));
        if row.is_none() && item.anonymous().is_none()
            || is_text && !(self.heap.shape(item) == Shape::Text && alike.names.iter().all(is_letter))
        {
            return Ok(None);
        }
        let members = self.anonymous_members(container, origin)?;
        let is_plain = |members: &Vec<Value>| self.heap.common_shape(members.iter().copied()) <= Shape::Plain;
        Ok(members.filter(is_plain).or_else(|| self.short_sequence(container).filter(|_| is_text)))
    }

    pub fn anonymous_truth(&mut self, value: Value) -> Option<bool> {
        let (alike, value) = (self.alike()?, self.settled(value));
        if let Some(own) = value.anonymous() {
            let is_true =
                |&place: &usize| !matches!(alike.plain(place, own.spelling), Value::Int(0) | Value::Str(names::EMPTY));
            return alike.group.iter().all(is_true).then_some(true);
        }
        self.row_length(value).map(|length| length > 0)
    }

    pub fn row_length(&mut self, value: Value) -> Option<usize> {
        let row = self.row_in(value)?;
        self.note_length(row);
        self.heap.get(row).row().map(|(_, pairs)| pairs.count())
    }

    /// A symbol that is a number, moved by a constant onto its position, or back.
    pub fn anonymous_sum(&mut self, op: Arithmetic, a: Value, b: Value) -> Run<Option<Value>> {
        let (Some(alike), Arithmetic::Add | Arithmetic::Sub, Value::Int(step)) = (self.alike(), op, b) else {
            return Ok(None);
        };
        let a = if alike.names[0].is_number() { self.open_unless_linear(a)? } else { a };
        let (Some(own), Some(origin)) = (a.anonymous(), self.blamed(a)) else { return Ok(None) };
        let moved = |place| small_arithmetic(op, alike.plain(place, own.spelling).as_int()?, step).map(Value::Int);
        let moved: Option<Vec<Value>> = (0..alike.size()).map(moved).collect();
        Ok(moved.and_then(|moved| alike.spelling_of(&moved)).map(|spelling| alike.value(own.place, spelling, origin)))
    }

    /// The position of the one item of a whole row, or of the table, that equals a plain `item`.
    pub fn anonymous_index(&mut self, list: Value, item: Value) -> Run<Option<Value>> {
        let Some(alike) = self.alike().filter(|_| self.is_like_row(list)) else { return Ok(None) };
        let item = self.open_unless_linear(item)?;
        let origin = self.blamed(list).or(self.blamed(item)).filter(|_| self.heap.shape(item) <= Shape::Plain);
        let Some(origin) = origin else { return Ok(None) };
        let Some(entries) = self.entries(list, origin)? else { return Ok(None) };
        let mut places = Vec::new();
        for &(place, member) in &entries.pairs {
            places.extend(L::relation(self, Relation::Eq, member, item)?.then_some(place));
        }
        Ok(match places[..] {
            [] => Some(Value::Int(-1)),
            [place] if entries.places().eq(0..alike.size()) => Some(alike.value(place, alike.positions(), origin)),
            _ => None,
        })
    }
}
