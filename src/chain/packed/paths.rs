//! What can happen, whatever its chance: the longest runs, the shortest ways, and the places that a game can reach.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{LaneMove, LanePlace, Lookahead, PackedChain};
use crate::{LimitError, Meter};

/// The operations for one step, in a pass over sets of lanes and in a search.
const PASS_COST: f64 = 2.0;
const SEARCH_COST: f64 = 30.0;

const ENDLESS: u32 = u32::MAX;

/// A number of deals for each place.
pub(crate) struct Lengths {
    lanes: usize,
    deals: Vec<u32>,
}

impl Lengths {
    /// `None` if it is infinite.
    pub fn at(&self, (state, lane): LanePlace) -> Option<u64> {
        Some(self.deals[state * self.lanes + lane]).filter(|&deals| deals != ENDLESS).map(u64::from)
    }

    /// The greatest among the `lanes` of each state, or `None` if one is infinite.
    pub fn greatest(&self, lanes: impl Fn(usize) -> u8) -> Option<u64> {
        let of_state = |(state, deals): (usize, &[u32])| members(lanes(state)).map(|lane| deals[lane]).max();
        let greatest = self.deals.chunks(self.lanes).enumerate().filter_map(of_state).max().unwrap_or(0);
        (greatest != ENDLESS).then_some(greatest.into())
    }
}

fn members(lanes: u8) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(lanes), |left| Some(left & left.wrapping_sub(1)))
        .take_while(|&left| left != 0)
        .map(|left| left.trailing_zeros() as usize)
}

/// One deal of a path: whether it is a hit, and where it leads.
pub(crate) type Dealt = (bool, LanePlace);

impl PackedChain {
    /// From each place, the most hits or the most misses that can come next in a row.
    pub fn longest_runs(&self, of_hits: bool, meter: &mut Meter) -> Result<Lengths, LimitError> {
        let allowed = |turn: &LaneMove| match (turn.is_silent, of_hits) {
            (true, _) => u8::MAX,
            (false, true) => turn.hits,
            (false, false) => !turn.hits,
        };
        let can_go_on = vec![self.all_lanes(); self.len()];
        let mut lengths = self.changes(can_go_on, allowed, |_, new| new, |_| false, meter)?;
        for deals in lengths.deals.iter_mut().filter(|deals| **deals != ENDLESS) {
            *deals -= 1;
        }
        Ok(lengths)
    }

    /// From each place, the fewest deals to one of the `goal`. With `from`, places that are farther than it are infinite.
    pub fn distances(&self, goal: &[u8], from: Option<LanePlace>, meter: &mut Meter) -> Result<Lengths, LimitError> {
        let is_done = |near: &[u8]| match from {
            Some((state, lane)) => near[state] >> lane & 1 == 1,
            None => near.iter().all(|&lanes| lanes == self.all_lanes()),
        };
        let mut lengths = self.changes(goal.into(), |_| u8::MAX, |old, new| old | new, is_done, meter)?;
        for (deals, &lanes) in lengths.deals.chunks_mut(self.lanes).zip(goal) {
            members(lanes).for_each(|lane| deals[lane] = 0);
        }
        Ok(lengths)
    }

    /// The pass at which each place joins or leaves `set`, which either only grows or only shrinks.
    ///
    /// A pass finds the places from which a deal leads into the set by `allowed` lanes, and `join`s them to it.
    fn changes(
        &self,
        mut set: Vec<u8>,
        allowed: impl Fn(&LaneMove) -> u8,
        join: impl Fn(u8, u8) -> u8,
        is_done: impl Fn(&[u8]) -> bool,
        meter: &mut Meter,
    ) -> Result<Lengths, LimitError> {
        let mut turns = IndexSet::<LaneMove, FxBuildHasher>::default();
        let turn_of = Vec::from_iter(self.labels.iter().map(|label| turns.insert_full(label.turn).0));
        let leading_into = |turn: &LaneMove, set: usize| {
            let lanes = (0..self.lanes).filter(|&lane| set >> turn.lanes[lane] & 1 == 1);
            lanes.fold(0, |lanes, lane| lanes | 1 << lane) & allowed(turn)
        };
        let tables: Vec<[u8; 256]> =
            turns.iter().map(|turn| std::array::from_fn(|set| leading_into(turn, set))).collect();
        let mut lookahead = Lookahead::<u8>::new(self, PASS_COST, "finding the longest and shortest ways");
        let mut deals = vec![ENDLESS; self.len() * self.lanes];
        for pass in 1..ENDLESS {
            if is_done(&set) {
                break;
            }
            let found = lookahead.pass(
                &set,
                |lanes, step, &there| *lanes |= tables[turn_of[step.label as usize]][usize::from(there)],
                meter,
            )?;
            let mut has_changed = false;
            for (state, (old, &found)) in set.iter_mut().zip(found.iter()).enumerate() {
                let new = join(*old, found);
                for lane in members(std::mem::replace(old, new) ^ new) {
                    (deals[state * self.lanes + lane], has_changed) = (pass, true);
                }
            }
            if !has_changed {
                break;
            }
        }
        Ok(Lengths { lanes: self.lanes, deals })
    }

    /// The lanes of each state that a game can reach, beside the `closed` ones, which must lead only to each other.
    pub fn reached(&self, closed: &[u8], meter: &mut Meter) -> Result<Vec<u8>, LimitError> {
        let mut reached = Vec::from_iter(self.layers.iter().map(|layer| vec![0; layer.ends.len()]));
        reached[0] = closed.into();
        let mut open = Vec::from_iter(self.start.iter().map(|&((state, lane), _)| (0, state, 1 << lane)));
        let mut followed = 0;
        while let Some((depth, state, lanes)) = open.pop() {
            let new: u8 = lanes & !reached[depth][state];
            if new == 0 {
                continue;
            }
            reached[depth][state] |= new;
            let row = self.layers[depth].row(state);
            meter.charge(SEARCH_COST * row.len() as f64, "following the opening", followed)?;
            followed += 1;
            for step in row {
                let turn = &self.label(step).turn;
                let lanes = members(new).fold(0, |lanes, lane| lanes | 1 << turn.lanes[lane]);
                open.push((if turn.is_silent { depth + 1 } else { 0 }, step.next as usize, lanes));
            }
        }
        Ok(reached.swap_remove(0))
    }

    /// Every way that the next deal can go.
    pub fn deals_from(&self, place: LanePlace) -> Vec<Dealt> {
        let (mut deals, mut places) = (Vec::new(), vec![place]);
        for layer in &self.layers {
            for (state, lane) in std::mem::take(&mut places) {
                for step in layer.row(state) {
                    let turn = &self.label(step).turn;
                    let next = (step.next as usize, usize::from(turn.lanes[lane]));
                    if turn.is_silent { places.push(next) } else { deals.push((turn.hits >> lane & 1 == 1, next)) }
                }
            }
            places.sort_unstable();
            places.dedup();
        }
        deals
    }

    /// Deals from `place` by which its finite length falls to 0, one at a time. With `of_hits`, they are all of that kind.
    pub fn descent(&self, mut place: LanePlace, lengths: &Lengths, of_hits: Option<bool>) -> Vec<Dealt> {
        let mut path = Vec::new();
        for left in (0..lengths.at(place).unwrap_or(0)).rev() {
            let fits =
                |&(is_hit, next): &Dealt| lengths.at(next) == Some(left) && of_hits.is_none_or(|of| of == is_hit);
            let deal = self.deals_from(place).into_iter().find(fits).expect("a length is one more than the next");
            path.push(deal);
            place = deal.1;
        }
        path
    }
}
