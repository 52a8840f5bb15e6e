//! Numbers a model's states as they are met, and gives each one's deals with silent steps removed.

use dashu_base::{BitTest, Signed};
use dashu_int::UBig;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Event, Fault, Model, State, View, Weight};
use crate::chain::{Step, components};
use crate::exact::{DenseVector, Fraction, SparseVector, lcm, tidy_weights, words};
use crate::{LimitError, Limits, Meter};

/// The word operations that making and finding one state takes, beside reading it.
const OUTCOME_COST: f64 = 400.0;

/// The same for one step of rules that are not compiled, for each time that they are slower.
const STEP_COST: f64 = 100.0;

pub(super) const NO_OUTCOME: &str = "the rules come to a state with no outcome";

/// A model that could not be followed exactly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExploreError {
    /// It passed a limit.
    #[error("{0}")]
    Limit(#[from] LimitError),
    /// Its rules failed, or can't be listed.
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// States with their weights.
pub(crate) type Mixture = Vec<(Weight, State)>;

/// Where a step ends. A settled row has no silent ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    Deal(Step),
    Silent(usize),
    /// A place in `crashes`.
    Crash(usize),
}

type WeightedEnds = Vec<(End, UBig)>;

pub(crate) struct Explorer<'a> {
    pub(super) model: &'a Model,
    pub(super) view: View,
    pub(super) meter: Meter,
    pub(super) states: IndexSet<State, FxBuildHasher>,
    pub(super) crashes: IndexSet<String>,
    /// Empty until the state is settled.
    rows: Vec<WeightedEnds>,
    bytes: usize,
    /// States that were merged into others, if the rules' word is not to be taken for that.
    pub(super) merged: IndexSet<State, FxBuildHasher>,
}

impl<'a> Explorer<'a> {
    pub fn new(model: &'a Model, view: View, limits: &Limits) -> Self {
        let (states, crashes, merged) = Default::default();
        Self { model, view, meter: Meter::new(limits), states, crashes, rows: Vec::new(), bytes: 0, merged }
    }

    /// An explorer that merges nothing, and whose kinds are the symbols.
    pub fn unmerged(model: &'a Model, limits: &Limits) -> Self {
        Self::new(model, View::full(model.symbols().len()), limits)
    }

    pub fn state(&self, index: usize) -> &State {
        &self.states[index]
    }

    /// The memory in use, in states.
    pub fn size(&self) -> usize {
        self.states.len().max(self.bytes / self.meter.limits.bytes_per_state)
    }

    pub fn number(&mut self, state: State) -> Result<usize, LimitError> {
        let unproved = (!self.model.about.is_proved && !self.view.is_full()).then(|| state.clone());
        let state = self.model.canonical(state, &self.view);
        self.merged.extend(unproved.filter(|unmerged| *unmerged != state));
        self.number_unmerged(state)
    }

    pub(super) fn number_unmerged(&mut self, state: State) -> Result<usize, LimitError> {
        self.meter.charge(OUTCOME_COST + 4.0 * state.bytes as f64, "exploring", self.states.len() as u64)?;
        let bytes = state.bytes;
        let (index, is_new) = self.states.insert_full(state);
        if is_new {
            self.rows.push(Vec::new());
            self.bytes += bytes;
            self.meter.limits.allow_states(self.size())?;
        }
        Ok(index)
    }

    /// The distribution that `mixture` stands for.
    pub fn mass(&mut self, mixture: &[(Weight, State)]) -> Result<SparseVector, ExploreError> {
        let weights = whole_weights(mixture.iter().map(|(weight, _)| &weight.0))?;
        let mut entries = Vec::new();
        for ((_, state), weight) in mixture.iter().zip(weights).filter(|(_, weight)| !weight.is_zero()) {
            entries.push((self.number(state.clone())?, weight));
        }
        Ok(SparseVector::new(entries, UBig::ONE)
            .normalised()
            .ok_or(Fault::Refused("the rules have no start".into()))?)
    }

