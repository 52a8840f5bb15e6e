//! A simulation's printed results: a column for each figure, and a row for each run.

use std::path::Path;

use super::question::{Clarification, ask};
use super::source::FileContents;
use super::table::split::BLANKS;
use super::table::totals;
use super::table::{Cell, Numbers, Role, Roles, Row, Table, json, nested, words};
use super::{ReadError, ReadOptions, as_sentence};
use crate::input::Files;
use crate::input::suggest::list;
use crate::input::text::quoted;

/// A column's heading, and the number of each run that has one there.
pub(crate) type RunsColumn = (String, Vec<String>);

pub(crate) struct PrintedRuns {
    pub figures: Vec<RunsColumn>,
    /// The columns that give the runs' length, in deals and in games.
    pub lengths: [Option<RunsColumn>; 2],
    pub notes: Vec<String>,
}

pub(crate) fn read(
    files: &dyn Files,
    path: &Path,
    options: &ReadOptions,
    is_figure: &dyn Fn(&str) -> bool,
) -> Result<PrintedRuns, ReadError> {
    let (mut source, note) = FileContents::open(files, path, options)?;
    if let FileContents::Text(text) = &mut source {
        *text = with_whole_headings(text);
    }
    let is_figure = |heading: &str| is_figure(heading.trim_end_matches(['%', ' ']));
    let mut table = headed(records(&source, options).map_or_else(|| source.table(options), Ok)?, &is_figure)?;
    let mut runs = columns_of(&mut table, options, &is_figure).map_err(|error| error.showing(&table))?;
    runs.notes = table.notes.iter().map(|note| as_sentence(note)).chain(note).collect();
    Ok(runs)
}

/// `None` unless it is JSON with a record for each run.
fn records(source: &FileContents, options: &ReadOptions) -> Option<Table> {
    let FileContents::Text(text) = source else { return None };
    let values = nested::parse(text, nested::start(text)?).ok()?;
    let items = if let [list] = &values[..]
        && list.is_list()
    {
        list.items()
    } else {
        &values
    };
    json::from_items(&Vec::from_iter(items), options).ok()
}

/// The header is the last row above the numbers that names a figure.
fn headed(mut table: Table, is_figure: &dyn Fn(&str) -> bool) -> Result<Table, ReadError> {
    table.rows.splice(..0, table.header.take());
    let first_run = table
        .rows
        .iter()
        .position(|row| row.cells().any(Cell::is_number))
        .ok_or_else(|| ReadError::new("it holds no numbers"))?;
    let top = table.rows[..first_run].iter().rposition(|row| row.texts().any(is_figure));
    let missing =
        || ReadError::new("no heading above its numbers is a figure, such as mean, p95, after(12) or P(gap>=12)");
    table.rows.drain(..top.ok_or_else(missing)?);
    // Between blanks, a label such as `run 1` is two cells and may have no heading, so rows are lined up from their ends.
    let width = table.rows[0].len();
    if table.separator == Some(BLANKS) && table.rows.iter().any(|row| row.len() > width) {
        for row in &mut table.rows {
            let extra = row.len().saturating_sub(width);
            let label = Vec::from_iter(row.texts().take(extra)).join(" ");
            *row = Row::new(row.line, [Cell::from(&*label)].into_iter().chain(row.cells().skip(extra)));
        }
    }
    Ok(table.with_header())
}

/// Whether a row is called as a summary of the runs is, or as what they are compared with.
fn is_called_summary(name: &str) -> bool {
    totals::is_called_summary(name) || ["expected", "exact", "theory"].iter().any(|own| words(name) == [*own])
}

fn columns_of(
    table: &mut Table,
    options: &ReadOptions,
    is_figure: &dyn Fn(&str) -> bool,
) -> Result<PrintedRuns, ReadError> {
    table.filter(options)?;
    let names_figure = |cell: Cell| cell.is_word() && is_figure(cell.text) && !is_called_summary(cell.text);
    if let Some(row) = table.rows.iter().find(|row| names_figure(row.cell(0))) {
        let cause =
            format!("{} is a figure, but each row must be a run; give each figure a column", quoted(row.text(0)));
        return Err(ReadError::at(row.line, cause));
    }
    drop_summaries(table, options, is_figure)?;
    table.refuse_wide_rows()?;
    if let Some(row) = table.rows.iter().find(|row| row.len() < table.width()) {
        return Err(ReadError::at(row.line, format!("this row has {} cells, not {}", row.len(), table.width())));
    }
    let roles = Roles::new(table, options, "a table of claims", &[Role::Deals, Role::Trials])?;
    let lengths = [Role::Deals, Role::Trials].map(|role| roles.columns(role).first().copied());
    let (figures, unused): (Vec<usize>, Vec<usize>) = roles
        .free()
        .filter(|&column| !lengths.contains(&Some(column)))
        .partition(|&column| is_figure(table.heading(column)));
    let may_be_length = |&&column: &&usize| {
        let has_name = words(table.heading(column)).iter().any(|word| Role::Deals.is_called(word));
        has_name && table.holds_entries(column) && !roles.is_given(Role::Deals) && lengths[0].is_none()
    };
    if let Some(&column) = unused.iter().find(may_be_length) {
        let readings =
            [roles.offer(&[(Role::Deals, Some(column))], "it is"), roles.offer(&[(Role::Deals, None)], "it is not")];
        return Err(ask(format!("is {} the number of deals in each run?", table.called(column)), readings));
    }
    let numbers = Numbers::shown_by(&table.rows, &Vec::from_iter(0..table.width()), options);
    let read = |column: usize| {
        let (heading, is_length) = (table.heading(column), lengths.contains(&Some(column)));
        let name = heading.trim_end_matches(['%', ' ']);
        let value = |row: &Row| {
            // A run's length is whole, so its marks group thousands.
            let whole = row.text(column).replace([',', '.'], "");
            let is_grouped = is_length && row.text(column).split([',', '.']).skip(1).all(|group| group.len() == 3);
            let text = numbers
                .plain(if is_grouped { Cell::from(&*whole) } else { row.cell(column) })
                .map_err(|error| error.on_line(row.line))?;
            Ok(text.to_string() + if name != heading && !text.ends_with('%') { "%" } else { "" })
        };
        let values = table.rows.iter().filter(|row| !row.cell(column).is_blank()).map(value);
        Ok::<_, ReadError>((name.to_owned(), values.collect::<Result<_, ReadError>>()?))
    };
    let [deals, trials] = lengths.map(|column| column.map(read).transpose());
    let runs = PrintedRuns {
        figures: figures.into_iter().map(read).collect::<Result<_, _>>()?,
        lengths: [deals?, trials?],
        notes: Vec::new(),
    };
    let unused =
        Vec::from_iter(unused.into_iter().map(|column| table.heading(column)).filter(|heading| !heading.is_empty()));
    let note =
        (!unused.is_empty()).then(|| format!("columns that are not figures were passed over: {}", list(&unused)));
    table.notes.extend(note);
    Ok(runs)
}

