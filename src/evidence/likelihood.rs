//! How likely a model makes a log.

use super::Settings;
use super::filter::{Beginning, ForwardFilter, HiddenChain};
use super::merging::Merging;
use crate::Limits;
use crate::formats::log::Games;
use crate::odds::OddsError;
use crate::randomiser::{Model, Symbol};

/// Follows games whose deals are places in a list of names.
pub(super) struct Likelihood {
    /// The model's symbol for each of the names.
    pub symbols: Vec<Option<Symbol>>,
    /// The beginnings in order of preference, each with this game's log-likelihood while it is possible.
    filters: Vec<(ForwardFilter, Option<f64>)>,
    /// Whether each game takes the likeliest of the beginnings, and not the first that is possible.
    is_kind: bool,
    /// The natural logarithm, over the games that have ended. `None` stands for impossible.
    pub total: Option<f64>,
}

impl Likelihood {
    /// A game begins in the long run, or anywhere if the long run can't produce it, unless the `settings` say that it is new.
    pub fn new(model: &Model, names: &[String], settings: &Settings, limits: &Limits) -> Result<Self, OddsError> {
        let view = Merging::new(model, &settings.alike).view;
        let chain = HiddenChain::new(model, &view, !settings.from_start, limits)?;
        let beginnings: &[Beginning] = match (settings.from_start, chain.has_opening()) {
            (true, _) => &[Beginning::NewGame],
            (false, true) => &[Beginning::Stationary, Beginning::Anywhere],
            (false, false) => &[Beginning::Stationary],
        };
        let filters = beginnings.iter().map(|beginning| ForwardFilter::new(chain.clone(), beginning));
        Ok(Self::of(filters, names.iter().map(|name| Some(view.kind(model.symbol(name).ok()?))).collect(), false))
    }

    pub fn of(filters: impl IntoIterator<Item = ForwardFilter>, symbols: Vec<Option<Symbol>>, is_kind: bool) -> Self {
        Self {
            symbols,
            filters: filters.into_iter().map(|filter| (filter, Some(0.0))).collect(),
            is_kind,
            total: Some(0.0),
        }
    }

    pub fn of_games(&mut self, games: &[Vec<Symbol>]) -> Option<f64> {
        for game in games {
            self.deal(game);
            self.end_game();
        }
        self.total
    }

    /// `None` unless every deal is alike. `counts` has one for each name.
    pub fn of_counts(&self, counts: &[u64]) -> Option<Option<f64>> {
        let forecast = Some(&self.filters[0].0).filter(|filter| filter.chain.len() == 1)?.forecast();
        let log_chance = |name: usize| Some(forecast.choices[forecast.place(self.symbols[name]?)?].log_chance);
        Some(
            counts
                .iter()
                .enumerate()
                .filter(|(_, count)| **count > 0)
                .map(|(name, &count)| Some(count as f64 * log_chance(name)?))
                .sum(),
        )
    }
}

impl Games for Likelihood {
    fn deal(&mut self, names: &[Symbol]) {
        for (filter, likelihood) in self.filters.iter_mut().filter(|_| self.total.is_some()) {
            let mut follow = |so_far: f64, &name: &Symbol| {
                let place = filter.forecast().place(self.symbols[name]?)?;
                let chance = filter.forecast().choices[place].log_chance;
                filter.advance(place);
                Some(so_far + chance)
            };
            *likelihood = likelihood.and_then(|so_far| names.iter().try_fold(so_far, &mut follow));
        }
    }

    fn end_game(&mut self) {
        let mut possible = self.filters.iter().filter_map(|(_, likelihood)| *likelihood);
        let game = if self.is_kind { possible.reduce(f64::max) } else { possible.next() };
        self.total = self.total.zip(game).map(|(total, game)| total + game);
        for (filter, likelihood) in &mut self.filters {
            filter.new_game();
            *likelihood = Some(0.0);
        }
    }
}
