//! What an entry names in a JavaScript file.

use oxc_allocator::Allocator;
use oxc_ast::ast::{Argument as Given, Expression};
use oxc_span::GetSpan;

use crate::input::suggest;
use crate::javascript::compile::Compiler;
use crate::javascript::names::{self, LEXICAL, WINDOW, traits};
use crate::javascript::semantics::{JavaScript, Machine};
use crate::javascript::syntax::parse_expression;
use crate::languages::{CodeError, EntryPoint, Link, PossibleEntry, WrittenArgument, WrittenCall, only_candidate};
use crate::vm::Language;
use crate::vm::analysis::{Survey, fault};
use crate::vm::values::{Kind, Stop, Value};

/// The first link of `new Bag(2)` is the name `new Bag`.
fn links_of(text: &str) -> Option<Vec<Link>> {
    let (arena, mut links, mut prefix) = (Allocator::default(), Vec::new(), "");
    let tree = parse_expression(&arena, text)?;
    let call = |arguments: &[Given]| {
        let written = |it: &Given| WrittenArgument { prefix: String::new(), text: it.span().source_text(text).into() };
        Link::Call(WrittenCall { arguments: arguments.iter().map(written).collect(), ..WrittenCall::default() })
    };
    let mut expression = &tree;
    loop {
        let (link, inner) = match expression {
            Expression::Identifier(name) => {
                return Some(
                    [Link::Name(format!("{prefix}{}", name.name))].into_iter().chain(links.into_iter().rev()).collect(),
                );
            }
            Expression::StaticMemberExpression(it) => (Link::Attribute(it.property.name.to_string()), &it.object),
            Expression::ComputedMemberExpression(it) => {
                (Link::Index(it.expression.span().source_text(text).into()), &it.object)
            }
            Expression::CallExpression(it) if prefix.is_empty() => (call(&it.arguments), &it.callee),
            Expression::NewExpression(it) if prefix.is_empty() => {
                prefix = "new ";
                (call(&it.arguments), &it.callee)
            }
            _ => return None,
        };
        links.push(link);
        expression = inner;
    }
}

/// `m` has run the top level.
pub(super) struct EntryFinder<'m, 'a> {
    pub m: &'m mut Machine<'a>,
    pub compiler: &'m Compiler<'m>,
    pub path: &'m str,
    pub survey: &'m Survey,
}

impl EntryFinder<'_, '_> {
    pub fn entry(mut self, written: &str) -> Result<EntryPoint, CodeError> {
        let written =
            if written.is_empty() { only_candidate(self.candidates(), self.path, "")? } else { written.into() };
        let mut entry = EntryPoint::read(&written, links_of, "'new Queue(2).next().kind'")?;
        let (mut value, mut at) = (self.root(&mut entry)?, 1);
        // Follows names for as long as they lead through what exists.
        while let Some(Link::Attribute(name)) = entry.links.get(at)
            && let Some(member) = self.member(value, name).filter(|&it| self.m.heap.kind(it) != Some(Kind::Property))
        {
            (value, at) = (member, at + 1);
        }
        if let Value::Unknown(unknown) = value {
            return Err(CodeError::Refused(fault(self.m, Stop::Need(unknown), &self.survey.failures).to_string()));
        }
        let is_new = matches!(&entry.links[0], Link::Name(name) if name.starts_with("new "));
        if is_new || self.is_constructor(value) {
            if let (Link::Name(name), false) = (&mut entry.links[0], is_new) {
                name.insert_str(0, "new ");
            }
            entry.setup = self.call(&mut entry, at, value);
            let (prototype, at) = (self.m.peek(value, names::PROTOTYPE).unwrap_or(Value::Null), entry.setup);
            self.enter_object(&mut entry, prototype, at)?;
        } else if self.m.is_function(value) {
            entry.deal = self.call(&mut entry, at, value);
            // In `createBag().next` the method is meant to be called.
            if let [Link::Attribute(name)] = &entry.links[entry.deal..]
                && self
                    .m
                    .program
                    .user_codes()
                    .any(|(_, code)| code.name == *name && !self.m.program.getters.contains(name))
            {
                entry.call_at(entry.links.len(), Default::default());
            }
        } else if self.m.heap.kind(value) == Some(Kind::Generator) && at == entry.links.len() {
            entry.deal = at;
        } else {
            self.enter_object(&mut entry, value, at)?;
        }
        entry.settle(self.m.program, JavaScript::DRAWS);
        // A function is called by the name that it was defined under.
        if let Some(code) = self.m.code_of(value).filter(|_| entry.setup == 0) {
            entry.dealer.clone_from(&code.name);
        }
        Ok(entry)
    }

