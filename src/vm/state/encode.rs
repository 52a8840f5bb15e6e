//! Writes a snapshot: the frames, the changeable globals, and then objects in the order they are met.
//!
//! A slot whose origin the plan doesn't keep is written as an unknown.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::census::Size;
use super::place::{Place, Segment};
use super::wire::{SnapshotWriter, tag};
use super::{Census, Image};
use crate::exact::Fraction;
use crate::randomiser::{Numeral, Sum};
use crate::vm::Language;
use crate::vm::machine::{Frame, FrameRole, MOST_ALIKE, Machine, Marks, Outline};
use crate::vm::values::{Anonymous, Beyond, Cause, Kind, Origin, Ref, Shape, Str, Unknown, Value, names};

/// What becomes of the symbol on a card that only a deal looks at.
#[derive(Default)]
pub(crate) enum Veil<'a> {
    #[default]
    Named,
    /// All become one, and each is noted with the origin of its shuffle.
    Blind(FxHashSet<(Origin, String)>),
    Renamed(&'a dyn Fn(&str) -> Option<&'a str>),
}

impl<'a> Veil<'a> {
    /// The name that replaces a veiled value's own.
    pub(super) fn shown(&self, m: &Machine<impl Language>, value: Unknown) -> Option<&'a str> {
        let Self::Renamed(leader) = self else { return None };
        leader(m.heap.text(value.name)).filter(|name| value.is_veiled() && !name.is_empty())
    }
}

/// Digests are added up, so each must look random by itself.
fn mixed(digest: u64) -> u64 {
    (digest ^ digest >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(29)
}

/// An object that a snapshot refers to, and has yet to hold.
pub(super) enum Queued {
    Object(Ref, Place),
    /// One that is not in the heap.
    Written(Vec<u8>),
}

pub(crate) struct Encoder<'a> {
    pub(super) image: &'a Image,
    pub veil: Veil<'a>,
    pub census: Option<Census>,
    /// Unless this is 0, only containers and strings at least this long are forgotten.
    pub shortest_erased: usize,
    /// The sum of the sizes of the last snapshot's numbers, which a counter drives up.
    pub magnitude: f64,
    /// Whether symbols, positions and lists as long as the table are made anonymous as they are written.
    pub(super) is_generalising: bool,
    /// While this is present, anonymous symbols are written alike, and each gathers a digest of where it is met.
    pub(super) roles: Option<[u64; MOST_ALIKE]>,
    /// Where the container in hand began, if its order is not to count towards a role.
    unordered_from: Option<usize>,
    /// The least offset among the shifted numbers that were last written, and what is taken off each.
    least_offset: Option<i64>,
    base_offset: i64,
    /// The least of a game's numbers that are to be shifted and are not yet, and whether they are now.
    pub(super) least_plain: Option<i64>,
    pub(super) shifts_plain: bool,
    /// Each counter of the last snapshot, in those of the one that was loaded.
    pub carried: Vec<Sum>,
    pub(super) out: SnapshotWriter,
    pub(super) queue: Vec<Queued>,
    /// For each object, one more than its place in the queue, or 0.
    numbers: Vec<u32>,
}

impl<'a> Encoder<'a> {
    pub fn new(image: &'a Image) -> Self {
        let (out, queue, numbers) = Default::default();
        Self {
            image,
            veil: Veil::Named,
            census: None,
            shortest_erased: 0,
            magnitude: 0.0,
            is_generalising: false,
            roles: None,
            unordered_from: None,
            least_offset: None,
            base_offset: 0,
            least_plain: None,
            shifts_plain: false,
            carried: Vec::new(),
            out,
            queue,
            numbers,
        }
    }

    /// May reorder the machine's heap in ways that the user's code can't see.
    pub fn encode(&mut self, m: &mut Machine<impl Language>) -> &[u8] {
        (self.least_offset, self.base_offset, self.least_plain, self.shifts_plain) = (None, 0, None, false);
        self.write(m);
        let excess = self.least_offset.or(self.least_plain).map(|least| least.saturating_sub(m.plan.floor));
        if let Some(excess) = excess.filter(|&excess| excess > 0 || excess < 0 && !m.program.is_game) {
            (self.base_offset, self.shifts_plain) = (excess, self.least_offset.is_none());
            self.write(m);
        }
        self.last()
    }

