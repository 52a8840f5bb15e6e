//! Phrases that the parts of an answer share.

use crate::Number;
use crate::exact::Method;
use crate::odds::{Count, Figure, Odds, Reading};
use crate::randomiser::spell;
use crate::report::figures;
use crate::report::table::printable;

/// The most symbols of a target that are named.
const NAMED: usize = 7;

/// A longer fraction would get in a sentence's way.
const LONGEST_FRACTION: usize = 13;

pub fn target(answer: &Odds) -> String {
    called(&answer.target, answer.context.prize)
}

pub fn hits(answer: &Odds, count: u64) -> String {
    copies(&answer.target, answer.context.prize, count)
}

/// A target in its players' words: `featured weapon`, `6-star` or `S or Z`.
pub fn called(target: &[String], prize: Option<&str>) -> String {
    match target {
        [only] if only == "featured" => format!("featured {}", prize.unwrap_or("prize")),
        [only] if only == "hit" => prize.unwrap_or("hit").into(),
        _ => any_of(target),
    }
}

/// So many of a target: `3 copies of the featured weapon`, `a hit` or `I twice`.
pub fn copies(target: &[String], prize: Option<&str>, count: u64) -> String {
    let name = called(target, prize);
    match (target, count) {
        ([only], 1) if only == "featured" => format!("the {name}"),
        ([only], _) if only == "featured" => format!("{count} copies of the {name}"),
        ([only], 1) if only == "hit" => format!("a {name}"),
        ([only], _) if only == "hit" => format!("{count} {name}s"),
        (_, 1) => name,
        _ => format!("{name} {}", times(count)),
    }
}

pub fn times(count: u64) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

/// Where the player stands, to end a sentence: `, from 60 pity`. It is empty for a new game.
pub fn now(answer: &Odds) -> String {
    let (question, seen) = (&answer.context.question, || printable(&spell(&answer.context.seen)));
    match (question.pity, &question.given) {
        (Some((misses, true)), _) => format!(", from {misses} pity with a guarantee"),
        (Some((misses, false)), _) => format!(", from {misses} pity"),
        (None, Some(_)) if question.from_start => format!(", after a game opens with {}", seen()),
        (None, Some(_)) => format!(", after seeing {}", seen()),
        (None, None) => String::new(),
    }
}

/// `In the long run`, or what stands for that where the rules could still change after their simulated games.
pub fn long_run(answer: &Odds) -> String {
    let context = &answer.context;
    context
        .simulated_game
        .map_or("In the long run".into(), |deals| format!("In simulated games of about {}", context.unit.count(deals)))
}

/// `a, b and c`.
pub fn all_of(parts: &[String]) -> String {
    match parts {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => parts.concat(),
    }
}

/// `I`, or `S or Z`.
pub fn any_of(symbols: &[String]) -> String {
    printable(&match symbols {
        [] => "nothing".into(),
        [only] => only.clone(),
        [others @ .., last] if others.len() < NAMED => format!("{} or {last}", others.join(", ")),
        all => format!("any of {} symbols", all.len()),
    })
}

/// A part of a title. A whole game has no target.
pub fn waiting_for(target: &[String]) -> String {
    if target.is_empty() { String::new() } else { format!(" · waiting for {}", any_of(target)) }
}

pub fn count(value: Count) -> String {
    match value {
        Count::Finite(value) => value.to_string(),
        Count::Estimated { value, low, high } if low == high => value.to_string(),
        Count::Estimated { low, high: u64::MAX, .. } => format!("≥{low}"),
        Count::Estimated { value, .. } => format!("≈{value}"),
        Count::Unbounded => "∞".into(),
        Count::Unknown => "?".into(),
    }
}

/// A figure's value, for a table that people read.
pub fn reading(figure: Figure, reading: &Reading) -> String {
    shown(reading, figure.is_chance())
}

