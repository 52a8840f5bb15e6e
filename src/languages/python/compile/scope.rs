//! Scopes: which slot, cell or global each name means.

use ruff_python_ast::Stmt;
use rustc_hash::FxHashMap;

use super::Compiler;
use crate::python::syntax::Bindings;
use crate::vm::bytecode::{Code, CodeId, Emit, Op, Slot};
use crate::vm::values::{Str, Value};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum ScopeKind {
    #[default]
    Module,
    Class,
    Function,
}

/// A construct that `break`, `continue` and `return` must leave in good order.
pub(super) enum Enclosing {
    Loop { start: u32, breaks: Vec<usize> },
    Finally { body: Vec<Stmt>, outer_guard: Option<u32> },
    With { manager: Slot, outer_guard: Option<u32> },
}

#[derive(Default)]
pub(super) struct Scope {
    pub kind: ScopeKind,
    pub code: Code,
    /// In a class, only the names bound so far.
    pub locals: indexmap::IndexMap<String, Slot>,
    /// Variables of the comprehensions being compiled, and a class's `__class__`.
    pub inner: Vec<(String, Slot)>,
    pub declared_global: Vec<String>,
    captured: FxHashMap<String, Slot>,
    /// For each of `code.captures`, the slot of the enclosing scope that it comes from.
    sources: Vec<Slot>,
    pub blocks: Vec<Enclosing>,
    pub guard: Option<u32>,
    /// The exceptions being handled, for a bare `raise`.
    pub handling: Vec<Slot>,
    /// A class's annotated names.
    pub annotations: Vec<(String, bool)>,
    /// Whether it is generated code, which may name the interpreter's own helpers.
    pub is_driver: bool,
    /// Locals that hold a container made here, which the code may change without anyone seeing.
    pub fresh: Vec<String>,
}

impl Compiler<'_> {
    pub(super) fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("code is compiled inside a scope")
    }

    pub(super) fn open_scope(&mut self, kind: ScopeKind, name: &str) {
        let code = Code {
            name: name.into(),
            is_library: self.is_in_library(),
            is_special: name.starts_with("__") && name.ends_with("__"),
            is_class_body: kind == ScopeKind::Class,
            ..Code::default()
        };
        self.scopes.push(Scope { kind, code, ..Scope::default() });
    }

    pub(super) fn declare(&mut self, bindings: &Bindings) {
        for name in &bindings.bound {
            self.local(name);
        }
        self.scope().declared_global.clone_from(&bindings.globals);
        self.scope().code.is_generator = bindings.yields;
    }

    /// The finished code, and the slots of the enclosing scope that it captures.
    pub(super) fn close_scope(&mut self) -> (CodeId, Vec<Slot>) {
        self.emit_all([Op::Push(Value::None), Op::Return]);
        let Scope { code, sources, .. } = self.scopes.pop().expect("a scope is open");
        (self.program.add_code(code), sources)
    }

    pub(super) fn local(&mut self, name: &str) -> Slot {
        self.scope().locals.get(name).copied().unwrap_or_else(|| {
            let slot = self.new_slot(name);
            self.scope().locals.insert(name.into(), slot);
            slot
        })
    }

    /// The slot that `name` means at `depth`, capturing it if need be. `None` for a global.
    fn resolve(&mut self, depth: usize, name: &str, is_from_inside: bool) -> Option<Slot> {
        let scope = &self.scopes[depth];
        let sees_locals = scope.kind == ScopeKind::Function || !is_from_inside;
        let inner = scope.inner.iter().rev().find(|(known, _)| known == name).map(|(_, slot)| slot);
        let own = inner.or_else(|| scope.locals.get(name).filter(|_| sees_locals));
        if let Some(&slot) = own.or_else(|| scope.captured.get(name)) {
            return Some(slot);
        }
        if depth == 0 || scope.declared_global.iter().any(|global| global == name) {
            return None;
        }
        let source = self.resolve(depth - 1, name, true)?;
        let [outer, scope] = &mut self.scopes[depth - 1..=depth] else { return None };
        let slot = scope.code.capture(&mut outer.code, source);
        scope.captured.insert(name.into(), slot);
        scope.sources.push(source);
        Some(slot)
    }

    pub(super) fn slot_of(&mut self, name: &str) -> Option<Slot> {
        self.resolve(self.scopes.len() - 1, name, false)
    }

    pub(super) fn load_name(&mut self, name: &str) {
        if self.scope().is_driver
            && let Some(helper) = name.strip_prefix("_drought")
        {
            return self.push_builtin(helper);
        }
        let op = self.slot_of(name).map_or_else(|| Op::LoadGlobal(self.global_in(self.unit.module, name)), Op::Load);
        self.emit(op);
    }

    pub(super) fn store_name(&mut self, name: &str) {
        let scope = self.scope();
        let is_elsewhere = scope.inner.iter().map(|(known, _)| known).chain(&scope.declared_global).any(|n| n == name);
        if scope.kind == ScopeKind::Class && !is_elsewhere {
            self.local(name);
        }
        let op = self.slot_of(name).map_or_else(|| Op::StoreGlobal(self.global_in(self.unit.module, name)), Op::Store);
        let scope = self.scope();
        scope.fresh.retain(|fresh| fresh != name);
        scope.code.acts |= match op {
            Op::Store(slot) => scope.code.captures.contains(&slot),
            _ => scope.kind != ScopeKind::Module,
        };
        self.emit(op);
    }

    /// An attribute's name, with a private one qualified by the class that it is written in.
    pub(super) fn attribute_name(&mut self, name: &str) -> Str {
        let class = self.scopes.iter().rev().find(|scope| scope.kind == ScopeKind::Class);
        match class.filter(|_| name.starts_with("__") && !name.ends_with("__")) {
            Some(class) => self.intern(&format!("_{}{name}", class.code.name.trim_start_matches('_'))),
            None => self.intern(name),
        }
    }
}
