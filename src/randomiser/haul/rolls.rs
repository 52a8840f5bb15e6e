//! A drop table as rolls within rolls, and what can be read from it without listing the deals that it can make.

use std::ops::RangeInclusive;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use crate::exact::{Fraction, fraction, product_of, sum_of, words};
use crate::randomiser::Symbol;
use crate::{LimitError, Limits, Meter};

/// The operations in one step with short fractions.
const FRACTION_COST: f64 = 300.0;

/// A place in [`Rolls`].
pub(crate) type RollId = usize;

/// Any of these whole numbers, with equal chance.
pub(crate) type Span = RangeInclusive<u64>;

#[derive(Clone, PartialEq)]
pub(crate) enum Roll {
    /// So many of one item.
    Stack(Symbol, Span),
    /// One of these by its chance, or nothing with the chance that is left.
    OneOf(Vec<(Fraction, RollId)>),
    /// All of these, each by itself. With none, it gives nothing.
    Each(Vec<RollId>),
    /// The same roll so many times, each by itself.
    Times(Span, RollId),
    /// `size` different ones among the first `items` items.
    Different { items: usize, size: usize },
}

/// A roll refers only to earlier ones, so one pass in order settles each. Several may share a roll, as monsters share a
/// table of gems. No chance is 0, and no stack is empty.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Rolls {
    pub(super) list: Vec<Roll>,
    /// The roll that makes a deal.
    pub root: RollId,
}

/// Which items can come together.
#[derive(Clone, Copy, PartialEq)]
enum Mix {
    Nothing,
    Only(Symbol),
    /// Different items can come, but never in one deal.
    OneAtMost,
    Several,
}

impl Mix {
    fn or(self, other: Self) -> Self {
        if self == Self::Several || other == Self::Several { Self::Several } else { self.with(other, Self::OneAtMost) }
    }

    fn and(self, other: Self) -> Self {
        self.with(other, Self::Several)
    }

    fn with(self, other: Self, mixed: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            (Self::Only(one), Self::Only(other)) if one == other => self,
            _ => mixed,
        }
    }
}

pub(super) fn width(span: &Span) -> u64 {
    span.end() - span.start() + 1
}

pub(super) fn middle(span: &Span) -> Fraction {
    fraction(span.start() + span.end(), 2u8)
}

impl Roll {
    fn parts(&self) -> Vec<RollId> {
        match self {
            Self::Stack(..) | Self::Different { .. } => Vec::new(),
            Self::OneOf(rows) => rows.iter().map(|(_, roll)| *roll).collect(),
            Self::Each(rolls) => rolls.clone(),
            Self::Times(_, roll) => vec![*roll],
        }
    }
}

impl Rolls {
    /// Adds `roll` in its simplest form, and makes it the root.
    pub fn add(&mut self, mut roll: Roll) -> RollId {
        if let Roll::OneOf(rows) = &mut roll {
            rows.retain(|(chance, _)| !chance.is_zero());
        }
        self.root = match roll {
            Roll::Stack(_, span) | Roll::Times(span, _) if *span.end() == 0 => self.add(Roll::Each(Vec::new())),
            Roll::Stack(item, span) if *span.start() == 0 => {
                let some = self.add(Roll::Stack(item, 1..=*span.end()));
                self.add(Roll::OneOf(vec![(fraction(*span.end(), width(&span)), some)]))
            }
            Roll::OneOf(rows) if rows.len() == 1 && rows[0].0.is_one() => rows[0].1,
            Roll::Each(rolls) if rolls.len() == 1 => rolls[0],
            Roll::Times(span, once) if span == (1..=1) => once,
            roll => {
                self.list.push(roll);
                self.list.len() - 1
            }
        };
        self.root
    }

    /// The root's value, where `value` makes each roll's from those of the earlier ones.
    pub(super) fn fold<T>(&self, mut value: impl FnMut(&Roll, &[T]) -> T) -> T {
        let Ok(root) = self.try_fold(|roll, earlier| Ok::<T, std::convert::Infallible>(value(roll, earlier)));
        root
    }

