//! The best chance of arriving for no more than a budget, by backward induction over what has been spent.
//!
//! With so much spent, a step that has a price leads to values that are known already. The free steps make a process of their
//! own, which is solved for each such amount.

use std::collections::{BTreeSet, VecDeque};

use dashu_base::BitTest;
use dashu_int::UBig;

use super::collapse::Collapsed;
use super::graph::ChoiceGraph;
use super::guess::direct_policy;
use super::improve::{Costs, END, PAID, Problem, REFUNDED, StateCosts};
use super::net::Precision;
use super::optimum::Optimum;
use super::{Choices, DecisionError, Objective, Play, Process};
use crate::chain::{Chain, Labelled, Prices};
use crate::exact::{Approximate, DenseVector, Fraction, Scalar, lcm};
use crate::{LimitError, Limits, Meter};

/// The operations for each amount that may be spent, and for each step there beside its arithmetic.
const LEVEL_COST: f64 = 2_000.0;
const STEP_COST: f64 = 30.0;

struct Induction<'a> {
    objective: &'a Objective<'a>,
    steps: &'a Labelled,
    /// In one whole unit. A price that no open state pays, or that is over the budget, is `None`.
    prices: Vec<Option<UBig>>,
    /// The amounts within the budget that may be spent, in rising order.
    spends: Vec<UBig>,
    /// The process with one more state, to which every step leads that has a price or arrives.
    free: &'a Choices,
    collapsed: Collapsed,
}

pub(super) fn best(
    process: &Process,
    objective: &Objective,
    budget: &Fraction,
    limits: &Limits,
) -> Result<Play, DecisionError> {
    let Prices { steps, prices } = process.prices.as_ref().expect("a budget is asked of a process with prices");
    let (owners, is_goal, meter) = (&process.choices.owners, objective.is_goal, &mut Meter::new(limits));
    let (mut rows, mut row, mut is_paid) =
        (Chain::with_capacity(owners.len(), 0), Vec::new(), vec![false; prices.len()]);
    for (choice, &owner) in owners.iter().enumerate() {
        for (step, weight) in steps.steps(choice) {
            if prices[step.kind] < Fraction::ZERO && !is_goal[owner] {
                return Err(DecisionError::Refund(choice));
            }
            is_paid[step.kind] |= !is_goal[owner];
            let is_free = prices[step.kind].is_zero() && !is_goal[step.next];
            row.push((if is_free { step.next } else { is_goal.len() }, weight.clone()));
        }
        rows.push_unreduced(&mut row);
    }
    let free = &Choices::new(is_goal.len() + 1, owners.clone(), rows);
    let graph = ChoiceGraph::new(free);
    let collapsed = Collapsed::new(&graph, |choice| !is_goal[owners[choice]], |_| true, true, meter)?;

    let amounts = Vec::from_iter(
        prices.iter().zip(&is_paid).map(|(price, is_paid)| Some(price).filter(|_| *is_paid && price <= budget)),
    );
    let mut whole =
        DenseVector::from_fractions(amounts.iter().flatten().copied().chain([budget])).numerators.into_iter();
    let prices = Vec::from_iter(amounts.iter().map(|amount| amount.and_then(|_| whole.next())));
    let level_cost = LEVEL_COST + (STEP_COST + Approximate::COST) * process.choices.rows.step_count() as f64;
    let spends = spends(&prices, &whole.next().unwrap_or_default(), level_cost, meter)?;

    let induction = Induction { objective, steps, prices, spends, free, collapsed };
    let mut play = objective.arithmetic.solve(
        limits,
        |limits| induction.run::<UBig>(limits),
        || induction.run::<Approximate>(limits),
    )?;
    play.is_best = graph.without_idling(play.is_best.clone(), |state| play.is_worthless(state), meter)?;
    Ok(play)
}

/// Every sum of the `prices` up to the `budget`. It fails if solving for each, at `level_cost`, would be too much.
fn spends(prices: &[Option<UBig>], budget: &UBig, level_cost: f64, meter: &Meter) -> Result<Vec<UBig>, LimitError> {
    let prices = BTreeSet::from_iter(prices.iter().flatten().filter(|price| !price.is_zero()));
    meter.foresee(prices.first().map_or(0.0, |&least| (budget / least).to_f64().value() * level_cost))?;
    let (mut pending, mut spends) = (BTreeSet::from([UBig::ZERO]), Vec::new());
    while let Some(spent) = pending.pop_first() {
        pending.extend(prices.iter().map(|&price| price + &spent).take_while(|more| more <= budget));
        spends.push(spent);
        meter.foresee((spends.len() + pending.len()) as f64 * level_cost)?;
    }
    Ok(spends)
}

