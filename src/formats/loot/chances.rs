//! Each row's chance, and whether one row is drawn or each is rolled by itself.

use dashu_int::UBig;

use super::columns::LootReader;
use super::quantity::ends;
use crate::exact::{Fraction, fraction, sum_of};
use crate::formats::chain::Written;
use crate::formats::chain::rounding::{Repair, repair};
use crate::formats::question::{Clarification, Interpretation, ask};
use crate::formats::table::{Cell, Role, Row, dice_named, is_percent, words};
use crate::formats::{Drops, ReadError};
use crate::input::text::{folded, quoted};
use crate::randomiser::{choose, means_nothing};

/// What chances leave over may be the chance of no drop at all, so no larger miss than this is put down to rounding.
const LARGEST_MISS: f64 = 1.001e-3;

/// Chances that pass 100% by no more than this, and by no more than rounding could, may be meant to make a whole.
const LARGEST_EXCESS: f64 = 0.025;

/// The most dice in a heading such as `2d6`.
const MOST_DICE: u64 = 10;

/// The rows of one table.
pub(super) struct TableChances {
    pub of_rows: Vec<Fraction>,
    /// `None` if they sum to less than 1, and nothing says which it is.
    pub drops: Option<Drops>,
    /// Their sum, in per cent.
    pub percent: f64,
}

impl TableChances {
    fn whole(weights: Vec<Fraction>) -> Result<Self, ReadError> {
        let sum = sum_of(weights.clone());
        if sum.is_zero() {
            return Err(ReadError::new("every weight is 0, so there is nothing to deal"));
        }
        Ok(Self::exclusive(weights.into_iter().map(|weight| weight / &sum).collect()))
    }

    fn exclusive(of_rows: Vec<Fraction>) -> Self {
        Self { of_rows, drops: Some(Drops::One), percent: 100.0 }
    }
}

/// A table's column of amounts.
pub(super) struct AmountColumn<'r, 'a> {
    pub reader: &'r LootReader<'a>,
    pub item: usize,
    pub role: Role,
    pub column: usize,
    pub rows: &'r [&'a Row],
    /// The bare numbers of every table in the file. They share one scale, which a few rows may not show.
    pub all_bare: &'r [f64],
    /// Whether another table rolls this one. The user's word then counts only where the numbers leave a choice.
    pub is_inner: bool,
}

impl LootReader<'_> {
    /// The numbers in a column that are written with no slash and no per cent sign.
    pub fn bare<'t>(&self, rows: impl IntoIterator<Item = &'t Row>, column: usize) -> Vec<f64> {
        let cells = rows.into_iter().map(|row| row.cell(column)).filter(|cell| !cell.text.contains(['%', '％', '/']));
        cells.filter_map(|cell| self.numbers.approx(cell)).collect()
    }
}

impl AmountColumn<'_, '_> {
    pub fn chances(&self, notes: &mut Vec<String>) -> Result<TableChances, ReadError> {
        let options = self.reader.options;
        let are_weights = self.role == Role::Weight || options.normalise && self.role != Role::OneIn;
        if options.out_of.is_some() && (options.normalise || matches!(self.role, Role::OneIn | Role::Roll))
            || options.out_of == Some(0)
        {
            return Err(ReadError::new("‹out_of› is for a column of chances, and is 1 at the least"));
        }
        let are_weights = are_weights && options.out_of.is_none();
        if options.drops == Some(Drops::Each) && (are_weights || matches!(self.role, Role::Cumulative | Role::Roll)) {
            let what =
                format!("‹drops=each› needs a chance for each row, and {} only says which one is drawn", self.called());
            let scales = (self.role == Role::Weight && !options.normalise).then(|| self.scales(&[]));
            return Err(ask(what, scales.into_iter().flatten()));
        }
        match self.role {
            Role::Roll => self.by_dice(),
            Role::Cumulative => self.by_differences(),
            _ if are_weights => TableChances::whole(self.written(None)?.iter().map(Written::fraction).collect()),
            _ => self.by_sum(notes),
        }
    }

