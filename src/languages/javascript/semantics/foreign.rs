//! The global object, the page and packages that are not read. Their values are unknowns, which are harmless until a deal
//! depends on one.

use super::{CallArgs, Machine, Trust};
use crate::javascript::names::{self, WINDOW};
use crate::languages::has_word;
use crate::vm::bytecode::{Global, Op};
use crate::vm::machine::REACHES_ANYTHING;
use crate::vm::values::{Cause, Kind, Run, Shape, Str, Unknown, Value, need, raise, refuse};

/// What a browser or Node supplies, and what pages commonly load. None of it changes the data that it is given.
const HOST_NAMES: &str = "document console navigator location history screen localStorage sessionStorage \
    performance Date Intl process alert confirm prompt fetch setTimeout setInterval setImmediate clearTimeout clearInterval \
    requestAnimationFrame cancelAnimationFrame addEventListener removeEventListener dispatchEvent getComputedStyle \
    matchMedia innerWidth innerHeight devicePixelRatio customElements Image Audio AudioContext webkitAudioContext Path2D \
    HTMLElement WebSocket XMLHttpRequest URL URLSearchParams FileReader Blob FontFace ResizeObserver \
    MutationObserver btoa atob encodeURIComponent decodeURIComponent __dirname __filename $ jQuery fs path readline";
/// The same, where it may.
const UNREAD_NAMES: &str = "RegExp BigInt Proxy Reflect WeakRef ArrayBuffer DataView Buffer Uint8Array Uint8ClampedArray \
    Uint16Array Uint32Array Int8Array Int16Array Int32Array Float32Array Float64Array Event CustomEvent EventTarget Worker crypto \
    queueMicrotask Phaser PIXI THREE React ReactDOM Vue createjs confetti Howl Swal gsap cc angular Backbone io";
/// What can change any variable.
const FAR_REACHING: &str = "eval Function";
/// The functions that keep a callback for an event, and those that keep it for a later time.
const LISTENERS: &str = "addEventListener removeEventListener attachEvent on once one ready bind click keydown keyup \
    keypress change then catch finally question $ jQuery";
const TIMERS: &str = "setTimeout setInterval setImmediate requestAnimationFrame";
/// What a script looks for, to see how it is being loaded.
const LOADERS: &str = "define module exports require";
/// The fuel that a foreign call takes, so that a game's main loop runs out soon.
const FOREIGN_CALL_STEPS: usize = 100;

