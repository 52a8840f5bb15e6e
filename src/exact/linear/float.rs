//! A system factored in floating point without subtraction: sparse pivots first, then a dense core.
//!
//! The sparse part is in [`WideFloat`] floats. In doubles, a chance of 1e-400 between two halves of a
//! system would become 0, and the answer would be wrong in its first digit.

use dashu_int::UBig;
use nalgebra::DMatrix;

use super::System;
use super::elimination::{DENSE_COST, Elimination, Halt, Pivot, PivotArithmetic, SparseEntry, is_dense};
use super::gth::{DenseGth, SMALLEST_SAFE};
use crate::exact::{Scalar, WideFloat};
use crate::{LimitError, Meter};

/// A core of up to this many unknowns stays in [`WideFloat`]s, which takes under a millisecond.
const SMALL_CORE: usize = 40;

pub(super) struct FloatFactors {
    pivots: Vec<Pivot<WideFloat>>,
    core: Option<Core>,
}

struct Core {
    unknowns: Vec<usize>,
    /// What each column was multiplied by to make it sum to 1.
    scales: Vec<WideFloat>,
    factors: DenseGth,
}

impl FloatFactors {
    /// No unknown's weights may sum to more than its diagonal. The difference is its leak.
    pub fn new(system: &System, meter: &mut Meter) -> Result<Self, LimitError> {
        let mut leaks: Vec<UBig> = system.diagonal.clone();
        (0..system.len()).flat_map(|equation| system.terms(equation)).for_each(|&(from, weight)| leaks[from] -= weight);
        let leaks: Vec<WideFloat> = leaks.iter().map(WideFloat::from_integer).collect();
        if is_dense(system) {
            let row =
                |equation| system.terms(equation).iter().map(|&(from, weight)| (from, WideFloat::from_integer(weight)));
            if let core @ Some(_) = Core::new((0..system.len()).collect(), row, &leaks, meter)? {
                return Ok(Self { pivots: Vec::new(), core });
            }
        }
        let limit = |halt| match halt {
            Halt::Limit(error) => error,
            Halt::ZeroPivot => unreachable!("a system that is solved must not be singular"),
        };
        let mut sparse = Elimination::new(system, Leaks(leaks), WideFloat::from_integer);
        sparse.while_sparse(meter).map_err(limit)?;
        let core = Core::new(sparse.left(), |equation| sparse.row(equation), &sparse.arithmetic.0, meter)?;
        if core.is_none() {
            sparse.finish(meter).map_err(limit)?;
        }
        Ok(Self { pivots: sparse.pivots, core })
    }

    /// A bound on the relative error of any entry of a solution, whatever the system's condition.
    ///
    /// Each pivot moves the entries that are left by a few roundings for each of them, and a solution is a
    /// ratio of sums of products of that many entries (O'Cinneide, 1993).
    pub fn error(&self) -> f64 {
        let in_doubles = self.core.as_ref().map_or(0.0, |core| core.unknowns.len() as f64);
        let all = self.pivots.len() as f64 + in_doubles;
        (all + 4.0).powi(3) * WideFloat::EPSILON + in_doubles.powi(3) * f64::EPSILON
    }

    /// The operations in one [`Self::solve`].
    pub fn solving_cost(&self) -> f64 {
        let sparse: usize = self.pivots.iter().map(|pivot| pivot.row.len() + pivot.column.len() + 2).sum();
        2.0 * WideFloat::COST
            * (sparse as f64 + self.core.as_ref().map_or(0.0, |core| core.unknowns.len() as f64).powi(2))
    }