    fn write(&mut self, m: &mut Machine<impl Language>) {
        self.out.0.clear();
        self.carried.clear();
        self.magnitude = 0.0;
        let Marks { own, is_watching, is_fanned_out, is_anonymous } = m.marks;
        self.out.0.push(
            [is_anonymous, is_fanned_out, is_watching, own[1], own[0], m.has_dealt]
                .iter()
                .fold(0, |bits, &flag| bits << 1 | u8::from(flag)),
        );
        self.out.number(m.seeds.len() as u64);
        for &seed in &m.seeds {
            self.out.number(seed);
        }
        self.out.number(m.frames.len() as u64);
        for depth in 0..m.frames.len() {
            self.frame(m, depth);
        }
        for &global in &self.image.variables {
            let place = Place::root(Segment::Global, global, 0, m.program.globals[global as usize].name);
            self.slot(m, m.globals[global as usize], place);
        }
        let mut next = 0;
        while let Some(queued) = self.queue.get(next) {
            match *queued {
                Queued::Object(object, place) => self.object(m, object, place),
                Queued::Written(ref bytes) => self.out.0.extend(bytes),
            }
            next += 1;
        }
        for queued in self.queue.drain(..) {
            if let Queued::Object(object, _) = queued {
                self.numbers[object.0 as usize] = 0;
            }
        }
    }

    pub fn last(&self) -> &[u8] {
        &self.out.0
    }

    fn frame(&mut self, m: &Machine<impl Language>, depth: usize) {
        let Frame { code, pc, base, role, subject } = m.frames[depth];
        for number in [code, pc, role as u32] {
            self.out.number(number.into());
        }
        let place = Place::root(Segment::Local, code, u32::MAX, names::EMPTY);
        if role == FrameRole::Folded {
            self.slot(m, subject, place)
        } else {
            self.value(m, subject, place)
        }
        let end = m.frames.get(depth + 1).map_or(m.stack.len(), |above| above.base);
        self.out.number((end - base) as u64);
        self.locals(m, code, pc as usize, &m.stack[base..end]);
    }

    pub(super) fn locals(&mut self, m: &Machine<impl Language>, id: u32, pc: usize, values: &[Value]) {
        let code = m.program.code(id);
        for (slot, &value) in values.iter().enumerate() {
            let mut name = code.slot_names.get(slot).copied();
            // A player who is told of a loop's iterator knows it by the loop's variable.
            if self.census.is_some() && m.program.decision.is_some() && name == Some(names::EMPTY) {
                name = code.loop_variable(slot).or(name);
            }
            if name.is_some() && !code.is_live(slot, pc) {
                self.out.0.push(tag::UNBOUND);
            } else {
                let label = name.filter(|_| !code.is_library).unwrap_or(names::EMPTY);
                self.slot(m, value, Place::root(Segment::Local, id, slot as u32, label));
            }
        }
    }

    /// A value that may be forgotten.
    #[inline]
    pub(super) fn slot(&mut self, m: &Machine<impl Language>, value: Value, place: Place) {
        let is_structure = match value {
            Value::Unbound | Value::Native(_) | Value::Module(_) => true,
            Value::Unknown(unknown) => unknown.cause != Cause::Forgotten && unknown.shape == Shape::Alien,
            _ => matches!(
                m.heap.kind(value),
                Some(Kind::Cell | Kind::Function | Kind::Property | Kind::Iterator | Kind::Generator)
            ),
        };
        let is_long = matches!(value, Value::Str(text) if m.heap.text(text).len() >= self.shortest_erased);
        if is_structure || self.shortest_erased > 0 && !is_long || m.plan.keeps(place.origin) {
            let (start, value) = (self.out.0.len(), self.generalised(m, value, place));
            let outline = m.plan.outline(place.origin);
            let kept = match outline {
                Some(outline) => outline.applied(place.origin, m.settled(value)),
                None => self.counted(m, value, place),
            };
            if outline.is_none_or(|outline| !self.ending(m, value, outline, place)) {
                self.number(m, value, kept, place);
            }
            let size = match kept {
                _ if self.census.is_none() => None,
                Value::Beyond(counter) if m.program.is_game => counter.offset().map(|it| Size::Number(it as f64)),
                Value::Int(_) | Value::Float(..) => Some(Size::Number(m.double(kept))),
                Value::Str(text) => Some(Size::Length(m.heap.text(text).len())),
                _ => m.ending_of(value).map(|(ending, _)| Size::Length(ending.len())),
            };
            self.count(place, start, size);
        } else {
            self.unknown(m, Unknown::new(Cause::Forgotten, place.origin, m.heap.shape(value)));
        }
    }

