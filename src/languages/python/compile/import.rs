//! Imports, resolved while compiling: to a sibling file, to the interpreter's library, or to an unknown.

use std::path::{Path, PathBuf};

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};

use super::Compiler;
use super::scope::ScopeKind;
use crate::input::Files;
use crate::languages::{Action, CodeError};
use crate::python::library::{LIBRARY, SOURCES};
use crate::python::syntax::{is_well_known, read_source};
use crate::vm::bytecode::{Emit, Op, Site};
use crate::vm::values::Value;
use crate::vm::{SourceFile, with_slashes};

/// The most files that one program may import.
const MOST_FILES: usize = 300;

/// How many folders above the main file are searched for a package that contains it.
const PACKAGE_DEPTH: usize = 4;

impl Compiler<'_> {
    pub(super) fn import(&mut self, alias: &ast::Alias) {
        let module = self.find_module(&alias.name, 0);
        let top = alias.name.split('.').next().unwrap_or_default();
        let (bound, dotted) = alias.asname.as_ref().map_or((top, top), |name| (name, &alias.name));
        match if alias.asname.is_some() { module } else { self.find_module(top, 0) } {
            Some(module) => drop(self.emit(Op::Push(Value::Module(module)))),
            None => self.import_unread(dotted),
        }
        self.note_borrowed(module, bound);
        self.store_name(bound);
    }

    pub(super) fn import_from(&mut self, stmt: &ast::StmtImportFrom) {
        let dotted = stmt.module.as_ref().map_or("", |name| name.as_str());
        let module = self.find_module(dotted, stmt.level);
        for alias in &stmt.names {
            let name = alias.name.as_str();
            let full = if dotted.is_empty() { name.into() } else { format!("{dotted}.{name}") };
            if name == "*" {
                self.import_all(module, dotted);
                continue;
            }
            let is_defined = module.is_some_and(|module| self.program.global(module, name).is_some());
            let submodule = if is_defined { None } else { self.find_module(&full, stmt.level) };
            match (submodule, module) {
                _ if full == "sys.stdout" && self.is_watching(Action::Print) => {
                    self.has_plain_deals = true;
                    self.push_watcher("_stdout");
                }
                (Some(submodule), _) => drop(self.emit(Op::Push(Value::Module(submodule)))),
                (None, Some(module)) if !is_defined && !self.program.modules[module as usize].is_library => {
                    self.push_builtin("_imported");
                    self.emit(Op::Push(Value::Module(module)));
                    self.push_text(name);
                    self.emit_call(2);
                }
                (None, Some(module)) => {
                    let name = self.intern(name);
                    self.emit_all([Op::Push(Value::Module(module)), Op::Attribute(name)]);
                }
                (None, None) => self.import_unread(&full),
            }
            let bound = alias.asname.as_ref().unwrap_or(&alias.name);
            self.note_borrowed(submodule.or(module), bound);
            self.store_name(bound);
        }
    }

    fn note_borrowed(&mut self, module: Option<u16>, name: &str) {
        if module.is_some_and(|module| !self.program.modules[module as usize].is_library) {
            self.unit.borrowed.push(name.into());
        }
    }

    /// Begins a top-level statement. Every module is run before the first deal, so one that is imported inside a block
    /// or a function may run at the wrong time, and can't be let use another module's data.
    pub(super) fn prepare_for_imports(&mut self, stmt: &ast::Stmt) {
        let is_import = |stmt: &ast::Stmt| stmt.is_import_stmt() || stmt.is_import_from_stmt();
        let first = stmt.as_try_stmt().map_or(std::slice::from_ref(stmt), |block| &block.body);
        if let Some(last) = first.last().filter(|_| first.iter().all(is_import)) {
            self.unit.sure_until = last.end().into();
            return;
        }
        self.unit.has_definitions |= !stmt.is_expr_stmt();
        let Some(site) = self.unit.early_import else { return };
        let text = &self.program.sources[self.unit.source].text;
        let borrows = |range: TextRange| {
            let mut words = text[range].split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            words.any(|word| self.unit.borrowed.iter().any(|name| name == word))
        };
        let is_refused = run_at_once(stmt).into_iter().any(borrows) && !text[stmt.range()].contains("__main__");
        match stmt {
            ast::Stmt::FunctionDef(ast::StmtFunctionDef { name, .. })
            | ast::Stmt::ClassDef(ast::StmtClassDef { name, .. })
                if borrows(stmt.range()) || text[stmt.range()].contains("import ") =>
            {
                self.unit.borrowed.push(name.to_string())
            }
            _ => {}
        }
        if is_refused {
            let place = self.program.place(site);
            self.refuse(&format!(
                "this uses another module, so it matters whether and when the import at {place} runs\nmove that import to the top level"
            ));
        }
    }

    /// Refuses an import of a name that two files have, if the code may have put the other's folder first on `sys.path`.
    fn refuse_rival(&mut self, folder: &Path, name: &str) {
        let named = self.path_edits.iter().flat_map(|line| {
            let pieces = line.split(['"', '\'']).skip(1).step_by(2).map(|piece| piece.trim_start_matches('/'));
            pieces.clone().map(PathBuf::from).chain([pieces.collect()])
        });
        let folders = named.flat_map(|named| self.root.ancestors().take(3).map(move |up| up.join(&named)));
        let file_in = |folder: &Path| self.files.resolve(&locate(self.files, folder, name)?).ok();
        let own = file_in(folder);
        let rivals = Vec::from_iter(folders.filter(|other| file_in(other).is_some_and(|file| Some(file) != own)));
        if let Some(rival) = rivals.first() {
            self.refuse(&format!(
                "there is another `{name}` in {}, and the changes to sys.path decide which is meant\nrename one of them",
                with_slashes(rival)
            ));
        }
    }

    /// Notes that the statement in hand may raise, if that would end the import of its module.
    pub(super) fn note_fragile(&mut self) {
        if self.scope().kind == ScopeKind::Module && self.scope().guard.is_none() && !self.is_in_library() {
            self.fragile.push(self.unit.module);
        }
    }

    fn import_unread(&mut self, dotted: &str) {
        if !is_well_known(dotted) {
            self.note_fragile();
        }
        self.foreign(dotted);
    }

    fn import_all(&mut self, module: Option<u16>, dotted: &str) {
        if module.is_none() {
            self.import_unread(dotted);
            self.emit(Op::Pop);
            // pygame's names are those of keys, events and its own classes, so no dealer's is among them.
            if self.unit.has_definitions && !self.is_in_library() && !dotted.starts_with("pygame") {
                let message = format!(
                    "`{dotted}` is not read, and may replace any name that is set above this line\nput that module beside this file, move this import to the top, or list the names that it brings"
                );
                self.failure.get_or_insert(CodeError::Refused(self.program.complaint(self.site, &message)));
            }
        }
        let own_name = self.intern(dotted);
        let source = module.map(|module| &self.program.modules[module as usize]);
        let open = source.map_or(Some(own_name), |source| source.open_import.or(source.is_library.then_some(own_name)));
        let members: Vec<_> = source.into_iter().flat_map(|source| source.globals.clone()).collect();
        let lists_exports = module.is_some_and(|module| self.program.global(module, "__all__").is_some());
        let importer = &mut self.program.modules[self.unit.module as usize];
        importer.open_import = importer.open_import.or(open);
        for (name, global) in members {
            let name = self.program.constants.text(name).to_owned();
            if !name.starts_with('_') || lists_exports && !name.starts_with("__") {
                // A name that the module reads but never binds must not hide the importer's own.
                let own = self.global_in(self.unit.module, &name);
                self.emit(Op::CopyGlobal { from: global, to: own });
                self.note_borrowed(module, &name);
            }
        }
    }

    /// The module that a dotted name means, after importing each package on the way to it.
    fn find_module(&mut self, dotted: &str, level: u32) -> Option<u16> {
        if level == 0 && SOURCES.iter().any(|(name, _)| *name == dotted) && !self.is_shadowed(dotted) {
            return self.library_module(dotted);
        }
        if self.is_in_library() {
            return None;
        }
        let parts: Vec<&str> = dotted.split('.').filter(|part| !part.is_empty()).collect();
        let mut folder = match level {
            0 => self.search_path().into_iter().find(|folder| holds(self.files, folder, &parts))?,
            _ => self.unit.folder.ancestors().nth(level as usize - 1)?.to_path_buf(),
        };
        if let (0, Some(top)) = (level, parts.first()) {
            self.refuse_rival(&folder, top);
        }
        let mut found = parts.is_empty().then(|| self.import_file(&folder.join("__init__.py")));
        for part in parts {
            let module = self.import_file(&locate(self.files, &folder, part)?);
            if let Some(package) = found.filter(|&package| self.program.global(package, part).is_none()) {
                self.preset(package, part, Value::Module(module));
            }
            found = Some(module);
            folder.push(part);
        }
        found
    }

    /// Whether a file beside the script hides the library module of its name, as it would in CPython.
    fn is_shadowed(&self, name: &str) -> bool {
        let file = self.root.join(format!("{name}.py"));
        !self.is_in_library()
            && self.files.is_file(&file)
            && self.file_modules.get(&file) != Some(&self.unit.module)
            && !self.files.is_file(&self.root.join("__init__.py"))
    }

    /// The main file's folder, the importing file's, and those from which either could be run as part of a project.
    fn search_path(&self) -> Vec<PathBuf> {
        let above = self.root.ancestors().skip(1).take(PACKAGE_DEPTH);
        let depth = self.root.ancestors().take_while(|folder| self.files.is_file(&folder.join("__init__.py"))).count();
        let text = &self.program.sources[self.unit.source].text;
        let names_child = |folder: &Path| {
            let child = self.root.strip_prefix(folder).ok().and_then(|rest| rest.iter().next()?.to_str());
            child.is_some_and(|child| ["from", "import"].iter().any(|word| text.contains(&format!("{word} {child}"))))
        };
        let edits_path = text.contains("sys.path");
        let roots =
            above.enumerate().filter(|&(up, folder)| up < depth || up == 0 && edits_path || names_child(folder));
        [&*self.root, &self.unit.folder].into_iter().chain(roots.map(|(_, folder)| folder)).map(Into::into).collect()
    }

    pub(super) fn library_module(&mut self, name: &str) -> Option<u16> {
        let known = self.program.modules.iter().position(|module| module.is_library && module.name == name);
        if let Some(module) = known {
            return Some(module as u16);
        }
        let text = SOURCES.iter().find(|(known, _)| *known == name)?.1;
        let module = self.new_module(name, true);
        for (index, native) in LIBRARY.natives.iter().enumerate() {
            if let Some((_, short)) = native.0.rsplit_once('.').filter(|(owner, _)| *owner == name) {
                self.preset(module, short, Value::Native(index as u16));
            }
        }
        let source = SourceFile { name: format!("<{name}>"), text: text.into() };
        if let Err(error) = self.module_body(module, source, PathBuf::new(), None) {
            self.failure.get_or_insert(error);
        }
        Some(module)
    }

    pub(super) fn file_module(&mut self, path: &Path) -> u16 {
        self.file_modules.get(path).copied().unwrap_or_else(|| {
            let named = if path.ends_with("__init__.py") { path.parent().unwrap_or(path) } else { path };
            let module = self.new_module(&named.file_stem().unwrap_or_default().to_string_lossy(), false);
            self.file_modules.insert(path.into(), module);
            let file = Value::Str(self.intern(&with_slashes(path)));
            self.preset(module, "__file__", file);
            module
        })
    }

    fn import_file(&mut self, path: &Path) -> u16 {
        let module = self.file_module(path);
        if self.scopes.iter().any(|scope| scope.kind == ScopeKind::Function) {
            self.unit.deferred.push((module, path.into(), self.site));
        } else {
            let is_sure = self.program.spans[self.site.0 as usize].bytes.start < self.unit.sure_until;
            self.start_file(module, path, if is_sure { self.unit.early_import } else { Some(self.site) });
            if self.fragile.contains(&module) {
                self.note_fragile();
                if self.scope().guard.is_some() {
                    self.refuse("this import may fail inside its module, and the code then goes on in another way\ntake it out of the `try`");
                }
            }
        }
        module
    }

    /// Compiles an imported file, once.
    pub(super) fn start_file(&mut self, module: u16, path: &Path, early_import: Option<Site>) {
        if self.started.contains(&module) || !self.files.is_file(path) {
            return;
        }
        self.started.push(module);
        if self.started.len() > MOST_FILES {
            let reason = format!("the program is past the limit of {MOST_FILES} files");
            self.failure.get_or_insert(CodeError::Read { path: path.into(), reason });
            return;
        }
        let folder = path.parent().unwrap_or(path).to_path_buf();
        if let Err(error) =
            read_source(self.files, path).and_then(|source| self.module_body(module, source, folder, early_import))
        {
            self.failure.get_or_insert(error);
        }
    }
}

