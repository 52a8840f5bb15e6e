//! The rest of the table that a studio publishes: mean quantities, base rates, and the rates of groups of items.

use indexmap::IndexSet;

use super::answer::{RateGroup, Rates};
use super::fallback::Fallback;
use super::query::Query;
use super::sums::Interval;
use super::{Odds, OddsError, Question, odds};
use crate::Number;
use crate::exact::{Fraction, Method, fraction};
use crate::input::suggest;
use crate::randomiser::{Explorer, Haul, Hauls, Model, Symbol};

/// Unless a column is named, those that part the items into no more groups than this are summed by.
const MOST_GROUPS_UNASKED: usize = 12;

/// `query` is about the items, whatever the rest of the answer has watched.
pub(super) fn answer(query: &Query, answer: &mut Odds, fallback: &mut Fallback) -> Result<(), OddsError> {
    let Query { model, question, .. } = query;
    if model.about.no_symbols.is_some() {
        answer.shares = match (question.rates, question.is_brief || !answer.context.is_solved) {
            (true, _) => Some(of_items(query, false, fallback)?),
            (false, true) => None,
            // A table that could be read two ways has a target that comes as often by both, but other items may not.
            (false, false) => match of_items(query, false, fallback) {
                Err(OddsError::Fault(_)) => None,
                shares => fallback.extra("shares", shares)?,
            },
        }
        .map(|shares| model.symbols().iter().cloned().zip(shares).collect());
    }
    if !question.rates {
        return Ok(());
    }
    model.refuse_to_count()?;
    let shares = Vec::from_iter(answer.shares.iter().flatten().map(|(_, share)| share.clone()));
    let quantities = model.hauls.as_ref().map(|_| of_items(query, true, fallback)).transpose()?;
    let base = base(query).filter(|base| *base != shares || model.about.pity.is_some());
    let sums = sums(query, &shares, quantities.as_deref())?;
    answer.rates = Rates { quantities, base, sums };
    Ok(())
}

/// Each item's chance in a deal, or else its mean quantity.
fn of_items(query: &Query, counts_units: bool, fallback: &mut Fallback) -> Result<Vec<Number>, OddsError> {
    let (Query { model, question, limits, .. }, items) = (query, query.model.symbols().len());
    let exact = match model.hauls.as_deref() {
        None => Vec::new(),
        Some(Hauls::Rolled(drops)) if counts_units => drops.agreed(|rolls| Ok(rolls.means(items, limits)?))?,
        Some(Hauls::Rolled(drops)) => drops.chances(items, Some, limits)?,
        Some(Hauls::Listed { dealer, contents }) => {
            let Question { exact, seed, simulated_deals, .. } = **question;
            let of_lists = odds(
                dealer,
                &Question { exact, seed, simulated_deals, is_brief: true, ..Question::new().rates() },
                limits,
            )?;
            of_lists.notes.into_iter().for_each(|note| fallback.note(note));
            return Ok(over_lists(&of_lists.shares.unwrap_or_default(), contents, items, counts_units));
        }
    };
    Ok(exact.iter().map(Number::from_fraction).collect())
}

fn over_lists(shares: &[(String, Number)], contents: &[Haul], items: usize, counts_units: bool) -> Vec<Number> {
    let mut terms = vec![Vec::new(); items];
    for ((_, share), haul) in shares.iter().zip(contents) {
        haul.iter().for_each(|&(item, units)| terms[item].push((share, if counts_units { units } else { 1 })));
    }
    terms.iter().map(|terms| weighted_sum(terms, if counts_units { f64::INFINITY } else { 1.0 })).collect()
}

/// The spread of a sum is at most the sum of the spreads, so adding the ends of simulated intervals errs on the safe side.
fn weighted_sum(terms: &[(&Number, u64)], most: f64) -> Number {
    let scaled = |&(number, times): &(&Number, u64)| Interval::of(number).mapped(&times.into(), &Fraction::ZERO);
    let sum = terms.iter().map(scaled).fold(Interval::exact(Fraction::ZERO), |sum, term| sum + term);
    if terms.iter().all(|(number, _)| number.method() != Method::Simulated) {
        return sum.number();
    }
    let estimate = terms.iter().map(|(number, times)| number.approx() * *times as f64).sum();
    Number::Simulated { estimate, low: sum.low.to_f64().value(), high: sum.high.to_f64().value().min(most) }
}

