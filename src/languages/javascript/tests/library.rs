//! The language, and every function and method on offer, against Node on seeded arguments.
//!
//! A line of `tests/javascript/library/*.txt` is some statements and an expression, with placeholders for arguments. Its
//! value, or the name of its error, must be Node's; or else it must be refused.

use std::collections::BTreeSet;
use std::path::Path;

use super::from_node;
use crate::input::{Disk, Memory};
use crate::javascript::JavaScript;
use crate::javascript::compile::Compiler;
use crate::javascript::library::{LACKING, ON_DEMAND};
use crate::languages::testing::{Grammar, OutcomeChances, assert_cases_agree, booted, filled_in};
use crate::vm::machine::AnalysisPlan;
use crate::vm::values::Value;

fn templates(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/javascript/library/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

const ARGUMENTS: &Grammar = &[
    ("$ANY", &["$NUM", "$NUM", "$STR", "$STR", "$LIST", "$OBJ", "null", "undefined", "true", "false"]),
    ("$AT", &["$INT", "$INT", "$INT", "$NUM", "undefined", "'1'", "null"]),
    (
        "$LIST",
        &["[]", "[$INT]", "[$INT, $STR]", "[3, , 1]", "[10, 1, $NUM, 1, 2]", "[[1, [2]], null, undefined, $INT]"],
    ),
    ("$OBJ", &["({})", "({ a: $INT })", "({ b: $STR, a: 2 })", "({ b: 0, 2: $INT, '-1': 3, 1: [1] })"]),
    ("$NUM", &["$INT", "$INT", "$INT", "$REAL", "$REAL", "$ODD"]),
    ("$INT", &["(0)", "(1)", "(1)", "(2)", "(2)", "(3)", "(5)", "(-1)", "(-3)"]),
    ("$REAL", &["0.5", "2.5", "(-1.5)", "(-0.5)", "0.1", "1234.5678", "1.005"]),
    (
        "$ODD",
        &[
            "NaN",
            "Infinity",
            "(-Infinity)",
            "(-0)",
            "(4294967297)",
            "(2147483648)",
            "1e21",
            "1e-7",
            "(9007199254740991)",
        ],
    ),
    (
        "$STR",
        &[
            "''",
            "'a'",
            "'b'",
            "'ab'",
            "'abcab'",
            "' A b '",
            "'a,b,,c'",
            "'12'",
            "' 0x1f'",
            "'-2.5e1px'",
            "'1'",
            "'é🎲'",
        ],
    ),
    ("$OP", &["+", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>", "&&", "||", "??"]),
    ("$CMP", &["<", "<=", "==", "!=", "===", "!==", ">", ">="]),
];

/// Tells apart all that the cases could give.
const SHOW: &str = r#"
function show(value) {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  const parts = Object.keys(value).map((key) => `${key}:${show(value[key])}`);
  return `${Array.isArray(value) ? value.length : ""}{${parts.join()}}`;
}
"#;

fn compare(name: &str) {
    let file = templates(name);
    let (head, templates) = file.split_once("\n---\n").unwrap();
    let all = filled_in(templates, ARGUMENTS, |case| {
        ["andom", "sample", "shuffle", "rng"].iter().any(|it| case.contains(it))
    });
    let mut source = format!("{head}{SHOW}");
    for (index, (_, case, _)) in all.iter().enumerate() {
        let (statements, value) = case.rsplit_once("; ").unwrap_or(("", case));
        let kind = if case.contains("await") { "async function" } else { "function" };
        source += &format!(
            "{kind} case{index}() {{ try {{ {statements}; return show(({value})) }} catch (error) {{ return error.name }} }}\n"
        );
    }
    let (folder, runs) = (tempfile::tempdir().unwrap(), Vec::from_iter(all.iter().map(|&(.., runs)| runs)));
    let tally = "const seen = {}, run = eval(`case${index}`); for (let left = runs; left--; ) { const text = await run(); seen[text] = (seen[text] ?? 0) + 1 / runs }";
    let oracle = format!(
        "{source}(async () => {{ const all = []; for (const [index, runs] of {runs:?}.entries()) {{ {tally} all.push(seen) }} console.log(JSON.stringify(all).replace(/\\\\ud[89a-f]../g, '?')) }})()"
    );
    let expected: Vec<OutcomeChances> = from_node(folder.path(), &oracle);

    let (path, mut compiler) = (folder.path().join("cases.cjs"), Compiler::new(&Disk, "", None, false, false));
    std::fs::write(&path, source + "Promise").unwrap();
    compiler.read_program(&path, &[]).unwrap();
    let plan = AnalysisPlan { keeps_all: true, ..AnalysisPlan::default() };
    assert_cases_agree(&mut booted::<JavaScript>(&compiler.program, &plan), &all, &expected, |m, index| {
        let case = m.globals[compiler.program.global(compiler.visible[0], &format!("case{index}")).unwrap() as usize];
        let result = m.call(case, &[Value::None])?;
        m.call_own("$awaited", &[result]).and_then(|text| m.owned_text(text))
    });
}

#[test]
fn the_language_agrees_with_node() {
    compare("language");
}

#[test]
fn the_library_agrees_with_node() {
    compare("standard");
}

#[test]
fn packages_agree_with_the_real_ones() {
    let probe = "try { require('lodash'), require('seedrandom'), console.log(true) } catch { console.log(false) }";
    if !from_node::<bool>(tempfile::tempdir().unwrap().path(), probe) {
        assert!(std::env::var_os("DROUGHT_NEEDS_LODASH").is_none(), "lodash and seedrandom are not on NODE_PATH");
        // Written directly, so that the test harness doesn't hide it.
        let notice = b"SKIPPED: packages_agree_with_the_real_ones needs lodash and seedrandom on NODE_PATH\n";
        return std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
    }
    compare("packages");
}

#[test]
fn nothing_is_offered_without_such_a_test() {
    let names = ON_DEMAND.iter().flat_map(|(names, _)| names.split(' ')).filter(|name| !name.starts_with('$'));
    let files = Memory::new().with("all.js", format!("() => [{}]", Vec::from_iter(names).join(",")));
    let (mut compiler, plan) = (Compiler::new(&files, "", None, false, false), AnalysisPlan::default());
    compiler.read_program(Path::new("all.js"), &[]).unwrap();
    let (m, mut offered) = (booted::<JavaScript>(&compiler.program, &plan), BTreeSet::new());
    for (&name, &global) in &compiler.program.modules[0].globals {
        let value = m.globals[global as usize];
        let prototype = m.holder(value).and_then(|it| m.heap.get(it).attribute(crate::javascript::names::PROTOTYPE));
        let holders = [Some(value), prototype].into_iter().flatten().filter_map(|it| m.holder(it));
        let members = holders.flat_map(|it| m.heap.get(it).pairs()).filter(|&(_, member)| member != LACKING);
        let members = members.filter_map(|(key, _)| if let Value::Str(key) = key { Some(key) } else { None });
        offered.extend(members.chain([name]).map(|name| m.heap.text(name)));
    }
    let files = ["language", "standard", "packages"].map(templates);
    let tested =
        BTreeSet::from_iter(files.iter().flat_map(|file| file.split(|it: char| !it.is_alphanumeric() && it != '_')));
    // Node has no `window` or `self`, and the case files cover those.
    offered
        .retain(|name| !name.starts_with(['$', '\0']) && !tested.contains(name) && !["window", "self"].contains(name));
    assert!(offered.is_empty(), "no test names {offered:?}");
}
