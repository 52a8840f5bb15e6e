//! A pass over the text that bounds the depth of its tree, since the parser has no bound of its own.

use crate::languages::{LONGEST_CHAIN, MOST_NESTING, has_word};

/// A bracket that is open.
struct OpenBracket {
    /// The tokens of the unfinished constructs round it.
    chain: usize,
    /// Whether it is the head of an `if` or a loop, whose statement goes on past the end of the line.
    is_head: bool,
    is_in_template: bool,
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// Where the text from `at` on first has one of `ends` that is not escaped.
fn closing(text: &[u8], mut at: usize, ends: &[&[u8]]) -> usize {
    while at < text.len() && !ends.iter().any(|end| text[at..].starts_with(end)) {
        at += 1 + usize::from(text[at] == b'\\');
    }
    at.min(text.len())
}

/// The first byte at which `text` passes a limit, and the complaint.
pub(super) fn first_excess(text: &str) -> Option<(usize, String)> {
    let (bytes, mut open) = (text.as_bytes(), Vec::<OpenBracket>::new());
    let (mut at, mut chain, mut before_end, mut last, mut ends_value) = (0, 0, 0, "", false);
    // The commas between type arguments close nothing, so their brackets are counted apart.
    let mut angles = 0usize;
    while let Some(&byte) = bytes.get(at) {
        let (start, floor) = (at, open.last().map_or(0, |level| level.chain));
        at += 1;
        angles = match byte {
            b'<' => angles + 1,
            b'>' if last != "=" => angles.saturating_sub(1),
            b';' | b'\n' if open.is_empty() && ends_value => 0,
            b')' => angles.saturating_sub(1),
            _ => angles,
        };
        match (byte, bytes.get(at)) {
            (b'\n', _) if ends_value && chain > floor => {
                let next = text[at..].trim_start();
                let is_operator = ["in ", "instanceof ", "as "].iter().any(|word| next.starts_with(word));
                if next.bytes().next().is_some_and(is_word) && !is_operator {
                    before_end = std::mem::replace(&mut chain, floor);
                }
                at = text.len() - next.len();
                continue;
            }
            _ if byte.is_ascii_whitespace() => continue,
            (b'/', Some(&second @ (b'/' | b'*'))) => {
                let (end, past) = if second == b'/' { ("\n", 0) } else { ("*/", 2) };
                at = text[at + 1..].find(end).map_or(text.len(), |length| at + 1 + length + past);
                continue;
            }
            (b'/', _) if !ends_value => {
                at = closing(bytes, at, &[b"/", b"[", b"\n"]);
                while bytes.get(at) == Some(&b'[') {
                    at = closing(bytes, closing(bytes, at, &[b"]", b"\n"]), &[b"/", b"[", b"\n"]);
                }
                (at, ends_value) = (at + 1, true);
            }
            (b'"' | b'\'', _) => (at, ends_value) = (closing(bytes, at, &[&[byte], b"\n"]) + 1, true),
            (b'`' | b'}', _) if byte == b'`' || open.last().is_some_and(|level| level.is_in_template) => {
                chain = if byte == b'}' { open.pop().map_or(chain, |level| level.chain - 2) } else { chain };
                at = closing(bytes, at, &[b"`", b"${"]) + 1;
                ends_value = bytes.get(at - 1) != Some(&b'$');
                if !ends_value {
                    open.push(OpenBracket { chain: chain + 2, is_head: false, is_in_template: true });
                    (at, chain) = (at + 1, chain + 1);
                }
            }
            (b'(' | b'[' | b'{', _) => {
                let is_head = byte == b'(' && ["if", "for", "while", "with", "await"].contains(&last);
                open.push(OpenBracket { chain: chain + 1, is_head, is_in_template: false });
                ends_value = false;
            }
            (b')' | b']' | b'}', _) => {
                let closed = open.pop();
                ends_value = closed.as_ref().is_none_or(|level| !level.is_head);
                chain = closed.map_or(chain, |level| level.chain - 1);
                // A block ends its statement even on a line that goes on, as minified code has it.
                if byte == b'}'
                    && ["function", "class", "var ", "if", "for"].iter().any(|it| text[at..].starts_with(it))
                {
                    chain = open.last().map_or(0, |level| level.chain);
                }
            }
            (b',' | b';', _) => {
                (before_end, chain, ends_value) = (chain, floor, false);
                continue;
            }
            _ if is_word(byte) => {
                at += bytes[at..].iter().take_while(|&&byte| is_word(byte)).count();
                let word = &text[start..at];
                chain = if word == "else" { chain.max(before_end) } else { chain };
                ends_value = !has_word("return typeof case else do in of new void delete await yield", word);
            }
            _ => ends_value = matches!(byte, b'+' | b'-') && last.as_bytes() == [byte],
        }
        (last, chain) = (text.get(start..at).unwrap_or_default(), chain + 1);
        if open.len() > MOST_NESTING {
            return Some((start, format!("this is nested past the limit of {MOST_NESTING} levels")));
        }
        if chain.max(angles) > LONGEST_CHAIN {
            return Some((start, format!("this statement is past the limit of {LONGEST_CHAIN} tokens")));
        }
    }
    None
}
