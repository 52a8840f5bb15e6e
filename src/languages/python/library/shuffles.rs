//! Shuffles written by hand. Each becomes an urn only when its draws are seen to be exactly those of a fair shuffle.
//!
//! The draws are then used up without having been opened, so any copy of one that the code kept becomes unknown.

use rustc_hash::FxHashSet;

use super::ordering::{Keyed, merge_sort};
use super::random::{range, shuffled};
use crate::exact::Fraction;
use crate::python::semantics::{CallArgs, Effect, Machine, Native, Python};
use crate::vm::bytecode::{Arithmetic, Comparison};
use crate::vm::chance::Linear;
use crate::vm::values::{Cause, Kind, Ref, Run, Shape, Value};

pub(super) const NATIVES: &[Native<Python>] =
    &[Native("builtins._fisher_yates", Effect::Acts, fisher_yates), Native("builtins._scaled", Effect::Acts, scaled)];

/// The items in the order of their keys, if each key is a random real number or a tuple that comes to one.
///
/// Items whose keys begin alike must have independent reals with one distribution, which makes their order fair.
pub(super) fn by_random_keys(m: &mut Machine, items: &[Keyed], precedes: Comparison) -> Run<Option<Vec<Value>>> {
    let real = |m: &Machine, value| Linear::of(&m.heap, value).filter(|number| !number.is_whole(&m.heap));
    let parts = |m: &Machine, key| m.heap.of_kind(key, Kind::Tuple).map_or(vec![key], |tuple| tuple.items.clone());
    let Some(&(first, _)) = items.first().filter(|_| items.len() > 1 && m.dice.is_none() && !m.plan.is_hasty) else {
        return Ok(None);
    };
    let Some(place) = parts(m, first).iter().position(|&part| real(m, part).is_some()) else { return Ok(None) };
    let (mut spans, mut distribution) = (FxHashSet::default(), None);
    for &(key, _) in items {
        let Some(number) = parts(m, key).get(place).and_then(|&part| real(m, part)) else { return Ok(None) };
        let ends = number.ends(&m.heap);
        let is_alike =
            m.heap.kind(key) == m.heap.kind(first) && *distribution.get_or_insert_with(|| ends.clone()) == ends;
        if !is_alike || !spans.insert(number.span) {
            return Ok(None);
        }
    }
    let mut ranked = Vec::new();
    for &(key, item) in items {
        ranked.push((m.collection(Kind::Tuple, &parts(m, key)[..place])?, item));
    }
    let (mut rest, mut order) = (&merge_sort(m, &ranked, precedes)?[..], Vec::new());
    for span in spans {
        use_up(m, span);
    }
    while let Some(&(rank, _)) = rest.first() {
        let mut tied = Vec::new();
        while let Some(&(next, item)) = rest.first()
            && m.equals(rank, next)?
        {
            tied.push(item);
            rest = &rest[1..];
        }
        let tied = m.list(&tied)?;
        order.extend(shuffled(m, tied, None)?);
    }
    Ok(Some(order))
}

/// A simulation has the value, so one is used if a deal turns out to need it.
fn use_up(m: &mut Machine, draw: Ref) {
    let lost = Value::Unknown(m.unknown_here(Cause::Continuous, Shape::Number));
    if let Some(draw) = m.heap.get_mut(draw) {
        draw.set_outcome(lost);
    }
}

/// `int(unit * size)`, where nothing else holds `unit`. It stays sealed.
fn scaled(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [round, unit, size] = args.take(m, ["round", "unit", "size"], 3)?;
    let is_floor = matches!(round, Value::Native(native) if matches!(m.native_name(native), "int" | "floor"));
    let real = Linear::of(&m.heap, unit).filter(|number| !number.is_whole(&m.heap));
    if is_floor
        && matches!(size, Value::Int(1..))
        && real.is_some_and(|real| real.ends(&m.heap) == [Fraction::ZERO, Fraction::ONE])
    {
        return range(m, Value::Int(0), size, Value::Int(1));
    }
    let product = m.binary(Arithmetic::Mult, unit, size)?;
    m.invoke(round, CallArgs::of(&[product]))
}

/// The draw behind `value`, and the least and greatest of the consecutive integers that it gives, all equally likely.
fn uniform(m: &Machine, value: Value) -> Option<(Ref, i64, i64)> {
    let Value::Sealed(seal) = value else { return None };
    if let Some(number) = Linear::of(&m.heap, value) {
        let [low, high] = number.ends(&m.heap).map(|end| i64::try_from(end).ok());
        return number.is_consecutive(&m.heap).then_some((number.span, low?, high? - 1));
    }
    let options = Some(m.heap.get(seal)).filter(|options| options.kind == Kind::Pick)?;
    let (Value::Int(low), weight) = options.pairs().next()? else { return None };
    let is_even = (low..).zip(options.pairs()).all(|(expected, option)| option == (Value::Int(expected), weight));
    is_even.then_some((seal, low, low + options.pairs().len() as i64 - 1))
}

/// Takes a list and the places to swap, two by two. If they are all known, or are a fair shuffle, does them and gives `True`.
fn fisher_yates(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [list, swaps] = args.take(m, ["list", "swaps"], 2)?;
    let (list, swaps) = (m.known(list)?, m.known(swaps)?);
    let Some(object) = m.heap.such(list, |kind| kind == Kind::List) else { return Ok(Value::Bool(false)) };
    let last = m.heap.items(list).len() as i64 - 1;
    let within = |place: &Value| place.as_int().filter(|place| (0..=last).contains(place)).map(|place| place as usize);
    if let Some(places) = m.heap.items(swaps).iter().map(within).collect::<Option<Vec<_>>>() {
        if m.is_changeable(object, &[])? {
            let items = &mut m.edit(object)?.items;
            for pair in places.chunks_exact(2) {
                items.swap(pair[0], pair[1]);
            }
        }
        return Ok(Value::Bool(true));
    }
    let (mut draws, mut steps) = (FxHashSet::default(), Vec::new());
    for pair in m.heap.items(swaps).chunks_exact(2) {
        match (m.settled(pair[0]), m.settled(pair[1])) {
            (Value::Int(place), Value::Int(other)) if place == other && (0..=last).contains(&place) => {}
            (Value::Int(place), other)
                if let Some((draw, low, high)) = uniform(m, other)
                    && draws.insert(draw) =>
            {
                steps.push((place, low, high))
            }
            _ => return Ok(Value::Bool(false)),
        }
    }
    // Downwards, upwards and inside out; and the mirror of the last.
    let is_fair = steps.iter().copied().eq((1..=last).rev().map(|place| (place, 0, place)))
        || steps.iter().copied().eq((0..last).map(|place| (place, place, last)))
        || steps.iter().copied().eq((1..=last).map(|place| (place, 0, place)))
        || steps.iter().copied().eq((0..last).rev().map(|place| (place, place, last)));
    if !is_fair || steps.is_empty() {
        return Ok(Value::Bool(false));
    }
    for draw in draws {
        use_up(m, draw);
    }
    if m.is_changeable(object, &[])? {
        m.edit(object)?.items = shuffled(m, list, None)?;
    }
    Ok(Value::Bool(true))
}
