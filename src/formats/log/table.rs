//! Takes the deals from a table's rows, one row at a time.

use super::leftovers::{self, CounterColumns, Owners};
use super::{Alphabet, DealSink, GameDivider, LogLayout, columns, json};
use crate::formats::question::{Clarification, ask};
use crate::formats::table::totals::is_called_total;
use crate::formats::table::{
    Numbers, Role, Roles, Row, RowFilter, Table, continues_down, is_comment, is_owner, missing_question, same_value,
};
use crate::formats::{Assumption, DecimalMark, ReadError, ReadOptions};
use crate::input::text::quoted;

/// The order of the rows is judged on this many of them.
const ORDER_ROWS: usize = 5_000;

/// The largest count in one row of a tally.
const MOST_COUNTED: u64 = 1_000_000_000_000;

/// A column that names the games. A spreadsheet often names a game only on its first row.
struct GameColumn {
    column: usize,
    /// The last name in it so far.
    name: String,
    /// Whether `NA` continues that name, as an empty cell does.
    has_marks: bool,
}

pub(super) struct LogTable<'a> {
    /// It may be only the first part of the log.
    table: &'a Table,
    alphabet: &'a Alphabet,
    options: ReadOptions,
    deal: usize,
    /// The column of counts, if it is a tally.
    count: Option<usize>,
    numbers: Numbers,
    /// Whether the user has left open what parts the games, and no model can object to the wrong ones.
    may_interleave: bool,
    width: usize,
    games: Vec<GameColumn>,
    /// The columns that have no role.
    spare: Vec<usize>,
    filter: RowFilter,
    owners: Owners,
    counters: CounterColumns,
    /// The first rows that were kept, each with the number of its game.
    first_rows: Vec<(usize, Row)>,
    /// The rows that have been offered, and the line of the last.
    seen: (usize, usize),
}

impl<'a> LogTable<'a> {
    /// A table that was made from JSON has a column that numbers its `lists`, each of which is a game.
    pub fn new(
        table: &'a Table,
        lists: Option<usize>,
        alphabet: &'a mut Alphabet,
        layout: &LogLayout,
        sink: &mut DealSink,
    ) -> Result<Self, ReadError> {
        sink.sample.preview = table.preview();
        let mut options = layout.read.clone();
        let has_column = |condition: &&String| condition.split('=').next().is_some_and(|own| table.find(own).is_ok());
        options.conditions.extend(layout.shared_conditions.iter().filter(has_column).cloned());
        options.assume.extend(layout.is_reversed.then_some(Assumption::OldestFirst));
        let part = layout.group.as_deref().filter(|group| table.find(group).is_err()).and_then(GameDivider::named);
        match (&layout.group, part) {
            (_, Some(GameDivider::Nothing)) => options.columns.push("game=-".into()),
            (Some(group), _) if table.header.is_none() && group.parse::<usize>().is_err() => {
                return Err(ReadError::new("it has no headings. Plain deals are parted into games with ‹group=line›"));
            }
            (group, _) => options.columns.extend(group.iter().map(|group| format!("game={group}"))),
        }
        let roles = Roles::new(table, &options, "a log", &[Role::Deal, Role::Game, Role::Count])?;
        let mut games = roles.columns(Role::Game);
        let deal = roles.given(Role::Deal).map_or_else(|| columns::of_deals(table, &games, alphabet), Ok)?;
        if !roles.is_given(Role::Deal) && table.width() > 1 {
            sink.notes.push(format!("the deals were read from {}", table.called(deal)));
        }
        sink.notes.extend(alphabet.settle_numbering(table.rows.iter().map(|row| row.text(deal)))?);
        sink.notes.extend_from_slice(&table.notes);

        let is_spare = |column: &usize| *column != deal && !games.contains(column) && Some(*column) != lists;
        let spare = Vec::from_iter((0..table.width()).filter(is_spare));
        let count = leftovers::of_counts(table, &roles, deal, &spare)?;
        let is_grouped = |text: &&str| text.rsplit_once('.').is_some_and(|(_, last)| last.len() == 3);
        let doubtful = count.and_then(|count| table.column(count).map(|cell| cell.text).find(is_grouped));
        if let (Some(text), None) = (doubtful, layout.decimal) {
            let as_decimal = Clarification::Decimal(DecimalMark::Point).means("it is a decimal point");
            let readings = [Clarification::Decimal(DecimalMark::Comma).means("it groups thousands"), as_decimal];
            return Err(ask(format!("what is the point in the count {}?", quoted(text)), readings));
        }
        let spare = Vec::from_iter(spare.into_iter().filter(|&column| Some(column) != count));
        let is_parting = |&own: &usize| table.rows.iter().any(|row| row.text(own) != table.rows[0].text(own));
        let lists = lists.filter(|own| is_parting(own) && part != Some(GameDivider::Nothing) && !games.contains(own));
        if layout.group.is_none() {
            let named = games.iter().copied().chain(lists.filter(|_| games.is_empty()));
            sink.sample.group = Vec::from_iter(named.map(|column| table.reference(column))).join(",");
        }
        // Lists inside what is called a game may be its bags or its rounds.
        let is_in_game = games.iter().any(|&column| Role::Game.is_called(table.heading(column)));
        games.extend(lists.filter(|_| !is_in_game));
        // In a wish history, which banners share a pity counter is the user's to say.
        sink.sample.is_settled = roles.is_given(Role::Game) || json::is_wish_history(table);
        sink.sample.watch(spare.iter().map(|&column| (column, table.reference(column))));
        let is_open = !roles.is_given(Role::Game);
        let owners = spare.iter().copied().filter(|&column| is_owner(table.heading(column)));
        let owners = Owners::new(owners.chain(lists.filter(|_| is_in_game)).filter(|_| is_open));
        let may_restart = layout.read.chose(Assumption::Restarts, Assumption::NoRestarts).unwrap_or(is_open);
        let counters = CounterColumns::among(table, if may_restart { &spare } else { &[] }, layout.is_reversed);
        let filter = RowFilter::new(table, &options, &games)?;
        let games = games.iter().map(|&column| GameColumn::new(table, column, &options)).collect::<Result<_, _>>()?;
        let (width, first_rows) = (table.width(), Vec::new());
        let decimal = layout.decimal.or(options.decimal);
        let numbers = Numbers::shown_by(&[], &[], &ReadOptions { decimal, ..options.clone() });
        let may_interleave = is_open && alphabet.takes_new_words();
        Ok(Self {
            table,
            alphabet,
            options,
            deal,
            count,
            numbers,
            may_interleave,
            width,
            games,
            spare,
            filter,
            owners,
            counters,
            first_rows,
            seen: (0, 0),
        })
    }