    /// The file's own globals that have values.
    fn globals(&self) -> Vec<(String, Value)> {
        let is_shared = self.compiler.visible.contains(&WINDOW);
        let modules = self.compiler.visible.iter().chain([&LEXICAL].into_iter().filter(|_| is_shared));
        let globals = modules.flat_map(|&module| &self.m.program.modules[module as usize].globals);
        let held = globals.map(|(&name, &global)| (self.m.heap.text(name).to_owned(), self.m.globals[global as usize]));
        held.filter(|(name, value)| value.is_bound() && !name.ends_with(' ') && name != "require").collect()
    }

    /// What the entry's first name means. One that is only exported is reached through `module`.
    fn root(&mut self, entry: &mut EntryPoint) -> Result<Value, CodeError> {
        let (globals, written) = (self.globals(), entry.links[0].to_string());
        let (prefix, name) = written.split_at(if written.starts_with("new ") { 4 } else { 0 });
        let global = |wanted: &str| globals.iter().find(|(name, _)| name == wanted).map(|&(_, value)| value);
        if let Some(value) = global(name) {
            return Ok(value);
        }
        let exports = global("module").and_then(|module| self.m.peek(module, names::EXPORTS));
        if let (Some(module), Some(_)) = (global("module"), exports.and_then(|exports| self.member(exports, name))) {
            let path = [
                Link::Name(format!("{prefix}module")),
                Link::Attribute("exports".into()),
                Link::Attribute(name.into()),
            ];
            entry.links.splice(..1, path);
            return Ok(module);
        }
        let known =
            Vec::from_iter(globals.iter().filter(|(_, value)| value.target().is_some()).map(|(name, _)| name.as_str()));
        Err(CodeError::Entry(format!(
            "{} defines no `{name}` at its top level; {}",
            self.path,
            suggest::hint(name, &known)
        )))
    }

    fn member(&mut self, owner: Value, name: &str) -> Option<Value> {
        let name = self.m.heap.intern(name);
        (self.m.heap.kind(owner).is_some() || matches!(owner, Value::Module(_))).then(|| self.m.peek(owner, name))?
    }

    /// Whether it is a class, or a function that is used as one.
    fn is_constructor(&mut self, value: Value) -> bool {
        let Some(code) = self.m.code_of(value).filter(|code| code.traits & traits::CONSTRUCTS != 0) else {
            return false;
        };
        let is_named_so = code.name.starts_with(char::is_uppercase) && !code.gives_a_value();
        code.traits & traits::CLASS != 0
            || self
                .m
                .peek(value, names::PROTOTYPE)
                .is_some_and(|prototype| is_named_so || !self.methods(prototype).is_empty())
    }

    /// Makes sure that link `at` calls `function`, and gives the place after it.
    fn call(&self, entry: &mut EntryPoint, at: usize, function: Value) -> usize {
        let (code, is_written) = (self.m.code_of(function), matches!(entry.links.get(at), Some(Link::Call(_))));
        let names = code.map_or(&[][..], |code| &code.slot_names[1..code.signature.named]);
        let next =
            entry.call_at(at, (names.iter().map(|&name| (self.m.heap.text(name).to_owned(), false)).collect(), true));
        if let (Link::Call(call), Some(code), false) = (&mut entry.links[at], code, is_written) {
            call.required = code.signature.positional - 1;
        }
        next
    }

