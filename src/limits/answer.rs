//! Limits for one whole answer: its shared account of work, and when fractions give way to floats.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::meter::OPERATIONS_PER_UNIT;
use super::{DEFAULT_STATES, DEFAULT_WORK, LimitError, Limits};

/// Once exact attempts have used up the limit, the floats that replace them may take this much of it again.
const GRACE: f64 = 0.5;

/// Floats reach this many times the states that fractions do, in this many times the memory.
const STATES_IN_FLOATS: usize = 10;
const MEMORY_IN_FLOATS: usize = 2;

/// A chain with more states than this would take over 10 GB, unless it is packed.
const MOST_UNPACKED: usize = 10_000_000;

/// A fraction of more bits than this is rounded when it is shown. It is 12,000 digits, which leaves room to cancel.
const BITS_SHOWN: usize = 40_000;

/// A table of such fractions is still worked out while it is smaller than this, since that takes no time.
const BITS_IN_SMALL_TABLE: f64 = 1e8;

/// The same two sizes for text, which shows no fraction of more than some dozens of digits.
const BITS_READ: usize = 1_000;
const BITS_IN_SMALL_TABLE_READ: f64 = 1e6;

/// In text, a fraction that can be rounded instead gets one part in this many of its usual work.
const HASTE_IN_READING: f64 = 30.0;

/// The least relative error that is claimed for floats which stand in for fractions that might be short.
///
/// It keeps them labelled numeric, where a smaller one would let them pass for a long fraction that was rounded.
pub(crate) const NUMERIC_AT_BEST: f64 = 1e-15;

/// The operations that all the figures of one answer have taken.
#[derive(Clone)]
pub(super) struct Account {
    spent: Arc<AtomicU64>,
    /// [`Limits::work`] of the whole answer.
    limit: u64,
    /// The share of that limit at which this holder must stop.
    ceiling: f64,
}

impl Account {
    pub fn foresee(&self, operations: f64) -> Result<(), LimitError> {
        let is_over = self.spent() as f64 + operations > self.ceiling * self.limit as f64 * OPERATIONS_PER_UNIT;
        if is_over { Err(LimitError::Work(self.limit)) } else { Ok(()) }
    }

    pub fn pay(&self, operations: u64) {
        self.spent.fetch_add(operations, Ordering::Relaxed);
    }

    /// For an attempt that has a fallback, to which it must leave the grace.
    pub fn without_grace(&self) -> Self {
        Self { ceiling: 1.0, ..self.clone() }
    }

    fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }
}

impl Limits {
    /// Limits under which all work counts towards one total. Threads that share them must [fork](Self::forked) them.
    pub(crate) fn for_answer(&self, allows_floats: bool) -> Self {
        let ceiling = if allows_floats { 1.0 + GRACE } else { 1.0 };
        Self {
            account: Some(Account { spent: Arc::default(), limit: self.work, ceiling }),
            allows_floats,
            ..self.clone()
        }
    }

    /// For an answer that is only to be read as text.
    pub(crate) fn for_reading(&self) -> Self {
        Self { is_for_reading: true, ..self.clone() }
    }

    pub(crate) fn is_for_reading(&self) -> bool {
        self.is_for_reading
    }

    /// With `work` units for a fraction that can be rounded instead.
    pub(crate) fn for_a_fraction(&self, work: u64) -> Self {
        self.with_work_at_most(work).shared_among(if self.is_for_reading { HASTE_IN_READING } else { 1.0 })
    }

    /// For one of so many `parts` of a figure, each about as costly as the others.
    pub(crate) fn shared_among(&self, parts: f64) -> Self {
        Self { parts: self.parts * parts.max(1.0), ..self.clone() }
    }

    /// Limits whose total goes on from the present one by itself, so that no other thread's timing can change it.
    pub(crate) fn forked(&self) -> Self {
        let apart = |account: &Account| Account { spent: Arc::new(account.spent().into()), ..account.clone() };
        Self { account: self.account.as_ref().map(apart), ..self.clone() }
    }

    /// Does `job` for each of `items` at once, each under its own fork, and then counts the work of them all.
    pub(crate) fn side_by_side<I: Sync, T: Send>(&self, items: &[I], job: impl Fn(&I, &Self) -> T + Sync) -> Vec<T> {
        let forks: Vec<Self> = items.iter().map(|_| self.forked()).collect();
        let results = match (items, &forks[..]) {
            ([item], [fork]) => vec![job(item, fork)],
            _ => items.par_iter().zip(&forks).map(|(item, fork)| job(item, fork)).collect(),
        };
        if let Some(account) = &self.account {
            let before = account.spent();
            account.pay(forks.iter().flat_map(|fork| &fork.account).map(|fork| fork.spent() - before).sum());
        }
        results
    }

    /// The limits on reading a chain, which is larger if it may be solved in floats.
    pub(crate) fn to_load(&self, allows_floats: bool) -> Self {
        Self { allows_floats: self.allows_floats, ..Self { allows_floats, ..self.clone() }.for_floats() }
    }

    /// The limits on a chain that may be solved in floats. A limit on states that the user has lowered is kept to.
    pub(crate) fn for_floats(&self) -> Self {
        if !self.allows_floats || self.states < DEFAULT_STATES {
            return self.clone();
        }
        let reach = self.states.saturating_mul(STATES_IN_FLOATS);
        let (states, bytes) =
            (reach.min(self.most_in_floats), self.bytes_per_state * MEMORY_IN_FLOATS / STATES_IN_FLOATS);
        // Where the states are capped, they may be larger instead.
        Self {
            states,
            bytes_per_state: bytes.saturating_mul(reach.div_ceil(states)).min(self.bytes_per_state),
            ..self.clone()
        }
    }

    /// The limits on a chain that is not packed, if these allow one so large that it must be.
    pub(crate) fn short_of_packing(&self) -> Option<Self> {
        let is_beyond = self.allows_floats && self.for_floats().states > MOST_UNPACKED;
        is_beyond.then(|| Self { most_in_floats: MOST_UNPACKED, ..self.clone() })
    }

    /// Works in fractions, unless they pass a limit or would only be rounded, and then in floats.
    ///
    /// `floats` is given the least relative error that it may claim.
    pub(crate) fn exact_or_floats<T>(
        &self,
        exact: impl FnOnce(&Self) -> Result<T, LimitError>,
        floats: impl FnOnce(f64) -> Result<T, LimitError>,
    ) -> Result<T, LimitError> {
        if !self.allows_floats {
            return exact(self);
        }
        match exact(&Self { is_frugal: true, ..self.with_work_at_most(self.work) }) {
            Err(LimitError::Digits(digits)) => floats(if digits < BITS_SHOWN / 4 { NUMERIC_AT_BEST } else { 0.0 }),
            Err(LimitError::Work(_) | LimitError::States(_)) => floats(NUMERIC_AT_BEST),
            outcome => outcome,
        }
    }

    /// Allows a table of `count` fractions of `bits` bits each, unless floats would show just as much of them.
    pub(crate) fn allow_long_fractions(&self, count: usize, bits: usize) -> Result<(), LimitError> {
        let patience = (self.work as f64 / DEFAULT_WORK as f64).max(1.0);
        let (shown, small) =
            if self.is_for_reading { (BITS_READ, BITS_IN_SMALL_TABLE_READ) } else { (BITS_SHOWN, BITS_IN_SMALL_TABLE) };
        let is_wasteful = self.is_frugal && bits > shown && count as f64 * bits as f64 > patience * small;
        if is_wasteful { Err(LimitError::Digits(self.digits)) } else { Ok(()) }
    }
}
