//! The draws, and the shuffles that programs write by hand.
//!
//! A loop that swaps items is first run with the array's items hidden and the swaps only noted. If its draws are those of a fair
//! shuffle, the array becomes an urn. If they aren't, or anything needs a hidden item, the loop is from then on run as written.

use crate::javascript::semantics::{CallArgs, Effect::*, JavaScript, MOST_SAFE, Machine, Native, Trust, filled, given};
use crate::vm::Language;
use crate::vm::bytecode::{Arithmetic, Op, Relation};
use crate::vm::chance::{Linear, contents, deal_cards};
use crate::vm::values::{Cause, Kind, Ref, Run, Shape, Unknown, Value, need, refuse};

pub(super) const NATIVES: &[Native<JavaScript>] = &[
    Native("$random", Acts, |m, _| m.unit()),
    Native("$between", Number, |m, args| {
        let [_, low, high] = given(args);
        match (m.integer(low)?, m.integer(high)?) {
            (low, high) if -MOST_SAFE < low && low < high && high < MOST_SAFE => m.draw_between(low, high),
            _ => refuse("the bounds of this draw are not supported"),
        }
    }),
    Native("$shuffled", Builds(Kind::List), |m, args| {
        let array = m.look(given::<2>(args)[1])?;
        let anonymous = m.anonymous_origin().map(|origin| m.anonymous_members(array, origin)).transpose()?.flatten();
        let items = anonymous.map_or_else(|| m.known(array).map(|array| m.heap.items(array).to_vec()), Ok)?;
        shuffled(m, &items).and_then(|cards| m.list(&cards))
    }),
    Native("$seed", Acts, |m, args| {
        let [_, seed, family] = given(args);
        let family = m.owned_text(family)?;
        m.seed(seed, &family, false, |m, seed| m.owned_text(seed)).map(|()| Value::None)
    }),
    Native("$beginShuffle", Acts, begin_shuffle),
    Native("$noteSwap", Acts, |m, args| {
        let [_, notes, array, place, other] = given(args);
        let (original, hidden) = untouched(m, notes)?;
        if m.look(array)? != Value::Ref(original) {
            return need(hidden);
        }
        m.append(notes, &[place, other]).map(|()| Value::Unknown(hidden))
    }),
    Native("$endShuffle", Acts, end_shuffle),
    Native("$byRandomKeys", Acts, by_random_keys),
    Native("$isBefore", Acts, |m, args| {
        let [_, order, compare] = given(args);
        let mentions_a_draw = |code| m.program.mentions(code, &|name| JavaScript::DRAWS.contains(&name));
        if Linear::of(&m.heap, order).is_some() || m.code_of(compare).is_some_and(mentions_a_draw) {
            m.assume(Trust::Engine);
        }
        m.comparison(Relation::Lt, order, Value::Int(0))
    }),
];

fn shuffled(m: &mut Machine, items: &[Value]) -> Run<Vec<Value>> {
    let items = Vec::from_iter(contents(&m.heap, &contents(&m.heap, items)).into_iter().map(filled));
    m.shuffled(items.len(), items)
}

/// Gives the notes: the array, what its items are lost to, a copy of the jumble that it now is, and then the places to swap. Or else `undefined`.
fn begin_shuffle(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let (array, hidden) = (m.settled(given::<2>(args)[1]), m.unknown_here(Cause::Forgotten, Shape::Any));
    let is_allowed = m.dice.is_none() && !m.plan.keeps(hidden.origin) && !m.is_speculating();
    let Some(list) = m.heap.such(array, |kind| kind == Kind::List && is_allowed) else { return Ok(Value::None) };
    if m.heap.items(array).len() < 2 || m.heap.items(array).iter().any(|item| !item.is_bound()) {
        return Ok(Value::None);
    }
    let anonymous = m.anonymous_origin().map(|origin| m.anonymous_members(array, origin)).transpose()?.flatten();
    let items = anonymous.unwrap_or_else(|| m.heap.items(array).to_vec());
    let (items, lost) =
        (contents(&m.heap, &contents(&m.heap, &items)), hidden.derived(m.heap.common_shape(items.iter().copied())));
    let cards = deal_cards(&mut m.heap, Kind::Jumble, Value::Unknown(lost), &items, items.len());
    m.edit(list)?.items.clone_from(&cards);
    m.language.is_shuffling = true;
    m.list(&cards).and_then(|copy| m.list(&[array, Value::Unknown(hidden), copy]))
}

