//! Everything compiled from one file and the files that it imports.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Code, CodeId, Decided, Op, Variable};
use crate::vm::values::{Store, Str, Value};
use crate::vm::{DataFiles, SourceFile};

/// A place in [`Program::spans`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Site(pub u32);

#[derive(Clone, Debug)]
pub(crate) struct Extent {
    pub source: usize,
    pub bytes: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Module {
    pub name: String,
    pub is_library: bool,
    pub globals: IndexMap<Str, u32, FxBuildHasher>,
    /// An unread module that it imports every name from, and that may define any name.
    pub open_import: Option<Str>,
}

#[derive(Debug)]
pub(crate) struct Global {
    pub name: Str,
    pub module: u16,
    pub initial: Value,
    /// The built-in that the name means while it is unbound.
    pub builtin: Option<u32>,
}

/// One top-level statement. Imported files' statements come before the import.
#[derive(Debug)]
pub(crate) struct Statement {
    pub code: CodeId,
    pub site: Site,
    /// Whether it is a block that runs only when its file is the main one, in a file that is read as an import, so that it doesn't run.
    pub is_main_block: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub sources: Vec<SourceFile>,
    pub spans: Vec<Extent>,
    /// The strings and numbers that instructions name.
    pub constants: Store,
    pub codes: Vec<Code>,
    /// The first holds the built-ins.
    pub modules: Vec<Module>,
    pub globals: Vec<Global>,
    pub statements: Vec<Statement>,
    /// Lists of keyword names for calls. The first is empty.
    pub keywords: Vec<Vec<Str>>,
    /// The names that a setting may override.
    pub tunables: Vec<Str>,
    /// For each overridden name, the function from its written value to its new one.
    pub overrides: FxHashMap<Str, CodeId>,
    /// The names of the functions that reading an attribute may call.
    pub getters: Vec<String>,
    /// Whether testing, comparing, showing or reading one of the user's objects can change something.
    pub has_acting_hooks: bool,
    /// The name of the function that deals, once the entry is known.
    pub dealer: Option<String>,
    /// The class or function that the entry calls once, to make what deals.
    pub maker: Option<String>,
    /// Every word of the entry, some of which may be globals that it reads.
    pub entry_names: Vec<String>,
    pub data: DataFiles,
    /// The loops that may be taken to be endless.
    pub long_loops: Vec<Site>,
    /// The first statement that may deal, if the entry is the script itself.
    pub script_start: Option<u32>,
    /// Whether the entry plays one whole game, and its one deal is the result.
    pub is_game: bool,
    /// The function whose results the player chooses, if there is one.
    pub decision: Option<Decided>,
    /// The library's globals whose use may deal, if deals are watched.
    pub watchers: &'static [&'static str],
    /// The instructions so far, and where they passed the limit.
    pub size: (usize, Site),
}

impl Program {
    pub fn code(&self, code: CodeId) -> &Code {
        &self.codes[code as usize]
    }

    /// Makes every use of one global a use of another.
    pub fn redirect(&mut self, from: u32, to: u32) {
        let exported = self.modules.iter_mut().flat_map(|module| module.globals.values_mut());
        let used = self.codes.iter_mut().flat_map(|Code { ops, writes, .. }| {
            let read =
                ops.iter_mut().filter_map(|op| if let Op::LoadGlobal(global) = op { Some(global) } else { None });
            let passed = writes
                .arguments
                .iter_mut()
                .filter_map(|it| if let Variable::Global(global) = &mut it.passed { Some(global) } else { None });
            read.chain(passed).chain(&mut writes.globals).chain(&mut writes.exposed)
        });
        exported.chain(used).filter(|global| **global == from).for_each(|global| *global = to);
    }

    /// Works out what can be known only when every file has been compiled.
    pub fn finish(&mut self, is_watched: bool, is_operator: impl Fn(&Code) -> bool) {
        if is_watched {
            self.mark_long_loops();
            for id in self.dealing_codes() {
                self.codes[id as usize].acts = true;
            }
        }
        self.spread_changed_parameters();
        self.find_actors(is_operator);
    }

    pub fn global(&self, module: u16, name: &str) -> Option<u32> {
        self.modules[module as usize].globals.get(&self.constants.find(name)?).copied()
    }

    /// Whether a setting may override the constant of this name.
    pub fn is_tunable(&self, name: &str) -> bool {
        self.constants.find(name).is_some_and(|constant| self.tunables.contains(&constant))
    }

    /// How many top-level statements come before any deal.
    pub fn setup_length(&self) -> u32 {
        self.script_start.unwrap_or(self.statements.len() as u32)
    }

    /// `FILE:LINE`.
    pub fn place(&self, site: Site) -> String {
        let span = &self.spans[site.0 as usize];
        self.sources[span.source].place(span.bytes.start)
    }

    /// See [`SourceFile::complaint`]. Anything after the first line of `message` is the way round it.
    pub fn complaint(&self, site: Site, message: &str) -> String {
        let span = &self.spans[site.0 as usize];
        let (message, help) = message.split_once('\n').unwrap_or((message, ""));
        self.sources[span.source].complaint(span.bytes.clone(), message, help)
    }
}
