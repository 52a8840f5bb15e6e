//! What can be asked of a chain, answered in its letters.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Lettered;
use crate::algebra::{FunctionVector, Multivariate, RationalFunction};
use crate::chain::analysis::{Route, flags};
use crate::chain::{Analysis, ChainQuery, NamedChain, Outlook, Reaching};
use crate::exact::notation::Math;
use crate::exact::{Method, Spelt};
use crate::{LimitError, Meter};

/// The visits to each state are given unasked up to this many states, or if the formulas have this few terms.
const MOST_STATES_IN_DETAIL: usize = 16;
const FEW_TERMS: usize = 16;

/// Text leaves out a longer formula, since its table is padded to the widest.
const LONGEST_IN_A_TABLE: usize = 160;

impl Lettered {
    /// `named` has the chain's steps and names. `in_detail` asks for every figure, however long.
    pub fn analysis(
        &self,
        named: NamedChain,
        query: ChainQuery,
        in_detail: bool,
        meter: &mut Meter,
    ) -> Result<Analysis, LimitError> {
        let (classes, size) = (named.chain().classes(), self.chain.len());
        let closed: Vec<Vec<usize>> =
            classes.iter().filter(|class| class.closed).map(|class| class.states.clone()).collect();
        let mut stationary = Vec::new();
        for class in &closed {
            let shares = self.chain.stationary(class, meter)?;
            stationary.push(class.iter().map(|&state| shares.get(state)).collect::<Vec<_>>());
        }
        let mut solver = LetteredSolver {
            own: self,
            query: &query,
            closed,
            stationary,
            in_detail,
            spelt: FxHashMap::default(),
            meter,
        };
        let (class_chances, outlook) = solver.outlook(&FunctionVector::from_exact(&query.start))?;
        let each = |state| Ok(solver.outlook(&FunctionVector::unit(size, state))?.1);
        let outlooks =
            query.from_all.then(|| (0..size).map(each).collect::<Result<Vec<_>, LimitError>>()).transpose()?;

        let mut return_times = vec![None; size];
        let mut stationary = Vec::new();
        for (class, shares) in solver.closed.clone().into_iter().zip(solver.stationary.clone()) {
            for (state, share) in class.into_iter().zip(&shares).filter(|_| query.returns) {
                return_times[state] = Some(solver.spell(&(&RationalFunction::whole(1) / share))?);
            }
            stationary.push(solver.spell_all(&shares)?.into());
        }
        let row = |state| {
            solver.spell_all(&Vec::from_iter((0..size).map(|to| self.chain.chance(state, |step| step.next == to))))
        };
        let matrix = query.matrix.then(|| (0..size).map(row).collect()).transpose()?;
        let mut notes = named.notes;
        if outlook.reach.as_ref().is_some_and(|reach| reach.route.is_none()) {
            notes.push(
                "the visits to each state are too long to be of use, and were left out; ‹exact› gives them".into(),
            );
        }
        if solver.spelt.values().any(Spelt::is_elided) {
            notes.push("‹exact› or ‹json› gives the long formulas in full".into());
        }
        Ok(Analysis {
            names: named.names,
            method: Method::Exact,
            classes,
            stationary,
            class_chances,
            outlook,
            outlooks,
            return_times: query.returns.then_some(return_times),
            matrix,
            notes,
            query,
        })
    }

    /// The chance of arriving within each number of steps.
    pub fn within(
        &self,
        query: &ChainQuery,
        deadlines: &[u64],
        meter: &mut Meter,
    ) -> Result<Vec<(u64, Math)>, LimitError> {
        let (mut mass, mut chances) = (FunctionVector::from_exact(&query.start), FxHashMap::default());
        let wanted: rustc_hash::FxHashSet<u64> = deadlines.iter().copied().collect();
        for step in 0..=deadlines.iter().copied().max().unwrap_or(0) {
            if step > 0 {
                mass = self.chain.advance(&mass, |_| true, meter)?;
            }
            for &state in query.to.iter().flatten() {
                mass.numerators[state] = Multivariate::ZERO;
            }
            chances.extend(wanted.contains(&step).then(|| (step, self.notation.function(&mass.total().complement()))));
        }
        Ok(deadlines.iter().map(|steps| (*steps, chances[steps].clone())).collect())
    }
}

/// The `target` and the closed classes that have none of it. Every state leads to one of these.
pub(super) fn stops(size: usize, closed: &[Vec<usize>], target: &[usize]) -> Vec<bool> {
    let traps = closed.iter().filter(|class| class.iter().all(|state| target.binary_search(state).is_err()));
    flags(size, traps.flatten().chain(target))
}

struct LetteredSolver<'a> {
    own: &'a Lettered,
    query: &'a ChainQuery,
    closed: Vec<Vec<usize>>,
    /// For each closed class, in the order of its states.
    stationary: Vec<Vec<RationalFunction>>,
    in_detail: bool,
    /// One function often comes several times, and factoring it is slow.
    spelt: FxHashMap<RationalFunction, Spelt>,
    meter: &'a mut Meter,
}

