//! How many of the last deals the next one depends on.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::evidence::EvidenceError;
use crate::evidence::tails::chi_squared;
use crate::formats::log::MOST_WORDS;

/// The bits that hold one symbol in a run of them.
pub(super) const BITS: u32 = MOST_WORDS.ilog2();

/// With fewer steps than this for each possible run, the chi-squared curve would raise far too many false alarms.
const STEPS_PER_RUN: f64 = 5.0;

#[derive(serde::Serialize)]
pub(crate) struct Order {
    pub order: u64,
    pub log_likelihood: f64,
    pub bic: f64,
    /// Of the likelihood-ratio test against the order below. Order 0 has none, and nor has one with too few steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p_value: Option<f64>,
}

/// Σ n·ln n over the counts of what `part` keeps of each run.
fn sum_of_logs(runs: &FxHashMap<u64, u64>, part: impl Fn(u64) -> u64) -> f64 {
    let mut counts = BTreeMap::<u64, u64>::new();
    runs.iter().for_each(|(&run, count)| *counts.entry(part(run)).or_default() += count);
    counts.into_values().map(|count| count as f64 * (count as f64).ln()).sum()
}

/// Every order is scored on the same steps: the last of each of the `runs`.
pub(super) fn compared(
    runs: &FxHashMap<u64, u64>,
    orders: &[u64],
    states: usize,
    notes: &mut Vec<String>,
) -> Result<Vec<Order>, EvidenceError> {
    let Some(&highest) = orders.last() else { return Ok(Vec::new()) };
    let (steps, states) = (runs.values().sum::<u64>() as f64, states as f64);
    if steps == 0.0 {
        return Err(EvidenceError::Invalid(format!("‹order={highest}› needs a game of more than {highest} deals")));
    }
    let log_likelihood = |order: u64| {
        let last = move |run: u64| run % (1 << (u64::from(BITS) * (order + 1)));
        sum_of_logs(runs, last) - sum_of_logs(runs, |run| last(run) >> BITS)
    };
    let chances = |order: u64| states.powi(order as i32) * (states - 1.0);
    let needed = |order: u64| STEPS_PER_RUN * states.powi(order as i32 + 1);
    notes.extend(orders.iter().find(|&&order| order > 0 && steps < needed(order)).map(|&order| {
        format!(
            "Order {order} has no p-value, because a test of so many chances takes at least {} steps.",
            needed(order)
        )
    }));
    let scored = |&order: &u64| {
        let own = log_likelihood(order);
        let test = |below: u64| chi_squared(2.0 * (own - log_likelihood(below)), chances(order) - chances(below));
        Order {
            order,
            log_likelihood: own,
            bic: chances(order) * steps.ln() - 2.0 * own,
            p_value: order.checked_sub(1).filter(|_| steps >= needed(order)).map(test),
        }
    };
    Ok(orders.iter().map(scored).collect())
}
