//! The syntax of `history(size=4, rolls=6)`.

/// A built-in that is named or set up wrongly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpecError {
    /// Brackets or quotes don't match.
    #[error("can't read '{spec}': {cause}; write a model like history(size=4, rolls=6)")]
    #[non_exhaustive]
    Syntax {
        /// The text as it was written.
        spec: String,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// No built-in has this name.
    #[error("no built-in randomiser is called '{name}'; {hint}")]
    #[non_exhaustive]
    UnknownModel {
        /// The name as it was written.
        name: String,
        /// The nearest names.
        hint: String,
    },
    /// A parameter is unknown, repeated or missing.
    #[error("{model}: {cause}")]
    #[non_exhaustive]
    Parameter {
        /// The built-in's name.
        model: &'static str,
        /// What is wrong.
        cause: String,
    },
    /// A parameter has a value that it can't take.
    #[error("{model}: {parameter}={value}: {cause}")]
    #[non_exhaustive]
    Value {
        /// The built-in's name.
        model: &'static str,
        /// The parameter's name.
        parameter: &'static str,
        /// The value as it was written.
        value: String,
        /// What is wrong with it.
        cause: String,
    },
}

pub(super) struct ParsedSpec {
    pub name: String,
    /// Values with their names, where names were written.
    pub arguments: Vec<(Option<String>, String)>,
}

pub(super) fn parse(spec: &str) -> Result<ParsedSpec, SpecError> {
    let error = |cause| SpecError::Syntax { spec: spec.into(), cause };
    let Some((name, rest)) = spec.trim().split_once('(') else {
        return Ok(ParsedSpec { name: spec.trim().into(), arguments: Vec::new() });
    };
    let inside = rest.strip_suffix(')').ok_or_else(|| error("it must end with a closing bracket"))?;
    let mut parts = vec![String::new()];
    let mut open_quote = None;
    for c in inside.chars() {
        let part = parts.last_mut().expect("there is always a last part");
        match (c, open_quote) {
            (',', None) => {
                parts.push(String::new());
                continue;
            }
            ('"' | '\'', None) if part.trim().is_empty() || part.trim_end().ends_with('=') => open_quote = Some(c),
            _ if open_quote == Some(c) => open_quote = None,
            _ => {}
        }
        part.push(c);
    }
    if open_quote.is_some() {
        return Err(error("a quote is never closed"));
    }
    let argument = |part: &String| match part.split_once('=') {
        Some((name, value)) if !name.contains(['"', '\'']) => (Some(name.trim().into()), unquote(value).into()),
        _ => (None, unquote(part).into()),
    };
    let arguments = parts.iter().filter(|part| !part.trim().is_empty()).map(argument).collect();
    Ok(ParsedSpec { name: name.trim().into(), arguments })
}

pub(super) fn unquote(value: &str) -> &str {
    let value = value.trim();
    ['"', '\''].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}
