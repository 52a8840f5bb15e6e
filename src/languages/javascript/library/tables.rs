//! `Map` and `Set`, each of which is an instance that extends a dict.
//!
//! A `Set` begins as a set with no order, which makes far fewer states. If a deal turns out to need its order, the sets that
//! are made at that place become dicts too.

use crate::javascript::names;
use crate::javascript::semantics::{CallArgs, Effect::*, JavaScript, Machine, Native, given};
use crate::vm::values::{Cause, Kind, Ref, Run, Shape, Unknown, Value, need, raise};

pub(super) const NATIVES: &[Native<JavaScript>] = &[
    Native("$makeTable", Acts, make),
    Native("$tableSize", Number, |m, args| {
        let table = Value::Ref(table(m, args)?);
        let known =
            |m: &mut Machine| m.known(table).map(|_| m.heap.items(table).len() / if is_set(m, table) { 1 } else { 2 });
        m.row_length(table).map_or_else(|| known(m), Ok).map(Value::count)
    }),
    Native("$tableHas", Truth, |m, args| {
        let (table, [_, key]) = (table(m, args)?, given(args));
        let answer = m.coincidence(Value::Ref(table), key)?;
        answer.map_or_else(|| look_up(m, table, key).map(|found| found.is_some()), Ok).map(Value::Bool)
    }),
    Native("$tableGet", Acts, |m, args| {
        let (table, [_, key]) = (table(m, args)?, given(args));
        Ok(match m.attempt(|m| look_up(m, table, key))? {
            Ok(found) => found.unwrap_or(Value::None),
            Err(unknown) => Value::Unknown(unknown.derived(m.heap.erased_shape(m.heap.get(table)).max(Shape::Plain))),
        })
    }),
    Native("$tableSet", Acts, |m, args| put(m, args, given::<3>(args)[2])),
    Native("$tableAdd", Acts, |m, args| put(m, args, super::LACKING)),
    Native("$tableDelete", Acts, |m, args| {
        let (table, [_, key]) = (table(m, args)?, given(args));
        match changeable_place(m, table, key, Value::None)? {
            Ok(Some(place)) => {
                let stride = if is_set(m, Value::Ref(table)) { 1 } else { 2 };
                m.edit(table).map(|table| drop(table.items.drain(place..place + stride))).map(|()| Value::Bool(true))
            }
            Ok(None) => Ok(Value::Bool(false)),
            Err(unknown) => Ok(Value::Unknown(unknown.derived(Shape::Number))),
        }
    }),
    Native("$tableClear", Acts, |m, args| {
        let table = table(m, args)?;
        if m.speculation_over(table).is_some() {
            return m.is_changeable(table, &[]).map(|_| Value::None);
        }
        m.edit(table).map(|table| table.become_empty()).map(|()| Value::None)
    }),
    Native("$tableKey", Acts, |m, args| {
        let (table, [owner, place]) = (table(m, args)?, given(args));
        if let Some(Value::Unknown(order)) = m.peek(owner, names::ORDER) {
            return need(Unknown { cause: Cause::Forgotten, ..order });
        }
        let place = m.known(Value::Ref(table)).and_then(|_| m.integer(place))?;
        Ok(m.heap.get(table).items.get(2 * place.max(0) as usize).copied().unwrap_or(Value::None))
    }),
];

fn is_set(m: &Machine, table: Value) -> bool {
    m.heap.object(table).is_some_and(|table| table.former_kind().is_set())
}

fn make(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [_, owner, is_set] = given(args);
    // No snapshot forgets an unknown of this kind.
    let order = m.unknown_here(Cause::Unmodelled, Shape::Alien);
    let is_unordered = is_set == Value::Bool(true) && m.dice.is_none() && !m.plan.keeps(order.origin);
    let (table, holder) =
        (m.collection(if is_unordered { Kind::Set } else { Kind::Dict }, &[])?, m.give_identity(owner)?);
    m.edit(holder)?.set_payload(table);
    if is_unordered {
        m.define(holder, Value::Str(names::ORDER), Value::Unknown(order))?;
    }
    Ok(Value::None)
}

fn table(m: &mut Machine, args: &CallArgs) -> Run<Ref> {
    let owner = m.known(args.values[0])?;
    match m.payload(owner) {
        Value::Ref(table) if Value::Ref(table) != owner => Ok(table),
        _ => raise("TypeError", "this method is called on what is no Map or Set"),
    }
}

fn look_up(m: &mut Machine, table: Ref, key: Value) -> Run<Option<Value>> {
    if let Some(found) = if is_set(m, Value::Ref(table)) { None } else { m.anonymous_item(Value::Ref(table), key)? } {
        return Ok(found);
    }
    let key = m.known(Value::Ref(table)).and_then(|_| m.look(key))?;
    Ok(m.place_of(table, key)?.map(|place| m.heap.get(table).items.get(place + 1).copied().unwrap_or(Value::None)))
}

/// Where the key is. An error is what the table has been lost to.
fn changeable_place(m: &mut Machine, table: Ref, key: Value, added: Value) -> Run<Result<Option<usize>, Unknown>> {
    let shape = m.heap.shape(added);
    m.is_changeable(table, &[added])?;
    let found = m.attempt(|m| {
        m.known(Value::Ref(table))?;
        let key = m.look(key)?;
        (if key.anonymous().is_some() || m.heap.kind(key).is_some() { Ok(key) } else { m.known(key) })
            .and_then(|key| m.place_of(table, key))
    })?;
    if let Err(unknown) = found {
        m.spoil(table, unknown, shape)?;
    }
    Ok(found)
}

fn put(m: &mut Machine, args: &CallArgs, value: Value) -> Run<Value> {
    let (table, [owner, key]) = (table(m, args)?, given(args));
    let (held, is_set) = (Value::Ref(table), is_set(m, Value::Ref(table)));
    if !is_set && value != super::LACKING && m.set_anonymous_item(held, key, value)? {
        return Ok(owner);
    }
    if m.speculation_over(table).is_none()
        && let Some(is_member) = m.coincidence(held, key)?
    {
        let key = m.settled(key);
        m.edit(table)?.items.extend((!is_member).then_some(key));
    } else if let Ok(place) = changeable_place(m, table, key, if is_set { key } else { value })? {
        let key = m.look(key).map(|key| if let Value::Float(_, 0.0) = key { Value::Int(0) } else { key })?;
        let items = &mut m.edit(table)?.items;
        match place {
            Some(place) if !is_set => items[place + 1] = value,
            Some(_) => {}
            None => items.extend([key, value].into_iter().take(if is_set { 1 } else { 2 })),
        }
    }
    Ok(owner)
}
