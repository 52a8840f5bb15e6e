//! Tests a count for each symbol, by the model's own covariance: a bag's counts are far more even than a die's.

mod spread;

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};
use spread::CountSpread;

use super::merging::Merging;
use super::tails::{chi_squared, clumped};
use super::verdict::{ENOUGH_AS_ODD, ranked, seed};
use super::{Check, Comparison, EvidenceError, ObservedGaps, Settings, Verdict};
use crate::exact::{Method, WideFloat};
use crate::odds::{OddsError, odds};
use crate::randomiser::{Dice, Model, Sampler, explore};
use crate::{Limits, Number};

/// A count is in the sum of squares only if at least so many are expected. Rarer ones are only judged one by one.
const LEAST_EXPECTED: f64 = 10.0;

/// The most symbols whose covariance is worked out.
const MOST_SYMBOLS: usize = 300;

/// The tally is ranked among so many true ones, if that takes no more than so many deals.
const TALLIES_DEALT: usize = 1_000;
const MOST_DEALS: usize = 40_000_000;

/// A model too large to follow has its spread from so many simulated tallies.
const SAMPLES: usize = 200;

/// The units of work for following the model.
const WORK_FOR_FOLLOWING: u64 = 4;

/// What a tally of some length should look like, in one closed class.
struct Expectation {
    means: Vec<f64>,
    /// Each count's standard error, with the ends of its games.
    errors: Vec<f64>,
    /// How far a count with no variance can be off. It is infinite for any other.
    bounds: Vec<f64>,
    /// The symbols in the sum of squares, and their covariance unless deals are independent.
    common: Vec<usize>,
    covariance: Option<Cholesky<f64, Dyn>>,
    deals: f64,
}

impl Expectation {
    fn new(spread: &CountSpread, deals: f64, games: f64) -> Self {
        let symbols = 0..spread.shares.len();
        let means = Vec::from_iter(spread.shares.iter().map(|share| share * deals));
        // Something that lies within ±s has a variance of s² at most. Games that all begin alike may all lean one way.
        let more =
            |symbol: usize| (games * spread.swings[symbol] / 2.0).powi(2) + (deals * spread.errors[symbol]).powi(2);
        let errors =
            Vec::from_iter(symbols.clone().map(|symbol| (deals * spread.variance(symbol) + more(symbol)).sqrt()));
        let bound = |symbol: usize| {
            if spread.is_bounded && spread.variance(symbol) == 0.0 {
                games * spread.swings[symbol] + 1e-6 + 1e-12 * deals
            } else {
                f64::INFINITY
            }
        };
        let common = Vec::from_iter(symbols.clone().filter(|&symbol| means[symbol] >= LEAST_EXPECTED));
        let covariance = spread.covariance.as_ref().and_then(|all| {
            let entry = |one: usize, other: usize| {
                deals * all[(common[one], common[other])]
                    + if one == other { more(common[one]) + 1e-9 * deals } else { 0.0 }
            };
            DMatrix::from_fn(common.len(), common.len(), entry).cholesky()
        });
        Self { bounds: symbols.map(bound).collect(), means, errors, common, covariance, deals }
    }

    /// The p-value of one count by itself.
    fn alone(&self, symbol: usize, count: u64) -> f64 {
        if self.errors[symbol] == 0.0 || self.means[symbol] == 0.0 {
            return 1.0;
        }
        let (at_most, at_least) = clumped(count as f64, self.means[symbol], self.errors[symbol]);
        2.0 * at_most.min(at_least)
    }

    fn oddest(&self, counts: &[u64]) -> (usize, f64) {
        (0..counts.len())
            .map(|symbol| (symbol, self.alone(symbol, counts[symbol])))
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .unwrap_or((0, 1.0))
    }