pub fn shown(reading: &Reading, is_chance: bool) -> String {
    match reading {
        Reading::Number(value) if value.method() == Method::Numeric && !is_chance => {
            format!("≈{}", figures::amount(value))
        }
        Reading::Number(value) if is_chance => figures::chance(value),
        Reading::Number(value) => figures::amount(value),
        Reading::Count(value) => count(*value),
        Reading::Missing => "-".into(),
    }
}

/// A figure's fraction, or the interval of its estimate as `low..high`, or nothing.
pub fn certainty(reading: &Reading, in_full: bool) -> String {
    match reading {
        Reading::Number(value) => figures::certainty(value, in_full),
        Reading::Count(Count::Estimated { low, high: u64::MAX, .. }) => format!("{low}..inf"),
        Reading::Count(Count::Estimated { low, high, .. }) => format!("{low}..{high}"),
        _ => String::new(),
    }
}

/// A figure's value, for a spreadsheet. An estimate with no upper end has none.
pub fn datum(reading: &Reading) -> String {
    match reading {
        Reading::Number(value) => figures::data(value),
        Reading::Count(Count::Unbounded) => "inf".into(),
        Reading::Count(Count::Estimated { high: u64::MAX, .. }) => String::new(),
        Reading::Count(count) => count.value().map(|value| value.to_string()).unwrap_or_default(),
        Reading::Missing => String::new(),
    }
}

/// A percentage, with the fraction beside it if that is short. One that needs an exponent is also given as it is.
pub fn chance(value: &Number) -> String {
    let shown = with_fraction(figures::chance(value), value);
    let needs_exponent = shown.contains("e-") && shown.ends_with('%') && !shown.contains('±');
    if needs_exponent { format!("{shown} ({})", figures::signed(value, 5)) } else { shown }
}

/// A decimal, with the fraction beside it if that is short and says more.
pub fn amount(value: &Number) -> String {
    with_fraction(figures::amount(value), value)
}

fn with_fraction(shown: String, value: &Number) -> String {
    match (figures::short_fraction(value), value.method()) {
        (Some(fraction), _) if fraction.contains('/') && fraction.len() <= LONGEST_FRACTION => {
            format!("{shown} ({fraction})")
        }
        (_, Method::Numeric) if !shown.contains(['±', '>']) => format!("≈{shown}"),
        _ => shown,
    }
}

/// Everything that must be said beside the figures, in any format.
pub fn notes(answer: &Odds) -> Vec<String> {
    let mut notes = answer.notes.clone();
    let (question, has_settled) = (&answer.context.question, answer.context.has_settled);
    if answer.gap.is_none() && has_settled && question.is_about_target() {
        let how = if answer.rate.exact().is_some() { "is never dealt" } else { "was never seen" };
        notes.push(format!("{} {how} in the long run, so the gap and after(k) are undefined.", target(answer)));
    }
    let seems_other = !question.streaks.is_empty() || !question.droughts.is_empty() || question.value.is_some();
    if seems_other && question.hits.is_empty() && question.spark.is_none() && question.asks_for_wait() {
        let other = match question.value {
            Some(_) => "For a total, use ‹at_least› or ‹until›",
            None => "For a streak or a drought somewhere in so many, use ‹game›",
        };
        notes.push(format!("‹within› and ‹sure› are about the wait for {}. {other}.", hits(answer, 1)));
    }
    if !answer.classes.is_empty() {
        let class =
            |class: &crate::odds::Class| format!("rate {} with chance {}", chance(&class.rate), chance(&class.chance));
        let listed: Vec<String> = answer.classes.iter().map(class).collect();
        notes.push(format!(
            "A game falls for good into one of {} patterns of play (closed classes), and the long-run figures average over them: {}.",
            listed.len(),
            crate::input::suggest::list(&listed)
        ));
    }
    notes.extend(
        answer
            .omitted
            .iter()
            .map(|(figure, reason)| format!("Left out: {}, because {reason}.", figure.replace('_', " "))),
    );
    notes.extend_from_slice(&answer.context.caveats);
    notes
}
