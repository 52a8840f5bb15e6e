//! What deals are worth, from trials.

use super::drift::{drifting, unsettled};
use super::tally::UNSEEN_EVENTS;
use super::{SimulatedHorizon, Simulation, ratio};
use crate::Number;
use crate::exact::Fraction;
use crate::odds::value::{Lattice, SHAPE_POINTS, Total, Values};
use crate::odds::{Count, Level, OddsError, Question, Time};
use crate::randomiser::Symbol;

/// Widens a mean's interval to allow for a rare event that none of the `trials` met, and that could add up to `most` to
/// one of them.
fn allowing_unseen(mean: Number, most: f64, trials: f64) -> Number {
    let Number::Simulated { estimate, low, high } = mean else { return mean };
    let share = UNSEEN_EVENTS / trials;
    Number::Simulated { estimate, low: low * (1.0 - share).max(0.0), high: high + share * most }
}

impl Simulation<'_> {
    /// The mean for one deal, in the long run. If games have not settled, it may be any of the values.
    pub(in crate::odds) fn mean_value(&self, values: &Values, question: &Question) -> Result<Number, OddsError> {
        let lattice = values.lattice();
        let amounts: Vec<f64> = values.kinds.iter().map(|&kind| lattice.amounts[kind].to_f64().value()).collect();
        let half = self.length.div_ceil(2);
        let sums = self.run(|sampler| {
            sampler.skip_about(self.warm_up())?;
            let mut halves = [vec![0.0], vec![0.0]];
            for deal in 0..2 * half {
                halves[usize::from(deal >= half)][0] += amounts[sampler.deal()?];
            }
            Ok(halves)
        })?;
        let dearest = amounts.iter().copied().fold(0.0, f64::max);
        let mean = ratio(sums.iter().map(|[early, late]| (early[0] + late[0], 2.0 * half as f64)), None);
        let mean = match drifting(self, &sums, dearest) {
            None => allowing_unseen(mean, dearest, self.deals() as f64),
            Some(_) if question.game.is_some() || question.until.is_some() => {
                Number::Simulated { estimate: mean.approx(), low: 0.0, high: dearest }
            }
            Some(_) => return Err(OddsError::unsettled(self.model, &unsettled(self, "the mean value"))),
        };
        Ok(mean.mapped(&lattice.unit, &lattice.least))
    }
}

impl SimulatedHorizon<'_> {
    /// `amount` gives a symbol's amount on the `lattice`.
    pub(in crate::odds) fn total(
        &self,
        lattice: &Lattice,
        amount: impl Fn(Symbol) -> u64 + Sync,
        deals: u64,
    ) -> Result<Total, OddsError> {
        let question = self.query.question;
        let (amounts, floor) = (lattice.in_words(deals)?, lattice.floor(deals));
        let sums = self.lasting(deals, |game| game.map(&amount).sum())?;
        let most = amounts.iter().max().map_or(0, |dearest| dearest * deals);
        let quantile = |level: Level| match sums.quantile(level.chance()) {
            Count::Estimated { value, low, high } => [value, low, high.min(most)],
            _ => [0, 0, most],
        };
        let worth = |[estimate, low, high]: [u64; 3]| {
            Number::Simulated { estimate: estimate as f64, low: low as f64, high: high as f64 }
                .mapped(&lattice.unit, &floor)
        };
        let mut at_least = Vec::new();
        for &amount in &question.at_least {
            let needed = u64::try_from(lattice.needed(&amount.fraction(), deals)).unwrap_or(u64::MAX);
            at_least.push((amount, sums.chance(|sum| sum >= needed)));
        }
        let mut shape = Vec::new();
        if question.wants_shape {
            let [first, last] = Level::TAILS.map(|level| quantile(level)[0]);
            let stride = (last - first) / SHAPE_POINTS + 1;
            let ends = (0..=(last - first).div_ceil(stride)).map(|step| first + step * stride);
            shape.extend(ends.map(|end| (worth([end; 3]).approx(), sums.chance(|sum| sum <= end).approx())));
            shape.insert(0, (shape[0].0 - (&lattice.unit * Fraction::from(stride)).to_f64().value(), 0.0));
        }
        let dearest = amounts.iter().max().map_or(0.0, |&most| most as f64);
        Ok(Total {
            mean: allowing_unseen(sums.mean(|sum| sum as f64), dearest, sums.len()).mapped(&lattice.unit, &floor),
            variance: allowing_unseen(sums.variance(), dearest * dearest, sums.len())
                .mapped(&lattice.unit.sqr(), &Fraction::ZERO),
            quantiles: self.query.total_levels().into_iter().map(|level| (level, worth(quantile(level)))).collect(),
            at_least,
            shape,
        })
    }

    /// `goal` must be positive.
    pub(in crate::odds) fn until(
        &self,
        value: impl Fn(Symbol) -> Fraction + Sync,
        goal: &Fraction,
    ) -> Result<Time, OddsError> {
        let value = &value;
        self.time(|| {
            let mut total = Fraction::ZERO;
            move |symbol: Symbol| {
                total += value(symbol);
                total >= *goal
            }
        })
    }
}
