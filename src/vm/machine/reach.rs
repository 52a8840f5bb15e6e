//! What code could read or write without being run, and making that unknown.

use indexmap::IndexSet;

use super::footprint::Spared;
use super::{CallArgs, FrameRole, Machine, Omission};
use crate::vm::Language;
use crate::vm::bytecode::{CodeId, Op, Statement};
use crate::vm::values::{Cause, Kind, Origin, Ref, Run, Shape, Stop, Str, Unknown, Value};

/// Everything of the user's that some values and codes lead to, through objects, code and globals.
#[derive(Default)]
pub(crate) struct Reachable {
    pub objects: IndexSet<Ref>,
    pub codes: IndexSet<CodeId>,
    /// The globals that the codes assign.
    pub assigned: IndexSet<u32>,
    /// A forgotten value on the way, behind which there may be more.
    pub hidden: Option<Unknown>,
    pub modules: IndexSet<u16>,
    attributes_set: IndexSet<Str>,
    /// Whether an unknown on the way may be another name for any of the `objects`.
    has_unknown_alias: bool,
}

/// Whether it may be one of the user's objects, and exploring again won't say which.
fn is_alias(unknown: Unknown) -> bool {
    unknown.shape == Shape::Any && !unknown.cause.is_curable()
}

impl Reachable {
    pub fn of(machine: &Machine<impl Language>, values: &[Value], codes: &[CodeId]) -> Self {
        let mut reach = Self::default();
        let (mut pending, mut has_all) = (values.to_vec(), false);
        for &code in codes {
            reach.read_code(machine, code, &mut pending);
        }
        while let Some(value) = pending.pop() {
            match value {
                Value::Ref(object) | Value::Sealed(object) if reach.objects.insert(object) => {
                    let object = machine.heap.get(object);
                    if let Some(code) = object.code() {
                        reach.read_code(machine, code, &mut pending);
                    }
                    pending.extend(object.values().filter(|held| {
                        object.lost().is_none_or(|it| it.cause.is_curable() || *held != Value::Unknown(it))
                    }));
                }
                Value::Module(module)
                    if !machine.program.modules[module as usize].is_library && reach.modules.insert(module) =>
                {
                    let globals = machine.program.modules[module as usize].globals.values();
                    pending.extend(globals.map(|&global| machine.globals[global as usize]));
                }
                Value::Unknown(unknown) if unknown.cause.is_curable() && unknown.shape == Shape::Any => {
                    reach.hidden = Some(unknown);
                }
                // Nothing says where it came from.
                Value::Unknown(unknown) if is_alias(unknown) && !std::mem::replace(&mut has_all, true) => {
                    reach.has_unknown_alias = true;
                    let own = machine
                        .program
                        .globals
                        .iter()
                        .zip(&machine.globals)
                        .filter(|(it, _)| !machine.program.modules[it.module as usize].is_library);
                    pending.extend(own.map(|(_, &value)| value));
                }
                _ => {}
            }
        }
        let modules = reach.modules.iter().flat_map(|&module| &machine.program.modules[module as usize].globals);
        reach
            .assigned
            .extend(modules.filter(|(name, _)| reach.attributes_set.contains(*name)).map(|(_, &global)| global));
        reach
    }

    fn read_code(&mut self, machine: &Machine<impl Language>, first: CodeId, pending: &mut Vec<Value>) {
        let mut codes = vec![first];
        while let Some(id) = codes.pop() {
            let Some(code) = machine.program.codes.get(id as usize).filter(|code| !code.is_library) else { continue };
            for op in if self.codes.insert(id) { &code.ops[..] } else { &[] } {
                match *op {
                    // It can only be something that the code which assigned it could reach.
                    Op::LoadGlobal(global) if matches!(machine.globals[global as usize], Value::Unknown(it) if is_alias(it)) =>
                    {
                        let assigns =
                            |op: &Op| matches!(*op, Op::StoreGlobal(to) | Op::CopyGlobal { to, .. } if to == global);
                        let assigners = machine
                            .program
                            .user_codes()
                            .filter(|(id, code)| *id != first && code.ops.iter().any(assigns));
                        let count = codes.len();
                        codes.extend(assigners.map(|(id, _)| id));
                        self.has_unknown_alias |= codes.len() > count && code.writes.exposed.contains(&global);
                    }
                    Op::LoadGlobal(global) => pending.push(machine.globals[global as usize]),
                    Op::StoreGlobal(global) | Op::CopyGlobal { to: global, .. } => drop(self.assigned.insert(global)),
                    Op::SetAttribute(name) => drop(self.attributes_set.insert(name)),
                    Op::MakeFunction(inner) => codes.push(inner),
                    Op::Push(module @ Value::Module(_)) => pending.push(module),
                    _ => {}
                }
            }
        }
    }