    pub(super) fn try_fold<T, E>(&self, mut value: impl FnMut(&Roll, &[T]) -> Result<T, E>) -> Result<T, E> {
        let mut values = Vec::new();
        for roll in &self.list[..=self.root] {
            values.push(value(roll, &values)?);
        }
        Ok(values.swap_remove(self.root))
    }

    /// The same rolls for someone who sees only the items that `matter`.
    pub fn only(&self, matters: impl Fn(Symbol) -> bool) -> Self {
        let mut kept = Self::default();
        let root = self.fold(|roll, new: &[Option<RollId>]| {
            let roll = match roll {
                Roll::Stack(item, _) if !matters(*item) => return None,
                Roll::Stack(..) | Roll::Different { .. } => return Some(kept.add(roll.clone())),
                Roll::OneOf(rows) => Roll::OneOf(
                    rows.iter().filter_map(|(chance, row)| new[*row].map(|row| (chance.clone(), row))).collect(),
                ),
                Roll::Each(rolls) => Roll::Each(rolls.iter().filter_map(|roll| new[*roll]).collect()),
                Roll::Times(span, once) => Roll::Times(span.clone(), new[*once]?),
            };
            (!roll.parts().is_empty()).then(|| kept.add(roll))
        });
        kept.root = root.unwrap_or_else(|| kept.add(Roll::Each(Vec::new())));
        kept
    }

    fn mix(roll: &Roll, mixes: &[Mix]) -> Mix {
        let parts = roll.parts().into_iter().map(|part| mixes[part]);
        match roll {
            Roll::Stack(item, _) => Mix::Only(*item),
            Roll::OneOf(_) => parts.fold(Mix::Nothing, Mix::or),
            Roll::Each(_) => parts.fold(Mix::Nothing, Mix::and),
            Roll::Times(span, once) if *span.end() > 1 => mixes[*once].and(mixes[*once]),
            Roll::Times(_, once) => mixes[*once],
            Roll::Different { .. } => Mix::Several,
        }
    }

    /// Whether a deal can hold two different items.
    pub fn can_mix(&self) -> bool {
        self.fold(Self::mix) == Mix::Several
    }

    /// Whether the items come independently of each other, because no choice bears on two of them.
    pub fn are_independent(&self) -> bool {
        let mut mixes = Vec::new();
        self.fold(|roll, are_apart: &[bool]| {
            mixes.push(Self::mix(roll, &mixes));
            let is_fixed = matches!(roll, Roll::Each(_)) || matches!(roll, Roll::Times(span, _) if width(span) == 1);
            matches!(mixes[mixes.len() - 1], Mix::Nothing | Mix::Only(_))
                || is_fixed && roll.parts().iter().all(|&part| are_apart[part])
        })
    }

    /// The items and the size of a deal, if it is a pack of different items.
    pub fn as_pack(&self) -> Option<(usize, usize)> {
        if let Roll::Different { items, size } = self.list[self.root] { Some((items, size)) } else { None }
    }

    /// The most rolls that one deal can take.
    pub fn effort(&self) -> f64 {
        self.fold(|roll, efforts: &[f64]| {
            let parts = roll.parts().into_iter().map(|part| efforts[part]);
            1.0 + match roll {
                Roll::Stack(..) | Roll::OneOf(_) => parts.fold(0.0, f64::max),
                Roll::Each(_) => parts.sum(),
                Roll::Times(span, once) => *span.end() as f64 * efforts[*once],
                Roll::Different { size, .. } => *size as f64,
            }
        })
    }

    /// The mean quantity of each of so many `items` in a deal.
    pub fn means(&self, items: usize, limits: &Limits) -> Result<Vec<Fraction>, LimitError> {
        let (mut means, mut meter) = (vec![Vec::new(); items], Meter::new(limits));
        // The terms of the mean number of times that each roll is made.
        let mut uses = vec![Vec::new(); self.root + 1];
        uses[self.root].push(Fraction::ONE);
        for (id, roll) in self.list[..=self.root].iter().enumerate().rev() {
            let times = paid_sum(std::mem::take(&mut uses[id]), &mut meter)?;
            match roll {
                Roll::Stack(item, span) => means[*item].push(times * middle(span)),
                Roll::OneOf(rows) => rows.iter().for_each(|(chance, row)| uses[*row].push(&times * chance)),
                Roll::Each(rolls) => rolls.iter().for_each(|roll| uses[*roll].push(times.clone())),
                Roll::Times(span, once) => uses[*once].push(times * middle(span)),
                &Roll::Different { items, size } => {
                    means[..items].iter_mut().for_each(|mean| mean.push(&times * fraction(size, items)));
                }
            }
        }
        means.into_iter().map(|terms| paid_sum(terms, &mut meter)).collect()
    }

