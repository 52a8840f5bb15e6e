//! Seeded small processes, with ties, free loops, traps and refunds, against every policy and against plain recursion.

use dashu_int::UBig;

use super::*;
use crate::Number;
use crate::chain::{Labelled, Prices, Step};
use crate::exact::{fraction, from_rational};
use crate::randomiser::Dice;

const PROCESSES: u64 = 400;

/// The last state is the goal. Few weights and prices make ties and free loops common.
fn process(seed: u64, prices: &[i8]) -> Process {
    let mut dice = Dice::new(seed);
    let (states, mut owners, mut rows) = (3 + dice.below(3), Vec::new(), Vec::new());
    for state in 0..states {
        for _ in 0..=dice.below(3) {
            let (own, is_even) = (dice.below(prices.len()), dice.below(3) > 0);
            let steps = 1 + dice.below(3);
            let step = |_| {
                let kind = if is_even { own } else { dice.below(prices.len()) };
                (Step { kind, next: dice.below(states) }, UBig::from(1 + dice.below(2)))
            };
            rows.push((0..steps).map(step).collect());
            owners.push(state);
        }
    }
    Process::priced(
        states,
        owners,
        Prices { steps: Labelled::new(rows), prices: prices.iter().map(|&it| it.into()).collect() },
    )
}

fn solved(process: &Process, aim: &Aim, maximises: bool, arithmetic: NumberKind) -> Result<Play, DecisionError> {
    let states = process.choices.states();
    let (is_goal, start) =
        (&Vec::from_iter((0..states).map(|state| state + 1 == states)), &DenseVector::unit(states, 0));
    process.best(&Objective { is_goal, start, aim: aim.clone(), maximises, arithmetic }, &Limits::default())
}

/// Every way to give each state but the goal one of its allowed choices.
fn policies(choices: &Choices, is_allowed: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let mut policies = vec![Vec::new()];
    for state in 0..choices.states() - 1 {
        let extended = |old: &Vec<usize>| {
            Vec::from_iter(choices.of(state).filter(|&own| is_allowed(own)).map(|own| [&old[..], &[own]].concat()))
        };
        policies = policies.iter().flat_map(extended).collect();
    }
    policies
}

/// Each step of a choice: its chance, its price and where it leads.
fn steps(process: &Process, choice: usize) -> Vec<(Fraction, Fraction, usize)> {
    let Prices { steps, prices } = process.prices.as_ref().unwrap();
    let step = |(step, weight): (Step, &UBig)| {
        (fraction(weight.clone(), steps.total(choice).clone()), prices[step.kind].clone(), step.next)
    };
    steps.steps(choice).map(step).collect()
}

/// The least solution of x = sources + matrix·x, by Gauss and Jordan. A row that only leads back to itself gives 0.
fn least_solution(mut matrix: Vec<Vec<Fraction>>, mut sources: Vec<Fraction>) -> Vec<Fraction> {
    for pivot in 0..sources.len() {
        let leaves = Fraction::ONE - std::mem::take(&mut matrix[pivot][pivot]);
        let scale = if leaves.is_zero() { Fraction::ZERO } else { Fraction::ONE / leaves };
        let row = Vec::from_iter(matrix[pivot].iter().map(|entry| entry * &scale));
        (matrix[pivot], sources[pivot]) = (row.clone(), &sources[pivot] * scale);
        for other in (0..sources.len()).filter(|&other| other != pivot) {
            let share = std::mem::take(&mut matrix[other][pivot]);
            matrix[other].iter_mut().zip(&row).for_each(|(entry, own)| *entry += &share * own);
            sources[other] = &sources[other] + share * &sources[pivot];
        }
    }
    sources
}

/// `worth` takes a step's price and its next state, and gives its gain and whether the run goes on from there.
fn totals(process: &Process, policy: &[usize], worth: impl Fn(&Fraction, usize) -> (Fraction, bool)) -> Vec<Fraction> {
    let size = policy.len();
    let (mut matrix, mut sources) = (vec![vec![Fraction::ZERO; size]; size], vec![Fraction::ZERO; size]);
    for (state, &choice) in policy.iter().enumerate() {
        for (chance, price, next) in steps(process, choice) {
            let (gain, goes_on) = worth(&price, next);
            sources[state] += &chance * gain;
            if goes_on && next < size {
                matrix[state][next] += chance;
            }
        }
    }
    least_solution(matrix, sources)
}

/// A value that orders infinity last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    Finite(Fraction),
    Infinite,
}

fn values(process: &Process, policy: &[usize], aim: &Aim) -> Vec<Value> {
    let chances = totals(process, policy, |_, next| (u8::from(next == policy.len()).into(), true));
    let costs = totals(process, policy, |price, _| (price.clone(), true));
    let value = |(chance, cost): (Fraction, Fraction)| match aim {
        Aim::Chance => Value::Finite(chance),
        _ if chance.is_one() => Value::Finite(cost),
        _ => Value::Infinite,
    };
    chances.into_iter().zip(costs).map(value).collect()
}

fn extreme<T: Ord + Clone>(each: &[Vec<T>], maximises: bool) -> Vec<T> {
    let at = |state: usize| each.iter().map(move |values| values[state].clone());
    (0..each[0].len()).map(|state| if maximises { at(state).max() } else { at(state).min() }.unwrap()).collect()
}

fn assert_is(found: Option<Number>, truth: &Value, case: &str) {
    match (found, truth) {
        (None, Value::Infinite) => {}
        (Some(Number::Exact(found)), Value::Finite(truth)) => assert_eq!(from_rational(&found), *truth, "{case}"),
        (Some(found), Value::Finite(truth)) => {
            let (low, high) = found.bounds();
            assert!(
                low <= *truth && *truth <= high && high - low < fraction(1u8, 1u32 << 30),
                "{case}: {found} for {truth}"
            );
        }
        (found, truth) => panic!("{case}: {found:?} for {truth:?}"),
    }
}

