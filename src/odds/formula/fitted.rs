//! Formulas that are only known to agree with the exact answer where they were tried.

use indexmap::IndexSet;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use super::family::{Agreement, LetteredFamily, Point, Sampled, exact_value};
use super::solve::FormulaSolver;
use super::{Findings, FormulaFinding, Topic, TopicFigures, stretch};
use crate::algebra::{RationalFunction, Region, fit};
use crate::exact::{Fraction, fraction};
use crate::odds::{Count, Figure, OddsError, Reading};
use crate::{LimitError, Meter};

/// The points for each try at a fit. A fit in one letter stops one try sooner.
const ROUNDS: [usize; 6] = [8, 14, 24, 44, 80, 160];

/// A chain's own chances are simple, or not worth fitting.
const ROUNDS_FOR_CHANCES: usize = 4;

/// A letter that is not a count is moved in steps of its value divided by this. The steps are small so that every point
/// has the same formula.
const STEPS_IN_A_VALUE: u32 = 100_003;

/// Which way from the present values the points lie.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Up,
    Down,
    /// Up, from where each count is past every length in the question.
    Beyond(u64),
}

/// The findings, where they hold, and at how many points they were checked.
pub(super) fn solve(family: &LetteredFamily, groups: &[TopicFigures]) -> Result<(Findings, Region, usize), OddsError> {
    let question = family.question;
    let counts = question.droughts.iter().chain(&question.hits).chain(&question.streaks).chain(&question.game);
    best(family, counts.max().map_or(3, |most| most + 2), |points| {
        let mut findings = Findings::default();
        for (topic, figures) in groups {
            findings.join(match by_chances(family, points, *topic, figures)? {
                Some(found) => found,
                None => by_figures(family, points, figures)?,
            });
        }
        Ok(findings)
    })
}

/// The best of what can be found on each walk. A count from `beyond` on is past every length in the question.
pub(super) fn best(
    family: &dyn Sampled,
    beyond: u64,
    find: impl Fn(&[Point]) -> Result<Findings, OddsError>,
) -> Result<(Findings, Region, usize), OddsError> {
    let mut walks = vec![Heading::Up, Heading::Down];
    if family.letters().iter().any(|letter| !letter.is_whole && letter.value.is_one()) {
        walks.reverse();
    }
    if family.letters().iter().any(|letter| letter.is_whole && letter.value < Fraction::from(beyond)) {
        walks.push(Heading::Beyond(beyond));
    }
    let mut best: Option<((usize, bool), Findings, Point)> = None;
    for walk in walks {
        let points = points(family, walk);
        let Some(anchor) = points.iter().take(ROUNDS[0]).find(|point| family.allows(point)) else { continue };
        let findings = find(&points)?;
        if findings.count() == 0 || family.compare(&findings, anchor)? != Agreement::Equal {
            continue;
        }
        let merit = (findings.count(), family.compare(&findings, &family.present())? == Agreement::Equal);
        let is_complete = merit == (findings.figures.len(), true);
        if best.as_ref().is_none_or(|(known, ..)| merit > *known) {
            best = Some((merit, findings, anchor.clone()));
        }
        if is_complete {
            break;
        }
    }
    let Some((_, findings, anchor)) = best else {
        let names: Vec<&str> = family.letters().iter().map(|letter| letter.parameter.as_str()).collect();
        return Err(OddsError::Inapplicable(format!(
            "no figure has a rational formula in {} that fits its exact values; ‹sweep()› tabulates them",
            names.join(" and ")
        )));
    };
    let (region, checked) = stretch::checked(family, &findings, anchor)?;
    Ok((findings, region, checked))
}

/// Distinct points near the present values. With one letter they are in a row.
fn points(family: &dyn Sampled, walk: Heading) -> Vec<Point> {
    let (mut dice, mut points) = (Xoshiro256PlusPlus::seed_from_u64(0), IndexSet::new());
    let is_alone = family.letters().len() == 1;
    let count = if is_alone { ROUNDS[ROUNDS.len() - 2] } else { 2 * ROUNDS[ROUNDS.len() - 1] };
    while let made = points.len()
        && made < count
    {
        let mut point = Vec::new();
        for letter in family.letters() {
            let spread = if letter.is_whole { 5 + 2 * made.isqrt() } else { 1_000 };
            let step = if is_alone { made } else { dice.random_range(0..spread as u32) as usize };
            let offset = match (letter.is_whole, letter.value.is_zero()) {
                (true, _) => Fraction::from(step),
                (false, true) => fraction(step + 1, STEPS_IN_A_VALUE),
                (false, false) => &letter.value * fraction(step + 1, STEPS_IN_A_VALUE),
            };
            point.push(match walk {
                Heading::Down => &letter.value - offset,
                Heading::Beyond(least) if letter.is_whole => letter.value.clone().max(least.into()) + offset,
                _ => &letter.value + offset,
            });
        }
        points.insert(point);
    }
    points.into_iter().collect()
}

