//! The top level of a file, as statements that can each be run or left out.

use oxc_ast::ast::*;
use oxc_semantic::ScopeId;
use oxc_span::{GetSpan, Span};

use super::scope::{Local, VariableHome, is_hoisted};
use super::{FileCompiler, ModuleFormat};
use crate::javascript::names;
use crate::vm::bytecode::{self, CodeId, Emit, Op, Signature};
use crate::vm::values::Value;

/// A function round a whole game, inside which the entry's name is declared.
struct Wrapper<'a> {
    scope: ScopeId,
    parameters: &'a FormalParameters<'a>,
    body: &'a FunctionBody<'a>,
    /// Present if it is called at once. Otherwise it is called when the page has loaded.
    arguments: Option<&'a [Argument<'a>]>,
}

impl<'a> FileCompiler<'_, '_, 'a> {
    pub(super) fn add_statement(&mut self, span: Span, is_main_block: bool, work: impl FnOnce(&mut Self)) {
        self.at(span, |unit| {
            unit.open_scope("<module>", unit.global_scopes.last().map_or(unit.scoping.root_scope_id(), |&(id, _)| id));
            let outer = std::mem::replace(&mut unit.statement, unit.site);
            work(unit);
            unit.statement = outer;
            let (code, site) = (unit.close_scope().0, unit.site);
            match unit.file.and_then(|file| unit.shared.files[file].loader) {
                Some(_) => unit.waiting.push(code),
                None => unit.shared.program.statements.push(bytecode::Statement { code, site, is_main_block }),
            }
        });
    }

    pub(super) fn top_level(&mut self, tree: &'a Program<'a>, module: u16) {
        self.global_scopes.push((self.scoping.root_scope_id(), module));
        let is_main = self.file.is_some_and(|file| self.shared.files[file].is_main);
        let is_declared = |unit: &Self, scope| {
            unit.scoping.iter_bindings_in(scope).any(|it| unit.scoping.symbol_name(it) == unit.shared.wanted[0])
        };
        if is_main && (self.shared.visible.is_empty() || is_declared(self, self.scoping.root_scope_id())) {
            (self.shared.visible, self.shared.main) = (vec![module], (self.source, tree.span.end));
        }
        if self.format == ModuleFormat::CommonJs
            || is_main && self.format == ModuleFormat::Script && self.shared.may_export(self.file)
        {
            self.make_module_object();
        }
        self.declare_exports(&tree.body);
        self.link(&tree.body);
        self.hoist_globals(self.scoping.root_scope_id(), &tree.body);
        let wrapped =
            |(place, statement)| Some((place, self.wrapper_in(statement).filter(|it| is_declared(self, it.scope))?));
        let is_hidden = is_main && !is_declared(self, self.scoping.root_scope_id());
        let wrapper = tree.body.iter().enumerate().filter(|_| is_hidden).find_map(wrapped);
        for (place, statement) in tree.body.iter().enumerate() {
            match &wrapper {
                Some((own, wrapper)) if *own == place => wrapper.arguments.iter().for_each(|_| self.unwrap(wrapper)),
                _ => self.top_level_statement(statement),
            }
        }
        wrapper.iter().filter(|(_, it)| it.arguments.is_none()).for_each(|(_, wrapper)| self.unwrap(wrapper));
        if let Some(loader) = self.file.and_then(|file| self.shared.files[file].loader) {
            self.define_loader(loader);
        }
    }

    /// Makes the statements of a file that waits into one function.
    fn define_loader(&mut self, loader: u32) {
        let (statements, file) = (std::mem::take(&mut self.waiting), self.file.take());
        self.add_statement(Span::default(), false, |unit| {
            unit.open_scope("<loader>", unit.scoping.root_scope_id());
            unit.emit_all(
                statements
                    .into_iter()
                    .flat_map(|code| [Op::MakeFunction(code), Op::Call { count: 0, keywords: 0 }, Op::Pop]),
            );
            let code = unit.close_scope().0;
            unit.emit_all([Op::MakeFunction(code), Op::StoreGlobal(loader)]);
        });
        self.file = file;
    }