    fn called(&self) -> String {
        self.reader.table.called(self.column)
    }

    fn fault(&self, row: &Row, error: ReadError) -> ReadError {
        let what = if self.role == Role::Weight { "weight" } else { "chance" };
        error.about(format!("the {what} of {}: ", quoted(row.text(self.item)))).on_line(row.line)
    }

    fn bare(&self) -> Vec<f64> {
        self.reader.bare(self.rows.iter().copied(), self.column)
    }

    /// The readings in which the `bare` numbers are out of a power of ten.
    fn scales(&self, bare: &[f64]) -> Vec<Interpretation> {
        let wholes = (2..10).map(|power| 10u64.pow(power)).filter(|&whole| bare.iter().all(|&own| own <= whole as f64));
        wholes.take(3).map(|whole| Clarification::OutOf(whole).means(format!("{whole} is a certain drop"))).collect()
    }

    /// A bare number is divided by `out_of`.
    fn written(&self, out_of: Option<u64>) -> Result<Vec<Written>, ReadError> {
        let of_row = |row: &&Row| {
            let (cell, spelt) = (row.cell(self.column), folded(row.text(self.column)));
            if self.role != Role::Weight && ["always", "guaranteed"].contains(&&*spelt) {
                return Written::parse("1").map_err(ReadError::new);
            }
            let one_in = spelt.replace(" in ", "/");
            let is_one_in = self.role != Role::Weight && one_in != spelt;
            let text = match self.reader.numbers.plain(if is_one_in { Cell { text: &one_in, ..cell } } else { cell })? {
                _ if cell.is_blank() => return Err(ReadError::new("it is missing")),
                // Under `1 in`, both 128 and 1 in 128 mean the same.
                text if self.role == Role::OneIn && !is_one_in && !text.starts_with("1/") => {
                    text.split_once('/').map_or(format!("1/{text}"), |(n, m)| format!("{m}/{n}")).into()
                }
                text if text.ends_with('%') || text.contains('/') && !is_percent(self.reader.above(self.column)) => {
                    text
                }
                text if out_of == Some(100) => text + "%",
                text => out_of.map_or(text.clone(), |whole| format!("{text}/{whole}").into()),
            };
            Written::parse(&text).map_err(ReadError::new)
        };
        self.rows.iter().map(|row| of_row(row).map_err(|error| self.fault(row, error))).collect()
    }

    /// What the bare numbers are out of, if not 1. Per cent needs no sign if they sum to 100.
    fn out_of(&self) -> Result<Option<u64>, ReadError> {
        let (bare, options) = (self.bare(), self.reader.options);
        let largest = self.all_bare.iter().copied().fold(0.0, f64::max);
        let is_hundred = |numbers: &[f64]| (numbers.iter().sum::<f64>() - 100.0).abs() <= 100.0 * LARGEST_MISS;
        let is_whole = largest <= 100.0 && (is_hundred(&bare) || is_hundred(self.all_bare));
        // One table may be in shares of 1, and another in per cent.
        let is_one = (bare.iter().sum::<f64>() - 1.0).abs() <= LARGEST_MISS && bare.len() > 1;
        match options.out_of {
            _ if self.role == Role::OneIn => Ok(None),
            Some(_) if self.all_bare.is_empty() => {
                Err(ReadError::new(format!("‹out_of› has no effect, since {} has no bare numbers", self.called())))
            }
            Some(whole) => Ok(Some(whole)),
            None if is_percent(self.reader.above(self.column)) => Ok(Some(100)),
            None if is_one || bare.is_empty() || largest <= 1.0 => Ok(None),
            None if is_whole => Ok(Some(100)),
            None => {
                let as_weights = (!self.reader.roles.is_given(self.role)).then(|| {
                    let roles = [(Role::Item, Some(self.item)), (Role::Weight, Some(self.column))];
                    self.reader.roles.offer(&roles, "they are no chances, but weights: one row is always drawn")
                });
                let what = format!("{} has numbers above 1; what are they out of?", self.called());
                Err(ask(what, self.scales(&[largest]).into_iter().chain(as_weights)))
            }
        }
    }

