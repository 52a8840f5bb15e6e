//! Values as Python shows them: `np.float64(0.5)`, `Fraction(1, 3)`, `Decimal('0.25')`.

use std::borrow::Cow;

use super::numerals::is_number;

/// Nothing longer is looked through for a closing bracket.
const LONGEST: usize = 2_000;

/// `text` with each such value written plainly. Every line keeps its number.
pub fn unwrapped(text: &str) -> Cow<'_, str> {
    let (mut plain, mut copied) = (String::new(), 0);
    for open in memchr::memchr_iter(b'(', text.as_bytes()) {
        let Some(before) = text.get(copied..open) else { continue };
        let kept = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.');
        let Some(wrapper) = ReprWrapper::named(&before[kept.len()..]) else { continue };
        let rest = &text[open + 1..];
        let close = rest.bytes().take(LONGEST).position(|byte| matches!(byte, b')' | b'\n'));
        if let Some(close) = close.filter(|&close| rest.as_bytes()[close] == b')')
            && let Some(value) = wrapper.value(&rest[..close])
        {
            plain += kept;
            plain += &value;
            copied = open + close + 2;
        }
    }
    if copied == 0 { text.into() } else { (plain + &text[copied..]).into() }
}

/// Like the `np.int64` of `np.int64(3)`.
pub fn is_numpy_type(name: &str) -> bool {
    name.starts_with("np.") && ReprWrapper::named(name).is_some()
}

enum ReprWrapper {
    Number,
    Text,
}

impl ReprWrapper {
    fn named(name: &str) -> Option<Self> {
        let (module, name) = name.rsplit_once('.').unwrap_or(("", name));
        let is_sized = |kind: &str| name.strip_prefix(kind).is_some_and(|bits| ["8", "16", "32", "64"].contains(&bits));
        match name {
            "str_" if !module.is_empty() => Some(Self::Text),
            "Fraction" | "Rational" | "Decimal" | "mpq" | "mpf" | "longdouble" => Some(Self::Number),
            _ => ["float", "int", "uint"].into_iter().any(is_sized).then_some(Self::Number),
        }
    }

    fn value(&self, inside: &str) -> Option<String> {
        match self {
            Self::Text => Some(inside.to_owned()),
            Self::Number => {
                let parts: Vec<&str> = inside.split(',').map(|part| part.trim().trim_matches('\'')).collect();
                Some(parts.join("/")).filter(|number| is_number(number) || number == "nan")
            }
        }
    }
}
