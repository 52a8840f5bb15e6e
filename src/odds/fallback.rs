//! Decides what happens when a figure is too costly to solve: it is simulated, left out or refused. Also gathers the
//! notes that say so.

use indexmap::IndexSet;

use super::query::Query;
use super::{Count, Odds, OddsError, Simulation, Time};
use crate::exact::Method;
use crate::{LimitError, Limits};

/// Enough for one of each kind of figure.
const FEWEST_SIMULATIONS: u64 = 12;

pub(super) const IN_FLOATS: &str = "Solved in floating point, because its fractions are past the limits. The digits shown are within the proved error.";

pub(super) struct Fallback<'a> {
    simulation: Simulation<'a>,
    simulations_run: u64,
    must_be_exact: bool,
    notes: IndexSet<String>,
    omitted: Vec<(&'static str, String)>,
}

impl<'a> Fallback<'a> {
    /// `limits` are the caller's own: a simulation is bounded by its deals, not by the work that solving took.
    pub fn new(query: &Query<'a>, limits: &'a Limits) -> Self {
        let question = query.question;
        let simulation = Simulation::new(query.model, question.simulated_deals, question.seed, limits);
        Self {
            simulation,
            simulations_run: 0,
            must_be_exact: question.exact,
            notes: IndexSet::new(),
            omitted: Vec::new(),
        }
    }

    /// A simulation takes about a unit of work, so an answer may have as many as there are units, and always a few.
    pub fn next_simulation(&mut self) -> Result<Simulation<'a>, OddsError> {
        let work = self.simulation.limits.work;
        self.simulations_run += 1;
        if self.simulations_run > work.max(FEWEST_SIMULATIONS) {
            Err(LimitError::Work(work).into())
        } else {
            Ok(self.simulation)
        }
    }

    pub fn note(&mut self, note: String) {
        self.notes.insert(note);
    }

    /// A figure that nobody asked for by name. If it is out of reach, the rest is still answered.
    pub fn extra<T>(&mut self, figure: &'static str, attempt: Result<T, OddsError>) -> Result<Option<T>, OddsError> {
        match attempt {
            Ok(value) => Ok(Some(value)),
            Err(error) => {
                self.omitted.push((figure, error.out_of_reach().ok_or(error)?));
                Ok(None)
            }
        }
    }

    /// Runs `simulate` in place of an exact attempt that failed with `error`, if that is allowed and can help.
    pub fn simulate<T>(
        &mut self,
        subject: &str,
        error: OddsError,
        simulate: impl FnOnce(Simulation<'a>) -> Result<T, OddsError>,
    ) -> Result<T, OddsError> {
        let mut reason = error.out_of_reach().ok_or(error.clone())?;
        if matches!(error, OddsError::Limit(_))
            && let Some(cause) = self.simulation.model.rules.why_large()
        {
            reason = format!("{reason}; {cause}");
        }
        if self.must_be_exact {
            return Err(OddsError::TooRare(format!(
                "{subject} can't be exact: {reason}. Without ‹exact› it is solved in floats, or simulated"
            )));
        }
        let value = simulate(self.next_simulation()?).map_err(|failure| match failure {
            OddsError::TooRare(rare) => OddsError::TooRare(format!("{subject} can't be exact: {reason}. And {rare}")),
            failure => failure,
        })?;
        let (deals, seed) = (self.simulation.model.unit().count(self.simulation.deals()), self.simulation.seed);
        self.note(format!("Simulated {subject} ({deals}, seed {seed}; ± is the 95% interval), because {reason}."));
        if self.simulation.model.about.is_fixed {
            self.note("Every game deals the same, so the long-run intervals come from stretches of one long game, and `start` is that one game's.".into());
        }
        Ok(value)
    }

    pub fn finish(mut self, answer: Odds) -> Odds {
        let waits = answer.waits.iter().map(|(_, time)| time);
        let times: Vec<&Time> = waits.chain(answer.other_times().map(|(_, time)| time)).collect();
        let gap_quantiles = answer.gap.iter().flat_map(|gap| [gap.p50, gap.p95, gap.p99]);
        let counts: Vec<Count> =
            times.iter().flat_map(|time| [time.p50, time.p90, time.p99]).chain(gap_quantiles).collect();
        if counts.contains(&Count::Unknown) {
            self.omitted.push(("quantiles", "some are too far off to count, beyond 10^16 deals".into()));
        }
        let gap = answer.gap.iter().flat_map(|gap| [&gap.mean, &gap.variance]);
        let droughts = answer
            .droughts
            .iter()
            .flat_map(|row| [&row.start, &row.window].into_iter().chain(&row.after).chain(&row.given).chain(&row.game))
            .chain(gap);
        let streaks = answer.streak.odds.iter().flat_map(|row| [&row.window].into_iter().chain(&row.game));
        let times = times.iter().flat_map(|time| time.numbers());
        let numbers = droughts.chain(streaks).chain(times).chain(answer.hits.iter().map(|(_, chance)| chance));
        let numbers = numbers.chain(answer.value.iter().flat_map(super::Worth::numbers));
        let numbers = numbers.chain(answer.race.iter().flat_map(|race| &race.first));
        let shares = answer.shares.iter().flatten().filter(|_| answer.context.question.rates);
        let numbers = numbers.chain(shares.map(|(_, share)| share));
        let is_in_doubt = counts.iter().any(|count| matches!(count, Count::Estimated { .. }));
        let least = answer.rate.method().max(if is_in_doubt { Method::Numeric } else { Method::Exact });
        let method = numbers.map(crate::Number::method).fold(least, Method::max);
        if answer.rate.method() == Method::Numeric {
            self.note(IN_FLOATS.into());
        }
        Odds { method, notes: self.notes.into_iter().collect(), omitted: self.omitted, ..answer }
    }
}
