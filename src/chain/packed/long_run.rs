//! The share of time in each state, by dealing until it stops changing, with a proved bound on each share's error.
//!
//! All the mass begins on one much-visited state z, the *hub*. After n deals it is x, and one more deal changes no
//! entry by more than a share ρ of itself. Let π be the truth, r = x/π, and H the sum of the masses before x. In the
//! chain that runs backwards, a step from any state but z raises H/π by r on average, and changes r by at most ρr.
//! Summing both up to the first visit to z gives |r − r(z)| ≤ ρ·H(z)/π(z), which is the share ρ·H(z)/x(z) of r(z).
//!
//! It is enough that H/π rises by r or more. So x may be replaced by any guess that is at most g times x in every entry,
//! if H is multiplied by g.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::extrapolation::Extrapolation;
use super::{BLOCK, CHUNK, Layer, Lengths, PackedChain, ROUNDING};
use crate::{LimitError, Meter};

/// The relative error at which dealing stops, and the greatest that is of any use if rounding allows no better.
const AIM: f64 = 1e-7;
const WORST: f64 = 1e-4;

/// The share of the mass that sits out each deal, so that a periodic chain settles too. It changes no long-run share.
const IDLE: f64 = 1.0 / 16.0;

/// The most deals in the walk that looks for the hub.
const LONGEST_WALK: usize = 8_000_000;

/// The operations for one step, in a pass and in that walk.
const PASS_COST: f64 = 4.0;
const WALK_COST: f64 = 100.0;

/// No product below this is trusted, since it is near to underflowing.
const SMALLEST: f64 = 1e-290;

pub(crate) struct LongRunShares {
    /// For each state, all its lanes together; they have equal parts. It is 0 just for the states that are left for good.
    pub shares: Vec<f64>,
    /// The most that a share is off by, as a share of itself.
    pub error: f64,
    pub hub: usize,
    /// From each place to the hub's first lane.
    pub to_hub: Lengths,
}

