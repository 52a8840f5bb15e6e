//! Solves for the parameter at which a figure meets a goal.
//!
//! The range is sampled in floats to see where the figure crosses the goal. Each crossing is closed in
//! on, and the values that might be the answer are then tried exactly.

mod gauge;
mod search;
mod simplest;

use num_traits::{One, ToPrimitive, Zero};
use rayon::prelude::*;

use super::vary::{VariedValues, spelling};
use super::{Brief, Design, DesignError, Loader, Maker, Requirement, Standing, Vary};
use crate::Limits;
use crate::exact::parse_number;
use crate::odds::{Question, Reading};
use gauge::Gauge;
use search::{Axis, Crossing, SearchPoint};

/// The significant digits of a solution that is not a simple fraction.
const DIGITS: usize = 13;

/// If the figure misses the goal by more than this share on both sides of a crossing, it jumps over the goal there and
/// never meets it.
const JUMP: f64 = 1e-6;

/// The value that meets a goal, or comes nearest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The value, as a setting writes it.
    pub value: String,
    /// The goal's figure at that value.
    pub achieved: Reading,
    /// Whether the goal is met exactly.
    pub is_met: bool,
    /// Whether the value is a solution cut to a decimal, rather than one that was chosen.
    pub is_rounded: bool,
    /// If not, the value is the one that comes nearest.
    pub is_in_range: bool,
    /// The other solutions, roughly.
    pub others: Vec<String>,
    /// Whether a whole stretch of values meets the goal.
    pub is_one_of_many: bool,
    /// The least and the greatest value of the figure that were seen.
    pub span: [f64; 2],
    /// What a reader should know.
    pub notes: Vec<String>,
    pub(crate) parameter: String,
    pub(crate) goal: Requirement,
    /// Whether fractions are wanted in full.
    pub(crate) in_full: bool,
}

/// Solves for the value in `vary` at which the model that `load` makes meets `goal`.
///
/// # Errors
/// The goal needs a setting that `question` lacks, no value can be measured, or the work is cancelled.
pub fn tune(
    load: Loader,
    vary: &Vary,
    goal: &Requirement,
    question: Question,
    limits: &Limits,
) -> Result<Tuned, DesignError> {
    tune_any(&|settings, limits| Ok(Design::Dealer(load(settings, limits)?.into())), vary, goal, question, limits)
}

pub(crate) fn tune_any(
    load: Maker<Design>,
    vary: &Vary,
    goal: &Requirement,
    question: Question,
    limits: &Limits,
) -> Result<Tuned, DesignError> {
    let brief = Brief::new(question.clone(), std::slice::from_ref(goal))?;
    if let Some(mark) = question.unused_by(&[goal.figure]) {
        return Err(DesignError::Invalid(format!("{mark} has no effect on the goal, whose figure is {}", goal.figure)));
    }
    limits.over_parts(std::convert::identity, |limits| solve(load, vary, &brief, limits).map_err(DesignError::NoValue))
}

