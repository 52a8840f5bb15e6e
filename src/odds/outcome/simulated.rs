//! Fields from independent games, each figure with its 95% interval.

use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use statrs::distribution::{Beta, Binomial, ContinuousCDF, DiscreteCDF, StudentsT};

use super::{Amounts, Chance, Field, MOST_FIELDS, MOST_VALUES, OutcomeQuestion, histogram};
use crate::exact::parse_fraction;
use crate::odds::sums::first_where;
use crate::odds::{Amount, Level, OddsError};
use crate::randomiser::{Dice, Fault, Game, Numeral, Returned, WHOLE_RESULT};
use crate::{Limits, Number};

/// The games are shared among this many streams, so that the number of threads changes nothing.
const STREAMS: u64 = 16;
/// The fewest and the most games by default, and the steps of the interpreter that they should take.
const GAMES: [u64; 2] = [2 * STREAMS, 200_000];
const STEPS: u64 = 100_000_000;
/// What a game costs beside its steps, and what one is taken to cost if no trial game came to an end.
const STEPS_TO_BEGIN: u64 = 100;
const STEPS_OF_A_LONG_GAME: u64 = 5_000_000;
const STEPS_PER_UNIT_OF_WORK: u64 = 200_000_000;
/// A mean is given if the games are this many times the square of their skew, which is Cochran's rule.
const GAMES_PER_SQUARED_SKEW: f64 = 25.0;
/// A double this near to an amount is taken to mean it.
const ROUNDING: f64 = 1e-12;

type Counts = IndexMap<Returned, u64, FxBuildHasher>;

#[derive(Default)]
pub(super) struct GameSample {
    pub games: u64,
    fields: IndexMap<String, Counts>,
    /// For each value that a result gives to the fields that it lacks: its games, and how many of those had each field.
    others: IndexMap<Returned, (u64, IndexMap<String, u64>)>,
}

impl GameSample {
    pub fn of(game: &Game, question: &OutcomeQuestion, limits: &Limits) -> Result<Self, OddsError> {
        let trials = &game.trials;
        let steps =
            trials.steps.checked_div(trials.played.len() as u64).unwrap_or(STEPS_OF_A_LONG_GAME) + STEPS_TO_BEGIN;
        let games = question.trials.unwrap_or((STEPS / steps).clamp(GAMES[0], GAMES[1]));
        let most = (STEPS_PER_UNIT_OF_WORK.saturating_mul(limits.work) / steps).max(GAMES[0]);
        if !(2..=most).contains(&games) {
            return Err(OddsError::Inapplicable(format!(
                "‹trials› must be from 2 to {most} for this game (‹max_work› raises that)"
            )));
        }
        let finished = AtomicU64::new(0);
        let stream = |stream: u64| {
            let (mut play, mut dice, mut sample) =
                (game.rules.player(), Dice::stream(question.seed, stream), Self::default());
            for _ in (stream..games).step_by(STREAMS as usize) {
                let played = play(&mut dice).map_err(|fault| match fault {
                    Fault::Crash(message) => Fault::Crash(format!(
                        "{}\nIt happened in simulated game {}.",
                        message.trim_end(),
                        sample.games + 1
                    )),
                    other => other,
                })?;
                let (count, present) = sample.others.entry(played.others).or_default();
                (*count, sample.games) = (*count + 1, sample.games + 1);
                for (name, value) in
                    played.fields.into_iter().filter(|_| present.len() <= MOST_FIELDS).collect::<Vec<_>>()
                {
                    *present.entry(name.clone()).or_default() += 1;
                    *sample.fields.entry(name).or_default().entry(value).or_default() += 1;
                }
                let done = finished.fetch_add(1, Ordering::Relaxed);
                if done.is_multiple_of((STEPS / 100 / steps).max(1)) {
                    limits.report("simulating", done, Some(games))?;
                }
            }
            Ok::<_, OddsError>(sample)
        };
        // The first goes alone, so that a game that always fails is reported at once, and the same way each time.
        let first = stream(0)?;
        let rest = (1..STREAMS).into_par_iter().map(stream).collect::<Vec<_>>();
        rest.into_iter().try_fold(first, |all, more| Ok(all.joined(more?)))
    }

