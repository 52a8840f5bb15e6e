//! The exact `guess` and `entropy`.
//!
//! An observer's *belief* is the chance of each hidden state, given the deals so far. Each deal turns one belief into
//! another, so the beliefs are a Markov chain of their own, which is solved like any other.

use dashu_base::BitTest;
use dashu_int::UBig;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::chain::{Labelled, Step};
use crate::exact::{Fraction, Quantity, SparseVector, WideFloat, fraction, tidy_weights};
use crate::odds::{HIT, MISS, Mass, OddsError};
use crate::randomiser::{Explorer, Model};
use crate::{LimitError, Limits, Meter, Number};

/// Some models have infinitely many beliefs, since every deal refines them a little. Listing stops once the beliefs
/// outnumber the states by this many, or their weights have this many bits.
const SPARE_BELIEFS: usize = 2_000;
const LONGEST_WEIGHT: usize = 1_000;

/// The units of work spent before the observer is simulated instead.
const WORK_TRIED: u64 = 4;

/// The states met before that, however slow the rules are.
const STATES_TRIED: usize = 50_000;

/// States with coprime weights.
type WeightedStates = Vec<(usize, UBig)>;

/// `None` if the beliefs are too many.
pub(super) fn guess(model: &Model, limits: &Limits) -> Result<Option<Number>, OddsError> {
    // Naming the likeliest symbol is right with that symbol's chance.
    let mark_likeliest = |row: &mut [(Step, UBig)]| {
        if let Some((step, _)) = row.iter_mut().max_by(|a, b| a.1.cmp(&b.1)) {
            step.kind = HIT;
        }
    };
    let settled = long_run(model, mark_likeliest, limits)?;
    Ok(settled.map(|(chain, stationary)| Number::from_fraction(&chain.advance(&stationary, HIT).sum())))
}

/// `None` if the beliefs are too many. Logarithms are no fractions, so it is numeric unless each is a whole number.
pub(super) fn entropy(model: &Model, limits: &Limits) -> Result<Option<Number>, OddsError> {
    // A step's kind stands for its own chance, which is all that its surprise depends on.
    let mut chances = IndexSet::<Fraction>::new();
    let mark_chances = |row: &mut [(Step, UBig)]| {
        let total: UBig = row.iter().map(|(_, weight)| weight).sum();
        for (step, weight) in row {
            step.kind = chances.insert_full(fraction(weight.clone(), total.clone())).0;
        }
    };
    let Some((chain, stationary)) = long_run(model, mark_chances, limits)? else { return Ok(None) };
    let shares = Mass::Exact(stationary).by_kind(&chain, chances.len());
    let terms = || chances.iter().zip(&shares).filter(|(_, share)| !share.is_zero());
    let whole = |(chance, share): (&Fraction, &Quantity)| {
        let bits = chance.denominator().bit_len() - 1;
        (*chance == fraction(1u8, UBig::ONE << bits)).then(|| share.times(&Quantity::Exact(bits.into())))
    };
    let rounded = || terms().fold(WideFloat::ZERO, |sum, (chance, share)| sum + share.in_floats().0 * surprise(chance));
    Ok(Some(
        terms().map(whole).sum::<Option<Quantity>>().map_or_else(|| Number::Numeric(rounded()), |sum| sum.number()),
    ))
}

/// −log₂ of a chance, with a small relative error even if the chance is very near 1.
fn surprise(chance: &Fraction) -> WideFloat {
    let rest = WideFloat::from_fraction(&(Fraction::ONE - chance));
    let nats = match rest.to_f64() {
        ..1e-20 => rest,
        small @ ..0.5 => WideFloat::from_f64(-(-small).ln_1p()),
        _ => WideFloat::from_f64(-WideFloat::from_fraction(chance).ln()),
    };
    nats * WideFloat::from_f64(std::f64::consts::LOG2_E)
}

/// The chain of beliefs and its long run. `mark` gives kinds to a belief's steps, one for each symbol that can come.
fn long_run(
    model: &Model,
    mut mark: impl FnMut(&mut [(Step, UBig)]),
    limits: &Limits,
) -> Result<Option<(Labelled, SparseVector)>, OddsError> {
    let limits =
        &limits.with_work_at_most(WORK_TRIED).with_states_at_most(model.affordable(limits.states, STATES_TRIED));
    let mut observer = Observer {
        model,
        explorer: Explorer::unmerged(model, limits),
        beliefs: IndexSet::default(),
        known: FxHashMap::default(),
    };
    let first = observer.explorer.mass(&model.rules.start())?.entries;
    observer.number(first)?;
    let (mut rows, mut meter) = (Vec::new(), Meter::new(limits));
    while let Some(belief) = observer.beliefs.get_index(rows.len()).cloned() {
        let is_endless = rows.len() > SPARE_BELIEFS + 4 * observer.explorer.size();
        if is_endless || belief.iter().any(|(_, weight)| weight.bit_len() > LONGEST_WEIGHT) {
            return Ok(None);
        }
        let next = observer.explorer.advance(&SparseVector { entries: belief, denominator: UBig::ONE })?;
        meter.charge(500.0 * next.entries.len() as f64, "guessing", rows.len() as u64)?;
        let mut row = Vec::new();
        for (_, after) in next.by_kind() {
            let weight = after.numerator_sum();
            row.push((Step { kind: MISS, next: observer.number(after.entries)? }, weight));
        }
        mark(&mut row);
        rows.push(row);
    }
    let (chain, block_of) = Labelled::new(rows).lumped();
    let stationary = chain.long_run(&SparseVector::unit(block_of[0]), limits)?;
    Ok(Some((chain, stationary)))
}

struct Observer<'a> {
    model: &'a Model,
    explorer: Explorer<'a>,
    /// One for each set of beliefs that differ only in the names of alike symbols.
    beliefs: IndexSet<WeightedStates, FxBuildHasher>,
    known: FxHashMap<WeightedStates, usize>,
}

impl Observer<'_> {
    fn number(&mut self, mut belief: WeightedStates) -> Result<usize, LimitError> {
        tidy_weights(&mut belief);
        if let Some(&known) = self.known.get(&belief) {
            return Ok(known);
        }
        let rules = &self.model.rules;
        let roles = |symbol| {
            let mut roles: Vec<_> = belief
                .iter()
                .map(|(state, weight)| (rules.role(self.explorer.state(*state), symbol), weight))
                .collect();
            roles.sort_unstable();
            roles
        };
        let mut sorted = belief.clone();
        if let Some(names) = self.model.sorting_names(|_| 0, roles) {
            for (state, _) in &mut sorted {
                *state = self.explorer.number(rules.rename(self.explorer.state(*state), &names))?;
            }
            sorted.sort_unstable();
        }
        let (number, _) = self.beliefs.insert_full(sorted);
        self.known.insert(belief, number);
        Ok(number)
    }
}
