//! An analysis's main table, which has a row for each state.

use crate::chain::{Analysis, Outlook, Reaching};
use crate::exact::{Method, Spelt};
use crate::report::table::FigureTable;

#[derive(Clone, Copy)]
enum FigureCell<'a> {
    Empty,
    Infinite,
    Value(&'a Spelt),
}

impl<'a> From<&'a Option<Spelt>> for FigureCell<'a> {
    fn from(figure: &'a Option<Spelt>) -> Self {
        figure.as_ref().map_or(Self::Infinite, Self::Value)
    }
}

struct FigureColumn<'a> {
    /// The heading for people.
    title: String,
    /// The heading for programs.
    key: String,
    cells: Vec<FigureCell<'a>>,
}

fn column<'a>(
    title: impl Into<String>,
    key: impl Into<String>,
    cells: impl IntoIterator<Item = FigureCell<'a>>,
) -> FigureColumn<'a> {
    FigureColumn { title: title.into(), key: key.into(), cells: cells.into_iter().collect() }
}

/// The first `most` states, for people.
pub(super) fn readable(analysis: &Analysis, most: usize) -> FigureTable {
    let (columns, classes) = (columns(analysis), class_numbers(analysis));
    let names = if analysis.classes.len() > 1 { 2 } else { 1 };
    let first = if analysis.query.from_all { "from" } else { "state" };
    let titles = [first, "class"].into_iter().take(names).chain(columns.iter().map(|column| column.title.as_str()));
    let mut table = FigureTable::new(names, titles);
    for (state, name) in analysis.names.iter().enumerate().take(most) {
        let figures = columns.iter().map(|column| match column.cells[state] {
            FigureCell::Empty => String::new(),
            FigureCell::Infinite => "infinite".into(),
            FigureCell::Value(figure) => figure.text(),
        });
        table.push([name.clone(), classes[state].to_string()].into_iter().take(names).chain(figures));
        for (place, column) in columns.iter().enumerate() {
            if let FigureCell::Value(figure @ Spelt { formula: Some(formula), .. }) = column.cells[state]
                && !figure.is_elided()
            {
                table.typeset(names + place, &formula.latex);
            }
        }
    }
    table
}

/// Each figure as a decimal, and then as a fraction if it is exact.
pub(super) fn data(analysis: &Analysis) -> FigureTable {
    let (columns, classes) = (columns(analysis), class_numbers(analysis));
    let forms = if analysis.method == Method::Exact { 2 } else { 1 };
    let keys =
        columns.iter().flat_map(|column| [column.key.clone(), format!("{}_exact", column.key)].into_iter().take(forms));
    let mut table = FigureTable::new(2, ["state".to_owned(), "class".to_owned()].into_iter().chain(keys));
    for (state, name) in analysis.names.iter().enumerate() {
        let figures = columns.iter().map(|column| match column.cells[state] {
            FigureCell::Empty => [String::new(), String::new()],
            FigureCell::Infinite => ["inf".into(), "inf".into()],
            FigureCell::Value(figure) => {
                [figure.data(), figure.exact.as_ref().map(ToString::to_string).unwrap_or_default()]
            }
        });
        table.push(
            [name.clone(), classes[state].to_string()]
                .into_iter()
                .chain(figures.flat_map(|both| both.into_iter().take(forms))),
        );
    }
    table
}

/// The chance of arriving, and the figures of states that were asked for by name: each one's name, whether it is a chance, and its value if finite.
pub(super) fn asked(analysis: &Analysis) -> Vec<(String, bool, Option<&Spelt>)> {
    let mut rows = Vec::from_iter(
        analysis.outlook.reach.iter().map(|reach| ("probability".into(), true, Some(&reach.probability))),
    );
    let has_ends = analysis.query.to.as_ref().is_some_and(|to| to.len() > 1);
    for FigureColumn { key, cells, .. } in columns(analysis) {
        let is_asked = ["after_steps", "return_time", "step_to_"].iter().any(|asked| key.starts_with(asked))
            || has_ends && key == "ends";
        for (name, cell) in
            analysis.names.iter().zip(cells).filter(|(_, cell)| is_asked && !matches!(cell, FigureCell::Empty))
        {
            let figure = if let FigureCell::Value(figure) = cell { Some(figure) } else { None };
            rows.push((format!("{key}({name})"), key != "return_time", figure));
        }
    }
    rows
}

/// Each state's class, counted from 1.
fn class_numbers(analysis: &Analysis) -> Vec<usize> {
    let mut numbers = vec![0; analysis.names.len()];
    for (number, class) in (1..).zip(&analysis.classes) {
        for &state in class.states.iter() {
            numbers[state] = number;
        }
    }
    numbers
}

