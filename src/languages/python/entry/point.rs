//! The part after the colon: what runs once, what runs for each deal, and what is watched.

use std::fmt;

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use super::candidates::{self, DRAWS, code_of};
use crate::input::suggest;
use crate::python::PythonError;
use crate::python::semantics::Machine;
use crate::python::syntax::parse_expression;
use crate::vm::analysis::{Survey, fault};
use crate::vm::values::{Kind, Stop, Value};

/// An argument as written, with its keyword, or its `*` or `**`.
#[derive(Clone)]
pub(super) struct Argument {
    pub prefix: String,
    pub text: String,
}

#[derive(Clone, Default)]
pub(super) struct WrittenCall {
    pub arguments: Vec<Argument>,
    /// The names that it takes, each with whether its default is a float.
    pub parameters: Vec<(String, bool)>,
    /// Whether it is known to take no other names.
    pub takes_no_others: bool,
}

#[derive(Clone)]
pub(super) enum Link {
    Name(String),
    Attribute(String),
    Index(String),
    Call(WrittenCall),
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "{name}"),
            Self::Attribute(name) => write!(f, ".{name}"),
            Self::Index(key) => write!(f, "[{key}]"),
            Self::Call(call) => {
                let arguments: Vec<String> =
                    call.arguments.iter().map(|one| format!("{}{}", one.prefix, one.text)).collect();
                write!(f, "({})", arguments.join(", "))
            }
        }
    }
}

/// The links before `setup` run once, those up to `deal` give each deal, and the rest select from it.
#[derive(Default)]
pub(super) struct EntryPoint {
    pub links: Vec<Link>,
    pub setup: usize,
    pub deal: usize,
    /// The name of the function that deals.
    pub dealer: String,
    /// What follows `[*]`, if each item of the result is a deal.
    pub each_item: Option<String>,
}

impl fmt::Display for EntryPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.links))?;
        self.each_item.as_ref().map_or(Ok(()), |selector| write!(f, "[*]{selector}"))
    }
}

pub(super) fn joined(links: &[Link]) -> String {
    links.iter().map(ToString::to_string).collect()
}

fn links_of(text: &str) -> Option<Vec<Link>> {
    let (tree, mut links) = (parse_expression(text).filter(|_| !text.contains(['\n', '\r', '#']))?, Vec::new());
    let mut expr = &tree;
    loop {
        let (link, inner) = match expr {
            Expr::Name(name) => {
                return Some([Link::Name(name.id.to_string())].into_iter().chain(links.into_iter().rev()).collect());
            }
            Expr::Attribute(outer) => (Link::Attribute(outer.attr.to_string()), &outer.value),
            Expr::Subscript(outer) => (Link::Index(text[outer.slice.range()].into()), &outer.value),
            Expr::Call(call) => {
                let positional = call.arguments.args.iter().map(|value| match value {
                    Expr::Starred(spread) => ("*".to_owned(), &*spread.value),
                    _ => (String::new(), value),
                });
                let named = call
                    .arguments
                    .keywords
                    .iter()
                    .map(|one| (one.arg.as_ref().map_or("**".into(), |name| format!("{name}=")), &one.value));
                let arguments = positional
                    .chain(named)
                    .map(|(prefix, value)| Argument { prefix, text: text[value.range()].into() });
                (Link::Call(WrittenCall { arguments: arguments.collect(), ..WrittenCall::default() }), &call.func)
            }
            _ => return None,
        };
        links.push(link);
        expr = inner;
    }
}

/// The names that `callee` takes, and whether it takes no others.
fn parameters(machine: &Machine, callee: Value) -> (Vec<(String, bool)>, bool) {
    let member = |name| machine.class_attribute(callee, machine.heap.base.find(name)?);
    let is_class = machine.heap.kind(callee) == Some(Kind::Class);
    let function = if is_class { member("__init__").unwrap_or_default() } else { callee };
    let is_float = |default: Option<Value>| matches!(default, Some(Value::Float(..)));
    match code_of(machine, function) {
        Some(code) if !code.is_library => {
            let default = |slot| machine.heap.items(function).get(slot).copied();
            let named = (code.signature.positional_only..code.signature.named)
                .map(|slot| (machine.heap.text(code.slot_names[slot]).to_owned(), is_float(default(slot))));
            (named.filter(|(name, _)| name != "self" && name != "cls").collect(), !code.signature.has_keywords)
        }
        _ => {
            let fields = machine.heap.items(member("__match_args__").unwrap_or_default()).iter();
            let names = fields.filter_map(|name| if let Value::Str(name) = *name { Some(name) } else { None });
            let field = |name| (machine.heap.text(name).to_owned(), is_float(machine.class_attribute(callee, name)));
            (names.map(field).collect(), is_class)
        }
    }
}

