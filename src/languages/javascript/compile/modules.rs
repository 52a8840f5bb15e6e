//! Imports and exports. A name that an ES module exports is one global in every file that imports it.

use oxc_ast::ast::*;
use oxc_span::Span;

use super::scope::VariableHome;
use super::{FileCompiler, ModuleFormat};
use crate::javascript::library::PACKAGES;
use crate::javascript::names;
use crate::languages::has_word;
use crate::vm::bytecode::{Emit, Op};
use crate::vm::machine::REACHES_ANYTHING;
use crate::vm::values::Value;

/// What an import leads to.
enum ImportTarget {
    /// The module of an ES module's exports.
    Exports(u16),
    /// The global that holds a CommonJS module's `module`.
    CommonJs(u32),
    /// A global of the library, and perhaps one member of it.
    Package(&'static str, Option<String>),
    /// A package that is not read.
    Unread(String),
    /// The complaint about a file that can't be.
    Barred(String),
}

impl<'a> FileCompiler<'_, '_, 'a> {
    /// A file that is first met here `waits` to be run until it is asked for.
    fn source_of(&mut self, name: &str, waits: bool) -> ImportTarget {
        let (package, member) = name.trim_end_matches(".js").split_once(['/', '.']).unwrap_or((name, ""));
        let Some(from) = self.file.filter(|_| name.starts_with(['.', '/', '~', '#']) || name.starts_with("@/")) else {
            return match PACKAGES.iter().find(|(names, _)| has_word(names, package)).filter(|_| member != "fp") {
                Some(&(_, global)) => {
                    ImportTarget::Package(global, Some(member.replace("size", "Size")).filter(|it| !it.is_empty()))
                }
                None => ImportTarget::Unread(name.trim_start_matches("node:").into()),
            };
        };
        let path = match self.shared.find(&self.shared.files[from].path, name) {
            Ok(path) => path,
            Err(_) if is_asset(name) => return ImportTarget::Unread(name.into()),
            Err(reason) => return ImportTarget::Barred(format!("`{name}` {reason}")),
        };
        let Some(file) = self.shared.import(path, waits || self.shared.files[from].loader.is_some()) else {
            return ImportTarget::Unread(name.into());
        };
        self.shared.files[from].links.push((name.into(), file));
        match (self.shared.files[file].format, self.shared.files[file].modules) {
            (ModuleFormat::Module, [_, exports]) => ImportTarget::Exports(exports),
            (_, [own, _]) => ImportTarget::CommonJs(self.shared.global_in(own, "module")),
        }
    }

    fn push_exports(&mut self, source: &ImportTarget) {
        match source {
            ImportTarget::Exports(module) => self.emit_all([Op::Push(Value::Module(*module))]),
            ImportTarget::CommonJs(module) => self.emit_all([Op::LoadGlobal(*module), Op::Attribute(names::EXPORTS)]),
            ImportTarget::Package(global, member) => {
                self.push_helper(global);
                let member = member.as_ref().map(|member| Op::Attribute(self.intern(member)));
                self.emit_all(member);
            }
            ImportTarget::Unread(name) => self.foreign(name),
            ImportTarget::Barred(complaint) => {
                self.push_text(complaint);
                self.pass_to("$passOver", 1);
            }
        }
    }

    /// `require(name)` or `import(name)`. A file that a top-level statement begins with is run before that statement.
    pub(super) fn require(&mut self, name: Option<&Expression>, may_hoist: bool) {
        let Some(Expression::StringLiteral(name)) = name else {
            return self
                .refuse(&format!("loading a file whose name is computed is not supported, and {REACHES_ANYTHING}"));
        };
        let statement = self.shared.program.spans[self.statement.0 as usize].bytes.clone();
        let before =
            self.text.get(statement.start..name.span.start as usize).unwrap_or("?").trim_end().trim_end_matches('(');
        let target = before.strip_suffix("require").map(|target| target.trim_end().trim_end_matches('='));
        let is_first = target.is_some_and(|it| {
            !it.contains(['(', '?', '&', '|', '=', ';'])
                && !it.starts_with("try")
                && it.matches('{').count() == it.matches('}').count()
        });
        let is_sure = may_hoist && self.scopes.len() == 1 && is_first;
        let source = self.source_of(&name.value, !is_sure);
        if let (ImportTarget::Barred(complaint), "require" | "await import" | "import") = (&source, before) {
            self.shared.refuse_at(self.site, complaint);
        }
        self.run_if_waiting(&name.value);
        self.push_exports(&source);
    }

