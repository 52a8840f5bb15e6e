//! What the command needs of the machine that it runs on.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::input::{Disk, Files};
use crate::report::ReportError;
use crate::request::Call;

/// Writes the contents of a file.
pub type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> Result<(), ReportError>;

/// Puts a file's new contents in its place. Dropping it leaves the file as it was.
pub type Draft = Box<dyn FnOnce() -> io::Result<()>>;

/// The streams and files of the command. [`Disk`] has the process's own, and WebAssembly must be given some.
pub trait Host: Files {
    /// Where results go.
    fn stdout(&self) -> Box<dyn Write>;

    /// Where notes and errors go. It must drop the codes of any colours that it can't show.
    fn stderr(&self) -> Box<dyn Write>;

    /// Whether standard input is a pipe or a file, and not a terminal.
    fn has_input(&self) -> bool;

    /// Finds out whether a file can be written, and leaves nothing behind.
    ///
    /// # Errors
    /// It can't be.
    fn try_writing(&self, path: &Path) -> io::Result<()>;

    /// Makes a file's new contents ready.
    ///
    /// # Errors
    /// They can't be written.
    fn draft(&self, path: &Path, contents: Contents) -> Result<Draft, ReportError>;

    /// The call as it is to be run here.
    ///
    /// # Errors
    /// It asks for something that this host can't do.
    fn adapt(&self, call: Call) -> Result<Call, String> {
        Ok(call)
    }
}

impl Host for Disk {
    fn stdout(&self) -> Box<dyn Write> {
        Box::new(io::stdout().lock())
    }

    fn stderr(&self) -> Box<dyn Write> {
        Box::new(anstream::stderr())
    }

    fn has_input(&self) -> bool {
        !io::stdin().is_terminal()
    }

    fn try_writing(&self, path: &Path) -> io::Result<()> {
        // The trial is removed at once, so that stopping the work leaves nothing behind.
        empty_file_beside(path).map(drop)
    }

    fn draft(&self, path: &Path, contents: Contents) -> Result<Draft, ReportError> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            contents(&mut out).and_then(|()| Ok(out.flush()?))
        };
        let Some(draft) = empty_file_beside(path)? else {
            fill(&OpenOptions::new().write(true).open(path)?)?;
            return Ok(Box::new(|| Ok(())));
        };
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        let path = real_path(path);
        Ok(Box::new(|| draft.persist(path).map(drop).map_err(|failed| failed.error)))
    }
}

/// Through a symbolic link, it is the file behind it that is replaced.
fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// `None` for a device or a pipe, which can't be swapped and has no contents to lose.
fn empty_file_beside(path: &Path) -> io::Result<Option<NamedTempFile>> {
    let (existing, path) = (fs::metadata(path).ok(), real_path(path));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("chain.csv");
        fs::write(&path, "old").unwrap();
        let failing: Contents = &|out| Ok(out.write_all(&[0; 1 << 17]).and(Err(io::ErrorKind::StorageFull.into()))?);
        assert!(Disk.draft(&path, failing).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        Disk.draft(&path, &|out| Ok(out.write_all(b"new")?)).unwrap()().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}
