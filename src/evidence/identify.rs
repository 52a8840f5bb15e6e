//! Ranks models by how likely each makes a log.

use rayon::prelude::*;

use super::fit::{FittedFamily, families};
use super::likelihood::Likelihood;
use super::waits::WAIT_NAMES;
use super::{Check, Checker, EvidenceError, Settings};
use crate::Limits;
use crate::formats::log::Games;
use crate::odds::OddsError;
use crate::randomiser::{Model, Symbol};

/// The deals that are kept for checking the best model.
const DEALS_KEPT: u64 = 2_000_000;

/// A model within this many nats of the best, a likelihood ratio of 20, can't be told from it.
const TOO_CLOSE: f64 = 3.0;

pub(crate) struct Identification {
    /// Best first.
    pub ranking: Vec<Ranked>,
    /// The models that are too large to follow, with the reasons.
    pub skipped: Vec<(String, String)>,
    /// How many of the first models can't be told apart. At least 1, unless all are impossible.
    pub contenders: usize,
    /// The best model's own check.
    pub best: Option<Check>,
    pub deals: u64,
}

/// A model's place in the ranking.
pub(crate) struct Ranked {
    pub model: String,
    /// `None` stands for impossible.
    pub log_likelihood: Option<f64>,
    /// What is taken from that for the parameters that were fitted.
    pub penalty: f64,
}

impl Ranked {
    pub fn score(&self) -> Option<f64> {
        Some(self.log_likelihood? - self.penalty)
    }
}

struct Candidate {
    model: Model,
    likelihood: Likelihood,
    penalty: f64,
}

impl Candidate {
    fn ranked(&self) -> Ranked {
        Ranked { model: self.model.name().into(), log_likelihood: self.likelihood.total, penalty: self.penalty }
    }
}

/// An identification in progress. Its symbols are places in its `names`.
pub(crate) struct Identifier<'a> {
    names: &'a [String],
    candidates: Vec<Candidate>,
    skipped: Vec<(&'a Model, String)>,
    settings: &'a Settings,
    limits: &'a Limits,
    first_games: Vec<Vec<Symbol>>,
    is_seen: Vec<bool>,
    deals: u64,
}

impl<'a> Identifier<'a> {
    /// Models with more than `most_states` states are skipped.
    pub fn new(
        models: &'a [Model],
        names: &'a [String],
        settings: &'a Settings,
        most_states: usize,
        limits: &'a Limits,
    ) -> Result<Self, OddsError> {
        let follow = |model: &Model| Likelihood::new(model, names, settings, &limits.with_states_at_most(most_states));
        let (mut candidates, mut skipped) = (Vec::new(), Vec::new());
        for (model, likelihood) in models.iter().zip(models.par_iter().map(follow).collect::<Vec<_>>()) {
            match likelihood {
                Ok(likelihood) => candidates.push(Candidate { model: model.clone(), likelihood, penalty: 0.0 }),
                Err(error) => skipped.push((model, error.out_of_reach().ok_or(error)?)),
            }
        }
        let is_seen = vec![false; names.len()];
        Ok(Self { names, candidates, skipped, settings, limits, first_games: vec![Vec::new()], is_seen, deals: 0 })
    }

    fn seen(&self) -> Vec<&'a String> {
        self.names.iter().zip(&self.is_seen).filter(|(_, seen)| **seen).map(|(name, _)| name).collect()
    }

    /// Adds the families that fit, if the log is of hits and misses, and gives what was not tried. `waits` is as for [`families`].
    pub fn fit_families(&mut self, waits: Option<bool>) -> Result<Vec<&'static str>, EvidenceError> {
        if self.deals == 0 || !self.seen().iter().all(|name| WAIT_NAMES.contains(&name.as_str())) {
            return Ok(vec!["other parameters than the built-ins' own"]);
        }
        if self.deals > DEALS_KEPT {
            return Ok(vec!["drop, prd and pity, since the log is too long to hold"]);
        }
        let (fitted, not_tried) = families(&self.first_games, self.names, waits, self.settings, self.limits)?;
        for FittedFamily { model, parameters } in fitted {
            let mut likelihood = Likelihood::new(&model, self.names, self.settings, self.limits)?;
            likelihood.of_games(&self.first_games);
            // This is Schwarz's penalty, as in the BIC.
            self.candidates.push(Candidate {
                model,
                likelihood,
                penalty: f64::from(parameters) * (self.deals as f64).ln() / 2.0,
            });
        }
        Ok(not_tried)
    }

    /// With `only_fitting`, models that lack one of the log's symbols are left out and not just ranked last.
    pub fn finish(mut self, only_fitting: bool) -> Result<Identification, EvidenceError> {
        if self.deals == 0 {
            return Err(EvidenceError::Empty);
        }
        let seen = self.seen();
        let is_kept = |model: &Model| !only_fitting || seen.iter().all(|name| model.symbol(name).is_ok());
        self.candidates.retain(|candidate| is_kept(&candidate.model));
        // Equal models keep their order, whatever rounding does to them.
        self.candidates.sort_by_key(|own| own.ranked().score().map_or(i64::MAX, |score| (-score * 1e6).round() as i64));
        let ranking = Vec::from_iter(self.candidates.iter().map(Candidate::ranked));
        let best = ranking.first().and_then(Ranked::score);
        let is_close = |own: &&Ranked| best.zip(own.score()).is_some_and(|(best, score)| best - score < TOO_CLOSE);
        let skipped = self.skipped.iter().filter(|(model, _)| is_kept(model));
        Ok(Identification {
            skipped: skipped.map(|(model, reason)| (model.name().into(), reason.clone())).collect(),
            contenders: ranking.iter().filter(is_close).count(),
            best: best.map(|_| self.check(&self.candidates[0])).transpose()?,
            deals: self.deals,
            ranking,
        })
    }

    fn check(&self, candidate: &Candidate) -> Result<Check, EvidenceError> {
        let mut checker = Checker::new(&candidate.model, self.settings, self.limits)?;
        for game in &self.first_games {
            checker.deal(&game.iter().filter_map(|&name| candidate.likelihood.symbols[name]).collect::<Vec<_>>());
            checker.end_game();
        }
        checker.finish()
    }
}

impl Games for Identifier<'_> {
    fn deal(&mut self, names: &[Symbol]) {
        let room = DEALS_KEPT.saturating_sub(self.deals).min(names.len() as u64) as usize;
        if let Some(game) = self.first_games.last_mut() {
            game.extend(&names[..room]);
        }
        for &name in names.iter() {
            self.is_seen[name] = true;
        }
        self.deals += names.len() as u64;
        self.candidates.par_iter_mut().for_each(|candidate| candidate.likelihood.deal(names));
    }

    fn end_game(&mut self) {
        self.first_games.extend((self.deals < DEALS_KEPT).then(Vec::new));
        self.candidates.iter_mut().for_each(|candidate| candidate.likelihood.end_game());
    }
}
