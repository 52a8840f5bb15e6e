//! Writes a call's files, all whole or none at all, and never over an input.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::{Contents, Draft, Host};
use crate::input::Files;
use crate::report::{Output, Report, ReportError};
use crate::request::{Call, Command, Invocation, input_files};

/// The files that a call will write, each of which has been found to be writable.
pub struct Saving<'a> {
    plot: Option<Destination<'a>>,
    output: Option<Destination<'a>>,
    labels: Option<Destination<'a>>,
    /// Every file that the work has opened, such as a module that a dealer imports.
    opened: Mutex<Vec<PathBuf>>,
}

/// Files that tell a [`Saving`] which of them are opened.
struct Watched<'a>(&'a dyn Files, &'a Saving<'a>);

impl Files for Watched<'_> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send + '_>> {
        self.1.opened.lock().unwrap_or_else(PoisonError::into_inner).push(path.into());
        self.0.open(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.is_file(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.0.is_folder(path)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.resolve(path)
    }
}

impl<'h> Saving<'h> {
    /// Tries each file, so that a bad name is found before the work.
    ///
    /// # Errors
    /// A file can't be written, or is one of the inputs.
    pub fn begin(call: &Call, invocation: &Invocation, host: &'h dyn Host) -> Result<Self, String> {
        let inputs = Vec::from_iter(
            call.operands.iter().filter_map(|word| word.to_str()).flat_map(|spec| input_files(spec, host)),
        );
        let has_labels = matches!(&invocation.request.command, Command::Export(export) if export.with_labels);
        let labels = invocation.output.as_ref().filter(|_| has_labels).map(|path| path.with_extension("lab"));
        let open = |path: Option<PathBuf>| path.map(|path| Destination::new(path, &inputs, host)).transpose();
        Ok(Self {
            plot: open(invocation.plot.clone())?,
            output: open(invocation.output.clone())?,
            labels: open(labels)?,
            opened: Mutex::default(),
        })
    }

    /// The `files` for the work to read, so that none that it opens is replaced.
    pub fn watching<'a>(&'a self, files: &'a dyn Files) -> impl Files + 'a {
        Watched(files, self)
    }

    /// Writes them, and gives what must be said of them. Until all are written, any that are there stay as they were.
    ///
    /// # Errors
    /// A file can't be written.
    pub fn finish(self, report: &Report) -> Result<Vec<String>, String> {
        let opened = self.opened.into_inner().unwrap_or_else(PoisonError::into_inner);
        [&self.plot, &self.output, &self.labels].into_iter().flatten().try_for_each(|file| file.refuse(&opened))?;
        let mut drafts = Vec::new();
        let texts = [(&self.plot, self.plot.as_ref().and_then(|_| report.svg())), (&self.labels, report.labels())];
        for (file, text) in texts.iter().filter_map(|(file, text)| file.as_ref().zip(text.as_ref())) {
            drafts.push((file, file.draft(&|out| Ok(out.write_all(text.as_bytes())?))?));
        }
        if let Some(file) = &self.output {
            let write = |out: &mut dyn io::Write| match report.file() {
                Some(text) => Ok(out.write_all(text.as_bytes())?),
                None => report.write(Output::Text, out),
            };
            drafts.push((file, file.draft(&write)?));
        }
        drafts.into_iter().try_for_each(|(file, draft)| draft().map_err(|error| file.failure(error.into())))?;
        Ok(Vec::from_iter(self.labels.map(|file| format!("the start and the labels are in {}", file.path.display()))))
    }
}

struct Destination<'a> {
    path: PathBuf,
    host: &'a dyn Host,
}

impl<'a> Destination<'a> {
    /// Fails if it is one of the `inputs`, or can't be written.
    fn new(path: PathBuf, inputs: &[PathBuf], host: &'a dyn Host) -> Result<Self, String> {
        let file = Self { path, host };
        file.refuse(inputs)?;
        host.try_writing(&file.path).map_err(|error| file.failure(error.into()))?;
        Ok(file)
    }

    /// Fails if it is one of the `inputs`, by any spelling or symbolic link.
    fn refuse(&self, inputs: &[PathBuf]) -> Result<(), String> {
        let Ok(real) = self.host.resolve(&self.path) else { return Ok(()) };
        let Some(input) = inputs.iter().find(|input| self.host.resolve(input).is_ok_and(|input| input == real)) else {
            return Ok(());
        };
        Err(format!("{} would overwrite the input {}; choose another name", self.path.display(), input.display()))
    }

    fn draft(&self, contents: Contents) -> Result<Draft, String> {
        self.host.draft(&self.path, contents).map_err(|error| self.failure(error))
    }

    fn failure(&self, error: ReportError) -> String {
        let ReportError::Io(error) = error else { return error.to_string() };
        // The whole error would name the temporary file, which means nothing to the user.
        let is_missing = error.kind() == io::ErrorKind::NotFound;
        let cause = if is_missing { "its folder doesn't exist".to_owned() } else { error.kind().to_string() };
        format!("can't write {}: {cause}", self.path.display())
    }
}
