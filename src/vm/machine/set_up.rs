//! Runs what a statement that plays the game does before its first deal.

use super::footprint::Spared;
use super::{CallArgs, FrameRole, Machine, Reachable, Trace};
use crate::vm::Language;
use crate::vm::bytecode::{CodeId, Op};
use crate::vm::values::{Kind, Object, Ref, Run, Stop, Unknown, Value};

/// The most steps before a game's first deal. It is less than a top-level statement may take.
const SET_UP_STEPS: i64 = 4_000_000;

/// All that the dealer could read, as it was at one time.
struct Belongings {
    objects: Vec<(Ref, Object)>,
    globals: Vec<(u32, Value)>,
}

impl Belongings {
    fn of(m: &Machine<impl Language>) -> Self {
        let program = m.program;
        let is_named = |global: &u32| {
            let name = program.constants.text(program.globals[*global as usize].name);
            program.entry_names.iter().any(|named| named == name)
        };
        let mut globals = Vec::from_iter((0..program.globals.len() as u32).filter(is_named));
        let roots = Vec::from_iter(globals.iter().map(|&global| m.globals[global as usize]));
        let reach = Reachable::of(m, &roots, &Vec::from_iter(program.dealers()));
        let ops = reach.codes.iter().flat_map(|&code| &program.code(code).ops);
        globals.extend(ops.filter_map(|op| if let Op::LoadGlobal(global) = *op { Some(global) } else { None }));
        globals.extend(reach.modules.iter().flat_map(|&module| program.modules[module as usize].globals.values()));
        Self {
            objects: reach.objects.iter().map(|&object| (object, m.heap.get(object).clone())).collect(),
            globals: globals.into_iter().map(|global| (global, m.globals[global as usize])).collect(),
        }
    }

    /// What has only become unknown, as under a key that the player may press, is left to the statement's text.
    fn have_changed(&self, m: &Machine<impl Language>) -> bool {
        let differs = |old: Value, new: Value| old != new && !matches!(new, Value::Unknown(_));
        self.globals.iter().any(|&(global, old)| differs(old, m.globals[global as usize]))
            || self.objects.iter().any(|(object, old)| {
                let new = m.heap.get(*object);
                new.kind != Kind::Erased
                    && (old.items.len() != new.items.len()
                        || old.values().zip(new.values()).any(|(a, b)| differs(a, b)))
            })
    }
}

impl<L: Language> Machine<'_, L> {
    /// Runs the statement until it does what the entry would, or as far as it can be run. What the rest could change is `lost`.
    pub(super) fn set_up(&mut self, statement: CodeId, lost: Unknown) -> Run<()> {
        // The text doesn't show a change that is made under another name, so a traced run looks for one as well.
        let before = self.trace.is_some().then(|| (self.writes_dealers_state(statement), Belongings::of(self)));
        let barred = self.program.first_dealers(L::DRAWS, [statement]);
        let trace = Trace { barred, is_setting_up: true, ..Trace::default() };
        let (outer, depth) = (self.trace.replace(trace), self.frames.len());
        // A map or a fight that comes first may turn out in too many ways to follow, so no draw is opened.
        let (fuel, was_closed) = (self.fuel, self.oracle.is_closed);
        (self.fuel, self.oracle.is_closed) = (SET_UP_STEPS, true);
        let outcome =
            self.complete(|m| m.enter(statement, None, &CallArgs::default(), FrameRole::Call, Value::Unbound));
        (self.fuel, self.oracle.is_closed) = (fuel - (SET_UP_STEPS - self.fuel.max(0)), was_closed);
        let has_arrived = std::mem::replace(&mut self.trace, outer).is_some_and(|trace| trace.has_arrived);
        let aliased = if outcome.is_err() { self.aliased(statement, depth) } else { Vec::new() };
        let has_set_up = before.is_some_and(|(is_written, belongings)| {
            let is_aliased = belongings.objects.iter().any(|&(object, _)| aliased.contains(&Value::Ref(object)));
            is_written || is_aliased || belongings.have_changed(self)
        });
        if let Some(trace) = &mut self.trace {
            trace.has_set_up = has_set_up;
        }
        let Err(stop) = outcome else { return Ok(()) };
        match *stop {
            Stop::Thaw(_) | Stop::ThawGlobal(_) => return Err(stop),
            Stop::Need(unknown) | Stop::MayRaise(unknown) if unknown.cause.is_curable() => return Err(stop),
            _ => self.raised_at = None,
        }
        while self.frames.len() > depth {
            self.drop_frame(Value::Unbound);
        }
        self.spoil_containers(aliased, lost)?;
        if let Stop::Inexact(_) = *stop {
            let reach = Reachable::of(self, &[], &[statement]);
            return self.spoil_reach(&reach, &reach.objects, lost);
        }
        self.skip_play(statement, lost, if has_arrived { Spared::Game } else { Spared::OwnWrites })
    }
}
