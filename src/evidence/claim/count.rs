//! The exact chances of a count of hits in short runs, where a bell curve would be wrong.

use crate::chain::{Chances, Step};
use crate::odds::{HIT, SolvedLongRun};

/// The most steps times counts that are followed. Past it the count is large, and the bell curve will do.
const MOST_WORK: f64 = 1e8;

/// The chance of at most `hits[1]` hits, and the chance of at least `hits[0]`, summed over `runs` runs of `deals` each.
///
/// We aren't told whether a run began with a new game or in mid-game, so the start that makes the count less odd is
/// used.
pub(super) fn tails(solved: &SolvedLongRun, hits: [u64; 2], deals: u64, runs: u64) -> Option<(f64, f64)> {
    let chain = solved.chain();
    let steps = chain.step_count();
    if steps as f64 * (hits[1] as f64 + 2.0) * deals as f64 * runs as f64 > MOST_WORK || !solved.classes.is_empty() {
        return None;
    }
    let late = solved.stationary.in_floats().entries.into_iter().map(|(state, share)| (state, share.value.to_f64()));
    let chances = chain.in_floats();
    let of_start = |start: Vec<(usize, f64)>| {
        let counts = counts(&chances, chain.len(), &start, hits[1] as usize + 1, deals, runs);
        (counts[..=hits[1] as usize].iter().sum::<f64>(), counts[hits[0] as usize..].iter().sum::<f64>())
    };
    let [late, fresh] = [late.collect(), solved.explored.starts[0].shares()].map(of_start);
    Some((late.0.max(fresh.0), late.1.max(fresh.1)))
}

/// The chance of each count of hits up to `most`, which also stands for all that are higher.
fn counts(
    chances: &Chances<Step, f64>,
    states: usize,
    start: &[(usize, f64)],
    most: usize,
    deals: u64,
    runs: u64,
) -> Vec<f64> {
    let mut counts = vec![0.0; most + 1];
    counts[0] = 1.0;
    for _ in 0..runs {
        let mut mass = vec![vec![0.0; most + 1]; states];
        for &(state, share) in start {
            mass[state] = counts.iter().map(|chance| chance * share).collect();
        }
        let mut next = mass.clone();
        for _ in 0..deals {
            next.iter_mut().for_each(|counts| counts.fill(0.0));
            for (state, here) in mass.iter().enumerate() {
                for (step, chance) in chances.row(state) {
                    for (count, share) in here.iter().enumerate() {
                        next[step.next][(count + usize::from(step.kind == HIT)).min(most)] += share * chance;
                    }
                }
            }
            std::mem::swap(&mut mass, &mut next);
        }
        counts = (0..=most).map(|count| mass.iter().map(|counts| counts[count]).sum()).collect();
    }
    counts
}
