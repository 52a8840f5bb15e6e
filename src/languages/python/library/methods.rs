//! Finds the method of a built-in type.

use dashu_base::{BitTest, UnsignedAbs};

use super::{collections, strings};
use crate::python::semantics::{CallArgs, Effect, FrameRole, Machine};
use crate::vm::values::{Kind, Run, Stage, Value, raise};

/// `None` if there is no such method in Rust.
pub(super) fn call(m: &mut Machine, receiver: Value, name: &str, args: &CallArgs) -> Run<Option<Value>> {
    let kind = m.heap.object(receiver).map(|object| object.former_kind());
    match (receiver, kind) {
        (Value::Str(text), _) => strings::call(m, text, name, args),
        (Value::Ref(generator), Some(Kind::Generator)) if name == "send" => {
            let sent = m.known(receiver).and_then(|_| args.one(m))?;
            if m.heap.get(generator).stage() == Stage::Paused(0) && !m.known(sent)?.is_none() {
                return raise("TypeError", "can't send non-None value to a just-started generator");
            }
            m.resume(generator, FrameRole::Next, sent).map(|()| Some(Value::Unbound))
        }
        (Value::Ref(object), Some(kind)) => match collections::changing(m, object, kind, name, args)? {
            None => reading(m, receiver, kind, name, args),
            changed => Ok(changed),
        },
        _ => Ok(of_number(m, receiver, name)),
    }
}

fn of_number(m: &Machine, number: Value, name: &str) -> Option<Value> {
    let exact = m.held(number)?;
    match name {
        "bit_length" => Some(Value::count(exact.numerator().unsigned_abs().bit_len())),
        "bit_count" => Some(Value::count(exact.numerator().unsigned_abs().count_ones())),
        "item" | "tolist" => Some(number),
        "is_integer" => Some(Value::Bool(exact.denominator().is_one())),
        _ => None,
    }
}

fn reading(m: &mut Machine, receiver: Value, kind: Kind, name: &str, args: &CallArgs) -> Run<Option<Value>> {
    let all = args.clone().after(receiver);
    let is_indexed = kind.is_sequence() || kind == Kind::Range;
    match name {
        "copy" if kind.is_mutable_container() || kind.is_set() => m.copy_of(receiver),
        "keys" if kind.is_dict() => Ok(view(m, receiver, Kind::Keys)),
        "values" if kind.is_dict() => Ok(view(m, receiver, Kind::Values)),
        "items" if kind.is_dict() => Ok(view(m, receiver, Kind::Items)),
        "get" if kind.is_dict() => get(m, receiver, args),
        "count" if is_indexed => m.guarded(Effect::Truth, &all, |m| count(m, receiver, args.one(m)?)),
        "index" if is_indexed => index(m, receiver, args),
        _ => return Ok(None),
    }
    .map(Some)
}

fn view(m: &mut Machine, dict: Value, kind: Kind) -> Value {
    match m.heap.object(dict).and_then(|dict| dict.lost()) {
        Some(values) if kind == Kind::Values => m.erased(Kind::Tuple, values),
        _ => m.heap.record(kind, dict, Value::Unbound),
    }
}

fn get(m: &mut Machine, dict: Value, args: &CallArgs) -> Run<Value> {
    let [key, default] = args.take(m, ["key", "default"], 1)?;
    let Value::Ref(table) = dict else { return Ok(default) };
    Ok(match m.attempt(|m| m.known(dict).and_then(|_| m.lookup(table, key)))? {
        Ok(found) => found.unwrap_or(default),
        Err(unknown) => {
            Value::Unknown(unknown.derived(m.heap.item_shape(m.heap.get(table)).join(m.heap.shape(default))))
        }
    })
}

fn count(m: &mut Machine, sequence: Value, item: Value) -> Run<Value> {
    let members = m.members(sequence)?;
    members.into_iter().try_fold(0, |count, member| Ok(count + i64::from(m.equals(member, item)?))).map(Value::Int)
}

fn index(m: &mut Machine, sequence: Value, args: &CallArgs) -> Run<Value> {
    let [item, start, stop] = args.take(m, ["value", "start", "stop"], 1)?;
    if args.values.iter().skip(1).any(|edge| edge.is_none()) {
        return raise("TypeError", "slice indices must be integers");
    }
    let found = m.attempt(|m| {
        let items = m.items(sequence)?;
        let (start, stop) =
            (collections::edge(m, start, items.len(), 0)?, collections::edge(m, stop, items.len(), items.len())?);
        for (place, &member) in items.iter().enumerate().take(stop).skip(start) {
            if m.equals(member, item)? {
                return Ok(Value::count(place));
            }
        }
        raise("ValueError", format!("the value is not in the {}", m.type_name(sequence)))
    })?;
    found.or_else(|unknown| m.risk(unknown).map(|()| Value::Unknown(unknown.derived(crate::vm::values::Shape::Number))))
}
