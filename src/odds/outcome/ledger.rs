//! A game's result as a sum of gains along a chain.
//!
//! The result is some sum of each state's counters, plus what is gained later. Which sum is found by going back from
//! the endings. A state may have several, as when a total can still be lost, and then the future decides which counts.
//! The games are then followed from their ends to their start, since the past never depends on that.

use dashu_int::UBig;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::ends::Ends;
use crate::chain::{Labelled, Step};
use crate::exact::{DenseVector, Fraction, words};
use crate::odds::{OddsError, Priced, Trip};
use crate::randomiser::{Course, Ending, Fault, Move, Next, Numeral, Returned, Sum};
use crate::{LimitError, Limits};

/// A counter that comes to be multiplied by a longer number than this is being compounded, and not added to.
const MOST_WORDS_IN_A_MULTIPLE: f64 = 32.0;

/// The state in which the sum is complete, and the one in which it begins.
pub(super) const DONE: usize = 0;
pub(super) const START: usize = 1;

/// A step's weight, its gain and its next row, if it has one.
type LedgerEntry = (Fraction, Fraction, Option<usize>);
pub(super) type Terms = Vec<(usize, Fraction)>;

/// A chain that is sure to reach [`DONE`], whose steps each show the place of their gain.
#[derive(Clone)]
pub(super) struct Ledger {
    pub steps: Labelled,
    pub gains: Vec<Fraction>,
}

/// `sum`, where each of its counters is the sum that `counters` has for it.
pub(super) fn composed(sum: &Sum, counters: &[Sum]) -> Sum {
    let constant = Sum::of(sum.constant.clone(), sum.numeral);
    sum.terms.iter().fold(constant, |total, (counter, multiple)| total.plus(multiple, &counters[*counter]))
}

/// The number that a move returns, if it returns one.
pub(super) fn returned(course: &Course, step: &Move) -> Option<Sum> {
    let Next::End(ending) = step.next else { return None };
    match &course.endings[ending] {
        Ending::Sum => Some(step.sums[0].clone()),
        Ending::Value(Returned::Number(amount, numeral)) => Some(Sum::of(amount.clone(), *numeral)),
        _ => None,
    }
}

impl Ledger {
    /// It begins in the first of the `rows`.
    pub fn new(rows: impl IntoIterator<Item = Vec<LedgerEntry>>) -> Self {
        let mut gains = IndexSet::<_, FxBuildHasher>::from_iter([Fraction::ZERO]);
        let row = |entries: Vec<LedgerEntry>| {
            let weights = DenseVector::from_fractions(entries.iter().map(|entry| &entry.0)).numerators;
            let step = |(_, gain, next): LedgerEntry| Step {
                kind: gains.insert_full(gain).0,
                next: next.map_or(DONE, |row| START + row),
            };
            entries.into_iter().map(step).zip(weights).collect()
        };
        // No other state is like the first two, so lumping leaves them in their places.
        let stays = vec![(Step { kind: usize::MAX >> 1, next: DONE }, UBig::ONE)];
        let lumped = Labelled::new(std::iter::once(stays).chain(rows.into_iter().map(row)).collect()).lumped().0;
        let mut rows = Vec::from_iter((0..lumped.len()).map(|state| lumped.row(state).to_vec()));
        rows[DONE][0].0.kind = 0;
        Self { steps: Labelled::new(rows), gains: gains.into_iter().collect() }
    }

    /// Of the games that return a number, and how that is written. A `fixed` state must have only those terms.
    pub fn of(
        course: &Course,
        ends: &Ends,
        fixed: Option<(usize, &Terms)>,
        limits: &Limits,
    ) -> Result<(Self, Numeral), OddsError> {
        let mut entering = vec![Vec::new(); course.moves.len()];
        // Each move that leads to a node, or with `None` to the end: its chance, its gain and the node that it is from.
        let mut links: Vec<(Option<usize>, &Fraction, Fraction, usize)> = Vec::new();
        let mut nodes = IndexSet::<(usize, Terms), FxBuildHasher>::from_iter([(0, Terms::new())]);
        let mut numeral = Numeral::Whole;
        let mut link = |nodes: &mut IndexSet<_, _>, to, state, step, sum: Sum| {
            let step: &Move = step;
            numeral = numeral.max(sum.numeral);
            links.push((to, &step.chance, sum.constant, nodes.insert_full((state, sum.terms)).0));
        };
        for (state, moves) in course.moves.iter().enumerate() {
            for step in moves {
                match (step.next, returned(course, step)) {
                    (Next::State(next), _) => entering[next].push((state, step)),
                    (_, Some(sum)) => link(&mut nodes, None, state, step, sum),
                    _ => {}
                }
            }
        }
        let mut node = 0;
        while let Some((state, terms)) = nodes.get_index(node).cloned() {
            let is_long = |(_, multiple): &(usize, Fraction)| {
                words(multiple.denominator()).max(words(&dashu_base::UnsignedAbs::unsigned_abs(multiple.numerator())))
                    > MOST_WORDS_IN_A_MULTIPLE
            };
            if terms.iter().any(is_long) || fixed.is_some_and(|(own, wanted)| own == state && *wanted != terms) {
                return Err(Fault::Inexact("a total in it is multiplied or dropped again and again".into()).into());
            }
            limits.allow_states(nodes.len() - 1)?;
            let sum = Sum { terms, ..Sum::default() };
            for &(from, step) in &entering[state] {
                link(&mut nodes, Some(node), from, step, composed(&sum, &step.sums));
            }
            node += 1;
        }

        let is_forward = nodes.len() == course.moves.len()
            && links.len() == course.moves.iter().map(Vec::len).sum::<usize>()
            && IndexSet::<usize, FxBuildHasher>::from_iter(nodes.iter().map(|node| node.0)).len() == nodes.len();
        if is_forward {
            let mut rows = vec![Vec::new(); nodes.len()];
            links.into_iter().for_each(|(to, chance, gain, from)| rows[from].push((chance.clone(), gain, to)));
            return Ok((Self::new(rows), numeral));
        }
        let visits = ends.visits()?.exact().ok_or(LimitError::Work(limits.work))?;
        let visits = visits.to_dense(course.moves.len() + course.endings.len()).numerators;
        let mut rows = vec![Vec::new(); nodes.len() + 1];
        rows[1].push((Fraction::ONE, Fraction::ZERO, None));
        for (to, chance, gain, from) in links {
            rows[to.map_or(0, |node| node + 1)].push((chance * &visits[nodes[from].0], gain, Some(from + 1)));
        }
        Ok((Self::new(rows), numeral))
    }

    /// Gives `work` the trip to [`DONE`] with the gains as its prices.
    pub fn priced<T>(&self, work: impl FnOnce(&Priced) -> T) -> T {
        let (chain, start) = (self.steps.unlabelled(), DenseVector::unit(self.steps.len(), START));
        work(&Priced::new(&Trip::new(&chain, &start, &[DONE]), &self.steps, &self.gains))
    }

    /// Roughly. No gain may be negative.
    pub fn chance_above(&self, total: &Fraction, limits: &Limits) -> Result<f64, LimitError> {
        let (_, within) =
            self.priced(|priced| priced.spread(&Fraction::ONE, &[], std::slice::from_ref(total), 0.0, limits))?;
        Ok((Fraction::ONE - &within[0].low).to_f64().value())
    }
}
