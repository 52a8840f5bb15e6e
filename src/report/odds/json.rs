//! An answer as JSON.

use serde_json::{Map, Value, json};

use super::words;
use crate::Number;
use crate::odds::{ClosedForm, Count, Drought, Gap, Odds, Streak};
use crate::remedy::{Spelling, spell};
use crate::report::number::shortened;
use crate::report::time;

pub fn odds(answer: &Odds, spelling: Spelling) -> Value {
    let in_full = answer.context.question.exact;
    let number = |value: &Number| shortened(value, in_full);
    let states = match answer.states_solved > 0 {
        true => json!({"explored": answer.states_explored, "solved": answer.states_solved}),
        false => json!({}),
    };
    let mut object = json!({
        "model": answer.model,
        "target": answer.target,
        "method": answer.method.to_string(),
        "states": states,
        "rate": number(&answer.rate),
    });
    if let Some(shares) = &answer.shares {
        object["shares"] =
            shares.iter().map(|(name, share)| (name.clone(), number(share))).collect::<Map<_, _>>().into();
    }
    super::rates::add_json(&mut object, answer);
    if !answer.classes.is_empty() {
        let classes = answer.classes.iter();
        object["classes"] =
            classes.map(|class| json!({"chance": number(&class.chance), "rate": number(&class.rate)})).collect();
    }
    object["gap"] = answer.gap.as_ref().map(|own| gap(own, in_full)).into();
    object["streak"] = streak(&answer.streak, in_full);
    if answer.context.question.any_symbol {
        object["streak"]["any_symbol"] = true.into();
    }
    object["drought"] = answer.droughts.iter().map(|row| drought(row, in_full)).collect();
    object["wait"] = answer.waits.iter().map(|(hits, time)| time::json(json!({"hits": hits}), time, in_full)).collect();
    for (name, time) in [("pattern", &answer.pattern), ("collect", &answer.collect), ("until", &answer.until)] {
        if let Some(time) = time {
            object[name] = time::json(json!({}), time, in_full);
        }
    }
    if let Some(race) = &answer.race {
        let first: Value = race.first.iter().map(number).collect();
        object["race"] = json!({"first": first, "time": time::json(json!({}), &race.time, in_full)});
    }
    if let Some(worth) = &answer.value {
        object["value"] = super::value::json(worth, in_full);
    }
    if !answer.hits.is_empty() {
        object["hits"] =
            answer.hits.iter().map(|(hits, chance)| json!({"at_least": hits, "chance": number(chance)})).collect();
    }
    add(&mut object, "longest", &answer.longest, in_full);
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

fn add(object: &mut Value, name: &str, value: &Option<Number>, in_full: bool) {
    if let Some(value) = value {
        object[name] = shortened(value, in_full);
    }
}

fn gap(gap: &Gap, in_full: bool) -> Value {
    let mut object = json!({"mean": shortened(&gap.mean, in_full), "variance": shortened(&gap.variance, in_full)});
    add_counts(
        &mut object,
        [("p50", gap.p50), ("p95", gap.p95), ("p99", gap.p99), ("max", gap.max), ("max_ever", gap.max_ever)],
    );
    if let Some(seen) = gap.max_seen {
        object["max_seen"] = seen.into();
    }
    object["distribution"] = gap.distribution.iter().map(|chance| shortened(chance, in_full)).collect();
    object["witness"] = gap.witness.clone().into();
    object
}

fn streak(streak: &Streak, in_full: bool) -> Value {
    let mut object = json!({});
    add_counts(&mut object, [("max", streak.max), ("max_ever", streak.max_ever)]);
    if let Some(seen) = streak.max_seen {
        object["max_seen"] = seen.into();
    }
    if !streak.odds.is_empty() {
        let rows = streak.odds.iter().map(|row| {
            let mut object = json!({"k": row.k, "window": shortened(&row.window, in_full)});
            add(&mut object, "game", &row.game, in_full);
            object
        });
        object["odds"] = rows.collect();
    }
    object
}

fn drought(row: &Drought, in_full: bool) -> Value {
    let after = row.after.as_ref().map(|after| shortened(after, in_full));
    let [window, start] = [&row.window, &row.start].map(|chance| shortened(chance, in_full));
    let mut object = json!({"k": row.k, "after": after, "window": window, "start": start});
    add(&mut object, "given", &row.given, in_full);
    add(&mut object, "game", &row.game, in_full);
    object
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
