//! Finds a program's files as a bundler does, and reads each once.

use std::path::{Path, PathBuf};

use oxc_allocator::Allocator;
use oxc_ast::ast::Statement;
use oxc_span::Span;

use super::Compiler;
use crate::javascript::names::WINDOW;
use crate::javascript::syntax::{self, PageScript, ScriptKind, scripts_of};
use crate::languages::{CodeError, read_source};
use crate::vm::SourceFile;
use crate::vm::bytecode::{Emit, Op};

/// The most files in a program.
const MOST_FILES: usize = 400;
/// A minified script of this many bytes is taken for a library, and is not read.
const LEAST_LIBRARY: usize = 10_000;
/// What is tried after the name that is imported.
const ENDINGS: [&str; 10] = ["", ".js", ".json", ".ts", ".mjs", ".cjs", ".mts", ".cts", "/index.js", "/index.ts"];
const EXTENSIONS: [&str; 7] = ["js", "mjs", "cjs", "ts", "mts", "cts", "json"];

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub(crate) enum ModuleFormat {
    /// It shares its globals with the other scripts.
    Script,
    CommonJs,
    Module,
    Library,
    /// The entry, or a setting.
    Driver,
}

pub(crate) struct File {
    pub path: PathBuf,
    pub source: usize,
    pub format: ModuleFormat,
    /// The file that each of its imports leads to.
    pub links: Vec<(String, usize)>,
    /// Whether it is run for its own sake, and not imported.
    pub is_root: bool,
    pub is_main: bool,
    /// For a file that waits to be run until it is asked for, the global that holds the function which runs it.
    pub(super) loader: Option<u32>,
    /// Whether all of its exports are known.
    pub(super) is_linked: bool,
    /// Whether it only stands for a page's script that is not read.
    is_unread: bool,
    /// The module of its own names, and for an ES module that of its exports.
    pub(super) modules: [u16; 2],
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Compiler<'_> {
    /// Compiles the scripts that come `before` the file at `path`, and then that file or page.
    pub fn read_program(&mut self, path: &Path, before: &[String]) -> Result<(), CodeError> {
        let mut roots = Vec::new();
        let main = read_source(self.disk, path, |_| None)?;
        let path = self.disk.resolve(path).unwrap_or_else(|_| path.into());
        self.root = path.parent().unwrap_or(Path::new("")).into();
        for script in before.iter().map(Path::new) {
            if !["js", "cjs", "ts"].contains(&&*extension(script)) {
                return Err(CodeError::Entry(format!(
                    "‹with› takes a JavaScript or TypeScript script, and {} is not one",
                    script.display()
                )));
            }
            let source = read_source(self.disk, script, |_| None)?;
            roots.push(self.add_file(
                self.disk.resolve(script).unwrap_or_else(|_| script.into()),
                source,
                Some(ModuleFormat::Script),
            )?);
        }
        let first_main = roots.len();
        if extension(&path).starts_with("htm") {
            for script in scripts_of(&main.text) {
                roots.push(self.page_script(&path, &main, &script)?);
            }
        } else {
            roots.push(self.add_file(path, main, None)?);
        }
        for (place, &file) in roots.iter().enumerate() {
            (self.files[file].is_root, self.files[file].is_main) = (true, place >= first_main);
        }
        roots.into_iter().for_each(|file| self.compile_file(file));
        if self.has_promises() {
            let source = self.add_source(SourceFile { name: "<library>".into(), text: String::new() });
            self.with_unit(source, ModuleFormat::Library, |unit, _| {
                unit.add_statement(Span::default(), false, |unit| {
                    unit.pass_to("$settle", 0);
                    unit.emit(Op::Pop);
                });
            });
        }
        for (global, exports, name) in std::mem::take(&mut self.forwards) {
            self.program.global(exports, &name).into_iter().for_each(|meant| self.program.redirect(global, meant));
        }
        self.program.finish(self.watch.is_some(), |code| ["toString", "valueOf"].contains(&&*code.name));
        self.checked()
    }

    /// A script that can't be read may define any global.
    fn page_script(&mut self, path: &Path, page: &SourceFile, script: &PageScript) -> Result<usize, CodeError> {
        let format = Some(if script.is_module { ModuleFormat::Module } else { ModuleFormat::Script });
        let inline = |text: &str| {
            let before = page.text[..script.body.start].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
            SourceFile { name: page.name.clone(), text: before.chain(text.chars()).collect() }
        };
        let name = match &script.kind {
            ScriptKind::Inline => return self.add_file(path.into(), inline(&page.text[script.body.clone()]), format),
            ScriptKind::Handler => return self.add_file(path.into(), inline("window.onload = () => {};"), format),
            ScriptKind::File(name) => name.split(['?', '#']).next().unwrap_or_default().trim_start_matches('/'),
        };
        let found = self.find(path, name).ok().map(|found| (read_source(self.disk, &found, |_| None), found));
        let is_library = |source: &Result<SourceFile, _>| {
            name.ends_with(".min.js") && !source.as_ref().is_ok_and(|it| it.text.len() < LEAST_LIBRARY)
        };
        match found.filter(|(source, _)| !is_library(source)) {
            Some((source, found)) => self.add_file(found, source?, format),
            None => {
                self.program.modules[WINDOW as usize].open_import = Some(self.program.constants.intern(name));
                let file = self.add_file(path.into(), inline("/* not read */"), Some(ModuleFormat::Script))?;
                self.files[file].is_unread = true;
                Ok(file)
            }
        }
    }

