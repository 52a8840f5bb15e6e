//! The distribution of what one question sees of a deal, such as its worth.

use std::hash::Hash;

use dashu_int::UBig;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Haul;
use super::rolls::{Roll, Rolls, width};
use crate::exact::{Fraction, fraction, lcm, product_cost, words};
use crate::randomiser::Symbol;
use crate::{LimitError, Limits, Meter};

/// The operations in joining two sights and finding the result, beside the arithmetic on their chances.
const JOIN_COST: f64 = 250.0;

/// What a question sees of a deal.
pub(crate) trait Lens {
    /// The default is the sight of an empty deal.
    type Sight: Clone + Default + Eq + Hash;

    /// Larger quantities of `item` look like this one.
    fn enough(&self, item: Symbol) -> u64;
    fn of(&self, item: Symbol, quantity: u64) -> Self::Sight;
    fn join(&self, one: &Self::Sight, other: &Self::Sight) -> Self::Sight;

    fn of_haul(&self, haul: &Haul) -> Self::Sight {
        haul.iter()
            .fold(Self::Sight::default(), |so_far, &(item, quantity)| self.join(&so_far, &self.of(item, quantity)))
    }
}

/// Each sight's chance is its ways over the total.
#[derive(Clone)]
pub(super) struct SightLaw<S> {
    pub ways: IndexMap<S, UBig, FxBuildHasher>,
    total: UBig,
}

impl<S: Eq + Hash> SightLaw<S> {
    fn empty(total: UBig) -> Self {
        Self { ways: IndexMap::default(), total }
    }

    fn sure(sight: S) -> Self {
        Self { ways: [(sight, UBig::ONE)].into_iter().collect(), total: UBig::ONE }
    }

    fn add(&mut self, sight: S, ways: UBig) {
        if !ways.is_zero() {
            *self.ways.entry(sight).or_default() += ways;
        }
    }
}

struct Reckoner<'a, L> {
    lens: &'a L,
    meter: Meter,
}

impl<L: Lens> Reckoner<'_, L> {
    fn pay(&mut self, count: usize, one: &UBig, other: &UBig) -> Result<(), LimitError> {
        self.meter.charge(count as f64 * (JOIN_COST + product_cost(words(one), words(other))), "rolling the table", 0)
    }

    fn both(&mut self, one: &SightLaw<L::Sight>, other: &SightLaw<L::Sight>) -> Result<SightLaw<L::Sight>, LimitError> {
        self.pay(one.ways.len().saturating_mul(other.ways.len()), &one.total, &other.total)?;
        let mut law = SightLaw::empty(&one.total * &other.total);
        for (sight, ways) in &one.ways {
            other.ways.iter().for_each(|(more, times)| law.add(self.lens.join(sight, more), ways * times));
            self.meter.limits.allow_states(law.ways.len())?;
        }
        Ok(law)
    }

    /// An empty deal has the chance that the `rows` leave.
    fn one_of(&mut self, rows: &[(&Fraction, &SightLaw<L::Sight>)]) -> Result<SightLaw<L::Sight>, LimitError> {
        let mut total = UBig::ONE;
        for (chance, row) in rows {
            self.pay(10, &total, &row.total)?;
            total = lcm(&total, &(chance.denominator() * &row.total));
        }
        let (mut law, mut left) = (SightLaw::empty(total.clone()), total.clone());
        for (chance, row) in rows {
            self.pay(row.ways.len(), &total, &row.total)?;
            let scale = &total / (chance.denominator() * &row.total)
                * UBig::try_from(chance.numerator().clone()).unwrap_or_default();
            left -= &scale * &row.total;
            row.ways.iter().for_each(|(sight, ways)| law.add(sight.clone(), ways * &scale));
            self.meter.limits.allow_states(law.ways.len())?;
        }
        law.add(L::Sight::default(), left);
        Ok(law)
    }

    /// Goes through the items that are seen, keeping a law for each number of them that the pack holds.
    fn pack(&mut self, items: usize, size: usize) -> Result<SightLaw<L::Sight>, LimitError> {
        let (lens, mut by_count) = (self.lens, vec![SightLaw::sure(L::Sight::default())]);
        let seen = Vec::from_iter((0..items).filter(|&item| lens.enough(item) > 0));
        by_count.resize(size.min(seen.len()) + 1, SightLaw::empty(UBig::ONE));
        let mut law = SightLaw::empty(choose(items, size));
        for &item in &seen {
            for count in (1..by_count.len()).rev() {
                let ([.., fewer], [more, ..]) = by_count.split_at_mut(count) else { continue };
                self.pay(1 + fewer.ways.len(), &law.total, &UBig::ONE)?;
                fewer.ways.iter().for_each(|(sight, ways)| more.add(lens.join(sight, &lens.of(item, 1)), ways.clone()));
                self.meter.limits.allow_states(more.ways.len())?;
            }
        }
        for (count, held) in by_count.into_iter().enumerate() {
            let others = choose(items - seen.len(), size - count);
            held.ways.into_iter().for_each(|(sight, ways)| law.add(sight, ways * &others));
        }
        Ok(law)
    }

    fn law(&mut self, roll: &Roll, earlier: &[SightLaw<L::Sight>]) -> Result<SightLaw<L::Sight>, LimitError> {
        let nothing = SightLaw::sure(L::Sight::default());
        match roll {
            Roll::Stack(item, span) => {
                let last = self.lens.enough(*item).clamp(*span.start(), *span.end());
                let apart = usize::try_from(last - span.start()).unwrap_or(usize::MAX);
                self.meter.limits.allow_states(apart)?;
                self.pay(apart, &UBig::ONE, &UBig::ONE)?;
                let mut law = SightLaw::empty(width(span).into());
                (*span.start()..last).for_each(|quantity| law.add(self.lens.of(*item, quantity), UBig::ONE));
                law.add(self.lens.of(*item, last), (span.end() - last + 1).into());
                Ok(law)
            }
            Roll::OneOf(rows) => {
                self.one_of(&Vec::from_iter(rows.iter().map(|(chance, row)| (chance, &earlier[*row]))))
            }
            Roll::Each(rolls) => rolls.iter().try_fold(nothing, |law, roll| self.both(&law, &earlier[*roll])),
            Roll::Times(span, once) => {
                let mut powers = vec![nothing];
                for count in 0..*span.end() as usize {
                    powers.push(self.both(&powers[count], &earlier[*once])?);
                }
                let chance = fraction(1u8, width(span));
                self.one_of(&Vec::from_iter(powers[*span.start() as usize..].iter().map(|law| (&chance, law))))
            }
            &Roll::Different { items, size } => self.pack(items, size),
        }
    }
}

/// The number of ways to take `count` of so many things.
pub(crate) fn choose(things: usize, count: usize) -> UBig {
    (0..count).fold(UBig::ONE, |ways, taken| ways * things.saturating_sub(taken) / (taken + 1))
}

impl Rolls {
    pub(super) fn law<L: Lens>(&self, lens: &L, limits: &Limits) -> Result<SightLaw<L::Sight>, LimitError> {
        let mut reckoner = Reckoner { lens, meter: Meter::new(limits) };
        self.try_fold(|roll, earlier| reckoner.law(roll, earlier))
    }
}