/// A row that is called `mean` or the like is no run. One that is only labelled unlike the first is a question.
fn drop_summaries(table: &mut Table, options: &ReadOptions, is_figure: &dyn Fn(&str) -> bool) -> Result<(), ReadError> {
    let others = Vec::from_iter((0..table.width()).filter(|&column| !is_figure(table.heading(column))));
    let label = |row: &Row| {
        let all = others
            .iter()
            .map(|&column| row.cell(column))
            .filter(|cell| cell.is_word())
            .flat_map(|cell| words(cell.text));
        Vec::from_iter(all.map(|word| word.replace(char::is_numeric, "")).filter(|word| !word.is_empty()))
    };
    let is_summary = |row: &Row| {
        !row.cells().any(Cell::is_number)
            || options.totals != Some(false) && label(row).iter().any(|word| is_called_summary(word))
    };
    let runs = Vec::from_iter(table.rows.iter().filter(|row| !is_summary(row)));
    // Runs that are named, and not numbered, have no label in common.
    let usual = runs
        .first()
        .filter(|first| label(first).is_empty() || first.text(0).contains(char::is_numeric))
        .map(|first| label(first));
    let lacks_label = |row: &Row| others.first() == Some(&0) && row.text(0).is_empty() && !runs[0].text(0).is_empty();
    let mut odd = Vec::from_iter(
        runs.iter().filter(|row| usual.as_ref().is_some_and(|usual| label(row) != *usual) || lacks_label(row)),
    );
    let names_rows = |&&column: &&usize| {
        runs.iter().any(|row| row.cell(column).is_word() && row.text(column) != runs[0].text(column))
    };
    if let Some(&column) = others.iter().find(names_rows)
        && usual.is_none()
        && options.totals.is_none()
        && options.conditions.is_empty()
        && runs.iter().any(|row| label(row) != label(runs[0]))
    {
        let names = indexmap::IndexSet::<&str>::from_iter(runs.iter().map(|row| row.text(column)));
        let only = |name| {
            Clarification::Where(format!("{}={name}", table.reference(column)))
                .means(format!("only {} is", quoted(name)))
        };
        let all = Clarification::Totals(false).means("every row is");
        return Err(ask(
            "its rows have different names; which are runs of this model?",
            [all].into_iter().chain(names.into_iter().map(only)),
        ));
    }
    match (options.totals, odd.first()) {
        (None, Some(row)) => {
            return Err(totals::question(&format!("the row {}", quoted(&label(row).join(" ")))).on_line(row.line));
        }
        (Some(true), None) if runs.len() == table.rows.len() => odd.extend(runs.last()),
        (Some(false), _) => odd.clear(),
        _ => {}
    }
    let summaries = table.rows.iter().filter(|row| is_summary(row)).map(|row| row.line);
    let lines = std::collections::BTreeSet::from_iter(summaries.chain(odd.iter().map(|row| row.line)));
    table.notes.extend(lines.iter().map(|line| format!("line {line} is not a run, and was passed over")));
    table.rows.retain(|row| !lines.contains(&row.line));
    Ok(())
}

/// Closes up the spaces inside a heading, as in `P(gap >= 12)` and `mean gap`, so that blanks part only columns.
fn with_whole_headings(text: &str) -> String {
    let (mut whole, mut is_inside) = (String::new(), false);
    for letter in text.chars() {
        is_inside = letter == '(' || is_inside && !matches!(letter, ')' | '\n');
        whole.extend((letter != ' ' || !is_inside).then_some(letter));
    }
    for figure in ["mean", "max", "median", "avg", "average", "Mean", "Max", "Median", "Avg", "Average"] {
        whole = whole.replace(&format!("{figure} gap"), &format!("{figure}_gap"));
    }
    whole.replace(" (%)", "%").replace("(%)", "%")
}
