//! A sum that can't be climbed as a cost, followed step by step in floats until nearly every game is over.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::law::{LawFigures, LawQuery, Listing};
use super::ledger::{DONE, Ledger, START};
use crate::exact::{DenseVector, Fraction, WideFloat};
use crate::odds::OddsError;
use crate::odds::sums::Interval;
use crate::{LimitError, Limits, Meter};

/// The chance of the games that are not followed to their end, and of a total that is dropped on the way.
const LEFT_OVER: f64 = 1e-15;
const DROPPED: f64 = 1e-24;
const OPERATIONS_PER_STEP: f64 = 20.0;
/// The units of work after which a simulation is the better answer.
const WORK: u64 = 3;

/// If that is too much, it fails with the `reason` that it was needed for.
pub(super) fn found(ledger: &Ledger, wanted: LawQuery, reason: &str, limits: &Limits) -> Result<LawFigures, OddsError> {
    if wanted.levels.is_empty() && wanted.cuts.is_empty() && wanted.left_over.is_none() {
        return Ok(LawFigures::default());
    }
    let too_much = || OddsError::TooRare(reason.into());
    if wanted.is_exact {
        return Err(too_much());
    }
    let denominator = DenseVector::from_fractions(&ledger.gains).denominator;
    let gains = ledger.gains.iter().map(|gain| i32::try_from((gain * &denominator).floor()).map_err(|_| too_much()));
    let (gains, chances) = (gains.collect::<Result<Vec<_>, _>>()?, ledger.steps.in_floats::<f64>());

    let (mut masses, mut ended) = (FxHashMap::from_iter([((START, 0i64), 1.0)]), BTreeMap::<i64, f64>::new());
    let (mut meter, mut dropped, mut steps) = (Meter::new(&limits.with_work_at_most(WORK)), 0.0, 0.0);
    let mut entering = vec![0.0; ledger.steps.len()];
    for (step, _) in (0..ledger.steps.len()).flat_map(|state| ledger.steps.steps(state)) {
        entering[step.next] += 1.0;
    }
    while masses.values().sum::<f64>() > LEFT_OVER {
        let mut next = FxHashMap::with_capacity_and_hasher(masses.len(), Default::default());
        for ((state, total), mass) in masses {
            if mass < DROPPED {
                dropped += mass;
                continue;
            }
            match meter.charge(OPERATIONS_PER_STEP * chances.row(state).len() as f64, "adding up the result", 0) {
                Err(LimitError::Work(_)) => return Err(too_much()),
                other => other?,
            }
            for (step, chance) in chances.row(state) {
                let total = total + i64::from(gains[step.kind]);
                *if step.next == DONE {
                    ended.entry(total).or_default()
                } else {
                    next.entry((step.next, total)).or_default()
                } += mass * chance;
            }
        }
        (masses, steps) = (next, steps + 1.0);
    }
    let error = steps * (entering.into_iter().fold(0.0, f64::max) + 2.0) * f64::EPSILON;
    let value = |(total, mass): (i64, f64)| {
        let [low, high] = [1.0 - error, 1.0 + error].map(|share| WideFloat::from_f64(mass * share).to_fraction());
        (Fraction::from(total) / &denominator, Interval { low, high })
    };
    let listing = Listing { values: ended.into_iter().map(value).collect(), slack: 2.0 * (LEFT_OVER + dropped) };
    let mut found = listing.found(wanted).ok_or_else(too_much)?;
    found.listed.retain(|(_, chance)| chance.approx() > wanted.left_over.unwrap_or(0.0) / 1e3);
    Ok(found)
}
