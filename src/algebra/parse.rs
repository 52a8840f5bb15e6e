//! Reads a formula as people write it: `1-p`, `2/5*(1-p)`, `u(1-d)`, `p^2`.

use super::{Multivariate, RationalFunction};
use crate::exact::{Fraction, parse_fraction};

const DEEPEST: usize = 50;
const HIGHEST_DEGREE: usize = 1_000;
const MOST_TERMS: usize = 5_000;
const MOST_BITS: usize = 20_000;

/// The operations in one sum or product.
const MOST_WORK: f64 = 1e9;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ParseError {
    #[error("is not a formula; write it like 1-p, 2/5*(1-p) or p^2")]
    Malformed,
    #[error("divides by zero")]
    ZeroDivisor,
    #[error("nests more than {DEEPEST} deep, the limit for a formula")]
    Deep,
    #[error("has a degree above {HIGHEST_DEGREE}, the limit for a formula")]
    Degree,
    #[error("multiplies out to more than {MOST_TERMS} terms or {MOST_BITS} bits, the limit for a formula")]
    Long,
}

type Parsed = Result<RationalFunction, ParseError>;

/// `value_of` gives the meaning of each name.
pub(crate) fn parse(text: &str, value_of: &dyn Fn(&str) -> Option<RationalFunction>) -> Parsed {
    let mut parser = FormulaParser { rest: text, value_of };
    let value = parser.sum(0)?;
    if parser.rest.trim().is_empty() { Ok(value) } else { Err(ParseError::Malformed) }
}

/// Whether `text` can name a letter.
pub(crate) fn is_identifier(text: &str) -> bool {
    !text.is_empty() && identifier_length(text) == text.len() && text != "sqrt"
}

/// The names in a formula, in order.
pub(crate) fn identifiers(mut text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = identifier_length(text);
        names.extend((length > 0).then(|| &text[..length]));
        text = &text[length.max(number_length(text)).max(first.len_utf8())..];
    }
    names
}

fn identifier_length(text: &str) -> usize {
    let is_letter = |c: char| c.is_ascii_alphabetic() || ('α'..='ω').contains(&c);
    let length = text.find(|c: char| !is_letter(c) && !c.is_ascii_digit() && c != '_').unwrap_or(text.len());
    if text.starts_with(is_letter) { length } else { 0 }
}

fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let mantissa = digits(text);
    let exponent = text[mantissa..].strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix(['-', '+']).unwrap_or(rest));
    match exponent.filter(|rest| mantissa > 0 && digits(rest) > 0) {
        Some(rest) => text.len() - rest.len() + digits(rest),
        None => mantissa,
    }
}

struct FormulaParser<'a> {
    rest: &'a str,
    value_of: &'a dyn Fn(&str) -> Option<RationalFunction>,
}

impl FormulaParser<'_> {
    fn eat(&mut self, marks: &[&str]) -> bool {
        let rest = marks.iter().find_map(|mark| self.rest.trim_start().strip_prefix(mark));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn sum(&mut self, depth: usize) -> Parsed {
        let mut sum = self.product(depth)?;
        loop {
            sum = if self.eat(&["+"]) {
                joined(&sum, &self.product(depth)?, |a, b| a + b)?
            } else if self.eat(&["-", "−", "–"]) {
                joined(&sum, &self.product(depth)?, |a, b| a - b)?
            } else {
                return Ok(sum);
            };
        }
    }

    fn product(&mut self, depth: usize) -> Parsed {
        let (mut product, mut divides_by_letter) = (self.power(depth)?, false);
        loop {
            // With no sign, only what touches is a factor: a space may part two entries.
            let touches = self.rest.starts_with('(') || identifier_length(self.rest) > 0;
            if touches && divides_by_letter {
                // In 1/n(n+1), readers disagree about what is divided by.
                return Err(ParseError::Malformed);
            } else if touches || self.eat(&["*", "·", "×", "⋅"]) {
                (product, divides_by_letter) = (joined(&product, &self.power(depth)?, |a, b| a * b)?, false);
            } else if self.eat(&["/"]) {
                let divisor = Some(self.power(depth)?).filter(|divisor| !divisor.is_zero());
                let divisor = divisor.ok_or(ParseError::ZeroDivisor)?;
                (product, divides_by_letter) =
                    (joined(&product, &divisor, |a, b| a / b)?, divisor.as_number().is_none());
            } else {
                return Ok(product);
            }
        }
    }

    fn power(&mut self, depth: usize) -> Parsed {
        if depth > DEEPEST {
            return Err(ParseError::Deep);
        }
        if self.eat(&["-", "−"]) {
            return Ok(-&self.power(depth + 1)?);
        }
        let base = self.atom(depth)?;
        let exponent = if self.eat(&["²"]) {
            Fraction::from(2u8)
        } else if self.eat(&["³"]) {
            Fraction::from(3u8)
        } else if self.eat(&["^", "**"]) {
            self.power(depth + 1)?.as_number().filter(Fraction::is_int).ok_or(ParseError::Malformed)?
        } else {
            return Ok(base);
        };
        let exponent = i32::try_from(exponent.numerator()).map_err(|_| ParseError::Degree)?;
        if exponent.unsigned_abs() as usize > HIGHEST_DEGREE {
            return Err(ParseError::Degree);
        }
        let one = RationalFunction::whole(1);
        let power = (0..exponent.abs()).try_fold(one.clone(), |power, _| joined(&power, &base, |a, b| a * b))?;
        match exponent < 0 {
            true if power.is_zero() => Err(ParseError::ZeroDivisor),
            true => Ok(&one / &power),
            false => Ok(power),
        }
    }

    fn atom(&mut self, depth: usize) -> Parsed {
        if self.eat(&["("]) {
            let inside = self.sum(depth + 1)?;
            return if self.eat(&[")"]) { Ok(inside) } else { Err(ParseError::Malformed) };
        }
        let (word, text) = (identifier_length(self.rest.trim_start()), self.rest.trim_start());
        if word > 0 {
            self.rest = &text[word..];
            return (self.value_of)(&text[..word]).ok_or(ParseError::Malformed);
        }
        let length = number_length(text);
        let number;
        (number, self.rest) = text.split_at(length + usize::from(text[length..].starts_with('%')));
        within_limits(RationalFunction::number(&parse_fraction(number).map_err(|_| ParseError::Malformed)?))
    }
}

fn joined(
    a: &RationalFunction,
    b: &RationalFunction,
    join: impl Fn(&RationalFunction, &RationalFunction) -> RationalFunction,
) -> Parsed {
    if a.cost_with(b) > MOST_WORK { Err(ParseError::Long) } else { within_limits(join(a, b)) }
}

fn within_limits(value: RationalFunction) -> Parsed {
    let parts: [&Multivariate; 2] = [value.numerator(), value.denominator()];
    if parts.iter().flat_map(|part| part.degrees()).any(|degree| degree as usize > HIGHEST_DEGREE) {
        return Err(ParseError::Degree);
    }
    let is_long = value.term_count() > MOST_TERMS || parts.iter().any(|part| part.bits() > MOST_BITS);
    if is_long { Err(ParseError::Long) } else { Ok(value) }
}
