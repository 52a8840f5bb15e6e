//! The Python reader, tried as a user would: small programs, the examples, and CPython as the oracle.
#![cfg(all(feature = "cli", feature = "python"))]

mod cases;
mod cpython;
mod files;

use std::path::Path;
use std::process::Command;

/// Each example's entry and settings, its built-in twin, and the target to compare them on.
const TWINS: [(&str, &str, &str); 7] = [
    ("pure.py", "pure", "I"),
    ("nes.py", "nes", "I"),
    ("seven_bag.py:Bag.next", "7-bag", "I"),
    ("seven_bag.py --set COPIES=9", "63-bag", "I"),
    ("tgm2.py", "tgm2", "I"),
    ("loot_table.py:drop().name", r#"pure(items="common*14 rare*5 epic")"#, "epic"),
    ("pity.py:Banner.pull", "genshin", "featured"),
];

struct Output {
    status: i32,
    stdout: String,
    stderr: String,
}

fn drought(folder: &Path, arguments: &[&str]) -> Output {
    let run = Command::new(env!("CARGO_BIN_EXE_drought")).args(arguments).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { status: run.status.code().unwrap(), stdout: text(run.stdout), stderr: text(run.stderr) }
}

/// The rate and the droughts of `drought odds`, which must be exact.
fn exact_figures(folder: &Path, model: &[&str]) -> Result<[serde_json::Value; 2], String> {
    let run = drought(folder, &[&["odds", "--json", "-k", "1,2,5,12"], model].concat());
    let answer: serde_json::Value = serde_json::from_str(&run.stdout).map_err(|_| run.stderr.clone())?;
    if answer["method"] == "exact" { Ok([answer["rate"].clone(), answer["drought"].clone()]) } else { Err(run.stderr) }
}

fn project(folder: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)
}

#[test]
fn each_example_equals_its_built_in_twin() {
    let folder = project("examples/python");
    for (example, twin, target) in TWINS {
        let ours: Vec<&str> = example.split(' ').chain(["--target", target]).collect();
        let theirs = exact_figures(&folder, &[twin, "--target", target]).unwrap();
        assert_eq!(exact_figures(&folder, &ours), Ok(theirs), "{example}");
    }
}
