//! Holds a Python model to the deals that its code makes under the real `python3`.

use super::{Job, LoadError, LoadOptions, RequestError};
use crate::evidence::{Checker, Settings, Verdict};
use crate::odds::{Outcome, disagreement};
use crate::randomiser::Model;

/// The chance of refuting a true model.
const ALPHA: f64 = 1e-6;

fn refuted(how: &str) -> (bool, String) {
    (false, format!("NOT CONFIRMED: under python3 {how}. Don't rely on these figures."))
}

/// Whether real games agree with `answer`, and a note that says so.
pub(super) fn confirm_game(answer: &Outcome, load: &LoadOptions, job: &Job) -> Result<(bool, String), RequestError> {
    if !answer.always_ends() {
        return Err(RequestError::Invalid(format!(
            "‹confirm› can't play {}, because it may never return",
            answer.game
        )));
    }
    let (played, failure) =
        crate::python::real_games(job.files, &answer.game, &load.for_python()).map_err(LoadError::from)?;
    let failure = failure.map(|failure| format!("game {} fails with {failure}", played.len() + 1));
    Ok(
        match failure
            .or_else(|| answer.fields.iter().find_map(|field| disagreement(field, &answer.ends, &played, false)))
        {
            Some(how) => refuted(&how),
            None => {
                (true, format!("Confirmed: {} games under python3 are consistent with these figures.", played.len()))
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
    let (deals, failure) =
        crate::python::real_deals(job.files, spec, &load.for_python(), game).map_err(LoadError::from)?;
    let refuted = |how: String| Ok(refuted(&how));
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
            Ok((true, format!("Confirmed: {} deals under python3 are consistent with the model.", deals.len())))
        }
        (_, Some(deal)) => {
            refuted(format!("deal {} is '{}', which the model finds impossible there", deal.position, deal.symbol))
        }
        _ => refuted(format!("its deals differ from the model's: {}", check.strongest.unwrap_or_default())),
    }
}