    /// Runs the file that `name` has led to, if that waits to be asked for and hasn't been.
    fn run_if_waiting(&mut self, name: &str) {
        let linked =
            self.file.and_then(|from| self.shared.files[from].links.iter().rfind(|(written, _)| written == name));
        let Some(loader) = linked.and_then(|&(_, file)| self.shared.files[file].loader) else { return };
        self.emit(Op::LoadGlobal(loader));
        let branch = self.begin_branch(false);
        self.emit_all([
            Op::LoadGlobal(loader),
            Op::Push(Value::None),
            Op::StoreGlobal(loader),
            Op::Call { count: 0, keywords: 0 },
            Op::Pop,
        ]);
        self.end_branch(branch);
    }

    /// What an `import` or an `export ... from` leads to, which has then been run.
    fn static_source(&mut self, name: &StringLiteral) -> ImportTarget {
        let source = self.source_of(&name.value, false);
        self.add_statement(name.span, false, |unit| {
            unit.run_if_waiting(&name.value);
            if let ImportTarget::Barred(_) = source {
                unit.push_exports(&source);
                unit.emit(Op::Pop);
            }
        });
        source
    }

    pub(super) fn import_equals(&mut self, import: &'a TSImportEqualsDeclaration<'a>) {
        let TSModuleReference::ExternalModuleReference(file) = &import.module_reference else {
            return self.unsupported("an alias of a namespace");
        };
        let source = self.source_of(&file.expression.value, false);
        self.run_if_waiting(&file.expression.value);
        self.push_exports(&source);
        self.initialise(&import.id);
    }

    /// The global that holds what `source` exports under `name`, or with `None` all that it exports.
    fn imported(&mut self, source: &ImportTarget, name: Option<&str>, local: &str, span: Span) -> u32 {
        if let (&ImportTarget::Exports(exports), Some(name)) = (source, name)
            && let Some(global) = self.shared.program.global(exports, name)
        {
            return global;
        }
        let own = self.shared.global_in(self.global_scopes[0].1, local);
        // In a cycle, the file may yet come to export it.
        if let (&ImportTarget::Exports(exports), Some(name)) = (source, name)
            && self.shared.files.iter().any(|file| file.modules[1] == exports && !file.is_linked)
        {
            self.shared.forwards.push((own, exports, name.into()));
            return own;
        }
        self.add_statement(span, false, |unit| {
            unit.push_exports(source);
            match (name, source) {
                (None, _)
                | (Some("default"), ImportTarget::Package(..) | ImportTarget::Unread(_) | ImportTarget::Barred(_)) => {}
                // Node has no such convention, and bundlers follow it in these files.
                (Some("default"), ImportTarget::CommonJs(_))
                    if unit.shared.program.sources[unit.source].name.ends_with(".mjs") => {}
                (Some("default"), ImportTarget::CommonJs(_)) => unit.pass_to("$defaultOf", 1),
                (Some(name), &ImportTarget::Exports(exports))
                    if unit.shared.program.modules[exports as usize].open_import.is_none() =>
                {
                    unit.refuse(&format!("SyntaxError: that file exports no `{name}`"));
                }
                (Some(name), _) => {
                    let name = unit.intern(name);
                    unit.emit(Op::Attribute(name));
                }
            }
            unit.emit(Op::StoreGlobal(own));
        });
        own
    }

    fn alias(&mut self, module: u16, name: &str, global: u32) {
        let name = self.shared.program.constants.intern(name);
        self.shared.program.modules[module as usize].globals.insert(name, global);
    }

    fn exports(&self) -> u16 {
        self.file.map_or(0, |file| self.shared.files[file].modules[1])
    }

    fn export(&mut self, name: &str, symbol: oxc_semantic::SymbolId) {
        let flags = self.scoping.symbol_flags(symbol);
        if (flags.is_value() || flags.is_import())
            && let VariableHome::Global(global) = self.declared(symbol)
        {
            self.alias(self.exports(), name, global);
        }
    }

    /// What the file itself declares comes before its imports are read, since one of those may import it in turn.
    pub(super) fn declare_exports(&mut self, statements: &'a [Statement<'a>]) {
        for statement in statements {
            match statement {
                Statement::ExportDeclaration(export) => {
                    self.values_declared(&export.declaration)
                        .iter()
                        .for_each(|it| self.export(&it.name, it.symbol_id()));
                }
                Statement::ExportNamedDeclaration(export) => self.export_names(export, false),
                Statement::ExportDefaultDeclaration(export) => match default_name(export) {
                    Some(name) => self.export("default", name.symbol_id()),
                    None => drop(self.shared.global_in(self.exports(), "default")),
                },
                _ => {}
            }
        }
    }

