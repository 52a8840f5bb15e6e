//! Results as text, tables, JSON and plots. No mathematics lives here.

#[macro_use]
mod page;

mod best;
mod chain;
mod check;
mod compare;
mod deals;
mod designs;
mod document;
mod export;
mod figures;
mod fit;
mod formulas;
mod hauls;
mod identify;
mod list;
mod number;
mod odds;
mod outcome;
mod plan;
pub(crate) mod plot;
mod rows;
mod sentences;
mod sweep;
mod table;
mod time;
mod tune;
mod working;

use std::fmt;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

pub(crate) use best::{BestPage, Position, Stake};
pub(crate) use chain::{ChainReport, ForecastReport, LettersReport, TripReport};
pub(crate) use compare::ComparePage;
pub(crate) use deals::DealsReport;
pub use document::Document;
pub(crate) use export::ExportReport;
pub(crate) use fit::{FittedChainPage, FittedParameterPage};
pub(crate) use identify::IdentifyPage;
pub(crate) use list::ListPage;
pub(crate) use page::Page;
pub(crate) use rows::Shown;
pub(crate) use sweep::SweepPage;
pub use table::printable;
pub(crate) use working::Explained;

pub use crate::formats::unguarded;

use crate::randomiser::ExploreError;
use crate::remedy::{Spelling, spell};
use plot::Plot;

/// A form that a report can be written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// Everything, for programs.
    #[default]
    Json,
    /// The answer in words, for people.
    Text,
    /// The main table, with every digit.
    Csv,
    /// The main table, for people.
    Markdown,
    /// The formulas.
    Latex,
}

impl Output {
    pub(crate) fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Markdown)
    }
}

/// A report that could not be written to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReportError {
    /// The writer failed.
    #[error("can't write the results: {0}")]
    Io(#[from] io::Error),
    /// The report has no such form.
    #[error("{0}")]
    Unavailable(String),
    /// A simulation is dealt as it is written, and its rules failed. The deals before that were written.
    #[error("on deal {number}: {cause}")]
    #[non_exhaustive]
    Deal {
        /// The deal, from 1.
        number: u64,
        /// What went wrong.
        cause: ExploreError,
    },
}

impl ReportError {
    fn no_latex() -> Self {
        Self::Unavailable("this command has no formulas to write in LaTeX".into())
    }
}

/// The answer to a [`Request`](crate::request::Request). It displays as text, and serialises as the command's JSON.
pub struct Report {
    pub(crate) body: Body,
    pub(crate) plot: Option<Plot>,
    pub(crate) spelling: Spelling,
}

/// All but a page are streamed, since they can be larger than memory should hold twice.
pub(crate) enum Body {
    Page(Box<dyn Page>),
    Chain(Box<ChainReport>),
    Deals(Box<DealsReport>),
    Export(Box<ExportReport>),
    Explained(Box<Explained>),
}

impl<P: Page + 'static> From<P> for Body {
    fn from(page: P) -> Self {
        Self::Page(Box::new(page))
    }
}

impl Report {
    /// Writes the report. It holds only what the request's own output needs, and JSON needs everything.
    ///
    /// # Errors
    /// Those of `out`, a form that this report lacks, or rules that fail in the middle of a simulation.
    pub fn write(&self, output: Output, out: &mut dyn Write) -> Result<(), ReportError> {
        let page = match &self.body {
            Body::Page(page) => page,
            Body::Chain(chain) => return chain.write(output, out),
            Body::Deals(deals) => return deals.write(output, out),
            Body::Explained(explained) => return explained.write(output, out),
            Body::Export(export) => return export.write(output, out),
        };
        let text = match output {
            Output::Json => return write_json(self, out),
            Output::Text => page.whole_text(self.spelling),
            Output::Csv => page.table(true, self.spelling).csv(),
            Output::Markdown => page.table(false, self.spelling).markdown(),
            Output::Latex => page.latex()?,
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    /// What [`Self::write`] writes.
    ///
    /// # Errors
    /// As [`Self::write`].
    pub fn render(&self, output: Output) -> Result<String, ReportError> {
        let mut bytes = Vec::new();
        self.write(output, &mut bytes)?;
        Ok(String::from_utf8(bytes).expect("every form is text"))
    }

    /// What the text says, in parts.
    ///
    /// # Errors
    /// Rules that fail in the middle of a simulation.
    pub fn document(&self) -> Result<Document, ReportError> {
        let document = match &self.body {
            Body::Page(page) => return Ok(page.document(self.spelling)),
            Body::Explained(explained) => {
                return Ok(Document { working: explained.blocks(), ..explained.report.document()? });
            }
            Body::Chain(chain) => chain.document(),
            Body::Deals(_) | Body::Export(_) => document::Passage::from(self.render(Output::Text)?).document(),
        };
        Ok(Document { notes: self.asides(Output::Text), ..document })
    }

    /// The notes to show beside this form of the report, which has no good place for them.
    pub fn asides(&self, output: Output) -> Vec<String> {
        let notes = match &self.body {
            Body::Page(page) if output.is_table() => page.notes().into_iter().chain(page.beside_table()).collect(),
            Body::Page(_) | Body::Deals(_) => Vec::new(),
            Body::Chain(chain) => chain.asides(output),
            Body::Export(export) => export.notes(),
            Body::Explained(explained) => explained.report.asides(output),
        };
        notes.iter().map(|note| spell(note, self.spelling)).collect()
    }

    /// False if a check was rejected, a requirement failed or a goal is out of range.
    pub fn is_met(&self) -> bool {
        match &self.body {
            Body::Page(page) => page.is_met(),
            Body::Explained(explained) => explained.report.is_met(),
            _ => true,
        }
    }

    /// The plot as SVG, if one was asked for and the command has one.
    pub fn svg(&self) -> Option<String> {
        self.plot.as_ref().map(Plot::svg)
    }

    /// The same plot as data, for a front end that draws its own: `{title, panels}`.
    pub fn plot(&self) -> Option<&(impl Serialize + use<>)> {
        self.plot.as_ref()
    }

    /// The file that was asked for beside the answer, such as the chain that `fit` has estimated.
    pub fn file(&self) -> Option<&str> {
        if let Body::Page(page) = &self.body { page.file() } else { None }
    }

    /// The `.lab` file that goes beside an exported `.tra` file, if it was asked for.
    pub fn labels(&self) -> Option<String> {
        if let Body::Export(export) = &self.body { export.labels() } else { None }
    }
}

/// The text, and then any notes that it has no place for.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        let failure = self.write(Output::Text, &mut bytes).err().map(|error| spell(&error.to_string(), self.spelling));
        f.write_str(&String::from_utf8_lossy(&bytes))?;
        self.asides(Output::Text).iter().chain(&failure).try_for_each(|note| writeln!(f, "{}", printable(note)))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").finish_non_exhaustive()
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.body {
            Body::Page(page) => page.whole_json(self.spelling).serialize(serializer),
            Body::Chain(chain) => chain.serialize(serializer),
            Body::Deals(deals) => deals.serialize(serializer),
            Body::Explained(explained) => explained.serialize(serializer),
            Body::Export(export) => export.serialize(serializer),
        }
    }
}

fn write_json(value: &impl Serialize, out: &mut dyn Write) -> Result<(), ReportError> {
    // A serialiser makes a great many small writes, each a call through `out` if it isn't buffered here.
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer_pretty(&mut out, value).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}
