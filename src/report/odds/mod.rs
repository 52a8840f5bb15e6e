//! An answer about droughts and waits.

mod droughts;
mod horizon;
pub(super) mod json;
mod overview;
mod rates;
mod tables;
mod value;
pub(super) mod words;

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::table::FigureTable;
use super::{Page, ReportError, time};
use crate::odds::{ClosedForm, Odds};
use crate::remedy::Spelling;
use crate::report::document::Passage;

impl Page for Odds {
    fn json(&self, spelling: Spelling) -> Value {
        json::odds(self, spelling)
    }

    fn text(&self, spelling: Spelling) -> Passage {
        let basis = match self.assumptions.len() {
            0 => String::new(),
            1 => ", on 1 assumption".into(),
            count => format!(", on {count} assumptions"),
        };
        let question = &self.context.question;
        let valued = question.value.as_ref().map_or(String::new(), |values| format!(" · valued by {values}"));
        let title = format!("{}{valued} · {}{basis}", self.context.title, self.method);
        let mut sections = Vec::new();
        if question.rates {
            sections.extend(rates::sections(self));
        }
        if question.is_only_about_rates() {
            return Passage::answer(Some(&title), sections);
        }
        if question.counts_from_now() {
            sections.extend(horizon::sections(self));
            sections.extend(question.is_about_target().then(|| overview::summary(self).into()));
        } else {
            sections.extend(overview::sections(self, spelling));
        }
        if self.context.question.exact {
            sections.push(tables::fractions(self).into());
        }
        Passage::answer(Some(&title), sections)
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        if self.context.question.is_only_about_rates() {
            rates::table(self, for_data)
        } else {
            tables::table(self, for_data)
        }
    }

    fn notes(&self) -> Vec<String> {
        words::notes(self)
    }

    fn leading_notes(&self) -> &[String] {
        &self.context.leading_notes
    }

    fn is_met(&self) -> bool {
        self.confirmed != Some(false)
    }

    fn latex(&self) -> Result<String, ReportError> {
        let asked = time::figures_in_latex(tables::asked(self), self.context.question.exact);
        let Some(forms) = &self.closed_forms else {
            if !asked.is_empty() {
                return Ok(asked);
            }
            let reason = match self.omitted.iter().find(|(figure, _)| *figure == "closed_form") {
                Some((_, reason)) => reason,
                None if self.context.is_solved => "the target is never dealt in the long run",
                None => "the model is simulated",
            };
            return Err(ReportError::Unavailable(format!("there is no closed form: {reason}")));
        };
        Ok(format!("{}\n{}\n{asked}", latex_line("after", &forms.after), latex_line("window", &forms.window)))
    }
}

fn latex_line(name: &str, form: &ClosedForm) -> String {
    format!("\\operatorname{{{name}}}(k) = {}", form.latex)
}

shows_itself!(Odds);

/// The formula in plain text.
impl fmt::Display for ClosedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Serialize for ClosedForm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json::form(self).serialize(serializer)
    }
}