/// The user's own dealer of loot may have a pity too.
fn base(Query { model, limits, .. }: &Query) -> Option<Vec<Number>> {
    let is_own_loot = model.about.is_loot && model.about.slowdown > 0;
    if !model.about.pity.as_ref().map_or(is_own_loot, |pity| pity.own_start.is_empty()) {
        return None;
    }
    let mut explorer = Explorer::unmerged(model, &limits.with_work_at_most(1));
    let first = explorer.mass(&model.rules.start()).and_then(|start| explorer.advance(&start)).ok()?;
    let mut chances = vec![Fraction::ZERO; model.symbols().len()];
    for (step, share) in first.entries {
        chances[step.kind] += fraction(share, first.denominator.clone());
    }
    Some(chances.iter().map(Number::from_fraction).collect())
}

/// The columns to sum by, each with every item's cell.
fn columns<'a>(model: &'a Model, by: Option<&str>) -> Result<Vec<(&'a String, &'a [String])>, OddsError> {
    let all = &model.about.classes;
    let Some(by) = by else {
        let is_grouping = |cells: &[String]| {
            let is_of_words = cells.iter().any(|cell| cell.contains(char::is_alphabetic));
            is_of_words
                && (2..cells.len().min(MOST_GROUPS_UNASKED + 1)).contains(&IndexSet::<_>::from_iter(cells).len())
        };
        let sound = all.iter().filter_map(|(heading, cells)| Some((heading, &cells.as_ref().ok()?[..])));
        return Ok(sound.filter(|(_, cells)| is_grouping(cells)).collect());
    };
    let named = all.iter().find(|(heading, _)| heading == by);
    match named.or_else(|| all.iter().find(|(heading, _)| heading.to_lowercase() == by.to_lowercase())) {
        Some((heading, Ok(cells))) => Ok(vec![(heading, cells)]),
        Some((_, Err(cause))) => Err(OddsError::Inapplicable(cause.clone())),
        None if all.is_empty() => {
            Err(OddsError::Inapplicable(format!("‹by› sums by a loot table's column, and {} has none", model.name())))
        }
        None => {
            let known = suggest::list(&Vec::from_iter(all.iter().map(|(heading, _)| heading)));
            Err(OddsError::Inapplicable(format!("{} has no column '{by}' to sum by; it has {known}", model.name())))
        }
    }
}

fn sums(
    query: &Query,
    shares: &[Number],
    quantities: Option<&[Number]>,
) -> Result<Vec<(String, Vec<RateGroup>)>, OddsError> {
    let (by, mut sums) = (query.question.by.as_deref(), Vec::new());
    for (heading, cells) in columns(query.model, by)? {
        let mut names = IndexSet::new();
        let places = Vec::from_iter(cells.iter().map(|cell| names.insert_full(cell).0));
        let group_of = |item: Symbol| places.get(item).copied();
        let added = |numbers: &[Number]| {
            let mut terms = vec![Vec::new(); names.len()];
            places.iter().zip(numbers).for_each(|(&group, number)| terms[group].push((number, 1)));
            Vec::from_iter(terms.iter().map(|terms| weighted_sum(terms, f64::INFINITY)))
        };
        let chances = match query.model.hauls.as_deref() {
            Some(Hauls::Rolled(drops)) => match drops.chances(names.len(), group_of, query.limits) {
                Err(_) if by.is_none() => continue,
                chances => chances?.iter().map(Number::from_fraction).collect(),
            },
            _ => added(shares),
        };
        let mut quantities = quantities.map(added).into_iter().flatten();
        let group = |(name, chance): (&&String, Number)| RateGroup {
            name: name.to_string(),
            chance,
            quantity: quantities.next(),
        };
        sums.push((heading.clone(), names.iter().zip(chances).map(group).collect()));
    }
    Ok(sums)
}
