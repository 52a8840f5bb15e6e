//! One call for every command: a plain request in, and a [`Report`] out.
//!
//! The command line is a thin layer over this, and any other front end can be too.
//!
//! # Ask what the command line asks
//!
//! ```
//! use drought_odds::Limits;
//! use drought_odds::input::Memory;
//! use drought_odds::report::Output;
//! use drought_odds::request::{ChainRequest, Request, run};
//!
//! let files = Memory::new().with("weather.csv", ",Sun,Rain\nSun,0.9,0.1\nRain,0.5,0.5");
//! let mut chain = ChainRequest::new("weather.csv");
//! chain.to = Some("Rain".into());
//!
//! let report = run(&Request::new(chain), &files, &Limits::default())?;
//! assert_eq!(serde_json::to_value(&report)?["reach"]["mean_steps"]["exact"], "10");
//! assert!(report.render(Output::Text)?.contains("Arriving in Rain from Sun"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best;
mod call;
mod chain;
mod check;
#[cfg(feature = "vm")]
mod confirm;
mod designs;
mod error;
mod fit;
mod forecast;
mod formula;
mod haul_logs;
mod identify;
mod letters;
mod load;
mod logs;
mod model;
mod odds;
mod outcome;
mod plan;
mod trip;

pub use best::BestRequest;
pub use call::{Call, Invocation};
pub use chain::{ChainRequest, ExportRequest};
pub use check::CheckRequest;
pub use designs::{CompareRequest, SweepRequest, TuneRequest};
pub use error::RequestError;
pub use fit::FitRequest;
pub use formula::FormulaRequest;
pub use identify::IdentifyRequest;
pub use load::{LoadError, LoadOptions, input_files, load_chain, load_model};
pub use logs::LogOptions;
pub use model::{ListRequest, SimulateRequest};
pub use odds::OddsRequest;
pub use outcome::OutcomeRequest;
pub use plan::PlanRequest;

use crate::Limits;
use crate::chain::Working;
use crate::input::Files;
use crate::remedy::{Remedy, Spelling};
use crate::report::plot::Plot;
use crate::report::{Body, Explained, Output, Report};

/// A command, and how its report will be shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// What to do.
    pub command: Command,
    /// The form that the report is for. What that form doesn't show is not worked out. The default, JSON, shows all.
    pub output: Output,
    /// Whether to draw a plot too.
    pub plot: bool,
    /// How the report's notes name a setting.
    pub spelling: Spelling,
}

impl Request {
    /// A request for everything but a plot.
    pub fn new(command: impl Into<Command>) -> Self {
        Self { command: command.into(), output: Output::default(), plot: false, spelling: Remedy::to_string }
    }
}

macro_rules! commands {
    ($($(#[$doc:meta])* $name:ident($request:ty),)*) => {
        /// What can be asked.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub enum Command {
            $($(#[$doc])* $name(Box<$request>),)*
        }

        $(impl From<$request> for Command {
            fn from(request: $request) -> Self {
                Self::$name(Box::new(request))
            }
        })*

        impl Command {
            fn run(&self, job: &Job) -> Result<Answer, RequestError> {
                match self {
                    $(Self::$name(request) => request.run(job),)*
                }
            }
        }
    };
}

commands! {
    /// Drought odds, waits and closed forms.
    Odds(OddsRequest),
    /// The same figures as formulas in a parameter.
    Formula(FormulaRequest),
    /// The distribution of what a whole game returns.
    Outcome(OutcomeRequest),
    /// Several waits, one after another.
    Plan(PlanRequest),
    /// The built-in randomisers.
    List(ListRequest),
    /// Deals from a randomiser.
    Simulate(SimulateRequest),
    /// The classes, long run and arrivals of a chain.
    Chain(ChainRequest),
    /// The best way to play.
Best(BestRequest),
/// A model's chain, for other programs.
    Export(ExportRequest),
    /// A log or printed figures, against a model.
    Check(CheckRequest),
    /// The model that dealt a log.
    Identify(IdentifyRequest),
    /// A chain or a parameter, estimated from a log.
Fit(FitRequest),
/// Randomisers side by side.
    Compare(CompareRequest),
    /// One randomiser over ranges of its parameters.
    Sweep(SweepRequest),
    /// The parameter that meets a goal.
    Tune(TuneRequest),
}

/// What every command is given beside its own request.
struct Job<'a> {
    files: &'a dyn Files,
    limits: &'a Limits,
    output: Output,
    wants_plot: bool,
    spelling: Spelling,
}

impl Job<'_> {
    /// `body`, and after it the `working` if there is any.
    fn explained(&self, body: Body, working: Option<Working>) -> Body {
        let Some(working) = working else { return body };
        Body::Explained(Explained { report: Report { body, plot: None, spelling: self.spelling }, working }.into())
    }
}

type Answer = (Body, Option<Plot>);

/// Does what `request` asks, reading only from `files`.
///
/// # Errors
/// Bad input, a limit, or a cancellation. The message names the cause and the place, and marks its
/// [remedies](crate::remedy).
pub fn run(request: &Request, files: &dyn Files, limits: &Limits) -> Result<Report, RequestError> {
    let Request { command, output, plot, spelling } = request;
    let (body, plot) = limits.over_parts(std::convert::identity, |limits| {
        command.run(&Job { files, limits, output: *output, wants_plot: *plot, spelling: *spelling })
    })?;
    Ok(Report { body, plot, spelling: *spelling })
}
