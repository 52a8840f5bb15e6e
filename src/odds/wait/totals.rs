//! What a wait adds up to: its mean, its variance and the chance that it ends at all.

use super::{DONE, Detail, Wait};
use crate::exact::{Approximate, Quantity, Scalar};
use crate::odds::Mass;
use crate::{LimitError, Limits, Number};

/// The units of work for the variance of a time.
const WORK_FOR_VARIANCE: u64 = 2;

impl Wait {
    /// The mean, without trying for fractions. `None` if the wait may never end.
    pub fn float_mean(&self, limits: &Limits) -> Result<Option<Quantity>, LimitError> {
        self.is_sure_to_end().then(|| Ok(self.visits(&Mass::Float(self.start.in_floats()), limits)?.sum())).transpose()
    }

    /// The mean and the variance of a wait that is sure to end.
    pub fn moments(&self, limits: &Limits) -> Result<(Quantity, Quantity), LimitError> {
        let visits = self.first_visits(limits)?;
        let mean = visits.sum();
        let variance = self.variance(&mean, &visits, limits)?;
        Ok((mean, variance))
    }

    /// The mean and the variance, unless they are infinite. Nobody asks for the variance by name, so it may be left out.
    pub(super) fn spread(
        &self,
        detail: Detail,
        limits: &Limits,
    ) -> Result<(Option<Number>, Option<Number>), LimitError> {
        if !self.is_sure_to_end() {
            return Ok((None, None));
        }
        let visits = self.first_visits(limits)?;
        let (mean, limits) =
            (visits.sum(), if detail == Detail::Exact { limits } else { &limits.with_work_at_most(WORK_FOR_VARIANCE) });
        match self.variance(&mean, &visits, limits) {
            Err(LimitError::Work(_) | LimitError::Digits(_)) => Ok((Some(mean.number()), None)),
            variance => Ok((Some(mean.number()), Some(variance?.number()))),
        }
    }

    /// The visits from the start. In a wait too large for fractions, the other core meanwhile tries [`Self::remaining`].
    fn first_visits(&self, limits: &Limits) -> Result<Mass, LimitError> {
        if limits.allow_states(self.chain.len() - 1).is_ok() {
            return self.visits(&self.start, limits);
        }
        let spare = limits.with_work_at_most(WORK_FOR_VARIANCE).forked();
        match rayon::join(|| self.visits(&self.start, limits), || self.remaining(&spare)) {
            (_, Err(LimitError::Cancelled)) => Err(LimitError::Cancelled),
            (visits, _) => visits,
        }
    }

    /// Summing the time still to wait over the whole wait gives T(T + 1)/2.
    fn variance(&self, mean: &Quantity, visits: &Mass, limits: &Limits) -> Result<Quantity, LimitError> {
        let triangle = match visits {
            Mass::Exact(_) => self.visits(visits, limits)?.sum(),
            Mass::Float(_) => {
                let (remaining, mut sum) = (self.remaining(limits)?, Approximate::ZERO);
                visits.in_floats().entries.iter().for_each(|(state, visits)| sum += &visits.times(&remaining[*state]));
                sum.into()
            }
        };
        Ok(triangle.plus(&triangle).minus(&mean.times(&mean.plus(&Quantity::ONE))))
    }

    /// The chance that the wait ever ends, if that is below 1.
    pub fn ever(&self, limits: &Limits) -> Result<Option<Number>, LimitError> {
        (!self.is_sure_to_end()).then(|| Ok(self.ending(|state| state == DONE, limits)?.number())).transpose()
    }

    /// The chance that the wait never ends.
    pub(super) fn never(&self, limits: &Limits) -> Result<Quantity, LimitError> {
        if self.is_sure_to_end() { Ok(Quantity::ZERO) } else { self.ending(|state| !self.can_finish[state], limits) }
    }

    /// From each state of a wait that is sure to end, the mean of the deals still to come.
    pub(super) fn remaining(&self, limits: &Limits) -> Result<&[Approximate], LimitError> {
        if let Some(known) = self.remaining.get() {
            return Ok(known);
        }
        let mut rewards = vec![Approximate::ONE; self.chain.len()];
        rewards[DONE] = Approximate::ZERO;
        let remaining = self.chain.totals_from_wide(&rewards, &self.stops(), limits)?;
        Ok(self.remaining.get_or_init(|| remaining))
    }

    pub(super) fn is_sure_to_end(&self) -> bool {
        !self.can_finish.contains(&false)
    }

    fn ending(&self, is_wanted: impl Fn(usize) -> bool, limits: &Limits) -> Result<Quantity, LimitError> {
        Ok(self.start.visits(&self.chain, &self.stops(), limits)?.only(is_wanted).sum())
    }

    /// The expected visits to each state while waiting.
    fn visits(&self, start: &Mass, limits: &Limits) -> Result<Mass, LimitError> {
        Ok(start.visits(&self.chain, &self.stops(), limits)?.only(|state| state != DONE))
    }

    fn stops(&self) -> Vec<bool> {
        self.can_finish.iter().enumerate().map(|(state, can_finish)| state == DONE || !can_finish).collect()
    }
}
