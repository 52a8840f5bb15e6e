//! Claims about what a whole game returns. Each run behind one is a sample of independent games.

use super::judge::{Judged, judged};
use super::trials::counts_at;
use super::written::{Claim, Claimed, Printed};
use super::{Claims, Runs, concluded};
use crate::evidence::tails::{binomial_tails, clumped, z_of};
use crate::evidence::{EvidenceError, Settings};
use crate::odds::{Amount, Figure, Level, Measure, OutcomeQuestion, Question, Reading, Statistic, outcome};
use crate::randomiser::Game;
use crate::{Limits, Number};

/// Each value of each claim is from a run of its own.
pub(crate) fn judge_game(
    game: &Game,
    claims: &[Claim],
    runs: &Runs,
    settings: &Settings,
    limits: &Limits,
) -> Result<Claims, EvidenceError> {
    let measure = |claim: &Claim| match claim.figure {
        Claimed::Figure(Figure::Outcome(measure)) => Ok(measure),
        other => {
            Err(EvidenceError::Invalid(format!("{other} is a dealer's figure, and can't be claimed with an outcome's")))
        }
    };
    let measures = claims.iter().map(measure).collect::<Result<Vec<_>, _>>()?;
    let question =
        Question { target: settings.target.clone(), droughts: settings.droughts.clone(), ..runs.question.clone() };
    let spare = [("‹deals›", runs.deals.is_some()), ("‹from_start›", settings.from_start)];
    let unused = spare.iter().find(|(_, is_given)| *is_given).map(|(mark, _)| (*mark).into());
    if let Some(mark) = unused.or_else(|| question.unused_by(&[Figure::Outcome(measures[0])])) {
        return Err(EvidenceError::Invalid(format!(
            "{mark} has no effect on an outcome; ‹trials› is the number of games in a run"
        )));
    }
    if runs.trials == Some(0) {
        return Err(EvidenceError::Invalid("‹trials› is 0, but a run has at least one game".into()));
    }

    let values = |claim: &Claim| Vec::from_iter(claim.values.iter().copied().chain(claim.pooled()));
    let needed = claims.iter().zip(&measures).flat_map(|(claim, &measure)| {
        values(claim).into_iter().flat_map(move |value| needs(measure, value, runs.trials))
    });
    let answer = outcome(game, &OutcomeQuestion { only: needed.collect(), ..OutcomeQuestion::default() }, limits)?;
    let one = |measure: Measure, printed, trials: Option<u64>| {
        let read = |own: Measure| match own.read(&answer) {
            Reading::Number(number) => Ok(number),
            _ => Err(EvidenceError::Invalid(format!("{} has no {own} to compare with", game.name))),
        };
        let judged = against(measure, printed, trials, answer.ends.approx(), settings.alpha, &read)?;
        Ok::<_, EvidenceError>(Judged { figure: measure.to_string(), ..judged })
    };
    let (mut singly, mut together) = (Vec::new(), Vec::new());
    for (claim, measure) in claims.iter().zip(measures) {
        for &printed in &claim.values {
            singly.push(one(measure, printed, runs.trials)?);
        }
        if let Some(pooled) = claim.pooled() {
            let judged =
                one(measure, pooled, runs.trials.map(|trials| trials.saturating_mul(claim.values.len() as u64)))?;
            together.push(Judged { figure: format!("{measure}, mean of {}", claim.values.len()), ..judged });
        }
    }
    Ok(Claims { notes: answer.notes.clone(), ..concluded(&game.name, runs, settings.alpha, singly, together) })
}

/// The figure that a claim is shown beside. For the least or the greatest of some games, that is its median over runs.
fn usual(measure: Measure, trials: Option<u64>) -> Measure {
    match (measure.statistic, trials.map(|trials| 0.5f64.powf(1.0 / trials as f64))) {
        (Statistic::Max, Some(level)) => measure.with(Statistic::Quantile(Level::near(level))),
        (Statistic::Min, Some(level)) => measure.with(Statistic::Quantile(Level::near(1.0 - level))),
        _ => measure,
    }
}

/// The figures that a claim is judged by: the usual one, and then its variance and skew, or the chances of the least and the most that it may be.
fn needs(measure: Measure, Printed { value, rounding }: Printed, trials: Option<u64>) -> Vec<Measure> {
    let amount = |end: f64| format!("{end:.12e}").parse().unwrap_or(Amount::from(0));
    let others = match measure.statistic {
        Statistic::Mean => vec![Statistic::Variance, Statistic::Skew],
        Statistic::Min | Statistic::Max | Statistic::Quantile(_) => {
            vec![Statistic::AtLeast(amount(value - rounding)), Statistic::AtMost(amount(value + rounding))]
        }
        _ => Vec::new(),
    };
    std::iter::once(usual(measure, trials)).chain(others.into_iter().map(|other| measure.with(other))).collect()
}

