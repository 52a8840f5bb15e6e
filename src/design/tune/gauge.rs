//! Measures the goal's figure at one value of the parameter.

use std::cmp::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};

use num_rational::BigRational;

use crate::design::games::asking;
use crate::design::guess::{entropy, guess};
use crate::design::vary::spelling;
use crate::design::{Brief, Design, Maker, Requirement};
use crate::exact::{Fraction, Method, WideFloat, from_rational};
use crate::odds::{Count, Figure, OddsError, Question, Reading, SolvedLongRun, approximately, odds, outcome};
use crate::randomiser::{Model, View};
use crate::{Limits, Number};

/// When the goal is 0, a figure above 0 is raised to at least this. The search squares it, and a smaller one would
/// underflow.
const LEAST_EXCESS: f64 = 1e-150;

/// The units of work for confirming a value, and for each step of sharpening one.
const WORK_FOR_CONFIRMING: u64 = 8;

/// A chain with more states than this has numbers too long for sharpening.
const MOST_STATES_SHARPENED: usize = 200;

pub(super) struct Gauge<'a> {
    load: Maker<'a, Design>,
    parameter: &'a str,
    question: Question,
    pub goal: &'a Requirement,
    limits: &'a Limits,
    seen: Mutex<SeenSpan>,
}

struct SeenSpan {
    span: [f64; 2],
    has_doubted: bool,
}

impl<'a> Gauge<'a> {
    pub fn new(load: Maker<'a, Design>, parameter: &'a str, brief: &'a Brief, limits: &'a Limits) -> Self {
        // Without a length of its own, each answer would work out two that nobody wants.
        let question = Figure::After(1).asked_in(Question { is_brief: true, ..brief.question.clone() });
        let seen = Mutex::new(SeenSpan { span: [f64::INFINITY, f64::NEG_INFINITY], has_doubted: false });
        Self { load, parameter, question, goal: &brief.requirements[0], limits, seen }
    }

    /// The least and the greatest figure that were measured.
    pub fn span(&self) -> [f64; 2] {
        self.seen().span
    }

    /// Whether some figure was too near to the goal for floats to say on which side, and too costly in fractions.
    pub fn has_doubted(&self) -> bool {
        self.seen().has_doubted
    }

    fn seen(&self) -> MutexGuard<'_, SeenSpan> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How far the figure is from the goal: the logarithm of their ratio, or the figure itself if the goal is 0.
    ///
    /// Its sign is certain. It is 0 only if the goal is met exactly, or if [`Self::has_doubted`].
    pub fn excess(&self, value: &str) -> Result<f64, String> {
        let model = self.model(value)?;
        let figure = match self.approximately(&model).map_err(|error| error.to_string())? {
            Reading::Number(figure) if figure.method() != Method::Simulated => figure,
            Reading::Count(Count::Finite(count)) => Number::from_fraction(&count.into()),
            Reading::Count(Count::Unbounded) => {
                self.seen().span[1] = f64::INFINITY;
                return Ok(f64::INFINITY);
            }
            Reading::Missing => return Err(format!("{} is undefined", self.goal.figure)),
            _ => {
                return Err(format!(
                    "{} is simulated, and an estimate can't be solved for; sweep can show it",
                    self.goal.figure
                ));
            }
        };
        let mut seen = self.seen();
        seen.span = [seen.span[0].min(figure.approx()), seen.span[1].max(figure.approx())];
        drop(seen);
        let excess = self.certain_excess(&figure).or_else(|| {
            let limits = &self.limits.with_work_at_most(1);
            let Reading::Number(figure) = self.read(&model, &self.question.clone().exact(), limits).ok()? else {
                return None;
            };
            self.certain_excess(&figure)
        });
        self.seen().has_doubted |= excess.is_none();
        Ok(excess.unwrap_or(0.0))
    }

