//! The figures of an answer as formulas in a model's parameters.
//!
//! A model is only ever built at numbers. Its chain's chances are recovered as functions of the letters, with a proof
//! where the rules allow one and by a fit elsewhere, and that chain is solved. If the chain itself changes with a
//! letter, as a bag's does with its size, each figure is fitted instead.

mod family;
mod fitted;
mod game;
mod proved;
mod solve;
mod stretch;
mod survival;

pub(crate) use family::{Builder, Letter};
pub(crate) use game::game_formulas;

use super::query::Query;
use super::{Figure, OddsError, Part, Question, odds};
use crate::Limits;
use crate::algebra::{Notation, PowerSum, RationalFunction, Region};
use crate::exact::Fraction;
use crate::exact::notation::Math;
use crate::randomiser::Model;
use family::LetteredFamily;

/// The letter for a drought's length.
pub(crate) const LENGTH: &str = "k";

/// The most drought lengths, counts of hits and streaks in one question.
const MOST_COUNTS: usize = 200;

/// What is known of one figure.
#[derive(Clone, Debug)]
pub(crate) enum FormulaFinding {
    Function(RationalFunction),
    /// A closed form at a k too large to multiply out.
    Powers(PowerSum, u64),
    Infinite,
    /// Why there is no formula.
    Missing(String),
}

/// What one way of solving gave.
#[derive(Default)]
struct Findings {
    figures: Vec<(Figure, FormulaFinding)>,
    /// after(k) and window(k), or why they have no formula. `None` if that wasn't looked into.
    in_k: Option<Result<[PowerSum; 2], String>>,
    /// The first values of those, which are checked with the figures.
    opening: Vec<(Figure, FormulaFinding)>,
}

impl Findings {
    fn join(&mut self, other: Self) {
        self.figures.extend(other.figures);
        self.opening.extend(other.opening);
        self.in_k = self.in_k.take().or(other.in_k);
    }

    fn count(&self) -> usize {
        self.figures.iter().filter(|(_, finding)| !matches!(finding, FormulaFinding::Missing(_))).count()
    }
}

pub(crate) struct Formulas {
    pub model: String,
    pub title: String,
    pub target: Vec<String>,
    pub letters: Vec<Letter>,
    pub notation: Notation,
    /// The points at which a fit was equal to the exact answer. `None` if the formulas are proved.
    pub checked: Option<usize>,
    /// Each finding, written out if it is a formula.
    pub figures: Vec<(Figure, FormulaFinding, Option<Math>)>,
    /// after(k) and window(k), each with its first k.
    pub closed_forms: Option<[(Math, usize); 2]>,
    /// What else must be so for those to hold.
    pub provisos: Vec<Math>,
    /// Figures that have no formula, each with the reason.
    pub omitted: Vec<(String, String)>,
    pub notes: Vec<String>,
    pub in_full: bool,
}

/// `present` is the model with each letter at its present value.
pub(crate) fn formulas(
    present: &Model,
    build: &Builder,
    letters: Vec<Letter>,
    question: &Question,
    limits: &Limits,
) -> Result<Formulas, OddsError> {
    let watching = |model: &Model| model.watching_named(question.target.as_deref(), limits);
    let (present, build) = (&watching(present)?, &|point: &[Fraction]| watching(&build(point)?).ok());
    let query = Query::new(present, question, limits)?;
    if question.droughts.len() + question.hits.len() + question.streaks.len() > MOST_COUNTS {
        return Err(OddsError::Inapplicable(format!(
            "formulas are given for at most {MOST_COUNTS} lengths and counts"
        )));
    }
    if !question.within.is_empty() || !question.sure.is_empty() {
        let cause =
            "‹sure› has no formula, and for the chance of being done within some deals, use ‹game› and not ‹within›";
        return Err(OddsError::Inapplicable(cause.into()));
    }
    if question.spark.is_some() || question.value.is_some() || query.race.is_some() {
        return Err(OddsError::Inapplicable(
            "‹spark›, ‹value› and a race have no formulas; ‹sweep()› can tabulate them".into(),
        ));
    }
    if question.any_symbol && question.streaks.is_empty() {
        return Err(OddsError::Inapplicable("‹any_symbol› has a formula only for a ‹streak› of some length".into()));
    }
    if !std::sync::Arc::ptr_eq(&query.opening.rules, &present.rules) {
        let cause = "‹guaranteed› has no formulas on this banner; write guaranteed=true among its parameters";
        return Err(OddsError::Inapplicable(cause.into()));
    }
    let (mut question, target) = (question.clone(), present.names(&query.target));
    if question.target.is_none() && present.target(None).is_err() {
        question.target = Some(target.join(","));
    }
    let family = LetteredFamily::new(build, &letters, &question, limits);
    // What is wrong with the model or with what was given is said as for any other question.
    odds(present, &family.question_for([]), limits)?;

    let groups = groups(&query);
    let (findings, region, checked) = match proved::solve(&family, present, &groups)? {
        Some((findings, region)) => (findings, region, None),
        None => fitted::solve(&family, &groups).map(|(findings, region, checked)| (findings, region, Some(checked)))?,
    };
    let mut formulas = Formulas::new(present.name(), findings.figures, letters, region, checked);
    formulas.notes.extend_from_slice(present.notes());
    let in_k = findings.in_k.unwrap_or(Err("the states themselves change with the letters".into()));
    formulas.omitted.extend(in_k.as_ref().err().map(|reason| ("closed_form".to_owned(), reason.clone())));
    let (sums, notation) = (in_k.ok(), &formulas.notation);
    Ok(Formulas {
        title: present.title().into(),
        target,
        provisos: notation.provisos(sums.iter().flatten()),
        closed_forms: sums.map(|sums| sums.map(|sum| (notation.power_sum(&sum, LENGTH), sum.first))),
        in_full: question.exact,
        ..formulas
    })
}

