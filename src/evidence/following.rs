//! Runs a model alongside a log. A small model is followed in full and scored; a large one only far enough to find
//! impossible deals.

use std::sync::Arc;

use super::beginnings::Openings;
use super::filter::{Beginning, ForwardFilter, HiddenChain};
use super::merging::Merging;
use super::verdict::{Scores, bound};
use crate::Limits;
use crate::odds::OddsError;
use crate::randomiser::{Model, Symbol, View};

/// A model too large to follow whole is followed one symbol at a time, if it has no more symbols than this.
const MOST_SYMBOLS_FOLLOWED: usize = 16;

/// The units of work spent on following a model before it is simulated instead.
const WORK_FOR_FOLLOWING: u64 = 8;

/// The search for a better fit of the first states stops once the log's p-value bound is this high, or once it has cost
/// so many word operations.
const ORDINARY_BOUND: f64 = 2.0;
const MOST_WORK_FOR_FITS: f64 = 1e10;

pub(super) enum Following {
    Whole(Box<Followed>),
    /// The model is too large to follow in full, for this reason. Each symbol is followed by itself, as hit or miss,
    /// which can still show that a deal is impossible.
    BySymbol(String, Vec<(Symbol, ForwardFilter)>),
}

pub(super) struct Followed {
    pub filter: ForwardFilter,
    pub scores: Scores,
    pub beginning: Beginning,
}

impl Followed {
    fn new(chain: Arc<HiddenChain>, symbols: usize, beginning: Beginning) -> Self {
        let typical = ForwardFilter::new(chain.clone(), &Beginning::Stationary);
        let scores = Scores::new(symbols, typical.forecast(), Some(chain.clone()));
        Self { filter: ForwardFilter::new(chain, &beginning), scores, beginning }
    }

    fn new_game(&mut self) {
        self.filter.new_game();
        self.scores.new_game();
    }

    fn follow(&mut self, deals: &[Symbol]) -> Result<(), (usize, Vec<Symbol>)> {
        let Self { filter, scores, .. } = self;
        for (offset, &symbol) in deals.iter().enumerate() {
            let forecast = filter.forecast();
            let place = forecast
                .place(symbol)
                .ok_or_else(|| (offset, forecast.choices.iter().map(|choice| choice.symbol).collect()))?;
            scores.deal(forecast, place);
            filter.advance(place);
        }
        Ok(())
    }
}

impl Following {
    pub fn new(model: &Model, merging: &Merging, from_start: bool, limits: &Limits) -> Result<Self, OddsError> {
        let (symbols, limits) = (model.symbols().len(), &limits.with_work_at_most(WORK_FOR_FOLLOWING));
        let beginning = if from_start { Beginning::NewGame } else { Beginning::Unknown };
        let reason = match HiddenChain::new(model, &merging.view, true, limits) {
            Ok(chain) => return Ok(Self::Whole(Followed::new(chain, symbols, beginning).into())),
            Err(error) => error.out_of_reach().ok_or(error)?,
        };
        let alone = |symbol| {
            let chain = HiddenChain::new(model, &View::hits(symbols, &merging.widened(&[symbol])), false, limits);
            Some((symbol, ForwardFilter::new(chain.ok()?, &beginning)))
        };
        let kinds = (0..symbols).filter(|&symbol| merging.view.kind(symbol) == symbol);
        let filters = (symbols <= MOST_SYMBOLS_FOLLOWED).then(|| kinds.map(alone).collect::<Option<Vec<_>>>());
        Ok(Self::BySymbol(reason, filters.flatten().unwrap_or_default()))
    }

    pub fn new_game(&mut self) {
        match self {
            Self::Whole(whole) => whole.new_game(),
            Self::BySymbol(_, filters) => {
                for (_, filter) in filters {
                    filter.new_game();
                }
            }
        }
    }

    /// Estimates the first states of the `games` so far, and scores those games again from there. They must all be
    /// possible.
    ///
    /// Each game's first state is unknown, so several starting mixtures are tried, and the one kindest to the log is
    /// used. The last game is left unfinished, so that more deals can follow. Later games were not fitted, so their
    /// openings are never scored.
    pub fn learn_beginnings(&mut self, games: &[Vec<Symbol>], symbols: usize) {
        let Self::Whole(whole) = self else { return };
        if games.len() == 1 {
            return whole.scores.trust_openings_of(1);
        }
        let chain = whole.filter.chain.clone();
        let openings = Openings::of(&chain, games);
        let (mut best, mut work) = (f64::NEG_INFINITY, 0.0);
        for beginning in openings.fits() {
            let mut followed = Followed::new(chain.clone(), symbols, beginning);
            followed.scores.trust_openings_of(openings.games());
            for game in games {
                followed.new_game();
                followed.follow(game).expect("every state is still possible");
            }
            work += followed.filter.work;
            let bound = bound(&followed.scores);
            if bound > best {
                (best, **whole) = (bound, followed);
            }
            if best >= ORDINARY_BOUND || work > MOST_WORK_FOR_FITS {
                break;
            }
        }
    }

    /// Fails with the place of the first impossible deal, and what could have come there.
    pub fn follow(&mut self, deals: &[Symbol]) -> Result<(), (usize, Vec<Symbol>)> {
        match self {
            Self::Whole(whole) => whole.follow(deals)?,
            Self::BySymbol(_, filters) => {
                let place = |filter: &ForwardFilter, own: Symbol, dealt: Symbol| {
                    filter.forecast().place(usize::from(own == dealt))
                };
                for (offset, &symbol) in deals.iter().enumerate() {
                    let can_come = |dealt| filters.iter().all(|(own, filter)| place(filter, *own, dealt).is_some());
                    if !can_come(symbol) {
                        return Err((
                            offset,
                            filters.iter().map(|(own, _)| *own).filter(|&other| can_come(other)).collect(),
                        ));
                    }
                    for (own, filter) in filters.iter_mut() {
                        filter.advance(place(filter, *own, symbol).expect("it can come"));
                    }
                }
            }
        }
        Ok(())
    }
}
