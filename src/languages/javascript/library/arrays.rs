//! The methods of an array that call nothing back.

use std::ops::Range;

use crate::javascript::semantics::{CallArgs, Effect::*, JavaScript, Machine, Native, filled, given, is_nullish};
use crate::vm::bytecode::{Arithmetic, Relation};
use crate::vm::chance::{contents, narrow};
use crate::vm::values::{Kind, Ref, Run, Shape, SymbolSpelling, Value, raise, refuse};

pub(super) const NATIVES: &[Native<JavaScript>] = &[
    Native("$isArray", Truth, |m, args| {
        let value = m.revealed(given::<2>(args)[1])?;
        let is_plain = m.heap.kind(value).is_some() || m.heap.shape(value) <= Shape::Text;
        (if is_plain { Ok(value) } else { m.known(value) }).map(|value| Value::Bool(m.is_array(value)))
    }),
    Native("$push", Acts, |m, args| {
        let array = Value::Ref(unfrozen(m, args)?);
        m.append(array, &args.values[1..])?;
        // The length of a row that a loop is building tells of the order of its turns.
        m.row_in(array)
            .and(m.unknown_in(array))
            .map_or_else(|| m.length(array), |it| Ok(Value::Unknown(it.derived(Shape::Number))))
    }),
    Native("$pop", Acts, |m, args| take(m, args, |items| items.pop())),
    Native("$shift", Acts, |m, args| take(m, args, |items| (!items.is_empty()).then(|| items.remove(0)))),
    Native("$unshift", Acts, |m, args| {
        change(m, args, &args.values[1..], |_, items| {
            items.splice(..0, args.values[1..].iter().copied());
            Ok(())
        })
        .and_then(|array| m.length(array))
    }),
    Native("$reverse", Acts, |m, args| match m.heap.of_kind(args.values[0], Kind::Tuple) {
        Some(frozen) if frozen.items.len() < 2 => Ok(args.values[0]),
        _ => change(m, args, &[], |_, items| {
            items.reverse();
            Ok(())
        }),
    }),
    Native("$fill", Acts, |m, args| {
        let [_, value, start, end] = given(args);
        change(m, args, &[value], |m, items| span(m, start, end, items.len()).map(|span| items[span].fill(value)))
    }),
    Native("$splice", Acts, splice),
    Native("$takeAny", Acts, |m, args| {
        let [_, array, index] = given(args);
        m.take_any(array, index)?.map_or(Ok(Value::None), |item| m.list(&[item]))
    }),
    Native("$slice", Builds(Kind::List), slice),
    Native("$concat", Builds(Kind::List), |m, args| {
        let mut items = Vec::new();
        for part in args.all() {
            let part = if m.heap.shape(part) <= Shape::Text { part } else { m.known(part)? };
            items.extend_from_slice(if m.is_array(part) { m.heap.items(part) } else { std::slice::from_ref(&part) });
            m.allow_size(items.len())?;
        }
        m.list(&items)
    }),
    Native("$indexOf", Number, index_of),
    Native("$includes", Truth, |m, args| includes(m, args).map(Value::Bool)),
    Native("$join", Text, join),
    Native("$fromEnd", Acts, from_end),
    Native("$put", Acts, |m, args| {
        let [_, array, place, item] = given(args);
        match m.unknown_in(place) {
            Some(_) => m.append(array, &[item]),
            None => m.write(array, place, item),
        }
        .map(|()| Value::None)
    }),
    Native("$pad", Acts, |m, args| {
        let [_, array, like] = given(args);
        let length = m.length(like)?;
        if m.unknown_in(array).is_none() {
            m.write(array, Value::Str(crate::javascript::names::LENGTH), length)?;
        }
        Ok(array)
    }),
];

pub(super) fn receiver(m: &mut Machine, value: Value) -> Run<Ref> {
    match m.look(value)? {
        array @ Value::Ref(object) if m.is_array(array) => Ok(object),
        other => {
            m.known(other).and_then(|_| refuse("this method is supported only on an array\nmake one with `Array.from`"))
        }
    }
}

