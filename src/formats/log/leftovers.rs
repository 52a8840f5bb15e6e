//! The columns of a log that have no role, but could change its verdict: counts, owners and clocks.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::formats::question::{Clarification, ask};
use crate::formats::table::{Role, Roles, Row, Table, is_key, is_owner, is_placeholder};
use crate::formats::{Assumption, ReadError};

/// A column with more values than this doesn't say whose the rows are.
const MOST_OWNERS: usize = 100_000;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The column of counts, if the table is a tally. One must not pass for a short log.
pub(super) fn of_counts(
    table: &Table,
    roles: &Roles,
    deal: usize,
    spare: &[usize],
) -> Result<Option<usize>, ReadError> {
    let symbols = FxHashSet::from_iter(table.rows.iter().map(|row| row.text(deal)));
    let is_by_groups = |count: usize| {
        (0..table.width()).any(|group| group != deal && group != count && lists_each_group(table, [group, deal, count]))
    };
    let has_each_once = table.rows.len() > 1 && symbols.len() == table.rows.len();
    let may_count = |&&column: &&usize| {
        let (heading, is_all) = (table.heading(column), |text| table.column(column).all(|cell| cell.text == text));
        let is_other =
            is_key(heading) || is_owner(heading) || table.rows.iter().take(1).any(|first| is_all(first.text(column)));
        let is_index = table.numbers_rows(column) || column == 0 && table.has_index();
        table.holds_entries(column)
            && !is_index
            && !is_all("1")
            && (Role::Count.is_called(heading) || !is_other && (has_each_once || is_by_groups(column)))
    };
    let as_log =
        roles.offer(&[(Role::Deal, Some(deal)), (Role::Count, None)], "it counts nothing, and each row is one deal");
    match spare.iter().find(may_count) {
        _ if roles.is_given(Role::Count) => Ok(roles.given(Role::Count)),
        Some(&column)
            if has_each_once
                && spare.iter().filter(may_count).count() == 1
                && Role::Count.is_called(table.heading(column))
                && !Role::Weight.is_called(table.heading(column)) =>
        {
            Ok(Some(column))
        }
        Some(&column) => {
            let as_tally = |&column: &usize| {
                roles.offer(
                    &[(Role::Deal, Some(deal)), (Role::Count, Some(column))],
                    format!("it is a tally, with its counts in {}", table.called(column)),
                )
            };
            let what = format!("{} seems to count each symbol; is this a tally?", table.called(column));
            Err(ask(what, spare.iter().filter(may_count).map(as_tally).chain([as_log])))
        }
        None => Ok(None),
    }
}

/// Whether each group has each symbol once, in an order that is always the same or that goes by falling counts.
fn lists_each_group(table: &Table, [group, deal, count]: [usize; 3]) -> bool {
    let groups = Vec::from_iter(table.sample().chunk_by(|one, other| one.text(group) == other.text(group)));
    let has_each_once = |rows: &&[Row]| FxHashSet::from_iter(rows.iter().map(|row| row.text(deal))).len() == rows.len();
    let neighbours = || groups.iter().flat_map(|rows| rows.windows(2));
    let pairs = FxHashSet::from_iter(neighbours().map(|pair| [pair[0].text(deal), pair[1].text(deal)]));
    let has_one_order =
        pairs.len() < neighbours().count() && pairs.iter().all(|&[one, other]| !pairs.contains(&[other, one]));
    let number = |row: &Row| row.text(count).parse::<f64>().ok();
    let falls = neighbours().all(|pair| number(&pair[0]) >= number(&pair[1]))
        && neighbours().any(|pair| number(&pair[0]) > number(&pair[1]));
    groups.len() > 1
        && 3 * groups.len() <= 2 * table.sample().len()
        && groups.iter().all(has_each_once)
        && (has_one_order || falls)
}

