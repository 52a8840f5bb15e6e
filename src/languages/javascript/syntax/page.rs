//! The scripts of a web page.

use std::ops::Range;

pub(crate) enum ScriptKind {
    Inline,
    File(String),
    /// The `onload` of the body.
    Handler,
}

pub(crate) struct PageScript {
    /// Where its text lies in the page.
    pub body: Range<usize>,
    pub kind: ScriptKind,
    pub is_module: bool,
    /// Whether it runs after the others.
    pub is_deferred: bool,
}

/// The name and value of each attribute of a tag, and where the tag ends.
fn attributes(tag: &str) -> (Vec<(String, &str)>, usize) {
    let (mut found, mut rest) = (Vec::new(), tag.trim_start());
    while !rest.is_empty() && !rest.starts_with('>') {
        let is_end = |letter: char| letter.is_whitespace() || "=>".contains(letter);
        let (name, after) = rest.split_at(rest.find(is_end).unwrap_or(rest.len()));
        let (value, after) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
            Some(quoted) if quoted.starts_with(['"', '\'']) => quoted[1..].split_once(&quoted[..1]).unwrap_or_default(),
            Some(bare) => bare.split_at(bare.find(|it: char| it.is_whitespace() || it == '>').unwrap_or(bare.len())),
            None => ("", after),
        };
        found.push((name.to_ascii_lowercase(), value));
        rest = after.trim_start();
    }
    (found, tag.len() - rest.len() + usize::from(!rest.is_empty()))
}

/// In the order in which they run.
pub(crate) fn scripts_of(page: &str) -> Vec<PageScript> {
    let (lower, mut at, mut scripts) = (page.to_ascii_lowercase(), 0, Vec::new());
    let mut base = "";
    let past = |from: usize, end: &str| lower[from..].find(end).map_or(page.len(), |length| from + length);
    while let Some(start) = lower[at..].find('<').map(|length| at + length + 1) {
        let is_tag = |name: &&str| {
            lower[start..].strip_prefix(*name).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        at = start;
        if lower[start..].starts_with("!--") {
            at = past(start, "-->");
        } else if let Some(inert) = ["template", "textarea", "noscript", "style"].into_iter().find(is_tag) {
            at = past(start, &format!("</{inert}"));
        } else if is_tag(&"base") {
            let href = attributes(&page[start + 4..])
                .0
                .into_iter()
                .find(|(name, _)| name == "href")
                .map_or("", |(_, href)| href);
            base = &href[..href.rfind('/').map_or(0, |last| last + 1)];
        } else if is_tag(&"body") && attributes(&page[start + 4..]).0.iter().any(|(name, _)| name == "onload") {
            scripts.push(PageScript {
                body: start..start,
                kind: ScriptKind::Handler,
                is_module: false,
                is_deferred: true,
            });
        } else if is_tag(&"script") {
            let (attributes, length) = attributes(&page[start + 6..]);
            let value =
                |wanted: &str| attributes.iter().find(|(name, _)| name == wanted).map(|&(_, value)| value.trim());
            let (kind, file) = (
                value("type").unwrap_or_default().to_ascii_lowercase(),
                value("src").map(|name| format!("{base}{name}")),
            );
            at = past(start + 6 + length, "</script");
            let is_module = kind == "module";
            let is_deferred = is_module || file.is_some() && value("defer").is_some();
            if (is_module || kind.is_empty() || kind.ends_with("script")) && value("nomodule").is_none() {
                scripts.push(PageScript {
                    body: start + 6 + length..at,
                    kind: file.map_or(ScriptKind::Inline, ScriptKind::File),
                    is_module,
                    is_deferred,
                });
            }
        }
    }
    scripts.sort_by_key(|script| script.is_deferred);
    scripts
}