    fn certain_excess(&self, figure: &Number) -> Option<f64> {
        let bound = from_rational(&self.goal.bound);
        let (value, goal) = (figure.wide(), WideFloat::from_fraction(&bound));
        let sign = match self.goal.orders(&Reading::Number(figure.clone()))? {
            (Ordering::Equal, Ordering::Equal) => return Some(0.0),
            (Ordering::Less, Ordering::Less) => -1.0,
            (Ordering::Greater, Ordering::Greater) => 1.0,
            _ => return None,
        };
        let size = if goal.is_zero() {
            value.to_f64()
        } else if value.is_zero() || figure.is_negative() != (bound < Fraction::ZERO) {
            f64::INFINITY
        } else {
            let share = value.excess_over(goal);
            if share.abs() < 0.5 { share.ln_1p() } else { value.ln() - goal.ln() }
        };
        Some(sign * size.abs().max(LEAST_EXCESS))
    }

    /// The figure, exactly unless that is too costly.
    pub fn exactly(&self, value: &str) -> Result<Reading, String> {
        let model = self.model(value)?;
        let exact = self.read(&model, &self.question, &self.limits.with_work_at_most(WORK_FOR_CONFIRMING));
        let is_settled = exact
            .as_ref()
            .is_ok_and(|reading| !matches!(reading, Reading::Missing | Reading::Number(Number::Simulated { .. })));
        if is_settled { exact } else { self.approximately(&model) }.map_err(|error| error.to_string())
    }

    /// The figure less the goal as a fraction, if the model is small.
    pub fn exact_excess(&self, value: &BigRational) -> Option<Fraction> {
        let limits = self.limits.with_work_at_most(1).with_states_at_most(MOST_STATES_SHARPENED);
        let model = self.model(&value.to_string()).ok()?;
        if let Design::Dealer(model) = &model {
            self.solved(model, &limits).ok()?;
        }
        let Reading::Number(Number::Exact(figure)) = self.read(&model, &self.question, &limits).ok()? else {
            return None;
        };
        Some(from_rational(&figure) - from_rational(&self.goal.bound))
    }

    /// Whether the parameter may be a half more than `whole`.
    pub fn takes_fractions(&self, whole: &BigRational) -> bool {
        self.model(&spelling(&(whole + BigRational::new(1.into(), 2.into())))).is_ok()
    }

    fn model(&self, value: &str) -> Result<Design, String> {
        self.limits.report("tuning", 0, None).map_err(|error| error.to_string())?;
        (self.load)(&[(self.parameter.into(), value.into())], self.limits).map_err(|error| error.to_string())
    }

    fn approximately(&self, design: &Design) -> Result<Reading, OddsError> {
        let Design::Dealer(model) = design else { return self.read(design, &self.question, self.limits) };
        match approximately(model, &self.question, self.goal.figure, self.limits)? {
            Some(figure) => Ok(Reading::Number(figure.number())),
            None => self.read(design, &self.question, self.limits),
        }
    }

    fn read(&self, design: &Design, question: &Question, limits: &Limits) -> Result<Reading, OddsError> {
        let model = match design {
            Design::Dealer(model) => model,
            // An estimate can't be solved for, so none is made.
            Design::Game(game) => {
                let answer = outcome(game, &asking(&question.clone().exact(), [self.goal.figure]), limits)?;
                return Ok(self.goal.figure.measure().map_or(Reading::Missing, |measure| measure.read(&answer)));
            }
        };
        Ok(match self.goal.figure {
            Figure::Guess => Reading::Number(guess(model, None, question.seed, limits)?.0),
            Figure::Entropy => entropy(model, question.seed, limits)?.0.map_or(Reading::Missing, Reading::Number),
            // The rest of an answer costs far more than its rate.
            Figure::Rate => Reading::Number(self.solved(model, &limits.for_answer(!question.exact))?.rate.number()),
            figure => figure.read(&odds(model, question, limits)?),
        })
    }

    fn solved(&self, model: &Model, limits: &Limits) -> Result<SolvedLongRun, OddsError> {
        let model = &model.watching_named(self.question.target.as_deref(), limits)?;
        SolvedLongRun::new(
            model,
            &View::hits(model.symbols().len(), &model.target(self.question.target.as_deref())?),
            limits,
        )
    }
}
