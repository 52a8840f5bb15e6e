//! Taking an item from a list at a random place, as a game does that has a bag and never shuffles it.
//!
//! The items become the cards of an urn, and the list a jumble of those cards, so that its true order is forgotten. If that
//! turns out to be needed, the item is taken as written.

use rustc_hash::FxHashSet;

use super::Machine;
use crate::exact::fraction;
use crate::vm::Language;
use crate::vm::chance::{contents, deal_cards, holder_of};
use crate::vm::values::{Cause, Kind, Ref, Run, Shape, Value};

impl<L: Language> Machine<'_, L> {
    /// Removes the item at `index` unopened, if that is as likely to be any place as any other. Otherwise `None`.
    pub fn take_any(&mut self, list: Value, index: Value) -> Run<Option<Value>> {
        let order = self.unknown_here(Cause::Forgotten, Shape::Number);
        let is_allowed = !self.plan.keeps(order.origin) && !self.is_speculating();
        let list = self.heap.such(self.settled(list), |kind| kind == Kind::List && is_allowed);
        let (Some(list), Some((draw, 0, last))) = (list, self.uniform(self.settled(index))) else { return Ok(None) };
        let items = &self.heap.get(list).items;
        if items.len() != last as usize + 1 || items.iter().any(|item| !item.is_bound()) {
            return Ok(None);
        }
        let mut cards = contents(&self.heap, items);
        self.edit(list)?;
        self.use_up(draw, order);
        self.charge(4 * cards.len())?;
        let urn =
            |card: &Value| holder_of(&self.heap, card.target()?).filter(|&urn| self.heap.get(urn).kind == Kind::Urn);
        let place = if !cards.iter().all(|card| urn(card).is_some() && urn(card) == urn(&cards[0])) {
            cards = self.shuffled(cards.len(), cards)?;
            0
        } else if self.are_held_once(list, &cards) {
            0
        } else {
            // Something else can tell the cards apart.
            self.oracle.choose(cards.len(), |_| fraction(1u8, cards.len()))?
        };
        let (taken, order) = (cards.remove(place), order.derived(self.heap.common_shape(cards.iter().copied())));
        self.edit(list)?.items = deal_cards(&mut self.heap, Kind::Jumble, Value::Unknown(order), &cards, cards.len());
        Ok(Some(taken))
    }

    /// Whether the list's items, and the `cards` behind them, are each held in one place. Garbage counts as a place.
    fn are_held_once(&self, list: Ref, cards: &[Value]) -> bool {
        let all = FxHashSet::from_iter(self.heap.get(list).items.iter().chain(cards).filter_map(|card| card.target()));
        let own = (self.heap.base.objects.len() as u32..self.heap.next_ref().0)
            .flat_map(|at| self.heap.get(Ref(at)).values());
        let held = own.chain(self.stack.iter().chain(&self.globals).copied()).filter_map(Value::target);
        held.filter(|card| all.contains(card)).count() == all.len()
    }
}
