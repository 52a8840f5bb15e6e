//! Conversions between numbers, and the `math` module.

use std::cmp::Ordering;

use dashu_base::BitTest;
use dashu_int::IBig;

use crate::exact::{Fraction, from_rational, parse_number};
use crate::python::semantics::{CallArgs, Effect, Machine, Native, Python};
use crate::vm::bytecode::{Arithmetic, Relation, Unary};
use crate::vm::chance::Linear;
use crate::vm::machine::Rounding;
use crate::vm::values::{Exact, Run, Shape, Value, raise, refuse};

pub(super) const NATIVES: &[Native<Python>] = &[
    Native("builtins.int", Effect::Rounds, |m, args| whole(m, args, Rounding::TowardsZero, |m| int(m, args))),
    Native("builtins.float", Effect::Rounds, float),
    Native("builtins.abs", Effect::Rounds, absolute),
    Native("builtins.round", Effect::Rounds, |m, args| whole(m, args, Rounding::Nearest, |m| round(m, args))),
    Native("builtins.ord", Effect::Number, |m, args| {
        let text = if let Value::Str(text) = m.plain(args.one(m)?)? { m.heap.text(text) } else { "" };
        match text.chars().collect::<Vec<_>>()[..] {
            [letter] => Ok(Value::Int(u32::from(letter).into())),
            _ => raise("TypeError", "ord() expected a character"),
        }
    }),
    Native("builtins.chr", Effect::Spells, |m, args| {
        match u32::try_from(m.integer(args.one(m)?)?).ok().and_then(char::from_u32) {
            Some(letter) => m.string(&letter.to_string()),
            None => raise("ValueError", "chr() arg not in range"),
        }
    }),
    Native("fractions.Fraction", Effect::Number, ratio),
    Native("math.floor", Effect::Rounds, |m, args| whole(m, args, Rounding::Down, |m| floor(m, args.one(m)?))),
    Native("math.ceil", Effect::Rounds, |m, args| whole(m, args, Rounding::Up, |m| ceiling(m, args.one(m)?))),
    Native("math.trunc", Effect::Rounds, |m, args| match m.settled(args.one(m)?) {
        text if matches!(m.payload(text), Value::Str(_)) => number(m, text),
        other => refuse_own_rounding(m, other).and_then(|()| int(m, args)),
    }),
    Native("math.sqrt", Effect::Number, square_root),
    Native("math.exp", Effect::Number, |m, args| real(m, args, f64::exp)),
    Native("math._ln", Effect::Number, |m, args| real(m, args, f64::ln)),
    Native("math.log2", Effect::Number, |m, args| real(m, args, f64::log2)),
    Native("math.log10", Effect::Number, |m, args| real(m, args, f64::log10)),
    Native("math.log1p", Effect::Number, |m, args| real(m, args, f64::ln_1p)),
    Native("math.sin", Effect::Number, |m, args| real(m, args, f64::sin)),
    Native("math.cos", Effect::Number, |m, args| real(m, args, f64::cos)),
    Native("math.tan", Effect::Number, |m, args| real(m, args, f64::tan)),
    Native("math.tanh", Effect::Number, |m, args| real(m, args, f64::tanh)),
    Native("math.atan", Effect::Number, |m, args| real(m, args, f64::atan)),
];

fn number(m: &mut Machine, value: Value) -> Run<Value> {
    let value = m.plain(value)?;
    refuse_own_rounding(m, value)?;
    if value.is_number() {
        Ok(value)
    } else {
        raise("TypeError", format!("must be a number, not '{}'", m.type_name(value)))
    }
}

fn refuse_own_rounding(m: &Machine, value: Value) -> Run<()> {
    match ["__float__", "__index__", "__round__", "__floor__", "__ceil__", "__trunc__"]
        .into_iter()
        .find(|name| m.special_named(value, name).is_some())
    {
        Some(name) => refuse(format!("`{name}` is not supported here\ncall it by name")),
        None => Ok(()),
    }
}

fn held(m: &mut Machine, value: Value) -> Run<Fraction> {
    let value = number(m, value)?;
    let class = if m.double(value).is_nan() { "ValueError" } else { "OverflowError" };
    m.held(value).map_or_else(|| raise(class, "cannot convert this float to an integer"), Ok)
}

