//! The method for very large models, held to the exact one on models that are small enough for both.

use std::collections::BTreeSet;

use crate::exact::{Method, from_rational};
use crate::odds::{Count, Odds, Question, odds};
use crate::randomiser::{Dice, Fault, Model, Outcome, Randomiser, Weight};
use crate::{Limits, Number, catalogue};

/// The answer that `model` would get if it were too large for any other method.
fn as_if_very_large(model: &Model, question: &Question) -> Odds {
    let mut model = model.clone();
    model.about.states_at_least = 15_000_000;
    odds(&model, &question.clone().simulated_deals(64_000), &Limits::default().with_states(2_000_000)).unwrap()
}

#[track_caller]
fn assert_holds(found: &Number, truth: &Number, name: &str) {
    assert_ne!(found.method(), Method::Simulated, "{name}");
    let ((low, high), (least, most)) = (found.bounds(), truth.bounds());
    assert!(low <= most && least <= high, "{name}: {found:?} leaves out {truth}");
    assert!((high - low).to_f64().value() <= 1e-4 * (1.0 + truth.approx()), "{name}: {found:?} is too loose");
}

#[track_caller]
fn assert_allows(found: Count, truth: Count, name: &str) {
    match found {
        Count::Estimated { low, high, .. } => assert!((low..=high).contains(&truth.value().unwrap()), "{name}"),
        _ => assert_eq!(found, truth, "{name}"),
    }
}

fn assert_agrees(model: &Model, question: &Question, found: &Odds) {
    let (truth, name) = (odds(model, question, &Limits::default()).unwrap(), model.name());
    assert_eq!(found.notes.len(), 1, "{name}: {:?}", found.notes);
    assert_holds(&found.rate, &truth.rate, name);
    for (found, truth) in found.droughts.iter().zip(&truth.droughts) {
        assert_holds(found.after.as_ref().unwrap(), truth.after.as_ref().unwrap(), name);
        assert_holds(&found.window, &truth.window, name);
        assert_holds(&found.start, &truth.start, name);
    }
    let (gap, true_gap) = (found.gap.as_ref().unwrap(), truth.gap.as_ref().unwrap());
    let (wait, true_wait) = (&found.waits[0].1, &truth.waits[0].1);
    assert_holds(&gap.mean, &true_gap.mean, name);
    assert_holds(&gap.variance, &true_gap.variance, name);
    assert_holds(wait.variance.as_ref().unwrap(), true_wait.variance.as_ref().unwrap(), name);
    gap.distribution.iter().zip(&true_gap.distribution).for_each(|(found, truth)| assert_holds(found, truth, name));
    wait.numbers().zip(true_wait.numbers()).for_each(|(found, truth)| assert_holds(found, truth, name));
    let bounds = |odds: &Odds| {
        let gap = odds.gap.as_ref().unwrap();
        [gap.max, gap.max_ever, odds.streak.max, odds.streak.max_ever, odds.waits[0].1.max]
    };
    assert_eq!(bounds(found), bounds(&truth), "{name}");
    for (found, truth) in [(gap.p50, true_gap.p50), (gap.p99, true_gap.p99), (wait.p90, true_wait.p90)] {
        assert_allows(found, truth, name);
    }
    if let Count::Finite(longest) = gap.max {
        let witness = gap.witness.as_ref().unwrap();
        let hits = Vec::from_iter((0..witness.len()).filter(|&place| found.target.contains(&witness[place])));
        assert_eq!((hits, witness.len()), (vec![0, longest as usize + 1], longest as usize + 2), "{name}");
        let seen = Question { is_brief: true, ..Question::new().given(&witness.join(",")).target(&witness[0]) };
        // The pool has too many states to follow every piece.
        assert!(name.starts_with("tgm3") || odds(model, &seen, &Limits::default()).is_ok(), "{name}");
    }
}

#[test]
fn built_ins_get_the_exact_figures_within_their_bounds() {
    let cases = [
        ("tgm3(copies=1)", "I"),
        ("tgm3(copies=1, draws=1)", "S"),
        ("tgm3(copies=1, draws=2, skip=false)", "T"),
        ("tgm2", "Z"),
        ("nes", "I"),
        ("nes-rom", "S,Z"),
        ("tgm-ace", "O"),
        ("7+1", "I"),
        ("pairs", "I"),
        ("prd(c=1/20)", "hit"),
    ];
    for (spec, target) in cases {
        let model = catalogue::model(spec).unwrap();
        let question = Question::new().target(target).droughts([0, 1, 5, 12, 14, 15, 60, 100_000]).within([3, 9]);
        let found = as_if_very_large(&model, &question);
        assert_eq!(found.method, Method::Numeric, "{spec}");
        assert_agrees(&model, &question, &found);
    }
}

