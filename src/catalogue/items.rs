//! The symbols of a bag or a die, each with its count.

use dashu_int::UBig;
use indexmap::IndexMap;

use crate::exact::{DenseVector, Fraction, parse_fraction};
use crate::randomiser::{Dice, Symbol};

pub(super) const TETROMINOES: &str = "I O T S Z J L";
pub(super) const I: Symbol = 0;
pub(super) const O: Symbol = 1;
pub(super) const T: Symbol = 2;
pub(super) const S: Symbol = 3;
pub(super) const Z: Symbol = 4;
pub(super) const J: Symbol = 5;
pub(super) const L: Symbol = 6;

/// The pieces that may open a TGM game: those that leave no overhang on an empty floor.
pub(super) const OPENERS: [Symbol; 4] = [I, T, J, L];

const MOST_SYMBOLS: usize = 1_000;
pub(super) const MOST_ITEMS: u32 = 1_000_000_000;

pub(super) fn tetrominoes() -> Vec<String> {
    TETROMINOES.split(' ').map(String::from).collect()
}

pub(super) struct Items {
    pub names: Vec<String>,
    pub counts: Vec<u32>,
    /// The running sums of `counts`.
    bounds: Vec<u32>,
}

impl Items {
    /// The counts must sum to between 1 and [`MOST_ITEMS`].
    pub fn new(names: Vec<String>, counts: Vec<u32>) -> Self {
        let bounds = counts.iter().scan(0, |sum, count| {
            *sum += count;
            Some(*sum)
        });
        Self { bounds: bounds.collect(), names, counts }
    }

    pub fn tetrominoes() -> Self {
        Self::new(tetrominoes(), vec![1; 7])
    }

    /// The weights as counts. With `may_scale`, fractions become counts in the same proportions.
    pub fn from_weights(weights: &IndexMap<String, Fraction>, may_scale: bool) -> Result<Self, String> {
        if let Some((name, _)) = weights.iter().find(|(_, weight)| !may_scale && !weight.is_int()) {
            return Err(format!("a bag holds whole copies, so '{name}' needs a whole count, like rare*2"));
        }
        let counts = DenseVector::from_fractions(weights.values()).numerators;
        if counts.iter().sum::<UBig>() > MOST_ITEMS.into() {
            return Err(format!("as whole numbers, the counts may sum to at most {MOST_ITEMS}"));
        }
        let counts = counts.iter().map(|count| count.try_into().unwrap_or(MOST_ITEMS));
        Ok(Self::new(weights.keys().cloned().collect(), counts.collect()))
    }

    pub fn total(&self) -> u32 {
        self.bounds[self.bounds.len() - 1]
    }

    /// The symbols that are there at all, with their counts.
    pub fn present(&self) -> impl Iterator<Item = (Symbol, u32)> {
        self.counts.iter().copied().enumerate().filter(|(_, count)| *count > 0)
    }

    /// The first of the symbols with the lowest count.
    pub fn rarest(&self) -> Vec<Symbol> {
        self.present().min_by_key(|(_, count)| *count).map(|(symbol, _)| symbol).into_iter().collect()
    }

    /// The sets of symbols with equal counts.
    pub fn groups(&self) -> Vec<Vec<Symbol>> {
        let mut groups: IndexMap<u32, Vec<Symbol>> = IndexMap::new();
        for (symbol, count) in self.present() {
            groups.entry(count).or_default().push(symbol);
        }
        groups.into_values().collect()
    }

    pub fn roll(&self, dice: &mut Dice) -> Symbol {
        let slot = dice.below(self.total() as usize) as u32;
        self.bounds.partition_point(|&bound| bound <= slot)
    }
}

/// Reads `common*7 rare*0.5 epic`, or `12` for the numbers 1 to 12. With commas, names may hold spaces.
pub(super) fn parse_weights(text: &str) -> Result<IndexMap<String, Fraction>, String> {
    let too_many = || format!("there may be at most {MOST_SYMBOLS} different symbols");
    let mut weights: IndexMap<String, Fraction> = IndexMap::new();
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
        let last = text.parse().ok().filter(|last| *last <= MOST_SYMBOLS).ok_or_else(too_many)?;
        weights.extend((1..=last).map(|number: usize| (number.to_string(), Fraction::ONE)));
    } else if parse_fraction(text).is_ok_and(|count| !count.is_int()) {
        return Err("a number of items must be whole".into());
    } else {
        let text = text.replace(" *", "*").replace("* ", "*");
        let words: Vec<&str> =
            if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
        for word in words.into_iter().map(str::trim).filter(|word| !word.is_empty()) {
            let weighted = word.rsplit_once('*').and_then(|(name, weight)| Some((name, parse_fraction(weight).ok()?)));
            let (name, weight) = weighted.unwrap_or((word, Fraction::ONE));
            if name.is_empty() || name.contains('*') && name != "*" {
                return Err(format!("'{word}' must be a name, or a name and a count or weight, like rare*2"));
            }
            if weight < Fraction::ZERO {
                return Err(format!("the weight of '{name}' is negative"));
            }
            *weights.entry(name.trim().into()).or_default() += weight;
        }
    }
    if weights.values().all(Fraction::is_zero) {
        return Err("it is empty, so there is nothing to deal".into());
    }
    if weights.len() > MOST_SYMBOLS { Err(too_many()) } else { Ok(weights) }
}
