//! The commonest calls of a simulation, answered without the general call. Each does just what its native would.

use smallvec::SmallVec;

use crate::python::semantics::{Machine, Shortcut};
use crate::vm::values::{Kind, Value, Word};

pub(super) fn of(native: &str) -> Option<Shortcut> {
    Some(match native {
        "random.random" => |m, arguments| arguments.is_empty().then(|| m.quick_unit())?,
        "random.randrange" => |m, arguments| bounds(arguments).and_then(|(start, stop)| between(m, start, stop)),
        "random.randint" => {
            |m, arguments| two_ints(arguments).and_then(|(low, high)| between(m, low, high.checked_add(1)?))
        }
        "random.choice" => choice,
        "random.choices" => choices,
        "builtins.len" => |m, arguments| {
            let sized =
                m.held_by(only(arguments)?).filter(|it| it.kind.is_mutable_container() || it.kind == Kind::Tuple)?;
            Some(Word::int(sized.items.len() as i64 >> u8::from(sized.kind.is_dict())))
        },
        "builtins.min" => |m, arguments| extreme(m, arguments, |new, best| new < best),
        "builtins.max" => |m, arguments| extreme(m, arguments, |new, best| new > best),
        "builtins.sum" => |m, arguments| {
            let terms = listed(m, only(arguments)?)?;
            let total = terms.iter().try_fold(0i64, |sum, term| sum.checked_add(Word::of(term)?.as_int()?))?;
            m.fuel -= terms.len() as i64;
            Some(Word::int(total))
        },
        "builtins.range" => |m, arguments| {
            let (start, stop) = bounds(arguments)?;
            Word::of(&m.collection(Kind::Range, &[start, stop, 1].map(Value::Int)).ok()?)
        },
        "builtins.list" => |m, arguments| {
            let source = m.held_by(only(arguments)?).filter(|it| it.kind != Kind::Items)?;
            let items: SmallVec<[Value; 16]> = match m.simple_dict(source) {
                Some(dict) => {
                    dict.items.chunks_exact(2).map(|pair| pair[usize::from(source.kind == Kind::Values)]).collect()
                }
                None => listed(m, arguments[0])?.into(),
            };
            Word::of(&m.list(&items).ok()?)
        },
        _ => return None,
    })
}

fn only(arguments: &[Word]) -> Option<Word> {
    if let [only] = *arguments { Some(only) } else { None }
}

fn two_ints(arguments: &[Word]) -> Option<(i64, i64)> {
    if let [a, b] = *arguments { a.as_int().zip(b.as_int()) } else { None }
}

/// The start and the stop of a range.
fn bounds(arguments: &[Word]) -> Option<(i64, i64)> {
    two_ints(arguments).or_else(|| Some((0, only(arguments)?.as_int()?)))
}

pub(super) fn between(m: &mut Machine, start: i64, stop: i64) -> Option<Word> {
    let sides = usize::try_from(stop.checked_sub(start)?).ok().filter(|&sides| sides > 0)?;
    m.roll(sides).map(|index| Word::int(start + index as i64))
}

fn listed<'m>(m: &'m Machine, sequence: Word) -> Option<&'m [Value]> {
    m.held_by(sequence).filter(|it| it.kind.is_sequence()).map(|it| &it.items[..])
}

/// The items of a sequence, if they are all words. A draw can't be taken back once one turns out not to be.
fn options<'m>(m: &'m Machine, sequence: Word) -> Option<&'m [Value]> {
    listed(m, sequence).filter(|items| (1..=32).contains(&items.len()) && items.iter().all(|it| Word::of(it).is_some()))
}

fn extreme(m: &mut Machine, arguments: &[Word], beats: impl Fn(f64, f64) -> bool) -> Option<Word> {
    let better = |best: Word, new: Word| Some(if beats(new.as_double()?, best.as_double()?) { new } else { best });
    if let [a, b] = *arguments {
        return better(a, b);
    }
    let (first, others) = listed(m, only(arguments)?)?.split_first()?;
    let best = others.iter().try_fold(Word::of(first)?, |best, new| better(best, Word::of(new)?))?;
    m.fuel -= others.len() as i64;
    Some(best)
}

fn choice(m: &mut Machine, arguments: &[Word]) -> Option<Word> {
    let source = only(arguments)?;
    if let Some(text) = source.as_text() {
        let letters = Some(m.heap.text(text)).filter(|letters| !letters.is_empty() && letters.is_ascii())?;
        let index = m.roll(letters.len())?;
        return m.heap.base.find(&m.heap.text(text)[index..=index]).map(Word::text);
    }
    let index = m.roll(options(m, source)?.len())?;
    Word::of(&listed(m, source)?[index])
}

/// One pick from a list, by a list of positive weights.
fn choices(m: &mut Machine, arguments: &[Word]) -> Option<Word> {
    let (&[source, weights], false) = (arguments, m.is_rigged) else { return None };
    let weight = |value: &Value| Word::of(value)?.as_double().filter(|&weight| weight > 0.0 && weight.is_finite());
    let weights: SmallVec<[f64; 16]> = listed(m, weights)?.iter().map(weight).collect::<Option<_>>()?;
    listed(m, source).filter(|options| options.len() == weights.len() && !options.is_empty())?;
    let total = Some(weights.iter().sum::<f64>()).filter(|total| total.is_finite())?;
    let mut left = m.dice.as_mut()?.unit() * total;
    let has_come = |weight: &f64| {
        left -= weight;
        left < 0.0
    };
    let pick = listed(m, source)?[weights.iter().position(has_come).unwrap_or(weights.len() - 1)];
    (m.draws, m.fuel) = (m.draws + 1, m.fuel - weights.len() as i64);
    Word::of(&m.heap.collection(Kind::List, &[pick]))
}
