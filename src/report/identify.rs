//! Models ranked by how likely each makes a log.

use serde_json::{Value, json};

use super::Page;
use super::check::verdict::how_odd;
use super::document::Passage;
use super::odds::words;
use super::table::{FigureTable, printable};
use crate::evidence::Verdict;
use crate::evidence::identify::Identification;
use crate::randomiser::Unit;
use crate::remedy::Spelling;

pub(crate) struct IdentifyPage {
    pub found: Identification,
    /// What was assumed in reading the log.
    pub assumed: Vec<String>,
    /// Whether the user chose the models.
    pub are_named: bool,
    /// What the built-ins and the fitted families leave out.
    pub not_tried: Vec<&'static str>,
    pub unit: Unit,
}

impl Page for IdentifyPage {
    fn json(&self, _: Spelling) -> Value {
        let Self { found, unit, .. } = self;
        let mut object = json!({
            "deals": found.deals,
            "ranking": found.ranking.iter().map(|own| json!({"model": own.model, "log_likelihood": own.log_likelihood, "penalty": own.penalty})).collect::<Value>(),
            "skipped": found.skipped.iter().map(|(model, _)| model.as_str()).collect::<Value>(),
            "contenders": contenders(found),
            "best": found.best.as_ref().map(|check| json!({"verdict": check.verdict.to_string(), "p_value": check.p_value, "strongest": check.strongest})),
            "conclusion": conclusion(found, unit).join(" "),
        });
        if !self.are_named {
            object["not_tried"] = json!(self.not_tried);
        }
        object
    }

    fn text(&self, spelling: Spelling) -> Passage {
        let lines: String = conclusion(&self.found, &self.unit).iter().map(|line| printable(line) + "\n").collect();
        Passage::answer(None, [lines.into(), self.table(false, spelling).into()])
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        let header = if for_data {
            ["model", "log_likelihood", "behind"]
        } else {
            ["model", "log-likelihood", "behind the best"]
        };
        let mut table = FigureTable::new(1, header);
        let shown = |value: f64| if for_data { value.to_string() } else { format!("{value:.1}") };
        for own in &self.found.ranking {
            let cells = own
                .log_likelihood
                .zip(self.found.ranking[0].score())
                .map(|(total, best)| [shown(total), shown((best - total + own.penalty).max(0.0))]);
            table.push([own.model.clone()].into_iter().chain(cells.unwrap_or(["impossible".into(), String::new()])));
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.assumed.clone();
        for (model, reason) in &self.found.skipped {
            let reason = if self.are_named { reason } else { "it is too large to follow" };
            notes.push(format!("Skipped {model}: {reason}. '‹check()›' can still test it."));
        }
        if self.found.ranking.iter().any(|own| own.penalty > 0.0) {
            notes.push(
                "drop, prd and pity were fitted to the log, and are set back by a penalty for each parameter.".into(),
            );
        }
        if !self.not_tried.is_empty() {
            notes.push(format!(
                "Not tried: {}. '‹fit()›' estimates a parameter of any model.",
                self.not_tried.join("; ")
            ));
        }
        notes
    }
}

fn conclusion(found: &Identification, unit: &Unit) -> Vec<String> {
    let (Some(check), deals) = (&found.best, unit.count(found.deals)) else {
        let subject = if found.ranking.is_empty() {
            "No model could be ranked on"
        } else {
            "None of these models can have dealt"
        };
        return vec![format!("{subject} this log of {}.", unit.count(found.deals))];
    };
    let (best, contenders) = (&found.ranking[0].model, contenders(found));
    let opening = match contenders.len() {
        _ if check.verdict != Verdict::Consistent => {
            format!("This log of {deals} fits none of the models that were ranked. The nearest is {best}.")
        }
        1 => format!("The best fit to this log of {deals} is {best}."),
        _ => format!(
            "A log of {deals} can't tell apart {}.",
            words::all_of(&Vec::from_iter(contenders.into_iter().cloned()))
        ),
    };
    let part =
        if check.deals < found.deals { format!(" on its first {}", unit.count(check.deals)) } else { String::new() };
    let odd = how_odd(check.p_value);
    let verdict = match (check.verdict, &check.strongest) {
        (Verdict::Consistent, _) => format!("The log fits {best}{part}: {odd}."),
        (_, Some(evidence)) => format!("{best} is rejected{part}: {odd}. What gives it away: {evidence}."),
        (_, None) => format!("{best} is rejected{part}."),
    };
    vec![opening, verdict]
}

fn contenders(found: &Identification) -> Vec<&String> {
    found.ranking[..found.contenders].iter().map(|own| &own.model).collect()
}
