//! `sorted`, `min` and `max`.

use crate::python::semantics::{CallArgs, Effect, Machine, Native, Python};
use crate::vm::bytecode::Relation;
use crate::vm::values::{Cause, Kind, Run, Shape, Value, need, raise, refuse};

pub(super) const NATIVES: &[Native<Python>] = &[
    Native("builtins.sorted", Effect::Sorts, sorted),
    Native("builtins.min", Effect::Picks, |m, args| extreme(m, args, Relation::Lt)),
    Native("builtins.max", Effect::Picks, |m, args| extreme(m, args, Relation::Gt)),
];

/// A sort key and its item.
pub(super) type Keyed = (Value, Value);

/// The items with their keys, and whether their order is one that CPython doesn't fix.
fn keyed(m: &mut Machine, source: Value, key: Value) -> Run<(Vec<Keyed>, bool)> {
    let (source, key) = (m.known(source)?, m.known(key)?);
    let is_unordered = m.is_unordered(source);
    // Equal numbers and strings can't be told apart, so without a key their order is nothing.
    let is_plain = key.is_none()
        && m.heap
            .such(source, Kind::is_sequence)
            .is_some_and(|list| m.heap.item_shape(m.heap.get(list)) <= Shape::Plain);
    if is_unordered && m.heap.object(key).and_then(|key| key.code()).is_some_and(|code| m.program.code(code).acts) {
        return need(m.unknown_here(Cause::SetOrder, Shape::Any));
    }
    let items = if is_unordered || is_plain { m.members(source)? } else { m.items(source)? };
    let with_key = |item| Ok((if key.is_none() { item } else { m.call(key, &[item])? }, item));
    Ok((items.into_iter().map(with_key).collect::<Run<_>>()?, is_unordered))
}

/// A stable merge sort. The standard library's may panic on an order that is not total.
pub(super) fn merge_sort(m: &mut Machine, items: &[Keyed], precedes: Relation) -> Run<Vec<Keyed>> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let (left, right) = (merge_sort(m, left, precedes)?, merge_sort(m, right, precedes)?);
    let (mut left, mut right, mut merged) = (&left[..], &right[..], Vec::with_capacity(items.len()));
    while let ([a, ..], [b, ..]) = (left, right) {
        let is_overtaken = if precedes == Relation::Lt {
            m.relation(precedes, b.0, a.0)?
        } else {
            m.relation(Relation::Lt, a.0, b.0)?
        };
        merged.extend(if is_overtaken { &mut right } else { &mut left }.split_off_first());
    }
    Ok([&merged, left, right].concat())
}

fn sorted(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [source, key, reverse] = args.take(m, ["iterable", "key", "reverse"], 1)?;
    let precedes = if m.truth(reverse)? { Relation::Gt } else { Relation::Lt };
    if args.values.len() > 1 {
        return raise("TypeError", "sorted expected 1 argument");
    }
    let (items, is_unordered) = keyed(m, source, key)?;
    if let Some(shuffled) = super::shuffles::by_random_keys(m, &items, precedes)? {
        return m.list(&shuffled);
    }
    let draws = m.draws;
    let items = merge_sort(m, &items, precedes)?;
    if m.draws != draws || !is_in_order(m, &items, precedes)? {
        return refuse(
            "these keys have no one order, so the result depends on how CPython sorts\nuse `random.shuffle`, or a key that is a number",
        );
    }
    let list = m.list(&items.iter().map(|&(_, item)| item).collect::<Vec<_>>())?;
    for pair in items.windows(2).filter(|_| is_unordered) {
        if is_telling_tie(m, pair[0], pair[1])? {
            return m.hide_order(list).map(|()| list);
        }
    }
    Ok(list)
}

