//! The likeliest value of a parameter, and whether the model then fits.

use serde_json::{Value, json};

use crate::evidence::fit::FittedParameter;
use crate::evidence::{Check, Verdict};
use crate::remedy::Spelling;
use crate::report::Page;
use crate::report::check::verdict::how_odd;
use crate::report::document::Passage;
use crate::report::figures::short;
use crate::report::table::{FigureTable, printable};

pub(crate) struct FittedParameterPage {
    pub model: String,
    pub parameter: String,
    pub fitted: FittedParameter,
    /// Of the model at that value, if there is one.
    pub check: Option<Check>,
}

impl FittedParameterPage {
    fn verdict(&self) -> Verdict {
        self.check.as_ref().map_or(Verdict::Impossible, |check| check.verdict)
    }

    fn judgement(&self) -> String {
        let Some(check) = &self.check else {
            return format!(
                "This log is impossible for {} at every value of {} that was tried.",
                self.model, self.parameter
            );
        };
        let odd = how_odd(check.p_value);
        match (check.verdict, &check.strongest) {
            (Verdict::Consistent, _) => format!("At that value the log fits: {odd}."),
            (_, Some(evidence)) => {
                format!("Even at that value the log doesn't fit: {odd}. What gives it away: {evidence}.")
            }
            (_, None) => "Even at that value the log doesn't fit.".into(),
        }
    }
}

impl Page for FittedParameterPage {
    fn json(&self, _: Spelling) -> Value {
        let (value, log_likelihood) = self.fitted.best.unzip();
        let check = self.check.as_ref();
        json!({
            "method": "estimated", "model": self.model, "parameter": self.parameter, "value": value, "log_likelihood": log_likelihood,
            "verdict": self.verdict().to_string(), "p_value": check.map(|check| check.p_value), "deals": check.map(|check| check.deals),
        })
    }

    fn text(&self, _: Spelling) -> Passage {
        let Some(((value, _), check)) = self.fitted.best.zip(self.check.as_ref()) else {
            return Passage::answer(None, [(printable(&self.judgement()) + "\n").into()]);
        };
        let [best, low, high] = [value.approx, value.low, value.high].map(|value| short(value, 4));
        let lead = match check.verdict {
            Verdict::Consistent => {
                format!("The likeliest {} is {best}, and the log leaves room for {low} to {high}.", self.parameter)
            }
            _ => format!("No value of {} makes {} fit this log. The nearest is {best}.", self.parameter, self.model),
        };
        let title = format!("{} · {} · estimated, with a 95% interval", self.model, check.unit.count(check.deals));
        Passage::answer(Some(&title), [[lead, self.judgement()].map(|line| printable(&line) + "\n").concat().into()])
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        let mut table = FigureTable::new(
            1,
            ["parameter", "value", "low", "high", if for_data { "log_likelihood" } else { "log-likelihood" }],
        );
        if let Some((value, log_likelihood)) = self.fitted.best {
            let cells = [value.approx, value.low, value.high, log_likelihood]
                .map(|own| if for_data { own.to_string() } else { short(own, 5) });
            table.push([self.parameter.clone()].into_iter().chain(cells));
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        self.fitted.notes.iter().chain(self.check.iter().flat_map(|check| &check.caveats)).cloned().collect()
    }

    fn beside_table(&self) -> Option<String> {
        Some(self.judgement())
    }

    fn is_met(&self) -> bool {
        self.verdict() == Verdict::Consistent
    }
}
