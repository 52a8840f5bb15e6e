//! Shuffles written by hand. Each becomes an urn only when its draws are seen to be exactly those of a fair shuffle.
//!
//! The draws are then used up without having been opened, so any copy of one that the code kept becomes unknown.

use rustc_hash::FxHashSet;

use super::ordering::{Keyed, merge_sort};
use super::random::{range, shuffled};
use crate::exact::Fraction;
use crate::python::semantics::{CallArgs, Effect, Machine, Native, Python};
use crate::vm::bytecode::{Arithmetic, Relation};
use crate::vm::chance::Linear;
use crate::vm::values::{Cause, Kind, Ref, Run, Shape, Value};

pub(super) const NATIVES: &[Native<Python>] =
    &[Native("builtins._fisher_yates", Effect::Acts, fisher_yates), Native("builtins._scaled", Effect::Acts, scaled)];

/// The items in the order of their keys, if each key is a random real number or a tuple that comes to one.
///
/// Items whose keys begin alike must have independent reals with one distribution, which makes their order fair.
pub(super) fn by_random_keys(m: &mut Machine, items: &[Keyed], precedes: Relation) -> Run<Option<Vec<Value>>> {
    let real = |m: &Machine, value| Linear::of(&m.heap, value).filter(|number| !number.is_whole(&m.heap));
    let parts = |m: &Machine, key| m.heap.of_kind(key, Kind::Tuple).map_or(vec![key], |tuple| tuple.items.clone());
    let Some(&(first, _)) = items.first().filter(|_| items.len() > 1 && m.dice.is_none() && !m.plan.is_hasty) else {
        return Ok(None);
    };
    let Some(place) = parts(m, first).iter().position(|&part| real(m, part).is_some()) else { return Ok(None) };
    let rank = |&(key, _): &Keyed| parts(m, key).get(place).copied().filter(|_| m.heap.kind(key) == m.heap.kind(first));
    let Some(spans) = items.iter().map(rank).collect::<Option<Vec<_>>>().and_then(|ranks| m.like_reals(&ranks)) else {
        return Ok(None);
    };
    let mut ranked = Vec::new();
    for &(key, item) in items {
        ranked.push((m.collection(Kind::Tuple, &parts(m, key)[..place])?, item));
    }
    let (mut rest, mut order) = (&merge_sort(m, &ranked, precedes)?[..], Vec::new());
    use_up(m, spans);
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
    let Some(draws) = m.fair_draws(m.heap.items(swaps), m.heap.items(list).len()) else {
        return Ok(Value::Bool(false));
    };
    use_up(m, draws);
    if m.is_changeable(object, &[])? {
        m.edit(object)?.items = shuffled(m, list, None)?;
    }
    Ok(Value::Bool(true))
}

/// A simulation has their values, so one is used if a deal turns out to need them.
fn use_up(m: &mut Machine, draws: FxHashSet<Ref>) {
    let lost = m.unknown_here(Cause::Continuous, Shape::Number);
    draws.into_iter().for_each(|draw| m.use_up(draw, lost));
}
