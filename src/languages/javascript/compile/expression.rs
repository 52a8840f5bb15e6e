//! Expressions. Each leaves one value on the stack.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::scope::VariableHome;
use super::{FileCompiler, ModuleFormat};
use crate::javascript::names::WINDOW;
use crate::javascript::semantics::number;
use crate::javascript::syntax::meant;
use crate::vm::bytecode::{Arithmetic, Emit, Op, Relation, Unary};
use crate::vm::values::{Exact, Kind, Value};

/// `None` for `instanceof`.
pub(super) fn instruction(operator: BinaryOperator) -> Option<Op> {
    use {Arithmetic::*, BinaryOperator as Js, Relation::*};
    Some(match operator {
        Js::Equality => Op::Compare(Is),
        Js::Inequality => Op::Compare(IsNot),
        Js::StrictEquality => Op::Compare(Eq),
        Js::StrictInequality => Op::Compare(NotEq),
        Js::LessThan => Op::Compare(Lt),
        Js::LessEqualThan => Op::Compare(LtE),
        Js::GreaterThan => Op::Compare(Gt),
        Js::GreaterEqualThan => Op::Compare(GtE),
        Js::In => Op::Compare(In),
        Js::Addition => Op::Binary(Add),
        Js::Subtraction => Op::Binary(Sub),
        Js::Multiplication => Op::Binary(Mult),
        Js::Division => Op::Binary(Div),
        Js::Remainder => Op::Binary(Mod),
        Js::Exponential => Op::Binary(Pow),
        Js::ShiftLeft => Op::Binary(LShift),
        Js::ShiftRight => Op::Binary(RShift),
        Js::ShiftRightZeroFill => Op::Binary(MatMult),
        Js::BitwiseOR => Op::Binary(BitOr),
        Js::BitwiseXOR => Op::Binary(BitXor),
        Js::BitwiseAnd => Op::Binary(BitAnd),
        Js::Instanceof => return None,
    })
}

impl<'a> FileCompiler<'_, '_, 'a> {
    pub(super) fn optional(&mut self, expression: Option<&'a Expression<'a>>) {
        match expression {
            Some(expression) => self.expression(expression),
            None => self.emit_all([Op::Push(Value::None)]),
        }
    }

    /// Evaluates an expression for its effects alone.
    pub(super) fn effect(&mut self, expression: &'a Expression<'a>) {
        match expression {
            Expression::AssignmentExpression(it) => self.at(it.span, |unit| unit.assignment(it, false)),
            Expression::UpdateExpression(it) => self.at(it.span, |unit| unit.update(it, false)),
            Expression::SequenceExpression(all) => all.expressions.iter().for_each(|part| self.effect(part)),
            _ => {
                self.expression(expression);
                self.emit(Op::Pop);
            }
        }
    }

    pub(super) fn expression(&mut self, expression: &'a Expression<'a>) {
        let expression = expression.get_inner_expression();
        self.at(expression.span(), |unit| {
            unit.unwatched(expression);
            unit.after_reading(expression);
        });
    }

