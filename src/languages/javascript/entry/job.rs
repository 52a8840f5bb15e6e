//! The program as `confirm.js` runs it under Node: the user's own text, with the settings, the watching and the driver put in.

use serde_json::{Value, json};

use crate::javascript::compile::{Compiler, PatchKind};
use crate::javascript::library::WATCH;
use crate::languages::Action;
use crate::randomiser::{ABSENT, WHOLE_RESULT};
use crate::vm::bytecode::Op;

pub(super) fn for_node(compiler: &Compiler, left_out: &[u32], overrides: &[(String, String)]) -> Value {
    let program = &compiler.program;
    let driver = program.sources.last().map_or("", |driver| &driver.text);
    let file = |file: &crate::javascript::compile::File| {
        // Each edit is a range of bytes, and what takes its place.
        let mut edits: Vec<(usize, usize, String)> = Vec::new();
        for patch in compiler.patches.iter().filter(|patch| patch.source == file.source) {
            let (start, end) = (patch.span.start as usize, patch.span.end as usize);
            match patch.kind {
                PatchKind::Wrap(function) => {
                    edits.extend([(start, start, format!(" {function}(")), (end, end, ")".into())])
                }
                PatchKind::Constant(name) => {
                    let set = overrides.iter().find(|(set, _)| set == program.constants.text(name));
                    edits.extend(
                        set.into_iter()
                            .flat_map(|(_, value)| [(start, start, "[".into()), (end, end, format!(", {value}][1]"))]),
                    );
                }
            }
        }
        for statement in left_out.iter().map(|&index| &program.statements[index as usize]) {
            let span = &program.spans[statement.site.0 as usize];
            let text = &program.sources[span.source].text[span.bytes.clone()];
            // What declares a name is a part of a statement, and can't be taken out alone.
            let declares = matches!(program.code(statement.code).ops[..], [.., Op::StoreGlobal(_), _, _])
                && !text.ends_with(['}', ';']);
            if span.source == file.source && !declares && !statement.is_main_block {
                edits.retain(|(start, ..)| !span.bytes.contains(start));
                edits.push((span.bytes.start, span.bytes.end, format!(";{}", "\n".repeat(text.matches('\n').count()))));
            }
        }
        if compiler.main.0 == file.source && program.script_start.is_none() {
            edits.push((compiler.main.1 as usize, compiler.main.1 as usize, format!("\n;$start({driver});")));
        }
        edits.sort_by_key(|&(start, ..)| start);
        let (source, mut text, mut done) = (&program.sources[file.source], String::new(), 0);
        for (start, end, new) in edits {
            text.extend([source.text.get(done..start).unwrap_or_default(), &new]);
            done = done.max(end);
        }
        text += source.text.get(done..).unwrap_or_default();
        json!({ "path": file.path, "text": text, "format": file.format, "links": file.links, "is_root": file.is_root })
    };
    json!({
    "whole": WHOLE_RESULT,
    "absent": ABSENT,
    "files": Vec::from_iter(compiler.files.iter().map(file)),
           "watch": compiler.watch.as_ref().map(|watch| json!({ "text": WATCH, "selectors": watch.selectors, "prints": watch.action == Action::Print })),
       })
}
