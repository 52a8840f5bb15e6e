//! The distribution of a ledger's sum. If the sum has a least value or a greatest, what it has beyond that is a cost.

use dashu_int::{IBig, UBig};

use super::law::{Law, LawFigures, LawQuery, Summary};
use super::ledger::{DONE, Ledger, START};
use crate::chain::components;
use crate::exact::{Fraction, fraction};
use crate::odds::OddsError;
use crate::odds::cost::FRACTION_OPERATIONS;
use crate::odds::sums::Interval;
use crate::odds::value::Lattice;
use crate::{LimitError, Limits, Meter};

pub(super) struct TotalLaw {
    ledger: Ledger,
    summary: Summary,
    /// An amount that the sum never falls below, or else never rises above, and the distance from that with no gain below zero.
    cost: Option<(Fraction, Ledger)>,
}

impl TotalLaw {
    pub fn new(ledger: Ledger, limits: &Limits) -> Result<Self, LimitError> {
        let (mean, variance) = ledger.priced(|priced| priced.mean_and_variance(limits))?;
        let losses = Vec::from_iter(ledger.gains.iter().map(|gain| -gain));
        let [least, most] = [least_ahead(&ledger, &ledger.gains, limits)?, least_ahead(&ledger, &losses, limits)?];
        let summary = Summary {
            mean: Interval::exact(mean),
            variance: Interval::exact(variance),
            min: least.as_ref().map(|ahead| ahead[START].clone()),
            max: most.as_ref().map(|ahead| -&ahead[START]),
        };
        let cost = least.zip(Some(&ledger.gains)).or(most.zip(Some(&losses))).map(|(ahead, gains)| {
            let row = |state: usize| {
                let entry = |(step, weight): (crate::chain::Step, &UBig)| {
                    let excess = &gains[step.kind] + &ahead[step.next] - &ahead[state];
                    (weight.clone().into(), excess, step.next.checked_sub(START))
                };
                ledger.steps.steps(state).map(entry).collect()
            };
            let cost = Ledger::new((START..ledger.steps.len()).map(row));
            // Taking off the least leaves many steps free, and a wait is the slower for that.
            let unit = |gains| Lattice::above(Fraction::ZERO, gains).unit;
            match &summary.min {
                Some(_) if gains.iter().all(|gain| *gain >= Fraction::ZERO) && unit(gains) == unit(&cost.gains) => {
                    (Fraction::ZERO, ledger.clone())
                }
                min => (min.clone().or(summary.max.clone()).unwrap_or_default(), cost),
            }
        });
        Ok(Self { ledger, summary, cost })
    }
}

/// From each state, the least sum of the `gains` that is still to come. `None` if a cycle makes it ever less.
fn least_ahead(ledger: &Ledger, gains: &[Fraction], limits: &Limits) -> Result<Option<Vec<Fraction>>, LimitError> {
    let (steps, mut meter) = (&ledger.steps, Meter::new(limits));
    let mut best: Vec<Option<(Fraction, usize)>> = vec![None; steps.len()];
    best[DONE] = Some((Fraction::ZERO, DONE));
    let parts = components(steps.len(), |state| steps.steps(state).map(|(step, _)| step.next));
    for part in parts.iter().filter(|part| *part != [DONE]) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &state in part.iter().chain(part.iter().rev()) {
                meter.charge(100.0 * steps.row(state).len() as f64, "bounding the result", 0)?;
                for (step, _) in steps.steps(state) {
                    let Some(sum) = best[step.next].as_ref().map(|(ahead, _)| ahead + &gains[step.kind]) else {
                        continue;
                    };
                    if best[state].as_ref().is_none_or(|(known, _)| sum < *known) {
                        (best[state], has_changed) = (Some((sum, step.next)), true);
                    }
                }
            }
            // The best steps can go round in a circle only if that lowers the sum.
            let choice = |member: usize| part.binary_search(&best[part[member]].as_ref()?.1).ok();
            if (0..part.len()).any(|member| choice(member) == Some(member))
                || components(part.len(), |member| choice(member).into_iter()).count() < part.len()
            {
                return Ok(None);
            }
        }
    }
    Ok(Some(best.into_iter().map(|found| found.unwrap_or_default().0).collect()))
}

