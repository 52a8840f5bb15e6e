//! The chance of no hit in k deals, from every place at once, for k = 0, 1, 2 and so on.

use rayon::prelude::*;

use super::long_run::sum_rounding;
use super::{CHUNK, LongRunShares, Lookahead, MOST_LANES, PackedChain, PackedStep, ROUNDING};
use crate::{LimitError, Meter};

/// The operations for one step, beside one for each lane.
const PASS_COST: f64 = 4.0;

/// Dealing stops once the later chances can add no more than this to a wait's variance, as a share of the shares' error.
const TAIL: f64 = 0.1;

/// Doubles are not trusted below this, and every chance may be off by as much.
const UNDERFLOW: f64 = 1e-290;

/// The chances of no hit in k deals, for each k up to the last that was needed.
pub(crate) struct Misses {
    /// From a random late moment. They share the error of the [`LongRunShares`].
    pub window: Vec<f64>,
    /// From a new game.
    pub start: Vec<f64>,
    /// The most that rounding has changed any of them by, as a share of it.
    pub rounding: f64,
    /// The same for underflow, as an amount.
    pub underflow: f64,
    /// At least the mean wait for a hit from any place, and at least the last k.
    pub patience: f64,
}

impl Misses {
    /// A bound on the sum of (2k + 1) times the chance, over every k from the last on.
    ///
    /// Each stretch of as many deals as the last k multiplies a chance by at most the greatest of all places.
    pub fn tail(&self, last_chance: f64) -> f64 {
        4.0 * self.patience.powi(2) * last_chance
    }
}

/// How far the chances are needed.
pub(crate) struct Needed {
    pub deals: u64,
    /// As far as this too, or until a new game is all but sure to have had a hit.
    pub deadline: u64,
    /// And until they are this small.
    pub chance: f64,
    /// The longest run of misses from any place, if there is one.
    pub longest: Option<u64>,
}

impl PackedChain {
    /// A hit must be possible in the long run.
    pub fn misses(&self, long_run: &LongRunShares, needed: &Needed, meter: &mut Meter) -> Result<Misses, LimitError> {
        match self.lanes {
            1 => self.misses_in::<1>(long_run, needed, meter),
            _ => self.misses_in::<MOST_LANES>(long_run, needed, meter),
        }
    }

    fn misses_in<const LANES: usize>(
        &self,
        long_run: &LongRunShares,
        needed: &Needed,
        meter: &mut Meter,
    ) -> Result<Misses, LimitError> {
        let per_deal: usize = self.layers.iter().map(|layer| 2 * layer.widest_row() + 4).sum();
        // The shares sum to 1 only within the rounding of one such sum.
        let in_sums = 2.0 * sum_rounding(self.len()) + (2 * self.start.len() + 4) as f64 * ROUNDING;
        let chances_of_a_miss = Vec::from_iter(self.labels.iter().map(|label| {
            std::array::from_fn::<_, LANES, _>(|lane| if label.turn.hits >> lane & 1 == 1 { 0.0 } else { label.chance })
        }));
        let add = |sum: &mut LaneChances<LANES>, step: &PackedStep, there: &LaneChances<LANES>| {
            let (chances, onward) = (&chances_of_a_miss[step.label as usize], &self.label(step).turn.lanes);
            for lane in 0..LANES {
                sum.0[lane] += chances[lane] * there.0[usize::from(onward[lane]) % LANES];
            }
        };
        let mut lookahead = Lookahead::new(self, PASS_COST + LANES as f64, "dealing droughts");
        let mut chances =
            vec![LaneChances(std::array::from_fn(|lane| f64::from(u8::from(lane < self.lanes)))); self.len()];
        let mut misses =
            Misses { window: vec![1.0], start: vec![1.0], rounding: 0.0, underflow: UNDERFLOW, patience: 0.0 };
        let mut is_tail_small = false;
        for deals in 1.. {
            let next = match lookahead.pass(&chances, add, meter) {
                // The chances that are still wanted are below the last one, which is tiny.
                Err(LimitError::Work(_)) if is_tail_small => break,
                next => next?,
            };
            std::mem::swap(&mut chances, next);
            let (window, greatest) = weighted_and_greatest(&chances, &long_run.shares);
            let start = self.start.iter().map(|&((state, lane), chance)| chance * chances[state].0[lane]).sum();
            let window = window / self.lanes as f64;
            misses.window.push(window);
            misses.start.push(start);
            misses.rounding = 1.01 * (in_sums + deals as f64 * per_deal as f64 * ROUNDING);
            let by_decay = deals as f64 / (1.0 - greatest * (1.0 + misses.rounding)).max(0.0);
            misses.patience = needed.longest.map_or(by_decay, |longest| by_decay.min(deals.max(longest + 1) as f64));
            let last = window.max(start);
            is_tail_small = misses.tail(last) <= TAIL * long_run.error;
            let is_far_enough =
                deals >= needed.deals && (deals >= needed.deadline || start < ROUNDING) && last <= needed.chance;
            if is_tail_small && (is_far_enough || last < UNDERFLOW) {
                break;
            }
        }
        Ok(misses)
    }
}

/// A chance for each lane. The unused ones stay 0.
#[derive(Clone, Copy)]
struct LaneChances<const COUNT: usize>([f64; COUNT]);

impl<const COUNT: usize> Default for LaneChances<COUNT> {
    fn default() -> Self {
        Self([0.0; COUNT])
    }
}

/// The sum of the chances, each times its state's share, and the greatest chance.
fn weighted_and_greatest<const LANES: usize>(chances: &[LaneChances<LANES>], shares: &[f64]) -> (f64, f64) {
    let of_chunk = |(chances, shares): (&[LaneChances<LANES>], &[f64])| {
        let weighted = chances.iter().zip(shares).map(|(lanes, share)| share * lanes.0.iter().sum::<f64>());
        (weighted.sum(), chances.iter().flat_map(|lanes| lanes.0).fold(0.0, f64::max))
    };
    let chunks: Vec<(f64, f64)> = chances.par_chunks(CHUNK).zip(shares.par_chunks(CHUNK)).map(of_chunk).collect();
    chunks.into_iter().fold((0.0, 0.0), |(sum, greatest), chunk| (sum + chunk.0, greatest.max(chunk.1)))
}
