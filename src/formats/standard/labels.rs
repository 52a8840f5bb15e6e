//! The `.lab` files of PRISM (`0="init"`, then `state: 0`) and of Storm (`#DECLARATION`, then `state init`).

use indexmap::IndexMap;

use crate::formats::chain::ChainDraft;
use crate::formats::{ReadError, names};
use crate::input::text::{Line, quoted};

/// Adds the labels in `lines` to `draft`.
pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>, draft: &mut ChainDraft) -> Result<(), ReadError> {
    let is_mark = |line: &str| ["#DECLARATION", "#END"].iter().any(|mark| line.eq_ignore_ascii_case(mark));
    let mut lines = lines.filter(|(_, line)| !line.starts_with('#') || is_mark(line));
    // By the word that stands for each label in the lines that follow.
    let mut labels: IndexMap<&str, (String, Vec<usize>)> = IndexMap::new();
    let Some((line, header)) = lines.next() else { return Ok(()) };
    let declared: Vec<(&str, &str)> = if is_mark(header) {
        let declarations = lines.by_ref().take_while(|(_, line)| !is_mark(line));
        declarations.flat_map(|(_, line)| line.split_ascii_whitespace()).map(|name| (name, name)).collect()
    } else {
        let expected = || format!("expected labels like 0=\"init\" or #DECLARATION, not {}", quoted(header));
        numbered(header).ok_or_else(|| ReadError::at(line, expected()))?
    };
    let mut seen = rustc_hash::FxHashSet::default();
    for (key, name) in declared {
        if labels.insert(key, (names::clean(name), Vec::new())).is_some() || !seen.insert(name) {
            return Err(ReadError::at(line, format!("the label {} or its number is declared twice", quoted(name))));
        }
    }
    for (line, text) in lines {
        let (state, keys) = text.split_once([':', ' ', '\t']).unwrap_or((text, ""));
        let state = draft.state(state, line)?;
        for key in keys.trim_start().trim_start_matches(':').split_ascii_whitespace() {
            let undeclared = || ReadError::at(line, format!("the label {} was not declared", quoted(key)));
            labels.get_mut(key).ok_or_else(undeclared)?.1.push(state);
        }
    }
    draft.labels.extend(labels.into_values());
    Ok(())
}

/// Splits `0="init" 1="end"` into numbers and names.
fn numbered(mut header: &str) -> Option<Vec<(&str, &str)>> {
    let mut labels = Vec::new();
    while !header.trim().is_empty() {
        let (number, rest) = header.split_once('=')?;
        let (name, rest) = rest.trim_start().strip_prefix(['"', '“'])?.split_once(['"', '”'])?;
        labels.push((number.trim(), name));
        header = rest;
    }
    Some(labels)
}
