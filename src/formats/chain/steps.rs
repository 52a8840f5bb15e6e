//! Tables with a row for each step: from, to, and a chance or a count.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::ends::ColumnSamples;
use super::{ChainDraft, DraftCosts, DraftStep, actions};
use crate::formats::question::{Clarification, ask, one_of};
use crate::formats::table::totals::is_called_total;
use crate::formats::table::{
    Cell, Numbers, Role, Roles, Row, Table, continues_down, is_key, is_percent, is_placeholder, missing_question,
};
use crate::formats::{Assumption, ReadError, ReadOptions, names};
use crate::input::text::{folded, quoted};

pub const ROLES: [Role; 5] = [Role::From, Role::To, Role::Chance, Role::Count, Role::Action];

/// A row, with the states that it leads from and to.
type StepRow<'a> = (&'a Row, [&'a str; 2]);

struct List<'a> {
    table: &'a Table,
    roles: Roles<'a>,
    ends: [usize; 2],
    options: &'a ReadOptions,
    notes: Vec<String>,
}

/// States come in the order of `known`, then as they first appear, or by size if they are all whole numbers.
pub fn read(table: &Table, known: &[String], options: &ReadOptions) -> Result<ChainDraft, ReadError> {
    let roles = Roles::new(table, options, "a list of steps", &ROLES)?;
    let ends = ColumnSamples::new(table).choose(&roles)?;
    table.refuse_wide_rows()?;
    let mut list = List { table, roles, ends, options, notes: Vec::new() };
    let cost = options.cost_in_file(|name| table.find(name).is_ok()).map(|wanted| table.find(wanted)).transpose()?;
    if let Some(column) = cost.filter(|column| ends.contains(column)) {
        return Err(ReadError::new(format!("{} holds states, so it can't be the ‹cost›", table.called(column))));
    }
    let action = match options.has_choices {
        true => Some(actions::column(table, &list.roles, &Vec::from_iter(ends.into_iter().chain(cost)))?),
        false => list.refuse_choices().map(|()| None)?,
    };
    let amount = list.amount([cost, action])?;
    let steps = list.steps(amount)?;
    let (mut draft, mut places) = list.states(&steps, known);
    let states_left = sources(&places);
    if let Some(column) = action {
        let starts = steps.iter().zip(&places).map(|((row, _), [from, _])| (*row, *from));
        let rows = actions::choices(starts, column, &mut draft)?;
        places.iter_mut().zip(rows).for_each(|([from, _], row)| *from = row);
    }

    let numbers = Numbers::shown_by(&table.rows, &Vec::from_iter(amount.into_iter().chain(cost)), options);
    let plain =
        |row: &Row, column| numbers.plain(row.cell(column)).map(String::from).map_err(|error| error.on_line(row.line));
    let is_in_percent = amount.is_some_and(|column| is_percent(table.heading(column)));
    let weight = |row: &Row| {
        let weight = amount.map_or(Ok("1".into()), |column| plain(row, column))?;
        match weight.as_str() {
            "" => Err(ReadError::at(row.line, "this step lacks its chance")),
            bare if is_in_percent && !bare.ends_with('%') && Cell::from(bare).is_number() => Ok(weight + "%"),
            _ => Ok(weight),
        }
    };
    for (&(row, _), &[from, to]) in steps.iter().zip(&places) {
        draft.push(from, to, &weight(row)?, row.line)?;
    }
    if let Some(column) = cost {
        let mut costs = DraftCosts { place: format!("in the column {}, ", table.called(column)), ..Default::default() };
        for ((&(row, _), &[from, to]), priced) in
            steps.iter().zip(&places).zip(list.priced_rows(&steps, &places, column)?)
        {
            let value = [weight(row)?, priced.map_or(Ok("0".into()), |priced| plain(priced, column))?];
            costs.of_steps.push(DraftStep { from: from as u32, to: to as u32, line: row.line as u32, value });
        }
        draft.costs = Some(costs);
    }
    if let Some(two) = names::lookalikes(&draft.names)
        && known.is_empty()
        && options.chose(Assumption::AnyCase, Assumption::ExactCase).is_none()
        && (options.normalise || !draft.rows_sum_to_one() || draft.names.len() > states_left)
    {
        let apart = Clarification::Assume(Assumption::ExactCase).means("they are two states");
        let readings = [Clarification::Assume(Assumption::AnyCase).means("letter case doesn't count"), apart];
        return Err(one_of(format!("are {two} one state?"), readings));
    }

    let mut seen = FxHashSet::default();
    let repeat = steps.iter().zip(&places).find(|(_, step)| !seen.insert(**step)).filter(|_| cost.is_none());
    list.notes.extend(match amount {
        Some(_) => repeat.map(|((row, _), _)| {
            format!("steps that are listed more than once, as on line {}, were added up", row.line)
        }),
        None => Some("there is no column of chances or counts, so each row counts as one step".into()),
    });
    let [from, to] = (if options.transpose { [ends[1], ends[0]] } else { ends }).map(|column| table.called(column));
    let weighted = amount.map_or(String::new(), |column| format!(", weighted by {}", table.called(column)));
    let chosen = action.map_or(String::new(), |column| format!(", with the actions in {}", table.called(column)));
    let count = if steps.len() == 1 { "1 step".into() } else { format!("{} steps", steps.len()) };
    (draft.reading, draft.notes) = (format!("a list of {count} from {from} to {to}{weighted}{chosen}"), list.notes);
    Ok(draft)
}

