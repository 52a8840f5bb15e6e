//! Declarations, assignments and patterns.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::expression::instruction;
use super::scope::VariableHome;
use super::{FileCompiler, Patch, PatchKind};
use crate::javascript::names::WINDOW;
use crate::vm::bytecode::{Arithmetic, Emit, Op, Relation, Slot, Unary};
use crate::vm::values::{Kind, Str, Value};

/// The names under which programs hold the global object.
const GLOBAL_OBJECTS: [&str; 6] = ["window", "globalThis", "global", "self", "root", "scope"];

/// A place whose owner and key have been evaluated.
#[derive(Clone, Copy)]
enum EvaluatedPlace<'a> {
    Name(&'a IdentifierReference<'a>),
    Property(Slot, Str),
    Item(Slot, Slot),
}

/// A part of a pattern, with its default.
#[derive(Clone, Copy)]
enum PatternPart<'a> {
    Binding(&'a BindingPattern<'a>),
    Target(&'a AssignmentTarget<'a>, Option<&'a Expression<'a>>),
    Name(&'a IdentifierReference<'a>, Option<&'a Expression<'a>>),
}

impl<'a> From<&'a AssignmentTargetMaybeDefault<'a>> for PatternPart<'a> {
    fn from(target: &'a AssignmentTargetMaybeDefault<'a>) -> Self {
        match target {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => Self::Target(&it.binding, Some(&it.init)),
            plain => Self::Target(plain.to_assignment_target(), None),
        }
    }
}

impl<'a> FileCompiler<'_, '_, 'a> {
    /// A setting may override one that `is_constant`.
    pub(super) fn declarator(&mut self, declarator: &'a VariableDeclarator<'a>, is_var: bool, is_constant: bool) {
        self.at(declarator.span, |unit| match (&declarator.id, &declarator.init) {
            (_, None) if is_var => {}
            (BindingPattern::BindingIdentifier(name), Some(value)) => {
                if is_constant {
                    unit.constant(value, &name.name)
                } else {
                    unit.definition(value, &name.name, true)
                }
                unit.after_declaring(name, value);
                unit.initialise(name);
                unit.note_fresh(name, value);
            }
            (BindingPattern::BindingIdentifier(name), None) => {
                unit.optional(None);
                unit.initialise(name);
            }
            (pattern, value) => {
                unit.optional(value.as_ref());
                unit.bind(pattern);
            }
        });
    }

    /// Pushes a value that a setting of this name may override.
    pub(super) fn constant(&mut self, value: &'a Expression<'a>, name: &str) {
        match value.get_inner_expression() {
            Expression::ObjectExpression(object) => self.object(object, Some(name)),
            inner if inner.is_function() || matches!(inner, Expression::ClassExpression(_)) => {
                return self.definition(value, name, true);
            }
            _ => self.expression(value),
        }
        let name = self.intern(name);
        self.shared.program.tunables.push(name);
        self.shared.patches.push(Patch { source: self.source, span: value.span(), kind: PatchKind::Constant(name) });
        self.emit(Op::Tunable(name));
    }

