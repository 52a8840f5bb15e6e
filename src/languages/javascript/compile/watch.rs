//! Makes deals of what the user's code prints, pushes or assigns. See `prelude/watch.js`.
//!
//! A way of dealing that can't be counted is a *stray*, and the program is refused at it.

use oxc_ast::ast::*;
use oxc_semantic::SymbolId;
use oxc_span::{GetSpan, Span};

use super::{FileCompiler, ModuleFormat, Patch, PatchKind};
use crate::languages::Action;

const WRITES: &str = "this may print in a way that isn't counted\nuse a plain `console.log`";
const ASSIGNS: &str = "this changes what is watched in a way that isn't counted\nuse a plain assignment, or `push`";

impl<'a> FileCompiler<'_, '_, 'a> {
    fn action(&self) -> Option<Action> {
        self.shared
            .watch
            .as_ref()
            .filter(|_| !matches!(self.format, ModuleFormat::Library | ModuleFormat::Driver))
            .map(|it| it.action)
    }

    fn stray(&mut self, reason: &str) {
        let complaint = self.shared.program.complaint(self.site, reason);
        self.shared.stray.get_or_insert(complaint);
    }

    /// Passes the top value, which is that of the text at `span`, through a function of the prelude.
    fn wrap(&mut self, span: Span, function: &'static str) {
        self.shared.patches.push(Patch { source: self.source, span, kind: PatchKind::Wrap(function) });
        self.pass_to(function, 1);
    }

    fn has_watched_name(&self, name: Option<&str>, is_attribute: bool) -> bool {
        let watch = self.shared.watch.as_ref().filter(|_| self.action().is_some_and(|action| action != Action::Print));
        watch.is_some_and(|watch| Some(&*watch.name) == name && watch.is_attribute == is_attribute)
    }

    fn is_watched(&self, expression: &Expression) -> bool {
        match expression.get_inner_expression() {
            Expression::Identifier(name) => self.has_watched_name(Some(&name.name), false),
            Expression::StaticMemberExpression(member) => self.has_watched_name(Some(&member.property.name), true),
            _ => false,
        }
    }

    pub(super) fn is_printing(&self, member: &MemberExpression) -> bool {
        self.action() == Some(Action::Print)
            && matches!(member.object(), Expression::Identifier(name) if self.is_free(name, "console"))
            && matches!(member.static_property_name(), Some("log" | "info"))
    }

    /// Pushes what a member is taken from. That is the one use of `console` whose lines can be counted.
    pub(super) fn owner_of_member(&mut self, owner: &'a Expression<'a>) {
        match owner {
            Expression::Identifier(name) if self.is_free(name, "console") => {
                self.at(name.span, |unit| unit.foreign("console"))
            }
            _ => self.expression(owner),
        }
    }

    pub(super) fn after_reading(&mut self, expression: &Expression) {
        match self.action() {
            Some(Action::Print)
                if matches!(self.spelling(expression).rsplit('.').next(), Some("console" | "stdout")) =>
            {
                self.stray(WRITES)
            }
            // A shorthand property can't be wrapped, and its array has been noted already.
            Some(Action::Append)
                if self.is_watched(expression)
                    && !self.text[..expression.span().start as usize].trim_end().ends_with(['{', ',']) =>
            {
                self.wrap(expression.span(), "$noted");
            }
            _ => {}
        }
    }

    pub(super) fn before_method(&mut self, method: &MemberExpression) {
        let grows = matches!(method.static_property_name(), Some("push" | "unshift"));
        if grows && self.action() == Some(Action::Append) && self.is_watched(method.object()) {
            if let Expression::Identifier(name) = method.object() {
                self.screen_variable(self.symbol_of(name));
            }
            self.wrap(method.object().span(), "$grows");
        }
    }

    pub(super) fn after_argument(&mut self, argument: &Expression) {
        let is_filled = || {
            self.shared.watch.as_ref().is_some_and(|it| {
                !self.text.contains(&format!("{} =", it.name)) || self.text.contains(&format!("{} = []", it.name))
            })
        };
        if self.action() == Some(Action::Append) && self.is_watched(argument) && is_filled() {
            self.wrap(argument.span(), "$grows");
        }
    }

    fn screen_variable(&mut self, symbol: Option<SymbolId>) {
        if *self.watched.get_or_insert(symbol) != symbol {
            self.stray("this is a second variable with the watched name\nrename one of them");
        }
    }

    pub(super) fn after_declaring(&mut self, name: &BindingIdentifier, value: &Expression) {
        let is_first_value = self.action() == Some(Action::Assign) && value.is_literal();
        match self.spelling(value) {
            _ if !self.has_watched_name(Some(&name.name), false) => {}
            "null" | "undefined" | "''" | "\"\"" if self.action() == Some(Action::Assign) => {}
            _ if is_first_value && self.scopes.len() > 1 => self.stray(
                "this first value may be a deal, or may only be replaced\nreturn the variable from its function",
            ),
            _ => self.after_storing(value.span(), value),
        }
    }

    pub(super) fn after_assigning(&mut self, target: &SimpleAssignmentTarget, assignment: &AssignmentExpression) {
        if self.has_watched_name(target.get_identifier_name(), target.is_member_expression()) {
            let is_plain = assignment.operator.is_assign() || assignment.operator.is_logical();
            self.after_storing(if is_plain { assignment.right.span() } else { assignment.span }, &assignment.right);
        }
    }

    fn after_storing(&mut self, span: Span, value: &Expression) {
        let method =
            if let Expression::CallExpression(call) = value { call.callee.as_member_expression() } else { None };
        let is_tidied = method.is_some_and(|it| {
            self.is_watched(it.object()) && matches!(it.static_property_name(), Some("slice" | "filter"))
        });
        let function = match self.action() {
            Some(Action::Assign) => "$dealOne",
            _ if is_tidied => "$noted",
            _ => "$replaced",
        };
        self.wrap(span, function);
    }

    /// A name that a pattern, a loop or `++` assigns.
    pub(super) fn screen_target(&mut self, name: Option<&str>) {
        if self.action() == Some(Action::Assign)
            && (self.has_watched_name(name, false) || self.has_watched_name(name, true))
        {
            self.stray(ASSIGNS);
        }
    }
}
