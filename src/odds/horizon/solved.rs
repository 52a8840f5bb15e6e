//! The questions that count from now, answered from a chain.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::game::RunsInGame;

use super::posterior::{Belief, posterior};
use crate::Number;
use crate::odds::collector::Copies;
use crate::odds::pattern::Pattern;
use crate::odds::query::Query;
use crate::odds::race::Racetrack;
use crate::odds::spark::Sparked;
use crate::odds::wait::{Detail, Wait};
use crate::odds::{HIT, MISS, Mass, OddsError, Race, Time, collector, coupons, plan};
use crate::randomiser::{Explored, Model, Symbol, View, explore, explore_to_solve};

/// The run lengths that are worked on at once. Each may use all the work that is left.
const SIDE_BY_SIDE: usize = 2;

/// A model with no memory may still be written with this many states, before they are lumped.
const FEW_STATES: usize = 200;

/// A way of answering questions about the next deals.
pub(in crate::odds) trait Horizon {
    /// The chance of no hit in each number of deals.
    fn no_hit(&self, lengths: &[u64]) -> Result<Vec<Number>, OddsError>;
    /// The wait for so many hits.
    fn wait(&self, hits: u64) -> Result<Time, OddsError>;
    /// The chance of so many hits in a game.
    fn hits_within(&self, hits: u64, game: u64) -> Result<Number, OddsError>;
    /// The chance of a run of each length, somewhere in a game.
    fn runs(&self, run: RunOf, lengths: &[u64], game: u64) -> Result<Vec<Number>, OddsError>;
    /// The mean of the longest run of misses in a game.
    fn longest(&self, game: u64) -> Result<Number, OddsError>;
    fn pattern(&self, pattern: &[Symbol]) -> Result<Time, OddsError>;
    fn race(&self, track: &Racetrack) -> Result<Race, OddsError>;
    /// The wait for so many copies of each symbol.
    fn collect(&self, wanted: &[Copies]) -> Result<Time, OddsError>;
}

/// What a run is made of.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::odds) enum RunOf {
    Misses,
    Hits,
    OneSymbol,
}

pub(super) struct SolvedHorizon<'a> {
    query: &'a Query<'a>,
    /// Hits and misses. Its one start is now.
    explored: &'a Explored,
    /// As [`Belief::error`], for that start.
    error: f64,
    is_new_game: bool,
    /// The wait for one hit, which most answers need twice.
    first_wait: OnceLock<Arc<Wait>>,
}

impl<'a> SolvedHorizon<'a> {
    /// `explored` must begin with a new game.
    pub fn from_new_game(query: &'a Query<'a>, explored: &'a Explored) -> Self {
        Self { query, explored, error: 0.0, is_new_game: true, first_wait: OnceLock::new() }
    }

    /// `explored` must come from [`Self::explore_now`].
    pub fn from_now(query: &'a Query<'a>, (explored, error): &'a (Explored, f64)) -> Self {
        Self { query, explored, error: *error, is_new_game: false, first_wait: OnceLock::new() }
    }

    /// The chain of hits and misses that begins after what was seen, and the error of its start.
    pub fn explore_now(query: &Query) -> Result<(Explored, f64), OddsError> {
        let from = posterior(query, &query.view_naming(query.seen.iter().copied()))?;
        Ok((explore_to_solve(query.model, &query.view, &[from.mixture], query.limits)?, from.error))
    }

    /// The waits for each number of `hits`, if they are better found together.
    pub fn waits(&self, hits: &[u64]) -> Result<Option<Vec<Time>>, OddsError> {
        let Query { question, detail, limits, .. } = self.query;
        if question.spark.is_some() || *detail == Detail::Exact || self.error > 0.0 {
            return Ok(None);
        }
        Ok(plan::waits(&self.explored.chain, &self.explored.starts[0], hits, &question.deadlines(), limits)?)
    }

    /// The states now, keeping apart the symbols in `named`.
    fn now_naming(&self, named: impl IntoIterator<Item = Symbol>) -> Result<Belief, OddsError> {
        if self.is_new_game {
            return Ok(Belief { mixture: self.query.model.rules.start(), error: 0.0 });
        }
        posterior(self.query, &self.query.view_naming(named.into_iter().chain(self.query.seen.iter().copied())))
    }

    fn explore_marked(&self, model: &Model) -> Result<Explored, OddsError> {
        Ok(explore(model, &collector::view(), &[model.rules.start()], self.query.limits)?.lumped())
    }

    fn wait_for(&self, hits: u64) -> Result<Arc<Wait>, OddsError> {
        if let (1, Some(known)) = (hits, self.first_wait.get()) {
            return Ok(known.clone());
        }
        self.query.limits.for_floats().allow_states(hits.try_into().unwrap_or(usize::MAX))?;
        let count = |so_far: u64, kind| Some(so_far + u64::from(kind == HIT)).filter(|&so_far| so_far < hits);
        let start = Mass::within(&self.explored.starts[0], self.error);
        let wait = Arc::new(Wait::new(&self.explored.chain, &start, count, self.query.limits)?);
        Ok(if hits == 1 { self.first_wait.get_or_init(|| wait).clone() } else { wait })
    }

    fn time(&self, wait: &Wait) -> Result<Time, OddsError> {
        Ok(wait.time(&self.query.question.deadlines(), self.query.detail, self.query.limits)?)
    }