    /// A p-value that errs on the high side, from the sum of squares and from the oddest count.
    fn bound(&self, counts: &[u64]) -> f64 {
        let off = DVector::from_iterator(
            self.common.len(),
            self.common.iter().map(|&symbol| counts[symbol] as f64 - self.means[symbol]),
        );
        let is_all = self.common.len() == self.means.iter().filter(|&&mean| mean > 0.0).count();
        let squares = match &self.covariance {
            Some(covariance) => off.dot(&covariance.solve(&off)),
            // Pearson's sum, with the rare symbols as one.
            None => {
                let rest = self.deals - self.common.iter().map(|&symbol| self.means[symbol]).sum::<f64>();
                let cells = self.common.iter().zip(&off).map(|(&symbol, off)| off * off / self.means[symbol]);
                cells.sum::<f64>() + off.sum().powi(2) / rest.max(LEAST_EXPECTED)
            }
        };
        let together = chi_squared(squares, self.common.len() as f64 - f64::from(is_all));
        2.0 * together.min(self.oddest(counts).1 * self.means.iter().filter(|&&mean| mean > 0.0).count() as f64)
    }
}

/// Deals true tallies, with games of the same lengths.
struct TallyDealer<'a> {
    sampler: Sampler<'a>,
    merging: &'a Merging,
    is_fresh: bool,
    dealt: u64,
}

impl<'a> TallyDealer<'a> {
    fn new(model: &'a Model, merging: &'a Merging, is_fresh: bool, seed: u64, limits: &'a Limits) -> Self {
        Self { sampler: Sampler::new(model, Dice::stream(seed, is_fresh.into()), limits), merging, is_fresh, dealt: 0 }
    }

    fn tally(&mut self, lengths: &[u64], warm_up: u64) -> Result<Vec<u64>, OddsError> {
        let mut counts = vec![0; self.merging.names.len()];
        for &length in lengths {
            // A late game goes on from the last, and now and then from a new start, which may lead to another class.
            if self.is_fresh || self.dealt.is_multiple_of(20) {
                self.sampler.new_game();
            }
            if !self.is_fresh {
                self.sampler.skip_about(if self.dealt.is_multiple_of(20) { warm_up } else { 50 })?;
            }
            self.dealt += 1;
            for _ in 0..length {
                counts[self.merging.view.kind(self.sampler.deal()?)] += 1;
            }
        }
        Ok(counts)
    }
}

