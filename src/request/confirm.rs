//! Holds a model to the deals that its code makes under the real runtime.

use super::error::invalid;
use super::{Job, LoadError, LoadOptions, RequestError};
use crate::evidence::{Checker, Settings, Verdict};
use crate::input::Tongue;
use crate::odds::{GameOutcome, disagreement};
use crate::randomiser::Model;

/// The chance of refuting a true model.
const ALPHA: f64 = 1e-6;

fn runtime(spec: &str) -> &'static str {
    if Tongue::of(spec) == Some(Tongue::JavaScript) { "node" } else { "python3" }
}

fn refuted(runtime: &str, how: &str) -> (bool, String) {
    (false, format!("NOT CONFIRMED: under {runtime} {how}. Don't rely on these figures."))
}

/// Whether real games agree with `answer`, and a note that says so.
pub(super) fn confirm_game(
    answer: &GameOutcome,
    load: &LoadOptions,
    job: &Job,
) -> Result<(bool, String), RequestError> {
    if !answer.always_ends() {
        return invalid(format!("‹confirm› can't play {}, because it may never return", answer.game));
    }
    let runtime = runtime(&answer.game);
    let (played, failure) =
        crate::languages::real_games(job.files, &answer.game, &load.for_code()).map_err(LoadError::from)?;
    let failure = failure.map(|failure| format!("game {} fails with {failure}", played.len() + 1));
    Ok(
        match failure
            .or_else(|| answer.fields.iter().find_map(|field| disagreement(field, &answer.ends, &played, false)))
        {
            Some(how) => refuted(runtime, &how),
            None => {
                (true, format!("Confirmed: {} games under {runtime} are consistent with these figures.", played.len()))
            }
        },
    )
}

/// Whether the two agree, and a note that says so. With a `game`, no game is played for longer than that.
pub(super) fn confirm(
    model: &Model,
    spec: &str,
    load: &LoadOptions,
    game: Option<u64>,
    job: &Job,
) -> Result<(bool, String), RequestError> {
    let runtime = runtime(spec);
    let (deals, failure) =
        crate::languages::real_deals(job.files, spec, &load.for_code(), game).map_err(LoadError::from)?;
    let refuted = |how: String| Ok(refuted(runtime, &how));
    let mut checker =
        Checker::new(model, &Settings { alpha: ALPHA, from_start: game.is_some(), ..Settings::default() }, job.limits)?;
    for (dealt, name) in (0..).zip(&deals) {
        if dealt > 0 && game.is_some_and(|game| dealt % game == 0) {
            checker.end_game();
        }
        match model.symbols().iter().position(|symbol| symbol == name) {
            Some(symbol) => checker.deal(&[symbol]),
            None => return refuted(format!("it deals '{name}', which the model never does")),
        }
    }
    if let Some(failure) = failure {
        return refuted(format!("deal {} fails with {failure}", deals.len() + 1));
    }
    let check = checker.finish()?;
    match (check.verdict, check.impossible) {
        (Verdict::Consistent, _) => {
            Ok((true, format!("Confirmed: {} deals under {runtime} are consistent with the model.", deals.len())))
        }
        (_, Some(deal)) => {
            refuted(format!("deal {} is '{}', which the model finds impossible there", deal.position, deal.symbol))
        }
        _ => refuted(format!("its deals differ from the model's: {}", check.strongest.unwrap_or_default())),
    }
}
