//! `Math`, and numbers as text.

use dashu_base::{SquareRoot, UnsignedAbs};
use dashu_int::IBig;

use crate::exact::{Fraction, fraction};
use crate::javascript::semantics::{
    CallArgs, Effect::*, JavaScript, Machine, Native, given, int32, is_space, number, number_text,
};
use crate::vm::bytecode::{Arithmetic, Relation};
use crate::vm::chance::Linear;
use crate::vm::machine::Rounding;
use crate::vm::values::{Cause, Run, Shape, Value, raise, refuse};

pub(super) const NATIVES: &[Native<JavaScript>] = &[
    Native("$floor", Number, |m, args| m.rounded(given::<2>(args)[1], Rounding::Down)),
    Native("$ceil", Number, |m, args| m.rounded(given::<2>(args)[1], Rounding::Up)),
    Native("$round", Number, |m, args| m.rounded(given::<2>(args)[1], Rounding::HalfUp)),
    Native("$trunc", Number, |m, args| m.rounded(given::<2>(args)[1], Rounding::TowardsZero)),
    Native("$min", Number, |m, args| extreme(m, args, Relation::Lt, f64::INFINITY)),
    Native("$max", Number, |m, args| extreme(m, args, Relation::Gt, f64::NEG_INFINITY)),
    Native("$abs", Number, |m, args| match m.numeric(given::<2>(args)[1])? {
        Value::Float(_, 0.0) => Ok(Value::Int(0)),
        value if m.relation(Relation::Lt, value, Value::Int(0))? => m.operator(Arithmetic::Sub, Value::Int(0), value),
        value => Ok(value),
    }),
    Native("$sqrt", Number, square_root),
    Native("$exp", Number, |m, args| real(m, args, f64::exp)),
    Native("$log", Number, |m, args| real(m, args, f64::ln)),
    Native("$log2", Number, |m, args| real(m, args, f64::log2)),
    Native("$log10", Number, |m, args| real(m, args, f64::log10)),
    Native("$sin", Number, |m, args| real(m, args, f64::sin)),
    Native("$cos", Number, |m, args| real(m, args, f64::cos)),
    Native("$imul", Number, |m, args| {
        let [_, a, b] = given(args);
        Ok(Value::Int(int32(m.known_double(a)?).wrapping_mul(int32(m.known_double(b)?)).into()))
    }),
    Native("$isInteger", Truth, |m, args| {
        let value = given::<2>(args)[1];
        Ok(Value::Bool(match Linear::of(&m.heap, value) {
            Some(draw) => draw.is_whole(&m.heap),
            None => m.type_name(value)? == "number" && m.known_double(value)?.fract() == 0.0,
        }))
    }),
    Native("$toFixed", Text, to_fixed),
    Native("$numberText", Text, |m, args| match given(args) {
        [value, Value::None | Value::Int(10)] => m.textual(value),
        [value, radix] => match (m.known(value)?, m.integer(radix)?) {
            (Value::Int(whole), radix @ 2..=36) => m.string(&IBig::from(whole).in_radix(radix as u8).to_string()),
            (_, 2..=36) => Ok(Value::Unknown(m.unmodelled("a fraction in another base is not supported", Shape::Text))),
            _ => raise("RangeError", "toString() radix must be between 2 and 36"),
        },
    }),
    Native("$parseInt", Number, parse_int),
    Native("$parseFloat", Number, |m, args| {
        let value = given::<2>(args)[1];
        if Linear::of(&m.heap, value).is_some() {
            return Ok(value);
        }
        let text = m.owned_text(value)?;
        let text = text.trim_start_matches(is_space);
        let is_part = |letter: char| letter.is_ascii_digit() || "+-.eE".contains(letter);
        let end = text
            .find("Infinity")
            .filter(|&at| at < 2)
            .map_or(text.len() - text.trim_start_matches(is_part).len(), |at| at + 8);
        if end > 400 {
            return refuse("this number is past the limit of 400 digits");
        }
        let double =
            (1..=end).rev().filter(|&end| !text[..end].ends_with('f')).find_map(|end| text[..end].parse().ok());
        Ok(m.written_number(double.unwrap_or(f64::NAN)))
    }),
];

fn real(m: &mut Machine, args: &CallArgs, function: fn(f64) -> f64) -> Run<Value> {
    m.known_double(given::<2>(args)[1]).map(|argument| number(function(argument)))
}

