//! Values as text: `str`, `repr` and `format`.

use super::{CallArgs, Effect, Machine, kind_name};
use crate::languages::has_word;
use crate::python::names;
use crate::vm::values::{Cause, Kind, Object, Run, Shape, Str, Unknown, Value, need};

impl Machine<'_> {
    /// `str(value)`, or its `repr`.
    pub fn show(&mut self, value: Value, is_repr: bool) -> Run<String> {
        let value = self.known(value)?;
        let custom = if is_repr { None } else { self.special(value, names::STR) };
        if let Some(method) = custom.or_else(|| self.special(value, names::REPR)) {
            let text = self.call(method, &[value])?;
            return self.nested(1, |machine| machine.show(text, false));
        }
        let value = self.plain(value)?;
        if is_repr && value.target().is_none() && !value.is_none() {
            self.rule_out_numpy(Shape::Text)?;
        }
        let text = match value {
            Value::None => "None".into(),
            Value::Bool(truth) => if truth { "True" } else { "False" }.into(),
            Value::Int(int) => int.to_string(),
            Value::Float(_, double) => float_text(double),
            Value::Ratio(_) if is_repr && let Some(exact) = self.heap.fraction(value) => {
                format!("Fraction({}, {})", exact.numerator(), exact.denominator())
            }
            Value::Big(_) | Value::Ratio(_) => self.heap.fraction(value).unwrap_or_default().to_string(),
            Value::Str(text) if is_repr => quoted(self.heap.text(text)),
            Value::Str(text) => self.heap.text(text).into(),
            Value::Native(_) if has_word("int float str bool list tuple dict set", self.class_name(value)) => {
                format!("<class '{}'>", self.class_name(value))
            }
            _ => self.nested(1, |machine| machine.show_object(value))?,
        };
        self.allow_size(text.len()).map(|()| text)
    }

    fn show_object(&mut self, value: Value) -> Run<String> {
        let kind = self.heap.kind(value).filter(|&kind| kind.is_collection() || kind == Kind::Slice);
        let Some(kind) = kind else {
            // CPython shows an address, or a module's name that depends on how it was started.
            let name = self.heap.intern("the text of an object");
            return need(Unknown { name, ..self.unknown_here(Cause::Foreign, Shape::Text) });
        };
        if matches!(kind, Kind::Multiset | Kind::DefaultDict | Kind::Slice) {
            return need(self.unmodelled(&format!("the text of a {} is not modelled", kind_name(kind)), Shape::Text));
        }
        let parts = if kind == Kind::Range || kind.is_dict() && !self.is_unordered(value) {
            self.heap.items(value).to_vec()
        } else {
            self.items(value)?
        };
        let mut parts = parts.into_iter().map(|part| self.show(part, true)).collect::<Run<Vec<_>>>()?;
        if kind.is_dict() {
            parts = parts.chunks(2).map(|pair| pair.join(": ")).collect();
        }
        let inside = parts.join(", ");
        Ok(match (kind, parts.len()) {
            (Kind::List, _) => format!("[{inside}]"),
            (Kind::Tuple, 1) => format!("({inside},)"),
            (Kind::Tuple, _) => format!("({inside})"),
            (Kind::Range, _) => format!("range({})", inside.strip_suffix(", 1").unwrap_or(&inside)),
            (Kind::Set | Kind::FrozenSet, 0) => format!("{}()", kind_name(kind)),
            (Kind::Dict | Kind::Set, _) => format!("{{{inside}}}"),
            (Kind::Deque, _) if let Some(longest) = self.heap.object(value).and_then(Object::capacity) => {
                format!("deque([{inside}], maxlen={longest})")
            }
            (Kind::FrozenSet, _) => format!("{}({{{inside}}})", kind_name(kind)),
            _ => format!("{}([{inside}])", kind_name(kind)),
        })
    }

    /// The name under which an open value is dealt, if it is a symbol.
    pub fn symbol(&mut self, value: Value) -> Option<Str> {
        match value {
            Value::Str(text) => Some(text),
            Value::Unknown(unknown) => unknown.is_veiled().then_some(unknown.name),
            Value::Bool(truth) => Some(if truth { names::TRUE } else { names::FALSE }),
            Value::Int(digit @ 0..10) => self.heap.base.find(&"0123456789"[digit as usize..][..1]),
            Value::Ref(class) if self.heap.get(class).kind == Kind::Class => {
                self.symbol(self.heap.get(class).class_name())
            }
            Value::None | Value::Int(_) | Value::Big(_) | Value::Float(..) => {
                self.show(value, false).ok().map(|text| self.heap.intern(&text))
            }
            _ if self.special_named(value, "_is_scalar_").is_some() => self.symbol(self.payload(value)),
            _ => match self.heap.of_kind(value, Kind::Instance)?.attribute(names::MEMBER_NAME)? {
                Value::Str(name) => Some(name),
                _ => None,
            },
        }
    }

    /// One field of an f-string.
    pub(super) fn field(&mut self, value: Value, style: Value, is_repr: bool) -> Run<Value> {
        let text =
            match is_repr || style == Value::Str(names::EMPTY) && self.special_named(value, "__format__").is_none() {
                true => self.text_of(value, is_repr)?,
                false => value,
            };
        if style == Value::Str(names::EMPTY) && self.heap.shape(text) == Shape::Text {
            return Ok(text);
        }
        self.invoke(self.builtin("format"), CallArgs::of(&[text, style]))
    }

    /// `str` or `repr` as a value, which is unknown if anything in it is.
    pub fn text_of(&mut self, value: Value, is_repr: bool) -> Run<Value> {
        if let Some(unknown) = self.unshown(value).or_else(|| self.pattern_of(value)) {
            return Ok(Value::Unknown(unknown));
        }
        let value = self.look(value)?;
        let custom = if is_repr { None } else { self.special(value, names::STR) };
        if let Some(method) = custom.or_else(|| self.special(value, names::REPR)) {
            return self.call(method, &[value]);
        }
        self.guarded(Effect::Text, &CallArgs::default(), |machine| {
            machine.show(value, is_repr).and_then(|text| machine.string(&text))
        })
    }

    /// The text of a container of draws is forgotten as it is made, until a deal is seen to need it.
    pub fn unshown(&self, value: Value) -> Option<Unknown> {
        let has_draws = self.heap.items(value).iter().any(|&item| matches!(self.settled(item), Value::Sealed(_)));
        let origin = has_draws.then(|| self.unknown_here(Cause::Forgotten, Shape::Text))?;
        (self.dice.is_none()
            && !self.program.has_acting_hooks
            && self.frames.len() > 1
            && !self.plan.keeps(origin.origin))
        .then_some(origin)
    }

    pub(super) fn concatenate(&mut self, parts: &[Value]) -> Run<Value> {
        if let [only] = parts {
            return Ok(*only);
        }
        if let Some(joined) = self.joined_patterns(parts) {
            return Ok(joined);
        }
        self.guarded(Effect::Text, &CallArgs::default(), |machine| {
            let texts = parts.iter().map(|&part| machine.show(part, false)).collect::<Run<String>>()?;
            machine.string(&texts)
        })
    }
}

pub(super) fn float_text(double: f64) -> String {
    let text = format!("{double:?}").to_lowercase();
    match text.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None => text,
    }
}

fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let escape = |letter: char| match letter {
        '\\' | '\n' | '\r' | '\t' => letter.escape_default().to_string(),
        _ if letter == quote => format!("\\{quote}"),
        _ if letter.is_control() || matches!(letter, '\u{a0}' | '\u{ad}') => format!("\\x{:02x}", letter as u32),
        _ => letter.into(),
    };
    format!("{quote}{}{quote}", text.chars().map(escape).collect::<String>())
}