fn sources(steps: &[[usize; 2]]) -> usize {
    steps.iter().map(|[from, _]| from).collect::<FxHashSet<_>>().len()
}

impl<'a> List<'a> {
    /// A state with several actions is a choice for the player, and adding them up would choose by chance.
    fn refuse_choices(&self) -> Result<(), ReadError> {
        let Some(&column) = self.roles.columns(Role::Action).first() else { return Ok(()) };
        let mut actions = FxHashMap::default();
        let is_second =
            |row: &&'a Row| *actions.entry(row.text(self.ends[0])).or_insert(row.text(column)) != row.text(column);
        let Some(row) = self.table.rows.iter().find(is_second) else { return Ok(()) };
        let (state, cure) = (
            quoted(row.text(self.ends[0])),
            "‹best()› finds the best ones, or keep one action for each state with ‹where›",
        );
        let what = format!("state {state} has several actions, and a chain has no choices; {cure}");
        let is_open = self.options.normalise && !self.roles.is_given(Role::Action);
        let added = is_open
            .then(|| self.roles.offer(&[(Role::Action, None)], "the rows are counts of what was seen, to be added up"));
        Err(ask(what, added).on_line(row.line))
    }

    /// The column of chances or counts. `None` if each row is a step that was seen once.
    fn amount(&self, taken: [Option<usize>; 2]) -> Result<Option<usize>, ReadError> {
        let (table, is_counted) = (self.table, self.options.normalise);
        let is_spare = |column: &usize| !self.ends.contains(column) && !taken.contains(&Some(*column));
        let offer = |(role, column): (Role, usize)| {
            let added = [(Role::From, Some(self.ends[0])), (Role::To, Some(self.ends[1])), (role, Some(column))];
            self.roles.offer(&added, format!("it is {}", table.called(column)))
        };
        let what = "which column says how likely or how common each step is?";
        let mut named = self.roles.any_of(&[Role::Chance, Role::Count]);
        named.retain(|&(role, column)| is_spare(&column) || self.roles.is_given(role));
        match named[..] {
            [(_, only)] => return Ok(Some(only)),
            [(Role::Chance, chance), (Role::Count, count)] if is_counted && self.are_shares(chance, count) => {
                return Ok(Some(count));
            }
            [] if self.roles.is_given(Role::Count) || self.roles.is_given(Role::Chance) => return Ok(None),
            [] => {}
            _ => return Err(one_of(what, named.into_iter().map(offer))),
        }
        let is_index = |column: usize| column == 0 && table.has_index();
        let spare = Vec::from_iter(self.roles.free().filter(|column| is_spare(column) && !is_index(*column)));
        if let [only] = spare[..]
            && is_placeholder(table.heading(only))
        {
            return Ok(Some(only));
        }
        // A date begins with a digit too, but has dashes, colons or slashes after it.
        let is_amount = |cell: Cell| {
            cell.is_entry() || cell.text.starts_with(char::is_numeric) && !cell.text.contains(['-', ':', '/'])
        };
        let may_weigh = |&column: &usize| !is_key(table.heading(column)) && table.column(column).any(is_amount);
        let role = if is_counted { Role::Count } else { Role::Chance };
        let mut readings = Vec::from_iter(spare.into_iter().filter(may_weigh).map(|column| offer((role, column))));
        match is_counted {
            _ if readings.is_empty() => Ok(None),
            false => Err(one_of(what, readings)),
            true => {
                let none = [(Role::From, Some(self.ends[0])), (Role::To, Some(self.ends[1])), (Role::Count, None)];
                readings.push(self.roles.offer(&none, "none does, and each row is one step"));
                Err(ask(what, readings))
            }
        }
    }