/// `games` has a count of each of the model's symbols for each game.
pub(crate) fn check_tally(
    model: &Model,
    games: &[Vec<u64>],
    settings: &Settings,
    limits: &Limits,
) -> Result<Check, EvidenceError> {
    let (merging, symbols) = (&Merging::new(model, &settings.alike), model.symbols().len());
    let (mut counts, lengths) = (vec![0; symbols], Vec::from_iter(games.iter().map(|game| game.iter().sum::<u64>())));
    games
        .iter()
        .flat_map(|game| game.iter().enumerate())
        .for_each(|(symbol, count)| counts[merging.view.kind(symbol)] += count);
    let (deals, (target, question)) = (lengths.iter().sum::<u64>(), settings.question(model)?);
    if deals == 0 {
        return Err(EvidenceError::Empty);
    }
    if !settings.droughts.is_empty() {
        return Err(EvidenceError::Invalid("‹k› is about droughts, which a tally doesn't show".into()));
    }
    let (warm_up, mut notes) = (model.affordable(5_000, 200) as u64, Vec::new());
    let budget = model.affordable(MOST_DEALS, 100_000) as u64;
    let following = &limits.with_work_at_most(WORK_FOR_FOLLOWING);
    let followed = || -> Result<_, OddsError> {
        let chain = explore(model, &merging.view, &[model.rules.start()], following)?.lumped().chain;
        if chain.len() > 1 && symbols > MOST_SYMBOLS {
            return Err(OddsError::TooRare(format!("it has more than {MOST_SYMBOLS} symbols")));
        }
        let mut can_come = vec![false; symbols];
        (0..chain.len()).flat_map(|state| chain.steps(state)).for_each(|(step, _)| can_come[step.kind] = true);
        Ok((CountSpread::of_chain(&chain, symbols, following)?, can_come, Method::Exact))
    };
    let (spreads, can_come, method) = followed().or_else(|error| -> Result<_, OddsError> {
        notes.push(format!(
            "The counts that are expected were simulated, because {}.",
            error.out_of_reach().ok_or(error)?
        ));
        let (mut dealer, length) =
            (TallyDealer::new(model, merging, settings.from_start, 0, limits), deals.min(budget / 4 / SAMPLES as u64));
        let shape = if length == deals { lengths.clone() } else { vec![length] };
        let samples = (0..SAMPLES).map(|_| dealer.tally(&shape, warm_up)).collect::<Result<Vec<_>, _>>()?;
        Ok((vec![CountSpread::of_samples(&samples, length as f64)], vec![true; symbols], Method::Simulated))
    })?;
    let classes =
        Vec::from_iter(spreads.iter().map(|spread| Expectation::new(spread, deals as f64, games.len() as f64)));
    let nearest = |counts: &[u64]| {
        classes
            .iter()
            .map(|class| (class, class.bound(counts)))
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .expect("a chain has a closed class")
    };
    let (expected, bound) = nearest(&counts);
    if classes.len() > 1 && games.len() > 1 {
        return Err(EvidenceError::Invalid(format!(
            "a game of {} can settle in several ways, so check each game's tally by itself",
            model.name()
        )));
    }

    let is_beyond = |&symbol: &usize| {
        counts[symbol] > 0 && !can_come[symbol]
            || (counts[symbol] as f64 - expected.means[symbol]).abs() > expected.bounds[symbol]
    };
    let impossible = (0..symbols).find(is_beyond);
    let mut p_value = if impossible.is_some() { 0.0 } else { bound.min(1.0) };
    let tallies =
        (budget / (deals + 100 * games.len() as u64 + 20 * symbols as u64)).min(TALLIES_DEALT as u64) as usize;
    if impossible.is_none() && tallies >= TALLIES_DEALT / 5 {
        // Unless it is known to be from the start, the beginning that is kinder to the tally is used.
        p_value = 0.0;
        for is_fresh in [true, false].into_iter().filter(|&is_fresh| is_fresh || !settings.from_start) {
            let (mut dealer, mut dealt, mut as_odd) =
                (TallyDealer::new(model, merging, is_fresh, seed(bound), limits), 0, 0);
            while dealt < tallies && as_odd < ENOUGH_AS_ODD {
                (dealt, as_odd) = (
                    dealt + 1,
                    as_odd + usize::from(nearest(&dealer.tally(&lengths, warm_up)?).1 <= bound * (1.0 + 1e-9)),
                );
            }
            p_value = p_value.max(if as_odd == ENOUGH_AS_ODD {
                as_odd as f64 / dealt as f64
            } else {
                ranked(as_odd, dealt, bound)
            });
        }
    }
    let verdict = if impossible.is_some() { Verdict::Impossible } else { Verdict::of(p_value, settings.alpha) };
    let odd = impossible.unwrap_or(expected.oddest(&counts).0);
    let strongest = format!(
        "the count of {} is {}, where the rules expect {:.1}",
        merging.names[odd], counts[odd], expected.means[odd]
    );
    let of_symbol = |symbol: usize| {
        let mean = Number::Rounded(WideFloat::from_f64(expected.means[symbol]));
        let comparison = Comparison::new(Some(counts[symbol] as f64), mean, Some(expected.errors[symbol]));
        (merging.names[symbol].clone(), comparison)
    };
    let target = merging.widened(&target);
    let (hits, rate) = (
        target.iter().map(|&symbol| counts[symbol]).sum::<u64>(),
        odds(model, &question.target(&model.names(&target).join(",")), limits)?.rate,
    );
    let rate_error = if let [only] = target[..] { Some(expected.errors[only] / deals as f64) } else { None };
    let rate = Comparison::new(Some(hits as f64 / deals as f64), rate, rate_error);
    Ok(Check {
        verdict,
        p_value,
        method,
        deals,
        games: games.len() as u64,
        impossible: None,
        strongest: Some(strongest),
        target: model.names(&target),
        possible_rates: rate
            .possible_shares(settings.alpha)
            .filter(|_| target.iter().all(|&symbol| expected.bounds[symbol].is_infinite())),
        rate,
        mean_gap: None,
        gaps: ObservedGaps::default(),
        droughts: Vec::new(),
        counts: (0..symbols).filter(|&symbol| merging.view.kind(symbol) == symbol).map(of_symbol).collect(),
        notes,
        model: model.name().into(),
        caveats: model.notes().into(),
        unit: model.unit(),
        rule: model.about.rule,
        alpha: settings.alpha,
    })
}