    /// `None` unless every deal is alike and can be any of `wanted`.
    fn collect_without_memory(&self, now: &Belief, wanted: &[Symbol]) -> Result<Option<Time>, OddsError> {
        let Query { model, limits, question, detail, .. } = self.query;
        let (view, few) = (self.query.view_naming(wanted.iter().copied()), limits.with_states_at_most(FEW_STATES));
        let explored = explore(model, &view, std::slice::from_ref(&now.mixture), &few)?.lumped();
        let (chain, kinds) = (&explored.chain, BTreeSet::from_iter(wanted.iter().map(|&symbol| view.kind(symbol))));
        let weights = kinds.into_iter().map(|kind| chain.steps_of(0, kind).next().map(|(_, weight)| weight.clone()));
        let Some(weights) =
            weights.collect::<Option<Vec<_>>>().filter(|weights| chain.len() == 1 && !weights.is_empty())
        else {
            return Ok(None);
        };
        Ok(Some(coupons::of_exclusive(&weights, chain.total(0), &question.deadlines(), *detail, limits)?))
    }

    fn game<'e>(&self, explored: &'e Explored, error: f64, kind: usize, deals: u64) -> RunsInGame<'e> {
        let is_unasked = kind == MISS && !self.query.question.asks_for_droughts();
        RunsInGame { chain: &explored.chain, now: &explored.starts[0], error, kind, deals, is_unasked }
    }
}

impl Horizon for SolvedHorizon<'_> {
    fn no_hit(&self, lengths: &[u64]) -> Result<Vec<Number>, OddsError> {
        Ok(self.wait_for(1)?.waiting(lengths, self.query.detail, self.query.limits)?)
    }

    fn wait(&self, hits: u64) -> Result<Time, OddsError> {
        let Query { question, detail, limits, .. } = self.query;
        let Some(every) = question.spark else { return self.time(&*self.wait_for(hits)?) };
        Belief::require_exact(self.error)?;
        let sparked = Sparked { chain: &self.explored.chain, start: &self.explored.starts[0], hits, every };
        Ok(sparked.time(&question.deadlines(), *detail, limits)?)
    }

    fn hits_within(&self, hits: u64, game: u64) -> Result<Number, OddsError> {
        if hits > game {
            return Ok(Number::from_fraction(&0u8.into()));
        }
        Ok(self.wait_for(hits)?.done_within(game, self.query.detail, self.query.limits)?)
    }

    fn runs(&self, run: RunOf, lengths: &[u64], game: u64) -> Result<Vec<Number>, OddsError> {
        let repeats;
        // k equal symbols are k − 1 repeats.
        let (game, shortfall) = match run {
            RunOf::Misses => (self.game(self.explored, self.error, MISS, game), 0),
            RunOf::Hits => (self.game(self.explored, self.error, HIT, game), 0),
            RunOf::OneSymbol => {
                let model = self.query.model;
                let now = self.now_naming(0..model.symbols().len())?;
                repeats = self.explore_marked(&collector::repeats(model, &now.mixture))?;
                (self.game(&repeats, now.error, HIT, game), 1)
            }
        };
        let mut chances = Vec::new();
        for lengths in lengths.chunks(SIDE_BY_SIDE) {
            let detail = self.query.detail;
            for chance in self
                .query
                .limits
                .side_by_side(lengths, |length, limits| game.has_run(length - shortfall, detail, limits))
            {
                chances.push(chance?);
            }
        }
        Ok(chances)
    }

    fn longest(&self, game: u64) -> Result<Number, OddsError> {
        Ok(self.game(self.explored, self.error, MISS, game).mean_longest(self.query.detail, self.query.limits)?)
    }

    fn pattern(&self, pattern: &[Symbol]) -> Result<Time, OddsError> {
        let Query { model, limits, .. } = self.query;
        let mut kinds = vec![0; model.symbols().len()];
        for &symbol in pattern.iter() {
            kinds[symbol] = 1 + symbol;
        }
        let watcher = Pattern::new(pattern.iter().map(|&symbol| kinds[symbol]).collect());
        let now = self.now_naming(pattern.iter().copied())?;
        let explored = explore_to_solve(model, &View::new(kinds), &[now.mixture], limits)?;
        let start = Mass::within(&explored.starts[0], now.error);
        self.time(&Wait::new(&explored.chain, &start, |matched, kind| watcher.advance(matched, kind), limits)?)
    }

    fn race(&self, track: &Racetrack) -> Result<Race, OddsError> {
        let Query { model, limits, .. } = self.query;
        let now = self.now_naming(track.named())?;
        let explored = explore_to_solve(model, &track.view(model.symbols().len()), &[now.mixture], limits)?;
        let start = Mass::within(&explored.starts[0], now.error);
        let mut first = Vec::new();
        for own in 0..track.patterns {
            let wait = Wait::new(&explored.chain, &start, track.until_first(|pattern| pattern == own), limits)?;
            first.push(wait.ever(limits)?.unwrap_or_else(|| Number::from_fraction(&1u8.into())));
        }
        Ok(Race { first, time: self.time(&Wait::new(&explored.chain, &start, track.until_first(|_| true), limits)?)? })
    }

    fn collect(&self, wanted: &[Copies]) -> Result<Time, OddsError> {
        let named = Vec::from_iter((0..wanted.len()).filter(|&symbol| wanted[symbol] > 0));
        let now = self.now_naming(named.iter().copied())?;
        match wanted.iter().all(|&copies| copies < 2).then(|| self.collect_without_memory(&now, &named)) {
            Some(Ok(Some(time))) => return Ok(time),
            Some(Err(error)) if error.out_of_reach().is_none() => return Err(error),
            _ => {}
        }
        let explored = self.explore_marked(&collector::collector(self.query.model, &now.mixture, wanted))?;
        let start = Mass::within(&explored.starts[0], now.error);
        self.time(&Wait::for_kind(&explored.chain, &start, HIT, self.query.limits)?)
    }
}