    fn joined(mut self, other: Self) -> Self {
        self.games += other.games;
        for (name, counts) in other.fields {
            let own = self.fields.entry(name).or_default();
            counts.into_iter().for_each(|(value, count)| *own.entry(value).or_default() += count);
        }
        for (value, (count, present)) in other.others {
            let own = self.others.entry(value).or_default();
            own.0 += count;
            present.into_iter().for_each(|(name, count)| *own.1.entry(name).or_default() += count);
        }
        self
    }

    pub fn fields(&self) -> impl Iterator<Item = &String> {
        self.fields.keys()
    }

    /// `None` if it has a value that can't be counted. What is `known` of it exactly is kept.
    pub fn field(
        &self,
        game: &Game,
        name: &str,
        question: &OutcomeQuestion,
        known: Option<Amounts>,
        notes: &mut Vec<String>,
    ) -> Option<Field> {
        let (mut counts, asked) = (self.fields.get(name).cloned().unwrap_or_default(), question.of_field(name));
        for (value, (games, present)) in &self.others {
            *counts.entry(value.clone()).or_default() += games - present.get(name).unwrap_or(&0);
        }
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        for (value, &count) in counts.iter().filter(|(_, count)| **count > 0) {
            match value {
                Returned::Number(amount, numeral) => numbers.push((amount.to_f64().value(), count, amount, *numeral)),
                Returned::Word(word) => words.push((word.clone(), None, count)),
                Returned::Unfit => return None,
            }
        }
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
        words.sort_by_key(|word| std::cmp::Reverse(word.2));
        let seen =
            Frequencies { values: numbers.iter().map(|number| (number.0, number.1)).collect(), games: self.games };

        let mut field = Field { name: name.into(), ..Field::default() };
        for value in &asked.values {
            let amount =
                parse_fraction(value).ok().filter(|_| !numbers.is_empty()).map(|amount| amount.to_f64().value());
            field.named.extend(amount.map(|amount| (value.clone(), seen.chance(amount, |order| order == 0))));
        }
        if words.is_empty() {
            let chances = |amounts: &[Amount], is_wanted: fn(i8) -> bool| {
                amounts
                    .iter()
                    .map(|amount| (*amount, seen.chance(amount.fraction().to_f64().value(), is_wanted)))
                    .collect()
            };
            let is_truth = numbers.iter().all(|number| number.3 == Numeral::Truth);
            let summary = known.unwrap_or_else(|| seen.moments(is_truth));
            if summary.mean.is_none() {
                let subject = if name == WHOLE_RESULT { "No mean".into() } else { format!("For '{name}' no mean") };
                notes.push(format!("{subject} is given, because a few games decide it. It may be infinite; more ‹trials› may settle it."));
            }
            let shares =
                Vec::from_iter(seen.values.iter().map(|&(amount, count)| (amount, count as f64 / self.games as f64)));
            field.amounts = Some(Amounts {
                is_truth,
                skew: Some(seen.moments_of(|value| value)[2]),
                quantiles: asked
                    .levels
                    .iter()
                    .map(|&level| (level, seen.quantile(level).or(summary.max.clone())))
                    .collect(),
                at_least: chances(&asked.at_least, |order| order >= 0),
                at_most: chances(&asked.at_most, |order| order <= 0),
                histogram: histogram::of(&shares),
                ..summary
            });
        }
        // Among very many values, one that came once says nothing of its chance.
        let least = if counts.len() > MOST_VALUES { 2 } else { 1 };
        let numbers = numbers.into_iter().filter(|number| number.1 >= least);
        let mut by_name = IndexMap::<String, (Option<f64>, u64)>::new();
        for (value, amount, count) in numbers.map(|it| (game.rules.spell(it.2, it.3), Some(it.0), it.1)).chain(words) {
            by_name.entry(value).or_insert((amount, 0)).1 += count;
        }
        let mut shares = IndexMap::new();
        let chance = |(value, (amount, count))| Chance {
            value,
            amount,
            chance: shares.entry(count).or_insert_with(|| share(count, self.games)).clone(),
        };
        field.list(by_name.into_iter().map(chance), &asked, game, || share(0, self.games));
        Some(field)
    }
}