fn unfrozen(m: &mut Machine, args: &CallArgs) -> Run<Ref> {
    let array = receiver(m, args.values[0])?;
    if m.heap.get(array).former_kind() == Kind::Tuple {
        raise("TypeError", "Cannot change a frozen array")
    } else {
        Ok(array)
    }
}

/// Gives the array, after `work` has changed its items if they are known.
fn change(
    m: &mut Machine,
    args: &CallArgs,
    added: &[Value],
    work: impl FnOnce(&mut Machine, &mut Vec<Value>) -> Run<()>,
) -> Run<Value> {
    let array = unfrozen(m, args)?;
    if m.is_changeable(array, added)? {
        let mut items = m.heap.get(array).items.clone();
        match m.attempt(|m| work(m, &mut items))? {
            Ok(()) => {
                m.allow_size(items.len())?;
                m.edit(array)?.items = items;
            }
            Err(unknown) => m.spoil(array, unknown, m.heap.common_shape(added.iter().copied()))?,
        }
    }
    Ok(Value::Ref(array))
}

fn take(m: &mut Machine, args: &CallArgs, remove: fn(&mut Vec<Value>) -> Option<Value>) -> Run<Value> {
    let array = unfrozen(m, args)?;
    if m.is_changeable(array, &[])? {
        m.charge(m.heap.get(array).items.len() / 64)?;
        return Ok(filled(remove(&mut m.edit(array)?.items).unwrap_or_default()));
    }
    m.get(Value::Ref(array), Value::Int(0))
}

/// A place, which counts from the end if it is negative.
fn place(m: &mut Machine, value: Value, length: usize) -> Run<usize> {
    m.integer(value)
        .map(|at| (if at < 0 { at.saturating_add(length as i64) } else { at }).clamp(0, length as i64) as usize)
}

/// What `slice(start, end)` takes.
pub(super) fn span(m: &mut Machine, start: Value, end: Value, length: usize) -> Run<Range<usize>> {
    let start = place(m, start, length)?;
    Ok(start..if m.revealed(end)?.is_none() { length } else { place(m, end, length)?.max(start) })
}

/// The end of an array or a string that keeps only that, if it is what `slice(start, end)` takes.
pub(super) fn sliced_end(m: &mut Machine, [owner, start, end]: [Value; 3]) -> Run<Option<Value>> {
    match (start, end) {
        (Value::Int(first @ ..0), Value::None) => m.kept_end(owner, first.unsigned_abs() as usize),
        _ => Ok(None),
    }
}

fn slice(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let operands @ [array, start, end] = given(args);
    let array = Value::Ref(receiver(m, array)?);
    if let Some(end) = sliced_end(m, operands)? {
        return Ok(end);
    }
    if let (Some(row), Value::None | Value::Int(0), Value::None) = (m.row_in(array), start, end) {
        m.note_reading(row);
        return m.copy_of(array);
    }
    let span = m.known(array).and_then(|array| span(m, start, end, m.heap.items(array).len()))?;
    let items = m.heap.items(array)[span].to_vec();
    m.list(&items)
}

fn splice(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let ([_, start, count], added) = (given(args), args.values.get(3..).unwrap_or_default());
    if count == Value::Int(1)
        && added.is_empty()
        && let Some(item) =
            take_from_row(m, args, start)?.map_or_else(|| m.take_any(args.values[0], start), |it| Ok(Some(it)))?
    {
        return m.list(&[item]);
    }
    let mut removed = Vec::new();
    let array = change(m, args, added, |m, items| {
        let start = place(m, start, items.len())?;
        let count = if args.values.len() == 2 { i64::MAX } else { m.integer(count)? };
        removed.extend(
            items.splice(start..start + count.clamp(0, (items.len() - start) as i64) as usize, added.iter().copied()),
        );
        Ok(())
    })?;
    match m.heap.object(array).and_then(|array| array.lost()) {
        Some(lost) => Ok(m.erased(Kind::List, lost.derived(lost.shape))),
        None => m.list(&removed),
    }
}

