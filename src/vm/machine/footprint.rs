//! What a top-level statement that plays the game could change, apart from calling the dealer.

use indexmap::IndexSet;

use super::stored::Stored;
use super::{Machine, Reachable};
use crate::vm::Language;
use crate::vm::bytecode::{CodeId, Op, Program, Variable};
use crate::vm::values::{Kind, Ref, Run, Shape, Stop, Str, Unknown, Value};

/// What some codes write, by name.
#[derive(Default)]
struct Footprint {
    assigned: IndexSet<u32>,
    /// Globals whose containers are changed.
    changed: IndexSet<u32>,
    attributes: IndexSet<Str>,
    any_attribute: bool,
}

impl Footprint {
    /// A *reset* sets a global to a constant, or with `None` empties it. Those that are `idle` are left out.
    fn of(program: &Program, codes: &IndexSet<CodeId>, idle: impl Fn(u32, Option<Value>) -> bool) -> Self {
        let mut footprint = Self::default();
        let changed_by = program.changed_parameters(codes.iter().copied());
        for code in codes.iter().map(|&code| program.code(code)) {
            for (pc, op) in code.ops.iter().enumerate() {
                let (Op::StoreGlobal(global) | Op::CopyGlobal { to: global, .. }) = *op else { continue };
                let is_joined =
                    || code.ops.iter().any(|&(mut op)| op.target_mut().is_some_and(|to| *to as usize == pc));
                let is_idle = match code.ops[..pc] {
                    [.., Op::Push(constant)] => idle(global, Some(constant)),
                    [.., Op::Build(_, 0)] => idle(global, None),
                    _ => false,
                };
                if !is_idle || is_joined() {
                    footprint.assigned.insert(global);
                }
            }
            footprint.changed.extend(code.writes.cleared.iter().filter(|&&global| !idle(global, None)));
            for argument in &code.writes.arguments {
                let changed = changed_by.get(program.constants.text(argument.callee)).copied().unwrap_or(0);
                match argument.passed {
                    _ if changed & argument.positions == 0 => false,
                    Variable::Global(global) => footprint.changed.insert(global),
                    Variable::Attribute(name) => footprint.attributes.insert(name),
                    Variable::Parameter(_) => false,
                };
            }
            footprint.changed.extend(&code.writes.globals);
            footprint.attributes.extend(&code.writes.attributes);
            footprint.any_attribute |= code.writes.any_attribute;
        }
        footprint
    }

    /// Adds the globals that are given another name, under which something is changed.
    fn follow_aliases(&mut self, program: &Program, codes: &IndexSet<CodeId>) {
        let changes_results = self.any_attribute || codes.iter().any(|&code| program.code(code).writes.through_locals);
        for code in codes.iter().map(|&code| program.code(code)) {
            for pair in code.ops.windows(2) {
                match *pair {
                    [Op::LoadGlobal(global), Op::StoreGlobal(alias)] if self.changed.contains(&alias) => {
                        self.changed.insert(global)
                    }
                    [Op::LoadGlobal(global), Op::Store(_)] if code.writes.through_locals => self.changed.insert(global),
                    [Op::LoadGlobal(global), Op::Return] if changes_results => self.changed.insert(global),
                    _ => continue,
                };
            }
        }
    }

    fn writes_global(&self, global: u32) -> bool {
        self.assigned.contains(&global) || self.changed.contains(&global)
    }
}

/// How much of what the dealer itself changes is left as a new game has it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spared {
    Nothing,
    /// What only the dealer's own functions change.
    OwnWrites,
    /// All of it. A main loop restarts games, which is no concern of one game's odds.
    Game,
}

/// What exists now, and could be changed.
#[derive(Default, PartialEq)]
struct Targets {
    globals: Vec<u32>,
    attributes: Vec<(Ref, Str)>,
    containers: Vec<Value>,
    cells: Vec<Value>,
}

