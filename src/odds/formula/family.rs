//! A model whose parameters are letters. Given a value for each letter, it builds the chain and gets the exact answer.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Findings, FormulaFinding, Topic};
use crate::algebra::{FunctionVector, RationalFunction};
use crate::chain::{Parametric, Step};
use crate::exact::{Fraction, fraction, from_rational};
use crate::odds::query::Query;
use crate::odds::{Count, Figure, OddsError, Question, Reading, odds};
use crate::randomiser::{Model, explore};
use crate::{LimitError, Limits};

/// A model is solved at scores of points, so each gets less than the whole limits.
const STATES_AT_A_POINT: usize = 20_000;
const WORK_AT_A_POINT: u64 = 1;

/// A parameter that has become a letter.
#[derive(Clone, Debug)]
pub(crate) struct Letter {
    pub parameter: String,
    pub name: String,
    /// Its present value, which picks the piece.
    pub value: Fraction,
    pub is_whole: bool,
    /// Whether the value was made up, for want of one.
    pub is_assumed: bool,
}

/// Makes the model with a value for each letter, if those values are allowed.
pub(crate) type Builder<'a> = dyn Fn(&[Fraction]) -> Option<Model> + 'a;

pub(super) type Point = Vec<Fraction>;

/// What a chain is apart from its chances.
#[derive(Clone, PartialEq)]
pub(super) struct Skeleton {
    steps: Vec<Vec<Step>>,
    start: Vec<usize>,
}

impl Skeleton {
    /// The chain and its start, from a chance for each step and then for each starting state.
    pub fn filled(&self, chances: &[RationalFunction]) -> (Parametric, FunctionVector) {
        let mut chances = chances.iter().cloned();
        let rows: Vec<Vec<_>> = self.steps.iter().map(|row| row.iter().copied().zip(&mut chances).collect()).collect();
        let mut start = vec![RationalFunction::whole(0); rows.len()];
        for (&state, chance) in self.start.iter().zip(chances) {
            start[state] = chance;
        }
        (Parametric::new(&rows), FunctionVector::from_functions(&start))
    }
}

/// How some findings compare with the exact answer at a point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Agreement {
    Equal,
    Different,
    /// The letters can't take those values.
    Invalid,
    /// The exact answer is out of reach.
    Unknown,
}

/// Something with letters whose exact figures can be had at any value of them.
pub(super) trait Sampled {
    fn letters(&self) -> &[Letter];
    fn limits(&self) -> &Limits;

    /// Whether the letters can take these values.
    fn allows(&self, point: &[Fraction]) -> bool;

    /// The exact solver's figures, if it has them there.
    fn readings(&self, point: &[Fraction], figures: &[Figure]) -> Result<Option<Vec<Reading>>, LimitError>;

    fn present(&self) -> Point {
        self.letters().iter().map(|letter| letter.value.clone()).collect()
    }

    fn compare(&self, findings: &Findings, point: &[Fraction]) -> Result<Agreement, LimitError> {
        if !self.allows(point) {
            return Ok(Agreement::Invalid);
        }
        let is_checkable = |(_, finding): &&(Figure, FormulaFinding)| {
            matches!(finding, FormulaFinding::Function(_) | FormulaFinding::Infinite)
        };
        let checkable = findings.figures.iter().chain(&findings.opening).filter(is_checkable);
        let figures: Vec<Figure> = checkable.clone().map(|(figure, _)| *figure).collect();
        let Some(readings) = self.readings(point, &figures)? else { return Ok(Agreement::Unknown) };
        let agrees = |((_, finding), reading): (&(Figure, FormulaFinding), &Reading)| match finding {
            FormulaFinding::Function(function) => {
                function.at(point).is_some_and(|value| Some(value) == exact_value(reading))
            }
            _ => *reading == Reading::Count(Count::Unbounded),
        };
        Ok(if checkable.zip(&readings).all(agrees) { Agreement::Equal } else { Agreement::Different })
    }
}

pub(super) struct LetteredFamily<'a> {
    build: &'a Builder<'a>,
    pub letters: &'a [Letter],
    pub question: &'a Question,
    pub limits: &'a Limits,
    models: RefCell<FxHashMap<Point, Option<Model>>>,
}

