//! Coercion. What is only partly known stays so, and gets the shape of the result.

use oxc_syntax::number::ToJsString;

use super::{Machine, number};
use crate::javascript::names;
use crate::javascript::syntax::meant;
use crate::vm::bytecode::{Arithmetic, Relation};
use crate::vm::chance::Linear;
use crate::vm::machine::Rounding;
use crate::vm::values::{Cause, Kind, Run, Shape, Str, Value, need, refuse};

#[derive(Clone, Copy)]
pub(crate) enum Hint {
    Default,
    Number,
    Text,
}

pub(crate) fn is_nullish(value: Value) -> bool {
    matches!(value, Value::None | Value::Null)
}

pub(crate) fn is_space(letter: char) -> bool {
    letter.is_whitespace() && letter != '\u{85}' || letter == '\u{feff}'
}

pub(crate) fn number_text(double: f64) -> String {
    double.to_js_string()
}

/// What `Number(text)` gives.
fn parsed(text: &str) -> f64 {
    let text = text.trim_matches(is_space);
    let radix = match text.get(..2) {
        Some("0x" | "0X") => 16,
        Some("0o" | "0O") => 8,
        Some("0b" | "0B") => 2,
        _ if text.is_empty() => return 0.0,
        // Rust would also take `inf` and `nan`.
        _ if text.contains(['n', 'N']) && text.trim_start_matches(['+', '-']) != "Infinity" => return f64::NAN,
        _ => return text.parse().unwrap_or(f64::NAN),
    };
    u128::from_str_radix(&text[2..], radix).ok().filter(|_| !text.contains('+')).map_or(f64::NAN, |whole| whole as f64)
}