/// With Clopper and Pearson's interval.
fn share(count: u64, games: u64) -> Number {
    let estimate = count as f64 / games as f64;
    let end = |hits: u64, misses: u64, level: f64| {
        Beta::new(hits as f64, misses as f64).ok().map(|beta| beta.inverse_cdf(level))
    };
    let (low, high) = (end(count, games - count + 1, 0.025), end(count + 1, games - count, 0.975));
    Number::Simulated { estimate, low: low.unwrap_or(0.0).min(estimate), high: high.unwrap_or(1.0).max(estimate) }
}

/// Numbers in rising order, each with how often it came.
struct Frequencies {
    values: Vec<(f64, u64)>,
    games: u64,
}

impl Frequencies {
    /// `is_wanted` is given the sign of a value's difference from `amount`.
    fn chance(&self, amount: f64, is_wanted: fn(i8) -> bool) -> Number {
        let order = |value: f64| {
            if (value - amount).abs() <= ROUNDING * amount.abs() { 0 } else { (value - amount).signum() as i8 }
        };
        share(
            self.values.iter().filter(|(value, _)| is_wanted(order(*value))).map(|(_, count)| count).sum(),
            self.games,
        )
    }

    fn moments(&self, is_truth: bool) -> Amounts {
        let mean = if is_truth { Some(self.chance(1.0, |order| order == 0)) } else { self.mean_of(|value| value) };
        let unbiased = self.games as f64 / (self.games - 1) as f64;
        let variance = mean.as_ref().and_then(|mean| self.mean_of(|value| unbiased * (value - mean.approx()).powi(2)));
        Amounts { mean, variance, ..Amounts::default() }
    }

    /// The mean, the variance and the skew of the games' scores.
    fn moments_of(&self, score: impl Fn(f64) -> f64) -> [f64; 3] {
        let mean = |score: &dyn Fn(f64) -> f64| {
            self.values.iter().map(|&(value, count)| count as f64 * score(value)).sum::<f64>() / self.games as f64
        };
        let estimate = mean(&score);
        let [square, cube] = [2, 3].map(|power| mean(&|value| (score(value) - estimate).powi(power)));
        [estimate, square, if square == 0.0 { 0.0 } else { cube / square.powf(1.5) }]
    }

    /// `None` if the games are too few for the bell curve to hold.
    fn mean_of(&self, score: impl Fn(f64) -> f64) -> Option<Number> {
        let (games, [estimate, square, skew]) = (self.games as f64, self.moments_of(score));
        let reach = StudentsT::new(0.0, 1.0, games - 1.0).ok()?.inverse_cdf(0.975) * (square / (games - 1.0)).sqrt();
        let is_sound = GAMES_PER_SQUARED_SKEW * skew.powi(2) <= games;
        (is_sound && reach.is_finite()).then_some(Number::Simulated {
            estimate,
            low: estimate - reach,
            high: estimate + reach,
        })
    }

    /// Between the two games whose ranks hold it. `None` for the greatest value, which no sample shows.
    fn quantile(&self, level: Level) -> Option<Number> {
        let below = Binomial::new(level.chance(), self.games).ok().filter(|_| level < Level::CERTAIN)?;
        let ranked = |rank: u64| {
            let mut so_far = 0;
            let has_rank = |&&(_, count): &&(f64, u64)| {
                so_far += count;
                so_far >= rank
            };
            self.values
                .iter()
                .find(has_rank)
                .map_or(f64::INFINITY, |&(value, _)| if rank == 0 { f64::NEG_INFINITY } else { value })
        };
        let first = |chance: f64| first_where(self.games, |rank| below.cdf(rank) >= chance);
        let estimate = ranked(((level.chance() * self.games as f64).ceil() as u64).clamp(1, self.games));
        Some(Number::Simulated {
            estimate,
            low: ranked(first(0.025)).min(estimate),
            high: ranked(first(0.975) + 1).max(estimate),
        })
    }
}