impl PackedChain {
    /// `Err` inside says why this method can't solve the chain.
    pub fn long_run(&self, meter: &mut Meter) -> Result<Result<LongRunShares, &'static str>, LimitError> {
        let hub = self.most_visited(meter)?;
        let mut goal = vec![0; self.len()];
        goal[hub] = 1;
        // If every place leads to one, there is a single long run. Steps only permute the lanes, so it is even in them.
        let to_hub = self.distances(&goal, None, meter)?;
        if to_hub.greatest(|_| self.all_lanes()).is_none() {
            return Ok(Err("that needs every game to settle into one long run, in which alike symbols trade places"));
        }
        let (rounding, least_share) = (self.rounding_in_a_deal(), SMALLEST / self.least_chance_of_a_deal());
        let (mut shares, mut at_hub) = (vec![0.0; self.len()], 0.0);
        shares[hub] = 1.0;
        let mut room = ([(); 2].map(|()| Half::new(self)), Vec::new());
        let steps: usize = self.layers.iter().map(|layer| layer.steps.len()).sum();
        let (mut deals, mut extrapolation) = (0, Extrapolation::new(steps / self.len()));
        loop {
            deals += 1;
            self.deal(&shares, &mut room, deals, meter)?;
            let dealt = &mut room.0[0].dealt;
            let Change { greatest, least_held } = Change::between(&shares, dealt);
            let drift = (greatest + rounding) * at_hub / shares[hub];
            // Twice, since the sum that the shares are divided by is off by as much. The rest covers second-order terms.
            let error = 2.01 * drift + sum_rounding(self.len()) + deals as f64 * rounding;
            if deals > 1 && (error <= AIM || greatest <= rounding) {
                if error > WORST || least_held < least_share {
                    return Ok(Err("its chances are too small for doubles"));
                }
                let sum: f64 = shares.chunks(CHUNK).map(|chunk| chunk.iter().sum::<f64>()).sum();
                shares.iter_mut().for_each(|share| *share /= sum);
                return Ok(Ok(LongRunShares { shares, error, hub, to_hub }));
            }
            meter.charge(extrapolation.cost() * self.len() as f64, "dealing until the long run", deals)?;
            at_hub = (at_hub + shares[hub]) * extrapolation.improve(&shares, dealt, greatest);
            std::mem::swap(&mut shares, dealt);
        }
    }

    /// By a seeded walk. A rare state loosens the bound, and one that is left for good makes the method give up.
    fn most_visited(&self, meter: &mut Meter) -> Result<usize, LimitError> {
        let (mut dice, mut visits) = (Xoshiro256PlusPlus::seed_from_u64(0), vec![0u32; self.len()]);
        let (length, mut state) = (LONGEST_WALK.min(20 * self.len() + 1_000), self.start[0].0.0);
        for deal in 0..length {
            for layer in &self.layers {
                let (row, mut left) = (layer.row(state), dice.random::<f64>());
                meter.spend(WALK_COST + row.len() as f64, "walking", deal, length)?;
                let is_drawn = |step: &&_| {
                    left -= self.label(step).chance;
                    left < 0.0
                };
                let step = row.iter().find(is_drawn).unwrap_or(&row[0]);
                state = step.next as usize;
                if !self.label(step).turn.is_silent {
                    break;
                }
            }
            visits[state] += u32::from(deal >= length / 4);
        }
        Ok((0..self.len()).max_by_key(|&state| visits[state]).unwrap_or(state))
    }

    /// Leaves `shares` after one more deal in the first of the `halves`. `mass` is room for one layer.
    fn deal(
        &self,
        shares: &[f64],
        (halves, mass): &mut ([Half; 2], Vec<f64>),
        deals: u64,
        meter: &mut Meter,
    ) -> Result<(), LimitError> {
        for (depth, layer) in self.layers.iter().enumerate() {
            meter.charge(PASS_COST * layer.steps.len() as f64, "dealing until the long run", deals)?;
            let deeper = self.layers.get(depth + 1).map_or(0, |layer| layer.ends.len());

            let mass_here = if depth == 0 { shares } else { &*mass };
            halves.par_iter_mut().enumerate().for_each(|(place, half)| {
                if depth == 0 {
                    half.dealt.fill(0.0);
                }
                half.silent.clear();
                half.silent.resize(deeper, 0.0);
                // They take turns, since the states that still hold mass are not spread evenly.
                for first in (0..layer.ends.len()).step_by(BLOCK).filter(|first| first / CHUNK % 2 == place) {
                    half.spread(self, layer, first..layer.ends.len().min(first + BLOCK), mass_here);
                }
            });
            let [first, second] = &mut *halves;
            first.silent.par_iter_mut().zip(&second.silent).for_each(|(sum, other)| *sum += other);
            std::mem::swap(mass, &mut first.silent);
        }
        let [first, second] = halves;
        let parts = first.dealt.par_iter_mut().zip(&second.dealt).zip(shares);
        parts.for_each(|((sum, other), old)| *sum = (1.0 - IDLE) * (*sum + other) + IDLE * old);
        Ok(())
    }

    /// The most that [`Self::deal`] is off by in one entry, as a share of it. Nothing is subtracted, so errors only add.
    fn rounding_in_a_deal(&self) -> f64 {
        let (mut dealt, mut roundings) = (vec![0u32; self.len()], 8);
        for (depth, layer) in self.layers.iter().enumerate() {
            let mut silent = vec![0u32; self.layers.get(depth + 1).map_or(0, |layer| layer.ends.len())];
            for step in &layer.steps {
                let entrances = if self.label(step).turn.is_silent { &mut silent } else { &mut dealt };
                entrances[step.next as usize] = entrances[step.next as usize].saturating_add(1);
            }
            roundings += layer.widest_row() + 5 + silent.into_iter().max().unwrap_or(0) as usize;
        }
        (roundings + dealt.into_iter().max().unwrap_or(0) as usize) as f64 * ROUNDING
    }

    fn least_chance_of_a_deal(&self) -> f64 {
        let least = self.labels.iter().map(|label| label.chance).fold(1.0, f64::min);
        least.powi(self.layers.len() as i32)
    }
}

/// The relative error of a sum over `count` states that is made chunk by chunk.
pub(super) fn sum_rounding(count: usize) -> f64 {
    (CHUNK.min(count) + count / CHUNK + 2 * super::MOST_LANES) as f64 * ROUNDING
}

/// What half of the states send on. There are always two, so that the sums don't depend on the number of threads.
struct Half {
    dealt: Vec<f64>,
    silent: Vec<f64>,
}

impl Half {
    fn new(chain: &PackedChain) -> Self {
        Self { dealt: vec![0.0; chain.len()], silent: Vec::new() }
    }

    fn spread(&mut self, chain: &PackedChain, layer: &Layer, states: std::ops::Range<usize>, mass: &[f64]) {
        if mass[states.clone()].iter().all(|&mass| mass == 0.0) {
            return;
        }
        chain.fetch(layer.steps_of(&states), [&self.dealt, &self.silent]);
        let onward = [&mut self.dealt[..], &mut self.silent[..]];
        for state in states.filter(|&state| mass[state] > 0.0) {
            for step in layer.row(state) {
                let label = chain.label(step);
                onward[usize::from(label.turn.is_silent)][step.next as usize] += mass[state] * label.chance;
            }
        }
    }
}

struct Change {
    /// Relative to the old entry, and so infinite while the mass still reaches new states.
    greatest: f64,
    /// The least old entry that is not 0.
    least_held: f64,
}

impl Change {
    fn between(old: &[f64], new: &[f64]) -> Self {
        let held = old.par_iter().zip(new).filter(|(old, new)| **old > 0.0 || **new > 0.0);
        held.map(|(&old, &new)| Self { greatest: (new - old).abs() / old, least_held: old }).reduce(
            || Self { greatest: 0.0, least_held: 1.0 },
            |a, b| Self { greatest: a.greatest.max(b.greatest), least_held: a.least_held.min(b.least_held) },
        )
    }
}
