//! An answer as tables: for reading, and for spreadsheets.

use super::words;
use crate::Number;
use crate::odds::{Drought, Figure, Level, Odds, Question, Reading};
use crate::report::figures;
use crate::report::table::FigureTable;
use crate::report::time::{self, NamedFigure};

/// A column of the drought table: its name, its heading and its value in a row.
type DroughtColumn = (&'static str, String, fn(&Drought) -> Option<&Number>);

/// What was asked for comes first.
fn columns(answer: &Odds) -> Vec<DroughtColumn> {
    let mut columns: Vec<DroughtColumn> = Vec::new();
    if answer.droughts.iter().any(|row| row.given.is_some()) {
        columns.push(("given", "from now".into(), |row| row.given.as_ref()));
    }
    if let Some(game) = answer.context.question.game {
        columns.push(("game", format!("somewhere in {}", answer.context.unit.count(game)), |row| row.game.as_ref()));
    }
    if answer.context.has_settled {
        columns.push(("after", "right after one".into(), |row| row.after.as_ref()));
        columns.push(("window", "any window".into(), |row| Some(&row.window)));
    }
    columns.push(("start", "from the start".into(), |row| Some(&row.start)));
    columns
}

pub(super) fn droughts(answer: &Odds) -> FigureTable {
    let mut columns = columns(answer);
    if answer.context.has_own_start && answer.droughts.iter().all(|row| row.given.is_none()) {
        columns.rotate_right(1);
        columns[0].1 = "from now".into();
    }
    let corner = format!("No {} in k {}", words::target(answer), answer.context.unit.many);
    let mut table = FigureTable::new(1, [corner].into_iter().chain(columns.iter().map(|column| column.1.clone())));
    for row in &answer.droughts {
        let cells = columns.iter().map(|column| column.2(row).map_or("undefined".into(), figures::chance));
        table.push([format!("k = {}", row.k)].into_iter().chain(cells));
    }
    table
}

/// Whether the drought table alone would miss what was asked.
fn needs_every_figure(question: &Question) -> bool {
    question.rates || question.is_beyond_droughts() || question.counts_from_now() && question.droughts.is_empty()
}

/// The drought table, or one row for each figure if more was asked than that table holds.
pub(super) fn table(answer: &Odds, for_data: bool) -> FigureTable {
    if !needs_every_figure(&answer.context.question) {
        return if for_data { data(answer) } else { droughts(answer) };
    }
    let rows = named(answer).into_iter().map(row).chain(rates(answer));
    time::figure_table(rows, answer.method, for_data, answer.context.question.exact)
}

fn row((figure, reading): (Figure, Reading)) -> NamedFigure {
    (figure.to_string(), figure.is_chance(), reading)
}

/// As [`droughts`], with every digit, and with each value's fraction or interval.
fn data(answer: &Odds) -> FigureTable {
    let in_full = answer.context.question.exact;
    let mut columns = columns(answer);
    let asked_first = columns.iter().filter(|column| ["given", "game"].contains(&column.0)).count();
    columns.rotate_left(asked_first);
    let names = columns.iter().map(|column| column.0.to_owned());
    let exact_names = columns.iter().map(|column| format!("{}_exact", column.0));
    let mut table =
        FigureTable::new(0, ["k".into()].into_iter().chain(names).chain(exact_names).chain(["method".into()]));
    for row in &answer.droughts {
        let values = columns.iter().map(|column| column.2(row).map(figures::data).unwrap_or_default());
        let exact = columns
            .iter()
            .map(|column| column.2(row).map(|value| figures::certainty(value, in_full)).unwrap_or_default());
        let method = columns
            .iter()
            .filter_map(|column| column.2(row))
            .map(Number::method)
            .max()
            .map(|method| method.to_string());
        table.push([row.k.to_string()].into_iter().chain(values).chain(exact).chain(method));
    }
    table
}

/// Each symbol's share, if they were asked for.
fn rates(answer: &Odds) -> impl Iterator<Item = NamedFigure> {
    let shares = answer.shares.iter().flatten().filter(|_| answer.context.question.rates);
    shares.map(|(name, share)| (format!("rate({name})"), true, Reading::Number(share.clone())))
}

/// The figures that the question asks for, beyond those that every answer has.
pub(super) fn asked(answer: &Odds) -> impl Iterator<Item = NamedFigure> {
    let question = &answer.context.question;
    let is_asked = |(figure, _): &(Figure, Reading)| match figure {
        Figure::After(_) | Figure::Window(_) | Figure::Start(_) => !question.droughts.is_empty(),
        Figure::Streak => question.any_symbol,
        Figure::Rate | Figure::Mean | Figure::Variance | Figure::Quantile(_) | Figure::Max => false,
        _ => question.counts_from_now(),
    };
    named(answer).into_iter().filter(is_asked).map(row).chain(rates(answer))
}

/// Each exact figure in full, one a line.
pub(super) fn fractions(answer: &Odds) -> String {
    time::fractions(named(answer).into_iter().map(row))
}

/// Every figure that the answer holds, under the name that a requirement knows it by.
fn named(answer: &Odds) -> Vec<(Figure, Reading)> {
    let quantiles = [50, 95, 99].map(|percent| Figure::Quantile(Level::percent(percent)));
    let mut figures: Vec<Figure> =
        [Figure::Rate, Figure::Mean, Figure::Variance].into_iter().chain(quantiles).collect();
    figures.extend([Figure::Max, Figure::Streak]);
    let kinds = [Figure::After, Figure::Window, Figure::Start, Figure::Given, Figure::Game];
    figures.extend(answer.droughts.iter().flat_map(|row| kinds.map(|kind| kind(row.k))));
    figures
        .extend(Figure::of_extras(&answer.context.question.clone().hits(answer.waits.iter().map(|(hits, _)| *hits))));
    figures
        .retain(|figure| answer.context.has_settled || figure.counts_from_now() || matches!(figure, Figure::Start(_)));
    figures
        .into_iter()
        .map(|figure| (figure, figure.read(answer)))
        .filter(|(_, reading)| *reading != Reading::Missing)
        .collect()
}
