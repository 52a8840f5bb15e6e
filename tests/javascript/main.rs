//! The JavaScript reader, tried as a user would: small programs and the examples. `--confirm` needs `node` on the path.
#![cfg(all(feature = "cli", feature = "javascript"))]

#[path = "../support/cases.rs"]
mod runner;

use self::runner::{drought, exact_figures, project, run_all};

#[test]
fn each_example_equals_its_built_in_twin() {
    let folder = project("examples/javascript");
    for (example, twin) in [("nes.js", "nes"), ("seven_bag.ts", "7-bag"), ("seven_bag.ts --set copies=9", "63-bag")] {
        let ours = Vec::from_iter(example.split(' ').chain(["--target", "I"]));
        assert_eq!(
            exact_figures(&folder, &ours),
            Ok(exact_figures(&folder, &[twin, "--target", "I"]).unwrap()),
            "{example}"
        );
    }
}

#[test]
fn programs_in_many_styles_are_read() {
    run_all(include_str!("cases/styles.txt"));
}

#[test]
fn files_and_pages_are_found_and_joined() {
    run_all(include_str!("cases/files.txt"));
}

#[test]
fn no_shortcut_falls_into_a_trap() {
    run_all(include_str!("cases/traps.txt"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    run_all(include_str!("cases/refusals.txt"));
}

#[test]
fn no_depth_of_nesting_overflows_the_stack() {
    let folder = tempfile::tempdir().unwrap();
    let openings = [
        "(",
        "[",
        "{",
        "!",
        "-\n",
        "a=",
        "a+",
        "a\n+",
        "a.",
        "x=>",
        "if(a)\n",
        "if(a)b;else ",
        "if(a){}else ",
        "a?b:",
        "`${",
        "(')',",
        "(/[)]/,",
        "new ",
        "a:\n",
        "await\n",
        "do ",
        "a<b,",
        "a,A<",
    ];
    for opening in openings {
        std::fs::write(folder.path().join("deep.ts"), opening.repeat(100_000)).unwrap();
        let run = drought(folder.path(), &["odds", "deep.ts:deal"]);
        assert!(run.status == 2 && run.stderr.contains("deep.ts:"), "{opening}: {:.300}", run.stderr);
    }
}