fn columns<'a>(analysis: &'a Analysis) -> Vec<FigureColumn<'a>> {
    let mut columns = match &analysis.outlooks {
        Some(outlooks) => from_each_state(analysis, outlooks),
        None => from_the_start(analysis),
    };
    columns.extend(
        analysis
            .return_times
            .iter()
            .map(|times| column("mean return", "return_time", times.iter().map(FigureCell::from))),
    );
    if let Some(rows) = analysis.matrix.as_ref().filter(|_| analysis.query.tabulates_matrix) {
        columns.extend(analysis.names.iter().enumerate().map(|(state, name)| {
            column(
                format!("step to {name}"),
                format!("step_to_{name}"),
                rows.iter().map(|row| FigureCell::Value(&row[state])),
            )
        }));
    }
    columns
}

fn from_the_start<'a>(analysis: &'a Analysis) -> Vec<FigureColumn<'a>> {
    let Outlook { long_run, reach, after_steps } = &analysis.outlook;
    let scattered = |figures: &mut dyn Iterator<Item = (&usize, &'a Spelt)>| {
        let mut cells = vec![FigureCell::Empty; analysis.names.len()];
        for (&state, figure) in figures {
            cells[state] = FigureCell::Value(figure);
        }
        cells
    };
    let mut columns = Vec::from_iter(
        long_run.iter().map(|shares| column("long run", "long_run", shares.iter().map(FigureCell::Value))),
    );
    let closed = analysis.classes.iter().filter(|class| class.closed);
    if analysis.stationary.len() > 1 && closed.clone().any(|class| class.states.len() > 1) {
        let mut shares =
            closed.zip(&analysis.stationary).flat_map(|(class, shares)| class.states.iter().zip(&**shares));
        columns.push(column("stationary in its class", "stationary", scattered(&mut shares)));
    }
    if let (Some(chances), Some(steps)) = (after_steps, analysis.query.steps_name()) {
        columns.push(column(format!("after step {steps}"), "after_steps", chances.iter().map(FigureCell::Value)));
    }
    if let (Some(route), Some(to)) = (reach.as_ref().and_then(|reach| reach.route.as_ref()), &analysis.query.to) {
        columns.push(column("visits before arriving", "visits", route.visits.iter().map(FigureCell::from)));
        columns.push(column("arrives here", "ends", scattered(&mut to.iter().zip(&route.ends))));
    }
    columns
}

fn from_each_state<'a>(analysis: &'a Analysis, outlooks: &'a [Outlook]) -> Vec<FigureColumn<'a>> {
    let each = |figure: &dyn Fn(&'a Outlook) -> Option<FigureCell<'a>>| {
        Vec::from_iter(outlooks.iter().map(|outlook| figure(outlook).unwrap_or(FigureCell::Empty)))
    };
    let reach =
        |figure: &dyn Fn(&'a Reaching) -> Option<FigureCell<'a>>| each(&|outlook| figure(outlook.reach.as_ref()?));
    let mut columns = Vec::new();
    if let Some(to) = &analysis.query.to {
        columns.push(column(
            "chance of arriving",
            "probability",
            reach(&|reach| Some(FigureCell::Value(&reach.probability))),
        ));
        columns.push(column("mean steps", "mean_steps", reach(&|reach| Some(FigureCell::from(&reach.mean_steps)))));
        columns.push(column("long-run share", "share", reach(&|reach| Some(FigureCell::Value(&reach.share)))));
        let has_ends = to.len() > 1 && outlooks[0].reach.as_ref().is_some_and(|reach| reach.route.is_some());
        for (place, name) in to.iter().map(|&state| &analysis.names[state]).enumerate().filter(|_| has_ends) {
            let ends = reach(&|reach| Some(FigureCell::Value(&reach.route.as_ref()?.ends[place])));
            columns.push(column(format!("arrives at {name}"), format!("ends_{name}"), ends));
        }
    }
    if let Some(steps) = analysis.query.steps_name() {
        for (state, name) in analysis.names.iter().enumerate() {
            let chances = each(&|outlook| Some(FigureCell::Value(&outlook.after_steps.as_ref()?[state])));
            columns.push(column(format!("in {name} after step {steps}"), format!("after_steps_{name}"), chances));
        }
    }
    if columns.is_empty() {
        for &state in analysis.classes.iter().filter(|class| class.closed).flat_map(|class| &class.states) {
            let (name, shares) =
                (&analysis.names[state], each(&|outlook| Some(FigureCell::Value(&outlook.long_run.as_ref()?[state]))));
            columns.push(column(format!("long run in {name}"), format!("long_run_{name}"), shares));
        }
    }
    columns
}