impl<L: Language> Machine<'_, L> {
    /// Whether the text of a statement that plays the game shows it changing what the dealer changes.
    pub(super) fn writes_dealers_state(&self, statement: CodeId) -> bool {
        let reach = Reachable::of(self, &[], &[statement]);
        let stored = Stored::new(self, &reach);
        self.targets(statement, Spared::Nothing, &stored) != self.targets(statement, Spared::Game, &stored)
    }

    /// Leaves `lost` in whatever the statement could change outside the dealer.
    pub(super) fn skip_play(&mut self, statement: CodeId, lost: Unknown, spared: Spared) -> Run<()> {
        let reach = Reachable::of(self, &[], &[statement]);
        let Targets { globals, attributes, containers, cells } =
            self.targets(statement, spared, &Stored::new(self, &reach));
        for cell in cells.into_iter().filter_map(Value::target) {
            self.heap.get_mut(cell).ok_or(Stop::Thaw(cell))?.set_content(Value::Unknown(lost));
        }
        for (owner, name) in attributes {
            L::set_own(self, Value::Ref(owner), name, Value::Unknown(lost))?;
        }
        self.spoil_containers(containers, lost)?;
        globals.into_iter().try_for_each(|global| self.set_global(global, Value::Unknown(lost)))
    }

    /// The containers that the statement could go on to change, by the names that they have in the frames above `depth`.
    pub(super) fn aliased(&self, statement: CodeId, depth: usize) -> Vec<Value> {
        let held = self.frames.get(depth).map_or(&[][..], |frame| &self.stack[frame.base..]);
        let reach = Reachable::of(self, held, &[statement]);
        let stored = Stored::new(self, &reach);
        let mut containers = self.targets(statement, Spared::Game, &stored).containers;
        for frame in self.frames[depth..].iter().filter(|frame| self.code(frame).writes.through_locals) {
            containers.extend(&self.stack[frame.base..][..self.code(frame).slot_names.len()]);
        }
        containers.extend(stored.changed_by_commands(statement, &self.frames[depth..], held));
        containers
    }

    fn targets(&self, statement: CodeId, spared: Spared, stored: &Stored<L>) -> Targets {
        let (program, dealer) = (self.program, self.program.dealer.as_deref());
        let (reach, (mut codes, helpers)) = (stored.reach, stored.callees(statement));
        codes.retain(|code| spared != Spared::OwnWrites || !helpers.contains(code));
        // Starting a new game puts back what is there already.
        let mut own = Footprint::of(program, &codes, |global, constant| {
            let held = self.globals[global as usize];
            let is_empty =
                self.heap.object(held).is_some_and(|it| it.kind.is_mutable_container() && it.items.is_empty());
            constant.map_or(is_empty, |constant| constant == held)
        });
        own.follow_aliases(program, &codes);
        let game =
            if spared == Spared::Game { Footprint::of(program, &helpers, |_, _| false) } else { Footprint::default() };
        let mut targets = Targets::default();
        targets.globals.extend(own.assigned.iter().filter(|&&global| !game.writes_global(global)));
        targets.globals.extend(reach.assigned.iter().filter(|&&global| !self.globals[global as usize].is_bound()));
        for &module in &reach.modules {
            let members = program.modules[module as usize].globals.iter();
            let is_set =
                |(name, global): &(&Str, &u32)| own.attributes.contains(*name) && !game.writes_global(**global);
            targets.globals.extend(members.filter(is_set).map(|(_, global)| global));
        }
        // Until the entry is known, names must still lead to it.
        if dealer.is_none() {
            targets.globals.retain(|&global| !self.globals[global as usize].is_bound());
            return targets;
        }
        let games_cells = if spared == Spared::Game { self.cells_assigned(&helpers, reach) } else { Vec::new() };
        targets.cells.extend(self.cells_assigned(&codes, reach).into_iter().filter(|it| !games_cells.contains(it)));
        let changed = own.changed.iter().filter(|&&global| !game.writes_global(global));
        targets.containers.extend(changed.map(|&global| self.globals[global as usize]));
        let is_set =
            |name: &Str| (own.any_attribute || own.attributes.contains(name)) && !game.attributes.contains(name);
        for &owner in &reach.objects {
            for (name, held) in self.data_attributes(owner).into_iter().filter(|(name, _)| is_set(name)) {
                targets.attributes.push((owner, name));
                targets.containers.push(held);
            }
        }
        targets
    }

    /// The cells that these codes assign, through the closures in `reach`.
    fn cells_assigned(&self, codes: &IndexSet<CodeId>, reach: &Reachable) -> Vec<Value> {
        let functions = reach.objects.iter().map(|&it| self.heap.get(it)).filter(|it| it.kind == Kind::Function);
        let closures =
            functions.filter_map(|it| Some((it, self.program.code(it.code().filter(|id| codes.contains(id))?))));
        let cells = closures.flat_map(|(function, code)| {
            let is_assigned = |slot| code.ops.iter().any(|&op| matches!(op, Op::StoreCell(to) if to == slot));
            let captured = code.captures.iter().zip(&function.items[code.signature.named..]);
            captured.filter(move |&(&slot, _)| is_assigned(slot)).map(|(_, &cell)| cell)
        });
        cells.collect()
    }

    /// The attributes of an instance or a class that are the game's data.
    fn data_attributes(&self, owner: Ref) -> Vec<(Str, Value)> {
        let object = self.heap.get(owner);
        let is_record = object.kind == Kind::Instance || L::KEYS_ARE_ATTRIBUTES && object.kind == Kind::Dict;
        if object.kind != Kind::Class && !(is_record && self.is_mutable(owner)) {
            return Vec::new();
        }
        let data = object.pairs().filter(|&(_, held)| !self.heap.kind(held).is_some_and(Kind::is_definition));
        let named = data.filter_map(|(name, held)| if let Value::Str(name) = name { Some((name, held)) } else { None });
        named.filter(|&(name, _)| !L::is_reserved(self.heap.text(name))).collect()
    }

    /// Erases the containers among `pending`, and those inside them.
    pub(super) fn spoil_containers(&mut self, mut pending: Vec<Value>, lost: Unknown) -> Run<()> {
        for value in pending.clone().into_iter().filter(|_| L::KEYS_ARE_ATTRIBUTES) {
            if let Some(record) =
                self.heap.such(value, |kind| kind == Kind::Instance).filter(|_| self.payload(value) == value)
            {
                self.spoil(record, lost, Shape::Any)?;
            }
        }
        while let Some(value) = pending.pop() {
            if let Some(container) = self.heap.such(self.payload(value), Kind::is_mutable_container) {
                pending.extend(&self.heap.get(container).items);
                self.spoil(container, lost, Shape::Any)?;
            }
        }
        Ok(())
    }
}
