//! From a log to a model: a chain by counting its steps, or the likeliest value of a parameter.

mod counted;
mod families;
mod long_run;
mod orders;
mod parameter;

pub(crate) use counted::{Counter, FittedChain, HIGHEST_ORDER};
pub(super) use families::{FittedFamily, families};
pub(crate) use parameter::{FittedParameter, Observations, fit_parameter};

/// The normal quantile for a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// An estimate with its 95% interval.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Estimate {
    pub approx: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval for a `share` of so many `trials`.
    fn of_share(share: f64, trials: f64) -> Self {
        let pull = Z * Z / trials;
        let (middle, reach) = (share + pull / 2.0, (pull * (share * (1.0 - share) + pull / 4.0)).sqrt());
        let end = |end: f64| end / (1.0 + pull);
        Self { approx: share, low: end(middle - reach).clamp(0.0, share), high: end(middle + reach).clamp(share, 1.0) }
    }
}