impl Formulas {
    /// With no target and no closed form.
    fn new(
        model: &str,
        findings: Vec<(Figure, FormulaFinding)>,
        letters: Vec<Letter>,
        region: Region,
        checked: Option<usize>,
    ) -> Self {
        let mut notes =
            Vec::from_iter(letters.iter().enumerate().filter_map(|(place, letter)| letter.note(&region, place)));
        if checked.is_some() && letters.len() > 1 {
            notes.push(
                "Values that the model refuses together were passed over, and the formulas mean nothing there.".into(),
            );
        }
        let notation = Notation::new(letters.iter().map(|letter| letter.name.clone()).collect(), region);

        let (mut figures, mut omitted) = (Vec::new(), Vec::new());
        for (figure, finding) in findings {
            let written = match &finding {
                FormulaFinding::Function(function) => Some(notation.function(function)),
                FormulaFinding::Powers(sum, k) if notation.provisos([sum]).is_empty() => {
                    Some(notation.power_sum_at(sum, *k))
                }
                FormulaFinding::Powers(..) => {
                    omitted.push((figure.to_string(), "it is too long to multiply out".into()));
                    None
                }
                FormulaFinding::Missing(reason) => {
                    omitted.push((figure.to_string(), reason.clone()));
                    None
                }
                FormulaFinding::Infinite => None,
            };
            figures.push((figure, finding, written));
        }

        Self {
            model: model.into(),
            title: model.into(),
            target: Vec::new(),
            letters,
            notation,
            checked,
            figures,
            closed_forms: None,
            provisos: Vec::new(),
            omitted,
            notes,
            in_full: false,
        }
    }
}

/// Figures that are read from one chain, so that a costly question can't spoil the others.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    LongRun,
    Now,
    Streaks,
    Pattern,
    Collection,
}

type TopicFigures = (Topic, Vec<Figure>);

fn groups(query: &Query) -> Vec<TopicFigures> {
    let question = query.question;
    let lengths = if question.droughts.is_empty() { &[1] } else { &question.droughts[..] };
    let mut long_run = vec![Figure::Rate, Figure::Mean, Figure::Variance];
    let (mut now, mut streaks) = (Vec::new(), Vec::new());
    let has_game = question.game.is_some();
    for &k in lengths {
        long_run.extend([Figure::After(k), Figure::Window(k), Figure::Start(k)]);
        now.extend(query.has_given().then_some(Figure::Given(k)));
        now.extend((has_game && !question.droughts.is_empty()).then_some(Figure::Game(k)));
    }
    for &hits in query.hit_counts() {
        now.push(Figure::Wait(hits, Part::Mean));
        now.extend(has_game.then_some(Figure::Hits(hits)));
    }
    for &k in &question.streaks {
        streaks.push(Figure::StreakWindow(k));
        streaks.extend(has_game.then_some(Figure::StreakGame(k)));
    }
    let time = |is_asked: bool, figure: fn(Part) -> Figure| {
        [Part::Mean, Part::Within]
            .into_iter()
            .take(usize::from(is_asked) * (1 + usize::from(has_game)))
            .map(figure)
            .collect()
    };
    let mut groups = vec![
        (Topic::LongRun, long_run),
        (Topic::Now, now),
        (Topic::Streaks, streaks),
        (Topic::Pattern, time(query.pattern().is_some(), Figure::Pattern)),
        (Topic::Collection, time(query.collect.is_some(), Figure::Collect)),
    ];
    groups.retain(|(_, figures)| !figures.is_empty());
    groups
}

impl Letter {
    /// A warning, if the formulas are not those of the present value.
    fn note(&self, region: &Region, place: usize) -> Option<String> {
        let (stretch, Self { parameter, value, .. }) = (&region.stretches[place], self);
        let is_outside = stretch.low.as_ref().is_some_and(|low| value < low)
            || stretch.high.as_ref().is_some_and(|high| value > high);
        let is_every_chance = stretch.low.as_ref().is_some_and(|low| low.is_zero())
            && stretch.high.as_ref().is_some_and(|high| high.is_one());
        match (self.is_assumed, is_outside) {
            (true, _) if is_every_chance || self.is_whole => None,
            (true, _) => {
                Some(format!("{parameter} was given no value, so this is the piece near {value}; ‹set› picks another."))
            }
            (false, true) => Some(format!(
                "These formulas are not those for the present {parameter}, {value}: too few values share its piece to fit one."
            )),
            (false, false) => None,
        }
    }
}
