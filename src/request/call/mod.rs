//! A command as plain data, which is what every front end hands over, and the request that it stands for.

mod commands;
mod given;
mod parts;

use std::path::PathBuf;

use serde::Deserialize;

use super::{Request, RequestError};
use crate::Limits;
use crate::report::Output;
use given::Given;

/// A command with its operands and its [settings](crate::settings), all as they were written.
///
/// The words are paths only because a file's name need not be Unicode.
///
/// ```
/// use drought_odds::request::{Call, run};
/// use drought_odds::input::Memory;
///
/// let call: Call = serde_json::from_str(r#"{"command": "odds", "operands": ["nes"], "settings": [["k", "1"]]}"#)?;
/// let asked = call.invocation()?;
/// assert!(run(&asked.request, &Memory::new(), &asked.limits)?.to_string().contains("96.429%"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Call {
    /// The command's name.
    pub command: String,
    /// Its models, logs or steps.
    #[serde(default)]
    pub operands: Vec<PathBuf>,
    /// Each setting's name, with its value unless it is a switch. A name may come several times.
    #[serde(default)]
    pub settings: Vec<(String, Option<PathBuf>)>,
}

/// What a [`Call`] asks for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Invocation {
    /// Its marks are left unspelt.
    pub request: Request,
    /// The limits that were given, or their defaults.
    pub limits: Limits,
    /// Where the plot is to be saved.
    pub plot: Option<PathBuf>,
    /// Where the report's [file](crate::report::Report::file) is to be saved, or else the report in place of being shown.
    pub output: Option<PathBuf>,
    /// The seed, if one was drawn for a simulation that was given none.
    pub new_seed: Option<u64>,
}

impl Call {
    /// Reads every setting.
    ///
    /// # Errors
    /// A setting that the command doesn't take, that has a bad value, or that would have no effect.
    pub fn invocation(&self) -> Result<Invocation, RequestError> {
        let given = &mut Given::new(self)?;
        let forms =
            [("json", Output::Json), ("csv", Output::Csv), ("markdown", Output::Markdown), ("latex", Output::Latex)];
        let form = forms.into_iter().find(|(name, _)| given.switch(name)).map_or(Output::Text, |(_, form)| form);
        let (limits, plot) = (parts::limits(given)?, parts::plot(given)?);
        let output = given.path("output").filter(|path| path.as_os_str() != "-");
        let is_seeded = given.has("seed");
        let command = commands::read(given, &self.operands, output.as_deref())?;
        given.finish(&format!("in {}", self.command))?;
        let new_seed =
            if let (super::Command::Simulate(asked), false) = (&command, is_seeded) { Some(asked.seed) } else { None };
        let request = Request { output: form, plot: plot.is_some(), ..Request::new(command) };
        Ok(Invocation { request, limits, plot, output, new_seed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::request::{Command, SweepRequest};

    fn read(json: &str) -> Result<Invocation, String> {
        serde_json::from_str::<Call>(json).unwrap().invocation().map_err(|error| error.to_string())
    }

    #[test]
    fn the_defaults_in_the_help_are_those_of_the_library() {
        let Invocation { request, limits, .. } =
            read(r#"{"command": "sweep", "operands": ["prd"], "settings": [["vary", "c=1"]]}"#).unwrap();
        let figures = |limits: &Limits| (limits.states, limits.k, limits.digits, limits.work);
        assert_eq!(figures(&limits), figures(&Limits::default()));
        assert!(matches!(request.command, Command::Sweep(sweep) if sweep.max_cells == SweepRequest::MAX_CELLS));
    }

    #[test]
    fn a_complaint_marks_the_settings_at_fault() {
        let complaint = |command: &str, settings: &str| {
            read(&format!(r#"{{"command": "{command}", "operands": ["nes"], "settings": [{settings}]}}"#)).unwrap_err()
        };
        assert!(complaint("odds", r#"["k", "x"]"#).starts_with("invalid value 'x' for ‹k›: "));
        assert!(complaint("odds", r#"["max-states", "-1"]"#).contains("for ‹max_states›: "));
        assert_eq!(complaint("chain", r#"["float", null], ["exact", null]"#), "‹exact› can't be given with ‹float›");
        assert_eq!(complaint("odds", r#"["game", "5"], ["game", "6"]"#), "‹game› is given twice");
        assert_eq!(complaint("odds", r#"["game", null]"#), "‹game› needs a value");
        assert_eq!(complaint("formula", ""), "formula needs ‹in›");
        assert!(complaint("odds", r#"["gaem", "5"]"#).contains("mean game?"));
        assert!(complaint("odsd", "").contains("mean odds?"));
    }
}
