//! Makes deals of what the user's code prints, appends or assigns.
//!
//! A list is followed by its identity. The module keeps the list that last had the watched name, and whatever adds to any list
//! asks whether it is that one.

use ruff_python_ast::{self as ast, Expr};

use super::Compiler;
use super::writes::READING_FUNCTIONS;
use crate::languages::{Action, has_word};
use crate::vm::bytecode::{Emit, Op, Slot};
use crate::vm::values::Kind;

/// The library module that does the dealing.
const MODULE: &str = "_watch";

pub(super) const WATCHERS: &[&str] = &["_deal_one", "_deal_each", "_deal_lines", "_passed", "_appender", "_stdout"];
const GROWING_METHODS: &str = "append appendleft extend extendleft insert __iadd__";

const GROWING_FUNCTIONS: &str = "heappush heappushpop heapreplace insort insort_left insort_right iadd iconcat getattr";

impl Compiler<'_> {
    /// Whether doing `action` to `target` deals.
    pub(super) fn is_watched(&self, action: Action, target: &Expr) -> bool {
        let Some(watch) = self.watch.as_ref().filter(|_| self.is_watching(action)) else { return false };
        match target {
            Expr::Name(name) => !watch.is_attribute && name.id == *watch.name,
            Expr::Attribute(place) => watch.is_attribute && place.attr.as_str() == watch.name,
            _ => false,
        }
    }

    /// Loads the module, before the user's first statement.
    pub(super) fn prepare_watch(&mut self) {
        if self.watch.is_some() {
            self.library_module(MODULE);
        }
    }

    pub(super) fn push_watcher(&mut self, function: &str) {
        let module = self.library_module(MODULE).unwrap_or_default();
        let global = self.global_in(module, function);
        self.emit(Op::LoadGlobal(global));
    }

    pub(super) fn is_watching(&self, action: Action) -> bool {
        let is_own = !self.is_in_library();
        is_own && self.watch.as_ref().is_some_and(|watch| watch.action == action)
    }

    /// Whether `expr` is the watched list, a slice of it, or a comprehension over it.
    pub(super) fn is_from_watched(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Subscript(part) if part.slice.is_slice_expr() => self.is_from_watched(&part.value),
            Expr::ListComp(list) => self.is_from_watched(&list.generators[0].iter),
            _ => self.is_watched(Action::Append, expr),
        }
    }

    /// Whether `expr` has only items of the watched list.
    pub(super) fn is_tidied(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Subscript(part) if part.slice.is_slice_expr() => self.is_tidied(&part.value),
            Expr::Call(call) => match (&*call.func, call.arguments.args.first()) {
                (Expr::Attribute(method), None) => method.attr.as_str() == "copy" && self.is_tidied(&method.value),
                (Expr::Name(name), Some(items)) => {
                    has_word("list sorted reversed deque", &name.id) && self.is_tidied(items)
                }
                _ => false,
            },
            _ => self.is_from_watched(expr),
        }
    }

    /// Replaces the value on top of the stack by what a function of the module makes of it and the `others`.
    pub(super) fn pass_top(&mut self, function: &str, others: Option<Slot>) {
        self.push_watcher(function);
        self.emit(Op::Bury(1));
        let selectors = self.watch.as_ref().map(|watch| watch.selectors.clone()).unwrap_or_default();
        for name in &selectors {
            self.push_text(name);
        }
        self.emit(Op::Build(Kind::Tuple, selectors.len() as u32));
        self.emit_all(others.map(Op::Load));
        self.emit_call(2 + u32::from(others.is_some()));
    }

    /// Deals the value on top of the stack, or each of its items, and leaves it there.
    pub(super) fn deal_top(&mut self, is_each: bool) {
        self.has_plain_deals = true;
        self.pass_top(if is_each { "_deal_each" } else { "_deal_one" }, None);
    }

    /// Keeps the list on top of the stack at hand, for [`Self::added_to`].
    pub(super) fn hold_list(&mut self) -> Option<Slot> {
        self.is_watching(Action::Append).then(|| {
            self.emit(Op::Copy(0));
            self.stash()
        })
    }

    /// The value on top of the stack is about to be added to the `held` list. It is a deal if that is the watched one.
    pub(super) fn added_to(&mut self, list: &Expr, held: Option<Slot>, is_each: bool, is_surely_list: bool) {
        if is_surely_list && self.is_watched(Action::Append, list) {
            self.screen_growth(list);
            self.deal_top(is_each);
        } else if held.is_some() {
            self.pass_top(if is_each { "_add_each" } else { "_add_one" }, held);
        }
    }

    /// Compiles a call that adds to a list, while one is watched. False if it is no such call.
    pub(super) fn watched_growth(&mut self, name: &str, receiver: Option<&Expr>, arguments: &ast::Arguments) -> bool {
        let is_plain = arguments.keywords.is_empty() && !arguments.args.iter().any(Expr::is_starred_expr);
        let is_growth = has_word(GROWING_METHODS, name) && self.is_watching(Action::Append);
        let Some(list) = receiver.filter(|_| is_growth) else { return false };
        if !is_plain || name == "__iadd__" || arguments.args.len() != 1 + usize::from(name == "insert") {
            if self.is_watched(Action::Append, list) {
                self.stray(super::strays::ADDS);
            }
            return false;
        }
        self.expression(list);
        let held = self.hold_list();
        arguments.args.iter().for_each(|argument| self.expression(argument));
        self.added_to(list, held, name.starts_with("extend"), true);
        let (name, count) = (self.intern(name), arguments.args.len() as u32);
        self.emit(Op::CallMethod { name, count, keywords: 0 });
        true
    }

    /// Compiles the value of `found = found + more`, or of `more + found`. False if it is no such assignment.
    pub(super) fn watched_sum(&mut self, targets: &[Expr], value: &Expr) -> bool {
        let Some(sum) = value.as_bin_op_expr().filter(|sum| sum.op == ast::Operator::Add) else { return false };
        let is_new = [&sum.left, &sum.right].map(|side| !self.is_from_watched(side));
        let (target, more) = (&targets[0], if is_new[0] { &sum.left } else { &sum.right });
        if !self.is_watched(Action::Append, target) || is_new[0] == is_new[1] {
            return false;
        }
        self.expression(target);
        let held = Some(self.stash());
        for (side, is_new) in [&sum.left, &sum.right].into_iter().zip(is_new) {
            self.expression(side);
            if is_new {
                self.added_to(target, held, true, matches!(**more, Expr::List(_) | Expr::ListComp(_)));
            }
        }
        self.emit(Op::Binary(sum.op.into()));
        true
    }

    /// Follows an argument that has just been evaluated into the function `callee`.
    pub(super) fn watched_argument(&mut self, argument: &Expr, callee: &str) {
        if self.is_watched(Action::Append, argument) && !has_word(READING_FUNCTIONS, callee) {
            self.pass_top("_passed", None);
        }
        // A growing method comes here only if it is called on its class, with the list as an argument.
        if self.is_watching(Action::Append)
            && (has_word(GROWING_FUNCTIONS, callee) || has_word(GROWING_METHODS, callee))
        {
            self.pass_top("_unless_watched", None);
        }
    }

    /// Compiles a name or an attribute that leads to what is watched by another way. False if it is no such thing.
    pub(super) fn watched_alias(&mut self, expr: &Expr) -> bool {
        let (name, owner) = match expr {
            Expr::Name(name) if self.slot_of(&name.id).is_none() => (name.id.as_str(), None),
            Expr::Attribute(place) => (place.attr.as_str(), Some(&*place.value)),
            _ => return false,
        };
        match (name, owner) {
            ("stdout" | "__stdout__", _) if self.is_watching(Action::Print) => {
                self.has_plain_deals = true;
                self.push_watcher("_stdout");
            }
            ("append", Some(list)) if self.is_watched(Action::Append, list) => {
                self.expression(list);
                self.has_plain_deals = true;
                self.pass_top("_appender", None);
            }
            (_, Some(list)) if has_word(GROWING_METHODS, name) && self.is_watching(Action::Append) => {
                self.expression(list);
                self.pass_top("_unless_latest", None);
                let name = self.intern(name);
                self.emit(Op::Attribute(name));
            }
            _ => return false,
        }
        true
    }
}
