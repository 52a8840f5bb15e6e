//! Functions. The first slot of each is its `this`, and the first item of each function object is its name.

use oxc_ast::ast::*;

use super::scope::Local;
use super::{FileCompiler, ModuleFormat};
use crate::javascript::names::traits;
use crate::vm::bytecode::{CodeId, Emit, Op, Signature, Slot};
use crate::vm::values::Value;

impl<'a> FileCompiler<'_, '_, 'a> {
    /// Pushes a value that will be kept under `name`. A function is called by that name, and has it if it `is_named`.
    pub(super) fn definition(&mut self, value: &'a Expression<'a>, name: &str, is_named: bool) {
        let own = if is_named { name } else { "" };
        match value.get_inner_expression() {
            Expression::FunctionExpression(function) => {
                let Some(id) = &function.id else { return self.plain_function(function, name, own) };
                let slot = self.declare(Local::Symbol(id.symbol_id()));
                self.emit(Op::Renew(slot));
                self.plain_function(function, if name.is_empty() { &id.name } else { name }, &id.name);
                self.emit_all([Op::Copy(0), Op::Store(slot)]);
            }
            Expression::ArrowFunctionExpression(arrow) => self.at(arrow.span, |unit| unit.arrow(arrow, name, own)),
            Expression::ClassExpression(class) => self.class(class, name),
            _ => self.expression(value),
        }
    }

    pub(super) fn function_declaration(&mut self, function: &'a Function<'a>) {
        if let (Some(id), Some(_)) = (&function.id, &function.body) {
            self.plain_function(function, &id.name, &id.name);
            self.initialise(id);
        }
    }

    /// One that uses `this` is given its prototype at once, so that making an instance changes nothing.
    pub(super) fn plain_function(&mut self, function: &'a Function<'a>, name: &str, own: &str) {
        let constructs = !function.generator && !function.r#async;
        self.function(function, [name, own], u8::from(constructs) * traits::CONSTRUCTS, |_| {});
        if constructs && self.spelling(function).contains("this") && !name.starts_with('$') {
            self.pass_to("$class", 1);
        }
    }

    pub(super) fn method(&mut self, function: &'a Function<'a>, name: &str) {
        self.function(function, [name; 2], 0, |_| {});
    }

    /// The stack holds the owner and the key, and is left with the owner.
    pub(super) fn accessor(&mut self, function: &'a Function<'a>, name: &str, is_getter: bool, is_hidden: bool) {
        self.shared.program.getters.push(name.into());
        self.method(function, name);
        self.emit_all([Op::Push(Value::None), Op::Bury((!is_getter).into()), Op::Push(Value::Bool(is_hidden))]);
        self.pass_to("$accessor", 5);
    }

    /// `prologue` comes between the parameters and the body.
    pub(super) fn function(
        &mut self,
        function: &'a Function<'a>,
        [name, own]: [&str; 2],
        traits: u8,
        prologue: impl FnOnce(&mut Self),
    ) {
        self.at(function.span, |unit| {
            unit.open_function(name, function.scope_id(), function.r#async);
            let code = &mut unit.scope().code;
            (code.is_generator, code.traits) = (code.is_generator || function.generator, code.traits | traits);
            unit.declare(Local::This);
            let reads_arguments = unit.format != ModuleFormat::Library && unit.spelling(function).contains("arguments");
            unit.parameters(&function.params, function.scope_id(), reads_arguments);
            if function.generator && function.r#async {
                unit.scope().code.is_generator = false;
                unit.unsupported("an async generator");
            }
            // Outside strict mode, assigning to a parameter changes `arguments` too.
            let symbols = function.params.items.iter().filter_map(|it| it.pattern.get_binding_identifier());
            let is_assigned = symbols.into_iter().any(|name| unit.scoping.symbol_is_mutated(name.symbol_id()));
            let text = unit.spelling(function).replace("arguments.length", "");
            let is_assigned = is_assigned
                || text.split("arguments[").skip(1).any(|it| {
                    it.split_once(']').is_some_and(|(_, rest)| {
                        rest.trim_start().starts_with('=') && !rest.trim_start().starts_with("==")
                    })
                });
            if reads_arguments
                && is_assigned
                && text.contains("arguments")
                && unit.scope().code.traits & traits::STRICT == 0
            {
                unit.unsupported("reading `arguments` where a parameter is assigned");
            }
            prologue(unit);
            function.body.iter().for_each(|body| unit.statements(&body.statements));
            unit.make_function(own);
        });
    }

