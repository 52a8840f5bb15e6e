//! Judges the figures that a simulation printed.

mod count;
mod extremes;
mod games;
mod judge;
mod table;
mod trials;
mod written;

use super::{EvidenceError, Settings, Verdict};
use crate::Limits;
use crate::odds::{Figure, Question};
use crate::randomiser::{Model, Unit};
pub(crate) use games::judge_game;
use judge::Judge;
pub(crate) use judge::Judged;
pub(crate) use table::{claims_in, is_figure};
pub(crate) use written::Claim;
use written::Claimed;

/// What each run behind a claim was.
pub(crate) struct Runs {
    pub deals: Option<u64>,
    /// Its games, for figures that count from now.
    pub trials: Option<u64>,
    /// What those games were.
    pub question: Question,
}

pub(crate) struct Claims {
    pub model: String,
    pub unit: Unit,
    /// The length of each run, if it was given.
    pub deals: Option<u64>,
    /// The games in each run, if a claim is measured by game.
    pub trials: Option<u64>,
    pub alpha: f64,
    pub verdict: Verdict,
    /// `None` without a number of deals, unless a claim is impossible.
    pub p_value: Option<f64>,
    pub target: Vec<String>,
    /// The longest run of misses that the model can deal, if there is one and the claims are about gaps.
    pub longest_possible: Option<u64>,
    /// One for each value.
    pub singly: Vec<Judged>,
    /// One for each average that was claimed more than once.
    pub together: Vec<Judged>,
    pub notes: Vec<String>,
}

impl Claims {
    /// The standard errors by which one claim may be off before it is rejected. The claims share α between them.
    pub fn z_limit(&self) -> f64 {
        super::tails::z_of(self.alpha / (self.singly.len() + self.together.len()).max(1) as f64)
    }
}

/// Each value of each claim is from a run of its own.
pub(crate) fn judge(
    model: &Model,
    claims: &[Claim],
    runs: &Runs,
    settings: &Settings,
    limits: &Limits,
) -> Result<Claims, EvidenceError> {
    if runs.trials == Some(0) {
        return Err(EvidenceError::Invalid("‹trials› is 0, but a run has at least one game".into()));
    }
    if runs.deals == Some(0) {
        return Err(EvidenceError::Invalid("‹deals› is 0, but a run has at least one deal".into()));
    }
    let figure = |claim: &Claim| if let Claimed::Figure(figure) = claim.figure { figure } else { Figure::Repeat };
    let figures = Vec::from_iter(claims.iter().map(figure));
    let is_of_values = |figure: &&Figure| {
        use Figure::{AtLeast, TotalMean, TotalQuantile, TotalVariance, Until, Value};
        matches!(figure, Value | TotalMean | TotalVariance | TotalQuantile(_) | AtLeast(_) | Until(_))
    };
    if let Some(figure) = figures.iter().find(is_of_values) {
        return Err(EvidenceError::Invalid(format!(
            "{figure} can't be judged, since a claim gives the symbols no values"
        )));
    }
    let by_game = figures.iter().filter(|&&figure| judge::is_by_game(figure)).count();
    let question =
        Question { target: settings.target.clone(), droughts: settings.droughts.clone(), ..runs.question.clone() };
    let unused = match question.unused_by(&figures) {
        _ if settings.from_start && question.given.is_none() => Some("‹from_start›".into()),
        _ if runs.trials.is_some() && runs.deals.is_some() && by_game == 0 => Some("‹trials›".into()),
        _ if runs.trials.is_some() && runs.deals.is_some() && by_game == figures.len() => Some("‹deals›".into()),
        unused => unused,
    };
    if let Some(mark) = unused {
        return Err(EvidenceError::Invalid(format!("{mark} has no effect on the figures that are claimed")));
    }
    let watched = model.watching_named(settings.target.as_deref(), limits).map_err(crate::odds::OddsError::from)?;
    let judge = Judge::new(model, &watched, runs, settings, limits)?;
    let (mut singly, mut together, mut notes) = (Vec::new(), Vec::new(), judge.notes());
    for claim in claims {
        let deals = run_length(&judge, claim.figure, runs, &mut notes)?;
        let opposite = |name| format!("{name} is shown as its opposite, {}.", claim.figure);
        notes.extend(claim.opposite.as_ref().map(opposite));
        let each =
            claim.values.iter().map(|&value| judge.one(claim.figure, value, deals)).collect::<Result<Vec<_>, _>>()?;
        let pooled = claim.pooled().map(|value| {
            let judged = judge.mean_of(claim.values.len() as u64, claim.figure, value, deals)?;
            Ok::<_, EvidenceError>(Judged {
                figure: format!("{}, mean of {}", claim.figure, claim.values.len()),
                ..judged
            })
        });
        let pooled = pooled.transpose()?;
        if each.iter().chain(&pooled).any(|judged| !judged.fits(settings.alpha)) {
            notes.extend(judge.other_reading(claim, deals)?);
        }
        let is_coarse = |(printed, judged): (&written::Printed, &Judged)| {
            claim.figure.is_average()
                && judged.difference == 0.0
                && printed.value != judged.comparison.expected.approx()
                && printed.rounding > judged.comparison.expected.approx() / 4.0
        };
        if claim.values.iter().zip(&each).any(is_coarse) {
            notes.push(format!(
                "The claimed {} has too few digits to show much: it counts as rounded to its last one.",
                claim.figure
            ));
        }
        singly.extend(each);
        together.extend(pooled);
    }
    notes.extend_from_slice(model.notes());
    let is_of_gaps = |claim: &Claim| !matches!(claim.figure, Claimed::Figure(figure) if figure == Figure::Streak || judge::is_by_game(figure));
    let longest_possible = judge.longest_possible().filter(|_| claims.iter().all(is_of_gaps));
    Ok(Claims {
        unit: model.unit(),
        target: judge.overall.target.clone(),
        longest_possible,
        notes,
        ..concluded(model.name(), runs, settings.alpha, singly, together)
    })
}

