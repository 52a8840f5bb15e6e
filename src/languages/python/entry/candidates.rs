//! Which functions of a file could be its dealer, judged by the names that they use.

use crate::languages::PossibleEntry;
use crate::python::semantics::Machine;
use crate::vm::bytecode::Code;
use crate::vm::values::{Kind, Value};

pub(crate) const DRAWS: &[&str] = &[
    "choice",
    "choices",
    "randint",
    "randrange",
    "getrandbits",
    "shuffle",
    "sample",
    "random",
    "uniform",
    "randbelow",
    "integers",
    "permutation",
    "rand",
    "gauss",
];

/// The code of a function or method written in Python.
pub(super) fn code_of<'a>(machine: &Machine<'a>, function: Value) -> Option<&'a Code> {
    let object = machine.heap.object(function)?;
    match object.kind {
        Kind::Function => object.code().map(|code| machine.program.code(code)),
        Kind::StaticMethod | Kind::ClassMethod => code_of(machine, object.wrapped()),
        Kind::Method => code_of(machine, object.bound_function()),
        _ => None,
    }
}

/// The public functions and methods that the main file defines.
pub(super) fn all(machine: &Machine, main: u16) -> Vec<PossibleEntry> {
    let (program, drawing) = (machine.program, machine.program.drawing_names(DRAWS));
    let source = program.statements.last().map(|last| program.spans[last.site.0 as usize].source);
    let is_slip = |name: &str| {
        let is_near = |own: &&str| !DRAWS.contains(own) && strsim::normalized_damerau_levenshtein(name, own) >= 0.7;
        program.codes.iter().all(|code| code.name != name) && drawing.iter().any(is_near)
    };
    let candidate = |owner: &str, name: &str, function: Value| {
        let code = code_of(machine, function).filter(|code| !code.is_library)?;
        let is_own = Some(program.spans[code.sites.last()?.0 as usize].source) == source;
        let is_public = !name.starts_with('_') && name != "main"
            || name == "__next__"
            || name == "__call__"
            || name == "__iter__" && code.is_generator;
        let defaults = machine.heap.of_kind(function, Kind::Function).map_or(&[][..], |function| &function.items);
        let required = defaults.iter().take(code.signature.named).filter(|default| !default.is_bound()).count();
        (is_own && is_public).then(|| PossibleEntry {
            deals: code.gives_a_value(),
            spelling: if owner.is_empty() { name.into() } else { format!("{owner}.{name}") },
            draws: drawing.contains(code.name.as_str()),
            misspells_a_draw: program.mentions(code, &is_slip),
            needs_arguments: required > usize::from(!owner.is_empty()),
        })
    };
    let mut found = Vec::new();
    for (&name, &global) in &program.modules[main as usize].globals {
        let (name, value) = (machine.heap.text(name), machine.globals[global as usize]);
        found.extend(candidate("", name, value));
        for (member, function) in machine.heap.of_kind(value, Kind::Class).into_iter().flat_map(|class| class.pairs()) {
            if let Value::Str(member) = member {
                found.extend(candidate(name, machine.heap.text(member), function));
            }
        }
    }
    found
}