    fn unwatched(&mut self, expression: &'a Expression<'a>) {
        match expression {
            Expression::Identifier(name) => {
                let variable = self.variable(name);
                self.load(variable);
            }
            Expression::NumericLiteral(literal) => self.push_number(literal.value),
            Expression::StringLiteral(text) if text.lone_surrogates => self.unmodelled("half of a character"),
            Expression::StringLiteral(text) => self.push_text(&text.value),
            Expression::BooleanLiteral(truth) => self.emit_all([Op::Push(Value::Bool(truth.value))]),
            Expression::NullLiteral(_) => self.emit_all([Op::Push(Value::Null)]),
            Expression::TemplateLiteral(template) => self.template(template),
            Expression::ThisExpression(_) => self.push_this(),
            Expression::ArrayExpression(array) => self.array(array),
            Expression::ObjectExpression(object) => self.object(object, None),
            Expression::FunctionExpression(_)
            | Expression::ArrowFunctionExpression(_)
            | Expression::ClassExpression(_) => {
                self.definition(expression, "", true);
            }
            Expression::AssignmentExpression(assignment) => self.assignment(assignment, true),
            Expression::UpdateExpression(update) => self.update(update, true),
            Expression::UnaryExpression(unary) => self.unary(unary),
            Expression::BinaryExpression(both) => {
                self.expression(&both.left);
                self.expression(&both.right);
                match instruction(both.operator) {
                    Some(op) => self.emit_all([op]),
                    None => self.pass_to("$instanceOf", 2),
                }
            }
            Expression::LogicalExpression(both) => {
                self.expression(&both.left);
                self.or_else(both.operator, |unit| unit.expression(&both.right));
            }
            Expression::ConditionalExpression(choice) => {
                self.expression(&choice.test);
                self.either(
                    true,
                    |unit| unit.expression(&choice.consequent),
                    |unit| unit.expression(&choice.alternate),
                );
            }
            Expression::SequenceExpression(all) => {
                all.expressions.iter().take(all.expressions.len() - 1).for_each(|part| self.effect(part));
                self.optional(all.expressions.last());
            }
            Expression::CallExpression(call) => self.call(call),
            Expression::NewExpression(new) => self.construction(new),
            Expression::ChainExpression(chain) => self.optional_chain(chain, Self::member),
            Expression::AwaitExpression(waiting) => self.wait_for(|unit| unit.expression(&waiting.argument)),
            Expression::YieldExpression(item) => self.give_way(item),
            Expression::RegExpLiteral(_) => self.unmodelled("a regular expression"),
            Expression::BigIntLiteral(_) => self.unmodelled("a BigInt"),
            Expression::ImportExpression(import) => {
                self.require(Some(&import.source), false);
                self.pass_to("$promised", 1);
            }
            Expression::ImportMeta(_) => self.foreign("import.meta"),
            Expression::NewTarget(_) => self.unmodelled("`new.target`"),
            _ if let Some(member) = expression.as_member_expression() => self.member(member),
            _ => self.unsupported("this expression"),
        }
    }

    pub(super) fn push_number(&mut self, double: f64) {
        let constants = &mut self.shared.program.constants;
        let value = match number(double) {
            whole @ Value::Int(_) => whole,
            _ => Value::Float(meant(double).map_or(Exact::ROUNDED, |meant| constants.keep(meant)), double),
        };
        self.emit(Op::Push(value));
    }

    pub(super) fn foreign(&mut self, name: &str) {
        let name = self.intern(name);
        self.emit(Op::Foreign(name));
    }

    /// A value that is harmless until a deal depends on it.
    fn unmodelled(&mut self, what: &str) {
        self.push_text(&format!(
            "{what} is not supported\nwrite the randomiser without it, in a small file of its own"
        ));
        self.pass_to("$unmodelled", 1);
    }

    /// Pops a test, and runs one of two arms.
    pub(super) fn either(&mut self, gives_value: bool, first: impl FnOnce(&mut Self), second: impl FnOnce(&mut Self)) {
        let mut branch = self.begin_branch(gives_value);
        first(self);
        self.begin_else(&mut branch);
        second(self);
        self.end_branch(branch);
    }

    /// Replaces the top value by what `other` pushes, if the operator says so.
    pub(super) fn or_else(&mut self, operator: LogicalOperator, other: impl FnOnce(&mut Self)) {
        if operator.is_coalesce() {
            return self.unless_missing(Relation::Is, other);
        }
        let exit = self.emit(Op::Shortcut { on: operator.is_or(), end: 0 });
        other(self);
        self.land([exit]);
    }

    /// Replaces the top value by what `other` pushes, if it equals `undefined` in this way.
    pub(super) fn unless_missing(&mut self, equality: Relation, other: impl FnOnce(&mut Self)) {
        let held = self.stash();
        self.emit_all([Op::Load(held), Op::Push(Value::None), Op::Compare(equality)]);
        self.either(true, other, |unit| unit.emit_all([Op::Load(held)]));
    }

    fn template(&mut self, template: &'a TemplateLiteral<'a>) {
        let mut count = 0;
        for (place, quasi) in template.quasis.iter().enumerate() {
            if let Some(text) = quasi.value.cooked.as_ref().filter(|text| !text.is_empty()) {
                self.push_text(text);
                count += 1;
            }
            if let Some(part) = template.expressions.get(place) {
                self.expression(part);
                self.emit_all([Op::Push(Value::None), Op::Format { repr: false }]);
                count += 1;
            }
        }
        self.emit(Op::Concatenate(count));
    }

