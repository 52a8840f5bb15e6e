//! Several waits, one after another.

mod banner;
mod curves;
mod leg;
mod simulated;
mod whole;

use std::collections::BTreeSet;

use dashu_base::BitTest;

use super::wait::Detail;
use super::{Deadlines, Level, OddsError, Time};
use crate::chain::Labelled;
use crate::exact::{Method, SparseVector};
use crate::randomiser::{Hauls, Model, Symbol, Unit};
use crate::{LimitError, Limits, Number};
use banner::Schedule;
use leg::Leg;

/// The most hits in a plan, each of which is a milestone.
const MOST_MILESTONES: u64 = 1_000;

/// Each return to an earlier banner is solved as a plan of its own.
const MOST_RETURNS: usize = 50;

/// While its states times its milestones are no more than this, a plan is one chain, whose chances are fractions.
const SMALL_PLAN: f64 = 2_000.0;

/// The waits for some numbers of hits are each a chain of their own while those have no more states than this in all.
const SMALL_WAITS: f64 = 20_000.0;

/// The most states times hits for which the hits are gone through one by one.
const MOST_RENEWALS: f64 = 2e7;

/// The most for the milestones times the square of a chance's bits, which is what lowest terms cost.
const FRACTION_OPERATIONS: f64 = 5e9;

/// Steps that are done in turn. A model that comes again carries on from where it was left.
///
/// # Three copies and then the weapon, with 400 pulls?
///
/// ```
/// use drought_odds::odds::Plan;
/// use drought_odds::{Limits, catalogue};
///
/// let plan = Plan::new().then(catalogue::model("genshin-5")?, 3).then(catalogue::model("genshin-weapon")?, 1);
/// let answer = plan.within([400]).odds(&Limits::default())?;
/// assert_eq!(format!("{:.3}", answer.total.chances[0].1.approx()), "0.694");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Plan {
    pub(crate) steps: Vec<(Model, u64, Option<u64>)>,
    pub(crate) deadlines: Deadlines,
    pub(crate) exact: bool,
    pub(crate) seed: u64,
    pub(crate) simulated_deals: Option<u64>,
}

/// The answer to a [`Plan`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlanOdds {
    /// What is waited for, in order.
    pub steps: Vec<PlanStep>,
    /// The deals in all.
    pub total: Time,
    /// One for each hit of each step. The last is the whole plan.
    pub milestones: Vec<Milestone>,
    /// The least certain method behind its means and chances.
    pub method: Method,
    /// What a reader should know, the models' caveats included.
    pub notes: Vec<String>,
    /// The notes that change the answer.
    pub(crate) leading_notes: Vec<String>,
    pub(crate) unit: Unit,
    pub(crate) deadlines: Deadlines,
    pub(crate) in_full: bool,
}

/// One step of a plan.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlanStep {
    /// The model's name.
    pub model: String,
    /// The symbols that count as a hit.
    pub target: Vec<String>,
    /// The hits that end the step.
    pub hits: u64,
    /// The deals after which a hit is given, again and again.
    pub spark: Option<u64>,
    pub(crate) prize: Option<&'static str>,
}

/// A point on the way through a plan.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Milestone {
    /// The hits so far in each step.
    pub hits: Vec<u64>,
    /// The deals from the plan's start.
    pub time: Time,
}

impl Plan {
    /// A plan with no steps yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a step: so many hits of the model's [target](Model::with_target).
    pub fn then(mut self, model: Model, hits: u64) -> Self {
        self.steps.push((model, hits, None));
        self
    }

    /// Adds a step that gives one more hit after every `spark` of its deals.
    pub fn then_with_spark(mut self, model: Model, hits: u64, spark: u64) -> Self {
        self.steps.push((model, hits, Some(spark)));
        self
    }

    /// Asks for the chance of each milestone within so many deals.
    pub fn within(mut self, deals: impl IntoIterator<Item = u64>) -> Self {
        self.deadlines.within = deals.into_iter().collect();
        self
    }

    /// Asks for the deals needed to be so sure of each milestone.
    pub fn sure(mut self, levels: impl IntoIterator<Item = Level>) -> Self {
        self.deadlines.sure = levels.into_iter().collect();
        self
    }

    /// Gives every fraction in full, and fails where the answer would be rounded or simulated.
    pub fn exact(self) -> Self {
        Self { exact: true, ..self }
    }

    /// Works it out: exactly if the `limits` allow, and otherwise by a labelled simulation.
    ///
    /// # Errors
    /// A step with no target or that can never finish, rules that fail, or a limit that no simulation gets round.
    pub fn odds(&self, limits: &Limits) -> Result<PlanOdds, OddsError> {
        let targets = self.targets(limits)?;
        self.watching(&targets, limits)?.odds_of(&targets, limits)
    }

