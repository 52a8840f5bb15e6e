//! What an entry names in a Python file.

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use super::candidates::{self, DRAWS, code_of};
use crate::input::suggest;
use crate::languages::{CodeError, EntryPoint, Link, WrittenArgument, WrittenCall, joined, only_candidate};
use crate::python::semantics::Machine;
use crate::python::syntax::parse_expression;
use crate::vm::analysis::{Survey, fault};
use crate::vm::values::{Kind, Stop, Value};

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
                    .map(|(prefix, value)| WrittenArgument { prefix, text: text[value.range()].into() });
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

/// `machine` has run the top level.
pub(super) fn find(
    machine: &mut Machine,
    main: u16,
    path: &str,
    written: &str,
    survey: &Survey,
) -> Result<EntryPoint, CodeError> {
    let written =
        if written.is_empty() { only_candidate(candidates::all(machine, main), path, "")? } else { written.into() };
    let mut entry = EntryPoint::read(&written, links_of, "'Playthrough(2).spawn().kind'")?;
    let (mut value, mut at) = (Value::Module(main), 0);
    // Follows names for as long as they lead through modules and existing objects.
    while let Some(Link::Name(name) | Link::Attribute(name)) = entry.links.get(at)
        && (matches!(value, Value::Module(_)) || machine.heap.kind(value) == Some(Kind::Instance))
        && let Some(member) = member_of(machine, value, name, &joined(&entry.links[..at]), path)?
    {
        (value, at) = (member, at + 1);
    }
    if let Value::Unknown(unknown) = value {
        return Err(CodeError::Refused(fault(machine, Stop::Need(unknown), &survey.failures).to_string()));
    }
    let only = |prefix: &str| only_candidate(candidates::all(machine, main), path, prefix);
    match machine.heap.kind(value) {
        Some(Kind::Class) => enter_class(&mut entry, machine, value, at, only)?,
        Some(Kind::Instance) => enter_instance(&mut entry, machine, machine.class_of(value), at, only)?,
        Some(Kind::Generator | Kind::Iterator) => entry.deal = at,
        _ => entry.deal = entry.call_at(at, parameters(machine, value)),
    }
    entry.settle(machine.program, DRAWS);
    Ok(entry)
}

fn enter_class(
    entry: &mut EntryPoint,
    machine: &Machine,
    class: Value,
    at: usize,
    only: impl Fn(&str) -> Result<String, CodeError>,
) -> Result<(), CodeError> {
    let member = member_at(entry, at, machine, class).unwrap_or_default();
    if matches!(machine.heap.kind(member), Some(Kind::StaticMethod | Kind::ClassMethod)) {
        entry.deal = entry.call_at(at + 1, parameters(machine, member));
        return Ok(());
    }
    entry.setup = entry.call_at(at, parameters(machine, class));
    enter_instance(entry, machine, class, entry.setup, only)
}

fn member_at(entry: &EntryPoint, at: usize, machine: &Machine, class: Value) -> Option<Value> {
    let Some(Link::Attribute(name)) = entry.links.get(at) else { return None };
    machine.class_attribute(class, machine.heap.base.find(name)?)
}

fn enter_instance(
    entry: &mut EntryPoint,
    machine: &Machine,
    class: Value,
    at: usize,
    only: impl Fn(&str) -> Result<String, CodeError>,
) -> Result<(), CodeError> {
    if !matches!(entry.links.get(at), Some(Link::Attribute(_))) {
        let has = |name: &&str| {
            machine.heap.base.find(name).is_some_and(|name| machine.class_attribute(class, name).is_some())
        };
        let prefix = format!("{}.", machine.class_name(class));
        let method = match ["__next__", "__iter__", "__call__"].into_iter().find(has) {
            Some(method) => method.into(),
            None => only(&prefix)?[prefix.len()..].to_owned(),
        };
        entry.links.insert(at, Link::Attribute(method));
    }
    let member = member_at(entry, at, machine, class).unwrap_or_default();
    let first_call = (at..entry.links.len()).find(|&place| matches!(entry.links[place], Link::Call(_)));
    entry.deal = match (machine.heap.kind(member), first_call) {
        (Some(Kind::Property), None) => at + 1,
        _ if code_of(machine, member).is_some() => entry.call_at(at + 1, parameters(machine, member)),
        (_, Some(call)) => call + 1,
        (_, None) => entry.links.len(),
    };
    Ok(())
}

/// A module's global or an instance's own attribute. `None` for an attribute that its class may supply.
fn member_of(machine: &Machine, owner: Value, name: &str, spelt: &str, path: &str) -> Result<Option<Value>, CodeError> {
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
        CodeError::Entry(format!("{owner} defines no `{name}` outside its main block; {}", suggest::hint(name, &known)))
    })
}
