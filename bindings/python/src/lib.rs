//! The native half of the Python package: a call in, and its report out.

mod overlay;
mod spelling;
mod worker;

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use drought_odds::cli::{self, Saving};
use drought_odds::input::Disk;
use drought_odds::report::{self, Output};
use drought_odds::request::{self, Call};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use overlay::Overlay;
use spelling::{as_keyword, in_keywords};
use worker::Watch;

/// The command streams a report of any length, but here it must fit in memory.
const LONGEST_FORM: usize = 1 << 30;

pyo3::create_exception!(
    drought_odds,
    DroughtError,
    PyValueError,
    "Bad input, or a limit. The message names the cause."
);

fn refusal(message: impl ToString) -> PyErr {
    DroughtError::new_err(in_keywords(&message.to_string()))
}

/// An answer, which can be written in any form.
#[pyclass(frozen, module = "drought_odds._engine")]
struct Report {
    report: Arc<report::Report>,
    /// A simulation is dealt as it is written, under the limits that it was made with.
    watch: Arc<Watch>,
}

#[pymethods]
impl Report {
    fn render(&self, py: Python<'_>, form: String) -> PyResult<String> {
        let report = self.report.clone();
        let rendered = self.watch.run(py, None, move || {
            let output = match form.as_str() {
                "text" => Output::Text,
                "json" => Output::Json,
                "csv" => Output::Csv,
                "markdown" => Output::Markdown,
                "latex" => Output::Latex,
                "svg" => return report.svg().ok_or("this command has no plot".into()),
                "document" => {
                    let document = report.document().map_err(|error| error.to_string())?;
                    return serde_json::to_string(&document).map_err(|error| error.to_string());
                }
                other => return Err(format!("there is no form called {other}")),
            };
            let mut buffer = Bounded(Vec::new());
            report.write(output, &mut buffer).map_err(|error| error.to_string())?;
            String::from_utf8(buffer.0).map_err(|error| error.to_string())
        });
        rendered?.map_err(refusal)
    }

    /// The notes that the text has no place for.
    fn asides(&self) -> Vec<String> {
        self.report.asides(Output::Text)
    }

    fn is_met(&self) -> bool {
        self.report.is_met()
    }
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LONGEST_FORM {
            return Err(io::Error::other("they are past the limit of 1 GiB; the drought command can stream them"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Answers a command. `files` are read in place of the disk's, and `progress` is called now and then.
#[pyfunction]
fn run(
    py: Python<'_>,
    command: String,
    operands: Vec<PathBuf>,
    settings: Vec<(String, Option<PathBuf>)>,
    files: HashMap<PathBuf, PyBackedBytes>,
    plot: bool,
    progress: Option<Bound<'_, PyAny>>,
) -> PyResult<Report> {
    let watch = Arc::new(Watch::default());
    let watcher = watch.clone();
    let report = watch.run(py, progress.as_ref(), move || {
        let call = Call { command, operands, settings };
        let mut invocation = call.invocation().map_err(|error| error.to_string())?;
        let saving = Saving::begin(&call, &invocation, &Disk)?;
        let request = &mut invocation.request;
        // JSON holds everything, so that any form can be asked of the answer later.
        (request.output, request.spelling, request.plot) = (Output::Json, as_keyword, request.plot || plot);
        let limits = invocation.limits.clone().watched_by(move |progress| watcher.hear(progress));
        let files = Overlay::new(files).map_err(|error| error.to_string())?;
        let report = request::run(request, &saving.watching(&files), &limits).map_err(|error| error.to_string())?;
        saving.finish(&report)?;
        Ok::<_, String>(report)
    })?;
    Ok(Report { report: report.map_err(refusal)?.into(), watch })
}

/// Runs the `drought` command, and gives its exit status.
#[pyfunction]
fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| cli::run_with(words))
}

/// A cell of a report's CSV as the text that it stands for.
#[pyfunction]
fn unguarded(text: &str) -> String {
    report::unguarded(text).into_owned()
}

#[pymodule]
fn _engine(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("DroughtError", module.py().get_type::<DroughtError>())?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Report>()?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(unguarded, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
