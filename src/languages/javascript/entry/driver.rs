//! The function that deals for ever from an entry. It is written as JavaScript, and Node runs the same text to confirm.

use crate::javascript::JavaScript;
use crate::javascript::compile::Compiler;
use crate::languages::{EntryPoint, joined};
use crate::vm::Language;

const DRAWN_ONCE: &str =
    "an argument is drawn, and would be drawn only once\nwrite a function that makes the whole call, and name that";

/// With no entry, the script itself is run again and again.
pub(super) fn source(compiler: &Compiler, entry: Option<&EntryPoint>) -> String {
    let watching = compiler.watch.as_ref().map(|watch| format!("$watch({});", serde_json::json!(watch.selectors)));
    let awaited = |call: &str| if compiler.has_promises() { format!("(await {call})") } else { format!("({call})") };
    let body = match entry {
        None => {
            let settle = if compiler.has_promises() { "$settle();" } else { "" };
            format!(
                "{} $script(false); for (;;) {{ {settle} $runAgain(); $script(true); }}",
                watching.unwrap_or_default()
            )
        }
        Some(entry) if compiler.program.is_game => {
            format!("$deal({}{});", awaited(&joined(&entry.links[..entry.deal])), joined(&entry.links[entry.deal..]))
        }
        Some(entry) => {
            let (made, call) = entry.staged("$own");
            let drawing = compiler.program.drawing_names(JavaScript::DRAWS);
            let setup = made.iter().map(|(name, value)| {
                let words = || value.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                let draws =
                    !name.ends_with("subject") && value.contains('(') && words().any(|word| drawing.contains(word));
                let check = format!("if (!$isObject({name})) $refuse({});", serde_json::json!(DRAWN_ONCE));
                format!("const {name} = {}; {}", awaited(value), if draws { &check } else { "" })
            });
            String::from_iter(setup) + &for_dealer(entry, &call, watching, &awaited)
        }
    };
    format!("async function entry() {{ {body} }}")
}

/// A first result that is a generator or a function is the source of the deals.
fn for_dealer(entry: &EntryPoint, call: &str, watching: Option<String>, awaited: &dyn Fn(&str) -> String) -> String {
    let (call, selector) = (awaited(call), joined(&entry.links[entry.deal..]));
    if let Some(watching) = watching {
        return format!(
            "{watching} for (;;) {{ const $own = {call}{selector}; if ($isGenerator($own)) for (const _ of $own); }}"
        );
    }
    // An item leaves the batch as it is dealt, so that only those to come are part of the state.
    let deal = |result: &str| match &entry.each_item {
        None => format!("$deal($named({result}{selector}));"),
        Some(part) => format!(
            "for (const $own_batch = [...{result}{selector}]; $own_batch.length > 0; ) $deal($named($own_batch.shift(){part}));"
        ),
    };
    let is_stream = if entry.each_item.is_some() { "false" } else { "$isGenerator($own)" };
    let is_factory = if selector.starts_with(".name") { "false" } else { "$isFactory($own)" };
    // A run pauses where a loop goes round, so none does between a call and its deal.
    format!(
        "const $own = {call}; if ({is_stream}) {{ for (const $own_item of $own) {} $ranOut(); }}
        else if ({is_factory}) for (;;) {} else {{ {} for (;;) {} }}",
        deal("$own_item"),
        deal(&awaited("$own()")),
        deal("$own"),
        deal(&call),
    )
}
