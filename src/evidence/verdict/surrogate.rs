//! The same test for a model too large to follow.
//!
//! The scores are taken against a forecast that knows only the shares. Simulated logs of the same
//! shape then give each score's true mean and variance, and rank the statistic.

use rayon::prelude::*;

use super::calibrate::{ranked, seed};
use super::decks::Deck;
use super::scores::{Score, Subject};
use super::statistic::TestStatistic;
use super::{Scores, TestResult, wording};
use crate::Limits;
use crate::evidence::Settings;
use crate::evidence::filter::Forecast;
use crate::evidence::merging::Merging;
use crate::exact::WideFloat;
use crate::odds::OddsError;
use crate::randomiser::{Dice, Model, Sampler, Symbol};

const LOGS: u64 = 299;

/// The most deals that are tested, for quick rules with few symbols; and the number that is tested however slow the
/// rules are.
const MOST_DEALS: usize = 100_000;
const FEWEST_DEALS: usize = 8_000;

/// A game that may be joined anywhere is joined within this many deals of its start.
const LATEST_JOIN: usize = 1_000;

/// We aren't told how many games were logged from their first deal, so each of these shares is tried. A log is rejected
/// only if it is rejected under all of them.
const FRESH_SHARES: [f64; 4] = [1.0 / 3.0, 1.0, 0.0, 2.0 / 3.0];

/// The share of α that goes to the places in a deck, if the model deals one.
const SHARE_FOR_DECKS: f64 = 0.1;

/// A variance from a few hundred logs may be too low by about this factor, and misses rare counts altogether.
const VARIANCE_MARGIN: f64 = 1.25;
const LEAST_VARIANCE: f64 = 0.1;