    fn make_module_object(&mut self) {
        let module = self.global_scopes[0].1;
        let [object, exports, require] =
            ["module", "exports", "require"].map(|name| self.shared.global_in(module, name));
        self.add_statement(Span::default(), false, |unit| {
            unit.pass_to("$newModule", 0);
            unit.emit_all([
                Op::Copy(0),
                Op::StoreGlobal(object),
                Op::Attribute(names::EXPORTS),
                Op::StoreGlobal(exports),
            ]);
            unit.push_helper("$require");
            unit.emit(Op::StoreGlobal(require));
        });
    }

    /// A `var` is there from the start, and so is a function.
    fn hoist_globals(&mut self, scope: ScopeId, statements: &'a [Statement<'a>]) {
        let mut symbols = Vec::from_iter(self.scoping.iter_bindings_in(scope));
        symbols.sort_unstable();
        let mut hoisted = Vec::new();
        for symbol in symbols {
            let (flags, count) = (self.scoping.symbol_flags(symbol), self.shared.program.globals.len() as u32);
            if flags.is_value()
                && !flags.is_ambient()
                && !flags.is_import()
                && let VariableHome::Global(global) = self.declared(symbol)
                && is_hoisted(flags)
                && self.shared.program.globals[global as usize].builtin.is_none()
            {
                // Another script may have given it a value.
                self.shared.program.globals[global as usize].initial = Value::None;
                hoisted.extend(
                    (global >= count && self.shared.is_script)
                        .then_some([Op::Push(Value::None), Op::StoreGlobal(global)]),
                );
            }
        }
        if !hoisted.is_empty() {
            self.add_statement(Span::default(), false, |unit| unit.emit_all(hoisted.concat()));
        }
        for statement in statements {
            let function = match statement {
                Statement::FunctionDeclaration(function) => function,
                Statement::ExportDeclaration(it)
                    if let Declaration::FunctionDeclaration(function) = &it.declaration =>
                {
                    function
                }
                Statement::ExportDefaultDeclaration(it)
                    if let ExportDefaultDeclarationKind::FunctionDeclaration(function) = &it.declaration =>
                {
                    function
                }
                _ => continue,
            };
            self.add_statement(function.span, false, |unit| unit.function_declaration(function));
        }
    }

    fn top_level_statement(&mut self, statement: &'a Statement<'a>) {
        let declaration = match statement {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            other => other.as_declaration(),
        };
        match (statement, declaration) {
            (_, Some(Declaration::VariableDeclaration(all))) if !all.declare && !all.kind.is_using() => {
                for one in &all.declarations {
                    let is_constant = self.format != ModuleFormat::Library;
                    self.add_statement(one.span, false, |unit| unit.declarator(one, all.kind.is_var(), is_constant));
                }
            }
            (_, Some(Declaration::FunctionDeclaration(_))) => {}
            (_, Some(declaration)) => self.add_statement(statement.span(), false, |unit| unit.declaration(declaration)),
            (Statement::ExportDefaultDeclaration(export), _) => self.export_default(export),
            (Statement::TSExportAssignment(export), _) => self.add_statement(export.span, false, |unit| {
                unit.expression(&export.expression);
                let module = unit.undeclared("module");
                unit.load(module);
                unit.emit(Op::SetAttribute(names::EXPORTS));
            }),
            (Statement::IfStatement(block), _) if self.asks_for_main(&block.test) => self.main_block(block),
            _ if statement.is_module_declaration() => {}
            _ => self.add_statement(statement.span(), false, |unit| unit.statement(statement)),
        }
    }

    fn asks_for_main(&self, test: &Expression) -> bool {
        let test = self.spelling(test).replace(|letter: char| letter.is_whitespace() || letter == '=', "");
        let last = test.rsplit("&&").next().unwrap_or_default();
        ["require.mainmodule", "modulerequire.main", "!module.parent", "import.meta.main"].contains(&last)
            && !test.contains("||")
    }

    /// What runs only when the file is run, and not imported. Only its set-up is taken, unless its deals are watched.
    fn main_block(&mut self, block: &'a IfStatement<'a>) {
        let is_main = self.file.is_some_and(|file| self.shared.files[file].is_main);
        if is_main && self.shared.is_script {
            return self.add_statement(block.span, false, |unit| unit.statement(&block.consequent));
        }
        if let Some(on_import) = &block.alternate {
            self.add_statement(block.span, false, |unit| unit.statement(on_import));
        }
        if is_main {
            let watch = self.shared.watch.take();
            self.add_statement(block.span, true, |unit| unit.statement(&block.consequent));
            self.shared.watch = watch;
        }
    }

    fn wrapper_in(&self, statement: &'a Statement<'a>) -> Option<Wrapper<'a>> {
        let Statement::ExpressionStatement(statement) = statement else { return None };
        let waits_for_page = |text: &str| {
            ["onload", "\"load\"", "'load'", "DOMContentLoaded", "ready"].iter().any(|it| text.contains(it))
        };
        let inner = if let Expression::UnaryExpression(it) = &statement.expression {
            &it.argument
        } else {
            &statement.expression
        };
        let (function, arguments) = match inner {
            Expression::CallExpression(call) if call.callee.is_function() => (&call.callee, Some(&call.arguments[..])),
            Expression::CallExpression(call)
                if let Expression::StaticMemberExpression(it) = &call.callee
                    && it.object.is_function() =>
            {
                (&it.object, Some(call.arguments.get(1..).filter(|_| it.property.name == "call")?))
            }
            Expression::CallExpression(call) => {
                let function = call.arguments.iter().filter_map(Argument::as_expression).find(|it| it.is_function())?;
                let before = &self.text[call.span.start as usize..function.span().start as usize];
                (Some(function).filter(|_| waits_for_page(before) || before == "$(")?, None)
            }
            Expression::AssignmentExpression(it) if waits_for_page(self.spelling(&it.left)) => (&it.right, None),
            _ => return None,
        };
        let (scope, parameters, body) = match function {
            Expression::FunctionExpression(it) if !it.generator => (it.scope_id(), &*it.params, &**it.body.as_ref()?),
            Expression::ArrowFunctionExpression(it) if let ArrowFunctionBody::FunctionBody(body) = &it.body => {
                (it.scope_id(), &*it.params, &**body)
            }
            _ => return None,
        };
        Some(Wrapper { scope, parameters, body, arguments })
    }

    /// Compiles the body of a wrapper as more of the top level, so that the entry can name what it declares.
    fn unwrap(&mut self, wrapper: &Wrapper<'a>) {
        let module = self.shared.new_module("wrapped", false);
        self.shared.visible = vec![module, self.global_scopes[0].1];
        self.shared.main = (self.source, wrapper.body.span.end - 1);
        self.global_scopes.push((wrapper.scope, module));
        for (place, parameter) in wrapper.parameters.items.iter().enumerate() {
            self.add_statement(parameter.span, false, |unit| {
                match wrapper.arguments {
                    Some(arguments) => unit.optional(arguments.get(place).and_then(Argument::as_expression)),
                    None => unit.foreign("Event"),
                }
                unit.or_default(parameter.initializer.as_deref());
                unit.bind(&parameter.pattern);
            });
        }
        let (statements, result) = match &wrapper.body.statements[..] {
            [statements @ .., Statement::ReturnStatement(last)] => (statements, last.argument.as_ref()),
            statements => (statements, None),
        };
        self.hoist_globals(wrapper.scope, statements);
        statements.iter().for_each(|statement| self.top_level_statement(statement));
        result.into_iter().for_each(|result| self.add_statement(result.span(), false, |unit| unit.effect(result)));
        self.global_scopes.pop();
    }

    /// The one function of a driver or a setting. It is not async, since it can wait for a promise by running the jobs.
    pub(super) fn driver(&mut self, tree: &'a Program<'a>, is_entry: bool) -> Option<CodeId> {
        let [Statement::FunctionDeclaration(function)] = &tree.body[..] else { return None };
        self.at(function.span, |unit| {
            unit.open_scope("<entry>", function.scope_id());
            if is_entry {
                unit.run_statements(0..unit.shared.program.setup_length());
            } else {
                unit.declare(Local::This);
                unit.scope().code.signature = Signature { named: 1, positional: 1, ..Signature::default() };
            }
            unit.enter(function.scope_id());
            unit.statements(&function.body.as_ref()?.statements);
            Some(unit.close_scope().0)
        })
    }
}
