//! Turns syntax trees into bytecode, following imports to the files beside them.
//!
//! A construct that is not supported compiles to an instruction that refuses, so it matters only if it runs.

mod assignment;
mod call;
mod class;
mod control;
mod expression;
mod files;
mod function;
mod loops;
mod modules;
mod scope;
mod shuffle;
mod top_level;
mod watch;
mod writes;

use std::path::PathBuf;

use oxc_allocator::Allocator;
use oxc_ast::ast;
use oxc_semantic::{ScopeId, Scoping};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

pub(super) use self::files::{File, ModuleFormat};
use self::scope::Scope;
use super::names::{self, LEXICAL, WINDOW};
use super::{library, syntax};
use crate::input::Files;
use crate::languages::{CodeError, Watch, has_word};
use crate::vm::SourceFile;
use crate::vm::analysis::DRIVER;
use crate::vm::bytecode::{CodeDraft, CodeId, Emit, Extent, Global, Module, OpenBranch, Program, Site};
use crate::vm::values::{Store, Str, Value};

/// A change to a file's text that makes it deal, or take a setting, under Node.
pub(crate) struct Patch {
    pub source: usize,
    pub span: Span,
    pub kind: PatchKind,
}

pub(crate) enum PatchKind {
    /// The text is passed through this function.
    Wrap(&'static str),
    /// The text is replaced if a setting has this name.
    Constant(Str),
}

/// What all the files of a program share.
pub(crate) struct Compiler<'f> {
    pub program: Program,
    /// The user's files, as they are met.
    pub files: Vec<File>,
    /// The modules in which the entry's names are looked for, in order.
    pub visible: Vec<u16>,
    /// The file that the entry names, and where in it the entry's names are in scope.
    pub main: (usize, u32),
    pub patches: Vec<Patch>,
    pub watch: Option<Watch>,
    /// The first place that deals in a way that can't be counted.
    pub stray: Option<String>,
    disk: &'f dyn Files,
    /// The entry's folder.
    root: PathBuf,
    /// The words of the entry, from its first name on.
    wanted: Vec<String>,
    /// Whether the main file is run for its deals, and not imported.
    is_script: bool,
    /// The names that scripts declare with `let`, `const` or `class`, each with whether it is constant.
    lexical: FxHashMap<String, bool>,
    /// The places in [`library::ON_DEMAND`] that have been read.
    libraries: Vec<usize>,
    /// Each global that stands for what a module was yet to export under some name.
    forwards: Vec<(u32, u16, String)>,
    failure: Option<CodeError>,
}

/// One file while it is compiled.
struct FileCompiler<'c, 'f, 'a> {
    shared: &'c mut Compiler<'f>,
    scoping: &'a Scoping,
    text: &'a str,
    source: usize,
    /// Its place among [`Compiler::files`], if it is the user's.
    file: Option<usize>,
    format: ModuleFormat,
    /// The scopes whose variables are globals, each with its module.
    global_scopes: Vec<(ScopeId, u16)>,
    scopes: Vec<Scope<'a>>,
    site: Site,
    /// That of the top-level statement in hand.
    statement: Site,
    /// The statements of a file that waits to be run.
    waiting: Vec<CodeId>,
    /// The classes that the code in hand lies in.
    classes: Vec<&'a ast::Class<'a>>,
    /// The tests of the optional chain in hand.
    chain: Vec<OpenBranch>,
    /// The labels of the statement in hand.
    labels: Vec<&'a str>,
    /// The one variable of the watched name.
    watched: Option<Option<oxc_semantic::SymbolId>>,
}

impl<'f> Compiler<'f> {
    /// A program with nothing but the built-ins.
    pub fn new(disk: &'f dyn Files, entry: &str, watch: Option<Watch>, is_script: bool, is_game: bool) -> Self {
        let mut compiler = Self {
            program: Program { constants: Store::with_known_names(names::ALL), is_game, ..Program::default() },
            files: Vec::new(),
            visible: Vec::new(),
            main: (0, 0),
            patches: Vec::new(),
            watch,
            stray: None,
            disk,
            root: PathBuf::new(),
            wanted: entry
                .trim_start_matches("new ")
                .split(|it: char| !it.is_alphanumeric() && !"_$".contains(it))
                .map(Into::into)
                .collect(),
            is_script,
            lexical: FxHashMap::default(),
            libraries: Vec::new(),
            forwards: Vec::new(),
            failure: None,
        };
        compiler.program.watchers = &["$dealOne", "$dealLine", "$grows"];
        for (name, is_library) in [("built-ins", true), ("window", false), ("scripts", false)] {
            compiler.new_module(name, is_library);
        }
        names::PROTOTYPES.iter().for_each(|name| _ = compiler.global_in(0, name));
        compiler.read_library(0, library::CORE);
        if compiler.watch.is_some() {
            compiler.builtin("$watch");
        }
        compiler
    }

