//! A plan as one chain, in which each step's end is the next one's start.

use dashu_int::UBig;

use super::leg::Leg;
use crate::chain::{Labelled, Step};
use crate::exact::SparseVector;
use crate::odds::wait::Detail;
use crate::odds::{Deadlines, HIT, MISS, Mass, Time, Wait};
use crate::{LimitError, Limits};

/// A step's chain beside its count of hits. State 0 is its end.
type CountedStep = (Labelled, SparseVector);

/// The time of each milestone but the first `skipped`.
pub(super) fn times(
    legs: &[Leg],
    skipped: usize,
    deadlines: &Deadlines,
    detail: Detail,
    limits: &Limits,
) -> Result<Vec<Time>, LimitError> {
    let states: f64 = legs.iter().map(|leg| leg.chain.len() as f64 * leg.memories()).sum();
    limits.allow_states(states as usize)?;
    // Building a milestone's chain takes about a microsecond for each state.
    limits.allow_work(1e3 * states * (legs.iter().map(|leg| leg.hits as f64).sum::<f64>() - skipped as f64))?;
    let mut milestones = 0;
    let (mut parts, mut times): (Vec<CountedStep>, Vec<Time>) = (Vec::new(), Vec::new());
    for (place, leg) in legs.iter().enumerate() {
        for hits in 1..=leg.hits {
            milestones += 1;
            if milestones > skipped || hits == leg.hits {
                parts.truncate(place);
                parts.push(counted(leg, hits, limits)?);
            }
            if milestones > skipped {
                let start = Mass::Exact(parts[0].1.clone());
                times.push(Wait::for_kind(&joined(&parts), &start, HIT, limits)?.time(deadlines, detail, limits)?);
            }
        }
    }
    Ok(times)
}

fn counted(leg: &Leg, hits: u64, limits: &Limits) -> Result<CountedStep, LimitError> {
    // The memory is the hits so far, and the deals since the last spark.
    let period = leg.spark.unwrap_or(1);
    let count = |memory: u64, kind: usize| {
        let since = (memory % period + 1) % period;
        let so_far = memory / period + u64::from(kind == HIT) + u64::from(leg.spark.is_some() && since == 0);
        (MISS, (so_far < hits).then_some(so_far * period + since))
    };
    leg.chain.product(&leg.start, 0, count, limits)
}

/// Only the end of the last part is a hit.
fn joined(parts: &[CountedStep]) -> Labelled {
    let mut rows: Vec<Vec<(Step, UBig)>> = Vec::new();
    for (place, (chain, _)) in parts.iter().enumerate() {
        let (offset, next_offset) = (rows.len(), rows.len() + chain.len());
        let (kind, onward) = match parts.get(place + 1) {
            Some((_, start)) => (MISS, start.moved(|state| state + next_offset)),
            None => (HIT, SparseVector::unit(offset)),
        };
        for state in 0..chain.len() {
            let mut row = Vec::new();
            for (step, weight) in chain.steps(state) {
                match step.next {
                    0 => row.extend(
                        onward.entries.iter().map(|(next, share)| (Step { kind, next: *next }, weight * share)),
                    ),
                    next => row.push((Step { kind: MISS, next: next + offset }, weight * &onward.denominator)),
                }
            }
            rows.push(row);
        }
    }
    Labelled::new(rows)
}
