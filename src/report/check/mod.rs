//! A checked log as text, a table and JSON.

mod claims;
pub(super) mod verdict;

use serde_json::{Value, json};

use crate::evidence::{Check, Comparison, Impossible, Verdict};
use crate::remedy::Spelling;
use crate::report::Page;
use crate::report::document::Passage;
use crate::report::figures::{self, short};
use crate::report::number::shortened;
use crate::report::odds::words;
use crate::report::table::{FigureTable, printable};

impl Page for Check {
    fn json(&self, _: Spelling) -> Value {
        let droughts = self
            .droughts
            .iter()
            .map(|row| json!({"k": row.k, "after": row.after.as_ref().map(test), "window": test(&row.window)}));
        let (gaps, impossible) = (&self.gaps, self.impossible.as_ref());
        let mut object = json!({
            "model": self.model,
            "target": self.target,
            "method": self.method.to_string(),
            "verdict": self.verdict.to_string(),
            "deals": self.deals,
            "games": self.games,
            "p_value": self.p_value,
            "impossible_at": impossible.map(|impossible| impossible.position),
            "impossible": impossible.map(|Impossible { game, position_in_game, symbol, possible, place, .. }| {
                json!({"game": game, "deal": position_in_game, "symbol": symbol, "possible": possible, "place": place})
            }),
            "strongest": self.strongest,
            "possible_rates": self.possible_rates,
            "rate": test(&self.rate),
            "mean": self.mean_gap.as_ref().map(test),
            "gap": {"count": gaps.count, "mean": gaps.mean, "p95": gaps.p95, "p99": gaps.p99, "max": gaps.max},
            "drought": droughts.collect::<Value>(),
        });
        for (name, count) in &self.counts {
            object["counts"][name] = test(count);
        }
        object
    }

    fn text(&self, spelling: Spelling) -> Passage {
        let games = if self.games > 1 { format!(" in {} games", self.games) } else { String::new() };
        let test = in_figures(self).map_or(String::new(), |test| format!(" · {test}"));
        let title = format!("{} · {}{games}{test} · {}", self.model, self.unit.count(self.deals), self.method);
        let lines = [verdict::headline(self)].into_iter().chain(verdict::reasons(self));
        let mut figures = Passage::from(match self.counts.is_empty() {
            true => format!("The log beside the rules, for {}:\n", words::any_of(&self.target)),
            false => "The counts beside the rules:\n".into(),
        });
        figures += self.table(false, spelling);
        if let Some(((p95, p99), max)) = self.gaps.p95.zip(self.gaps.p99).zip(self.gaps.max) {
            let count = self.gaps.count;
            figures += format!(
                "Gaps seen: {count}. The longest is {max}; 95 in 100 are at most {p95}; 99 in 100 at most {p99}.\n"
            );
        }
        Passage::answer(Some(&title), [lines.map(|line| printable(&line) + "\n").collect(), figures])
    }

    fn table(&self, for_data: bool, _: Spelling) -> FigureTable {
        let mut table = FigureTable::new(
            1,
            ["figure", "observed", "expected", if for_data { "standard_error" } else { "standard error" }, "z"],
        );
        for (name, comparison) in rows(self) {
            table.push([name].into_iter().chain(cells(comparison, for_data)));
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        [&self.notes[..], &self.caveats].concat()
    }

    fn beside_table(&self) -> Option<String> {
        Some(verdict::headline(self) + &in_figures(self).map_or(String::new(), |test| format!(" It is {test}.")))
    }

    fn is_met(&self) -> bool {
        self.verdict == Verdict::Consistent
    }
}

shows_itself!(Check);

fn in_figures(check: &Check) -> Option<String> {
    (check.verdict != Verdict::Impossible).then(|| verdict::in_figures(check.verdict, check.p_value, check.alpha))
}

fn rows(check: &Check) -> Vec<(String, &Comparison)> {
    if !check.counts.is_empty() {
        return check.counts.iter().map(|(name, count)| (name.clone(), count)).collect();
    }
    let mut rows = vec![("rate".to_owned(), &check.rate)];
    rows.extend(check.mean_gap.iter().map(|mean| ("mean".into(), mean)));
    for drought in &check.droughts {
        rows.extend(drought.after.iter().map(|after| (format!("after({})", drought.k), after)));
        rows.push((format!("window({})", drought.k), &drought.window));
    }
    rows
}

/// The observed value, the expected one, the standard error and z.
fn cells(comparison: &Comparison, for_data: bool) -> [String; 4] {
    let Comparison { observed, expected, standard_error, z } = comparison;
    if for_data {
        let plain = |value: &Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
        return [plain(observed), figures::data(expected), plain(standard_error), plain(z)];
    }
    let or_dash = |text: Option<String>| text.unwrap_or("-".into());
    let (observed, error) = (observed.map(|value| short(value, 6)), standard_error.map(|error| short(error, 3)));
    [
        or_dash(observed),
        figures::amount(expected),
        or_dash(error),
        or_dash(z.map(|z| format!("{z:+.2}").replace("-0.00", "+0.00"))),
    ]
}

fn test(Comparison { observed, expected, standard_error, z }: &Comparison) -> Value {
    json!({"observed": observed, "expected": shortened(expected, false), "standard_error": standard_error, "z": z})
}
