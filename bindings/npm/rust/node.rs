//! Node's files and streams, which `src/host.ts` lends to the engine.

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anstream::StripStream;
use drought_odds::cli::{Contents, Draft, Host};
use drought_odds::input::Files;
use drought_odds::report::ReportError;
use drought_odds::request::Call;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/host.js")]
extern "C" {
    /// One of Node's system errors.
    type Failure;
    #[wasm_bindgen(method, getter)]
    fn code(this: &Failure) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Failure) -> String;

    #[wasm_bindgen(catch)]
    fn open(path: &str) -> Result<u32, Failure>;
    #[wasm_bindgen(catch)]
    fn read(descriptor: u32, buffer: &mut [u8]) -> Result<usize, Failure>;
    #[wasm_bindgen(catch)]
    fn write(descriptor: u32, bytes: &[u8]) -> Result<usize, Failure>;
    #[wasm_bindgen(catch)]
    fn close(descriptor: u32) -> Result<(), Failure>;
    #[wasm_bindgen(catch, js_name = isFile)]
    fn is_file(path: &str) -> Result<bool, Failure>;
    #[wasm_bindgen(catch, js_name = isFolder)]
    fn is_folder(path: &str) -> Result<bool, Failure>;
    #[wasm_bindgen(catch)]
    fn resolve(path: &str) -> Result<String, Failure>;
    #[wasm_bindgen(catch, js_name = tryWriting)]
    fn try_writing(path: &str) -> Result<(), Failure>;
    #[wasm_bindgen(catch)]
    fn save(path: &str, bytes: &[u8]) -> Result<(), Failure>;
    #[wasm_bindgen(js_name = hasInput)]
    fn has_input() -> bool;
    #[wasm_bindgen(js_name = newSeed)]
    fn new_seed() -> u32;
    pub fn panicked(message: &str);
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        match failure.code().as_deref() {
            Some("ENOENT") => Self::new(ErrorKind::NotFound, "No such file or directory"),
            Some("EACCES" | "EPERM") => ErrorKind::PermissionDenied.into(),
            Some("EISDIR") => ErrorKind::IsADirectory.into(),
            Some("ENOTDIR") => ErrorKind::NotADirectory.into(),
            Some("EROFS") => ErrorKind::ReadOnlyFilesystem.into(),
            Some("ENOSPC") => ErrorKind::StorageFull.into(),
            Some("EPIPE") => ErrorKind::BrokenPipe.into(),
            _ => Self::other(failure.message()),
        }
    }
}

struct Descriptor(u32);

const STDIN: Descriptor = Descriptor(0);
const STDOUT: Descriptor = Descriptor(1);
const STDERR: Descriptor = Descriptor(2);

impl Read for Descriptor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(read(self.0, buffer)?)
    }
}

impl Write for Descriptor {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(write(self.0, bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        // The standard streams stay open. Any other file was only read, so a failure to close it loses nothing.
        if self.0 > 2 {
            let _ = close(self.0);
        }
    }
}

/// The disk, with some texts that exist only in memory.
#[derive(Default)]
pub struct Node {
    pub held: HashMap<PathBuf, String>,
}

impl Files for Node {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send + '_>> {
        if let Some(text) = self.held.get(path) {
            return Ok(Box::new(text.as_bytes()));
        }
        let file = if path == Path::new("-") { STDIN } else { Descriptor(open(&path.to_string_lossy())?) };
        Ok(Box::new(file))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.held.contains_key(path) || is_file(&path.to_string_lossy()).unwrap_or(false)
    }

    fn is_folder(&self, path: &Path) -> bool {
        is_folder(&path.to_string_lossy()).unwrap_or(false)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(if self.held.contains_key(path) { path.into() } else { resolve(&path.to_string_lossy())?.into() })
    }
}

impl Host for Node {
    fn stdout(&self) -> Box<dyn Write> {
        Box::new(STDOUT)
    }

    fn stderr(&self) -> Box<dyn Write> {
        Box::new(StripStream::new(Box::new(STDERR) as Box<dyn Write>))
    }

    fn has_input(&self) -> bool {
        has_input()
    }

    fn try_writing(&self, path: &Path) -> io::Result<()> {
        if self.is_folder(path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(try_writing(&path.to_string_lossy())?)
    }

    fn draft(&self, path: &Path, contents: Contents) -> Result<Draft, ReportError> {
        let (path, mut bytes) = (path.to_string_lossy().into_owned(), Vec::new());
        contents(&mut bytes)?;
        Ok(Box::new(move || Ok(save(&path, &bytes)?)))
    }

    fn adapt(&self, mut call: Call) -> Result<Call, String> {
        let has = |name: &str| call.settings.iter().any(|(given, _)| given == name);
        if has("confirm") {
            return Err("‹confirm› doesn't work in the npm package, whose engine can't start another program. \
                Use the native drought command, or test the real dealer with assertConsistent"
                .into());
        }
        // WebAssembly has no source of chance, so the seed that the engine drew would be the same in every run.
        if call.command == "simulate" && !has("seed") {
            call.settings.push(("seed".into(), Some(new_seed().to_string().into())));
        }
        Ok(call)
    }
}
