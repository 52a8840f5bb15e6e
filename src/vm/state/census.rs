//! How many different values each origin has over a sample of states.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::place::Place;
use crate::vm::values::{Origin, Str, names};

/// A counter with this many values, or a list with this many lengths, may be growing without end.
const GROWING_VARIETY: usize = 40;

/// What may grow about a value.
pub(super) enum Size {
    Number(f64),
    Length(usize),
}

struct Sightings {
    label: Str,
    digests: FxHashSet<u64>,
    sizes: FxHashSet<u64>,
    is_number: bool,
}

#[derive(Default)]
pub(crate) struct Census(FxHashMap<Origin, Sightings>);

impl Census {
    pub(super) fn note(&mut self, place: Place, digest: u64, size: Option<Size>) {
        let none = || Sightings {
            label: place.label,
            digests: FxHashSet::default(),
            sizes: FxHashSet::default(),
            is_number: false,
        };
        let sightings = self.0.entry(place.origin).or_insert_with(none);
        sightings.digests.insert(digest);
        sightings.is_number |= matches!(size, Some(Size::Number(_)));
        sightings.sizes.extend(size.map(|size| match size {
            Size::Number(number) => number.to_bits(),
            Size::Length(length) => length as u64,
        }));
    }

    pub fn variety(&self, origin: Origin) -> usize {
        let seen = self.0.iter().find(|(seen, _)| [**seen, seen.whole()].contains(&origin));
        seen.map_or(0, |(_, sightings)| sightings.digests.len())
    }

    pub fn growing(&self) -> impl Iterator<Item = Origin> {
        self.0.iter().filter(|(_, sightings)| sightings.sizes.len() >= GROWING_VARIETY).map(|(&origin, _)| origin)
    }

    pub fn is_number(&self, origin: Origin) -> bool {
        self.0.get(&origin).is_some_and(|sightings| sightings.is_number)
    }

    /// The numbers that vary, if one of them may be growing without end.
    pub fn counters(&self) -> Vec<Origin> {
        let varying = || self.0.iter().filter(|(_, sightings)| sightings.is_number && sightings.sizes.len() > 1);
        let is_growing = varying().any(|(_, sightings)| sightings.sizes.len() >= GROWING_VARIETY);
        varying().map(|(&origin, _)| origin).filter(|_| is_growing).collect()
    }

    /// The variables that vary most, the worst first.
    pub fn culprits(&self) -> IndexSet<Str> {
        let named = self.0.values().filter(|sightings| sightings.label != names::EMPTY);
        let mut ranked: Vec<(usize, Str)> = named.map(|sightings| (sightings.digests.len(), sightings.label)).collect();
        ranked.sort_by(|a, b| b.cmp(a));
        let worst = ranked.first().map_or(0, |worst| worst.0);
        let varied = ranked.into_iter().filter(|&(variety, _)| variety > 1 && variety.saturating_pow(3) >= worst);
        varied.map(|(_, label)| label).collect()
    }
}
