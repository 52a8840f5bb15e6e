//! Nested lists and objects: JSON, and what Python, NumPy, MATLAB and Mathematica print.
//!
//! A strict JSON parser would refuse `1/3`, round long decimals, and hide a key that comes twice.

use std::borrow::Cow;

use super::numerals::{is_formula, is_number};
use super::{Cell, CellKind};
use crate::formats::ReadError;
use crate::input::text::quoted;

/// No table needs nearly so many levels.
const DEEPEST: usize = 32;

/// A formula with spaces in it is no longer than this.
const LONGEST_FORMULA: usize = 2_000;

pub struct Node<'a> {
    pub line: usize,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    /// A string, a number or any other word.
    Text(Cow<'a, str>, CellKind),
    List(Vec<Node<'a>>),
    Object(Vec<(Cow<'a, str>, Node<'a>)>),
}

impl<'a> Node<'a> {
    /// `None` for a list or an object.
    pub fn cell(&self) -> Option<Cell<'_>> {
        if let Content::Text(text, kind) = &self.content { Some(Cell { text, kind: *kind }) } else { None }
    }

    /// None unless it is a list.
    pub fn items(&self) -> &[Self] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    /// None unless it is an object.
    pub fn pairs(&self) -> &[(Cow<'a, str>, Self)] {
        if let Content::Object(pairs) = &self.content { pairs } else { &[] }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Content::List(_))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.pairs().iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }
}

/// Where the brackets begin, if only comments and something like `P = np.array(` come before them.
pub fn start(text: &str) -> Option<usize> {
    let mut parser = NestedParser { rest: text, line: 1 };
    parser.skip_blanks();
    let lead = parser.rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_.:=( ".contains(c));
    let before = parser.rest[..parser.rest.len() - lead.len()].trim_end();
    (lead.starts_with(['[', '{']) && (before.is_empty() || before.ends_with(['=', '('])))
        .then_some(text.len() - lead.len())
}

/// Every value from `start` on. There are several in a file with one on each line.
pub fn parse(text: &str, start: usize) -> Result<Vec<Node<'_>>, ReadError> {
    let mut parser = NestedParser { rest: &text[start..], line: text[..start].matches('\n').count() + 1 };
    let mut values = Vec::new();
    while parser.rest.starts_with(['[', '{']) {
        values.push(parser.value(0)?);
        parser.rest = parser.rest.trim_start_matches([')', ';', ',']);
        parser.skip_blanks();
    }
    if parser.rest.is_empty() || parser.rest.starts_with("dtype") { Ok(values) } else { Err(parser.unexpected()) }
}

struct NestedParser<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> NestedParser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn skip_blanks(&mut self) {
        loop {
            self.take(self.rest.len() - self.rest.trim_ascii_start().len());
            if !self.rest.starts_with(['#', '%']) && !self.rest.starts_with("//") {
                return;
            }
            self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
    }

    fn eat(&mut self, mark: char) -> bool {
        self.skip_blanks();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&self) -> ReadError {
        match self.rest.lines().next() {
            Some(rest) => ReadError::at(self.line, format!("{} is out of place", quoted(rest))),
            None => ReadError::at(self.line, "the file ends before its brackets close"),
        }
    }

