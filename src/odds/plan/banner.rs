//! A plan's steps, gathered by the banner that they are pulled on.
//!
//! A banner keeps its counters while others are pulled on, and no banner affects another. So the deals up to any
//! milestone are a sum of independent waits, one for each banner, in whatever order the steps came.

use super::Plan;
use crate::odds::OddsError;
use crate::randomiser::{Model, Symbol};

/// All the steps that are done on one game of one model.
pub(super) struct Banner<'a> {
    pub model: &'a Model,
    /// The place of its first step in the plan.
    pub first_step: usize,
    /// What each of its hits waits for, in order.
    pub targets: Vec<&'a [Symbol]>,
    pub spark: Option<u64>,
}

impl Banner<'_> {
    pub fn has_one_target(&self) -> bool {
        self.targets
            .windows(2)
            .all(|pair| pair[0].len() == pair[1].len() && pair[0].iter().all(|one| pair[1].contains(one)))
    }
}

pub(super) struct Schedule<'a> {
    pub banners: Vec<Banner<'a>>,
    /// Each step's banner.
    pub of_step: Vec<usize>,
    /// For each milestone, its banner and the hits there so far.
    pub milestones: Vec<(usize, u64)>,
}

impl<'a> Schedule<'a> {
    /// `targets` has one for each step.
    pub fn of(plan: &'a Plan, targets: &'a [Vec<Symbol>]) -> Result<Self, OddsError> {
        let mut schedule = Self { banners: Vec::new(), of_step: Vec::new(), milestones: Vec::new() };
        for (step, ((model, hits, spark), target)) in plan.steps.iter().zip(targets).enumerate() {
            let known = schedule.banners.iter().rposition(|banner| model.carries_on(banner.model));
            let place = known.unwrap_or_else(|| {
                schedule.banners.push(Banner { model, first_step: step, targets: Vec::new(), spark: *spark });
                schedule.banners.len() - 1
            });
            let banner = &mut schedule.banners[place];
            for _ in 0..*hits {
                banner.targets.push(target);
                schedule.milestones.push((place, banner.targets.len() as u64));
            }
            if banner.spark != *spark || spark.is_some() && !banner.has_one_target() {
                let first = banner.first_step + 1;
                let cause = format!(
                    "it carries on from step {first}, so with a ‹spark› both need the same one, and the same target"
                );
                return Err(plan.at_step(step, cause));
            }
            schedule.of_step.push(place);
        }
        Ok(schedule)
    }

    /// Cuts the plan wherever it returns to an earlier banner, so that each stretch is a plain sequence of different
    /// banners.
    pub fn stretches(&self) -> Vec<BannerSequence> {
        let (mut stretches, mut so_far) = (Vec::<BannerSequence>::new(), Vec::<(usize, u64)>::new());
        for &(banner, hits) in &self.milestones {
            let goes_back = so_far.iter().rev().skip(1).any(|&(earlier, _)| earlier == banner);
            so_far.retain(|&(earlier, _)| earlier != banner);
            so_far.push((banner, hits));
            let milestones = if goes_back { 0 } else { stretches.pop().map_or(0, |open| open.milestones) };
            stretches.push(BannerSequence { legs: so_far.clone(), milestones: milestones + 1 });
        }
        stretches
    }
}

/// Banners to be done in turn, whose last hits are some of the plan's milestones.
pub(super) struct BannerSequence {
    /// Each banner with its hits.
    pub legs: Vec<(usize, u64)>,
    /// How many of the last hits are milestones that no earlier stretch has.
    pub milestones: usize,
}
