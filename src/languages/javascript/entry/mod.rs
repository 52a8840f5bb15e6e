//! From a JavaScript file and an entry to a program that deals for ever, which the machine can analyse.

mod driver;
mod job;
mod point;
mod settings;

use std::path::Path;

use super::compile::Compiler;
use super::semantics::JavaScript;
use crate::input::Files;
use crate::languages::{CodeError, EntryPoint, Options, Reader, Watch};
use crate::vm::analysis::Survey;
use crate::vm::bytecode::{CodeId, Program};

impl Reader for JavaScript {
    type Compiler<'a> = Compiler<'a>;

    const RUNTIME: &'static str = "node";
    const RUNNER: &'static [&'static str] =
        &[include_str!("confirm.options").trim_ascii_end(), "-e", include_str!("confirm.js")];
    const IF_HUNG: &'static str = "a main loop must be under `if (require.main === module)`";
    const SUSPECTS: &'static [&'static str] = &["undefined", "NaN"];

    fn compile<'a>(
        files: &'a dyn Files,
        path: &Path,
        written: &str,
        watch: Option<Watch>,
        options: &Options,
    ) -> Result<Option<Compiler<'a>>, CodeError> {
        let (is_watched, is_script) = (watch.is_some(), watch.is_some() && written.is_empty());
        let mut compiler = Compiler::new(files, written, watch, is_script, options.is_game);
        compiler.read_program(path, options.with)?;
        if is_watched && compiler.program.dealing_codes().is_empty() {
            return Ok(None);
        }
        compiler.stray.take().map_or(Ok(Some(compiler)), |complaint| Err(CodeError::Refused(complaint)))
    }

    fn program<'c>(compiler: &'c mut Compiler) -> &'c mut Program {
        &mut compiler.program
    }

    fn survey(compiler: &Compiler, path: &str, written: &str) -> Result<(Survey, EntryPoint), CodeError> {
        Survey::of(&compiler.program, |m, survey| point::EntryFinder { m, compiler, path, survey }.entry(written))
    }

    fn apply(
        compiler: &mut Compiler,
        entry: &mut EntryPoint,
        settings: &[(String, String)],
    ) -> Result<Vec<(String, String)>, CodeError> {
        settings::apply(compiler, entry, settings)
    }

    fn constant(compiler: &mut Compiler, written: &str) -> Result<CodeId, CodeError> {
        let value =
            if compiler.program.is_tunable(written) { written.into() } else { settings::as_javascript(written) };
        let text = format!("function option() {{ return {value}; }}");
        compiler.function_in_main(text, false)
    }

    fn driver(compiler: &mut Compiler, entry: Option<&EntryPoint>) -> Result<CodeId, CodeError> {
        compiler.function_in_main(driver::source(compiler, entry), true)
    }

    fn job(compiler: &Compiler, _: &Path, left_out: &[u32], overrides: &[(String, String)]) -> serde_json::Value {
        job::for_node(compiler, left_out, overrides)
    }
}
