//! Turns the statistic into a p-value by ranking it among the model's own logs of the same shape.

use rayon::prelude::*;

use super::statistic::TestStatistic;
use super::{Scores, TestResult, wording};
use crate::evidence::filter::{Beginning, ForwardFilter};
use crate::randomiser::Dice;
use crate::{LimitError, Limits};

/// For a longer log the bound itself is the p-value: the counts are large, and dealing more such logs is slow.
pub(in crate::evidence) const LONGEST_CALIBRATED: u64 = 200_000;

/// Ranking stops at this many logs as odd as the real one (Besag and Clifford's sequential test).
pub(in crate::evidence) const ENOUGH_AS_ODD: usize = 40;
const MOST_LOGS: usize = 4_000;
const MOST_WORK: f64 = 3e9;
const WORK_PER_CHOICE: f64 = 8.0;

/// A log whose p-value bound is below this is odder than any that could be simulated, so it is not ranked.
const BEYOND_DOUBT: f64 = 1e-6;

/// Logs are dealt in this many lanes, however many threads there are, so the result is the same everywhere.
const LANES: u64 = 4;

/// A p-value for the scores that errs on the high side, and may pass 1.
pub(in crate::evidence) fn bound(scores: &Scores) -> f64 {
    TestStatistic::of(&scores.families(), true).bound
}

/// `games` has the length of each game, unless the log is too long to calibrate.
pub(in crate::evidence) fn calibrated(
    scores: &Scores,
    filter: &ForwardFilter,
    (beginning, games): (&Beginning, Option<&[u64]>),
    names: &[String],
    limits: &Limits,
) -> Result<TestResult, LimitError> {
    let statistic = TestStatistic::of(&scores.families(), true);
    let (bound, strongest) = (statistic.bound, wording::strongest(&statistic, Some(scores), names));
    let Some(games) = games.filter(|_| bound > BEYOND_DOUBT && bound.is_finite()) else {
        return Ok(TestResult { p_value: bound.min(1.0), strongest });
    };
    let lane = |lane| Lane {
        filter: ForwardFilter::new(filter.chain.clone(), beginning),
        scores: scores.clone(),
        dice: Dice::stream(seed(bound), lane),
        work: 0.0,
    };
    let mut lanes: Vec<Lane> = (0..LANES).map(lane).collect();
    let (mut dealt, mut as_odd) = (0, 0);
    let logs_each = (20_000 / games.iter().sum::<u64>()).clamp(1, 25);
    while dealt < MOST_LOGS && lanes.iter().map(|lane| lane.work + lane.filter.work).sum::<f64>() < MOST_WORK {
        limits.report("calibrating", dealt as u64, None)?;
        let bounds: Vec<f64> =
            lanes.par_iter_mut().flat_map_iter(|lane| (0..logs_each).map(|_| lane.bound(games))).collect();
        for other in bounds {
            dealt += 1;
            // Sums in another order may differ in the last digits, and a tie must count.
            as_odd += usize::from(other <= bound * (1.0 + 1e-9));
            if as_odd == ENOUGH_AS_ODD {
                return Ok(TestResult { p_value: as_odd as f64 / dealt as f64, strongest });
            }
        }
    }
    Ok(TestResult { p_value: ranked(as_odd, dealt, bound), strongest })
}

/// Seeding from the log keeps a check repeatable, while different logs don't share one sample's luck.
pub(in crate::evidence) fn seed(summary: f64) -> u64 {
    u64::from((summary as f32).to_bits())
}

/// The p-value of a log, when `as_odd` of `dealt` simulated logs were at least as odd. If none was, the `bound` may
/// give a smaller one.
pub(in crate::evidence) fn ranked(as_odd: usize, dealt: usize, bound: f64) -> f64 {
    let rank = (as_odd + 1) as f64 / (dealt + 1) as f64;
    if as_odd == 0 { rank.min(bound) } else { rank }
}

struct Lane {
    filter: ForwardFilter,
    scores: Scores,
    dice: Dice,
    work: f64,
}

impl Lane {
    /// Drawing each deal from its own forecast gives a log with exactly the model's distribution.
    fn bound(&mut self, games: &[u64]) -> f64 {
        self.scores.clear();
        for &length in games {
            self.filter.new_game();
            self.scores.new_game();
            for _ in 0..length {
                let forecast = self.filter.forecast();
                let place = forecast.pick(self.dice.unit());
                self.work += WORK_PER_CHOICE * (forecast.choices.len() + 2) as f64;
                self.scores.deal(forecast, place);
                self.filter.advance(place);
            }
        }
        let families = self.scores.families();
        self.work += 40.0 * families.iter().map(Vec::len).sum::<usize>() as f64;
        TestStatistic::of(&families, true).bound
    }
}
