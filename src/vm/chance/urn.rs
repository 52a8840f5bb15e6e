//! Shuffles and independent picks.
//!
//! The cards of an urn are exchangeable: whichever is opened first is a fair draw from what is left,
//! and a card that is dropped unopened changes nothing for the others.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Oracle;
use crate::exact::{DenseVector, Fraction, fraction};
use crate::vm::values::{Heap, Kind, Ref, Run, Value};

/// What a choice among veiled symbols counts as, however many they are.
const VEILED_WIDTH: usize = 4;

/// Each different value and then its count, in canonical order.
pub(crate) fn tally(heap: &Heap, mut values: Vec<Value>) -> Vec<Value> {
    values.sort_by(|&a, &b| heap.canonical_order(a, b));
    values.chunk_by(|a, b| a == b).flat_map(|run| [run[0], Value::count(run.len())]).collect()
}

/// Puts `values` into a new urn or jumble, and gives its first `count` cards.
pub(crate) fn deal_cards(heap: &mut Heap, kind: Kind, head: Value, values: &[Value], count: usize) -> Vec<Value> {
    let tally = tally(heap, values.to_vec());
    if tally.len() <= 2 && !values.iter().any(|value| value.is_veiled()) {
        return values[..count].to_vec();
    }
    let urn = Value::Ref(heap.add(kind, head, Value::Unbound, &tally));
    (0..count).map(|_| Value::Sealed(heap.add(Kind::Card, urn, Value::Unbound, &[]))).collect()
}

/// What a draw turned out to be, or the seal itself while it is unopened.
#[inline]
pub(crate) fn settled(heap: &Heap, mut value: Value) -> Value {
    while let Value::Sealed(seal) = value
        && let outcome = outcome_of(heap, seal)
        && outcome.is_bound()
    {
        value = outcome;
    }
    value
}

fn outcome_of(heap: &Heap, seal: Ref) -> Value {
    let draw = heap.get(seal);
    if draw.kind != Kind::Mapped {
        return draw.outcome();
    }
    let source = draw.source().target().map_or(Value::Unbound, |source| heap.get(source).outcome());
    draw.pairs().find(|&(option, _)| option == source).map_or(source, |(_, result)| result)
}

/// What an unopened card or pick can still turn out to be.
pub(crate) fn options(heap: &Heap, seal: Ref) -> impl Iterator<Item = Value> {
    heap.get(holder_of(heap, seal).unwrap_or(seal)).pairs().map(|(option, _)| option)
}

/// Drops the results that a mapped draw can no longer have, so that its past makes no new states.
pub(crate) fn drop_impossible(heap: &mut Heap, mapped: Ref) {
    let Some(source) = heap.get(mapped).source().target() else { return };
    let possible = heap.get(mapped).pairs().filter(|&(option, _)| options(heap, source).any(|left| left == option));
    let possible = possible.flat_map(<[Value; 2]>::from).collect();
    if let Some(mapped) = heap.get_mut(mapped) {
        mapped.items = possible;
    }
}

/// The urn or jumble of a card. `None` for any other draw.
pub(crate) fn holder_of(heap: &Heap, seal: Ref) -> Option<Ref> {
    let card = heap.get(seal);
    if card.kind == Kind::Card { card.holder().target() } else { None }
}

