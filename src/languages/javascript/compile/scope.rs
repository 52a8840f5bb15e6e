//! Scopes: which slot, cell or global each name means.

use oxc_ast::ast::{BindingIdentifier, IdentifierReference};
use oxc_semantic::{ScopeId, SymbolFlags, SymbolId};
use rustc_hash::FxHashMap;

use super::control::Enclosure;
use super::{FileCompiler, ModuleFormat};
use crate::javascript::library;
use crate::javascript::names::{self, WINDOW, traits};
use crate::vm::bytecode::{Code, CodeId, Emit, Op, Slot};
use crate::vm::values::Value;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Local {
    Symbol(SymbolId),
    This,
    Arguments,
    /// What the enclosing class extends.
    Parent,
}

#[derive(Clone, Copy)]
pub(super) enum VariableHome {
    Slot(Slot),
    Global(u32),
    Constant(Value),
}

/// A function, the body of a class, or a top-level statement.
#[derive(Default)]
pub(super) struct Scope<'a> {
    pub code: Code,
    pub guard: Option<u32>,
    pub slots: FxHashMap<Local, Slot>,
    /// For each of `code.captures`, the slot of the enclosing scope that it comes from.
    sources: Vec<Slot>,
    pub blocks: Vec<Enclosure<'a>>,
    /// Locals that hold an array or an object made here, which the code may change without anyone seeing.
    pub fresh: Vec<Slot>,
    /// Whether it is a static member, or lies in one.
    pub is_static: bool,
}

/// Whether such a name can be read before its declaration has run.
pub(super) fn is_hoisted(flags: SymbolFlags) -> bool {
    flags.is_function_scoped_declaration() || flags.is_function() || flags.is_enum() || flags.is_value_module()
}

