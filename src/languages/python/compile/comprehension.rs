//! Comprehensions, compiled in line, and generator expressions.

use ruff_python_ast::{self as ast, Comprehension, Expr};

use super::Compiler;
use super::scope::ScopeKind;
use crate::python::syntax::{Bindings, is_order_blind};
use crate::vm::bytecode::{Arithmetic, Emit, Op, Signature};
use crate::vm::values::{Kind, Value};

impl Compiler<'_> {
    pub(super) fn comprehension(&mut self, kind: Kind, clauses: &[Comprehension], key: Option<&Expr>, value: &Expr) {
        let is_watched = std::mem::take(&mut self.fills_watched);
        let parts = clauses.iter().flat_map(|clause| &clause.ifs).chain(clauses[1..].iter().map(|clause| &clause.iter));
        let order = (!is_watched && parts.chain(key).chain([value]).all(is_order_blind)).then(|| {
            self.emit(Op::Push(Value::Unbound));
            self.stash()
        });
        let iterate = order.map_or(Op::Iterate, Op::IterateBlindly);
        self.emit(Op::Build(if kind == Kind::Dict { kind } else { Kind::List }, 0));
        let result = self.stash();
        self.operation(&[&clauses[0].iter], iterate);
        self.clauses(clauses, iterate, |compiler| {
            compiler.emit(Op::Load(result));
            for part in key.into_iter().chain([value]) {
                compiler.expression(part);
            }
            if is_watched {
                compiler.deal_top(false);
            }
            let insert = order.map_or(Op::Insert, Op::InsertBlindly);
            let add = key.map_or(if kind == Kind::Dict { Op::Extend } else { Op::Append }, |_| insert);
            compiler.emit_all([add, Op::Pop]);
        });
        self.emit(Op::Load(result));
        self.emit_all(if kind == Kind::Set { Some(Op::Convert(kind)) } else { order.map(Op::Jumble) });
    }

    /// Compiles a game's `sum` over a range as a counter, which needs no list. False if it is any other sum.
    pub(super) fn running_total(&mut self, terms: &Expr) -> bool {
        let (clauses, term) = match terms {
            Expr::Generator(all) => (&all.generators, &all.elt),
            Expr::ListComp(all) => (&all.generators, &all.elt),
            _ => return false,
        };
        let callee = clauses[0].iter.as_call_expr().and_then(|call| call.func.as_name_expr());
        let is_range = callee.is_some_and(|name| name.id == "range") && self.is_builtin("range");
        if !self.program.is_game || clauses.len() > 1 || !is_range || !self.is_builtin("sum") {
            return false;
        }
        self.emit(Op::Push(Value::Int(0)));
        let total = self.stash();
        self.operation(&[&clauses[0].iter], Op::Iterate);
        self.clauses(clauses, Op::Iterate, |compiler| {
            compiler.emit(Op::Load(total));
            compiler.expression(term);
            compiler.emit_all([Op::Binary(Arithmetic::Add), Op::Store(total)]);
        });
        self.emit(Op::Load(total));
        true
    }

    pub(super) fn generator_expression(&mut self, generator: &ast::ExprGenerator) {
        self.open_scope(ScopeKind::Function, "<genexpr>");
        let source = self.new_slot("");
        let code = &mut self.scope().code;
        (code.is_generator, code.signature) = (true, Signature { positional: 1, named: 1, ..Signature::default() });
        code.is_comprehension = true;
        self.emit(Op::Load(source));
        self.clauses(&generator.generators, Op::Iterate, |compiler| {
            compiler.expression(&generator.elt);
            compiler.emit_all([Op::Yield, Op::Pop]);
        });
        let function = self.close_scope();
        self.emit(Op::Push(Value::Unbound));
        self.make_function(function);
        self.operation(&[&generator.generators[0].iter], Op::Iterate);
        self.emit_call(1);
    }

    /// Pops the first clause's iterator, and runs `body` inside all the loops and tests.
    fn clauses(&mut self, clauses: &[Comprehension], iterate: Op, body: impl FnOnce(&mut Self)) {
        let outer = self.scope().inner.len();
        for name in clauses.iter().flat_map(|clause| Bindings::of_expression(&clause.target).bound) {
            let slot = self.new_slot(&name);
            self.scope().inner.push((name, slot));
            self.emit(Op::Renew(slot));
        }
        let mut open = Vec::new();
        for (index, clause) in clauses.iter().enumerate() {
            if index > 0 {
                self.operation(&[&clause.iter], iterate);
            }
            let next = self.begin_iteration().1;
            self.assign(&clause.target, false);
            let tests = clause.ifs.iter().map(|test| {
                self.expression(test);
                self.begin_branch(false)
            });
            open.push((tests.collect::<Vec<_>>(), next));
        }
        body(self);
        for (tests, next) in open.into_iter().rev() {
            for test in tests {
                self.end_branch(test);
            }
            self.end_iteration(next);
        }
        self.scope().inner.truncate(outer);
    }
}