/// Fits each of the values that `sample` gives, with more points each round. A value that is `None` has no fit.
///
/// Also returns how many points there were.
fn fit_each(
    family: &dyn Sampled,
    (points, rounds): (&[Point], &[usize]),
    mut sample: impl FnMut(&Point) -> Result<Option<Vec<Option<Fraction>>>, LimitError>,
) -> Result<(Vec<Option<RationalFunction>>, usize), LimitError> {
    let (mut used, mut samples, mut fits) = (Vec::new(), Vec::new(), Vec::new());
    let (mut untried, mut failures, mut meter) = (points.iter(), 0, Meter::new(family.limits()));
    // In a row of points, one failure ends the piece.
    let most_failures = if family.letters().len() == 1 { 1 } else { ROUNDS[2] };
    for &count in rounds {
        let before = used.len();
        while used.len() < count
            && failures < most_failures
            && let Some(point) = untried.next()
        {
            family.limits().report("fitting", used.len() as u64, None)?;
            match sample(point)? {
                Some(values) => {
                    used.push(point.clone());
                    samples.push(values);
                }
                None => failures += usize::from(most_failures == 1 || family.allows(point)),
            }
        }
        if used.len() == before {
            break;
        }
        fits.resize(samples[0].len(), None);
        let (mut known, mut is_open) = (FxHashMap::<Vec<Fraction>, Option<RationalFunction>>::default(), false);
        for (place, found) in fits.iter_mut().enumerate().filter(|(_, found)| found.is_none()) {
            let Some(values) = samples.iter().map(|values| values[place].clone()).collect::<Option<Vec<_>>>() else {
                continue;
            };
            *found = if let Some(same) = known.get(&values) { same.clone() } else { fit(&used, &values, &mut meter)? };
            is_open |= found.is_none();
            known.insert(values, found.clone());
        }
        if !is_open {
            break;
        }
    }
    Ok((fits, used.len()))
}

/// Solves the chain whose chances fit the model's, if it has the same steps at every point.
fn by_chances(
    family: &LetteredFamily,
    points: &[Point],
    topic: Topic,
    figures: &[Figure],
) -> Result<Option<Findings>, OddsError> {
    let mut first = None;
    let sample = |point: &Point| {
        let Some((outline, chances)) = family.chain(point, topic, true)? else { return Ok(None) };
        let (shared, _) = first.get_or_insert_with(|| (outline.clone(), point.clone()));
        Ok((*shared == outline).then(|| chances.into_iter().map(Some).collect()))
    };
    let (fits, _) = fit_each(family, (points, &ROUNDS[..ROUNDS_FOR_CHANCES]), sample)?;
    let (Some((outline, inside)), Some(chances)) = (first, fits.into_iter().collect::<Option<Vec<_>>>()) else {
        return Ok(None);
    };
    let (chain, start) = outline.filled(&chances);
    let findings = FormulaSolver { family, chain, start, inside: &inside }.answer(topic, figures)?;
    Ok((findings.count() > 0).then_some(findings))
}

pub(super) fn by_figures(family: &dyn Sampled, points: &[Point], figures: &[Figure]) -> Result<Findings, LimitError> {
    let mut is_infinite = vec![true; figures.len()];
    let sample = |point: &Point| {
        let Some(readings) = family.readings(point, figures)? else { return Ok(None) };
        for (is_infinite, reading) in is_infinite.iter_mut().zip(&readings) {
            *is_infinite &= *reading == Reading::Count(Count::Unbounded);
        }
        Ok(Some(readings.iter().map(exact_value).collect()))
    };
    let (mut fits, count) = fit_each(family, (points, &ROUNDS), sample)?;
    fits.resize(figures.len(), None);
    let finding = |(found, is_infinite)| match found {
        Some(function) => FormulaFinding::Function(function),
        None if count < ROUNDS[0] => {
            FormulaFinding::Missing("too few values could be solved exactly to fit a formula".into())
        }
        None if is_infinite => FormulaFinding::Infinite,
        None => FormulaFinding::Missing(format!("no rational formula fits the exact values at {count} points")),
    };
    let figures = figures.iter().copied().zip(fits.into_iter().zip(is_infinite).map(finding)).collect();
    Ok(Findings { figures, ..Findings::default() })
}