    fn place(&mut self, target: &'a SimpleAssignmentTarget<'a>) -> Option<EvaluatedPlace<'a>> {
        match (target, target.get_expression().map(Expression::get_inner_expression)) {
            (SimpleAssignmentTarget::AssignmentTargetIdentifier(name), _) | (_, Some(Expression::Identifier(name))) => {
                Some(EvaluatedPlace::Name(name))
            }
            (_, inner) => {
                self.member_place(inner.map_or(target.as_member_expression(), Expression::as_member_expression)?)
            }
        }
    }

    fn member_place(&mut self, member: &'a MemberExpression<'a>) -> Option<EvaluatedPlace<'a>> {
        let (owner, name) = (Some(member.object()).filter(|owner| !owner.is_super())?, self.member_name(member));
        self.note_setting(owner, name);
        let is_global =
            GLOBAL_OBJECTS.contains(&self.spelling(owner)) || self.spelling(owner) == "this" && self.classes.is_empty();
        if let Some(name) = member.static_property_name().filter(|_| is_global) {
            self.shared.global_in(WINDOW, name);
        }
        let owner = self.held(owner);
        Some(match (name, member) {
            (None, MemberExpression::ComputedMemberExpression(item)) => {
                EvaluatedPlace::Item(owner, self.held(&item.expression))
            }
            (name, _) => EvaluatedPlace::Property(owner, name?),
        })
    }

    /// A slot that holds the value of `expression` from now on.
    fn held(&mut self, expression: &'a Expression<'a>) -> Slot {
        let own = match expression {
            Expression::ThisExpression(_) => self.slot_of(super::scope::Local::This),
            Expression::Identifier(name)
                if self.symbol_of(name).is_some_and(|symbol| self.is_settled(symbol))
                    && let VariableHome::Slot(slot) = self.variable(name) =>
            {
                Some(slot)
            }
            _ => None,
        };
        own.unwrap_or_else(|| {
            self.owner_of_member(expression);
            self.stash()
        })
    }

    /// Whether a variable of this file keeps the value that it is declared with.
    pub(super) fn is_settled(&self, symbol: oxc_semantic::SymbolId) -> bool {
        let (flags, scope) = (self.scoping.symbol_flags(symbol), self.scoping.symbol_scope_id(symbol));
        let is_local = self.global_scopes.iter().all(|&(global, _)| global != scope);
        let is_assigned =
            self.scoping.symbol_is_mutated(symbol) || !self.scoping.symbol_redeclarations(symbol).is_empty();
        flags.is_const_variable() || is_local && !is_assigned
    }

    fn read_place(&mut self, place: EvaluatedPlace) {
        match place {
            EvaluatedPlace::Name(name) => {
                let variable = self.variable(name);
                self.load(variable);
            }
            EvaluatedPlace::Property(owner, name) => self.emit_all([Op::Load(owner), Op::Attribute(name)]),
            EvaluatedPlace::Item(owner, key) => self.emit_all([Op::Load(owner), Op::Load(key), Op::Item]),
        }
    }

    /// Pops a value into a place, and leaves a copy if it `is_used`.
    fn write_place(&mut self, place: EvaluatedPlace, is_used: bool) {
        if is_used {
            self.emit(Op::Copy(0));
        }
        match place {
            EvaluatedPlace::Name(name) => self.store_name(name),
            EvaluatedPlace::Property(owner, name) => self.emit_all([Op::Load(owner), Op::SetAttribute(name)]),
            EvaluatedPlace::Item(owner, key) => self.emit_all([Op::Load(owner), Op::Load(key), Op::SetItem]),
        }
    }

    pub(super) fn assignment(&mut self, assignment: &'a AssignmentExpression<'a>, is_used: bool) {
        let (target, value) = (assignment.left.as_simple_assignment_target(), &assignment.right);
        let (Some(target), Some(place)) = (target, target.and_then(|target| self.place(target))) else {
            self.expression(value);
            self.emit_all(is_used.then_some(Op::Copy(0)));
            return self.assign(&assignment.left);
        };
        let operation = assignment.operator.to_binary_operator().and_then(instruction);
        let assign = |unit: &mut Self, is_used| {
            match (operation, place) {
                (Some(Op::Binary(op)), _) => {
                    unit.read_place(place);
                    unit.expression(value);
                    unit.emit(Op::InPlace(op));
                }
                (_, EvaluatedPlace::Name(name)) => unit.definition(value, &name.name, true),
                _ => unit.definition(value, target.get_identifier_name().unwrap_or_default(), false),
            }
            unit.after_assigning(target, assignment);
            unit.write_place(place, is_used);
        };
        let Some(operator) = assignment.operator.to_logical_operator() else { return assign(self, is_used) };
        self.read_place(place);
        self.or_else(operator, |unit| assign(unit, true));
        self.emit_all((!is_used).then_some(Op::Pop));
    }

    pub(super) fn update(&mut self, update: &'a UpdateExpression<'a>, is_used: bool) {
        let Some(place) = self.place(&update.argument) else { return self.unsupported("assigning to this") };
        self.screen_target(update.argument.get_identifier_name());
        self.read_place(place);
        if is_used && !update.prefix {
            self.emit_all([Op::Unary(Unary::UAdd), Op::Copy(0)]);
        }
        // Subtraction makes a number of a string, as these operators do.
        let step = if update.operator == UpdateOperator::Increment { -1 } else { 1 };
        self.emit_all([Op::Push(Value::Int(step)), Op::InPlace(Arithmetic::Sub)]);
        self.write_place(place, is_used && update.prefix);
    }

    pub(super) fn delete(&mut self, operand: &'a Expression<'a>) {
        let Some(place) = operand.as_member_expression().and_then(|member| self.member_place(member)) else {
            return self.unsupported("deleting this");
        };
        self.emit(Op::Push(Value::Unbound));
        self.write_place(place, false);
        self.emit(Op::Push(Value::Bool(true)));
    }

    /// Pops a value into the variables that a pattern declares.
    pub(super) fn bind(&mut self, pattern: &'a BindingPattern<'a>) {
        let rest = |rest: Option<&'a BindingRestElement<'a>>| rest.map(|rest| PatternPart::Binding(&rest.argument));
        match pattern {
            BindingPattern::BindingIdentifier(name) => {
                self.screen_target(Some(&name.name));
                self.initialise(name);
            }
            BindingPattern::AssignmentPattern(it) => {
                self.or_default(Some(&it.right));
                self.bind(&it.left);
            }
            BindingPattern::ArrayPattern(array) => {
                self.unpack(
                    array.elements.iter().map(|it| it.as_ref().map(PatternPart::Binding)).collect(),
                    rest(array.rest.as_deref()),
                );
            }
            BindingPattern::ObjectPattern(object) => {
                let parts = object.properties.iter().map(|it| (Ok(&it.key), PatternPart::Binding(&it.value)));
                self.take_apart(parts.collect(), rest(object.rest.as_deref()));
            }
        }
    }

    /// Pops a value into the places that a pattern names.
    pub(super) fn assign(&mut self, target: &'a AssignmentTarget<'a>) {
        let rest =
            |rest: Option<&'a AssignmentTargetRest<'a>>| rest.map(|rest| PatternPart::Target(&rest.target, None));
        match target {
            AssignmentTarget::ArrayAssignmentTarget(array) => {
                self.unpack(
                    array.elements.iter().map(|it| it.as_ref().map(PatternPart::from)).collect(),
                    rest(array.rest.as_deref()),
                );
            }
            AssignmentTarget::ObjectAssignmentTarget(object) => {
                let parts = object.properties.iter().map(|property| match property {
                    AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                        (Ok(&it.name), PatternPart::from(&it.binding))
                    }
                    AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                        (Err(it.binding.name.as_str()), PatternPart::Name(&it.binding, it.init.as_ref()))
                    }
                });
                self.take_apart(parts.collect(), rest(object.rest.as_deref()));
            }
            simple => {
                self.screen_target(simple.get_identifier_name());
                match self.place(simple.to_simple_assignment_target()) {
                    Some(place) => self.write_place(place, false),
                    None => self.unsupported("assigning to this"),
                }
            }
        }
    }

    pub(super) fn or_default(&mut self, default: Option<&'a Expression<'a>>) {
        if let Some(default) = default {
            self.unless_missing(Relation::Eq, |unit| unit.expression(default));
        }
    }

    fn fill(&mut self, part: PatternPart<'a>) {
        match part {
            PatternPart::Binding(pattern) => self.bind(pattern),
            PatternPart::Target(target, default) => {
                self.or_default(default);
                self.assign(target);
            }
            PatternPart::Name(name, default) => {
                self.or_default(default);
                self.screen_target(Some(&name.name));
                self.store_name(name);
            }
        }
    }

    fn unpack(&mut self, parts: Vec<Option<PatternPart<'a>>>, rest: Option<PatternPart<'a>>) {
        self.emit(Op::Unpack { count: parts.len() as u32, star: rest.map(|_| parts.len() as u32) });
        for part in parts.into_iter().chain(rest.map(Some)) {
            match part {
                Some(part) => self.fill(part),
                None => self.emit_all([Op::Pop]),
            }
        }
    }

    /// Each part has its key, or else the name that stands for one.
    fn take_apart(
        &mut self,
        parts: Vec<(Result<&'a PropertyKey<'a>, &str>, PatternPart<'a>)>,
        rest: Option<PatternPart<'a>>,
    ) {
        let (source, mut taken) = (self.stash(), Vec::new());
        for (key, part) in parts {
            self.emit(Op::Load(source));
            match key {
                Ok(key) => drop(self.key(key)),
                Err(name) => self.push_text(name),
            }
            if rest.is_some() {
                self.emit(Op::Copy(0));
                taken.push(Op::Load(self.stash()));
            }
            self.emit(Op::Item);
            self.fill(part);
        }
        if let Some(rest) = rest {
            let count = taken.len() as u32;
            self.emit_all([Op::Load(source)].into_iter().chain(taken).chain([Op::Build(Kind::List, count)]));
            self.pass_to("$without", 2);
            self.fill(rest);
        }
    }
}
