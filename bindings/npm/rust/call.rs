//! A function's arguments as a call.

use drought_odds::request::Call;
use drought_odds::settings::{self, Kind, Setting};
use serde_json::{Map, Value};

use crate::spelling::camel_case;

/// `properties` are the settings under their names in JavaScript, with each number as text.
pub fn call(command: String, operands: Vec<String>, properties: Map<String, Value>) -> Result<Call, String> {
    let mut given = Vec::new();
    for (property, value) in properties {
        let is_named =
            |own: &&Setting| [Some(own.name), own.alias].iter().flatten().any(|name| camel_case(name) == property);
        let Some(setting) = settings::of(&command).find(is_named) else {
            let known = settings::of(&command).filter(|own| !own.help.is_empty()).map(|own| camel_case(own.name));
            return Err(format!("{command} has no setting '{property}'; it has {}", Vec::from_iter(known).join(", ")));
        };
        let values = values(setting, &value).map_err(|cause| format!("‹{}› {cause}", setting.name))?;
        given.extend(values.into_iter().map(|value| (setting.name.into(), value.map(Into::into))));
    }
    Ok(Call { command, operands: operands.into_iter().map(Into::into).collect(), settings: given })
}

/// The value of each flag that a property stands for. A switch has none.
fn values(setting: &Setting, value: &Value) -> Result<Vec<Option<String>>, &'static str> {
    let items = match value {
        Value::Null => return Ok(Vec::new()),
        Value::Bool(is_on) if setting.kind == Kind::Switch || setting.may_be_bare => {
            return Ok(Vec::from_iter(is_on.then_some(None)));
        }
        _ if setting.kind == Kind::Switch => return Err("takes true or false"),
        Value::Bool(is_so) if setting.kind == Kind::YesOrNo => vec![if *is_so { "yes" } else { "no" }.into()],
        Value::Array(items) => items.iter().map(listed).collect::<Result<_, _>>()?,
        Value::Object(pairs) => pairs
            .iter()
            .map(|(name, value)| listed(value).map(|text| format!("{name}={text}")))
            .collect::<Result<_, _>>()?,
        one => vec![listed(one)?],
    };
    if items.is_empty() {
        return Err("is empty");
    }
    Ok(if setting.repeats { items.into_iter().map(Some).collect() } else { vec![Some(items.join(","))] })
}

/// One value, or several with commas between.
fn listed(value: &Value) -> Result<String, &'static str> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Bool(_) | Value::Number(_) => Ok(value.to_string()),
        Value::Array(items) => Ok(items.iter().map(listed).collect::<Result<Vec<_>, _>>()?.join(",")),
        Value::Null | Value::Object(_) => Err("holds something that is neither a name nor a number"),
    }
}
