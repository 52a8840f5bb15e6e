//! Blocks whose every cycle passes through a few unknowns: bags, pity counters and rings.
//!
//! With those unknowns given, the rest follow by substitution. One pass for each of them gives a
//! small system that they alone satisfy, and a last pass gives everything else.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::substitution::Substitution;
use crate::exact::DenseVector;
use crate::exact::linear::System;
use crate::{LimitError, Meter};

/// A cut of up to this many unknowns is always worth using.
const SMALL_CUT: usize = 6;

/// A cut of up to this many is worth using if the small system's numbers are no longer than the block's.
const LARGE_CUT: usize = 256;

/// Unknowns that break every cycle, and an order in which the others can then be solved.
struct FeedbackCut {
    members: Vec<usize>,
    order: Vec<usize>,
}

/// `None` if the strongly connected `system` has no such shape.
pub(super) fn solve(system: &System, sources: &[UBig], meter: &mut Meter) -> Result<Option<DenseVector>, LimitError> {
    let Some(cut) = FeedbackCut::find(system) else { return Ok(None) };
    let (size, no_sources) = (cut.members.len(), vec![UBig::ZERO; system.len()]);
    let most_bits = if size <= SMALL_CUT { usize::MAX } else { system.determinant_bits() / size };
    let mut returns = Vec::new();
    for place in 0..size {
        let substitution = cut.substitute(system, &no_sources, DenseVector::unit(size, place).numerators, meter)?;
        if substitution.denominator().bit_len() > most_bits {
            return Ok(None);
        }
        returns.push(cut.inflows(&substitution));
    }
    let fed = cut.inflows(&cut.substitute(system, sources, vec![UBig::ZERO; size], meter)?);
    let given = solve_cut(system, &cut.members, &returns, &fed, meter)?;

    let sources: Vec<UBig> = sources.iter().map(|source| source * &given.denominator).collect();
    let mut solution = cut.substitute(system, &sources, given.numerators, meter)?.finish(meter)?;
    solution.denominator *= given.denominator;
    Ok(Some(solution))
}

/// `returns[i]` flows into the cut for each unit of its member `i`, and `fed` flows in from the sources.
fn solve_cut(
    system: &System,
    members: &[usize],
    returns: &[DenseVector],
    fed: &DenseVector,
    meter: &mut Meter,
) -> Result<DenseVector, LimitError> {
    // Each unknown is counted in units of its column's denominator, which makes the column whole.
    let diagonal = (members.iter().zip(returns).enumerate())
        .map(|(place, (&member, back))| &system.diagonal[member] * &back.denominator - &back.numerators[place]);
    let small = System::from_columns(diagonal.collect(), |place| {
        returns[place].support().filter(move |&(other, _)| other != place)
    });
    let mut given = small.solve(&fed.numerators, meter)?;
    for (value, back) in given.numerators.iter_mut().zip(returns) {
        *value *= &back.denominator;
    }
    given.denominator *= &fed.denominator;
    Ok(given.reduced())
}

impl FeedbackCut {
    /// The best of a few searches. The least cut is hard to find in general, but not in these shapes.
    fn find(system: &System) -> Option<Self> {
        let most = (system.len() / 4).min(SMALL_CUT).max((system.len() / 16).min(LARGE_CUT));
        // Without its cut a block is acyclic, so at most half of all pairs have a term.
        if most == 0 || system.term_count() > system.len() * (system.len() / 2 + most) {
            return None;
        }
        let (mut best, deepest) = Self::search(system, 0);
        let busiest = (0..system.len()).max_by_key(|&equation| system.terms(equation).len())?;
        for root in [deepest, busiest] {
            if best.members.len() > 1 && root != 0 {
                best = std::cmp::min_by_key(best, Self::search(system, root).0, |cut| cut.members.len());
            }
        }
        (best.members.len() <= most).then_some(best)
    }

    /// Cuts each unknown that a depth-first search meets again while it is still on the path.
    ///
    /// Also returns the deepest of them. If one unknown is on every cycle, no deeper one is met again.
    fn search(system: &System, root: usize) -> (Self, usize) {
        const UNSEEN: usize = usize::MAX;
        const FINISHED: usize = usize::MAX - 1;
        let (mut depths, mut is_cut) = (vec![UNSEEN; system.len()], vec![false; system.len()]);
        let (mut cut, mut deepest) = (Self { members: Vec::new(), order: Vec::new() }, (0, root));
        let mut path = vec![(root, system.terms(root).iter())];
        depths[root] = 0;
        while let Some((equation, terms)) = path.last_mut() {
            match terms.next().map(|&(unknown, _)| (unknown, depths[unknown])) {
                Some((unknown, UNSEEN)) => {
                    depths[unknown] = path.len();
                    path.push((unknown, system.terms(unknown).iter()));
                }
                Some((_, FINISHED)) => {}
                Some((unknown, depth)) => (is_cut[unknown], deepest) = (true, deepest.max((depth, unknown))),
                None => {
                    depths[*equation] = FINISHED;
                    if is_cut[*equation] { &mut cut.members } else { &mut cut.order }.push(*equation);
                    path.pop();
                }
            }
        }
        (cut, deepest.1)
    }

    fn substitute<'a>(
        &self,
        system: &'a System,
        sources: &'a [UBig],
        given: Vec<UBig>,
        meter: &mut Meter,
    ) -> Result<Substitution<'a>, LimitError> {
        let mut substitution = Substitution::new(system, sources);
        substitution.set(&self.members, DenseVector { numerators: given, denominator: UBig::ONE }, meter)?;
        self.order.iter().try_for_each(|&unknown| substitution.solve_one(unknown, meter))?;
        Ok(substitution)
    }

    fn inflows(&self, substitution: &Substitution) -> DenseVector {
        let numerators = self.members.iter().map(|&member| substitution.inflow(member)).collect();
        DenseVector { numerators, denominator: substitution.denominator().clone() }
    }
}
