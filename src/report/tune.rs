//! The value that meets a goal.

use serde_json::{Value, json};

use super::document::Passage;
use super::figures::{self, short};
use super::odds::words;
use super::table::{FigureTable, printable};
use super::{Page, designs};
use crate::Number;
use crate::design::Tuned;
use crate::exact::parse_number;
use crate::input::suggest;
use crate::odds::Reading;
use crate::remedy::Spelling;

impl Page for Tuned {
    fn json(&self, _: Spelling) -> Value {
        let value = parse_number(&self.value).ok().map(Number::Exact);
        let value = value.map(|value| if self.is_rounded { Number::Numeric(value.wide()) } else { value });
        json!({
            "parameter": self.parameter,
            "value": value.as_ref().map(|value| {
                let mut number = json!(value);
                number["approx"] = value.approx().abs().copysign(if self.value.starts_with('-') { -1.0 } else { 1.0 }).into();
                number
            }),
            "setting": self.value,
            "achieved": designs::reading(&self.achieved, self.in_full),
            "met": self.is_met,
            "in_range": self.is_in_range,
            "others": self.others,
            "conclusion": headline(self),
        })
    }

    fn text(&self, _: Spelling) -> Passage {
        Passage::answer(None, [printable(&headline(self)).into()])
    }

    fn table(&self, _: bool, _: Spelling) -> FigureTable {
        let mut table = FigureTable::new(1, ["parameter", "value", "achieved", "met"]);
        let met = if self.is_met { "yes" } else { "no" };
        table.push([self.parameter.clone(), self.value.clone(), words::datum(&self.achieved), met.into()]);
        table
    }

    fn notes(&self) -> Vec<String> {
        let (name, mut notes) = (&self.parameter, self.notes.clone());
        if self.is_one_of_many {
            notes.push(format!("There are several solutions: a whole stretch of values of {name} meets the goal."));
        }
        if !self.others.is_empty() {
            notes.push(format!(
                "There are several solutions: the goal is also reached near {name} = {}.",
                suggest::list(&self.others)
            ));
        }
        notes
    }

    #[expect(clippy::misnamed_getters, reason = "a solution cut to a decimal misses its goal, and is still an answer")]
    fn is_met(&self) -> bool {
        self.is_in_range
    }
}

shows_itself!(Tuned);

fn headline(tuned: &Tuned) -> String {
    let (figure, goal) = (tuned.goal.figure, &tuned.goal);
    let achieved = match &tuned.achieved {
        Reading::Number(value) => figures::short_fraction(value).unwrap_or_else(|| figures::signed(value, 15)),
        reading => words::reading(figure, reading),
    };
    let found = format!("{} = {} gives {figure} = {achieved}", tuned.parameter, tuned.value);
    let [least, greatest] = tuned.span.map(|end| if end.is_finite() { short(end, 6) } else { "∞".into() });
    match tuned {
        Tuned { is_in_range: false, .. } => {
            format!("The goal {goal} is out of range: here {figure} runs from {least} to {greatest}. At best, {found}.")
        }
        Tuned { is_met: true, .. } if goal.is_equation() => format!("{found}, exactly."),
        Tuned { is_met: true, .. } => format!("{found}, which meets {goal}."),
        Tuned { is_rounded: true, .. } => format!("{found}. No simple fraction meets {goal} exactly."),
        _ => format!("{found}. No value meets {goal} exactly, and this is the nearest."),
    }
}
