//! What a reader has found, before it is known to be a chain.

use super::costs::{DraftCosts, ValueOf};
use super::entry::{Written, is_negative_dust, whole_number};
use super::{lettered, sums};
use crate::chain::{Chain, Lettered, NamedChain};
use crate::exact::{parse_fraction, words};
use crate::formats::table::Cell;
use crate::formats::table::numerals::is_formula;
use crate::formats::{ReadError, ReadOptions, names};
use crate::input::suggest::list;
use crate::input::text::quoted;

/// The most words in all the long numbers of one file: 400 MB. A short exponent can stand for many digits.
pub const MOST_WORDS: f64 = 5e7;

/// A file may claim this many states more than it has bytes, since normalising needs no line for some.
const UNMENTIONED_STATES: usize = 10_000;

pub struct DraftStep<Value = Written> {
    pub from: u32,
    pub to: u32,
    pub line: u32,
    pub value: Value,
}

/// A chain, and its chances in letters if some letter has no value. The first then has only the right steps.
pub type Finished = (NamedChain, Option<Lettered>);

#[derive(Default)]
pub struct ChainDraft {
    pub names: Vec<String>,
    /// In a decision process, the state and the action of each row. Steps are then from rows, and not from states.
    pub choices: Option<Vec<(usize, String)>>,
    /// In any order, and none is zero. Repeats add up.
    pub entries: Vec<DraftStep>,
    /// The entries that are no numbers, but may be formulas in letters.
    pub formulas: Vec<DraftStep<String>>,
    /// Whether the file is known to have letters, so that a word in an entry's place is no slip.
    pub has_letters: bool,
    /// The line of each state's row, where a row of zeros has one.
    pub row_lines: Vec<usize>,
    pub labels: Vec<(String, Vec<usize>)>,
    pub notes: Vec<String>,
    /// Present if a cost was asked for and the format has room for one.
    pub costs: Option<DraftCosts>,
    /// How the file was read, in words that follow "Read as".
    pub reading: String,
    /// Whether the file itself says that each column holds the steps from one state.
    pub is_by_columns: bool,
    /// The line of the first entry that was below zero only by rounding.
    dust_line: Option<usize>,
    /// The number of the first state, in a format that numbers them.
    first: usize,
    long_words: f64,
}

impl ChainDraft {
    pub fn named(names: Vec<String>) -> Self {
        Self { names, ..Self::default() }
    }

    /// As many states as `line` of `text` claims, if the file is long enough for that to be true.
    pub fn claimed(first: usize, count: usize, line: usize, text: &str) -> Result<Self, ReadError> {
        if count > text.len() + UNMENTIONED_STATES {
            let cause = format!("it claims {count} states, far more than a file of {} bytes describes", text.len());
            return Err(ReadError::at(line, cause));
        }
        Ok(Self { first, ..Self::named((first..first + count).map(|state| state.to_string()).collect()) })
    }

    /// The state that has this number in the file.
    pub fn state(&self, number: &str, line: usize) -> Result<usize, ReadError> {
        let state = count(number, "a state's number", line)?.checked_sub(self.first);
        state.filter(|&state| state < self.names.len()).ok_or_else(|| {
            let (first, states) = (self.first, self.names.len());
            ReadError::at(line, format!("there is no state {number}: the file has {states}, numbered from {first}"))
        })
    }

    pub fn push(&mut self, from: usize, to: usize, number: &str, line: usize) -> Result<(), ReadError> {
        if is_negative_dust(number) {
            self.dust_line.get_or_insert(line);
            return Ok(());
        }
        let (cell, has_letter) = (Cell::from(number), |c: char| c.is_alphabetic() || c == '(' || c == '*');
        match Written::parse(number) {
            Ok(value) => self.add(from, to, value, line),
            Err(_)
                if number.contains(has_letter) && !cell.is_number() && !cell.may_be_missing() && is_formula(number) =>
            {
                self.formulas.push(DraftStep {
                    from: from as u32,
                    to: to as u32,
                    line: line as u32,
                    value: number.into(),
                });
                Ok(())
            }
            Err(cause) => Err(self.fault(from, to, line, cause)),
        }
    }

    /// What is wrong with one entry.
    pub fn fault(&self, from: usize, to: usize, line: usize, cause: impl std::fmt::Display) -> ReadError {
        ReadError::at(line, format!("from {} to {}, {cause}", self.origin(from), quoted(&self.names[to])))
    }

    pub fn row_count(&self) -> usize {
        self.choices.as_ref().map_or(self.names.len(), Vec::len)
    }

    /// A row's state, and its action if it has one.
    pub fn row_name(&self, row: usize) -> String {
        self.choices
            .as_ref()
            .map_or_else(|| self.names[row].clone(), |all| format!("{} in {}", all[row].1, self.names[all[row].0]))
    }

