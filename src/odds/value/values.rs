//! What each symbol is worth, as the user writes it, and those values as whole numbers of one unit.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use crate::exact::{DenseVector, Fraction, fraction, gcd, parse_fraction};
use crate::input::suggest;
use crate::odds::OddsError;
use crate::randomiser::{Model, Symbol};

#[derive(Clone)]
pub(in crate::odds) struct Values {
    /// Each symbol's place in `of_kind`.
    pub kinds: Vec<usize>,
    /// All different.
    pub of_kind: Vec<Fraction>,
}

/// Each value as `least + unit · amount`, with the largest unit that makes every amount whole.
pub(in crate::odds) struct Lattice {
    pub least: Fraction,
    pub unit: Fraction,
    pub amounts: Vec<UBig>,
}

impl Values {
    /// Reads a loot table's column, `self`, or `epic=100,junk=-1`.
    pub fn read(model: &Model, text: &str) -> Result<Self, OddsError> {
        let (text, columns) = (text.trim(), &model.about.columns);
        let column = columns.iter().find(|(name, _)| name == text);
        let column = column.or_else(|| columns.iter().find(|(name, _)| name.to_lowercase() == text.to_lowercase()));
        let values = match column {
            Some((_, values)) => values.clone(),
            None if text.eq_ignore_ascii_case("self") => own_numbers(model),
            None if text.contains('=') => Ok(listed(model, text)?),
            None if columns.is_empty() => Err(format!(
                "{} has no column '{text}', nor any of values; list them as in ‹value=epic=100,junk=-1›, or give ‹value=self›",
                model.name()
            )),
            None => {
                let names: Vec<&String> = columns.iter().map(|(name, _)| name).collect();
                Err(format!(
                    "{} has no column '{text}'; its columns of values are {}",
                    model.name(),
                    suggest::list(&names)
                ))
            }
        };
        values.map(Self::new).map_err(OddsError::Inapplicable)
    }

    /// From each symbol's value.
    pub fn new(values: Vec<Fraction>) -> Self {
        let mut of_kind = indexmap::IndexSet::new();
        let kinds = values.into_iter().map(|value| of_kind.insert_full(value).0).collect();
        Self { kinds, of_kind: of_kind.into_iter().collect() }
    }

    pub fn of_each(&self) -> Vec<Fraction> {
        self.kinds.iter().map(|&kind| self.of_kind[kind].clone()).collect()
    }

    pub fn most_valuable(&self) -> Option<Symbol> {
        (0..self.kinds.len()).max_by_key(|&symbol| &self.of_kind[self.kinds[symbol]])
    }

    /// A total falls to a negative goal just when its negation rises to a positive one.
    pub fn rising_to(&self, goal: Fraction) -> (Self, Fraction) {
        if goal > Fraction::ZERO {
            return (self.clone(), goal);
        }
        (Self { kinds: self.kinds.clone(), of_kind: self.of_kind.iter().map(|value| -value).collect() }, -goal)
    }

    pub fn lattice(&self) -> Lattice {
        Lattice::above(self.of_kind.iter().min().cloned().unwrap_or_default(), &self.of_kind)
    }
}

impl Lattice {
    /// No value may be below `least`.
    pub fn above(least: Fraction, values: &[Fraction]) -> Self {
        let excesses = DenseVector::from_fractions(&values.iter().map(|value| value - &least).collect::<Vec<_>>());
        let positive = excesses.support().fold(UBig::ZERO, |common, (_, excess)| gcd(&common, excess));
        let common = positive.max(UBig::ONE);
        let amounts = excesses.numerators.iter().map(|excess| excess / &common).collect();
        Self { least, unit: fraction(common, excesses.denominator), amounts }
    }

    /// The value of `deals` whose amounts sum to 0.
    pub fn floor(&self, deals: u64) -> Fraction {
        &self.least * UBig::from(deals)
    }

    /// The least sum of amounts with which `deals` are worth `total` or more.
    pub fn needed(&self, total: &Fraction, deals: u64) -> UBig {
        ((total - self.floor(deals)) / &self.unit).ceil().max(IBig::ZERO).unsigned_abs()
    }

    /// The amounts as words, if `deals` of them always sum to less than 2^62.
    pub fn in_words(&self, deals: u64) -> Result<Vec<u64>, OddsError> {
        let word = |amount: &UBig| u64::try_from(amount).ok().filter(|word| word.saturating_mul(deals) < 1 << 62);
        let words: Option<Vec<u64>> = self.amounts.iter().map(word).collect();
        words.ok_or_else(|| OddsError::TooRare("the values have too many digits to be added up; round them".into()))
    }
}

fn own_numbers(model: &Model) -> Result<Vec<Fraction>, String> {
    let unfit = |name| format!("‹value=self› needs symbols that are numbers, and {} deals '{name}'", model.name());
    let own = |(symbol, name)| match model.about.nothing == Some(symbol) {
        true => Ok(Fraction::ZERO),
        false => parse_fraction(name).map_err(|_| unfit(name)),
    };
    model.symbols().iter().map(String::as_str).enumerate().map(own).collect()
}

/// Several names may share a value, as in `S,Z=-1`.
fn listed(model: &Model, text: &str) -> Result<Vec<Fraction>, OddsError> {
    let bad = |cause: String| OddsError::Inapplicable(format!("‹value›: {cause}"));
    let (mut values, mut pending) = (vec![None; model.symbols().len()], String::new());
    for part in text.split(',').filter(|part| !part.trim().is_empty()) {
        let Some((name, value)) = part.rsplit_once('=') else {
            pending = pending + part + ",";
            continue;
        };
        let names = std::mem::take(&mut pending) + name;
        let value = parse_fraction(&value.replace('_', "")).map_err(|cause| bad(format!("for '{names}', {cause}")))?;
        for symbol in model.symbol_set(names.trim())? {
            if values[symbol].replace(value.clone()).is_some() {
                return Err(bad(format!("'{}' is given a value twice", model.symbols()[symbol])));
            }
        }
    }
    match pending.strip_suffix(',') {
        Some(name) => Err(bad(format!("'{name}' has no value; write it like epic=100"))),
        None => Ok(values.into_iter().map(Option::unwrap_or_default).collect()),
    }
}
