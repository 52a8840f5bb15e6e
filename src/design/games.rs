//! Whole games as designs.

use super::{Brief, DesignRow, Finding};
use crate::Limits;
use crate::odds::{Figure, GameOutcome, OddsError, OutcomeQuestion, Question, Reading, outcome};
use crate::randomiser::Game;

/// One game's answer to a [`Brief`].
#[derive(Clone, Debug)]
pub(crate) struct GameEvaluation {
    pub name: String,
    /// It has only the figures that the brief names.
    pub outcome: GameOutcome,
    findings: Vec<Finding>,
}

/// What a game is asked, so that its outcome holds these figures.
pub(super) fn asking(question: &Question, figures: impl IntoIterator<Item = Figure>) -> OutcomeQuestion {
    OutcomeQuestion {
        exact: question.exact,
        seed: question.seed,
        trials: question.simulated_deals,
        only: figures.into_iter().filter_map(Figure::measure).collect(),
        ..OutcomeQuestion::default()
    }
}

impl Brief {
    pub(crate) fn game_row(&self, game: &Game, limits: &Limits) -> Result<GameEvaluation, OddsError> {
        let outcome = outcome(game, &asking(&self.question, self.named()), limits)?;
        let mut row = GameEvaluation { name: game.name.clone(), outcome, findings: Vec::new() };
        for requirement in &self.requirements {
            let reading = row.read(requirement.figure);
            let standing = requirement.standing(&reading);
            row.findings.push(Finding { requirement: requirement.clone(), reading, standing, example: None });
        }
        Ok(row)
    }
}

impl DesignRow for GameEvaluation {
    fn name(&self) -> &str {
        &self.name
    }

    fn read(&self, figure: Figure) -> Reading {
        figure.measure().map_or(Reading::Missing, |measure| measure.read(&self.outcome))
    }

    fn findings(&self) -> &[Finding] {
        &self.findings
    }
}
