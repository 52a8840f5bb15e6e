//! The ways of shuffling that take several statements: a loop of swaps, and reading an item to splice it out.
//!
//! Each is compiled twice. The library says whether its shortcut holds, and otherwise the statements run as they are written.

use oxc_ast::ast::*;
use oxc_semantic::ScopeId;
use oxc_span::GetSpan;

use super::call::is_path;
use super::{FileCompiler, ModuleFormat};
use crate::vm::bytecode::{Emit, Op, Slot};
use crate::vm::values::Value;

/// The smallest part of a body that may be a part of a swap.
#[derive(Clone, Copy)]
enum SwapPart<'a> {
    Declarator(&'a VariableDeclarator<'a>, bool),
    Expression(&'a Expression<'a>),
    Other(&'a Statement<'a>),
}

pub(super) struct Shuffle<'a> {
    scope: Option<ScopeId>,
    steps: Vec<SwapPart<'a>>,
    /// The steps that make the swap. With three, the first keeps an item in a variable.
    swap: std::ops::Range<usize>,
    items: [&'a ComputedMemberExpression<'a>; 2],
    notes: Slot,
}

/// Whether it only counts.
fn is_place(expression: &Expression) -> bool {
    match expression {
        Expression::BinaryExpression(both) => is_place(&both.left) && is_place(&both.right),
        other => other.is_number_literal() || is_path(other),
    }
}

fn item<'a>(expression: &'a Expression<'a>) -> Option<&'a ComputedMemberExpression<'a>> {
    let Expression::ComputedMemberExpression(item) = expression.get_inner_expression() else { return None };
    (is_path(&item.object) && is_place(&item.expression)).then_some(item)
}

fn steps_of<'a>(statement: &'a Statement<'a>) -> Vec<SwapPart<'a>> {
    match statement {
        Statement::VariableDeclaration(all) => {
            all.declarations.iter().map(|it| SwapPart::Declarator(it, all.kind.is_var())).collect()
        }
        Statement::ExpressionStatement(it) => match &it.expression {
            Expression::SequenceExpression(all) => all.expressions.iter().map(SwapPart::Expression).collect(),
            only => vec![SwapPart::Expression(only)],
        },
        other => vec![SwapPart::Other(other)],
    }
}

impl<'a> FileCompiler<'_, '_, 'a> {
    /// How a step spells its target, and its value.
    fn assigned(&self, step: SwapPart<'a>) -> Option<(String, &'a Expression<'a>)> {
        match step {
            SwapPart::Declarator(it, _) => Some((it.id.get_identifier_name()?.to_string(), it.init.as_ref()?)),
            SwapPart::Expression(Expression::AssignmentExpression(it)) if it.operator.is_assign() => {
                Some((self.bare(&it.left), &it.right))
            }
            _ => None,
        }
    }

    fn bare(&self, node: &impl GetSpan) -> String {
        self.spelling(node).replace(|letter: char| letter.is_whitespace() || letter == '!', "")
    }

    fn swapped(&self, steps: &[SwapPart<'a>]) -> Option<[&'a ComputedMemberExpression<'a>; 2]> {
        let steps = steps.iter().map(|&step| self.assigned(step)).collect::<Option<Vec<_>>>()?;
        let items = match &steps[..] {
            [(targets, Expression::ArrayExpression(values))] if let [b, a] = &values.elements[..] => {
                let (a, b) = (item(a.as_expression()?)?, item(b.as_expression()?)?);
                (*targets == format!("[{},{}]", self.bare(a), self.bare(b))).then_some([a, b])?
            }
            [(spare, a), (first, b), (second, back)] => {
                let (a, b, is_name) = (item(a)?, item(b)?, back.get_inner_expression().is_identifier_reference());
                let is_apart = [a, b]
                    .iter()
                    .all(|it| self.bare(*it).split(|c: char| !c.is_alphanumeric()).all(|word| word != spare));
                let is_swap = *first == self.bare(a)
                    && *second == self.bare(b)
                    && *spare == self.bare(back.get_inner_expression());
                (is_swap && is_name && is_apart).then_some([a, b])?
            }
            _ => return None,
        };
        (self.bare(&items[0].object) == self.bare(&items[1].object)).then_some(items)
    }

    pub(super) fn swap_in(&self, body: &'a Statement<'a>) -> Option<Shuffle<'a>> {
        let (scope, statements) = match body {
            Statement::BlockStatement(block) => (Some(block.scope_id()), &block.body[..]),
            only => (None, std::slice::from_ref(only)),
        };
        let steps = Vec::from_iter(statements.iter().flat_map(steps_of));
        let mut ranges = (0..steps.len().min(8)).flat_map(|start| [start..start + 1, start..start + 3]);
        let (swap, items) = ranges.find_map(|range| Some((range.clone(), self.swapped(steps.get(range)?)?)))?;
        // The array is looked at before the loop, so the loop must not be what declares it.
        let root = self.bare(&items[0].object);
        let declares = |step: &SwapPart| match step {
            SwapPart::Declarator(it, _) => {
                it.id.get_binding_identifiers().iter().any(|name| root.split('.').next() == Some(&name.name))
            }
            SwapPart::Other(statement) => statement.is_declaration(),
            SwapPart::Expression(_) => false,
        };
        let is_fit = self.format != ModuleFormat::Library
            && self.shared.watch.as_ref().is_none_or(|it| !root.ends_with(&it.name));
        (is_fit && !steps.iter().any(declares)).then_some(Shuffle { scope, steps, swap, items, notes: 0 })
    }

