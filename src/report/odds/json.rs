//! An answer as JSON.

use serde_json::{Map, Value, json};

use super::words;
use crate::Number;
use crate::odds::{ClosedForm, Count, Drought, Gap, Odds, Streak, Time};
use crate::remedy::{Spelling, spell};
use crate::report::number::shortened;
use crate::report::time;

pub fn odds(answer: &Odds, spelling: Spelling) -> Value {
    let writer = Writer { in_full: answer.context.question.exact };
    let states = match answer.states_solved > 0 {
        true => json!({"explored": answer.states_explored, "solved": answer.states_solved}),
        false => json!({}),
    };
    let mut object = json!({
        "model": answer.model,
        "target": answer.target,
        "method": answer.method.to_string(),
        "states": states,
        "rate": writer.number(&answer.rate),
    });
    if let Some(shares) = &answer.shares {
        object["shares"] =
            shares.iter().map(|(name, share)| (name.clone(), writer.number(share))).collect::<Map<_, _>>().into();
    }
    super::rates::add_json(&mut object, answer);
    if !answer.classes.is_empty() {
        let classes = answer.classes.iter();
        object["classes"] = classes
            .map(|class| json!({"chance": writer.number(&class.chance), "rate": writer.number(&class.rate)}))
            .collect();
    }
    object["gap"] = answer.gap.as_ref().map(|gap| writer.gap(gap)).into();
    object["streak"] = writer.streak(&answer.streak);
    if answer.context.question.any_symbol {
        object["streak"]["any_symbol"] = true.into();
    }
    object["drought"] = answer.droughts.iter().map(|row| writer.drought(row)).collect();
    object["wait"] = answer.waits.iter().map(|(hits, time)| writer.time(json!({"hits": hits}), time)).collect();
    for (name, time) in [("pattern", &answer.pattern), ("collect", &answer.collect), ("until", &answer.until)] {
        if let Some(time) = time {
            object[name] = writer.time(json!({}), time);
        }
    }
    if let Some(race) = &answer.race {
        let first: Value = race.first.iter().map(|chance| writer.number(chance)).collect();
        object["race"] = json!({"first": first, "time": writer.time(json!({}), &race.time)});
    }
    if let Some(worth) = &answer.value {
        object["value"] = super::value::json(worth, writer.in_full);
    }
    if !answer.hits.is_empty() {
        object["hits"] = answer
            .hits
            .iter()
            .map(|(hits, chance)| json!({"at_least": hits, "chance": writer.number(chance)}))
            .collect();
    }
    writer.add(&mut object, "longest", &answer.longest);
    object["closed_form"] = answer
        .closed_forms
        .as_ref()
        .map(|forms| json!({"after": form(&forms.after), "window": form(&forms.window)}))
        .into();
    if !answer.assumptions.is_empty() {
        object["assumptions"] = json!(answer.assumptions);
    }
    if let Some(agrees) = answer.confirmed {
        object["confirmed"] = agrees.into();
    }
    object["omitted"] = answer.omitted.iter().map(|(figure, _)| *figure).collect();
    object["notes"] = words::notes(answer).iter().map(|note| spell(note, spelling)).collect();
    object
}

struct Writer {
    in_full: bool,
}

impl Writer {
    fn number(&self, value: &Number) -> Value {
        shortened(value, self.in_full)
    }

    fn add(&self, object: &mut Value, name: &str, value: &Option<Number>) {
        if let Some(value) = value {
            object[name] = self.number(value);
        }
    }

    fn gap(&self, gap: &Gap) -> Value {
        let mut object = json!({"mean": self.number(&gap.mean), "variance": self.number(&gap.variance)});
        add_counts(
            &mut object,
            [("p50", gap.p50), ("p95", gap.p95), ("p99", gap.p99), ("max", gap.max), ("max_ever", gap.max_ever)],
        );
        if let Some(seen) = gap.max_seen {
            object["max_seen"] = seen.into();
        }
        object["distribution"] = gap.distribution.iter().map(|chance| self.number(chance)).collect();
        object["witness"] = gap.witness.clone().into();
        object
    }

    fn streak(&self, streak: &Streak) -> Value {
        let mut object = json!({});
        add_counts(&mut object, [("max", streak.max), ("max_ever", streak.max_ever)]);
        if let Some(seen) = streak.max_seen {
            object["max_seen"] = seen.into();
        }
        if !streak.odds.is_empty() {
            let rows = streak.odds.iter().map(|row| {
                let mut object = json!({"k": row.k, "window": self.number(&row.window)});
                self.add(&mut object, "game", &row.game);
                object
            });
            object["odds"] = rows.collect();
        }
        object
    }

    fn drought(&self, row: &Drought) -> Value {
        let after = row.after.as_ref().map(|after| self.number(after));
        let mut object =
            json!({"k": row.k, "after": after, "window": self.number(&row.window), "start": self.number(&row.start)});
        self.add(&mut object, "given", &row.given);
        self.add(&mut object, "game", &row.game);
        object
    }

    fn time(&self, object: Value, deals: &Time) -> Value {
        time::json(object, deals, self.in_full)
    }
}

/// `null` is a proved infinity, so what isn't known is left out.
pub(in crate::report) fn add_counts<const N: usize>(object: &mut Value, counts: [(&str, Count); N]) {
    for (name, count) in counts {
        if count != Count::Unknown {
            object[name] = count.value().into();
        }
        if let Count::Estimated { low, high, .. } = count {
            object["intervals"][name] = json!({"low": low, "high": (high < u64::MAX).then_some(high)});
        }
    }
}

pub(super) fn form(form: &ClosedForm) -> Value {
    let strings = |coefficients: &[crate::BigRational]| coefficients.iter().map(ToString::to_string).collect::<Value>();
    let cases = form.pieces.as_ref().map(|pieces| {
        let cases = pieces.iter();
        Value::from_iter(
            cases.map(|(python, k)| json!({"python": python, "from": k.from, "to": k.to, "every": k.every})),
        )
    });
    json!({
        "text": form.text, "latex": form.latex, "cases": cases,
        "numerator": strings(&form.numerator), "denominator": strings(&form.denominator),
    })
}
