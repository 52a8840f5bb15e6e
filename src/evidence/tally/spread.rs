//! How the counts of a model's symbols vary together.

use nalgebra::DMatrix;

use crate::chain::Labelled;
use crate::exact::{Approximate, WideFloat};
use crate::{LimitError, Limits, Meter};

/// Rounding leaves about 10^-15 of a share where the true variance is 0.
const NO_VARIANCE: f64 = 1e-10;

/// Counts over n deals have the mean n·`shares` and the covariance n·`covariance`, apart from what the ends of a game add.
pub(super) struct CountSpread {
    pub shares: Vec<f64>,
    /// `None` if deals are independent, so that it follows from the shares.
    pub covariance: Option<DMatrix<f64>>,
    /// The most that the two ends of one game can add to each count, or take from it.
    pub swings: Vec<f64>,
    /// The standard error of each share, if they were simulated.
    pub errors: Vec<f64>,
    /// Whether a count with no variance can never pass its swing.
    pub is_bounded: bool,
}

impl CountSpread {
    pub fn variance(&self, symbol: usize) -> f64 {
        let share = self.shares[symbol];
        let variance = self.covariance.as_ref().map_or(share * (1.0 - share), |all| all[(symbol, symbol)]);
        if variance > NO_VARIANCE * share { variance } else { 0.0 }
    }

    /// One for each closed class of `chain`, whose kinds are below `symbols`.
    ///
    /// With g for the excess of a symbol that is still to come from each state, a count less its mean is a martingale
    /// plus g at the first state less g at the last. The martingale's steps give the covariance.
    pub fn of_chain(chain: &Labelled, symbols: usize, limits: &Limits) -> Result<Vec<Self>, LimitError> {
        let (plain, chances, mut spreads) = (chain.unlabelled(), chain.in_floats::<f64>(), Vec::new());
        let classes = plain.closed_classes();
        let steps = chain.step_count();
        for class in &classes {
            let (stationary, mut shares) = (plain.stationary_float(class, limits)?, vec![0.0; symbols]);
            let flows = || {
                class.iter().zip(&stationary).flat_map(|(&from, share)| {
                    chances.row(from).iter().map(move |(step, chance)| (from, *step, share * chance))
                })
            };
            flows().for_each(|(_, step, flow)| shares[step.kind] += flow);
            let (zeros, is_bounded) = (vec![0.0; symbols], class.len() == chain.len());
            if chain.len() == 1 {
                return Ok(vec![Self { shares, covariance: None, swings: zeros.clone(), errors: zeros, is_bounded }]);
            }
            Meter::new(limits).charge(
                2.0 * (steps + symbols) as f64 * (symbols as f64).powi(2),
                "finding the covariance",
                0,
            )?;
            let mut stop = vec![false; chain.len()];
            classes.iter().filter(|&other| other != class).flatten().for_each(|&state| stop[state] = true);
            // Stopping at the commonest state keeps the sums short, and so the cancellation small.
            stop[class
                .iter()
                .zip(&stationary)
                .max_by(|one, other| one.1.total_cmp(other.1))
                .map_or(0, |(state, _)| *state)] = true;
            let to_come = |counts: &dyn Fn(usize) -> bool| -> Result<Vec<f64>, LimitError> {
                let chance = |state: usize| {
                    chances
                        .row(state)
                        .iter()
                        .filter(|(step, _)| !stop[state] && counts(step.kind))
                        .map(|(_, chance)| chance)
                        .sum::<f64>()
                };
                let rewards = Vec::from_iter(
                    (0..chain.len())
                        .map(|state| Approximate { value: WideFloat::from_f64(chance(state).abs()), error: 0.0 }),
                );
                Ok(plain.totals_from_wide(&rewards, &stop, limits)?.iter().map(|total| total.value.to_f64()).collect())
            };
            let (deals, mut excess) = (to_come(&|_| true)?, DMatrix::zeros(symbols, chain.len()));
            for symbol in 0..symbols {
                for (state, count) in to_come(&|kind| kind == symbol)?.into_iter().enumerate() {
                    excess[(symbol, state)] = count - shares[symbol] * deals[state];
                }
            }
            let mut covariance = DMatrix::zeros(symbols, symbols);
            for (from, step, flow) in flows() {
                let mut surprise =
                    excess.column(step.next) - excess.column(from) - nalgebra::DVector::from_column_slice(&shares);
                surprise[step.kind] += 1.0;
                covariance.ger(flow, &surprise, &surprise, 1.0);
            }
            let swings = excess.row_iter().map(|own| own.max() - own.min()).collect();
            spreads.push(Self { shares, covariance: Some(covariance), swings, errors: zeros, is_bounded });
        }
        Ok(spreads)
    }

    /// From simulated `tallies` of so many `deals` each. They are too few to show a covariance, so each count stands alone.
    pub fn of_samples(tallies: &[Vec<u64>], deals: f64) -> Self {
        let (runs, symbols) = (tallies.len() as f64, tallies[0].len());
        let mean = |symbol: usize| tallies.iter().map(|tally| tally[symbol] as f64).sum::<f64>() / runs;
        let means = Vec::from_iter((0..symbols).map(mean));
        // The half allows for a symbol that is too rare to have come at all.
        let variance = |symbol: usize| {
            (0.5 + tallies.iter().map(|tally| (tally[symbol] as f64 - means[symbol]).powi(2)).sum::<f64>())
                / (runs - 1.0)
        };
        let variances = nalgebra::DVector::from_fn(symbols, |symbol, _| variance(symbol));
        Self {
            shares: means.iter().map(|mean| mean.max(0.5 / runs) / deals).collect(),
            errors: variances.iter().map(|variance| (variance / runs).sqrt() / deals).collect(),
            covariance: Some(DMatrix::from_diagonal(&(variances / deals))),
            swings: vec![0.0; symbols],
            is_bounded: false,
        }
    }
}