    /// Chances that make a whole are one draw, and those that pass it can only be rolled apart.
    fn by_sum(&self, notes: &mut Vec<String>) -> Result<TableChances, ReadError> {
        let (written, asked) = (self.written(self.out_of()?)?, self.reader.options.drops);
        let (of_rows, sum) =
            (Vec::from_iter(written.iter().map(Written::fraction)), written.iter().map(Written::approx).sum::<f64>());
        if let Some((row, _)) = self.rows.iter().zip(&of_rows).find(|(_, chance)| **chance > Fraction::ONE) {
            return Err(self.fault(row, ReadError::new("it is more than 100%")));
        }
        if of_rows.iter().all(Fraction::is_zero) {
            return Err(ReadError::new("every chance is 0, so there is nothing to deal"));
        }
        // Only the entries with the most places can have been rounded by much: 90%, 9% and 0.9% miss 0.1%.
        let finest = written.iter().filter(|entry| entry.is_decimal()).map(|entry| entry.parts().1).max();
        let rounded = written.iter().filter(|entry| Some(entry.parts().1) == finest).count();
        let slack = finest.map_or(0.0, |unit| 0.501 * rounded as f64 / unit.to_f64().value()).max(1e-6);
        let may_be_rounded = |most: f64| (sum - 1.0).abs() <= slack.min(most) && !of_rows.iter().any(Fraction::is_one);
        let mut is_over = sum > 1.0;
        if (sum - 1.0).abs() <= LARGEST_MISS && (asked != Some(Drops::Each) || self.is_inner) {
            let exactly = sum_of(of_rows.clone());
            is_over = exactly > Fraction::ONE;
            match repair(&Vec::from_iter(&written), &exactly).filter(|_| may_be_rounded(LARGEST_MISS)) {
                _ if exactly.is_one() => return Ok(TableChances::exclusive(of_rows)),
                Some(repair) => {
                    notes.push("the chances miss 100% only by their rounding, which was made good".into());
                    return TableChances::whole(if let Repair::Fractions(meant) = repair { meant } else { of_rows });
                }
                None if self.role == Role::OneIn && (sum - 1.0).abs() < 1e-12 => return TableChances::whole(of_rows),
                None => {}
            }
        }
        let percent = (sum * 1e8).round() / 1e6;
        let has_blank = self.rows.iter().any(|row| means_nothing(row.text(self.item)));
        let drops = match asked {
            Some(Drops::One) if is_over && !self.is_inner => {
                return Err(ReadError::new(format!(
                    "its chances sum to {percent}%, so ‹drops=one› can't draw just one row by them"
                )));
            }
            None if is_over && (has_blank || may_be_rounded(LARGEST_EXCESS)) => {
                let each = Clarification::Drops(Drops::Each).means("each row is rolled by itself");
                let scaled = (self.role == Role::Chance)
                    .then(|| Clarification::Normalise.means("one row is drawn, and they are meant to sum to 100%"));
                return Err(ask(
                    format!("its chances sum to {percent}%; can a deal give several rows?"),
                    [each].into_iter().chain(scaled),
                ));
            }
            _ if is_over => Some(Drops::Each),
            asked => asked,
        };
        Ok(TableChances { of_rows, drops, percent })
    }