impl Machine<'_> {
    #[inline]
    pub fn truth(&mut self, value: Value) -> Run<bool> {
        if let Value::Bool(truth) = value { Ok(truth) } else { self.general_truth(value) }
    }

    fn general_truth(&mut self, value: Value) -> Run<bool> {
        match self.open_unless_linear(value)? {
            Value::Ref(_) | Value::Native(_) | Value::Module(_) => Ok(true),
            Value::None | Value::Null | Value::Unbound => Ok(false),
            Value::Str(text) => Ok(text != names::EMPTY),
            value @ Value::Unknown(_) if self.ending_of(value).is_some() || self.anonymous_truth(value).is_some() => {
                Ok(true)
            }
            Value::Unknown(_) if let counter @ Value::Beyond(_) = self.settled(value) => {
                self.relation(Relation::NotEq, counter, Value::Int(0))
            }
            Value::Unknown(unknown) => need(unknown),
            draw @ Value::Sealed(_) => self.relation(Relation::NotEq, draw, Value::Int(0)),
            plain => Ok(self.double(plain).abs() > 0.0),
        }
    }

    /// An object as a primitive value. A draw is opened only if it may be neither a number nor a string.
    pub fn primitive(&mut self, value: Value, hint: Hint) -> Run<Value> {
        if self.heap.shape(value) <= Shape::Text {
            return Ok(value);
        }
        match self.look(value)? {
            value if let Some(unknown) = self.unknown_in(value).filter(|&it| self.may_hide_code(it)) => need(unknown),
            Value::Unknown(unknown) if unknown.shape > Shape::Plain => {
                Ok(Value::Unknown(unknown.derived(Shape::Plain)))
            }
            value @ Value::Ref(_) if let Some(unknown) = self.unknown_in(value) => {
                Ok(Value::Unknown(unknown.derived(Shape::Plain)))
            }
            object @ (Value::Ref(_) | Value::Native(_) | Value::Module(_)) => {
                let hint = self.heap.string(["default", "number", "string"][hint as usize]);
                self.call_own("$primitive", &[object, hint])
            }
            plain => Ok(plain),
        }
    }

    /// `+value`
    pub fn numeric(&mut self, value: Value) -> Run<Value> {
        let value = self.primitive(value, Hint::Number)?;
        let is_number = self.heap.shape(value) == Shape::Number;
        if is_number && (self.heap.as_sum(value).is_some() || matches!(self.settled(value), Value::Beyond(_))) {
            return Ok(value);
        }
        Ok(match self.open_unless_linear(value)? {
            Value::Bool(truth) => Value::Int(truth.into()),
            Value::Null => Value::Int(0),
            Value::None => Value::rounded(f64::NAN),
            Value::Str(text) => self.written_number(parsed(self.heap.text(text))),
            symbol if is_number && symbol.anonymous().is_some() => symbol,
            Value::Unknown(unknown) => Value::Unknown(unknown.derived(Shape::Number)),
            other => other,
        })
    }

    /// A number that was read from decimals, and means them.
    pub fn written_number(&mut self, double: f64) -> Value {
        match number(double) {
            whole @ Value::Int(_) => whole,
            _ => self.float(double, meant(double)),
        }
    }

    pub fn known_double(&mut self, value: Value) -> Run<f64> {
        let value = self.numeric(value)?;
        self.known(value).map(|value| self.double(value))
    }

    /// A count or a place, as the library takes one: cut towards zero, with NaN as 0.
    pub fn integer(&mut self, value: Value) -> Run<i64> {
        if let Value::Int(int) = value {
            return Ok(int);
        }
        let whole = self.rounded(value, Rounding::TowardsZero)?;
        self.known_double(whole).map(|whole| whole as i64)
    }

    /// `String(value)`, which may be an unknown.
    pub fn textual(&mut self, value: Value) -> Run<Value> {
        let value = self.primitive(value, Hint::Text)?;
        if let Some(pattern) = self.pattern_of(value) {
            return Ok(Value::Unknown(pattern));
        }
        Ok(match self.look(value)? {
            text @ Value::Unknown(unknown) if unknown.shape == Shape::Text => text,
            Value::Unknown(unknown) => Value::Unknown(unknown.derived(Shape::Text)),
            plain => Value::Str(self.primitive_text(plain).unwrap_or(names::EMPTY)),
        })
    }

    pub fn known_text(&mut self, value: Value) -> Run<Str> {
        let text = self.textual(value)?;
        Ok(if let Value::Str(text) = self.known(text)? { text } else { names::EMPTY })
    }

    pub fn owned_text(&mut self, value: Value) -> Run<String> {
        self.known_text(value).map(|text| self.heap.text(text).to_owned())
    }

    pub fn primitive_text(&mut self, value: Value) -> Option<Str> {
        Some(match value {
            Value::Str(text) => text,
            Value::None => self.heap.intern("undefined"),
            Value::Null => self.heap.intern("null"),
            Value::Bool(truth) => self.heap.intern(&truth.to_string()),
            Value::Int(int) => self.heap.intern(&int.to_string()),
            Value::Float(_, double) => self.heap.intern(&number_text(double)),
            _ => return None,
        })
    }

    pub fn concatenate(&mut self, parts: &[Value]) -> Run<Value> {
        if let [start, more] = *parts
            && self.ending_of(start).is_some()
        {
            let more = self.look(more).and_then(|more| self.textual(more))?;
            if self.heap.as_sum(start).is_some() {
                return self.summed_binary(Arithmetic::Add, start, more);
            }
            if let Some(longer) = self.extended_ending(start, more)? {
                return Ok(longer);
            }
        }
        let parts = parts.iter().map(|&part| self.textual(part)).collect::<Run<Vec<_>>>()?;
        let unknowns = parts.iter().filter_map(|&part| self.unknown_in(part));
        if let Some(unknown) = unknowns.min_by_key(|it| (!it.cause.is_curable(), it.cause == Cause::Patterned)) {
            return Ok(self.joined_patterns(&parts).unwrap_or(Value::Unknown(unknown.derived(Shape::Text))));
        }
        let text = |part: &Value| if let Value::Str(text) = *part { self.heap.text(text) } else { "" };
        let size = parts.iter().map(|part| text(part).len()).sum();
        let joined = (size <= crate::vm::machine::MOST_ITEMS).then(|| parts.iter().map(text).collect::<String>());
        self.allow_size(size).map(|()| self.heap.string(&joined.unwrap_or_default()))
    }

    /// A string as JavaScript counts it.
    pub fn units(&mut self, text: Str) -> Run<Vec<u16>> {
        self.charge(self.heap.text(text).len() / 8)?;
        Ok(self.heap.text(text).encode_utf16().collect())
    }

    pub fn string_of_units(&mut self, units: &[u16]) -> Run<Value> {
        match String::from_utf16(units) {
            Ok(text) => self.string(&text),
            Err(_) => refuse(
                "this cuts a character such as an emoji in half\nspread the string into an array first: [...text]",
            ),
        }
    }

    /// `typeof value`
    pub fn type_name(&mut self, value: Value) -> Run<&'static str> {
        if self.heap.shape(value) == Shape::Text {
            return Ok("string");
        }
        if matches!(self.settled(value), Value::Beyond(_)) || Linear::of(&self.heap, value).is_some() {
            return Ok("number");
        }
        Ok(match self.look(value)? {
            Value::Unknown(unknown) => return need(unknown),
            Value::None => "undefined",
            Value::Bool(_) => "boolean",
            Value::Str(_) => "string",
            plain if plain.is_number() => "number",
            object if self.is_function(object) => "function",
            object if self.symbol_key(object).is_some() => "symbol",
            _ => "object",
        })
    }

    pub fn is_function(&self, value: Value) -> bool {
        matches!(value, Value::Native(_)) || self.heap.kind(value) == Some(Kind::Function)
    }

    pub fn is_array(&self, value: Value) -> bool {
        self.heap.object(value).is_some_and(|object| object.former_kind().is_sequence())
    }
}
