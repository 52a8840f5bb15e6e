//! Where files come from: the disk, or memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// A source of the files that a request names, and of those that they name in turn. Nothing is written to it.
pub trait Files: Sync {
    /// The bytes of a file.
    ///
    /// # Errors
    /// There is no such file, or it can't be read.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send + '_>>;

    /// Whether there is a file at `path`.
    fn is_file(&self, path: &Path) -> bool;

    /// Whether there is a folder at `path`.
    fn is_folder(&self, path: &Path) -> bool;

    /// The one absolute spelling of `path`, with links followed.
    ///
    /// # Errors
    /// It leads nowhere.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;
}

/// The machine's own files. The path `-` is standard input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send + '_>> {
        Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }
}

/// Files held in memory. A relative path starts at the root, and a folder exists if a file is in it.
#[derive(Clone, Debug, Default)]
pub struct Memory(BTreeMap<PathBuf, Vec<u8>>);

impl Memory {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one at `path`.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(from_root(path.as_ref()), content.into());
        self
    }
}

impl Files for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send + '_>> {
        Ok(Box::new(self.0.get(&from_root(path)).ok_or_else(missing)?.as_slice()))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.contains_key(&from_root(path))
    }

    fn is_folder(&self, path: &Path) -> bool {
        let folder = from_root(path);
        self.0.keys().any(|file| *file != folder && file.starts_with(&folder))
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        if self.is_file(path) || self.is_folder(path) { Ok(from_root(path)) } else { Err(missing()) }
    }
}

fn missing() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "there is no such file")
}

fn from_root(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => drop(whole.pop()),
            _ => {}
        }
    }
    whole
}

/// A path as a message names it.
pub(crate) fn shown_path(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A language whose code is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tongue {
    Python,
    JavaScript,
}

impl Tongue {
    fn of_file(path: &str) -> Option<Self> {
        match &*path.rsplit_once('.')?.1.to_lowercase() {
            "py" | "pyw" => Some(Self::Python),
            "js" | "mjs" | "cjs" | "ts" | "mts" | "cts" | "html" | "htm" => Some(Self::JavaScript),
            _ => None,
        }
    }

    pub fn of(spec: &str) -> Option<Self> {
        Self::of_file(split_code_spec(spec)?.0)
    }

    /// The complaint of a build that can't read the file.
    pub fn is_not_built(spec: &str) -> String {
        let name = if Self::of(spec) == Some(Self::JavaScript) { "JavaScript" } else { "Python" };
        format!("{spec} is {name}, and this build lacks the feature '{}'", name.to_lowercase())
    }
}

/// The path and the entry of `game.py`, `game.ts` or `game.py:Bag.next`. `None` for anything that isn't code.
pub(crate) fn split_code_spec(spec: &str) -> Option<(&str, &str)> {
    let splits = spec.match_indices(':').map(|(at, _)| (&spec[..at], spec[at + 1..].trim()));
    splits.chain([(spec, "")]).find(|(path, _)| Tongue::of_file(path).is_some())
}
