//! Data files, and the JSON and CSV in them.

use serde::Deserialize;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::strings::{list, text_argument};
use crate::python::semantics::{CallArgs, Effect, Machine, Native, Python, Trust};
use crate::vm::Datum;
use crate::vm::values::{Kind, Run, Shape, Value, raise, refuse};

pub(super) const NATIVES: &[Native<Python>] = &[
    Native("builtins._entry_folder", Effect::Acts, |m, _| m.string(&m.program.data.folder())),
    Native("builtins._read_text", Effect::Acts, read_text),
    Native("builtins._has_file", Effect::Acts, has_file),
    Native("builtins._note_written", Effect::Acts, |m, args| {
        // A name that can't be worked out is none that was read.
        if let Ok(path) = m.attempt(|m| m.show(args.one(m)?, false))? {
            m.program.data.note_written(&path);
        }
        Ok(Value::None)
    }),
    Native("builtins._parse_json", Effect::Acts, |m, args| {
        let text = text_argument(m, args.one(m)?)?;
        parsed::<&RawValue>(&text).and_then(|json| from_json(m, json))
    }),
    Native("builtins._parse_csv", Effect::Acts, parse_csv),
];

fn unreadable(m: &mut Machine, path: &str, reason: &str) -> Value {
    Value::Unknown(m.unmodelled(&format!("the deal depends on `{path}`, which {reason}"), Shape::Alien))
}

fn read_text(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let path = text_argument(m, args.one(m)?)?;
    match m.program.data.get(&path) {
        (number, Datum::Text(text)) => {
            m.assume(Trust::Data(number));
            m.string(text)
        }
        (number, Datum::Missing) if m.is_guarded() => {
            m.assume(Trust::Data(number));
            raise("FileNotFoundError", format!("No such file or directory: '{path}'"))
        }
        (_, Datum::Missing) => Ok(unreadable(m, &path, "is not there\na relative path starts at the entry's folder")),
        (_, Datum::Barred(reason)) => Ok(unreadable(m, &path, reason)),
    }
}

fn has_file(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let path = text_argument(m, args.one(m)?)?;
    Ok(match m.program.data.get(&path) {
        (_, Datum::Barred(reason)) => unreadable(m, &path, reason),
        (number, datum) => {
            m.assume(Trust::Data(number));
            Value::Bool(matches!(datum, Datum::Text(_)))
        }
    })
}

fn parsed<'a, T: Deserialize<'a>>(text: &'a str) -> Run<T> {
    serde_json::from_str(text).or_else(|error| refuse(format!("this is not JSON: {error}")))
}

/// An object's members in order, each still as text, so that a number keeps every digit.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: serde::Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn from_json(m: &mut Machine, json: &RawValue) -> Run<Value> {
    let text = json.get();
    m.charge(text.len() / 16)?;
    match text.as_bytes().first() {
        Some(b'{') => {
            let dict = m.collection(Kind::Dict, &[])?;
            for (key, member) in parsed::<Members>(text)?.0 {
                let (key, member) = (m.string(&key)?, m.nested(1, |m| from_json(m, member))?);
                m.set_item(dict, key, member)?;
            }
            Ok(dict)
        }
        Some(b'[') => {
            let items = parsed::<Vec<&RawValue>>(text)?.into_iter().map(|item| m.nested(1, |m| from_json(m, item)));
            items.collect::<Run<Vec<_>>>().and_then(|items| m.list(&items))
        }
        Some(b'"') => m.string(&parsed::<String>(text)?),
        Some(b't' | b'f') => Ok(Value::Bool(text == "true")),
        Some(b'n') => Ok(Value::None),
        _ => {
            let digits = m.string(text)?;
            m.call(m.builtin(if text.contains(['.', 'e', 'E']) { "float" } else { "int" }), &[digits])
        }
    }
}

/// The fields of one line.
fn parse_csv(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [line, delimiter] = args.take(m, ["line", "delimiter"], 2)?;
    let (line, delimiter) = (text_argument(m, line)?, text_argument(m, delimiter)?);
    let (&[delimiter], 0) = (delimiter.as_bytes(), line.matches('"').count() % 2) else {
        return refuse("only an ASCII delimiter, and quotes that close on their own line, are supported");
    };
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(line.as_bytes());
    let record = reader.records().next().transpose().or_else(|error| refuse(error.to_string()))?;
    list(m, record.iter().flatten())
}