/// The one candidate whose spelling begins with `prefix`.
fn only_candidate(machine: &Machine, main: u16, path: &str, prefix: &str) -> Result<String, PythonError> {
    let mut all = candidates::all(machine, main);
    all.retain(|candidate| candidate.spelling.starts_with(prefix));
    if !all.iter().any(|candidate| candidate.deals && candidate.draws) {
        // Running it reports the slip at its line.
        if let Some(likely) = all.iter().find(|candidate| candidate.deals && candidate.misspells_a_draw) {
            return Ok(likely.spelling.clone());
        }
        let drawing: Vec<&String> =
            all.iter().filter(|candidate| candidate.draws).map(|candidate| &candidate.spelling).collect();
        if let Some(first) = drawing.first() {
            return Err(PythonError::Entry(format!(
                "{path} draws in {}, which returns no deal; name one, as in {path}:{first}, and say where its deals go with ‹watch=print› or ‹watch=VARIABLE›",
                suggest::list(&drawing)
            )));
        }
    }
    all.retain(|candidate| candidate.deals);
    match &candidates::likeliest(all)[..] {
        [only] => Ok(only.clone()),
        [] => Err(PythonError::Entry(format!(
            "{path} has no function that returns or yields a deal; name one, as in {path}:Bag.next"
        ))),
        several => Err(PythonError::Entry(format!(
            "{path} could deal from {}; name one, as in {path}:{}",
            suggest::list(several),
            several[0]
        ))),
    }
}

impl EntryPoint {
    /// The name of the last thing that is called before the deals begin.
    pub fn maker(&self) -> Option<String> {
        self.links[..self.setup].windows(2).rev().find_map(|pair| match pair {
            [Link::Name(name) | Link::Attribute(name), Link::Call(_)] => Some(name.clone()),
            _ => None,
        })
    }

    /// `machine` has run the top level.
    pub fn find(
        machine: &mut Machine,
        main: u16,
        path: &str,
        written: &str,
        survey: &Survey,
    ) -> Result<Self, PythonError> {
        let written = if written.is_empty() { only_candidate(machine, main, path, "")? } else { written.into() };
        let malformed = || {
            PythonError::Entry(format!(
                "can't read the entry `{written}`; write it like deal, Bag.next or 'Playthrough(2).spawn().kind'"
            ))
        };
        let (whole, each_item) =
            written.split_once("[*]").map_or((&*written, None), |(whole, rest)| (whole, Some(rest.to_owned())));
        if each_item.as_ref().is_some_and(|selector| {
            !selector.is_empty()
                && (!selector.starts_with(['.', '[']) || links_of(&format!("item{selector}")).is_none())
        }) {
            return Err(malformed());
        }
        let mut entry = Self { links: links_of(whole).ok_or_else(malformed)?, each_item, ..Self::default() };
        let (mut value, mut at) = (Value::Module(main), 0);
        // Follows names for as long as they lead through modules and existing objects.
        while let Some(Link::Name(name) | Link::Attribute(name)) = entry.links.get(at)
            && (matches!(value, Value::Module(_)) || machine.heap.kind(value) == Some(Kind::Instance))
            && let Some(member) = member_of(machine, value, name, &joined(&entry.links[..at]), path)?
        {
            (value, at) = (member, at + 1);
        }
        if let Value::Unknown(unknown) = value {
            return Err(PythonError::Refused(fault(machine, Stop::Need(unknown), &survey.failures).to_string()));
        }
        match machine.heap.kind(value).map(|kind| (kind, machine.class_of(value))) {
            Some((Kind::Class, _)) => {
                entry.enter_class(machine, value, at, |prefix| only_candidate(machine, main, path, prefix))?
            }
            Some((Kind::Instance, class)) => {
                entry.enter_instance(machine, class, at, |prefix| only_candidate(machine, main, path, prefix))?
            }
            Some((Kind::Generator | Kind::Iterator, _)) => entry.deal = at,
            _ => entry.deal = entry.call_at(at, machine, value),
        }
        entry.settle(machine);
        Ok(entry)
    }

    /// Makes sure that link `at` calls `callee`, and gives the place after it.
    fn call_at(&mut self, at: usize, machine: &Machine, callee: Value) -> usize {
        if !matches!(self.links.get(at), Some(Link::Call(_))) {
            self.links.insert(at, Link::Call(WrittenCall::default()));
        }
        if let Link::Call(call) = &mut self.links[at] {
            (call.parameters, call.takes_no_others) = parameters(machine, callee);
        }
        at + 1
    }

