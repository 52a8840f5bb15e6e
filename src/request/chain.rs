//! `chain` and `export`.

use dashu_int::UBig;

use super::error::invalid;
use super::letters::add_distributions;
use super::load::load_lettered;
use super::{Answer, Job, LoadOptions, RequestError, load_chain};
use crate::chain::{Analysis, ChainQuery, NamedChain};
use crate::exact::{Approximate, DenseVector};
use crate::formats::Format;
use crate::odds::{Amount, Level};
use crate::randomiser::Unit;
use crate::report::{Body, ChainReport, ExportReport, Output, TripReport};
use crate::{LimitError, Meter};

/// The matrix is shown unasked up to this many states, unless the text has a question to answer.
const SMALL_CHAIN: usize = 10;

/// A table with a row and a column for each state is refused past this many.
const LARGEST_SQUARE: usize = 1_000;

/// The classes and the long run of any finite chain, and arriving somewhere in it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ChainRequest {
    /// A chain file or a model, as [`load_chain`] takes it. A chain file may have letters without values.
    pub source: String,
    /// How to load it.
    pub load: LoadOptions,
    /// A state, a mixture (`A=1/2,B=1/2`) or `all`. The default is the chain's own start.
    pub from: Option<String>,
    /// States or labels to arrive in.
    pub to: Option<String>,
    /// Asks for the distribution after so many steps.
    pub steps: Option<u64>,
    /// Asks for that distribution as formulas in this letter, with the eigenvalues.
    pub steps_letter: Option<String>,
    /// Asks for the distribution after each of these numbers of steps.
    pub forecast: Vec<u64>,
    /// Asks for the steps after which every start is this near its long run, in total variation.
    pub mixing: Option<crate::BigRational>,
    /// Asks for Kemeny's constant.
    pub kemeny: bool,
    /// Asks for the chance of arriving within each number of steps.
    pub within: Vec<u64>,
    /// Asks for the steps needed to be so sure of arriving.
    pub sure: Vec<Level>,
    /// Asks what arriving costs: a column of the list of steps, a reward's name, or PRISM's reward files.
    pub cost: Option<String>,
    /// Asks for the chance of arriving for no more than each of these.
    pub budgets: Vec<Amount>,
    /// Asks for the mean steps until each state is returned to.
    pub returns: bool,
    /// Asks for the transition matrix.
    pub matrix: bool,
    /// Solves in floating point.
    pub float: bool,
    /// Shows every state and every fraction in full, as JSON and CSV always do.
    pub exact: bool,
    /// Shows the working too.
    pub explain: bool,
}

impl ChainRequest {
    /// The classes and the long run.
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        if self.float && self.exact {
            return invalid("‹float› can't be ‹exact›; give only one of them");
        }
        let mut load = self.load.clone();
        load.read.cost.clone_from(&self.cost);
        let (mut chain, lettered) = load_lettered(&self.source, &load, job.files, &job.limits.to_load(self.float))?;
        if lettered.is_some() && (self.cost.is_some() || !self.budgets.is_empty() || job.wants_plot) {
            return invalid("‹cost›, ‹budget› and ‹plot› need numbers; give each letter one with ‹set›");
        }
        if lettered.is_some() && self.asks_to_forecast() {
            return invalid("‹mixing›, ‹kemeny› and a range of ‹steps› need numbers; give each letter one with ‹set›");
        }
        let query = self.query(&chain, job.output)?;
        let (forecast, forecast_plot) = self.outlook(&chain, &query, job)?;
        let (letters, working) = self.in_letters(&chain, lettered.as_ref(), &query, job)?;
        let (trip, plot) =
            if lettered.is_some() { (TripReport::default(), None) } else { self.trip(&chain, &query, job)? };
        chain.notes.extend(trip.notes());
        let read_as = chain.read_as();
        let limits = &job.limits.for_answer(false);
        let analysis = match &lettered {
            Some(own) => Ok(own
                .analysis(chain, query, self.exact, &mut Meter::new(job.limits))
                .map_err(|cause| self.too_long(cause))?),
            None if self.float => Analysis::new::<Approximate>(chain, query, limits),
            None => Analysis::new::<UBig>(chain, query, limits),
        };
        let mut analysis = analysis.map_err(|cause| RequestError::Chain {
            chain: self.source.clone(),
            floats_may_help: !self.float && matches!(cause, LimitError::Digits(_) | LimitError::Work(_)),
            cause,
        })?;
        add_distributions(&mut analysis, &letters);
        let unit = self.load.unit()?.unwrap_or_else(|| Unit::of("step"));
        let report = ChainReport {
            source: self.source.clone(),
            read_as,
            analysis,
            trip,
            forecast,
            letters,
            unit,
            spelling: job.spelling,
        };
        Ok((job.explained(Body::Chain(report.into()), working), forecast_plot.or(plot)))
    }

    fn query(&self, named: &NamedChain, output: Output) -> Result<ChainQuery, RequestError> {
        let size = named.chain().len();
        let from_all = self.from.as_deref().is_some_and(|from| named.states().is_all(from));
        let from = self.from.as_deref().filter(|_| !from_all);
        let start = from.map(|from| named.states().distribution(from)).transpose();
        let start = start.map_err(|cause| RequestError::in_setting("‹from›", cause))?;
        let to = self.to.as_ref().map(|to| named.states().select(to)).transpose();
        let to = to.map_err(|cause| RequestError::in_setting("‹to›", cause))?;
        if size > LARGEST_SQUARE && (self.matrix || from_all && (to.is_none() || self.steps.is_some())) {
            let cure = if self.matrix {
                "‹export()› lists its steps"
            } else {
                "‹from=all› can still take ‹to› alone"
            };
            let cause = format!("a table of {size} by {size} is past the limit of {LARGEST_SQUARE}; {cure}");
            return invalid(cause);
        }
        let is_question = self.from.is_some()
            || to.is_some()
            || self.steps.is_some()
            || self.steps_letter.is_some()
            || self.returns
            || self.asks_to_forecast();
        Ok(ChainQuery {
            start: start.unwrap_or_else(|| DenseVector::unit(size, named.start())),
            start_name: from.map_or_else(|| named.names()[named.start()].clone(), str::to_owned),
            from_all,
            to,
            to_name: self.to.clone().unwrap_or_default(),
            steps: self.steps,
            steps_letter: self.steps_letter.clone(),
            returns: self.returns,
            matrix: self.matrix || size <= SMALL_CHAIN && (output == Output::Json || !is_question),
            tabulates_matrix: self.matrix,
            in_full: self.exact || matches!(output, Output::Json | Output::Csv),
        })
    }
}

/// A model's chain in a format for other programs. The report's text is the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportRequest {
    /// A chain file or a model, as [`load_chain`] takes it.
    pub model: String,
    /// How to load it.
    pub load: LoadOptions,
    /// What to write.
    pub format: Format,
    /// Whether a `.tra` file gets its [labels](crate::report::Report::labels).
    pub with_labels: bool,
}

impl ExportRequest {
    /// The one file, without labels.
    pub fn new(model: impl Into<String>, format: Format) -> Self {
        Self { model: model.into(), load: LoadOptions::default(), format, with_labels: false }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let chain = load_chain(&self.model, &self.load, job.files, job.limits)?;
        let has_labels = self.with_labels && self.format == Format::Tra;
        Ok((Body::Export(ExportReport { chain, format: self.format, has_labels, spelling: job.spelling }.into()), None))
    }
}
