//! What a log's figures should be when its games are short.
//!
//! A long gap is less likely to fit inside a game than a short one, and a game's opening is unlike its long run. So
//! true logs of short games miss the long-run figures by many standard errors. This module simulates logs with the same
//! numbers and lengths of games, and takes each figure's mean and spread from those.

use rayon::prelude::*;

use super::Comparison;
use super::filter::ForwardFilter;
use super::following::Following;
use super::observed::Observed;
use super::standard_error::Average;
use crate::odds::{HIT, OddsError, ratio};
use crate::randomiser::{Dice, Model, Sampler, View};
use crate::{Limits, Number};

/// The deals of quick rules in all the logs, and the fewest and the most logs that they are shared among.
const DEALS: usize = 4_000_000;
const FEWEST_LOGS: u64 = 20;
const MOST_LOGS: u64 = 400;

/// The long-run figure is shown if the simulated one is within this many standard errors of it, and varies little more
/// than it predicts.
const HARMLESS_BIAS: f64 = 0.3;
const HARMLESS_SHORTFALL: f64 = 0.7;

/// To simulate a log that starts in mid-game, this many deals are skipped first, or up to twice as many.
const DEALS_BEFORE_JOINING: usize = 500;

pub(super) struct ShortGames {
    logs: Vec<Observed>,
    /// The share of the real log that each of these is as long as.
    share: f64,
}

/// How the games of the real log were dealt.
pub(super) struct GameLengths<'a> {
    pub model: &'a Model,
    pub following: &'a Following,
    /// Tells hits from misses.
    pub view: &'a View,
    pub from_start: bool,
    /// Of the first games.
    pub lengths: Vec<u64>,
    /// In all the games.
    pub deals: u64,
}

impl ShortGames {
    /// Whether cutting the log into games could bias it. Each game loses about one gap, which matters once that is near
    /// the standard error of the count of gaps, its square root.
    pub fn may_matter(games: u64, hits: u64) -> bool {
        games > 1 && (games as f64).powi(2) > HARMLESS_BIAS.powi(2) / 4.0 * hits as f64
    }

    pub fn deal(shape: &GameLengths, limits: &Limits) -> Result<Self, OddsError> {
        let is_followed = matches!(shape.following, Following::Whole(_));
        let affordable = if is_followed { DEALS } else { shape.model.affordable(DEALS, 1) } as u64;
        let (mut lengths, mut dealt) = (&shape.lengths[..0], 0);
        while let Some(length) = shape.lengths.get(lengths.len()).filter(|_| dealt <= affordable / FEWEST_LOGS) {
            (lengths, dealt) = (&shape.lengths[..=lengths.len()], dealt + length);
        }
        let log = |number| {
            limits.report("dealing games of the same length", number, None)?;
            shape.log(lengths, Dice::stream(0, number), limits)
        };
        let logs = (0..(affordable / dealt).clamp(FEWEST_LOGS, MOST_LOGS)).into_par_iter().map(log);
        Ok(Self { logs: logs.collect::<Result<_, _>>()?, share: dealt as f64 / shape.deals as f64 })
    }

    /// `None` if `long_run` is near enough, or the logs show nothing of this figure.
    pub fn corrected(&self, figure: Average, long_run: &Comparison) -> Option<Comparison> {
        let parts = Vec::from_iter(self.logs.iter().map(|log| log.parts(figure)));
        let Number::Simulated { estimate, low, high } = ratio(parts.iter().copied(), None) else { return None };
        let (logs, noise) = (parts.len() as f64, (high - estimate).max(estimate - low) / 2.0);
        let spread = noise * (logs * self.share).sqrt();
        let is_biased = (estimate - long_run.expected.approx()).abs() > (HARMLESS_BIAS * spread).max(3.0 * noise);
        let is_too_sure = long_run.standard_error.is_some_and(|error| error < HARMLESS_SHORTFALL * spread);
        let (expected, error) = match is_biased {
            true => (Number::Simulated { estimate, low, high }, spread.hypot(noise)),
            false => (long_run.expected.clone(), spread),
        };
        let corrected = Comparison::new(long_run.observed, expected, Some(error));
        (estimate.is_finite() && (is_biased || is_too_sure)).then_some(corrected)
    }
}

impl GameLengths<'_> {
    fn log(&self, lengths: &[u64], mut dice: Dice, limits: &Limits) -> Result<Observed, OddsError> {
        let mut log = Observed::default();
        if let Following::Whole(whole) = self.following {
            let mut filter = ForwardFilter::new(whole.filter.chain.clone(), &whole.beginning);
            for &length in lengths {
                filter.new_game();
                for _ in 0..length {
                    let place = filter.forecast().pick(dice.unit());
                    log.deal(self.view.kind(filter.forecast().choices[place].symbol) == HIT);
                    filter.advance(place);
                }
                log.end_game();
            }
            return Ok(log);
        }
        let mut sampler = Sampler::new(self.model, dice, limits);
        sampler.skip_about(if self.from_start { 1 } else { DEALS_BEFORE_JOINING as u64 })?;
        for &length in lengths {
            // Games that are joined anywhere are stretches of one long game, a little apart.
            if self.from_start {
                sampler.new_game()
            } else {
                sampler.skip_about(length.min(64))?
            }
            for _ in 0..length {
                log.deal(self.view.kind(sampler.deal()?) == HIT);
            }
            log.end_game();
        }
        Ok(log)
    }
}
