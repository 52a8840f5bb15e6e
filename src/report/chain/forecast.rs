//! A chain's forecast, its mixing time and Kemeny's constant.

use serde_json::{Map, Value, json};

use crate::Number;
use crate::report::document::Passage;
use crate::report::figures::{self, short};
use crate::report::number::shortened;
use crate::report::odds::words;
use crate::report::table::{FigureTable, printable};

/// The text has a column for so many states at most: those that are likeliest at some time.
const MOST_COLUMNS: usize = 10;

#[derive(Default)]
pub(crate) struct ForecastReport {
    pub start: String,
    pub names: Vec<String>,
    /// Each number of steps, with the chance of each state.
    pub rows: Vec<(u64, Vec<Number>)>,
    /// The distance that was asked about, and the steps to it if it is ever reached.
    pub mixing: Option<(f64, Option<u64>)>,
    /// With whether every state is in the long run.
    pub kemeny: Option<(Number, bool)>,
    pub in_full: bool,
}

/// Up to `most` states, in their order: those whose greatest chance in the `rows` is highest.
pub(in crate::report) fn likeliest(rows: &[(u64, Vec<Number>)], states: usize, most: usize) -> Vec<usize> {
    let peaks = Vec::from_iter(
        (0..states).map(|state| rows.iter().map(|(_, chances)| chances[state].approx()).fold(0.0, f64::max)),
    );
    let mut states = Vec::from_iter(0..states);
    states.sort_by(|&one, &other| peaks[other].total_cmp(&peaks[one]));
    states.truncate(most);
    states.sort_unstable();
    states
}

impl ForecastReport {
    pub(super) fn is_asked(&self) -> bool {
        !self.rows.is_empty() || self.mixing.is_some() || self.kemeny.is_some()
    }

    pub(super) fn add_json(&self, fields: &mut Map<String, Value>) {
        let number = |value: &Number| shortened(value, true);
        if !self.rows.is_empty() {
            let row = |(steps, chances): &(u64, Vec<Number>)| json!({"steps": steps, "chances": Value::from_iter(chances.iter().map(number))});
            fields.insert("forecast".into(), self.rows.iter().map(row).collect());
        }
        if let Some((_, steps)) = self.mixing {
            fields.entry("mixing").or_insert(json!({}))["steps"] = steps.into();
        }
        fields.extend(self.kemeny.as_ref().map(|(kemeny, _)| ("kemeny".into(), number(kemeny))));
    }

    pub(super) fn sections(&self) -> Vec<Passage> {
        let mut lines = Vec::new();
        if let Some((steps, chances)) = self.rows.last() {
            let best = likeliest(&self.rows[self.rows.len() - 1..], chances.len(), 1)[0];
            lines.push(format!(
                "After {steps} steps from {}, the likeliest state is {}, at {}.",
                self.start,
                self.names[best],
                words::chance(&chances[best])
            ));
        }
        lines.extend(self.mixing.map(|(distance, steps)| match steps {
            Some(steps) => format!(
                "After {steps} steps, the chance of any set of states is within {} of its long run, from every start.",
                short(distance, 6)
            ),
            None => format!(
                "It never comes within {} of its long run, because it goes round in a cycle.",
                short(distance, 6)
            ),
        }));
        lines.extend(self.kemeny.as_ref().map(|(kemeny, is_whole)| {
            let from = if *is_whole { "any state" } else { "any state of the long run" };
            format!(
                "Kemeny's constant is {}: the mean steps from {from} to one that is drawn from the long run.",
                words::amount(kemeny)
            )
        }));
        let mut sections = vec![lines.iter().map(|line| printable(line) + "\n").collect()];
        if !self.rows.is_empty() {
            let most = if self.in_full { usize::MAX } else { MOST_COLUMNS };
            let left_out = (self.names.len() > most)
                .then(|| format!("These are the {most} likeliest of its {} states.\n", self.names.len()));
            sections.push(Passage::from(self.steps(false, most)) + left_out.unwrap_or_default());
        }
        sections
    }

    /// The forecast, or else the other figures.
    pub(super) fn table(&self, for_data: bool) -> FigureTable {
        if !self.rows.is_empty() {
            return self.steps(for_data, usize::MAX);
        }
        let mut table = FigureTable::new(1, ["figure", "value"]);
        self.mixing.iter().for_each(|(_, steps)| {
            table.push(["mixing.steps".into(), steps.map_or("inf".into(), |steps| steps.to_string())])
        });
        self.kemeny.iter().for_each(|(kemeny, _)| {
            table.push(["kemeny".into(), if for_data { figures::data(kemeny) } else { figures::amount(kemeny) }])
        });
        table
    }

    fn steps(&self, for_data: bool, most: usize) -> FigureTable {
        let states = likeliest(&self.rows, self.names.len(), most);
        let mut table =
            FigureTable::new(1, ["steps"].into_iter().chain(states.iter().map(|&state| &*self.names[state])));
        let cell = |chance: &Number| match chance.exact() {
            _ if for_data => figures::data(chance),
            Some(exact) if self.in_full => exact.to_string(),
            _ => figures::chance(chance),
        };
        for (steps, chances) in &self.rows {
            table.push([steps.to_string()].into_iter().chain(states.iter().map(|&state| cell(&chances[state]))));
        }
        table
    }
}
