//! Modules that are not read. Their values are unknowns, which are harmless until a deal depends on one.

use rustc_hash::FxHashSet;

use super::{CallArgs, HAS_HANDED_OVER, Machine, Trust};
use crate::languages::has_word;
use crate::python::names;
use crate::python::syntax::{TOOLS, WINDOWS, is_well_known};
use crate::vm::bytecode::Global;
use crate::vm::values::{Cause, Kind, Run, Shape, Str, Unknown, Value, need, raise, refuse};

/// How the names begin of a window library's functions that only keep the code that they are given.
const REGISTERS: &str = "bind on after schedule connect add set config protocol trace push register event __init__";

/// How the names begin of those that run the code that was kept.
const DISPATCHES: &str = "update on_update mainloop run exec processEvents tick invoke event_generate emit click \
    dispatch wait done step spritecollide groupcollide";

/// Built-ins that reach outside the interpreter, or whose results differ from run to run.
const UNREAD_BUILTINS: &str = "open input bytes bytearray complex memoryview help breakpoint dir ascii aiter anext \
    __file__ __doc__ __package__ __spec__ __debug__ __builtins__ BufferError ConnectionError FileExistsError \
    FloatingPointError FutureWarning IsADirectoryError NotADirectoryError StopAsyncIteration SystemError UnicodeError \
    UnicodeDecodeError UnicodeEncodeError";

/// Built-ins that can change any variable.
const REFUSED_BUILTINS: &str = "eval exec compile globals locals __import__";

/// How the names begin of unread things that change the user's variables, files or process without being given them.
const FAR_REACHING: &str = "sys.modules importlib runpy mock. unittest.mock os.chdir os._exit os.abort";

/// The fuel that a foreign call takes, so that a game's main loop runs out soon.
const FOREIGN_CALL_STEPS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Window,
    Tool,
    /// It may change whatever it is given.
    Unread,
}

fn begins_with_any(name: &str, beginnings: &str) -> bool {
    beginnings.split(' ').any(|beginning| name.starts_with(beginning))
}