    fn value(&mut self, depth: usize) -> Result<Node<'a>, ReadError> {
        self.skip_blanks();
        let line = self.line;
        let content = match self.rest.chars().next() {
            _ if depth > DEEPEST => return Err(ReadError::at(line, "the brackets are nested too deeply")),
            Some('[') => self.items(']', depth)?,
            Some('{') => self.items('}', depth)?,
            Some(quote @ ('"' | '\'')) => Content::Text(self.string(quote)?, CellKind::Quoted),
            _ if let Some(formula) = self.formula() => Content::Text(formula.into(), CellKind::Typed),
            Some('(') => self.items(')', depth)?,
            _ => match self.word()? {
                // A list may be wrapped in its type, as in `array([1, 0])`.
                _ if self.rest.starts_with("([") || self.rest.starts_with("({") => {
                    self.take(1);
                    let inner = self.value(depth + 1)?;
                    self.take(self.rest.find(')').ok_or_else(|| self.unexpected())? + 1);
                    inner.content
                }
                word @ ("null" | "None" | "NaN" | "nan") => Content::Text(word.into(), CellKind::Missing),
                word => Content::Text(word.into(), if is_number(word) { CellKind::Number } else { CellKind::Typed }),
            },
        };
        Ok(Node { line, content })
    }

    /// A list, or an object if its items have keys. Commas are optional, and semicolons end rows.
    fn items(&mut self, close: char, depth: usize) -> Result<Content<'a>, ReadError> {
        self.take(1);
        let (mut rows, mut items, mut pairs) = (Vec::new(), Vec::new(), Vec::new());
        let row = |items: Vec<Node<'a>>| Node { line: items[0].line, content: Content::List(items) };
        while !self.eat(close) {
            match (self.value(depth + 1)?, self.eat(':')) {
                (Node { content: Content::Text(key, _), .. }, true) if items.is_empty() => {
                    pairs.push((key, self.value(depth + 1)?))
                }
                (item, false) if pairs.is_empty() => items.push(item),
                (item, _) => return Err(ReadError::at(item.line, "items with keys and without are mixed")),
            }
            if !self.eat(',') && !items.is_empty() && self.eat(';') {
                rows.push(row(std::mem::take(&mut items)));
            }
        }
        Ok(if !rows.is_empty() {
            rows.extend((!items.is_empty()).then(|| row(items)));
            Content::List(rows)
        } else if close == '}' && items.is_empty() || !pairs.is_empty() {
            Content::Object(pairs)
        } else {
            Content::List(items)
        })
    }

    fn string(&mut self, quote: char) -> Result<Cow<'a, str>, ReadError> {
        let (line, mut is_escaped) = (self.line, false);
        let ends = |c: char| {
            !std::mem::replace(&mut is_escaped, false) && {
                is_escaped = c == '\\';
                c == quote
            }
        };
        let length = self.rest[1..].find(ends).ok_or_else(|| ReadError::at(line, "a string is not closed"))?;
        let literal = self.take(length + 2);
        let inside = &literal[1..=length];
        match quote {
            _ if !inside.contains('\\') => Ok(inside.into()),
            '\'' => Ok(inside.replace("\\'", "'").into()),
            _ => serde_json::from_str::<String>(literal)
                .map(Cow::from)
                .map_err(|_| ReadError::at(line, format!("{} has a bad escape", quoted(inside)))),
        }
    }

    /// A formula with brackets or spaces in it, such as `u(1-d)` or `1 - p`. It ends with its item, or else at a space.
    fn formula(&mut self) -> Option<&'a str> {
        let first = self.rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(self.rest.len());
        if self.rest[first..].trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit() || ",]".contains(c)) {
            return None;
        }
        let (near, mut depth) = (&self.rest[..self.rest.floor_char_boundary(LONGEST_FORMULA)], 0);
        let ends_item = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth < 0 || ",;:[]{}\n".contains(c)
        };
        let item = near[..near.find(ends_item).unwrap_or(near.len())].trim_end();
        let is_whole =
            |text: &&str| text.contains([' ', '(']) && text.contains(|c: char| c.is_alphabetic() || c == '*');
        let is_lettered = |text: &&str| !text.split(' ').all(is_number) && is_formula(text);
        let found = [item, item.split(' ').next()?].into_iter().filter(is_whole).find(is_lettered)?;
        Some(self.take(found.len()))
    }

    /// A bare word or number. Spaces around a slash don't end it.
    fn word(&mut self) -> Result<&'a str, ReadError> {
        let length_of =
            |text: &str| text.find(|c: char| c.is_whitespace() || ",;:[]{}()".contains(c)).unwrap_or(text.len());
        let mut length = length_of(self.rest);
        if let Some(bottom) = self.rest[length..].strip_prefix(" / ") {
            length += 3 + length_of(bottom);
        }
        if length == 0 { Err(self.unexpected()) } else { Ok(self.take(length)) }
    }
}