fn against(
    measure: Measure,
    printed: Printed,
    trials: Option<u64>,
    ends: f64,
    alpha: f64,
    read: &dyn Fn(Measure) -> Result<Number, EvidenceError>,
) -> Result<Judged, EvidenceError> {
    let needed = needs(measure, printed, trials);
    if measure.statistic == Statistic::Variance {
        return Err(EvidenceError::Invalid(format!(
            "{measure} can't be judged, since its error is not known; claim the mean and a quantile"
        )));
    }
    let is_extreme = matches!(measure.statistic, Statistic::Min | Statistic::Max);
    if is_extreme && matches!(read(needed[1])?, Number::Simulated { .. }) {
        return Err(EvidenceError::Invalid(format!(
            "{measure} can't be judged for a game that is itself simulated; claim a quantile"
        )));
    }
    let unbounded = || {
        EvidenceError::Invalid(format!("{measure} depends on how many games were run, so a claim of it needs ‹trials›"))
    };
    let expected = read(needed[0]).map_err(|error| if is_extreme { unbounded() } else { error })?;
    let centre = expected.approx();
    let difference =
        Some(printed.nearest(centre) - centre).filter(|gap| gap.abs() > 1e-14 * centre.abs()).unwrap_or(0.0);
    let two_sided = |(at_most, at_least): (f64, f64)| (2.0 * f64::min(at_most, at_least)).min(1.0);

    if let [_, at_least, at_most] = needed[..]
        && measure.statistic != Statistic::Mean
    {
        let [at_least, at_most] = [read(at_least)?, read(at_most)?];
        let is_impossible =
            [&at_least, &at_most].iter().any(|chance| chance.exact().is_some_and(num_traits::Zero::is_zero));
        let [at_least, at_most] = [at_least, at_most].map(|chance| (chance.interval().1 / ends).min(1.0));
        let p_value = trials.map(|trials| {
            let [all, any] = [
                |chance: f64, games: f64| chance.powf(games),
                |chance: f64, games: f64| -(games * (-chance).ln_1p()).exp_m1(),
            ];
            two_sided(match measure.statistic {
                Statistic::Quantile(level) => {
                    let counts = counts_at(level.chance(), trials);
                    (binomial_tails(counts, at_most, trials).1, binomial_tails(counts, 1.0 - at_least, trials).0)
                }
                Statistic::Min => (any(at_most, trials as f64), all(at_least, trials as f64)),
                _ => (all(at_most, trials as f64), any(at_least, trials as f64)),
            })
        });
        return Ok(judged(printed.value, expected, None, None, p_value, difference).impossible_if(is_impossible));
    }

    let variance =
        needed.get(1).map_or(Ok(centre * (1.0 - centre)), |&variance| read(variance).map(|it| it.approx()))?;
    let skew = match needed.get(2) {
        Some(&skew) => read(skew)?.approx(),
        None => (1.0 - 2.0 * centre) / variance.sqrt(),
    };
    let own_error = (expected.interval().1 - expected.interval().0) / 3.92;
    let error = trials.map(|trials| (variance / trials as f64 + own_error.powi(2)).sqrt());
    let is_impossible = expected.exact().is_some() && variance == 0.0 && difference != 0.0;
    let p_value = trials.zip(error).map(|(trials, error)| match expected {
        _ if difference == 0.0 => 1.0,
        Number::Exact(_) if measure.statistic.is_chance() => {
            two_sided(binomial_tails(printed.counts(trials), centre, trials))
        }
        _ => two_sided(skewed(difference / error, skew / (trials as f64).sqrt())),
    });
    let z = error.filter(|error| *error > 0.0).map(|error| difference / error);
    Ok(Judged {
        interval: (printed.rounding > 0.0)
            .then_some([printed.value - printed.rounding, printed.value + printed.rounding]),
        deals_to_matter: (difference != 0.0).then(|| variance * (z_of(alpha) / difference).powi(2)),
        ..judged(printed.value, expected, error, z, p_value, difference).impossible_if(is_impossible)
    })
}

/// The tails at `z` of an average with that `skew`. They are those of a count of rare prizes that has the same skew.
fn skewed(z: f64, skew: f64) -> (f64, f64) {
    let prizes = skew.powi(-2).min(1e12);
    let z = if skew < 0.0 { -z } else { z };
    clumped(prizes + z * prizes.sqrt(), prizes, prizes.sqrt())
}
