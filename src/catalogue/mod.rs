//! The built-in randomisers. Each is only its rules: every figure comes from the same solver.

mod arguments;
mod bag;
mod banner;
mod cartridge;
mod entries;
mod families;
mod history;
mod items;
mod loot;
mod pity;
mod reroll;
mod spec;
mod tgm3;
mod weighted;

use arguments::Arguments;
pub use entries::{Entry, entries};
pub(crate) use loot::loot_model;
pub use spec::SpecError;

use crate::input::suggest;
use crate::randomiser::{Model, Unit};

/// The built-in that `spec` names: `nes`, `7-bag` or `history(size=4, rolls=6)`, in any letter case.
///
/// # Errors
/// An unknown name or parameter, or a value that is missing or out of range.
pub fn model(spec: &str) -> Result<Model, SpecError> {
    model_with(spec, &[])
}

/// As [`model`], with `(name, value)` settings that override the parameters in `spec`.
///
/// # Errors
/// As [`model`].
pub fn model_with(spec: &str, settings: &[(String, String)]) -> Result<Model, SpecError> {
    let call = spec::parse(spec)?;
    let entry = entry(&call.name)?;
    let arguments = Arguments::bind(entry, &call.arguments, settings)?;
    let mut model = (entry.family.build)(&arguments)?;
    model.about.name = arguments.spelling();
    (model.about.identity, model.about.banner) = (arguments.identity(&[]), arguments.identity(&arguments::START));
    if !model.is_tetris() {
        model.about.unit.get_or_insert(Unit::of("draw"));
    }
    model.about.prize = entry.prize;
    // A preset's rules are told with its own numbers, which the arguments may have changed.
    model.about.rule = (arguments.is_preset() || !entry.has_preset()).then_some(entry.rules);
    if arguments.is_preset() {
        model.about.title = entry.title.into();
    }
    match entry.caveat {
        Some(caveat) if entry.is_outdated => model.about.lead_with(caveat),
        caveat => model.about.notes.extend(caveat.map(String::from)),
    }
    Ok(model)
}

/// What `spec` and its `settings` make one parameter, if anything. A list of items stands for its length.
pub(crate) fn value_of(spec: &str, settings: &[(String, String)], name: &str) -> Result<Option<String>, SpecError> {
    let call = spec::parse(spec)?;
    Arguments::bind(entry(&call.name)?, &call.arguments, settings)?.value_of(name)
}

/// The catalogue's page on one built-in.
///
/// # Errors
/// An unknown name. The error gives the nearest ones.
pub fn entry(name: &str) -> Result<&'static Entry, SpecError> {
    let plain = |name: &str| {
        let name: String = name.to_lowercase().chars().filter(|c| !matches!(c, '-' | '_' | ' ')).collect();
        name.strip_prefix("bag").map_or(name.clone(), |size| format!("{size}bag"))
    };
    entries().iter().find(|entry| plain(entry.name) == plain(name)).ok_or_else(|| {
        let names: Vec<&str> = entries().iter().map(|entry| entry.name).collect();
        let hint = suggest::did_you_mean(name, &names).unwrap_or("‹list()› shows them all".into());
        SpecError::UnknownModel { name: name.into(), hint }
    })
}
