//! The engine's remedies, as they are typed in JavaScript.

use drought_odds::remedy::Remedy;
use drought_odds::settings::{Kind, SETTINGS};

/// `max_states` is `maxStates`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |joined, word| joined + &word[..1].to_uppercase() + &word[1..])
}

pub fn as_property(remedy: &Remedy) -> String {
    let name = camel_case(remedy.name());
    let is_switch = SETTINGS.iter().any(|setting| setting.name == remedy.name() && setting.kind == Kind::Switch);
    match remedy {
        Remedy::Command { argument, .. } => {
            let function = if name == "export" { "exportChain" } else { &name };
            format!("{function}({})", argument.as_ref().map_or(String::new(), |argument| format!("{argument:?}")))
        }
        _ if is_switch => format!("`{name}: true`"),
        Remedy::Setting { value: Some(value), .. } if value.parse::<u64>().is_ok() => format!("`{name}: {value}`"),
        Remedy::Setting { value: Some(value), .. } => format!("`{name}: {value:?}`"),
        _ => format!("`{name}`"),
    }
}