    fn enter_class(
        &mut self,
        machine: &Machine,
        class: Value,
        at: usize,
        only: impl Fn(&str) -> Result<String, PythonError>,
    ) -> Result<(), PythonError> {
        let member = self.member_at(at, machine, class).unwrap_or_default();
        if matches!(machine.heap.kind(member), Some(Kind::StaticMethod | Kind::ClassMethod)) {
            self.deal = self.call_at(at + 1, machine, member);
            return Ok(());
        }
        self.setup = self.call_at(at, machine, class);
        self.enter_instance(machine, class, self.setup, only)
    }

    fn member_at(&self, at: usize, machine: &Machine, class: Value) -> Option<Value> {
        let Some(Link::Attribute(name)) = self.links.get(at) else { return None };
        machine.class_attribute(class, machine.heap.base.find(name)?)
    }

    fn enter_instance(
        &mut self,
        machine: &Machine,
        class: Value,
        at: usize,
        only: impl Fn(&str) -> Result<String, PythonError>,
    ) -> Result<(), PythonError> {
        if !matches!(self.links.get(at), Some(Link::Attribute(_))) {
            let has = |name: &&str| {
                machine.heap.base.find(name).is_some_and(|name| machine.class_attribute(class, name).is_some())
            };
            let prefix = format!("{}.", machine.class_name(class));
            let method = match ["__next__", "__iter__", "__call__"].into_iter().find(has) {
                Some(method) => method.into(),
                None => only(&prefix)?[prefix.len()..].to_owned(),
            };
            self.links.insert(at, Link::Attribute(method));
        }
        let member = self.member_at(at, machine, class).unwrap_or_default();
        let first_call = (at..self.links.len()).find(|&place| matches!(self.links[place], Link::Call(_)));
        self.deal = match (machine.heap.kind(member), first_call) {
            (Some(Kind::Property), None) => at + 1,
            _ if code_of(machine, member).is_some() => self.call_at(at + 1, machine, member),
            (_, Some(call)) => call + 1,
            (_, None) => self.links.len(),
        };
        Ok(())
    }

    /// In `make_bag().next()` the later call is the deal, because it draws. In `spawn().name()` it only selects.
    fn settle(&mut self, machine: &Machine) {
        let drawing = machine.program.drawing_names(&[DRAWS, &["pop", "popleft", "next"]].concat());
        let called = |end: usize| match &self.links[end.saturating_sub(2)..end] {
            [Link::Name(name) | Link::Attribute(name), Link::Call(_)] | [.., Link::Attribute(name)] => name.clone(),
            _ => String::new(),
        };
        let is_deal = |&end: &usize| matches!(self.links[end - 1], Link::Call(_)) && drawing.contains(&*called(end));
        if let Some(later) = (self.deal + 1..=self.links.len()).find(is_deal) {
            (self.setup, self.deal) = (self.deal, later);
        }
        self.dealer = called(self.deal);
    }

    /// How the entry was read, where it has calls enough to be read otherwise.
    pub fn note(&self) -> Option<String> {
        let is_call = |link: &&Link| matches!(link, Link::Call(_));
        let is_made_by_function = self.setup > 0
            && !joined(&self.links[..self.setup - 1]).rsplit('.').next()?.starts_with(char::is_uppercase);
        (is_made_by_function || self.links[self.deal..].iter().any(|link| is_call(&link))).then(|| {
            let once = if self.setup > 0 {
                format!("`{}` runs once, and ", joined(&self.links[..self.setup]))
            } else {
                String::new()
            };
            format!("In the entry, {once}`{}` runs for each deal.", joined(&self.links[self.setup..self.deal]))
        })
    }
}

/// A module's global or an instance's own attribute. `None` for an attribute that its class may supply.
fn member_of(
    machine: &Machine,
    owner: Value,
    name: &str,
    spelt: &str,
    path: &str,
) -> Result<Option<Value>, PythonError> {
    let Value::Module(module) = owner else {
        let own = machine.heap.base.find(name).and_then(|name| machine.heap.object(owner)?.attribute(name));
        return Ok(own.filter(|&own| machine.heap.kind(own) == Some(Kind::Instance)));
    };
    let value = |global: u32| Some(machine.globals[global as usize]).filter(|value| value.is_bound());
    machine.program.global(module, name).and_then(value).map(Some).ok_or_else(|| {
        let globals = machine.program.modules[module as usize].globals.iter();
        let defined = globals.filter(|&(_, &global)| matches!(value(global), Some(Value::Ref(_))));
        let known: Vec<&str> = defined.map(|(&name, _)| machine.heap.text(name)).collect();
        let owner = if spelt.is_empty() { path } else { spelt };
        PythonError::Entry(format!(
            "{owner} defines no `{name}` outside its main block; {}",
            suggest::hint(name, &known)
        ))
    })
}