    /// The next deal's outcomes, with coprime weights. A possible crash is an error.
    pub fn deals(&mut self, state: usize) -> Result<Vec<(Step, UBig)>, ExploreError> {
        self.settle(state)?;
        let deal = |(end, weight): &(End, UBig)| match *end {
            End::Deal(step) => Ok((step, weight.clone())),
            End::Crash(crash) => Err(Fault::Crash(self.crashes[crash].clone()).into()),
            End::Silent(_) => unreachable!("a settled row has no silent step"),
        };
        self.rows[state].iter().map(deal).collect()
    }

    /// `mass` after one more deal, by the kind of that deal and the state that it leads to.
    pub fn advance(&mut self, mass: &SparseVector) -> Result<SparseVector<UBig, Step>, ExploreError> {
        let mut rows = FxHashMap::default();
        for state in mass.states() {
            let row = self.deals(state)?;
            rows.insert(state, (row.iter().map(|(_, weight)| weight).sum::<UBig>(), row));
        }
        let steps = |state| rows[&state].1.iter().map(|(step, weight)| (*step, weight));
        Ok(mass.advance(|state| &rows[&state].0, steps).0)
    }

    /// The row of a settled state.
    pub(super) fn row(&self, state: usize) -> &[(End, UBig)] {
        &self.rows[state]
    }

    /// Gives a row to `root` and to every state that its silent steps reach.
    pub(super) fn settle(&mut self, root: usize) -> Result<(), ExploreError> {
        if !self.rows[root].is_empty() {
            return Ok(());
        }
        let first = self.step(root)?;
        if silent_ends(&first).next().is_none() {
            self.rows[root] = first;
            return Ok(());
        }
        let mut region = IndexSet::<usize, FxBuildHasher>::from_iter([root]);
        let mut rows = vec![first];
        let mut scanned = 0;
        while scanned < rows.len() {
            for next in silent_ends(&rows[scanned]).collect::<Vec<_>>() {
                if self.rows[next].is_empty() && region.insert(next) {
                    rows.push(self.step(next)?);
                }
            }
            scanned += 1;
        }
        let loops =
            components(rows.len(), |place| silent_ends(&rows[place]).filter_map(|next| region.get_index_of(&next)));
        for places in loops.iter() {
            self.settle_loop(places.iter().map(|&place| (region[place], std::mem::take(&mut rows[place]))).collect())?;
        }
        Ok(())
    }

    /// Gaussian elimination on states whose silent steps lead only to each other or to settled ones.
    ///
    /// Dropping a state's step to itself leaves the other weights in the right proportions.
    fn settle_loop(&mut self, members: Vec<(usize, WeightedEnds)>) -> Result<(), LimitError> {
        let order: Vec<usize> = members.iter().map(|(state, _)| *state).collect();
        let mut eliminated = FxHashMap::default();
        for (state, row) in members.into_iter().rev() {
            let mut row = self.substitute(row, &eliminated)?;
            row.retain(|(end, _)| *end != End::Silent(state));
            if row.is_empty() {
                let place =
                    self.model.rules.describe(&self.states[state]).map_or(String::new(), |at| format!(" at {at}"));
                row.push((self.crash(format!("an endless loop{place}: it draws for ever and never deals")), UBig::ONE));
            }
            eliminated.insert(state, row);
        }
        for state in order {
            let row = eliminated.remove(&state).expect("every member was eliminated");
            let mut row = self.substitute(row, &eliminated)?;
            tidy_weights(&mut row);
            row.shrink_to_fit();
            self.bytes += row_bytes(&row);
            self.rows[state] = row;
        }
        self.meter.limits.allow_states(self.size())
    }

