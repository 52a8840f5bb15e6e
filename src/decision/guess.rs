//! A good policy, by value iteration in doubles. Nothing rests on it but speed.

use std::ops::RangeInclusive;

use super::graph::ChoiceGraph;
use super::improve::{END, PAID, Problem, REFUNDED, StateCosts, traps};
use super::{Choices, DecisionError};
use crate::Meter;
use crate::chain::{Chances, Components, components};
use crate::exact::{Approximate, Scalar, WideFloat};

/// The most sweeps of a component from values of zero, and from those of a policy.
const FIRST_SWEEPS: usize = 100;
const LATER_SWEEPS: usize = 20;

/// The rounds of policy iteration that sweeps follow. Most searches end before them, and after them it is sure to end.
const ROUNDS_AIDED: RangeInclusive<usize> = 6..=25;

/// Values that move by less than this share have settled, and a choice must save more to be taken.
const SETTLED: f64 = 1e-7;

/// Values that still move by more than this share say little of which choice is best.
const ROUGHLY_SETTLED: f64 = 1e-3;

/// A greater value is taken to be this, so that sums stay finite.
const LARGEST: f64 = 1e250;

struct Sweeper<'a> {
    choices: &'a Choices,
    chances: Chances<usize, f64>,
    costs: Vec<f64>,
    parts: Components,
    distances: Vec<usize>,
}

/// A policy that is sure to end: in each node, the choice that is likeliest to lead nearer to the end.
pub(super) fn direct_policy(choices: &Choices) -> Vec<Option<usize>> {
    towards_end(choices, &distances(choices))
}

fn distances(choices: &Choices) -> Vec<usize> {
    ChoiceGraph::new(choices).distances(|node| node == END, |_| true)
}

fn towards_end(choices: &Choices, distances: &[usize]) -> Vec<Option<usize>> {
    let best = |node: usize| {
        let progress = |&choice: &usize| {
            let (mut nearer, mut moves) = (WideFloat::ZERO, WideFloat::ZERO);
            for (next, weight) in choices.rows.steps(choice).filter(|step| step.0 != node) {
                moves += weight.to_wide();
                nearer += if distances[next] < distances[node] { weight.to_wide() } else { WideFloat::ZERO };
            }
            if nearer.is_zero() { nearer } else { nearer / moves }
        };
        choices.of(node).max_by_key(progress)
    };
    (0..choices.states()).map(best).collect()
}

impl Problem<'_, Approximate> {
    /// A policy that floats can't improve on, with its values.
    pub fn search(&self, meter: &mut Meter) -> Result<(Vec<Option<usize>>, StateCosts<Approximate>), DecisionError> {
        let (sweeper, mut rounds) = (Sweeper::new(self), 0);
        meter.charge(f64::COST * (FIRST_SWEEPS * self.choices.rows.step_count()) as f64, "choosing", 0)?;
        let mut policy = towards_end(self.choices, &sweeper.distances);
        // From zero, values that are far from settled would favour whatever is cheapest now.
        if sweeper.is_shallow()
            && let (swept, ..ROUGHLY_SETTLED) = sweeper.swept(&policy, vec![0.0; policy.len()], FIRST_SWEEPS)
        {
            policy = swept;
        }
        let hasten = |policy: &mut [Option<usize>], values: &StateCosts<Approximate>| {
            rounds += 1;
            if ROUNDS_AIDED.contains(&rounds) {
                let values = (0..policy.len()).map(|node| net(&values.sides, node, WideFloat::ONE)).collect();
                let (swept, _) = sweeper.swept(policy, values, LATER_SWEEPS);
                policy.copy_from_slice(&swept);
            }
        };
        let values = self.iterate(&mut policy, hasten, meter)?;
        Ok((policy, values))
    }
}

fn net(sides: &[Vec<Approximate>; 2], place: usize, divisor: WideFloat) -> f64 {
    let side = |side: usize| {
        Some(sides[side][place].value)
            .filter(|own| !own.is_zero())
            .map_or(0.0, |own| (own / divisor).to_f64().min(LARGEST))
    };
    side(PAID) - side(REFUNDED)
}

impl<'a> Sweeper<'a> {
    fn new(problem: &Problem<'a, Approximate>) -> Self {
        let choices = problem.choices;
        let cost = |choice: usize| net(problem.costs, choice, choices.rows.total(choice).to_wide());
        let onward = |node: usize| choices.of(node).flat_map(|choice| choices.rows.successors(choice));
        Self {
            choices,
            chances: choices.rows.in_floats(),
            costs: (0..choices.count()).map(cost).collect(),
            parts: components(choices.states(), onward),
            distances: distances(choices),
        }
    }

    /// Whether the first sweeps can carry a value from one end of each component to the other, and back.
    fn is_shallow(&self) -> bool {
        self.parts.iter().all(|part| {
            let distances = part.iter().map(|&node| self.distances[node]);
            distances.clone().max() <= distances.min().map(|least| least + FIRST_SWEEPS)
        })
    }

    /// A policy that is sure to end, if `old` is, and the largest share by which a value last moved.
    fn swept(&self, old: &[Option<usize>], mut values: Vec<f64>, most_sweeps: usize) -> (Vec<Option<usize>>, f64) {
        let (mut policy, mut unsettled, mut nodes) = (old.to_vec(), 0.0f64, Vec::new());
        for part in self.parts.iter() {
            part.clone_into(&mut nodes);
            nodes.sort_by_key(|&node| self.distances[node]);
            let mut moved = 0.0;
            for _ in 0..most_sweeps {
                moved = nodes.iter().map(|&node| self.update(node, &mut policy, &mut values)).fold(0.0, f64::max);
                if moved <= SETTLED {
                    break;
                }
            }
            unsettled = unsettled.max(moved);
        }
        traps(self.choices, &policy).into_iter().flatten().for_each(|node| policy[node] = old[node]);
        (policy, unsettled)
    }

    /// Gives the share by which the node's value moved.
    fn update(&self, node: usize, policy: &mut [Option<usize>], values: &mut [f64]) -> f64 {
        let Some(mut chosen) = policy[node] else { return 0.0 };
        // A choice is repeated until it leads elsewhere, so a long wait in one state takes no sweeps.
        let worth = |choice: usize| {
            let moves = self.chances.row(choice).iter().filter(|step| step.0 != node);
            let (sum, leaves) = moves.fold((self.costs[choice], 0.0), |(sum, leaves), &(next, chance)| {
                (sum + chance * values[next], leaves + chance)
            });
            if leaves > 0.0 { (sum / leaves).clamp(-LARGEST, LARGEST) } else { LARGEST }
        };
        let mut least = worth(chosen);
        for choice in self.choices.of(node).filter(|&choice| Some(choice) != policy[node]) {
            let own = worth(choice);
            if own < least - SETTLED * least.abs() {
                (chosen, least) = (choice, own);
            }
        }
        let before = std::mem::replace(&mut values[node], least);
        policy[node] = Some(chosen);
        (least - before).abs() / least.abs().max(before.abs()).max(f64::MIN_POSITIVE)
    }
}
