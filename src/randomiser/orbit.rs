//! One state to stand for all those that differ only in the names of alike symbols.

use std::cmp::Reverse;

use super::{Model, State, Symbol, View};

/// Finds the names that put alike symbols in falling order of a rank.
pub(super) struct Sorter<Rank> {
    /// The sets of symbols that may trade names, each in increasing order.
    alike: Vec<Vec<Symbol>>,
    names: Vec<Symbol>,
    ranked: Vec<(Reverse<Rank>, Symbol)>,
}

impl<Rank: Ord> Sorter<Rank> {
    /// Only symbols of one `kind` trade names.
    pub fn new(groups: &[Vec<Symbol>], symbols: usize, kind: impl Fn(Symbol) -> usize) -> Self {
        let mut alike = Vec::new();
        for group in groups {
            let mut group = group.clone();
            group.sort_by_key(|&symbol| kind(symbol));
            alike.extend(group.chunk_by(|a, b| kind(*a) == kind(*b)).filter(|same| same.len() > 1).map(Vec::from));
        }
        let names = if alike.is_empty() { Vec::new() } else { (0..symbols).collect() };
        Self { alike, names, ranked: Vec::new() }
    }

    /// Each symbol's new name, unless they are already in order.
    pub fn names(&mut self, rank: impl Fn(Symbol) -> Rank) -> Option<&[Symbol]> {
        let mut is_in_order = true;
        for places in &self.alike {
            self.ranked.clear();
            self.ranked.extend(places.iter().map(|&symbol| (Reverse(rank(symbol)), symbol)));
            self.ranked.sort_unstable();
            for (&(_, symbol), &place) in self.ranked.iter().zip(places) {
                self.names[symbol] = place;
                is_in_order &= symbol == place;
            }
        }
        (!is_in_order).then_some(&self.names)
    }
}

impl Model {
    /// The state that is explored in place of `state`. With `view`, their futures look the same.
    pub(crate) fn canonical(&self, state: State, view: &View) -> State {
        if view.is_full() {
            return state;
        }
        if let Some(merged) = self.rules.merge(&state, view) {
            return merged;
        }
        match self.sorting_names(|symbol| view.kind(symbol), |symbol| self.rules.role(&state, symbol)) {
            Some(names) => self.rules.rename(&state, &names),
            None => state,
        }
    }

    /// New names that put alike symbols of one `kind` in falling order of `rank`, unless they already are.
    pub(crate) fn sorting_names<R: Ord>(
        &self,
        kind: impl Fn(Symbol) -> usize,
        rank: impl Fn(Symbol) -> R,
    ) -> Option<Vec<Symbol>> {
        Sorter::new(&self.groups, self.symbols().len(), kind).names(rank).map(Vec::from)
    }
}
