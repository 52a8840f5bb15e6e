//! The part of `chain` that asks how long arriving takes, and what it costs.

use super::error::{first_given, invalid};
use super::odds::deals_to_plot;
use super::{ChainRequest, Job, RequestError};
use crate::LimitError;
use crate::chain::{ChainQuery, NamedChain, Prices};
use crate::odds::{Deadlines, Priced, Trip};
use crate::report::plot::{self, Plot};
use crate::report::{Output, TripReport};

/// JSON has the time unasked for a chain of up to this many transitions, if it takes no more than one unit of work.
const MOST_STEPS_UNASKED: usize = 20_000;

impl ChainRequest {
    pub(super) fn trip(
        &self,
        named: &NamedChain,
        query: &ChainQuery,
        job: &Job,
    ) -> Result<(TripReport, Option<Plot>), RequestError> {
        let deadlines = Deadlines {
            within: self.within.clone(),
            sure: self.sure.clone(),
            may_lack_quantiles: !self.within.is_empty() && self.sure.is_empty() && !job.wants_plot,
            ..Deadlines::default()
        };
        let wants_plot = job.wants_plot && !self.plots_forecast(job);
        let asked = [
            ("‹within›", !self.within.is_empty()),
            ("‹sure›", !self.sure.is_empty()),
            ("‹cost›", self.cost.is_some()),
            ("‹plot›", wants_plot),
        ];
        match first_given(&asked) {
            _ if !self.budgets.is_empty() && self.cost.is_none() => {
                return invalid("‹budget› needs a ‹cost› to spend it on");
            }
            Some(mark) if query.to.is_none() => {
                return invalid(format!("{mark} is about arriving; say where with ‹to›"));
            }
            Some(mark) if query.from_all => return invalid(format!("{mark} needs one start, so not ‹from=all›")),
            _ => {}
        }
        let Some(ends) = &query.to else { return Ok(Default::default()) };
        for &steps in &self.within {
            job.limits.allow_k(steps)?;
        }
        let trip = Trip::new(named.chain(), &query.start, ends);
        let failure = |cause| RequestError::Chain { chain: self.source.clone(), cause, floats_may_help: false };
        let time = if deadlines.is_asked() || wants_plot {
            Some(trip.time(&deadlines, self.exact, job.limits).map_err(failure)?)
        } else if (job.output == Output::Json || self.cost.is_some())
            && named.chain().step_count() <= MOST_STEPS_UNASKED
        {
            match trip.time(&deadlines, false, &job.limits.with_work_at_most(1)) {
                Err(LimitError::Cancelled) => return Err(LimitError::Cancelled.into()),
                time => time.ok(),
            }
        } else {
            None
        };
        let cost = match (&self.cost, &named.prices) {
            (None, _) => None,
            (Some(_), None) => {
                return invalid("‹cost› needs a list of steps with that column, or a .drn or .tra file with rewards");
            }
            (Some(name), Some(Prices { steps, prices })) => {
                let cost =
                    Priced::new(&trip, steps, prices).cost(&deadlines.levels(), &self.budgets, self.exact, job.limits);
                Some((name.clone(), cost.map_err(failure)?))
            }
        };
        if let Some(reason) =
            cost.as_ref().and_then(|(_, cost)| cost.spread.as_ref().err()).filter(|_| !self.budgets.is_empty())
        {
            return invalid(format!("the chance of keeping to ‹budget› can't be worked out, because {reason}"));
        }
        let mut plot = None;
        if wants_plot {
            let curve = trip
                .time(&Deadlines::for_plot(deals_to_plot(&time, job.limits)), false, job.limits)
                .map_err(failure)?;
            let title = format!("{}, from {} to {}", self.source, query.start_name, query.to_name);
            plot = Some(plot::done_by(&title, "steps", &[(String::new(), &curve)]));
        }
        Ok((TripReport { deadlines, time, cost, in_full: self.exact }, plot))
    }
}
