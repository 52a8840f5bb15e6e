//! Describes the earliest way in which a game can fail: when, how likely, and after which deals.

use dashu_base::BitTest;
use dashu_int::UBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::explorer::End;
use super::{ExploreError, Explorer, Fault, Mixture, State, replay, spell};
use crate::chain::Step;
use crate::exact::{Fraction, SparseVector, WideFloat};

/// Some game from `start` must be able to crash.
///
/// Only states met for the first time are followed: no longer way leads to the earliest crash.
pub(super) fn report(explorer: &mut Explorer, start: &Mixture) -> Result<Fault, ExploreError> {
    let mut mass = explorer.mass(start)?;
    let mut seen: FxHashSet<usize> = mass.states().collect();
    let mut entered_by: FxHashMap<usize, (usize, Step)> = FxHashMap::default();
    while !mass.entries.is_empty() {
        mass.states().try_for_each(|state| explorer.settle(state))?;
        let totals: FxHashMap<usize, UBig> =
            mass.states().map(|state| (state, explorer.row(state).iter().map(|(_, weight)| weight).sum())).collect();
        let follow = |place: &dyn Fn(End) -> Option<usize>| -> SparseVector {
            let steps = |state| explorer.row(state).iter().filter_map(|(end, weight)| Some((place(*end)?, weight)));
            mass.advance(|state| &totals[&state], steps).0
        };
        let ends = || mass.states().flat_map(|state| explorer.row(state).iter().map(move |(end, _)| (state, *end)));
        if let Some((state, End::Crash(crash))) = ends().find(|(_, end)| matches!(end, End::Crash(_))) {
            let chance = follow(&|end| (end == End::Crash(crash)).then_some(0)).sum();
            let story = story(explorer, start, state, &entered_by, &chance)?;
            return Ok(Fault::Crash(format!("{}\n{story}", explorer.crashes[crash].trim_end())));
        }
        for (state, end) in ends() {
            if let End::Deal(step) = end
                && !seen.contains(&step.next)
            {
                entered_by.entry(step.next).or_insert((state, step));
            }
        }
        mass = follow(&|end| {
            if let End::Deal(step) = end { Some(step.next).filter(|next| !seen.contains(next)) } else { None }
        });
        explorer.meter.limits.allow_numbers(mass.entries.len(), mass.bits())?;
        seen.extend(mass.states());
    }
    Ok(Fault::Crash(explorer.crashes.first().cloned().unwrap_or_default()))
}

fn story(
    explorer: &Explorer,
    start: &Mixture,
    mut state: usize,
    entered_by: &FxHashMap<usize, (usize, Step)>,
    chance: &Fraction,
) -> Result<String, ExploreError> {
    let mut path = Vec::new();
    while let Some(&(before, step)) = entered_by.get(&state) {
        path.push(step);
        state = before;
    }
    path.reverse();
    let locate = |state: &State| explorer.states.get_index_of(state);
    let dealt = replay::symbols(explorer.model, &explorer.view, start, locate, (state, &path), &explorer.meter.limits)?;
    let (leading, power) = WideFloat::from_fraction(chance).scientific();
    let chance =
        if chance.denominator().bit_len() <= 64 { chance.to_string() } else { format!("about {leading:.4}e{power}") };
    let names = explorer.model.names(&dealt);
    let lead_up = if names.is_empty() { String::new() } else { format!(", for example after: {}", spell(&names)) };
    Ok(format!("It can first happen on deal {}, with chance {chance}{lead_up}", dealt.len() + 1))
}
