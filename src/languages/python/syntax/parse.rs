//! Parsing, after a pass over the tokens that bounds the depth of the tree.

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{Expr, Stmt};
use ruff_python_parser::{Mode, lexer};

use crate::languages::{CodeError, LONGEST_CHAIN, MOST_NESTING};
use crate::vm::SourceFile;

pub(crate) fn parse_module(source: &SourceFile) -> Result<Vec<Stmt>, CodeError> {
    if let Some((line, limit)) = first_excess(&source.text) {
        let start = source.text.split_inclusive('\n').take(line).map(str::len).sum();
        let help = "split it into several statements";
        return Err(CodeError::Syntax(source.complaint(start..start + 1, &limit, help)));
    }
    match ruff_python_parser::parse_module(&source.text) {
        Ok(parsed) => Ok(parsed.into_syntax().body.into_iter().collect()),
        Err(error) => {
            let message = format!("SyntaxError: {}", error.error);
            let help = "the file must be Python 3";
            Err(CodeError::Syntax(source.complaint(error.location.into(), &message, help)))
        }
    }
}

/// `None` unless `text` is one expression within the limits.
pub(crate) fn parse_expression(text: &str) -> Option<Expr> {
    first_excess(text).is_none().then(|| ruff_python_parser::parse_expression(text).ok())?.map(|tree| tree.into_expr())
}

/// The limit that `text` passes, and the 0-based line where it does.
fn first_excess(text: &str) -> Option<(usize, String)> {
    let limit = excess(text)?;
    // The lexer gives no positions, so the line is the last of the shortest prefix that is too deep.
    let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    Some((ends.partition_point(|&end| excess(&text[..end]).is_none()), limit))
}

fn excess(text: &str) -> Option<String> {
    let mut tokens = lexer::lex(text, Mode::Module);
    let (mut chain, mut indents, mut lambdas) = (0, 0usize, 0);
    let mut outer_chains: Vec<usize> = Vec::new();
    loop {
        match tokens.next_token() {
            TokenKind::EndOfFile => return None,
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => outer_chains.push(chain + 1),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => chain = outer_chains.pop().unwrap_or(chain),
            TokenKind::Indent => indents += 1,
            TokenKind::Dedent => indents = indents.saturating_sub(1),
            TokenKind::Comma => chain = outer_chains.last().copied().unwrap_or(0),
            TokenKind::Newline | TokenKind::Semi => (chain, lambdas) = (0, 0),
            // A lambda's commas don't end it, so lambdas are counted apart.
            TokenKind::Lambda | TokenKind::Yield => lambdas += 1,
            TokenKind::String | TokenKind::Comment | TokenKind::NonLogicalNewline => {}
            _ => chain += 1,
        }
        if outer_chains.len() + indents > MOST_NESTING {
            return Some(format!("this is nested past the limit of {MOST_NESTING} levels"));
        }
        if chain.max(lambdas) > LONGEST_CHAIN {
            return Some(format!("this expression is past the limit of {LONGEST_CHAIN} tokens"));
        }
    }
}