/// Opens a card or a pick. A jumble's card gives the jumble's unknown.
pub(crate) fn open(heap: &mut Heap, oracle: &mut Oracle, seal: Ref) -> Run<Value> {
    if heap.get(seal).kind == Kind::Mapped
        && let Some(source) = heap.get(seal).source().target()
    {
        return open(heap, oracle, source).map(|_| outcome_of(heap, seal));
    }
    if heap.get(seal).kind == Kind::Linear {
        // Its span has been used up by a shuffle.
        return Ok(heap.object(heap.get(seal).span()).map_or(Value::None, |span| span.outcome()));
    }
    let holder = holder_of(heap, seal).unwrap_or(seal);
    let options = heap.get(holder);
    if let Some(unknown) = options.lost() {
        return Ok(Value::Unknown(unknown));
    }
    let width = options.items.len() / 2;
    let seeming = if options.items.iter().any(|option| option.is_veiled()) { VEILED_WIDTH } else { width };
    let chosen = oracle.choose_as_if(seeming, width, |option| {
        let weight = options.items[2 * option + 1];
        let small = options.pairs().try_fold(0i64, |sum, (_, weight)| sum.checked_add(weight.as_int()?));
        small.map(|total| fraction(weight.as_int().unwrap_or(0) as u64, total as u64)).unwrap_or_else(|| {
            // Over one denominator, only the result needs reducing.
            let exact: Vec<Fraction> =
                options.pairs().map(|(_, weight)| heap.fraction(weight).unwrap_or_default()).collect();
            let weights = DenseVector::from_fractions(exact.iter()).numerators;
            Fraction::from_parts(weights[option].clone().into(), weights.iter().sum())
        })
    })?;
    let value = options.items[2 * chosen];
    if let Some(urn) = heap.get_mut(holder).filter(|holder| holder.kind == Kind::Urn) {
        match urn.items[2 * chosen + 1].as_index() {
            1 => drop(urn.items.drain(2 * chosen..2 * chosen + 2)),
            count => urn.items[2 * chosen + 1] = Value::count(count - 1),
        }
    }
    if let Some(seal) = heap.get_mut(seal) {
        seal.set_outcome(value);
    }
    Ok(value)
}

/// Settles whether an unopened pick is one of `members`, and no more than that.
///
/// `None` unless all are strings or small integers, which are equal just when they look it.
pub(crate) fn narrow(heap: &mut Heap, oracle: &mut Oracle, pick: Value, members: Ref) -> Run<Option<bool>> {
    let Value::Sealed(pick) = pick else { return Ok(None) };
    let (options, members) = (heap.get(pick), &heap.get(members).items);
    let is_simple = |value: &Value| matches!(value, Value::Str(_) | Value::Int(_));
    if options.kind != Kind::Pick || !options.items.iter().chain(members).all(is_simple) {
        return Ok(None);
    }
    let weight = |inside: bool| -> u128 {
        let side = options.pairs().filter(|(option, _)| members.contains(option) == inside);
        side.map(|(_, weight)| weight.as_int().unwrap_or(0) as u128).sum()
    };
    let weights = [weight(false), weight(true)];
    if weights.contains(&0) {
        return Ok(Some(weights[0] == 0));
    }
    let inside = oracle.choose(2, |side| fraction(weights[side], weights[0] + weights[1]))? == 1;
    let left = options.pairs().filter(|(option, _)| members.contains(option) == inside);
    let left: Vec<Value> = left.flat_map(<[Value; 2]>::from).collect();
    if let Some(pick) = heap.get_mut(pick) {
        pick.set_outcome(if let [only, _] = left[..] { only } else { Value::Unbound });
        pick.items = left;
    }
    Ok(Some(inside))
}

/// The same values in some other order, with nothing opened.
///
/// Where `values` hold every unopened card of an urn equally often, they hold just what the urn does.
pub(crate) fn contents(heap: &Heap, values: &[Value]) -> Vec<Value> {
    let known = |&value: &Value| if heap.as_sum(value).is_some() { value } else { settled(heap, value) };
    let mut values: Vec<Value> = values.iter().map(known).collect();
    let card_of = |value| if let Value::Sealed(card) = value { Some(card) } else { None };
    let urn_of = |card: Ref| holder_of(heap, card);
    let mut copies: FxHashMap<Ref, usize> = FxHashMap::default();
    for card in values.iter().filter_map(|&value| card_of(value)) {
        *copies.entry(card).or_default() += 1;
    }
    let mut tried = FxHashSet::default();
    let urns: Vec<Ref> =
        values.iter().filter_map(|&value| urn_of(card_of(value)?)).filter(|&u| tried.insert(u)).collect();
    for urn in urns {
        let held: Vec<usize> = copies.iter().filter(|(card, _)| urn_of(**card) == Some(urn)).map(|(_, n)| *n).collect();
        let size: usize = heap.get(urn).pairs().map(|(_, count)| count.as_index()).sum();
        if held.len() == size && held.iter().all(|&times| times == held[0]) {
            values.retain(|&value| card_of(value).and_then(urn_of) != Some(urn));
            let known = heap.get(urn).pairs().flat_map(|(value, n)| std::iter::repeat_n(value, n.as_index() * held[0]));
            values.extend(known);
        }
    }
    values
}
