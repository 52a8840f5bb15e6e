//! Turns syntax trees into bytecode, following imports to sibling files.
//!
//! A construct that is not supported compiles to an instruction that refuses, so it matters only if it runs.

mod comprehension;
mod control;
mod definition;
mod expression;
mod import;
mod pattern;
mod scope;
mod shuffle;
mod statement;
mod strays;
mod top_level;
mod watch;
mod writes;

use std::path::{Path, PathBuf};

use ruff_python_ast::Stmt;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use self::scope::Scope;
use super::names;
use super::syntax::{parse_module, read_source};
use crate::input::Files;
use crate::languages::{CodeError, Watch, has_word};
use crate::vm::SourceFile;
use crate::vm::analysis::DRIVER;
use crate::vm::bytecode::{CodeDraft, CodeId, Emit, Extent, Global, Module, Op, Program, Site};
use crate::vm::values::{Store, Str, Value};

/// Special methods that run only where the machine needs their object anyway.
const PLAIN_CALLS: &str = "__init__ __post_init__ __new__ __call__ __iter__ __next__ __enter__ __exit__ __aenter__ \
    __aexit__ __init_subclass__ __set_name__ __setitem__ __delitem__ __setattr__ __set__";

/// The file being compiled.
#[derive(Clone, Default)]
struct ModuleCompiler {
    module: u16,
    source: usize,
    folder: PathBuf,
    /// Modules that its functions import. They run after its own top level.
    deferred: Vec<(u16, PathBuf, Site)>,
    /// The names that it has imported from the user's other files, and its functions that use those.
    borrowed: Vec<String>,
    /// Whether its top level has done anything yet but import.
    has_definitions: bool,
    /// Where the imports end that the top-level statement in hand is sure to run, in bytes.
    sure_until: usize,
    /// The import inside a block or a function that brought it in, if one did.
    early_import: Option<Site>,
}

pub(crate) struct Compiler<'a> {
    pub program: Program,
    /// The module that the user named.
    pub main: u16,
    /// Where absolute imports are looked for.
    root: PathBuf,
    files: &'a dyn Files,
    file_modules: FxHashMap<PathBuf, u16>,
    /// Modules whose statements have been, or are being, compiled.
    started: Vec<u16>,
    /// Modules whose import may raise, since they raise or import something that may be missing.
    fragile: Vec<u16>,
    /// The lines with quotes in the files, so far, that may put a folder first on `sys.path`.
    path_edits: Vec<String>,
    unit: ModuleCompiler,
    scopes: Vec<Scope>,
    site: Site,

    failure: Option<CodeError>,
    pub watch: Option<Watch>,
    /// Whether something is sure to deal if it runs, or the watched name is given an empty list.
    pub has_plain_deals: bool,
    strays: strays::Strays,
    /// Whether the main file runs as `__main__`.
    is_script: bool,
    /// Whether the code in hand is the `__main__` block of a file that is otherwise imported.
    is_in_main_block: bool,
    /// Whether the assignment in hand can add nothing to the watched list that isn't counted.
    is_accounted_for: bool,
    /// Whether the next list comprehension fills the watched list.
    fills_watched: bool,
}

impl<'a> Compiler<'a> {
    pub fn compile(
        files: &'a dyn Files,
        path: &Path,
        watch: Option<Watch>,
        is_script: bool,
        is_game: bool,
    ) -> Result<Self, CodeError> {
        let source = read_source(files, path)?;
        let path = files.resolve(path).unwrap_or_else(|_| path.into());
        let mut compiler = Self {
            program: Program {
                constants: Store::with_known_names(names::ALL),
                keywords: vec![Vec::new()],
                watchers: watch::WATCHERS,
                is_game,
                ..Program::default()
            },
            main: 0,
            root: path.parent().unwrap_or(Path::new("")).into(),
            files,
            file_modules: FxHashMap::default(),
            started: Vec::new(),
            fragile: Vec::new(),
            path_edits: Vec::new(),
            unit: ModuleCompiler::default(),
            scopes: Vec::new(),
            site: Site::default(),

            failure: None,
            watch,
            has_plain_deals: false,
            strays: strays::Strays::default(),
            is_script,
            is_in_main_block: false,
            is_accounted_for: false,
            fills_watched: false,
        };
        compiler.library_module("builtins");
        compiler.prepare_watch();
        compiler.main = compiler.file_module(&path);
        if is_script {
            let name = Value::Str(compiler.program.constants.intern("__main__"));
            compiler.preset(compiler.main, "__name__", name);
        }
        compiler.started.push(compiler.main);
        compiler.module_body(compiler.main, source, compiler.root.clone(), None)?;
        compiler.program.finish(compiler.watch.is_some(), |code| code.is_special && !has_word(PLAIN_CALLS, &code.name));
        compiler.failure.take().or(compiler.program.excess().map(CodeError::Syntax)).map_or(Ok(compiler), Err)
    }