    /// The same plan, in which each step whose deals can hold several items deals only its hits and misses.
    fn watching(&self, targets: &[Vec<Symbol>], limits: &Limits) -> Result<Self, OddsError> {
        let mut plan = self.clone();
        for (place, (model, ..)) in self.steps.iter().enumerate() {
            let watched = model.watching(&targets[place], limits)?;
            let is_parted = |earlier: usize| {
                model.carries_on(&self.steps[earlier].0) && !watched.carries_on(&plan.steps[earlier].0)
            };
            if matches!(model.hauls.as_deref(), Some(Hauls::Listed { .. })) && (0..place).any(is_parted) {
                return Err(self.at_step(
                    place,
                    "it returns lists, so a step can carry on from another only with the same target",
                ));
            }
            plan.steps[place].0 = watched;
        }
        Ok(plan)
    }

    fn odds_of(&self, targets: &[Vec<Symbol>], limits: &Limits) -> Result<PlanOdds, OddsError> {
        let (schedule, mut notes) = (Schedule::of(self, targets)?, Vec::new());
        let times = match self.solved(&schedule, limits) {
            Ok(times) => times,
            Err(error) => {
                let reason = error.out_of_reach().ok_or(error)?;
                let refusal = |then: &str| OddsError::TooRare(format!("the plan can't be exact: {reason}. {then}"));
                if self.exact {
                    return Err(refusal("Without ‹exact› it is simulated"));
                }
                let (times, trials) = simulated::times(self, &schedule, limits).map_err(|failure| match failure {
                    OddsError::TooRare(rare) => refusal(&format!("And {rare}")),
                    failure => failure,
                })?;
                let seed = self.seed;
                notes.push(format!(
                    "Simulated the plan ({trials} times, seed {seed}; ± is the 95% interval), because {reason}."
                ));
                times
            }
        };
        Ok(self.answer(targets, &schedule, times, notes))
    }

    fn targets(&self, limits: &Limits) -> Result<Vec<Vec<Symbol>>, OddsError> {
        let hits = self.steps.iter().fold(0u64, |sum, (_, hits, _)| sum.saturating_add(*hits));
        if !(1..=MOST_MILESTONES).contains(&hits) {
            let cause = format!("a plan has from 1 to {MOST_MILESTONES} hits in all, and this has {hits}");
            return Err(OddsError::Inapplicable(cause));
        }
        for &deals in &self.deadlines.within {
            limits.allow_k(deals)?;
        }
        let mut targets = Vec::new();
        for (place, (model, hits, spark)) in self.steps.iter().enumerate() {
            if *hits == 0 || *spark == Some(0) {
                return Err(self.at_step(place, "its hits and its spark must be at least 1"));
            }
            targets.push(model.target(None).map_err(|cause| self.at_step(place, cause))?);
        }
        Ok(targets)
    }

    fn at_step(&self, place: usize, cause: impl std::fmt::Display) -> OddsError {
        OddsError::Inapplicable(format!("step {}, {}: {cause}", place + 1, self.steps[place].0.name()))
    }

    /// The time of each milestone.
    fn solved(&self, schedule: &Schedule, limits: &Limits) -> Result<Vec<Time>, OddsError> {
        let mut legs = Vec::new();
        for (place, banner) in schedule.banners.iter().enumerate() {
            let leg = Leg::new(banner, limits)?;
            if let Some(target) = banner.targets.get(leg.worst_cases.len()).filter(|_| leg.spark.is_none()) {
                let dealt = match leg.worst_cases.len() {
                    0 => "is never dealt".into(),
                    _ if !banner.has_one_target() => "can't come after the hits before it".into(),
                    most => format!("can't come more than {most} time{}", if most == 1 { "" } else { "s" }),
                };
                let cause = format!("it can never finish, since {} {dealt}", banner.model.names(target).join(" or "));
                return Err(self.at_step(schedule.of_step.iter().rposition(|&own| own == place).unwrap_or(0), cause));
            }
            legs.push(leg);
        }
        let (stretches, mut times) = (schedule.stretches(), Vec::new());
        if stretches.len() > MOST_RETURNS + 1 {
            return Err(OddsError::TooRare(format!(
                "it goes back to an earlier banner more than {MOST_RETURNS} times"
            )));
        }
        for stretch in stretches {
            let legs = Vec::from_iter(stretch.legs.iter().map(|&(banner, hits)| legs[banner].up_to(hits)));
            times.extend(self.last_times(&legs, stretch.milestones, limits)?);
        }
        Ok(times)
    }

