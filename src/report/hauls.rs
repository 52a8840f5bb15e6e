//! Simulated deals that can hold several items.

use std::collections::BTreeMap;
use std::io::Write;

use serde_json::{Value, json};

use super::table::{FigureTable, printable};
use super::{DealsReport, Output, ReportError};
use crate::randomiser::{Dice, ExploreError, Hauls};

/// Progress is reported, and a run can be cancelled, after each run of this many deals.
const DEALS_BETWEEN_REPORTS: u64 = 1 << 12;

pub(super) struct DealtHauls<'a> {
    pub report: &'a DealsReport,
    pub hauls: &'a Hauls,
}

/// Each item's name with its units, in the model's order.
type NamedUnits<'a> = Vec<(&'a String, u64)>;

/// `fang*2, pelt`, as a log has it.
fn line(contents: &NamedUnits) -> String {
    let stack = |&(name, units): &(&String, u64)| if units > 1 { format!("{name}*{units}") } else { name.clone() };
    if contents.is_empty() { "nothing".into() } else { Vec::from_iter(contents.iter().map(stack)).join(", ") }
}

fn object(contents: &NamedUnits) -> Value {
    contents.iter().copied().collect()
}

impl DealtHauls<'_> {
    /// Each deal with its number.
    fn deals(&self) -> impl Iterator<Item = Result<(u64, NamedUnits<'_>), ReportError>> {
        let DealsReport { model, count, seed, limits } = self.report;
        let (mut game, mut dice) = (self.hauls.new_game(), Dice::new(*seed));
        let mut deal = move |number: u64| -> Result<NamedUnits, ExploreError> {
            if number.is_multiple_of(DEALS_BETWEEN_REPORTS) {
                limits.report("simulating", number, Some(*count))?;
            }
            let mut units = BTreeMap::new();
            game.deal(&mut dice)?.iter().for_each(|&(item, quantity)| *units.entry(item).or_default() += quantity);
            Ok(units.into_iter().map(|(item, units)| (&model.symbols()[item], units)).collect())
        };
        (1..=*count).map(move |number| Ok((number, deal(number).map_err(|cause| ReportError::Deal { number, cause })?)))
    }

    pub fn json(&self) -> Result<Value, ReportError> {
        let (deals, contents): (Vec<_>, Vec<_>) =
            self.deals().map(|deal| deal.map(|(_, own)| (line(&own), object(&own)))).collect::<Result<_, _>>()?;
        Ok(json!({"model": self.report.model.name(), "seed": self.report.seed, "deals": deals, "contents": contents}))
    }

    pub fn write(&self, output: Output, out: &mut dyn Write) -> Result<(), ReportError> {
        match output {
            Output::Json => {
                let DealsReport { model, seed, .. } = self.report;
                write!(out, "{{\"model\": {}, \"seed\": {seed}, \"deals\": [", Value::from(model.name()))?;
                // The same seed deals the same again, so neither list is held in memory.
                let outcome = self.write_list(out, |contents| line(contents).into());
                out.write_all(b"], \"contents\": [")?;
                let again = self.write_list(out, object);
                // The deals before a failure are still good JSON.
                out.write_all(b"]}\n")?;
                outcome.and(again)
            }
            Output::Csv => {
                writeln!(out, "deal,symbol,quantity")?;
                self.deals().try_for_each(|deal| {
                    let (number, contents) = deal?;
                    let rows = contents
                        .iter()
                        .map(|&(name, units)| (&**name, units))
                        .chain(contents.is_empty().then_some(("", 0)));
                    for (name, units) in rows {
                        write!(out, "{}", FigureTable::new(1, [&number.to_string(), name, &units.to_string()]).csv())?;
                    }
                    Ok(())
                })
            }
            Output::Latex => Err(ReportError::no_latex()),
            Output::Text | Output::Markdown => {
                self.deals().try_for_each(|deal| Ok(writeln!(out, "{}", printable(&line(&deal?.1)))?))
            }
        }
    }

    fn write_list(&self, out: &mut dyn Write, entry: fn(&NamedUnits) -> Value) -> Result<(), ReportError> {
        self.deals().try_for_each(|deal| {
            let (number, contents) = deal?;
            Ok(write!(out, "{}{}", if number > 1 { ", " } else { "" }, entry(&contents))?)
        })
    }
}