    /// Turns sources into the solution, of the system or of its transpose.
    pub fn solve(&self, values: &mut [WideFloat], transposed: bool) {
        for pivot in &self.pivots {
            let value = values[pivot.unknown] * pivot.inverse;
            let fed = if transposed { &pivot.row } else { &pivot.column };
            fed.iter().for_each(|&(other, weight)| values[other as usize] += weight * value);
        }
        if let Some(core) = &self.core {
            core.solve(values, transposed);
        }
        for pivot in self.pivots.iter().rev() {
            let feeders = if transposed { &pivot.column } else { &pivot.row };
            let later: WideFloat = feeders.iter().map(|&(other, weight)| weight * values[other as usize]).sum();
            values[pivot.unknown] = (values[pivot.unknown] + later) * pivot.inverse;
        }
    }
}

impl Core {
    /// `None` if doubles lack the range for it, or it is too small to be worth their rounding.
    fn new<I: Iterator<Item = (usize, WideFloat)>>(
        unknowns: Vec<usize>,
        row: impl Fn(usize) -> I,
        leaks: &[WideFloat],
        meter: &mut Meter,
    ) -> Result<Option<Self>, LimitError> {
        let size = unknowns.len();
        if size <= SMALL_CORE {
            return Ok(None);
        }
        meter.foresee(DENSE_COST * (size as f64).powi(3) / 3.0)?;
        let mut places = vec![0; leaks.len()];
        unknowns.iter().enumerate().for_each(|(place, &unknown)| places[unknown] = place);
        let cells = || {
            let terms = unknowns.iter().flat_map(|&to| row(to).map(move |(from, weight)| (to, from, weight)));
            let leaking = unknowns.iter().enumerate().map(|(place, &unknown)| (size, place, leaks[unknown]));
            terms.map(|(to, from, weight)| (places[to], places[from], weight)).chain(leaking)
        };
        let mut totals = vec![WideFloat::ZERO; size];
        cells().for_each(|(_, column, weight)| totals[column] += weight);
        let scales: Vec<WideFloat> = totals.into_iter().map(|total| WideFloat::ONE / total).collect();
        let mut shares = DMatrix::zeros(size + 1, size);
        for (row, column, weight) in cells().filter(|(_, _, weight)| !weight.is_zero()) {
            shares[(row, column)] = (weight * scales[column]).to_f64();
            if shares[(row, column)] < SMALLEST_SAFE {
                return Ok(None);
            }
        }
        Ok(DenseGth::new(shares, meter)?.map(|factors| Self { unknowns, scales, factors }))
    }

    fn solve(&self, values: &mut [WideFloat], transposed: bool) {
        let mut own: Vec<WideFloat> = self.unknowns.iter().map(|&unknown| values[unknown]).collect();
        let scale = |own: &mut [WideFloat]| own.iter_mut().zip(&self.scales).for_each(|(value, &by)| *value *= by);
        if transposed {
            scale(&mut own);
            self.factors.solve_transposed(&mut own);
        } else {
            self.factors.solve(&mut own);
            scale(&mut own);
        }
        self.unknowns.iter().zip(own).for_each(|(&unknown, value)| values[unknown] = value);
    }
}

/// What each unknown loses from the system. A pivot is its leak plus its column, so returns are ignored.
struct Leaks(Vec<WideFloat>);

impl PivotArithmetic for Leaks {
    type Value = WideFloat;

    fn mul(&self, a: WideFloat, b: WideFloat) -> WideFloat {
        a * b
    }

    fn add(&self, a: WideFloat, b: WideFloat) -> WideFloat {
        a + b
    }

    fn invert(
        &mut self,
        unknown: usize,
        row: &[SparseEntry<WideFloat>],
        column: &[SparseEntry<WideFloat>],
    ) -> Option<WideFloat> {
        let pivot = self.0[unknown] + column.iter().map(|&(_, weight)| weight).sum();
        let inverse = (!pivot.is_zero()).then(|| WideFloat::ONE / pivot)?;
        let lost = self.0[unknown] * inverse;
        row.iter().for_each(|&(feeder, weight)| self.0[feeder as usize] += weight * lost);
        Some(inverse)
    }

    fn returns(&mut self, _: usize, _: WideFloat) {}
}
