//! Calls, loops, generators and deals, as the compiler and the prelude need them.

use crate::javascript::semantics::{
    CallArgs, Effect::*, FrameRole, JavaScript, MOST_SAFE, Machine, Native, RAN_OUT, Trust, given,
};
use crate::vm::machine::Rounding;
use crate::vm::values::{Kind, Run, Shape, Stage, Value, raise, refuse};

/// The first two are [`super::LACKING`] and [`super::CALL`].
pub(super) const NATIVES: &[Native<JavaScript>] = &[
    Native("$lacking", Acts, |_, _| refuse("this is not supported")),
    Native("$call", Acts, |m, args| m.invoke(given::<2>(args)[1], after_callee(args))),
    Native("$apply", Acts, |m, args| {
        let [_, callee, receiver, list] = given(args);
        m.apply_to(callee, receiver, list)
    }),
    Native("$new", Acts, |m, args| m.construct(given::<2>(args)[1], args.without_receiver())),
    Native("$super", Acts, |m, args| m.construct_parent(given::<2>(args)[1], after_callee(args))),
    Native("$enter", Acts, |m, args| {
        let [_, callee, receiver, list] = given(args);
        let arguments = m.known(list).map(|list| CallArgs::of(m.heap.items(list)))?;
        m.enter_function(callee, arguments.after(receiver), FrameRole::Call)
    }),
    Native("$resume", Acts, |m, args| {
        let [_, generator, sent] = given(args);
        m.usable(generator).and_then(|generator| m.resume(generator, FrameRole::Next, sent)).map(|()| Value::Unbound)
    }),
    Native("$isDone", Acts, |m, args| {
        m.usable(given::<2>(args)[1]).map(|it| Value::Bool(matches!(m.heap.get(it).stage(), Stage::Ended(_))))
    }),
    Native("$isGenerator", Acts, |m, args| {
        let value = m.revealed(given::<2>(args)[1])?;
        let value =
            if m.heap.shape(value) == Shape::Any && m.heap.kind(value).is_none() { m.known(value)? } else { value };
        Ok(Value::Bool(m.heap.kind(value) == Some(Kind::Generator)))
    }),
    Native("$isFactory", Acts, |m, args| {
        let value = m.revealed(given::<2>(args)[1])?;
        Ok(Value::Bool(m.is_function(value) && m.symbol(value).is_none()))
    }),
    Native("$each", Acts, each),
    Native("$place", Acts, place),
    Native("$range", Acts, range),
    Native("$refuse", Acts, |m, args| refuse(m.owned_text(given::<2>(args)[1])?)),
    Native("$fail", Acts, |m, args| raise("TypeError", m.described(given::<2>(args)[1]))),
    Native("$ranOut", Acts, |_, _| raise("Error", RAN_OUT)),
    Native("$unmodelled", Acts, |m, args| {
        let complaint = m.owned_text(given::<2>(args)[1])?;
        Ok(Value::Unknown(m.unmodelled(&complaint, Shape::Alien)))
    }),
    Native("$passOver", Acts, |m, args| {
        let complaint = m.owned_text(given::<2>(args)[1])?;
        if m.is_guarded() {
            return refuse(complaint);
        }
        m.assume(Trust::FileUnread);
        Ok(Value::Unknown(m.unmodelled(&complaint, Shape::Alien)))
    }),
    Native("$unread", Acts, |m, args| m.known_text(given::<2>(args)[1]).map(|name| m.import(name))),
    Native("$isWatching", Acts, |m, _| Ok(Value::Bool(m.marks.is_watching))),
    Native("$beginWatching", Acts, |m, _| Ok(m.begin_watching())),
    Native("$runAgain", Acts, |m, _| Ok(m.run_again())),
];

/// Of a native that is given a function and then that function's own `this` and arguments.
fn after_callee(args: &CallArgs) -> CallArgs {
    CallArgs::of(args.values.get(2..).filter(|rest| !rest.is_empty()).unwrap_or(&[Value::None]))
}

/// An iterator over the items that an array has, as far as its present length.
fn each(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let array = super::arrays::receiver(m, given::<2>(args)[1])?;
    let length = [Value::count(m.heap.get(array).items.len())];
    let bound = if m.heap.get(array).kind == Kind::Erased { &[][..] } else { &length };
    m.charge(4).map(|()| Value::Ref(m.heap.add(Kind::Iterator, Value::Ref(array), Value::Int(0), bound)))
}

/// The index of the item that such an iterator has just given.
fn place(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [_, iterator] = given(args);
    let walker = m.heap.of_kind(iterator, Kind::Iterator);
    Ok(match m.unknown_in(walker.map_or(iterator, |walker| walker.walked())) {
        Some(unknown) => Value::Unknown(unknown.derived(Shape::Number)),
        None => Value::Int(walker.map_or(0, |walker| walker.cursor().as_index() as i64) - 1),
    })
}

/// The integers from a first one while they are below a limit, or with a third argument while they are not above it.
fn range(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [_, start, limit, includes_limit] = given(args);
    if m.heap.kind(limit).is_some() {
        return refuse("an object as the limit of a loop is not supported");
    }
    let is_inclusive = includes_limit == Value::Bool(true);
    let limit = m.rounded(limit, if is_inclusive { Rounding::Down } else { Rounding::Up }).and_then(|it| m.look(it))?;
    if let Value::Unknown(unknown) = limit {
        return Ok(Value::Unknown(unknown.derived(Shape::Number)));
    }
    let stop = m.double(limit) + f64::from(u8::from(is_inclusive));
    let stop = if stop.is_nan() { start } else { Value::Int((stop as i64).clamp(-MOST_SAFE, MOST_SAFE)) };
    m.collection(Kind::Range, &[start, stop, Value::Int(1)])
}