impl<'a> FileCompiler<'_, '_, 'a> {
    pub(super) fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("code is compiled inside a scope")
    }

    pub(super) fn open_scope(&mut self, name: &str, id: ScopeId) {
        let is_library = self.format == ModuleFormat::Library;
        let is_strict =
            is_library || self.format == ModuleFormat::Module || self.scoping.scope_flags(id).is_strict_mode();
        let code =
            Code { name: name.into(), is_library, traits: u8::from(is_strict) * traits::STRICT, ..Code::default() };
        let is_static = self.scopes.last().is_some_and(|outer| outer.is_static);
        self.scopes.push(Scope { code, is_static, ..Scope::default() });
    }

    /// The finished code, and the slots of the enclosing scope that it captures.
    pub(super) fn close_scope(&mut self) -> (CodeId, Vec<Slot>) {
        self.emit_all([Op::Push(Value::None), Op::Return]);
        let Scope { code, sources, .. } = self.scopes.pop().expect("a scope is open");
        (self.shared.program.add_code(code), sources)
    }

    pub(super) fn declare(&mut self, local: Local) -> Slot {
        let name = if let Local::Symbol(symbol) = local { self.scoping.symbol_name(symbol) } else { "this" };
        let slot = self.new_slot(name);
        self.scope().slots.insert(local, slot);
        slot
    }

    /// Declares what a block or a function binds. Each entry to a block makes new variables for its closures.
    pub(super) fn enter(&mut self, id: ScopeId) {
        let scoping = self.scoping;
        let mut symbols =
            Vec::from_iter(scoping.iter_bindings_in(id).filter(|&it| scoping.symbol_flags(it).is_value()));
        symbols.sort_unstable();
        let is_function = scoping.scope_flags(id).is_function();
        for symbol in symbols {
            let (local, flags) = (Local::Symbol(symbol), scoping.symbol_flags(symbol));
            if is_function && self.scopes.iter().rev().take(2).any(|scope| scope.slots.contains_key(&local)) {
                continue;
            }
            let slot = self.declare(local);
            self.emit(Op::Renew(slot));
            if is_hoisted(flags) {
                self.emit_all([Op::Push(Value::None), Op::Store(slot)]);
            }
        }
    }

    /// The slot that `local` means at `depth`, capturing it if need be.
    fn resolve(&mut self, depth: usize, local: Local) -> Option<Slot> {
        if let Some(&slot) = self.scopes[depth].slots.get(&local) {
            return Some(slot);
        }
        let source = self.resolve(depth.checked_sub(1)?, local)?;
        let [outer, inner] = &mut self.scopes[depth - 1..=depth] else { return None };
        let slot = inner.code.capture(&mut outer.code, source);
        inner.slots.insert(local, slot);
        inner.sources.push(source);
        Some(slot)
    }

    pub(super) fn slot_of(&mut self, local: Local) -> Option<Slot> {
        self.resolve(self.scopes.len().checked_sub(1)?, local)
    }

    /// What TypeScript only declares is somewhere else.
    pub(super) fn symbol_of(&self, name: &IdentifierReference) -> Option<SymbolId> {
        let symbol = self.scoping.get_reference(name.reference_id()).symbol_id();
        symbol.filter(|&symbol| !self.scoping.symbol_flags(symbol).is_ambient())
    }

    /// Whether `name` is the global of this spelling, which the file doesn't declare.
    pub(super) fn is_free(&self, name: &IdentifierReference, spelling: &str) -> bool {
        name.name == spelling && self.symbol_of(name).is_none()
    }

    pub(super) fn declared(&mut self, symbol: SymbolId) -> VariableHome {
        let (name, scope) = (self.scoping.symbol_name(symbol), self.scoping.symbol_scope_id(symbol));
        match self.global_scopes.iter().find(|&&(id, _)| id == scope).map(|&(_, module)| module) {
            Some(WINDOW) => VariableHome::Global(self.shared.global_in(self.shared.home_of(name), name)),
            Some(module) => VariableHome::Global(self.shared.global_in(module, name)),
            None => self.slot_of(Local::Symbol(symbol)).map_or_else(|| self.undeclared(name), VariableHome::Slot),
        }
    }

    pub(super) fn variable(&mut self, name: &IdentifierReference) -> VariableHome {
        match self.symbol_of(name) {
            Some(symbol) => self.declared(symbol),
            None => self.undeclared(&name.name),
        }
    }

    pub(super) fn undeclared(&mut self, name: &str) -> VariableHome {
        let is_own =
            self.format == ModuleFormat::Library || self.format == ModuleFormat::Driver && name.starts_with('$');
        let mut modules = match self.format {
            ModuleFormat::Driver => self.shared.visible.clone(),
            _ => self.global_scopes.iter().take(1).map(|&(_, module)| module).collect(),
        };
        modules.retain(|&module| module != WINDOW);
        match name {
            "undefined" => VariableHome::Constant(Value::None),
            "NaN" => VariableHome::Constant(Value::rounded(f64::NAN)),
            "Infinity" => VariableHome::Constant(Value::rounded(f64::INFINITY)),
            "arguments" if let Some(slot) = self.slot_of(Local::Arguments) => VariableHome::Slot(slot),
            _ if is_own && let Some(own) = self.helper(name) => own,
            _ if let Some(global) = modules.iter().find_map(|&it| self.shared.program.global(it, name)) => {
                VariableHome::Global(global)
            }
            _ => VariableHome::Global(self.shared.global_in(self.shared.home_of(name), name)),
        }
    }

    fn helper(&mut self, name: &str) -> Option<VariableHome> {
        library::native(name)
            .map(VariableHome::Constant)
            .or_else(|| self.shared.builtin(name).map(VariableHome::Global))
    }

    /// Pushes a native or a function of the prelude, whatever the program has under its name.
    pub(super) fn push_helper(&mut self, name: &str) {
        let helper = self.helper(name).unwrap_or_else(|| VariableHome::Global(self.shared.global_in(0, name)));
        self.load(helper);
    }

    /// Replaces the top `count` values by what a helper makes of them.
    pub(super) fn pass_to(&mut self, helper: &str, count: u8) {
        self.push_helper(helper);
        self.emit(Op::Bury(count));
        self.emit_call(count.into());
    }

    pub(super) fn load(&mut self, variable: VariableHome) {
        self.emit(match variable {
            VariableHome::Slot(slot) => Op::Load(slot),
            VariableHome::Global(global) => Op::LoadGlobal(global),
            VariableHome::Constant(value) => Op::Push(value),
        });
    }

    pub(super) fn store(&mut self, variable: VariableHome) {
        let is_top_level = self.scopes.len() == 1 && self.format != ModuleFormat::Driver;
        let scope = self.scope();
        let (op, is_seen) = match variable {
            VariableHome::Slot(slot) => (Op::Store(slot), scope.code.captures.contains(&slot)),
            VariableHome::Global(global) => (Op::StoreGlobal(global), !is_top_level),
            VariableHome::Constant(_) => (Op::Pop, false),
        };
        scope.fresh.retain(|&fresh| !matches!(variable, VariableHome::Slot(slot) if slot == fresh));
        scope.code.acts |= is_seen;
        self.emit(op);
    }

    /// Pops a value into a variable that is being declared.
    pub(super) fn initialise(&mut self, name: &BindingIdentifier) {
        let variable = self.declared(name.symbol_id());
        self.store(variable);
    }

    /// Pops a value into a variable that is assigned.
    pub(super) fn store_name(&mut self, name: &IdentifierReference) {
        let (variable, flags) = (self.variable(name), self.symbol_of(name).map(|it| self.scoping.symbol_flags(it)));
        let is_shared_constant = || self.shared.lexical.get(name.name.as_str()) == Some(&true);
        if flags.map_or_else(is_shared_constant, |flags| flags.is_const_variable() || flags.is_import()) {
            self.push_text("Assignment to constant variable.");
            self.pass_to("$fail", 1);
            self.emit(Op::Pop);
        } else if flags.is_none() && self.scope().code.traits & traits::STRICT != 0 {
            // Strict code can't make a global by assigning to it.
            self.load(variable);
            self.emit(Op::Pop);
        }
        self.store(variable);
    }

    pub(super) fn push_this(&mut self) {
        match (self.slot_of(Local::This), self.format) {
            (Some(slot), _) => self.emit_all([Op::Load(slot)]),
            (None, ModuleFormat::CommonJs) => {
                let module = self.undeclared("module");
                self.load(module);
                self.emit(Op::Attribute(names::EXPORTS));
            }
            (None, format) => self.emit_all([Op::Push(if format == ModuleFormat::Script {
                Value::Module(WINDOW)
            } else {
                Value::None
            })]),
        }
    }
}
