//! What hauls are worth. Each unit of an item counts.

use std::sync::Arc;

use dashu_int::UBig;

use super::{HaulReader, PlayedHauls, refuse_nothing, tried};
use crate::Number;
use crate::exact::{Fraction, sum_of};
use crate::odds::fallback::Fallback;
use crate::odds::query::Query;
use crate::odds::value::{self, Lattice, Values};
use crate::odds::{Odds, OddsError, Total, Worth};
use crate::randomiser::{Hauls, Lens, Rolls, Symbol};

/// Sees a deal's worth, by what one unit of each item is worth.
struct WorthLens<'a>(&'a [Fraction]);

impl Lens for WorthLens<'_> {
    type Sight = Fraction;

    fn enough(&self, item: Symbol) -> u64 {
        if self.0[item].is_zero() { 0 } else { u64::MAX }
    }

    fn of(&self, item: Symbol, quantity: u64) -> Fraction {
        &self.0[item] * UBig::from(quantity)
    }

    fn join(&self, one: &Fraction, other: &Fraction) -> Fraction {
        one + other
    }
}

pub(super) fn answer(
    query: &Query,
    hauls: &Arc<Hauls>,
    prices: &[Fraction],
    answer: &mut Odds,
    fallback: &mut Fallback,
) -> Result<(), OddsError> {
    let Query { question, limits, .. } = query;
    refuse_nothing(query.model, |nothing| !prices[nothing].is_zero())?;
    if let (Hauls::Rolled(drops), None, None) = (&**hauls, question.game, question.until) {
        let worth = |(mean, price): (Fraction, &Fraction)| mean * price;
        let mean =
            |rolls: &Rolls| Ok(sum_of(rolls.means(prices.len(), limits)?.into_iter().zip(prices).map(worth).collect()));
        answer.value = Some(Worth { mean: Number::from_fraction(&drops.agreed(mean)?), game: None });
        return Ok(());
    }
    let hauls = hauls.only(|item| !prices[item].is_zero())?;
    match (hauls.through(&WorthLens(prices), &tried(query)), &*hauls) {
        (Ok((model, worths)), _) => {
            value::answer(&Query { values: Some(Values::new(worths)), ..query.about(&model, &[]) }, answer, fallback)
        }
        (Err(error), Hauls::Rolled(drops)) => {
            simulated(query, (&hauls, &drops.rolls), prices, error.into(), answer, fallback)
        }
        (Err(error), Hauls::Listed { .. }) => Err(error.into()),
    }
}

/// For a table whose deals have too many different worths. Means and variances are still exact.
fn simulated(
    query: &Query,
    (hauls, rolls): (&Arc<Hauls>, &Rolls),
    prices: &[Fraction],
    error: OddsError,
    answer: &mut Odds,
    fallback: &mut Fallback,
) -> Result<(), OddsError> {
    // Each deal is played as the symbol whose number is its worth, in units above the least that it can be.
    let unit =
        Lattice::above(Fraction::ZERO, &Vec::from_iter(prices.iter().map(|price| price.clone().max(-price)))).unit;
    let least = -rolls.ceiling(&Vec::from_iter(prices.iter().map(|price| -price)));
    let too_long = || OddsError::TooRare("the values have too many digits to be added up; round them".into());
    let in_units = |worth: &Fraction| isize::try_from((worth / &unit).floor()).map_err(|_| too_long());
    let (floor, dearest) = (in_units(&least)?, in_units(&(rolls.ceiling(prices) - &least))?);
    let amounts: Arc<[isize]> = prices.iter().map(in_units).collect::<Result<_, _>>()?;
    let new_reader = move || -> HaulReader {
        let amounts = amounts.clone();
        Box::new(move |haul| {
            haul.iter().fold(-floor, |sum, &(item, count)| sum + amounts[item] * count as isize) as Symbol
        })
    };
    let played = || PlayedHauls { hauls: hauls.clone(), new_reader: new_reader.clone() };
    let lattice = Lattice { least, unit, amounts: vec![dearest.unsigned_abs().into()] };

    let moments = rolls.moments(prices, query.limits)?;
    let mut worth = Worth { mean: Number::from_fraction(&moments.mean), game: None };
    if let Some(deals) = query.question.game {
        let total = fallback.simulate("the chances of the total", error.clone(), |like| {
            played().simulate(query, like, |trials| trials.total(&lattice, |amount| amount as u64, deals))
        })?;
        let [mean, variance] =
            [&moments.mean, &moments.variance].map(|each| Number::from_fraction(&(each * UBig::from(deals))));
        worth.game = Some(Total { mean, variance, ..total });
    }
    if let Some(goal) = query.question.until.map(|goal| goal.fraction()) {
        let sign = Fraction::from(if goal > Fraction::ZERO { 1 } else { -1 });
        let value = |amount: Symbol| (&lattice.unit * UBig::from(amount) + &lattice.least) * &sign;
        answer.until = Some(fallback.simulate("the deals until the total", error, |like| {
            played().simulate(query, like, |trials| trials.until(value, &(&goal * &sign)))
        })?);
    }
    answer.value = Some(worth);
    Ok(())
}