    /// Link `at` is the member of `object` that deals, or else one is chosen.
    fn enter_object(&mut self, entry: &mut EntryPoint, object: Value, at: usize) -> Result<(), CodeError> {
        if !matches!(entry.links.get(at), Some(Link::Attribute(_) | Link::Index(_))) {
            let prefix = entry.links[..at].iter().filter(|link| !matches!(link, Link::Call(_))).map(Link::to_string);
            let prefix = format!("{}.", String::from_iter(prefix).trim_start_matches("new "));
            let candidates =
                self.methods(object).into_iter().filter_map(|(name, it)| self.candidate(format!("{prefix}{name}"), it));
            let chosen = only_candidate(candidates.collect(), self.path, &prefix)?;
            entry.links.insert(at, Link::Attribute(chosen[prefix.len()..].into()));
        }
        let member = if let Link::Attribute(name) = &entry.links[at] { self.member(object, name) } else { None };
        let first_call = (at..entry.links.len()).find(|&place| matches!(entry.links[place], Link::Call(_)));
        entry.deal = match (member, first_call) {
            (Some(method), _) if self.m.is_function(method) => self.call(entry, at + 1, method),
            (Some(_), None) => at + 1,
            (_, Some(call)) => call + 1,
            // A constructor may give its instance the method.
            (None, None) => {
                let name = entry.links[at].to_string();
                let is_method = self.m.program.user_codes().any(|(_, code)| name.get(1..) == Some(&code.name));
                if is_method { entry.call_at(at + 1, Default::default()) } else { entry.links.len() }
            }
        };
        Ok(())
    }

    /// The user's functions that an object has or inherits, by name.
    fn methods(&self, mut object: Value) -> Vec<(String, Value)> {
        let mut found = Vec::<(String, Value)>::new();
        while let Some(holder) = self.m.holder(object).filter(|_| found.len() < 1_000) {
            for (key, member) in self.m.heap.get(holder).pairs() {
                if let (Value::Str(name), Some(code)) = (key, self.m.code_of(member))
                    && let text = self.m.heap.text(name)
                    && !code.is_library
                    && name != names::CONSTRUCTOR
                    && !text.starts_with(['\0', '_'])
                    && found.iter().all(|(known, _)| known != text)
                {
                    found.push((text.into(), member));
                }
            }
            object = self.m.prototype_of(object);
        }
        found
    }

    fn candidate(&self, spelling: String, function: Value) -> Option<PossibleEntry> {
        let (program, code) = (self.m.program, self.m.code_of(function).filter(|code| !code.is_library)?);
        let source = program.spans[code.sites.last()?.0 as usize].source;
        self.compiler.files.iter().any(|file| file.source == source && file.is_main).then(|| PossibleEntry {
            spelling,
            draws: program.drawing_names(JavaScript::DRAWS).contains(code.name.as_str()),
            deals: code.gives_a_value(),
            misspells_a_draw: false,
            needs_arguments: code.signature.positional > 1,
        })
    }

    /// The functions of the main file, and the methods of its classes and objects, each once.
    fn candidates(&mut self) -> Vec<PossibleEntry> {
        let (mut globals, mut found) = (self.globals(), Vec::<(String, Value)>::new());
        let module = globals.iter().find(|(name, _)| name == "module").map(|&(_, module)| module);
        globals.retain(|(name, _)| name != "module" && name != "exports");
        globals.extend(module.and_then(|it| self.m.peek(it, names::EXPORTS)).map(|it| ("module.exports".into(), it)));
        // An object that the game has made comes before its class.
        globals.sort_by_key(|&(ref name, value)| (name.starts_with("module."), self.m.is_function(value)));
        for (name, value) in globals {
            let is_class = self.is_constructor(value);
            let owners = [Some(value), self.m.peek(value, names::PROTOTYPE).filter(|_| is_class)].into_iter().flatten();
            let members =
                owners.flat_map(|owner| self.methods(owner)).map(|(member, it)| (format!("{name}.{member}"), it));
            for (spelling, function) in
                Vec::from_iter((!is_class).then(|| (name.clone(), value)).into_iter().chain(members))
            {
                let is_instance = self.m.heap.kind(value) == Some(Kind::Instance) && !name.starts_with("module.");
                if is_instance || found.iter().all(|&(_, known)| known != function) {
                    found.push((spelling, function));
                }
            }
        }
        found
            .into_iter()
            .filter(|(name, _)| name != "main")
            .filter_map(|(name, function)| self.candidate(name, function))
            .collect()
    }
}