    /// Whether a script has a `module` to export through, as it would under Node.
    pub(super) fn may_export(&self, file: Option<usize>) -> bool {
        file.is_some_and(|file| self.program.sources[self.files[file].source].text.contains("module"))
            && !self.is_page()
    }

    pub(super) fn is_page(&self) -> bool {
        self.files.iter().any(|file| extension(&file.path).starts_with("htm"))
    }

    /// Where a relative name leads from the file `from`. An error is why it leads to nothing that is read.
    pub(super) fn find(&self, from: &Path, name: &str) -> Result<PathBuf, &'static str> {
        let folder = from.parent().unwrap_or(Path::new(""));
        let compiled = name.strip_suffix("js").map(|stem| format!("{stem}ts"));
        let mut endings = ENDINGS;
        endings.sort_by_key(|ending| extension(from).ends_with("ts") && !ending.ends_with("ts"));
        // A folder's own package says where it begins, and packages are not read.
        let is_package = self.disk.is_file(&folder.join(name).join("package.json"));
        let candidates = endings
            .iter()
            .filter(|ending| !is_package || !ending.starts_with('/'))
            .map(|ending| format!("{name}{ending}"))
            .chain(compiled)
            .map(|name| folder.join(name));
        let is_code = |path: &PathBuf| EXTENSIONS.contains(&&*extension(path)) && self.disk.is_file(path);
        let mut found = candidates.filter_map(|path| self.disk.resolve(&path).ok()).filter(is_code);
        // The game's folder is its package, if it has one. What is outside looks the same whether or not it is there.
        let package = self.root.ancestors().find(|folder| self.disk.is_file(&folder.join("package.json")));
        let is_inside = |path: &PathBuf| path.starts_with(package.unwrap_or(&self.root));
        found
            .find(is_inside)
            .ok_or("is not among the game's files\nput it in the entry's folder, or name an entry in a folder above it")
    }

    /// The file at `path`, compiled unless that has begun.
    pub(super) fn import(&mut self, path: PathBuf, waits: bool) -> Option<usize> {
        if let Some(known) = self.files.iter().position(|file| file.path == path && file.format != ModuleFormat::Script)
        {
            return Some(known);
        }
        let file = read_source(self.disk, &path, |_| None)
            .and_then(|source| self.add_file(path, source, Some(ModuleFormat::CommonJs)));
        let file = file.map_err(|error| _ = self.failure.get_or_insert(error)).ok()?;
        self.files[file].loader = waits.then(|| self.global_in(self.files[file].modules[0], "loader "));
        self.compile_file(file);
        Some(file)
    }

    /// A file that imports or exports is a module, whatever `format` is expected.
    fn add_file(
        &mut self,
        path: PathBuf,
        mut source: SourceFile,
        format: Option<ModuleFormat>,
    ) -> Result<usize, CodeError> {
        if self.files.len() >= MOST_FILES {
            return Err(CodeError::Read {
                path,
                reason: format!("the program is past the limit of {MOST_FILES} files"),
            });
        }
        if extension(&path) == "json" {
            if let Err(error) = serde_json::from_str::<serde::de::IgnoredAny>(&source.text) {
                return Err(CodeError::Read { path, reason: format!("it is not JSON: {error}") });
            }
            source.text.insert_str(0, "module.exports = ");
        }
        let arena = Allocator::default();
        let (tree, scoping) = syntax::parse(&arena, &source)?;
        let is_free = |name: &str| scoping.root_unresolved_references().keys().any(|free| free.as_str() == name);
        let assigns_exports = tree.body.iter().any(|it| matches!(it, Statement::TSExportAssignment(_)));
        let exports =
            tree.body.iter().any(|it| it.is_module_declaration() && !matches!(it, Statement::ImportDeclaration(_)));
        let format = match format {
            // Bundlers let a file import in one way and export in the other.
            _ if assigns_exports
                || tree.source_type.is_module()
                    && !exports
                    && (is_free("exports") || source.text.contains("module.exports")) =>
            {
                ModuleFormat::CommonJs
            }
            _ if tree.source_type.is_module() => ModuleFormat::Module,
            Some(format) => format,
            None if ["require", "module", "exports"].into_iter().any(is_free) && self.files.is_empty() => {
                ModuleFormat::CommonJs
            }
            None => {
                if extension(&path) == "cjs" {
                    ModuleFormat::CommonJs
                } else {
                    ModuleFormat::Script
                }
            }
        };
        for symbol in scoping.iter_bindings_in(scoping.root_scope_id()).filter(|_| format == ModuleFormat::Script) {
            let flags = scoping.symbol_flags(symbol);
            if flags.is_block_scoped() && flags.is_value() && !flags.is_ambient() && !flags.is_function() {
                self.lexical.insert(scoping.symbol_name(symbol).into(), flags.is_const_variable());
            }
        }
        let modules = [(); 2]
            .map(|()| if format == ModuleFormat::Script { WINDOW } else { self.new_module(&source.name, false) });
        let source = self.add_source(source);
        self.files.push(File {
            path,
            source,
            format,
            links: Vec::new(),
            is_root: false,
            is_main: false,
            loader: None,
            is_linked: false,
            is_unread: false,
            modules,
        });
        Ok(self.files.len() - 1)
    }

    fn compile_file(&mut self, file: usize) {
        let File { source, format, modules: [module, _], is_unread, .. } = self.files[file];
        self.with_unit(source, format, |unit, tree| match is_unread {
            true => unit.add_statement(Span::new(tree.span.end - 1, tree.span.end), false, |unit| {
                unit.push_text("this script is not read");
                unit.pass_to("$passOver", 1);
                unit.emit(Op::Pop);
            }),
            false => unit.top_level(tree, module),
        });
    }
}