impl LetteredSolver<'_> {
    fn spell(&mut self, function: &RationalFunction) -> Result<Spelt, LimitError> {
        if !self.spelt.contains_key(function) {
            self.meter.charge(2e4 * function.term_count() as f64, "writing formulas", self.spelt.len() as u64)?;
            let most = if self.query.in_full { usize::MAX } else { LONGEST_IN_A_TABLE };
            self.spelt.insert(function.clone(), Spelt::formula(self.own.notation.function(function), most));
        }
        Ok(self.spelt[function].clone())
    }

    fn spell_all(&mut self, functions: &[RationalFunction]) -> Result<Vec<Spelt>, LimitError> {
        functions.iter().map(|function| self.spell(function)).collect()
    }

    /// The chance of each closed class, and the rest.
    fn outlook(&mut self, start: &FunctionVector) -> Result<(Vec<Spelt>, Outlook), LimitError> {
        let chain = &self.own.chain;
        let chances = chain.class_chances(start, &self.closed, self.meter)?.functions();
        let mut shares = vec![RationalFunction::whole(0); chain.len()];
        for ((class, stationary), chance) in self.closed.iter().zip(&self.stationary).zip(&chances) {
            for (&state, share) in class.iter().zip(stationary) {
                self.meter.charge(
                    if share.is_one() { 0.0 } else { share.cost_with(chance) },
                    "solving in letters",
                    0,
                )?;
                shares[state] = share * chance;
            }
        }
        let reach = self.query.to.as_ref().map(|to| self.reach(start, to, &shares)).transpose()?;
        let mut after_steps = None;
        if let Some(steps) = self.query.steps {
            let mass = (0..steps).try_fold(start.clone(), |mass, _| chain.advance(&mass, |_| true, self.meter))?;
            after_steps = Some(self.spell_all(&mass.functions())?);
        }
        Ok((
            self.spell_all(&chances)?,
            Outlook { long_run: Some(Arc::from(self.spell_all(&shares)?)), reach, after_steps },
        ))
    }

    fn reach(
        &mut self,
        start: &FunctionVector,
        to: &[usize],
        shares: &[RationalFunction],
    ) -> Result<Reaching, LimitError> {
        let (chain, size) = (&self.own.chain, self.own.chain.len());
        let stop = stops(size, &self.closed, to);
        let share = match to {
            [only] => shares[*only].clone(),
            _ => FunctionVector::from_functions(to.iter().map(|&state| &shares[state])).total(),
        };
        let open: Vec<usize> = (0..size).filter(|&state| !stop[state]).collect();
        // Time in the long run is spent in absorbing states by those runs that arrive there.
        let probability = match to.iter().all(|&state| chain.steps(state).all(|step| step.next == state)) {
            true => share.clone(),
            false => chain.visits(start, &stop, &[to.to_vec()], self.meter)?.get(0),
        };
        let mean = probability.is_one().then(|| chain.visits(start, &stop, &[open], self.meter)).transpose()?;
        let mean = mean.map(|mean| mean.get(0));
        let is_short = mean.as_ref().unwrap_or(&probability).term_count() <= FEW_TERMS;
        let mut route = None;
        if self.in_detail || size <= MOST_STATES_IN_DETAIL || is_short {
            let mut visits = chain.visits_to_each(start, &stop, self.meter)?;
            let ends = self.spell_all(&Vec::from_iter(to.iter().map(|&state| visits.get(state))))?;
            let is_entered = |class: &&Vec<usize>| class.iter().any(|&state| !visits.numerators[state].is_zero());
            let is_trap = |class: &&Vec<usize>| class.iter().all(|state| to.binary_search(state).is_err());
            let endless = flags(size, self.closed.iter().filter(is_trap).filter(is_entered).flatten());
            for state in (0..size).filter(|&state| stop[state]) {
                visits.numerators[state] = Multivariate::ZERO;
            }
            let visits = visits.reduced();
            // A visit is a step of a run that arrives, with the chance of arriving from there.
            let if_reached = match mean.is_some() || probability.is_zero() {
                true => mean.clone(),
                false => Some(&chain.visits(&visits, &stop, &[to.to_vec()], self.meter)?.get(0) / &probability),
            };
            let visits = self.spell_all(&visits.functions())?.into_iter().zip(endless);
            route = Some(Route {
                steps_if_reached: if_reached.map(|mean| self.spell(&mean)).transpose()?,
                visits: visits.map(|(visits, is_endless)| (!is_endless).then_some(visits)).collect(),
                ends,
            });
        }
        let mean_steps = mean.map(|mean| self.spell(&mean)).transpose()?;
        Ok(Reaching { probability: self.spell(&probability)?, mean_steps, share: self.spell(&share)?, route })
    }
}