    /// A row's amount is its running sum less the one above.
    fn by_differences(&self) -> Result<TableChances, ReadError> {
        let (options, heading) = (self.reader.options, self.reader.above(self.column));
        let are_weights = options.out_of.is_none() && (options.normalise || words(heading).contains(&"weight".into()));
        let sums = self.written(options.out_of.or(is_percent(heading).then_some(100)))?;
        let (mut amounts, mut so_far) = (Vec::new(), Fraction::ZERO);
        for (row, sum) in self.rows.iter().zip(sums.iter().map(Written::fraction)) {
            if sum < so_far {
                return Err(self.fault(row, ReadError::new("a running sum can't fall")));
            }
            amounts.push(&sum - std::mem::replace(&mut so_far, sum.clone()));
        }
        match so_far {
            _ if are_weights || so_far.is_zero() => TableChances::whole(amounts),
            _ if so_far <= Fraction::ONE => Ok(TableChances::exclusive(amounts)),
            _ if options.out_of.is_some() || self.bare().len() < self.rows.len() || is_percent(heading) => {
                Err(ReadError::new(format!("{} ends above 100%", self.called())))
            }
            last if [100u32, 1_000, 10_000].map(Fraction::from).contains(&last) => TableChances::whole(amounts),
            last => {
                let always = Clarification::Normalise.means("one row is always drawn");
                Err(ask(
                    format!("{} ends at {last}; what is it out of?", self.called()),
                    self.scales(&self.bare()).into_iter().chain([always]),
                ))
            }
        }
    }

    /// Each row has some faces of a die, such as `01-50`. Together they must cover it once.
    fn by_dice(&self) -> Result<TableChances, ReadError> {
        let named = dice_named(self.reader.table.heading(self.column)).filter(|&(count, _)| count <= MOST_DICE);
        // `00` is the highest face of percentile dice, unless they are read from 00 to 99.
        let is_from_zero = self.rows.first().is_some_and(|row| ends(row.text(self.column))[0].parse() == Ok(0u64))
            && named.is_none_or(|(count, _)| count == 1);
        let face = |text: &str| match text.parse::<u32>().ok()? {
            0 if !is_from_zero && text.len() > 1 => 10u64.checked_pow(text.len() as u32),
            face => Some(u64::from(face) + u64::from(is_from_zero)),
        };
        let mut spans = Vec::new();
        for (place, row) in self.rows.iter().enumerate() {
            let [Some(least), Some(most)] = ends(row.text(self.column)).map(face) else {
                return Err(self.fault(row, ReadError::new("write its faces like 7 or 01-50")));
            };
            spans.push((least, most, place));
        }
        spans.sort_unstable();
        let (count, faces) = named.unwrap_or((1, spans.last().map_or(1, |span| span.1)));
        let mut next = count;
        for &(least, most, place) in &spans {
            let cause = match least.cmp(&next) {
                _ if most < least || most > count * faces => "the dice can't show that".into(),
                std::cmp::Ordering::Less => format!("a roll of {least} is not this row's alone"),
                std::cmp::Ordering::Greater => format!("no row has a roll of {next}"),
                std::cmp::Ordering::Equal => {
                    next = most + 1;
                    continue;
                }
            };
            return Err(self.fault(self.rows[place], ReadError::new(cause)));
        }
        if next <= count * faces {
            return Err(ReadError::new(format!("no row has a roll of {next}; add one, even if it gives nothing")));
        }
        let mut of_rows = vec![Fraction::ZERO; spans.len()];
        for (least, most, place) in spans {
            let ways = ways_up_to(most, count, faces) - ways_up_to(least - 1, count, faces);
            of_rows[place] = fraction(ways, UBig::from(faces).pow(count as usize));
        }
        Ok(TableChances::exclusive(of_rows))
    }
}

/// The ways in which so many dice show at most `total`, by inclusion and exclusion over those that would pass their faces.
fn ways_up_to(total: u64, count: u64, faces: u64) -> UBig {
    let (mut sums, ways) = ([UBig::ZERO, UBig::ZERO], |things, count| choose(things as usize, count as usize));
    for over in 0..=count.min(total / faces) {
        sums[over as usize % 2] += ways(count, over) * ways(total - over * faces, count);
    }
    &sums[0] - &sums[1]
}
