//! `--set`: overrides a keyword argument of the entry, or else a constant.

use ruff_python_ast::Expr;

use crate::exact::parse_number;
use crate::languages::{CodeError, EntryPoint, WrittenArgument, WrittenCall};
use crate::python::compile::Compiler;
use crate::python::syntax::{parse_expression, root_name};

/// Gives each constant that was overridden, with its new value as Python.
pub(super) fn apply(
    compiler: &mut Compiler,
    entry: &mut EntryPoint,
    settings: &[(String, String)],
) -> Result<Vec<(String, String)>, CodeError> {
    let mut overrides = Vec::new();
    let mut values = constants_in_brackets(compiler, entry);
    if let Some((name, _)) = values.iter().find(|(name, _)| values.iter().filter(|(own, _)| own == name).count() > 1) {
        return Err(CodeError::Entry(format!("the entry gives {name} twice")));
    }
    values.retain(|(name, _)| settings.iter().all(|(set, _)| set != name));
    values.extend(settings.iter().map(|(name, written)| (name.clone(), as_python(compiler, written))));
    for (name, value) in values {
        let name = &name;
        if let Some((place, call)) = entry.taker_of(name) {
            set_argument(call, place, name, value);
            continue;
        }
        let program = &compiler.program;
        let short = name.rsplit('.').next().unwrap_or(name);
        let Some(constant) = program.constants.find(short).filter(|constant| program.tunables.contains(constant))
        else {
            return Err(entry.lacks(program, name));
        };
        let text = format!("def setting(_own):\n return _drought_like(_own, {value})\n");
        let code = compiler.function_in_main(text, false)?;
        compiler.program.overrides.insert(constant, code);
        overrides.push((short.into(), value));
    }
    Ok(overrides)
}

/// Takes from the entry each keyword that its call doesn't take and that names a constant, with its value as Python.
fn constants_in_brackets(compiler: &Compiler, entry: &mut EntryPoint) -> Vec<(String, String)> {
    let (program, mut constants) = (&compiler.program, Vec::new());
    for WrittenCall { arguments, parameters, .. } in entry.calls().filter(|call| call.takes_no_others) {
        let is_constant = |name: &str| parameters.iter().all(|(taken, _)| taken != name) && program.is_tunable(name);
        let taken = arguments.extract_if(.., |given| given.prefix.strip_suffix('=').is_some_and(is_constant));
        constants.extend(
            taken.map(|WrittenArgument { prefix, text }| (prefix.replace('=', ""), as_python(compiler, &text))),
        );
    }
    constants
}

pub(super) fn as_python(compiler: &Compiler, written: &str) -> String {
    let is_defined = |name: &str| compiler.program.global(compiler.main, name).is_some();
    match (parse_number(written), parse_expression(written).filter(|_| !written.contains(['\n', '\r', '#']))) {
        (Ok(number), _) => format!("({number})"),
        (_, Some(Expr::Name(_) | Expr::BinOp(_) | Expr::Compare(_)) | None) => quoted(written),
        (_, Some(expr)) if root_name(&expr).is_some_and(|root| !is_defined(root)) => quoted(written),
        _ => format!("({written})"),
    }
}

fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '\'' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\x{:02x}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("'{}'", text.chars().map(escaped).collect::<String>())
}

fn set_argument(call: &mut WrittenCall, place: usize, name: &str, value: String) {
    let text = if call.parameters[place].1 { format!("_drought_like(0.0, {value})") } else { value };
    let prefix = format!("{name}=");
    let holds_it =
        |(at, given): &(usize, &mut WrittenArgument)| given.prefix == prefix || given.prefix.is_empty() && *at == place;
    match call.arguments.iter_mut().enumerate().find(holds_it) {
        Some((_, given)) => given.text = text,
        None => call.arguments.push(WrittenArgument { prefix, text }),
    }
}
