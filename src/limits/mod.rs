//! What the caller allows a computation to spend, and how it is watched and cancelled.

mod answer;
mod meter;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use answer::Account;
pub(crate) use answer::NUMERIC_AT_BEST;
pub(crate) use meter::Meter;

const DEFAULT_STATES: usize = 300_000;
const DEFAULT_WORK: u64 = 20;

/// A table of exact numbers may hold as many digits as this many numbers of the greatest length.
const LONGEST_NUMBERS_HELD: f64 = 2_000.0;

type Watcher = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// Bounds on a computation. The defaults are well above real use.
#[derive(Clone)]
#[non_exhaustive]
pub struct Limits {
    /// The most states in a chain that is solved exactly. From its default up, floats reach ten times as many.
    /// Past that, odds are simulated.
    pub states: usize,
    /// The longest drought, game or count of hits that may be asked about.
    pub k: u64,
    /// The most decimal digits in one exact number. A table may hold 2,000 times as many.
    pub digits: usize,
    /// The most arithmetic for one answer, in billions of word operations. Floats that replace a
    /// failed exact attempt may take half as much again.
    pub work: u64,
    watcher: Option<Arc<Watcher>>,
    /// The memory allowed for each of [`Self::states`], with its steps. A larger state counts as several.
    pub(crate) bytes_per_state: usize,
    /// The most states that floats reach, however many [`Self::states`] would allow.
    most_in_floats: usize,
    account: Option<Account>,
    allows_floats: bool,
    /// Whether to give up on fractions that would only be rounded.
    is_frugal: bool,
    /// Whether the answer is only to be read, so that no long fraction in it will be seen.
    is_for_reading: bool,
    /// One figure may take one part in this many of [`Self::work`].
    parts: f64,
}

/// How far a long stage has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, such as `exploring`.
    pub stage: &'static str,
    /// Steps finished.
    pub done: u64,
    /// Steps in all, where that is known.
    pub total: Option<u64>,
}

/// A computation stopped at one of its [`Limits`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// [`Limits::states`] was passed.
    #[error("it is too large for the limit of {0} states (‹max_states› raises it)")]
    States(usize),
    /// [`Limits::k`] was passed.
    #[error("{asked} is past the limit of {limit} (‹max_k› raises it)")]
    K {
        /// The value given.
        asked: u64,
        /// The limit in force.
        limit: u64,
    },
    /// [`Limits::digits`] was passed.
    #[error("its exact numbers pass the limit of {0} digits each, or 2000 times that in all (‹max_digits› raises it)")]
    Digits(usize),
    /// [`Limits::work`] was passed.
    #[error("it needs more than {0} billion operations (‹max_work› raises the limit)")]
    Work(u64),
    /// The watcher asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            states: DEFAULT_STATES,
            k: 1_000_000_000_000,
            digits: 1_000_000,
            work: DEFAULT_WORK,
            watcher: None,
            bytes_per_state: 1_000,
            most_in_floats: usize::MAX,
            account: None,
            allows_floats: false,
            is_frugal: false,
            is_for_reading: false,
            parts: 1.0,
        }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { states, k, digits, work, .. } = self;
        write!(f, "Limits {{ states: {states}, k: {k}, digits: {digits}, work: {work} }}")
    }
}

impl Limits {
    /// Calls `watcher` now and then during long work, from any thread. It cancels by breaking.
    #[must_use]
    pub fn watched_by(mut self, watcher: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }

    pub(crate) fn report(&self, stage: &'static str, done: u64, total: Option<u64>) -> Result<(), LimitError> {
        match &self.watcher {
            Some(watcher) if watcher(Progress { stage, done, total }).is_break() => Err(LimitError::Cancelled),
            _ => Ok(()),
        }
    }

    /// Runs work that passes over the failures of its parts, so that none of them can swallow a cancellation.
    ///
    /// The watcher hears each part's progress as `restate` gives it.
    pub(crate) fn over_parts<T, E: From<LimitError>>(
        &self,
        restate: impl Fn(Progress) -> Progress + Send + Sync + 'static,
        work: impl FnOnce(&Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let Some(watcher) = self.watcher.clone() else { return work(self) };
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let latch = is_cancelled.clone();
        let outcome = work(&self.clone().watched_by(move |progress| {
            if latch.load(Ordering::Relaxed) || watcher(restate(progress)).is_break() {
                latch.store(true, Ordering::Relaxed);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        }));
        if is_cancelled.load(Ordering::Relaxed) { Err(LimitError::Cancelled.into()) } else { outcome }
    }

    /// The same limits for a table of states that is only a cache, or only a look ahead.
    pub(crate) fn with_states(&self, states: usize) -> Self {
        Self { states, ..self.clone() }
    }

    /// The same limits with no more than `states` states, for an attempt that has a fallback.
    pub(crate) fn with_states_at_most(&self, states: usize) -> Self {
        self.with_states(states.min(self.states))
    }

    /// The same limits with `work` units, for an attempt that has a fallback or that nobody asked for by name.
    ///
    /// The allowance rises in step with a limit that is above its default, so that raising the limit always helps.
    pub(crate) fn with_work_at_most(&self, work: u64) -> Self {
        let scaled = work.max(work.saturating_mul(self.work) / DEFAULT_WORK);
        Self { work: scaled.min(self.work), account: self.account.as_ref().map(Account::without_grace), ..self.clone() }
    }

    pub(crate) fn allow_states(&self, states: usize) -> Result<(), LimitError> {
        if states > self.states { Err(LimitError::States(self.states)) } else { Ok(()) }
    }

    pub(crate) fn allow_k(&self, asked: u64) -> Result<(), LimitError> {
        if asked > self.k { Err(LimitError::K { asked, limit: self.k }) } else { Ok(()) }
    }

    /// Allows a table of `count` numbers of `bits` bits each.
    pub(crate) fn allow_numbers(&self, count: usize, bits: usize) -> Result<(), LimitError> {
        let (digits, limit) = (bits as f64 * std::f64::consts::LOG10_2, self.digits as f64);
        let fits = digits <= limit && digits * count as f64 <= limit * LONGEST_NUMBERS_HELD;
        if fits { Ok(()) } else { Err(LimitError::Digits(self.digits)) }
    }
}
