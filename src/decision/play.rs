//! The best way to play: which choices it takes, what each state is worth, and what every other choice loses.

use std::cmp::Ordering;

use dashu_int::UBig;

use super::Choices;
use super::improve::{PAID, Problem, REFUNDED, StateCosts};
use super::net::{Net, Precision};
use crate::Number;
use crate::exact::DenseVector;

pub(crate) struct Play {
    /// For each choice. A player who takes any of these in each state gets the best value. A goal has none.
    pub is_best: Vec<bool>,
    pub is_exact: bool,
    /// For each state, and for each choice times its total. `None` is infinite.
    pub(super) values: Vec<Option<Net>>,
    pub(super) gaps: Vec<Option<Net>>,
    totals: Vec<UBig>,
    denominator: UBig,
    /// The value from the start, over a denominator of its own.
    pub(super) start: Option<(Net, UBig)>,
}

impl Play {
    /// Its best choices are all those that lose nothing. The costs and the values are in parts of `unit`.
    pub(super) fn new<T: Precision>(
        problem: &Problem<T>,
        values: &StateCosts<T>,
        unit: &UBig,
        objective: &super::Objective,
    ) -> Self {
        let Choices { owners, rows, .. } = problem.choices;
        let [plus, minus] = if objective.maximises { [REFUNDED, PAID] } else { [PAID, REFUNDED] };
        let value = |state: usize| Some(T::net(values.sides[plus][state].clone(), values.sides[minus][state].clone()));
        let gap = |choice| Some(problem.gap(values, choice)).filter(|gap| gap.order().is_gt()).unwrap_or(Net::ZERO);
        let gaps = Vec::from_iter((0..owners.len()).map(gap));
        let is_best = |choice: usize| !objective.is_goal[owners[choice]] && gaps[choice].order() == Ordering::Equal;
        let mean = |side: usize| {
            let mut sum = T::ZERO;
            objective
                .start
                .support()
                .for_each(|(state, weight)| sum += &values.sides[side][state].times(&T::whole(weight)));
            sum
        };
        let (denominator, DenseVector { denominator: weight, .. }) =
            (values.denominator.as_denominator() * unit, objective.start);
        Self {
            is_best: (0..owners.len()).map(is_best).collect(),
            is_exact: T::IS_EXACT,
            values: (0..objective.is_goal.len()).map(value).collect(),
            gaps: gaps.into_iter().map(Some).collect(),
            totals: (0..owners.len()).map(|choice| rows.total(choice).clone()).collect(),
            start: Some((T::net(mean(plus), mean(minus)), &denominator * weight)),
            denominator,
        }
    }

    /// From the start. `None` is infinite.
    pub fn value(&self) -> Option<Number> {
        self.start.as_ref().map(|(value, denominator)| value.number(denominator, usize::MAX))
    }

    /// A fraction whose denominator has more than `most_bits` is rounded, since reducing many of those is slow.
    pub fn value_at(&self, state: usize, most_bits: usize) -> Option<Number> {
        self.values[state].as_ref().map(|value| value.number(&self.denominator, most_bits))
    }

    /// What is lost by taking `choice` once, and then playing well.
    pub fn regret(&self, choice: usize, most_bits: usize) -> Option<Number> {
        self.gaps[choice].as_ref().map(|gap| gap.number(&(&self.denominator * &self.totals[choice]), most_bits))
    }

    pub(super) fn is_worthless(&self, state: usize) -> bool {
        self.values.get(state).and_then(Option::as_ref).is_none_or(|value| value.in_floats().0.is_zero())
    }

    /// The first of each state's best choices.
    pub fn policy(&self, choices: &Choices) -> Vec<Option<usize>> {
        (0..choices.states()).map(|state| choices.of(state).find(|&choice| self.is_best[choice])).collect()
    }
}