    /// Pushes what a path leads to, or `undefined`. The loop may have no round, so this must neither throw nor run a getter.
    fn peek_at(&mut self, path: &'a Expression<'a>) {
        match path.get_inner_expression() {
            Expression::Identifier(name) if self.symbol_of(name).is_none() => {
                self.push_text(&name.name);
                self.pass_to("$typeofGlobal", 1);
            }
            inner if let Some(member) = inner.as_member_expression() => {
                self.peek_at(member.object());
                self.push_key(member);
                self.pass_to("$peek", 2);
            }
            root => self.expression(root),
        }
    }

    pub(super) fn begin_shuffle(&mut self, body: &'a Statement<'a>) -> Option<Shuffle<'a>> {
        let shuffle = self.swap_in(body)?;
        self.peek_at(&shuffle.items[0].object);
        self.at(body.span(), |unit| unit.pass_to("$beginShuffle", 1));
        Some(Shuffle { notes: self.stash(), ..shuffle })
    }

    pub(super) fn shuffling_body(&mut self, shuffle: &Shuffle<'a>) {
        let Shuffle { scope, steps, swap, items: [a, b], notes } = shuffle;
        scope.iter().for_each(|&scope| self.enter(scope));
        self.steps(&steps[..swap.start]);
        self.emit(Op::Load(*notes));
        let as_written = self.emit(Op::JumpUnless(0));
        self.emit(Op::Load(*notes));
        [&a.object, &a.expression, &b.expression].into_iter().for_each(|part| self.expression(part));
        self.pass_to("$noteSwap", 4);
        if swap.len() > 1 {
            self.store_as(steps[swap.start])
        } else {
            self.emit_all([Op::Pop])
        }
        let done = self.emit(Op::Jump(0));
        self.land([as_written]);
        self.steps(&steps[swap.clone()]);
        self.land([done]);
        self.steps(&steps[swap.end..]);
    }

    fn steps(&mut self, steps: &[SwapPart<'a>]) {
        for &step in steps {
            match step {
                SwapPart::Declarator(declarator, is_var) => self.declarator(declarator, is_var, false),
                SwapPart::Expression(expression) => self.effect(expression),
                SwapPart::Other(statement) => self.statement(statement),
            }
        }
    }

    /// Compiles `item = all[at]; all.splice(at, 1)`. False if the statements are not those.
    pub(super) fn read_and_remove(&mut self, first: &'a Statement<'a>, second: &'a Statement<'a>) -> bool {
        let [step] = steps_of(first)[..] else { return false };
        let Some((target, Some(read))) = self.assigned(step).map(|(target, value)| (target, item(value))) else {
            return false;
        };
        let (all, at) = (self.bare(&read.object), self.bare(&read.expression));
        let is_apart = [&all, &at].iter().all(|path| !path.starts_with(&target)) && !target.contains(['[', '{', '(']);
        if !is_apart
            || self.shared.watch.is_some()
            || self.bare(second).trim_end_matches(';') != format!("{all}.splice({at},1)")
        {
            return false;
        }
        self.at(second.span(), |unit| {
            [&read.object, &read.expression].into_iter().for_each(|part| unit.expression(part));
            unit.pass_to("$takeAny", 2);
        });
        let taken = self.stash();
        self.emit(Op::Load(taken));
        let as_written = self.emit(Op::JumpUnless(0));
        self.emit_all([Op::Load(taken), Op::Push(Value::Int(0)), Op::Item]);
        self.store_as(step);
        let done = self.emit(Op::Jump(0));
        self.land([as_written]);
        [first, second].into_iter().for_each(|statement| self.statement(statement));
        self.land([done]);
        true
    }

    /// Pops a value into what a step assigns.
    fn store_as(&mut self, step: SwapPart<'a>) {
        match step {
            SwapPart::Declarator(it, _) => self.bind(&it.id),
            SwapPart::Expression(Expression::AssignmentExpression(it)) => self.assign(&it.left),
            _ => self.emit_all([Op::Pop]),
        }
    }

    pub(super) fn end_shuffle(&mut self, shuffle: &Shuffle) {
        self.emit(Op::Load(shuffle.notes));
        self.pass_to("$endShuffle", 1);
        self.emit(Op::Pop);
    }
}
