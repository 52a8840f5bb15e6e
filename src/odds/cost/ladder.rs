//! The chance of arriving for each total cost. The totals are climbed in rising order, like a ladder's rungs, and only
//! those that some run can pay are visited.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::UBig;

use super::Priced;
use crate::chain::{Chain, components};
use crate::exact::{DenseVector, Fraction, WideFloat, fraction, gcd, sum_by_key, words};
use crate::odds::sums::Interval;
use crate::{LimitError, Limits, Meter};

/// The operations in finding a total's entry, and adding a product to it.
const ENTRY_COST: f64 = 200.0;
/// What each further word of a long total counts for, so that the totals which are held stay within memory.
const HOLDING_COST: f64 = 50.0;
/// The most bits in the denominator of a chance that the rules gave.
const SHORT_CHANCE: usize = 64;

/// A fraction or a float.
pub(super) trait LadderMass: Clone {
    const ZERO: Self;

    fn from_fraction(value: &Fraction) -> Self;
    /// Adds a product, and returns the operations that it took.
    fn add_product(&mut self, first: &Self, second: &Self) -> f64;
    fn interval(&self) -> Interval;
}

/// A fraction that is not kept in its lowest terms. Denominators are products of the same few, so their common
/// multiples are quick to find.
#[derive(Clone)]
pub(super) struct Unreduced {
    numerator: UBig,
    denominator: UBig,
}

impl Unreduced {
    pub fn wide(&self) -> WideFloat {
        WideFloat::ratio(&self.numerator, &self.denominator)
    }

    pub fn bits(&self) -> usize {
        self.denominator.bit_len()
    }

    pub fn reaches(&self, level: &Fraction) -> bool {
        &self.numerator * level.denominator() >= level.numerator().unsigned_abs() * &self.denominator
    }
}

impl LadderMass for Unreduced {
    const ZERO: Self = Self { numerator: UBig::ZERO, denominator: UBig::ONE };

    fn from_fraction(value: &Fraction) -> Self {
        Self { numerator: value.numerator().unsigned_abs(), denominator: value.denominator().clone() }
    }

    fn add_product(&mut self, first: &Self, second: &Self) -> f64 {
        let (numerator, denominator) = (&first.numerator * &second.numerator, &first.denominator * &second.denominator);
        let mut cost = 20.0 * words(&denominator) + 2.0 * words(&first.denominator) * words(&second.denominator);
        if self.numerator.is_zero() {
            *self = Self { numerator, denominator };
        } else if self.denominator == denominator {
            self.numerator += numerator;
        } else {
            let common = gcd(&self.denominator, &denominator);
            let (own_scale, scale) = (denominator / &common, &self.denominator / &common);
            cost += 10.0 * words(&common) * (10.0 + words(&own_scale) + words(&scale));
            self.numerator = &self.numerator * &own_scale + numerator * scale;
            self.denominator *= own_scale;
        }
        // Long chances come from solving, and cancel against each other.
        if second.bits() > SHORT_CHANCE {
            *self = Self::from_fraction(&self.interval().low);
            cost += 300.0 * words(&self.denominator) + 6.0 * words(&self.denominator).powi(2);
        }
        cost
    }

    fn interval(&self) -> Interval {
        Interval::exact(fraction(self.numerator.clone(), self.denominator.clone()))
    }
}

impl LadderMass for WideFloat {
    const ZERO: Self = WideFloat::ZERO;

    fn from_fraction(value: &Fraction) -> Self {
        WideFloat::from_fraction(value)
    }

    fn add_product(&mut self, first: &Self, second: &Self) -> f64 {
        *self += *first * *second;
        10.0
    }

    /// The error allows for 10^12 roundings.
    fn interval(&self) -> Interval {
        let error = *self * WideFloat::from_f64(1e-25);
        Interval { low: self.saturating_sub(error).to_fraction(), high: (*self + error).to_fraction() }
    }
}

/// A trip's steps with whole prices, and with no cycle of free steps. Its state 0 is having arrived.
pub(super) struct Ladder {
    /// Each step's price and next state, with its chance. A free step leads to a lower state.
    pub rows: Vec<Vec<((UBig, usize), Fraction)>>,
    pub start: Vec<(usize, Fraction)>,
}

/// Totals in rising order, each with the chance of arriving for no more than it.
pub(super) struct Climb<T> {
    pub arrivals: Vec<(UBig, T)>,
    /// The chance of each by itself.
    pub chances: Vec<T>,
    /// Every lower total has been listed. `None` if all have.
    pub next: Option<UBig>,
}

