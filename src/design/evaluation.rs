//! One design's figures, and how it stands with the requirements.

use rayon::prelude::*;

use super::contest::{Criterion, DesignRow};
use super::guess::{entropy, guess};
use super::{DesignError, Finding, Requirement, Standing};
use crate::exact::Method;
use crate::odds::{Count, Figure, HIT, Level, MISS, Odds, OddsError, Question, Reading, Witnesses, odds};
use crate::randomiser::{Model, View, explore};
use crate::{Limits, Number};

/// A longer example is not worked out.
const LONGEST_EXAMPLE: u64 = 100_000;

/// What is asked of every design.
#[derive(Clone, Debug)]
pub struct Brief {
    pub(crate) question: Question,
    pub(crate) requirements: Vec<Requirement>,
    /// What the rows compete on.
    pub(crate) criteria: Vec<Criterion>,
    /// Whether those were chosen, and so are the only figures to show.
    pub(crate) is_chosen: bool,
}

/// One design's answer to a [`Brief`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// What it is called in a table: the model's own name, unless it was given another.
    pub name: String,
    /// The design.
    pub model: Model,
    /// Its answer to the question.
    pub odds: Odds,
    /// How often someone who knows the rules and has seen the whole game names the next deal.
    pub guess: Number,
    /// The bits of surprise in a deal for that observer, if they were asked for and are within reach.
    pub entropy: Option<Number>,
    /// One for each requirement.
    pub findings: Vec<Finding>,
}

/// Evaluates each of `models`, in order.
///
/// # Errors
/// The first model that has no answer, or a cancellation.
pub fn compare(models: &[Model], brief: &Brief, limits: &Limits) -> Result<Vec<Evaluation>, DesignError> {
    rows_of(models, limits, Model::name, |model, limits| brief.row(model.clone(), limits))
}

pub(crate) fn rows_of<T: Sync, R: Send>(
    models: &[T],
    limits: &Limits,
    name: fn(&T) -> &str,
    row: impl Fn(&T, &Limits) -> Result<R, OddsError> + Sync,
) -> Result<Vec<R>, DesignError> {
    limits.over_parts(std::convert::identity, |limits| {
        let row =
            |model: &T| row(model, limits).map_err(|cause| DesignError::Model { model: name(model).into(), cause });
        // Collected whole first, so that the error is the first model's whichever thread fails first.
        models.par_iter().with_max_len(1).map(row).collect::<Vec<_>>().into_iter().collect()
    })
}

impl Brief {
    /// The question, extended with the figures that the requirements are about.
    ///
    /// # Errors
    /// If a requirement's figure needs a setting that `question` lacks.
    pub fn new(question: Question, requirements: &[Requirement]) -> Result<Self, DesignError> {
        Self::showing(question, requirements, &[])
    }

    /// As [`Self::new`], where only the `shown` figures are wanted beside those, and rows compete on them alone.
    ///
    /// # Errors
    /// If a figure needs a setting that `question` lacks, or a setting changes none of the figures.
    pub fn showing(question: Question, requirements: &[Requirement], shown: &[Criterion]) -> Result<Self, DesignError> {
        let named = || requirements.iter().map(|own| own.figure).chain(shown.iter().map(|own| own.figure));
        let is_of_games = named().any(|figure| figure.measure().is_some());
        if let Some(other) = named().find(|figure| is_of_games && figure.measure().is_none()) {
            return Err(DesignError::Invalid(format!(
                "{other} is a dealer's figure, and can't be asked for with an outcome's"
            )));
        }
        let usual = match question.droughts.first() {
            _ if question.is_only_about_values() => vec![Figure::Value],
            Some(&k) => vec![Figure::After(k), Figure::Guess],
            None => vec![Figure::Quantile(Level::percent(99)), Figure::Guess],
        };
        let criteria = match shown {
            [] if is_of_games => requirements
                .iter()
                .map(|own| Criterion { figure: own.figure, is_higher_better: own.wants_more() })
                .collect(),
            [] => usual.into_iter().map(Criterion::lower).collect(),
            _ => shown.into(),
        };
        let required = requirements.iter().map(|requirement| (requirement.figure, requirement.to_string()));
        let (figures, written): (Vec<Figure>, Vec<String>) =
            required.chain(shown.iter().map(|criterion| (criterion.figure, criterion.to_string()))).unzip();
        let whole = figures.iter().fold(question.clone(), |question, figure| figure.asked_in(question));
        for (figure, written) in figures.iter().zip(written) {
            if let Some(setting) = figure.missing_setting(&whole) {
                return Err(DesignError::Invalid(format!("'{written}' needs {setting}")));
            }
        }
        if let Some(mark) = question.unused_by(&figures).filter(|_| is_of_games) {
            return Err(DesignError::Invalid(format!("{mark} has no effect on an outcome")));
        }
        if let Some(mark) = question.unused_by(&figures).filter(|_| !shown.is_empty()) {
            return Err(DesignError::Invalid(format!("{mark} changes none of the figures in ‹show›")));
        }
        let is_target_idle = !shown.is_empty() && !figures.iter().any(|&figure| whole.needs_target(figure));
        Ok(Self {
            question: Question { is_target_idle, ..whole },
            requirements: requirements.into(),
            criteria,
            is_chosen: !shown.is_empty(),
        })
    }

