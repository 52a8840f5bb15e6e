//! Judged claims as text, a table and JSON.

use std::cmp::Ordering;

use serde_json::{Value, json};

use super::verdict::{self, how_often};
use super::{cells, test};
use crate::evidence::Verdict;
use crate::evidence::claim::{Claims, Judged};
use crate::remedy::{Spelling, spell};
use crate::report::Page;
use crate::report::document::Passage;
use crate::report::figures::short;
use crate::report::odds::words;
use crate::report::table::{FigureTable, printable};

impl Page for Claims {
    fn json(&self, _: Spelling) -> Value {
        let one = |judged: &Judged| {
            let mut object = test(&judged.comparison);
            object["figure"] = judged.figure.as_str().into();
            object["interval"] = json!(judged.interval);
            object["p_value"] = judged.p_value.into();
            object["difference"] = judged.difference.into();
            object["deals_to_matter"] = judged.deals_to_matter.map(f64::ceil).into();
            object
        };
        json!({
            "model": self.model,
            "target": self.target,
            "verdict": self.verdict.to_string(),
            "judged": self.p_value.is_some() || self.verdict == Verdict::Impossible,
            "deals": self.deals,
            "trials": self.trials,
            "p_value": self.p_value,
            "impossible_at": null,
            "claims": self.singly.iter().map(one).collect::<Value>(),
            "together": self.together.iter().map(one).collect::<Value>(),
        })
    }

    fn text(&self, spelling: Spelling) -> Passage {
        let counted = if self.target.is_empty() { String::new() } else { format!(", counted in {}", self.unit.many) };
        let runs = self.deals.map_or(String::new(), |deals| format!(" · runs of {}", self.unit.count(deals)));
        let runs = self.trials.map_or(runs, |trials| format!(" · runs of {trials} games{counted}"));
        let test = in_figures(self).map_or(String::new(), |test| format!(" · {test}"));
        let title = format!("{}{}{runs}{test}", self.model, words::waiting_for(&self.target));
        let lines = [verdict(self)].into_iter().chain(reason(self));
        let lines = lines.map(|line| printable(&spell(&line, spelling)) + "\n");
        Passage::answer(Some(&title), [lines.collect(), self.table(false, spelling).into()])
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        let deals = self.deals.or(self.trials);
        let last = if deals.is_some() {
            &["standard error", "z", "p alone"][..]
        } else {
            &["difference", if self.target.is_empty() { "games to matter" } else { "deals to matter" }]
        };
        let header = ["figure", "claimed", "expected"]
            .iter()
            .chain(last)
            .map(|name| if for_data { name.replace(' ', "_") } else { (*name).into() });
        let mut table = FigureTable::new(1, header);
        let shown = |value: Option<f64>, digits| match (value, for_data) {
            (Some(value), true) => value.to_string(),
            (Some(value), false) => short(value, digits),
            (None, _) => (if for_data { "" } else { "-" }).into(),
        };
        for judged in self.singly.iter().chain(&self.together) {
            let [claimed, expected, error, z] = cells(&judged.comparison, for_data);
            let rest = match deals {
                Some(_) => vec![error, z, shown(judged.p_value, 2)],
                None => vec![shown(Some(judged.difference), 3), shown(judged.deals_to_matter.map(f64::ceil), 2)],
            };
            let claimed = judged
                .interval
                .filter(|_| !for_data)
                .map_or(claimed, |[low, high]| format!("{} to {}", short(low, 12), short(high, 12)));
            table.push([judged.figure.clone(), claimed, expected].into_iter().chain(rest));
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    fn beside_table(&self) -> Option<String> {
        Some(verdict(self) + &in_figures(self).map_or(String::new(), |test| format!(" It is {test}.")))
    }

    fn is_met(&self) -> bool {
        self.verdict == Verdict::Consistent
    }
}

fn in_figures(claims: &Claims) -> Option<String> {
    let p_value = claims.p_value.filter(|_| claims.verdict != Verdict::Impossible)?;
    Some(verdict::in_figures(claims.verdict, p_value, claims.alpha))
}

fn verdict(claims: &Claims) -> String {
    let (model, is_one) = (&claims.model, claims.singly.len() == 1);
    let (subject, fits) = match (is_one, claims.verdict == Verdict::Consistent) {
        (true, true) => ("This figure", "fits"),
        (true, false) => ("This figure", "doesn't fit"),
        (false, true) => ("These figures", "fit"),
        (false, false) => ("These figures", "don't fit"),
    };
    match (claims.longest_possible, claims.p_value) {
        (Some(longest), _) if claims.verdict == Verdict::Impossible => {
            format!("This is impossible for {model}: its longest gap is {longest}.")
        }
        _ if claims.verdict == Verdict::Impossible => {
            format!("This is impossible for {model}: no run of it gives such a figure.")
        }
        (_, Some(p_value)) => {
            format!("{subject} {fits} {model}. A true run would be this far off {}.", how_often(p_value),)
        }
        (_, None) => format!(
            "Not judged: whether a difference matters depends on how many {} were run. Give that with {}.",
            claims.unit.many,
            if claims.target.is_empty() { "‹trials›" } else { "‹deals›" }
        ),
    }
}

/// The claim that is furthest off, or how far off the first could be and still pass.
fn reason(claims: &Claims) -> Option<String> {
    let judged = claims.together.iter().chain(&claims.singly);
    if claims.verdict == Verdict::Consistent {
        let (first, error) = judged.filter_map(|own| Some((own, own.comparison.standard_error?))).next()?;
        let rounding = first.interval.map_or(0.0, |[low, high]| (high - low) / 2.0);
        let reach = short(error * claims.z_limit() + rounding, 2);
        return (error > 0.0).then(|| {
            format!("A small fault could still hide: {} could be off by about {reach} and pass.", first.figure)
        });
    }
    let worst = judged
        .filter(|own| own.p_value.is_some())
        .min_by(|one, other| one.p_value.partial_cmp(&other.p_value).unwrap_or(Ordering::Equal))?;
    let [claimed, expected, ..] = cells(&worst.comparison, false);
    Some(format!("What gives it away: {} is given as {claimed}, where the rules give {expected}.", worst.figure))
}
