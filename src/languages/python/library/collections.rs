//! The methods that change a list, deque, dict or set.

use crate::python::semantics::{CallArgs, Machine, kind_name};
use crate::vm::bytecode::Arithmetic;
use crate::vm::values::{Cause, Kind, Ref, Run, Shape, Value, raise};

/// `None` if there is no such method in Rust.
pub(super) fn changing(m: &mut Machine, object: Ref, kind: Kind, name: &str, args: &CallArgs) -> Run<Option<Value>> {
    let (receiver, is_list) = (Value::Ref(object), matches!(kind, Kind::List | Kind::Deque));
    match name {
        _ if !kind.is_mutable_container() => return Ok(None),
        "clear" | "reverse" | "popleft" | "popitem" if args.all().next().is_some() => {
            return raise("TypeError", format!("{name}() takes no arguments"));
        }
        "append" if is_list => m.append(receiver, &[args.one(m)?])?,
        "extend" if is_list => m.absorb(receiver, args.one(m)?)?,
        "insert" if is_list => {
            args.take(m, ["index", "object"], 2).and_then(|[at, item]| insert(m, object, at, item))?
        }
        "appendleft" if kind == Kind::Deque => push_front(m, object, args.one(m)?)?,
        "add" if kind == Kind::Set => m.insert(object, args.one(m)?, None)?,
        "update" if !is_list => update(m, object, kind, args)?,
        "__init__" => initialise(m, object, kind, args)?,
        "clear" => {
            if m.outlined_length(receiver).is_some() || m.is_changeable(object, &[])? {
                m.edit(object)?.clear();
            }
        }
        "reverse" if is_list => rearrange(m, object, |items| items.reverse())?,
        "rotate" if kind == Kind::Deque => {
            let steps = if args.values.is_empty() { 1 } else { m.integer(args.one(m)?)? };
            let steps = steps.rem_euclid(m.heap.get(object).items.len().max(1) as i64);
            rearrange(m, object, |items| items.rotate_right(steps as usize))?;
        }
        "pop" | "remove" => return take(m, object, kind, name, args).map(Some),
        "popleft" if kind == Kind::Deque => return take(m, object, kind, name, args).map(Some),
        "discard" if kind == Kind::Set => return take(m, object, kind, name, args).map(Some),
        "popitem" if kind.is_dict() => return take(m, object, kind, name, args).map(Some),
        _ => return Ok(None),
    }
    Ok(Some(Value::None))
}

/// An end of a slice of something `length` long.
pub(super) fn edge(m: &mut Machine, index: Value, length: usize, default: usize) -> Run<usize> {
    let index = if index.is_none() { default as i64 } else { m.integer(index)? };
    Ok((if index < 0 { index + length as i64 } else { index }).clamp(0, length as i64) as usize)
}

fn rearrange(m: &mut Machine, object: Ref, change: impl FnOnce(&mut Vec<Value>)) -> Run<()> {
    m.charge(m.heap.get(object).items.len() / 8)?;
    if m.is_changeable(object, &[])? {
        change(&mut m.edit(object)?.items);
    }
    Ok(())
}

fn insert(m: &mut Machine, list: Ref, index: Value, item: Value) -> Run<()> {
    if index.is_none() {
        return raise("TypeError", "an index must be an integer");
    }
    let length = m.heap.get(list).items.len();
    if m.heap.get(list).capacity() == Some(length as i64) {
        return raise("IndexError", "deque already at its maximum size");
    }
    match m.attempt(|m| edge(m, index, length, 0))? {
        Ok(place) => m
            .append(Value::Ref(list), &[item])
            .and_then(|()| rearrange(m, list, |items| items[place..].rotate_right(1))),
        Err(unknown) => m.spoil(list, unknown, m.heap.shape(item)),
    }
}

fn push_front(m: &mut Machine, deque: Ref, item: Value) -> Run<()> {
    rearrange(m, deque, |items| items.reverse())?;
    m.append(Value::Ref(deque), &[item])?;
    rearrange(m, deque, |items| items.reverse())
}

fn update(m: &mut Machine, table: Ref, kind: Kind, args: &CallArgs) -> Run<()> {
    if kind.is_dict() && args.values.len() > 1 {
        return raise("TypeError", "expected at most 1 argument");
    }
    let named: Vec<Value> = args.named.iter().flat_map(|&(name, value)| [Value::Str(name), value]).collect();
    let named = (!named.is_empty()).then(|| m.heap.collection(Kind::Dict, &named));
    for source in args.values.iter().copied().chain(named) {
        if kind == Kind::Multiset { count_into(m, table, source)? } else { m.absorb(Value::Ref(table), source)? }
    }
    Ok(())
}

fn count_into(m: &mut Machine, counter: Ref, source: Value) -> Run<()> {
    let counts = m.attempt(|m| {
        let plain = m.plain(source)?;
        Ok(match m.heap.object(plain).filter(|counts| counts.kind.is_dict()) {
            Some(counts) => counts.pairs().collect(),
            None if m.is_unordered(plain) => m.members(plain)?.into_iter().map(|key| (key, Value::Int(1))).collect(),
            None if plain.is_none() => Vec::new(),
            None => m.items(source)?.into_iter().map(|key| (key, Value::Int(1))).collect::<Vec<_>>(),
        })
    })?;
    // An empty counter takes a mapping's values as they are.
    let is_copy = m.heap.get(counter).items.is_empty() && m.heap.kind(m.payload(source)).is_some_and(Kind::is_dict);
    if is_copy {
        return m.absorb(Value::Ref(counter), source);
    }
    for (key, count) in counts.or_else(|unknown| m.spoil(counter, unknown, Shape::Number).map(|()| Vec::new()))? {
        let total = m.item(Value::Ref(counter), key).and_then(|before| m.binary(Arithmetic::Add, count, before))?;
        m.insert(counter, key, Some(total))?;
    }
    if m.is_unordered(source) { m.hide_order(Value::Ref(counter)) } else { Ok(()) }
}

