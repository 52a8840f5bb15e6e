//! Statements, and the ways of leaving them.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::FileCompiler;
use crate::vm::bytecode::{Emit, Op, Relation};
use crate::vm::machine::REACHES_ANYTHING;

/// A construct that `break`, `continue` and `return` may leave.
#[derive(Default)]
pub(super) struct Enclosure<'a> {
    pub labels: Vec<&'a str>,
    pub is_loop: bool,
    pub is_switch: bool,
    pub breaks: Vec<usize>,
    pub continues: Vec<usize>,
    /// A `finally`, and the handler that is outside it.
    pub cleanup: Option<(&'a BlockStatement<'a>, Option<u32>)>,
}

impl<'a> FileCompiler<'_, '_, 'a> {
    /// Functions are defined before anything else in their block runs.
    pub(super) fn hoist(&mut self, statements: impl IntoIterator<Item = &'a Statement<'a>>) {
        for statement in statements {
            if let Statement::FunctionDeclaration(function) = statement {
                self.function_declaration(function);
            }
        }
    }

    pub(super) fn statements(&mut self, statements: &'a [Statement<'a>]) {
        self.hoist(statements);
        let mut rest = statements;
        while let [first, others @ ..] = rest {
            rest = match others {
                [second, others @ ..] if self.read_and_remove(first, second) => others,
                _ => {
                    self.statement(first);
                    others
                }
            };
        }
    }

    fn block(&mut self, block: &'a BlockStatement<'a>) {
        self.enter(block.scope_id());
        self.statements(&block.body);
    }

    pub(super) fn statement(&mut self, statement: &'a Statement<'a>) {
        if self.shared.program.is_too_large() {
            return;
        }
        self.at(statement.span(), |unit| match statement {
            Statement::ExpressionStatement(it) => unit.effect(&it.expression),
            Statement::BlockStatement(block) => unit.block(block),
            Statement::IfStatement(it) => {
                unit.expression(&it.test);
                let arm = |unit: &mut Self, arm: &'a Statement<'a>| unit.statements(std::slice::from_ref(arm));
                if let Some(other) = &it.alternate {
                    return unit.either(false, |unit| arm(unit, &it.consequent), |unit| arm(unit, other));
                }
                let branch = unit.begin_branch(false);
                arm(unit, &it.consequent);
                unit.end_branch(branch);
            }
            Statement::ReturnStatement(it) => unit.return_statement(it.argument.as_ref()),
            Statement::BreakStatement(it) => unit.leave_loop(it.label.as_ref(), true),
            Statement::ContinueStatement(it) => unit.leave_loop(it.label.as_ref(), false),
            Statement::ForStatement(it) => unit.for_loop(it),
            Statement::WhileStatement(it) => unit.while_loop(Some(&it.test), &it.body, |_| {}),
            Statement::DoWhileStatement(it) => unit.do_loop(it),
            Statement::ForOfStatement(it) => unit.for_of(it),
            Statement::ForInStatement(it) => unit.for_in(it),
            Statement::SwitchStatement(it) => unit.switch(it),
            Statement::LabeledStatement(it) => unit.labelled(it),
            Statement::TryStatement(it) => unit.try_statement(it),
            Statement::ThrowStatement(it) => {
                unit.expression(&it.argument);
                unit.emit(Op::Raise);
            }
            Statement::EmptyStatement(_) | Statement::DebuggerStatement(_) => {}
            _ if let Some(declaration) = statement.as_declaration() => unit.declaration(declaration),
            _ => unit.unsupported("this statement"),
        });
    }

    pub(super) fn declaration(&mut self, declaration: &'a Declaration<'a>) {
        match declaration {
            _ if declaration.declare() => {}
            Declaration::VariableDeclaration(all) => self.variables(all),
            Declaration::ClassDeclaration(class) => {
                self.class(class, "");
                self.emit(Op::Pop);
            }
            Declaration::TSEnumDeclaration(it) => self.enumeration(it),
            Declaration::TSNamespaceDeclaration(it) => self.namespace(it),
            Declaration::TSImportEqualsDeclaration(it) => self.import_equals(it),
            _ => {}
        }
    }

    pub(super) fn variables(&mut self, all: &'a VariableDeclaration<'a>) {
        if all.kind.is_using() {
            self.unsupported("`using`");
        }
        all.declarations.iter().for_each(|declarator| self.declarator(declarator, all.kind.is_var(), false));
    }

    /// Compiles `body` as a block that can be left, and gives the jumps that leave it.
    pub(super) fn leavable(&mut self, block: Enclosure<'a>, body: impl FnOnce(&mut Self)) -> Enclosure<'a> {
        self.scope().blocks.push(block);
        body(self);
        self.scope().blocks.pop().unwrap_or_default()
    }

    fn labelled(&mut self, statement: &'a LabeledStatement<'a>) {
        self.labels.push(statement.label.name.as_str());
        if statement.body.is_iteration_statement() || matches!(statement.body, Statement::LabeledStatement(_)) {
            return self.statement(&statement.body);
        }
        let labels = std::mem::take(&mut self.labels);
        let block = self.leavable(Enclosure { labels, ..Enclosure::default() }, |unit| unit.statement(&statement.body));
        self.land(block.breaks);
    }

    fn switch(&mut self, switch: &'a SwitchStatement<'a>) {
        self.expression(&switch.discriminant);
        let subject = self.stash();
        self.enter(switch.scope_id());
        self.hoist(switch.cases.iter().flat_map(|case| &case.consequent));
        let test = |case: &'a SwitchCase<'a>| {
            let test = case.test.as_ref()?;
            self.emit(Op::Load(subject));
            self.expression(test);
            self.emit(Op::Compare(Relation::NotEq));
            Some(self.emit(Op::JumpUnless(0)))
        };
        let matches = Vec::from_iter(switch.cases.iter().map(test));
        let mut default = Some(self.emit(Op::Jump(0)));
        let block = self.leavable(Enclosure { is_switch: true, ..Enclosure::default() }, |unit| {
            for (case, jump) in switch.cases.iter().zip(matches) {
                unit.land(jump.or_else(|| default.take()));
                case.consequent.iter().for_each(|statement| unit.statement(statement));
            }
        });
        self.land(block.breaks.into_iter().chain(default));
    }

    fn leave_loop(&mut self, label: Option<&LabelIdentifier>, is_break: bool) {
        let is_meant = |block: &Enclosure| match label {
            Some(label) => block.labels.contains(&label.name.as_str()),
            None => block.is_loop || is_break && block.is_switch,
        };
        let Some(depth) = self.scope().blocks.iter().rposition(is_meant) else { return self.unsupported("this jump") };
        self.leave_blocks(depth + 1, |unit| {
            let (jump, block) = (unit.emit(Op::Jump(0)), &mut unit.scope().blocks[depth]);
            if is_break { block.breaks.push(jump) } else { block.continues.push(jump) }
        });
    }

    fn return_statement(&mut self, value: Option<&'a Expression<'a>>) {
        if self.scope().code.name == "<module>" {
            return self.refuse(&format!("`return` at the top level is not supported, and {REACHES_ANYTHING}"));
        }
        self.optional(value);
        let result = self.scope().blocks.iter().any(|block| block.cleanup.is_some()).then(|| self.stash());
        self.leave_blocks(0, |unit| unit.emit_all(result.map(Op::Load).into_iter().chain([Op::Return])));
    }

    /// Emits each `finally` from `depth` inwards, and then the jump that `leave` makes.
    fn leave_blocks(&mut self, depth: usize, leave: impl FnOnce(&mut Self)) {
        let Some(block) = (self.scope().blocks.len() > depth).then(|| self.scope().blocks.pop()).flatten() else {
            return leave(self);
        };
        let guard = self.scope().guard;
        if let Some((cleanup, outer)) = block.cleanup {
            self.scope().guard = outer;
            self.block(cleanup);
        }
        self.leave_blocks(depth, leave);
        self.scope().guard = guard;
        self.scope().blocks.push(block);
    }

    fn try_statement(&mut self, statement: &'a TryStatement<'a>) {
        let Some(cleanup) = &statement.finalizer else { return self.try_catch(statement) };
        let block = Enclosure { cleanup: Some((&**cleanup, self.scope().guard)), ..Enclosure::default() };
        let body = |unit: &mut Self| drop(unit.leavable(block, |unit| unit.try_catch(statement)));
        let (thrown, skip) = self.guarded(true, body, |unit| unit.block(cleanup));
        self.block(cleanup);
        self.emit_all([Op::Load(thrown), Op::Reraise]);
        self.land([skip]);
    }

    fn try_catch(&mut self, statement: &'a TryStatement<'a>) {
        let Some(handler) = &statement.handler else { return self.block(&statement.block) };
        let (thrown, skip) = self.guarded(true, |unit| unit.block(&statement.block), |_| {});
        self.enter(handler.scope_id());
        self.enter(handler.body.scope_id());
        if let Some(parameter) = &handler.param {
            self.emit(Op::Load(thrown));
            self.bind(&parameter.pattern);
        }
        self.statements(&handler.body.body);
        self.land([skip]);
    }
}
