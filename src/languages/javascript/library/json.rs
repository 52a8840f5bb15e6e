//! `JSON`, for plain data.

use serde_json::Value as Json;

use crate::javascript::semantics::{Effect::*, JavaScript, Machine, Native, filled, given, is_nullish, number_text};
use crate::vm::values::{Kind, Run, Shape, Value, need, raise};

pub(super) const NATIVES: &[Native<JavaScript>] = &[
    Native("$stringify", Spells, |m, args| {
        if !args.all().skip(2).all(is_nullish) {
            return need(m.unmodelled("`JSON.stringify` is supported only with one argument", Shape::Text));
        }
        written(m, given::<2>(args)[1])?.map_or(Ok(Value::None), |text| m.string(&text))
    }),
    Native("$parse", Acts, |m, args| match m.textual(given::<2>(args)[1])? {
        _ if args.values.len() > 2 => {
            need(m.unmodelled("`JSON.parse` is supported only with one argument", Shape::Any))
        }
        // What it makes is new, so nothing else can see that changed.
        Value::Unknown(text) if !text.cause.is_curable() => Ok(Value::Unknown(text.derived(Shape::Alien))),
        text => match serde_json::from_str(&m.owned_text(text)?) {
            Ok(json) => read(m, &json),
            Err(error) => raise("SyntaxError", format!("this is not valid JSON: {error}")),
        },
    }),
];

/// `None` for what JSON leaves out.
fn written(m: &mut Machine, value: Value) -> Run<Option<String>> {
    let value = m.known(filled(value))?;
    m.charge(4)?;
    let mut parts = Vec::new();
    let text = match value {
        Value::Str(text) => Json::from(m.heap.text(text)).to_string(),
        Value::Float(_, double) => {
            if double.is_finite() {
                number_text(double)
            } else {
                "null".into()
            }
        }
        Value::Null | Value::Bool(_) | Value::Int(_) => m.owned_text(value)?,
        _ if m.type_name(value)? != "object" => return Ok(None),
        _ if m.is_array(value) => {
            for item in m.heap.items(value).to_vec() {
                parts.push(m.nested(1, |m| written(m, item))?.unwrap_or("null".into()));
            }
            format!("[{}]", parts.join(","))
        }
        _ if m.heap.base.find("toJSON").is_some_and(|name| m.peek(value, name).is_some()) => {
            return need(m.unmodelled("`toJSON` is not supported", Shape::Text));
        }
        _ => {
            for key in m.own_keys(value)? {
                let (member, key) = (m.get(value, key)?, Json::from(m.owned_text(key)?));
                parts.extend(m.nested(1, |m| written(m, member))?.map(|member| format!("{key}:{member}")));
            }
            format!("{{{}}}", parts.join(","))
        }
    };
    m.allow_size(text.len()).map(|()| Some(text))
}

fn read(m: &mut Machine, json: &Json) -> Run<Value> {
    Ok(match json {
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => m.written_number(number.as_f64().unwrap_or(f64::NAN)),
        Json::String(text) => m.string(text)?,
        Json::Array(items) => {
            items.iter().map(|item| read(m, item)).collect::<Run<Vec<_>>>().and_then(|it| m.list(&it))?
        }
        Json::Object(members) => {
            let object = m.collection(Kind::Dict, &[])?;
            for (key, member) in members {
                let (key, member) = (m.string(key)?, read(m, member)?);
                m.insert(object, key, member)?;
            }
            object
        }
    })
}
