//! Solves a system by iteration in doubles, and proves a bound on the relative error of every unknown.
//!
//! Each round measures the unknowns in units of their present values, so the true solution is `1 + u`, where
//! `u = residual + B·u`. The residual is found in [`WideFloat`]s, and `u` in doubles.
//!
//! A small residual is not a small error: a nearly split chain has tiny ones. But any `h` with
//! `h ≥ 1 + B·h` bounds the sum of the powers of `B`, and so `|u| ≤ h·max|residual|`. No answer is given without one.

use super::System;
use super::blocks::{blocks, fetch, rows_in};
use super::krylov::Rows;
use crate::exact::{Scalar, WideFloat};
use crate::{LimitError, Meter};

/// Covers the truncations in working out one residual.
pub(super) const RESIDUAL_NOISE: f64 = 1e-30;

/// The values, and the most that any of them is off by as a share of itself.
pub(super) type FloatSolution = (Vec<WideFloat>, f64);

/// A round gains about ten digits, so this many reach values some hundreds of orders from their first guesses.
const MOST_ROUNDS: usize = 30;

/// With residuals below this, `B` hardly changes again, and `h` is worth solving for.
const NEAR: f64 = 1e-6;

/// A bound looser than this is no answer.
const LOOSEST: f64 = 1e-7;

/// Doubles can shrink a residual by no more than this in one round, nor place a value below this share of its guess.
const BEST_GAIN: f64 = 1e-12;

/// The operations for one term in [`WideFloat`]s, where its unknown is seldom in the cache.
const TERM_COST: f64 = 40.0;

/// How many steps may pass without the residual falling tenfold.
#[derive(Clone, Copy)]
pub(super) enum Patience {
    /// Elimination is still to be tried.
    Brief = 25,
    Long = 1_000,
}

/// `None` if it doesn't converge, or no bound can be proved.
pub(super) fn solve(
    system: &System,
    sources: &[WideFloat],
    goal: f64,
    patience: Patience,
    meter: &mut Meter,
) -> Result<Option<FloatSolution>, LimitError> {
    let pass_cost = TERM_COST * (system.term_count() + 4 * system.len()) as f64;
    let is_forward = runs_forward(system);
    let mut values: Vec<WideFloat> = system.diagonal.iter().map(|leaving| inverse(WideFloat::whole(leaving))).collect();
    let (mut reach, mut best, mut needs_sweep): (Option<Vec<f64>>, Option<FloatSolution>, _) = (None, None, true);
    for round in 0..MOST_ROUNDS {
        meter.charge(pass_cost * if needs_sweep { 2.0 } else { 1.0 }, "iterating", round as u64)?;
        if needs_sweep {
            sweep(system, sources, &mut values, is_forward);
        }
        let (rows, residuals) = scaled(system, sources, &values, is_forward);
        let worst = residuals.iter().fold(0.0, |worst, residual| residual.abs().max(worst)) + RESIDUAL_NOISE;
        if !worst.is_finite() {
            break;
        }
        let magnifier = reach.as_ref().and_then(|reach| rows.bound_from(reach));
        if let Some(error) = magnifier.map(|magnifier| 1.01 * magnifier * worst) {
            if error <= goal {
                return Ok(Some((values, error)));
            }
            if best.as_ref().is_some_and(|(_, before)| error > before / 10.0) {
                break;
            }
            best = Some((values.clone(), error));
        } else if reach.is_some() {
            break;
        }
        // The chain takes about as many steps to find one state as it has states.
        let needed = goal / (30.0 * worst * magnifier.unwrap_or(system.len() as f64));
        let ones = (worst < NEAR && reach.is_none()).then(|| vec![1.0; system.len()]);
        let jobs: Vec<(&[f64], f64)> = std::iter::once((&residuals[..], needed.clamp(BEST_GAIN, 1e-2)))
            .chain(ones.as_deref().map(|ones| (ones, 1e-2)))
            .collect();
        let mut solutions = meter.limits.side_by_side(&jobs, |&(sources, tolerance), limits| {
            rows.solve(sources, tolerance, patience as usize, &mut Meter::new(limits))
        });
        if ones.is_some() {
            let Some(found) = solutions.remove(1)? else { break };
            reach = Some(found);
        }
        let Some(corrections) = solutions.remove(0)? else { break };
        needs_sweep = correct(&mut values, &corrections);
    }
    Ok(best.filter(|(_, error)| *error <= LOOSEST))
}

/// Whether most terms are of earlier unknowns, so that a sweep in order carries the most.
fn runs_forward(system: &System) -> bool {
    let earlier = |equation| system.terms(equation).iter().filter(move |(unknown, _)| *unknown < equation).count();
    2 * (0..system.len()).map(earlier).sum::<usize>() >= system.term_count()
}

/// Good to a double's digits, which is all that a guess needs.
fn inverse(value: WideFloat) -> WideFloat {
    match value.to_f64() {
        plain if (1e-300..1e300).contains(&plain) => WideFloat::from_f64(1.0 / plain),
        _ => WideFloat::ONE / value,
    }
}

/// One Gauss–Seidel sweep. It subtracts nothing, so it gives values that are far too small for doubles their size.
fn sweep(system: &System, sources: &[WideFloat], values: &mut [WideFloat], is_forward: bool) {
    for block in blocks(system.len(), is_forward) {
        fetch(values, system.unknowns_in(&block));
        for equation in rows_in(block, is_forward) {
            let (inflow, _) = system.flows(equation, sources[equation], values);
            values[equation] = inflow * inverse(WideFloat::whole(&system.diagonal[equation]));
        }
    }
}

/// `B`, and each equation's residual as a share of its outflow.
fn scaled(system: &System, sources: &[WideFloat], values: &[WideFloat], is_forward: bool) -> (Rows, Vec<f64>) {
    let (mut rows, mut residuals) = (Rows::new(system.term_count(), is_forward), Vec::with_capacity(system.len()));
    let mut flows = Vec::new();
    for equation in blocks(system.len(), true).inspect(|block| fetch(values, system.unknowns_in(block))).flatten() {
        let terms = system.terms(equation);
        flows.clear();
        flows.extend(terms.iter().map(|&(unknown, weight)| WideFloat::whole(weight) * values[unknown]));
        let outflow = WideFloat::whole(&system.diagonal[equation]) * values[equation];
        rows.push(terms.iter().zip(&flows).map(|(term, flow)| (term.0, flow.share_of(outflow))));
        residuals.push((sources[equation] + flows.iter().copied().sum()).excess_over(outflow));
    }
    (rows, residuals)
}

/// Multiplies each value by 1 plus its correction. Returns whether some fell too far for doubles to say where.
fn correct(values: &mut [WideFloat], corrections: &[f64]) -> bool {
    let mut has_lost_some = false;
    for (value, &correction) in values.iter_mut().zip(corrections) {
        *value = if correction >= 0.0 {
            *value + *value * WideFloat::from_f64(correction)
        } else if correction > BEST_GAIN - 1.0 {
            value.saturating_sub(*value * WideFloat::from_f64(-correction))
        } else {
            has_lost_some = true;
            *value * WideFloat::from_f64(BEST_GAIN)
        };
    }
    has_lost_some
}
