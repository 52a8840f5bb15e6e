//! Members, calls and optional chains.

use oxc_ast::ast::*;

use super::scope::Local;
use super::{FileCompiler, ModuleFormat};
use crate::javascript::names;
use crate::vm::bytecode::{Emit, Op, Relation};
use crate::vm::machine::REACHES_ANYTHING;
use crate::vm::values::{Kind, Str, Value};

/// Whether it is a name, or names joined by dots, so that reading it twice is the same as once.
pub(super) fn is_path(expression: &Expression) -> bool {
    match expression.get_inner_expression() {
        Expression::Identifier(_) | Expression::ThisExpression(_) => true,
        Expression::StaticMemberExpression(member) => !member.optional && is_path(&member.object),
        Expression::PrivateFieldExpression(member) => !member.optional && is_path(&member.object),
        _ => false,
    }
}

impl<'a> FileCompiler<'_, '_, 'a> {
    /// The name of a member that is not computed.
    pub(super) fn member_name(&mut self, member: &MemberExpression) -> Option<Str> {
        match member {
            MemberExpression::StaticMemberExpression(member) => Some(self.intern(&member.property.name)),
            MemberExpression::PrivateFieldExpression(member) => {
                let name = self.private_name(&member.field);
                Some(self.intern(&name))
            }
            MemberExpression::ComputedMemberExpression(_) => None,
        }
    }

    pub(super) fn push_key(&mut self, member: &'a MemberExpression<'a>) {
        match (self.member_name(member), member) {
            (_, MemberExpression::ComputedMemberExpression(computed)) => self.expression(&computed.expression),
            (name, _) => self.emit_all([Op::Push(name.map_or(Value::None, Value::Str))]),
        }
    }

    /// Replaces the owner on top of the stack by its member.
    fn select(&mut self, member: &'a MemberExpression<'a>) {
        let op = self.member_name(member).map_or(Op::Item, Op::Attribute);
        if let Op::Item = op {
            self.push_key(member);
        }
        self.emit(op);
    }

    pub(super) fn member(&mut self, member: &'a MemberExpression<'a>) {
        if self.is_printing(member) {
            return self.push_helper("$dealLine");
        }
        if matches!(member.object(), Expression::Identifier(name) if self.is_free(name, "require"))
            && member.static_property_name() != Some("main")
        {
            self.refuse(&format!("this member of `require` is not supported, and {REACHES_ANYTHING}"));
        }
        if member.object().is_super() {
            self.push_helper("$inherited");
            self.push_inherited();
            self.push_key(member);
            self.push_this();
            return self.emit_call(3);
        }
        self.owner(member);
        match self.distance_from_end(member) {
            Some(back) => {
                self.push_number(back);
                self.pass_to("$fromEnd", 2);
            }
            None => self.select(member),
        }
    }

    /// The `n` of `items[items.length - n]`.
    fn distance_from_end(&self, member: &MemberExpression) -> Option<f64> {
        let MemberExpression::ComputedMemberExpression(item) = member else { return None };
        let Expression::BinaryExpression(index) = &item.expression else { return None };
        let Expression::NumericLiteral(back) = &index.right else { return None };
        let is_length = self.spelling(&index.left).strip_suffix(".length") == Some(self.spelling(&item.object));
        let is_fit = is_length && index.operator == BinaryOperator::Subtraction && is_path(&item.object);
        Some(back.value).filter(|back| is_fit && back.fract() == 0.0 && (1.0..64.0).contains(back))
    }

    fn owner(&mut self, member: &'a MemberExpression<'a>) {
        self.owner_of_member(member.object());
        if member.optional() {
            self.go_on_if_present();
        }
    }

    /// Where `super` looks for a member.
    fn push_inherited(&mut self) {
        let Some(parent) =
            self.slot_of(Local::Parent).filter(|_| self.classes.last().is_some_and(|it| it.heritage.is_some()))
        else {
            return self.unsupported("`super` outside a class that extends another");
        };
        self.emit(Op::Load(parent));
        if !self.scope().is_static {
            self.emit(Op::Attribute(names::PROTOTYPE));
        }
    }

    /// The rest of the chain in hand is passed over if the top value is `null` or `undefined`.
    fn go_on_if_present(&mut self) {
        let held = self.stash();
        self.emit_all([Op::Load(held), Op::Push(Value::None), Op::Compare(Relation::IsNot)]);
        let branch = self.begin_branch(true);
        self.chain.push(branch);
        self.emit(Op::Load(held));
    }

    pub(super) fn optional_chain(
        &mut self,
        chain: &'a ChainExpression<'a>,
        last: fn(&mut Self, &'a MemberExpression<'a>),
    ) {
        let outer = std::mem::take(&mut self.chain);
        match &chain.expression {
            ChainElement::CallExpression(call) => self.call(call),
            ChainElement::TSNonNullExpression(inner) => self.expression(&inner.expression),
            member => last(self, member.to_member_expression()),
        }
        for mut branch in std::mem::replace(&mut self.chain, outer).into_iter().rev() {
            self.begin_else(&mut branch);
            self.optional(None);
            self.end_branch(branch);
        }
    }

