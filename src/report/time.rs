//! A time as JSON and as rows of figures: the same for waits, plans and arrivals.

use serde_json::{Value, json};

use super::figures;
use super::number::shortened;
use super::odds::json::add_counts;
use super::odds::words;
use super::table::FigureTable;
use crate::Number;
use crate::exact::notation::Math;
use crate::exact::{Method, from_rational};
use crate::odds::{Count, Level, Reading, Time};

/// Adds the time's fields to `object`.
pub(super) fn json(mut object: Value, time: &Time, in_full: bool) -> Value {
    let number = |value: &Number| shortened(value, in_full);
    object["mean"] = time.mean.as_ref().map(number).into();
    if time.variance.is_some() || time.mean.is_none() {
        object["variance"] = time.variance.as_ref().map(number).into();
    }
    add_counts(&mut object, [("p50", time.p50), ("p90", time.p90), ("p99", time.p99), ("max", time.max)]);
    if let Some(chance) = &time.within {
        object["within"] = number(chance);
    }
    if !time.chances.is_empty() {
        object["chances"] =
            time.chances.iter().map(|(deals, chance)| json!({"deals": deals, "chance": number(chance)})).collect();
    }
    if !time.sure.is_empty() {
        let row = |&(level, deals): &(Level, Count)| {
            let mut row = json!({"chance": Number::Exact(level.exactly())});
            add_counts(&mut row, [("deals", deals)]);
            row
        };
        object["sure"] = time.sure.iter().map(row).collect();
    }
    object
}

/// A figure's name, whether it is a chance, and its value.
pub(super) type NamedFigure = (String, bool, Reading);

/// A row for each figure. `method` is that of a count.
pub(super) fn figure_table(
    rows: impl IntoIterator<Item = NamedFigure>,
    method: Method,
    for_data: bool,
    in_full: bool,
) -> FigureTable {
    let mut table =
        FigureTable::new(1, ["figure", "value", "exact", "method"].into_iter().take(if for_data { 4 } else { 2 }));
    for (name, is_chance, reading) in rows {
        let method = match &reading {
            Reading::Missing => continue,
            Reading::Number(value) => value.method(),
            Reading::Count(Count::Estimated { .. }) => Method::Simulated,
            _ => method,
        };
        let exact = words::certainty(&reading, in_full);
        let value = if for_data { words::datum(&reading) } else { words::shown(&reading, is_chance) };
        table.push([name, value, exact, method.to_string()]);
    }
    table
}

/// A line of bare mathematics for each figure.
pub(super) fn figures_in_latex(rows: impl IntoIterator<Item = NamedFigure>, in_full: bool) -> String {
    let line = |(name, _, reading): NamedFigure| {
        let value = match &reading {
            Reading::Missing | Reading::Count(Count::Unknown) => return None,
            Reading::Number(value @ Number::Exact(exact)) if in_full || !figures::is_too_long(value) => {
                format!("= {}", Math::number(&from_rational(exact)).latex)
            }
            Reading::Count(Count::Finite(count)) => format!("= {count}"),
            Reading::Count(Count::Unbounded) => "= \\infty".into(),
            Reading::Count(Count::Estimated { low, high: u64::MAX, .. }) => format!("\\ge {low}"),
            _ => {
                let shown = words::shown(&reading, false).replace('≈', "").replace('±', " \\pm ");
                let power = |part: &str| {
                    part.split_once('e')
                        .map_or(part.into(), |(leading, power)| format!("{leading} \\times 10^{{{power}}}"))
                };
                format!("\\approx {}", shown.split(' ').map(power).collect::<Vec<_>>().join(" "))
            }
        };
        Some(format!("{} {value}\n", Math::words(&name).latex))
    };
    rows.into_iter().filter_map(line).collect()
}

/// Each exact figure in full, one a line.
pub(super) fn fractions(rows: impl IntoIterator<Item = NamedFigure>) -> String {
    let line = |(name, _, reading)| match reading {
        Reading::Number(Number::Exact(value)) => format!("{name} = {value}\n"),
        _ => String::new(),
    };
    rows.into_iter().map(line).collect()
}

/// `1600 on average, with a standard deviation of 735.8.`
pub(super) fn mean_and_spread(mean: &Number, variance: &Number) -> String {
    let deviation = match variance.method() {
        Method::Exact => figures::significant(variance.wide().sqrt(), 6),
        _ => format!("about {}", figures::significant(variance.wide().sqrt(), 3)),
    };
    format!("{} on average, with a standard deviation of {deviation}.", words::amount(mean))
}
