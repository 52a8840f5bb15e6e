//! A *mass* is an amount of probability on each of a chain's states. It is held in fractions while they are short
//! enough to be useful, and otherwise in floats with an error bound.

use dashu_int::UBig;

use crate::chain::{Chain, Labelled, LongRun, Solvable};
use crate::exact::{Approximate, DenseVector, Fraction, Quantity, Scalar, SparseVector, WideFloat, compounded, lcm};
use crate::{LimitError, Limits};

/// Either way, the states that have some mass are known for certain.
#[derive(Clone, Debug)]
pub(crate) enum Mass {
    Exact(SparseVector),
    Float(SparseVector<Approximate>),
}

impl Mass {
    /// `vector`, where each entry may be off by a share `error` of itself.
    pub fn within(vector: &SparseVector, error: f64) -> Self {
        let exact = Self::Exact(vector.clone());
        if error == 0.0 { exact } else { Self::float(exact.in_floats(), error) }
    }

    fn float(mut vector: SparseVector<Approximate>, further_error: f64) -> Self {
        for (_, entry) in &mut vector.entries {
            entry.error = compounded(entry.error, further_error);
        }
        Self::Float(vector)
    }

    pub fn exact(&self) -> Option<&SparseVector> {
        if let Self::Exact(vector) = self { Some(vector) } else { None }
    }

    /// Over a denominator of 1.
    pub fn in_floats(&self) -> SparseVector<Approximate> {
        let entries = match self {
            Self::Exact(vector) => vector.shares(),
            Self::Float(vector) => {
                let scale = Approximate::ONE.over(&vector.denominator);
                vector.entries.iter().map(|(state, entry)| (*state, entry.times(&scale))).collect()
            }
        };
        SparseVector { entries, denominator: Approximate::ONE }
    }

    /// Whole weights for a distribution, and the most that a share of them is off by.
    pub fn in_weights(self, limits: &Limits) -> Result<(SparseVector, f64), LimitError> {
        let error = self.error();
        let floats = match self {
            Self::Exact(vector) => return Ok((vector, 0.0)),
            floats => floats.in_floats().entries,
        };
        let exponents = || floats.iter().map(|(_, entry)| entry.value.parts().1);
        let (lowest, highest) = (exponents().min().unwrap_or(0), exponents().max().unwrap_or(0));
        limits.allow_numbers(floats.len(), usize::try_from(highest - lowest).unwrap_or(usize::MAX))?;
        let weight = |(state, entry): &(usize, Approximate)| {
            let (mantissa, exponent) = entry.value.parts();
            (*state, mantissa << (exponent - lowest) as usize)
        };
        // The sum that they will be divided by is off by as much again.
        Ok((SparseVector::new(floats.iter().map(weight).collect(), UBig::ONE), 3.0 * error + WideFloat::EPSILON))
    }

    /// The greatest relative error of an entry.
    pub fn error(&self) -> f64 {
        match self {
            Self::Exact(_) => 0.0,
            Self::Float(_) => self.in_floats().entries.iter().map(|(_, entry)| entry.error).fold(0.0, f64::max),
        }
    }

    pub fn states(&self) -> Vec<usize> {
        match self {
            Self::Exact(vector) => vector.states().collect(),
            Self::Float(vector) => vector.states().collect(),
        }
    }

