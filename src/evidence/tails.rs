//! Tail chances that err on the high side for small counts, where the bell curve errs on the low.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal};
use statrs::function::erf::erfc;
use statrs::function::gamma::{gamma_lr, gamma_ur};

/// Above this mean a Poisson count is normal for every purpose here.
const LARGE_COUNT: f64 = 1e6;

/// The chance that a normal value is at least `z` standard deviations from its mean.
pub(super) fn two_sided(z: f64) -> f64 {
    erfc(z.abs() / std::f64::consts::SQRT_2)
}

/// The `z` at which [`two_sided`] is `p`.
pub(super) fn z_of(p: f64) -> f64 {
    -Normal::standard().inverse_cdf((p / 2.0).clamp(1e-300, 0.5))
}

/// The squared z that is as unlikely as an `excess` in a sum with this `variance` and steps of at most 1.
///
/// This is the exponent of Bennett's and Freedman's bounds: the sum is taken to be as skewed as it can be.
pub(super) fn squared_z(excess: f64, variance: f64) -> f64 {
    if excess <= 0.0 { 0.0 } else { 2.0 * ((variance + excess) * (excess / variance).ln_1p() - excess) }
}

pub(super) fn chi_squared(value: f64, freedom: f64) -> f64 {
    if value > 0.0 && freedom > 0.0 { gamma_ur(freedom / 2.0, value / 2.0) } else { 1.0 }
}

/// The chances of at most and of at least `observed`, for a count whose events come in clumps, as overlapping windows
/// do.
///
/// The count is scaled to a Poisson one with the same relative error. Clumps of uneven size stretch the upper tail, so
/// there the gamma distribution is used if its tail is the heavier.
pub(super) fn clumped(observed: f64, expected: f64, standard_error: f64) -> (f64, f64) {
    let mean = (expected / standard_error).powi(2);
    if !(f64::MIN_POSITIVE..=LARGE_COUNT).contains(&mean) || observed < 0.0 {
        let tail = two_sided((observed - expected) / standard_error) / 2.0;
        return if observed < expected { (tail, 1.0 - tail) } else { (1.0 - tail, tail) };
    }
    let count = (mean * observed / expected).min(1e3 * LARGE_COUNT);
    (gamma_ur(count + 1.0, mean), if count > 0.0 { gamma_lr(count, mean).max(gamma_ur(mean, count)) } else { 1.0 })
}

/// The binomial chance of at most `most` successes, and the chance of at least `least`.
pub(super) fn binomial_tails([least, most]: [u64; 2], chance: f64, trials: u64) -> (f64, f64) {
    let binomial = Binomial::new(chance.clamp(0.0, 1.0), trials).expect("it is a chance");
    (binomial.cdf(most), least.checked_sub(1).map_or(1.0, |fewer| binomial.sf(fewer)))
}
