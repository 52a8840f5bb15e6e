//! The distribution of each field of a game's result.

use indexmap::IndexSet;

use super::canvas::{Panel, Plot};
use super::lines::{Lines, PlotLine, Stroke};
use crate::odds::{Field, GameOutcome};

const MOST_PANELS: usize = 6;
/// Each value that is not a number has a colour of its own.
const MOST_VALUES: usize = 7;

/// Named outcomes, with a panel for each field.
pub(crate) fn outcomes(outcomes: &[(String, &GameOutcome)]) -> Plot {
    let names =
        IndexSet::<&String>::from_iter(outcomes.iter().flat_map(|(_, own)| &own.fields).map(|field| &field.name));
    let panel = |name: &String| {
        let own = outcomes
            .iter()
            .filter_map(|(label, own)| Some((&**label, own.fields.iter().find(|field| field.name == *name)?)));
        let fields = Vec::from_iter(own);
        let bars = |field: &Field| {
            field.amounts.as_ref().filter(|it| !it.is_truth && it.histogram.len() > 1).map(|it| it.histogram.clone())
        };
        let lines = match fields.iter().map(|(label, field)| Some((label, bars(field)?))).collect::<Option<Vec<_>>>() {
            Some(all) if all.len() == 1 => {
                let points = all[0].1.iter().map(|bar| (bar.low.midpoint(bar.high), bar.chance));
                Lines::new(
                    &format!("Distribution of {name}"),
                    name,
                    "chance",
                    vec![PlotLine::new("", Stroke::Bars, points.collect())],
                )
            }
            Some(all) => {
                let trace = |(label, bars): (&&str, Vec<crate::odds::Bar>)| {
                    let running = bars.iter().scan(0.0, |so_far, bar| {
                        *so_far += bar.chance;
                        Some((bar.high, *so_far))
                    });
                    PlotLine::new(label, Stroke::Line, running.collect())
                };
                Lines::new(
                    &format!("Distribution of {name}"),
                    name,
                    "chance of no more",
                    all.into_iter().map(trace).collect(),
                )
            }
            None => Lines::new(&format!("The likeliest values of {name}"), "", "chance", values(&fields)),
        };
        Panel::Lines(lines.in_percent())
    };
    let is_simulated = outcomes.iter().any(|(_, own)| own.games.is_some());
    let title = Vec::from_iter(outcomes.iter().map(|(_, own)| &*own.game)).join(", ");
    Plot::new(
        &format!("{title}{}", if is_simulated { " (simulated)" } else { "" }),
        names.into_iter().take(MOST_PANELS).map(panel).collect(),
    )
}

/// A bar for each value, with those of each game together.
fn values(fields: &[(&str, &Field)]) -> Vec<PlotLine> {
    let mut bars = Vec::new();
    for (label, field) in fields {
        let mut rows = Vec::from_iter(&field.chances);
        rows.sort_by_cached_key(|row| std::cmp::Reverse(row.chance.wide()));
        let shown = rows.into_iter().take((MOST_VALUES / fields.len()).max(1));
        bars.extend(shown.map(|row| (format!("{} {label}", row.value), row.chance.approx())));
    }
    (1..)
        .zip(bars)
        .map(|(place, (name, chance))| PlotLine::new(name.trim(), Stroke::Bars, vec![(f64::from(place), chance)]))
        .collect()
}
