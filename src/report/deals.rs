//! Simulated deals. They are dealt as they are written, so that any number takes no memory.

use std::io::Write;

use serde::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::Value;

use super::hauls::DealtHauls;
use super::table::{FigureTable, printable};
use super::{Output, ReportError};
use crate::Limits;
use crate::randomiser::{Model, Symbol};

pub(crate) struct DealsReport {
    pub model: Model,
    pub count: u64,
    pub seed: u64,
    pub limits: Limits,
}

impl DealsReport {
    /// Present if a deal can hold several items.
    fn hauls(&self) -> Option<DealtHauls<'_>> {
        self.model.several().map(|hauls| DealtHauls { report: self, hauls })
    }

    /// Each deal with its number.
    fn deals(&self) -> impl Iterator<Item = Result<(u64, Symbol), ReportError>> {
        let deals = (1..=self.count).zip(self.model.deals(self.seed, &self.limits));
        deals.map(|(number, deal)| Ok((number, deal.map_err(|cause| ReportError::Deal { number, cause })?)))
    }

    pub(super) fn write(&self, output: Output, out: &mut dyn Write) -> Result<(), ReportError> {
        if let Some(hauls) = self.hauls() {
            return hauls.write(output, out);
        }
        let spell = |name: &String| match output {
            Output::Json => Value::from(name.as_str()).to_string(),
            Output::Csv => FigureTable::new(1, [name]).csv(),
            _ => printable(name) + "\n",
        };
        let spelt: Vec<String> = self.model.symbols().iter().map(spell).collect();
        match output {
            Output::Json => {
                write!(out, "{{\"model\": {}, \"seed\": {}, \"deals\": [", Value::from(self.model.name()), self.seed)?
            }
            Output::Csv => writeln!(out, "deal,symbol")?,
            Output::Latex => return Err(ReportError::no_latex()),
            Output::Text | Output::Markdown => {}
        }
        let outcome = self.deals().try_for_each(|deal| {
            let (number, symbol) = deal?;
            match output {
                Output::Json if number > 1 => out.write_all(b", ")?,
                Output::Csv => write!(out, "{number},")?,
                _ => {}
            }
            Ok(out.write_all(spelt[symbol].as_bytes())?)
        });
        // The deals before a failure are still good JSON.
        if output == Output::Json {
            out.write_all(b"]}\n")?;
        }
        outcome
    }
}

impl Serialize for DealsReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(hauls) = self.hauls() {
            return hauls.json().map_err(S::Error::custom)?.serialize(serializer);
        }
        let names = self.deals().map(|deal| deal.map(|(_, symbol)| &self.model.symbols()[symbol]));
        let names = names.collect::<Result<Vec<_>, _>>().map_err(S::Error::custom)?;
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("model", self.model.name())?;
        map.serialize_entry("seed", &self.seed)?;
        map.serialize_entry("deals", &names)?;
        map.end()
    }
}
