//! The digits of a solution in a prime base, one step at a time.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;

use super::elimination::Halt;
use super::factors::Factors;
use super::radix::Radix;
use super::residual::{Residual, ResidualEquations};
use super::{Prime, System};
use crate::{LimitError, Meter};

/// A system made ready to be lifted in one prime.
pub(super) struct PreparedSystem<'a> {
    factors: Factors,
    equations: ResidualEquations<'a>,
    pub size: usize,
    pub base: u32,
    /// The operations that factoring took.
    pub factoring_cost: f64,
}

impl<'a> PreparedSystem<'a> {
    /// Tries `primes` in turn until one divides no pivot.
    pub fn new(
        system: &'a System<'a>,
        primes: &mut dyn Iterator<Item = Prime>,
        meter: &mut Meter,
    ) -> Result<Self, LimitError> {
        for prime in primes {
            let before = meter.spent();
            match Factors::new(system, prime, meter) {
                Ok(factors) => {
                    let (equations, factoring_cost) = (ResidualEquations::new(system, prime), meter.spent() - before);
                    return Ok(Self { factors, equations, size: system.len(), base: prime.get(), factoring_cost });
                }
                Err(Halt::Limit(error)) => return Err(error),
                Err(Halt::ZeroPivot) => {}
            }
        }
        // Millions of primes that all divide a pivot: the numbers are longer than any that can be handled.
        Err(LimitError::Digits(meter.limits.digits))
    }

    /// The operations for one digit of every unknown.
    pub fn step_cost(&self) -> f64 {
        self.factors.solving_cost() + self.equations.cost
    }
}

/// The bits in the longest of `values`.
pub(super) fn longest(values: &[IBig]) -> usize {
    values.iter().map(|value| value.unsigned_abs().bit_len()).max().unwrap_or(0)
}

/// Digits come lowest first. They are the ones nearest zero, so that a negative number ends too.
pub(super) struct Digits<'a> {
    pub prepared: &'a PreparedSystem<'a>,
    pub residual: Residual<'a>,
    /// The digits that are still to come of each source that isn't zero.
    feeds: Vec<(usize, std::vec::IntoIter<i32>)>,
    residues: Vec<u32>,
    scratch: Vec<u32>,
    digits: Vec<i32>,
}

impl<'a> Digits<'a> {
    pub fn new(prepared: &'a PreparedSystem, sources: &[IBig]) -> Self {
        let radix = Radix::new(prepared.base, Radix::length(prepared.base, longest(sources)));
        let sources = sources.iter().enumerate().filter(|(_, source)| !source.is_zero());
        Self {
            prepared,
            residual: Residual::zero(&prepared.equations),
            feeds: sources.map(|(equation, source)| (equation, radix.digits(source).into_iter())).collect(),
            residues: vec![0; prepared.size],
            scratch: vec![0; prepared.size],
            digits: vec![0; prepared.size],
        }
    }

    /// The next digit of every unknown.
    pub fn step(&mut self) -> &[i32] {
        let (factors, residual) = (&self.prepared.factors, &mut self.residual);
        self.feeds.retain_mut(|(equation, feed)| feed.next().map(|digit| residual.feed(*equation, digit)).is_some());
        residual.residues(&mut self.residues);
        factors.solve(&mut self.residues, &mut self.scratch);
        let balanced = self.residues.iter().map(|&residue| factors.prime.balanced(residue));
        self.digits.iter_mut().zip(balanced).for_each(|(digit, balanced)| *digit = balanced);
        residual.advance(&self.digits);
        &self.digits
    }
}
