//! Branches, loops and exception handling.

use ruff_python_ast::{self as ast, ExceptHandler, Expr, Stmt};

use super::Compiler;
use super::scope::{Enclosing, ScopeKind};
use crate::python::names;
use crate::vm::bytecode::{Emit, Op, OpenBranch, Slot};
use crate::vm::values::Value;

impl Compiler<'_> {
    pub(super) fn if_statement(&mut self, stmt: &ast::StmtIf) {
        let clauses = stmt.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body[..]));
        let mut open: Vec<OpenBranch> = Vec::new();
        for (test, body) in std::iter::once((Some(&*stmt.test), &stmt.body[..])).chain(clauses) {
            if test.is_some_and(|test| self.never_holds(test)) {
                continue;
            }
            if let Some(previous) = open.last_mut() {
                self.begin_else(previous);
            }
            if let Some(test) = test {
                self.expression(test);
                open.push(self.begin_branch(false));
            }
            self.block(body);
        }
        for branch in open.into_iter().rev() {
            self.end_branch(branch);
        }
    }

    pub(super) fn while_loop(&mut self, stmt: &ast::StmtWhile) {
        let start = self.here();
        let is_endless = matches!(&*stmt.test, Expr::BooleanLiteral(test) if test.value);
        let exit = (!is_endless).then(|| {
            self.expression(&stmt.test);
            self.emit(Op::JumpUnless(0))
        });
        self.loop_body(start, exit, &stmt.body, &stmt.orelse);
    }

    pub(super) fn for_loop(&mut self, stmt: &ast::StmtFor) {
        if self.swapping_loop(stmt) {
            return;
        }
        self.operation(&[&stmt.iter], Op::Iterate);
        let next = self.begin_iteration().1;
        self.assign(&stmt.target, false);
        self.loop_body(next as u32, Some(next), &stmt.body, &stmt.orelse);
    }

    fn loop_body(&mut self, start: u32, exit: Option<usize>, body: &[Stmt], orelse: &[Stmt]) {
        self.scope().blocks.push(Enclosing::Loop { start, breaks: Vec::new() });
        self.block(body);
        self.emit(Op::Loop(start));
        let finished = self.scope().blocks.pop();
        self.land(exit);
        self.block(orelse);
        if let Some(Enclosing::Loop { breaks, .. }) = finished {
            self.land(breaks);
        }
    }

    pub(super) fn leave_loop(&mut self, is_break: bool) {
        let Some(depth) = self.scope().blocks.iter().rposition(|block| matches!(block, Enclosing::Loop { .. })) else {
            return self.refuse("SyntaxError: this is outside any loop");
        };
        self.leave_blocks(depth + 1, |compiler| {
            let here = compiler.here() as usize;
            if let Enclosing::Loop { start, breaks } = &mut compiler.scope().blocks[depth] {
                breaks.extend(is_break.then_some(here));
                let jump = if is_break { Op::Jump(0) } else { Op::Loop(*start) };
                compiler.emit(jump);
            }
        });
    }

    pub(super) fn return_statement(&mut self, value: Option<&Expr>) {
        if self.scope().kind != ScopeKind::Function {
            return self.refuse("SyntaxError: `return` is outside any function");
        }
        self.optional(value);
        let has_cleanup = self.scope().blocks.iter().any(|block| !matches!(block, Enclosing::Loop { .. }));
        let result = has_cleanup.then(|| self.stash());
        self.leave_blocks(0, |compiler| compiler.emit_all(result.map(Op::Load).into_iter().chain([Op::Return])));
    }

    /// Emits the cleanup of every block from `depth` inwards, and then the jump that `leave` makes.
    fn leave_blocks(&mut self, depth: usize, leave: impl FnOnce(&mut Self)) {
        let guard = self.scope().guard;
        let mut left = Vec::new();
        while self.scope().blocks.len() > depth {
            let block = self.scope().blocks.pop().expect("the list is longer than depth");
            self.clean_up(&block);
            left.push(block);
        }
        leave(self);
        self.scope().blocks.extend(left.into_iter().rev());
        self.scope().guard = guard;
    }

    fn clean_up(&mut self, block: &Enclosing) {
        match block {
            Enclosing::Loop { .. } => {}
            Enclosing::Finally { body, outer_guard } => {
                self.scope().guard = *outer_guard;
                self.block(body);
            }
            Enclosing::With { manager, outer_guard } => {
                self.scope().guard = *outer_guard;
                self.emit(Op::Load(*manager));
                self.emit_all([Op::Push(Value::None); 3]);
                self.emit_all([Op::CallMethod { name: names::EXIT, count: 3, keywords: 0 }, Op::Pop]);
            }
        }
    }

    /// Like [`Self::guarded`], for a block whose cleanup runs on every way out.
    fn protected(&mut self, block: Enclosing, body: impl FnOnce(&mut Self)) -> (Slot, usize) {
        self.scope().blocks.push(block);
        self.guarded(true, body, |compiler| {
            if let Some(block) = compiler.scope().blocks.pop() {
                compiler.clean_up(&block);
            }
        })
    }

    /// CPython runs a generator's cleanup when it drops the generator, a moment that is not modelled.
    pub(super) fn refuse_finaliser(&mut self) {
        let is_print = |stmt: &Stmt| match stmt {
            Stmt::Expr(stmt) => stmt
                .value
                .as_call_expr()
                .and_then(|call| call.func.as_name_expr())
                .is_some_and(|name| name.id == "print"),
            other => other.is_pass_stmt(),
        };
        let has_managers = self.defines("__exit__");
        let scope = self.scope();
        let has_cleanup = scope.blocks.iter().any(|block| match block {
            Enclosing::Loop { .. } => false,
            Enclosing::Finally { body, .. } => !body.iter().all(is_print),
            Enclosing::With { .. } => has_managers,
        });
        if has_cleanup && !scope.code.is_library {
            self.unsupported("`yield` inside a block that cleans up after it");
        }
    }

    pub(super) fn try_statement(&mut self, stmt: &ast::StmtTry) {
        if stmt.finalbody.is_empty() {
            return self.try_except(stmt);
        }
        let block = Enclosing::Finally { body: stmt.finalbody.to_vec(), outer_guard: self.scope().guard };
        let (exception, skip) = self.protected(block, |compiler| compiler.try_except(stmt));
        self.block(&stmt.finalbody);
        self.emit_all([Op::Load(exception), Op::Reraise]);
        self.land([skip]);
    }

    fn try_except(&mut self, stmt: &ast::StmtTry) {
        let clauses = || stmt.handlers.iter().map(|ExceptHandler::ExceptHandler(clause)| clause);
        let is_narrow = |kind: &Expr| matches!(kind, Expr::Name(name) if name.id == "StopIteration");
        if clauses().any(|clause| {
            clause.type_.as_deref().and_then(Expr::as_name_expr).is_some_and(|name| name.id == "GeneratorExit")
        }) {
            self.unsupported("catching `GeneratorExit`");
        }
        let catches_errors = clauses().any(|clause| !clause.type_.as_deref().is_some_and(is_narrow));
        let (exception, skip) = self.guarded(catches_errors, |c| c.block(&stmt.body), |c| c.block(&stmt.orelse));
        let mut exits = vec![skip];
        self.scope().handling.push(exception);
        for clause in clauses() {
            let mismatch = clause.type_.as_ref().map(|kind| {
                self.push_builtin("isinstance");
                self.emit(Op::Load(exception));
                self.expression(kind);
                self.emit_call(2);
                self.emit(Op::JumpUnless(0))
            });
            if let Some(name) = &clause.name {
                self.emit(Op::Load(exception));
                self.store_name(name);
            }
            self.block(&clause.body);
            exits.push(self.emit(Op::Jump(0)));
            self.land(mismatch);
        }
        self.scope().handling.pop();
        self.emit_all([Op::Load(exception), Op::Reraise]);
        self.land(exits);
    }

    pub(super) fn with_statement(&mut self, items: &[ast::WithItem], body: &[Stmt], is_async: bool) {
        let Some((item, rest)) = items.split_first() else { return self.block(body) };
        if rest.len() > 100 {
            return self.unsupported("a `with` of more than 100 items");
        }
        if is_async {
            self.push_builtin("_Awaited");
        }
        self.expression(&item.context_expr);
        if is_async {
            self.emit_call(1);
        }
        let manager = self.stash();
        self.emit_all([Op::Load(manager), Op::CallMethod { name: names::ENTER, count: 0, keywords: 0 }]);
        match &item.optional_vars {
            Some(target) => self.assign(target, false),
            None => drop(self.emit(Op::Pop)),
        }
        let block = Enclosing::With { manager, outer_guard: self.scope().guard };
        let (exception, skip) = self.protected(block, |compiler| compiler.with_statement(rest, body, is_async));
        self.emit_all([Op::Load(manager), Op::Load(exception), Op::Attribute(names::CLASS), Op::Load(exception)]);
        self.emit_all([Op::Push(Value::None), Op::CallMethod { name: names::EXIT, count: 3, keywords: 0 }]);
        let unhandled = self.emit(Op::JumpUnless(0));
        let handled = self.emit(Op::Jump(0));
        self.land([unhandled]);
        self.emit_all([Op::Load(exception), Op::Reraise]);
        self.land([skip, handled]);
    }
}
