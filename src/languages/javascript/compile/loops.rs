//! Loops.

use oxc_ast::ast::*;
use oxc_semantic::ScopeId;

use super::FileCompiler;
use super::control::Enclosure;
use super::scope::Local;
use crate::vm::bytecode::{Emit, Op};
use crate::vm::values::Value;

impl<'a> FileCompiler<'_, '_, 'a> {
    /// Compiles a loop's body, where `continue` leads to what follows. Gives the jumps of its `break`s.
    fn loop_body(&mut self, labels: Vec<&'a str>, body: impl FnOnce(&mut Self)) -> Vec<usize> {
        let block = self.leavable(Enclosure { labels, is_loop: true, ..Enclosure::default() }, body);
        self.land(block.continues);
        block.breaks
    }

    pub(super) fn while_loop(
        &mut self,
        test: Option<&'a Expression<'a>>,
        body: &'a Statement<'a>,
        step: impl FnOnce(&mut Self),
    ) {
        let (labels, shuffle) = (std::mem::take(&mut self.labels), self.begin_shuffle(body));
        let start = self.here();
        let exit = test.filter(|test| self.spelling(*test) != "true").map(|test| {
            self.expression(test);
            self.emit(Op::JumpUnless(0))
        });
        let breaks = self.loop_body(labels, |unit| match &shuffle {
            Some(shuffle) => unit.shuffling_body(shuffle),
            None => unit.statement(body),
        });
        step(self);
        self.emit(Op::Loop(start));
        self.land(breaks.into_iter().chain(exit));
        if let Some(shuffle) = shuffle {
            self.end_shuffle(&shuffle);
        }
    }

    pub(super) fn do_loop(&mut self, statement: &'a DoWhileStatement<'a>) {
        let (labels, start) = (std::mem::take(&mut self.labels), self.here());
        let breaks = self.loop_body(labels, |unit| unit.statement(&statement.body));
        self.expression(&statement.test);
        let exit = self.emit(Op::JumpUnless(0));
        self.emit(Op::Loop(start));
        self.land(breaks.into_iter().chain([exit]));
    }

    pub(super) fn for_loop(&mut self, statement: &'a ForStatement<'a>) {
        if let Some((counter, start, limit)) = self.counted(statement) {
            self.expression(start);
            self.expression(&limit.right);
            self.emit(Op::Push(Value::Bool(limit.operator == BinaryOperator::LessEqualThan)));
            self.pass_to("$range", 3);
            return self.iterate(statement.scope_id(), |unit| {
                unit.initialise(counter);
                unit.statement(&statement.body);
            });
        }
        let labels = std::mem::take(&mut self.labels);
        self.enter(statement.scope_id());
        match &statement.init {
            Some(ForStatementInit::VariableDeclaration(all)) => self.variables(all),
            Some(other) => self.effect(other.to_expression()),
            None => {}
        }
        self.labels = labels;
        self.while_loop(statement.test.as_ref(), &statement.body, |unit| {
            // Each round has variables of its own, which begin as the last round left them.
            let mut symbols = Vec::from_iter(unit.scoping.iter_bindings_in(statement.scope_id()));
            symbols.sort_unstable();
            for symbol in symbols {
                let slot = unit.slot_of(Local::Symbol(symbol)).filter(|slot| unit.scope().code.cells.contains(slot));
                unit.emit_all(slot.into_iter().flat_map(|slot| [Op::Load(slot), Op::Renew(slot), Op::Store(slot)]));
            }
            statement.update.iter().for_each(|update| unit.effect(update));
        });
    }

    /// The counter, the start and the test of `for (let i = 0; i < n; i++)`, if nothing else changes `i` or `n`.
    ///
    /// The machine knows more of a loop over a range: that it may be endless, or its rounds alike.
    fn counted(
        &self,
        statement: &'a ForStatement<'a>,
    ) -> Option<(&'a BindingIdentifier<'a>, &'a Expression<'a>, &'a BinaryExpression<'a>)> {
        let (Some(ForStatementInit::VariableDeclaration(all)), Some(Expression::BinaryExpression(test))) =
            (&statement.init, &statement.test)
        else {
            return None;
        };
        let [VariableDeclarator { id: BindingPattern::BindingIdentifier(counter), init: Some(start), .. }] =
            &all.declarations[..]
        else {
            return None;
        };
        let is_fixed = match &test.right {
            Expression::Identifier(limit) => {
                self.symbol_of(limit).is_some_and(|it| self.is_settled(it) && it != counter.symbol_id())
            }
            limit => limit.is_number_literal(),
        };
        let (name, step) = (counter.name.as_str(), self.spelling(statement.update.as_ref()?).replace(' ', ""));
        let writes = self.scoping.get_resolved_references(counter.symbol_id()).filter(|it| it.is_write()).count();
        let is_fit = all.kind == VariableDeclarationKind::Let
            && matches!(start, Expression::NumericLiteral(start) if start.value.fract() == 0.0 && start.value < 1e9)
            && matches!(test.operator, BinaryOperator::LessThan | BinaryOperator::LessEqualThan)
            && self.spelling(&test.left) == name
            && [format!("{name}++"), format!("++{name}"), format!("{name}+=1")].contains(&step);
        (is_fit && is_fixed && writes == 1 && self.swap_in(&statement.body).is_none()).then_some((counter, start, test))
    }

    /// Pops an iterable, and runs `round` with each item on the stack.
    fn iterate(&mut self, scope: ScopeId, round: impl FnOnce(&mut Self)) {
        let labels = std::mem::take(&mut self.labels);
        self.emit(Op::Iterate);
        let next = self.begin_iteration().1;
        self.enter(scope);
        let breaks = self.loop_body(labels, round);
        self.end_iteration(next);
        self.land(breaks);
    }

    fn assign_round(&mut self, target: &'a ForStatementLeft<'a>) {
        match target {
            ForStatementLeft::VariableDeclaration(all) => self.bind(&all.declarations[0].id),
            target => self.assign(target.to_assignment_target()),
        }
    }

    pub(super) fn for_of(&mut self, statement: &'a ForOfStatement<'a>) {
        if statement.r#await {
            return self.unsupported("`for await`");
        }
        self.expression(&statement.right);
        self.iterate(statement.scope_id(), |unit| {
            unit.assign_round(&statement.left);
            unit.statement(&statement.body);
        });
    }

    /// A key that is deleted before its turn has no turn.
    pub(super) fn for_in(&mut self, statement: &'a ForInStatement<'a>) {
        self.expression(&statement.right);
        let owner = self.stash();
        self.emit(Op::Load(owner));
        self.pass_to("$keysIn", 1);
        self.iterate(statement.scope_id(), |unit| {
            let key = unit.stash();
            unit.emit_all([Op::Load(key), Op::Load(owner)]);
            unit.pass_to("$remains", 2);
            let branch = unit.begin_branch(false);
            unit.emit(Op::Load(key));
            unit.assign_round(&statement.left);
            unit.statement(&statement.body);
            unit.end_branch(branch);
        });
    }
}