/// `brief` has one requirement, which is the goal.
fn solve(load: Maker<Design>, vary: &Vary, brief: &Brief, limits: &Limits) -> Result<Tuned, String> {
    let gauge = Gauge::new(load, &vary.name, brief, limits);
    let axis = axis(vary, &gauge)?;
    let measure = |x: f64| gauge.excess(&axis.value(x));
    let (mut points, mut notes) = sample(&axis, &measure)?;
    search::approach_ends(&axis, &mut points, &measure);
    search::sound_dips(&axis, &mut points, &measure);
    let crossings = search::crossings(&axis, &points, &measure);
    let span = gauge.span();

    let closed: Vec<Crossing> = crossings.iter().map(|crossing| search::close_in(&axis, *crossing, &measure)).collect();
    if let Some(Crossing { low, high }) = closed.first().filter(|crossing| !crossing.is_closed(&axis)) {
        let cause = measure(axis.snap(low.x.midpoint(high.x))).err().unwrap_or("the search made no headway".into());
        let [low, high] = [low, high].map(|end| axis.value(end.x));
        return Err(format!(
            "the goal is reached between {0} = {low} and {0} = {high}, but can't be found there: {cause}",
            vary.name
        ));
    }
    let digits = closed.first().map_or(Ok(DIGITS), |crossing| digits(&axis, *crossing, &gauge))?;
    if digits < DIGITS {
        notes.push(format!("The figure is numeric here, and its error leaves {digits} digits of the value certain."));
    }
    let mut candidates = match closed.first() {
        Some(crossing) => candidates(&axis, *crossing, digits, &gauge),
        None => points
            .iter()
            .min_by(|a, b| a.excess.abs().total_cmp(&b.excess.abs()))
            .map(|point| (axis.value(point.x), false))
            .into_iter()
            .collect(),
    };
    if let Some(crossing) = closed.first().filter(|_| !gauge.goal.is_equation()) {
        // A strict bound is not met at the crossing itself, but just beside it, or else at a point on the right side.
        let beside = [crossing.low.x - 1.0, crossing.high.x + 1.0]
            .into_iter()
            .filter(|x| axis.has_step(*x) && measure(*x).is_ok());
        let distance = |point: &&SearchPoint| (point.x - crossing.nearer().x).abs();
        let nearest = |side: f64| {
            points.iter().filter(|point| point.excess * side > 0.0).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let others = beside.chain([-1.0, 1.0].into_iter().filter_map(|side| Some(nearest(side)?.x)));
        candidates.extend(others.map(|x| (axis.value(x), false)));
    }
    let (value, is_rounded, achieved) = choose(candidates, &gauge)?;
    let is_rounded = is_rounded && !(gauge.goal.is_equation() && closed[0].nearer().excess.abs() > JUMP);
    let is_met = gauge.goal.standing(&achieved) == Standing::Met;
    if !is_met
        && let VariedValues::Range { first, last, step: None, is_whole: true } = &vary.values
        && axis.is_stepped()
        && gauge.takes_fractions(first)
    {
        notes.push(format!("Only whole values were tried. For any value, write {first}.0..{last}."));
    }
    let roughly = |crossing: &Crossing| {
        if axis.is_stepped() { axis.value(crossing.nearer().x) } else { decimal(crossing.nearer().x, 6) }
    };
    Ok(Tuned {
        value,
        achieved,
        is_met,
        is_rounded,
        is_in_range: is_met || !closed.is_empty() && gauge.goal.is_equation(),
        others: closed.iter().skip(1).map(roughly).collect(),
        is_one_of_many: is_met && closed.first().is_some_and(|crossing| crossing.is_flat() && !gauge.has_doubted()),
        span,
        notes,
        parameter: vary.name.clone(),
        goal: brief.requirements[0].clone(),
        in_full: brief.question.exact,
    })
}

/// Whole ends mean whole values, but for 0..1. A parameter that must be whole gets whole values however it is written.
fn axis(vary: &Vary, gauge: &Gauge) -> Result<Axis, String> {
    let VariedValues::Range { first, last, step: None, is_whole } = &vary.values else { return stepped(vary.clone()) };
    let may_be_smooth = first != last && (!is_whole || first.is_zero() && last.is_one());
    if may_be_smooth && (!first.is_integer() || !last.is_integer() || gauge.takes_fractions(first)) {
        return Ok(Axis::Smooth([first.clone(), last.clone()]));
    }
    let values = VariedValues::Range { first: first.clone(), last: last.clone(), step: None, is_whole: true };
    stepped(Vary { values, ..vary.clone() })
}

fn stepped(vary: Vary) -> Result<Axis, String> {
    if vary.count() <= 1 << 53 { Ok(Axis::Stepped(vary)) } else { Err("the range has too many steps".into()) }
}

/// The points that could be measured, in order, and a note on any that couldn't.
fn sample(
    axis: &Axis,
    measure: &(dyn Fn(f64) -> Result<f64, String> + Sync),
) -> Result<(Vec<SearchPoint>, Vec<String>), String> {
    let outcomes: Vec<(f64, Result<f64, String>)> = axis.samples().into_par_iter().map(|x| (x, measure(x))).collect();
    let points: Vec<SearchPoint> =
        outcomes.iter().filter_map(|(x, excess)| Some(SearchPoint { x: *x, excess: *excess.as_ref().ok()? })).collect();
    let failure = outcomes.iter().find_map(|(x, excess)| Some((axis.value(*x), excess.as_ref().err()?)));
    match failure {
        Some((_, cause)) if points.is_empty() => Err(cause.clone()),
        Some((value, cause)) => {
            let (failed, tried) = (outcomes.len() - points.len(), outcomes.len());
            Ok((points, vec![format!("{failed} of the {tried} values tried were passed over. At {value}: {cause}")]))
        }
        None => Ok((points, Vec::new())),
    }
}

/// The significant digits of a solution that are certain: a step in the last of them leaves no doubt of the side.
fn digits(axis: &Axis, crossing: Crossing, gauge: &Gauge) -> Result<usize, String> {
    let Crossing { low, high } = crossing;
    if axis.is_stepped() || crossing.nearer().excess == 0.0 && !gauge.has_doubted() {
        return Ok(DIGITS);
    }
    if low.x.abs().max(high.x.abs()) < search::SMALLEST {
        return Err(format!(
            "the goal is reached only nearer to 0 than {:e}, which is as near as tuning goes",
            search::SMALLEST
        ));
    }
    let x = crossing.nearer().x;
    let is_certain = |digits: &usize| {
        let step = x.abs() * 10f64.powi(-(*digits as i32));
        [x - step, x + step].iter().all(|&near| gauge.excess(&axis.value(near)) != Ok(0.0))
    };
    Ok(if gauge.has_doubted() { (2..=DIGITS).rev().find(is_certain).unwrap_or(1) } else { DIGITS })
}

/// Values worth an exact try, the most wanted first, each with whether it is a rounded solution.
fn candidates(axis: &Axis, crossing: Crossing, digits: usize, gauge: &Gauge) -> Vec<(String, bool)> {
    let Axis::Smooth(ends) = axis else {
        return [crossing.nearer(), crossing.low, crossing.high].map(|point| (axis.value(point.x), false)).into();
    };
    let x = crossing.nearer().x;
    let mut candidates: Vec<(String, bool)> = simplest::fractions(crossing, gauge)
        .iter()
        .filter(|value| (&ends[0]..=&ends[1]).contains(value))
        .map(|value| (value.to_string(), false))
        .collect();
    // An inequality may hold on only one side of the solution.
    let size = if x == 0.0 { (&ends[1] - &ends[0]).to_f64().unwrap_or(1.0) } else { x.abs() };
    let nudge = 10f64.powf(size.log10().floor() + 1.0 - digits as f64);
    let nudges: &[f64] = if gauge.goal.is_equation() { &[0.0] } else { &[0.0, nudge, -nudge] };
    let is_in_range = |value: &String| parse_number(value).is_ok_and(|value| (&ends[0]..=&ends[1]).contains(&&value));
    let rounded = nudges.iter().map(|nudge| decimal(x + nudge, digits)).enumerate();
    candidates
        .extend(rounded.filter(|(place, value)| *place == 0 || is_in_range(value)).map(|(_, value)| (value, true)));
    candidates
}

/// The first candidate that meets the goal; or else the rounded solution; or else the first.
fn choose(candidates: Vec<(String, bool)>, gauge: &Gauge) -> Result<(String, bool, Reading), String> {
    let mut fallback: Option<(String, bool, Reading)> = None;
    for (value, is_rounded) in candidates.into_iter().collect::<indexmap::IndexSet<_>>() {
        let achieved = gauge.exactly(&value)?;
        if gauge.goal.standing(&achieved) == Standing::Met {
            return Ok((value, is_rounded && !gauge.goal.is_equation(), achieved));
        }
        if fallback.as_ref().is_none_or(|(_, was_rounded, _)| is_rounded && !was_rounded) {
            fallback = Some((value, is_rounded, achieved));
        }
    }
    fallback.ok_or("no value could be tried".into())
}

fn decimal(x: f64, digits: usize) -> String {
    parse_number(&format!("{x:.*e}", digits - 1)).map_or(x.to_string(), |value| spelling(&value))
}
