//! One printed value against the model.

use super::Runs;
use super::count;
use super::written::{Claim, Claimed, Printed};
use crate::evidence::standard_error::{Average, Fluctuation, StandardErrors, variance_of_gap_variance};
use crate::evidence::tails::{binomial_tails, clumped, z_of};
use crate::evidence::{Comparison, EvidenceError, Settings};
use crate::exact::WideFloat;
use crate::odds::{Count, Figure, Odds, OddsError, Question, Reading, odds};
use crate::randomiser::{Model, Symbol};
use crate::{Limits, Number};

/// From this many deals, a count of hits is judged by the bell curve.
const MOST_COUNTED: u64 = 1_000_000;

pub(crate) struct Judged {
    pub figure: String,
    pub comparison: Comparison,
    /// `None` without a number of deals, unless it is impossible.
    pub p_value: Option<f64>,
    pub is_impossible: bool,
    /// The least and the greatest value that rounds to the claim, if it is rounded.
    pub interval: Option<[f64; 2]>,
    /// How far it is from the model's value, beyond its rounding.
    pub difference: f64,
    /// The length of run at which that difference would be rejected.
    pub deals_to_matter: Option<f64>,
}

impl Judged {
    pub(super) fn fits(&self, alpha: f64) -> bool {
        self.p_value.map_or(self.difference == 0.0, |p_value| p_value > alpha)
    }

    pub(super) fn impossible_if(self, is_impossible: bool) -> Self {
        if is_impossible { Self { is_impossible, p_value: Some(0.0), ..self } } else { self }
    }
}

pub(super) struct Judge<'a> {
    model: &'a Model,
    target: Vec<Symbol>,
    pub question: Question,
    pub overall: Odds,
    errors: StandardErrors<'a>,
    alpha: f64,
    limits: &'a Limits,
}

impl<'a> Judge<'a> {
    /// `watched` is the model as [`Model::watching`] gives it.
    pub fn new(
        model: &'a Model,
        watched: &'a Model,
        runs: &Runs,
        settings: &Settings,
        limits: &'a Limits,
    ) -> Result<Self, EvidenceError> {
        let (target, question) = settings.question(model)?;
        let question = question.droughts([]);
        let overall = odds(model, &question, limits)?;
        let errors = StandardErrors::new(watched, &target, &overall.rate, limits)?;
        let Question { target: named, is_brief, .. } = question;
        let from_start = runs.question.from_start || settings.from_start && runs.question.given.is_some();
        let question = Question { target: named, is_brief, from_start, ..runs.question.clone() };
        Ok(Self { model, target, question, overall, errors, alpha: settings.alpha, limits })
    }

    pub fn notes(&self) -> Vec<String> {
        let classes =
            "A game settles into one of several closed classes, so each value is judged against the nearest one.";
        self.overall.notes.iter().cloned().chain((!self.overall.classes.is_empty()).then(|| classes.into())).collect()
    }

    /// `length` is the run's games if the figure is measured by game, and otherwise its deals.
    pub fn one(&self, claimed: Claimed, printed: Printed, length: Option<u64>) -> Result<Judged, EvidenceError> {
        self.mean_of(1, claimed, printed, length)
    }

    fn by_curve(&self, claimed: Claimed, printed: Printed, length: Option<u64>) -> Result<Judged, EvidenceError> {
        let judged = match claimed {
            Claimed::Figure(figure @ Figure::Entropy) => {
                return Err(EvidenceError::Invalid(format!("{figure} can't be judged, since its error is not known")));
            }
            Claimed::Figure(Figure::Max) => self.longest(printed.value.round() as u64, length)?,
            Claimed::Figure(Figure::Streak) => self.longest_streak(printed.value.round() as u64, length)?,
            Claimed::Figure(figure @ Figure::Quantile(level)) => {
                self.quantile(figure, level.chance(), printed.value, length)?
            }
            Claimed::Figure(figure) if is_by_game(figure) => self.by_game(figure, printed, length)?,
            Claimed::Figure(figure @ (Figure::Guess | Figure::Variance)) => {
                let expected = self.expected(figure)?;
                let variance = match figure {
                    Figure::Guess => expected.approx() * (1.0 - expected.approx()),
                    _ => variance_of_gap_variance(
                        &self.model.watching(&self.target, self.limits).map_err(OddsError::from)?,
                        &self.target,
                        self.limits,
                    )?,
                };
                let fluctuation = Fluctuation::of_sample(&expected, variance);
                self.against(printed, expected, fluctuation, length, figure.is_chance())
            }
            _ => self.average(claimed, printed, length)?,
        };
        let Printed { value, rounding } = printed;
        let interval =
            (claimed.is_average() && rounding > 0.0).then(|| [(value - rounding).max(0.0), value + rounding]);
        Ok(Judged { figure: claimed.to_string(), interval, ..judged })
    }

