//! Writes a snapshot's objects, each in full or as far as the plan keeps it.
//!
//! A container is erased as an object rather than as a reference, so all of its aliases agree that its contents are gone.

use super::census::Size;
use super::place::{Place, Segment};
use super::wire::tag;
use super::{Encoder, Veil, spent};
use crate::vm::Language;
use crate::vm::chance::drop_impossible;
use crate::vm::machine::{Machine, Outline};
use crate::vm::values::{Cause, Kind, Object, Ref, Stage, SymbolSpelling, Unknown, Value, names};

/// A tuple up to this long is a record, whose items are kept or forgotten one by one.
const LONGEST_RECORD: usize = 8;

impl Encoder<'_> {
    pub(super) fn object(&mut self, m: &mut Machine<impl Language>, at: Ref, place: Place) {
        let kind = m.heap.get(at).kind;
        let layout = place.part(Segment::Layout);
        let is_forgettable = kind.is_mutable_container() && m.heap.get(at).items.len() >= self.shortest_erased
            || kind == Kind::Erased
                && self.shortest_erased == 0
                && m.unknown_in(Value::Ref(at)).is_some_and(|u| u.cause == Cause::Forgotten);
        if is_forgettable && !m.plan.keeps(layout.origin) {
            let object = m.heap.get(at);
            let contents = Value::Unknown(Unknown::new(Cause::Forgotten, layout.origin, m.heap.erased_shape(object)));
            return self.header(m, Kind::Erased, [contents, Value::Int(object.former_kind() as i64)], place, 0);
        }
        if m.marks.is_anonymous && self.row(m, at, place) {
            return;
        }
        if let Some(outline) = m.plan.outline(layout.origin)
            && self.tail(m, m.heap.get(at), outline, place)
        {
            return;
        }
        let start = self.out.0.len();
        match kind {
            Kind::Mapped => drop_impossible(&mut m.heap, at),
            Kind::Urn | Kind::Jumble => return self.urn(m, at, place),
            Kind::List if self.shortest_erased == 0 => spent::gather(m, at, place),
            _ => {}
        }
        self.whole(m, m.heap.get(at), place);
        if kind.is_mutable_container() || kind.is_draw() || kind == Kind::Iterator {
            self.count(layout, start, (kind == Kind::List).then(|| Size::Length(m.heap.get(at).items.len())));
        }
    }

    /// Writes a row, or a container that is to become one. False if `at` is neither.
    fn row(&mut self, m: &Machine<impl Language>, at: Ref, place: Place) -> bool {
        let (object, origin) = (m.heap.get(at), place.part(Segment::Layout).origin.anonymous());
        let size = m.alike().filter(|_| self.is_generalising && !m.plan.keeps(origin)).map(|alike| alike.size());
        let (keys, pairs): (_, Vec<_>) = match object.kind {
            _ if let Some((keys, pairs)) = object.row() => (keys, pairs.collect()),
            Kind::List if size == Some(object.items.len()) && object.items.iter().all(|item| item.is_bound()) => {
                (SymbolSpelling::Name, object.items.iter().copied().enumerate().collect())
            }
            kind if kind.is_dict()
                && size.is_some()
                && let Some(keys) = m.table_spelling(Value::Ref(at)) =>
            {
                (keys, object.pairs().map(|(_, value)| value).enumerate().collect())
            }
            _ => return false,
        };
        let (start, shape) = (self.out.0.len(), m.heap.common_shape(pairs.iter().map(|&(_, value)| value)));
        let words =
            [Value::Unknown(Unknown::new(Cause::Forgotten, origin, shape)), Value::Int(object.former_kind() as i64)];
        self.header(m, Kind::Erased, words, place, 2 + 2 * pairs.len());
        self.out.0.extend([tag::UNBOUND, if keys == SymbolSpelling::Position { tag::TRUE } else { tag::FALSE }]);
        for (owner, value) in pairs {
            self.out.tagged(tag::INT, 2 * owner as u64);
            self.entry(start, Some(owner), |encoder| encoder.slot(m, value, place.part(Segment::Item)));
        }
        true
    }

    /// Writes only the length and the last items of a list. False if it is no list, or is still short.
    fn tail(&mut self, m: &Machine<impl Language>, list: &Object, outline: Outline, place: Place) -> bool {
        let origin = place.part(Segment::Layout).origin;
        let (length, items) = match list.tail() {
            Some(kept) => kept,
            None if list.kind == Kind::List => (Value::count(list.items.len()), &list.items[..]),
            None => return false,
        };
        let outline = Outline { threshold: outline.threshold.max(outline.tail as i64), ..outline };
        let kept = outline.applied(origin, m.settled(length));
        if !matches!(kept, Value::Beyond(_)) {
            return false;
        }
        let tail = &items[items.len().saturating_sub(outline.tail)..];
        let lost = Value::Unknown(Unknown::new(Cause::Forgotten, origin.whole(), m.heap.erased_shape(list)));
        self.header(m, Kind::Erased, [lost, Value::Int(Kind::List as i64)], place, 1 + tail.len());
        self.number(m, length, kept, place);
        for &item in tail {
            self.slot(m, item, place.part(Segment::Item));
        }
        true
    }

    fn header(&mut self, m: &Machine<impl Language>, kind: Kind, parts: [Value; 2], place: Place, length: usize) {
        self.out.0.push(kind as u8);
        for part in parts {
            self.value(m, part, place);
        }
        self.out.number(length as u64);
    }

    fn whole(&mut self, m: &Machine<impl Language>, object: &Object, place: Place) {
        let (kind, items) = (object.kind, &object.items);
        if kind == Kind::Cell {
            self.out.0.push(kind as u8);
            self.slot(m, object.content(), place.part(Segment::Item));
            return self.out.0.extend([tag::UNBOUND, 0]);
        }
        self.header(m, kind, object.words(), place, items.len());
        match kind {
            Kind::Generator if let (Some(code), Stage::Paused(pc)) = (object.code(), object.stage()) => {
                self.locals(m, code, pc as usize, items);
            }
            _ if kind.is_sequence() => {
                let is_record = kind == Kind::Tuple && items.len() <= LONGEST_RECORD;
                for (index, &item) in (0..).zip(items) {
                    self.slot(m, item, if is_record { place.step(index) } else { place.part(Segment::Item) });
                }
            }
            Kind::Set | Kind::FrozenSet => {
                let (start, key) = (self.out.0.len(), place.part(Segment::Key));
                let mut members: Vec<Value> = items.iter().map(|&member| self.generalised(m, member, key)).collect();
                members.sort_by(|&a, &b| m.heap.canonical_order(a, b));
                for member in members {
                    self.entry(start, None, |encoder| encoder.value(m, member, key));
                }
            }
            Kind::Pick if m.marks.is_anonymous => self.options(m, object.pairs(), place),
            _ if kind.is_dict() || matches!(kind, Kind::Instance | Kind::Class) => self.members(m, object, place),
            _ => {
                for (index, &item) in (0..).zip(items) {
                    self.value(m, item, place.step(index));
                }
            }
        }
    }

    /// An attribute has one origin in all instances of a class. A dict's value has one for each key that is a name.
    fn members<L: Language>(&mut self, m: &Machine<L>, object: &Object, place: Place) {
        let class = match object.kind {
            Kind::Class => Some(object),
            Kind::Instance => m.heap.of_kind(object.class(), Kind::Class),
            _ => None,
        };
        let stable =
            |name| if let Value::Str(name) = name { Some(name).filter(|&name| m.heap.is_shared(name)) } else { None };
        let class_name = class.and_then(|class| stable(class.class_name())).map_or(0, |name| name.0);
        for (key, value) in object.pairs() {
            let key = if object.kind.is_dict() { self.generalised(m, key, place.part(Segment::Key)) } else { key };
            self.value(m, key, place.part(Segment::Key));
            match (stable(key), object.kind) {
                (Some(name), Kind::Class)
                    if L::is_special(m.heap.text(name))
                        || m.heap.kind(value).is_some_and(|kind| kind.is_definition() || kind == Kind::Erased) =>
                {
                    self.value(m, value, Place::root(Segment::Attribute, !class_name, name.0, name));
                }
                (Some(name), Kind::Instance) if name == L::CONSTANT_NAME => self.value(m, value, place),
                (Some(name), Kind::Instance | Kind::Class) => {
                    self.slot(m, value, Place::root(Segment::Attribute, class_name, name.0, name))
                }
                (Some(name), _) if object.items.len() <= 4 * LONGEST_RECORD => self.slot(m, value, place.step(name.0)),
                _ => self.slot(m, value, place.part(Segment::Item)),
            }
        }
    }

    fn urn(&mut self, m: &mut Machine<impl Language>, at: Ref, place: Place) {
        let urn = m.heap.get(at).clone();
        let (kind, items) = (urn.kind, &urn.items);
        let shuffle = Place::of_shuffle(if kind == Kind::Urn { urn.site().as_index() as u32 } else { 0 });
        let face = Some(shuffle).filter(|&face| {
            kind == Kind::Urn
                && !m.program.is_game
                && !m.plan.defers
                && m.plan.alike.is_none()
                && !m.plan.keeps(face.origin)
        });
        let mut cards: Vec<(Value, usize)> =
            items.chunks(2).map(|card| (self.veiled(m, card[0], face), card[1].as_index())).collect();
        cards.sort_by(|a, b| m.heap.canonical_order(a.0, b.0));
        cards.dedup_by(|later, earlier| (later.0 == earlier.0).then(|| earlier.1 += later.1).is_some());
        let start = self.out.0.len();
        self.header(m, kind, urn.words(), place, 2 * cards.len());
        self.options(m, cards.into_iter().map(|(value, count)| (value, Value::count(count))), place);
        self.count(Place { label: place.label, ..shuffle }, start, None);
    }

    /// Writes what a draw can be, each with its weight. A weight is no counter, so it adds nothing to the magnitude.
    fn options(&mut self, m: &Machine<impl Language>, options: impl Iterator<Item = (Value, Value)>, place: Place) {
        let (start, item) = (self.out.0.len(), place.part(Segment::Item));
        for (option, weight) in options {
            let option = self.generalised(m, option, item);
            self.entry(start, option.anonymous().map(|own| own.place), |encoder| {
                encoder.value(m, option, item);
                let magnitude = encoder.magnitude;
                encoder.value(m, weight, item);
                encoder.magnitude = magnitude;
            });
        }
    }

    /// Puts a card behind the veil of its shuffle, if it has one, and gives it the name that the veil shows.
    fn veiled<L: Language>(&mut self, m: &mut Machine<L>, card: Value, face: Option<Place>) -> Value {
        let card = m.settled(card);
        let mut veiled = match (card, face) {
            (Value::Unknown(unknown), _) if unknown.is_veiled() => unknown,
            (_, Some(face))
                if let Some(name) = L::symbol(m, card).filter(|&name| name != names::EMPTY && name != names::BLIND) =>
            {
                Unknown { name, ..Unknown::new(Cause::Forgotten, face.origin, m.heap.shape(card)) }
            }
            _ => return card,
        };
        if let Veil::Blind(seen) = &mut self.veil
            && veiled.name != names::BLIND
        {
            seen.insert((veiled.origin, m.heap.text(veiled.name).into()));
            veiled.name = names::BLIND;
        }
        if let Some(name) = self.veil.shown(m, veiled) {
            veiled.name = m.heap.intern(name);
        }
        Value::Unknown(veiled)
    }
}
