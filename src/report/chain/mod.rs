//! A solved chain. Its notes stand apart from its text, which may be long.

pub(super) mod forecast;
mod json;
mod letters;
mod tables;
mod text;
mod trip;

use std::io::Write;

pub(crate) use forecast::ForecastReport;
pub(crate) use letters::LettersReport;
pub(crate) use trip::TripReport;

use super::table::FigureTable;
use super::{Document, Output, ReportError, figures, write_json};
use crate::Number;
use crate::chain::Analysis;
use crate::exact::{Method, Spelt};
use crate::odds::{Count, Reading};
use crate::randomiser::Unit;
use crate::remedy::Spelling;

pub(crate) struct ChainReport {
    /// What the user calls the chain.
    pub source: String,
    /// How its file was read.
    pub read_as: Option<String>,
    pub analysis: Analysis,
    pub trip: TripReport,
    pub forecast: ForecastReport,
    pub letters: LettersReport,
    pub unit: Unit,
    pub spelling: Spelling,
}

impl ChainReport {
    pub(super) fn write(&self, output: Output, out: &mut dyn Write) -> Result<(), ReportError> {
        let text = match output {
            Output::Json => return write_json(self, out),
            Output::Text => text::page(self).text(),
            Output::Csv => self.table(true).csv(),
            Output::Markdown => self.table(false).markdown(),
            Output::Latex if self.forecast.is_asked() => {
                return Err(ReportError::Unavailable("a forecast, ‹mixing› and ‹kemeny› have no LaTeX form".into()));
            }
            Output::Latex => letters::latex(self) + &self.trip.latex(),
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    /// A row for each state, or for each figure if a time or a cost was asked for.
    fn table(&self, for_data: bool) -> FigureTable {
        if self.forecast.is_asked() {
            return self.forecast.table(for_data);
        }
        let of_states = || tables::asked(&self.analysis).into_iter();
        if self.trip.is_asked() {
            let reading = |figure: Option<&Spelt>| {
                let exact =
                    figure.and_then(|figure| figure.exact.as_ref()?.to_string().parse().ok()).map(Number::Exact);
                exact.or(figure.map(Spelt::number)).map_or(Reading::Count(Count::Unbounded), Reading::Number)
            };
            return self
                .trip
                .table(of_states().map(|(name, is_chance, own)| (name, is_chance, reading(own))).collect(), for_data);
        }
        if self.letters.within.is_empty() {
            return if for_data { tables::data(&self.analysis) } else { tables::readable(&self.analysis, usize::MAX) };
        }
        let mut table = FigureTable::new(1, ["figure", "value"]);
        for (steps, chance) in &self.letters.within {
            table.push([format!("time.within({steps})"), if for_data { &chance.python } else { &chance.text }.clone()]);
        }
        for (name, _, figure) in of_states() {
            table.push([name, figure.map_or("inf".into(), if for_data { Spelt::data } else { Spelt::text })]);
        }
        table
    }

    pub(super) fn document(&self) -> Document {
        text::page(self).document()
    }

    pub(super) fn asides(&self, output: Output) -> Vec<String> {
        let is_unlabelled = self.analysis.method == Method::Numeric && output.is_table();
        let label = is_unlabelled.then(|| "these figures are numeric, not exact".to_owned());
        let read_as = self.read_as.clone().filter(|_| output.is_table());
        let caveats = if output.is_table() { self.letters.caveats() } else { Vec::new() };
        read_as.into_iter().chain(label).chain(caveats).chain(self.analysis.notes.iter().cloned()).collect()
    }
}

impl Spelt {
    /// `51/110 ≈ 0.463636`, or the decimal alone if the fraction is long or unknown.
    pub(super) fn text(&self) -> String {
        match &self.exact {
            Some(digits) if !digits.is_whole() => format!("{digits} ≈ {}", self.decimal()),
            _ => self.brief(),
        }
    }

    /// The fraction or the decimal, but not both.
    pub(super) fn brief(&self) -> String {
        match (&self.exact, self.method) {
            (Some(digits), _) => digits.to_string(),
            (None, Method::Exact) => format!("≈ {}", self.decimal()),
            (None, _) => self.decimal(),
        }
    }

    /// A chance just short of 1 gets the digits that show it.
    fn decimal(&self) -> String {
        let error = self.number().error().unwrap_or(crate::exact::WideFloat::ZERO);
        let short = figures::supported(self.value, error, 6);
        if short == "1" { figures::supported(self.value, error, 15) } else { short }
    }

    /// Every digit of a double, for a spreadsheet. A formula is in Python.
    pub(super) fn data(&self) -> String {
        self.formula.as_ref().map_or_else(|| figures::data(&self.number()), |formula| formula.python.clone())
    }
}
