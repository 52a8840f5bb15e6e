//! How a user's words pick among states that have names and labels.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::exact::{DenseVector, Fraction, NumberError, fraction, parse_fraction};
use crate::input::suggest::hint;
use crate::input::text::folded;

pub(super) const START_LABEL: &str = "init";

#[derive(Clone, Copy)]
pub(crate) struct StateNames<'a> {
    pub names: &'a [String],
    pub labels: &'a [(String, Vec<usize>)],
}

/// Words that don't pick states.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NameError {
    #[error("there is no state or label '{name}'; {hint}")]
    Unknown { name: String, hint: String },
    #[error("the label '{0}' is on {1} states, and a start needs one")]
    NotOneState(String, usize),
    #[error("write a mixture like A=1/2,B=1/2; '{0}' has no chance")]
    NoChance(String),
    #[error("the chance of '{0}' is negative")]
    Negative(String),
    #[error("the chances of the start sum to {0}, not 1")]
    Sum(Fraction),
    #[error(transparent)]
    Number(#[from] NumberError),
}

impl<'a> StateNames<'a> {
    pub fn labelled(self, label: &str) -> Option<&'a [usize]> {
        self.labels.iter().find(|(name, _)| name == label).map(|(_, states)| states.as_slice())
    }

    /// Whether `from` asks about every start.
    pub fn is_all(self, from: &str) -> bool {
        from.eq_ignore_ascii_case("all") && self.names.iter().all(|name| name != from)
    }

    pub fn starts(self) -> &'a [usize] {
        self.labelled(START_LABEL).filter(|states| !states.is_empty()).unwrap_or(&[0])
    }

    /// The states of a list of names and labels, in increasing order. A name may itself hold commas.
    pub fn select(self, list: &str) -> Result<Vec<usize>, NameError> {
        let (finder, mut states) = (StateFinder::new(self), Vec::new());
        let parts: Vec<&str> = list.split(',').collect();
        let mut rest = &parts[..];
        while !rest.is_empty() {
            let longest = (2..=rest.len().min(finder.most_parts))
                .rev()
                .find(|&count| finder.exact(&rest[..count].join(",")).is_some());
            let (name, after) = rest.split_at(longest.unwrap_or(1));
            states.extend(finder.find(&name.join(","))?);
            rest = after;
        }
        states.sort_unstable();
        states.dedup();
        Ok(states)
    }

    /// One state, a mixture such as `A=1/2,B=1/2`, or `init` for an even mixture of the states with that label.
    pub fn distribution(self, text: &str) -> Result<DenseVector, NameError> {
        let finder = StateFinder::new(self);
        if text.trim() == START_LABEL && finder.exact(text).is_some_and(|states| states.len() > 1) {
            let mut chances = vec![Fraction::ZERO; self.names.len()];
            for &state in self.starts() {
                chances[state] = fraction(1u8, self.starts().len());
            }
            return Ok(DenseVector::from_fractions(&chances));
        }
        if !text.contains('=') && !text.contains(',') || finder.exact(text).is_some() {
            return Ok(DenseVector::unit(self.names.len(), finder.find_one(text)?));
        }
        let (mut chances, mut pending) = (vec![Fraction::ZERO; self.names.len()], String::new());
        for part in text.split(',') {
            pending += part;
            match pending.rsplit_once('=') {
                Some((name, chance))
                    if part.contains('=') && (finder.most_parts == 1 || finder.exact(name).is_some()) =>
                {
                    let chance = parse_fraction(chance)?;
                    if chance < Fraction::ZERO {
                        return Err(NameError::Negative(name.to_owned()));
                    }
                    chances[finder.find_one(name)?] += chance;
                    pending.clear();
                }
                _ => pending.push(','),
            }
        }
        if let Some(name) = pending.strip_suffix(',') {
            return Err(name
                .rsplit_once('=')
                .and_then(|(name, _)| finder.find(name).err())
                .unwrap_or(NameError::NoChance(name.to_owned())));
        }
        let start = DenseVector::from_fractions(&chances);
        if start.sum().is_one() { Ok(start) } else { Err(NameError::Sum(start.sum())) }
    }
}

/// Looks for a state's name, then a label, then either in another letter case if only one fits.
struct StateFinder<'a> {
    named: StateNames<'a>,
    states: FxHashMap<&'a str, usize>,
    /// The most comma-separated parts in any name.
    most_parts: usize,
}

impl<'a> StateFinder<'a> {
    fn new(named: StateNames<'a>) -> Self {
        let states = named.names.iter().map(String::as_str).zip(0..).collect();
        let mut finder = Self { named, states, most_parts: 1 };
        finder.most_parts = finder.known().map(|name| name.split(',').count()).max().unwrap_or(1);
        finder
    }

    fn known(&self) -> impl Iterator<Item = &'a String> + use<'a> {
        self.named.labels.iter().map(|(label, _)| label).chain(self.named.names)
    }

    fn exact(&self, name: &str) -> Option<Vec<usize>> {
        let name: String = name.trim().nfc().collect();
        self.states.get(name.as_str()).map(|&state| vec![state]).or_else(|| self.named.labelled(&name).map(Vec::from))
    }

    fn find(&self, name: &str) -> Result<Vec<usize>, NameError> {
        let loosely = || {
            let wanted = folded(name.trim());
            let mut alike = self.known().filter(|known| folded(known) == wanted);
            alike.next().filter(|first| alike.all(|other| other == *first)).and_then(|known| self.exact(known))
        };
        // An export puts an underscore after a label that is a model checker's keyword.
        let exported = || self.named.labelled(&format!("{}_", name.trim())).map(Vec::from);
        self.exact(name).or_else(exported).or_else(loosely).ok_or_else(|| {
            let known: indexmap::IndexSet<&String> = self.known().collect();
            NameError::Unknown { name: name.to_owned(), hint: hint(name, &Vec::from_iter(known)) }
        })
    }

    fn find_one(&self, name: &str) -> Result<usize, NameError> {
        match self.find(name)?[..] {
            [state] => Ok(state),
            ref states => Err(NameError::NotOneState(name.to_owned(), states.len())),
        }
    }
}
