//! The wait for so many units of each of some items.

use std::collections::BTreeMap;
use std::sync::Arc;

use dashu_int::IBig;

use super::album::Album;
use super::{HaulReader, PlayedHauls, refuse_nothing, tried};
use crate::exact::Fraction;
use crate::odds::collector::{self, Copies};
use crate::odds::coupons::{self, Collection};
use crate::odds::fallback::Fallback;
use crate::odds::horizon::Horizon;
use crate::odds::query::Query;
use crate::odds::{HIT, MISS, Mass, OddsError, Time, Wait};
use crate::randomiser::{
    Event, Fault, Hauls, Lens, Model, Outcome, Randomiser, Rolls, State, Symbol, Weight, explore, explore_to_solve,
};
use crate::{Limits, Meter};

/// The operations in following one deal from one state of a collection.
const GATHERING_COST: f64 = 600.0;

/// The same for one subset of the items, at the least.
const SUBSET_COST: f64 = 50_000.0;

/// Sees the units of each item, as far as they are wanted.
struct WantedLens<'a>(&'a [Copies]);

/// Items in rising order, each with some units.
type Units = Vec<(Symbol, Copies)>;

impl Lens for WantedLens<'_> {
    type Sight = Units;

    fn enough(&self, item: Symbol) -> u64 {
        self.0[item].into()
    }

    fn of(&self, item: Symbol, quantity: u64) -> Units {
        Vec::from_iter(Some((item, quantity.min(self.enough(item)) as Copies)).filter(|&(_, units)| units > 0))
    }

    fn join(&self, one: &Units, other: &Units) -> Units {
        let mut both = one.clone();
        for &(item, units) in other {
            match both.binary_search_by_key(&item, |&(own, _)| own) {
                Ok(place) => both[place].1 = both[place].1.saturating_add(units).min(self.0[item]),
                Err(place) => both.insert(place, (item, units)),
            }
        }
        both
    }
}

/// Deals a hit once nothing is missing, and from then on.
struct Gathering {
    model: Model,
    /// What each of the model's symbols brings.
    gains: Vec<Units>,
    wanted: Units,
}

impl Randomiser for Gathering {
    /// The model's state and what is missing; or `None` once nothing is.
    type State = Option<(State, Units)>;

    fn symbols(&self) -> Vec<String> {
        vec!["miss".into(), "hit".into()]
    }

    fn start(&self) -> Vec<(Weight, Self::State)> {
        self.model
            .rules
            .start()
            .into_iter()
            .map(|(weight, state)| (weight, Some((state, self.wanted.clone()))))
            .collect()
    }

    fn step(&self, state: &Self::State) -> Result<Vec<Outcome<Self::State>>, Fault> {
        let Some((state, missing)) = state else { return Ok(vec![Outcome::deal(1, HIT, None)]) };
        let outcome = |Outcome { weight, event }| match event {
            Event::Deal(symbol, next) => {
                let gain: &Units = &self.gains[symbol];
                let gained = |item| gain.binary_search_by_key(&item, |&(own, _)| own).map_or(0, |place| gain[place].1);
                let left = missing.iter().map(|&(item, units)| (item, units.saturating_sub(gained(item))));
                match Vec::from_iter(left.filter(|&(_, units)| units > 0)) {
                    left if left.is_empty() => Outcome::deal(weight, HIT, None),
                    left => Outcome::deal(weight, MISS, Some((next, left))),
                }
            }
            Event::Silent(next) => Outcome::silent(weight, Some((next, missing.clone()))),
            Event::Fail(fault) => Outcome::fail(weight, fault),
        };
        Ok(self.model.rules.step(state)?.into_iter().map(outcome).collect())
    }
}