    /// The objects held by `values`, and by the globals that the codes appear to change in place.
    /// All that they reach, if they change something through an alias.
    pub fn changed(&self, machine: &Machine<impl Language>, values: &[Value]) -> IndexSet<Ref> {
        let globals = self.codes.iter().flat_map(|&code| &machine.program.code(code).writes.exposed);
        let has_aliases = self.codes.iter().any(|&code| machine.program.code(code).writes.exposes_others);
        if has_aliases || self.has_unknown_alias || globals.clone().any(|global| self.assigned.contains(global)) {
            return self.objects.clone();
        }
        let mut pending: Vec<Value> = globals.map(|&global| machine.globals[global as usize]).collect();
        pending.extend(values);
        // A loop is enough to use up an iterator, and nothing in the text shows that it is one.
        let is_iterator = |&&object: &&Ref| matches!(machine.heap.get(object).kind, Kind::Iterator | Kind::Generator);
        let mut objects = IndexSet::new();
        while let Some(value) = pending.pop() {
            if matches!(value, Value::Module(module) if self.modules.contains(&module)) {
                return self.objects.clone();
            }
            if let Some(object) = value.target().filter(|&object| objects.insert(object)) {
                let object = machine.heap.get(object);
                pending.extend(object.values().skip(usize::from(object.kind == Kind::Instance)));
            }
        }
        objects.extend(self.objects.iter().filter(is_iterator));
        objects
    }
}

impl<L: Language> Machine<'_, L> {
    /// Whether the user's code could change the object.
    pub fn is_mutable(&self, object: Ref) -> bool {
        let object = self.heap.get(object);
        match object.kind {
            Kind::Instance => object.attribute(L::CONSTANT_NAME).is_none(),
            kind => kind.is_mutable_container() || matches!(kind, Kind::Iterator | Kind::Generator | Kind::Erased),
        }
    }

    /// Makes unknown the variables that `reach` assigns, and the contents of `changed`.
    pub fn spoil_reach(&mut self, reach: &Reachable, changed: &IndexSet<Ref>, unknown: Unknown) -> Run<()> {
        let lost = Value::Unknown(unknown.derived(Shape::Any));
        for &global in &reach.assigned {
            self.set_global(global, lost)?;
        }
        let sets_any = reach.codes.iter().any(|&code| self.program.code(code).writes.any_attribute);
        for &object in &reach.objects {
            let Some(class) = self.heap.of_kind(Value::Ref(object), Kind::Class) else { continue };
            let is_set = |&(name, member): &(Value, Value)| {
                let is_data =
                    !self.heap.kind(member).is_some_and(Kind::is_definition) && self.heap.shape(member) != Shape::Any;
                matches!(name, Value::Str(name) if reach.attributes_set.contains(&name) || sets_any && is_data && !L::is_reserved(self.heap.text(name)))
            };
            let members: Vec<Value> = class.pairs().filter(is_set).map(|(name, _)| name).collect();
            for name in members {
                let Value::Str(name) = name else { continue };
                L::set_own(self, Value::Ref(object), name, lost)?;
            }
        }
        for &object in changed {
            let held = self.heap.get(object);
            if held.kind == Kind::Cell && self.heap.kind(held.content()).is_none() {
                self.heap.get_mut(object).ok_or(Stop::Thaw(object))?.set_content(lost);
            } else if self.is_mutable(object) {
                self.spoil(object, unknown, Shape::Any)?;
            }
        }
        Ok(())
    }

    /// What a statement assigns in library modules by name, as in `random.seed = 1`: a global, if there is one.
    pub fn patches(&self, statement: CodeId) -> Vec<Option<u32>> {
        let mut patches = Vec::new();
        for &code in &Reachable::of(self, &[], &[statement]).codes {
            let mut owner = None;
            for op in &self.program.code(code).ops {
                let member =
                    |name| owner.and_then(|module: u16| self.program.modules[module as usize].globals.get(&name));
                let loaded = match *op {
                    Op::LoadGlobal(global) => Some(global),
                    Op::Attribute(name) => member(name).copied(),
                    Op::SetAttribute(name)
                        if owner.is_some_and(|module| self.program.modules[module as usize].is_library) =>
                    {
                        patches.push(member(name).copied());
                        None
                    }
                    _ => None,
                };
                owner = loaded.and_then(|global| match self.globals[global as usize] {
                    Value::Module(module) => Some(module),
                    _ => None,
                });
            }
        }
        patches
    }

    /// Starts a top-level statement, or does what the plan says instead.
    pub fn begin_statement(&mut self, index: u32) -> Run<Value> {
        let Statement { code, site, is_main_block } = self.program.statements[index as usize];
        let lost = |cause| Unknown::new(cause, Origin(site.0), Shape::Any);
        if self.plan.omissions.contains_key(&index) {
            for global in self.patches(code).into_iter().flatten() {
                self.set_global(global, Value::Unknown(lost(Cause::Unfollowed)))?;
            }
        }
        match self.plan.omissions.get(&index) {
            None if is_main_block => {}
            None => return self.enter(code, None, &CallArgs::default(), FrameRole::Call, Value::Unbound),
            Some(Omission::Demonstration) => self.skip_play(code, lost(Cause::Postponed), Spared::Nothing)?,
            Some(Omission::MainLoop) => self.skip_play(code, lost(Cause::Unfollowed), Spared::Game)?,
            Some(Omission::AfterSetUp) => self.set_up(code, lost(Cause::Unfollowed))?,
            Some(&Omission::Spoil(cause)) => {
                let reach = Reachable::of(self, &[], &[code]);
                // A postponed statement can still be run, so it costs little to fear the worst of it.
                let changed = if cause == Cause::Postponed { reach.objects.clone() } else { reach.changed(self, &[]) };
                self.spoil_reach(&reach, &changed, lost(cause))?;
            }
        }
        Ok(Value::None)
    }
}