    fn arrow(&mut self, arrow: &'a ArrowFunctionExpression<'a>, name: &str, own: &str) {
        self.open_function(name, arrow.scope_id(), arrow.r#async);
        self.new_slot("");
        self.parameters(&arrow.params, arrow.scope_id(), false);
        match &arrow.body {
            ArrowFunctionBody::FunctionBody(body) => self.statements(&body.statements),
            result => {
                self.optional(result.as_expression());
                self.emit(Op::Return);
            }
        }
        self.make_function(own);
    }

    /// An async function is a generator of what it awaits.
    pub(super) fn open_function(&mut self, name: &str, id: oxc_semantic::ScopeId, is_async: bool) {
        if is_async {
            self.shared.builtin("Promise");
        }
        self.open_scope(if name.is_empty() { "<anonymous>" } else { name }, id);
        let code = &mut self.scope().code;
        (code.is_generator, code.is_coroutine) = (is_async, is_async);
        code.is_special = ["constructor", "toString", "valueOf"].contains(&name);
    }

    /// The signature's `positional` counts `this` and the parameters that a call can't do without.
    fn parameters(&mut self, parameters: &'a FormalParameters<'a>, id: oxc_semantic::ScopeId, reads_arguments: bool) {
        let plain = parameters.items.iter().map(|it| (&it.pattern, it.initializer.as_deref()));
        let all = Vec::from_iter(plain.chain(parameters.rest.iter().map(|rest| (&rest.rest.argument, None))));
        let slots = Vec::from_iter(all.iter().map(|(pattern, _)| match pattern {
            BindingPattern::BindingIdentifier(name) => self.declare(Local::Symbol(name.symbol_id())),
            _ => self.new_slot(""),
        }));
        if reads_arguments {
            self.declare(Local::Arguments);
        }
        let named = 1 + parameters.items.len();
        // Older code gives a parameter its default in the body.
        let body = &self.text[parameters.span.end as usize
            ..self.shared.program.spans[self.site.0 as usize].bytes.end.max(parameters.span.end as usize)];
        let is_required = |it: &FormalParameter| {
            let name = it.pattern.get_identifier_name().map_or("", |name| name.as_str());
            let tests = [
                "@ ||",
                "@ ??",
                "@||",
                " = @ ? ",
                "@?.",
                "(!@)",
                "if (@)",
                "typeof @",
                "@ === undefined",
                "@ !== undefined",
                "@ == null",
                "@ != null",
            ];
            it.initializer.is_none()
                && !it.optional
                && body.contains(name)
                && !tests.iter().any(|test| body.contains(&test.replace('@', name)))
        };
        let positional = 1 + parameters.items.iter().rposition(is_required).map_or(0, |last| last + 1);
        self.scope().code.signature = Signature {
            named,
            positional,
            has_rest: parameters.rest.is_some(),
            has_keywords: reads_arguments,
            positional_only: 0,
        };
        self.enter(id);
        for ((pattern, default), slot) in all.into_iter().zip(slots) {
            if default.is_some() || !pattern.is_binding_identifier() {
                self.emit(Op::Load(slot));
                self.or_default(default);
                self.bind(pattern);
            }
        }
    }

    /// Closes the scope, and pushes its function.
    pub(super) fn make_function(&mut self, name: &str) {
        let named = self.scope().code.signature.named;
        let (code, captured): (CodeId, Vec<Slot>) = self.close_scope();
        self.push_text(name);
        let parts =
            std::iter::repeat_n(Op::Push(Value::Unbound), named - 1).chain(captured.into_iter().map(Op::LoadRaw));
        self.emit_all(parts.chain([Op::MakeFunction(code)]));
    }
}