fn floor(m: &mut Machine, value: Value) -> Run<Value> {
    let floor = match m.open_unless_linear(value).map(|value| (value, Linear::of(&m.heap, value)))? {
        (value, Some(number)) if number.is_whole(&m.heap) => return Ok(value),
        (_, Some(number)) => number.floor(&mut m.heap, &mut m.oracle)?,
        (Value::Float(_, double), _) if double.abs() < 1e18 => return Ok(Value::Int(double.floor() as i64)),
        (value, None) => held(m, value)?.floor(),
    };
    Ok(m.heap.integer(floor))
}

fn ceiling(m: &mut Machine, value: Value) -> Run<Value> {
    let value = m.settled(value);
    refuse_own_rounding(m, value)?;
    let value = if let Value::Bool(truth) = value { Value::Int(truth.into()) } else { value };
    let negated = m.unary(Unary::USub, value).and_then(|negated| floor(m, negated))?;
    m.unary(Unary::USub, negated)
}

/// The method by which an object gives a number, if it has one.
fn converted(m: &mut Machine, value: Value, method: &str) -> Run<Option<Value>> {
    m.special_named(value, method).map(|method| m.call(method, &[value])).transpose()
}

/// A game's counter is rounded as a sum, and anything else `plainly`.
fn whole(
    m: &mut Machine,
    args: &CallArgs,
    way: Rounding,
    plainly: impl FnOnce(&mut Machine) -> Run<Value>,
) -> Run<Value> {
    let only = args.values.first().filter(|_| args.all().count() == 1).copied().unwrap_or_default();
    m.rounded_sum(only, way)?.map_or_else(|| plainly(m), Ok)
}

fn int(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [value, base] =
        if args.values.is_empty() { [Value::Int(0), Value::None] } else { args.take(m, ["x", "base"], 1)? };
    let value = m.open_unless_linear(value)?;
    if let Some(own) = converted(m, value, "__int__")? {
        return Ok(own);
    }
    if let Value::Str(text) = m.payload(value) {
        let base = if base.is_none() { 10 } else { m.integer(base)?.clamp(-1, 37) };
        let text = m.heap.text(text).trim().to_lowercase();
        if base == 0 || text.contains('_') || !text.is_ascii() {
            return refuse("this way of writing a number is not supported");
        }
        let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
        let prefix = [(2, "0b"), (8, "0o"), (16, "0x")]
            .iter()
            .find(|(known, _)| *known == base)
            .map_or("", |(_, prefix)| prefix);
        let digits = digits.strip_prefix(prefix).unwrap_or(digits);
        let is_plain = digits.len() <= 4_300 && digits.chars().all(|letter| letter.is_ascii_alphanumeric());
        return match IBig::from_str_radix(&format!("{sign}{digits}"), base as u32).ok().filter(|_| is_plain) {
            Some(int) => Ok(m.heap.integer(int)),
            None => raise("ValueError", format!("invalid literal for int() with base {base}")),
        };
    }
    if !base.is_none() {
        return raise("TypeError", "int() can't convert non-string with explicit base");
    }
    let is_whole = Linear::of(&m.heap, value).is_some_and(|number| number.is_whole(&m.heap));
    if !is_whole && m.relation(Relation::Lt, value, Value::Int(0))? { ceiling(m, value) } else { floor(m, value) }
}

fn float(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    if let (&[only], true) = (&args.values[..], args.named.is_empty())
        && m.heap.as_sum(only).is_some()
        && m.heap.shape(only) == Shape::Number
    {
        let one = m.float(1.0, Some(Fraction::ONE));
        return m.binary(Arithmetic::Mult, only, one);
    }
    let value = if args.values.is_empty() { Value::Int(0) } else { m.open_unless_linear(args.one(m)?)? };
    if let Some(own) = converted(m, value, "__float__")? {
        return Ok(own);
    }
    if Linear::of(&m.heap, value).is_some_and(|number| !number.is_whole(&m.heap)) {
        return Ok(value);
    }
    match m.plain(value)? {
        float @ Value::Float(..) => Ok(float),
        Value::Str(text) => {
            let text = m.heap.text(text).trim();
            if text.contains('_') || !text.is_ascii() {
                return refuse("this way of writing a number is not supported");
            }
            let Ok(double) = text.parse::<f64>() else {
                return raise("ValueError", "could not convert string to float");
            };
            Ok(m.float(double, parse_number(text).ok().map(|meant| from_rational(&meant))))
        }
        other => number(m, other).map(|other| m.float(m.double(other), m.heap.fraction(other))),
    }
}

