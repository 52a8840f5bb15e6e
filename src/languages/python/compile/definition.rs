//! Functions, lambdas and classes.

use ruff_python_ast::{self as ast, Parameters};

use super::Compiler;
use super::scope::ScopeKind;
use crate::python::names;
use crate::python::syntax::Bindings;
use crate::vm::bytecode::{CodeId, Emit, Op, Signature, Slot};
use crate::vm::values::{Kind, Value};

impl Compiler<'_> {
    pub(super) fn function_definition(&mut self, def: &ast::StmtFunctionDef) {
        let text = &self.program.sources[self.unit.source].text;
        if def.decorator_list.iter().any(|decorator| text[decorator.range].contains("property")) {
            self.program.getters.push(def.name.to_string());
        }
        self.decorated(&def.name, &def.decorator_list, |compiler| {
            compiler.defaults(Some(&def.parameters));
            compiler.open_function(&def.name, Some(&def.parameters), &Bindings::of_body(&def.body));
            // Nothing ever waits, so a coroutine is a generator that ends without yielding.
            let code = &mut compiler.scope().code;
            code.is_coroutine = def.is_async && !code.is_generator;
            code.is_generator |= def.is_async;
            compiler.block(&def.body);
            let function = compiler.close_scope();
            compiler.make_function(function);
        });
    }

    pub(super) fn lambda(&mut self, lambda: &ast::ExprLambda) {
        self.defaults(lambda.parameters.as_deref());
        self.open_function("<lambda>", lambda.parameters.as_deref(), &Bindings::of_expression(&lambda.body));
        self.operation(&[&lambda.body], Op::Return);
        let function = self.close_scope();
        self.make_function(function);
    }

    fn decorated(&mut self, name: &str, decorators: &[ast::Decorator], define: impl FnOnce(&mut Self)) {
        for decorator in decorators {
            self.expression(&decorator.expression);
        }
        define(self);
        for _ in decorators {
            self.emit_call(1);
        }
        self.store_name(name);
    }

    fn defaults(&mut self, parameters: Option<&Parameters>) {
        for parameter in parameters.into_iter().flat_map(Parameters::iter_non_variadic_params) {
            match &parameter.default {
                Some(default) => self.expression(default),
                None => drop(self.emit(Op::Push(Value::Unbound))),
            }
        }
    }

    pub(super) fn open_function(&mut self, name: &str, parameters: Option<&Parameters>, bindings: &Bindings) {
        self.open_scope(ScopeKind::Function, name);
        if let Some(all) = parameters {
            let named = all.iter_non_variadic_params().map(|parameter| &parameter.parameter);
            for parameter in named.chain(all.vararg.as_deref()).chain(all.kwarg.as_deref()) {
                let slot = self.new_slot(&parameter.name);
                self.scope().locals.insert(parameter.name.to_string(), slot);
            }
            let positional = all.posonlyargs.len() + all.args.len();
            self.scope().code.signature = Signature {
                positional_only: all.posonlyargs.len(),
                positional,
                named: positional + all.kwonlyargs.len(),
                has_rest: all.vararg.is_some(),
                has_keywords: all.kwarg.is_some(),
            };
        }
        self.declare(bindings);
    }

    /// The defaults must be on the stack.
    pub(super) fn make_function(&mut self, (code, captured): (CodeId, Vec<Slot>)) {
        self.emit_all(captured.into_iter().map(Op::LoadRaw).chain([Op::MakeFunction(code)]));
    }

    /// The body is a function from the bases to the class. The built-in `_finish_class` then runs the hooks.
    pub(super) fn class_definition(&mut self, def: &ast::StmtClassDef) {
        self.decorated(&def.name, &def.decorator_list, |compiler| {
            compiler.push_builtin("_finish_class");
            compiler.emit(Op::Push(Value::Unbound));
            compiler.class_body(def);
            compiler.collection(Kind::Tuple, def.arguments.as_ref().map_or(&[], |arguments| &arguments.args));
            compiler.emit_call(1);
            compiler.keyword_dict(def.arguments.as_ref().map_or(&[], |arguments| &arguments.keywords));
            compiler.emit_call(2);
        });
    }

    fn class_body(&mut self, def: &ast::StmtClassDef) {
        self.open_scope(ScopeKind::Class, &def.name);
        let (bases, class) = (self.new_slot(""), self.new_slot("__class__"));
        let scope = self.scope();
        scope.code.signature = Signature { positional: 1, named: 1, ..Signature::default() };
        scope.inner.push(("__class__".into(), class));
        scope.declared_global = Bindings::of_body(&def.body).globals;
        self.block(&def.body);

        self.push_text(&def.name);
        self.emit(Op::Load(bases));
        let members = self.scope().locals.clone();
        for (name, &slot) in &members {
            let name = self.attribute_name(name);
            self.emit_all([Op::Push(Value::Str(name)), Op::LoadRaw(slot)]);
        }
        self.emit_all([Op::Push(Value::Str(names::ANNOTATIONS)), Op::Build(Kind::Dict, 0)]);
        for (name, is_init_only) in std::mem::take(&mut self.scope().annotations) {
            self.push_text(&name);
            self.emit_all([Op::Push(Value::Bool(is_init_only)), Op::Insert]);
        }
        self.emit_all([Op::MakeClass(members.len() as u32 + 1), Op::Copy(0), Op::Store(class), Op::Return]);
        let body = self.close_scope();
        self.make_function(body);
    }
}
