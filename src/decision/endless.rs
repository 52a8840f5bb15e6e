//! The best chance or mean cost, with no limit on the steps or on what is spent.

use dashu_base::Abs;
use dashu_int::UBig;

use super::collapse::Collapsed;
use super::graph::ChoiceGraph;
use super::improve::{Costs, PAID, Problem, REFUNDED, StateCosts};
use super::net::{Net, Precision};
use super::{Aim, Choices, DecisionError, Objective, Play, Process};
use crate::chain::Prices;
use crate::exact::{Approximate, DenseVector, Fraction};
use crate::{Limits, Meter};

struct Task<'a> {
    graph: ChoiceGraph<'a>,
    objective: &'a Objective<'a>,
    /// For each state, whether arriving is sure under the ways of playing that count.
    is_sure: Vec<bool>,
    collapsed: Collapsed,
    /// In parts of `unit`. For a chance, a step into a sure state counts as 1.
    costs: Costs<UBig>,
    unit: UBig,
}

pub(super) fn best(process: &Process, objective: &Objective, limits: &Limits) -> Result<Play, DecisionError> {
    let (choices, is_goal, meter) = (&process.choices, objective.is_goal, &mut Meter::new(limits));
    let (graph, is_chance) = (ChoiceGraph::new(choices), objective.aim == Aim::Chance);
    let evasions =
        (objective.aim == Aim::CostOfAnyWay || is_chance && !objective.maximises).then(|| graph.evasions(is_goal));
    let is_sure = match &evasions {
        None => graph.can_be_sure(is_goal, meter)?,
        Some(evades) => {
            let is_forced = |state| !choices.of(state).is_empty() && choices.of(state).all(|choice| !evades[choice]);
            (0..choices.states()).map(|state| is_goal[state] || is_forced(state)).collect()
        }
    };
    let stays_sure = |choice: usize| choices.rows.successors(choice).all(|next| is_sure[next]);
    let (mut costs, unit) = match &process.prices {
        Some(prices) if !is_chance => mean_prices(prices),
        _ => (arrivals(choices, &is_sure), UBig::ONE),
    };
    let is_allowed = |choice: usize| match choices.owners[choice] {
        state if is_chance => !is_sure[state],
        state => is_sure[state] && !is_goal[state] && stays_sure(choice),
    };
    let is_free = |choice: usize| costs[PAID][choice] == costs[REFUNDED][choice];
    let collapsed = Collapsed::new(&graph, is_allowed, is_free, is_chance, meter)?;
    if objective.maximises {
        costs.reverse();
    }
    let task = Task { graph, objective, is_sure: is_sure.clone(), collapsed, costs, unit };
    let mut play = task.solve(limits).map_err(|error| match error {
        DecisionError::Loop(own) => DecisionError::Loop(task.collapsed.in_whole(own)),
        other => other,
    })?;

    if !is_chance {
        for state in (0..choices.states()).filter(|&state| !is_sure[state]) {
            play.values[state] = None;
        }
        play.start.take_if(|_| objective.start.support().any(|(state, _)| !is_sure[state]));
        for (choice, &state) in choices.owners.iter().enumerate().filter(|(_, state)| !is_goal[**state]) {
            let is_endless = !is_sure[state] && evasions.as_ref().is_none_or(|evades| evades[choice]);
            if !is_sure[state] || !stays_sure(choice) {
                play.gaps[choice] = (!is_sure[state] && (is_endless || !stays_sure(choice))).then_some(Net::ZERO);
                play.is_best[choice] = is_endless;
            }
        }
    }
    let may_idle = |state: usize| if is_chance { play.is_worthless(state) } else { !is_sure[state] };
    play.is_best = task.graph.without_idling(play.is_best.clone(), may_idle, meter)?;
    Ok(play)
}

/// With the unit that they are parts of.
fn mean_prices(Prices { steps, prices }: &Prices) -> (Costs<UBig>, UBig) {
    let sizes = Vec::from_iter(prices.iter().cloned().map(Abs::abs));
    let DenseVector { numerators: parts, denominator: unit } = DenseVector::from_fractions(&sizes);
    let mut costs = [PAID, REFUNDED].map(|_| vec![UBig::ZERO; steps.len()]);
    for (choice, (step, weight)) in
        (0..steps.len()).flat_map(|choice| steps.steps(choice).map(move |step| (choice, step)))
    {
        let side = if prices[step.kind] < Fraction::ZERO { REFUNDED } else { PAID };
        costs[side][choice] += weight * &parts[step.kind];
    }
    (costs, unit)
}

fn arrivals(choices: &Choices, is_sure: &[bool]) -> Costs<UBig> {
    let weight = |choice: usize| choices.rows.steps(choice).filter(|step| is_sure[step.0]).map(|step| step.1).sum();
    [(0..choices.count()).map(weight).collect(), vec![UBig::ZERO; choices.count()]]
}

fn in_precision<T: Precision>(costs: &Costs<UBig>) -> Costs<T> {
    costs.each_ref().map(|side| side.iter().map(T::whole).collect())
}

impl Task<'_> {
    fn solve(&self, limits: &Limits) -> Result<Play, DecisionError> {
        let (choices, costs) = (&self.collapsed.choices, &self.collapsed.costs(&self.costs));
        let rough = Problem { choices, costs: &in_precision::<Approximate>(costs) };
        let (policy, values) = rough.search(&mut Meter::new(limits))?;
        self.objective.arithmetic.solve(
            limits,
            |limits| {
                Ok(self.play(Problem { choices, costs }.iterate(
                    &mut policy.clone(),
                    |_, _| {},
                    &mut Meter::new(limits),
                )?))
            },
            || Ok(self.play(rough.bounded(&policy, values, &mut Meter::new(limits))?)),
        )
    }

    fn play<T: Precision>(&self, values: StateCosts<T>) -> Play {
        let (mut values, choices) = (self.collapsed.expanded(values), self.graph.choices);
        let costs = &match self.objective.aim {
            // What a step into a sure state stood for is now that state's value.
            Aim::Chance => {
                let side = &mut values.sides[if self.objective.maximises { REFUNDED } else { PAID }];
                (0..side.len())
                    .filter(|&state| self.is_sure[state])
                    .for_each(|state| side[state] = values.denominator.clone());
                [PAID, REFUNDED].map(|_| vec![T::ZERO; choices.count()])
            }
            _ => in_precision(&self.costs),
        };
        Play::new(&Problem { choices, costs }, &values, &self.unit, self.objective)
    }
}