impl<'a> LetteredFamily<'a> {
    pub fn new(build: &'a Builder, letters: &'a [Letter], question: &'a Question, limits: &'a Limits) -> Self {
        Self { build, letters, question, limits, models: RefCell::default() }
    }

    pub fn model(&self, point: &[Fraction]) -> Option<Model> {
        self.models.borrow_mut().entry(point.to_vec()).or_insert_with(|| (self.build)(point)).clone()
    }

    /// A question for the exact solver that asks for little but these figures.
    pub fn question_for(&self, figures: impl IntoIterator<Item = Figure>) -> Question {
        let Question { target, given, from_start, pity, any_symbol, .. } = self.question.clone();
        let mut question = Question { target, given, from_start, pity, is_brief: true, ..Question::new() }.exact();
        question.droughts.push(1);
        for figure in figures {
            match figure {
                Figure::Pattern(_) => question.patterns.clone_from(&self.question.patterns),
                Figure::Collect(_) => question.collect.clone_from(&self.question.collect),
                Figure::StreakWindow(_) | Figure::StreakGame(_) => question.any_symbol = any_symbol,
                _ => {}
            }
            if figure.missing_setting(&question).is_some() {
                question.game = self.question.game;
            }
            question = figure.asked_in(question);
        }
        question
    }

    /// The chain that `topic` is read from, with its chances in the order that [`Skeleton::filled`] takes.
    pub fn chain(
        &self,
        point: &[Fraction],
        topic: Topic,
        is_lumped: bool,
    ) -> Result<Option<(Skeleton, Vec<Fraction>)>, LimitError> {
        let (Some(model), limits) = (self.model(point), limits_at_a_point(self.limits)) else { return Ok(None) };
        let explored = Query::new(&model, self.question, &limits).and_then(|query| {
            let view = query.view_naming(super::solve::named(&query, topic));
            Ok(explore(&model, &view, &[model.rules.start()], &limits)?)
        });
        let Some(explored) = unless_cancelled(explored)? else { return Ok(None) };
        let explored = if is_lumped { explored.lumped() } else { explored };
        let (chain, start) = (&explored.chain, &explored.starts[0]);
        let (mut steps, mut chances) = (Vec::new(), Vec::new());
        for state in 0..chain.len() {
            steps.push(chain.steps(state).map(|(step, _)| step).collect());
            chances.extend(chain.steps(state).map(|(_, weight)| fraction(weight.clone(), chain.total(state).clone())));
        }
        chances.extend(start.entries.iter().map(|(_, mass)| fraction(mass.clone(), start.denominator.clone())));
        Ok(Some((Skeleton { steps, start: start.states().collect() }, chances)))
    }
}

impl Sampled for LetteredFamily<'_> {
    fn letters(&self) -> &[Letter] {
        self.letters
    }

    fn limits(&self) -> &Limits {
        self.limits
    }

    fn allows(&self, point: &[Fraction]) -> bool {
        self.model(point).is_some()
    }

    fn readings(&self, point: &[Fraction], figures: &[Figure]) -> Result<Option<Vec<Reading>>, LimitError> {
        let Some(model) = self.model(point) else { return Ok(None) };
        let answer = odds(&model, &self.question_for(figures.iter().copied()), &limits_at_a_point(self.limits));
        Ok(unless_cancelled(answer)?.map(|answer| figures.iter().map(|figure| figure.read(&answer)).collect()))
    }
}

pub(super) fn limits_at_a_point(limits: &Limits) -> Limits {
    let raised = limits.states.saturating_mul(STATES_AT_A_POINT) / Limits::default().states;
    limits.with_states_at_most(raised.max(STATES_AT_A_POINT)).with_work_at_most(WORK_AT_A_POINT)
}

pub(super) fn exact_value(reading: &Reading) -> Option<Fraction> {
    if let Reading::Number(number) = reading { number.exact().map(from_rational) } else { None }
}

pub(super) fn unless_cancelled<T>(outcome: Result<T, OddsError>) -> Result<Option<T>, LimitError> {
    if let Err(OddsError::Limit(LimitError::Cancelled)) = outcome {
        Err(LimitError::Cancelled)
    } else {
        Ok(outcome.ok())
    }
}