/// The parts of a statement that run when it does, which the body of a function doesn't.
fn run_at_once(stmt: &ast::Stmt) -> Vec<TextRange> {
    match stmt {
        ast::Stmt::FunctionDef(function) => {
            let defaults = function.parameters.iter().filter_map(|parameter| Some(parameter.default()?.range()));
            function.decorator_list.iter().map(Ranged::range).chain(defaults).collect()
        }
        ast::Stmt::ClassDef(class) => {
            class.decorator_list.iter().map(Ranged::range).chain(class.body.iter().flat_map(run_at_once)).collect()
        }
        _ => vec![stmt.range()],
    }
}

/// The file of the module `name` in `folder`. For a package without `__init__.py`, it doesn't exist.
fn locate(files: &dyn Files, folder: &Path, name: &str) -> Option<PathBuf> {
    let (package, file) = (folder.join(name).join("__init__.py"), folder.join(format!("{name}.py")));
    if !files.is_file(&package) && files.is_file(&file) {
        Some(file)
    } else {
        files.is_folder(&folder.join(name)).then_some(package)
    }
}

fn holds(files: &dyn Files, folder: &Path, parts: &[&str]) -> bool {
    parts.split_last().is_some_and(|(last, packages)| locate(files, &folder.join(packages.join("/")), last).is_some())
}
