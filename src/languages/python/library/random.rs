//! The draws that every other source of chance is built from. Each is sealed, unless the machine has dice.

use dashu_int::IBig;

use crate::exact::Fraction;
use crate::python::names;
use crate::python::semantics::{CallArgs, Effect, Machine, Native, Python};
use crate::vm::bytecode::Arithmetic;
use crate::vm::values::{Kind, Run, Shape, Value, need, raise, refuse, saturated};

pub(super) const NATIVES: &[Native<Python>] = &[
    Native("random.random", Effect::Acts, |m, _| m.unit()),
    Native("random.randrange", Effect::Number, |m, args| match args.take(m, ["start", "stop", "step"], 1)? {
        [stop, Value::None, Value::None] => range(m, Value::Int(0), stop, Value::Int(1)),
        [start, stop, Value::None] => range(m, start, stop, Value::Int(1)),
        [start, stop, step] => range(m, start, stop, step),
    }),
    Native("random.randint", Effect::Number, |m, args| {
        let [low, high] = args.take(m, ["a", "b"], 2)?;
        m.binary(Arithmetic::Add, high, Value::Int(1)).and_then(|stop| range(m, low, stop, Value::Int(1)))
    }),
    Native("random.getrandbits", Effect::Number, |m, args| {
        let stop = m.binary(Arithmetic::LShift, Value::Int(1), args.one(m)?)?;
        range(m, Value::Int(0), stop, Value::Int(1))
    }),
    Native("random.choice", Effect::Picks, |m, args| choice(m, args.take(m, ["seq"], 1)?[0])),
    Native("random.choices", Effect::Draws, choices),
    Native("random.shuffle", Effect::Acts, shuffle),
    Native("random._sample", Effect::Draws, sample),
    Native("random._seed", Effect::Acts, seed),
];

fn whole(m: &mut Machine, value: Value) -> Run<IBig> {
    match m.plain(value)? {
        Value::Float(..) | Value::Ratio(_) => refuse(
            "the bounds of a draw must be integers: Python versions differ on anything else\nround them with `int`",
        ),
        big @ Value::Big(_) => Ok(m.heap.fraction(big).unwrap_or_default().floor()),
        other => m.integer(other).map(IBig::from),
    }
}

pub(super) fn range(m: &mut Machine, start: Value, stop: Value, step: Value) -> Run<Value> {
    if let (Value::Int(start), Value::Int(stop), Value::Int(1), Some(_)) = (start, stop, step, &m.dice)
        && let Some(rolled) = super::shortcuts::between(m, start, stop)
    {
        return Ok(rolled.value());
    }
    let (start, stop, step) = (whole(m, start)?, whole(m, stop)?, whole(m, step)?);
    let count = if step.is_zero() { IBig::ZERO } else { (stop - &start + &step - step.signum()) / &step };
    if count <= IBig::ZERO {
        return raise("ValueError", "empty range for randrange()");
    }
    m.draw_from(start, step, count)
}

/// Whether a subclass of a sequence has its own idea of what it holds.
fn has_own_access(m: &Machine, source: Value) -> bool {
    [names::GET_ITEM, names::SET_ITEM, names::LEN, names::ITER]
        .into_iter()
        .any(|name| m.special(source, name).is_some())
}

fn choice(m: &mut Machine, source: Value) -> Run<Value> {
    let source = m.known(source)?;
    let size = match source {
        Value::Str(text) => m.heap.text(text).chars().count(),
        _ => m.heap.object(source).filter(|listed| listed.kind.is_sequence()).map_or(0, |listed| listed.items.len()),
    };
    if size > 0
        && m.dice.is_some()
        && let Some(index) = m.roll(size)
    {
        let Value::Str(text) = source else { return Ok(m.heap.items(source)[index]) };
        let letter = m.heap.text(text).chars().nth(index).unwrap_or_default();
        return Ok(m.heap.string(letter.encode_utf8(&mut [0; 4])));
    }
    if let Some(range) = m.heap.such(source, |kind| kind == Kind::Range)
        && m.size(source)? != Some(0)
    {
        let [start, stop, step] = m.heap.get(range).bounds();
        return self::range(m, start, stop, step);
    }
    let is_listed = matches!(source, Value::Str(_)) || m.heap.such(m.payload(source), Kind::is_sequence).is_some();
    if !is_listed || has_own_access(m, source) {
        return m
            .invoke(m.builtin("_by_index"), CallArgs::of(&[source, m.native_named("randrange").unwrap_or_default()]));
    }
    let options = m.members(source)?;
    if options.is_empty() {
        return raise("IndexError", "Cannot choose from an empty sequence");
    }
    m.pick_among(options)
}

fn choices(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [source, weights, running, count] = args.take(m, ["population", "weights", "cum_weights", "k"], 1)?;
    let count = if count.is_none() { 1 } else { saturated(m.integer(count)?) };
    m.allow_size(count)?;
    let (weights, is_cumulative) = match (m.known(weights)?, m.known(running)?) {
        (Value::None, Value::None) => {
            let picks = (0..count).map(|_| m.complete(|m| choice(m, source))).collect::<Run<Vec<_>>>()?;
            return m.list(&picks);
        }
        (weights, Value::None) => (weights, false),
        (Value::None, running) => (running, true),
        _ => return raise("TypeError", "Cannot specify both weights and cumulative weights"),
    };
    let source = m.known(source)?;
    if has_own_access(m, source) || m.heap.kind(m.payload(source)).is_some_and(Kind::is_dict) {
        // Such a population is asked for the places that are drawn, and for nothing else.
        let size = m.call(m.builtin("len"), &[source])?;
        let places = m.call(m.builtin("range"), &[size]).and_then(|places| m.items(places))?;
        let weights = plain_weights(m, weights, is_cumulative)?;
        let picks = weighted(m, &places, &weights, count)?;
        let picks = picks.into_iter().map(|place| m.complete(|m| m.item(source, place))).collect::<Run<Vec<_>>>()?;
        return m.list(&picks);
    }
    let source = sequence(m, source)?;
    let (population, weights) = (m.items(source)?, plain_weights(m, weights, is_cumulative)?);

    let picks = weighted(m, &population, &weights, count)?;
    m.list(&picks)
}