    /// Writes only the end of a string. False if it is no string, or has no more than that.
    fn ending(&mut self, m: &Machine<impl Language>, value: Value, outline: Outline, place: Place) -> bool {
        let text = if let Value::Str(text) = m.settled(value) {
            Some(m.heap.text(text))
        } else {
            m.ending_of(value).map(|it| it.0)
        };
        let Some((text, (at, dropped))) = text
            .and_then(|text| Some((text, text.char_indices().nth_back(outline.tail.max(outline.threshold as usize))?)))
        else {
            return false;
        };
        let (rest, ending) = text.split_at(at + dropped.len_utf8());
        let earlier = if m.ending_of(value).is_some() { m.sum_of(value) } else { m.program.is_game.then(Sum::default) };
        let length = earlier.map(|it| it.plus(&Fraction::ONE, &Sum::of(rest.chars().count().into(), Numeral::Whole)));
        self.counter(length, |encoder| {
            encoder.unknown_header(Unknown::new(Cause::Ending, place.origin, Shape::Text));
            encoder.spelt(m, ending);
        });
        true
    }

    #[inline]
    pub(super) fn count(&mut self, place: Place, start: usize, size: Option<Size>) {
        if let Some(census) = &mut self.census {
            census.note(place, FxBuildHasher.hash_one(&self.out.0[start..]), size);
        }
    }

    pub(super) fn value(&mut self, m: &Machine<impl Language>, value: Value, place: Place) {
        match m.settled(value) {
            known if m.heap.as_sum(value).is_some() => self.number(m, value, known, place),
            Value::Unbound => self.out.0.push(tag::UNBOUND),
            Value::None => self.out.0.push(tag::NONE),
            Value::Null => self.out.0.push(tag::NULL),
            Value::Bool(truth) => self.out.0.push(if truth { tag::TRUE } else { tag::FALSE }),
            Value::Int(int) => {
                self.magnitude += int.unsigned_abs().min(1 << 40) as f64;
                self.out.tagged(tag::INT, (int << 1 ^ int >> 63) as u64);
            }
            number @ (Value::Big(exact) | Value::Ratio(exact)) => {
                self.out.0.push(if matches!(number, Value::Big(_)) { tag::BIG } else { tag::RATIO });
                if let Some(fraction) = m.heap.exact(exact) {
                    self.out.fraction(fraction);
                }
            }
            Value::Float(exact, double) => {
                self.magnitude += double.abs().min(1e12);
                self.out.tagged(tag::FLOAT, double.to_bits().swap_bytes());
                self.out.number(if m.heap.exact(exact).is_some() { 0 } else { u64::from(!exact.0) + 1 });
                if let Some(fraction) = m.heap.exact(exact) {
                    self.out.fraction(fraction);
                }
            }
            Value::Str(text) => {
                self.out.0.push(tag::STR);
                self.text(m, text);
            }
            Value::Native(native) => self.out.tagged(tag::NATIVE, native.into()),
            Value::Module(module) => self.out.tagged(tag::MODULE, module.into()),
            Value::Ref(object) => self.reference(tag::REF, object, place),
            Value::Sealed(object) => self.reference(tag::SEALED, object, place),
            value @ Value::Unknown(unknown) if let Some(mut own) = value.anonymous() => {
                if let Some(roles) = &mut self.roles {
                    let digest = FxBuildHasher.hash_one(self.unordered_from.unwrap_or(self.out.0.len()));
                    (roles[own.place], own) =
                        (roles[own.place].wrapping_add(mixed(digest)), Anonymous { place: 0, ..own });
                }
                self.unknown(m, own.unknown(place.origin.anonymous(), unknown.shape));
            }
            Value::Unknown(unknown) => self.unknown(m, unknown),
            Value::Beyond(mut counter) => {
                if let Some(offset) = counter.offset() {
                    self.least_offset = Some(self.least_offset.map_or(offset, |least| least.min(offset)));
                    counter.edge = (offset - self.base_offset) as f32;
                    if !m.program.is_game || m.plan.counting.contains_key(&place.origin) {
                        counter.origin = place.origin.shifted();
                    }
                }
                self.magnitude += f64::from(counter.edge.abs());
                self.out.tagged(tag::BEYOND, counter.origin.0.into());
                self.out.number(counter.edge.to_bits().into());
                self.out.number((counter.step as u16).into());
                self.out.0.extend([counter.divisor, counter.is_real.into()]);
            }
        }
    }

