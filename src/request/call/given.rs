//! The settings of one call, which keeps track of those that have been read.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

use super::Call;
use crate::input::{parse_count, parse_counts, suggest};
use crate::remedy::Remedy;
use crate::request::RequestError;
use crate::request::error::invalid;
use crate::settings::{self, COMMANDS, Command, Kind, Setting};

pub(super) struct Given {
    pub command: &'static Command,
    /// Those that are not yet read.
    settings: Vec<(&'static Setting, PathBuf)>,
}

fn mark(setting: &Setting) -> Remedy {
    Remedy::Setting { name: setting.name, value: None }
}

impl Given {
    /// Checks the call against the definitions of its command and its settings.
    pub fn new(call: &Call) -> Result<Self, RequestError> {
        let Some(command) = COMMANDS.iter().find(|command| command.name == call.command) else {
            let names = Vec::from_iter(COMMANDS.iter().map(|command| command.name));
            return invalid(format!(
                "there is no command '{}'; {}",
                call.command,
                suggest::hint(&call.command, &names)
            ));
        };
        if let Some(missing) = command.operands.get(call.operands.len()).filter(|operand| operand.is_required) {
            return invalid(format!("{} needs its {}", command.name, missing.name));
        }
        if let Some(spare) =
            call.operands.get(command.operands.len()).filter(|_| !command.operands.iter().any(|one| one.repeats))
        {
            return invalid(format!(
                "{} takes one {}, so '{}' is too many",
                command.name,
                command.operands[0].name,
                spare.display()
            ));
        }
        let mut given = Self { command, settings: Vec::new() };
        for (name, value) in &call.settings {
            given.add(name, value.clone())?;
        }
        match settings::of(command.name).find(|setting| setting.is_required && !given.has(setting.name)) {
            Some(missing) => invalid(format!("{} needs {}", command.name, mark(missing))),
            None => Ok(given),
        }
    }

    fn add(&mut self, name: &str, value: Option<PathBuf>) -> Result<(), RequestError> {
        let command = self.command.name;
        let Some(setting) = settings::find(command, name) else {
            let names = Vec::from_iter(settings::of(command).map(|setting| setting.name.replace('_', "-")));
            let near = suggest::did_you_mean(name, &names).map_or(String::new(), |near| format!("; {near}"));
            return invalid(format!("{command} has no setting '{name}'{near}"));
        };
        let clashes =
            |other: &Setting| setting.excludes.contains(&other.name) || other.excludes.contains(&setting.name);
        let fault = match (setting.kind, &value) {
            (Kind::Switch, Some(_)) => "takes no value".into(),
            (kind, None) if kind != Kind::Switch && !setting.may_be_bare => "needs a value".into(),
            _ if self.has(setting.name) && !setting.repeats => "is given twice".into(),
            _ if let Some((other, _)) = self.settings.iter().find(|(other, _)| clashes(other)) => {
                format!("can't be given with {}", mark(other))
            }
            _ => {
                self.settings.push((setting, value.unwrap_or_default()));
                return Ok(());
            }
        };
        invalid(format!("{} {fault}", mark(setting)))
    }

    pub fn has(&self, name: &str) -> bool {
        self.settings.iter().any(|(setting, _)| setting.name == name)
    }

    /// Fails if any setting has not been read. `why` says what the call is, that it has no use for one.
    pub fn finish(&self, why: &str) -> Result<(), RequestError> {
        self.settings.first().map_or(Ok(()), |(setting, _)| invalid(format!("{} has no effect {why}", mark(setting))))
    }

    fn take(&mut self, name: &str) -> Vec<(&'static Setting, PathBuf)> {
        let mut values = Vec::from_iter(self.settings.extract_if(.., |(setting, _)| setting.name == name));
        if values.is_empty() {
            values.extend(settings::find(self.command.name, name).and_then(|own| Some((own, own.default?.into()))));
        }
        values
    }

    pub fn switch(&mut self, name: &str) -> bool {
        !self.take(name).is_empty()
    }

    pub fn path(&mut self, name: &str) -> Option<PathBuf> {
        self.take(name).pop().map(|(_, path)| path)
    }

    /// Each value of a setting, as `read` makes it.
    pub fn each<T, E: Display>(
        &mut self,
        name: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>, RequestError> {
        let value = |(setting, value): (&Setting, PathBuf)| {
            let outcome = value.to_str().ok_or("it is not valid text".into());
            outcome.and_then(|text| read(text).map_err(|cause| cause.to_string())).map_err(|cause| {
                RequestError::Invalid(format!("invalid value '{}' for {}: {cause}", value.display(), mark(setting)))
            })
        };
        self.take(name).into_iter().map(value).collect()
    }

    pub fn one<T, E: Display>(
        &mut self,
        name: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, RequestError> {
        Ok(self.each(name, read)?.pop())
    }

    /// As [`Self::each`], where a value may hold several with commas between.
    pub fn list<T, E: Display>(
        &mut self,
        name: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>, RequestError> {
        let lists = self.each(name, |text| text.split(',').map(&read).collect::<Result<Vec<T>, E>>())?;
        Ok(lists.into_iter().flatten().collect())
    }

    pub fn texts(&mut self, name: &str) -> Result<Vec<String>, RequestError> {
        self.each(name, String::from_str)
    }

    pub fn text(&mut self, name: &str) -> Result<Option<String>, RequestError> {
        self.one(name, String::from_str)
    }

    pub fn count(&mut self, name: &str) -> Result<Option<u64>, RequestError> {
        self.one(name, parse_count)
    }

    pub fn counts(&mut self, name: &str) -> Result<Vec<u64>, RequestError> {
        Ok(self.each(name, parse_counts)?.concat())
    }
}

/// Text that the request will read as a `T`. Trying it here lets the error name the setting and its value.
pub(super) fn checked<T: FromStr<Err: Display>>(text: &str) -> Result<String, T::Err> {
    text.parse::<T>().map(|_| text.into())
}

/// The variant of an enum that `text` names, in any letter case.
pub(super) fn choice<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    T::deserialize(StrDeserializer::<Error>::new(&text.trim().to_lowercase())).map_err(|error| {
        let error = error.to_string().replace('`', "");
        format!("it must be {}", error.split_once("expected ").map_or(&*error, |(_, choices)| choices))
    })
}
