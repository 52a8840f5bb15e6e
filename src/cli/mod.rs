//! The command line: flags become a call, and its report goes to the terminal.

mod console;
mod examples;
mod flags;
mod host;
mod save;
mod spelling;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::ArgMatches;

use crate::input::Disk;
use crate::request::Call;
use console::{Console, Status};
pub use host::{Contents, Draft, Host};
pub use save::Saving;

/// Runs the command that the process was given.
pub fn run() -> ExitCode {
    run_with(std::env::args_os()).into()
}

/// Runs a command line, which begins with the program's name, and gives its exit status.
pub fn run_with(words: impl IntoIterator<Item = OsString>) -> u8 {
    answer(&flags::command_line().get_matches_from(words), &Disk)
}

/// As [`run_with`], on the streams and files of `host`. It never ends the process.
pub fn run_on(host: &dyn Host, words: impl IntoIterator<Item = OsString>) -> u8 {
    match flags::command_line().try_get_matches_from(words) {
        Ok(line) => answer(&line, host),
        Err(reply) => {
            let (mut stream, status) = if reply.use_stderr() { (host.stderr(), 2) } else { (host.stdout(), 0) };
            // A reader that has gone away is no error.
            let _ = write!(stream, "{reply}");
            status
        }
    }
}

fn answer(line: &ArgMatches, host: &dyn Host) -> u8 {
    let mut console = Console::new(host);
    let outcome = match line.subcommand().expect("a command is required") {
        (flags::COMPLETIONS, typed) => completions(*typed.get_one("SHELL").expect("it is required"), &mut console),
        (command, typed) => console.answer(flags::call(command, typed)),
    };
    console.finish(outcome)
}

/// The call that words such as `["odds", "nes", "-k", "12"]` stand for.
///
/// # Errors
/// What the parser says of them.
pub fn call(words: &[String]) -> Result<Call, String> {
    let line =
        flags::command_line().no_binary_name(true).try_get_matches_from(words).map_err(|error| error.to_string())?;
    Ok(line.subcommand().map(|(command, typed)| flags::call(command, typed)).unwrap_or_default())
}

fn completions(shell: clap_complete::Shell, console: &mut Console) -> Result<Status, String> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut flags::command_line(), "drought", &mut script);
    console.write(|out| Ok(out.write_all(&script)?))?;
    Ok(Status::Done)
}
