//! The standard streams, the progress line and the exit status.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::builder::styling::AnsiColor;
use indicatif::ProgressBar;

use super::spelling::{as_flag, in_flags};
use super::{Host, Saving};
use crate::report::{Output, ReportError, printable};
use crate::request::{Call, Command, run};
use crate::{Limits, Progress};

/// Work that ends sooner than this shows no progress line.
const PATIENCE: Duration = Duration::from_millis(400);

/// How a command that gave its results ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Done,
    /// A check was rejected, or a requirement or a goal was not met.
    Unmet,
}

/// Results go to standard output; progress, warnings and errors go to standard error.
pub(super) struct Console<'a> {
    host: &'a dyn Host,
    /// Present if standard error is a terminal.
    progress: Option<ProgressBar>,
    /// Once the reader has gone, notes on the results are of no use.
    is_closed: bool,
}

impl<'a> Console<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self { host, progress: io::stderr().is_terminal().then(ProgressBar::new_spinner), is_closed: false }
    }

    /// `limits` that report to the progress line.
    fn watching(&self, limits: Limits) -> Limits {
        let Some(line) = self.progress.clone() else { return limits };
        let began = Instant::now();
        limits.watched_by(move |Progress { stage, done, total }| {
            if began.elapsed() > PATIENCE {
                line.set_message(
                    total.map_or(format!("{stage}: {done}"), |total| format!("{stage}: {done} of {total}")),
                );
            }
            ControlFlow::Continue(())
        })
    }

    /// Runs a command, saves its files and shows its report.
    pub fn answer(&mut self, call: Call) -> Result<Status, String> {
        let call = &self.host.adapt(call)?;
        let mut invocation = call.invocation().map_err(|error| error.to_string())?;
        let saving = Saving::begin(call, &invocation, self.host)?;
        let request = &mut invocation.request;
        request.spelling = as_flag;
        if let Command::Check(check) = &mut request.command
            && (check.logs.is_empty() && check.claims.is_empty() && check.claims_file.is_none())
            && self.host.has_input()
        {
            check.logs.push("-".into());
        }
        let output = request.output;
        let report = run(request, &saving.watching(self.host), &self.watching(invocation.limits.clone()))
            .map_err(|error| error.to_string())?;
        let saved = saving.finish(&report)?;
        let shown = if invocation.output.is_none() || report.file().is_some() {
            self.write(|out| report.write(output, out))
        } else {
            Ok(())
        };
        let notes = shown.iter().flat_map(|()| report.asides(output)).chain(saved);
        let seed = invocation.new_seed.filter(|_| self.progress.is_some() && output != Output::Json);
        for note in notes.chain(seed.map(|seed| format!("--seed {seed} deals these again"))) {
            self.note(&note);
        }
        shown.map(|()| if report.is_met() { Status::Done } else { Status::Unmet })
    }

    /// Streams results. A reader that has gone away is no error, and leaves the status as it is.
    pub fn write(&mut self, results: impl FnOnce(&mut dyn Write) -> Result<(), ReportError>) -> Result<(), String> {
        self.clear_progress();
        let mut out = BufWriter::with_capacity(1 << 16, self.host.stdout());
        match results(&mut out).and(out.flush().map_err(Into::into)) {
            Err(ReportError::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed = true;
                Ok(())
            }
            outcome => outcome.map_err(|error| error.to_string()),
        }
    }

    /// Says something that the user should know and that is not a result.
    fn note(&mut self, message: &str) {
        if !self.is_closed {
            self.complain("note", AnsiColor::Yellow, message);
        }
    }

    /// The exit status.
    pub fn finish(mut self, outcome: Result<Status, String>) -> u8 {
        self.clear_progress();
        match outcome {
            Ok(Status::Done) => 0,
            Ok(Status::Unmet) => 1,
            Err(message) => {
                self.complain("error", AnsiColor::Red, &in_flags(message));
                2
            }
        }
    }

    fn complain(&mut self, kind: &str, colour: AnsiColor, message: &str) {
        self.clear_progress();
        let style = colour.on_default().bold();
        let lines: Vec<String> = message.lines().map(printable).collect();
        // With standard error gone there is nowhere left to complain.
        let _ = writeln!(self.host.stderr(), "{style}{kind}:{style:#} {}", lines.join("\n"));
    }

    fn clear_progress(&mut self) {
        if let Some(progress) = &self.progress {
            progress.finish_and_clear();
            progress.reset();
        }
    }
}
