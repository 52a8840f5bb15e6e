//! From what the user calls a model to a [`Model`]: a built-in, a file of code or a chain file.

use std::path::{Path, PathBuf};

use super::error::first_given;
use crate::Limits;
use crate::catalogue::{self, SpecError};
use crate::chain::{Lettered, NamedChain};
use crate::formats::{LootTable, ModelFile, ReadError, ReadOptions, is_inline, labels_beside, rewards_beside};
use crate::input::{Disk, Files, Tongue, split_code_spec};
use crate::randomiser::{ExploreError, Game, Model, Unit};

/// What a model's name leaves unsaid.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Parameters of a built-in or of code, or a chain file's letters, each as a name and a value.
    pub settings: Vec<(String, String)>,
    /// Where code puts deals that it doesn't return: `print`, or a variable such as `found` or `self.falling`.
    pub watch: Option<String>,
    /// Scripts that run before a JavaScript file, which uses their globals.
    pub with: Vec<String>,
    /// The word for a deal in the answer, such as `pull`, or with its plural `die/dice`.
    pub unit: Option<String>,
    /// How to read a file: a model's, and in `check` and `identify` the log's too.
    pub read: ReadOptions,
}

/// A name that gives no model.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// A built-in is named or set up wrongly.
    #[error(transparent)]
    BuiltIn(#[from] SpecError),
    /// A file is not a chain.
    #[error(transparent)]
    Chain(#[from] ReadError),
    /// Code can't be followed.
    #[cfg(feature = "vm")]
    #[error(transparent)]
    Code(#[from] crate::CodeError),
    /// An option doesn't apply to this kind of model.
    #[error("{0}")]
    Inapplicable(String),
    /// A model's rules give no chain.
    #[error("{model} can't be made a chain: {cause}")]
    #[non_exhaustive]
    Explore {
        /// Its name.
        model: String,
        /// Why not.
        cause: ExploreError,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ModelOrigin {
    BuiltIn,
    Code,
    ChainFile,
}

impl ModelOrigin {
    /// Anything that is a file or looks like a path is a chain file, unless it is code or names a built-in.
    pub fn of(spec: &str, files: &dyn Files) -> Self {
        if split_code_spec(spec).is_some() {
            return Self::Code;
        }
        let path = Path::new(spec);
        let has_extension =
            path.extension().is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
        let looks_like_path = has_extension || spec.contains(std::path::is_separator) && !spec.contains('(');
        let is_file = spec == "-"
            || is_inline(path, files)
            || looks_like_path
            || files.is_file(path) && catalogue::model(spec).is_err();
        if is_file { Self::ChainFile } else { Self::BuiltIn }
    }
}

impl Model {
    /// The model that the command line means by `spec`: `7-bag`, `game.py:Bag.next` or `weather.csv`.
    ///
    /// [`load_model`] takes settings, other files and other limits.
    ///
    /// # Errors
    /// The name, or the file that it names, gives no model.
    pub fn load(spec: &str) -> Result<Self, LoadError> {
        load_model(spec, &LoadOptions::default(), &Disk, &Limits::default())
    }
}

/// The built-in, the dealer in code, the loot table or the chain file that `spec` names.
///
/// # Errors
/// The name, or the file that it names, gives no model, or the options don't fit it.
pub fn load_model(spec: &str, options: &LoadOptions, files: &dyn Files, limits: &Limits) -> Result<Model, LoadError> {
    refuse_other_languages(spec)?;
    let mut model = match options.origin_of(spec, files)? {
        ModelOrigin::BuiltIn => catalogue::model_with(spec, &options.settings)?,
        ModelOrigin::Code => code_model(spec, options, files, limits)?,
        ModelOrigin::ChainFile => match ModelFile::read(files, spec.as_ref(), &options.read, &options.settings)? {
            ModelFile::Chain(_, Some(lettered)) => return Err(lacks_values(spec, &lettered)),
            ModelFile::Chain(chain, None) => {
                let mut model = Model::from_chain(spec, *chain);
                model.about.identity = format!("{options:?}");
                model.of_file(files.resolve(spec.as_ref()))
            }
            ModelFile::Loot(table) => loot_model(spec, *table, limits)?,
        },
    };
    model.about.unit = options.unit()?.or(model.about.unit);
    Ok(model)
}

/// The whole game that one call of the function in `spec` plays.
pub(super) fn load_game(spec: &str, options: &LoadOptions, files: &dyn Files) -> Result<Game, LoadError> {
    load_game_deciding(spec, options, None, files)
}

/// The same, where the player may choose among some results for one function.
#[cfg_attr(not(feature = "vm"), allow(unused_variables))]
pub(super) fn load_game_deciding(
    spec: &str,
    options: &LoadOptions,
    decision: Option<(&str, &[String])>,
    files: &dyn Files,
) -> Result<Game, LoadError> {
    refuse_other_languages(spec)?;
    Err(LoadError::Inapplicable(match options.origin_of(spec, files)? {
        ModelOrigin::Code if options.watch.is_some() => {
            "‹watch› has no effect on an outcome, which is what the function returns".into()
        }
        ModelOrigin::Code if options.unit.is_some() => "‹unit› has no effect on an outcome".into(),
        #[cfg(feature = "vm")]
        ModelOrigin::Code => {
            return Ok(crate::languages::game_from(
                files,
                spec,
                &crate::languages::Options { decision, ..options.for_code() },
            )?);
        }
        _ => format!(
            "an outcome is what a function returns, as in game.py:play, and {spec} is not one; ‹odds()› answers for a dealer"
        ),
    }))
}

/// A chain file or a matrix written out, or a model's states split by the symbol that enters them.
///
/// # Errors
/// As [`load_model`], or the model has more states than the `limits` allow.
pub fn load_chain(
    spec: &str,
    options: &LoadOptions,
    files: &dyn Files,
    limits: &Limits,
) -> Result<NamedChain, LoadError> {
    match load_lettered(spec, options, files, limits)? {
        (_, Some(lettered)) => Err(lacks_values(spec, &lettered)),
        (chain, None) => Ok(chain),
    }
}

/// The paths that `spec` may stand for, with the labels beside a chain. No output should replace one.
pub fn input_files(spec: &str, files: &dyn Files) -> Vec<PathBuf> {
    let before_colons = spec.match_indices([':', '(']).map(|(end, _)| &spec[..end]);
    before_colons
        .chain([spec])
        .map(PathBuf::from)
        .chain(labels_beside(files, spec.as_ref()))
        .chain(rewards_beside(files, spec.as_ref()))
        .collect()
}

pub(super) fn load_models(
    specs: &[String],
    options: &LoadOptions,
    files: &dyn Files,
    limits: &Limits,
) -> Result<Vec<Model>, LoadError> {
    load_each(specs, options, files, &|spec, own| load_model(spec, own, files, limits))
}

/// Each setting goes to the models that take it, and must suit at least one.
pub(super) fn load_each<T>(
    specs: &[String],
    options: &LoadOptions,
    files: &dyn Files,
    load: &dyn Fn(&str, &LoadOptions) -> Result<T, LoadError>,
) -> Result<Vec<T>, LoadError> {
    let (mut models, mut is_taken) = (Vec::new(), vec![false; options.settings.len()]);
    let is_file = |spec: &String| ModelOrigin::of(spec, files) == ModelOrigin::ChainFile;
    let is_code = |spec: &String| ModelOrigin::of(spec, files) == ModelOrigin::Code;
    for spec in specs {
        let mut own = LoadOptions { settings: Vec::new(), ..options.clone() };
        if !is_file(spec) && specs.iter().any(is_file) {
            own.read = ReadOptions::default();
        }
        if !is_code(spec) && specs.iter().any(is_code) {
            own.watch = None;
        }
        if !is_javascript(spec) && specs.iter().any(|spec| is_javascript(spec)) {
            own.with.clear();
        }
        for (setting, is_taken) in options.settings.iter().zip(&mut is_taken) {
            if specs.len() > 1 && is_in_brackets(spec, &setting.0) {
                return Err(LoadError::Inapplicable(format!(
                    "‹set› would override the {} of {spec}; give it in one place",
                    setting.0
                )));
            }
            if specs.len() == 1 || takes(spec, setting, &own.with, files, load) {
                own.settings.push(setting.clone());
                *is_taken = true;
            }
        }
        models.push(load(spec, &own)?);
    }
    match options.settings.iter().zip(is_taken).find(|(_, is_taken)| !is_taken) {
        Some(((name, _), _)) => Err(LoadError::Inapplicable(format!("these models have no parameter '{name}' to set"))),
        None => Ok(models),
    }
}

impl LoadOptions {
    /// What kind of model `spec` names, if all of these options bear on that kind.
    pub(super) fn origin_of(&self, spec: &str, files: &dyn Files) -> Result<ModelOrigin, LoadError> {
        let (origin, Self { settings, watch, read, .. }) = (ModelOrigin::of(spec, files), self);
        let is_same =
            |one: &str, other: &str| one == other || origin == ModelOrigin::BuiltIn && one.eq_ignore_ascii_case(other);
        let is_again = |&place: &usize| settings[..place].iter().any(|(name, _)| is_same(name, &settings[place].0));
        Err(LoadError::Inapplicable(match (0..settings.len()).find(is_again) {
            Some(place) => format!("‹set› gives {} twice", settings[place].0),
            _ if !self.with.is_empty() && !is_javascript(spec) => {
                format!("‹with› is for JavaScript, and {spec} is not that")
            }
            _ if watch.is_some() && origin != ModelOrigin::Code => {
                format!("‹watch› is for code, and {spec} is not that")
            }
            _ if let Some(mark) = read.given().next().filter(|_| origin != ModelOrigin::ChainFile) => {
                format!("{mark} is for tables and chain files, and {spec} is not one")
            }
            _ => return Ok(origin),
        }))
    }

    pub(super) fn unit(&self) -> Result<Option<Unit>, LoadError> {
        self.unit
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(|cause| LoadError::Inapplicable(format!("‹unit›: {cause}")))
    }

    /// Fails if something is said of models, where a command was given none.
    pub(super) fn refuse_without_model(&self) -> Result<(), LoadError> {
        let spare = [
            ("‹set›", !self.settings.is_empty()),
            ("‹watch›", self.watch.is_some()),
            ("‹with›", !self.with.is_empty()),
        ];
        match first_given(&spare).or(self.read.given().next()) {
            Some(mark) => Err(LoadError::Inapplicable(format!("{mark} is for the models that are named, and none is"))),
            None => Ok(()),
        }
    }

    /// Fails if a parameter is both set and among those that are `varied`.
    pub(super) fn refuse_to_vary<'a>(&self, varied: impl IntoIterator<Item = &'a String>) -> Result<(), LoadError> {
        match varied.into_iter().find(|varied| self.settings.iter().any(|(name, _)| name == *varied)) {
            Some(name) => Err(LoadError::Inapplicable(format!("‹set› has no effect on {name}, which ‹vary› changes"))),
            None => Ok(()),
        }
    }

    #[cfg(feature = "vm")]
    pub(super) fn for_code(&self) -> crate::languages::Options<'_> {
        crate::languages::Options {
            settings: &self.settings,
            watch: self.watch.as_deref(),
            with: &self.with,
            ..Default::default()
        }
    }

    /// The same options, with `varied` overriding the settings.
    pub(super) fn varying(&self, varied: &[(String, String)]) -> Self {
        let kept = self.settings.iter().filter(|(name, _)| varied.iter().all(|(other, _)| other != name));
        Self { settings: kept.chain(varied).cloned().collect(), ..self.clone() }
    }
}

/// As [`load_chain`], but a chain file's letters need no values. If any has none, the first chain only shows the steps.
pub(super) fn load_lettered(
    spec: &str,
    options: &LoadOptions,
    files: &dyn Files,
    limits: &Limits,
) -> Result<(NamedChain, Option<Lettered>), LoadError> {
    let model = if options.origin_of(spec, files)? == ModelOrigin::ChainFile {
        let read = ReadOptions { is_for_chain: true, ..options.read.clone() };
        match ModelFile::read(files, spec.as_ref(), &read, &options.settings)? {
            ModelFile::Chain(chain, lettered) => return Ok((*chain, lettered.map(|boxed| *boxed))),
            ModelFile::Loot(table) => loot_model(spec, *table, limits)?,
        }
    } else {
        load_model(spec, options, files, limits)?
    };
    let chain = model.to_chain(limits).map_err(|cause| LoadError::Explore { model: model.name().into(), cause })?;
    Ok((chain, None))
}

fn loot_model(spec: &str, table: LootTable, limits: &Limits) -> Result<Model, LoadError> {
    catalogue::loot_model(spec, table, limits).map_err(|cause| LoadError::Explore { model: spec.into(), cause })
}

/// Each of a chain's letters must be among the settings.
fn lacks_values(path: &str, lettered: &Lettered) -> LoadError {
    ReadError::has_letters(lettered).in_file(path.as_ref()).into()
}

fn refuse_other_languages(spec: &str) -> Result<(), LoadError> {
    const LANGUAGES: [(&str, &str); 14] = [
        ("jsx tsx", "JSX"),
        ("dart", "Dart"),
        ("cs", "C#"),
        ("c h", "C"),
        ("cpp cc cxx hpp", "C++"),
        ("java", "Java"),
        ("kt", "Kotlin"),
        ("lua luau", "Lua"),
        ("gd", "GDScript"),
        ("rs", "Rust"),
        ("go", "Go"),
        ("rb", "Ruby"),
        ("swift", "Swift"),
        ("php", "PHP"),
    ];
    for path in spec.match_indices(':').map(|(end, _)| &spec[..end]).chain([spec]) {
        let extension = Path::new(path).extension().unwrap_or_default();
        if let Some((_, language)) =
            LANGUAGES.iter().find(|(ends, _)| ends.split(' ').any(|end| extension.eq_ignore_ascii_case(end)))
        {
            return Err(LoadError::Inapplicable(format!(
                "{path} is {language}, and only Python, JavaScript and TypeScript are read\nhelp: have it print one deal to a line, and pipe those into ‹check()›, as in: ./game | drought check 7-bag -"
            )));
        }
    }
    Ok(())
}

#[cfg(feature = "vm")]
fn code_model(spec: &str, options: &LoadOptions, files: &dyn Files, limits: &Limits) -> Result<Model, LoadError> {
    Ok(crate::languages::model_from(files, spec, &options.for_code(), limits)?)
}

#[cfg(not(feature = "vm"))]
fn code_model(spec: &str, _: &LoadOptions, _: &dyn Files, _: &Limits) -> Result<Model, LoadError> {
    Err(LoadError::Inapplicable(Tongue::is_not_built(spec)))
}

fn is_javascript(spec: &str) -> bool {
    Tongue::of(spec) == Some(Tongue::JavaScript)
}

fn is_in_brackets(spec: &str, name: &str) -> bool {
    let mut arguments = spec.split(['(', ',']).skip(1).filter_map(|argument| argument.split_once('='));
    arguments.any(|(own, _)| own.trim() == name)
}

/// Whether the model has a parameter of this name.
fn takes<T>(
    spec: &str,
    setting: &(String, String),
    with: &[String],
    files: &dyn Files,
    load: &dyn Fn(&str, &LoadOptions) -> Result<T, LoadError>,
) -> bool {
    if ModelOrigin::of(spec, files) == ModelOrigin::Code {
        let alone = LoadOptions { with: with.into(), ..LoadOptions::default() }.varying(std::slice::from_ref(setting));
        return match load(spec, &alone) {
            #[cfg(feature = "vm")]
            Err(LoadError::Code(crate::CodeError::Setting(_))) => false,
            _ => true,
        };
    }
    let entry = catalogue::entry(spec.split('(').next().unwrap_or(spec));
    entry.is_ok_and(|entry| entry.parameters().any(|(name, ..)| name.eq_ignore_ascii_case(&setting.0)))
}
