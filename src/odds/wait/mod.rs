//! The number of deals until something happens.
//!
//! Every question is a randomiser's chain run beside a small automaton until the automaton accepts.
//! A [`Wait`] is that product, and knows nothing else of the question.

mod chances;
mod floats;
mod forest;
mod quantile;
mod rounded;
mod series;
mod totals;

use std::sync::OnceLock;

use dashu_int::UBig;

pub(crate) use chances::{Detail, LONGEST_SHOWN};
pub(super) use floats::Floats;
pub(super) use series::Series;

use forest::Forest;

use super::{Count, Deadlines, Level, Mass, Time};
use crate::chain::{Chain, Components, Labelled, components};
use crate::exact::Approximate;
use crate::{LimitError, Limits};

/// The absorbing state in which the wait is over.
const DONE: usize = 0;

/// The units of work for quantiles that nobody asked for.
const WORK_FOR_SPARE_QUANTILES: u64 = 2;

pub(crate) struct Wait {
    chain: Chain,
    /// It sums to 1, and has nothing on [`DONE`].
    start: Mass,
    /// Whether each state can reach [`DONE`].
    can_finish: Vec<bool>,
    parts: Components,
    forest: Option<Forest>,
    /// See [`Self::remaining`].
    remaining: OnceLock<Vec<Approximate>>,
}

impl Wait {
    /// Waits for the first deal of a kind.
    pub fn for_kind(source: &Labelled, start: &Mass, wanted: usize, limits: &Limits) -> Result<Self, LimitError> {
        Self::new(source, start, |_, kind| (kind != wanted).then_some(0), limits)
    }

    /// `automaton` takes its memory, at first 0, and a deal's kind. It gives a new memory, or `None` to accept.
    pub fn new(
        source: &Labelled,
        start: &Mass,
        automaton: impl Fn(u64, usize) -> Option<u64>,
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        // Only the step that ends the wait shows anything, so lumping forgets all else that the source told apart.
        let watch = |memory, kind| automaton(memory, kind).map_or((2, None), |memory| (1, Some(memory)));
        let reach = &limits.for_floats();
        let (mut product, mut start) = match start {
            Mass::Exact(start) => {
                source.product(start, 0, watch, reach).map(|(chain, start)| (chain, Mass::Exact(start)))
            }
            Mass::Float(start) => {
                source.product(start, 0, watch, reach).map(|(chain, start)| (chain, Mass::Float(start)))
            }
        }
        .map_err(|error| if let LimitError::States(_) = error { LimitError::States(limits.states) } else { error })?;
        if limits.allow_states(product.len() - 1).is_ok() {
            let (lumped, block_of) = product.lumped();
            (product, start) = (lumped, start.moved(|state| block_of[state]));
        }
        let chain = product.unlabelled();
        let parts = components(chain.len(), |state| chain.successors(state));
        let mut can_finish = vec![false; chain.len()];
        for part in parts.iter() {
            let finishes =
                part.iter().any(|&state| state == DONE || chain.successors(state).any(|next| can_finish[next]));
            for &state in part.iter() {
                can_finish[state] = finishes;
            }
        }
        let wait = Self { chain, start, can_finish, parts, forest: None, remaining: OnceLock::new() };
        Ok(Self { forest: Forest::of(&wait), ..wait })
    }

    /// The mean, the variance, the quantiles and the worst case, and what `deadlines` ask.
    pub fn time(&self, deadlines: &Deadlines, detail: Detail, limits: &Limits) -> Result<Time, LimitError> {
        let (levels, max) = (deadlines.levels(), Count::bound(self.longest()));
        let uncertain =
            Vec::from_iter(levels.iter().filter(|level| **level < Level::CERTAIN).map(|level| level.fraction()));
        let mut found = match deadlines.may_lack_quantiles {
            true => match self.quantiles(&uncertain, &limits.with_work_at_most(WORK_FOR_SPARE_QUANTILES)) {
                Err(LimitError::Work(_)) => vec![Count::Unknown; uncertain.len()],
                found => found?,
            },
            false => self.quantiles(&uncertain, limits)?,
        }
        .into_iter();
        let quantile = |level: &Level| if *level < Level::CERTAIN { found.next().unwrap_or(max) } else { max };
        let quantiles: Vec<Count> = levels.iter().map(quantile).collect();
        let chances = match deadlines.is_for_plot {
            true => self.roughly_done_within(&deadlines.deals(), limits)?,
            false => self.done_within_each(&deadlines.deals(), detail, limits)?,
        };
        let (mean, variance) = self.spread(detail, limits)?;
        Ok(Time { mean, variance, ever: self.ever(limits)?, ..Time::new(deadlines, &quantiles, max, chances) })
    }

    /// The longest possible wait, or `None` if it has no bound.
    pub fn longest(&self) -> Option<u64> {
        let mut longest = vec![0; self.chain.len()];
        for part in self.parts.iter().filter(|part| *part != [DONE]) {
            if self.is_cycle(part) {
                return None;
            }
            longest[part[0]] = 1 + self.chain.successors(part[0]).map(|next| longest[next]).max()?;
        }
        self.start.states().into_iter().map(|state| longest[state]).max()
    }

    /// A bound on the order of the recurrence that the chances of still waiting obey.
    ///
    /// States that no cycle leads to are empty after a few steps, and add only that many to the order.
    pub fn order_bound(&self) -> usize {
        let mut depth: Vec<Option<usize>> = vec![Some(1); self.chain.len()];
        for part in self.parts.iter().rev() {
            let here = depth[part[0]].filter(|_| !self.is_cycle(part));
            for &state in part {
                depth[state] = here;
                for next in self.chain.successors(state) {
                    depth[next] = here.zip(depth[next]).map(|(here, there)| there.max(here + 1));
                }
            }
        }
        let waiting = &depth[DONE + 1..];
        waiting.iter().filter(|depth| depth.is_none()).count() + waiting.iter().flatten().max().unwrap_or(&0)
    }

    /// A denominator for every chance of a step.
    pub fn common_denominator(&self) -> UBig {
        self.chain.common_denominator()
    }

    fn is_cycle(&self, part: &[usize]) -> bool {
        part.len() > 1 || self.chain.successors(part[0]).any(|next| next == part[0])
    }

    fn fan_out(&self) -> f64 {
        self.chain.step_count() as f64 / self.chain.len() as f64
    }
}
