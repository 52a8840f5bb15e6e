//! From a file and an entry to a program that deals for ever, which the machine can analyse.

mod candidates;
mod confirm;
mod driver;
mod point;
mod settings;

use std::marker::PhantomData;
use std::path::Path;

pub(super) use self::candidates::DRAWS;
pub(crate) use self::confirm::{played, real_deals};
use self::point::EntryPoint;
use super::compile::{Compiler, Watch, dealing_codes, may_deal};
use super::semantics::{Machine, Python};
use super::{Options, PythonError, library};
use crate::Limits;
use crate::input::{Files, split_python_spec, suggest};
use crate::randomiser::{Game, Model};
use crate::vm::DataFiles;
use crate::vm::analysis::{CodeGame, CodeRules, Script, Survey};

/// A file that is ready to deal from its entry.
pub(super) struct Prepared {
    pub script: Script<Python>,
    pub survey: Survey,
    /// How the entry was read, if it could be read otherwise.
    note: Option<String>,
    /// Each overridden constant, with its new value.
    overrides: Vec<(String, String)>,
    watch: Option<Watch>,
}

impl Prepared {
    fn model(self, spec: &str, options: &Options, limits: &Limits) -> Result<Model, PythonError> {
        let identity = format!("{}{:?}", self.script.entry, self.overrides);
        let is_game = !self.script.is_watched && self.script.program.deals_whole_games(DRAWS);
        let mut model = CodeRules::of(self.script, &self.survey, options.shortcuts, limits)?.into_model(spec)?;
        model.about.identity = identity;
        model.about.notes.splice(..0, self.note);
        if is_game {
            model.about.lead_with("Each call is taken as one deal. If it plays a whole game, ‹outcome()› gives the distribution of its result.");
        }
        Ok(model)
    }
}

pub(super) fn model(files: &dyn Files, spec: &str, options: &Options, limits: &Limits) -> Result<Model, PythonError> {
    let model = analysed(files, spec, options, |file| file.model(spec, options, limits))?;
    Ok(model.of_file(files.resolve(Path::new(path_of(spec)))))
}

pub(super) fn game(files: &dyn Files, spec: &str, options: &Options) -> Result<Game, PythonError> {
    let options = &Options { is_game: true, ..*options };
    analysed(files, spec, options, |file| Ok(CodeGame::load(file.script, &file.survey, options.shortcuts, spec)))
}

/// Begins again whenever the program turns out to open a data file.
fn analysed<T>(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    analyse: impl Fn(Prepared) -> Result<T, PythonError>,
) -> Result<T, PythonError> {
    let mut data = DataFiles::beside(files, Path::new(path_of(spec)));
    loop {
        let analysed = prepared(files, spec, options, &mut data).and_then(&analyse);
        if !data.fetch(files) {
            return analysed;
        }
    }
}

fn path_of(spec: &str) -> &str {
    split_python_spec(spec).map_or(spec, |(path, _)| path)
}

/// [`prepare`], with every data file that the top level opens.
fn prepared(files: &dyn Files, spec: &str, options: &Options, data: &mut DataFiles) -> Result<Prepared, PythonError> {
    loop {
        let prepared = prepare(files, spec, options, data.clone());
        if !data.fetch(files) {
            return prepared;
        }
    }
}

/// Compiles the file, under the first reading of what is watched that finds anything.
fn compiled<'a>(
    files: &'a dyn Files,
    path: &str,
    options: &Options,
    is_script: bool,
) -> Result<Compiler<'a>, PythonError> {
    let compile =
        |watch| Compiler::compile(files, Path::new(path), library::supplied(), watch, is_script, options.is_game);
    let Some(watched) = options.watch else { return compile(None) };
    for reading in Watch::readings(watched) {
        let compiler = compile(Some(reading))?;
        if compiler.has_plain_deals && !dealing_codes(&compiler.program).is_empty() {
            return compiler.refuse_strays().map(|()| compiler);
        }
    }
    let action = if watched == "print" { "prints".into() } else { format!("appends or assigns to `{watched}`") };
    Err(PythonError::Entry(format!("‹watch={watched}› finds no deals: {path} never {action}")))
}

/// Where a script begins to deal. If its top level never does, the error lists the functions that do.
fn script_start(compiler: &Compiler, path: &str) -> Result<u32, PythonError> {
    let program = &compiler.program;
    let mut ids = Vec::from_iter(dealing_codes(program));
    ids.sort_unstable();
    let dealing: Vec<_> = ids.into_iter().map(|id| program.code(id)).collect();
    let first = program.statements.iter().position(|statement| {
        let code = program.code(statement.code);
        !code.is_library && may_deal(program, &dealing, &code.ops)
    });
    first.map(|first| first as u32).ok_or_else(|| {
        let names: Vec<&String> = dealing.iter().map(|code| &code.name).filter(|name| !name.starts_with('<')).collect();
        let example = names.first().map_or("deal", |name| name.as_str());
        PythonError::Entry(format!(
            "running {path} deals nothing, but calling {} would; name one, as in {path}:{example}",
            suggest::list(&names)
        ))
    })
}

/// Compiles the file with a driver that deals from its entry.
pub(super) fn prepare(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    data: DataFiles,
) -> Result<Prepared, PythonError> {
    let (path, written) = split_python_spec(spec).unwrap_or((spec, ""));
    let is_script = options.watch.is_some() && written.is_empty();
    let mut compiler = compiled(files, path, options, is_script)?;
    compiler.program.data = data;
    compiler.program.script_start = is_script.then(|| script_start(&compiler, path)).transpose()?;
    let (mut survey, mut entry) = Survey::of(&compiler.program, |machine, survey| match is_script {
        true => Ok(EntryPoint::default()),
        false => EntryPoint::find(machine, compiler.main, path, written, survey),
    })?;
    let overrides = settings::apply(&mut compiler, &mut entry, options.settings)?;
    let program = &mut compiler.program;
    (program.dealer, program.maker) = (Some(entry.dealer.clone()), entry.maker());
    let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
    program.entry_names = entry.to_string().split(is_apart).map(Into::into).collect();
    if !overrides.is_empty() || survey.depends_on_entry {
        survey = Survey::of(&compiler.program, |_: &mut Machine, _| Ok::<_, PythonError>(()))?.0;
    }
    let has_coroutines = compiler.program.user_codes().any(|(_, code)| code.is_coroutine);
    let driver = if is_script {
        driver::for_script()
    } else if options.is_game {
        if entry.each_item.is_some() {
            return Err(PythonError::Entry(
                "[*] deals the items of a result one by one, and a game has a field for each".into(),
            ));
        }
        driver::for_game(&entry, has_coroutines)
    } else {
        driver::for_entry(&entry, options.watch.is_some(), has_coroutines)
    };
    let driver = compiler.function_in_main(driver, true)?;
    let (name, note) = if is_script { (path.into(), None) } else { (entry.to_string(), entry.note()) };
    let script = Script {
        program: compiler.program,
        driver,
        entry: name,
        is_watched: compiler.watch.is_some(),
        language: PhantomData,
        failures: survey.failures.clone(),
    };
    Ok(Prepared { script, survey, note, overrides, watch: compiler.watch })
}