    /// Those that are imported, or else the others.
    fn export_names(&mut self, export: &ExportNamedDeclaration, are_imported: bool) {
        for specifier in &export.specifiers {
            if let ModuleExportName::IdentifierReference(local) = &specifier.local
                && let Some(symbol) =
                    self.symbol_of(local).filter(|&it| self.scoping.symbol_flags(it).is_import() == are_imported)
            {
                self.export(&specifier.exported.name(), symbol);
            }
        }
    }

    pub(super) fn export_default(&mut self, export: &'a ExportDefaultDeclaration<'a>) {
        let global = self.shared.global_in(self.exports(), "default");
        self.add_statement(export.span, false, |unit| {
            match &export.declaration {
                ExportDefaultDeclarationKind::ClassDeclaration(class) => unit.class(class, "default"),
                ExportDefaultDeclarationKind::FunctionDeclaration(it) if it.id.is_none() => {
                    unit.plain_function(it, "default", "default")
                }
                other if let Some(value) = other.as_expression() => unit.definition(value, "default", true),
                _ => return,
            }
            unit.emit(Op::StoreGlobal(global));
        });
    }

    /// Reads the files that this one imports, and binds its names to theirs.
    pub(super) fn link(&mut self, statements: &'a [Statement<'a>]) {
        for statement in statements {
            match statement {
                Statement::ImportDeclaration(import) if import.import_kind.is_value() => self.import(import),
                Statement::ExportFromDeclaration(export) if export.export_kind.is_value() => {
                    let source = self.static_source(&export.source);
                    for specifier in export.specifiers.iter().filter(|it| it.export_kind.is_value()) {
                        let (name, exported) = (specifier.local.name(), specifier.exported.name());
                        let global = self.imported(&source, Some(&name), &format!("{exported} "), specifier.span);
                        self.alias(self.exports(), &exported, global);
                    }
                }
                Statement::ExportAllDeclaration(export) if export.export_kind.is_value() => self.export_all(export),
                _ => {}
            }
        }
        for statement in statements {
            if let Statement::ExportNamedDeclaration(export) = statement {
                self.export_names(export, true);
            }
        }
        self.file.into_iter().for_each(|file| self.shared.files[file].is_linked = true);
    }

    fn import(&mut self, import: &'a ImportDeclaration<'a>) {
        let is_main = self.file.is_some_and(|file| self.shared.files[file].is_main);
        // TypeScript drops an import that only its types use.
        let is_used = |it: &&ImportDeclarationSpecifier| {
            !self.is_typescript()
                || is_main && self.shared.wanted.iter().any(|word| it.local().name == word.as_str())
                || self.scoping.get_resolved_references(it.local().symbol_id()).any(|it| it.is_value())
        };
        let specifiers = Vec::from_iter(import.specifiers.iter().flatten().filter(is_used));
        if specifiers.is_empty() && import.specifiers.is_some() && self.is_typescript() {
            return;
        }
        let source = self.static_source(&import.source);
        // It is imported for nothing but its effects.
        if let (ImportTarget::Barred(complaint), None) = (&source, &import.specifiers) {
            self.at(import.span, |unit| unit.shared.refuse_at(unit.site, complaint));
        }
        for specifier in specifiers {
            let name = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => Some(it.imported.name().as_str()),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
            };
            let local = specifier.local();
            let global = self.imported(&source, name, &local.name, local.span);
            self.alias(self.global_scopes[0].1, &local.name, global);
        }
    }

    fn export_all(&mut self, export: &'a ExportAllDeclaration<'a>) {
        let (source, own) = (self.static_source(&export.source), self.exports() as usize);
        match (&export.exported, &source) {
            (Some(name), _) => {
                let global = self.imported(&source, None, &format!("{} ", name.name()), export.span);
                self.alias(self.exports(), &name.name(), global);
            }
            (None, &ImportTarget::Exports(exports)) => {
                let program = &mut self.shared.program;
                for (name, global) in program.modules[exports as usize].globals.clone() {
                    if program.constants.text(name) != "default" {
                        program.modules[own].globals.entry(name).or_insert(global);
                    }
                }
            }
            (None, _) => {
                let program = &mut self.shared.program;
                program.modules[own].open_import = Some(program.constants.intern(&export.source.value));
            }
        }
    }
}

/// A picture, a sound or a style sheet, which a bundler lets a file import.
fn is_asset(name: &str) -> bool {
    let ending = name.split('?').next().and_then(|name| name.rsplit_once('.')).map_or("", |(_, ending)| ending);
    has_word("css scss sass less png jpg jpeg gif svg webp ico mp3 ogg wav m4a mp4 woff woff2 ttf html", ending)
}

fn default_name<'a>(export: &'a ExportDefaultDeclaration<'a>) -> Option<&'a BindingIdentifier<'a>> {
    match &export.declaration {
        ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.id.as_ref(),
        ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.as_ref(),
        _ => None,
    }
}
