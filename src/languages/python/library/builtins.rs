//! The built-in container types, and the functions over them.

use crate::python::names;
use crate::python::semantics::{CallArgs, Effect, FrameRole, Machine, Native, Python};
use crate::vm::bytecode::Arithmetic;
use crate::vm::values::{Kind, Run, Shape, Value, raise, refuse};

pub(super) const NATIVES: &[Native<Python>] = &[
    Native("builtins.print", Effect::Acts, print),
    Native("builtins.hash", Effect::Acts, |m, args| m.hash_or_id("hash", args)),
    Native("builtins.id", Effect::Acts, |m, args| m.hash_or_id("id", args)),
    Native("builtins._nothing", Effect::Acts, |_, _| Ok(Value::None)),
    Native("builtins._refuse", Effect::Acts, |m, args| refuse(m.show(args.one(m)?, false)?)),
    Native("builtins._assert", Effect::Acts, assertion),
    Native("builtins.len", Effect::Measures, length),
    Native("builtins.bool", Effect::Truth, |m, args| Ok(Value::Bool(m.truth(args.take(m, ["x"], 0)?[0])?))),
    Native("builtins.str", Effect::Acts, |m, args| match args.values.first() {
        Some(_) if args.values.len() > 1 => refuse("decoding bytes is not supported"),
        Some(&value) => m.text_of(value, false),
        None => m.string(""),
    }),
    Native("builtins.repr", Effect::Acts, |m, args| m.text_of(args.one(m)?, true)),
    Native("builtins.format", Effect::Acts, super::format::format),
    Native("builtins.list", Effect::Builds(Kind::List), |m, args| build(m, args, Kind::List)),
    Native("builtins.tuple", Effect::Builds(Kind::Tuple), |m, args| build(m, args, Kind::Tuple)),
    Native("builtins.set", Effect::Builds(Kind::Set), |m, args| build(m, args, Kind::Set)),
    Native("builtins.frozenset", Effect::Builds(Kind::FrozenSet), |m, args| build(m, args, Kind::FrozenSet)),
    Native("builtins._members", Effect::Builds(Kind::List), |m, args| {
        m.members(args.one(m)?).and_then(|all| m.list(&all))
    }),
    Native("builtins.dict", Effect::Builds(Kind::Dict), |m, args| filled(m, args, Kind::Dict)),
    Native("builtins._fromkeys", Effect::Builds(Kind::Dict), from_keys),
    Native("collections.deque", Effect::Builds(Kind::Deque), |m, args| filled(m, args, Kind::Deque)),
    Native("collections.Counter", Effect::Builds(Kind::Multiset), |m, args| filled(m, args, Kind::Multiset)),
    Native("collections.defaultdict", Effect::Acts, |m, args| filled(m, args, Kind::DefaultDict)),
    Native("builtins.range", Effect::Builds(Kind::Range), range),
    Native("builtins.slice", Effect::Acts, |m, args| match args.values[..] {
        [stop] => m.collection(Kind::Slice, &[Value::None, stop, Value::None]),
        _ => m.collection(Kind::Slice, &args.take(m, ["start", "stop", "step"], 2)?),
    }),
    Native("builtins.iter", Effect::Acts, iter),
    Native("builtins.next", Effect::Acts, next),
    Native("builtins.sum", Effect::Acts, sum),
];

/// The text goes nowhere, so it is made only where making it could change something, or a trial could see it fail.
fn print(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let is_instance = |value| m.heap.kind(value) == Some(Kind::Instance);
    let is_shown = |&value: &Value| {
        m.program.has_acting_hooks && m.heap.shape(value) == Shape::Any || m.dice.is_some() && is_instance(value)
    };
    if args.named.iter().any(|&(_, option)| is_instance(option)) {
        return refuse("printing to an object of your own is not supported\ncall its `write`");
    }
    let shown: Vec<Value> = args.values.iter().copied().filter(is_shown).collect();
    if shown.is_empty() { Ok(Value::None) } else { m.invoke(m.builtin("_show_each"), CallArgs::of(&shown)) }
}