impl Law for TotalLaw {
    fn summary(&self) -> &Summary {
        &self.summary
    }

    fn find(&self, wanted: LawQuery, limits: &Limits) -> Result<LawFigures, OddsError> {
        let climbed = self.cost.as_ref().map(|(base, cost)| self.as_cost(base, cost, wanted, limits)).transpose()?;
        let reason = if climbed.is_some() {
            "its result is a sum of too many amounts"
        } else {
            "its result can rise and fall without bound"
        };
        match climbed {
            Some(found) if self.is_sharp(&found) => Ok(found),
            _ => super::walk::found(&self.ledger, wanted, reason, limits),
        }
    }
}

impl TotalLaw {
    /// Rounding the gains can blur a sum of very many of them, until its intervals say nothing.
    fn is_sharp(&self, found: &LawFigures) -> bool {
        let width = |own: &Interval| (&own.high - &own.low).to_f64().value();
        let deviation = self.summary.variance.low.to_f64().value().sqrt();
        found.quantiles.iter().all(|own| width(own) <= deviation / 20.0)
            && found.within.iter().all(|own| width(own) <= 0.01)
    }

    fn as_cost(
        &self,
        base: &Fraction,
        cost: &Ledger,
        wanted: LawQuery,
        limits: &Limits,
    ) -> Result<LawFigures, OddsError> {
        let Summary { mean, variance, min, .. } = &self.summary;
        let (rises, unit) = (min.is_some(), Lattice::above(Fraction::ZERO, &cost.gains).unit);
        let amount = |cost: &Fraction| if rises { base + cost } else { base - cost };
        // Seen from the greatest value, a level that is met exactly has to be passed.
        let turned = |level: &Fraction| Fraction::ONE - level + fraction(1u8, UBig::ONE << 20_000);
        let levels =
            Vec::from_iter(wanted.levels.iter().map(|level| if rises { level.clone() } else { turned(level) }));
        let budgets = wanted.cuts.iter().map(|cut| cut.in_units(base, &unit));
        let budgets = Vec::from_iter(budgets.map(|units| &unit * if rises { units } else { IBig::NEG_ONE - units }));
        let reach = (&mean.low - base).to_f64().value().abs() + 8.0 * variance.low.to_f64().value().sqrt();
        let fractions = if wanted.is_exact { f64::INFINITY } else { FRACTION_OPERATIONS };

        cost.priced(|priced| {
            let (quantiles, within) = match priced.far_spread(reach, &levels, &budgets, wanted.is_exact, limits)? {
                Some(spread) => spread,
                None => priced.spread(&Fraction::ONE, &levels, &budgets, fractions, limits)?,
            };
            let quantile = |cost: Option<Interval>| {
                let ends =
                    cost.map(|cost| [amount(&cost.low), amount(&cost.high)]).ok_or(LimitError::Work(limits.work))?;
                let [low, high] = if rises { ends } else { [ends[1].clone(), ends[0].clone()] };
                Ok::<_, LimitError>(Interval { low, high })
            };
            let within =
                within.into_iter().map(|chance| if rises { chance } else { Interval::exact(Fraction::ONE) - chance });
            let chances = wanted.left_over.map(|left_over| priced.chances(left_over, wanted.is_exact, limits));
            let (mut listed, is_complete) = chances.transpose()?.unwrap_or_default();
            listed.iter_mut().for_each(|(cost, _)| *cost = amount(cost));
            if !rises {
                listed.reverse();
            }
            Ok(LawFigures {
                quantiles: quantiles.into_iter().map(quantile).collect::<Result<_, _>>()?,
                within: within.collect(),
                listed,
                is_complete,
            })
        })
    }
}