    /// Reads a table that is the whole log.
    pub fn read_all(mut self, sink: &mut DealSink) -> Result<(), ReadError> {
        self.table.rows.iter().try_for_each(|row| self.take(row, sink))?;
        self.finish(sink)
    }

    /// Takes a row straight from the file, and so passes over what framing the table did.
    pub fn take_unframed(&mut self, row: &Row, sink: &mut DealSink) -> Result<(), ReadError> {
        let is_prose = |text: &str| !text.starts_with(char::is_numeric) && self.alphabet.several(text).is_none();
        let is_footer = self.seen.1 + 1 < row.line && self.width > 1 && row.filled() == 1 && row.texts().all(is_prose);
        let is_above = self.table.rows.first().is_none_or(|first| row.line < first.line);
        match self.table.indent {
            _ if is_above || is_footer || is_comment(row, &self.options) => Ok(()),
            0 => self.take(row, sink),
            indent => self.take(&Row::new(row.line, row.cells().skip(indent)), sink),
        }
    }

    fn take(&mut self, row: &Row, sink: &mut DealSink) -> Result<(), ReadError> {
        if self.width == 1
            && self.alphabet.rest.is_some()
            && self.seen.0 > 0
            && row.line > self.seen.1 + 1
            && sink.other_words.is_empty()
        {
            let cause = "this line is empty, and may be a deal for * or only a gap; write something on each line that is a deal";
            return Err(ReadError::at(self.seen.1 + 1, cause));
        }
        self.seen = (self.seen.0 + 1, row.line);
        let place = || match self.table.separator.is_some() || self.table.sheet.is_some() {
            true => format!("line {}, column {}", row.line, self.deal + 1),
            false => format!("line {}, item {}", row.line, self.seen.0),
        };
        if let Some(extra) = row.texts().skip(self.width).find(|text| self.alphabet.symbol(text).is_some()) {
            return Err(ReadError::new(format!("{}: {} is beyond the table's last column", place(), quoted(extra))));
        }
        if self.alphabet.symbol(row.text(self.deal)).is_none() && row.filled() <= 2 && is_called_total(row.text(0)) {
            sink.notes.push(format!("line {} holds a total, and was passed over", row.line));
            return Ok(());
        }
        for GameColumn { column, name, has_marks } in &mut self.games {
            let cell = row.cell(*column);
            if !(cell.is_absent() || *has_marks && cell.may_be_missing()) {
                *name = same_value(cell.text);
            }
        }
        if !self.filter.keeps(row) {
            return Ok(());
        }
        let mut game: String = self.games.iter().flat_map(|own| [&own.name, "\n"]).collect();
        let restarts = self.counters.see(&game, row);
        if self.options.assumes(Assumption::Restarts) {
            game += &restarts.to_string();
        }
        let (game, word) = (Some(&*game).filter(|game| !game.is_empty()), row.text(self.deal));
        if let Some(column) = self.count {
            let symbol =
                self.alphabet.symbol(word).or(self.alphabet.rest).ok_or_else(|| self.alphabet.stray(word, place()))?;
            let count = self.numbers.value(row.cell(column)).ok().filter(|count| count.is_int());
            let count =
                count.and_then(|count| u64::try_from(count.floor()).ok()).filter(|&count| count <= MOST_COUNTED);
            let fault = || {
                ReadError::at(
                    row.line,
                    format!("the count {} must be a whole number from 0 to {MOST_COUNTED}", quoted(row.text(column))),
                )
            };
            let tally = sink.tallies.entry(game.unwrap_or_default().into());
            self.owners.see(tally.index(), row);
            tally.or_insert_with(|| vec![0; self.alphabet.names().len()])[symbol] += count.ok_or_else(fault)?;
            return Ok(());
        }
        let is_run = || self.alphabet.is_long_run(word);
        let number =
            match self.alphabet.symbol(word).or_else(|| sink.other_word(self.alphabet, word).filter(|_| !is_run())) {
                Some(symbol) => sink.push_row(game, &[symbol], row),
                None if let (true, Some(rest)) = (word.is_empty(), self.alphabet.rest) => {
                    sink.other_words.insert("an empty cell".into());
                    sink.push_row(game, &[rest], row)
                }
                None if word.is_empty() => return Err(ReadError::new(format!("{}: this row has no deal", place()))),
                None => sink.push_row(
                    game,
                    &self.alphabet.several(word).ok_or_else(|| self.alphabet.stray(word, place()))?,
                    row,
                ),
            };
        self.owners.see(number, row);
        self.first_rows.extend((self.first_rows.len() < ORDER_ROWS).then(|| (number, row.clone())));
        Ok(())
    }

