//! The Python reader, tried as a user would: small programs, the examples, and CPython as the oracle.
#![cfg(all(feature = "cli", feature = "python"))]

mod cases;
mod cpython;
mod files;
#[path = "../support/cases.rs"]
mod runner;

use self::runner::{drought, exact_figures, project};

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

#[test]
fn each_example_equals_its_built_in_twin() {
    let folder = project("examples/python");
    for (example, twin, target) in TWINS {
        let ours: Vec<&str> = example.split(' ').chain(["--target", target]).collect();
        let theirs = exact_figures(&folder, &[twin, "--target", target]).unwrap();
        assert_eq!(exact_figures(&folder, &ours), Ok(theirs), "{example}");
    }
}