/// The array of the notes, in which nothing has moved since they were begun, and what its items are lost to.
fn untouched(m: &mut Machine, notes: Value) -> Run<(Ref, Unknown)> {
    let first = m.known(notes).map(|notes| m.heap.items(notes).first_chunk().copied())?;
    let Some([array, Value::Unknown(hidden), copy]) = first else { unreachable!("the notes begin so") };
    let (array, copy) = (m.known(array)?, m.known(copy)?);
    m.charge(m.heap.items(array).len() / 4)?;
    // What a pause has forgotten is asked for first, since with it the shuffle may prove fair.
    let all = [array, copy].into_iter().flat_map(|list| m.heap.items(list)).chain(&m.heap.items(notes)[3..]);
    let forgotten = all
        .filter_map(|&it| if let Value::Unknown(it) = it { Some(it) } else { None })
        .find(|it| it.cause.is_curable());
    match array.target().filter(|_| m.heap.items(array) == m.heap.items(copy) && forgotten.is_none()) {
        Some(list) => Ok((list, hidden)),
        None => need(forgotten.unwrap_or(hidden)),
    }
}

fn end_shuffle(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let notes = m.known(given::<2>(args)[1])?;
    if notes.is_none() {
        return Ok(notes);
    }
    m.language.is_shuffling = false;
    let (list, hidden) = untouched(m, notes)?;
    let cards = m.heap.get(list).items.clone();
    let Some(draws) = m.fair_draws(&m.heap.items(notes)[3..], cards.len()) else { return need(hidden) };
    draws.into_iter().for_each(|draw| m.use_up(draw, hidden.derived(Shape::Number)));
    m.edit(list)?.items = shuffled(m, &cards)?;
    Ok(Value::None)
}

/// The keys that lead from an item to its rank, if the function is like `(a, b) => a.rank - b.rank`.
fn compared_path(ops: &[Op]) -> Option<Vec<Value>> {
    let end = ops.iter().position(|op| matches!(op, Op::Return))?;
    let [ref sides @ .., Op::Binary(Arithmetic::Sub)] = ops[..end] else { return None };
    let side = |ops: &[Op]| {
        let ([Op::Load(item @ (1 | 2)), steps @ ..], mut path) = (ops, Vec::new()) else { return None };
        for step in steps.split_inclusive(|op| !matches!(op, Op::Push(_))) {
            path.push(match *step {
                [Op::Attribute(name)] => Value::Str(name),
                [Op::Push(key), Op::Item] => key,
                _ => return None,
            });
        }
        Some((*item, path))
    };
    let ((a, path), (b, other)) = side(&sides[..sides.len() / 2]).zip(side(&sides[sides.len() / 2..]))?;
    (a != b && path == other).then_some(path)
}

/// Shuffles an array that is to be sorted by independent random numbers with one distribution. False if it is not.
fn by_random_keys(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [_, array, compare] = given(args);
    let path = m
        .code_of(compare)
        .filter(|it| it.signature.named == 3 && !it.is_generator)
        .and_then(|it| compared_path(&it.ops));
    let list = m.heap.such(array, |kind| kind == Kind::List && m.dice.is_none() && !m.plan.is_hasty);
    let (Some(path), Some(list)) = (path, list) else { return Ok(Value::Bool(false)) };
    let (items, mut ranks) = (m.heap.items(array).to_vec(), Vec::new());
    for &item in &items {
        let is_data = |m: &Machine, owner| {
            m.heap.kind(owner).is_some_and(|kind| kind != Kind::Instance && kind != Kind::Function)
        };
        ranks.push(
            path.iter()
                .try_fold(item, |owner, &key| if is_data(m, owner) { m.get(owner, key) } else { Ok(Value::None) })?,
        );
    }
    let Some(draws) = m.like_reals(&ranks) else { return Ok(Value::Bool(false)) };
    let lost = m.unknown_here(Cause::Continuous, Shape::Number);
    draws.into_iter().for_each(|draw| m.use_up(draw, lost));
    m.edit(list)?.items = shuffled(m, &items)?;
    Ok(Value::Bool(true))
}
