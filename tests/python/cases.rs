//! Small programs with what `drought odds` must say of them, in `cases/`.
//!
//! A case begins `=== title`. Then come `> ARGUMENTS`, any of `= TWIN` (the same exact figures as that model), `~ WORDS`
//! (succeeds and says them), `? WORDS` (exits with 1 and says them) and `! WORDS` (exits with 2 and says them), and its
//! files, each after `--- NAME`. For another command, `$ COMMAND ARGUMENTS` takes the place of `>`. `@ POINTER VALUE` is a
//! part of the JSON.

use std::fs;
use std::path::Path;

use crate::{drought, exact_figures};

fn complaint(folder: &Path, arguments: &[&str], expectation: &str) -> Option<String> {
    let (kind, wanted) = expectation.split_once(' ').unwrap();
    if kind == "=" {
        let (ours, theirs) = (exact_figures(folder, &arguments[1..]), exact_figures(folder, &[wanted]).unwrap());
        return (ours.as_ref() != Ok(&theirs)).then(|| format!("is not {wanted}: {ours:?}"));
    }
    let run = drought(folder, &[arguments, &["--json"]].concat());
    if let ("@", Some((pointer, wanted))) = (kind, wanted.split_once(' ')) {
        let answer: serde_json::Value = serde_json::from_str(&run.stdout).unwrap_or_default();
        let found = answer.pointer(pointer).unwrap_or_default().to_string();
        return (run.status != 0 || found.trim_matches('"') != wanted)
            .then(|| format!("{pointer} is {found}, not {wanted} {}", run.stderr));
    }
    let said = run.stdout.split_whitespace().collect::<String>() + &run.stdout + &run.stderr;
    let is_right = "~?!".find(kind) == Some(run.status as usize) && said.contains(wanted);
    (!is_right).then(|| format!("exits with {} and doesn't say {wanted:?}: {}", run.status, run.stderr))
}

fn run_all(cases: &str) {
    let mut failures = Vec::new();
    let cases = format!("\n{}", cases.replace("\r\n", "\n"));
    for case in cases.split("\n=== ").skip(1) {
        let (folder, mut parts) = (tempfile::tempdir().unwrap(), case.split("\n--- "));
        let head: Vec<&str> = parts.next().unwrap().lines().collect();
        for (name, text) in parts.map(|file| file.split_once('\n').unwrap_or((file, ""))) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        assert!(head.len() > 2, "'{}' expects nothing", head[0]);
        let arguments: Vec<&str> = head[1]
            .split(' ')
            .filter(|&word| word != "$")
            .map(|word| if word == ">" { "odds" } else { word })
            .collect();
        let complaints = head[2..].iter().filter_map(|expectation| complaint(folder.path(), &arguments, expectation));
        failures.extend(complaints.map(|complaint| format!("{}: {complaint}", head[0])));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn programs_in_many_styles_are_read() {
    run_all(include_str!("cases/styles.txt"));
}

#[test]
fn no_shortcut_falls_into_a_trap() {
    run_all(include_str!("cases/traps.txt"));
}

#[test]
fn whole_games_have_their_outcomes() {
    run_all(include_str!("cases/outcomes.txt"));
}

#[test]
fn nothing_is_guessed() {
    run_all(include_str!("cases/soundness.txt"));
}

#[test]
fn real_games_are_read_as_they_are() {
    run_all(include_str!("cases/games.txt"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    run_all(include_str!("cases/refusals.txt"));
}
