//! Whole hauls as symbols, so that a log of them can be checked as any other is.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::seen::Relabelled;
use super::{Haul, Hauls, Lens};
use crate::randomiser::{About, ExploreError, Model, Symbol};
use crate::{LimitError, Limits};

/// With more different hauls than this, nearly all would be too rare to test.
const MOST_NAMED: usize = 500;

/// Sees the `items`, or with none all of them, and up to `most` units of each.
struct ContentsLens<'a> {
    items: Option<&'a [Symbol]>,
    most: u64,
}

impl Lens for ContentsLens<'_> {
    type Sight = BTreeMap<Symbol, u64>;

    fn enough(&self, item: Symbol) -> u64 {
        if self.items.is_none_or(|items| items.contains(&item)) { self.most } else { 0 }
    }

    fn of(&self, item: Symbol, quantity: u64) -> Self::Sight {
        Some((item, quantity.min(self.enough(item)))).into_iter().filter(|&(_, units)| units > 0).collect()
    }

    fn join(&self, one: &Self::Sight, other: &Self::Sight) -> Self::Sight {
        let mut both = one.clone();
        for (&item, &units) in other {
            both.insert(item, one.get(&item).map_or(units, |own| own.saturating_add(units).min(self.most)));
        }
        both
    }
}

/// A model with a symbol for each haul.
pub(crate) struct NamedHauls {
    /// Its target is every haul that holds one of the items' target.
    pub model: Model,
    /// The symbol of each haul that was seen. One that the model can't deal has a symbol too.
    pub seen: Vec<Symbol>,
    /// What the symbols don't tell, if the hauls were too many.
    pub left_out: Option<&'static str>,
}

impl Model {
    /// Tells apart as much of the `hauls` as [`MOST_NAMED`] symbols can.
    pub(crate) fn naming_hauls(
        &self,
        hauls: &Hauls,
        target: &[Symbol],
        seen: &[Haul],
        limits: &Limits,
    ) -> Result<NamedHauls, ExploreError> {
        let limits = limits.with_states_at_most(MOST_NAMED).with_work_at_most(1);
        let attempts = [
            (None, u64::MAX, None),
            (None, 1, Some("the quantities")),
            (Some(target), u64::MAX, Some("the items other than the target")),
            (Some(target), 1, Some("the quantities and the items other than the target")),
        ];
        for (items, most, left_out) in attempts {
            let lens = ContentsLens { items, most };
            let (model, sights) = match hauls.through(&lens, &limits) {
                Err(ExploreError::Limit(LimitError::States(_) | LimitError::Work(_))) => continue,
                seen_through => seen_through?,
            };
            let mut all = IndexSet::new();
            let new = sights.into_iter().map(|sight| all.insert_full(sight).0).collect();
            let seen = seen.iter().map(|haul| all.insert_full(lens.of_haul(haul)).0).collect();
            let name = |sight: &BTreeMap<Symbol, u64>| {
                let stacks = sight.iter().map(|(&item, units)| match units {
                    1 => self.symbols()[item].clone(),
                    _ => format!("{}*{units}", self.symbols()[item]),
                });
                format!("[{}]", Vec::from_iter(stacks).join(" + "))
            };
            let mut named = Self::new("", Relabelled { model, symbols: all.iter().map(name).collect(), new });
            let target =
                (0..all.len()).filter(|&symbol| target.iter().any(|item| all[symbol].contains_key(item))).collect();
            named.about = About { target, no_symbols: None, labels: Vec::new(), ..self.about.clone() };
            return Ok(NamedHauls { model: named, seen, left_out });
        }
        Err(LimitError::States(MOST_NAMED).into())
    }
}
