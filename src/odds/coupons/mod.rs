//! Collecting one of each of some items when no deal depends on another: the coupon collector's problem.
//!
//! Inclusion and exclusion is exact while the subsets have few different chances. Past that, integrals give the figures
//! in floats, in a time that is proportional to the number of items.

mod integrals;
mod subsets;

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};
use integrals::{Dealing, Integrals};
pub(super) use subsets::Collection;

use super::wait::Detail;
use super::{Deadlines, Time};
use crate::exact::{Fraction, fraction, sum_of, words};
use crate::{LimitError, Limits, Meter};

/// Floats take over from inclusion and exclusion past so many terms, or past this many units of work.
const TERMS_TRIED: usize = 10_000;
const WORK_TRIED: u64 = 1;

/// Each deal is one item. The chance of each wanted item is its weight, which is positive, over `total`.
pub(super) fn of_exclusive(
    weights: &[UBig],
    total: &UBig,
    deadlines: &Deadlines,
    detail: Detail,
    limits: &Limits,
) -> Result<Time, LimitError> {
    let exact = |limits: &Limits| Collection::new(weights, total, detail, limits)?.time(deadlines);
    exact_or(exact, detail, limits, || {
        let chances = Vec::from_iter(weights.iter().map(|weight| fraction(weight.clone(), total.clone())));
        let others = (Fraction::ONE - sum_of(chances.clone())).to_f64().value();
        Integrals::new(&chances, Dealing::Exclusive { others }, limits)?.time(deadlines)
    })
}

/// Each wanted item comes by itself, with its chance, which is positive.
pub(super) fn of_independent(
    chances: &[Fraction],
    deadlines: &Deadlines,
    detail: Detail,
    limits: &Limits,
) -> Result<Time, LimitError> {
    let exact = |limits: &Limits| {
        let (mut terms, mut meter) = (BTreeMap::from([(Fraction::ZERO, IBig::ONE)]), Meter::new(limits));
        for (place, chance) in chances.iter().enumerate() {
            for (any, ways) in terms.clone() {
                meter.spend(1_000.0 * words(any.denominator()), "collecting", place, chances.len())?;
                *terms.entry(&any + chance * (Fraction::ONE - &any)).or_default() -= ways;
            }
            limits.allow_states(terms.len())?;
        }
        Collection::of_terms(terms, chances.len(), detail, limits)?.time(deadlines)
    };
    exact_or(exact, detail, limits, || Integrals::new(chances, Dealing::Independent, limits)?.time(deadlines))
}

fn exact_or(
    exact: impl FnOnce(&Limits) -> Result<Time, LimitError>,
    detail: Detail,
    limits: &Limits,
    in_floats: impl FnOnce() -> Result<Time, LimitError>,
) -> Result<Time, LimitError> {
    if detail == Detail::Exact {
        return exact(limits);
    }
    match exact(&limits.with_states_at_most(TERMS_TRIED).with_work_at_most(WORK_TRIED)) {
        Err(error) if error != LimitError::Cancelled => in_floats(),
        outcome => outcome,
    }
}
