//! Loops over a row, whose turns must come to the same in any order.
//!
//! Each turn is run in isolation, and all that it may leave behind is checked to commute with the other turns:
//!
//! - items of rows, which no other turn reads or writes;
//! - items added to a list or dict that was empty, which becomes a row;
//! - whole numbers added to a local variable that the loop doesn't otherwise read;
//! - a local variable that it sets without reading, if no other turn sets it to something else;
//! - an early exit, if the other turns do nothing, or leave in just the same way.

use rustc_hash::FxHashMap;

use super::{Entries, order_of};
use crate::vm::Language;
use crate::vm::bytecode::{Arithmetic, Code, Op, Slot};
use crate::vm::machine::{Frame, FrameRole, Machine};
use crate::vm::values::{Kind, Object, Origin, Ref, Run, Shape, Stop, SymbolSpelling, Unknown, Value, need};

/// How the turns of one loop have used one item of a row.
#[derive(Clone, Copy)]
struct Use {
    first_turn: usize,
    is_shared: bool,
    is_written: bool,
}

/// A loop over a row that is in progress.
#[derive(Default)]
pub(crate) struct RowLoop {
    turn: usize,
    place: usize,
    uses: FxHashMap<(Ref, usize), Use>,
    has_written: bool,
    /// The empty containers that it may add to.
    growing: Vec<Ref>,
    /// What a comprehension has yielded, if it is being drained.
    yielded: Option<Vec<(usize, Value)>>,
}

/// A variable that the body of a loop sets, and that outlives a turn.
struct Carried {
    slot: Slot,
    is_sum: bool,
    before: Value,
    /// For a sum, the total so far. For any other, what a turn has set it to.
    after: Value,
}

impl Carried {
    fn all(m: &Machine<impl Language>, code: &Code, base: usize, body: std::ops::Range<usize>) -> Vec<Self> {
        let (ops, mut carried) = (&code.ops[body.clone()], Vec::<Self>::new());
        for op in ops {
            let (Op::Store(slot) | Op::StoreTemporary(slot)) = *op else { continue };
            if !code.is_live(slot as usize, body.start) || carried.iter().any(|known| known.slot == slot) {
                continue;
            }
            let uses = ops.iter().filter(|op| matches!(op, Op::Load(it) | Op::Store(it) if *it == slot)).count();
            let adds = |pair: &&[Op]| matches!(pair, [Op::InPlace(Arithmetic::Add | Arithmetic::Sub), Op::Store(it)] if *it == slot);
            let (is_sum, before) = (uses == 2 * ops.windows(2).filter(adds).count(), m.stack[base + slot as usize]);
            carried.push(Self { slot, is_sum, before, after: if is_sum { before } else { Value::Unbound } });
        }
        carried
    }

    /// What the variable holds as each turn begins. Reading an unbound one ends the loop.
    fn blank(&self) -> Value {
        match self.before {
            // A container is added to in place.
            Value::Ref(_) if self.is_sum => self.before,
            _ if self.is_sum => Value::Int(0),
            _ => Value::Unbound,
        }
    }

    /// Takes in what a turn has left in the variable, and says whether that is anything.
    fn merge<L: Language>(&mut self, m: &mut Machine<L>, left: Value) -> Run<bool> {
        let is_whole = |value| matches!(value, Value::Int(_) | Value::Unknown(Unknown { shape: Shape::Number, .. }));
        match left {
            _ if left == self.blank() => return Ok(false),
            _ if self.is_sum && is_whole(left) && is_whole(self.after) => {
                self.after = L::binary(m, Arithmetic::Add, self.after, left)?
            }
            _ if !self.is_sum && [Value::Unbound, left].contains(&self.after) => self.after = left,
            _ => return depends_on_order(),
        }
        Ok(true)
    }
}

/// Ends an isolation, which then needs its order.
fn depends_on_order<T>() -> Run<T> {
    Err(Stop::Exhausted.into())
}