fn absolute(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let value = m.open_unless_linear(args.one(m)?)?;
    if let Some(own) = converted(m, value, "__abs__")? {
        return Ok(own);
    }
    match m.payload(value) {
        Value::Bool(truth) => return Ok(Value::Int(truth.into())),
        Value::Float(exact, 0.0) => return Ok(Value::Float(exact, 0.0)),
        _ => {}
    }
    let is_negative = m.relation(Relation::Lt, value, Value::Int(0))?;
    m.unary(if is_negative { Unary::USub } else { Unary::UAdd }, value)
}

fn nearest_even(value: &Fraction) -> IBig {
    let floor = value.floor();
    match ((value - &floor) * IBig::from(2)).cmp(&Fraction::ONE) {
        Ordering::Less => floor,
        Ordering::Equal if !floor.bit(0) => floor,
        _ => floor + 1,
    }
}

fn round(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [value, digits] = args.take(m, ["number", "ndigits"], 1)?;
    let (value, digits) = (m.open_unless_linear(value)?, m.known(digits)?);
    let places = if digits.is_none() { 0 } else { m.integer(digits)?.clamp(-400, 400) };
    let power = Fraction::from(IBig::from(10).pow(places.unsigned_abs() as usize));
    let scale = if places < 0 { Fraction::ONE / power } else { power };
    if !digits.is_none() && matches!(value, Value::Float(_, double) if !double.is_finite()) {
        return Ok(value);
    }
    let real = Linear::of(&m.heap, value).filter(|number| !number.is_whole(&m.heap));
    let nearest = match real.clone() {
        Some(real) => real.times(&scale).plus(&(Fraction::ONE / IBig::from(2))).floor(&mut m.heap, &mut m.oracle)?,
        None => nearest_even(&(held(m, value)? * &scale)),
    };
    let rounded = Fraction::from(nearest) / scale;
    Ok(match m.settled(value) {
        Value::Ratio(_) if !digits.is_none() => Value::Ratio(m.heap.keep(rounded)),
        value if !digits.is_none() && (real.is_some() || matches!(value, Value::Float(..))) => {
            let sign = if real.is_some() { rounded.to_f64().value() } else { m.double(value) };
            m.float(rounded.to_f64().value().copysign(sign), Some(rounded))
        }
        _ => m.heap.rational(rounded),
    })
}

fn ratio(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [top, bottom] = args.take(m, ["numerator", "denominator"], 0)?;
    let is_rational = |value: Value| value.is_number() && !matches!(value, Value::Float(..));
    let (top, bottom) = (m.plain(top)?, m.plain(bottom)?);
    if !(bottom.is_none() || is_rational(top) && is_rational(bottom)) {
        return raise("TypeError", "both arguments should be Rational instances");
    }
    let top = match top {
        Value::None if args.values.is_empty() => Fraction::ZERO,
        Value::Str(text)
            if !m.heap.text(text).chars().all(|letter| letter.is_ascii_digit() || "./-".contains(letter)) =>
        {
            return refuse("this way of writing a fraction is not supported");
        }
        Value::Str(text) => match parse_number(m.heap.text(text)) {
            Ok(exact) => from_rational(&exact),
            Err(_) => return raise("ValueError", "invalid literal for Fraction"),
        },
        other => held(m, other)?,
    };
    let top = Value::Ratio(m.heap.keep(top));
    if bottom.is_none() { Ok(top) } else { m.binary(Arithmetic::Div, top, bottom) }
}

fn real(m: &mut Machine, args: &CallArgs, function: fn(f64) -> f64) -> Run<Value> {
    let argument = number(m, args.one(m)?).map(|number| m.double(number))?;
    match function(argument) {
        result if result.is_finite() || argument.is_nan() || result == argument => {
            Ok(Value::Float(Exact::ROUNDED, result))
        }
        f64::INFINITY => raise("OverflowError", "math range error"),
        _ => raise("ValueError", "math domain error"),
    }
}

/// The root of a square keeps its fraction.
fn square_root(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    use dashu_base::{SquareRoot, UnsignedAbs};
    let root = real(m, args, f64::sqrt).map(|root| m.double(root))?;
    let exact = number(m, args.one(m)?).map(|square| m.heap.fraction(square))?.and_then(|square| {
        let root = crate::exact::fraction(square.numerator().unsigned_abs().sqrt(), square.denominator().sqrt());
        (&root * &root == square).then_some(root)
    });
    Ok(m.float(root, exact))
}
