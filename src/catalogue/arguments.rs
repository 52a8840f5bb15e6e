//! Gives each of a family's parameters its value, and checks it.

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};

use super::items::{Items, parse_weights};
use super::spec::unquote;
use super::{Entry, SpecError};
use crate::exact::{Fraction, from_rational, parse_number};
use crate::input::suggest;

/// The parameters that say only where a game starts.
pub(super) const START: [&str; 3] = ["pity", "guaranteed", "radiance"];

pub(super) struct Arguments {
    entry: &'static Entry,
    /// What the user wrote. It overrides the preset, which overrides the family's defaults.
    written: IndexMap<&'static str, String>,
}

impl Arguments {
    pub fn bind(
        entry: &'static Entry,
        in_brackets: &[(Option<String>, String)],
        settings: &[(String, String)],
    ) -> Result<Self, SpecError> {
        let mut arguments = Self { entry, written: IndexMap::new() };
        for (place, (name, value)) in in_brackets.iter().enumerate() {
            let name = match (name, entry.family.parameters.get(place)) {
                (Some(name), _) => arguments.known(name)?,
                (None, Some(parameter)) if in_brackets[..place].iter().all(|(name, _)| name.is_none()) => {
                    parameter.name
                }
                (None, _) => {
                    return Err(
                        arguments.error(format!("'{value}' has no parameter; put a value with commas in quotes"))
                    );
                }
            };
            if arguments.written.insert(name, value.clone()).is_some() {
                return Err(arguments.error(format!("{name} is given twice")));
            }
        }
        for (name, value) in settings {
            arguments.written.insert(arguments.known(name)?, unquote(value).into());
        }
        Ok(arguments)
    }

    /// Whether the user changed nothing.
    pub fn is_preset(&self) -> bool {
        self.written.is_empty()
    }

    /// Text that names this same model.
    pub fn spelling(&self) -> String {
        let spell = |(name, value): (&&str, &String)| match value.contains([' ', ',']) {
            true => format!("{name}=\"{value}\""),
            false => format!("{name}={value}"),
        };
        let written: Vec<String> = self.written.iter().map(spell).collect();
        if written.is_empty() { self.entry.name.into() } else { format!("{}({})", self.entry.name, written.join(", ")) }
    }

    /// The same for any spelling of the same values, whatever the parameters that are `ignored`.
    ///
    /// A start that is written differs from one that is not, even if it is the usual one.
    pub fn identity(&self, ignored: &[&str]) -> String {
        let value = |name| {
            let text = if ignored.contains(&name) { self.entry.default(name) } else { self.text(name).ok() };
            text.map(|text| parse_number(text).map_or(text.into(), |number| number.to_string()))
        };
        let values = Vec::from_iter(self.entry.family.parameters.iter().map(|parameter| value(parameter.name)));
        let start = Vec::from_iter(START.iter().filter(|name| self.is_written(name) && !ignored.contains(name)));
        format!("{}{values:?}{start:?}", self.entry.name)
    }

    pub fn has(&self, name: &'static str) -> bool {
        self.text(name).is_ok()
    }

    pub fn value_of(&self, name: &str) -> Result<Option<String>, SpecError> {
        match self.known(name)? {
            "items" if self.weights()?.values().all(Fraction::is_one) => Ok(Some(self.weights()?.len().to_string())),
            name => Ok(self.text(name).ok().map(String::from)),
        }
    }

    pub fn whole(&self, name: &'static str, range: RangeInclusive<u32>) -> Result<u32, SpecError> {
        let value = self.number(name)?;
        let whole = value.to_integer().to_u32().filter(|whole| value.is_integer() && range.contains(whole));
        whole.ok_or_else(|| {
            self.bad(name, format!("it must be a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn chance(&self, name: &'static str) -> Result<Fraction, SpecError> {
        let one_in =
            self.text(name)?.to_lowercase().split_once(" in ").map(|(one, of)| format!("{}/{}", one.trim(), of.trim()));
        let value = one_in.and_then(|fraction| parse_number(&fraction).ok()).map_or_else(|| self.number(name), Ok)?;
        if value.is_negative() || value > BigRational::one() {
            return Err(self.bad(name, "a chance must be from 0 to 1; a percentage needs its % sign"));
        }
        Ok(from_rational(&value))
    }

    pub fn switch(&self, name: &'static str) -> Result<bool, SpecError> {
        match self.text(name)?.to_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(self.bad(name, "it must be true or false")),
        }
    }

    /// With `are_weights`, they may be fractions.
    pub fn items(&self, are_weights: bool) -> Result<Items, SpecError> {
        Items::from_weights(&self.weights()?, are_weights).map_err(|cause| self.bad("items", cause))
    }

    pub fn weights(&self) -> Result<IndexMap<String, Fraction>, SpecError> {
        parse_weights(self.text("items")?).map_err(|cause| self.bad("items", cause))
    }

    pub fn is_written(&self, name: &str) -> bool {
        self.written.contains_key(name)
    }

    pub fn has_default(&self, name: &str) -> bool {
        self.entry.default(name).is_some()
    }

    pub fn bad(&self, parameter: &'static str, cause: impl ToString) -> SpecError {
        let value = self.text(parameter).unwrap_or_default().chars().take(60).collect();
        SpecError::Value { model: self.entry.name, parameter, value, cause: cause.to_string() }
    }

    fn number(&self, name: &'static str) -> Result<BigRational, SpecError> {
        parse_number(self.text(name)?).map_err(|cause| self.bad(name, cause))
    }

    pub fn text(&self, name: &'static str) -> Result<&str, SpecError> {
        self.written.get(name).map(String::as_str).or_else(|| self.entry.default(name)).ok_or_else(|| {
            let meaning =
                self.entry.family.parameters.iter().find(|known| known.name == name).map_or("", |known| known.meaning);
            self.error(format!("it needs {name} ({meaning}); write '{}({name}=…)'", self.entry.name))
        })
    }

    fn known(&self, name: &str) -> Result<&'static str, SpecError> {
        let names: Vec<&'static str> = self.entry.family.parameters.iter().map(|parameter| parameter.name).collect();
        let found = names.iter().find(|known| known.eq_ignore_ascii_case(name.trim()));
        found
            .copied()
            .ok_or_else(|| self.error(format!("it has no parameter '{name}'; {}", suggest::hint(name, &names))))
    }

    fn error(&self, cause: String) -> SpecError {
        SpecError::Parameter { model: self.entry.name, cause }
    }
}