    pub(super) fn generalised(&self, m: &Machine<impl Language>, value: Value, place: Place) -> Value {
        if let (true, Value::Int(number)) = (self.is_generalising && m.plan.shifts(place.origin), m.settled(value)) {
            return Beyond::shifted(place.origin.shifted(), number).map_or(value, Value::Beyond);
        }
        match m.alike().filter(|_| self.is_generalising && !m.plan.keeps(place.origin.anonymous())) {
            Some(alike) => alike.generalised(m.settled(value), place.origin.anonymous()),
            None => value,
        }
    }

    /// Writes one entry of a container that began at `start`, and whose order is the table's or none at all.
    pub(super) fn entry(&mut self, start: usize, owner: Option<usize>, write: impl FnOnce(&mut Self)) {
        let (from, outer) = (self.out.0.len(), self.unordered_from.replace(start));
        write(self);
        self.unordered_from = outer;
        if let (Some(roles), Some(owner)) = (&mut self.roles, owner) {
            roles[owner] = roles[owner].wrapping_add(mixed(FxBuildHasher.hash_one((start, &self.out.0[from..]))));
        }
    }

    fn text(&mut self, m: &Machine<impl Language>, text: Str) {
        if m.heap.is_shared(text) {
            return self.out.number(u64::from(text.0) + 1);
        }
        self.spelt(m, m.heap.text(text));
    }

    fn spelt(&mut self, m: &Machine<impl Language>, text: &str) {
        self.out.number(m.heap.base.find(text).map_or(0, |shared| u64::from(shared.0) + 1));
        if m.heap.base.find(text).is_none() {
            self.out.bytes(text.as_bytes());
        }
    }

    fn unknown_header(&mut self, unknown: Unknown) {
        self.out.0.extend([tag::UNKNOWN, unknown.cause as u8 | (unknown.shape as u8) << 4]);
        self.out.0.extend(unknown.origin.0.to_le_bytes());
    }

    fn unknown(&mut self, m: &Machine<impl Language>, unknown: Unknown) {
        self.unknown_header(unknown);
        match self.veil.shown(m, unknown) {
            Some(name) => self.spelt(m, name),
            None => self.text(m, unknown.name),
        }
    }

    /// A constant object keeps its handle. The others are numbered after all of the image's.
    fn reference(&mut self, tag: u8, object: Ref, place: Place) {
        if self.image.is_constant(object) {
            return self.out.tagged(tag, u64::from(object.0) << 1);
        }
        if self.numbers.len() <= object.0 as usize {
            self.numbers.resize(object.0 as usize + 64, 0);
        }
        if self.numbers[object.0 as usize] == 0 {
            self.queue.push(Queued::Object(object, place));
            self.numbers[object.0 as usize] = self.queue.len() as u32;
        }
        self.out.tagged(tag, u64::from(self.numbers[object.0 as usize]) * 2 - 1);
    }
}
