//! Notes what each code changes, for when it is not run and its effects must be feared.

use oxc_ast::ast::*;

use super::FileCompiler;
use super::scope::VariableHome as Place;
use crate::languages::has_word;
use crate::vm::bytecode::{self, ANY_POSITION, ArgumentPositions, Emit, Variable};
use crate::vm::values::Str;

/// The methods that change a built-in container or an iterator.
const CHANGING_METHODS: &str = "push pop shift unshift splice sort reverse fill copyWithin set add delete clear next";
/// The library's functions that change their first argument, under names that the text doesn't show.
const CHANGING_FUNCTIONS: &str = "assign defineProperty defineProperties setPrototypeOf freeze";
/// The methods that call a function with the items of their receiver.
const VISITING_METHODS: &str = "forEach map filter some every find findIndex reduce flatMap call apply";
/// The methods and functions that leave their receiver and their arguments as they are.
const READING: &str = "log floor ceil round min max abs includes indexOf slice concat join keys values entries has get \
    stringify isArray String Number parseInt";

impl<'a> FileCompiler<'_, '_, 'a> {
    pub(super) fn note_fresh(&mut self, name: &BindingIdentifier, value: &Expression) {
        let is_new = matches!(value, Expression::ArrayExpression(_) | Expression::ObjectExpression(_));
        if let (true, Place::Slot(slot)) =
            (is_new && self.is_settled(name.symbol_id()), self.declared(name.symbol_id()))
        {
            self.scope().fresh.push(slot);
        }
    }

    /// The variable or the attribute that holds what `expression` gives, or the container that it is an item of.
    fn holder(&mut self, expression: &Expression) -> Option<Variable> {
        match expression.get_inner_expression() {
            Expression::ComputedMemberExpression(item) => self.holder(&item.object),
            Expression::Identifier(name) => match self.variable(name) {
                Place::Global(global) => Some(Variable::Global(global)),
                Place::Slot(slot) => {
                    let is_parameter = (1..self.scope().code.signature.named.min(ArgumentPositions::BITS as usize))
                        .contains(&(slot as usize));
                    Some(Variable::Parameter(if is_parameter { 1 << (slot - 1) } else { ANY_POSITION }))
                }
                Place::Constant(_) => None,
            },
            other => self.member_name(other.as_member_expression()?).map(Variable::Attribute),
        }
    }

    fn is_fresh(&mut self, expression: &Expression) -> bool {
        let Expression::Identifier(name) = expression else { return false };
        matches!(self.variable(name), Place::Slot(slot) if self.scope().fresh.contains(&slot))
    }

    /// Records that the code might change the object that `exposed` gives.
    fn note_exposure(&mut self, mut exposed: &Expression) {
        while let Some(member) = exposed.get_inner_expression().as_member_expression() {
            exposed = member.object();
        }
        match self.holder(exposed) {
            Some(Variable::Global(global)) => self.scope().code.writes.exposed.push(global),
            _ => self.scope().code.writes.exposes_others = true,
        }
    }

    /// Records a change in place to the container that `changed` gives.
    fn note_change(&mut self, changed: &Expression) {
        if self.is_fresh(changed) {
            return;
        }
        self.note_exposure(changed);
        let (holder, code) = (self.holder(changed), &mut self.scope().code);
        code.acts = true;
        match holder {
            Some(Variable::Global(global)) => code.writes.globals.push(global),
            Some(Variable::Attribute(name)) => code.writes.attributes.push(name),
            Some(Variable::Parameter(positions)) => {
                (code.writes.through_locals, code.writes.parameters) = (true, code.writes.parameters | positions);
            }
            None => code.writes.any_attribute = true,
        }
    }

    /// Records that a property of `owner` is set. A constructor's own properties are nobody else's yet.
    pub(super) fn note_setting(&mut self, owner: &Expression, name: Option<Str>) {
        let Some(name) = name.filter(|&name| name != crate::javascript::names::LENGTH) else {
            return self.note_change(owner);
        };
        let code = &self.scopes[self.scopes.len() - 1].code;
        let is_constructor = code.name == "constructor" || code.name.starts_with(char::is_uppercase);
        if !self.is_fresh(owner) {
            self.note_exposure(owner);
            if !(is_constructor && matches!(owner, Expression::ThisExpression(_))) {
                let code = &mut self.scope().code;
                code.acts = true;
                code.writes.attributes.push(name);
            }
        }
    }

    pub(super) fn note_call(&mut self, callee: &Expression, arguments: &[Argument]) {
        let method = callee.as_member_expression();
        let name = match (callee, method) {
            (Expression::Identifier(name), _) => name.name.as_str(),
            (_, method) => method.and_then(MemberExpression::static_property_name).unwrap_or_default(),
        };
        let given = arguments
            .iter()
            .map(|it| if let Argument::SpreadElement(it) = it { &it.argument } else { it.to_expression() });
        if has_word(READING, name) && method.is_some() {
            return;
        }
        match (method.map(MemberExpression::object), given.clone().next()) {
            (Some(receiver), _) if has_word(CHANGING_METHODS, name) => self.note_change(receiver),
            (Some(_), Some(first)) if has_word(CHANGING_FUNCTIONS, name) => self.note_change(first),
            // As in `[].push.apply(all, more)`.
            (Some(borrowed), Some(first))
                if let Some(MemberExpression::StaticMemberExpression(it)) = borrowed.as_member_expression()
                    && has_word(CHANGING_METHODS, &it.property.name)
                    && ["call", "apply"].contains(&name) =>
            {
                self.note_change(first)
            }
            (Some(receiver), _) => self.note_exposure(receiver),
            _ => {}
        }
        // A function held in a variable may be any function.
        let is_local =
            method.is_none() && !matches!(self.holder(callee), Some(Variable::Global(_))) && !callee.is_super();
        let is_indirect = is_local || method.is_some_and(MemberExpression::is_computed);
        let is_visited = has_word(VISITING_METHODS, name) && !given.clone().all(|it| it.is_function());
        let code = &mut self.scope().code;
        code.acts |= is_indirect || is_visited;
        code.writes.calls_values |= is_indirect;
        code.writes.looks_up_attributes |= method.is_some_and(MemberExpression::is_computed);
        let is_shifted = arguments.iter().any(Argument::is_spread) || ["call", "apply", "bind"].contains(&name);
        for (place, argument) in given.enumerate() {
            let Some(passed) = self.holder(argument) else { continue };
            self.note_exposure(argument);
            let positions = 1u32.checked_shl(place as u32).filter(|_| !is_shifted).unwrap_or(ANY_POSITION);
            let callee = self.intern(name);
            self.scope().code.writes.arguments.push(bytecode::Argument { callee, is_indirect, positions, passed });
        }
        // A callback changes the items that it is given under the name of its own parameter.
        if let Some(receiver) =
            method.filter(|_| has_word(VISITING_METHODS, name)).and_then(|it| self.holder(it.object()))
        {
            let callee = self.intern("<anonymous>");
            self.scope().code.writes.arguments.push(bytecode::Argument {
                callee,
                is_indirect,
                positions: ANY_POSITION,
                passed: receiver,
            });
        }
    }
}
