//! Asks a chain what the user asked, and holds the answers as figures.

use std::sync::Arc;

use super::{LongRun, Solvable, Target};
use crate::chain::{Class, NamedChain};
use crate::exact::{DenseVector, Method, Printable, Speller, Spelt};
use crate::{LimitError, Limits};

/// With `--from all`, visits and ends take a solve for each state, so a larger chain goes without them.
const MOST_STATES_IN_DETAIL: usize = 200;

pub(crate) struct ChainQuery {
    pub start: DenseVector,
    pub start_name: String,
    pub from_all: bool,
    pub to: Option<Vec<usize>>,
    pub to_name: String,
    pub steps: Option<u64>,
    /// Stands for the number of steps, in place of a count.
    pub steps_letter: Option<String>,
    pub returns: bool,
    pub matrix: bool,
    /// Whether the matrix was asked for by name, and so belongs in the main table.
    pub tabulates_matrix: bool,
    /// Whether long fractions are wanted.
    pub in_full: bool,
}

impl ChainQuery {
    /// The count of steps, or its letter.
    pub fn steps_name(&self) -> Option<String> {
        self.steps.map(|steps| steps.to_string()).or(self.steps_letter.clone())
    }
}

pub(crate) struct Analysis {
    pub names: Vec<String>,
    pub query: ChainQuery,
    pub method: Method,
    pub classes: Vec<Class>,
    /// For each closed class.
    pub stationary: Vec<Arc<[Spelt]>>,
    pub class_chances: Vec<Spelt>,
    pub outlook: Outlook,
    /// From each state, with `--from all`.
    pub outlooks: Option<Vec<Outlook>>,
    pub return_times: Option<Vec<Option<Spelt>>>,
    pub matrix: Option<Vec<Vec<Spelt>>>,
    /// What was assumed in reading the chain, and what is left out.
    pub notes: Vec<String>,
}

/// What follows from one start. Among figures, `None` is infinite.
#[derive(Default)]
pub(crate) struct Outlook {
    pub long_run: Option<Arc<[Spelt]>>,
    pub reach: Option<Reaching>,
    pub after_steps: Option<Vec<Spelt>>,
}

pub(crate) struct Reaching {
    pub probability: Spelt,
    pub mean_steps: Option<Spelt>,
    pub share: Spelt,
    pub route: Option<Route>,
}

pub(crate) struct Route {
    /// `None` if it never arrives.
    pub steps_if_reached: Option<Spelt>,
    pub visits: Vec<Option<Spelt>>,
    /// For each of the target's states.
    pub ends: Vec<Spelt>,
}

impl Analysis {
    pub fn new<T: Printable + Solvable>(
        named: NamedChain,
        query: ChainQuery,
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        let (chain, classes) = (named.chain(), named.chain().classes());
        let solver = OutlookSolver::<T>::new(&named, &classes, &query, limits)?;
        let start = DenseVector::from_exact(&query.start);
        let chances = solver.long_run.class_chances(&start)?;
        let outlook = solver.outlook(&start, &chances)?;
        let is_brief =
            query.from_all && query.to.is_some() && query.steps.is_none() && chain.len() > MOST_STATES_IN_DETAIL;
        let outlooks = match &solver.target {
            Some(target) if is_brief => Some(solver.brief_outlooks(target)?),
            _ => query.from_all.then(|| solver.outlooks()).transpose()?,
        };
        let row = |state| solver.speller.all(&chain.dense_row(state));
        let brief = format!(
            "with more than {MOST_STATES_IN_DETAIL} states, visits and ends are given only from {}",
            query.start_name
        );
        Ok(Self {
            method: T::METHOD,
            class_chances: solver.speller.all(&chances)?,
            outlook,
            outlooks,
            return_times: query.returns.then(|| solver.return_times()),
            matrix: query.matrix.then(|| (0..chain.len()).map(row).collect()).transpose()?,
            stationary: solver.stationary,
            classes,
            query,
            names: named.names,
            notes: named.notes.into_iter().chain(is_brief.then_some(brief)).collect(),
        })
    }

    /// Each class, with its place among the closed ones if it is closed.
    pub fn numbered_classes(&self) -> impl Iterator<Item = (&Class, Option<usize>)> + Clone {
        self.classes.iter().scan(0, |closed, class| {
            *closed += usize::from(class.closed);
            Some((class, class.closed.then(|| *closed - 1)))
        })
    }
}

struct OutlookSolver<'a, T> {
    named: &'a NamedChain,
    query: &'a ChainQuery,
    limits: &'a Limits,
    speller: Speller<'a>,
    long_run: LongRun<'a, T>,
    stationary: Vec<Arc<[Spelt]>>,
    target: Option<Target<'a>>,
    /// For each closed class, the share of its time in the target.
    target_shares: Option<DenseVector<T>>,
}

