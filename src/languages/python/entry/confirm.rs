//! Runs the dealer under the real `python3`. This is the only place that starts a process or reads a clock.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Prepared, path_of, prepared};
use crate::exact::Fraction;
use crate::input::Files;
use crate::python::{Options, PythonError};
use crate::randomiser::{Numeral, Played, Returned};
use crate::vm::DataFiles;
use crate::vm::machine::Omission;

/// Fewer than the rounds of a loop that is taken to be endless.
const DEALS: usize = 9_000;

/// The run is killed after this long. It stops itself after half of it, with the deals that it has.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Fewer deals than this confirm nothing.
const FEWEST_DEALS: usize = 100;

/// The most that is read of its reply.
const MOST_BYTES: u64 = 16 << 20;

#[derive(Deserialize)]
struct Reply {
    deals: Vec<String>,
    failure: Option<String>,
    is_imported: bool,
}

/// With a `game`, a new one is begun after each run of that many deals.
pub(crate) fn real_deals(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    game: Option<u64>,
) -> Result<(Vec<String>, Option<String>), PythonError> {
    let path = path_of(spec);
    let mut data = DataFiles::beside(files, Path::new(path));
    let file = prepared(files, spec, options, &mut data)?;
    let reply = run(&file, Path::new(path), &data.folder(), game, TIME_LIMIT).map_err(PythonError::Unconfirmed)?;
    let complaint = match (&reply.failure, reply.deals.len()) {
        (Some(failure), _) if !reply.is_imported => format!("python3 can't import {path}: {failure}"),
        (Some(failure), 0) => format!("under python3 the first deal fails: {failure}"),
        (None, count @ ..FEWEST_DEALS) => format!("under python3 it makes only {count} deals in the time allowed"),
        _ => return Ok((reply.deals, reply.failure)),
    };
    Err(PythonError::Unconfirmed(complaint))
}

/// A game's result, which the script deals as JSON: its fields, and the value of any other.
pub(crate) fn played(result: &str) -> Result<Played, PythonError> {
    let (fields, others): (Vec<(String, Value)>, Value) = serde_json::from_str(result)
        .map_err(|error| PythonError::Unconfirmed(format!("a result under python3 can't be read: {error}")))?;
    let returned = |value: Value| match value.as_f64().map(Fraction::try_from) {
        Some(Ok(amount)) => Returned::Number(amount, Numeral::Float),
        _ => value.as_str().map_or(Returned::Unfit, |word| Returned::Word(word.into())),
    };
    Ok(Played {
        fields: fields.into_iter().map(|(name, value)| (name, returned(value))).collect(),
        others: returned(others),
    })
}

fn run(file: &Prepared, path: &Path, folder: &str, game: Option<u64>, time_limit: Duration) -> Result<Reply, String> {
    let program = &file.script.program;
    // Each game runs the file afresh, so nothing that was left out of it may play on or fail.
    let plays = file
        .survey
        .omissions
        .iter()
        .filter(|(_, how)| program.is_game || matches!(how, Omission::MainLoop | Omission::AfterSetUp));
    let places = plays.map(|(&index, _)| program.place(program.statements[index as usize].site));
    let name = path.file_name().map(|name| name.to_string_lossy()).unwrap_or_default();
    let lines = places.filter_map(|place| place.strip_prefix(&*name)?.strip_prefix(':')?.parse::<usize>().ok());
    let dealers = program.first_dealers(super::DRAWS, program.statements.iter().map(|statement| statement.code));
    let job = json!({
        "file": name,
        "set_up": Vec::from_iter(lines),
        "dealers": Vec::from_iter(dealers.iter().map(|&code| &program.code(code).name)),
        "game": game,
        "is_game": program.is_game,
        "driver": program.sources.last().map(|driver| &driver.text),
        "is_script": program.script_start.is_some(),
        "overrides": file.overrides,
        "watch": file.watch,
        "deals": DEALS,
        "seconds": time_limit.as_secs_f64() / 2.0,
    });
    let mut command = Command::new("python3");
    command.args(["-B", "-c", include_str!("confirm.py"), &job.to_string()]).current_dir(folder);
    let started = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = started.map_err(|error| format!("python3 can't be started: {error}"))?;
    let (stdout, (sender, receiver)) = (child.stdout.take(), mpsc::channel());
    // Not joined: a process that the game starts could hold the pipe open for ever.
    std::thread::spawn(move || {
        let mut text = String::new();
        sender.send(stdout.and_then(|out| out.take(MOST_BYTES).read_to_string(&mut text).ok()).map(|_| text))
    });
    let text = receiver.recv_timeout(time_limit);
    child.kill().and_then(|()| child.wait()).map_err(|error| format!("python3 can't be stopped: {error}"))?;
    let Ok(text) = text else {
        return Err(format!(
            "under python3 it hangs, and was stopped after {time_limit:?}; a main loop must be under `if __name__ == \"__main__\":`"
        ));
    };
    serde_json::from_str(&text.unwrap_or_default()).map_err(|_| "python3 ended without giving any deals".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Disk;

    #[test]
    fn a_dealer_that_hangs_is_stopped_and_is_no_pass() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.py");
        std::fs::write(&path, "import time\ndef deal():\n    time.sleep(600)\n    return 1\n").unwrap();
        let mut data = DataFiles::beside(&Disk, &path);
        let file = prepared(&Disk, path.to_str().unwrap(), &Options::default(), &mut data).unwrap();
        let complaint = run(&file, &path, &data.folder(), None, Duration::from_millis(300)).err().unwrap();
        assert!(complaint.contains("hangs"), "{complaint}");
    }
}
