//! Guesses where repeated dealing is heading, by reduced rank extrapolation. Nothing here is trusted.
//!
//! It finds the mixture of the last few deals' changes that is smallest, and mixes the masses after them in the same way.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::CHUNK;

/// The changes that are mixed. In a prototype on a pool of 21, sixteen cut 135 deals to 93, and 24 to 89.
const WINDOW: std::ops::RangeInclusive<usize> = 4..=16;

/// While some mass still changes by a greater share than this, its past says little.
const STEADY: f64 = 0.1;

/// Successive changes are nearly parallel. This share of each product with itself keeps the mixture from fitting noise.
const RIDGE: f64 = 1e-12;

/// The most that one guess may raise or lower a mass by, and that all of them may raise it by.
const MOST_FACTOR: f64 = 2.0;
const MOST_GROWTH: f64 = 16.0;

pub(super) struct Extrapolation {
    window: usize,
    /// For each recent deal, the change in each state's mass as a share of that mass.
    changes: Vec<Vec<f32>>,
    /// The greatest change just before the last guess. Guessing stops for good unless it keeps falling.
    to_beat: f64,
    growth: f64,
}

impl Extrapolation {
    /// The changes take no more memory than the chain's steps, unless those are very few.
    pub fn new(steps_per_state: usize) -> Self {
        let window = (2 * steps_per_state).clamp(*WINDOW.start(), *WINDOW.end());
        Self { window, changes: Vec::new(), to_beat: STEADY, growth: 1.0 }
    }

    /// The operations for one state in one deal. There are none unless changes are being noted.
    pub fn cost(&self) -> f64 {
        if self.changes.is_empty() { 0.0 } else { self.window as f64 }
    }

    /// Notes a deal from `old` to `new`, whose `greatest` change is known, and now and then replaces `new` by a guess.
    ///
    /// Returns the greatest factor by which that raised a mass. A mass that is 0 stays so, and no other becomes 0.
    pub fn improve(&mut self, old: &[f64], new: &mut [f64], greatest: f64) -> f64 {
        if greatest > STEADY || self.to_beat == 0.0 {
            self.changes.clear();
            return 1.0;
        }
        let change = |(&old, &new): (&f64, &f64)| if old > 0.0 { ((new - old) / old) as f32 } else { 0.0 };
        self.changes.push(old.par_iter().zip(&*new).map(change).collect());
        if self.changes.len() < self.window {
            return 1.0;
        }
        let is_helping = greatest < self.to_beat && self.growth < MOST_GROWTH;
        let Some(undone) = is_helping.then(|| self.shares_to_undo(new.len())).flatten() else {
            self.to_beat = 0.0;
            return 1.0;
        };
        let guess = |(chunk, masses): (usize, &mut [f64])| {
            let mut greatest_factor = 1.0;
            for (mass, excess) in masses.iter_mut().zip(&(self.changes_in(chunk) * &undone)) {
                let factor = (1.0 - excess).clamp(1.0 / MOST_FACTOR, MOST_FACTOR);
                (*mass, greatest_factor) = (*mass * factor, factor.max(greatest_factor));
            }
            greatest_factor
        };
        let factor = new.par_chunks_mut(CHUNK).enumerate().map(guess).reduce(|| 1.0, f64::max);
        (self.to_beat, self.growth) = (greatest, self.growth * factor);
        self.changes.clear();
        factor
    }

    /// How much of each change the best mixture leaves out: the weight of the masses that came before it.
    fn shares_to_undo(&self, states: usize) -> Option<DVector<f64>> {
        let of_chunk = |chunk| {
            let changes = self.changes_in(chunk);
            changes.tr_mul(&changes)
        };
        // They are added in order, so that the sum doesn't depend on the number of threads.
        let chunks: Vec<DMatrix<f64>> = (0..states.div_ceil(CHUNK)).into_par_iter().map(of_chunk).collect();
        let mut products: DMatrix<f64> = chunks.into_iter().sum();
        products.set_diagonal(&(products.diagonal() * (1.0 + RIDGE)));
        let weights = products.cholesky()?.solve(&DVector::repeat(self.window, 1.0));
        let undone = DVector::from_fn(self.window, |deal, _| weights.rows(0, deal).sum() / weights.sum());
        undone.iter().all(|share| share.is_finite()).then_some(undone)
    }

    /// A row for each state of the chunk, and a column for each deal.
    fn changes_in(&self, chunk: usize) -> DMatrix<f64> {
        let states = CHUNK.min(self.changes[0].len() - chunk * CHUNK);
        DMatrix::from_fn(states, self.window, |state, deal| self.changes[deal][chunk * CHUNK + state].into())
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn a_guess_lands_near_the_limit_and_says_how_far_it_raised_a_mass() {
        let limits = [1.0, 1e-200, 0.0, 0.5];
        let after = |deals: i32| {
            let (slow, swinging) = (1e-4 * 0.95f64.powi(deals), 1e-4 * (-0.8f64).powi(deals));
            let offsets = [slow, -3.0 * slow + swinging, 0.0, swinging];
            Vec::from_iter(limits.iter().zip(offsets).map(|(limit, offset)| limit * (1.0 + offset)))
        };
        let mut extrapolation = Extrapolation::new(1);
        for deals in 0..3 {
            assert_eq!(extrapolation.improve(&after(deals), &mut after(deals + 1), 1e-3), 1.0);
        }
        let mut guess = after(4);
        let factor = extrapolation.improve(&after(3), &mut guess, 1e-3);
        assert_relative_eq!(&guess[..], &limits[..], epsilon = 0.0, max_relative = 1e-5);
        assert_relative_eq!(factor, guess[1] / after(4)[1]);
    }
}