    fn array(&mut self, array: &'a ArrayExpression<'a>) {
        let plain = array.elements.iter().take_while(|element| !element.is_spread()).count();
        let push = |unit: &mut Self, element: &'a ArrayExpressionElement<'a>| match element.as_expression() {
            Some(item) => unit.expression(item),
            None => unit.emit_all([Op::Push(Value::Unbound)]),
        };
        array.elements[..plain].iter().for_each(|element| push(self, element));
        self.emit(Op::Build(Kind::List, plain as u32));
        for element in &array.elements[plain..] {
            if let ArrayExpressionElement::SpreadElement(spread) = element {
                self.spread(spread);
            } else {
                push(self, element);
                self.emit(Op::Append);
            }
        }
    }

    pub(super) fn spread(&mut self, spread: &'a SpreadElement<'a>) {
        self.expression(&spread.argument);
        self.emit(Op::Extend);
    }

    /// A setting may override a property of a top-level constant, whose name is the `path`.
    pub(super) fn object(&mut self, object: &'a ObjectExpression<'a>, path: Option<&str>) {
        let properties = || object.properties.iter().filter_map(|member| member.as_property());
        self.emit(Op::Build(Kind::Dict, 0));
        if properties().any(|property| property.value.get_inner_expression().is_function()) {
            self.emit(Op::Convert(Kind::Instance));
        }
        for member in &object.properties {
            let property = match member {
                ObjectPropertyKind::ObjectProperty(property) => property,
                ObjectPropertyKind::SpreadProperty(spread) => {
                    self.expression(&spread.argument);
                    self.pass_to("$assign", 2);
                    continue;
                }
            };
            let name = self.key(&property.key);
            if name == "__proto__" {
                self.unsupported("`__proto__`");
            }
            match (&property.value, path.filter(|_| !name.is_empty() && !property.shorthand)) {
                (Expression::FunctionExpression(method), _) if property.kind != PropertyKind::Init => {
                    self.accessor(method, &name, property.kind == PropertyKind::Get, false);
                    continue;
                }
                (Expression::FunctionExpression(method), _) if property.method => self.method(method, &name),
                (value, Some(path)) if !value.is_function() => self.constant(value, &format!("{path}.{name}")),
                (value, _) => self.definition(value, &name, true),
            }
            self.emit(Op::Insert);
        }
    }

    /// Pushes a key, and gives its name if that is written out.
    pub(super) fn key(&mut self, key: &'a PropertyKey<'a>) -> String {
        let name = match key {
            PropertyKey::StaticIdentifier(name) => name.name.to_string(),
            PropertyKey::PrivateIdentifier(name) => self.private_name(name),
            _ => {
                self.optional(key.as_expression());
                return key.static_name().unwrap_or_default().into();
            }
        };
        self.push_text(&name);
        name
    }

    fn unary(&mut self, unary: &'a UnaryExpression<'a>) {
        let operand = unary.argument.get_inner_expression();
        let op = match (unary.operator, operand) {
            (UnaryOperator::UnaryNegation, Expression::NumericLiteral(literal)) => {
                return self.push_number(-literal.value);
            }
            (UnaryOperator::BitwiseNot, Expression::UnaryExpression(inner))
                if inner.operator == UnaryOperator::BitwiseNot =>
            {
                self.expression(&inner.argument);
                return self.emit_all([Op::Push(Value::Int(0)), Op::Binary(Arithmetic::BitOr)]);
            }
            (UnaryOperator::Delete, _) => return self.delete(operand),
            (UnaryOperator::Void, _) => {
                self.effect(operand);
                return self.optional(None);
            }
            (UnaryOperator::Typeof, _) => return self.type_of(operand),
            (UnaryOperator::UnaryNegation, _) => Unary::USub,
            (UnaryOperator::UnaryPlus, _) => Unary::UAdd,
            (UnaryOperator::LogicalNot, _) => Unary::Not,
            (UnaryOperator::BitwiseNot, _) => Unary::Invert,
        };
        self.expression(operand);
        self.emit(Op::Unary(op));
    }

    /// A global that is not there has the type `undefined`.
    fn type_of(&mut self, operand: &'a Expression<'a>) {
        match operand {
            // A module may be meant for a browser or for Node.
            Expression::Identifier(name)
                if self.is_free(name, "window") && self.format != ModuleFormat::Script && !self.shared.is_page() =>
            {
                self.foreign("window")
            }
            Expression::Identifier(name)
                if let VariableHome::Global(global) = self.variable(name)
                    && self.shared.program.globals[global as usize].module == WINDOW =>
            {
                self.push_text(&name.name);
                self.pass_to("$typeofGlobal", 1);
            }
            _ => self.expression(operand),
        }
        self.pass_to("$typeof", 1);
    }
}
