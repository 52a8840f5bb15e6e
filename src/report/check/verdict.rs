//! A verdict in words: whether the evidence fits, how odd it is, and what could still be wrong.

use crate::evidence::{Check, Impossible, Verdict};
use crate::input::suggest;
use crate::report::figures::short;
use crate::report::odds::words;

/// `1 time in 200`.
pub(super) fn how_often(chance: f64) -> String {
    match chance {
        0.995.. => "nearly every time".into(),
        0.1.. => format!("{:.0} times in 100", 100.0 * chance),
        1e-6.. => {
            let step = 10f64.powf((1.0 / chance).log10().floor() - 1.0);
            format!("1 time in {:.0}", (1.0 / chance / step).round() * step)
        }
        _ => "less than 1 time in a million".into(),
    }
}

pub(in crate::report) fn how_odd(p_value: f64) -> String {
    format!("a true one would look this odd {} (p = {})", how_often(p_value), short(p_value.max(1e-300), 2))
}

/// `rejected at p = 0.005, α = 0.01`.
pub(super) fn in_figures(verdict: Verdict, p_value: f64, alpha: f64) -> String {
    let p = if p_value > 1e-300 { format!("p = {}", short(p_value, 2)) } else { "p < 1e-300".into() };
    format!("{verdict} at {p}, α = {}", short(alpha, 6))
}

pub(super) fn headline(check: &Check) -> String {
    let (model, unit) = (&check.model, &check.unit.one);
    let evidence = if check.counts.is_empty() { "log" } else { "tally" };
    if check.verdict == Verdict::Impossible && check.impossible.is_none() {
        return format!("This {evidence} is impossible for {model}.");
    }
    let Some(Impossible { position, game, position_in_game, symbol, possible, place }) = &check.impossible else {
        return format!(
            "This {evidence} {} {model}. A true one would look this odd {}.",
            if check.verdict == Verdict::Consistent { "fits" } else { "doesn't fit" },
            how_often(check.p_value),
        );
    };
    let which = match place {
        _ if check.games == 1 => format!("{unit} {position}"),
        Some(place) if place.is_whole_game => format!("{unit} {position_in_game}"),
        _ => format!("{unit} {position_in_game} of game {game}"),
    };
    let place = place.as_ref().map_or(String::new(), |place| format!(" ({place})"));
    format!(
        "This log is impossible for {model}: {which}{place} is {symbol}, but only {} could have come there.",
        if possible.len() > 7 { suggest::list(possible) } else { words::any_of(possible) }
    )
}

/// The lines that follow the headline.
pub(super) fn reasons(check: &Check) -> Vec<String> {
    if check.verdict == Verdict::Consistent {
        return vec![room_for_fault(check)];
    }
    let evidence = check.strongest.iter().map(|evidence| format!("What gives it away: {evidence}."));
    evidence.chain(check.rule.map(|rule| format!("The rule that it breaks: {rule}"))).collect()
}

/// A fault that strikes once in n deals leaves n deals untouched with chance (1 − 1/n)^n, which is about 37%.
fn room_for_fault(check: &Check) -> String {
    let rare =
        format!("a fault that strikes 1 {} in {} may not have struck in this log", check.unit.one, check.deals.max(2));
    let rare = if check.counts.is_empty() { rare } else { "a tally shows nothing of the order".into() };
    let share = check.possible_rates.map_or(String::new(), |[low, high]| {
        let (target, [low, high]) = (words::any_of(&check.target), [low, high].map(|rate| short(100.0 * rate, 3)));
        format!("the true share of {target} may be anywhere from {low}% to {high}%, and ")
    });
    format!("A small fault could still hide: {share}{rare}.")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_chance_is_put_in_round_words() {
        let said = [1.0, 0.41, 0.005, 0.0123, 2.3e-6, 1e-9].map(super::how_often);
        let expected = ["nearly every time", "41 times in 100", "1 time in 200", "1 time in 81", "1 time in 430000"];
        assert_eq!(said[..5], expected);
        assert!(said[5].starts_with("less than"));
    }
}
