//! The questions that count from now, from many short trials.

use super::Simulation;
use super::long_run::too_rare;
use super::tally::{Tallies, Tally};
use crate::Number;
use crate::odds::collector::Copies;
use crate::odds::horizon::{Horizon, RunOf};
use crate::odds::pattern::Pattern;
use crate::odds::query::Query;
use crate::odds::race::Racetrack;
use crate::odds::{HIT, OddsError, Race, Time};
use crate::randomiser::{Sampler, Symbol};

/// A trial that was cut off before the thing that it waited for.
const CUT_OFF: u64 = u64::MAX;

/// Starting a game counts as this many deals, unless deals are slow or the start is slower.
pub(in crate::odds) const NEW_GAME_COST: u64 = 40;

/// With fewer trials than this, the intervals can't be trusted.
const FEWEST_TRIALS: f64 = 60.0;

/// The most deals of one game that are held in memory.
const LONGEST_RECORDED: u64 = 20_000_000;

/// Deals from now on, for as long as the trial may last.
type Deals<'a> = &'a mut dyn Iterator<Item = Symbol>;

pub(in crate::odds) struct SimulatedHorizon<'a> {
    pub query: &'a Query<'a>,
    simulation: Simulation<'a>,
    /// What comes before now. `None` for a new game.
    seen: Option<&'a [Symbol]>,
}

impl<'a> SimulatedHorizon<'a> {
    pub fn new(query: &'a Query<'a>, simulation: Simulation<'a>, seen: Option<&'a [Symbol]>) -> Self {
        let model = if seen.is_some() { &query.opening } else { simulation.model };
        Self { query, simulation: Simulation { model, ..simulation }, seen }
    }

    /// Runs trials of up to `horizon` deals each.
    fn tallies(&self, horizon: u64, trial: impl Fn(Deals) -> u64 + Sync) -> Result<Tallies, OddsError> {
        let is_stationary = self.seen.is_some() && !self.query.from_start;
        let streams = self.simulation.run(|sampler| match is_stationary {
            true => self.stationary_trials(sampler, horizon, &trial),
            false => self.opening_trials(sampler, horizon, &trial),
        });
        Some(Tallies(streams?))
            .filter(|tallies| tallies.len() >= FEWEST_TRIALS || self.seen.is_none())
            .ok_or_else(|| too_rare(&self.simulation, "what was given"))
    }

    fn opening_trials(
        &self,
        sampler: &mut Sampler,
        horizon: u64,
        trial: &impl Fn(Deals) -> u64,
    ) -> Result<Tally, OddsError> {
        let (mut tally, mut spent, mut failure) = (Tally::default(), 0, None);
        let model = self.simulation.model;
        let opening = (model.about.opening_deals as u64).max(NEW_GAME_COST.min(model.affordable(2_000, 0) as u64));
        while spent < self.simulation.length.div_ceil(2) && failure.is_none() {
            sampler.new_game();
            spent += opening;
            let mut deals = std::iter::from_fn(|| {
                spent += 1;
                sampler.deal().map_err(|error| failure = Some(error)).ok()
            });
            if self.seen.unwrap_or_default().iter().all(|&seen| deals.next() == Some(seen)) {
                tally.add(trial(&mut deals.take(horizon.try_into().unwrap_or(usize::MAX))));
            }
        }
        failure.map_or(Ok(tally), |error| Err(error.into()))
    }

    /// Every appearance of what was seen starts a trial, even inside another: skipping those would bias them.
    fn stationary_trials(
        &self,
        sampler: &mut Sampler,
        horizon: u64,
        trial: &impl Fn(Deals) -> u64,
    ) -> Result<Tally, OddsError> {
        let seen = self.seen.unwrap_or_default();
        sampler.skip_about(self.simulation.warm_up())?;
        let searched = self.simulation.length.min(LONGEST_RECORDED) as usize;
        let recorded = searched + horizon.min(LONGEST_RECORDED) as usize;
        let game = (0..recorded).map(|_| sampler.deal().map(|symbol| symbol as u32)).collect::<Result<Vec<_>, _>>()?;
        let (watcher, mut matched) = (Pattern::new(seen.to_vec()), 0);
        let (mut tally, mut spent) = (Tally::default(), 0);
        for (place, &symbol) in game[..searched].iter().enumerate() {
            matched = watcher.extend(matched, symbol as Symbol);
            if matched == seen.len() && spent < 4 * searched {
                let deals =
                    game[place + 1..].iter().take(horizon.try_into().unwrap_or(usize::MAX)).inspect(|_| spent += 1);
                tally.add(trial(&mut deals.map(|&symbol| symbol as Symbol)));
            }
        }
        Ok(tally)
    }

    /// Trials that must each be able to last `deals`.
    pub(super) fn lasting(&self, deals: u64, trial: impl Fn(Deals) -> u64 + Sync) -> Result<Tallies, OddsError> {
        if deals > (10 * self.simulation.length).min(LONGEST_RECORDED) {
            return Err(OddsError::TooRare(format!(
                "{deals} deals are too many for each trial of a simulation (‹deals› allows more)"
            )));
        }
        self.tallies(deals, trial)
    }

