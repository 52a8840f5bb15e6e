//! Whether a game's uniform draws are equal, without saying what any of them is.
//!
//! Draws that are known to differ are unopened cards of one urn, which holds each value of their range once. A set of
//! k of them is then one state, and not one for each choice of k values.

use dashu_int::UBig;

use super::Machine;
use crate::exact::{Fraction, fraction};
use crate::vm::Language;
use crate::vm::chance::{Linear, holder_of};
use crate::vm::values::{Cause, Kind, Ref, Run, Shape, Unknown, Value};

/// The sizes of range that are treated so. A smaller one has few subsets, and each state holds the whole of an urn.
const WIDTHS: std::ops::RangeInclusive<usize> = 9..=20_000;
/// From this many draws at once, only the number of different ones is settled.
const DRAWS_AT_ONCE: std::ops::RangeInclusive<usize> = 4..=500;

impl<L: Language> Machine<'_, L> {
    /// Settles whether `draw` is one of `members`, and no more than that. `None`, with nothing settled, if it can't.
    pub fn coincides(&mut self, draw: Value, members: &[Value]) -> Run<Option<bool>> {
        let (Value::Sealed(draw), Some(lost)) = (self.settled(draw), self.lost_to_coincidence()) else {
            return Ok(None);
        };
        let (mut members, range) = (Vec::from_iter(members.iter().map(|&it| self.settled(it))), self.range_of(draw));
        if let (&[Value::Sealed(first)], Some(range)) = (&members[..], &range)
            && self.source_of(first) != self.source_of(draw)
            && self.range_of(first).as_ref() == Some(range)
        {
            members = self.cards_of(range, 1);
            self.settle_as(first, members[0], lost);
        }
        let Some(&first) = members.first() else {
            return Ok((range.is_some() || self.urn_of(Value::Sealed(draw)).is_some()).then_some(false));
        };
        let Some(urn) = self.urn_of(first).filter(|&urn| members.iter().all(|&it| self.urn_of(it) == Some(urn))) else {
            return Ok(None);
        };
        let mut inside = Vec::from_iter(members.iter().filter_map(|member| member.target()));
        inside.sort_unstable();
        inside.dedup();
        let is_inside = |card: Value| matches!(card, Value::Sealed(card) if inside.binary_search(&card).is_ok());
        let Some(range) = range else {
            let held = self.heap.get(draw);
            let is_one_of_them = held.kind == Kind::Pick && held.pairs().all(|(option, _)| is_inside(option));
            let is_card = self.urn_of(Value::Sealed(draw)) == Some(urn);
            return Ok((is_one_of_them || is_card).then(|| is_one_of_them || is_inside(Value::Sealed(draw))));
        };
        let left = self.heap.get(urn).items.len() / 2;
        let mut is_left = vec![false; range.len()];
        for (value, _) in self.heap.get(urn).pairs() {
            let Ok(place) = range.binary_search_by(|&own| self.heap.canonical_order(own, value)) else {
                return Ok(None);
            };
            is_left[place] = true;
        }
        let own = (self.heap.base.objects.len() as u32..self.heap.next_ref().0).map(|at| Value::Sealed(Ref(at)));
        let mut others = Vec::from_iter(own.filter(|&card| self.urn_of(card) == Some(urn) && !is_inside(card)));
        let fresh = left - inside.len() - others.len();
        others.extend(range.iter().zip(is_left).filter(|(_, is_left)| !is_left).map(|(&opened, _)| opened));
        self.charge(range.len())?;

        let weight = |option: usize| {
            if option == 0 {
                inside.len()
            } else if option <= others.len() {
                1
            } else {
                fresh
            }
        };
        let option =
            self.oracle.choose(1 + others.len() + usize::from(fresh > 0), |it| fraction(weight(it), range.len()))?;
        let outcome = match (option.checked_sub(1), &inside[..]) {
            (None, &[only]) => Value::Sealed(only),
            (None, _) => {
                let options = Vec::from_iter(inside.iter().flat_map(|&card| [Value::Sealed(card), Value::Int(1)]));
                Value::Sealed(self.heap.add(Kind::Pick, Value::Unbound, Value::Unbound, &options))
            }
            (Some(other), _) => others.get(other).copied().unwrap_or_else(|| self.new_card(urn)),
        };
        self.settle_as(draw, outcome, lost);
        Ok(Some(option == 0))
    }

    /// Whether a draw is in a sequence or a set, if that can be settled without opening it.
    pub fn coincidence(&mut self, container: Value, draw: Value) -> Run<Option<bool>> {
        let is_draw = self.program.is_game && matches!(self.settled(draw), Value::Sealed(_));
        match self.heap.such(container, |kind| is_draw && (kind.is_sequence() || kind.is_set())) {
            Some(members) => self.coincides(draw, &self.heap.get(members).items.clone()),
            None => Ok(None),
        }
    }

    /// The different values among many independent `draws` of one range. Which draw has which is lost.
    pub fn distinct(&mut self, draws: &[Value]) -> Run<Option<Vec<Value>>> {
        let seal = |&draw: &Value| if let Value::Sealed(seal) = self.settled(draw) { Some(seal) } else { None };
        let seals =
            draws.iter().map(seal).collect::<Option<Vec<Ref>>>().filter(|all| DRAWS_AT_ONCE.contains(&all.len()));
        let (Some(seals), Some(lost)) = (seals, self.lost_to_coincidence()) else { return Ok(None) };
        let Some(range) = self.range_of(seals[0]) else { return Ok(None) };
        self.charge(seals.len() * range.len() / 16)?;
        let sources = std::collections::BTreeSet::from_iter(seals.iter().map(|&seal| self.source_of(seal)));
        if sources.len() < seals.len() || seals.iter().any(|&seal| self.range_of(seal).as_ref() != Some(&range)) {
            return Ok(None);
        }
        let count = 1 + self
            .oracle
            .choose(seals.len().min(range.len()), |it| chance_of_distinct(it + 1, seals.len(), range.len()))?;
        for seal in seals {
            self.settle_as(
                seal,
                Value::Unknown(Unknown { shape: self.heap.common_shape(range.iter().copied()), ..lost }),
                lost,
            );
        }
        Ok(Some(self.cards_of(&range, count)))
    }

    /// What stands for the part of a draw that is given up here. `None` where draws are to be opened as usual.
    fn lost_to_coincidence(&self) -> Option<Unknown> {
        let is_allowed = self.program.is_game && self.dice.is_none() && !self.plan.is_hasty;
        Some(Unknown::new(Cause::Forgotten, is_allowed.then(|| self.anonymous_origin())??, Shape::Number))
    }

    /// The equally likely values of an unopened draw, in canonical order. They are equal just when they look it.
    fn range_of(&self, draw: Ref) -> Option<Vec<Value>> {
        if let Some(number) = Linear::of(&self.heap, Value::Sealed(draw)) {
            let [low, high] = number.ends(&self.heap).map(|end| i64::try_from(end).ok());
            let (low, high) = low.zip(high).filter(|_| number.is_consecutive(&self.heap))?;
            return WIDTHS
                .contains(&usize::try_from(high.checked_sub(low)?).ok()?)
                .then(|| (low..high).map(Value::Int).collect());
        }
        let pick =
            Some(self.heap.get(draw)).filter(|it| it.kind == Kind::Pick && WIDTHS.contains(&it.pairs().len()))?;
        let is_fit = |(option, weight)| matches!(option, Value::Int(_) | Value::Str(_)) && weight == pick.items[1];
        let mut range = pick.pairs().map(|pair| is_fit(pair).then_some(pair.0)).collect::<Option<Vec<_>>>()?;
        range.sort_by(|&a, &b| self.heap.canonical_order(a, b));
        range.windows(2).all(|pair| pair[0] != pair[1]).then_some(range)
    }

    /// Two draws with different sources are independent.
    fn source_of(&self, draw: Ref) -> Ref {
        Linear::of(&self.heap, Value::Sealed(draw)).map_or(draw, |number| number.span)
    }

    /// The urn of an unopened card that was made here. Only such an urn has no site.
    fn urn_of(&self, card: Value) -> Option<Ref> {
        let Value::Sealed(card) = card else { return None };
        let urn = holder_of(&self.heap, card).filter(|_| !self.heap.get(card).outcome().is_bound())?;
        (self.heap.get(urn).kind == Kind::Urn && self.heap.get(urn).site().is_none()).then_some(urn)
    }

    fn cards_of(&mut self, range: &[Value], count: usize) -> Vec<Value> {
        let once_each = Vec::from_iter(range.iter().flat_map(|&value| [value, Value::Int(1)]));
        let urn = self.heap.add(Kind::Urn, Value::None, Value::Unbound, &once_each);
        (0..count).map(|_| self.new_card(urn)).collect()
    }

    fn new_card(&mut self, urn: Ref) -> Value {
        Value::Sealed(self.heap.add(Kind::Card, Value::Ref(urn), Value::Unbound, &[]))
    }

    /// Any other number that was made from the same draw is `lost`.
    fn settle_as(&mut self, draw: Ref, outcome: Value, lost: Unknown) {
        for (object, outcome) in [(self.source_of(draw), Value::Unknown(lost)), (draw, outcome)] {
            if let Some(object) = self.heap.get_mut(object) {
                object.set_outcome(outcome);
            }
        }
    }
}

/// The chance that so many `draws` among `width` values show just `count` of them, by inclusion and exclusion.
fn chance_of_distinct(count: usize, draws: usize, width: usize) -> Fraction {
    let choices = |all: usize| {
        (1..=count).scan(UBig::ONE, move |ways, taken| {
            *ways = &*ways * (all + 1 - taken) / taken;
            Some(ways.clone())
        })
    };
    let mut terms = [UBig::ZERO, UBig::ZERO];
    for (shown, ways) in (1..=count).zip(choices(count)) {
        terms[(count - shown) % 2] += ways * UBig::from(shown).pow(draws);
    }
    fraction((&terms[0] - &terms[1]) * choices(width).last().unwrap_or_default(), UBig::from(width).pow(draws))
}