/// The root of a square keeps its fraction.
fn square_root(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let (root, square) = (real(m, args, f64::sqrt)?, m.heap.fraction(m.settled(given::<2>(args)[1])));
    let meant = square.as_ref().map(|it| fraction(it.numerator().unsigned_abs().sqrt(), it.denominator().sqrt()));
    Ok(if let Value::Float(_, double) = root {
        m.float(double, meant.filter(|it| Some(it * it) == square))
    } else {
        root
    })
}

fn extreme(m: &mut Machine, args: &CallArgs, beats: Relation, least: f64) -> Run<Value> {
    let mut best = None;
    for value in args.all().skip(1) {
        let value = m.numeric(value)?;
        let is_odd = |double: f64| double.is_nan() || double == 0.0 && beats == Relation::Lt;
        best = Some(match (best, m.settled(value)) {
            (None, _) => value,
            (Some(Value::Float(_, held)), _) if held.is_nan() => continue,
            (Some(best), Value::Float(_, new)) if is_odd(new) && !m.relation(beats, best, value)? => value,
            (Some(Value::Float(_, 0.0)), Value::Int(0)) if beats == Relation::Gt => value,
            (Some(best), _) => {
                if m.relation(beats, value, best)? {
                    value
                } else {
                    best
                }
            }
        });
    }
    Ok(best.unwrap_or(Value::rounded(least)))
}

fn to_fixed(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [value, digits] = given(args);
    let (double, digits @ 0..=100) = (m.known_double(value)?, m.integer(digits)?) else {
        return raise("RangeError", "toFixed() digits argument must be between 0 and 100");
    };
    let Some(size) = Fraction::try_from(double.abs()).ok().filter(|_| double.abs() < 1e21) else {
        return m.string(&number_text(double));
    };
    let digits = digits as usize;
    let nearest = (size * IBig::from(10).pow(digits) + fraction(1u8, 2u8)).floor().to_string();
    let padded = format!("{nearest:0>width$}", width = digits + 1);
    let (whole, decimals) = padded.split_at(padded.len() - digits);
    m.string(&[if double < 0.0 { "-" } else { "" }, whole, if digits > 0 { "." } else { "" }, decimals].concat())
}

fn parse_int(m: &mut Machine, args: &CallArgs) -> Run<Value> {
    let [_, value, radix] = given(args);
    let radix = int32(m.known_double(radix)?);
    if let Some(draw) = Linear::of(&m.heap, value).filter(|_| radix == 0 || radix == 10) {
        return if draw.is_whole(&m.heap) { Ok(value) } else { parse_real(m, value, &draw) };
    }
    let text = m.owned_text(value)?;
    let text = text.trim_start_matches(is_space);
    let (sign, digits) =
        (if text.starts_with('-') { -1.0 } else { 1.0 }, text.strip_prefix(['+', '-']).unwrap_or(text));
    let (radix, digits) = match (radix, digits.strip_prefix("0x").or(digits.strip_prefix("0X"))) {
        (0 | 16, Some(digits)) => (16, digits),
        (0, _) => (10, digits),
        (2..=36, _) => (radix as u32, digits),
        _ => (10, ""),
    };
    let digits = &digits[..digits.find(|letter: char| !letter.is_digit(radix)).unwrap_or(digits.len()).min(1_100)];
    Ok(number(IBig::from_str_radix(digits, radix).map_or(f64::NAN, |whole| sign * whole.to_f64().value())))
}

/// A number below a millionth is written with an exponent, so `parseInt` gives its first digit and not 0.
fn parse_real(m: &mut Machine, value: Value, real: &Linear) -> Run<Value> {
    let least = fraction(1u8, 1_000_000u32);
    if !real.is_below(&mut m.heap, &mut m.oracle, &least, false)?
        || real.is_below(&mut m.heap, &mut m.oracle, &-&least, false)?
    {
        return m.rounded(value, Rounding::TowardsZero);
    }
    let lost = m.unknown_here(Cause::Continuous, Shape::Number);
    if real.ends(&m.heap) != [Fraction::ZERO, least] || m.is_speculating() {
        return Ok(Value::Unknown(lost));
    }
    m.use_up(real.span, lost);
    m.draw_between(1, 10)
}
