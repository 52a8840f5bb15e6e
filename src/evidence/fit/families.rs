//! The families of hits and misses that `identify` fits to a log.

use super::{Observations, fit_parameter};
use crate::design::Range;
use crate::evidence::waits::of_waits;
use crate::evidence::{EvidenceError, Settings};
use crate::randomiser::{Model, Symbol};
use crate::{Limits, catalogue};

const NOT_TRIED: [&str; 3] = [
    "a soft pity with a ramp of its own",
    "a bag of winners and blanks",
    "a banner with other rates than a built-in's",
];

/// A rule with more states than this is not followed.
const LONGEST_COUNT: f64 = 2_000.0;

pub(crate) struct FittedFamily {
    pub model: Model,
    pub parameters: u32,
}

/// Each family that can have dealt the `games`, at its likeliest parameters, and what was not tried.
///
/// The games are of `names`, among which is `hit`.
/// With `waits`, they stand for waits, which are from the start of a game if it is true.
pub(crate) fn families(
    games: &[Vec<Symbol>],
    names: &[String],
    waits: Option<bool>,
    settings: &Settings,
    limits: &Limits,
) -> Result<(Vec<FittedFamily>, Vec<&'static str>), EvidenceError> {
    let is_hit = |symbol: &Symbol| names[*symbol] == "hit";
    let (hits, deals) =
        (games.iter().flatten().filter(|symbol| is_hit(symbol)).count(), games.iter().map(Vec::len).sum::<usize>());
    let hard = 1 + games.iter().flat_map(|game| game.split(is_hit)).map(<[Symbol]>::len).max().unwrap_or(0);
    let rate = hits as f64 / deals as f64;
    if hits == 0 {
        return Ok((Vec::new(), vec!["drop, prd and pity, since the log has no hit"]));
    }
    // A rising chance c reaches 1 after 1/c attempts, and gives a rate of about √(2c/π).
    let least_c = (rate * rate / 4.0).max(1.0 / LONGEST_COUNT);
    let tried = [
        ("drop, which could not be fitted", "drop(p=?)".to_owned(), Range::Listed(vec![rate]), 1),
        (
            "prd, which could not be fitted",
            "prd(c=?)".to_owned(),
            Range::Real(least_c, (1.0 / (hard as f64 - 1.0).max(1.0)).max(least_c)),
            1,
        ),
        // No other hard pity that allows the longest drought makes the log likelier than the least that does.
        (
            "pity, which could not be fitted",
            format!("pity(base=?, hard={hard})"),
            Range::Real(rate * 1e-3, (2.0 * rate).min(1.0)),
            2,
        ),
    ];
    let (mut fitted, mut not_tried, is_too_long) = (Vec::new(), Vec::from(NOT_TRIED), hard as f64 > LONGEST_COUNT);
    not_tried.extend(is_too_long.then_some("prd and pity, since the longest drought is too long to count"));
    for (failure, spec, range, parameters) in tried.into_iter().take(if is_too_long { 1 } else { 3 }) {
        let build = |value: f64| {
            let model = catalogue::model(&spec.replace('?', &value.to_string()))
                .map_err(|cause| EvidenceError::Invalid(cause.to_string()))?;
            Ok(waits.map(|from_start| of_waits(&model, None, from_start, limits)).transpose()?.unwrap_or(model))
        };
        match fit_parameter(&build, &range, (&Observations::Games(games), names), settings, limits) {
            Err(error) if error.is_cancelled() => return Err(error),
            found => {
                // Four digits of a value cost far less than its uncertainty does.
                let value = found.ok().and_then(|found| format!("{:.3e}", found.best?.0.approx).parse().ok());
                match value.and_then(|value| build(value).ok()) {
                    Some(model) => fitted.push(FittedFamily { model, parameters }),
                    None => not_tried.push(failure),
                }
            }
        }
    }
    Ok((fitted, not_tried))
}
