//! Makes a chain of a draft in which some entries are formulas.

use std::collections::BTreeSet;

use dashu_int::UBig;
use indexmap::{IndexMap, IndexSet};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::draft::{ChainDraft, DraftStep, Finished};
use crate::algebra::{
    FunctionVector, MOST_LETTERS, Notation, RationalFunction, Region, identifiers, is_identifier, parse,
};
use crate::chain::{Chain, Lettered, Parametric, Step};
use crate::exact::{DenseVector, Fraction, fraction, parse_fraction};
use crate::formats::table::numerals::shows_letters;
use crate::formats::{ReadError, ReadOptions};
use crate::input::suggest::{hint, list};
use crate::input::text::quoted;

/// The points that are tried for one at which every entry is a chance.
const POINTS_TRIED: usize = 3_000;

/// The terms in one row over its common denominator.
const MOST_TERMS: usize = 200_000;

type LetteredRow = Vec<(Step, RationalFunction)>;

/// The chain has the same steps at equal chances if any letter is left without a value.
pub fn chain_of(
    draft: ChainDraft,
    options: &ReadOptions,
    settings: &[(String, String)],
) -> Result<Finished, ReadError> {
    if let Some(DraftStep { from, to, line, value }) = first_slip(&draft, options, settings)
        && let Err(cause) = parse_fraction(value)
    {
        return Err(draft.fault(*from as usize, *to as usize, *line as usize, cause));
    }
    let written = draft.formulas.iter().flat_map(|entry| identifiers(&entry.value)).map(String::from).collect();
    let alphabet = Meanings::new(&written, settings)?;
    if let Some(name) = draft.names.iter().find(|name| written.contains(*name)) {
        let cause = "is the name of a state, so it can't be a letter too; rename one of them";
        return Err(ReadError::new(format!("{} {cause}", quoted(name))));
    }
    finished(draft, &alphabet, options)
}

/// The first entry that is more likely a mistyped number than a formula.
fn first_slip<'a>(
    draft: &'a ChainDraft,
    options: &ReadOptions,
    settings: &[(String, String)],
) -> Option<&'a DraftStep<String>> {
    // Rows that sum to 1 need a difference or a quotient. Counts have no sum to catch a slip, so they need more.
    let is_sure = |text: &&str| match options.normalise {
        true => shows_letters(text),
        false => text.contains(['-', '−', '–', '/']),
    };
    let sure = draft.formulas.iter().map(|entry| entry.value.as_str()).filter(is_sure).flat_map(identifiers);
    let letters: BTreeSet<&str> = sure.chain(settings.iter().map(|(name, _)| name.as_str())).collect();
    let is_letter = |word: &str| letters.contains(word) || word.chars().count() == 1 && !"oOlI".contains(word);
    let is_product = |word: &str| word.chars().all(|c| letters.contains(&*c.to_string()));
    let is_slip = |text: &str| letters.is_empty() || is_identifier(text) && !is_letter(text) && !is_product(text);
    draft.formulas.iter().find(|entry| !draft.has_letters && is_slip(&entry.value))
}

/// What each name in the formulas means.
struct Meanings<'a> {
    settings: &'a [(String, String)],
    /// Those that have no value.
    letters: Vec<String>,
}