impl<L: Language> Machine<'_, L> {
    pub(super) fn note_access(&mut self, row: Ref, place: usize, is_write: bool) {
        for open in &mut self.row_loops {
            let first = Use { first_turn: open.turn, is_shared: false, is_written: false };
            let used = open.uses.entry((row, place)).or_insert(first);
            used.is_shared |= used.first_turn != open.turn;
            used.is_written |= is_write;
            open.has_written |= is_write;
        }
    }

    /// Notes that all of a row is read, and so which places it lacks.
    pub fn note_reading(&mut self, row: Ref) {
        for place in 0..self.alike().filter(|_| !self.row_loops.is_empty()).map_or(0, |alike| alike.size()) {
            self.note_access(row, place, false);
        }
    }

    /// Notes that the length of a row is read, which only a loop that adds to it can change.
    pub fn note_length(&mut self, row: Ref) {
        if self.is_growing(Some(row)) {
            self.note_reading(row);
        }
    }

    pub(super) fn is_growing(&self, row: Option<Ref>) -> bool {
        self.row_loops.iter().any(|open| row.is_some_and(|row| open.growing.contains(&row)))
    }

    /// Adds to a row that the innermost loop is building, under the place of its turn. A dict's `key` must be that place.
    pub fn grow_row(&mut self, row: Ref, key: Option<Value>, values: &[Value]) -> bool {
        let open = self.row_loops.last().filter(|open| open.growing.contains(&row) && self.may_write_row(row));
        let (Some(alike), Some(place)) = (self.alike(), open.map(|open| open.place)) else { return false };
        let Some((keys, pairs)) = self.heap.get(row).row() else { return false };
        let mut pairs: Vec<_> = pairs.collect();
        let is_own_key =
            |&spelling: &SymbolSpelling| key.is_none_or(|key| alike.place_of(key, spelling) == Some(place));
        let spellings = if pairs.is_empty() { [SymbolSpelling::Name, SymbolSpelling::Position] } else { [keys; 2] };
        let (Some(keys), Some(own)) = (spellings.into_iter().find(is_own_key), self.heap.get(row).lost()) else {
            return false;
        };
        pairs.extend(values.iter().map(|&value| (place, value)));
        self.note_access(row, place, true);
        self.turn_into_row(row, keys, &pairs, own.origin);
        true
    }

    /// Runs the whole of the loop that the top frame is about to begin, if it is over a row. It ends at `end`.
    pub fn loop_over_row(&mut self, iterator: Value, end: u32) -> Run<bool> {
        let is_fit = self.is_like_row(iterator) && self.is_certain();
        let Some(origin) = self.anonymous_origin().filter(|_| is_fit) else { return Ok(false) };
        let frame = self.frames[self.frames.len() - 1];
        let (yielded, originals) = (self.collecting.take(), self.prepare_containers(frame, end, origin));
        let Some(entries) = self.unread_entries(iterator, origin)? else {
            return need(order_of(origin));
        };
        entries.rows.iter().for_each(|&row| self.note_length(row));
        let growing = originals.iter().filter(|(_, original)| original.items.is_empty()).map(|&(row, _)| row).collect();
        self.row_loops.push(RowLoop { growing, yielded, ..RowLoop::default() });
        let outcome = self.isolated(order_of(origin), true, |machine| machine.run_turns(frame, end, &entries));
        let ended = self.row_loops.pop().unwrap_or_default();
        outcome?;
        self.collecting = ended.yielded;
        for (row, original) in originals {
            let is_written = ended.uses.iter().any(|(&(used, _), how)| used == row && how.is_written);
            if let Some(row) = self.heap.get_mut(row).filter(|_| !is_written) {
                *row = original;
            }
        }
        Ok(true)
    }

    /// Makes rows of the frame's containers that are empty or the same throughout, so that every use of them is seen.
    fn prepare_containers(&mut self, frame: Frame, end: u32, origin: Origin) -> Vec<(Ref, Object)> {
        let (code, mut originals) = (self.code(&frame), Vec::new());
        let body = &code.ops[frame.pc as usize..end as usize];
        for slot in (0..code.slot_names.len() as Slot).filter(|&slot| code.is_live(slot as usize, frame.pc as usize)) {
            let value = self.stack[frame.base + slot as usize];
            let container = self.heap.such(value, |kind| matches!(kind, Kind::List | Kind::Dict));
            let is_used = body.iter().any(|op| matches!(op, Op::Load(it) if *it == slot));
            let Some(container) = container.filter(|&it| is_used && self.speculation_over(it).is_none()) else {
                continue;
            };
            let original = self.heap.get(container).clone();
            let pairs = if original.items.is_empty() { Some(Vec::new()) } else { self.even_values(value) };
            if let Some(pairs) = pairs.filter(|_| !original.is_unordered() && self.heap.get_mut(container).is_some()) {
                self.turn_into_row(
                    container,
                    self.table_spelling(value).unwrap_or(SymbolSpelling::Name),
                    &pairs,
                    origin,
                );
                originals.push((container, original));
            }
        }
        originals
    }

    fn run_turns(&mut self, frame: Frame, end: u32, entries: &Entries) -> Run<()> {
        let (code, head, height) = (self.code(&frame), frame.pc - 1, self.stack.len());
        let mut carried = Carried::all(self, code, frame.base, head as usize..end as usize);
        let (mut exit, mut has_acted): (Option<(u32, Vec<Value>)>, bool) = (None, false);
        for (turn, &(place, item)) in entries.pairs.iter().enumerate() {
            if let Some(open) = self.row_loops.last_mut() {
                (open.turn, open.place, open.has_written) = (turn, place, false);
            }
            for &row in &entries.rows {
                self.note_access(row, place, false);
            }
            for variable in &carried {
                self.stack[frame.base + variable.slot as usize] = variable.blank();
            }
            self.stack.push(item);
            let left_at = self.run_turn(head, end)?;
            let has_written = self.row_loops.last().is_some_and(|open| open.has_written);
            let mut has_set = false;
            for variable in &mut carried {
                let has_changed = variable.merge(self, self.stack[frame.base + variable.slot as usize])?;
                // Of several turns that leave, only the first would have added to a sum.
                has_acted |= has_changed && variable.is_sum && exit.is_some();
                has_set |= has_changed;
            }
            match (left_at, &exit) {
                _ if has_written && entries.is_computed => return depends_on_order(),
                (None, _) => has_acted |= has_written || has_set,
                (Some(pc), None) => exit = Some((pc, self.stack[frame.base..].to_vec())),
                (Some(pc), Some((first_pc, first))) => {
                    let matters = |&at: &usize| at >= code.slot_names.len() || code.is_live(at, pc as usize);
                    let now = &self.stack[frame.base..];
                    let is_same =
                        pc == *first_pc && (0..now.len()).filter(matters).all(|at| first.get(at) == now.get(at));
                    has_acted |= !is_same
                        || self.row_loops.last().is_some_and(|open| open.uses.values().any(|it| it.is_written));
                }
            }
            self.stack.truncate(height);
        }
        let clashes = |open: &RowLoop| open.uses.values().any(|used| used.is_shared && used.is_written);
        if self.row_loops.last().is_some_and(clashes) || has_acted && exit.is_some() {
            return depends_on_order();
        }
        let (pc, slots) = exit.unwrap_or_else(|| (end, self.stack[frame.base..].to_vec()));
        self.stack.truncate(frame.base);
        self.stack.extend(slots);
        for Carried { slot, before, after, .. } in carried {
            self.stack[frame.base + slot as usize] = if after.is_bound() { after } else { before };
        }
        self.jump(pc);
        Ok(())
    }

    /// Gives the instruction at which the turn leaves the loop, if it does.
    fn run_turn(&mut self, head: u32, end: u32) -> Run<Option<u32>> {
        let depth = self.frames.len();
        self.jump(head + 1);
        loop {
            let Some(&frame) = self.frames.get(depth - 1) else { return depends_on_order() };
            let ops = &self.code(&frame).ops[frame.pc as usize..];
            match ops {
                _ if self.frames.len() > depth => {}
                _ if frame.pc == head => return Ok(None),
                _ if !(head..end).contains(&frame.pc) => return Ok(Some(frame.pc)),
                [Op::Return, ..] => return Ok(Some(frame.pc)),
                [Op::Push(Value::Unbound), Op::Store(_), ..] => return depends_on_order(),
                [Op::Yield, ..] => {
                    let item = self.pop();
                    let Some(RowLoop { yielded: Some(all), place, .. }) = self.row_loops.last_mut() else {
                        return depends_on_order();
                    };
                    all.push((*place, item));
                    self.stack.push(Value::None);
                    self.jump(frame.pc + 1);
                    continue;
                }
                _ => {}
            }
            self.advance_speculatively(depth)?;
        }
    }

    /// All that a new comprehension over a row would yield. It may change nothing, since it might not have been run to its end.
    pub(super) fn drained_by_places(&mut self, generator: Ref, origin: Origin) -> Run<Entries> {
        let mut slots = self.heap.get(generator).items.clone();
        let (code, source) = (self.heap.get(generator).words()[0], slots[0]);
        let pairs = self.isolated(order_of(origin), false, |machine| {
            slots[0] = machine.copy_of(source)?;
            let copy = machine.heap.add(Kind::Generator, code, Value::Int(0), &slots);
            machine.collecting = Some(Vec::new());
            let item = machine
                .complete(|machine| machine.resume(copy, FrameRole::Drain, Value::None).map(|()| Value::Unbound));
            machine
                .collecting
                .take()
                .filter(|_| matches!(item, Ok(Value::Unbound)))
                .map_or_else(|| item.and(depends_on_order()), Ok)
        })?;
        for used_up in source.target().into_iter().chain([generator]) {
            self.spoil(used_up, order_of(origin), Shape::Any)?;
        }
        Ok(Entries { pairs, rows: Vec::new(), is_computed: true })
    }
}
