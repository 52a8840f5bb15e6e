//! The best way to play, as advice.

mod runs;
mod text;

use std::ops::Range;

use serde_json::{Map, Value, json};

use super::document::Passage;
use super::number::shortened;
use super::table::FigureTable;
use super::{Page, figures};
use crate::Number;
use crate::decision::{Choices, Play};
use crate::exact::Method;
use crate::odds::{Amount, Level, Measure};
use crate::remedy::Spelling;

/// The states' fractions are rounded once they would have more bits than this in all.
const BITS_IN_TABLE: usize = 4_000_000;

/// What the play is for.
pub(crate) enum Stake {
    Chance {
        to: String,
    },
    Within {
        to: String,
        steps: u64,
    },
    Budget {
        to: String,
        cost: String,
        amount: Amount,
    },
    Cost {
        to: String,
        cost: String,
    },
    /// `call` is the function with its parameters.
    Outcome {
        measure: Measure,
        call: String,
    },
}

/// Where a player stands: one state of a table, or all those in which a function is given the same arguments.
pub(crate) struct Position {
    pub name: String,
    pub states: Vec<usize>,
    /// Places in [`BestPage::actions`].
    pub actions: Range<usize>,
    pub is_best: Vec<bool>,
}

pub(crate) struct BestPage {
    pub source: String,
    /// Of a table, unless every start was asked about.
    pub start: Option<String>,
    pub stake: Stake,
    pub maximises: bool,
    pub choices: Choices,
    pub play: Play,
    pub positions: Vec<Position>,
    pub actions: Vec<String>,
    /// The median, p90 and p99 of the cost, if they are known.
    pub quantiles: Vec<(Level, Option<Number>)>,
    pub in_full: bool,
    pub notes: Vec<String>,
    pub file: Option<String>,
}

impl BestPage {
    fn method(&self) -> Method {
        if self.play.is_exact { Method::Exact } else { Method::Numeric }
    }

    fn is_of_code(&self) -> bool {
        matches!(self.stake, Stake::Outcome { .. })
    }

    fn most_bits(&self) -> usize {
        let actions: usize = self.positions.iter().map(|position| position.actions.len()).sum();
        if self.in_full { usize::MAX } else { (BITS_IN_TABLE / actions.max(1)).max(u128::BITS as usize) }
    }

    fn best_actions<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = &'a String> {
        self.actions[position.actions.clone()].iter().zip(&position.is_best).filter(|own| *own.1).map(|own| own.0)
    }

    /// The most that each action loses in any of the position's states. `None` is infinite.
    fn regrets(&self, position: &Position, most_bits: usize) -> Vec<Option<Number>> {
        let greatest = |place: usize| {
            let each =
                position.states.iter().map(|&state| self.play.regret(self.choices.of(state).start + place, most_bits));
            each.collect::<Option<Vec<_>>>()?.into_iter().max_by_key(Number::wide)
        };
        (0..position.actions.len()).map(greatest).collect()
    }
}

impl Page for BestPage {
    fn json(&self, _: Spelling) -> Value {
        let number = |value: Option<Number>| value.map_or(Value::Null, |value| shortened(&value, self.in_full));
        let (most_bits, mut policy, mut values, mut regret) = (self.most_bits(), Map::new(), Map::new(), Map::new());
        for position in &self.positions {
            policy.insert(position.name.clone(), self.best_actions(position).cloned().collect());
            let (actions, regrets) =
                (self.actions[position.actions.clone()].iter().cloned(), self.regrets(position, most_bits));
            regret.insert(position.name.clone(), actions.zip(regrets.into_iter().map(number)).collect());
            if !self.is_of_code() {
                values.insert(position.name.clone(), number(self.play.value_at(position.states[0], most_bits)));
            }
        }
        let mut object = json!({"method": self.method().to_string(), "value": number(self.play.value())});
        (object["policy"], object["regret"]) = (policy.into(), regret.into());
        if !self.is_of_code() {
            object["value_from"] = values.into();
        }
        if !self.quantiles.is_empty() {
            object["cost"] =
                self.quantiles.iter().map(|(level, own)| (format!("p{level}"), number(own.clone()))).collect();
        }
        object
    }

    fn text(&self, _: Spelling) -> Passage {
        self.advice()
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        if !for_data {
            return self.by_position();
        }
        let of_states = ["value", "value_exact"].into_iter().filter(|_| !self.is_of_code());
        let mut table =
            FigureTable::new(3, ["state", "action", "best", "regret", "regret_exact"].into_iter().chain(of_states));
        let cells = |value: Option<Number>| match value {
            Some(value) => [figures::data(&value), figures::certainty(&value, self.in_full)],
            None => ["inf".into(), String::new()],
        };
        let most_bits = self.most_bits();
        for position in &self.positions {
            let value = cells(self.play.value_at(position.states[0], most_bits));
            let actions = self.actions[position.actions.clone()].iter().zip(&position.is_best);
            for ((action, &is_best), regret) in actions.zip(self.regrets(position, most_bits)) {
                let names = [position.name.clone(), action.clone(), if is_best { "yes" } else { "no" }.into()];
                table.push(names.into_iter().chain(cells(regret)).chain(value.clone()));
            }
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        let has_ties = self.positions.iter().any(|position| self.best_actions(position).nth(1).is_some());
        let notes = [
            self.is_abridged().then_some("‹csv› lists every state, with what each other choice loses."),
            (has_ties && !self.play.is_exact).then_some(
                "Actions that differ by less than the error of floats are listed together; ‹exact› tells them apart.",
            ),
            (has_ties && (self.file.is_some() || !self.quantiles.is_empty()))
                .then_some("Where actions tie, the first is followed."),
        ];
        self.notes.iter().cloned().chain(notes.into_iter().flatten().map(String::from)).collect()
    }

    fn beside_table(&self) -> Option<String> {
        Some(self.worth())
    }

    fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }
}