    /// Replaces silent steps by the rows of their states, for as long as any is settled or eliminated.
    fn substitute(
        &mut self,
        mut row: WeightedEnds,
        eliminated: &FxHashMap<usize, WeightedEnds>,
    ) -> Result<WeightedEnds, LimitError> {
        loop {
            let known = |end: &End| match end {
                End::Silent(next) => eliminated.get(next).or(Some(&self.rows[*next]).filter(|row| !row.is_empty())),
                _ => None,
            };
            let total = |row: &WeightedEnds| row.iter().map(|(_, weight)| weight).sum::<UBig>();
            let Some(scale) = row.iter().filter_map(|(end, _)| known(end)).map(total).reduce(|a, b| lcm(&a, &b)) else {
                return Ok(row);
            };
            let mut longer = WeightedEnds::new();
            for (end, weight) in row {
                match known(&end) {
                    None => longer.push((end, weight * &scale)),
                    Some(onward) => {
                        let share = weight * (&scale / total(onward));
                        longer.extend(onward.iter().map(|(end, weight)| (*end, weight * &share)));
                    }
                }
            }
            let cost = longer.len() as f64 * (60.0 + words(&scale).powi(2));
            self.meter.charge(cost, "exploring", self.states.len() as u64)?;
            self.meter.limits.allow_numbers(longer.len(), scale.bit_len())?;
            tidy_weights(&mut longer);
            row = longer;
        }
    }

    /// One step of the rules, checked and numbered. The row is never empty.
    fn step(&mut self, state: usize) -> Result<WeightedEnds, ExploreError> {
        self.meter.charge(STEP_COST * self.model.about.slowdown as f64, "exploring", self.states.len() as u64)?;
        let outcomes = match self.model.rules.step_in_view(&self.states[state], &self.view) {
            Err(Fault::Crash(message)) => return Ok(vec![(self.crash(message), UBig::ONE)]),
            outcomes => outcomes?,
        };
        let weights = whole_weights(outcomes.iter().map(|outcome| &outcome.weight.0))?;
        let mut row = WeightedEnds::with_capacity(outcomes.len());
        // Every row of a loot table leads to the same state, whose canonical form takes a pass over all the symbols.
        let mut last: Option<(State, usize)> = None;
        let mut number = |explorer: &mut Self, next: State| match &last {
            Some((same, number)) if *same == next => Ok::<_, LimitError>(*number),
            _ => Ok(last.insert((next.clone(), explorer.number(next)?)).1),
        };
        for (outcome, weight) in outcomes.into_iter().zip(weights).filter(|(_, weight)| !weight.is_zero()) {
            let end = match outcome.event {
                Event::Deal(symbol, _) if symbol >= self.model.symbols().len() => {
                    return Err(Fault::unnamed(symbol).into());
                }
                Event::Deal(symbol, next) => {
                    End::Deal(Step { kind: self.view.kind(symbol), next: number(self, next)? })
                }
                Event::Silent(next) => End::Silent(number(self, next)?),
                Event::Fail(Fault::Crash(message)) => self.crash(message),
                Event::Fail(fault) => return Err(fault.into()),
            };
            row.push((end, weight));
        }
        if row.is_empty() {
            row.push((self.crash(NO_OUTCOME.into()), UBig::ONE));
        }
        tidy_weights(&mut row);
        self.bytes += row_bytes(&row);
        self.meter.limits.allow_states(self.size())?;
        Ok(row)
    }

    fn crash(&mut self, message: String) -> End {
        End::Crash(self.crashes.insert_full(message).0)
    }
}

fn silent_ends(row: &WeightedEnds) -> impl Iterator<Item = usize> {
    row.iter().filter_map(|(end, _)| if let End::Silent(next) = end { Some(*next) } else { None })
}

fn row_bytes(row: &WeightedEnds) -> usize {
    row.iter().map(|(_, weight)| size_of::<(End, UBig)>() + weight.bit_len() / 8).sum()
}

fn whole_weights<'w>(weights: impl Iterator<Item = &'w Fraction> + Clone) -> Result<Vec<UBig>, Fault> {
    match weights.clone().find(|weight| weight.is_negative()) {
        Some(weight) => Err(Fault::negative(weight)),
        None => Ok(DenseVector::from_fractions(weights).numerators),
    }
}
