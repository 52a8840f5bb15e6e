//! A whole game's means and chances as formulas in its parameters.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::family::{Point, Sampled, limits_at_a_point, unless_cancelled};
use super::{Formulas, Letter, fitted};
use crate::exact::Fraction;
use crate::odds::{Figure, GameOutcome, Measure, OddsError, OutcomeQuestion, Reading, Statistic, outcome};
use crate::randomiser::{Game, WHOLE_RESULT};
use crate::{LimitError, Limits};

/// The most figures that are given formulas.
const MOST_FIGURES: usize = 100;

struct LetteredGames<'a> {
    build: &'a dyn Fn(&[Fraction]) -> Option<Game>,
    letters: &'a [Letter],
    question: OutcomeQuestion,
    limits: &'a Limits,
    /// `None` where the game can't be solved exactly, or can't be played at all.
    outcomes: RefCell<FxHashMap<Point, Option<GameOutcome>>>,
}

impl Sampled for LetteredGames<'_> {
    fn letters(&self) -> &[Letter] {
        self.letters
    }

    fn limits(&self) -> &Limits {
        self.limits
    }

    fn allows(&self, point: &[Fraction]) -> bool {
        self.readings(point, &[]).is_ok_and(|readings| readings.is_some())
    }

    fn readings(&self, point: &[Fraction], figures: &[Figure]) -> Result<Option<Vec<Reading>>, LimitError> {
        if !self.outcomes.borrow().contains_key(point) {
            let solve = |game| unless_cancelled(outcome(&game, &self.question, &limits_at_a_point(self.limits)));
            let solved = (self.build)(point).map(solve).transpose()?.flatten();
            self.outcomes.borrow_mut().insert(point.to_vec(), solved);
        }
        let read = |outcome| figures.iter().filter_map(|figure| Some(figure.measure()?.read(outcome))).collect();
        Ok(self.outcomes.borrow()[point].as_ref().map(read))
    }
}

/// `present` is the outcome with each letter at its present value.
pub(crate) fn game_formulas(
    present: &GameOutcome,
    build: &dyn Fn(&[Fraction]) -> Option<Game>,
    letters: Vec<Letter>,
    limits: &Limits,
) -> Result<Formulas, OddsError> {
    let mut measures = Vec::from_iter((!present.always_ends()).then(|| Measure::new(None, Statistic::Ends)));
    for field in &present.fields {
        let name = Some(&*field.name).filter(|name| present.fields.len() > 1 || *name != WHOLE_RESULT);
        let mut statistics = Vec::new();
        if let Some(amounts) = &field.amounts {
            statistics.push(Ok(Statistic::Mean));
            statistics.extend(amounts.at_least.iter().map(|(amount, _)| Ok(Statistic::AtLeast(*amount))));
            statistics.extend(amounts.at_most.iter().map(|(amount, _)| Ok(Statistic::AtMost(*amount))));
        }
        if field.amounts.as_ref().is_none_or(|amounts| amounts.is_truth) {
            statistics.extend(field.chances.iter().map(|row| Statistic::chance(&row.value)));
        }
        measures.extend(statistics.into_iter().map(|statistic| Measure::new(name, statistic?)));
    }
    let measures = measures.into_iter().collect::<Result<Vec<_>, _>>().map_err(OddsError::Inapplicable)?;
    if measures.len() > MOST_FIGURES {
        return Err(OddsError::Inapplicable(format!(
            "formulas are given for at most {MOST_FIGURES} means and chances"
        )));
    }
    let figures = Vec::from_iter(measures.iter().copied().map(Figure::Outcome));
    let question = OutcomeQuestion { exact: true, only: measures, ..OutcomeQuestion::default() };
    let games = LetteredGames { build, letters: &letters, question, limits, outcomes: RefCell::default() };
    let (findings, region, checked) =
        fitted::best(&games, 3, |points| Ok(fitted::by_figures(&games, points, &figures)?))?;

    let mut formulas = Formulas::new(&present.game, findings.figures, letters, region, Some(checked));
    formulas.notes.extend_from_slice(&present.notes);
    formulas.notes.extend((!present.always_ends()).then(|| "A mean is over the games that return.".into()));
    Ok(Formulas { in_full: present.question.exact, ..formulas })
}