/// Whether every sorting algorithm would give this order: ties lie together, and nothing precedes an earlier item.
fn is_in_order(m: &mut Machine, items: &[Keyed], precedes: Relation) -> Run<bool> {
    /// Each item is compared with this many of those before it.
    const REACH: usize = 32;
    if items.iter().all(|item| is_totally_ordered(m, item.0, 3)) {
        return Ok(true);
    }
    let mut is_before = |a: Keyed, b: Keyed| {
        if precedes == Relation::Lt { m.relation(precedes, a.0, b.0) } else { m.relation(Relation::Lt, b.0, a.0) }
    };
    let mut ranks = vec![0];
    for pair in items.windows(2) {
        ranks.push(ranks[ranks.len() - 1] + usize::from(is_before(pair[0], pair[1])?));
    }
    for late in 0..items.len() {
        for early in late.saturating_sub(REACH)..late {
            if is_before(items[late], items[early])?
                || is_before(items[early], items[late])? != (ranks[early] < ranks[late])
            {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn is_totally_ordered(m: &Machine, key: Value, depth: usize) -> bool {
    match m.settled(key) {
        Value::Float(_, double) => !double.is_nan(),
        key @ Value::Ref(_) => {
            depth > 0
                && m.heap.kind(key).is_some_and(Kind::is_sequence)
                && m.heap.items(key).iter().all(|&part| is_totally_ordered(m, part, depth - 1))
        }
        _ => true,
    }
}

/// Whether `source` is a list of so many independent draws that opening them all at once would take too many paths.
pub(super) fn has_many_picks(m: &Machine, source: Value) -> bool {
    let is_pick = |item: &&Value| matches!(m.settled(**item), Value::Sealed(seal) if matches!(m.heap.get(seal).kind, Kind::Pick | Kind::Linear));
    m.dice.is_none()
        && m.heap.of_kind(source, Kind::List).is_some_and(|list| list.items.iter().filter(is_pick).count() > 2)
}

fn is_telling_tie(m: &mut Machine, a: Keyed, b: Keyed) -> Run<bool> {
    Ok(m.equals(a.0, b.0)? && !m.equals(a.1, b.1)?)
}

fn extreme(m: &mut Machine, args: &CallArgs, beats: Relation) -> Run<Value> {
    if let (&[Value::Int(a), Value::Int(b)], true) = (&args.values[..], args.named.is_empty()) {
        return Ok(Value::Int(if beats == Relation::Lt { a.min(b) } else { a.max(b) }));
    }
    let options = CallArgs { named: args.named.clone(), ..CallArgs::default() };
    let [key, default] = options.take(m, ["key", "default"], 0)?;
    let has_default = args.named.iter().any(|&(name, _)| m.heap.text(name) == "default");
    if has_default && args.values.len() > 1 {
        return raise("TypeError", "Cannot specify a default with multiple positional arguments");
    }
    let (items, is_unordered) = match args.values[..] {
        [a, b] if key.is_none() => return Ok(if m.relation(beats, b, a)? { b } else { a }),
        [source] if key.is_none() && has_many_picks(m, source) => {
            return m
                .invoke(m.builtin("_extreme_in_steps"), CallArgs::of(&[source, Value::Bool(beats == Relation::Gt)]));
        }
        [source] => keyed(m, source, key)?,
        [] => return raise("TypeError", "expected at least 1 argument"),
        _ => m.list(&args.values).and_then(|source| keyed(m, source, key))?,
    };
    let Some(&first) = items.first() else {
        return if has_default { Ok(default) } else { raise("ValueError", "min() or max() of an empty sequence") };
    };
    if let Some(shuffled) = super::shuffles::by_random_keys(m, &items, beats)? {
        return Ok(shuffled[0]);
    }
    let best = items[1..]
        .iter()
        .try_fold(first, |best, &item| m.relation(beats, item.0, best.0).map(|wins| if wins { item } else { best }))?;
    for &item in items.iter().filter(|_| is_unordered) {
        if is_telling_tie(m, item, best)? {
            return need(m.unknown_here(Cause::SetOrder, Shape::Any));
        }
    }
    Ok(best.1)
}
