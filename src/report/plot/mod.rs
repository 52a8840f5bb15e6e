//! What each command draws.

mod asked;
mod canvas;
mod drawing;
mod formulas;
mod heat;
mod lines;
mod outcome;

use super::designs::size;
use super::odds::words;
use crate::Number;
use crate::design::{Criterion, DesignRow, Sweep, SweepCell, Vary};
use crate::evidence::Check;
use crate::evidence::claim::Claims;
use crate::exact::{Method, parse_number};
use crate::odds::{Count, Odds, Reading};
pub(crate) use asked::{done_by, forecast, plan, totals};
use canvas::Panel;
pub(crate) use canvas::Plot;
pub(crate) use formulas::formulas;
use heat::Heat;
use lines::{Lines, PlotLine, Stroke};
pub(crate) use outcome::outcomes;

/// after(k) and window(k) of one model, from an answer at evenly spaced k from 0.
struct DroughtCurves {
    name: String,
    after: Vec<(f64, f64)>,
    window: Vec<(f64, f64)>,
}

impl DroughtCurves {
    fn of(answer: &Odds) -> Self {
        let label = if answer.method == Method::Simulated { " (simulated)" } else { "" };
        Self {
            name: format!("{}{label}", answer.model),
            after: answer
                .droughts
                .iter()
                .filter_map(|row| Some((row.k as f64, row.after.as_ref()?.approx())))
                .collect(),
            window: answer.droughts.iter().map(|row| (row.k as f64, row.window.approx())).collect(),
        }
    }
}

/// The chance of each gap, averaged between neighbouring points of a survival curve.
fn gaps(survival: &[(f64, f64)]) -> Vec<(f64, f64)> {
    survival
        .windows(2)
        .map(|pair| ((pair[0].0 + pair[1].0 - 1.0) / 2.0, (pair[0].1 - pair[1].1).max(0.0) / (pair[1].0 - pair[0].0)))
        .collect()
}

fn gap_panels(title: &str, distributions: Vec<PlotLine>, survivals: Vec<PlotLine>) -> Plot {
    let distribution =
        Lines::new("Gap distribution", "gap (misses between two hits)", "chance", distributions).in_percent();
    let survival = Lines::new("Drought odds", "k", "chance of drought", survivals).in_percent().logarithmic();
    Plot::new(title, vec![Panel::Lines(distribution), Panel::Lines(survival)])
}

/// For one model, both kinds of drought; for several, after(k) of each.
pub(crate) fn droughts(answers: &[Odds]) -> Plot {
    let curves: Vec<DroughtCurves> = answers.iter().map(DroughtCurves::of).collect();
    let targets: indexmap::IndexSet<String> = answers.iter().map(words::target).collect();
    let waiting = format!("waiting for {}", targets.into_iter().collect::<Vec<_>>().join(" / "));
    if let [only] = &curves[..] {
        let survivals = vec![
            PlotLine::new("right after a hit", Stroke::Line, only.after.clone()),
            PlotLine::new("any window", Stroke::Line, only.window.clone()),
        ];
        return gap_panels(
            &format!("{}, {waiting}", only.name),
            vec![PlotLine::new("", Stroke::Bars, gaps(&only.after))],
            survivals,
        );
    }
    let each = |points: fn(&DroughtCurves) -> Vec<(f64, f64)>| {
        curves.iter().map(|one| PlotLine::new(&one.name, Stroke::Line, points(one))).collect()
    };
    gap_panels(&format!("Right after a hit, {waiting}"), each(|one| gaps(&one.after)), each(|one| one.after.clone()))
}

/// A log's gaps against the model's.
pub(crate) fn log(check: &Check, expected: &Odds) -> Plot {
    let expected = DroughtCurves::of(expected);
    let share_from = |k: f64| {
        check.gaps.histogram.iter().filter(|(gap, _)| *gap as f64 >= k).map(|(_, count)| *count as f64).sum::<f64>()
    };
    let observed: Vec<(f64, f64)> =
        expected.window.iter().map(|&(k, _)| (k, share_from(k) / check.gaps.count.max(1) as f64)).collect();
    let title = format!(
        "{} gaps of {} against {}: {}",
        check.gaps.count,
        words::any_of(&check.target),
        expected.name,
        check.verdict
    );
    let distributions = vec![
        PlotLine::new("observed", Stroke::Bars, gaps(&observed)),
        PlotLine::new("expected", Stroke::Line, gaps(&expected.after)),
    ];
    gap_panels(
        &title,
        distributions,
        vec![
            PlotLine::new("observed", Stroke::Dots, observed),
            PlotLine::new("expected", Stroke::Line, expected.after),
        ],
    )
}

