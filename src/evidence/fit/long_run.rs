//! The long run of a counted chain, with intervals by the delta method.

use nalgebra::{DMatrix, RowDVector};

use super::Estimate;
use crate::chain::Chain;
use crate::{LimitError, Limits, Meter};

/// `None` if it has several closed classes.
pub(super) fn estimated(
    chain: &Chain,
    counts: &[Vec<u64>],
    limits: &Limits,
) -> Result<Option<Vec<Estimate>>, LimitError> {
    let ([class], size) = (&chain.closed_classes()[..], chain.len()) else { return Ok(None) };
    let mut shares = vec![0.0; size];
    class.iter().zip(chain.stationary_float(class, limits)?).for_each(|(&state, share)| shares[state] = share.min(1.0));
    Meter::new(limits).charge(4.0 * (size as f64).powi(3), "estimating the long run", 0)?;

    // A step that was never seen may still be possible, so the spread is that of a chain with one more step from each state,
    // shared among them all. A row that was assumed has no spread.
    let totals = Vec::from_iter(counts.iter().map(|row| row.iter().sum::<u64>() as f64));
    let smooth = DMatrix::from_fn(size, size, |from, to| match totals[from] {
        0.0 => f64::from(from == to),
        total => (counts[from][to] as f64 + 1.0 / size as f64) / (total + 1.0),
    });
    // With J for a matrix of ones, G = (I − P + J)^−1 has the stationary distribution as the sums of its columns. A small change
    // E in P moves that by π·E·G.
    let Some(inverse) = (DMatrix::identity(size, size) - &smooth).add_scalar(1.0).try_inverse() else {
        return Ok(None);
    };
    let centre = inverse.row_sum();
    let spread = &smooth * inverse.component_mul(&inverse) - (&smooth * &inverse).map(|mean| mean * mean);
    let weight = |_, from: usize| if totals[from] > 0.0 { centre[from].powi(2) / totals[from] } else { 0.0 };
    let variances = RowDVector::from_fn(size, weight) * spread;

    let estimate = |state: usize| {
        let (share, smoothed) = (shares[state], centre[state].clamp(0.0, 1.0));
        let trials = if variances[state] > 1e-30 {
            (smoothed * (1.0 - smoothed) / variances[state]).max(1e-3)
        } else {
            f64::INFINITY
        };
        let [own, other] = [share, smoothed].map(|share| Estimate::of_share(share, trials));
        Estimate { approx: share, low: own.low.min(other.low), high: own.high.max(other.high) }
    };
    Ok(Some((0..size).map(estimate).collect()))
}
