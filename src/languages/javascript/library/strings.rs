//! The methods of a string that the prelude builds the others from.

use super::arrays::{sliced_end, span};
use crate::javascript::semantics::{
    CallArgs, Effect::*, JavaScript, MOST_SAFE, Machine, Native, given, int32, is_space,
};
use crate::vm::values::{Kind, Run, Value, raise, saturated};

pub(super) const NATIVES: &[Native<JavaScript>] = &[
    Native("$text", Text, |m, args| m.textual(given::<2>(args)[1])),
    Native("$charAt", Text, |m, args| {
        let [text, index] = given(args);
        match m.anonymous_item(text, index)? {
            Some(Some(letter)) => Ok(letter),
            _ => unit(m, args).and_then(|unit| m.string_of_units(unit.as_slice())),
        }
    }),
    Native("$charCodeAt", Number, |m, args| {
        unit(m, args).map(|unit| unit.map_or(Value::rounded(f64::NAN), |it| Value::Int(it.into())))
    }),
    Native("$fromCharCode", Text, |m, args| {
        let units = args.all().skip(1).map(|code| Ok(int32(m.known_double(code)?) as u16)).collect::<Run<Vec<_>>>()?;
        m.string_of_units(&units)
    }),
    Native("$sliceText", Text, |m, args| {
        let operands @ [text, start, end] = given(args);
        if let Some(end) = sliced_end(m, operands)? {
            return Ok(end);
        }
        let units = units(m, text)?;
        span(m, start, end, units.len()).and_then(|span| m.string_of_units(&units[span]))
    }),
    Native("$indexOfText", Number, |m, args| {
        let [text, part, start] = given(args);
        let (text, part, start) = (units(m, text)?, units(m, part)?, m.integer(start)?);
        m.charge(text.len().saturating_mul(part.len()) / 64)?;
        let found = (saturated(start).min(text.len())..=text.len()).find(|&at| text[at..].starts_with(&part));
        Ok(found.map_or(Value::Int(-1), Value::count))
    }),
    Native("$split", Builds(Kind::List), |m, args| {
        let [text, separator, limit] = given(args);
        let parts = match (m.owned_text(text)?, m.known(separator)?) {
            (_, Value::None) => Ok(vec![m.textual(text)?]),
            (whole, separator) => match &*m.owned_text(separator)? {
                "" => whole.encode_utf16().map(|unit| m.string_of_units(&[unit])).collect(),
                separator => whole.split(separator).map(|part| m.string(part)).collect::<Run<Vec<_>>>(),
            },
        }?;
        let most = if m.known(limit)?.is_none() { u32::MAX } else { int32(m.known_double(limit)?) as u32 };
        m.list(&parts[..parts.len().min(most as usize)])
    }),
    Native("$toUpperCase", Text, |m, args| changed(m, args, str::to_uppercase)),
    Native("$toLowerCase", Text, |m, args| changed(m, args, str::to_lowercase)),
    Native("$trimStart", Text, |m, args| changed(m, args, |text| text.trim_start_matches(is_space).into())),
    Native("$trimEnd", Text, |m, args| changed(m, args, |text| text.trim_end_matches(is_space).into())),
    Native("$repeat", Text, |m, args| {
        let [text, count] = given(args);
        let (text, count @ 0..=MOST_SAFE) = (m.owned_text(text)?, m.integer(count)?) else {
            return raise("RangeError", "Invalid count value");
        };
        m.allow_size(text.len().saturating_mul(saturated(count)))?;
        m.string(&text.repeat(saturated(count)))
    }),
];

fn units(m: &mut Machine, text: Value) -> Run<Vec<u16>> {
    m.known_text(text).and_then(|text| m.units(text))
}

fn unit(m: &mut Machine, args: &CallArgs) -> Run<Option<u16>> {
    let [text, index] = given(args);
    let (units, index) = (units(m, text)?, m.integer(index)?);
    Ok(usize::try_from(index).ok().and_then(|index| units.get(index).copied()))
}

fn changed(m: &mut Machine, args: &CallArgs, change: fn(&str) -> String) -> Run<Value> {
    m.owned_text(args.values[0]).and_then(|text| m.string(&change(&text)))
}