/// Each claimed value against the model's.
pub(crate) fn claims(claims: &Claims) -> Plot {
    let panel = |same: &[crate::evidence::claim::Judged]| {
        let (expected, error) =
            (same[0].comparison.expected.approx(), same[0].comparison.standard_error.unwrap_or(0.0));
        let level =
            |name: &str, y: f64| PlotLine::new(name, Stroke::Line, vec![(0.5, y), (same.len() as f64 + 0.5, y)]);
        let claimed =
            same.iter().zip(1..).filter_map(|(judged, run)| Some((f64::from(run), judged.comparison.observed?)));
        let mut series = vec![PlotLine::new("claimed", Stroke::Dots, claimed.collect()), level("expected", expected)];
        if error > 0.0 {
            series.extend([
                level("+2 standard errors", expected + 2.0 * error),
                level("−2 standard errors", expected - 2.0 * error),
            ]);
        }
        Panel::Lines(Lines::new(&same[0].figure, "run", &same[0].figure, series).zoomed())
    };
    let panels: Vec<Panel> = claims.singly.chunk_by(|a, b| a.figure == b.figure).map(panel).collect();
    Plot::new(&format!("Claims against {}", claims.model), panels)
}

/// The figures that cells compete on: as curves over one parameter, or as heat maps over two.
pub(crate) fn sweep<R: DesignRow>(
    model: &str,
    varied: &[Vary],
    Sweep { cells, .. }: &Sweep<R>,
    criteria: &[Criterion],
) -> Plot {
    let labels = |vary: &Vary| (0..vary.count()).map(|place| vary.value(place)).collect::<Vec<String>>();
    let panel = |&Criterion { figure, is_higher_better }: &Criterion| {
        let plotted = |cell: &SweepCell<R>| size(cell.row.as_ref().ok()?.read(figure)).filter(|size| size.is_finite());
        let values: Vec<Option<f64>> = cells.iter().map(plotted).collect();
        let is_simulated = |cell: &SweepCell<R>| {
            let reading = cell.row.as_ref().map(|row| row.read(figure));
            matches!(reading, Ok(Reading::Number(Number::Simulated { .. }) | Reading::Count(Count::Estimated { .. })))
        };
        let title = format!(
            "{figure}, where {} is better{}",
            if is_higher_better { "higher" } else { "lower" },
            if cells.iter().any(is_simulated) { " (some simulated)" } else { "" }
        );
        let numbers: Option<Vec<f64>> =
            labels(&varied[0]).iter().map(|label| Some(Number::Exact(parse_number(label).ok()?).approx())).collect();
        if let (Some(xs), [only]) = (numbers, varied) {
            let points = xs.into_iter().zip(values).filter_map(|(x, y)| Some((x, y?))).collect();
            let lines =
                Lines::new(&title, &only.name, &figure.to_string(), vec![PlotLine::new("", Stroke::Marked, points)]);
            return Panel::Lines(if figure.is_chance() { lines.in_percent() } else { lines });
        }
        let axis = |vary: Option<&Vary>| {
            vary.map_or((String::new(), vec![String::new()]), |vary| (vary.name.clone(), labels(vary)))
        };
        let marked = cells.iter().map(|cell| cell.is_unbeaten).collect();
        Panel::Heat(Heat {
            title,
            rows: axis(varied.first()),
            columns: axis(varied.get(1)),
            values,
            marked,
            in_percent: figure.is_chance(),
        })
    };
    let key = if varied.len() > 1 { ". Ringed cells are unbeaten" } else { "" };
    Plot::new(&format!("{model}{key}"), criteria.iter().map(panel).collect())
}