    /// For each of so many `groups`, the chance that a deal holds an item of it.
    pub fn chances(
        &self,
        groups: usize,
        group_of: impl Fn(Symbol) -> Option<usize>,
        meter: &mut Meter,
    ) -> Result<Vec<Fraction>, LimitError> {
        type Chances = Vec<(usize, Fraction)>;
        let found = self.try_fold(|roll, earlier: &[Chances]| -> Result<Chances, LimitError> {
            let mut terms = FxHashMap::<usize, Vec<Fraction>>::default();
            let mut add = |group: usize, term| terms.entry(group).or_default().push(term);
            match roll {
                Roll::Stack(item, _) => return Ok(Vec::from_iter(group_of(*item).map(|group| (group, Fraction::ONE)))),
                Roll::OneOf(rows) => {
                    for (chance, row) in rows {
                        earlier[*row].iter().for_each(|(group, within)| add(*group, chance * within));
                    }
                }
                Roll::Each(_) | Roll::Times(..) => {
                    for part in roll.parts() {
                        earlier[part].iter().for_each(|(group, chance)| add(*group, Fraction::ONE - chance));
                    }
                }
                Roll::Different { items, .. } => {
                    (0..*items).filter_map(&group_of).for_each(|group| add(group, Fraction::ONE));
                }
            }
            let combined = |(group, terms): (usize, Vec<Fraction>)| {
                let chance = match roll {
                    Roll::Each(_) => {
                        pay(&terms, meter)?;
                        Fraction::ONE - product_of(terms)
                    }
                    Roll::Times(span, _) => Fraction::ONE - mean_power(&terms[0], span, meter)?,
                    &Roll::Different { items, size } => Fraction::ONE - pack_misses(items, size, terms.len(), meter)?,
                    _ => paid_sum(terms, meter)?,
                };
                Ok((group, chance))
            };
            terms.into_iter().map(combined).collect()
        })?;
        let mut chances = vec![Fraction::ZERO; groups];
        found.into_iter().for_each(|(group, chance)| chances[group] = chance);
        Ok(chances)
    }
}

/// Pays for combining `terms` two by two.
pub(super) fn pay(terms: &[Fraction], meter: &mut Meter) -> Result<(), LimitError> {
    let longest = terms.iter().map(|term| words(term.denominator())).fold(0.0, f64::max);
    meter.charge(terms.len() as f64 * (FRACTION_COST + 10.0 * longest * longest), "rolling the table", 0)
}

pub(super) fn paid_sum(terms: Vec<Fraction>, meter: &mut Meter) -> Result<Fraction, LimitError> {
    pay(&terms, meter)?;
    Ok(sum_of(terms))
}

/// The mean of `base` to the power of each number in `span`.
fn mean_power(base: &Fraction, span: &Span, meter: &mut Meter) -> Result<Fraction, LimitError> {
    let length = words(base.denominator()) * *span.end() as f64;
    meter.charge(FRACTION_COST + length * length, "rolling the table", 0)?;
    let power = |exponent: u64| base.pow(exponent as isize);
    Ok(match width(span) {
        _ if base.is_one() => Fraction::ONE,
        1 => power(*span.start()),
        count => (power(*span.start()) - power(span.end() + 1)) / ((Fraction::ONE - base) * UBig::from(count)),
    })
}

/// The chance that a pack holds none of so many `wanted` items.
fn pack_misses(items: usize, size: usize, wanted: usize, meter: &mut Meter) -> Result<Fraction, LimitError> {
    let (fewer, more) = (size.min(wanted), size.max(wanted));
    let factors = Vec::from_iter((0..fewer).map(|taken| fraction((items - taken).saturating_sub(more), items - taken)));
    pay(&factors, meter)?;
    Ok(product_of(factors))
}