impl Induction<'_> {
    fn run<T: Optimum>(&self, limits: &Limits) -> Result<Play, DecisionError> {
        let (choices, meter) = (&self.collapsed.choices, &mut Meter::new(limits));
        let side = if self.objective.maximises { REFUNDED } else { PAID };
        let is_direct = (0..choices.count()).all(|choice| choices.rows.successors(choice).eq([END]));
        let (shares, mut policy) =
            (is_direct.then(|| shares::<T>(choices, limits)).transpose()?, direct_policy(choices));
        let dearest = self.prices.iter().flatten().max().cloned().unwrap_or_default();
        // The chances with each of the next amounts spent, as far as one step can reach.
        let mut later = VecDeque::<DenseVector<T>>::new();
        let mut level = self.spends.len();
        loop {
            level -= 1;
            later.truncate(self.spends[level + 1..].partition_point(|spent| *spent <= &self.spends[level] + &dearest));
            let DenseVector { numerators: sources, denominator: unit } = self.sources(level, &later);
            limits.allow_long_fractions(self.spends.len() * choices.rows.step_count(), unit.bits())?;
            limits.allow_numbers((later.len() + 1) * self.free.states(), unit.bits())?;
            let step_cost = STEP_COST + 3.0 * unit.cost_with(&T::ONE);
            let done = self.spends.len() - level;
            meter.spend(
                LEVEL_COST + step_cost * self.free.rows.step_count().max(sources.len()) as f64,
                "choosing",
                done,
                self.spends.len(),
            )?;
            let mut costs = [PAID, REFUNDED].map(|_| vec![T::ZERO; sources.len()]);
            costs[side] = sources;
            let values = self.collapsed.expanded(match &shares {
                Some(shares) => self.best_of_each(&self.collapsed.costs(&costs), side, shares),
                None => T::optimum(choices, self.collapsed.costs(&costs), &mut policy, meter)?,
            });
            let StateCosts { mut sides, denominator, has_doubts } = values;
            let certain = unit.times(&denominator);
            let goals = (0..self.objective.is_goal.len()).filter(|&state| self.objective.is_goal[state]);
            goals.for_each(|goal| sides[side][goal] = certain.clone());
            if level == 0 {
                let problem = Problem { choices: self.free, costs: &costs };
                return Ok(Play::new(
                    &problem,
                    &StateCosts { sides, denominator, has_doubts },
                    &unit.as_denominator(),
                    self.objective,
                ));
            }
            later.push_front(DenseVector { numerators: std::mem::take(&mut sides[side]), denominator: certain });
        }
    }

    /// For each choice, its total times the chance of arriving by a step that is not one of the free process's.
    fn sources<T: Precision>(&self, level: usize, later: &VecDeque<DenseVector<T>>) -> DenseVector<T> {
        let after = |price: &Option<UBig>| {
            let spent = &self.spends[level] + price.as_ref().filter(|price| !price.is_zero())?;
            Some(&later[self.spends[level + 1..][..later.len()].binary_search(&spent).ok()?])
        };
        let afters = Vec::from_iter(self.prices.iter().map(after));
        let denominator = afters.iter().flatten().fold(T::ONE, |common, own| common.common_multiple(&own.denominator));
        let scales = Vec::from_iter(afters.iter().map(|own| own.map(|own| denominator.over(&own.denominator))));
        let source = |choice: usize| {
            let mut sum = T::ZERO;
            for (step, weight) in self.steps.steps(choice) {
                let is_free = self.prices[step.kind].as_ref().is_some_and(UBig::is_zero);
                match afters[step.kind].zip(scales[step.kind].as_ref()) {
                    Some((after, scale)) => sum += &after.numerators[step.next].times(&scale.times(&T::whole(weight))),
                    None if is_free && self.objective.is_goal[step.next] => {
                        sum += &denominator.times(&T::whole(weight))
                    }
                    None => {}
                }
            }
            sum
        };
        DenseVector { numerators: (0..self.steps.len()).map(source).collect(), denominator }
    }

    /// The values where no free step leads from one node to another. `shares` has one over each choice's total.
    fn best_of_each<T: Precision>(&self, costs: &Costs<T>, side: usize, shares: &DenseVector<T>) -> StateCosts<T> {
        let choices = &self.collapsed.choices;
        let better = |one: T, other: T| if one.is_below(&other) == self.objective.maximises { other } else { one };
        let best = |node: usize| {
            let chances = choices.of(node).map(|choice| costs[side][choice].times(&shares.numerators[choice]));
            chances.reduce(better).unwrap_or(T::ZERO)
        };
        let mut sides = [PAID, REFUNDED].map(|_| vec![T::ZERO; choices.states()]);
        sides[side] = (0..choices.states()).map(best).collect();
        StateCosts { sides, denominator: shares.denominator.clone(), has_doubts: false }
    }
}

fn shares<T: Precision>(choices: &Choices, limits: &Limits) -> Result<DenseVector<T>, LimitError> {
    let (totals, mut common) = ((0..choices.count()).map(|choice| choices.rows.total(choice)), UBig::ONE);
    for total in totals.clone().filter(|_| T::IS_EXACT) {
        common = lcm(&common, total);
        limits.allow_long_fractions(choices.count(), common.bit_len())?;
        limits.allow_numbers(choices.count(), common.bit_len())?;
    }
    Ok(DenseVector {
        numerators: totals.map(|total| T::chance(&UBig::ONE, total, &common)).collect(),
        denominator: T::whole(&common),
    })
}
