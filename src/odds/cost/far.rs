//! A cost that is too many units to climb through, as a wait for its last unit.

use dashu_int::UBig;
use indexmap::IndexSet;

use super::ladder::Ladder;
use super::{CostFigures, Priced};
use crate::chain::{Labelled, Step};
use crate::exact::{DenseVector, Fraction, SparseVector, sum_by_key};
use crate::odds::sums::Interval;
use crate::odds::value::Lattice;
use crate::odds::wait::Detail;
use crate::odds::{Count, HIT, MISS, Mass, Wait};
use crate::{LimitError, Limits};

/// A climb of fewer operations than this is the quicker way.
const OPERATIONS_TO_CLIMB: f64 = 1e8;
/// The most steps in the wait's chain.
const MOST_STEPS: usize = 200_000;

impl Priced<'_> {
    /// As [`Self::spread`], for a run that is sure to arrive. `None` unless that would have far to go, to a cost of about `reach`.
    pub(in crate::odds) fn far_spread(
        &self,
        reach: f64,
        levels: &[Fraction],
        budgets: &[Fraction],
        is_exact: bool,
        limits: &Limits,
    ) -> Result<Option<CostFigures>, LimitError> {
        if levels.is_empty() && budgets.is_empty() {
            return Ok(Some(CostFigures::default()));
        }
        let (ladder, Lattice { unit, .. }) = self.ladder(limits)?;
        let is_far =
            reach / unit.to_f64().value() * ladder.level_cost() > OPERATIONS_TO_CLIMB && ladder.dearest().is_none();
        let Some(chain) = is_far.then(|| by_units(&ladder)).flatten() else { return Ok(None) };
        let wait = Wait::for_kind(&chain, &Mass::Exact(SparseVector::unit(0)), HIT, limits)?;

        let cost = |steps: u64| &unit * UBig::from(steps - 1);
        let quantile = |count| match count {
            Count::Finite(steps) => Some(Interval::exact(cost(steps))),
            Count::Estimated { low, high, .. } => Some(Interval { low: cost(low), high: cost(high) }),
            _ => None,
        };
        let steps =
            |budget: &Fraction| u64::try_from(((budget / &unit).floor() + 1u8).max(0.into())).unwrap_or(u64::MAX);
        let steps = Vec::from_iter(budgets.iter().map(steps));
        steps.iter().try_for_each(|&steps| limits.allow_k(steps))?;
        let within = wait.done_within_each(
            &steps,
            if is_exact { Detail::Exact } else { Detail::Readable },
            &limits.for_reading(),
        )?;
        Ok(Some((
            wait.quantiles(levels, limits)?.into_iter().map(quantile).collect(),
            within.iter().map(Interval::of).collect(),
        )))
    }
}

/// A step that pays, after any free ones: the units still owed and where it leads, with its chance. `None` is arriving.
type PaidStep = (Option<(usize, usize)>, Fraction);

/// A chain that takes a step for each unit that is paid, and then one that is a hit. It begins in its first state.
fn by_units(ladder: &Ladder) -> Option<Labelled> {
    let mut closed: Vec<Vec<PaidStep>> = vec![vec![(None, Fraction::ONE)]];
    let start = Vec::from_iter(ladder.start.iter().map(|(state, chance)| ((UBig::ZERO, *state), chance.clone())));
    let mut size = 0;
    for row in ladder.rows[1..].iter().chain([&start]) {
        let mut steps = Vec::new();
        for ((price, next), chance) in row {
            match usize::try_from(price).ok()?.checked_sub(1) {
                Some(owed) => steps.push((Some((owed, *next)), chance.clone())),
                None => steps.extend(closed[*next].iter().map(|(end, then)| (*end, chance * then))),
            }
        }
        sum_by_key(&mut steps);
        size = Some(size + steps.len()).filter(|&size| size <= MOST_STEPS)?;
        closed.push(steps);
    }
    let (mut states, mut rows) = (IndexSet::from([(0usize, closed.len() - 1)]), Vec::new());
    while let Some(&(owed, state)) = states.get_index(rows.len()) {
        let paying = [(Some((owed.saturating_sub(1), state)), Fraction::ONE)];
        let steps = if owed > 0 { &paying[..] } else { &closed[state] };
        let weights = DenseVector::from_fractions(steps.iter().map(|(_, chance)| chance)).numerators;
        let step = |(end, _): &(Option<_>, _)| {
            end.map_or(Step { kind: HIT, next: 0 }, |end| Step { kind: MISS, next: states.insert_full(end).0 })
        };
        rows.push(steps.iter().map(step).zip(weights).collect());
        size = Some(size + 1).filter(|&size| size <= MOST_STEPS)?;
    }
    Some(Labelled::new(rows))
}
