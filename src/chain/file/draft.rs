//! What a reader has found, before it is known to be a chain.

use super::costs::DraftCosts;
use super::entry::{Written, is_negative_dust, whole_number};
use super::{ReadError, ReadOptions, names, sums};
use crate::chain::{Chain, NamedChain};
use crate::exact::words;
use crate::input::suggest::list;
use crate::input::text::quoted;

/// The most words in all the long numbers of one file: 400 MB. A short exponent can stand for many digits.
pub(super) const MOST_WORDS: f64 = 5e7;

/// A file may claim this many states more than it has bytes, since normalising needs no line for some.
const UNMENTIONED_STATES: usize = 10_000;

pub(super) struct DraftStep {
    pub from: u32,
    pub to: u32,
    pub line: u32,
    pub value: Written,
}

#[derive(Default)]
pub(super) struct Draft {
    pub names: Vec<String>,
    /// In any order, and none is zero. Repeats add up.
    pub entries: Vec<DraftStep>,
    /// The line of each state's row, where a row of zeros has one.
    pub row_lines: Vec<usize>,
    pub labels: Vec<(String, Vec<usize>)>,
    pub notes: Vec<String>,
    /// A note on an entry such as `1.234`, for a format in which it may be a count of thousands.
    pub doubt_about_points: Option<String>,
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

impl Draft {
    pub fn named(names: Vec<String>) -> Self {
        Self { names, ..Self::default() }
    }

    pub fn numbered(first: usize, count: usize) -> Self {
        Self { first, ..Self::named((first..first + count).map(|state| state.to_string()).collect()) }
    }

    /// As many states as `line` of `text` claims, if the file is long enough for that to be true.
    pub fn claimed(first: usize, count: usize, line: usize, text: &str) -> Result<Self, ReadError> {
        if count > text.len() + UNMENTIONED_STATES {
            let cause = format!("it claims {count} states, far more than a file of {} bytes describes", text.len());
            return Err(ReadError::at(line, cause));
        }
        Ok(Self::numbered(first, count))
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
        let value = Written::parse(number).map_err(|cause| {
            ReadError::at(line, format!("from {} to {}, {cause}", quoted(&self.names[from]), quoted(&self.names[to])))
        })?;
        self.add(from, to, value, line)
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

    pub fn finish(mut self, options: &ReadOptions) -> Result<NamedChain, ReadError> {
        if self.names.is_empty() {
            return Err(ReadError::new("it has no states"));
        }
        if options.transpose || self.is_by_columns {
            self.transpose();
        }
        let chain = sums::chain_of(&mut self, options)?;
        Ok(self.into_named(chain))
    }

    /// `chain` must have been made from the entries.
    pub fn into_named(mut self, chain: Chain) -> NamedChain {
        let dust = |line| format!("entries that are below 0 only by rounding, as on line {line}, were read as 0");
        self.notes.extend(self.dust_line.map(dust));
        self.notes.extend(names::lookalikes(&self.names));
        for (label, states) in &mut self.labels {
            states.sort_unstable();
            states.dedup();
            if label == NamedChain::START_LABEL && states.len() > 1 {
                let starts: Vec<&String> = states.iter().map(|&state| &self.names[state]).collect();
                let cure = "the first is the usual start, and ‹from=init› starts in each with equal chance";
                self.notes.push(format!("states {} are all labelled init; {cure}", list(&starts)));
            }
        }
        let prices = self.costs.map(|costs| costs.finish(&chain));
        NamedChain {
            chain,
            prices,
            names: self.names,
            labels: self.labels,
            notes: self.notes,
            reading: Some(self.reading),
        }
    }

    pub fn transpose(&mut self) {
        for entry in &mut self.entries {
            std::mem::swap(&mut entry.from, &mut entry.to);
        }
        if let Some(costs) = &mut self.costs {
            costs.of_steps = costs.of_steps.drain().map(|((from, to), ways)| ((to, from), ways)).collect();
        }
        self.row_lines.clear();
    }
}

/// A whole number in a header or a place.
pub(super) fn count(text: &str, what: &str, line: usize) -> Result<usize, ReadError> {
    let number = whole_number(text.as_bytes()).and_then(|number| usize::try_from(number).ok());
    number.ok_or_else(|| ReadError::at(line, format!("{} is not {what}", quoted(text))))
}

/// Fails if a header promised another number of things than the file has, as it does when it is cut short.
pub(super) fn expect_count(claimed: usize, found: usize, things: &str, line: usize) -> Result<(), ReadError> {
    if claimed == found {
        return Ok(());
    }
    Err(ReadError::at(line, format!("the header promises {claimed} {things}, but the file has {found}")))
}
