//! The part of a process that is left to solve, with each free loop as one node.
//!
//! A player can move about a free loop at no cost, so all of its states have one value.

use dashu_int::UBig;

use super::Choices;
use super::graph::ChoiceGraph;
use super::improve::{Costs, END, StateCosts};
use crate::chain::Chain;
use crate::exact::Scalar;
use crate::{LimitError, Meter};

pub(super) struct Collapsed {
    /// Every node can be sure of reaching [`END`].
    pub choices: Choices,
    /// The node of each state. One that has no allowed choice is the end.
    nodes: Vec<usize>,
    /// The choice that each of these stands for. `None` is staying in a free loop for ever.
    sources: Vec<Option<usize>>,
}

impl Collapsed {
    /// If the player `may_idle`, staying in a free loop is one more choice there, and is worth nothing.
    pub fn new(
        graph: &ChoiceGraph,
        is_allowed: impl Fn(usize) -> bool,
        is_free: impl Fn(usize) -> bool,
        may_idle: bool,
        meter: &mut Meter,
    ) -> Result<Self, LimitError> {
        let Choices { owners, rows, .. } = graph.choices;
        let loops = graph.end_components(|choice| is_allowed(choice) && is_free(choice), meter)?;
        let (mut numbers, mut count, mut kept) = (vec![END; loops.part.len()], 1, Vec::new());
        for choice in (0..owners.len()).filter(|&choice| is_allowed(choice)) {
            let node = &mut numbers[loops.part[owners[choice]]];
            if *node == END {
                (*node, count) = (count, count + 1);
            }
            let source = Some(choice).filter(|&choice| !loops.is_inside[choice]);
            kept.extend((source.is_some() || may_idle).then_some((*node, source)));
        }
        kept.sort_unstable();
        kept.dedup();
        let nodes = Vec::from_iter(loops.part.iter().map(|&part| numbers[part]));
        let (mut steps, mut row) = (Chain::with_capacity(kept.len(), rows.step_count()), Vec::new());
        for &(_, source) in &kept {
            match source {
                Some(choice) => row.extend(rows.steps(choice).map(|(next, weight)| (nodes[next], weight.clone()))),
                None => row.push((END, UBig::ONE)),
            }
            steps.push_unreduced(&mut row);
        }
        let (owners, sources) = kept.into_iter().unzip();
        Ok(Self { choices: Choices::new(count, owners, steps), nodes, sources })
    }

    /// The costs of its choices, from those of the whole process.
    pub fn costs<T: Scalar>(&self, whole: &Costs<T>) -> Costs<T> {
        let picked =
            |side: &Vec<T>| self.sources.iter().map(|own| own.map_or(T::ZERO, |own| side[own].clone())).collect();
        whole.each_ref().map(picked)
    }

    /// The values of the whole process's states, from those of the nodes.
    pub fn expanded<T: Scalar>(&self, values: StateCosts<T>) -> StateCosts<T> {
        let of_states = |side: Vec<T>| self.nodes.iter().map(|&node| side[node].clone()).collect();
        StateCosts { sides: values.sides.map(of_states), ..values }
    }

    /// These choices of its own, as those of the whole process.
    pub fn in_whole(&self, choices: Vec<usize>) -> Vec<usize> {
        choices.into_iter().filter_map(|choice| self.sources[choice]).collect()
    }
}
