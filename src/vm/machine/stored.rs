//! Functions that a game keeps as data, as in a table of commands. Their own names don't show who calls them.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Frame, Machine, Reachable};
use crate::vm::Language;
use crate::vm::bytecode::{ANY_POSITION, ArgumentPositions, Code, CodeId, Op, Variable};
use crate::vm::values::{Kind, Object, Value};

/// What the variables and attributes of each name hold now.
pub(super) struct Stored<'m, 'a, L: Language> {
    machine: &'m Machine<'a, L>,
    pub reach: &'m Reachable,
    places: FxHashMap<&'m str, Vec<Value>>,
}

/// What calling the things inside a value could do.
#[derive(Default)]
struct Commands {
    codes: Vec<CodeId>,
    /// The arguments that one of the codes changes.
    parameters: ArgumentPositions,
    /// The containers that they carry with them, and could change.
    changed: Vec<Value>,
}

impl<'m, 'a, L: Language> Stored<'m, 'a, L> {
    pub fn new(machine: &'m Machine<'a, L>, reach: &'m Reachable) -> Self {
        let mut places: FxHashMap<&str, Vec<Value>> = FxHashMap::default();
        let names = machine.program.globals.iter().map(|global| Value::Str(global.name));
        let owners = reach.objects.iter().map(|&owner| machine.heap.get(owner));
        let owners = owners.filter(|owner| {
            matches!(owner.kind, Kind::Instance | Kind::Class) || L::KEYS_ARE_ATTRIBUTES && owner.kind == Kind::Dict
        });
        for (name, held) in names.zip(machine.globals.iter().copied()).chain(owners.flat_map(Object::pairs)) {
            if let (Value::Str(name), Some(_)) = (name, held.target()) {
                places.entry(machine.heap.text(name)).or_default().push(held);
            }
        }
        Self { machine, reach, places }
    }

    /// The codes that the statement may run apart from the dealer, and those that the dealer runs.
    ///
    /// What the dealer's codes change is spared, so a table that it reads counts only against the statement.
    pub fn callees(&self, statement: CodeId) -> (IndexSet<CodeId>, IndexSet<CodeId>) {
        let program = self.machine.program;
        let dealer = program.dealer.as_deref();
        let dealers = program.dealers().chain(dealer.into_iter().flat_map(|name| self.aliases(name)));
        let helpers = program.called_through(dealers, None, |name| self.aliases(name));
        let commands = |name: &str| self.commands(self.under(name), &helpers).codes;
        let mut codes =
            program.called_through([statement].into_iter().chain(self.handlers(&helpers)), dealer, commands);
        let any = |test: fn(&Code) -> bool| codes.iter().any(|&code| test(program.code(code)));
        if any(|code| code.writes.calls_values) {
            let (finds_all, finds_members) =
                (any(|code| code.writes.looks_up_globals), any(|code| code.writes.looks_up_attributes));
            let is_found = |id: &CodeId| finds_all || finds_members && self.reach.codes.contains(id);
            let functions = program.user_codes().filter(|(_, code)| code.is_plain_function()).map(|(id, _)| id);
            codes.extend(functions.filter(|id| is_found(id) && !helpers.contains(id)));
        }
        (codes, helpers)
    }

    /// The containers that stored functions could change, if the statement goes on from `frames`, which hold `held`.
    pub fn changed_by_commands(&self, statement: CodeId, frames: &[Frame], held: &[Value]) -> Vec<Value> {
        let (program, (codes, helpers)) = (self.machine.program, self.callees(statement));
        let done = self.done_with(frames);
        let rest = codes.iter().flat_map(|code| &program.code(*code).ops[done.get(code).copied().unwrap_or(0)..]);
        let names: IndexSet<&str> = rest.filter_map(|&op| program.name_read(op)).collect();
        let defined: FxHashSet<&str> = program.user_codes().map(|(_, code)| code.name.as_str()).collect();
        let places = names.iter().map(|name| (self.under(name), !defined.contains(name)));
        let (mut changed, mut parameters) = (Vec::new(), 0);
        for (values, is_nameless) in places.chain(held.chunks(1).map(|value| (value, true))) {
            let commands = self.commands(values, &helpers);
            parameters |= if is_nameless { commands.parameters } else { 0 };
            changed.extend(commands.changed);
        }
        // The call of anything but a function's own name may be the call of one of those commands.
        let assigned = self.reach.assigned.iter().map(|&global| program.globals[global as usize].name);
        let assigned: FxHashSet<&str> = assigned.map(|name| program.constants.text(name)).collect();
        let is_variable = |name| {
            !defined.contains(name)
                && (assigned.contains(name) || !self.commands(self.under(name), &helpers).codes.is_empty())
        };
        let arguments = codes.iter().flat_map(|&code| &program.code(code).writes.arguments);
        let arguments = arguments.filter(|argument| argument.positions & parameters != 0);
        for argument in arguments.filter(|it| it.is_indirect || is_variable(program.constants.text(it.callee))) {
            match argument.passed {
                Variable::Global(global) => changed.push(self.machine.globals[global as usize]),
                Variable::Attribute(name) => changed.extend(self.under(program.constants.text(name))),
                Variable::Parameter(_) => {}
            }
        }
        changed
    }

