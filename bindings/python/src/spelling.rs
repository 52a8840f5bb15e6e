//! The engine's remedies, as they are typed in Python.

use drought_odds::remedy::{Remedy, spell};
use drought_odds::settings::{Kind, SETTINGS};

pub fn as_keyword(remedy: &Remedy) -> String {
    let name = remedy.name();
    match remedy {
        Remedy::Command { argument: Some(argument), .. } => format!("{name}({argument:?})"),
        Remedy::Command { .. } => format!("{name}()"),
        _ if ["csv", "json", "latex", "markdown"].contains(&name) => format!(".to_{name}()"),
        _ if SETTINGS.iter().any(|setting| setting.name == name && setting.kind == Kind::Switch) => {
            format!("{name}=True")
        }
        _ => {
            let escape = if ["from", "in", "with"].contains(&name) { "_" } else { "" };
            let value = match remedy {
                Remedy::Setting { value: Some(value), .. } if value.parse::<u64>().is_ok() => value.clone(),
                Remedy::Setting { value: Some(value), .. } => format!("{value:?}"),
                _ => String::new(),
            };
            format!("{name}{escape}={value}")
        }
    }
}

pub fn in_keywords(message: &str) -> String {
    spell(message, as_keyword)
}
