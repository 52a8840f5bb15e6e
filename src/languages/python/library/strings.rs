//! The methods of `str` that look at characters. Those built on them are in `prelude/text.py`.

use crate::python::semantics::{CallArgs, Effect, Machine};
use crate::vm::values::{Kind, Run, Shape, Str, Value, raise, refuse};

/// What ends a line in Python, apart from `\n`.
const LINE_BREAKS: [char; 9] = ['\r', '\x0b', '\x0c', '\x1c', '\x1d', '\x1e', '\u{85}', '\u{2028}', '\u{2029}'];

/// `None` if there is no such method in Rust.
pub(super) fn call(m: &mut Machine, text: Str, name: &str, args: &CallArgs) -> Run<Option<Value>> {
    let text = m.heap.detached(text);
    m.charge(text.len() / 4)?;
    let all = |test: fn(char) -> bool| Value::Bool(!text.is_empty() && text.chars().all(test));
    let is_cased = |is, is_not| {
        Value::Bool(text.chars().any::<fn(char) -> bool>(is) && !text.chars().any::<fn(char) -> bool>(is_not))
    };
    let is_classified = name.starts_with("is") || matches!(name, "casefold" | "splitlines");
    let is_odd = |letter: char| !letter.is_ascii() || letter.is_control() && !matches!(letter, '\n' | '\t');
    if is_classified && text.chars().any(is_odd) && !matches!(name, "isalpha" | "isupper" | "islower" | "splitlines")
        || name == "splitlines" && text.contains(LINE_BREAKS)
    {
        return refuse(format!("`{name}` is supported only on plain ASCII"));
    }
    if (name.starts_with("is") || matches!(name, "upper" | "lower" | "casefold")) && args.all().next().is_some() {
        return raise("TypeError", format!("{name}() takes no arguments"));
    }
    match name {
        "item" => m.string(&text),
        "upper" => m.string(&text.to_uppercase()),
        "lower" | "casefold" => m.string(&text.to_lowercase()),
        "isdigit" | "isnumeric" | "isdecimal" => Ok(all(char::is_numeric)),
        "isalpha" => Ok(all(char::is_alphabetic)),
        "isalnum" => Ok(all(char::is_alphanumeric)),
        "isspace" => Ok(all(char::is_whitespace)),
        "isupper" => Ok(is_cased(char::is_uppercase, char::is_lowercase)),
        "islower" => Ok(is_cased(char::is_lowercase, char::is_uppercase)),
        "splitlines" if args.all().next().is_none() => list(m, text.lines()),
        "join" => {
            let is_text = m.heap.object(args.one(m)?).is_some_and(|parts| m.heap.item_shape(parts) == Shape::Text);
            m.guarded(if is_text { Effect::Text } else { Effect::Spells }, args, |m| join(m, &text, args))
        }
        "strip" | "lstrip" | "rstrip" => m.guarded(Effect::Spells, args, |m| strip(m, &text, name, args)),
        "replace" => m.guarded(Effect::Spells, args, |m| replace(m, &text, args)),
        "split" => m.guarded(Effect::Builds(Kind::List), args, |m| split(m, &text, args)),
        "find" | "rfind" | "count" => m.guarded(Effect::Number, args, |m| search(m, &text, name, args)),
        _ => return Ok(None),
    }
    .map(Some)
}

pub(super) fn text_argument(m: &mut Machine, value: Value) -> Run<String> {
    match m.plain(value)? {
        Value::Str(text) => Ok(m.heap.text(text).into()),
        other => raise("TypeError", format!("expected str, not {}", m.type_name(other))),
    }
}

pub(super) fn list<'t>(m: &mut Machine, parts: impl Iterator<Item = &'t str>) -> Run<Value> {
    parts.map(|part| m.string(part)).collect::<Run<Vec<_>>>().and_then(|parts| m.list(&parts))
}

fn join(m: &mut Machine, glue: &str, args: &CallArgs) -> Run<Value> {
    let source = args.one(m)?;
    if let Some(unknown) =
        m.unshown(source).filter(|_| m.heap.common_shape(m.heap.items(source).iter().copied()) == Shape::Text)
    {
        return Ok(Value::Unknown(unknown));
    }
    let mut joined = String::new();
    for (index, part) in m.items(source)?.into_iter().enumerate() {
        let part = text_argument(m, part)?;
        m.charge(part.len() + glue.len())?;
        joined.extend([if index > 0 { glue } else { "" }, &part]);
    }
    m.string(&joined)
}

fn strip(m: &mut Machine, text: &str, name: &str, args: &CallArgs) -> Run<Value> {
    let [letters] = args.take(m, ["chars"], 0)?;
    let letters = if letters.is_none() { None } else { Some(text_argument(m, letters)?) };
    let is_stripped =
        |letter: char| letters.as_ref().map_or(letter.is_whitespace(), |letters| letters.contains(letter));
    let text = if name == "rstrip" { text } else { text.trim_start_matches(is_stripped) };
    m.string(if name == "lstrip" { text } else { text.trim_end_matches(is_stripped) })
}

/// A count of replacements or splits, where a negative one means all.
fn most(m: &mut Machine, count: Value) -> Run<usize> {
    Ok(if count.is_none() { usize::MAX } else { m.integer(count)?.try_into().unwrap_or(usize::MAX) })
}

fn replace(m: &mut Machine, text: &str, args: &CallArgs) -> Run<Value> {
    let [old, new, count] = args.take(m, ["old", "new", "count"], 2)?;
    let (old, new, count) = (text_argument(m, old)?, text_argument(m, new)?, most(m, count)?);
    m.allow_size(text.matches(&old).take(count).count().saturating_mul(new.len()))?;
    m.string(&text.replacen(&old, &new, count))
}

fn split(m: &mut Machine, text: &str, args: &CallArgs) -> Run<Value> {
    let [separator, count] = args.take(m, ["sep", "maxsplit"], 0)?;
    let count = most(m, count)?;
    if !m.known(separator)?.is_none() {
        let separator = text_argument(m, separator)?;
        return if separator.is_empty() {
            raise("ValueError", "empty separator")
        } else {
            list(m, text.splitn(count.saturating_add(1), &separator))
        };
    }
    let (mut words, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (word, after) = rest.split_once(char::is_whitespace).filter(|_| words.len() < count).unwrap_or((rest, ""));
        words.push(word);
        rest = after.trim_start();
    }
    list(m, words.into_iter())
}

fn search(m: &mut Machine, text: &str, name: &str, args: &CallArgs) -> Run<Value> {
    let [part, start, stop] = args.take(m, ["sub", "start", "end"], 1)?;
    let (part, length) = (text_argument(m, part)?, text.chars().count());
    let is_past_end = !start.is_none() && m.integer(start)? > length as i64;
    let (start, stop) =
        (super::collections::edge(m, start, length, 0)?, super::collections::edge(m, stop, length, length)?);
    if is_past_end || start > stop {
        return Ok(Value::Int(if name == "count" { 0 } else { -1 }));
    }
    let within: String = text.chars().take(stop).skip(start).collect();
    let found = match name {
        "count" => return Ok(Value::count(within.matches(&part).count())),
        "find" => within.find(&part),
        _ => within.rfind(&part),
    };
    Ok(found.map_or(Value::Int(-1), |at| Value::count(start + within[..at].chars().count())))
}
