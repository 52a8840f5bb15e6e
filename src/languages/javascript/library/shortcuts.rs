//! The commonest calls of a simulation, answered without the general call. Each does just what its native would.

use crate::javascript::semantics::{JavaScript, Machine, number_word};
use crate::vm::machine::{Rounding, Shortcut};
use crate::vm::values::{Kind, Tag, Value, Word};

pub(super) fn of(native: &str) -> Option<Shortcut<JavaScript>> {
    Some(match native {
        "$random" => |m, _| m.quick_unit(),
        "$floor" => |_, arguments| rounded(arguments, Rounding::Down),
        "$ceil" => |_, arguments| rounded(arguments, Rounding::Up),
        "$round" => |_, arguments| rounded(arguments, Rounding::HalfUp),
        "$min" => |_, arguments| extreme(arguments, |a, b| a < b),
        "$max" => |_, arguments| extreme(arguments, |a, b| a > b),
        "$push" => |m, arguments| {
            let &[list, item] = arguments else { return None };
            m.quick_push(list, item).map(|length| Word::int(length as i64))
        },
        "$pop" => |m, arguments| take(m, arguments[0], |length| length - 1),
        "$shift" => |m, arguments| take(m, arguments[0], |_| 0),
        "$includes" => |m, arguments| position(m, arguments).map(|place| Word::truth(place.is_some())),
        "$indexOf" => |m, arguments| position(m, arguments).map(|place| Word::int(place.map_or(-1, |it| it as i64))),
        "$place" => |m, arguments| {
            let walker = m.held_by(*arguments.get(1)?).filter(|it| it.kind == Kind::Iterator)?;
            m.heap.such(walker.walked(), Kind::is_sequence).map(|_| Word::int(walker.cursor().as_index() as i64 - 1))
        },
        _ => return None,
    })
}

fn rounded(arguments: &[Word], way: Rounding) -> Option<Word> {
    Some(number_word(way.of_double(arguments.get(1)?.as_double()?)))
}

/// Ties are left to the native, which knows the signs of zero.
fn extreme(arguments: &[Word], beats: impl Fn(f64, f64) -> bool) -> Option<Word> {
    let &[_, a, b] = arguments else { return None };
    let (x, y) = (a.as_double()?, b.as_double()?);
    if beats(x, y) || a == b { Some(a) } else { beats(y, x).then_some(b) }
}

fn take(m: &mut Machine, list: Word, place: impl Fn(usize) -> usize) -> Option<Word> {
    let list =
        m.heap.get_mut(list.target()?).filter(|it| it.kind == Kind::List && (1..64).contains(&it.items.len()))?;
    let place = place(list.items.len());
    let item = Word::of(&list.items[place]).filter(|item| item.tag != Tag::Unbound)?;
    list.items.remove(place);
    Some(item)
}

/// Among strings and integers, which are equal just when they look it.
fn position(m: &Machine, arguments: &[Word]) -> Option<Option<usize>> {
    let &[list, wanted @ Word { tag: Tag::Str | Tag::Int, .. }] = arguments else { return None };
    let items = &m.held_by(list).filter(|it| it.kind.is_sequence() && it.items.len() < 64)?.items;
    let are_simple = items.iter().all(|item| matches!(item, Value::Str(_) | Value::Int(_)));
    are_simple.then(|| items.iter().position(|item| Word::of(item) == Some(wanted)))
}
