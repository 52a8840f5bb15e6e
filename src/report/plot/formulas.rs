//! Formulas against their first letter.

use super::canvas::{Panel, Plot};
use super::lines::{Lines, PlotLine, Stroke};
use crate::exact::{Fraction, fraction};
use crate::odds::{Figure, FormulaFinding, Formulas};

const POINTS: u32 = 60;

/// The most curves in a panel.
const CURVES: usize = 6;

/// The chances in one panel and the mean waits in another. Any other letters keep their present values.
pub(crate) fn formulas(formulas: &Formulas) -> Plot {
    let (region, names) = (&formulas.notation.region, &formulas.notation.names);
    let mut point = region.inside.clone();
    let mut title = formulas.title.clone();
    for (place, letter) in formulas.letters.iter().enumerate().skip(1) {
        let stretch = &region.stretches[place];
        if stretch.low.as_ref() < Some(&letter.value) && Some(&letter.value) < stretch.high.as_ref() {
            point[place] = letter.value.clone();
        }
        title += &format!(", {} = {}", letter.name, point[place]);
    }
    let stretch = &region.stretches[0];
    let [low, high] = [&stretch.low, &stretch.high].map(|end| end.clone().unwrap_or(point[0].clone()));
    let mut points = Vec::new();
    for step in 1..POINTS {
        let value = &low + (&high - &low) * fraction(step, POINTS);
        point[0] = if stretch.is_whole { value.round().into() } else { value };
        if points.last() != Some(&point) && region.conditions.iter().all(|wall| wall.at(&point) > Fraction::ZERO) {
            points.push(point.clone());
        }
    }
    let traces = |wanted: fn(Figure) -> bool| -> Vec<PlotLine> {
        let trace = |(figure, finding, _): &(Figure, FormulaFinding, _)| {
            let FormulaFinding::Function(function) = finding else { return None };
            let value = |point: &Vec<Fraction>| Some((point[0].to_f64().value(), function.at(point)?.to_f64().value()));
            let stroke = if stretch.is_whole { Stroke::Marked } else { Stroke::Line };
            Some(PlotLine::new(&figure.to_string(), stroke, points.iter().filter_map(value).collect()))
        };
        formulas.figures.iter().filter(|(figure, ..)| wanted(*figure)).filter_map(trace).take(CURVES).collect()
    };
    let chances = traces(|figure| figure.is_chance() && !matches!(figure, Figure::Start(_)));
    let waits = traces(|figure| !figure.is_chance() && figure != Figure::Variance);
    let panels = [
        (!chances.is_empty()).then(|| Lines::new("Chances", &names[0], "chance", chances).in_percent()),
        (!waits.is_empty())
            .then(|| Lines::new("Means", &names[0], if formulas.target.is_empty() { "mean" } else { "deals" }, waits)),
    ];
    Plot::new(&title, panels.into_iter().flatten().map(Panel::Lines).collect())
}