    /// The same in quotes, to follow "from".
    pub fn origin(&self, row: usize) -> String {
        match self.choices.as_ref().map(|choices| &choices[row]) {
            Some((state, action)) => format!("{} under the action {}", quoted(&self.names[*state]), quoted(action)),
            None => quoted(&self.names[row]),
        }
    }

    /// Whether the entries are chances as they stand, near enough for rounding.
    pub fn rows_sum_to_one(&self) -> bool {
        let mut sums = vec![0.0; self.row_count()];
        for entry in &self.entries {
            sums[entry.from as usize] += entry.value.approx();
        }
        sums.iter().all(|&sum| sum == 0.0 || (sum - 1.0).abs() <= 0.02)
    }

    /// Takes out a state, with every step to it and from it.
    pub fn remove(&mut self, state: usize) {
        fn without<Value>(steps: &mut Vec<DraftStep<Value>>, state: u32) {
            steps.retain(|step| step.from != state && step.to != state);
            for end in steps.iter_mut().flat_map(|step| [&mut step.from, &mut step.to]) {
                *end -= u32::from(*end > state);
            }
        }
        without(&mut self.entries, state as u32);
        without(&mut self.formulas, state as u32);
        self.costs.iter_mut().for_each(|costs| without(&mut costs.of_steps, state as u32));
        self.names.remove(state);
        if state < self.row_lines.len() {
            self.row_lines.remove(state);
        }
    }

    pub fn add(&mut self, from: usize, to: usize, value: Written, line: usize) -> Result<(), ReadError> {
        if let Written::Long { parts, .. } = &value {
            // Raising ten to a power takes far longer than holding the result.
            self.long_words += (words(&parts.0) + words(&parts.1)).powf(1.3);
            if self.long_words > MOST_WORDS {
                return Err(ReadError::at(line, "the numbers up to here stand for more digits than can be held"));
            }
        }
        if !value.is_zero() {
            self.entries.push(DraftStep { from: from as u32, to: to as u32, line: line as u32, value });
        }
        Ok(())
    }

    /// `settings` give values to letters.
    pub fn finish(mut self, options: &ReadOptions, settings: &[(String, String)]) -> Result<Finished, ReadError> {
        if self.names.is_empty() {
            return Err(ReadError::new("it has no states"));
        }
        if options.transpose || self.is_by_columns {
            self.transpose();
        }
        if !self.formulas.is_empty() {
            return lettered::chain_of(self, options, settings);
        }
        if let Some((name, _)) = settings.first() {
            return Err(ReadError::new(format!(
                "it is a chain of numbers, which has no parameter {} to set",
                quoted(name)
            )));
        }
        let chain = sums::chain_of(&mut self, options)?;
        Ok((self.into_named(chain, &|text| parse_fraction(text).map_err(|cause| cause.to_string()))?, None))
    }

    /// `chain` must have been made from the entries. `value_of` reads a cost.
    pub fn into_named(mut self, chain: Chain, value_of: ValueOf) -> Result<NamedChain, ReadError> {
        let dust = |line| format!("entries that are below 0 only by rounding, as on line {line}, were read as 0");
        self.notes.extend(self.dust_line.map(dust));
        self.notes.extend(names::lookalikes(&self.names).map(|two| format!("{two} are two states")));
        for (label, states) in &mut self.labels {
            states.sort_unstable();
            states.dedup();
            if label == NamedChain::START_LABEL && states.len() > 1 {
                let starts: Vec<&String> = states.iter().map(|&state| &self.names[state]).collect();
                let cure = "the first is the usual start, and ‹from=init› starts in each with equal chance";
                self.notes.push(format!("states {} are all labelled init; {cure}", list(&starts)));
            }
        }
        let prices = self.costs.map(|costs| costs.finish(&chain, value_of)).transpose()?;
        Ok(NamedChain {
            chain,
            prices,
            names: self.names,
            labels: self.labels,
            notes: self.notes,
            reading: Some(self.reading),
        })
    }

    pub fn transpose(&mut self) {
        fn turn<Value>(steps: &mut [DraftStep<Value>]) {
            steps.iter_mut().for_each(|step| std::mem::swap(&mut step.from, &mut step.to));
        }
        turn(&mut self.entries);
        turn(&mut self.formulas);
        self.costs.iter_mut().for_each(|costs| turn(&mut costs.of_steps));
        self.row_lines.clear();
    }
}

/// A whole number in a header or a place.
pub fn count(text: &str, what: &str, line: usize) -> Result<usize, ReadError> {
    let number = whole_number(text.as_bytes()).and_then(|number| usize::try_from(number).ok());
    number.ok_or_else(|| ReadError::at(line, format!("{} is not {what}", quoted(text))))
}

/// Fails if a header promised another number of things than the file has, as it does when it is cut short.
pub fn expect_count(claimed: usize, found: usize, things: &str, line: usize) -> Result<(), ReadError> {
    if claimed == found {
        return Ok(());
    }
    Err(ReadError::at(line, format!("the header promises {claimed} {things}, but the file has {found}")))
}
