//! The value of one parameter that makes a log likeliest, and the values that the log leaves open.

use rayon::prelude::*;

use super::{Estimate, Z};
use crate::Limits;
use crate::design::Range;
use crate::evidence::likelihood::Likelihood;
use crate::evidence::{EvidenceError, Settings};
use crate::randomiser::{Model, Symbol};

/// The interval ends where the log-likelihood has fallen by this much.
const FALL: f64 = Z * Z / 2.0;

/// A range is first tried at so many even steps, and as many of even ratio if it spans several sizes.
const FIRST_STEPS: usize = 12;

/// Up to so many whole values are all tried.
const MOST_TRIED: f64 = 300.0;

/// The search ends once the log-likelihood varies by less than this over what is left.
const FLAT: f64 = 1e-6;
const MOST_ROUNDS: usize = 60;

/// The units of work for following the model at one value.
const WORK_AT_A_VALUE: u64 = 2;

/// What was seen, as places in a list of names.
pub(crate) enum Observations<'a> {
    Games(&'a [Vec<Symbol>]),
    Counts(&'a [u64]),
}

pub(crate) struct FittedParameter {
    /// With its log-likelihood. `None` if the log is impossible at every value that was tried.
    pub best: Option<(Estimate, f64)>,
    pub notes: Vec<String>,
    /// If one of some separate values was too costly to try: why nobody can say that none of them fits.
    pub untried: Option<String>,
}

impl Range {
    /// The values to begin with, rising.
    pub fn first_values(&self) -> Vec<f64> {
        let mut values = match *self {
            Self::Listed(ref values) => values.clone(),
            Self::Whole(low, high) if high - low < MOST_TRIED => {
                (0..=(high - low) as u32).map(|step| low + f64::from(step)).collect()
            }
            Self::Real(low, high) | Self::Whole(low, high) => {
                let parts = (0..=FIRST_STEPS).map(|step| step as f64 / FIRST_STEPS as f64);
                let least = if low > 0.0 { low } else { high * 1e-3 };
                let by_ratio = parts
                    .clone()
                    .map(|part| least * (high / least).powf(part))
                    .filter(|_| low >= 0.0 && high > 5.0 * least);
                parts
                    .map(|part| low + (high - low) * part)
                    .chain(by_ratio)
                    .map(|value| self.tidy(value).clamp(low, high))
                    .collect()
            }
        };
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    }

    /// Short decimals keep the model's fractions short.
    fn tidy(&self, value: f64) -> f64 {
        if matches!(self, Self::Whole(..)) { value.round() } else { format!("{value:.7e}").parse().unwrap_or(value) }
    }
}

/// The log-likelihoods that are known so far, by rising value. An impossible log has −∞.
struct Profile<'a> {
    points: Vec<(f64, f64)>,
    range: &'a Range,
    at: &'a (dyn Fn(f64) -> Result<f64, EvidenceError> + Sync),
}

impl Profile<'_> {
    /// Tries a `share` of the way from one point to another. False if there is no new value there.
    fn try_between(&mut self, from: usize, to: usize, share: f64) -> Result<bool, EvidenceError> {
        let (start, end) = (self.points[from].0, self.points[to].0);
        let mut values = [share, 0.5].into_iter().map(|share| self.range.tidy(start + (end - start) * share));
        let is_new =
            |value: &f64| *value > start.min(end) && *value < start.max(end) && !matches!(self.range, Range::Listed(_));
        let Some(value) = values.find(is_new) else { return Ok(false) };
        self.points.insert(from.max(to), (value, (self.at)(value)?));
        Ok(true)
    }

    fn best(&self) -> usize {
        (0..self.points.len())
            .rev()
            .max_by(|&one, &other| self.points[one].1.total_cmp(&self.points[other].1))
            .unwrap_or(0)
    }

    /// Narrows the neighbours of the best point by golden sections.
    fn climb(&mut self) -> Result<(), EvidenceError> {
        for _ in 0..MOST_ROUNDS {
            let best = self.best();
            let (value, top) = self.points[best];
            let mut sides =
                Vec::from_iter([best.wrapping_sub(1), best + 1].into_iter().filter(|&side| side < self.points.len()));
            sides.sort_by(|&one, &other| {
                (self.points[other].0 - value).abs().total_cmp(&(self.points[one].0 - value).abs())
            });
            let is_flat = sides.iter().all(|&side| top - self.points[side].1 < FLAT);
            let mut has_moved = false;
            for side in sides {
                has_moved = has_moved || !is_flat && self.try_between(best, side, 0.382)?;
            }
            if !has_moved {
                break;
            }
        }
        Ok(())
    }

    /// The lowest or the highest value whose log-likelihood is within [`FALL`] of `top`.
    fn end(&mut self, top: f64, is_high: bool) -> Result<f64, EvidenceError> {
        // This is nearly a straight line in the value, and so suits interpolation.
        let distance = |point: (f64, f64)| (top - point.1).max(0.0).sqrt() - FALL.sqrt();
        for round in 0.. {
            let mut inside = (0..self.points.len()).filter(|&place| distance(self.points[place]) <= 0.0);
            let inner = if is_high { inside.next_back() } else { inside.next() }.unwrap_or(0);
            let outer = if is_high { inner + 1 } else { inner.wrapping_sub(1) };
            let Some(&beyond) = self.points.get(outer) else { return Ok(self.points[inner].0) };
            let (within, without) = (distance(self.points[inner]), distance(beyond));
            if matches!(self.range, Range::Real(..)) && without.min(-within) < 1e-5 {
                return Ok(if without < -within { beyond.0 } else { self.points[inner].0 });
            }
            let share = if without.is_finite() && round % 3 < 2 { within / (within - without) } else { 0.5 };
            if round == MOST_ROUNDS || !self.try_between(inner, outer, share)? {
                return Ok(self.points[inner].0);
            }
        }
        unreachable!("the rounds end")
    }
}