/// The verdict on all the claims, with no target and no notes.
fn concluded(model: &str, runs: &Runs, alpha: f64, singly: Vec<Judged>, together: Vec<Judged>) -> Claims {
    // Half of α goes to the values singly and half to their means, if there are any.
    let least = |tests: &[Judged]| {
        tests.iter().filter_map(|test| test.p_value).reduce(f64::min).map(|p| p * tests.len() as f64)
    };
    let p_value = match (least(&singly), least(&together)) {
        (Some(singly), Some(together)) => Some(2.0 * singly.min(together)),
        (singly, _) => singly,
    };
    let p_value = p_value.map(|p_value| p_value.min(1.0));
    let verdict = match singly.iter().any(|judged| judged.is_impossible) {
        true => Verdict::Impossible,
        false => Verdict::of(p_value.unwrap_or(1.0), alpha),
    };
    Claims {
        model: model.into(),
        unit: Unit::of("game"),
        deals: runs.deals,
        trials: runs.trials,
        alpha,
        verdict,
        p_value,
        target: Vec::new(),
        longest_possible: None,
        singly,
        together,
        notes: Vec::new(),
    }
}

/// The games in a run if `claimed` is measured by game, and otherwise its deals. Adds what must be said of that.
fn run_length(
    judge: &Judge,
    claimed: Claimed,
    runs: &Runs,
    notes: &mut Vec<String>,
) -> Result<Option<u64>, EvidenceError> {
    match (claimed, runs.trials, runs.deals) {
        (Claimed::Figure(figure), None, Some(deals)) if judge::is_by_game(figure) => {
            let games = judge.games_in(figure, deals)?;
            notes.push(format!(
                "{figure} is measured once a game, and a run was taken for {games} games; ‹trials› says otherwise."
            ));
            Ok(Some(games))
        }
        (Claimed::Figure(figure), trials, _) if judge::is_by_game(figure) => Ok(trials),
        (_, Some(_), None) => Err(EvidenceError::Invalid(format!(
            "{claimed} is measured along a run, so it needs ‹deals›; what a whole game returns is claimed as outcome.mean and the like"
        ))),
        (.., deals) => {
            notes.extend(match claimed {
                Claimed::Figure(Figure::Variance) => Some("The standard error of the variance is simulated.".into()),
                Claimed::Figure(Figure::Guess) => {
                    Some("The standard error of the guess takes the guesses as independent.".into())
                }
                _ => None,
            });
            Ok(deals)
        }
    }
}