impl Ladder {
    /// `price` gives the whole price of a kind of step.
    pub fn new(priced: &Priced, price: impl Fn(usize) -> UBig, limits: &Limits) -> Result<Self, LimitError> {
        let Priced { trip, steps, is_open, .. } = priced;
        let prices: Vec<UBig> = (0..priced.prices.len()).map(price).collect();
        let is_free =
            |state: usize, kind: usize, next: usize| is_open[state] && is_open[next] && prices[kind].is_zero();
        let free = |state| {
            steps.steps(state).filter(move |(step, _)| is_free(state, step.kind, step.next)).map(|(step, _)| step.next)
        };
        let parts = components(steps.len(), free);
        let mut places: Vec<Option<usize>> = trip.is_end.iter().map(|is_end| is_end.then_some(0)).collect();
        for (place, &state) in (1..).zip(parts.iter().flatten().filter(|&&state| is_open[state])) {
            places[state] = Some(place);
        }
        let (mut rows, mut meter) = (vec![Vec::new()], Meter::new(limits));
        for part in parts.iter().filter(|part| is_open[part[0]]) {
            let mut inside = vec![Vec::new(); part.len() + 1];
            let mut exits = vec![Vec::new(); part.len()];
            let first = rows.len();
            for (member, &state) in part.iter().enumerate() {
                for (step, weight) in steps.steps(state) {
                    let place = places[step.next];
                    if is_free(state, step.kind, step.next) && parts.of[step.next] == parts.of[state] {
                        inside[member].extend(place.map(|place| (place - first, weight.clone())));
                        continue;
                    }
                    inside[member].push((part.len(), weight.clone()));
                    let chance = fraction(weight.clone(), steps.total(state).clone());
                    exits[member].extend(place.map(|place| ((prices[step.kind].clone(), place), chance)));
                }
            }
            if part.len() == 1 && inside[0].iter().all(|(next, _)| *next == 1) {
                rows.append(&mut exits);
                continue;
            }
            // A cycle of free steps is solved away: each member steps straight to where the cycle is left.
            let (cycle, stop) =
                (Chain::from_weights(inside), Vec::from_iter((0..=part.len()).map(|state| state == part.len())));
            meter.charge((part.len() as f64).powi(2) * (2e4 + 50.0 * part.len() as f64), "solving free steps", 0)?;
            for member in 0..part.len() {
                let visits = cycle.visits(&DenseVector::unit(stop.len(), member), &stop, limits)?;
                let mut row = Vec::new();
                for (via, exits) in exits.iter().enumerate().filter(|(_, exits)| !exits.is_empty()) {
                    let visits = visits.get(via);
                    row.extend(exits.iter().map(|(exit, chance)| (exit.clone(), chance * &visits)));
                }
                sum_by_key(&mut row);
                rows.push(row);
            }
        }
        let start = trip.start.support().filter_map(|(state, _)| Some((places[state]?, trip.start.get(state))));
        Ok(Self { rows, start: start.collect() })
    }

    /// The operations in one total at which every state has mass, in floats.
    pub fn level_cost(&self) -> f64 {
        ENTRY_COST * self.rows.iter().map(|row| row.len() + 1).sum::<usize>() as f64
    }

    /// The most that a run which arrives can cost, if there is a most.
    pub fn dearest(&self) -> Option<UBig> {
        let parts = components(self.rows.len(), |state| self.rows[state].iter().map(|((_, next), _)| *next));
        let mut dearest = vec![UBig::ZERO; self.rows.len()];
        for part in parts.iter() {
            for ((price, next), _) in &self.rows[part[0]] {
                if part.len() > 1 || *next == part[0] {
                    return None;
                }
                dearest[part[0]] = (price + &dearest[*next]).max(dearest[part[0]].clone());
            }
        }
        Some(self.start.iter().map(|(state, _)| &dearest[*state]).max().cloned().unwrap_or_default())
    }

    /// Goes up until `is_enough`, given the next total and the chance so far, or for about so many `operations`.
    pub fn climb<T: LadderMass>(
        &self,
        operations: f64,
        is_enough: impl Fn(&UBig, &T) -> bool,
        limits: &Limits,
    ) -> Result<Climb<T>, LimitError> {
        let in_mass =
            |row: &Vec<((UBig, usize), Fraction)>| row.iter().map(|(_, chance)| T::from_fraction(chance)).collect();
        let (chances, one): (Vec<Vec<T>>, T) =
            (self.rows.iter().map(in_mass).collect(), T::from_fraction(&Fraction::ONE));
        let mut pending: BTreeMap<(UBig, Reverse<usize>), T> = BTreeMap::new();
        for (state, chance) in &self.start {
            pending
                .entry((UBig::ZERO, Reverse(*state)))
                .or_insert(T::ZERO)
                .add_product(&T::from_fraction(chance), &one);
        }
        let (mut climb, mut so_far) = (Climb { arrivals: Vec::new(), chances: Vec::new(), next: None }, T::ZERO);
        let (mut meter, mut reached) = (Meter::new(limits), None);
        while let Some(((total, Reverse(state)), mass)) = pending.pop_first() {
            let is_new = reached.replace(total.clone()).is_none_or(|last| last != total);
            if meter.spent() > operations || is_new && is_enough(&total, &so_far) {
                return Ok(Climb { next: Some(total), ..climb });
            }
            let mut cost = ENTRY_COST;
            for (((price, next), _), chance) in self.rows[state].iter().zip(&chances[state]) {
                cost += ENTRY_COST
                    + HOLDING_COST * (words(&total).max(words(price)) - 1.0)
                    + pending.entry((&total + price, Reverse(*next))).or_insert(T::ZERO).add_product(&mass, chance);
            }
            if state == 0 {
                cost += so_far.add_product(&mass, &one);
                climb.arrivals.push((total, so_far.clone()));
                climb.chances.push(mass);
            }
            meter.charge(cost, "adding up costs", climb.arrivals.len() as u64)?;
        }
        Ok(climb)
    }
}
