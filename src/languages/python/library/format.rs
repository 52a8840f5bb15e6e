//! Python's format specifications: `[[fill]align][sign][#][0][width][,][.precision][type]`.

use dashu_base::UnsignedAbs;

use crate::python::names;
use crate::python::semantics::{CallArgs, Effect, Machine};
use crate::vm::values::{Run, Shape, Value, need, raise};

/// The most digits after the point that may be asked for.
const MOST_PRECISION: usize = 1_000;

struct FormatSpec {
    fill: Option<char>,
    align: Option<char>,
    sign: Option<char>,
    has_sign: bool,
    has_prefix: bool,
    has_zeros: bool,
    width: usize,
    separator: Option<char>,
    precision: Option<usize>,
    kind: Option<char>,
}

fn eat(rest: &mut &str, letters: &str) -> Option<char> {
    let letter = rest.chars().next().filter(|&letter| letters.contains(letter))?;
    *rest = &rest[letter.len_utf8()..];
    Some(letter)
}

fn eat_number(rest: &mut &str) -> usize {
    let digits = std::iter::from_fn(|| eat(rest, "0123456789")?.to_digit(10));
    digits.fold(0, |number, digit| number.saturating_mul(10).saturating_add(digit as usize))
}

impl FormatSpec {
    fn parse(mut rest: &str) -> Option<Self> {
        let fill = rest.chars().next().filter(|_| rest.chars().nth(1).is_some_and(|align| "<>^=".contains(align)));
        rest = &rest[fill.map_or(0, char::len_utf8)..];
        let rest = &mut rest;
        let style = Self {
            fill,
            align: eat(rest, "<>^="),
            has_sign: rest.starts_with(['+', '-', ' ']),
            sign: eat(rest, "+- ").filter(|&sign| sign != '-'),
            has_prefix: eat(rest, "#").is_some(),
            has_zeros: eat(rest, "0").is_some(),
            width: eat_number(rest),
            separator: eat(rest, ",_"),
            precision: eat(rest, ".").map(|_| eat_number(rest).min(MOST_PRECISION)),
            kind: eat(rest, "bcdeEfFgGnosxX%"),
        };
        rest.is_empty().then_some(style)
    }

    fn suits_text(&self) -> bool {
        let has_number_options =
            self.has_sign || self.has_prefix || self.separator.is_some() || self.align == Some('=');
        matches!(self.kind, None | Some('s')) && !has_number_options
    }

    fn pad(&self, lead: &str, body: &str, is_number: bool) -> String {
        let room = self.width.saturating_sub(lead.len() + body.chars().count());
        let fill = |count| self.fill.unwrap_or(if self.has_zeros { '0' } else { ' ' }).to_string().repeat(count);
        let natural = if !is_number {
            '<'
        } else if self.has_zeros {
            '='
        } else {
            '>'
        };
        match self.align.unwrap_or(natural) {
            '<' => format!("{lead}{body}{}", fill(room)),
            '^' => format!("{}{lead}{body}{}", fill(room / 2), fill(room - room / 2)),
            '=' => format!("{lead}{}{body}", fill(room)),
            _ => format!("{}{lead}{body}", fill(room)),
        }
    }

    fn grouped(&self, digits: String) -> String {
        let Some(separator) = self.separator else { return digits };
        let (whole, rest) =
            digits.split_at(digits.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(digits.len()));
        let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        groups.join(&separator.to_string()) + rest
    }
}

fn scientific(size: f64, precision: usize) -> (String, i32) {
    let text = format!("{size:.precision$e}");
    text.split_once('e').map_or((text.clone(), 0), |(digits, power)| (digits.into(), power.parse().unwrap_or(0)))
}

fn general(size: f64, precision: usize) -> String {
    let trim =
        |text: String| if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text };
    match scientific(size, precision - 1) {
        (_, power) if (-4..precision as i32).contains(&power) => {
            trim(format!("{size:.*}", (precision as i32 - 1 - power) as usize))
        }
        (digits, power) => format!("{}e{power:+03}", trim(digits)),
    }
}

