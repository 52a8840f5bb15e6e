//! A plan's total, and a row for each milestone.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::document::Passage;
use super::odds::words;
use super::sentences::{self, Goal};
use super::table::FigureTable;
use super::{Page, figures, time};
use crate::exact::Method;
use crate::odds::{Milestone, Part, PlanOdds, PlanStep, Reading};
use crate::remedy::Spelling;

/// The text's table has no more columns of chances than this.
const MOST_CHANCES: usize = 4;

/// A longer plan's steps are not named in its first sentence.
const MOST_STEPS_TOLD: usize = 3;

impl PlanOdds {
    /// The step that a milestone is in, from 0, and its hits there.
    pub(super) fn place(&self, milestone: &Milestone) -> (usize, u64) {
        let step = milestone.hits.iter().rposition(|&hits| hits > 0).unwrap_or(0);
        (step, milestone.hits[step])
    }

    /// `weapon 1`, with the step's number before it if two steps wait for the same thing.
    pub(super) fn label(&self, milestone: &Milestone) -> String {
        let name = |step: &PlanStep| match step.prize {
            Some(prize) if step.target == ["featured"] => prize.into(),
            _ => words::called(&step.target, step.prize),
        };
        let (names, (step, hits)) = (IndexSet::<String>::from_iter(self.steps.iter().map(name)), self.place(milestone));
        let number = if names.len() < self.steps.len() { format!("step {}: ", step + 1) } else { String::new() };
        format!("{number}{} #{hits}", name(&self.steps[step]))
    }

    fn parts(&self, most_chances: usize) -> impl Iterator<Item = Part> + Clone {
        let within = self.deadlines.within.iter().filter(move |_| self.deadlines.within.len() <= most_chances);
        let asked = within.map(|&deals| Part::By(deals)).chain(self.deadlines.sure.iter().map(|&own| Part::Sure(own)));
        asked.chain([Part::Mean, Part::Variance, Part::P50, Part::P90, Part::P99, Part::Max])
    }

    fn readable(&self, most_chances: usize) -> FigureTable {
        let parts = self.parts(most_chances).filter(|part| *part != Part::Variance);
        let heading = |part| match part {
            Part::By(deals) => format!("within {deals}"),
            Part::Sure(level) => format!("{level}% sure"),
            Part::Mean => "average".into(),
            Part::P50 => "half".into(),
            Part::P90 => "9 in 10".into(),
            Part::P99 => "99 in 100".into(),
            _ => "worst".into(),
        };
        let mut table =
            FigureTable::new(1, [format!("{} for", self.unit.many)].into_iter().chain(parts.clone().map(heading)));
        for milestone in &self.milestones {
            let cells = parts.clone().map(|part| words::shown(&part.read(&milestone.time), part.is_chance()));
            table.push([self.label(milestone)].into_iter().chain(cells));
        }
        table
    }

    fn data(&self) -> FigureTable {
        let parts = self.parts(usize::MAX);
        let estimates = parts.clone().filter(|_| self.method == Method::Simulated);
        let header =
            ["step", "model", "hits"].map(String::from).into_iter().chain(parts.clone().map(|part| part.to_string()));
        let mut table = FigureTable::new(
            2,
            header.chain(["method".into()]).chain(estimates.clone().map(|part| format!("{part}_exact"))),
        );
        for milestone in &self.milestones {
            let (step, hits) = self.place(milestone);
            let first = [(step + 1).to_string(), self.steps[step].model.clone(), hits.to_string()];
            let cells = parts.clone().map(|part| words::datum(&part.read(&milestone.time)));
            let intervals = estimates.clone().map(|part| words::certainty(&part.read(&milestone.time), false));
            table.push(first.into_iter().chain(cells).chain([self.method.to_string()]).chain(intervals));
        }
        table
    }
}

impl Page for PlanOdds {
    fn json(&self, _: Spelling) -> Value {
        let steps = self.steps.iter().map(|step| {
            let mut object = json!({"model": step.model, "target": step.target, "hits": step.hits});
            if let Some(spark) = step.spark {
                object["spark"] = spark.into();
            }
            object
        });
        let time = |deals| time::json(json!({}), deals, self.in_full);
        let milestones = self.milestones.iter().map(|row| json!({"hits": row.hits, "time": time(&row.time)}));
        json!({
            "method": self.method,
            "steps": steps.collect::<Value>(),
            "total": time(&self.total),
            "milestones": milestones.collect::<Value>(),
        })
    }

    fn text(&self, _: Spelling) -> Passage {
        let wanted = Vec::from_iter(self.steps.iter().map(|step| words::copies(&step.target, step.prize, step.hits)));
        let goal = match wanted.len() {
            ..=MOST_STEPS_TOLD => Goal::get(&wanted.join(" and then ")),
            count => Goal::new(["finishing", "finish"], &format!("all {count} steps")),
        };
        let source = |step: &PlanStep| {
            let spark = step.spark.map(|deals| format!(" (one given every {})", self.unit.count(deals)));
            format!("{}{}", step.model, spark.unwrap_or_default())
        };
        let title = format!("{} · {}", Vec::from_iter(self.steps.iter().map(source)).join(", then "), self.method);
        let table = (self.milestones.len() > 1).then(|| self.readable(MOST_CHANCES).into());
        let total = sentences::about(&self.total, &goal, &self.unit, None);
        let mut text = Passage::answer(Some(&title), [total].into_iter().chain(table));
        if self.in_full {
            text += "\n";
            for part in Part::all(&self.deadlines) {
                if let Reading::Number(value) = part.read(&self.total) {
                    text += format!("{part} = {}\n", figures::certainty(&value, true));
                }
            }
        }
        text
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        if for_data { self.data() } else { self.readable(usize::MAX) }
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    fn leading_notes(&self) -> &[String] {
        &self.leading_notes
    }

    fn beside_table(&self) -> Option<String> {
        (self.method == Method::Numeric).then(|| "these figures are numeric, not exact".into())
    }
}

shows_itself!(PlanOdds);
