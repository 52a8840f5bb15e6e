//! Chains whose chances are rational functions of letters.
//!
//! Wherever every listed step has a positive chance, the classes are the same and each system is a nonsingular
//! M-matrix. So what is solved for here, as an identity in the letters, is the answer at every such point.

mod analysis;
mod spectrum;
mod working;

use dashu_int::UBig;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub(crate) use spectrum::{Eigenvalue, MOST_STATES_IN_POWERS, Spectrum};
pub(crate) use working::{MOST_STATES_SHOWN, Working, WorkingLine, share, summary};

use super::analysis::flags;
use super::{Chain, Labelled, Step};
use crate::algebra::{Equations, FunctionVector, Multivariate, Notation, RationalFunction, UNKNOWN};
use crate::exact::{Fraction, sum_by_key};
use crate::{LimitError, Meter};

type SolvedFunctions = Result<FunctionVector, LimitError>;

/// A chain with the names of its letters, and the values for which its listed steps are positive.
#[derive(Clone, Debug)]
pub(crate) struct Lettered {
    pub chain: Parametric,
    pub notation: Notation,
}

impl Lettered {
    /// `chain` must have no letters.
    pub fn of_numbers(chain: Parametric) -> Self {
        Self { chain, notation: Notation::default() }
    }
}

/// As [`Labelled`], with polynomials for weights. A plain chain shows only kind 0.
#[derive(Clone, Debug)]
pub(crate) struct Parametric {
    rows: Vec<Vec<(Step, Multivariate)>>,
    totals: Vec<Multivariate>,
}

impl Parametric {
    /// Repeats add up. No row may sum to zero.
    fn from_weights(rows: impl IntoIterator<Item = Vec<(Step, Multivariate)>>) -> Self {
        let mut chain = Self { rows: Vec::new(), totals: Vec::new() };
        for mut row in rows {
            sum_by_key(&mut row);
            row.retain(|(_, weight)| !weight.is_zero());
            chain.totals.push(Multivariate::sum(row.iter().map(|(_, weight)| weight)));
            chain.rows.push(row);
        }
        chain
    }

    /// Each row is divided by its sum, which must not be zero.
    pub fn new(rows: &[Vec<(Step, RationalFunction)>]) -> Self {
        Self::from_weights(rows.iter().map(|row| {
            let weights = FunctionVector::from_functions(row.iter().map(|(_, chance)| chance)).numerators;
            row.iter().map(|(step, _)| *step).zip(weights).collect()
        }))
    }

    pub fn from_chain(chain: &Chain) -> Self {
        let step = |(next, weight): (usize, &UBig)| (Step { kind: 0, next }, Multivariate::whole(weight.clone()));
        Self::from_weights((0..chain.len()).map(|state| chain.steps(state).map(step).collect()))
    }

    pub fn from_labelled(chain: &Labelled) -> Self {
        let step = |(step, weight): (Step, &UBig)| (step, Multivariate::whole(weight.clone()));
        Self::from_weights((0..chain.len()).map(|state| chain.steps(state).map(step).collect()))
    }