#[test]
fn the_answer_is_the_best_of_all_policies_and_every_listed_action_achieves_it() {
    let aims = [(Aim::Chance, true), (Aim::Chance, false), (Aim::Cost, false), (Aim::CostOfAnyWay, true)];
    let (mut ties, mut idle, mut infinite) = (0, 0, 0);
    for seed in 0..PROCESSES {
        let process = &process(seed, &[0, 0, 1, 2]);
        for (aim, maximises) in &aims {
            let each =
                Vec::from_iter(policies(&process.choices, |_| true).iter().map(|policy| values(process, policy, aim)));
            let truth = extreme(&each, *maximises);
            for arithmetic in [NumberKind::Fractions, NumberKind::Floats] {
                let case = &format!("seed {seed}, {aim:?}, maximises: {maximises}, {arithmetic:?}");
                let play = solved(process, aim, *maximises, arithmetic).expect(case);
                assert_is(play.value(), &truth[0], case);
                let listed = assert_reaches(process, &play, aim, &truth, case);
                for (choice, &state) in process.choices.owners.iter().enumerate().filter(|own| *own.1 < truth.len()) {
                    let regret = regret(process, choice, &truth, aim);
                    if truth[state] != Value::Infinite {
                        assert_is(play.regret(choice, usize::MAX), &regret, case);
                        idle += usize::from(regret == Value::Finite(Fraction::ZERO) && !play.is_best[choice]);
                    }
                }
                (ties, infinite) = (ties + usize::from(listed > 1), infinite + usize::from(play.value().is_none()));
            }
        }
    }
    assert!(ties > 100 && idle > 100 && infinite > 100, "{ties} ties, {idle} idle choices, {infinite} infinite values");
}

/// Every state has its value in `truth`, and so has every policy of listed choices. Gives the number of those.
fn assert_reaches(process: &Process, play: &Play, aim: &Aim, truth: &[Value], case: &str) -> usize {
    truth.iter().enumerate().for_each(|(state, truth)| assert_is(play.value_at(state, usize::MAX), truth, case));
    let listed = policies(&process.choices, |choice| play.is_best[choice]);
    assert!(!listed.is_empty() && listed.iter().all(|policy| values(process, policy, aim) == truth), "{case}");
    listed.len()
}

fn regret(process: &Process, choice: usize, truth: &[Value], aim: &Aim) -> Value {
    let arrived = Value::Finite(u8::from(*aim == Aim::Chance).into());
    let Value::Finite(mut gap) = truth[process.choices.owners[choice]].clone() else { return Value::Infinite };
    for (chance, price, next) in steps(process, choice) {
        let Value::Finite(ahead) = truth.get(next).unwrap_or(&arrived) else { return Value::Infinite };
        gap -= chance * (ahead + if *aim == Aim::Chance { Fraction::ZERO } else { price });
    }
    Value::Finite(dashu_base::Abs::abs(gap))
}

#[test]
fn refunds_are_solved_unless_a_loop_of_them_pays() {
    let (mut loops, mut answers) = (0, 0);
    for seed in 0..PROCESSES {
        let process = &process(seed, &[-1, 0, 1, 3]);
        match solved(process, &Aim::Cost, false, NumberKind::Either) {
            Ok(play) => {
                let each = Vec::from_iter(
                    policies(&process.choices, |_| true).iter().map(|own| values(process, own, &Aim::Cost)),
                );
                let (truth, case) = (extreme(&each, false), &format!("seed {seed}"));
                assert_reaches(process, &play, &Aim::Cost, &truth, case);
                answers += 1;
            }
            Err(DecisionError::Loop(choices)) => {
                let has_refund = |&choice: &usize| steps(process, choice).iter().any(|step| step.1 < Fraction::ZERO);
                assert!(choices.iter().any(has_refund), "seed {seed}");
                loops += 1;
            }
            Err(other) => panic!("seed {seed}: {other}"),
        }
    }
    assert!(loops > 20 && answers > 100, "{loops} loops and {answers} answers");
}

#[test]
fn a_budget_gives_the_best_of_all_policies_for_each_amount_that_is_left() {
    for (seed, maximises) in (0..PROCESSES / 2).flat_map(|seed| [(seed, true), (seed, false)]) {
        let process = &process(seed, if seed % 2 == 0 { &[0, 1, 3] } else { &[1, 2, 3] });
        let (all, mut by_amount) = (policies(&process.choices, |_| true), Vec::<Vec<Fraction>>::new());
        for amount in 0..5usize {
            let worth = |price: &Fraction, next: usize| match amount.checked_sub(price.floor().try_into().unwrap()) {
                Some(_) if next == all[0].len() => (Fraction::ONE, false),
                Some(left) if left < amount => (by_amount[left][next].clone(), false),
                left => (Fraction::ZERO, left.is_some()),
            };
            let truth = extreme(&Vec::from_iter(all.iter().map(|policy| totals(process, policy, worth))), maximises);
            for arithmetic in [NumberKind::Fractions, NumberKind::Floats] {
                let case = &format!("seed {seed}, {amount} left, maximises: {maximises}, {arithmetic:?}");
                let play = solved(process, &Aim::ChanceFor(amount.into()), maximises, arithmetic).expect(case);
                assert_is(play.value(), &Value::Finite(truth[0].clone()), case);
                let listed = policies(&process.choices, |choice| play.is_best[choice]);
                assert!(!listed.is_empty() && listed.iter().all(|own| totals(process, own, worth) == truth), "{case}");
            }
            by_amount.push(truth);
        }
    }
}