    /// `is_over` is made anew for each trial, and is shown each deal.
    pub(super) fn time<F: FnMut(Symbol) -> bool>(&self, is_over: impl Fn() -> F + Sync) -> Result<Time, OddsError> {
        let waits = self.tallies(self.simulation.length, |deals| deals_until(deals, is_over()))?;
        if waits.max() == Some(CUT_OFF) {
            return Err(too_rare(&self.simulation, "what is waited for"));
        }
        Ok(waits.time(&self.query.question.deadlines()))
    }

    fn counter(&self, mut hits: u64) -> impl FnMut(Symbol) -> bool {
        move |symbol| {
            hits -= u64::from(self.query.view.kind(symbol) == HIT);
            hits == 0
        }
    }

    fn longest_runs(&self, run: RunOf, game: u64) -> Result<Tallies, OddsError> {
        self.lasting(game, |deals| {
            let (mut longest, mut length, mut latest) = (0, 0, None);
            for symbol in deals {
                length = match run {
                    RunOf::OneSymbol if latest.replace(symbol) == Some(symbol) => length + 1,
                    RunOf::OneSymbol => 1,
                    _ if (self.query.view.kind(symbol) == HIT) == (run == RunOf::Hits) => length + 1,
                    _ => 0,
                };
                longest = length.max(longest);
            }
            longest
        })
    }
}

fn deals_until(deals: Deals, mut is_over: impl FnMut(Symbol) -> bool) -> u64 {
    deals.zip(1..).find(|(symbol, _)| is_over(*symbol)).map_or(CUT_OFF, |(_, count)| count)
}

impl Horizon for SimulatedHorizon<'_> {
    fn no_hit(&self, lengths: &[u64]) -> Result<Vec<Number>, OddsError> {
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let horizon = longest.min(self.simulation.length);
        let waits = self.tallies(horizon, |deals| deals_until(deals, self.counter(1)))?;
        if longest > horizon && waits.max() == Some(CUT_OFF) {
            return Err(too_rare(&self.simulation, "a first hit"));
        }
        Ok(lengths.iter().map(|&length| waits.chance(|wait| wait > length)).collect())
    }

    fn wait(&self, hits: u64) -> Result<Time, OddsError> {
        self.time(|| {
            let (mut dealt, mut deals) = (0, 0);
            move |symbol| {
                (dealt, deals) = (dealt + u64::from(self.query.view.kind(symbol) == HIT), deals + 1);
                dealt + self.query.question.spark.map_or(0, |every| deals / every) >= hits
            }
        })
    }

    fn hits_within(&self, hits: u64, game: u64) -> Result<Number, OddsError> {
        Ok(self.lasting(game, |deals| deals_until(deals, self.counter(hits)))?.chance(|wait| wait <= game))
    }

    fn runs(&self, run: RunOf, lengths: &[u64], game: u64) -> Result<Vec<Number>, OddsError> {
        let longest = self.longest_runs(run, game)?;
        Ok(lengths.iter().map(|&length| longest.chance(|longest| longest >= length)).collect())
    }

    fn longest(&self, game: u64) -> Result<Number, OddsError> {
        Ok(self.longest_runs(RunOf::Misses, game)?.mean(|longest| longest as f64))
    }

    fn pattern(&self, pattern: &[Symbol]) -> Result<Time, OddsError> {
        let watcher = &Pattern::new(pattern.to_vec());
        self.time(|| {
            let mut matched = 0;
            move |symbol| watcher.advance(matched, symbol).inspect(|further| matched = *further).is_none()
        })
    }

    fn race(&self, track: &Racetrack) -> Result<Race, OddsError> {
        let is_over = |state: &mut usize, symbol| {
            *state = track.after(*state, track.kind(symbol));
            !track.finishers(*state).is_empty()
        };
        let time = self.time(|| {
            let mut state = 0;
            move |symbol| is_over(&mut state, symbol)
        })?;
        // The same seed deals the same trials as before. None of those was cut short, so none of these is.
        let ends = self.tallies(self.simulation.length, |deals| {
            let mut state = 0;
            deals_until(deals, |symbol| is_over(&mut state, symbol));
            state as u64
        })?;
        let first = (0..track.patterns).map(|own| ends.chance(|state| track.finishers(state as usize).contains(&own)));
        Ok(Race { first: first.collect(), time })
    }

    fn collect(&self, wanted: &[Copies]) -> Result<Time, OddsError> {
        let in_all: usize = wanted.iter().map(|&copies| usize::from(copies)).sum();
        self.time(|| {
            let (mut missing, mut left) = (wanted.to_vec(), in_all);
            move |symbol: Symbol| {
                if missing[symbol] > 0 {
                    (missing[symbol], left) = (missing[symbol] - 1, left - 1);
                }
                left == 0
            }
        })
    }
}