impl Machine<'_> {
    /// An import inside `try`. A well-known library is taken to be installed, but any other module may be the game's
    /// own optional part, and then what is dealt may depend on whether it is there.
    pub(super) fn import_that_may_fail(&mut self, name: Str) -> Run<()> {
        let top = self.heap.text(name).split('.').next().unwrap_or_default();
        if !is_well_known(top) {
            return refuse(format!(
                "`{top}` is not among the game's files, and the code goes on in another way if it is missing\nput that module beside this file, or take the import out"
            ));
        }
        self.assume(Trust::ImportSucceeds);
        Ok(())
    }

    #[cold]
    pub(super) fn undefined_global(&mut self, global: &Global) -> Run<Value> {
        let name = self.heap.detached(global.name);
        match self.program.modules[global.module as usize].open_import {
            _ if has_word(UNREAD_BUILTINS, &name) => Ok(self.import(global.name)),
            _ if has_word(REFUSED_BUILTINS, &name) => {
                refuse(format!("`{name}` is not supported\nuse a dict from names to values"))
            }
            Some(module) => Ok(self.import_member(&self.heap.detached(module), global.name)),
            None => raise("NameError", format!("name '{name}' is not defined")),
        }
    }

    /// What a library module lacks is unknown, not missing.
    pub(super) fn module_attribute(&mut self, module: u16, name: Str) -> Option<Value> {
        let module = &self.program.modules[module as usize];
        let own = module.globals.get(&name).map(|&global| self.globals[global as usize]).filter(|own| own.is_bound());
        own.or_else(|| {
            (module.is_library || module.open_import.is_some()).then(|| self.import_member(&module.name, name))
        })
    }

    /// A base class that is not read. Beyond its constructor, its methods may call the user's and change anything.
    pub(super) fn inherited_from_unread(&mut self, base: Unknown, name: Str) -> Run<Value> {
        let manner = self.manner(base);
        self.marks.own[HAS_HANDED_OVER] |= manner == Manner::Window;
        if manner == Manner::Unread && name == names::INIT {
            self.assume(Trust::NoCallback);
        }
        let is_harmless = manner != Manner::Unread || self.heap.text(name).starts_with("__");
        match self.attribute_of_unknown(base, name)? {
            Value::Unknown(member) if !is_harmless => Ok(Value::Unknown(member.derived(Shape::Any))),
            member => Ok(member),
        }
    }

    /// Whether only a base class that is not read could give `owner` this attribute.
    pub fn is_left_to_unread_base(&self, owner: Value, name: Str) -> bool {
        self.heap.object(owner).is_some_and(|object| {
            let class = self.class_of(owner);
            let has_unread_base = self.lineage(class).any(|base| matches!(base, Value::Unknown(_)));
            has_unread_base && object.attribute(name).or_else(|| self.class_attribute(class, name)).is_none()
        })
    }

    fn manner(&self, callee: Unknown) -> Manner {
        let module = self.heap.text(callee.name).split(['.', '(']).next().unwrap_or_default();
        match module {
            _ if has_word(WINDOWS, module) => Manner::Window,
            _ if self.heap.text(callee.name).starts_with("numpy.random") => Manner::Unread,
            _ if has_word(TOOLS, module) || callee.cause == Cause::Unmodelled => Manner::Tool,
            _ => Manner::Unread,
        }
    }

    /// Whether `unknown` came from a window or a keyboard.
    pub fn is_from_player(&self, unknown: Unknown) -> bool {
        matches!(unknown.cause, Cause::Foreign | Cause::Import) && self.manner(unknown) == Manner::Window
    }

    /// Calls the unread function of this dotted name.
    pub fn call_unread(&mut self, name: &str, arguments: &CallArgs) -> Run<Value> {
        let callee = Unknown { name: self.heap.intern(name), ..self.unknown_here(Cause::Import, Shape::Alien) };
        self.call_unknown(callee, arguments)
    }

    pub(super) fn call_unknown(&mut self, callee: Unknown, arguments: &CallArgs) -> Run<Value> {
        if callee.shape != Shape::Alien {
            return need(callee);
        }
        self.charge(FOREIGN_CALL_STEPS)?;
        let here = Unknown { name: callee.name, ..self.unknown_here(Cause::Foreign, Shape::Alien) };
        let path = self.heap.detached(callee.name);
        self.refuse_far_reaching(callee)?;
        let function = path.rsplit('.').next().unwrap_or_default();
        if self.is_guarded() && !path.starts_with("logging") {
            self.assume(Trust::CallSucceeds);
        }
        let only_keeps = function.starts_with(char::is_uppercase) || begins_with_any(function, REGISTERS);
        self.hand_over(callee, &arguments.all().collect::<Vec<_>>(), only_keeps)?;
        if self.manner(callee) == Manner::Window {
            if let Some(trace) = &mut self.trace {
                trace.has_met_player = true;
            }
            // Of pygame, only the groups of sprites hold the user's code.
            let may_hold_code = !path.starts_with("pygame") || path.starts_with("pygame.sprite");
            if self.marks.own[HAS_HANDED_OVER] && may_hold_code && begins_with_any(function, DISPATCHES) {
                self.effects += 1;
                return need(here);
            }
        }
        // What comes back may be the user's own function in a wrapper, and calling it must not pass unseen.
        let is_wrapper = match self.manner(callee) {
            Manner::Unread => arguments.all().any(|argument| self.is_code(argument)),
            _ => matches!(arguments.values[..], [only] if self.is_code(only)),
        };
        let result = if callee.cause == Cause::Import { here } else { callee };
        Ok(Value::Unknown(result.derived(if is_wrapper { Shape::Any } else { Shape::Alien })))
    }

    fn refuse_far_reaching(&self, unknown: Unknown) -> Run<()> {
        let name = self.heap.text(unknown.name);
        if !begins_with_any(name, FAR_REACHING) {
            return Ok(());
        }
        refuse(format!("`{name}` is not supported\nwrite the randomiser without it, in a small file of its own"))
    }

    fn is_code(&self, value: Value) -> bool {
        matches!(self.heap.kind(value), Some(Kind::Function | Kind::Method | Kind::Class))
    }

    /// Gives `values` to unread code. If it `only_keeps` them, a window library calls none of them yet.
    fn hand_over(&mut self, callee: Unknown, values: &[Value], only_keeps: bool) -> Run<()> {
        for unknown in values.iter().filter_map(|&value| self.unknown_in(value)) {
            self.refuse_far_reaching(unknown)?;
        }
        let (manner, borrower) =
            (self.manner(callee), Unknown { name: callee.name, ..self.unknown_here(Cause::Lent, Shape::Alien) });
        if manner == Manner::Unread {
            if values.iter().any(|&value| self.is_code(value)) {
                self.assume(Trust::NoCallback);
            }
            return self.lend(values, borrower);
        }
        let changes_arrays = begins_with_any(self.heap.text(callee.name), "numpy cv2");
        let mut lent = Vec::new();
        for value in self.live_parts(values)? {
            let has = |name| self.special_named(value, name).is_some();
            let is_used = match (self.heap.kind(value), manner) {
                (Some(Kind::Iterator | Kind::Generator), _) => true,
                (Some(Kind::Instance), _) if has("_is_array_") => changes_arrays,
                (Some(Kind::Instance), _) if !self.has_user_methods(value) => has("__call__") || has("__next__"),
                (Some(Kind::Instance), Manner::Tool) => {
                    self.program.has_acting_hooks
                        || ["__call__", "__iter__", "__next__", "read", "write"].into_iter().any(has)
                }
                (Some(Kind::Instance), _) => false,
                _ => manner == Manner::Tool || !only_keeps,
            };
            if is_used {
                lent.push(value);
            } else if manner == Manner::Window && (self.is_code(value) || self.has_user_methods(value)) {
                self.marks.own[HAS_HANDED_OVER] = true;
                self.assume(Trust::NoCallback);
            }
        }
        if lent.is_empty() { Ok(()) } else { self.lend(&lent, borrower) }
    }

    /// The code, iterators and instances among `values` and in their containers.
    fn live_parts(&mut self, values: &[Value]) -> Run<Vec<Value>> {
        let (mut pending, mut seen, mut live) = (values.to_vec(), FxHashSet::default(), Vec::new());
        while let Some(value) = pending.pop().map(|value| self.settled(value)) {
            if self.heap.shape(value) != Shape::Any {
                continue;
            }
            match (value, value.target().filter(|&object| seen.insert(object)).map(|object| self.heap.get(object))) {
                (Value::Unknown(hidden), _) if hidden.cause.is_curable() => return need(hidden),
                (_, Some(erased))
                    if let Some(items) = erased.lost()
                        && items.cause.is_curable()
                        && self.may_hide_code(items) =>
                {
                    return need(items);
                }
                (_, Some(object)) if object.kind.is_collection() || object.kind.is_chance() => {
                    pending.extend(object.values())
                }
                (_, Some(object)) if object.kind != Kind::Erased => live.push(value),
                _ => {}
            }
        }
        self.charge(seen.len()).map(|()| live)
    }

    /// Whether `value` is an instance with a method of the user's, other than its constructor.
    pub(super) fn has_user_methods(&self, value: Value) -> bool {
        let classes = self.lineage(self.class_of(value)).filter_map(|class| self.heap.of_kind(class, Kind::Class));
        let mut members = classes.flat_map(|class| class.pairs()).filter(|&(name, _)| name != Value::Str(names::INIT));
        members.any(|(_, member)| {
            self.heap
                .object(member)
                .and_then(|member| member.code())
                .is_some_and(|code| !self.program.code(code).is_library)
        })
    }

    pub(super) fn store_in_unknown(&mut self, owner: Unknown, value: Value) -> Run<()> {
        self.refuse_far_reaching(owner)?;
        match owner.shape {
            Shape::Alien => self.hand_over(owner, &[value], true),
            _ => need(owner),
        }
    }
}
