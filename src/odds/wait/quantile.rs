//! Quantiles, found in floating point and settled exactly where the floats are too close to call.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::{DONE, Detail, Floats, Wait};
use crate::chain::Powers;
use crate::exact::{Fraction, Quantity, WideFloat};
use crate::odds::Count;
use crate::{LimitError, Limits, Meter};

/// Beyond 2^56 deals, even a [`WideFloat`] can't tell one deal from the next.
const FARTHEST_BIT: u32 = 56;

/// After this many operations of stepping, the mean is worked out to see whether the end is within reach.
const LONG_STEPPING: f64 = 2e9;

impl Wait {
    /// For each level, above 0 and below 1: the fewest deals within which the wait ends with that chance.
    ///
    /// A quantile of more than 2^56 deals is [`Count::Unknown`]. One that floats can't place, with fractions
    /// out of reach, is [`Count::Estimated`] between the two ends that they allow.
    pub fn quantiles(&self, levels: &[Fraction], limits: &Limits) -> Result<Vec<Count>, LimitError> {
        // Each level as the chance of still waiting that must be reached.
        let tails = levels.iter().map(|level| Fraction::ONE - level);
        if let Some(forest) = &self.forest {
            let meter = &mut Meter::new(limits);
            return tails.map(|tail| forest.deals_to_reach(&tail, meter).map(Count::Finite)).collect();
        }
        let never = self.never(limits)?;
        let mut counts = vec![Count::Unbounded; levels.len()];
        let mut reached = Vec::new();
        for (place, tail) in tails.enumerate() {
            match is_at_most(&never, &tail) {
                Some(true) if never.exact() != Some(&tail) || !self.finishes_after_cycling() => {
                    reached.push((tail, place))
                }
                Some(_) => {}
                None => counts[place] = Count::Unknown,
            }
        }
        reached.sort_by(|a, b| b.cmp(a));
        let (tails, places): (Vec<Fraction>, Vec<usize>) = reached.into_iter().unzip();
        let doubts = &RefCell::default();
        let search = |in_doubt| Search { wait: self, limits, in_doubt, doubts }.counts(&tails);
        let lows = search(true)?;
        let highs = if doubts.borrow().is_empty() { lows.clone() } else { search(false)? };
        for (place, ends) in places.into_iter().zip(lows.into_iter().zip(highs)) {
            counts[place] = match ends {
                (Some(low), Some(high)) if low == high => Count::Finite(low),
                (Some(low), Some(high)) => Count::Estimated { value: low.midpoint(high), low, high },
                _ => Count::Unknown,
            };
        }
        Ok(counts)
    }

    /// Whether the wait can end after any number of deals, however large.
    fn finishes_after_cycling(&self) -> bool {
        self.parts.iter().any(|part| part != [DONE] && self.can_finish[part[0]] && self.is_cycle(part))
    }
}

/// `None` if `chance` is too near to `tail` for its error.
fn is_at_most(chance: &Quantity, tail: &Fraction) -> Option<bool> {
    chance.exact().map(|chance| chance <= tail).or_else(|| is_below(chance, &Quantity::Exact(tail.clone()).in_floats()))
}

fn is_below(chance: &Quantity, &(tail, rounding): &(WideFloat, WideFloat)) -> Option<bool> {
    let (value, error) = chance.in_floats();
    if value + error + rounding < tail { Some(true) } else { (value > tail + error + rounding).then_some(false) }
}

struct Search<'a> {
    wait: &'a Wait,
    limits: &'a Limits,
    /// Whether a tail counts as reached where that can't be told.
    in_doubt: bool,
    /// The deals and tails for which it couldn't be told. Finding that out is costly, so a second search takes them over.
    doubts: &'a RefCell<BTreeSet<(u64, Fraction)>>,
}

impl Search<'_> {
    /// `tails` must fall. Deals one at a time, until that has cost as much as squaring would.
    fn counts(&self, tails: &[Fraction]) -> Result<Vec<Option<u64>>, LimitError> {
        let Self { wait, limits, .. } = *self;
        let doubling_cost = Powers::<WideFloat>::cost(&wait.chain, 1 << 20, 0.0);
        let (mut floats, mut powers) = (Floats::<f64>::new(wait, limits), None);
        let mut looks_ahead = limits.allow_work(2.0 * doubling_cost).is_err();
        let count = |tail: &Fraction| {
            let near = Quantity::Exact(tail.clone()).in_floats();
            while floats.meter.spent() <= doubling_cost {
                let deals = floats.deals;
                let is_reached =
                    match is_below(&floats.quantity(WideFloat::from_f64(floats.waiting), WideFloat::ONE), &near) {
                        Some(is_reached) => is_reached,
                        None if self.doubts.borrow().contains(&(deals, tail.clone())) => self.in_doubt,
                        None => self.has_reached(&wait.roughly_waiting(deals, limits)?, tail, deals)?,
                    };
                if is_reached {
                    return Ok(Some(deals));
                }
                if floats.meter.spent() > LONG_STEPPING
                    && std::mem::take(&mut looks_ahead)
                    && let Some(mean) = wait.float_mean(limits)?
                {
                    floats.foresee(mean.in_floats().0.to_f64())?;
                }
                floats.advance()?;
            }
            self.by_leaps(powers.get_or_insert_with(|| Powers::new(&wait.chain)), tail)
        };
        tails.iter().map(count).collect()
    }

    /// Doubles the deals until the tail is reached, and then halves the step.
    fn by_leaps(&self, powers: &mut Powers<WideFloat>, tail: &Fraction) -> Result<Option<u64>, LimitError> {
        let (mut mass, mut deals) = (self.wait.first_mass(), 0u64);
        let meter = &mut Meter::new(self.limits);
        let mut try_leap = |bit: u32| -> Result<bool, LimitError> {
            let (further, later) = (powers.leap(&mass, bit, meter)?, deals + (1 << bit));
            let is_reached = self.has_reached(&self.wait.after_squaring(&further, later, None).waiting, tail, later)?;
            if !is_reached {
                (mass, deals) = (further, later);
            }
            Ok(is_reached)
        };
        let mut top = 0;
        while !try_leap(top)? {
            top += 1;
            if top == FARTHEST_BIT {
                return Ok(None);
            }
        }
        for bit in (0..top).rev() {
            try_leap(bit)?;
        }
        Ok(Some(deals + 1))
    }

    /// Whether the chance of still waiting after `deals`, which is about `waiting`, is at most `tail`.
    fn has_reached(&self, waiting: &Quantity, tail: &Fraction, deals: u64) -> Result<bool, LimitError> {
        if let Some(is_reached) = is_at_most(waiting, tail) {
            return Ok(is_reached);
        }
        let exact =
            |limits: &Limits| Ok(self.wait.moments_at(&[deals], Detail::Exact, limits)?[&deals].waiting <= *tail);
        self.limits.exact_or_floats(exact, |_| {
            self.doubts.borrow_mut().insert((deals, tail.clone()));
            Ok(self.in_doubt)
        })
    }
}
