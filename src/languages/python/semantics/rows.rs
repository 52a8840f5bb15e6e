//! What Python's operations do to rows and anonymous symbols. See `vm::machine::symmetry`.
//!
//! Each gives `None`, with nothing changed, where its result could depend on which symbol is which. The ordinary
//! operation then takes the value for an unknown.

use super::{CallArgs, Machine};
use crate::vm::machine::{Entries, Recipe};
use crate::vm::values::{Cause, Kind, Origin, Run, Shape, SymbolSpelling, Unknown, Value, need};

impl Machine<'_> {
    /// `zip` or `enumerate`.
    pub(super) fn anonymous_pairing(&mut self, name: &str, arguments: &CallArgs) -> Option<Value> {
        let recipe = match (name, arguments.values.len()) {
            _ if !arguments.named.is_empty() => return None,
            ("zip", 1..) => Recipe::Zipped,
            ("enumerate", 1) => Recipe::Numbered,
            _ => return None,
        };
        self.iterator_beside(recipe, &arguments.values, self.anonymous_origin()?)
    }

    pub(super) fn anonymous_call(&mut self, native: u16, arguments: &CallArgs) -> Run<Option<Value>> {
        let (Some(origin), Some(&first)) = (self.anonymous_origin(), arguments.values.first()) else { return Ok(None) };
        let (name, first, is_alone) = (self.native_name(native), self.settled(first), arguments.all().count() == 1);
        let with_first = |first| {
            let mut changed = arguments.clone();
            changed.values[0] = first;
            changed
        };
        match name {
            "len" if is_alone => Ok(self.row_length(first).map(Value::count)),
            "list" if is_alone => self.anonymous_copy(Kind::List, first, origin),
            "tuple" if is_alone => self.anonymous_copy(Kind::Tuple, first, origin),
            "dict" if is_alone => self.anonymous_copy(Kind::Dict, first, origin),
            "sum" | "sorted" | "min" | "max" if arguments.values.len() == 1 => {
                let Some(members) = self.anonymous_members(first, origin)? else { return Ok(None) };
                // These already know what to do with an order that is not fixed, and need it wherever it tells.
                let numbered: Vec<Value> = (0..).map(Value::Int).zip(members).flat_map(<[Value; 2]>::from).collect();
                let dict = self.heap.collection(Kind::Dict, &numbered);
                self.hide_order(dict)?;
                let arguments = with_first(self.heap.record(Kind::Values, dict, Value::Unbound));
                let order = Unknown::new(Cause::Forgotten, origin, Shape::Plain);
                self.isolated(order, false, |m| m.complete(|m| m.call_plain_native(native, arguments))).map(Some)
            }
            "next" if self.heap.kind(first) == Some(Kind::Generator) && arguments.named.is_empty() => {
                let Some(entries) = self.entries(first, origin)? else { return Ok(None) };
                match (&entries.values()[..], &arguments.values[1..]) {
                    (&[only], [] | [_]) | ([], &[only]) => Ok(Some(only)),
                    _ => need(Unknown::new(Cause::Forgotten, origin, Shape::Plain)),
                }
            }
            "randrange" | "randint" => self.anonymous_roll(name == "randint", arguments, origin),
            "choice" | "_sample" | "choices" | "shuffle" if self.is_indexed(first) => {
                let weights = arguments.values.get(1).or(arguments
                    .named
                    .iter()
                    .find_map(|(name, weights)| (self.heap.text(*name) == "weights").then_some(weights)));
                if arguments.named.iter().any(|&(name, _)| self.heap.text(name) == "cum_weights")
                    || arguments.values.len() > 2
                {
                    return Ok(None);
                }
                if let Some(&weights) = weights.filter(|weights| name == "choices" && !weights.is_none()) {
                    return self.weighted_by_row(native, arguments, weights, origin);
                }
                let Some(members) = self.anonymous_members(first, origin)? else { return Ok(None) };
                let list = self.list(&members)?;
                if name != "shuffle" {
                    return self.call_plain_native(native, with_first(list)).map(Some);
                }
                let is_list = self.heap.object(first).is_some_and(|it| it.former_kind() == Kind::List);
                let Some(target) = first.target().filter(|_| is_list) else { return Ok(None) };
                self.edit(target)?.become_list(members);
                self.call_plain_native(native, arguments.clone()).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn is_indexed(&self, value: Value) -> bool {
        let kind = self.heap.object(value).map(|it| it.former_kind());
        matches!(value, Value::Str(_)) || kind.is_some_and(|kind| kind.is_sequence() || kind == Kind::Range)
    }

    /// A copy of the plain table stays plain, since it can still be made anonymous when it is used.
    fn anonymous_copy(&mut self, kind: Kind, source: Value, origin: Origin) -> Run<Option<Value>> {
        let held = self.heap.object(source);
        let dict = held.filter(|it| it.kind.is_view()).map_or(source, |view| view.viewed_dict());
        let is_lazy = held.is_some_and(|it| matches!(it.kind, Kind::Iterator | Kind::Generator));
        let Some(alike) = self.alike().filter(|_| is_lazy || self.row_in(dict).is_some()) else { return Ok(None) };
        let is_mapping = kind == Kind::Dict && held.is_some_and(|it| it.former_kind().is_dict());
        let source = if is_mapping { self.heap.record(Kind::Items, source, Value::Unbound) } else { source };
        let Some(Entries { pairs, .. }) = self.entries(source, origin)? else { return Ok(None) };
        if kind != Kind::Dict {
            return Ok(Some(self.new_row(kind, SymbolSpelling::Name, &pairs, origin)));
        }
        let keyed = |spelling| {
            let value = |&(place, pair): &(usize, Value)| match self.heap.of_kind(pair, Kind::Tuple)?.items[..] {
                [key, value] if alike.place_of(key, spelling) == Some(place) => Some((place, value)),
                _ => None,
            };
            Some((spelling, pairs.iter().map(value).collect::<Option<Vec<_>>>()?))
        };
        match keyed(SymbolSpelling::Name).or_else(|| keyed(SymbolSpelling::Position)) {
            Some((keys, pairs)) if pairs.is_sorted_by(|a, b| a.0 < b.0) => {
                Ok(Some(self.new_row(kind, keys, &pairs, origin)))
            }
            _ => need(Unknown::new(Cause::Forgotten, origin, Shape::Plain)),
        }
    }

    fn anonymous_roll(&mut self, includes_end: bool, arguments: &CallArgs, origin: Origin) -> Run<Option<Value>> {
        let (start, stop) = match (&arguments.values[..], includes_end, arguments.named.is_empty()) {
            (&[Value::Int(stop)], false, true) => (0, stop),
            (&[Value::Int(start), Value::Int(stop)], _, true) => (start, stop.saturating_add(includes_end.into())),
            _ => return Ok(None),
        };
        let range = self.collection(Kind::Range, &[start, stop, 1].map(Value::Int))?;
        let Some(faces) = self.entries(range, origin)? else { return Ok(None) };
        let faces = self.list(&faces.values())?;
        self.call(self.native_named("choice").unwrap_or_default(), &[faces]).map(Some)
    }

    fn weighted_by_row(
        &mut self,
        native: u16,
        arguments: &CallArgs,
        weights: Value,
        origin: Origin,
    ) -> Run<Option<Value>> {
        if !self.is_like_row(self.settled(weights))
            && self.row_in(arguments.values[0]).is_none()
            && self.even_values(weights).is_none()
        {
            return Ok(None);
        }
        let (population, column) =
            (self.entries_beside(arguments.values[0], origin)?, self.entries_beside(weights, origin)?);
        let Some((population, column)) = population.zip(column).filter(|(a, b)| a.places().eq(b.places())) else {
            return need(Unknown::new(Cause::Forgotten, origin, Shape::Plain));
        };
        let (mut plain, column) = (arguments.clone(), self.list(&column.values())?);
        plain.values[0] = self.list(&population.values())?;
        let named = plain.named.iter_mut().map(|(_, value)| value);
        plain.values[1..].iter_mut().chain(named).filter(|it| **it == weights).for_each(|it| *it = column);
        self.call_plain_native(native, plain).map(Some)
    }

    pub(super) fn anonymous_method(&mut self, receiver: Value, name: &str, arguments: &CallArgs) -> Run<Option<Value>> {
        let Some(alike) = self.alike().filter(|_| arguments.named.is_empty()) else { return Ok(None) };
        let (row, kind) = (self.row_in(receiver), self.heap.object(receiver).map(|it| it.former_kind()));
        let is_dict = kind.is_some_and(Kind::is_dict);
        let mut view = |kind| Ok(Some(self.heap.record(kind, receiver, Value::Unbound)));
        match (name, &arguments.values[..], row) {
            ("keys", [], Some(_)) if is_dict => view(Kind::Keys),
            ("values", [], Some(_)) if is_dict => view(Kind::Values),
            ("items", [], Some(_)) if is_dict => view(Kind::Items),
            ("copy", [], Some(row)) => {
                self.note_reading(row);
                self.copy_of(receiver).map(Some)
            }
            ("get", &[key, ref default @ ..], _) if is_dict && default.len() < 2 => {
                let found = self.anonymous_item(receiver, key)?;
                Ok(found.map(|found| found.or(default.first().copied()).unwrap_or(Value::None)))
            }
            ("count", &[item], _) => match self.anonymous_haystack(receiver, item)? {
                Some(members) => self.matches(&members, item).map(|found| Some(Value::count(found.len()))),
                None => Ok(None),
            },
            ("index" | "remove", &[item], _) if self.is_indexed(receiver) && self.is_like_row(receiver) => {
                let item = self.open_unless_linear(item)?;
                let is_plain = self.heap.shape(item) <= Shape::Plain && (row.is_some() || item.anonymous().is_some());
                let origin = self.blamed(if row.is_some() { receiver } else { item }).filter(|_| is_plain);
                let Some(origin) = origin else { return Ok(None) };
                let Some(mut entries) = self.entries(receiver, origin)? else { return Ok(None) };
                // With two matches, the order would pick one.
                let [at] = self.matches(&entries.values(), item)?[..] else { return Ok(None) };
                if name == "index" {
                    let is_full = entries.places().eq(0..alike.size());
                    return Ok(is_full.then(|| alike.value(at, alike.positions(), origin)));
                }
                let Some(list) = receiver.target().filter(|_| kind == Some(Kind::List)) else { return Ok(None) };
                entries.pairs.remove(at);
                self.edit(list)?;
                self.turn_into_row(list, SymbolSpelling::Name, &entries.pairs, origin);
                Ok(Some(Value::None))
            }
            _ => Ok(None),
        }
    }

    /// Where `members` equal `item`.
    pub(super) fn matches(&mut self, members: &[Value], item: Value) -> Run<Vec<usize>> {
        let mut found = Vec::new();
        for (at, &member) in members.iter().enumerate() {
            found.extend(self.equals(member, item)?.then_some(at));
        }
        Ok(found)
    }
}