    /// As [`Self::one`], for the mean of so many `runs` of that length.
    pub fn mean_of(
        &self,
        runs: u64,
        claimed: Claimed,
        printed: Printed,
        length: Option<u64>,
    ) -> Result<Judged, EvidenceError> {
        let judged = self.by_curve(claimed, printed, length.map(|length| length.saturating_mul(runs)))?;
        let exact = match (claimed, length) {
            (Claimed::Figure(Figure::Rate), Some(deals)) if judged.difference != 0.0 => {
                self.count_tails(printed, deals, runs)
            }
            _ => None,
        };
        let p_value = exact.map(|(at_most, at_least)| (2.0 * at_most.min(at_least)).min(1.0));
        Ok(Judged { p_value: p_value.or(judged.p_value), ..judged })
    }

    /// The exact chances of a rate as low and as high as the one that is `printed`, if they are within reach.
    fn count_tails(&self, printed: Printed, deals: u64, runs: u64) -> Option<(f64, f64)> {
        let (solved, rate) = (self.errors.solved.as_ref()?, self.overall.rate.approx());
        let in_all = deals.checked_mul(runs).filter(|&deals| deals < MOST_COUNTED)?;
        match solved.chain().len() {
            1 => Some(binomial_tails(printed.counts(in_all), rate, in_all)),
            _ => count::tails(solved, printed.counts(in_all), deals, runs),
        }
    }

    /// A note if the claim doesn't fit, but would under a definition that is often confused with it, as `window` is
    /// with `after`.
    pub fn other_reading(&self, claim: &Claim, deals: Option<u64>) -> Result<Option<String>, EvidenceError> {
        let is_wait = "the wait, which counts the hit and is one more than the gap".to_owned();
        let Claimed::Figure(claimed) = claim.figure else { return Ok(None) };
        let others = match claimed {
            Figure::After(k) => vec![
                (
                    Figure::Window(k),
                    0.0,
                    format!("window({k}): no hit in any {k} deals in a row, not just right after a hit"),
                ),
                (
                    Figure::After(k.saturating_sub(1)),
                    0.0,
                    format!("a wait of at least {k}, which counts the hit and is a gap of {}", k.saturating_sub(1)),
                ),
                (Figure::After(k + 1), 0.0, format!("a gap of more than {k}, which is after({})", k + 1)),
            ],
            Figure::Window(k) => vec![(
                Figure::After(k),
                0.0,
                format!("after({k}): no hit in the {k} deals right after a hit, not in any window"),
            )],
            Figure::Mean | Figure::Quantile(_) | Figure::Max => vec![(claimed, 1.0, is_wait)],
            _ => Vec::new(),
        };
        for (figure, shift, meaning) in others {
            let mut fits = true;
            for &printed in &claim.values {
                let other = self.one(
                    Claimed::Figure(figure),
                    Printed { value: (printed.value - shift).max(0.0), ..printed },
                    deals,
                )?;
                let is_far_nearer = deals.is_none()
                    && 5.0 * other.difference.abs() < self.one(claim.figure, printed, None)?.difference.abs();
                fits &= is_far_nearer || other.fits(self.alpha / claim.values.len() as f64);
            }
            if fits {
                return Ok(Some(format!("The claimed {} fits another definition: {meaning}.", claim.figure)));
            }
        }
        Ok(None)
    }

