//! Counts of whole numbers from independent streams, and the estimates that they give.

use std::collections::BTreeMap;

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::Number;
use crate::odds::sums::first_where;
use crate::odds::{Count, Deadlines, Level, Time};

/// Student's t for 95%, with 63 degrees of freedom.
const REACH: f64 = 2.0;

/// With no event in n trials, the chance is below about this many in n.
pub(super) const UNSEEN_EVENTS: f64 = 3.7;

/// Values below this are counted in an array.
const SMALL: u64 = 1024;

/// How often each value came up in one stream.
#[derive(Default)]
pub(crate) struct Tally {
    small: Vec<u64>,
    large: BTreeMap<u64, u64>,
}

impl Tally {
    pub fn add(&mut self, value: u64) {
        if value >= SMALL {
            *self.large.entry(value).or_default() += 1;
            return;
        }
        if self.small.len() <= value as usize {
            self.small.resize(value as usize + 1, 0);
        }
        self.small[value as usize] += 1;
    }

    /// The values that came up, in increasing order, each with its count.
    pub fn counts(&self) -> impl Iterator<Item = (u64, u64)> {
        let small = (0..).zip(self.small.iter().copied()).filter(|(_, count)| *count > 0);
        small.chain(self.large.iter().map(|(&value, &count)| (value, count)))
    }

    /// The sum of `score` over every time that a value came up.
    pub fn sum(&self, score: impl Fn(u64) -> f64) -> f64 {
        self.counts().map(|(value, count)| count as f64 * score(value)).sum()
    }

    pub fn len(&self) -> f64 {
        self.sum(|_| 1.0)
    }
}

/// One tally for each stream.
pub(in crate::odds) struct Tallies(pub Vec<Tally>);

impl Tallies {
    pub fn len(&self) -> f64 {
        self.0.iter().map(Tally::len).sum()
    }

    pub fn max(&self) -> Option<u64> {
        self.0.iter().flat_map(Tally::counts).map(|(value, _)| value).max()
    }

    pub fn mean(&self, score: impl Fn(u64) -> f64) -> Number {
        ratio(self.0.iter().map(|tally| (tally.sum(&score), tally.len())), None)
    }

    pub fn chance(&self, event: impl Fn(u64) -> bool) -> Number {
        ratio(self.0.iter().map(|tally| (tally.sum(|value| f64::from(event(value))), tally.len())), Some(self.len()))
    }

    /// The spread of the values about their mean.
    pub fn variance(&self) -> Number {
        let mean = self.mean(|value| value as f64).approx();
        self.mean(|value| (value as f64 - mean).powi(2))
    }

    /// The values as waits, none of which was cut off.
    pub fn time(&self, deadlines: &Deadlines) -> Time {
        let quantile =
            |level: &Level| if *level < Level::CERTAIN { self.quantile(level.chance()) } else { Count::Unknown };
        let quantiles: Vec<Count> = deadlines.levels().iter().map(quantile).collect();
        let chances = deadlines.deals().into_iter().map(|deals| self.chance(|wait| wait <= deals)).collect();
        Time {
            mean: Some(self.mean(|wait| wait as f64)),
            variance: Some(self.variance()),
            ..Time::new(deadlines, &quantiles, Count::Unknown, chances)
        }
    }

    /// The smallest value that a share `level` don't exceed. Its interval holds the values that might be that.
    pub fn quantile(&self, level: f64) -> Count {
        let largest = self.max().unwrap_or(0);
        let first =
            |part: fn(&Number) -> f64| first_where(largest, |most| part(&self.chance(|value| value <= most)) >= level);
        let value = first(Number::approx);
        let low = first(|chance| chance.interval().1).min(value);
        // Even the largest value seen is an upper end only if enough trials show how rarely it is passed.
        let has_end = self.chance(|_| true).interval().0 >= level;
        let high = if has_end { first(|chance| chance.interval().0).max(value) } else { u64::MAX };
        if value == u64::MAX { Count::Unknown } else { Count::Estimated { value, low, high } }
    }
}

fn student(streams: f64) -> f64 {
    let few = StudentsT::new(0.0, 1.0, streams - 1.0).ok().filter(|_| streams < super::STREAMS as f64);
    few.map_or(REACH, |spread| spread.inverse_cdf(0.975))
}

/// The ratio of the streams' totals, with its interval. A chance also gives its number of independent `trials`.
///
/// Streams that all agree prove nothing of rare events, so a chance's interval is never narrower than its trials allow.
pub(crate) fn ratio(streams: impl Iterator<Item = (f64, f64)> + Clone, trials: Option<f64>) -> Number {
    let (top, bottom, count) =
        streams.clone().fold((0.0, 0.0, 0.0), |sum, (top, bottom)| (sum.0 + top, sum.1 + bottom, sum.2 + 1.0));
    let estimate = top / bottom;
    let scatter: f64 = streams.map(|(top, bottom)| (top - estimate * bottom).powi(2)).sum();
    let reach = student(count) * (scatter * count / (count - 1.0)).sqrt() / bottom
        + trials.map_or(0.0, |trials| UNSEEN_EVENTS / trials);
    let ceiling = if trials.is_some() { 1.0 } else { f64::INFINITY };
    Number::Simulated { estimate, low: (estimate - reach).max(0.0), high: (estimate + reach).min(ceiling) }
}
