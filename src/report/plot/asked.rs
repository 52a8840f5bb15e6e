//! The chance of being done against the deals, and the distribution of a total.

use super::canvas::{Panel, Plot};
use super::lines::{Lines, PlotLine, Stroke};
use crate::Number;
use crate::exact::Method;
use crate::odds::{PlanOdds, Time};
use crate::report::chain::forecast::likeliest;

/// A plan with more milestones than this shows only the end of each step.
const MOST_CURVES: usize = 14;

/// Named times, each of which holds its chances at the deals to draw. `unit` names them.
pub(crate) fn done_by(title: &str, unit: &str, times: &[(String, &Time)]) -> Plot {
    let trace = |(name, time): &(String, &Time)| {
        let is_simulated = time.numbers().any(|number| number.method() == Method::Simulated);
        let points = time.chances.iter().map(|(deals, chance)| (*deals as f64, chance.approx()));
        PlotLine::new(
            &format!("{name}{}", if is_simulated { " (simulated)" } else { "" }),
            Stroke::Line,
            points.collect(),
        )
    };
    let lines = Lines::new("Chance of being done", unit, "chance", times.iter().map(trace).collect());
    Plot::new(title, vec![Panel::Lines(lines.in_percent())])
}

pub(crate) fn plan(answer: &PlanOdds) -> Plot {
    let mut times = Vec::new();
    for milestone in &answer.milestones {
        let (step, hits) = answer.place(milestone);
        if answer.milestones.len() <= MOST_CURVES || hits == answer.steps[step].hits {
            times.push((answer.label(milestone), &milestone.time));
        }
    }
    let steps: Vec<String> = answer.steps.iter().map(|step| format!("{}*{}", step.model, step.hits)).collect();
    done_by(&steps.join(", then "), &answer.unit.many, &times)
}

/// The chance of each of the likeliest states, after each number of steps.
pub(crate) fn forecast(title: &str, names: &[String], rows: &[(u64, Vec<Number>)]) -> Plot {
    let trace = |state: usize| {
        PlotLine::new(
            &names[state],
            Stroke::Line,
            rows.iter().map(|(steps, chances)| (*steps as f64, chances[state].approx())).collect(),
        )
    };
    let traces = likeliest(rows, names.len(), MOST_CURVES).into_iter().map(trace).collect();
    Plot::new(title, vec![Panel::Lines(Lines::new("Chance of each state", "steps", "chance", traces).in_percent())])
}

/// Named totals, each as its chance of being at most each of some evenly spaced amounts.
pub(crate) fn totals(title: &str, what: &str, totals: &[(String, &[(f64, f64)])]) -> Plot {
    let stroke = if totals.len() == 1 { Stroke::Bars } else { Stroke::Line };
    let (mut shares, mut tails) = (Vec::new(), Vec::new());
    for (name, points) in totals {
        let share = |pair: &[(f64, f64)]| (pair[1].0, (pair[1].1 - pair[0].1).max(0.0));
        shares.push(PlotLine::new(name, stroke, points.windows(2).map(share).collect()));
        tails.push(PlotLine::new(
            name,
            Stroke::Line,
            points.iter().map(|(total, chance)| (*total, 1.0 - chance)).collect(),
        ));
    }
    let shares = Lines::new("Distribution of the total", what, "chance", shares);
    let tails = Lines::new("Chance of more", what, "chance of a greater total", tails);
    Plot::new(title, vec![Panel::Lines(shares.in_percent()), Panel::Lines(tails.in_percent())])
}
