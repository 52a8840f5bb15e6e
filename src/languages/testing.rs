//! What the tests of every language use to hold generated programs to their real runtime.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use super::{Options, model_from};
use crate::Limits;
use crate::evidence::{Checker, Settings, Verdict};
use crate::input::Disk;
use crate::odds::{Question, odds};
use crate::randomiser::{Dice, Model};
use crate::vm::Language;
use crate::vm::analysis::Shortcuts;
use crate::vm::bytecode::Program;
use crate::vm::machine::{AnalysisPlan, MOST_STEPS, Machine, Marks};
use crate::vm::values::Run;

/// Each placeholder's choices. `;;` in one begins a line at the same indent.
pub(super) type Grammar<'a> = [(&'a str, &'a [&'a str])];

/// Replaces placeholders, in the grammar's order, so a choice may hold any that come later.
pub(super) fn expanded(text: &str, grammar: &Grammar, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for (placeholder, choices) in grammar {
        while let Some(at) = text.find(placeholder) {
            let line = text[..at].rsplit('\n').next().unwrap();
            let next_line = format!("\n{}", " ".repeat(line.len() - line.trim_start().len()));
            text.replace_range(
                at..at + placeholder.len(),
                &choices[dice.below(choices.len())].replace(";;", &next_line),
            );
        }
    }
    text
}

/// Holds whole games of one-letter deals, which `program` played under the real runtime, to its `model`.
pub(super) fn assert_consistent(model: &Model, games: &[String], program: &str) {
    let (settings, limits) = (Settings { alpha: 1e-8, from_start: true, ..Settings::default() }, Limits::default());
    let mut checker = Checker::new(model, &settings, &limits).unwrap();
    for game in games {
        let symbols = game.chars().map(|deal| model.symbol(&deal.to_string()).expect(program));
        checker.deal(&symbols.collect::<Vec<_>>());
        checker.end_game();
    }
    assert_eq!(checker.finish().unwrap().verdict, Verdict::Consistent, "{program}");
}

/// How many cases to generate: `usual`, unless the environment variable asks for a longer run.
pub(super) fn cases(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |count| count.parse().unwrap())
}

/// The exact rate and droughts. `None` if the chain is too large for a quick test.
pub(super) fn figures(spec: &str, shortcuts: Shortcuts) -> Option<Vec<Option<String>>> {
    let limits = Limits::default().with_states_at_most(if shortcuts == Shortcuts::None { 1_500 } else { 50_000 });
    let model = model_from(&Disk, spec, &Options { shortcuts, ..Default::default() }, &limits).unwrap();
    let answer = odds(&model, &Question::new().target("a").droughts([1, 3, 6]).exact(), &limits).ok()?;
    let droughts = answer.droughts.iter().flat_map(|row| [&row.start, &row.window]);
    Some(droughts.chain([&answer.rate]).map(|figure| figure.exact().map(ToString::to_string)).collect())
}

/// How often a case that draws is run, by each side.
pub(super) const SAMPLES: usize = 300;

pub(super) type OutcomeChances = BTreeMap<String, f64>;

/// Each outcome with its chance, or with dice its share. `None` if the case is refused.
fn outcomes<L: Language>(
    machine: &mut Machine<L>,
    case: &impl Fn(&mut Machine<L>) -> Run<String>,
    runs: Option<usize>,
) -> Option<OutcomeChances> {
    let mut found = OutcomeChances::new();
    machine.dice = runs.map(|_| Dice::new(1));
    machine.oracle.restart();
    for run in 1.. {
        machine.abandon();
        (machine.marks, machine.seeds) = (Marks::default(), Vec::new());
        let text = case(machine).ok()?;
        let (chance, has_more) = machine.oracle.finish_path();
        *found.entry(text).or_default() += chance.to_f64().value() / runs.unwrap_or(1) as f64;
        if !has_more && run >= runs.unwrap_or(1) {
            break;
        }
    }
    Some(found)
}

fn agree(ours: &OutcomeChances, theirs: &OutcomeChances, is_exact: bool) -> bool {
    ours.keys().chain(theirs.keys()).all(|outcome| {
        let [a, b] = [ours, theirs].map(|side| side.get(outcome).copied().unwrap_or(0.0));
        let spread = (a.max(b) * (1.0 - a.min(b)).max(0.0) * if is_exact { 1.0 } else { 2.0 } / SAMPLES as f64).sqrt();
        (a - b).abs() <= 4.5 * spread + 1e-9 && (a > 0.0 || !is_exact)
    })
}

pub(super) fn booted<'a, L: Language>(program: &'a Program, plan: &'a AnalysisPlan) -> Machine<'a, L> {
    let globals = program.globals.iter().map(|global| global.initial).collect();
    let mut machine = Machine::new(program, plan, &program.constants, globals);
    for index in 0..program.setup_length() {
        machine.fuel = MOST_STEPS;
        let outcome = machine.complete(|machine| machine.begin_statement(index));
        assert!(outcome.is_ok(), "{outcome:?} at {}", program.place(program.statements[index as usize].site));
    }
    machine
}

/// Runs each case with sealed draws and with dice, and holds it to what is `expected`. No template may always be refused.
pub(super) fn assert_cases_agree<L: Language>(
    machine: &mut Machine<L>,
    cases: &[(&str, String, usize)],
    expected: &[OutcomeChances],
    run: impl Fn(&mut Machine<L>, usize) -> Run<String>,
) {
    let (mut faults, mut untested) = (Vec::new(), BTreeSet::from_iter(cases.iter().map(|(template, ..)| *template)));
    for (index, (template, case, samples)) in cases.iter().enumerate() {
        for runs in [None, Some(*samples)] {
            let Some(ours) = outcomes(machine, &|machine| run(machine, index), runs) else { continue };
            untested.remove(template);
            if !agree(&ours, &expected[index], runs.is_none() || *samples == 1) {
                faults.push(format!("{case}\n    gives {ours:?}, not {:?}", expected[index]));
                break;
            }
        }
    }
    assert!(faults.is_empty() && untested.is_empty(), "{}\nalways refused: {untested:#?}", faults.join("\n"));
}

/// Each template with several sets of seeded arguments, and how often each case is to be run.
pub(super) fn filled_in<'a>(
    templates: &'a str,
    arguments: &Grammar,
    draws: fn(&str) -> bool,
) -> Vec<(&'a str, String, usize)> {
    let (mut all, mut dice) = (Vec::new(), Dice::new(0));
    for template in templates.lines().filter(|line| !line.is_empty()) {
        let count = cases("DROUGHT_ARGUMENTS", 12) / if draws(template) { 3 } else { 1 };
        let filled = BTreeSet::from_iter((0..count).map(|_| expanded(template, arguments, &mut dice)));
        all.extend(filled.into_iter().map(|case| (template, case.clone(), if draws(&case) { SAMPLES } else { 1 })));
    }
    all
}

/// What a runtime prints, as JSON.
pub(super) fn printed<T: serde::de::DeserializeOwned>(command: &mut Command) -> T {
    let run = command.output().expect("the real runtime is installed");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    serde_json::from_slice(&run.stdout).unwrap()
}