fn sequence(m: &mut Machine, source: Value) -> Run<Value> {
    let plain = m.plain(source)?;
    if matches!(plain, Value::Str(_))
        || m.heap.kind(plain).is_some_and(|kind| kind.is_sequence() || kind == Kind::Range)
    {
        return Ok(plain);
    }
    raise("TypeError", format!("the population must be a sequence, not '{}'; make it a list", m.type_name(source)))
}

fn plain_weights(m: &mut Machine, weights: Value, is_cumulative: bool) -> Run<Vec<Value>> {
    let (mut plain, mut before) = (Vec::new(), Value::Int(0));
    let mut total = Value::Int(0);
    for written in m.items(weights)? {
        // CPython adds the weights up, and a type of its own may not add as a plain number does.
        if m.heap.kind(written) == Some(Kind::Instance) && !is_cumulative {
            total = m.binary(Arithmetic::Add, total, written)?;
        }
        let written = m.plain(written)?;
        if !written.is_number() {
            return refuse("a weight must be a plain number");
        }
        let weight = if is_cumulative { m.binary(Arithmetic::Sub, written, before)? } else { written };
        // Rounding may leave a weight that means zero a hair below it.
        if m.double(weight) < -1e-12 {
            return refuse(
                "a weight is negative, and `choices` then follows no distribution\nkeep each weight at 0 or above",
            );
        }
        plain.push(weight);
        before = written;
    }
    if !plain.iter().map(|&weight| m.double(weight)).sum::<f64>().is_finite() {
        return raise("ValueError", "Total of weights must be finite");
    }
    Ok(plain)
}

fn weighted(m: &mut Machine, population: &[Value], weights: &[Value], count: usize) -> Run<Vec<Value>> {
    if population.len() != weights.len() {
        return raise("ValueError", "The number of weights does not match the population");
    }
    if population.is_empty() {
        return raise("IndexError", "Cannot choose from an empty population");
    }
    let mut options = Vec::new();
    for (&option, &weight) in population.iter().zip(weights) {
        let exact = if m.dice.is_some() { None } else { m.as_chance(weight)? };
        match exact {
            Some(exact) if exact > Fraction::ZERO => options.extend([m.settled(option), m.heap.rational(exact)]),
            None if m.double(weight) > 0.0 => {
                options.extend([option, Value::rounded(if m.is_rigged { 1.0 } else { m.double(weight) })])
            }
            _ => {}
        }
    }
    if options.is_empty() {
        return raise("ValueError", "Total of weights must be greater than zero");
    }
    let total: f64 = options.chunks(2).map(|option| m.double(option[1])).sum();
    let mut draw = |_| {
        m.draws += 1;
        let Some(mut left) = m.dice.as_mut().map(|dice| dice.unit() * total) else { return m.sealed_pick(&options) };
        m.charge(options.len() / 8)?;
        let mut has_come = |option: &&[Value]| {
            left -= m.double(option[1]);
            left < 0.0
        };
        Ok(options.chunks(2).find(&mut has_come).map_or(options[options.len() - 2], |option| option[0]))
    };
    (0..count).map(&mut draw).collect()
}

/// The first `count` of `source` in a fair order.
pub(super) fn shuffled(m: &mut Machine, source: Value, count: Option<usize>) -> Run<Vec<Value>> {
    let items = m.members(source)?;
    let count = count.unwrap_or(items.len());
    if count > items.len() {
        return raise("ValueError", "Sample larger than population or is negative");
    }
    m.shuffled(count, items)
}

fn shuffle(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let target = m.look(args.one(m)?)?;
    if let Some(method) = m.special_named(target, "_shuffle_") {
        return m.invoke(method, CallArgs::of(&[target]));
    }
    let target = if has_own_access(m, target) { target } else { m.payload(target) };
    match (target, m.heap.object(target).map(|object| object.former_kind())) {
        (Value::Ref(list), Some(Kind::List | Kind::Deque)) => {
            if m.is_changeable(list, &[])? {
                m.edit(list)?.items = shuffled(m, target, None)?;
            }
            Ok(Value::None)
        }
        (Value::Unknown(unknown), _) if unknown.shape == Shape::Alien => Ok(Value::None),
        (Value::Unknown(unknown), _) => need(unknown),
        _ => refuse(format!("only a list or a deque can be shuffled here, and not this {}", m.type_name(target))),
    }
}

fn sample(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [source, count] = args.take(m, ["population", "k"], 2)?;
    if has_own_access(m, source) {
        return refuse("sampling from an object with its own indexing is not supported\nmake it a list");
    }
    let source = sequence(m, source)?;
    let count = usize::try_from(m.integer(count)?).unwrap_or(usize::MAX);
    shuffled(m, source, Some(count)).and_then(|cards| m.list(&cards))
}

fn seed(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [seed, family, is_shared] = args.take(m, ["seed", "family", "is_shared"], 3)?;
    let family = m.show(family, false)?;
    m.seed(seed, &family, is_shared == Value::Bool(true), |m, seed| m.show(seed, false)).map(|()| Value::None)
}