    pub fn longest_possible(&self) -> Option<u64> {
        self.overall.gap.as_ref()?.max_ever.value()
    }

    pub fn answer(&self, figures: &[Figure], question: Question) -> Result<Odds, EvidenceError> {
        Ok(odds(self.model, &figures.iter().fold(question, |question, figure| figure.asked_in(question)), self.limits)?)
    }

    pub fn expected(&self, figure: Figure) -> Result<Number, EvidenceError> {
        if let Some(setting) = figure.missing_setting(&self.question) {
            return Err(EvidenceError::Invalid(format!("a claim of {figure} needs {setting}")));
        }
        if figure == Figure::Guess {
            return Ok(crate::design::guess::guess(self.model, None, 0, self.limits)?.0);
        }
        let is_known = matches!(figure, Figure::Rate | Figure::Mean | Figure::Repeat | Figure::Variance);
        let answer = if is_known { None } else { Some(self.answer(&[figure], self.question.clone())?) };
        match figure.read(answer.as_ref().unwrap_or(&self.overall)) {
            Reading::Number(value) => Ok(value),
            Reading::Count(Count::Finite(value)) => Ok(Number::from_fraction(&value.into())),
            Reading::Count(Count::Estimated { value, low, high }) => {
                Ok(Number::Simulated { estimate: value as f64, low: low as f64, high: high as f64 })
            }
            _ => Err(EvidenceError::Invalid(format!("{} has no {figure} to compare with", self.model.name()))),
        }
    }

    fn chance_of_gap(&self, length: u64) -> Result<Number, EvidenceError> {
        let (at_least, longer) = (self.expected(Figure::After(length))?, self.expected(Figure::After(length + 1))?);
        let (estimate, (low, high)) = (at_least.approx() - longer.approx(), at_least.interval());
        Ok(match (at_least.exact(), longer.exact(), &at_least) {
            (Some(at_least), Some(longer), _) => Number::Exact(at_least - longer),
            (.., Number::Simulated { .. }) => {
                let reach = (high - low) / 2.0;
                Number::Simulated { estimate, low: (estimate - reach).max(0.0), high: estimate + reach }
            }
            _ => {
                Number::numeric(WideFloat::from_f64(estimate.max(0.0)), WideFloat::from_f64(1e-12 * high + high - low))
            }
        })
    }

    fn average(&self, claimed: Claimed, printed: Printed, deals: Option<u64>) -> Result<Judged, EvidenceError> {
        let (expected, average) = match claimed {
            Claimed::Gap(length) => (self.chance_of_gap(length)?, Average::Gap(length)),
            Claimed::Figure(figure) => (
                self.expected(figure)?,
                match figure {
                    Figure::After(k) => Average::After(k),
                    Figure::Window(k) => Average::Window(k),
                    Figure::StreakWindow(k) => Average::Streak(k),
                    Figure::Repeat => Average::Gap(0),
                    Figure::Mean => Average::MeanGap,
                    _ => Average::Rate,
                },
            ),
        };
        let fluctuation = self.errors.nearest(average, &expected, printed.value)?;
        let length =
            if let Average::After(k) | Average::Window(k) | Average::Gap(k) = average { Some(k) } else { None };
        if let Some((k, deals)) = length.zip(deals).filter(|(k, deals)| k > deals) {
            return Err(EvidenceError::Invalid(format!(
                "a run of {deals} deals is too short to measure a drought of {k}"
            )));
        }
        let judged = self.against(printed, expected, fluctuation, deals, average != Average::MeanGap);
        let is_impossible =
            judged.difference > 0.0 && length.zip(self.longest_possible()).is_some_and(|(k, longest)| k > longest);
        let deals_to_matter = judged.deals_to_matter.filter(|_| !is_impossible);
        Ok(Judged { deals_to_matter, ..judged }.impossible_if(is_impossible))
    }