/// A test on an unknown is only a chance of an exception.
fn assertion(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let test = args.one(m)?;
    match m.attempt(|m| m.truth(test))? {
        Ok(holds) => Ok(Value::Bool(holds)),
        Err(unknown) => m.risk(unknown).map(|()| Value::Bool(true)),
    }
}

fn length(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let given = args.one(m)?;
    let value = m.look(given)?;
    if let Some(length) = m.outlined_length(value).or_else(|| m.summed_length(given)) {
        return Ok(length);
    }
    let value = m.known(value)?;
    if let Some(method) = m.special(value, names::LEN) {
        return m.invoke(method, CallArgs::of(&[value]));
    }
    match m.plain(value).and_then(|value| m.size(value))? {
        Some(size) => Ok(m.heap.integer(size.into())),
        None => raise("TypeError", format!("object of type '{}' has no len()", m.type_name(value))),
    }
}

fn build(m: &mut Machine, args: &CallArgs, kind: Kind) -> Run<Value> {
    if args.all().next().is_none() { m.collection(kind, &[]) } else { m.convert(kind, args.one(m)?) }
}

fn filled(m: &mut Machine, args: &CallArgs, kind: Kind) -> Run<Value> {
    let container = m.collection(kind, &[])?;
    super::methods::call(m, container, "__init__", args).map(|_| container)
}

fn from_keys(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [keys, value] = args.take(m, ["iterable", "value"], 1)?;
    let (keys, dict) = (m.known(keys)?, m.collection(Kind::Dict, &[])?);
    let is_unordered = m.is_unordered(keys);
    for key in if is_unordered { m.members(keys)? } else { m.items(keys)? } {
        m.set_item(dict, key, value)?;
    }
    if is_unordered {
        m.hide_order(dict)?;
    }
    Ok(dict)
}

fn range(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    if !args.named.is_empty() {
        return raise("TypeError", "range() takes no keyword arguments");
    }
    let parts = args.values.iter().map(|&part| m.integer(part)).collect::<Run<Vec<_>>>()?;
    let parts = match parts[..] {
        [stop] => [0, stop, 1],
        [start, stop] => [start, stop, 1],
        [_, _, 0] => return raise("ValueError", "range() arg 3 must not be zero"),
        [start, stop, step] => [start, stop, step],
        _ => return raise("TypeError", "range expected 1 to 3 arguments"),
    };
    m.collection(Kind::Range, &parts.map(Value::Int))
}

fn iter(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    if args.values.len() == 2 {
        return m.invoke(m.builtin("_iterate_until"), args.clone());
    }
    let source = m.look(args.one(m)?)?;
    match m.special(source, names::ITER) {
        Some(method) => m.invoke(method, CallArgs::of(&[source])),
        None => m.iterator(source),
    }
}

fn next(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    if args.values.len() == 2 {
        return m.invoke(m.builtin("_next_or"), args.clone());
    }
    match m.look(args.one(m)?)? {
        foreign @ Value::Unknown(unknown) if unknown.shape == Shape::Alien => Ok(foreign),
        own if let Some(method) = m.special(own, names::NEXT) => m.invoke(method, CallArgs::of(&[own])),
        iterator => m.advance_iterator(iterator, FrameRole::Next),
    }
}

fn sum(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [source, start] = args.take(m, ["iterable", "start"], 1)?;
    let start = if args.all().count() == 1 { Value::Int(0) } else { start };
    if matches!(start, Value::Str(_)) {
        return raise("TypeError", "sum() can't sum strings");
    }
    if super::ordering::has_many_picks(m, source) {
        return m.invoke(m.builtin("_sum_in_steps"), CallArgs::of(&[source, start]));
    }
    let effect = if start.is_number() { Effect::Totals } else { Effect::Picks };
    m.guarded(effect, args, |m| {
        // Only integers add up to the same in any order.
        let members = m.members(source)?;
        let is_order_free =
            members.iter().all(|member| member.as_int().is_some() || matches!(member, Value::Unknown(_)));
        let is_consumed =
            m.heap.kind(source).is_none_or(|kind| matches!(kind, Kind::Generator | Kind::Iterator | Kind::Instance));
        let terms = if is_order_free || is_consumed { members } else { m.items(source)? };
        terms.into_iter().try_fold(start, |total, term| m.binary(Arithmetic::Add, total, term))
    })
}