impl<'a> Meanings<'a> {
    fn new(written: &BTreeSet<String>, settings: &'a [(String, String)]) -> Result<Self, ReadError> {
        let mut all: BTreeSet<&str> = written.iter().map(String::as_str).collect();
        all.extend(settings.iter().flat_map(|(_, value)| identifiers(value)));
        if let Some((name, _)) = settings.iter().find(|(name, _)| !all.contains(name.as_str())) {
            let known = Vec::from_iter(written);
            return Err(ReadError::new(format!("it has no letter {} to set; {}", quoted(name), hint(name, &known))));
        }
        // With p and q for letters, pq is their product.
        let is_product = |word: &str| word.chars().count() > 1 && word.chars().all(|c| all.contains(&*c.to_string()));
        let is_free = |word: &&&str| !is_product(word) && settings.iter().all(|(name, _)| name != **word);
        let letters: Vec<String> = all.iter().filter(is_free).map(|&word| word.to_owned()).collect();
        if letters.len() > MOST_LETTERS {
            let (count, some) = (letters.len(), list(&letters));
            return Err(ReadError::new(format!("it has {count} letters, past the limit of {MOST_LETTERS}: {some}")));
        }
        let alphabet = Self { settings, letters };
        match settings.iter().find(|(name, _)| alphabet.value_of(name, 0).is_none()) {
            Some((name, value)) => {
                Err(ReadError::new(format!("‹set={name}={value}› gives neither a number nor a formula")))
            }
            None => Ok(alphabet),
        }
    }

    /// A value may hold other letters, which may have values, but not in a circle.
    fn value_of(&self, name: &str, depth: usize) -> Option<RationalFunction> {
        if depth > 3 {
            return None;
        }
        if let Some((_, value)) = self.settings.iter().rfind(|(known, _)| known == name) {
            return parse(value, &|inner| self.value_of(inner, depth + 1)).ok();
        }
        if let Some(letter) = self.letters.iter().position(|known| known == name) {
            return Some(RationalFunction::letter(letter));
        }
        name.chars()
            .try_fold(RationalFunction::whole(1), |all, c| Some(&all * &self.value_of(&c.to_string(), depth + 1)?))
    }
}

fn finished(draft: ChainDraft, alphabet: &Meanings, options: &ReadOptions) -> Result<Finished, ReadError> {
    let (rows, lines) = rows(&draft, alphabet)?;
    let entries: IndexSet<&RationalFunction> = rows.iter().flatten().map(|(_, chance)| chance).collect();
    let inside = point_inside(&entries, alphabet.letters.len());
    let is_possible = inside.is_some();
    let region = match inside {
        Some(inside) => {
            Region::around(inside, entries.iter().flat_map(|entry| [entry.numerator(), entry.denominator()]))
        }
        None => Region::around(vec![fraction(1u8, 3u8); alphabet.letters.len()], []),
    };
    let notation = Notation::new(alphabet.letters.clone(), region);
    let sum_of = |row: &LetteredRow| FunctionVector::from_functions(row.iter().map(|(_, chance)| chance)).total();
    if let Some(state) = (0..rows.len()).find(|&state| !options.normalise && !sum_of(&rows[state]).is_one()) {
        let (name, sum) = (quoted(&draft.names[state]), sum_of(&rows[state]));
        let mut columns = vec![LetteredRow::new(); rows.len()];
        for (step, chance) in rows.iter().flatten() {
            columns[step.next].push((*step, chance.clone()));
        }
        let cure = match columns.iter().all(|column| sum_of(column).is_one()) {
            true => "The columns sum to 1 instead; ‹transpose› reads each column as a state's steps",
            false if sum.as_number().is_some() => "Correct the row, or add ‹normalise› to divide each row by its sum",
            false => "They must for every value of the letters: correct the row, or tie them as in ‹set=q=1-p›",
        };
        let cause =
            format!("the chances from state {name} sum to {}, not 1. {cure}", notation.function(&sum).shown(200));
        return Err(lines[state].map_or_else(|| ReadError::new(&cause), |line| ReadError::at(line, &cause)));
    }
    if !is_possible {
        let letters = list(&alphabet.letters);
        return Err(ReadError::new(format!("no values of {letters} were found that make every entry positive")));
    }
    let stays = |next: usize| vec![(Step { kind: 0, next }, RationalFunction::whole(1))];
    let rows: Vec<LetteredRow> =
        rows.into_iter().zip(0..).map(|(row, state)| if row.is_empty() { stays(state) } else { row }).collect();
    let numbers = |row: &LetteredRow| -> Vec<(usize, UBig)> {
        let values: Vec<Fraction> = row.iter().map(|(_, chance)| chance.as_number().unwrap_or(Fraction::ONE)).collect();
        row.iter().map(|(step, _)| step.next).zip(DenseVector::from_fractions(&values).numerators).collect()
    };
    let lettered = (!alphabet.letters.is_empty()).then(|| Lettered { chain: Parametric::new(&rows), notation });
    let number_for = |text: &str| {
        let value = || parse(text, &|name| alphabet.value_of(name, 0)).ok()?.as_number();
        let cause =
            || format!("‹cost› needs numbers, and {} is not one; give each letter one with ‹set›", quoted(text));
        parse_fraction(text).ok().or_else(value).ok_or_else(cause)
    };
    Ok((draft.into_named(Chain::from_weights(rows.iter().map(numbers)), &number_for)?, lettered))
}