pub(super) fn time(query: &Query, hauls: &Arc<Hauls>, fallback: &mut Fallback) -> Result<Time, OddsError> {
    let wanted = query.wanted_copies()?;
    refuse_nothing(query.model, |nothing| wanted[nothing] > 0)?;
    let hauls = hauls.only(|item| wanted[item] > 0)?;
    solved(query, &hauls, &wanted).or_else(|error| {
        let units: u64 = wanted.iter().map(|&copies| u64::from(copies)).sum();
        let new_reader = move || -> HaulReader {
            let (mut missing, mut left) = (wanted.clone(), units);
            Box::new(move |haul| {
                for &(item, quantity) in haul {
                    let gained = quantity.min(missing[item].into());
                    (missing[item], left) = (missing[item] - gained as Copies, left - gained);
                }
                if left == 0 { HIT } else { MISS }
            })
        };
        fallback.simulate("the collection", error, |like| {
            PlayedHauls { hauls, new_reader }.simulate(query, like, |trials| trials.wait(1))
        })
    })
}

fn solved(query: &Query, hauls: &Hauls, wanted: &[Copies]) -> Result<Time, OddsError> {
    let (deadlines, limits) = (&query.question.deadlines(), query.limits);
    let wait = |rules: Model, is_large: bool| -> Result<Time, OddsError> {
        let (view, starts) = (collector::view(), [rules.rules.start()]);
        let explored = match is_large {
            true => explore_to_solve(&rules, &view, &starts, limits)?,
            false => explore(&rules, &view, &starts, limits)?.lumped(),
        };
        let wait = Wait::for_kind(&explored.chain, &Mass::Exact(explored.starts[0].clone()), HIT, limits)?;
        Ok(wait.time(deadlines, query.detail, limits)?)
    };
    let mut units = Vec::from_iter(wanted.iter().copied().enumerate().filter(|&(_, copies)| copies > 0));
    if let Hauls::Rolled(drops) = hauls {
        let rolls = &drops.rolls;
        if let Some((_, size)) = rolls.as_pack() {
            return wait(Model::new("", Album { size, wanted: wanted.into() }), true);
        }
        let chances = drops.chances(wanted.len(), Some, limits)?;
        // One item that never comes decides the matter.
        if let Some(&never) = units.iter().find(|&&(item, _)| chances[item].is_zero()) {
            let (model, gains) = hauls.through(&WantedLens(&vec![0; wanted.len()]), limits)?;
            units = vec![never];
            return wait(Model::new("", Gathering { model, gains, wanted: units }), false);
        }
        if units.iter().all(|&(_, copies)| copies == 1) {
            let items = Vec::from_iter(units.iter().map(|&(item, _)| item));
            if rolls.are_independent() {
                let chances = Vec::from_iter(items.iter().map(|&item| chances[item].clone()));
                return Ok(coupons::of_independent(&chances, deadlines, query.detail, limits)?);
            }
            return by_subsets(query, rolls, &items, &tried(query));
        }
    }
    let states: f64 = units.iter().map(|&(_, copies)| f64::from(copies) + 1.0).product();
    let (model, gains) = hauls.through(&WantedLens(wanted), &tried(query))?;
    if matches!(hauls, Hauls::Rolled(_)) {
        Meter::new(&tried(query)).foresee(states * gains.len() as f64 * GATHERING_COST)?;
    }
    wait(Model::new("", Gathering { model, gains, wanted: units }), false)
}

/// Inclusion and exclusion, with the chance that a deal holds something from each subset of the `items`.
fn by_subsets(query: &Query, rolls: &Rolls, items: &[Symbol], limits: &Limits) -> Result<Time, OddsError> {
    let (mut terms, meter) = (BTreeMap::<Fraction, IBig>::new(), &mut Meter::new(limits));
    meter.foresee((items.len() as f64).exp2() * SUBSET_COST)?;
    for subset in 0..1u64 << items.len().min(63) {
        let is_in = |item| items.binary_search(&item).ok().filter(|place| subset >> place & 1 == 1).map(|_| 0);
        let sign = if subset.count_ones() % 2 == 0 { 1 } else { -1 };
        *terms.entry(rolls.chances(1, is_in, meter)?.swap_remove(0)).or_default() += sign;
    }
    let collection = Collection::of_terms(terms, items.len(), query.detail, query.limits)?;
    Ok(collection.time(&query.question.deadlines())?)
}
