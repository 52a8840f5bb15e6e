//! What can be told about names from the tree alone.

use indexmap::IndexSet;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Comprehension, ExceptHandler, Expr, Pattern, Stmt};

use crate::languages::has_word;

/// The names that one scope binds, leaving out those of the scopes inside it.
#[derive(Default)]
pub(crate) struct Bindings {
    pub bound: IndexSet<String>,
    pub globals: Vec<String>,
    pub nonlocals: Vec<String>,
    pub yields: bool,
}

impl Bindings {
    pub fn of_body(body: &[Stmt]) -> Self {
        let mut found = Self::default();
        found.visit_body(body);
        found.bound.retain(|name| !found.globals.contains(name) && !found.nonlocals.contains(name));
        found
    }

    pub fn of_expression(expr: &Expr) -> Self {
        let mut found = Self::default();
        found.visit_expr(expr);
        found
    }

    fn bind(&mut self, name: Option<&impl AsRef<str>>) {
        self.bound.extend(name.map(|name| name.as_ref().to_owned()));
    }
}

impl<'a> Visitor<'a> for Bindings {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::FunctionDef(def) => self.bind(Some(&def.name)),
            Stmt::ClassDef(def) => self.bind(Some(&def.name)),
            Stmt::Global(names) => self.globals.extend(names.names.iter().map(ToString::to_string)),
            Stmt::Nonlocal(names) => self.nonlocals.extend(names.names.iter().map(ToString::to_string)),
            _ => visitor::walk_stmt(self, stmt),
        }
    }

    fn visit_alias(&mut self, alias: &'a ruff_python_ast::Alias) {
        self.bind(alias.asname.as_ref().unwrap_or(&alias.name).split('.').next().as_ref());
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.yields |= matches!(expr, Expr::Yield(_) | Expr::YieldFrom(_));
        match expr {
            Expr::Name(name) if !name.ctx.is_load() => self.bind(Some(&name.id)),
            Expr::Lambda(_) => {}
            _ => visitor::walk_expr(self, expr),
        }
    }

    fn visit_comprehension(&mut self, clause: &'a Comprehension) {
        for expr in std::iter::once(&clause.iter).chain(&clause.ifs) {
            self.visit_expr(expr);
        }
    }

    fn visit_except_handler(&mut self, handler: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(clause) = handler;
        self.bind(clause.name.as_ref());
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        match pattern {
            Pattern::MatchAs(capture) => self.bind(capture.name.as_ref()),
            Pattern::MatchStar(capture) => self.bind(capture.name.as_ref()),
            Pattern::MatchMapping(mapping) => self.bind(mapping.rest.as_ref()),
            _ => {}
        }
        visitor::walk_pattern(self, pattern);
    }
}

/// The `a` of `a.b[c].d`.
pub(crate) fn root_name(mut expr: &Expr) -> Option<&str> {
    loop {
        match expr {
            Expr::Name(name) => return Some(&name.id),
            Expr::Attribute(inner) => expr = &inner.value,
            Expr::Subscript(inner) => expr = &inner.value,
            _ => return None,
        }
    }
}

/// Whether a method of this name may change the object that it is called on.
pub(crate) fn changes_its_receiver(method: &str) -> bool {
    !has_word("get keys values items count index copy upper lower startswith endswith format join strip", method)
}

/// Whether `expr` changes nothing, so that the order in which it meets a set's items can't matter.
pub(crate) fn is_order_blind(expr: &Expr) -> bool {
    struct Effects(bool);
    impl<'a> Visitor<'a> for Effects {
        fn visit_expr(&mut self, expr: &'a Expr) {
            const PURE: [&str; 10] = ["len", "str", "int", "abs", "range", "min", "max", "sum", "float", "isinstance"];
            self.0 |= match expr {
                Expr::Call(call) => match &*call.func {
                    Expr::Name(name) => !PURE.contains(&name.id.as_str()),
                    Expr::Attribute(method) => changes_its_receiver(&method.attr),
                    _ => true,
                },
                other => matches!(other, Expr::Named(_) | Expr::Yield(_) | Expr::YieldFrom(_)),
            };
            visitor::walk_expr(self, expr);
        }
    }
    let mut effects = Effects(false);
    effects.visit_expr(expr);
    !effects.0
}