    fn new_module(&mut self, name: &str, is_library: bool) -> u16 {
        self.program.modules.push(Module { name: name.into(), is_library, ..Module::default() });
        self.program.modules.len() as u16 - 1
    }

    fn global_in(&mut self, module: u16, name: &str) -> u32 {
        if let Some(global) = self.program.global(module, name) {
            return global;
        }
        let is_open = module == WINDOW && !name.starts_with('$');
        let builtin = if is_open { self.builtin(name) } else { None };
        let (name, global) = (self.program.constants.intern(name), self.program.globals.len() as u32);
        self.program.globals.push(Global { name, module, initial: Value::Unbound, builtin });
        self.program.modules[module as usize].globals.insert(name, global);
        global
    }

    /// The library's global of this name. The file that has it is read if it hasn't been.
    fn builtin(&mut self, name: &str) -> Option<u32> {
        let place = library::ON_DEMAND.iter().position(|(names, _)| has_word(names, name));
        if let Some(place) = place.filter(|place| !self.libraries.contains(place)) {
            self.libraries.push(place);
            // Unlike the built-ins, such a file may keep state.
            let module = self.new_module(name, true);
            self.read_library(module, library::ON_DEMAND[place].1);
            let globals = self.program.modules[module as usize].globals.clone();
            self.program.modules[0].globals.extend(globals);
        }
        self.program.global(0, name)
    }

    fn read_library(&mut self, module: u16, text: &str) {
        let source = self.add_source(SourceFile { name: "<library>".into(), text: text.into() });
        self.with_unit(source, ModuleFormat::Library, |unit, tree| unit.top_level(tree, module));
    }

    fn add_source(&mut self, source: SourceFile) -> usize {
        self.program.sources.push(source);
        self.program.sources.len() - 1
    }

    /// Parses a source and gives it to `work`. An error is kept as the program's failure.
    fn with_unit<T>(
        &mut self,
        source: usize,
        format: ModuleFormat,
        work: impl for<'a> FnOnce(&mut FileCompiler<'_, 'f, 'a>, &'a ast::Program<'a>) -> T,
    ) -> Option<T> {
        let arena = Allocator::default();
        let (tree, scoping) = match syntax::parse(&arena, &self.program.sources[source]) {
            Ok(parsed) => parsed,
            Err(error) => {
                self.failure.get_or_insert(error);
                return None;
            }
        };
        let mut unit = FileCompiler {
            file: self.files.iter().position(|file| file.source == source),
            shared: self,
            scoping: &scoping,
            text: tree.source_text,
            source,
            format,
            global_scopes: Vec::new(),
            scopes: Vec::new(),
            site: Site::default(),
            statement: Site::default(),
            waiting: Vec::new(),
            classes: Vec::new(),
            chain: Vec::new(),
            labels: Vec::new(),
            watched: None,
        };
        Some(work(&mut unit, tree))
    }

    pub fn has_promises(&self) -> bool {
        self.program.global(0, "$awaited").is_some()
    }

    /// Compiles `text`, one function, as if it stood in the main file. It first runs the top level, if it `is_entry`.
    pub fn function_in_main(&mut self, text: String, is_entry: bool) -> Result<CodeId, CodeError> {
        let source = self.add_source(SourceFile { name: DRIVER.into(), text });
        let code = self.with_unit(source, ModuleFormat::Driver, |unit, tree| unit.driver(tree, is_entry)).flatten();
        self.checked()?;
        code.ok_or_else(|| CodeError::Entry("an entry or a setting must be one expression".into()))
    }

    fn refuse_at(&mut self, site: Site, complaint: &str) {
        self.failure.get_or_insert(CodeError::Refused(self.program.complaint(site, complaint)));
    }

    fn checked(&mut self) -> Result<(), CodeError> {
        self.failure.take().or(self.program.excess().map(CodeError::Syntax)).map_or(Ok(()), Err)
    }

    /// The module that has a name which no enclosing scope declares.
    fn home_of(&self, name: &str) -> u16 {
        if self.lexical.contains_key(name) { LEXICAL } else { WINDOW }
    }
}

impl<'a> FileCompiler<'_, '_, 'a> {
    /// Compiles `work` with `span` as the site of its instructions.
    fn at<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let program = &mut self.shared.program;
        let outer = std::mem::replace(&mut self.site, Site(program.spans.len() as u32));
        program.spans.push(Extent { source: self.source, bytes: span.start as usize..span.end as usize });
        let result = work(self);
        self.site = outer;
        result
    }

    fn spelling(&self, node: &impl GetSpan) -> &'a str {
        node.span().source_text(self.text)
    }

    fn is_typescript(&self) -> bool {
        self.shared.program.sources[self.source].name.to_lowercase().ends_with("ts")
    }
}

impl Emit for FileCompiler<'_, '_, '_> {
    fn draft(&mut self) -> CodeDraft<'_> {
        let scope = self.scopes.last_mut().expect("code is compiled inside a scope");
        CodeDraft { code: &mut scope.code, guard: &mut scope.guard, program: &mut self.shared.program, site: self.site }
    }
}