impl<'a, T: Printable + Solvable> OutlookSolver<'a, T> {
    fn new(
        named: &'a NamedChain,
        classes: &'a [Class],
        query: &'a ChainQuery,
        limits: &'a Limits,
    ) -> Result<Self, LimitError> {
        let speller = Speller { limits, in_full: query.in_full };
        let long_run = LongRun::new(named.chain(), classes, limits)?;
        let stationary =
            long_run.stationary.iter().map(|shares| Ok(speller.all(shares)?.into())).collect::<Result<_, _>>()?;
        let target = query.to.as_ref().map(|to| Target::new(named.chain(), &long_run.closed, to));
        let target_shares = target.as_ref().map(|target| long_run.class_shares_in(target));
        Ok(Self { named, query, limits, speller, long_run, stationary, target, target_shares })
    }

    fn outlook(&self, start: &DenseVector<T>, chances: &DenseVector<T>) -> Result<Outlook, LimitError> {
        let after = |steps| self.speller.all(&self.named.chain().advanced(start, steps, self.limits)?);
        let reach = |(target, shares): (&Target, &DenseVector<T>)| self.reach(target, start, &shares.dot(chances));
        Ok(Outlook {
            long_run: Some(self.shares(chances)?),
            reach: self.target.as_ref().zip(self.target_shares.as_ref()).map(reach).transpose()?,
            after_steps: self.query.steps.map(after).transpose()?,
        })
    }

    /// Where only one closed class can be reached, its figures serve again.
    fn shares(&self, chances: &DenseVector<T>) -> Result<Arc<[Spelt]>, LimitError> {
        let mut reached = (0..self.stationary.len()).filter(|&class| !chances.numerators[class].is_zero());
        let (Some(class), None) = (reached.next(), reached.next()) else {
            return Ok(self.speller.all(&self.long_run.shares(chances)?)?.into());
        };
        let (states, size) = (&self.long_run.closed[class], self.named.chain().len());
        if states.len() == size {
            return Ok(self.stationary[class].clone());
        }
        let mut shares = vec![self.speller.one(&DenseVector::<T>::indicator([false]))?; size];
        for (&state, share) in states.iter().zip(&*self.stationary[class]) {
            shares[state] = share.clone();
        }
        Ok(shares.into())
    }

    fn reach(&self, target: &Target, start: &DenseVector<T>, share: &DenseVector<T>) -> Result<Reaching, LimitError> {
        let arrival = target.arrival(start, self.limits)?;
        let optional = |value: Option<&DenseVector<T>>| value.map(|value| self.speller.one(value)).transpose();
        let mut visits: Vec<_> = self.speller.all(&arrival.visits)?.into_iter().map(Some).collect();
        for &state in arrival.endless.iter() {
            visits[state] = None;
        }
        let steps_if_reached = optional(target.steps_if_reached(&arrival, self.limits)?.as_ref())?;
        Ok(Reaching {
            probability: self.speller.one(&arrival.probability)?,
            mean_steps: optional(arrival.mean_steps.as_ref())?,
            share: self.speller.one(share)?,
            route: Some(Route { steps_if_reached, visits, ends: self.speller.all(&arrival.ends)? }),
        })
    }

    fn outlooks(&self) -> Result<Vec<Outlook>, LimitError> {
        let size = self.named.chain().len();
        let outlook = |(state, chances): (usize, &DenseVector<T>)| {
            self.limits.report("starting from each state", state as u64, Some(size as u64))?;
            self.limits.allow_numbers(size * size, self.long_run.longest_bits())?;
            self.outlook(&DenseVector::indicator((0..size).map(|other| other == state)), chances)
        };
        self.long_run.class_chances_from_each()?.iter().enumerate().map(outlook).collect()
    }

    fn brief_outlooks(&self, target: &Target) -> Result<Vec<Outlook>, LimitError> {
        let arrivals = target.arrivals_from_each::<T>(self.limits)?;
        let means = self.speller.all(&arrivals.mean_steps)?.into_iter().zip(arrivals.is_certain);
        let shares = self.speller.all(&self.long_run.share_from_each(target)?)?;
        let outlook = |((probability, (mean, is_certain)), share): ((Spelt, (Spelt, bool)), Spelt)| {
            let reach = Reaching { probability, mean_steps: is_certain.then_some(mean), share, route: None };
            Outlook { reach: Some(reach), ..Outlook::default() }
        };
        Ok(self.speller.all(&arrivals.probability)?.into_iter().zip(means).zip(shares).map(outlook).collect())
    }

    /// By Kac's lemma, one over a state's stationary share. A transient state may never be returned to.
    fn return_times(&self) -> Vec<Option<Spelt>> {
        let mut times = vec![None; self.named.chain().len()];
        for (class, shares) in self.long_run.closed.iter().zip(&self.stationary) {
            for (&state, share) in class.iter().zip(&**shares) {
                times[state] = Some(share.reciprocal());
            }
        }
        times
    }
}