    /// The methods that only an unread base class could call, since none of the user's code names them.
    fn handlers(&self, spared: &IndexSet<CodeId>) -> Vec<CodeId> {
        let (heap, program) = (&self.machine.heap, self.machine.program);
        let is_named = |name: &str| {
            program.user_codes().any(|(_, code)| code.ops.iter().any(|&op| program.name_read(op) == Some(name)))
        };
        let has_unread_base =
            |&class: &Value| self.machine.lineage(class).any(|base| matches!(base, Value::Unknown(_)));
        let classes = self.reach.objects.iter().map(|&object| Value::Ref(object)).filter(has_unread_base);
        let methods = classes.flat_map(|class| self.members(class, |name| !L::is_special(name) && !is_named(name)));
        methods.filter_map(|method| self.own_code(heap.object(method)?)).filter(|code| !spared.contains(code)).collect()
    }

    /// How many instructions each frame's code is done with: those before its loops, unless a loop will call it again.
    fn done_with(&self, frames: &[Frame]) -> FxHashMap<CodeId, usize> {
        let mut done = FxHashMap::default();
        for frame in frames {
            let (pc, ops) = ((frame.pc as usize).saturating_sub(1), &self.machine.code(frame).ops);
            let loops = ops[pc..].iter().filter_map(|&op| if let Op::Loop(to) = op { Some(to as usize) } else { None });
            let start = loops.fold(pc, usize::min);
            if done.insert(frame.code, start).is_some() {
                return FxHashMap::default();
            }
            if start < pc {
                break;
            }
        }
        done
    }

    fn under(&self, name: &str) -> &[Value] {
        self.places.get(name).map_or(&[], Vec::as_slice)
    }

    /// The user's functions and generators that go by this name, whatever they were defined as.
    fn aliases(&self, name: &str) -> Vec<CodeId> {
        let heap = &self.machine.heap;
        let unbound = |&held: &Value| heap.of_kind(held, Kind::Method).map_or(held, Object::bound_function);
        self.under(name).iter().filter_map(|held| self.own_code(heap.object(unbound(held))?)).collect()
    }

    /// Searches containers, closures and objects that can be called, and passes over the codes that are `spared`.
    ///
    /// Other objects are not opened, since what they hold has to be read by its attribute's name.
    fn commands(&self, values: &[Value], spared: &IndexSet<CodeId>) -> Commands {
        let (heap, program) = (&self.machine.heap, self.machine.program);
        let is_container = |value: &Value| heap.kind(*value).is_some_and(Kind::is_mutable_container);
        let (mut found, mut carried, mut seen) = (Commands::default(), Vec::new(), FxHashSet::default());
        let mut pending = Vec::from_iter(values.iter().map(|&value| (value, false)));
        while let Some((value, is_carried)) = pending.pop() {
            let Some(object) = heap.object(value).filter(|_| seen.insert((value.target(), is_carried))) else {
                continue;
            };
            match (object.kind, self.own_code(object)) {
                (_, Some(code)) if spared.contains(&code) => {}
                (Kind::Class, _) => pending.extend(self.members(value, L::is_special).map(|member| (member, false))),
                (Kind::Instance, _) => {
                    pending.push((object.payload(), is_carried));
                    if let Some(call) = self.members(object.class(), |name| name == heap.text(L::CALL)).next() {
                        pending.extend(object.items.iter().chain([&call]).map(|&held| (held, true)));
                    }
                }
                (Kind::Method, _) => {
                    found.changed.extend(Some(object.receiver()).filter(is_container));
                    pending.push((object.bound_function(), is_carried));
                }
                (kind, code) => {
                    carried.extend(Some(value).filter(|value| is_carried && is_container(value)));
                    found.codes.extend(code);
                    let parameters = code.map_or(0, |code| program.code(code).writes.parameters);
                    // A wrapper may put arguments of its own first.
                    found.parameters |= if is_carried && parameters != 0 { ANY_POSITION } else { parameters };
                    // A function carries its defaults and its cells, and a tuple may pair one with its arguments.
                    let is_pair =
                        kind == Kind::Tuple && object.values().any(|it| heap.kind(it) == Some(Kind::Function));
                    pending.extend(object.values().map(|held| (held, is_carried || code.is_some() || is_pair)));
                }
            }
        }
        if found.parameters != 0 {
            found.changed.extend(carried);
        }
        found
    }

    fn own_code(&self, object: &Object) -> Option<CodeId> {
        object.code().filter(|&code| !self.machine.program.code(code).is_library)
    }

    /// The functions of a class and its ancestors whose names are wanted.
    fn members(&self, class: Value, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Value> {
        let heap = &self.machine.heap;
        let lineage = self.machine.lineage(class).filter_map(|class| heap.of_kind(class, Kind::Class));
        lineage.flat_map(Object::pairs).filter_map(move |(name, member)| {
            let is_wanted = matches!(name, Value::Str(name) if is_wanted(heap.text(name)));
            (is_wanted && heap.kind(member) == Some(Kind::Function)).then_some(member)
        })
    }
}
