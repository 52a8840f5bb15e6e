//! Holds a field's distribution to games that were really played.

use super::Field;
use crate::Number;
use crate::randomiser::{Played, Returned};

/// A share is refuted when its chance of being so far off is below e to the minus this.
const SURPRISE: f64 = 30.0;
/// A real game adds doubles, where the chain adds the fractions that they mean.
const ROUNDING: f64 = 1e-9;

/// How the games show that the field can't be right, if they do. Games that are `biased` show only what is possible.
pub(crate) fn disagreement(field: &Field, ends: &Number, played: &[Played], is_biased: bool) -> Option<String> {
    let (mut amounts, mut words) = (Vec::new(), Vec::new());
    for game in played {
        match game.field(&field.name) {
            Returned::Number(amount, _) => amounts.push(amount.to_f64().value()),
            Returned::Word(word) => words.push(word),
            Returned::Unfit => return Some(format!("{} is something that can't be counted", field.name)),
        }
    }
    let scale = amounts.iter().fold(f64::MIN_POSITIVE, |most, amount| most.max(amount.abs()));
    let slack = if amounts.iter().all(|amount| amount.fract() == 0.0) { 1e-15 } else { ROUNDING } * scale;
    let is_listed =
        |amount: f64| field.chances.iter().any(|row| row.amount.is_some_and(|own| (own - amount).abs() <= slack));
    let bound = |end: Option<&Number>, none: f64| end.map_or(none, Number::approx);
    let (min, max) =
        field.amounts.as_ref().map_or((None, None), |amounts| (amounts.min.as_ref(), amounts.max.as_ref()));
    let range = bound(min, f64::NEG_INFINITY) - slack..=bound(max, f64::INFINITY) + slack;
    let odd_amount =
        amounts.iter().find(|&&amount| !range.contains(&amount) || field.is_complete && !is_listed(amount));
    let is_odd = |word: &&&String| {
        field.amounts.is_some() || field.is_complete && field.chances.iter().all(|row| row.value != ***word)
    };
    if let Some(value) = odd_amount.map(f64::to_string).or(words.iter().find(is_odd).map(ToString::to_string)) {
        return Some(format!("{} is {value}, which the analysis found impossible", field.name));
    }
    if is_biased {
        return None;
    }

    let count = |is_one: &dyn Fn(f64) -> bool| amounts.iter().filter(|&&amount| is_one(amount)).count();
    // Chernoff's bound.
    let is_refuted = |seen: usize, chance: f64| {
        let (games, chance) = (played.len() as f64, chance.clamp(1e-12, 1.0 - 1e-12));
        let term = |seen: f64, chance: f64| if seen > 0.0 { seen * (seen / games / chance).ln() } else { 0.0 };
        term(seen as f64, chance) + term(games - seen as f64, 1.0 - chance) > SURPRISE
    };
    let refuted = |what: String, seen: usize| {
        Some(format!("{} is {what} in {seen} of {}, which doesn't fit", field.name, played.len()))
    };
    for row in &field.chances {
        let is_same =
            |amount: Option<f64>| row.amount.zip(amount).is_some_and(|(own, other)| (own - other).abs() <= slack);
        let seen = count(&|amount| is_same(Some(amount))) + words.iter().filter(|word| ***word == row.value).count();
        let is_alone = row.amount.is_none() || field.chances.iter().filter(|other| is_same(other.amount)).count() == 1;
        if is_alone && is_refuted(seen, row.chance.approx() / ends.approx()) {
            return refuted(row.value.clone(), seen);
        }
    }
    for (level, quantile) in field.amounts.iter().flat_map(|amounts| &amounts.quantiles) {
        let Some((low, high)) = quantile.as_ref().map(Number::interval) else { continue };
        let (below, up_to, level) = (count(&|it| it < low - slack), count(&|it| it <= high + slack), level.chance());
        let expected = level * played.len() as f64;
        if below as f64 > expected && is_refuted(below, level) {
            return refuted(format!("below {low}"), below);
        }
        if (up_to as f64) < expected && is_refuted(up_to, level) {
            return refuted(format!("at most {high}"), up_to);
        }
    }
    None
}
