//! `--set`: overrides an argument of the entry, or else a constant.

use oxc_allocator::Allocator;
use oxc_ast::ast::Expression;

use crate::exact::parse_number;
use crate::input::suggest;
use crate::javascript::compile::Compiler;
use crate::javascript::syntax::parse_expression;
use crate::languages::{CodeError, EntryPoint, Link, WrittenArgument};

/// Gives each constant that was overridden, with its new value as JavaScript.
pub(super) fn apply(
    compiler: &mut Compiler,
    entry: &mut EntryPoint,
    settings: &[(String, String)],
) -> Result<Vec<(String, String)>, CodeError> {
    let (mut overrides, mut values) = (Vec::new(), named_in_brackets(entry));
    values.retain(|(name, _)| settings.iter().all(|(set, _)| set != name));
    for (name, written) in values.iter().chain(settings) {
        let value = as_javascript(written);
        if let Some((place, call)) = entry.taker_of(name) {
            let missing = WrittenArgument { prefix: String::new(), text: "undefined".into() };
            call.arguments.resize(call.arguments.len().max(place + 1), missing);
            call.arguments[place].text = value;
            continue;
        }
        let program = &compiler.program;
        let names =
            indexmap::IndexSet::<&str>::from_iter(program.tunables.iter().map(|&it| program.constants.text(it)));
        let is_member = |known: &&str| known.strip_suffix(name.as_str()).is_some_and(|owner| owner.ends_with('.'));
        let whole = match (names.get(name.as_str()), &Vec::from_iter(names.iter().copied().filter(is_member))[..]) {
            (Some(only), _) | (_, [only]) => (*only).to_owned(),
            (_, []) => return Err(entry.lacks(program, name)),
            (_, several) => {
                return Err(CodeError::Entry(format!("'{name}' could be {}; name one", suggest::list(several))));
            }
        };
        let text = format!("function setting() {{ return {value}; }}");
        let code = compiler.function_in_main(text, false)?;
        compiler.program.overrides.insert(compiler.program.constants.intern(&whole), code);
        overrides.push((whole, value));
    }
    for link in &entry.links {
        if let Link::Call(call) = link
            && let Some((name, _)) = call.parameters[..call.required].get(call.arguments.len())
        {
            return Err(CodeError::Entry(format!(
                "`{entry}` is given no {}; put a value in its brackets, or write them empty to mean undefined",
                if name.is_empty() { "argument".into() } else { format!("`{name}`") }
            )));
        }
    }
    Ok(overrides)
}

/// Takes `name=value` out of the entry's brackets, where it is a setting and no assignment.
fn named_in_brackets(entry: &mut EntryPoint) -> Vec<(String, String)> {
    let named = |text: &str| {
        let (name, value) = text.split_once('=').filter(|(_, value)| !value.starts_with(['=', '>']))?;
        let is_name = name.trim().chars().all(|letter| letter.is_alphanumeric() || "_$.".contains(letter));
        is_name.then(|| (name.trim().to_owned(), value.trim().to_owned()))
    };
    let taken = entry.calls().flat_map(|call| call.arguments.extract_if(.., |it| named(&it.text).is_some()));
    taken.filter_map(|it| named(&it.text)).collect()
}

/// A bare word is a string.
pub(super) fn as_javascript(written: &str) -> String {
    let arena = Allocator::default();
    match (parse_number(written), parse_expression(&arena, written)) {
        (Ok(number), _) => format!("({number})"),
        (_, Some(Expression::Identifier(name))) if ["undefined", "Infinity"].contains(&name.name.as_str()) => {
            written.into()
        }
        (_, Some(Expression::Identifier(_) | Expression::BinaryExpression(_)) | None) => {
            serde_json::json!(written).to_string()
        }
        _ => format!("({written})"),
    }
}