/// The columns that count a game's moves or its time, and so go back where another game begins.
pub(super) struct CounterColumns {
    columns: Vec<usize>,
    /// 1 if they rise down the table, and -1 if the log is reversed.
    direction: f64,
    /// For each game, the last numbers, and how often they have gone back.
    games: FxHashMap<String, (Vec<f64>, usize)>,
    /// The first column that went back, and its line.
    pub restart: Option<(usize, usize)>,
}

impl CounterColumns {
    pub fn among(table: &Table, spare: &[usize], is_reversed: bool) -> Self {
        let direction = if is_reversed { -1.0 } else { 1.0 };
        let mostly_rises = |&column: &usize| {
            let numbers = Vec::from_iter(table.column(column).map_while(|cell| cell.text.parse::<f64>().ok()));
            let rises = numbers.windows(2).filter(|pair| direction * (pair[1] - pair[0]) > 0.0).count();
            let is_counter = is_key(table.heading(column)) && !is_owner(table.heading(column))
                || column == 0 && is_placeholder(table.heading(0));
            is_counter && numbers.len() == table.sample().len() && 5 * rises >= 4 * numbers.len()
        };
        Self {
            columns: spare.iter().copied().filter(mostly_rises).collect(),
            direction,
            games: FxHashMap::default(),
            restart: None,
        }
    }

    /// How often `game` has gone back, up to this row of it.
    pub fn see(&mut self, game: &str, row: &Row) -> usize {
        if self.columns.is_empty() {
            return 0;
        }
        if !self.games.contains_key(game) {
            self.games.insert(game.into(), (vec![f64::NAN; self.columns.len()], 0));
        }
        let ((last, restarts), mut back) = (self.games.get_mut(game).expect("it was just added"), None);
        for (&column, last) in self.columns.iter().zip(last) {
            let number = row.text(column).parse().map_or(*last, |number: f64| self.direction * number);
            back = back.or((number < std::mem::replace(last, number)).then_some((column, row.line)));
        }
        (*restarts, self.restart) = (*restarts + usize::from(back.is_some()), self.restart.or(back));
        *restarts
    }
}

/// The columns such as `player` or `seed`, each with the pairs of a game and a value that it has had.
pub(super) struct Owners {
    columns: Vec<(usize, FxHashSet<(usize, String)>)>,
    games: usize,
    rows: usize,
}

impl Owners {
    pub fn new(columns: impl Iterator<Item = usize>) -> Self {
        Self { columns: columns.map(|column| (column, FxHashSet::default())).collect(), games: 0, rows: 0 }
    }

    pub fn see(&mut self, game: usize, row: &Row) {
        (self.games, self.rows) = (self.games.max(game + 1), self.rows + 1);
        self.columns.retain_mut(|(column, seen)| {
            seen.extend((!row.cell(*column).is_absent()).then(|| (game, row.text(*column).into())));
            seen.len() < MOST_OWNERS
        });
    }

    /// The first that has several values within one game, and several rows for each value.
    pub fn parting(&self) -> Option<usize> {
        self.columns
            .iter()
            .find(|(_, seen)| seen.len() > self.games && 2 * seen.len() <= self.rows)
            .map(|(column, _)| *column)
    }
}

/// A column whose values each have a row at each moment, as cities have a day's weather.
pub(super) fn of_series(rows: &[(usize, Row)], spare: &[usize]) -> Option<usize> {
    let different = |columns: &[usize]| {
        let key =
            |(game, row): &(usize, Row)| (*game, Vec::from_iter(columns.iter().map(|&own| row.text(own).to_owned())));
        FxHashSet::from_iter(rows.iter().map(key)).len()
    };
    let is_clock = |&&column: &&usize| {
        rows.iter().all(|(_, row)| moment(row.text(column)).is_some()) && 4 * different(&[column]) <= 3 * rows.len()
    };
    spare.iter().filter(is_clock).find_map(|&clock| {
        let is_series =
            |&own: &usize| different(&[own]) <= different(&[clock]) && different(&[own, clock]) == rows.len();
        spare.iter().copied().find(is_series)
    })
}

