//! The part of `chain` that asks where it will be over time, and how soon it settles.

use super::error::invalid;
use super::{ChainRequest, Job, RequestError};
use crate::chain::{ChainQuery, NamedChain};
use crate::exact::{Fraction, from_rational};
use crate::odds::{forecast, kemeny, mixing_time};
use crate::report::ForecastReport;
use crate::report::plot::{self, Plot};

/// The most chances in a forecast.
const MOST_CHANCES: usize = 1_000_000;

/// A plot of one number of steps shows about so many on the way there.
const POINTS: u64 = 100;

impl ChainRequest {
    pub(super) fn asks_to_forecast(&self) -> bool {
        !self.forecast.is_empty() || self.mixing.is_some() || self.kemeny
    }

    /// Whether a plot is of the states' chances, and not of arriving.
    pub(super) fn plots_forecast(&self, job: &Job) -> bool {
        job.wants_plot && (!self.forecast.is_empty() || self.steps.is_some() && self.to.is_none())
    }

    pub(super) fn outlook(
        &self,
        named: &NamedChain,
        query: &ChainQuery,
        job: &Job,
    ) -> Result<(ForecastReport, Option<Plot>), RequestError> {
        let (chain, limits) = (named.chain(), &job.limits.for_answer(!self.exact));
        let failure = |cause| RequestError::Chain {
            chain: self.source.clone(),
            cause,
            floats_may_help: !self.float && !self.forecast.is_empty(),
        };
        let rows = |steps: &[u64], in_floats: bool| {
            let cause = match steps.len().saturating_mul(chain.len()) {
                _ if query.from_all => "a forecast needs one start, so not ‹from=all›".into(),
                chances if chances > MOST_CHANCES => format!(
                    "a forecast of {chances} chances is past the limit of {MOST_CHANCES}; ask for fewer ‹steps›"
                ),
                _ => {
                    return Ok(Vec::from_iter(
                        steps
                            .iter()
                            .copied()
                            .zip(forecast(chain, &query.start, steps, in_floats, limits).map_err(failure)?),
                    ));
                }
            };
            invalid(cause)
        };
        let steps = Vec::from_iter(std::collections::BTreeSet::from_iter(self.forecast.iter().copied()));
        let mut report = ForecastReport {
            start: query.start_name.clone(),
            names: named.names().into(),
            in_full: self.exact,
            ..ForecastReport::default()
        };
        if !steps.is_empty() {
            report.rows = rows(&steps, self.float)?;
        }
        if let Some(distance) = &self.mixing {
            let exactly = from_rational(distance);
            if exactly <= Fraction::ZERO || exactly >= Fraction::ONE {
                return Err(RequestError::in_setting("‹mixing›", "it is a distance between 0 and 1, such as 0.01"));
            }
            report.mixing = Some((exactly.to_f64().value(), mixing_time(chain, &exactly, limits).map_err(failure)?));
        }
        if self.kemeny {
            let [class] = &chain.closed_classes()[..] else {
                return invalid("‹kemeny› needs one long run, and this chain can be caught in several sets of states");
            };
            report.kemeny =
                Some((kemeny(chain, class, self.float, limits).map_err(failure)?, class.len() == chain.len()));
        }
        let mut plot = None;
        if self.plots_forecast(job) {
            let last = self.steps.unwrap_or(0);
            let on_the_way = Vec::from_iter((0..last).step_by(last.div_ceil(POINTS).max(1) as usize).chain([last]));
            let drawn = if steps.is_empty() { rows(&on_the_way, true)? } else { report.rows.clone() };
            plot = Some(plot::forecast(&format!("{}, from {}", self.source, query.start_name), named.names(), &drawn));
        }
        Ok((report, plot))
    }
}
