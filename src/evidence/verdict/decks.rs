//! Counts which card comes at which place in a deck, for a model too large to follow.
//!
//! A bad shuffle shows as a slight bias in each of thousands of counts. Seeing that takes far more deals than the other
//! tests can afford to simulate, but plain counting is quick enough.

use rayon::prelude::*;

use super::scores::{Score, Subject};
use super::statistic::TestStatistic;
use crate::Limits;
use crate::evidence::tails::chi_squared;
use crate::odds::OddsError;
use crate::randomiser::{Dice, Model, Sampler, Symbol, View};

const LARGEST_DECK: usize = 500;
const FEWEST_DECKS: usize = 20;

/// The deals of the log that are counted: where the rules are quick, and at the least.
const MOST_DEALS: usize = 200_000;
const FEWEST_DEALS: usize = 8_000;

const LOGS: u64 = 24;

/// A variance from so few logs may be too low by about this factor.
const VARIANCE_MARGIN: f64 = 1.5;

/// The cards of a deck, in order of their symbols.
pub(super) struct Deck(Vec<Symbol>);

impl Deck {
    /// The smallest deck that `deals`, from the start of a game, go through again and again.
    pub fn dealt_in(deals: &[Symbol]) -> Option<Self> {
        let deck = |size: usize| Self(sorted(&deals[..size]));
        (2..=LARGEST_DECK.min(deals.len() / FEWEST_DECKS)).map(deck).find(|deck| deck.fits(deals))
    }

    fn fits(&self, deals: &[Symbol]) -> bool {
        deals.chunks_exact(self.0.len()).all(|cards| sorted(cards) == self.0)
    }

    /// `None` if the games hold too few whole decks.
    pub fn statistic(
        &self,
        (model, view): (&Model, &View),
        games: &[Vec<Symbol>],
        seed: u64,
        limits: &Limits,
    ) -> Result<Option<TestStatistic>, OddsError> {
        let (size, symbols) = (self.0.len(), model.symbols().len());
        let mut decks: Vec<&[Symbol]> = Vec::new();
        for game in games {
            let first = (0..size.min(game.len())).find(|&first| self.fits(&game[first..]));
            decks.extend(first.into_iter().flat_map(|first| game[first..].chunks_exact(size)));
        }
        decks.truncate(model.affordable(MOST_DEALS, FEWEST_DEALS) / size);
        if decks.len() < FEWEST_DECKS {
            return Ok(None);
        }
        let mut real = vec![0.0; size * symbols];
        for (place, &symbol) in decks.iter().flat_map(|deck| deck.iter().enumerate()) {
            real[place * symbols + symbol] += 1.0;
        }
        let simulate = |log: u64| -> Result<Vec<f64>, OddsError> {
            limits.report("simulating decks", log, Some(LOGS))?;
            let (mut sampler, mut counts) =
                (Sampler::new(model, Dice::stream(!seed, log), limits), vec![0.0; real.len()]);
            for deal in 0..decks.len() * size {
                counts[deal % size * symbols + view.kind(sampler.deal()?)] += 1.0;
            }
            Ok(counts)
        };
        let simulated = (0..LOGS).into_par_iter().map(simulate).collect::<Result<Vec<_>, _>>()?;

        // Every log is set against the mean of them all, so the real one is treated like any other.
        let mean = |cell: usize| (real[cell] + simulated.iter().map(|log| log[cell]).sum::<f64>()) / (LOGS + 1) as f64;
        let means: Vec<f64> = (0..real.len()).map(mean).collect();
        let square = |log: &[f64], cell: usize| (log[cell] - means[cell]).powi(2) / means[cell].max(f64::MIN_POSITIVE);
        let pearson = |log: &[f64]| (0..log.len()).map(|cell| square(log, cell)).sum::<f64>();
        let sums: Vec<f64> = simulated.iter().map(|log| pearson(log)).collect();
        let centre = sums.iter().sum::<f64>() / LOGS as f64;
        let variance = sums.iter().map(|sum| (sum - centre).powi(2)).sum::<f64>() / (LOGS - 1) as f64;
        // Satterthwaite: a multiple of a chi-squared variable with this mean and variance.
        let scale = VARIANCE_MARGIN * (variance / (2.0 * centre)).max(1.0);
        let cell = (0..real.len()).max_by(|&a, &b| square(&real, a).total_cmp(&square(&real, b))).unwrap_or(0);
        let subject = Subject::InBag { place: cell / symbols, size, symbol: cell % symbols };
        Ok(Some(TestStatistic {
            example: None,
            bound: chi_squared(pearson(&real) / scale, centre / scale),
            oddest: Some(Score {
                subject,
                observed: real[cell],
                expected: means[cell],
                variance: means[cell],
                stride: 1.0,
            }),
            is_widespread: true,
        }))
    }
}

fn sorted(cards: &[Symbol]) -> Vec<Symbol> {
    let mut cards = cards.to_vec();
    cards.sort_unstable();
    cards
}