/// Asks about a date that doesn't rise within each game, and about a number that only ever falls.
pub(super) fn check_order(table: &Table, rows: &[(usize, Row)], spare: &[usize]) -> Result<(), ReadError> {
    let as_written =
        || Clarification::Assume(Assumption::OldestFirst).means("the rows are in the order in which they were dealt");
    let mut falling = None;
    for &column in spare {
        let moments = rows
            .iter()
            .filter(|(_, row)| !row.cell(column).is_absent())
            .map(|(game, row)| Some((*game, moment(row.text(column))?)));
        let Some(moments) = moments.collect::<Option<Vec<_>>>().filter(|moments| !moments.is_empty()) else { continue };
        let is_date = moments.iter().all(|(_, parts)| parts.len() > 2);
        // A date that ends with its year may begin with its day or with its month.
        let is_year_last = is_date
            && moments.iter().all(|(_, parts)| parts[0] <= 31.0)
            && !rows[0].1.text(column).split(' ').next().is_some_and(|first| first.contains(':'));
        let orders: &[[usize; 3]] = if is_year_last { &[[2, 1, 0], [2, 0, 1]] } else { &[[0, 1, 2]] };
        let moves = Vec::from_iter(orders.iter().map(|order| falls_and_rises(&moments, *order)));
        match (
            moves.iter().any(|&(falls, _)| falls == 0),
            moves.iter().any(|&(falls, rises)| rises == 0 && (is_date || falls > 1)),
        ) {
            (true, _) if is_date && moves.iter().all(|&(_, rises)| rises > 0) => return Ok(()),
            (true, _) => {}
            (_, true) => falling = falling.or(Some(column)),
            _ if is_date => {
                let what = format!(
                    "{} goes back and forth; sort the rows by it, or part them into games with ‹group›",
                    table.called(column)
                );
                return Err(ask(what, [as_written()]));
            }
            _ => {}
        }
    }
    let Some(column) = falling else { return Ok(()) };
    let readings = [Clarification::Reverse.means("the newest deal is on top"), as_written()];
    Err(ask(format!("{} falls from row to row; which deal came first?", table.called(column)), readings))
}

/// How often a game's next moment is earlier, and how often later. Their first three parts are compared in `order`.
fn falls_and_rises(moments: &[(usize, Vec<f64>)], order: [usize; 3]) -> (usize, usize) {
    let (mut last, mut falls, mut rises) = (FxHashMap::default(), 0, 0);
    for (game, parts) in moments {
        let parts =
            Vec::from_iter((0..parts.len()).map(|at| parts[if parts.len() > 2 && at < 3 { order[at] } else { at }]));
        let change = last.get(game).and_then(|before| parts.partial_cmp(before));
        (falls, rises) = (
            falls + usize::from(change == Some(Ordering::Less)),
            rises + usize::from(change == Some(Ordering::Greater)),
        );
        last.insert(game, parts);
    }
    (falls, rises)
}

/// The numbers in a number, a date or a time, with months by their numbers and hours up to 23.
fn moment(text: &str) -> Option<Vec<f64>> {
    if let Ok(number) = text.parse() {
        return Some(vec![number]);
    }
    let (lower, mut parts) = (text.to_lowercase(), Vec::new());
    for word in lower.split(|c: char| !c.is_ascii_alphanumeric()) {
        parts.extend(MONTHS.iter().position(|month| word.starts_with(month)).map(|month| month as f64 + 1.0));
        parts.extend(word.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<f64>().ok()));
    }
    if lower.ends_with("am") || lower.ends_with("pm") {
        let hour = parts.len().checked_sub(lower.matches(':').count() + 1)?;
        parts[hour] = parts[hour] % 12.0 + if lower.ends_with("pm") { 12.0 } else { 0.0 };
    }
    let is_id = text.len() > 30 || text.chars().filter(char::is_ascii_alphabetic).count() > 12;
    (!parts.is_empty() && !is_id && (parts.len() < 3 || text.contains(['-', '/', '.', ':', ' ', '年'])))
        .then_some(parts)
}