fn initialise(m: &mut Machine, object: Ref, kind: Kind, args: &CallArgs) -> Run<()> {
    rearrange(m, object, Vec::clear)?;
    match kind {
        Kind::List | Kind::Deque => {
            let [source, longest] = args.take(m, ["iterable", "maxlen"], 0)?;
            if kind == Kind::Deque && m.unknown_in(Value::Ref(object)).is_none() {
                let longest = if m.known(longest)?.is_none() { Value::None } else { Value::Int(m.integer(longest)?) };
                if matches!(longest, Value::Int(..0)) {
                    return raise("ValueError", "maxlen must be non-negative");
                }
                m.edit(object)?.set_max_len(longest);
            }
            if source.is_none() && args.values.is_empty() { Ok(()) } else { m.absorb(Value::Ref(object), source) }
        }
        Kind::DefaultDict => {
            let mut rest = args.clone();
            let factory = if rest.values.is_empty() { Value::None } else { m.known(rest.values.remove(0))? };
            let is_zero =
                matches!(factory, Value::Native(native) if matches!(m.native_name(native), "int" | "float" | "bool"));
            m.known(Value::Ref(object))?;
            let factory = if is_zero { m.call(factory, &[])? } else { factory };
            m.edit(object)?.set_factory(factory);
            update(m, object, kind, &rest)
        }
        _ => update(m, object, kind, args),
    }
}

/// The methods that take something out, and raise if it isn't there.
fn take(m: &mut Machine, object: Ref, kind: Kind, name: &str, args: &CallArgs) -> Run<Value> {
    let shape = m.heap.erased_shape(m.heap.get(object));
    let outcome = m.attempt(|m| {
        m.known(Value::Ref(object))?;
        match kind {
            Kind::List | Kind::Deque => take_from_list(m, object, name, args),
            _ => take_from_table(m, object, kind, name, args),
        }
    })?;
    outcome.or_else(|unknown| {
        let has_default = kind.is_dict() && args.values.len() == 2;
        if name != "discard" && !has_default && unknown.cause != Cause::SetOrder {
            m.risk(unknown)?;
        }
        m.spoil(object, unknown, shape)?;
        let shape = if kind.is_dict() { Shape::Any } else { shape };
        Ok(if name.starts_with("pop") { Value::Unknown(unknown.derived(shape)) } else { Value::None })
    })
}

fn take_from_list(m: &mut Machine, list: Ref, name: &str, args: &CallArgs) -> Run<Value> {
    let (length, kind) = (m.heap.get(list).items.len(), m.heap.get(list).kind);
    let place = match (name, args.values.first()) {
        ("remove", _) => match m.position(list, args.one(m)?)? {
            Some(place) => place,
            None => return raise("ValueError", format!("{0}.remove(x): x not in {0}", kind_name(kind))),
        },
        (_, Some(_)) if kind == Kind::Deque => return raise("TypeError", format!("deque.{name}() takes no arguments")),
        _ if length == 0 => return raise("IndexError", format!("pop from empty {}", kind_name(kind))),
        ("popleft", _) => 0,
        (_, None) => length - 1,
        (_, Some(&index)) => m.place(index, length, "pop")?,
    };
    m.charge((length - place) / 32)?;
    let item = m.edit(list)?.items.remove(place);
    Ok(if name == "remove" { Value::None } else { item })
}

fn take_from_table(m: &mut Machine, table: Ref, kind: Kind, name: &str, args: &CallArgs) -> Run<Value> {
    if kind == Kind::Set && args.values.len() != usize::from(name != "pop") {
        return raise("TypeError", format!("{name}() got the wrong number of arguments"));
    }
    if name == "popitem" || name == "pop" && kind == Kind::Set {
        let Some(size) = m.size(Value::Ref(table))?.filter(|&size| size > 0) else {
            return raise("KeyError", format!("pop from an empty {}", kind_name(kind)));
        };
        if size > 1 && (kind == Kind::Set || m.is_unordered(Value::Ref(table))) {
            return crate::vm::values::need(m.unknown_here(Cause::SetOrder, Shape::Any));
        }
        let place = size - 1;
        m.edit(table)?.leave_gap();
        let taken: Vec<Value> =
            m.edit(table)?.items.drain(2 * place..=2 * place + usize::from(kind.is_dict())).collect();
        return if kind == Kind::Set { Ok(taken[0]) } else { m.collection(Kind::Tuple, &taken) };
    }
    let [key, default] = args.take(m, ["key", "default"], 1)?;
    match m.remove(table, key)? {
        Some(value) if kind.is_dict() => Ok(value),
        None if name != "discard" && args.values.len() < 2 => m.key_error(key),
        _ => Ok(default),
    }
}