    /// Whether the `chance` column only repeats the `count` column, as each state's shares.
    fn are_shares(&self, chance: usize, count: usize) -> bool {
        let mut states = FxHashMap::<_, Vec<&Row>>::default();
        for row in &self.table.rows {
            states.entry(row.text(self.ends[0])).or_default().push(row);
        }
        let numbers = Numbers::shown_by(&self.table.rows, &[chance, count], self.options);
        states.values().all(|rows| numbers.are_shares(rows, chance, count))
    }

    /// The rows that are steps. Shifting a sequence against itself leaves one with no end, or with no beginning.
    fn steps(&mut self, amount: Option<usize>) -> Result<Vec<StepRow<'a>>, ReadError> {
        let (table, [from, to], options) = (self.table, self.ends, self.options);
        let rows = &table.rows[..];
        let rows = rows
            .split_last()
            .filter(|(last, _)| is_called_total(last.text(0)) && last.text(to.max(1)).is_empty())
            .map_or(rows, |(_, rest)| rest);
        // Python prints a missing value as None, but a state of that name is entered and left.
        let is_none_a_state = self.ends.iter().all(|&end| rows.iter().any(|row| row.text(end) == "None"));
        let may_be_missing =
            |cell: Cell| options.normalise && (cell.may_be_missing() || cell.text == "None" && !is_none_a_state);
        let (mut steps, mut dropped) = (Vec::<StepRow>::with_capacity(rows.len()), Vec::new());
        // A step must have a state, so an empty one is no question, and settles nothing about empty costs.
        let looks_merged = continues_down(table, from, |cell| cell.is_absent());
        let fills_down = amount.is_some()
            && (looks_merged && !options.assumes(Assumption::Missing)
                || table.fills_down(from, looks_merged, options)?);
        for (place, row) in rows.iter().enumerate() {
            let mut cells = [row.cell(from), row.cell(to)];
            if let Some((_, [above, _])) = steps.last().filter(|_| fills_down && cells[0].is_absent()) {
                cells[0] = Cell::from(*above);
            }
            let Some(end) = (0..2).find(|&end| cells[end].is_absent() || may_be_missing(cells[end])) else {
                steps.push((row, cells.map(|cell| cell.text)));
                continue;
            };
            let is_absent = cells[end].is_absent();
            let is_at_edge = place == [0, rows.len() - 1][end]
                && !rows.iter().any(|row| row.text(self.ends[1 - end]) == cells[end].text && !is_absent);
            match options.chose(Assumption::Missing, Assumption::NoMissing) {
                Some(false) if !is_absent => steps.push((row, cells.map(|cell| cell.text))),
                Some(true) => dropped.push(row.line),
                None if amount.is_none() && (is_at_edge || is_absent && end == 1) => dropped.push(row.line),
                None if !is_absent => return Err(missing_question(cells[end].text).on_line(row.line)),
                _ => {
                    let what = format!("this step lacks the state that it {}", ["is from", "goes to"][end]);
                    let left_out = Clarification::Assume(Assumption::Missing).means("such rows are to be left out");
                    return Err(ask(what, amount.is_none().then_some(left_out)).on_line(row.line));
                }
            }
        }
        self.notes.extend(
            dropped
                .first()
                .map(|line| format!("rows that lack a state, as on line {line}, are no steps, and were left out")),
        );
        Ok(steps)
    }

    /// For each step, the row that has its price in `column`. `None` for a step that is free.
    ///
    /// A merged cell spans the steps that share the first of their `places`.
    fn priced_rows(
        &mut self,
        steps: &[StepRow<'a>],
        places: &[[usize; 2]],
        column: usize,
    ) -> Result<Vec<Option<&'a Row>>, ReadError> {
        let is_empty = |(row, _): &StepRow| row.cell(column).is_blank() || row.cell(column).is_absent();
        if steps.iter().all(is_empty) {
            return Err(ReadError::new(format!("the column {} is empty", self.table.called(column))));
        }
        let placed = Vec::from_iter(steps.iter().zip(places).map(|(step, [from, _])| (step, *from)));
        let states = || placed.chunk_by(|one, other| one.1 == other.1).filter(|own| own.len() > 1);
        let looks_merged =
            states().any(|own| !is_empty(own[0].0)) && states().all(|own| own[1..].iter().all(|it| is_empty(it.0)));
        let (fills_down, mut above) = (self.table.fills_down(column, looks_merged, self.options)?, None);
        if let Some((row, _)) = steps.iter().find(|step| is_empty(step) && step.1[0] != step.1[1] && !fills_down) {
            self.notes.push(format!("empty cells of {}, as on line {}, cost 0", self.table.called(column), row.line));
        }
        let priced = |&(step, from): &(&StepRow<'a>, usize)| {
            let same_state = above.filter(|&(_, own): &(&Row, usize)| fills_down && own == from);
            above = if is_empty(step) { same_state } else { Some((step.0, from)) };
            above.map(|(row, _)| row)
        };
        Ok(placed.iter().map(priced).collect())
    }

    /// A draft with every state in it, and the places of each step's two.
    fn states(&self, steps: &[StepRow], known: &[String]) -> (ChainDraft, Vec<[usize; 2]>) {
        // One column of a data frame may hold floats where the other holds integers.
        let are_numbers =
            known.is_empty() && steps.iter().flat_map(|(_, ends)| ends).all(|name| names::whole(name).is_some());
        let is_any_case = self.options.assumes(Assumption::AnyCase);
        let mut states = IndexMap::<String, Option<String>, FxBuildHasher>::default();
        let mut place_of = |text: &str| {
            let name = if are_numbers { names::plain(text).into_owned() } else { names::clean(text) };
            let (key, spelling) = if is_any_case { (folded(&name), Some(name)) } else { (name, None) };
            let entry = states.entry(key);
            let place = entry.index();
            entry.or_insert(spelling);
            place
        };
        known.iter().for_each(|name| _ = place_of(name));
        let places = Vec::from_iter(steps.iter().map(|(_, ends)| ends.map(&mut place_of)));
        let mut names = Vec::from_iter(states.into_iter().map(|(key, spelling)| spelling.unwrap_or(key)).enumerate());
        if are_numbers {
            names.sort_by_cached_key(|(_, name)| names::whole(name));
        }
        let mut sorted = vec![0; names.len()];
        for (place, (first_place, _)) in names.iter().enumerate() {
            sorted[*first_place] = place;
        }
        let places = places.into_iter().map(|ends| ends.map(|end| sorted[end])).collect();
        (ChainDraft::named(names.into_iter().map(|(_, name)| name).collect()), places)
    }
}