    /// Whether `figure` is required or chosen.
    pub(crate) fn names(&self, figure: Figure) -> bool {
        self.named().any(|named| named == figure)
    }

    /// The figures that are chosen, and then those that are required.
    pub(crate) fn named(&self) -> impl Iterator<Item = Figure> {
        let chosen = self.criteria.iter().filter(|_| self.is_chosen).map(|criterion| criterion.figure);
        chosen.chain(self.requirements.iter().map(|requirement| requirement.figure))
    }

    /// Whether its figures are those of whole games.
    pub(crate) fn is_of_games(&self) -> bool {
        self.named().any(|figure| figure.measure().is_some())
    }

    pub(super) fn row(&self, model: Model, limits: &Limits) -> Result<Evaluation, OddsError> {
        let Question { simulated_deals, seed, exact, .. } = self.question;
        let watched = &model.watching_named(self.question.target.as_deref(), limits)?;
        let (answer, guessed) =
            rayon::join(|| odds(&model, &self.question, limits), || guess(watched, simulated_deals, seed, limits));
        let (mut answer, (guess, note)) = (answer?, guessed?);
        if exact && guess.method() != Method::Exact && self.names(Figure::Guess) {
            return Err(OddsError::Inapplicable("the guess can't be exact; without ‹exact› it is simulated".into()));
        }
        answer.notes.extend(note.filter(|_| !self.is_chosen || !self.question.is_brief || self.names(Figure::Guess)));
        if model.about.no_symbols.is_some()
            && (!self.is_chosen || self.names(Figure::Guess) || self.names(Figure::Entropy))
        {
            answer
                .notes
                .push("A deal can hold several items, so the guess is only of whether it holds the target.".into());
        }
        let (entropy, note) = if self.names(Figure::Entropy) { entropy(watched, seed, limits)? } else { (None, None) };
        answer.notes.extend(note);
        let mut row =
            Evaluation { name: model.name().into(), model, odds: answer, guess, entropy, findings: Vec::new() };
        row.findings = self
            .requirements
            .iter()
            .map(|requirement| self.finding(requirement, &row, limits))
            .collect::<Result<_, _>>()?;
        Ok(row)
    }

    fn finding(&self, requirement: &Requirement, row: &Evaluation, limits: &Limits) -> Result<Finding, OddsError> {
        let figure = requirement.figure;
        let mut reading = row.read(figure);
        if requirement.standing(&reading) == Standing::TooClose
            && matches!(&reading, Reading::Number(value) if value.method() != Method::Simulated)
        {
            let exactly = odds(&row.model, &Question { is_brief: true, ..self.question.clone() }.exact(), limits);
            let exactly = exactly.map_or(Reading::Missing, |answer| figure.read(&answer));
            reading = if exactly == Reading::Missing { reading } else { exactly };
        }
        // A simulation can't prove a bound, but it shows that the bound is no less than what it saw.
        let at_least = |seen| Reading::Count(Count::Estimated { value: seen, low: seen, high: u64::MAX });
        let standing = requirement.standing(&row.longest_seen(figure).map_or(reading.clone(), at_least));
        let excess =
            requirement.least_excess().filter(|&excess| standing == Standing::Broken && excess <= LONGEST_EXAMPLE);
        let example = excess.and_then(|length| self.example(figure, length.max(1), row, limits));
        Ok(Finding { requirement: requirement.clone(), reading, standing, example })
    }

    /// The verdict stands without an example, so one that is out of reach is just left out.
    fn example(&self, figure: Figure, length: u64, row: &Evaluation, limits: &Limits) -> Option<Vec<String>> {
        let (model, is_streak) = (&row.model, figure == Figure::Streak && !self.question.any_symbol);
        if !row.odds.context.is_solved || !is_streak && figure != Figure::Max {
            return None;
        }
        let target = row.odds.target.iter().map(|name| model.symbol(name).ok()).collect::<Option<Vec<_>>>()?;
        let explored =
            &explore(model, &View::hits(model.symbols().len(), &target), &[model.rules.start()], limits).ok()?;
        let witnesses = Witnesses { model, explored, limits };
        let example = witnesses.run(if is_streak { HIT } else { MISS }, length);
        Some(model.names(&example.ok()??))
    }
}

impl Evaluation {
    /// The value of one figure.
    pub fn read(&self, figure: Figure) -> Reading {
        match figure {
            Figure::Guess => Reading::Number(self.guess.clone()),
            Figure::Entropy => self.entropy.clone().map_or(Reading::Missing, Reading::Number),
            _ => figure.read(&self.odds),
        }
    }

    /// Whether every requirement is met. `None` if there are none.
    pub fn passed(&self) -> Option<bool> {
        DesignRow::passed(self)
    }
}

impl DesignRow for Evaluation {
    fn name(&self) -> &str {
        &self.name
    }

    fn read(&self, figure: Figure) -> Reading {
        self.read(figure)
    }

    fn findings(&self) -> &[Finding] {
        &self.findings
    }

    fn longest_seen(&self, figure: Figure) -> Option<u64> {
        match (figure, self.read(figure)) {
            (Figure::Max, Reading::Count(Count::Unknown)) => self.odds.gap.as_ref()?.max_seen,
            (Figure::Streak, _) => self.odds.streak.max_seen,
            _ => None,
        }
    }
}