/// For each state its steps: a weight, the symbol if one is dealt, and the next state.
struct Table(Vec<Vec<(u8, Option<usize>, usize)>>);

impl Table {
    fn reached_from(&self, mut states: Vec<usize>) -> BTreeSet<usize> {
        let mut reached = BTreeSet::new();
        while let Some(state) = states.pop() {
            if reached.insert(state) {
                states.extend(self.0[state].iter().map(|step| step.2));
            }
        }
        reached
    }

    /// The exact answer can't say, since it merges closed classes that deal alike.
    fn has_one_closed_class(&self) -> bool {
        let states = self.reached_from(self.start().into_iter().map(|start| start.1).collect());
        states.iter().any(|hub| states.iter().all(|&state| self.reached_from(vec![state]).contains(hub)))
    }
}

impl Randomiser for Table {
    type State = usize;

    fn symbols(&self) -> Vec<String> {
        ["I", "a", "b"].map(String::from).into()
    }

    fn start(&self) -> Vec<(Weight, usize)> {
        vec![(2.into(), 0), (1.into(), self.0.len() / 2)]
    }

    fn step(&self, &state: &usize) -> Result<Vec<Outcome<usize>>, Fault> {
        let outcome = |&(weight, symbol, next): &(u8, Option<usize>, usize)| match symbol {
            Some(symbol) => Outcome::deal(weight, symbol, next),
            None => Outcome::silent(weight, next),
        };
        Ok(self.0[state].iter().map(outcome).collect())
    }
}

#[test]
fn random_rules_get_the_exact_figures_within_their_bounds() {
    let (mut dice, question, mut solved) = (Dice::new(7), Question::new().droughts([1, 2, 7]), 0);
    for case in 0..200 {
        let states = 1 + dice.below(12);
        let mut row = |state: usize| {
            let steps = 1 + dice.below(3);
            Vec::from_iter((0..steps).map(|step| match step > 0 && dice.below(3) == 0 {
                true => (1 + dice.below(9) as u8, None, state + dice.below(states - state)),
                false => (1 + dice.below(9) as u8, Some(dice.below(3)), dice.below(states)),
            }))
        };
        let table = Table((0..states).map(&mut row).collect());
        let (has_one_closed_class, model) = (table.has_one_closed_class(), Model::new(format!("case {case}"), table));
        if !has_one_closed_class {
            assert_eq!(as_if_very_large(&model, &question).method, Method::Simulated, "case {case}");
        } else if odds(&model, &question, &Limits::default()).unwrap().gap.is_some() {
            assert_agrees(&model, &question, &as_if_very_large(&model, &question));
            solved += 1;
        }
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn what_the_method_cannot_do_is_simulated_and_says_why() {
    let two_fates = Table(vec![vec![(1, Some(0), 0), (1, Some(1), 0)], vec![(1, Some(0), 1), (3, Some(1), 1)]]);
    let rerolls = Table(vec![vec![(1, Some(0), 0), (1, None, 1)], vec![(1, Some(1), 0), (1, None, 0)]]);
    for (rules, reason) in [(two_fates, "one long run"), (rerolls, "again and again")] {
        let answer = as_if_very_large(&Model::new("rules", rules), &Question::new());
        assert_eq!(answer.rate.method(), Method::Simulated);
        assert!(answer.notes.iter().any(|note| note.contains(reason)), "{:?}", answer.notes);
    }

    let pool = catalogue::model("tgm3(copies=1)").unwrap();
    let answer = as_if_very_large(&pool, &Question::new().droughts([5]).hits([1, 2]).game(30).streaks([2]).given("T"));
    let row = &answer.droughts[0];
    assert_eq!(from_rational(answer.rate.exact().unwrap()).to_string(), "1/7");
    assert_eq!([row.window.method(), row.start.method()], [Method::Numeric; 2]);
    for figure in [&row.given, &row.game, &answer.waits[0].1.mean, &answer.streak.odds[0].game] {
        assert_eq!(figure.as_ref().unwrap().method(), Method::Simulated);
    }
    assert_eq!(answer.method, Method::Simulated);
}