/// The digits of a number without its sign. `None` if the style doesn't suit it.
fn digits(m: &mut Machine, number: Value, style: &FormatSpec) -> Run<Option<String>> {
    let (size, precision) = (m.double(number).abs(), style.precision.unwrap_or(6));
    let whole = m.heap.fraction(number).filter(|_| !matches!(number, Value::Float(..) | Value::Ratio(_)));
    let whole = whole.map(|whole| whole.numerator().unsigned_abs());
    Ok(match style.kind.map(|kind| kind.to_ascii_lowercase()) {
        Some('b') => whole.map(|whole| format!("{whole:b}")),
        Some('o') => whole.map(|whole| format!("{whole:o}")),
        Some('x') => whole.map(|whole| format!("{whole:x}")),
        Some('d') | None if whole.is_some() => whole.map(|whole| whole.to_string()),
        Some('f') => Some(format!("{size:.precision$}").to_lowercase()),
        Some('%') => Some(format!("{:.precision$}%", size * 100.0)),
        Some('e') => Some(scientific(size, precision)).map(|(digits, power)| format!("{digits}e{power:+03}")),
        Some('g') => Some(general(size, precision.max(1))),
        None => Some(m.show(Value::rounded(size), false)?),
        _ => None,
    })
}

pub(super) fn format(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [value, written] = args.take(m, ["value", "format_spec"], 1)?;
    let spec = if let Value::Str(written) = written { FormatSpec::parse(m.heap.text(written)) } else { None };
    // What is known of an unknown number doesn't say whether it is whole.
    let is_safe = spec.is_some_and(|spec| match m.heap.shape(value) {
        Shape::Number => spec.kind.map_or(spec.precision.is_none(), |kind| "eEfFgG%".contains(kind)),
        Shape::Text => spec.suits_text(),
        _ => false,
    });
    m.guarded(if is_safe { Effect::Text } else { Effect::Spells }, args, |m| formatted(m, args))
}

fn formatted(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [value, written] = args.take(m, ["value", "format_spec"], 1)?;
    let (value, written) = (m.known(value)?, if written.is_none() { Value::Str(names::EMPTY) } else { written });
    if let Some(method) = m.special_named(value, "__format__") {
        return m.invoke(method, CallArgs::of(&[value, written]));
    }
    let Value::Str(written) = m.plain(written)? else { return raise("TypeError", "format() argument 2 must be str") };
    let written = m.heap.text(written).to_owned();
    let invalid = || raise("ValueError", format!("invalid format specifier '{written}'"));
    let Some(style) = FormatSpec::parse(&written) else { return invalid() };
    m.allow_size(style.width)?;
    let number = m.plain(value)?;

    if !written.is_empty()
        && !matches!(number, Value::Str(_))
        && (!number.is_number() || matches!(number, Value::Ratio(_)))
    {
        return raise("TypeError", "unsupported format string passed to __format__");
    }
    if written.is_empty() || !number.is_number() {
        let text: String = m.show(value, false)?.chars().take(style.precision.unwrap_or(usize::MAX)).collect();
        return if style.suits_text() { m.string(&style.pad("", &text, false)) } else { invalid() };
    }
    let (is_float, kind) = (matches!(number, Value::Float(..)), style.kind.unwrap_or('d'));
    let is_decimal = "deEfFgG%".contains(kind);
    if !is_float && style.precision.is_some() && "bcdnoxX".contains(kind) {
        return invalid();
    }
    let is_rare = style.separator.is_some() && (style.has_zeros || style.fill == Some('0') || !is_decimal)
        || style.has_prefix && !"boxX".contains(kind)
        || "cn".contains(kind)
        || is_float && (style.kind.is_none() && style.precision.is_some() || !m.double(number).is_finite());
    if is_rare {
        return need(m.unmodelled(&format!("the format '{written}' is not modelled"), Shape::Text));
    }
    let Some(digits) = digits(m, number, &style)? else { return invalid() };
    let sign = if m.double(number).is_sign_negative() { Some('-') } else { style.sign };
    let prefix = style.kind.filter(|kind| style.has_prefix && "boxX".contains(*kind)).map(|kind| ['0', kind]);
    let lead: String = sign.into_iter().chain(prefix.into_iter().flatten()).collect();
    let digits = if style.kind.is_some_and(char::is_uppercase) { digits.to_uppercase() } else { digits };
    m.string(&style.pad(&lead, &style.grouped(digits), true))
}