impl Machine<'_> {
    #[cold]
    pub(super) fn undefined_global(&mut self, global: &Global) -> Run<Value> {
        let name = self.heap.detached(global.name);
        match global.module {
            WINDOW if self.is_supplied(global.name) => Ok(self.import(global.name)),
            WINDOW if self.is_guarded() && !self.is_assigned(global.name) => refuse(format!(
                "what happens here depends on whether something else defines `{name}`\ndefine it, or add ‹with=FILE›"
            )),
            WINDOW => {
                raise("ReferenceError", format!("{name} is not defined; if another script defines it, add ‹with=FILE›"))
            }
            _ => raise("ReferenceError", format!("Cannot access '{name}' before initialization")),
        }
    }

    /// Whether something that is not read may have defined this global.
    fn is_supplied(&self, name: Str) -> bool {
        let text = self.heap.text(name);

        [HOST_NAMES, UNREAD_NAMES, FAR_REACHING].iter().any(|names| has_word(names, text))
            || self.program.modules[WINDOW as usize].open_import.is_some() && !has_word(LOADERS, text)
    }

    /// Whether the program itself gives something of this name a value, anywhere.
    fn is_assigned(&self, name: Str) -> bool {
        let sets = |op: &Op| match *op {
            Op::SetAttribute(set) | Op::Push(Value::Str(set)) => set == name,
            Op::StoreGlobal(global) => self.program.globals[global as usize].name == name,
            _ => false,
        };
        // `typeof` pushes the name too, and then asks for it.
        let is_asked = |pair: &[Op]| matches!(pair[1], Op::Push(Value::Native(asker)) if self.native_name(asker) == "$typeofGlobal");
        self.program.user_codes().any(|(_, code)| code.ops.windows(2).any(|pair| sets(&pair[0]) && !is_asked(pair)))
    }

    /// A package or a global that is not read. Inside `try`, the program may be finding out whether it is there.
    pub(super) fn unread(&mut self, name: Str) -> Run<Value> {
        let is_packaged = !self.is_supplied(name) && !has_word("window import.meta", self.heap.text(name));
        if is_packaged && self.is_guarded() {
            return refuse(format!(
                "what happens here depends on whether `{}` is installed\ntake it out of the `try`",
                self.heap.text(name)
            ));
        }
        Ok(self.import(name))
    }

    /// A property of the global object, or an export of a module.
    pub fn module_member(&mut self, module: u16, name: Str) -> Run<Value> {
        let exports = &self.program.modules[module as usize];
        let own = exports.globals.get(&name).copied();
        if module != WINDOW {
            let unread = exports.open_import.map(|package| self.import(package));
            return own.map_or(Ok(unread.unwrap_or(Value::None)), |global| self.global(global));
        }
        if let Some(value) = self.peek(Value::Module(WINDOW), name).or_else(|| self.peek(Value::Module(0), name)) {
            return Ok(value);
        }
        // A name that the program never gives a value may be one of the browser's hundreds.
        let is_own = self.is_assigned(name) || has_word(LOADERS, self.heap.text(name));
        Ok(if is_own && !self.is_supplied(name) { Value::None } else { self.import(name) })
    }

    pub(super) fn set_global_member(&mut self, module: u16, name: Str, value: Value) -> Run<()> {
        match self.program.modules[module as usize].globals.get(&name) {
            _ if module != WINDOW => raise("TypeError", "Cannot assign to what a module exports"),
            Some(&global) => self
                .keep_for_later(&[value][..usize::from(self.heap.text(name).starts_with("on"))])
                .and_then(|()| self.set_global(global, value)),
            None => refuse("making a global under a computed name is not supported"),
        }
    }

    /// Notes the callbacks among what unread code is given to keep.
    pub(super) fn keep_for_later(&mut self, values: &[Value]) -> Run<()> {
        if values.iter().any(|&value| self.heap.kind(value) == Some(Kind::Function)) {
            self.assume(Trust::NoCallback);
        }
        Ok(())
    }

    pub(super) fn is_host(&self, unknown: Unknown) -> bool {
        has_word(HOST_NAMES, self.heap.text(unknown.name).split(['.', '(']).next().unwrap_or_default())
    }

    pub(super) fn call_unknown(&mut self, callee: Unknown, arguments: &CallArgs) -> Run<Value> {
        if callee.shape != Shape::Alien {
            return need(callee);
        }
        self.charge(FOREIGN_CALL_STEPS)?;
        let path = self.heap.detached(callee.name);
        if has_word(FAR_REACHING, &path) {
            return refuse(format!("`{path}` is not supported, and {REACHES_ANYTHING}"));
        }
        if has_word("process.exit process.abort", &path) {
            return refuse(format!("`{path}` is not supported\nreturn from the function instead"));
        }
        let (function, values) = (path.rsplit('.').next().unwrap_or_default(), &arguments.values[..]);
        let here = Unknown { name: callee.name, ..self.unknown_here(Cause::Foreign, Shape::Alien) };
        if self.is_guarded() && !path.starts_with("console") {
            self.assume(Trust::CallSucceeds);
        }
        self.effects += 1;
        let is_loading = self.frames.iter().any(|frame| self.code(frame).name == "<module>");
        let is_code = |m: &Self, value: &Value| m.heap.kind(*value) == Some(Kind::Function);
        let mut result = if callee.cause == Cause::Import { here } else { callee }.derived(Shape::Alien);
        if function == "setTimeout" && values.get(1).is_some_and(|&it| self.peek(it, names::KEY).is_some()) {
            return self.invoke_own("$sleep", &values[1..]);
        } else if self.is_host(callee) {
            if let Some(trace) = self.trace.as_mut().filter(|_| !path.starts_with("console")) {
                trace.has_met_player = true;
            }
            // A timer that is set while dealing may well fire before the next deal.
            if path.starts_with("console") || has_word(LISTENERS, function) || has_word(TIMERS, function) && is_loading
            {
                self.keep_for_later(values)?;
            } else {
                let callbacks = Vec::from_iter(values.iter().copied().filter(|value| is_code(self, value)));
                self.lend(&callbacks, here)?;
            }
        } else {
            self.keep_for_later(values)?;
            // The game itself fires the events of its own emitter.
            if !has_word(LISTENERS, function)
                || !is_loading
                || ["events", "Event", "mitt"].iter().any(|it| path.starts_with(it))
            {
                self.lend(values, if callee.cause == Cause::Unmodelled { callee } else { here })?;
            }
            // What comes back may be the user's own function in a wrapper, and calling it must not pass unseen.
            if values.iter().any(|value| is_code(self, value)) {
                result.shape = Shape::Any;
            }
        }
        Ok(Value::Unknown(result))
    }
}