    /// Judges an average over a run of `deals`, given the value that it tends to and how much it varies between runs.
    pub fn against(
        &self,
        printed: Printed,
        expected: Number,
        fluctuation: Fluctuation,
        deals: Option<u64>,
        is_chance: bool,
    ) -> Judged {
        let centre = fluctuation.centre;
        let nearest = printed.nearest(centre);
        let difference = if approx::relative_eq!(nearest, centre, epsilon = 0.0, max_relative = 1e-14) {
            0.0
        } else {
            nearest - centre
        };
        let standard_error = deals.map(|deals| fluctuation.standard_error(deals));
        let p_value = deals.zip(standard_error).map(|(deals, error)| {
            if error == 0.0 {
                // The count of gaps in a run is itself a little off, hence the allowance.
                return f64::from(
                    difference.abs() * deals as f64
                        <= fluctuation.swing * (1.0 + 2.0 * fluctuation.swing / deals as f64 + 1e-9),
                );
            }
            let (at_most, at_least) = tails(nearest, centre, error, is_chance);
            if difference == 0.0 { 1.0 } else { (2.0 * at_most.min(at_least)).min(1.0) }
        });
        let z = standard_error.filter(|error| *error > 0.0).map(|error| difference / error);
        let deals_to_matter = fluctuation.deals_to_show(difference, z_of(self.alpha));
        Judged { deals_to_matter, ..judged(printed.value, expected, standard_error, z, p_value, difference) }
    }

    /// The sample's quantile is g if few enough gaps exceed g, and too many exceed g − 1.
    fn quantile(&self, figure: Figure, level: f64, claimed: f64, deals: Option<u64>) -> Result<Judged, EvidenceError> {
        let expected = self.expected(figure)?;
        let difference = claimed - expected.approx();
        let is_high = difference > 0.0;
        // A quantile that was interpolated between two gaps is rounded in the direction that suits the claim.
        let k = if is_high { claimed.floor() as u64 } else { claimed.ceil() as u64 + 1 };
        let beyond = self.expected(Figure::After(k))?;
        let (fluctuation, tail) = (self.errors.nearest(Average::After(k), &beyond, 1.0 - level)?, 1.0 - level);
        let p_value = deals.map(|deals| match fluctuation.standard_error(deals) {
            _ if difference.abs() < 1.0 => 1.0,
            0.0 => f64::from((tail - fluctuation.centre).abs() * deals as f64 <= fluctuation.swing),
            error => {
                let (at_most, at_least) = tails(tail, fluctuation.centre, error, true);
                (2.0 * if is_high { at_least } else { at_most }).min(1.0)
            }
        });
        let deals_to_matter =
            fluctuation.deals_to_show(tail - fluctuation.centre, z_of(self.alpha)).filter(|_| difference.abs() >= 1.0);
        let z = p_value.map(|p_value| z_of(p_value).abs().copysign(difference));
        Ok(Judged { deals_to_matter, ..judged(claimed, expected, None, z, p_value, difference) })
    }
}

/// A chance near 1 is skewed like its complement.
fn tails(observed: f64, expected: f64, error: f64, is_chance: bool) -> (f64, f64) {
    if is_chance && expected > 0.5 {
        let (at_most, at_least) = clumped(1.0 - observed, 1.0 - expected, error);
        (at_least, at_most)
    } else {
        clumped(observed, expected, error)
    }
}

pub(super) fn judged(
    observed: f64,
    expected: Number,
    standard_error: Option<f64>,
    z: Option<f64>,
    p_value: Option<f64>,
    difference: f64,
) -> Judged {
    let comparison = Comparison { observed: Some(observed), expected, standard_error, z };
    Judged {
        figure: String::new(),
        comparison,
        p_value,
        is_impossible: false,
        interval: None,
        difference,
        deals_to_matter: None,
    }
}

/// Whether `figure` is measured once in each game.
pub(super) fn is_by_game(figure: Figure) -> bool {
    use Figure::{First, Game, Given, Hits, Longest, Start, StreakGame};
    figure.part().is_some()
        || matches!(figure, Start(_) | Given(_) | Game(_) | StreakGame(_) | Hits(_) | First(_) | Longest)
}
