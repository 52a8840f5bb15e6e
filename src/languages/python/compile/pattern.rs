//! `match` statements, as chains of tests.

use ruff_python_ast::{self as ast, Pattern, Singleton};

use super::Compiler;
use crate::vm::bytecode::{Emit, Op, Relation, Slot};
use crate::vm::values::{Kind, Value};

impl Compiler<'_> {
    pub(super) fn match_statement(&mut self, stmt: &ast::StmtMatch) {
        self.expression(&stmt.subject);
        let subject = self.stash();
        let mut open = Vec::new();
        for case in &stmt.cases {
            let mut misses = Vec::new();
            self.pattern(&case.pattern, subject, &mut misses);
            match &case.guard {
                Some(guard) => self.expression(guard),
                None => drop(self.emit(Op::Push(Value::Bool(true)))),
            }
            self.land(misses);
            let mut branch = self.begin_branch(false);
            self.block(&case.body);
            self.begin_else(&mut branch);
            open.push(branch);
        }
        for branch in open.into_iter().rev() {
            self.end_branch(branch);
        }
    }

    /// Falls through on a match. Each of `misses` jumps with a false value on the stack.
    fn pattern(&mut self, pattern: &Pattern, subject: Slot, misses: &mut Vec<usize>) {
        match pattern {
            Pattern::MatchValue(expected) => {
                self.emit(Op::Load(subject));
                self.operation(&[&expected.value], Op::Compare(Relation::Eq));
                self.require(misses);
            }
            Pattern::MatchSingleton(expected) => {
                let expected = match expected.value {
                    Singleton::None => Value::None,
                    flag => Value::Bool(flag == Singleton::True),
                };
                self.emit_all([Op::Load(subject), Op::Push(expected), Op::Compare(Relation::Is)]);
                self.require(misses);
            }
            Pattern::MatchAs(capture) => {
                if let Some(inner) = &capture.pattern {
                    self.pattern(inner, subject, misses);
                }
                self.capture(capture.name.as_ref(), subject);
            }
            Pattern::MatchStar(capture) => self.capture(capture.name.as_ref(), subject),
            Pattern::MatchOr(options) => self.alternatives(&options.patterns, subject, misses),
            Pattern::MatchSequence(sequence) => {
                let star = sequence.patterns.iter().position(Pattern::is_match_star);
                self.push_builtin("_match_sequence");
                self.emit_all([Op::Load(subject), Op::Push(Value::count(sequence.patterns.len()))]);
                self.emit(Op::Push(star.map_or(Value::None, Value::count)));
                self.parts(sequence.patterns.iter(), misses);
            }
            Pattern::MatchMapping(mapping) => {
                self.push_builtin("_match_mapping");
                self.emit(Op::Load(subject));
                self.collection(Kind::List, &mapping.keys);
                self.emit(Op::Push(Value::Bool(mapping.rest.is_some())));
                let parts = self.parts(mapping.patterns.iter(), misses);
                if let Some(rest) = &mapping.rest {
                    self.emit_all([Op::Load(parts), Op::Push(Value::Int(-1)), Op::Item]);
                    self.store_name(rest);
                }
            }
            Pattern::MatchClass(class) => self.class_pattern(class, subject, misses),
        }
    }

    fn require(&mut self, misses: &mut Vec<usize>) {
        misses.push(self.emit(Op::Shortcut { on: false, end: 0 }));
    }

    fn capture(&mut self, name: Option<&ast::Identifier>, subject: Slot) {
        if let Some(name) = name {
            self.emit(Op::Load(subject));
            self.store_name(name);
        }
    }

    fn alternatives(&mut self, options: &[Pattern], subject: Slot, misses: &mut Vec<usize>) {
        let mut hits = Vec::new();
        for option in options {
            let mut own_misses = Vec::new();
            self.pattern(option, subject, &mut own_misses);
            self.emit(Op::Push(Value::Bool(true)));
            self.land(own_misses);
            hits.push(self.emit(Op::Shortcut { on: true, end: 0 }));
        }
        self.emit(Op::Push(Value::Bool(false)));
        self.land(hits);
        self.require(misses);
    }

    fn class_pattern(&mut self, class: &ast::PatternMatchClass, subject: Slot, misses: &mut Vec<usize>) {
        let ast::PatternArguments { patterns, keywords, .. } = &class.arguments;
        self.push_builtin("_match_class");
        self.emit(Op::Load(subject));
        self.expression(&class.cls);
        self.emit_all((0..patterns.len()).map(|place| Op::Push(Value::count(place))));
        for keyword in keywords {
            self.push_text(&keyword.attr);
        }
        self.emit(Op::Build(Kind::List, (patterns.len() + keywords.len()) as u32));
        self.parts(patterns.iter().chain(keywords.iter().map(|keyword| &keyword.pattern)), misses);
    }

    /// Calls the helper on the stack, which gives a list of parts or `None`, and matches each part.
    fn parts<'p>(&mut self, patterns: impl Iterator<Item = &'p Pattern>, misses: &mut Vec<usize>) -> Slot {
        self.emit_call(3);
        let parts = self.stash();
        self.emit_all([Op::Load(parts), Op::Push(Value::None), Op::Compare(Relation::IsNot)]);
        self.require(misses);
        for (index, pattern) in patterns.enumerate() {
            self.emit_all([Op::Load(parts), Op::Push(Value::count(index)), Op::Item]);
            let part = self.stash();
            self.pattern(pattern, part, misses);
        }
        parts
    }
}
