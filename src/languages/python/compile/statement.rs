//! Simple statements and assignment targets.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::Compiler;
use super::scope::ScopeKind;
use crate::languages::Action;
use crate::vm::bytecode::{Emit, Op};
use crate::vm::values::Value;

impl Compiler<'_> {
    pub(super) fn block(&mut self, body: &[Stmt]) {
        for stmt in body {
            if self.failure.is_none() && !self.program.is_too_large() {
                self.statement(stmt);
            }
        }
    }

    pub(super) fn statement(&mut self, stmt: &Stmt) {
        let outer = self.site;
        self.locate(stmt.range());
        match stmt {
            Stmt::Expr(stmt) if stmt.value.is_string_literal_expr() => {}
            Stmt::Expr(stmt) => self.operation(&[&stmt.value], Op::Pop),
            Stmt::Assign(stmt) => self.assignment(&stmt.targets, &stmt.value),
            Stmt::AnnAssign(stmt) => self.annotated(stmt),
            Stmt::AugAssign(stmt) => self.augmented(stmt),
            Stmt::Delete(stmt) => {
                for target in &stmt.targets {
                    self.delete(target);
                }
            }
            Stmt::FunctionDef(def) => self.function_definition(def),
            Stmt::ClassDef(def) => self.class_definition(def),
            Stmt::Return(stmt) => self.return_statement(stmt.value.as_deref()),
            Stmt::If(stmt) => self.if_statement(stmt),
            Stmt::While(stmt) => self.while_loop(stmt),
            Stmt::For(stmt) => self.for_loop(stmt),
            Stmt::Break(_) => self.leave_loop(true),
            Stmt::Continue(_) => self.leave_loop(false),
            Stmt::Try(stmt) if stmt.is_star => self.unsupported("`except*`"),
            Stmt::Try(stmt) => self.try_statement(stmt),
            Stmt::With(stmt) => self.with_statement(&stmt.items, &stmt.body, stmt.is_async),
            Stmt::Match(stmt) => self.match_statement(stmt),
            Stmt::Raise(stmt) => {
                self.note_fragile();
                self.raise(stmt.exc.as_deref());
            }
            Stmt::Assert(stmt) => self.assertion(stmt),
            Stmt::Import(stmt) => {
                for alias in &stmt.names {
                    self.import(alias);
                }
            }
            Stmt::ImportFrom(stmt) => self.import_from(stmt),
            Stmt::TypeAlias(stmt) => {
                self.emit(Op::Push(Value::None));
                self.assign(&stmt.name, false);
            }
            Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Pass(_) | Stmt::IpyEscapeCommand(_) => {}
        }
        self.site = outer;
    }

    fn assignment(&mut self, targets: &[Expr], value: &Expr) {
        let is_watched = targets.iter().any(|target| self.is_watched(Action::Append, target));
        self.fills_watched = is_watched && value.is_list_comp_expr() && !self.is_from_watched(value);
        self.has_plain_deals |= is_watched && value.as_list_expr().is_some_and(|list| list.elts.is_empty());
        let is_filled = self.fills_watched;
        let is_sum = self.watched_sum(targets, value);
        if !is_sum {
            targets.iter().for_each(|target| self.screen_assignment(target, value));
            self.expression(value);
        }
        // A list that a script or an object starts with holds no deals.
        let scope = self.scope();
        let is_first = scope.code.name == "__init__" || scope.kind != ScopeKind::Function && scope.blocks.is_empty();
        self.is_accounted_for = is_first || is_sum || is_filled || self.is_tidied(value);
        let is_constant =
            self.scope().kind != ScopeKind::Function && !self.scope().code.is_library && !self.is_in_main_block;
        for (index, target) in targets.iter().enumerate() {
            if index + 1 < targets.len() {
                self.emit(Op::Copy(0));
            }
            self.assign(target, is_constant);
            if targets.len() == 1 {
                self.note_assignment(target, value);
            }
        }
        self.is_accounted_for = false;
    }

    fn annotated(&mut self, stmt: &ast::StmtAnnAssign) {
        if let (Expr::Name(name), ScopeKind::Class) = (&*stmt.target, self.scope().kind) {
            let written = &self.program.sources[self.unit.source].text[stmt.annotation.range()];
            let head = written.split('[').next().unwrap_or(written).trim_matches(['"', '\'']).rsplit('.').next();
            let (head, text) = (head.unwrap_or_default(), &self.program.sources[self.unit.source].text);
            let is = |name: &str| head == name || text.contains(&format!("{name} as {head}"));
            let is_init_only = is("InitVar");
            if !is("ClassVar") {
                self.scope().annotations.push((name.id.to_string(), is_init_only));
            }
        }
        if let Some(value) = &stmt.value {
            self.assignment(std::slice::from_ref(&stmt.target), value);
        }
    }

    /// Pops a value into `target`. A setting may override a name that `is_constant`.
    pub(super) fn assign(&mut self, target: &Expr, is_constant: bool) {
        if self.is_watched(Action::Assign, target) {
            self.deal_top(false);
        }
        if self.is_watched(Action::Append, target) {
            self.pass_top(if self.is_accounted_for { "_noted" } else { "_replaced" }, None);
        }
        self.store(target, is_constant);
    }

    fn store(&mut self, target: &Expr, is_constant: bool) {
        match target {
            Expr::Name(name) => {
                if is_constant {
                    let name = self.intern(&name.id);
                    self.program.tunables.push(name);
                    self.emit(Op::Tunable(name));
                }
                self.store_name(&name.id);
            }
            Expr::Attribute(place) => {
                self.note_attribute_set(target, &place.value);
                self.expression(&place.value);
                let name = self.attribute_name(&place.attr);
                self.emit(Op::SetAttribute(name));
            }
            Expr::Subscript(place) => {
                self.note_change(&place.value);
                self.operation(&[&place.value, &place.slice], Op::SetItem);
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                let star = elts.iter().position(Expr::is_starred_expr).map(|place| place as u32);
                self.emit(Op::Unpack { count: elts.len() as u32, star });
                for part in elts {
                    self.assign(part, is_constant);
                }
            }
            Expr::Starred(rest) => self.assign(&rest.value, false),
            _ => self.unsupported("assigning to this"),
        }
    }

    fn augmented(&mut self, stmt: &ast::StmtAugAssign) {
        self.note_change(&stmt.target);
        let fresh = self.scope().fresh.clone();
        let store = match &*stmt.target {
            Expr::Attribute(place) => {
                self.expression(&place.value);
                let name = self.attribute_name(&place.attr);
                self.emit_all([Op::Copy(0), Op::Attribute(name)]);
                Some([Op::Bury(1), Op::SetAttribute(name)])
            }
            Expr::Subscript(place) => {
                self.expression(&place.value);
                self.expression(&place.slice);
                self.emit_all([Op::Copy(1), Op::Copy(1), Op::Item]);
                Some([Op::Bury(2), Op::SetItem])
            }
            name => {
                self.expression(name);
                None
            }
        };
        let held =
            if stmt.op == ast::Operator::Add && !stmt.value.is_number_literal_expr() { self.hold_list() } else { None };
        self.expression(&stmt.value);
        if held.is_some() {
            self.added_to(&stmt.target, held, true, matches!(*stmt.value, Expr::List(_) | Expr::ListComp(_)));
        }
        self.emit(Op::InPlace(stmt.op.into()));
        if store.is_some() && self.is_watched(Action::Assign, &stmt.target) {
            self.deal_top(false);
        }
        match store {
            Some(ops) => self.emit_all(ops),
            None => self.assign(&stmt.target, false),
        }
        self.scope().fresh = fresh;
    }

    fn delete(&mut self, target: &Expr) {
        if let Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) = target {
            for part in elts {
                self.delete(part);
            }
            return;
        }
        self.emit(Op::Push(Value::Unbound));
        self.store(target, false);
    }

    fn raise(&mut self, exception: Option<&Expr>) {
        match (exception, self.scope().handling.last().copied()) {
            (Some(exception), _) => self.operation(&[exception], Op::Raise),
            (None, Some(handled)) => self.emit_all([Op::Load(handled), Op::Reraise]),
            (None, None) => self.unsupported("a bare `raise` outside its `except` block"),
        }
    }

    fn assertion(&mut self, stmt: &ast::StmtAssert) {
        self.push_builtin("_assert");
        self.expression(&stmt.test);
        self.emit_call(1);
        let failed = self.emit(Op::JumpUnless(0));
        let passed = self.emit(Op::Jump(0));
        self.land([failed]);
        self.push_builtin("AssertionError");
        if let Some(message) = &stmt.msg {
            self.expression(message);
        }
        self.emit_call(stmt.msg.is_some().into());
        self.emit(Op::Raise);
        self.land([passed]);
    }
}
