//! States that are played alike, joined into runs such as `+0 to +6`.

use indexmap::IndexMap;

/// Only so many of a name's numbers are tried as the one that runs.
const NUMBERS_TRIED: usize = 4;

/// A run of fewer states than this is no shorter than a list of them.
const SHORTEST: usize = 3;

pub(super) struct StateRun {
    /// The places of its states.
    pub members: Vec<usize>,
    pub name: String,
}

/// A name around one of its numbers.
struct NumberedName<'a> {
    before: &'a str,
    written: &'a str,
    number: f64,
    after: &'a str,
}

fn numbered(name: &str, which: usize) -> Option<NumberedName<'_>> {
    let (is_part, mut span) = (|letter: char| letter.is_ascii_digit() || "./".contains(letter), 0..0);
    for _ in 0..=which {
        let start = span.end + name[span.end..].find(|letter: char| letter.is_ascii_digit())?;
        span = start..name[start..].find(|letter| !is_part(letter)).map_or(name.len(), |length| start + length);
    }
    if name[..span.start].strip_suffix('-').is_some_and(|before| !before.ends_with(char::is_alphanumeric)) {
        span.start -= 1;
    }
    let (before, written, after) = (&name[..span.start], &name[span.clone()], &name[span.end..]);
    Some(NumberedName { before, written, number: written.parse().ok()?, after })
}

/// The fewest runs of `names` that differ in one number, in which every two neighbours `are_alike`.
pub(super) fn runs(names: &[&str], are_alike: impl Fn(usize, usize) -> bool) -> Vec<StateRun> {
    let has = |&which: &usize| which == 0 || names.iter().any(|name| numbered(name, which).is_some());
    (0..NUMBERS_TRIED).filter(has).map(|which| along(names, which, &are_alike)).min_by_key(Vec::len).unwrap_or_default()
}

fn along(names: &[&str], which: usize, are_alike: impl Fn(usize, usize) -> bool) -> Vec<StateRun> {
    let mut lines = IndexMap::<_, Vec<(usize, Option<NumberedName>)>>::new();
    for (place, &name) in names.iter().enumerate() {
        let own = numbered(name, which);
        lines
            .entry(own.as_ref().map_or((name, None), |own| (own.before, Some(own.after))))
            .or_default()
            .push((place, own));
    }
    let mut runs = Vec::new();
    for mut line in lines.into_values() {
        let number = |own: &Option<NumberedName>| own.as_ref().map_or(0.0, |own| own.number);
        line.sort_by(|one, other| number(&one.1).total_cmp(&number(&other.1)));
        for run in line.chunk_by(|one, other| are_alike(one.0, other.0)) {
            let (members, ends) = (run.iter().map(|own| own.0), run[0].1.as_ref().zip(run[run.len() - 1].1.as_ref()));
            match ends.filter(|_| run.len() >= SHORTEST) {
                Some((NumberedName { before, written, after, .. }, last)) => {
                    let again = if which == 0 && after.is_empty() { before } else { "" };
                    let name = format!("{before}{written} to {again}{}{after}", last.written);
                    runs.push(StateRun { members: members.collect(), name });
                }
                None => runs.extend(members.map(|place| StateRun { members: vec![place], name: names[place].into() })),
            }
        }
    }
    runs
}