    /// Compiles `text`, one function definition, as if it stood in the main module. The function
    /// first runs the top-level statements that are left, if `is_entry`.
    pub fn function_in_main(&mut self, text: String, is_entry: bool) -> Result<CodeId, CodeError> {
        let source = SourceFile { name: DRIVER.into(), text };
        let body = parse_module(&source)?;
        self.program.sources.push(source);
        self.unit =
            ModuleCompiler { module: self.main, source: self.program.sources.len() - 1, ..ModuleCompiler::default() };
        let [Stmt::FunctionDef(def)] = &body[..] else {
            return Err(CodeError::Entry("an entry or a setting must be one expression".into()));
        };
        self.locate(def.range());
        self.open_function(&def.name, Some(&def.parameters), &super::syntax::Bindings::of_body(&def.body));
        if is_entry {
            self.run_statements(0..self.program.setup_length());
        }
        self.scope().is_driver = true;
        self.block(&def.body);
        Ok(self.close_scope().0)
    }

    fn new_module(&mut self, name: &str, is_library: bool) -> u16 {
        self.program.modules.push(Module { name: name.into(), is_library, ..Module::default() });
        let module = self.program.modules.len() as u16 - 1;
        let name = Value::Str(self.program.constants.intern(name));
        self.preset(module, "__name__", name);
        module
    }

    fn preset(&mut self, module: u16, name: &str, value: Value) {
        let global = self.global_in(module, name);
        self.program.globals[global as usize].initial = value;
    }

    fn module_body(
        &mut self,
        module: u16,
        source: SourceFile,
        folder: PathBuf,
        early_import: Option<Site>,
    ) -> Result<(), CodeError> {
        let body = parse_module(&source)?;
        // `open` is the one built-in that lives in a module of its own, which most programs never load.
        if source.text.contains("open(") && !self.program.modules[module as usize].is_library {
            self.library_module("io");
        }
        let edits_path = |line: &&str| line.contains("sys.path") && !line.contains("sys.path.append");
        if source.text.lines().any(|line| edits_path(&line)) {
            // The folder may be named on another line, by way of a variable.
            self.path_edits.extend(source.text.lines().filter(|line| line.contains(['"', '\''])).map(Into::into));
            self.path_edits.push(String::new());
        }
        self.program.sources.push(source);
        let unit = ModuleCompiler {
            module,
            source: self.program.sources.len() - 1,
            folder,
            early_import,
            ..ModuleCompiler::default()
        };
        let outer = (std::mem::replace(&mut self.unit, unit), std::mem::take(&mut self.scopes), self.site);
        let is_in_main_block = std::mem::take(&mut self.is_in_main_block);
        self.top_level(&body);
        self.is_in_main_block = is_in_main_block;
        (self.unit, self.scopes, self.site) = outer;
        Ok(())
    }

    fn global_in(&mut self, module: u16, name: &str) -> u32 {
        if let Some(global) = self.program.global(module, name) {
            return global;
        }
        let is_visible = self.program.modules[module as usize].is_library || !name.starts_with('_');
        let io =
            self.program.modules.iter().position(|module| name == "open" && module.is_library && module.name == "io");
        let builtin = self.program.global(io.unwrap_or(0) as u16, name).filter(|_| is_visible);
        let (name, global) = (self.program.constants.intern(name), self.program.globals.len() as u32);
        self.program.globals.push(Global { name, module, initial: Value::Unbound, builtin });
        self.program.modules[module as usize].globals.insert(name, global);
        global
    }

    /// Makes `range` the site of the instructions that follow.
    fn locate(&mut self, range: TextRange) -> Site {
        self.site = Site(self.program.spans.len() as u32);
        self.program.spans.push(Extent { source: self.unit.source, bytes: range.into() });
        self.site
    }

    /// Unlike [`Emit::intern`] it needs no open scope, and a module is named before it has one.
    fn intern(&mut self, text: &str) -> Str {
        self.program.constants.intern(text)
    }

    /// Pushes a built-in, whatever the module has bound to its name.
    fn push_builtin(&mut self, name: &str) {
        let global = self.global_in(0, name);
        self.emit(Op::LoadGlobal(global));
    }
}

impl Emit for Compiler<'_> {
    fn draft(&mut self) -> CodeDraft<'_> {
        let scope = self.scopes.last_mut().expect("code is compiled inside a scope");
        CodeDraft { code: &mut scope.code, guard: &mut scope.guard, program: &mut self.program, site: self.site }
    }
}
