//! Where a chain will be over a range of steps, how soon it forgets its start, and Kemeny's constant.

use nalgebra::DMatrix;

use super::mass::{Mass, fractions_of};
use crate::chain::Chain;
use crate::exact::{Approximate, DenseVector, Fraction, Quantity, Scalar, SparseVector, WideFloat};
use crate::{LimitError, Limits, Meter, Number};

/// A chain that is not near its long run after 2^this many steps never will be, unless it is too slow to tell.
const MOST_SQUARINGS: usize = 56;

/// Floats are off by less than this for each state, so only a nearer call needs fractions.
const TOO_CLOSE: f64 = 1e-12;

/// The chance of each state after each of the rising numbers of `steps`.
pub(crate) fn forecast(
    chain: &Chain,
    start: &DenseVector,
    steps: &[u64],
    in_floats: bool,
    limits: &Limits,
) -> Result<Vec<Vec<Number>>, LimitError> {
    fn walk<T: Scalar>(
        chain: &Chain,
        mut now: DenseVector<T>,
        steps: &[u64],
        limits: &Limits,
        read: impl Fn(&DenseVector<T>, usize) -> Number,
    ) -> Result<Vec<Vec<Number>>, LimitError> {
        let mut rows = Vec::new();
        for (taken, until) in [0].iter().chain(steps).zip(steps) {
            now = chain.advanced(&now, until - taken, limits)?;
            limits.allow_numbers(steps.len() * chain.len(), now.denominator.bits())?;
            rows.push((0..chain.len()).map(|state| read(&now, state)).collect());
        }
        Ok(rows)
    }
    if !in_floats {
        return walk(chain, start.clone(), steps, limits, |now, state| Number::from_fraction(&now.get(state)));
    }
    walk(chain, DenseVector::<Approximate>::from_exact(start), steps, limits, |now, state| {
        let Approximate { value, error } = now.numerators[state].over(&now.denominator);
        Number::numeric(value, value * WideFloat::from_f64(error))
    })
}

/// The exact long run from one state.
fn long_run_from(chain: &Chain, from: usize, limits: &Limits) -> Result<Vec<Fraction>, LimitError> {
    let (classes, mut shares) = (chain.closed_classes(), vec![Fraction::ZERO; chain.len()]);
    let mut is_closed = vec![false; chain.len()];
    classes.iter().flatten().for_each(|&state| is_closed[state] = true);
    let ends = chain.visits(&DenseVector::unit(chain.len(), from), &is_closed, limits)?;
    for class in &classes {
        let chance = class.iter().fold(Fraction::ZERO, |sum, &state| sum + ends.get(state));
        if !chance.is_zero() {
            let stationary = chain.stationary(class, limits)?;
            class.iter().enumerate().for_each(|(place, &state)| shares[state] = stationary.get(place) * &chance);
        }
    }
    Ok(shares)
}

/// The fewest steps after which every start is within `distance` of its long run, in total variation. `None` if there are none.
///
/// That distance never grows, so the steps are found bit by bit from the matrix's repeated squares.
pub(crate) fn mixing_time(chain: &Chain, distance: &Fraction, limits: &Limits) -> Result<Option<u64>, LimitError> {
    let (size, classes, mut meter) = (chain.len(), chain.closed_classes(), Meter::new(limits));
    meter.foresee((size as f64).powi(3))?;
    let mut settled = DMatrix::<f64>::zeros(size, size);
    if let [class] = &classes[..] {
        class
            .iter()
            .zip(chain.stationary_float(class, limits)?)
            .for_each(|(&state, share)| settled.column_mut(state).fill(share));
    } else {
        for from in 0..size {
            long_run_from(chain, from, limits)?
                .iter()
                .enumerate()
                .for_each(|(to, share)| settled[(from, to)] = share.to_f64().value());
        }
    }
    let is_near = |power: &DMatrix<f64>, steps: u64| -> Result<bool, LimitError> {
        let (offs, wanted) = ((power - &settled).abs().column_sum() / 2.0, distance.to_f64().value());
        let slack = TOO_CLOSE * size as f64;
        if offs.max() > wanted + slack {
            return Ok(false);
        }
        for from in (0..size).filter(|&from| offs[from] > wanted - slack) {
            let now = chain.advanced::<dashu_int::UBig>(&DenseVector::unit(size, from), steps, limits)?;
            let excesses = long_run_from(chain, from, limits)?
                .into_iter()
                .enumerate()
                .map(|(to, share)| (now.get(to) - share).max(Fraction::ZERO));
            if excesses.fold(Fraction::ZERO, |sum, excess| sum + excess) > *distance {
                return Ok(false);
            }
        }
        Ok(true)
    };
    // A game that starts in a class of period d is always 1 − 1/d from the long run, at the least.
    if classes.iter().any(|class| Fraction::ONE - crate::exact::fraction(1u8, chain.period(class)) > *distance) {
        return Ok(None);
    }
    let (mut now, mut steps) = (DMatrix::<f64>::identity(size, size), 0);
    if is_near(&now, 0)? {
        return Ok(Some(0));
    }
    let mut product = |one: &DMatrix<f64>, other: &DMatrix<f64>| -> Result<DMatrix<f64>, LimitError> {
        meter.charge((size as f64).powi(3) / 4.0, "mixing", 0)?;
        let mut product = one * other;
        // Rows that sum to 1 keep rounding from compounding.
        product.row_iter_mut().for_each(|mut row| row /= row.sum());
        Ok(product)
    };
    let mut squares = vec![DMatrix::zeros(size, size)];
    (0..size)
        .for_each(|from| chain.chances(from).for_each(|(to, chance)| squares[0][(from, to)] = chance.to_f64().value()));
    while !is_near(&squares[squares.len() - 1], 1 << (squares.len() - 1))? {
        if squares.len() > MOST_SQUARINGS {
            return Err(LimitError::K { asked: 1 << MOST_SQUARINGS, limit: limits.k });
        }
        squares.push(product(&squares[squares.len() - 1], &squares[squares.len() - 1])?);
    }
    for (bit, square) in squares.iter().enumerate().rev().skip(1) {
        let later = product(&now, square)?;
        if !is_near(&later, steps + (1 << bit))? {
            (now, steps) = (later, steps + (1 << bit));
        }
    }
    Ok(Some(steps + 1))
}

/// The mean steps from a state of the closed `class` to one that is drawn from its long run.
///
/// With z for one fixed state, the visits to j from j before z are π(j) times the steps from j to z and back.
pub(crate) fn kemeny(chain: &Chain, class: &[usize], in_floats: bool, limits: &Limits) -> Result<Number, LimitError> {
    let (stop, error) =
        (Vec::from_iter((0..chain.len()).map(|state| state == class[0])), if in_floats { f64::EPSILON } else { 0.0 });
    let shares: Vec<Quantity> = limits.exact_or_floats(
        |limits| Ok(fractions_of(&chain.stationary(class, limits)?)),
        |_| {
            Ok(chain
                .stationary_wide(class, limits)?
                .into_iter()
                .map(|own| Quantity::float(own.value, own.value * WideFloat::from_f64(own.error)))
                .collect())
        },
    )?;
    let (mut returns, mut journeys) = (Quantity::ZERO, Quantity::ZERO);
    for (&state, share) in class.iter().zip(&shares).skip(1) {
        let visits =
            Mass::within(&SparseVector::unit(state), error).visits(chain, &stop, limits)?.only(|other| !stop[other]);
        journeys = journeys.plus(&share.times(&visits.sum()));
        returns = returns.plus(&visits.only(|other| other == state).sum());
    }
    Ok(returns.minus(&journeys).number())
}
