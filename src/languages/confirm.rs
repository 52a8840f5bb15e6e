//! Runs the dealer under the real runtime. This is the only place that starts a process or reads a clock.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::reader::{Reader, path_of, prepared};
use super::{CodeError, Options};
use crate::exact::Fraction;
use crate::input::Files;
use crate::randomiser::{Numeral, Played, Returned};
use crate::vm::DataFiles;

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
pub(super) fn real_deals<L: Reader>(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    game: Option<u64>,
) -> Result<(Vec<String>, Option<String>), CodeError> {
    let path = path_of(spec);
    let mut data = DataFiles::beside(files, Path::new(path));
    let (mut job, runtime) =
        (prepared::<L>(files, spec, &Options { is_confirmed: true, ..*options }, &mut data)?.job, L::RUNTIME);
    job["game"] = json!(game);
    let reply = run::<L>(job, &data.folder(), TIME_LIMIT).map_err(CodeError::Unconfirmed)?;
    let complaint = match (&reply.failure, reply.deals.len()) {
        (Some(failure), _) if !reply.is_imported => format!("{runtime} can't import {path}: {failure}"),
        (Some(failure), 0) => format!("under {runtime} the first deal fails: {failure}"),
        (None, count @ ..FEWEST_DEALS) => format!("under {runtime} it makes only {count} deals in the time allowed"),
        _ => return Ok((reply.deals, reply.failure)),
    };
    Err(CodeError::Unconfirmed(complaint))
}

/// A game's result, which the script deals as JSON: its fields, and the value of any other.
pub(super) fn played(result: &str) -> Result<Played, CodeError> {
    let (fields, others): (Vec<(String, Value)>, Value) = serde_json::from_str(result)
        .map_err(|error| CodeError::Unconfirmed(format!("a real result can't be read: {error}")))?;
    let returned = |value: Value| match value.as_f64().map(Fraction::try_from) {
        Some(Ok(amount)) => Returned::Number(amount, Numeral::Float),
        _ => value.as_str().map_or(Returned::Unfit, |word| Returned::Word(word.into())),
    };
    Ok(Played {
        fields: fields.into_iter().map(|(name, value)| (name, returned(value))).collect(),
        others: returned(others),
    })
}

fn run<L: Reader>(mut job: Value, folder: &str, time_limit: Duration) -> Result<Reply, String> {
    (job["deals"], job["seconds"]) = (json!(DEALS), json!(time_limit.as_secs_f64() / 2.0));
    let (mut command, runtime) = (Command::new(L::RUNTIME), L::RUNTIME);
    let started = command
        .args(L::RUNNER)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut child = started.map_err(|error| format!("{runtime} can't be started: {error}"))?;
    let (stdin, stdout, (sender, receiver)) = (child.stdin.take(), child.stdout.take(), mpsc::channel());
    // Not joined: a process that the game starts could hold the pipe open for ever.
    std::thread::spawn(move || {
        // A runtime that takes no job gives no reply, which is reported.
        _ = stdin.map(|mut stdin| stdin.write_all(job.to_string().as_bytes()));
        let mut text = String::new();
        sender.send(stdout.and_then(|out| out.take(MOST_BYTES).read_to_string(&mut text).ok()).map(|_| text))
    });
    let text = receiver.recv_timeout(time_limit);
    child.kill().and_then(|()| child.wait()).map_err(|error| format!("{runtime} can't be stopped: {error}"))?;
    let Ok(text) = text else {
        return Err(format!("under {runtime} it hangs, and was stopped after {time_limit:?}; {}", L::IF_HUNG));
    };
    serde_json::from_str(&text.unwrap_or_default()).map_err(|_| format!("{runtime} ended without giving any deals"))
}

#[cfg(all(test, feature = "python"))]
mod tests {
    use super::*;
    use crate::input::Disk;
    use crate::python::Python;

    #[test]
    fn a_dealer_that_hangs_is_stopped_and_is_no_pass() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.py");
        std::fs::write(&path, "import time\ndef deal():\n    time.sleep(600)\n    return 1\n").unwrap();
        let mut data = DataFiles::beside(&Disk, &path);
        let options = Options { is_confirmed: true, ..Options::default() };
        let file = prepared::<Python>(&Disk, path.to_str().unwrap(), &options, &mut data).unwrap();
        let complaint = run::<Python>(file.job, &data.folder(), Duration::from_millis(300)).err().unwrap();
        assert!(complaint.contains("hangs"), "{complaint}");
    }
}
