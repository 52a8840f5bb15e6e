//! `--set`: overrides a keyword argument of the entry, or else a constant.

use ruff_python_ast::Expr;

use crate::exact::parse_number;
use crate::languages::CodeError;
use crate::languages::{EntryPoint, Link, WrittenArgument, WrittenCall};
use crate::python::compile::Compiler;
use crate::python::syntax::{parse_expression, root_name};
use crate::vm::SourceFile;
use crate::vm::analysis::DRIVER;
use crate::vm::bytecode::CodeId;

/// Compiles a function that returns the `written` value.
pub(super) fn constant(compiler: &mut Compiler, written: &str) -> Result<CodeId, CodeError> {
    let is_constant = compiler.program.is_tunable(written) && compiler.program.global(compiler.main, written).is_some();
    let text =
        format!("def option():\n return {}\n", if is_constant { written.into() } else { as_python(compiler, written) });
    compiler.function_in_main(SourceFile { name: DRIVER.into(), text }, false)
}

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
        if set_argument(entry, name, &value) {
            continue;
        }
        let program = &compiler.program;
        let short = name.rsplit('.').next().unwrap_or(name);
        let Some(constant) = program.constants.find(short).filter(|constant| program.tunables.contains(constant))
        else {
            return Err(entry.lacks(program, name));
        };
        let text = format!("def setting(_own):\n return _drought_like(_own, {value})\n");
        let code = compiler.function_in_main(SourceFile { name: DRIVER.into(), text }, false)?;
        compiler.program.overrides.insert(constant, code);
        overrides.push((short.into(), value));
    }
    Ok(overrides)
}

/// Takes from the entry each keyword that its call doesn't take and that names a constant, with its value as Python.
fn constants_in_brackets(compiler: &Compiler, entry: &mut EntryPoint) -> Vec<(String, String)> {
    let (program, mut constants) = (&compiler.program, Vec::new());
    for link in &mut entry.links {
        let Link::Call(WrittenCall { arguments, parameters, takes_no_others: true, .. }) = link else { continue };
        let is_constant = |name: &str| parameters.iter().all(|(taken, _)| taken != name) && program.is_tunable(name);
        let taken = arguments.extract_if(.., |given| given.prefix.strip_suffix('=').is_some_and(is_constant));
        constants.extend(
            taken.map(|WrittenArgument { prefix, text }| (prefix.replace('=', ""), as_python(compiler, &text))),
        );
    }
    constants
}

fn as_python(compiler: &Compiler, written: &str) -> String {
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

/// The call that deals has first claim on a name, and then the constructor.
fn set_argument(entry: &mut EntryPoint, name: &str, value: &str) -> bool {
    for link in entry.links.iter_mut().rev() {
        if let Link::Call(call) = link
            && let Some(place) = call.parameters.iter().position(|(known, _)| known == name)
        {
            let text = if call.parameters[place].1 { format!("_drought_like(0.0, {value})") } else { value.into() };
            let prefix = format!("{name}=");
            let holds_it = |(at, given): &(usize, &mut WrittenArgument)| {
                given.prefix == prefix || given.prefix.is_empty() && *at == place
            };
            match call.arguments.iter_mut().enumerate().find(holds_it) {
                Some((_, given)) => given.text = text,
                None => call.arguments.push(WrittenArgument { prefix, text }),
            }
            return true;
        }
    }
    false
}
