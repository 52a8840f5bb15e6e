//! Claims that count from now. Each is measured over many separate games, so its error is a sample's.

use super::judge::{Judge, Judged, judged};
use super::written::Printed;
use crate::Number;
use crate::evidence::EvidenceError;
use crate::evidence::standard_error::Fluctuation;
use crate::evidence::tails::{binomial_tails, z_of};
use crate::odds::{Count, Figure, Part, Reading};

/// Another figure of the same time.
fn sibling(figure: Figure, part: Part) -> Figure {
    match figure {
        Figure::Wait(hits, _) => Figure::Wait(hits, part),
        Figure::Pattern(_) => Figure::Pattern(part),
        Figure::Race(_) | Figure::First(_) => Figure::Race(part),
        _ => Figure::Collect(part),
    }
}

/// How many of the `trials` must be finished by the sample's quantile. Programs interpolate quantiles in different
/// ways, so this gives the range that holds for all of them.
pub(super) fn counts_at(level: f64, trials: u64) -> [u64; 2] {
    let [least, most] = Printed { value: level, rounding: 0.0 }.counts(trials);
    [least.max(1), most.min(trials - 1)]
}

impl Judge<'_> {
    /// The games that a run of so many `deals` holds.
    pub fn games_in(&self, figure: Figure, deals: u64) -> Result<u64, EvidenceError> {
        let length = match (self.question.game, figure) {
            (Some(length), _) | (_, Figure::Start(length) | Figure::Given(length)) => length as f64,
            _ if figure.part().is_none() && !matches!(figure, Figure::First(_)) => self.expected(figure)?.approx(),
            _ => self.expected(sibling(figure, Part::Mean))?.approx(),
        };
        Ok(((deals as f64 / length.max(1.0)) as u64).max(1))
    }

    pub fn by_game(&self, figure: Figure, printed: Printed, trials: Option<u64>) -> Result<Judged, EvidenceError> {
        let level = match figure.part() {
            Some(Part::Max) => return self.longest_time(figure, printed.value as u64, trials),
            Some(Part::Variance) => {
                let cause =
                    format!("{figure} can't be judged, since its error is not known; claim the mean and a quantile");
                return Err(EvidenceError::Invalid(cause));
            }
            Some(Part::P50) => Some(0.5),
            Some(Part::P90) => Some(0.9),
            Some(Part::P99) => Some(0.99),
            Some(Part::Sure(level)) => Some(level.chance()),
            _ => None,
        };
        let expected = self.expected(figure)?;
        if let Some(level) = level {
            // The sample's quantile is t if enough games are done by t, and too few by t − 1.
            let difference = printed.value - expected.approx();
            let by =
                if difference > 0.0 { (printed.value as u64).saturating_sub(1) } else { printed.value.ceil() as u64 };
            let done = self.done_by(figure, by)?;
            let p_value = trials.map(|trials| match binomial_tails(counts_at(level, trials), done, trials) {
                _ if difference.abs() < 1.0 => 1.0,
                (at_most, at_least) => (2.0 * if difference > 0.0 { at_most } else { at_least }).min(1.0),
            });
            let z = p_value.map(|p_value| z_of(p_value).abs().copysign(difference));
            return Ok(judged(printed.value, expected, None, z, p_value, difference));
        }
        let centre = expected.approx();
        let variance = match figure {
            Figure::Longest => self.variance_of_longest(centre)?,
            _ if figure.is_chance() => centre * (1.0 - centre),
            _ => self.expected(sibling(figure, Part::Variance))?.approx(),
        };
        let fluctuation = Fluctuation::of_sample(&expected, variance);
        let is_binomial = figure.is_chance() && !matches!(expected, Number::Simulated { .. });
        let is_certain = figure.is_chance() && expected.exact().is_some_and(|chance| chance.is_integer());
        let mut judged = self.against(printed, expected, fluctuation, trials, figure.is_chance());
        if let Some(trials) = trials.filter(|&trials| is_binomial && judged.difference != 0.0 && trials < 1_000_000) {
            let (at_most, at_least) = binomial_tails(printed.counts(trials), centre, trials);
            judged.p_value = Some((2.0 * at_most.min(at_least)).min(1.0));
        }
        let is_impossible = is_certain && judged.difference != 0.0;
        Ok(judged.impossible_if(is_impossible))
    }

    fn done_by(&self, figure: Figure, deals: u64) -> Result<f64, EvidenceError> {
        if deals == 0 { Ok(0.0) } else { Ok(self.expected(sibling(figure, Part::By(deals)))?.approx()) }
    }

    fn longest_time(&self, figure: Figure, claimed: u64, trials: Option<u64>) -> Result<Judged, EvidenceError> {
        let bound = match figure.read(&self.answer(&[figure], self.question.clone())?) {
            Reading::Count(Count::Finite(bound)) => Some(bound),
            _ => None,
        };
        self.extreme(figure, claimed, bound, trials, |time, trials| {
            Ok(-(trials as f64 * self.done_by(figure, time.saturating_sub(1))?.ln()).exp_m1())
        })
    }

    /// The mean square of a count is the sum of (2k − 1) times its chance of reaching k.
    fn variance_of_longest(&self, mean: f64) -> Result<f64, EvidenceError> {
        let most = self.question.game.unwrap_or(0).min(6 * mean as u64 + 20);
        let figures: Vec<Figure> = (1..=most).map(Figure::Game).collect();
        let answer = self.answer(&figures, self.question.clone())?;
        let terms = answer.droughts.iter().filter_map(|row| Some((2 * row.k - 1) as f64 * row.game.as_ref()?.approx()));
        Ok((terms.sum::<f64>() - mean * mean).max(0.0))
    }
}