    pub fn sum(&self) -> Quantity {
        match self {
            Self::Exact(vector) => Quantity::Exact(vector.sum()),
            Self::Float(vector) => vector.numerator_sum().over(&vector.denominator).into(),
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let (Self::Exact(first), Self::Exact(second)) = (self, other) else {
            let entries = [self.in_floats().entries, other.in_floats().entries].concat();
            return Self::Float(SparseVector::new(entries, Approximate::ONE));
        };
        let denominator = lcm(&first.denominator, &second.denominator);
        let scaled = |part: &SparseVector| -> Vec<(usize, UBig)> {
            let scale = &denominator / &part.denominator;
            part.entries.iter().map(|(state, weight)| (*state, weight * &scale)).collect()
        };
        Self::Exact(SparseVector::new([scaled(first), scaled(second)].concat(), denominator))
    }

    /// In lowest terms, if it is exact.
    pub fn reduced(self) -> Self {
        let Self::Exact(vector) = self else { return self };
        Self::Exact(vector.to_dense(vector.states().max().map_or(0, |last| last + 1)).reduced().into())
    }

    /// The part that lies on the states that `is_kept`.
    pub fn only(mut self, is_kept: impl Fn(usize) -> bool) -> Self {
        match &mut self {
            Self::Exact(vector) => vector.entries.retain(|(state, _)| is_kept(*state)),
            Self::Float(vector) => vector.entries.retain(|(state, _)| is_kept(*state)),
        }
        self
    }

    /// Moves each state's mass to `place(state)`.
    pub fn moved(&self, place: impl Fn(usize) -> usize) -> Self {
        match self {
            Self::Exact(vector) => Self::Exact(vector.moved(place)),
            Self::Float(vector) => Self::Float(vector.moved(place)),
        }
    }

    /// The part whose next step shows `kind`, after that step.
    pub fn advance(&self, chain: &Labelled, kind: usize) -> Self {
        match self {
            Self::Exact(vector) => Self::Exact(chain.advance(vector, kind)),
            Self::Float(vector) => Self::Float(chain.advance(vector, kind)),
        }
    }

    /// The chance of each of `count` kinds of next step.
    pub fn by_kind(&self, chain: &Labelled, count: usize) -> Vec<Quantity> {
        let (total, kinds) = (|state| chain.total(state), |state| chain.steps(state).map(|step| (step.0.kind, step.1)));
        match self {
            Self::Exact(vector) => fractions_of(&vector.advance(total, kinds).0.to_dense(count)),
            Self::Float(vector) => floats_of(&vector.advance(total, kinds).0.to_dense(count), 0.0),
        }
    }

    /// Scaled to sum to 1. `None` if there is no mass. All of it on one state is exact, however it was found.
    pub fn normalised(self) -> Option<Self> {
        match self {
            Self::Exact(vector) => vector.normalised().map(Self::Exact),
            Self::Float(vector) => match vector.entries[..] {
                [] => None,
                [(state, _)] => Some(Self::Exact(SparseVector::unit(state))),
                _ => Some(Self::Float(SparseVector { denominator: vector.numerator_sum(), ..vector })),
            },
        }
    }

    /// The expected visits to each state before a `stop`, and the chance of stopping at each.
    pub fn visits(&self, chain: &Chain, stop: &[bool], limits: &Limits) -> Result<Self, LimitError> {
        let floats = |least_error| {
            let visits = Approximate::visits(chain, &self.in_floats().to_dense(chain.len()), stop, limits)?;
            Ok(Self::float(visits.into(), least_error))
        };
        let Self::Exact(start) = self else { return floats(0.0) };
        let exact = |limits: &Limits| {
            limits.allow_states(chain.len() - 1)?;
            Ok(Self::Exact(chain.visits(&start.to_dense(chain.len()), stop, limits)?.into()))
        };
        limits.exact_or_floats(exact, floats)
    }
}

pub(super) fn fractions_of(vector: &DenseVector) -> Vec<Quantity> {
    (0..vector.numerators.len()).map(|place| Quantity::Exact(vector.get(place))).collect()
}

fn floats_of(vector: &DenseVector<Approximate>, further_error: f64) -> Vec<Quantity> {
    let scale = Approximate { error: further_error, ..Approximate::ONE }.over(&vector.denominator);
    vector.numerators.iter().map(|entry| entry.times(&scale).into()).collect()
}

/// Where a chain settles.
pub(crate) struct Settled {
    /// The share of time in each state, from the first start.
    pub stationary: Mass,
    /// The stationary distribution of each closed class, if there are several.
    pub classes: Vec<Mass>,
    /// From each start, the chance of each closed class.
    pub chances: Vec<Vec<Quantity>>,
}

impl Settled {
    pub fn new(chain: &Labelled, starts: &[SparseVector], limits: &Limits) -> Result<Self, LimitError> {
        let plain = chain.unlabelled();
        let exact = |limits: &Limits| {
            limits.allow_states(plain.len())?;
            Self::of(&LongRun::folded(&plain, limits)?, plain.len(), starts, Mass::Exact, fractions_of)
        };
        let floats = |least_error| {
            let entries = |chances: &DenseVector<Approximate>| match chances.numerators[..] {
                [_] => vec![Quantity::Exact(Fraction::ONE)],
                _ => floats_of(chances, least_error),
            };
            let long_run = LongRun::in_floats(&plain, limits)?;
            Self::of(&long_run, plain.len(), starts, |vector| Mass::float(vector, least_error), entries)
        };
        limits.exact_or_floats(exact, floats)
    }

    fn of<T: Solvable>(
        long_run: &LongRun<T>,
        states: usize,
        starts: &[SparseVector],
        mass: impl Fn(SparseVector<T>) -> Mass,
        entries: impl Fn(&DenseVector<T>) -> Vec<Quantity>,
    ) -> Result<Self, LimitError> {
        let from = |start: &SparseVector| long_run.class_chances(&DenseVector::from_exact(&start.to_dense(states)));
        let chances = starts.iter().map(from).collect::<Result<Vec<_>, _>>()?;
        let several = if let count @ 2.. = long_run.closed.len() { count } else { 0 };
        Ok(Self {
            stationary: mass(long_run.shares(&chances[0])?.into()),
            classes: (0..several).map(|class| mass(long_run.class(class))).collect(),
            chances: chances.iter().map(entries).collect(),
        })
    }
}