/// `build` gives the model at a value, or why that value is not allowed. `names` are those of the `seen` symbols.
pub(crate) fn fit_parameter(
    build: &(dyn Fn(f64) -> Result<Model, EvidenceError> + Sync),
    range: &Range,
    (seen, names): (&Observations, &[String]),
    settings: &Settings,
    limits: &Limits,
) -> Result<FittedParameter, EvidenceError> {
    let at = |value: f64| -> Result<f64, EvidenceError> {
        limits.report("fitting", 0, None).map_err(crate::odds::OddsError::from)?;
        let mut likelihood = Likelihood::new(
            &build(value)?,
            names,
            settings,
            &limits.with_work_at_most(WORK_AT_A_VALUE.max(limits.work / 10)),
        )?;
        let total = match seen {
            Observations::Games(games) => likelihood.of_games(games),
            Observations::Counts(counts) => likelihood.of_counts(counts).ok_or(EvidenceError::Unordered)?,
        };
        Ok(total.unwrap_or(f64::NEG_INFINITY))
    };
    let (mut points, mut failures) = (Vec::new(), Vec::new());
    let values = range.first_values();
    let outcomes: Vec<_> = values.par_iter().map(|&value| at(value)).collect();
    // A model may have no meaning at the very end of a range, as at p = 0, though the best value lies just inside.
    let is_open_end = |place: usize| {
        let inside =
            [(0, 1), (values.len() - 1, values.len().wrapping_sub(2))].into_iter().find(|(end, _)| *end == place);
        !matches!(range, Range::Listed(_))
            && inside.is_some_and(|(_, inside)| outcomes.get(inside).is_some_and(Result::is_ok))
    };
    let open_ends = Vec::from_iter((0..values.len()).map(is_open_end));
    for ((&value, outcome), is_open_end) in values.iter().zip(outcomes).zip(open_ends) {
        match outcome {
            Ok(total) => points.push((value, total)),
            Err(error) if error.is_cancelled() || matches!(error, EvidenceError::Unordered) => return Err(error),
            Err(EvidenceError::Invalid(_)) if is_open_end => points.push((value, f64::NEG_INFINITY)),
            Err(error) => failures.push((value, error)),
        }
    }
    let mut notes = Vec::from_iter(failures.first().map(|(first, error)| {
        let last = failures[failures.len() - 1].0;
        let values = if last > *first {
            format!("Some values from {first} to {last} were")
        } else {
            format!("The value {first} was")
        };
        format!("{values} left out: {error}")
    }));
    let doubt = |(value, error): &(f64, EvidenceError)| {
        format!("the likeliest value may be near {value}, which can't be tried; narrow ‹vary›. At that value, {error}")
    };
    // A value that the model doesn't allow can't be the answer, but one that is only too costly can.
    let is_costly = |(_, error): &&(f64, EvidenceError)| !matches!(error, EvidenceError::Invalid(_));
    let is_real = matches!(range, Range::Real(..));
    let untried = failures.iter().find(is_costly).filter(|_| !is_real).map(doubt);
    let mut profile = Profile { points, range, at: &at };
    let Some(&(best, _)) = profile.points.get(profile.best()).filter(|(_, top)| top.is_finite()) else {
        return match failures.len() >= profile.points.len() {
            true => Err(failures.swap_remove(failures.len() / 2).1),
            false => Ok(FittedParameter { best: None, notes, untried }),
        };
    };
    let is_beside_best =
        |(value, _): &&(f64, _)| values.windows(2).any(|pair| pair.contains(value) && pair.contains(&best));
    if let Some(failure) = failures.iter().filter(is_beside_best).find(|failure| is_real || is_costly(failure)) {
        return Err(EvidenceError::Invalid(doubt(failure)));
    }
    profile.climb()?;
    let (approx, top) = profile.points[profile.best()];
    let value = Estimate { approx, low: profile.end(top, false)?, high: profile.end(top, true)? };
    let is_at_edge = |end: f64| {
        [profile.points[0].0, profile.points[profile.points.len() - 1].0].contains(&end) && end != 0.0 && end != 1.0
    };
    if is_at_edge(value.low) || is_at_edge(value.high) {
        notes.insert(0, "The interval reaches the end of the values that were tried, so a wider range in ‹vary› may give another answer.".into());
    }
    Ok(FittedParameter { best: Some((value, top)), notes, untried })
}
