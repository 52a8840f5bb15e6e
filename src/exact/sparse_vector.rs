//! Probability mass on a few of a chain's states, moved a step at a time.

use std::borrow::Cow;
use std::ops::AddAssign;

use dashu_int::UBig;

use super::{DenseVector, Fraction, Scalar, fraction, gcd, words};

/// A sparse vector over one denominator. Keys increase, and no numerator is zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SparseVector<T = UBig, Key = usize> {
    pub entries: Vec<(Key, T)>,
    pub denominator: T,
}

impl<T: Scalar, Key: Ord> SparseVector<T, Key> {
    /// Entries may repeat, and come in any order.
    pub fn new(mut entries: Vec<(Key, T)>, denominator: T) -> Self {
        entries.retain(|(_, numerator)| !numerator.is_zero());
        sum_by_key(&mut entries);
        Self { entries, denominator }
    }

    pub fn bits(&self) -> usize {
        self.denominator.bits()
    }
}

impl<T: Scalar> SparseVector<T> {
    /// All of the mass on one state.
    pub fn unit(state: usize) -> Self {
        Self { entries: vec![(state, T::ONE)], denominator: T::ONE }
    }

    pub fn from_dense(dense: &DenseVector<T>) -> Self {
        Self::new(dense.numerators.iter().cloned().enumerate().collect(), dense.denominator.clone())
    }

    pub fn to_dense(&self, states: usize) -> DenseVector<T> {
        let mut numerators = vec![T::ZERO; states];
        for (state, numerator) in &self.entries {
            numerators[*state] = numerator.clone();
        }
        DenseVector { numerators, denominator: self.denominator.clone() }
    }

    pub fn states(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().map(|(state, _)| *state)
    }

    /// Moves each state's mass to `place(state)`.
    pub fn moved(&self, place: impl Fn(usize) -> usize) -> Self {
        let entries = self.entries.iter().map(|(state, numerator)| (place(*state), numerator.clone()));
        Self::new(entries.collect(), self.denominator.clone())
    }

    pub fn numerator_sum(&self) -> T {
        let mut sum = T::ZERO;
        for (_, numerator) in &self.entries {
            sum += numerator;
        }
        sum
    }

    /// Takes one step along `steps`, whose chances are weights over `total`. Other mass is dropped.
    ///
    /// Also returns the factor by which the denominator grew. Each total is first cancelled against
    /// its state's numerator, which keeps a bag's numbers short at the cost of a word-sized gcd. So
    /// the denominator stops growing once the distribution repeats.
    pub fn advance<'a, Key: Ord, I: Iterator<Item = (Key, &'a UBig)>>(
        &self,
        total: impl Fn(usize) -> &'a UBig,
        steps: impl Fn(usize) -> I,
    ) -> (SparseVector<T, Key>, T) {
        let moving = self.entries.iter().filter(|(state, _)| steps(*state).next().is_some());
        let (mut sources, mut growth) = (Vec::with_capacity(self.entries.len()), T::ONE);
        for (state, numerator) in moving {
            // Cancelling gains nothing where the denominator already grows by the whole total.
            if growth.covers(total(*state)) {
                sources.push((*state, Cow::Borrowed(numerator), T::whole(total(*state))));
            } else {
                let (share, divisor) = numerator.cancelled(total(*state));
                growth = growth.common_multiple(&divisor);
                sources.push((*state, Cow::Owned(share), divisor));
            }
        }
        let mut entries = Vec::with_capacity(2 * sources.len());
        for (state, share, divisor) in sources {
            let scale = (divisor != growth).then(|| growth.over(&divisor));
            let scaled = |weight| scale.as_ref().map_or_else(|| T::whole(weight), |by| by.times(&T::whole(weight)));
            entries.extend(steps(state).map(|(next, weight)| (next, share.times(&scaled(weight)))));
        }
        (SparseVector::new(entries, self.denominator.times(&growth)), growth)
    }
}

impl<T: Scalar> From<DenseVector<T>> for SparseVector<T> {
    fn from(dense: DenseVector<T>) -> Self {
        Self::new(dense.numerators.into_iter().enumerate().collect(), dense.denominator)
    }
}

impl SparseVector {
    pub fn sum(&self) -> Fraction {
        fraction(self.numerator_sum(), self.denominator.clone())
    }

    /// Scaled to sum to 1, over the least denominator. `None` if there is no mass.
    pub fn normalised(mut self) -> Option<Self> {
        tidy_weights(&mut self.entries);
        self.denominator = self.numerator_sum();
        (!self.entries.is_empty()).then_some(self)
    }

    /// Each state's share: as a float, or as a whole numerator over the same denominator.
    pub fn shares<T: Scalar>(&self) -> Vec<(usize, T)> {
        let share = |numerator| T::chance(numerator, &self.denominator, &self.denominator);
        self.entries.iter().map(|(state, numerator)| (*state, share(numerator))).collect()
    }

    /// About how many word operations a step takes, with `fan_out` steps from each state.
    pub fn step_cost(&self, fan_out: f64) -> f64 {
        const ALLOCATION: f64 = 70.0;
        (self.entries.len() + 1) as f64 * (fan_out + 3.0) * (ALLOCATION + 1.5 * words(&self.denominator))
    }
}

/// Sorts by key, and adds up the values of each key in the order in which they came.
pub(crate) fn sum_by_key<Key: Ord, T: for<'a> AddAssign<&'a T>>(entries: &mut Vec<(Key, T)>) {
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries.dedup_by(|later, kept| {
        let is_same = later.0 == kept.0;
        if is_same {
            kept.1 += &later.1;
        }
        is_same
    });
}

/// Puts weights in the one form that equal distributions share: sorted, merged, positive and coprime.
pub(crate) fn tidy_weights<Key: Ord>(row: &mut Vec<(Key, UBig)>) {
    row.retain(|(_, weight)| !weight.is_zero());
    sum_by_key(row);
    let mut common = UBig::ZERO;
    for (_, weight) in row.iter() {
        common = gcd(&common, weight);
        if common.is_one() {
            return;
        }
    }
    for (_, weight) in row {
        *weight /= &common;
    }
}
