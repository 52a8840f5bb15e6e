//! Every function and method on offer, against CPython or numpy, on seeded arguments.
//!
//! A line of `tests/python/library/*.txt` is some statements and an expression, with placeholders for
//! arguments. Its value, or the class of its exception, must be CPython's; or else it must be refused.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Grammar, from_cpython};
use crate::input::{Disk, Memory};
use crate::languages::testing::{OutcomeChances, assert_cases_agree, booted, filled_in};
use crate::python::Python;
use crate::python::compile::Compiler;
use crate::python::library::SOURCES;
use crate::vm::DataFiles;
use crate::vm::machine::AnalysisPlan;
use crate::vm::values::{Kind, Value};

fn templates(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/python/library/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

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

fn draws(case: &str) -> bool {
    ["random", "secrets", "rng"].iter().any(|word| case.contains(word))
}

fn compare(file: &str) {
    let (head, templates) = file.split_once("\n---\n").unwrap();
    let (mut source, all) = (head.to_owned(), filled_in(templates, ARGUMENTS, draws));
    for (index, (_, case, _)) in all.iter().enumerate() {
        let (statements, value) = case.rsplit_once("; ").unwrap_or(("pass", case));
        source += &format!(
            "\ndef case{index}():\n try: {statements}; return show(({value}))\n except Exception as error: return type(error).__name__"
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.py");
    std::fs::write(&path, source).unwrap();
    std::fs::write(folder.path().join("data.csv"), "name,odds\n\"a,b\",1\n\nc,0.5,x\nd\n").unwrap();
    let runs = Vec::from_iter(all.iter().map(|&(.., runs)| runs));
    let oracle = format!(
        "import cases, collections, contextlib, io, json, random\nrandom.seed(1)\nwith contextlib.redirect_stdout(io.StringIO()):\n \
         found = [{{k: v / n for k, v in collections.Counter(getattr(cases, f'case{{i}}')() for _ in range(n)).items()}} for i, n in enumerate({runs:?})]\nprint(json.dumps(found))"
    );
    let expected: Vec<OutcomeChances> = from_cpython(folder.path(), &oracle);

    let mut compiler = Compiler::compile(&Disk, &path, None, false, false).unwrap();
    compiler.program.data = DataFiles::beside(&Disk, &path);
    compiler.program.data.get("data.csv");
    compiler.program.data.get("none.csv");
    compiler.program.data.fetch(&Disk);
    let plan = AnalysisPlan { keeps_all: true, ..AnalysisPlan::default() };
    assert_cases_agree(&mut booted::<Python>(&compiler.program, &plan), &all, &expected, |machine, index| {
        let case = machine.globals[compiler.program.global(compiler.main, &format!("case{index}")).unwrap() as usize];
        machine.call(case, &[]).and_then(|text| machine.show(text, false))
    });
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
    let modules = SOURCES.iter().map(|(name, _)| *name).filter(|name| !name.starts_with("tqdm") && *name != "_watch");
    let imports: String = modules.map(|name| format!("import {name}\n")).collect();
    let files = Memory::new().with("all.py", imports);
    let program = Compiler::compile(&files, Path::new("all.py"), None, false, false).unwrap().program;
    let plan = AnalysisPlan::default();
    let machine = booted::<Python>(&program, &plan);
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