/// Each state's steps that are not zero, and the line on which they begin.
fn rows(draft: &ChainDraft, alphabet: &Meanings) -> Result<(Vec<LetteredRow>, Vec<Option<usize>>), ReadError> {
    let (mut rows, mut lines) = (vec![LetteredRow::new(); draft.names.len()], vec![None; draft.names.len()]);
    let (mut parsed, mut sizes) = (IndexMap::new(), vec![(IndexSet::new(), 1usize); rows.len()]);
    let mut add = |from: u32, to: u32, line: u32, chance: RationalFunction| {
        let first = lines[from as usize].get_or_insert(line as usize);
        *first = (line as usize).min(*first);
        rows[from as usize].extend((!chance.is_zero()).then_some((Step { kind: 0, next: to as usize }, chance)));
    };
    for DraftStep { from, to, line, value } in &draft.entries {
        add(*from, *to, *line, RationalFunction::number(&value.fraction()));
    }
    for &DraftStep { from, to, line, value: ref text } in &draft.formulas {
        let fault = |cause: &dyn std::fmt::Display| {
            draft.fault(from as usize, to as usize, line as usize, format_args!("{} {cause}", quoted(text)))
        };
        let chance = parsed.entry(text).or_insert_with(|| parse(text, &|name| alphabet.value_of(name, 0))).clone();
        let chance = chance.map_err(|cause| fault(&cause))?;
        if let Some(value) = chance.as_number().filter(|value| *value < Fraction::ZERO) {
            return Err(fault(&format_args!("is {value}, and a chance can't be negative")));
        }
        let (denominators, size) = &mut sizes[from as usize];
        if denominators.insert(chance.denominator().clone()) {
            *size = size.saturating_mul(chance.denominator().term_count());
        }
        if *size > MOST_TERMS {
            return Err(fault(&format_args!("takes its row's denominator past {MOST_TERMS} terms")));
        }
        add(from, to, line, chance);
    }
    rows.iter_mut().for_each(|row| row.sort_by_key(|(step, _)| step.next));
    Ok((rows, lines))
}

/// Values at which every entry is positive: chances if there are such, then small or large ones, then counts.
fn point_inside(entries: &IndexSet<&RationalFunction>, letters: usize) -> Option<Vec<Fraction>> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(0);
    for trial in 0..POINTS_TRIED {
        let mut value = || {
            let share = fraction(dice.random_range(1..1_009u32), 1_009u16);
            let scale = Fraction::from(4u8).pow(dice.random_range(1..8i32) as isize);
            match dice.random_range(0..(1 + trial / 100).min(4) as u32) {
                0 => share,
                1 => share / scale,
                2 => Fraction::ONE - share / scale,
                _ => share * scale,
            }
        };
        let point: Vec<Fraction> = (0..letters).map(|_| value()).collect();
        if entries.iter().all(|entry| entry.at(&point).is_some_and(|chance| chance > Fraction::ZERO)) {
            return Some(point);
        }
    }
    None
}
