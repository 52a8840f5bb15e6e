//! The chance of each cost: in fractions while they are short, and then in floats.

use dashu_int::UBig;

use super::Priced;
use super::ladder::{LadderMass, Unreduced};
use crate::exact::{Fraction, WideFloat};
use crate::odds::value::Lattice;
use crate::{LimitError, Limits, Number};

/// The operations for fractions, and for floats.
const OPERATIONS: [f64; 2] = [2e8, 2e8];
/// If no cost is so many units, all are listed, however rare.
const FEW_COSTS: u16 = 2_000;

/// A chance with a longer denominator than this is rounded, unless every fraction is wanted.
const LONGEST_BITS: usize = 6_000;

impl Priced<'_> {
    /// The costs of a run that is sure to arrive, from the least until only `left_over` remains or the rest are out of
    /// reach. Also says whether they are all.
    pub(in crate::odds) fn chances(
        &self,
        left_over: f64,
        is_exact: bool,
        limits: &Limits,
    ) -> Result<(Vec<(Fraction, Number)>, bool), LimitError> {
        let (ladder, Lattice { unit, .. }) = self.ladder(limits)?;
        let enough = WideFloat::ONE.saturating_sub(WideFloat::from_f64(left_over));
        let is_short = ladder.dearest().is_some_and(|dearest| dearest < UBig::from(FEW_COSTS));
        let is_enough = |_: &UBig, so_far: &Unreduced| {
            !is_short && so_far.wide() >= enough || !is_exact && so_far.bits() > LONGEST_BITS
        };
        let exact = ladder.climb(if is_exact { f64::INFINITY } else { OPERATIONS[0] }, is_enough, limits)?;
        let number = |(total, chance): (&(UBig, _), &Unreduced)| (&unit * &total.0, chance.interval().number());
        let mut chances = Vec::from_iter(exact.arrivals.iter().zip(&exact.chances).map(number));
        if exact.next.is_none() || !is_short && exact.arrivals.last().is_some_and(|(_, so_far)| so_far.wide() >= enough)
        {
            return Ok((chances, exact.next.is_none()));
        }
        let floats = ladder.climb(OPERATIONS[1], |_, so_far: &WideFloat| !is_short && *so_far >= enough, limits)?;
        let rest = floats.arrivals.iter().zip(&floats.chances).skip(chances.len());
        chances.extend(rest.map(|((total, _), chance)| (&unit * total, Number::Rounded(*chance))));
        Ok((chances, floats.next.is_none()))
    }
}
