//! From a Python file and an entry to a program that deals for ever, which the machine can analyse.

mod candidates;
mod driver;
mod point;
mod settings;

use std::path::Path;

use serde_json::{Value, json};

pub(super) use self::candidates::DRAWS;
use super::compile::Compiler;
use super::semantics::Python;
use crate::input::Files;
use crate::languages::{CodeError, EntryPoint, Options, Reader, Watch};
use crate::vm::analysis::Survey;
use crate::vm::bytecode::{CodeId, Program};

impl Reader for Python {
    type Compiler<'a> = Compiler<'a>;

    const RUNTIME: &'static str = "python3";
    const RUNNER: &'static [&'static str] = &["-B", "-c", include_str!("confirm.py")];
    const IF_HUNG: &'static str = "a main loop must be under `if __name__ == \"__main__\":`";

    fn compile<'a>(
        files: &'a dyn Files,
        path: &Path,
        written: &str,
        watch: Option<Watch>,
        options: &Options,
    ) -> Result<Option<Compiler<'a>>, CodeError> {
        let (is_watched, is_script) = (watch.is_some(), watch.is_some() && written.is_empty());
        let compiler = Compiler::compile(files, path, watch, is_script, options.is_game)?;
        if is_watched && (!compiler.has_plain_deals || compiler.program.dealing_codes().is_empty()) {
            return Ok(None);
        }
        compiler.refuse_strays().map(|()| Some(compiler))
    }

    fn program<'c>(compiler: &'c mut Compiler) -> &'c mut Program {
        &mut compiler.program
    }

    fn survey(compiler: &Compiler, path: &str, written: &str) -> Result<(Survey, EntryPoint), CodeError> {
        Survey::of(&compiler.program, |machine, survey| point::find(machine, compiler.main, path, written, survey))
    }

    fn apply(
        compiler: &mut Compiler,
        entry: &mut EntryPoint,
        settings: &[(String, String)],
    ) -> Result<Vec<(String, String)>, CodeError> {
        settings::apply(compiler, entry, settings)
    }

    fn constant(compiler: &mut Compiler, written: &str) -> Result<CodeId, CodeError> {
        let is_constant =
            compiler.program.is_tunable(written) && compiler.program.global(compiler.main, written).is_some();
        let text = format!(
            "def option():\n return {}\n",
            if is_constant { written.into() } else { settings::as_python(compiler, written) }
        );
        compiler.function_in_main(text, false)
    }

    fn driver(compiler: &mut Compiler, entry: Option<&EntryPoint>) -> Result<CodeId, CodeError> {
        let has_coroutines = compiler.program.user_codes().any(|(_, code)| code.is_coroutine);
        let driver = match entry {
            None => driver::for_script(),
            Some(entry) if compiler.program.is_game => driver::for_game(entry, has_coroutines),
            Some(entry) => driver::for_entry(entry, compiler.watch.is_some(), has_coroutines),
        };
        compiler.function_in_main(driver, true)
    }

    fn job(compiler: &Compiler, path: &Path, left_out: &[u32], overrides: &[(String, String)]) -> Value {
        let (program, name) =
            (&compiler.program, path.file_name().map(|name| name.to_string_lossy()).unwrap_or_default());
        let places = left_out.iter().map(|&index| program.place(program.statements[index as usize].site));
        let lines = places.filter_map(|place| place.strip_prefix(&*name)?.strip_prefix(':')?.parse::<usize>().ok());
        let dealers = program.first_dealers(DRAWS, program.statements.iter().map(|statement| statement.code));
        json!({
            "file": name,
            "set_up": Vec::from_iter(lines),
            "dealers": Vec::from_iter(dealers.iter().map(|&code| &program.code(code).name)),
            "driver": program.sources.last().map(|driver| &driver.text),
            "overrides": overrides,
            "watch": compiler.watch,
        })
    }
}