    /// The times of the last `wanted` hits of `legs`, which are done in turn.
    fn last_times(&self, legs: &[Leg], wanted: usize, limits: &Limits) -> Result<Vec<Time>, OddsError> {
        let milestones: u64 = legs.iter().map(|leg| leg.hits).sum();
        let skipped = milestones as usize - wanted;
        let detail = if self.exact { Detail::Exact } else { Detail::Readable };
        let states: f64 =
            legs.iter().map(|leg| leg.chain.len() as f64 * leg.memories()).sum::<f64>() * milestones as f64;
        if !self.exact
            && (states > SMALL_PLAN
                || is_slow_in_fractions(milestones, legs.iter().map(|leg| &leg.chain), &self.deadlines))
            && let Some(mut times) = from_curves(legs, &self.deadlines, limits)?
        {
            return Ok(times.split_off(skipped));
        }
        Ok(whole::times(legs, skipped, &self.deadlines, detail, limits)?)
    }

    fn answer(
        &self,
        targets: &[Vec<Symbol>],
        schedule: &Schedule,
        times: Vec<Time>,
        mut notes: Vec<String>,
    ) -> PlanOdds {
        let (mut steps, mut counts, mut so_far) = (Vec::new(), Vec::new(), vec![0; targets.len()]);
        let (mut caveats, mut leading_notes) = (indexmap::IndexMap::<&String, Vec<&str>>::new(), Vec::new());
        for (place, ((model, hits, spark), target)) in self.steps.iter().zip(targets).enumerate() {
            for count in 1..=*hits {
                so_far[place] = count;
                counts.push(so_far.clone());
            }
            if let Some(earlier) = schedule.of_step[..place].iter().rposition(|&own| own == schedule.of_step[place]) {
                notes.push(format!("Step {} carries on from where step {} left off.", place + 1, earlier + 1));
            } else {
                for note in model.notes() {
                    caveats.entry(note).or_default().push(model.name());
                }
            }
            steps.push(PlanStep {
                model: model.name().into(),
                target: model.names(target),
                hits: *hits,
                spark: *spark,
                prize: model.about.prize,
            });
        }
        for (note, names) in caveats {
            notes.push(format!("{}: {note}", names.join(", ")));
            if self.steps.iter().any(|(model, ..)| model.about.leading_notes.contains(note)) {
                leading_notes.extend(notes.last().cloned());
            }
        }
        PlanOdds {
            steps,
            total: times[times.len() - 1].clone(),
            method: times.iter().flat_map(Time::numbers).map(Number::method).fold(Method::Exact, Method::max),
            milestones: counts.into_iter().zip(times).map(|(hits, time)| Milestone { hits, time }).collect(),
            notes,
            leading_notes,
            unit: Unit::shared(self.steps.iter().map(|(model, ..)| model.unit())),
            deadlines: self.deadlines.clone(),
            in_full: self.exact,
        }
    }
}

/// `None` if the curves can't give them, or would take too long.
fn from_curves(legs: &[Leg], deadlines: &Deadlines, limits: &Limits) -> Result<Option<Vec<Time>>, LimitError> {
    match curves::times(legs, deadlines, limits) {
        Err(LimitError::Cancelled) => Err(LimitError::Cancelled),
        times => Ok(times.ok().flatten()),
    }
}

/// Whether the chances of so many `milestones` take long, when each deal lengthens their fractions as one of the `chains` can.
fn is_slow_in_fractions<'a>(
    milestones: u64,
    chains: impl Iterator<Item = &'a Labelled>,
    deadlines: &Deadlines,
) -> bool {
    let totals = chains.flat_map(|chain| (0..chain.len()).map(|state| chain.total(state)));
    let (bits, deals) =
        (totals.map(BitTest::bit_len).max().unwrap_or(0), deadlines.deals().into_iter().max().unwrap_or(0) as f64);
    milestones as f64 * (deals * bits as f64).powi(2) > FRACTION_OPERATIONS
}

/// The waits for each number of `hits` from `start`, as the milestones of one plan. `None` if each is better solved by itself.
pub(super) fn waits(
    chain: &Labelled,
    start: &SparseVector,
    hits: &[u64],
    deadlines: &Deadlines,
    limits: &Limits,
) -> Result<Option<Vec<Time>>, LimitError> {
    let marks = Vec::from_iter(BTreeSet::from_iter(hits.iter().copied()));
    let (states, most) =
        (chain.len() as f64 * marks.iter().map(|&mark| mark as f64).sum::<f64>(), marks.last().copied().unwrap_or(0));
    let is_large = states > SMALL_WAITS
        || marks.len() > 1 && is_slow_in_fractions(marks.len() as u64, [chain].into_iter(), deadlines);
    if !is_large || most < 2 || marks[0] == 0 || chain.len() as f64 * most as f64 > MOST_RENEWALS {
        return Ok(None);
    }
    let leg = Leg::of_chain(chain.clone(), start.clone(), marks.clone(), None);
    let times = from_curves(&[leg], deadlines, &limits.with_work_at_most(limits.work / 2))?;
    Ok(times.map(|times| hits.iter().map(|hits| times[marks.partition_point(|mark| mark < hits)].clone()).collect()))
}
