//! From a file and an entry to a model or a game, in the same steps for every language.

use std::marker::PhantomData;
use std::path::Path;

use serde_json::{Value, json};

use super::{CodeError, EntryPoint, Options, Watch};
use crate::Limits;
use crate::input::{Files, split_code_spec, suggest};
use crate::randomiser::{Game, Model, Numeral};
use crate::vm::analysis::{CodeGame, CodeRules, Script, Survey};
use crate::vm::bytecode::{CodeId, Program};
use crate::vm::machine::Omission;
use crate::vm::{DataFiles, Language};

/// A language's part in reading a file.
pub(crate) trait Reader: Language {
    type Compiler<'a>;

    /// The command that `--confirm` starts, and its arguments. It reads its job as JSON on its standard input.
    const RUNTIME: &'static str;
    const RUNNER: &'static [&'static str];
    const IF_HUNG: &'static str;
    /// The symbols that are nearly always a bug.
    const SUSPECTS: &'static [&'static str] = &[];

    /// `None` if this reading of what is watched finds no deals.
    fn compile<'a>(
        files: &'a dyn Files,
        path: &Path,
        written: &str,
        watch: Option<Watch>,
        options: &Options,
    ) -> Result<Option<Self::Compiler<'a>>, CodeError>;

    fn program<'c>(compiler: &'c mut Self::Compiler<'_>) -> &'c mut Program;

    /// Runs the top level, and finds what the entry names.
    fn survey(compiler: &Self::Compiler<'_>, path: &str, written: &str) -> Result<(Survey, EntryPoint), CodeError>;

    /// Gives each constant that a setting overrides, with its new value as code.
    fn apply(
        compiler: &mut Self::Compiler<'_>,
        entry: &mut EntryPoint,
        settings: &[(String, String)],
    ) -> Result<Vec<(String, String)>, CodeError>;

    /// Compiles a function that returns a value, which is `written` as a setting is, or is a top-level constant.
    fn constant(compiler: &mut Self::Compiler<'_>, written: &str) -> Result<CodeId, CodeError>;

    /// Compiles the function that deals for ever from the entry, or with none from the script itself.
    fn driver(compiler: &mut Self::Compiler<'_>, entry: Option<&EntryPoint>) -> Result<CodeId, CodeError>;

    /// What the runner needs to know of the program. The statements that are `left_out` would play on, or fail.
    fn job(compiler: &Self::Compiler<'_>, path: &Path, left_out: &[u32], overrides: &[(String, String)]) -> Value;
}

/// A file that is ready to deal from its entry.
pub(crate) struct PreparedFile<L> {
    pub script: Script<L>,
    pub survey: Survey,
    /// How the entry was read, if it could be read otherwise.
    note: Option<String>,
    /// What tells it from another reading of the same file.
    identity: String,
    /// Null unless it is to be confirmed.
    pub job: Value,
}

impl<L: Reader> PreparedFile<L> {
    fn model(self, spec: &str, options: &Options, limits: &Limits) -> Result<Model, CodeError> {
        let is_game = !self.script.is_watched && self.script.program.deals_whole_games(L::DRAWS);
        let (is_watched, entry) = (self.script.is_watched, self.script.entry.clone());
        let mut model =
            CodeRules::of(self.script, &self.survey, options.shortcuts, limits)?.into_model(spec)?.with_lists_opened();
        if model.hauls.is_some() {
            if is_watched || model.symbols().is_empty() {
                let help = if is_watched {
                    "‹watch› a name that is given one deal at a time"
                } else {
                    "name the function that deals"
                };
                return Err(CodeError::Entry(format!("`{entry}` deals a list, and no symbol\nhelp: {help}")));
            }
            model.about.lead_with(&format!(
                "Each list that it returns is one deal, which holds all its items. With '{entry}[*]' each item is a deal."
            ));
        }
        model.about.identity = self.identity;
        model.about.notes.splice(..0, self.note);
        for suspect in
            Vec::from_iter(L::SUSPECTS.iter().filter(|&it| model.symbols().iter().any(|symbol| symbol == it)))
        {
            model.about.lead_with(&format!(
                "It can deal {suspect}, which is nearly always a bug. ‹target={suspect}› says how often."
            ));
        }
        if is_game && model.hauls.is_none() {
            model.about.lead_with("Each call is taken as one deal. If it plays a whole game, ‹outcome()› gives the distribution of its result.");
        }
        Ok(model)
    }
}

pub(super) fn model<L: Reader>(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    limits: &Limits,
) -> Result<Model, CodeError> {
    let model = analysed::<L, _>(files, spec, options, |file| file.model(spec, options, limits))?;
    Ok(model.of_file(files.resolve(Path::new(path_of(spec)))))
}

pub(super) fn game<L: Reader>(files: &dyn Files, spec: &str, options: &Options) -> Result<Game, CodeError> {
    let options = &Options { is_game: true, ..*options };
    analysed::<L, _>(files, spec, options, |file| {
        Ok(CodeGame::load(file.script, &file.survey, options.shortcuts, spec))
    })
}

/// Begins again whenever the program turns out to open a data file.
fn analysed<L: Reader, T>(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    analyse: impl Fn(PreparedFile<L>) -> Result<T, CodeError>,
) -> Result<T, CodeError> {
    let mut data = DataFiles::beside(files, Path::new(path_of(spec)));
    loop {
        let analysed = prepared(files, spec, options, &mut data).and_then(&analyse);
        if !data.fetch(files) {
            return analysed;
        }
    }
}

pub(super) fn path_of(spec: &str) -> &str {
    split_code_spec(spec).map_or(spec, |(path, _)| path)
}

/// [`prepare`], with every data file that the top level opens.
pub(super) fn prepared<L: Reader>(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    data: &mut DataFiles,
) -> Result<PreparedFile<L>, CodeError> {
    loop {
        let prepared = prepare(files, spec, options, data.clone());
        if !data.fetch(files) {
            return prepared;
        }
    }
}

/// Compiles the file, under the first reading of what is watched that finds anything.
fn compiled<'a, L: Reader>(
    files: &'a dyn Files,
    path: &str,
    written: &str,
    options: &Options,
) -> Result<L::Compiler<'a>, CodeError> {
    for reading in options.watch.map_or(vec![None], |watched| Watch::readings(watched).into_iter().map(Some).collect())
    {
        if let Some(compiler) = L::compile(files, Path::new(path), written, reading, options)? {
            return Ok(compiler);
        }
    }
    let watched = options.watch.unwrap_or_default();
    let action = if watched == "print" { "prints".into() } else { format!("appends or assigns to `{watched}`") };
    Err(CodeError::Entry(format!("‹watch={watched}› finds no deals: {path} never {action}")))
}

/// Where a script begins to deal. If its top level never does, the error lists the functions that do.
fn script_start(program: &Program, path: &str) -> Result<u32, CodeError> {
    let mut ids = Vec::from_iter(program.dealing_codes());
    ids.sort_unstable();
    let dealing: Vec<_> = ids.into_iter().map(|id| program.code(id)).collect();
    let first = program.statements.iter().position(|statement| {
        let code = program.code(statement.code);
        !code.is_library && program.may_deal(&dealing, &code.ops)
    });
    first.map(|first| first as u32).ok_or_else(|| {
        let names: Vec<&String> = dealing.iter().map(|code| &code.name).filter(|name| !name.starts_with('<')).collect();
        let example = names.first().map_or("deal", |name| name.as_str());
        CodeError::Entry(format!(
            "running {path} deals nothing, but calling {} would; name one, as in {path}:{example}",
            suggest::list(&names)
        ))
    })
}

/// Compiles the file with a driver that deals from its entry.
pub(crate) fn prepare<L: Reader>(
    files: &dyn Files,
    spec: &str,
    options: &Options,
    data: DataFiles,
) -> Result<PreparedFile<L>, CodeError> {
    let (path, written) = split_code_spec(spec).unwrap_or((spec, ""));
    let is_script = options.watch.is_some() && written.is_empty();
    let compiler = &mut compiled::<L>(files, path, written, options)?;
    let program = L::program(compiler);
    (program.data, program.script_start) = (data, is_script.then(|| script_start(program, path)).transpose()?);
    let survey_of = |program: &Program| Survey::of::<L, _, CodeError>(program, |_, _| Ok(EntryPoint::default()));
    let (mut survey, mut entry) = if is_script { survey_of(program)? } else { L::survey(compiler, path, written)? };
    if options.is_game && entry.each_item.is_some() {
        return Err(CodeError::Entry(
            "[*] deals the items of a result one by one, and a game has a field for each".into(),
        ));
    }
    let overrides = L::apply(compiler, &mut entry, options.settings)?;
    let program = L::program(compiler);
    (program.dealer, program.maker) = (Some(entry.dealer.clone()), entry.maker());
    let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
    program.entry_names = entry.to_string().split(is_apart).map(Into::into).collect();
    if !overrides.is_empty() || survey.depends_on_entry {
        survey = survey_of(program)?.0;
    }
    if let Some((function, results)) = options.decision {
        // One language's word for truth would be a string in the other, and a string is true whatever it says.
        let spelt = |written: &String| match written.to_lowercase().parse::<bool>() {
            Ok(truth) => L::spell(&u8::from(truth).into(), Numeral::Truth),
            Err(_) => written.clone(),
        };
        let results = results.iter().map(|written| Ok((written.as_str(), L::constant(compiler, &spelt(written))?)));
        let results = results.collect::<Result<Vec<_>, CodeError>>()?;
        L::program(compiler).decide(function, &results, L::RECEIVERS).map_err(CodeError::Entry)?;
    }
    let driver = L::driver(compiler, Some(&entry).filter(|_| !is_script))?;
    let mut job = Value::Null;
    if options.is_confirmed {
        // Each game runs the file afresh, so nothing that was left out of it may play on or fail.
        let plays = survey
            .omissions
            .iter()
            .filter(|(_, how)| options.is_game || matches!(how, Omission::MainLoop | Omission::AfterSetUp));
        job = L::job(compiler, Path::new(path), &Vec::from_iter(plays.map(|(&index, _)| index)), &overrides);
        (job["is_game"], job["is_script"], job["game"]) = (json!(options.is_game), json!(is_script), Value::Null);
    }
    let (name, note) = if is_script { (path.into(), None) } else { (entry.to_string(), entry.note()) };
    let identity = format!("{name}{overrides:?}{:?}", options.with);
    let (program, failures) = (std::mem::take(L::program(compiler)), survey.failures.clone());
    let script =
        Script { program, driver, entry: name, is_watched: options.watch.is_some(), language: PhantomData, failures };
    Ok(PreparedFile { script, survey, note, identity, job })
}