    /// Asks about whatever the other columns leave in doubt.
    pub fn finish(self, sink: &mut DealSink) -> Result<(), ReadError> {
        sink.notes.extend(self.filter.notes()?);
        let interleaved = || leftovers::of_series(&self.first_rows, &self.spare).filter(|_| self.may_interleave);
        if let Some(column) = self.owners.parting().or_else(interleaved) {
            let what = format!("does {} say which game each row belongs to?", self.table.called(column));
            return Err(sink.sample.question(&what, &self.table.reference(column)));
        }
        if let Some((column, line)) = self.counters.restart.filter(|_| !self.options.assumes(Assumption::Restarts)) {
            let goes_on = Clarification::Assume(Assumption::NoRestarts).means("the same game goes on");
            let readings =
                [Clarification::Assume(Assumption::Restarts).means("a new game begins wherever it does"), goes_on];
            return Err(ask(format!("{} goes back here; is this a new game?", self.table.called(column)), readings)
                .on_line(line));
        }
        match self.options.assumes(Assumption::OldestFirst) {
            true => Ok(()),
            false => leftovers::check_order(self.table, &self.first_rows, &self.spare),
        }
    }
}

impl GameColumn {
    /// `NA` is no region's name if it follows each name, and no name comes twice.
    fn new(table: &Table, column: usize, options: &ReadOptions) -> Result<Self, ReadError> {
        let mark = table.column(column).find(|cell| cell.may_be_missing());
        let has_marks = match (options.chose(Assumption::Missing, Assumption::NoMissing), mark) {
            (Some(chosen), _) => chosen,
            (None, Some(mark)) if !continues_down(table, column, |cell| cell.may_be_missing()) => {
                return Err(missing_question(mark.text));
            }
            (None, mark) => mark.is_some(),
        };
        Ok(Self { column, name: String::new(), has_marks })
    }
}
