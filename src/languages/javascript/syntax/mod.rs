//! Syntax trees, within stated limits.

mod nesting;
mod page;

use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Program};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::SourceType;

pub(super) use self::page::{PageScript, ScriptKind, scripts_of};
use crate::exact::{Fraction, from_rational, parse_number};
use crate::languages::CodeError;
use crate::vm::SourceFile;

fn parser<'a>(arena: &'a Allocator, text: &'a str, kind: SourceType) -> Parser<'a> {
    let options =
        ParseOptions { preserve_parens: false, allow_return_outside_function: true, ..ParseOptions::default() };
    Parser::new(arena, text, kind).with_options(options)
}

/// The tree, and what each name in it means. Its file's name says whether it is TypeScript.
pub(super) fn parse<'a>(arena: &'a Allocator, source: &SourceFile) -> Result<(&'a Program<'a>, Scoping), CodeError> {
    if let Some((at, limit)) = nesting::first_excess(&source.text) {
        return Err(CodeError::Syntax(source.complaint(at..at + 1, &limit, "split it into several statements")));
    }
    let extension = source.name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let kind = if ["mjs", "mts"].contains(&&*extension) { SourceType::mjs() } else { SourceType::unambiguous() };
    let parsed = parser(arena, arena.alloc_str(&source.text), kind.with_typescript(extension.ends_with("ts"))).parse();
    let program = &*arena.alloc(parsed.program);
    let checked =
        (!parsed.diagnostics.has_errors()).then(|| SemanticBuilder::new().with_check_syntax_error(true).build(program));
    let errors = checked.as_ref().map_or(&parsed.diagnostics, |checked| &checked.diagnostics);
    let complaint = errors.iter().next().map(|error| {
        let span = error.labels.iter().map(|label| label.span()).max_by_key(|span| span.start).unwrap_or_default();
        source.complaint(span.start as usize..span.end as usize, &format!("SyntaxError: {}", error.message), "")
    });
    match (complaint, checked) {
        (None, Some(checked)) => Ok((program, checked.semantic.into_scoping())),
        (complaint, _) => Err(CodeError::Syntax(complaint.unwrap_or_default())),
    }
}

/// `None` unless `text` is one expression on one line, within the limits.
pub(super) fn parse_expression<'a>(arena: &'a Allocator, text: &'a str) -> Option<Expression<'a>> {
    let is_fit = nesting::first_excess(text).is_none() && !text.contains(['\n', '\r']);
    // The brackets leave no room for a comment, or for anything after the expression.
    let is_whole =
        |text: String| parser(arena, arena.alloc_str(&text), SourceType::mjs()).parse().diagnostics.is_empty();
    (is_fit && is_whole(format!("({text})")) && is_whole(format!("[{text}]"))).then_some(())?;
    parser(arena, text, SourceType::mjs()).parse_expression().ok()
}

/// The fraction that a double's shortest decimals mean.
pub(super) fn meant(double: f64) -> Option<Fraction> {
    let decimals =
        (double.is_normal() && double.abs() < 1e15).then(|| parse_number(&double.to_string()).ok()).flatten();
    decimals.map(|decimals| from_rational(&decimals)).or_else(|| double.try_into().ok())
}