/// Also returns how many of the deals were tested.
pub(in crate::evidence) fn by_simulation(
    model: &Model,
    merging: &Merging,
    games: &[Vec<Symbol>],
    settings: &Settings,
    limits: &Limits,
) -> Result<(TestResult, usize), OddsError> {
    let (symbols, view, from_start) = (model.symbols().len(), &merging.view, settings.from_start);
    let mut room = model.affordable(MOST_DEALS, FEWEST_DEALS).min(8 * MOST_DEALS / symbols);
    let mut tested: Vec<&[Symbol]> = Vec::new();
    for game in games {
        let kept = game.len().min(room);
        tested.extend((kept > 0).then(|| &game[..kept]));
        room = room.saturating_sub(kept + if from_start { 0 } else { LATEST_JOIN / 2 });
    }

    let mut counts = vec![1.0; symbols];
    let sample = model.deals(0, limits).take(FEWEST_DEALS).map(|deal| deal.map(|symbol| view.kind(symbol)));
    let sample = sample.collect::<Result<Vec<_>, _>>()?;
    for &symbol in &sample {
        counts[symbol] += 1.0;
    }
    let shares = counts.iter().map(|count| WideFloat::from_f64(count / (sample.len() + symbols) as f64));
    let forecast = Forecast::new(shares.enumerate().collect(), None);
    let score = |games: &[&[Symbol]]| {
        let mut scores = Scores::new(symbols, &forecast, None);
        for game in games {
            scores.new_game();
            for &symbol in game.iter() {
                scores.deal(&forecast, symbol);
            }
        }
        scores
    };
    let families = score(&tested).families();
    let real = excesses(&families);
    let seed = seed(real.iter().map(|excess| excess.abs()).sum());
    let simulate = |log: u64, fresh_share: f64| -> Result<Vec<f64>, OddsError> {
        limits.report("simulating logs", log, Some(LOGS))?;
        let (mut sampler, mut dice) =
            (Sampler::new(model, Dice::stream(seed, log), limits), Dice::stream(seed, LOGS + log));
        let mut play = |game: &&[Symbol]| {
            sampler.new_game();
            let skipped = if dice.unit() < fresh_share { 0 } else { dice.below(LATEST_JOIN) };
            (0..skipped).try_for_each(|_| sampler.deal().map(drop))?;
            game.iter().map(|_| sampler.deal().map(|symbol| view.kind(symbol))).collect::<Result<Vec<Symbol>, _>>()
        };
        let games = tested.iter().map(&mut play).collect::<Result<Vec<_>, _>>()?;
        Ok(excesses(&score(&games.iter().map(Vec::as_slice).collect::<Vec<_>>()).families()))
    };
    let fresh_shares = if from_start { &[1.0] } else { &FRESH_SHARES[..if tested.len() > 1 { 4 } else { 1 }] };
    let mut finding = TestResult { p_value: 0.0, strongest: None };
    for &fresh_share in fresh_shares {
        let simulated =
            (0..LOGS).into_par_iter().map(|log| simulate(log, fresh_share)).collect::<Result<Vec<_>, _>>()?;
        let moments = ScoreMoments::of(simulated.iter().chain([&real]), real.len());
        let mut statistic = moments.statistic(&families, &real);
        if let Some(oddest) = statistic.oddest.as_mut().filter(|cell| !matches!(cell.subject, Subject::Leaning(_))) {
            // The logs differ in how often each context arises, so a rare count's mean can come out below 0.
            oddest.expected = oddest.expected.max(0.0);
            statistic.oddest.take_if(|cell| cell.observed == cell.expected);
        }
        let as_odd =
            simulated.par_iter().filter(|other| moments.statistic(&families, other).bound <= statistic.bound).count();
        let p_value = ranked(as_odd, simulated.len(), statistic.bound);
        if p_value >= finding.p_value {
            finding = TestResult { p_value, strongest: wording::strongest(&statistic, None, &merging.names) };
        }
        if p_value > settings.alpha.max(0.1) {
            break;
        }
    }
    if let Some(deck) = Deck::dealt_in(&sample)
        && let Some(statistic) = deck.statistic((model, view), games, seed, limits)?
    {
        finding.p_value = (finding.p_value / (1.0 - SHARE_FOR_DECKS)).min(1.0);
        if statistic.bound / SHARE_FOR_DECKS < finding.p_value {
            let strongest = wording::strongest(&statistic, None, &merging.names);
            finding = TestResult { p_value: statistic.bound / SHARE_FOR_DECKS, strongest };
        }
    }
    Ok((finding, tested.iter().map(|game| game.len()).sum()))
}

fn excesses(families: &[Vec<Score>]) -> Vec<f64> {
    families.iter().flatten().map(|cell| cell.observed - cell.expected).collect()
}

/// The sum of each score, and of its square, over the real log and the simulated ones.
struct ScoreMoments(Vec<(f64, f64)>);

impl ScoreMoments {
    fn of<'a>(logs: impl Iterator<Item = &'a Vec<f64>>, cells: usize) -> Self {
        let mut sums = vec![(0.0, 0.0); cells];
        for log in logs {
            for (sums, excess) in sums.iter_mut().zip(log) {
                *sums = (sums.0 + excess, sums.1 + excess * excess);
            }
        }
        Self(sums)
    }

    /// Each log is measured against all the others, so the real one is treated like any of them.
    fn statistic(&self, shape: &[Vec<Score>], excesses: &[f64]) -> TestStatistic {
        let mut scores = self.0.iter().zip(excesses);
        let mut standardise = |cell: &Score| {
            let (&(sum, square), &excess) = scores.next().expect("every log has the same cells");
            let mean = (sum - excess) / LOGS as f64;
            let variance = ((square - excess * excess) / LOGS as f64 - mean * mean).max(0.0);
            let variance = if square == 0.0 { 0.0 } else { VARIANCE_MARGIN * variance + LEAST_VARIANCE };
            Score { expected: cell.observed - (excess - mean), variance, stride: 1.0, ..*cell }
        };
        TestStatistic::of(
            &shape.iter().map(|family| family.iter().map(&mut standardise).collect()).collect::<Vec<_>>(),
            false,
        )
    }
}
