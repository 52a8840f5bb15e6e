//! Filling an album from packs of different items. The items are alike, so they are counted and not listed.

use dashu_int::UBig;

use crate::odds::collector::Copies;
use crate::odds::{HIT, MISS};
use crate::randomiser::{Fault, Outcome, Randomiser, Weight, choose};

/// A pack that can do more different things to an album than this is simulated.
const MOST_OUTCOMES: usize = 20_000;

/// Deals a hit once the album is full, and from then on.
pub(super) struct Album {
    pub size: usize,
    /// The copies that are wanted of each item.
    pub wanted: Vec<Copies>,
}

/// Each number of missing copies, rising, with the items that miss so many.
type Missing = Vec<(Copies, usize)>;

fn push(missing: &mut Missing, copies: Copies, items: usize) {
    match missing.last_mut() {
        Some((last, count)) if *last == copies => *count += items,
        _ if items > 0 => missing.push((copies, items)),
        _ => {}
    }
}

impl Randomiser for Album {
    type State = Missing;

    fn symbols(&self) -> Vec<String> {
        vec!["miss".into(), "hit".into()]
    }

    fn start(&self) -> Vec<(Weight, Missing)> {
        let (mut wanted, mut missing) = (self.wanted.clone(), Missing::new());
        wanted.sort_unstable();
        wanted.into_iter().for_each(|copies| push(&mut missing, copies, 1));
        vec![(1.into(), missing)]
    }

    fn step(&self, missing: &Missing) -> Result<Vec<Outcome<Missing>>, Fault> {
        // Each way to fill a part of the pack: the room that is left, its ways, and what is then missing.
        let mut packs = vec![(self.size, UBig::ONE, Missing::new())];
        let mut later = self.wanted.len();
        for &(copies, items) in missing {
            later -= items;
            let mut longer = Vec::new();
            for (room, ways, after) in packs {
                for taken in room.saturating_sub(later)..=room.min(items) {
                    let mut after = after.clone();
                    push(&mut after, copies.saturating_sub(1), taken);
                    push(&mut after, copies, items - taken);
                    longer.push((room - taken, &ways * choose(items, taken), after));
                }
                if longer.len() > MOST_OUTCOMES {
                    return Err(Fault::Inexact("one pack can add to the collection in too many ways".into()));
                }
            }
            packs = longer;
        }
        let outcome = |(_, ways, after): (usize, UBig, Missing)| {
            Outcome::deal(Weight(ways.into()), if matches!(after[..], [(0, _)]) { HIT } else { MISS }, after)
        };
        Ok(packs.into_iter().map(outcome).collect())
    }
}
