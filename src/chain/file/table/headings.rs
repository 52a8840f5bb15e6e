//! What the words of a heading say about its column.

use crate::chain::file::names;

/// Columns that hold no state have these words too, so alone they are the last choice for from.
const FAINT: &str = "first last prior lag initial";

/// The words that say when a state was held, and whether they are sure to. A heading takes the first row that it fits.
const TIMES: [(Time, bool, &str); 7] = [
    (Time::Past, true, "from source src origin previous prev before fromstate statefrom old yesterday"),
    (Time::Future, true, "to target destination dest dst next after tostate stateto nextstate new tomorrow successor"),
    (Time::Present, true, "current curr cur"),
    (Time::Past, false, "start"),
    (Time::Future, false, "end"),
    (Time::Past, false, FAINT),
    (Time::Present, false, "state today"),
];

/// From and to are looked for among this many headings that name a time.
const MOST_TIMED: usize = 32;

pub(super) const CHANCE: [&str; 9] =
    ["probability", "prob", "p", "chance", "pr", "share", "percent", "likelihood", "proportion"];
pub(super) const COUNT: [&str; 9] = ["count", "counts", "weight", "w", "n", "frequency", "freq", "value", "size"];
/// Columns of numbers that are neither.
pub(super) const OTHER: [&str; 10] =
    ["id", "index", "unnamed", "timestamp", "time", "date", "year", "step", "cost", "reward"];

/// Steps lead from the earlier to the later, so `current` is from beside `next`, and to beside `previous`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Time {
    Past,
    Present,
    Future,
}

/// The words of `state_from`, `StateFrom` or `State (from)`, in lower case.
pub(super) fn words(heading: &str) -> Vec<String> {
    let (mut spaced, mut follows_lower) = (String::new(), false);
    for letter in heading.chars() {
        if follows_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        follows_lower = letter.is_lowercase();
        spaced.push(letter);
    }
    names::folded(&spaced)
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

pub(super) fn has_word(heading: &str, wanted: &[&str]) -> bool {
    words(heading).iter().any(|word| wanted.contains(&word.as_str()))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// A heading's time, and whether it is sure. One that names both ends has none.
pub(super) fn time(heading: &str) -> Option<(Time, bool)> {
    let words = words(heading);
    let fits = |row: usize| words.iter().any(|word| is_among(word, TIMES[row].2));
    let (time, is_sure, _) = TIMES[(0..TIMES.len()).find(|&row| fits(row))?];
    (!(fits(0) && fits(1))).then_some((time, is_sure))
}

/// The words of a heading that say nothing of time.
fn subject(heading: &str) -> Vec<String> {
    let mut words = words(heading);
    words.retain(|word| !TIMES.iter().any(|(.., list)| is_among(word, list)));
    words
}

/// `last_state` is the earlier beside `state`, but the later beside `first_state` or `entry_state`.
pub(super) fn says_last(heading: &str) -> bool {
    time(heading) == Some((Time::Past, false)) && has_word(heading, &["last"])
}

/// How many steps back a heading such as `state_lag2` or `lagged_state` looks, and its other words.
fn lag(heading: &str) -> (u32, Vec<String>) {
    let steps = |word: &str| if word == "lagged" { Some(1) } else { word.strip_prefix("lag")?.parse().ok() };
    let (lags, rest): (Vec<_>, _) = words(heading).into_iter().partition(|word| steps(word).is_some());
    (lags.iter().find_map(|word| steps(word)).unwrap_or(0), rest)
}

/// Whether steps lead from the `second` heading to the `first`.
pub(super) fn are_reversed(first: &str, second: &str) -> bool {
    let ((first_lag, first_rest), (second_lag, second_rest)) = (lag(first), lag(second));
    if first_rest == second_rest {
        return first_lag < second_lag;
    }
    let (are_alike, is_bare) = (subject(first) == subject(second), |heading| subject(heading).is_empty());
    match (time(first), time(second)) {
        // An unsure word may belong to its subject, as in `first_job`.
        (None | Some((Time::Present, false)), Some((Time::Past, false))) => {
            are_alike || is_bare(if says_last(second) { first } else { second })
        }
        (_, Some((Time::Past, _))) if says_last(first) => are_alike && !says_last(second),
        (Some((first, _)), Some((second, _))) => first > second,
        (Some((Time::Future, true)), None) | (None, Some((Time::Past, true))) => true,
        _ => false,
    }
}

/// Whether the column under `other` might be an end of the steps, in the place of `from` or of `to`.
pub(super) fn is_rival(other: &str, from: &str, to: &str) -> bool {
    let is_twin = |end| words(other) == subject(end);
    !(has_word(from, &["from"]) && has_word(to, &["to"])) && (time(other).is_some() || is_twin(from) || is_twin(to))
}

/// Like `count`, and unlike `p` or `high_value`, which may be states.
pub(in crate::chain::file) fn names_only_weights(heading: &str) -> bool {
    heading.len() > 1 && words(heading).len() == 1 && names_weights(heading)
}

pub(super) fn names_weights(heading: &str) -> bool {
    has_word(heading, &CHANCE) || has_word(heading, &COUNT)
}

/// Whether these are the columns of a list of steps, and can't well be states such as `Current` and `1 to 29`.
pub(in crate::chain::file) fn head_steps(headings: &[&str]) -> bool {
    let Some((from, to)) = from_and_to(headings) else { return false };
    let has_weights =
        (0..headings.len()).any(|column| column != from && column != to && names_weights(headings[column]));
    match has_word(headings[to], &["to"]) {
        true => has_word(headings[from], &["from"]) || has_weights && !headings[to].contains(' '),
        false => has_weights,
    }
}

/// The columns of from and to. Of several pairs, the best is worded alike, as `state_from` and `state_to` are.
pub(super) fn from_and_to(headings: &[&str]) -> Option<(usize, usize)> {
    let timed = |(column, heading): (usize, &&str)| {
        let (time, is_sure) = time(heading)?;
        Some((column, time, is_sure, subject(heading)))
    };
    let columns: Vec<_> = headings.iter().enumerate().filter_map(timed).take(MOST_TIMED).collect();
    let mut pairs = Vec::new();
    for (from, from_time, is_from_sure, from_rest) in &columns {
        for (to, to_time, is_to_sure, to_rest) in &columns {
            let is_onward = *to_time == Time::Future;
            if from_time < to_time && (*is_from_sure || *is_to_sure || is_onward) {
                let is_faint = !is_from_sure && words(headings[*from]).iter().any(|word| is_among(word, FAINT));
                let is_unlike = from_rest != to_rest;
                let faults =
                    [is_faint && from_rest.is_empty(), is_unlike, !is_from_sure, !is_to_sure, !is_onward, is_faint];
                pairs.push((faults, *from, *to));
            }
        }
    }
    pairs.into_iter().min().map(|(_, from, to)| (from, to))
}