    /// With a value for each letter, at which no row sums to zero.
    pub fn at(&self, point: &[Fraction]) -> Self {
        let step = |(step, weight): &(Step, Multivariate)| (*step, RationalFunction::number(&weight.at(point)));
        Self::new(&Vec::from_iter(self.rows.iter().map(|row| row.iter().map(step).collect())))
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn steps(&self, state: usize) -> impl Iterator<Item = Step> {
        self.rows[state].iter().map(|(step, _)| *step)
    }

    /// The chance of the steps from `state` that `counts` accepts.
    pub fn chance(&self, state: usize, counts: impl Fn(Step) -> bool) -> RationalFunction {
        let weights = self.rows[state].iter().filter(|(step, _)| counts(*step)).map(|(_, weight)| weight);
        RationalFunction::new(&Multivariate::sum(weights), &self.totals[state])
    }

    /// A chain with the same steps, for its classes.
    pub fn shape(&self) -> Chain {
        Chain::from_weights((0..self.len()).map(|state| self.steps(state).map(|step| (step.next, UBig::ONE)).collect()))
    }

    /// The part of `mass` whose next step shows a kind that `keeps` accepts, after that step.
    pub fn advance(&self, mass: &FunctionVector, keeps: impl Fn(usize) -> bool, meter: &mut Meter) -> SolvedFunctions {
        let totals: IndexSet<&Multivariate> = mass.support().map(|state| &self.totals[state]).collect();
        let common = FunctionVector::common_multiple(totals.iter().copied());
        let scales: Vec<Multivariate> = totals.iter().map(|total| common.over(total)).collect();
        meter.charge(mass.denominator.product_cost(&common) + 50.0 * self.len() as f64, "stepping in letters", 0)?;
        let mut numerators = vec![Multivariate::ZERO; self.len()];
        for state in mass.support() {
            let scale = &scales[totals.get_index_of(&self.totals[state]).expect("the support's totals were listed")];
            for (step, weight) in self.rows[state].iter().filter(|(step, _)| keeps(step.kind)) {
                let weight = weight * scale;
                meter.charge(2.0 * mass.numerators[state].product_cost(&weight), "stepping in letters", 0)?;
                numerators[step.next] += &(&mass.numerators[state] * &weight);
            }
        }
        Ok(FunctionVector { numerators, denominator: &mass.denominator * &common })
    }

    /// For each group of states: the mass that ends in its `stop` states, plus the expected visits to its others.
    ///
    /// Every state that the run can reach must be able to reach a stop.
    pub fn visits(
        &self,
        start: &FunctionVector,
        stop: &[bool],
        groups: &[Vec<usize>],
        meter: &mut Meter,
    ) -> SolvedFunctions {
        let mut open = self.shape().reached(start.support(), stop);
        open.retain(|&state| !stop[state]);
        // The unknown for a state is its visits over its total, which keeps the coefficients polynomials.
        let (mut entering, mut own) = (vec![Vec::new(); self.len()], vec![None; self.len()]);
        for (unknown, &state) in open.iter().enumerate() {
            own[state] = Some((unknown, self.totals[state].clone()));
            for (step, weight) in &self.rows[state] {
                entering[step.next].push((unknown, weight.clone()));
            }
        }
        let summed = |mut terms: Vec<(usize, Multivariate)>| {
            sum_by_key(&mut terms);
            terms
        };
        let balance = |&state: &usize| {
            summed(entering[state].iter().map(|(from, weight)| (*from, -weight)).chain(own[state].clone()).collect())
        };
        let counted =
            |&state: &usize| if stop[state] { entering[state].clone() } else { Vec::from_iter(own[state].clone()) };
        let wanted: Vec<_> = groups.iter().map(|group| summed(group.iter().flat_map(counted).collect())).collect();
        let right = open.iter().map(|&state| start.numerators[state].clone()).collect();
        let FunctionVector { mut numerators, denominator } =
            Equations { left: open.iter().map(balance).collect(), right }.solve(&wanted, meter)?;
        for (numerator, group) in numerators.iter_mut().zip(groups) {
            let at_once = group.iter().filter(|&&state| stop[state]).map(|&state| &start.numerators[state]);
            *numerator += &(&Multivariate::sum(at_once) * &denominator);
        }
        meter.charge(denominator.product_cost(&start.denominator), "solving in letters", 0)?;
        Ok(FunctionVector { numerators, denominator: &denominator * &start.denominator })
    }

    /// [`Self::visits`] for each state by itself.
    pub fn visits_to_each(&self, start: &FunctionVector, stop: &[bool], meter: &mut Meter) -> SolvedFunctions {
        self.visits(start, stop, &Vec::from_iter((0..self.len()).map(|state| vec![state])), meter)
    }

    /// The stationary distribution of a closed class, over all the states: the visits between two returns to one.
    pub fn stationary(&self, class: &[usize], meter: &mut Meter) -> SolvedFunctions {
        let first = FunctionVector::unit(self.len(), class[0]);
        if class.len() == 1 {
            return Ok(first);
        }
        let away = self.advance(&first, |_| true, meter)?;
        let visits = self.visits_to_each(&away, &flags(self.len(), &class[..1]), meter)?;
        Ok(visits.normalised().expect("the first state is returned to"))
    }

    /// The chance of ending in each of the `closed` classes.
    pub fn class_chances(&self, start: &FunctionVector, closed: &[Vec<usize>], meter: &mut Meter) -> SolvedFunctions {
        match closed {
            [_] => Ok(FunctionVector::unit(1, 0)),
            _ => self.visits(start, &flags(self.len(), closed.iter().flatten()), closed, meter),
        }
    }

    /// The share of time in each state, in the long run from `start`.
    pub fn long_run(&self, start: &FunctionVector, meter: &mut Meter) -> SolvedFunctions {
        let closed = self.shape().closed_classes();
        if let [class] = &closed[..] {
            return self.stationary(class, meter);
        }
        let mut shares = vec![RationalFunction::whole(0); self.len()];
        for (class, chance) in closed.iter().zip(self.class_chances(start, &closed, meter)?.functions()) {
            let stationary = self.stationary(class, meter)?;
            for &state in class {
                shares[state] = &stationary.get(state) * &chance;
            }
        }
        Ok(FunctionVector::from_functions(&shares))
    }

    /// A multiple of the characteristic polynomial, in [`UNKNOWN`], of the steps within `class`.
    pub fn characteristic(&self, class: &[usize], meter: &mut Meter) -> Result<Multivariate, LimitError> {
        let equation = |(place, &state): (usize, &usize)| {
            let inside =
                self.rows[state].iter().filter_map(|(step, w)| Some((class.binary_search(&step.next).ok()?, -w)));
            let mut terms: Vec<_> =
                inside.chain([(place, &self.totals[state] * &Multivariate::letter(UNKNOWN))]).collect();
            sum_by_key(&mut terms);
            terms
        };
        let (left, right) = (class.iter().enumerate().map(equation).collect(), vec![Multivariate::ZERO; class.len()]);
        Ok(Equations { left, right }.solve(&[], meter)?.denominator)
    }

    /// This chain beside an automaton, as in [`Labelled::product`]. State 0 is having accepted, and the steps that
    /// enter it show kind 1. All others show kind 0.
    pub fn product(
        &self,
        start: &FunctionVector,
        automaton: impl Fn(u64, usize) -> Option<u64>,
        meter: &mut Meter,
    ) -> Result<(Self, FunctionVector), LimitError> {
        let mut pairs = IndexSet::<Option<(usize, u64)>, FxBuildHasher>::from_iter([None]);
        pairs.extend(start.support().map(|state| Some((state, 0))));
        let mut rows = vec![vec![(Step { kind: 1, next: 0 }, Multivariate::one())]];
        while let Some(&Some((state, memory))) = pairs.get_index(rows.len()) {
            meter.limits.allow_states(rows.len())?;
            let follow = |(step, weight): &(Step, Multivariate)| {
                let next = pairs.insert_full(automaton(memory, step.kind).map(|memory| (step.next, memory))).0;
                (Step { kind: usize::from(next == 0), next }, weight.clone())
            };
            rows.push(self.rows[state].iter().map(follow).collect());
        }
        let mut numerators = vec![Multivariate::ZERO; rows.len()];
        for (place, state) in (1..).zip(start.support()) {
            numerators[place] = start.numerators[state].clone();
        }
        Ok((Self::from_weights(rows), FunctionVector { numerators, denominator: start.denominator.clone() }))
    }
}
