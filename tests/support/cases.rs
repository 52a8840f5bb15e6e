//! Runs the command on small programs in any language, or on tables.
//!
//! A case begins `=== title`. Then come `> ARGUMENTS`, any of `= TWIN` (the same exact figures as that model), `~ WORDS`
//! (succeeds and says them), `? WORDS` (exits with 1 and says them) and `! WORDS` (exits with 2 and says them), and its
//! files, each after `--- NAME`. For another command, `$ COMMAND ARGUMENTS` takes the place of `>`. `@ POINTER VALUE` is a
//! part of the JSON. A case may have several commands, each with what is expected of it.

use std::fs;
use std::path::Path;
use std::process::Command;

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn drought(folder: &Path, arguments: &[&str]) -> Output {
    let run = Command::new(env!("CARGO_BIN_EXE_drought")).args(arguments).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { status: run.status.code().unwrap(), stdout: text(run.stdout), stderr: text(run.stderr) }
}

/// The rate and the droughts of `drought odds`, which must be exact.
pub fn exact_figures(folder: &Path, model: &[&str]) -> Result<[serde_json::Value; 2], String> {
    let run = drought(folder, &[&["odds", "--json", "-k", "1,2,5,12"], model].concat());
    let answer: serde_json::Value = serde_json::from_str(&run.stdout).map_err(|_| run.stderr.clone())?;
    if answer["method"] == "exact" { Ok([answer["rate"].clone(), answer["drought"].clone()]) } else { Err(run.stderr) }
}

pub fn project(folder: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)
}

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
    let status = match kind {
        "~" => 0,
        "?" => 1,
        "!" => 2,
        _ => panic!("no expectation begins with {kind:?}"),
    };
    let is_right = run.status == status && said.contains(wanted);
    (!is_right).then(|| format!("exits with {} and doesn't say {wanted:?}: {}", run.status, run.stderr))
}

pub fn run_all(cases: &str) {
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
        let lines = Vec::from_iter(head[1..].iter().copied().filter(|line| !line.is_empty()));
        for run in lines.chunk_by(|_, next| !next.starts_with(['>', '$'])) {
            assert!(run.len() > 1, "'{}' expects nothing", head[0]);
            let words = run[0].split(' ').filter(|&word| word != "$");
            let arguments = Vec::from_iter(words.map(|word| if word == ">" { "odds" } else { word }));
            let complaints =
                run[1..].iter().filter_map(|expectation| complaint(folder.path(), &arguments, expectation));
            failures.extend(complaints.map(|complaint| format!("{}: {}: {complaint}", head[0], run[0])));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
