//! Writes a call's files, all whole or none at all, and never over an input.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use crate::input::{Disk, Files};
use crate::report::{Output, Report, ReportError};
use crate::request::{Call, Command, Invocation, input_files};

/// The files that a call will write, each of which has been found to be writable.
pub struct Saving {
    plot: Option<Destination>,
    output: Option<Destination>,
    labels: Option<Destination>,
    /// Every file that the work has opened, such as a module that a dealer imports.
    opened: Mutex<Vec<PathBuf>>,
}

/// Files that tell a [`Saving`] which of them are opened.
struct Watched<'a>(&'a dyn Files, &'a Saving);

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

impl Saving {
    /// Tries each file, so that a bad name is found before the work.
    ///
    /// # Errors
    /// A file can't be written, or is one of the inputs.
    pub fn begin(call: &Call, invocation: &Invocation) -> Result<Self, String> {
        let inputs = Vec::from_iter(
            call.operands.iter().filter_map(|word| word.to_str()).flat_map(|spec| input_files(spec, &Disk)),
        );
        let has_labels = matches!(&invocation.request.command, Command::Export(export) if export.with_labels);
        let labels = invocation.output.as_ref().filter(|_| has_labels).map(|path| path.with_extension("lab"));
        let open = |path: Option<PathBuf>| path.map(|path| Destination::new(path, &inputs)).transpose();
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
            drafts.push((file, file.draft(|out| Ok(out.write_all(text.as_bytes())?))?));
        }
        if let Some(file) = &self.output {
            drafts.push((file, file.draft(|out| report.write(Output::Text, out))?));
        }
        drafts.into_iter().try_for_each(|(file, draft)| file.replace_with(draft))?;
        Ok(Vec::from_iter(self.labels.map(|file| format!("the start and the labels are in {}", file.path.display()))))
    }
}

struct Destination {
    path: PathBuf,
}

impl Destination {
    /// Fails if it is one of the `inputs`, or can't be written.
    fn new(path: PathBuf, inputs: &[PathBuf]) -> Result<Self, String> {
        let file = Self { path };
        file.refuse(inputs)?;
        // The trial is removed at once, so that stopping the work leaves nothing behind.
        file.new_draft().map_err(|error| file.failure(error.into()))?;
        Ok(file)
    }

    /// Fails if it is one of the `inputs`, by any spelling or symbolic link.
    fn refuse(&self, inputs: &[PathBuf]) -> Result<(), String> {
        let Ok(real) = fs::canonicalize(&self.path) else { return Ok(()) };
        let Some(input) = inputs.iter().find(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) else {
            return Ok(());
        };
        Err(format!("{} would overwrite the input {}; choose another name", self.path.display(), input.display()))
    }

    /// Through a symbolic link, it is the file behind it that is replaced.
    fn real_path(&self) -> PathBuf {
        fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone())
    }

    /// An empty file beside it. `None` for a device or a pipe, which can't be swapped and has no contents to lose.
    fn new_draft(&self) -> io::Result<Option<NamedTempFile>> {
        let (existing, path) = (fs::metadata(&self.path).ok(), self.real_path());
        match &existing {
            Some(existing) if existing.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(existing) if !existing.is_file() => return Ok(None),
            Some(existing) if existing.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            _ => {}
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Opened as any new file is, so that it gets the user's usual permissions.
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let draft = tempfile::Builder::new().prefix(".drought-").make_in(folder, create)?;
        existing.map_or(Ok(()), |existing| draft.as_file().set_permissions(existing.permissions()))?;
        Ok(Some(draft))
    }

    fn draft(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), ReportError>,
    ) -> Result<Option<NamedTempFile>, String> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            write(&mut out).and_then(|()| Ok(out.flush()?))
        };
        let filled = || -> Result<_, ReportError> {
            let Some(draft) = self.new_draft()? else {
                return fill(&OpenOptions::new().write(true).open(&self.path)?).map(|()| None);
            };
            fill(draft.as_file())?;
            draft.as_file().sync_all()?;
            Ok(Some(draft))
        };
        filled().map_err(|error| self.failure(error))
    }

    fn replace_with(&self, draft: Option<NamedTempFile>) -> Result<(), String> {
        let kept = draft.map(|draft| draft.persist(self.real_path())).transpose();
        kept.map(drop).map_err(|failed| self.failure(failed.error.into()))
    }

    fn failure(&self, error: ReportError) -> String {
        let ReportError::Io(error) = error else { return error.to_string() };
        // The whole error would name the temporary file, which means nothing to the user.
        let is_missing = error.kind() == io::ErrorKind::NotFound;
        let cause = if is_missing { "its folder doesn't exist".to_owned() } else { error.kind().to_string() };
        format!("can't write {}: {cause}", self.path.display())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("chain.csv");
        fs::write(&path, "old").unwrap();
        let file = Destination::new(path.clone(), &[]).unwrap();
        assert!(
            file.draft(|out| Ok(out.write_all(&[0; 1 << 17]).and(Err(io::ErrorKind::StorageFull.into()))?)).is_err()
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        file.replace_with(file.draft(|out| Ok(out.write_all(b"new")?)).unwrap()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}