    pub(super) fn call(&mut self, call: &'a CallExpression<'a>) {
        let (callee, arguments) = (call.callee.get_inner_expression(), &call.arguments[..]);
        if self.intrinsic(callee, arguments) {
            return;
        }
        self.note_call(callee, arguments);
        let has_spread = arguments.iter().any(Argument::is_spread);
        match callee.as_member_expression().filter(|member| !self.is_printing(member)) {
            None if callee.is_super() => self.construct_parent(|unit| unit.call_with("$super", 2, arguments)),
            None => {
                self.expression(callee);
                if call.optional {
                    self.go_on_if_present();
                }
                if has_spread {
                    self.optional(None);
                    self.spread_arguments(0, arguments);
                } else {
                    self.arguments(arguments);
                    self.emit_call(arguments.len() as u32);
                }
            }
            Some(member) if member.object().is_super() => {
                self.push_inherited();
                self.select(member);
                self.push_this();
                self.call_with("$call", 2, arguments);
            }
            Some(member) => {
                self.owner(member);
                self.before_method(member);
                match self.member_name(member).filter(|_| !has_spread && !call.optional) {
                    Some(name) => {
                        self.arguments(arguments);
                        self.emit(Op::CallMethod { name, count: arguments.len() as u32, keywords: 0 });
                    }
                    None => {
                        let receiver = self.stash();
                        self.emit(Op::Load(receiver));
                        self.select(member);
                        if call.optional {
                            self.go_on_if_present();
                        }
                        self.emit(Op::Load(receiver));
                        self.call_with("$call", 2, arguments);
                    }
                }
            }
        }
    }

    fn arguments(&mut self, arguments: &'a [Argument<'a>]) {
        for argument in arguments.iter().filter_map(Argument::as_expression) {
            self.expression(argument);
            self.after_argument(argument);
        }
    }

    /// Calls a helper with the top `count` values and then `arguments`.
    fn call_with(&mut self, helper: &str, count: u8, arguments: &'a [Argument<'a>]) {
        self.push_helper(helper);
        self.emit(Op::Bury(count));
        if arguments.iter().any(Argument::is_spread) {
            self.emit_all([Op::Push(Value::None), Op::Bury(count)]);
            return self.spread_arguments(count.into(), arguments);
        }
        self.arguments(arguments);
        self.emit_call(u32::from(count) + arguments.len() as u32);
    }

    /// The stack holds a function, its `this` and its first `count` arguments.
    fn spread_arguments(&mut self, count: u32, arguments: &'a [Argument<'a>]) {
        self.emit(Op::Build(Kind::List, count));
        for argument in arguments {
            if let Argument::SpreadElement(spread) = argument {
                self.spread(spread);
            } else {
                self.arguments(std::slice::from_ref(argument));
                self.emit(Op::Append);
            }
        }
        self.emit(Op::CallSpread);
    }

    pub(super) fn construction(&mut self, new: &'a NewExpression<'a>) {
        self.note_call(new.callee.get_inner_expression(), &new.arguments);
        self.expression(&new.callee);
        self.call_with("$new", 1, &new.arguments);
    }

    /// Compiles a call that means something to the compiler. False if it is no such call.
    fn intrinsic(&mut self, callee: &Expression, arguments: &'a [Argument<'a>]) -> bool {
        let Expression::Identifier(name) = callee else { return false };
        let is_own = matches!(self.format, ModuleFormat::Library | ModuleFormat::Driver);
        match (name.name.as_str(), arguments) {
            _ if self.symbol_of(name).is_some() => return false,
            ("require", _) => self.require(arguments.first().and_then(Argument::as_expression), true),
            ("$deal", [symbol]) if is_own => {
                self.optional(symbol.as_expression());
                self.emit(Op::Deal);
            }
            ("$script", [Argument::BooleanLiteral(is_from_top)]) if is_own => self.run_script(is_from_top.value),
            _ => return false,
        }
        true
    }

    /// Outside an async function, the jobs are run until the promise is settled.
    pub(super) fn wait_for(&mut self, promise: impl FnOnce(&mut Self)) {
        promise(self);
        let is_inside = self.scope().code.is_coroutine;
        if is_inside {
            self.emit(Op::Yield);
        }
        self.pass_to(if is_inside { "$unwrap" } else { "$awaited" }, 1);
    }

    pub(super) fn give_way(&mut self, item: &'a YieldExpression<'a>) {
        if self.scope().blocks.iter().any(|block| block.cleanup.is_some()) {
            self.unsupported("`yield` inside a block that has a `finally`");
        }
        self.optional(item.argument.as_ref());
        if !item.delegate {
            return self.emit_all([Op::Yield]);
        }
        self.emit(Op::Iterate);
        self.yield_each(|unit| unit.unsupported("sending a value through `yield*`"));
    }
}
