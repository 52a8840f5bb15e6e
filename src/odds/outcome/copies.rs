//! The sum of many independent rounds, as when a simulation averages its trials.

use dashu_int::{IBig, UBig};

use super::MOST_VALUES;
use super::ends::Ends;
use super::law::{Law, LawFigures, LawQuery, Summary};
use super::ledger::{Ledger, composed, returned};
use super::totals::TotalLaw;
use crate::chain::{Labelled, Step};
use crate::exact::{Fraction, SparseVector, WideFloat};
use crate::odds::OddsError;
use crate::odds::sums::Interval;
use crate::odds::value::{Lattice, Spread, ValuedChain};
use crate::randomiser::{Course, Ending, Move, Next, Numeral, Rounds, Sum};
use crate::{LimitError, Limits};

/// The chance that some round has a value too rare to be counted.
const LEFT_OVER: f64 = 1e-14;

pub(super) struct RepeatedRounds {
    round: TotalLaw,
    count: u64,
    /// What is gained outside the loop.
    offset: Fraction,
    summary: Summary,
}

/// Follows the moves from `first`, which leave nothing to chance, to the `head` or the end. Gives the sums that it has there.
fn follow<'a>(course: &'a Course, mut step: &'a Move, mut counters: Vec<Sum>, head: usize) -> Vec<Sum> {
    loop {
        let sums = returned(course, step).map_or_else(|| step.sums.clone(), |sum| vec![sum]);
        counters = sums.iter().map(|sum| composed(sum, &counters)).collect();
        match step.next {
            Next::State(next) if next != head => step = &course.moves[next][0],
            _ => return counters,
        }
    }
}

impl RepeatedRounds {
    /// The course must return a sum. Also says how that is written.
    pub fn new(course: &Course, Rounds { head, count }: Rounds, limits: &Limits) -> Result<(Self, Numeral), OddsError> {
        let first = follow(course, &course.moves[0][0], Vec::new(), head);
        let counter = |place| Sum { terms: vec![(place, Fraction::ONE)], ..Sum::default() };
        let result =
            follow(course, &course.moves[head][1], (0..first.len()).map(counter).collect(), head).swap_remove(0);
        let (outside, weights) = (composed(&result, &first), Sum { constant: Fraction::ZERO, ..result });

        // One round is a game of its own, which begins with every counter at 0 and ends at the head.
        let mut places = indexmap::IndexSet::from([0, head]);
        let opening =
            Move { next: Next::State(1), sums: vec![Sum::default(); first.len()], ..course.moves[0][0].clone() };
        let mut moves = vec![vec![opening]];
        while let Some(&state) = places.get_index(moves.len()) {
            let inside = |step: &Move| match step.next {
                Next::State(next) if next != head => {
                    Move { next: Next::State(places.insert_full(next).0), ..step.clone() }
                }
                _ => Move { next: Next::End(0), sums: vec![composed(&weights, &step.sums)], ..step.clone() },
            };
            moves.push(
                course.moves[state].iter().take(if state == head { 1 } else { usize::MAX }).map(inside).collect(),
            );
        }
        moves[1][0].chance = Fraction::ONE;
        let round = Course { moves, endings: vec![Ending::Sum], rounds: None, ..course.clone() };
        let (ledger, numeral) = Ledger::of(&round, &Ends::of(&round, limits), Some((1, &weights.terms)), limits)?;

        let (round, times, offset) = (TotalLaw::new(ledger, limits)?, Fraction::from(count), outside.constant);
        let Summary { mean, variance, min, max } = round.summary();
        let summary = Summary {
            mean: mean.mapped(&times, &offset),
            variance: variance.mapped(&times, &Fraction::ZERO),
            min: min.as_ref().map(|min| min * &times + &offset),
            max: max.as_ref().map(|max| max * &times + &offset),
        };
        Ok((Self { round, count, offset, summary }, numeral.max(outside.numeral)))
    }
}

impl Law for RepeatedRounds {
    fn summary(&self) -> &Summary {
        &self.summary
    }

    fn find(&self, wanted: LawQuery, limits: &Limits) -> Result<LawFigures, OddsError> {
        if wanted.levels.is_empty() && wanted.cuts.is_empty() && wanted.left_over.is_none() {
            return Ok(LawFigures::default());
        }
        let too_many =
            || OddsError::TooRare(format!("the chances of a sum of {} rounds are too long as fractions", self.count));
        let left_over = Some(LEFT_OVER / self.count as f64);
        let listed = self.round.find(LawQuery { left_over, ..LawQuery::default() }, limits)?.listed;
        let (amounts, chances): (Vec<Fraction>, Vec<Interval>) =
            listed.iter().map(|(amount, chance)| (amount.clone(), Interval::of(chance))).unzip();
        let sure = chances.iter().fold(Fraction::ZERO, |sum, chance| sum + &chance.low);
        let error = 2.0 * (Fraction::ONE - sure).to_f64().value() * self.count as f64 + 1e-18;
        if wanted.is_exact || error > 1e-6 {
            return Err(too_many());
        }

        let Lattice { least, unit, amounts } = Lattice::above(amounts[0].clone(), &amounts);
        let scale = UBig::ONE << 160;
        let step = |(kind, chance): (usize, &Interval)| {
            (Step { kind, next: 0 }, (&chance.high * &scale).ceil().try_into().unwrap_or_default())
        };
        let (chain, now) = (Labelled::new(vec![chances.iter().enumerate().map(step).collect()]), SparseVector::unit(0));
        let deviation = (&self.summary.variance.high / unit.sqr()).to_f64().value().sqrt();
        let spread =
            Spread::new(ValuedChain { chain: &chain, now: &now }, self.count, &amounts, None, deviation, limits)?;

        let base = least * Fraction::from(self.count) + &self.offset;
        let amount = |units: &IBig| &base + &unit * units;
        let at_most =
            |units: &IBig| spread.at_most(units).map_or((0.0, 1.0), |(low, high)| (low - error, high + error));
        let interval = |(low, high): (f64, f64)| {
            let [low, high] = [low, high].map(|end| WideFloat::from_f64(end.min(1.0)).to_fraction());
            Interval { low, high }
        };
        let quantile = |level: f64| Some((spread.quantile(level - error)?.0, spread.quantile(level + error)?.1));
        let mut found = LawFigures::default();
        for level in wanted.levels {
            let (low, high) = quantile(level.to_f64().value()).ok_or(LimitError::Work(limits.work))?;
            found.quantiles.push(Interval { low: amount(&low), high: amount(&high) });
        }
        found.within = wanted.cuts.iter().map(|cut| interval(at_most(&cut.in_units(&base, &unit)))).collect();
        if let Some(((middle, _), left_over)) = quantile(0.5).zip(wanted.left_over) {
            let sums = Vec::from_iter(
                (0..=MOST_VALUES).map(|place| &middle - MOST_VALUES / 2 + place).map(|sum| (at_most(&sum), sum)),
            );
            for ((before, _), (after, sum)) in sums.iter().zip(&sums[1..]) {
                let chance = (after.0 - before.1, after.1 - before.0);
                if chance.0 > left_over / 1e3 && chance.1 < 1.01 * chance.0 {
                    found.listed.push((amount(sum), interval(chance).number()));
                }
            }
        }
        Ok(found)
    }
}
