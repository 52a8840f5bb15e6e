//! Every function and method on offer, against CPython or numpy, on seeded arguments.
//!
//! A line of `tests/python/library/*.txt` is some statements and an expression, with placeholders for
//! arguments. Its value, or the class of its exception, must be CPython's; or else it must be refused.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{Grammar, cases, expanded, from_cpython};
use crate::input::{Disk, Memory};
use crate::python::compile::Compiler;
use crate::python::library::supplied;
use crate::python::semantics::Machine;
use crate::randomiser::Dice;
use crate::vm::DataFiles;
use crate::vm::bytecode::Program;
use crate::vm::machine::{AnalysisPlan, MOST_STEPS, Marks};
use crate::vm::values::{Kind, Value};

fn templates(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/python/library/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// How often a case that draws is run, by each side.
const SAMPLES: usize = 300;

const ARGUMENTS: &Grammar = &[
    ("$ANY", &["$INT", "$FLOAT", "$STR", "$LIST", "$DICT", "None", "True", "(1, 'a')"]),
    ("$SEQ", &["$LIST", "$LIST", "tuple($LIST)", "$STR", "range($INT)", "deque($LIST)"]),
    ("$LIST", &["[]", "[$INT]", "[$INT, $INT]", "[$INT, $INT, $INT]", "[3, 1, $INT, 1, 2]"]),
    ("$SET", &["set()", "{1}", "{1, 2, 3}", "{2, 9}", "{0, 1, 2, 9}"]),
    ("$DICT", &["{}", "{'a': $INT}", "{'b': $INT, 'a': 2}", "{1: $INT, 'a': 0, 2: 1}"]),
    ("$NUM", &["$INT", "$INT", "$FLOAT", "$FLOAT", "True", "10**20"]),
    ("$INT", &["0", "1", "1", "2", "2", "3", "5", "(-1)", "(-3)"]),
    ("$FLOAT", &["0.0", "0.5", "2.5", "(-1.5)", "0.1", "3.0", "1234.5678"]),
    (
        "$STR",
        &["''", "'a'", "'b'", "'ab'", "'abcab'", "' A b '", "'a,b,,c'", "'12'", "'-0x1f'", "\"it's 2nd\"", "'é\\n'"],
    ),
    (
        "$SPEC",
        &[
            "''", "'5'", "'<4'", "'*^7'", "'+d'", "'05d'", "'.2f'", "'8.1%'", "',d'", "'#x'", "'e'", "'.3g'", "'.1s'",
            "'=+6'",
        ],
    ),
    ("$OP", &["+", "-", "*", "/", "//", "%", "&", "|", "^"]),
    ("$CMP", &["<", "<=", "==", "!=", ">", ">="]),
];

type Distribution = BTreeMap<String, f64>;

fn draws(case: &str) -> bool {
    ["random", "secrets", "rng"].iter().any(|word| case.contains(word))
}

/// Each outcome with its chance, or with dice its share. `None` if the case is refused.
fn outcomes(machine: &mut Machine, case: Value, runs: Option<usize>) -> Option<Distribution> {
    let mut found = Distribution::new();
    machine.dice = runs.map(|_| Dice::new(1));
    machine.oracle.restart();
    for run in 1.. {
        machine.abandon();
        (machine.marks, machine.seeds) = (Marks::default(), Vec::new());
        let text = machine.call(case, &[]).and_then(|text| machine.show(text, false)).ok()?;
        let (chance, has_more) = machine.oracle.finish_path();
        *found.entry(text).or_default() += chance.to_f64().value() / runs.unwrap_or(1) as f64;
        if !has_more && run >= runs.unwrap_or(1) {
            break;
        }
    }
    Some(found)
}

fn agree(ours: &Distribution, theirs: &Distribution, is_exact: bool) -> bool {
    ours.keys().chain(theirs.keys()).all(|outcome| {
        let [a, b] = [ours, theirs].map(|side| side.get(outcome).copied().unwrap_or(0.0));
        let spread = (a.max(b) * (1.0 - a.min(b)).max(0.0) * if is_exact { 1.0 } else { 2.0 } / SAMPLES as f64).sqrt();
        (a - b).abs() <= 4.5 * spread + 1e-9 && (a > 0.0 || !is_exact)
    })
}

fn booted<'a>(program: &'a Program, plan: &'a AnalysisPlan) -> Machine<'a> {
    let globals = program.globals.iter().map(|global| global.initial).collect();
    let mut machine = Machine::new(program, plan, &program.constants, globals);
    for index in 0..program.setup_length() {
        machine.fuel = MOST_STEPS;
        let outcome = machine.complete(|machine| machine.begin_statement(index));
        assert!(outcome.is_ok(), "{outcome:?} at {}", program.place(program.statements[index as usize].site));
    }
    machine
}

fn compare(file: &str) {
    let (head, templates) = file.split_once("\n---\n").unwrap();
    let (mut source, mut all, mut dice) = (head.to_owned(), Vec::new(), Dice::new(0));
    for template in templates.lines().filter(|line| !line.is_empty()) {
        let count = cases("DROUGHT_ARGUMENTS", 12) / if draws(template) { 3 } else { 1 };
        for case in (0..count).map(|_| expanded(template, ARGUMENTS, &mut dice)).collect::<BTreeSet<_>>() {
            let (statements, value) = case.rsplit_once("; ").unwrap_or(("pass", &case));
            source += &format!(
                "\ndef case{}():\n try: {statements}; return show(({value}))\n except Exception as error: return type(error).__name__",
                all.len()
            );
            all.push((template, case));
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.py");
    std::fs::write(&path, source).unwrap();
    std::fs::write(folder.path().join("data.csv"), "name,odds\n\"a,b\",1\n\nc,0.5,x\nd\n").unwrap();
    let runs: Vec<usize> = all.iter().map(|(_, case)| if draws(case) { SAMPLES } else { 1 }).collect();
    let oracle = format!(
        "import cases, collections, contextlib, io, json, random\nrandom.seed(1)\nwith contextlib.redirect_stdout(io.StringIO()):\n \
         found = [{{k: v / n for k, v in collections.Counter(getattr(cases, f'case{{i}}')() for _ in range(n)).items()}} for i, n in enumerate({runs:?})]\nprint(json.dumps(found))"
    );
    let expected: Vec<Distribution> = from_cpython(folder.path(), &oracle);

    let mut compiler = Compiler::compile(&Disk, &path, supplied(), None, false, false).unwrap();
    compiler.program.data = DataFiles::beside(&Disk, &path);
    compiler.program.data.get("data.csv");
    compiler.program.data.get("none.csv");
    compiler.program.data.fetch(&Disk);
    let plan = AnalysisPlan { keeps_all: true, ..AnalysisPlan::default() };
    let mut machine = booted(&compiler.program, &plan);
    let (mut faults, mut untested) = (Vec::new(), all.iter().map(|(template, _)| *template).collect::<BTreeSet<_>>());
    for (index, (template, case)) in all.iter().enumerate() {
        let function =
            machine.globals[compiler.program.global(compiler.main, &format!("case{index}")).unwrap() as usize];
        for runs in [None, Some(runs[index])] {
            let Some(ours) = outcomes(&mut machine, function, runs) else { continue };
            untested.remove(template);
            if !agree(&ours, &expected[index], runs.is_none() || !draws(case)) {
                faults.push(format!("{case}\n    gives {ours:?}, not {:?}", expected[index]));
                break;
            }
        }
    }
    assert!(faults.is_empty() && untested.is_empty(), "{}\nalways refused: {untested:#?}", faults.join("\n"));
}

#[test]
fn the_library_agrees_with_cpython() {
    compare(&templates("standard"));
}

#[test]
fn arrays_agree_with_numpy() {
    let probe = "import importlib.util; print(int(importlib.util.find_spec('numpy') is not None))";
    if from_cpython::<u8>(Path::new("."), probe) == 0 {
        assert!(std::env::var_os("DROUGHT_NEEDS_NUMPY").is_none(), "numpy is not installed");
        // Written directly, so that the test harness doesn't hide it.
        std::io::Write::write_all(&mut std::io::stderr(), b"SKIPPED: arrays_agree_with_numpy needs numpy\n").unwrap();
        return;
    }
    compare(&templates("numpy"));
}

#[test]
fn nothing_is_offered_without_such_a_test() {
    // `tqdm` is no part of CPython, and `_watch` is the interpreter's own. The case files cover both.
    let modules =
        supplied().sources.iter().map(|(name, _)| *name).filter(|name| !name.starts_with("tqdm") && *name != "_watch");
    let imports: String = modules.map(|name| format!("import {name}\n")).collect();
    let files = Memory::new().with("all.py", imports);
    let program = Compiler::compile(&files, Path::new("all.py"), supplied(), None, false, false).unwrap().program;
    let plan = AnalysisPlan::default();
    let machine = booted(&program, &plan);
    let mut offered = BTreeSet::new();
    for (global, &value) in program
        .globals
        .iter()
        .zip(&machine.globals)
        .filter(|(_, value)| !matches!(value, Value::Unbound | Value::Module(_)))
    {
        let name = machine.heap.text(global.name);
        let is_method = ["_str_", "_list_", "_deque_", "_dict_", "_Counter_", "_set_"]
            .iter()
            .find_map(|owner| name.strip_prefix(owner));
        offered.insert(is_method.filter(|_| matches!(value, Value::Ref(_))).unwrap_or(name));
        for (member, _) in machine
            .heap
            .of_kind(value, Kind::Class)
            .filter(|_| !name.starts_with('_'))
            .into_iter()
            .flat_map(|class| class.pairs())
        {
            if let Value::Str(member) = member {
                offered.insert(machine.heap.text(member));
            }
        }
    }
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    // Saving and restoring a generator's state is only ever refused.
    let files = [templates("standard"), templates("numpy"), "getstate setstate set_state".into()];
    let tested: BTreeSet<&str> = files.iter().flat_map(|file| file.split(|letter| !is_word(letter))).collect();
    offered.retain(|name| {
        !name.starts_with('_') && !tested.contains(name) && !name.starts_with("keys_") && !name.starts_with("items_")
    });
    assert!(offered.is_empty(), "no test names {offered:?}");
}