/// Removes the item at an anonymous position, or at any place with equal chances.
fn take_from_row(m: &mut Machine, args: &CallArgs, index: Value) -> Run<Option<Value>> {
    let array = Value::Ref(unfrozen(m, args)?);
    let (Some(alike), Some(origin), true) = (m.alike(), m.anonymous_origin(), m.is_like_row(array)) else {
        return Ok(None);
    };
    let Some(mut entries) = m.entries(array, origin)? else { return Ok(None) };
    let at = if m.takes_any_place(index, array) {
        m.pick_among((0..entries.pairs.len()).map(Value::count).collect()).and_then(|at| m.look(at))?.as_index()
    } else {
        let index = m.open_unless_linear(index)?;
        let own =
            index.anonymous().filter(|own| own.spelling == alike.positions() && entries.places().eq(0..alike.size()));
        let Some(own) = own else { return Ok(None) };
        own.place
    };
    let (list, (_, item)) = (unfrozen(m, args)?, entries.pairs.remove(at));
    m.edit(list)?;
    m.turn_into_row(list, SymbolSpelling::Name, &entries.pairs, origin);
    Ok(Some(item))
}

fn index_of(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [array, item, start] = given(args);
    let array = Value::Ref(receiver(m, array)?);
    if let Some(position) = if start.is_none() { m.anonymous_index(array, item)? } else { None } {
        return Ok(position);
    }
    let items = m.known(array).map(|array| m.heap.items(array).to_vec())?;
    let start = place(m, start, items.len())?;
    for (at, &member) in items.iter().enumerate().skip(start) {
        m.fuel -= 1;
        if member.is_bound() && m.relation(Relation::Eq, member, item)? {
            return Ok(Value::count(at));
        }
    }
    Ok(Value::Int(-1))
}

fn includes(m: &mut Machine, args: &CallArgs) -> Run<bool> {
    let [array, item, start] = given(args);
    let (list, item) = (receiver(m, array)?, m.settled(item));
    let members = match if start.is_none() { m.anonymous_haystack(Value::Ref(list), item)? } else { None } {
        Some(members) => members,
        None => {
            let array = m.known(Value::Ref(list))?;
            let start = place(m, start, m.heap.get(list).items.len())?;
            if start == 0 {
                let narrowed = narrow(&mut m.heap, &mut m.oracle, item, list)?;
                if let Some(answer) = narrowed.map_or_else(|| m.coincidence(array, item), |it| Ok(Some(it)))? {
                    return Ok(answer);
                }
            }
            // A jumble may hold the cards of an urn.
            contents(&m.heap, &contents(&m.heap, &m.heap.get(list).items[start..]))
        }
    };
    m.charge(members.len())?;
    members.into_iter().try_fold(false, |found, member| Ok(found || m.is_same_key(filled(member), item)?))
}

fn join(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [array, separator] = given(args);
    let array = receiver(m, array).and_then(|array| m.known(Value::Ref(array)))?;
    let separator = if separator.is_none() { m.heap.string(",") } else { m.textual(separator)? };
    let mut parts = Vec::new();
    for (place, item) in m.heap.items(array).to_vec().into_iter().enumerate() {
        let item = m.revealed(filled(item))?;
        parts.extend((place > 0).then_some(separator).into_iter().chain((!is_nullish(item)).then_some(item)));
    }
    m.concatenate(&parts)
}

/// `owner[owner.length - back]`, which needs only the end of a long array.
fn from_end(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [_, owner, back] = given(args);
    if let Some(end) = m.kept_end(owner, back.as_index())? {
        return m.read(end, Value::Int(0));
    }
    let length = m.get(owner, Value::Str(crate::javascript::names::LENGTH))?;
    m.operator(Arithmetic::Sub, length, back).and_then(|index| m.read(owner, index))
}
