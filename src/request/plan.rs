//! `plan`.

use super::error::invalid;
use super::load::load_models;
use super::odds::deals_to_plot;
use super::{Answer, Job, LoadOptions, RequestError};
use crate::odds::{Deadlines, Level, Plan};
use crate::randomiser::{Model, split_repeat};
use crate::report::plot;

/// The deals that several waits take, one after another.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlanRequest {
    /// Each step as `MODEL` or `MODEL*COPIES`, with the model as [`load_model`](super::load_model) takes it.
    pub steps: Vec<String>,
    /// How to load them. Each setting goes to the models that take it.
    pub load: LoadOptions,
    /// One for each step, with `-` for its default; or one for each step that has no default; or one for every
    /// step that deals it.
    pub targets: Vec<String>,
    /// The deals after which a hit is given: one number for all steps, or one for each, with 0 for none.
    pub sparks: Vec<u64>,
    /// Asks for the chance of each milestone within so many deals.
    pub within: Vec<u64>,
    /// Asks for the deals needed to be so sure of each milestone.
    pub sure: Vec<Level>,
    /// Gives every fraction in full, and refuses rather than round or simulate.
    pub exact: bool,
    /// The seed of a simulation, if one is needed.
    pub seed: u64,
    /// The length of each step's simulation, if one is needed.
    pub simulated_deals: Option<u64>,
}

impl PlanRequest {
    /// The usual figures of these steps, each for its model's own target.
    pub fn new(steps: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { steps: steps.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let (specs, hits): (Vec<String>, Vec<u64>) =
            self.steps.iter().map(|step| parted(step)).collect::<Result<_, _>>()?;
        let models = self.targeted(load_models(&specs, &self.load, job.files, job.limits)?)?;
        let sparks = match self.sparks[..] {
            [] => vec![0; models.len()],
            [every] => vec![every; models.len()],
            _ if self.sparks.len() == models.len() => self.sparks.clone(),
            _ => {
                return Err(RequestError::in_setting(
                    "‹spark›",
                    "give one number, or one for each step with 0 for none",
                ));
            }
        };
        let step = |((model, hits), spark): ((Model, u64), u64)| (model, hits, (spark > 0).then_some(spark));
        let plan = Plan {
            steps: models.into_iter().zip(hits).zip(sparks).map(step).collect(),
            deadlines: Deadlines { within: self.within.clone(), sure: self.sure.clone(), ..Deadlines::default() },
            exact: self.exact,
            seed: self.seed,
            simulated_deals: self.simulated_deals,
        };
        let answer = plan.odds(job.limits)?;
        let mut plot = None;
        if job.wants_plot {
            let deadlines = Deadlines::for_plot(deals_to_plot([&answer.total], job.limits));
            plot = Some(plot::plan(&Plan { deadlines, exact: false, ..plan }.odds(job.limits)?));
        }
        Ok((answer.into(), plot))
    }

    fn targeted(&self, models: Vec<Model>) -> Result<Vec<Model>, RequestError> {
        let those = |has: &dyn Fn(&Model) -> bool| Vec::from_iter((0..models.len()).filter(|&step| has(&models[step])));
        let lacking = those(&|model| model.target(None).is_err());
        let steps = match &self.targets[..] {
            [] => Vec::new(),
            targets if targets.len() == models.len() => those(&|_| true),
            targets if targets.len() == lacking.len() => lacking,
            [only] => those(&|model| model.symbol_set(only).is_ok()),
            _ => return Err(RequestError::in_setting("‹target›", "give it once for each step, with - for a default")),
        };
        if steps.is_empty() && !self.targets.is_empty() {
            return Err(RequestError::in_setting("‹target›", format!("no step deals '{}'", self.targets[0])));
        }
        let mut models = models;
        for (step, target) in steps.into_iter().zip(self.targets.iter().cycle()) {
            if !matches!(target.trim(), "" | "-") {
                let model = models[step].clone().with_target(target);
                models[step] = model.map_err(|cause| RequestError::Invalid(format!("step {}: {cause}", step + 1)))?;
            }
        }
        Ok(models)
    }
}

/// A step's model and its copies.
fn parted(step: &str) -> Result<(String, u64), RequestError> {
    let (spec, copies) = split_repeat(step.trim());
    let has_bad_count = spec.rsplit_once('*').is_some_and(|(_, rest)| !rest.contains([')', ']']));
    if has_bad_count || copies == 0 {
        return invalid(format!("in the step '{step}', the copies must be a whole number from 1 up"));
    }
    Ok((spec.into(), copies as u64))
}
