//! Finds a solution's denominator, by lifting one random sum of its unknowns until it reads as a fraction.

use dashu_base::{BitTest, ExtendedGcd, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rand::Rng;

use super::digits::{Digits, PreparedSystem, longest};
use super::radix::Radix;
use super::reconstruct::{MARGIN_BITS, reconstruct};
use super::table::DigitTable;
use super::{Prime, System};
use crate::exact::gcd;
use crate::{LimitError, Meter};

/// The coefficients of the random sum have this many bits.
const COEFFICIENT_BITS: usize = 8;

/// Where the worst case is past the limits, one part in this many of the work goes to hoping for less.
const HOPE: f64 = 12.0;

/// The operations between two looks at the limits.
const BURST: f64 = 2e7;

/// Lifting that is longer than this, in operations, is worth a second thread.
const LONG_LIFT: f64 = 1e7;

/// The random sum in one prime.
pub(super) struct Probe<'a> {
    digits: Digits<'a>,
    sources: &'a [IBig],
    coefficients: Vec<i32>,
    /// The sum's own digits, without carries.
    sums: Vec<i64>,
    /// Every digit so far, if they are worth keeping.
    pub table: Option<DigitTable>,
}

impl<'a> Probe<'a> {
    pub fn new(prepared: &'a PreparedSystem, sources: &'a [IBig], keeps_digits: bool, random: &mut impl Rng) -> Self {
        let coefficients = (0..prepared.size).map(|_| random.random_range(1..=1 << COEFFICIENT_BITS)).collect();
        let table = keeps_digits.then(|| DigitTable { size: prepared.size, base: prepared.base, digits: Vec::new() });
        Self { digits: Digits::new(prepared, sources), sources, coefficients, sums: Vec::new(), table }
    }

    /// Lifts until there are `steps` digits.
    pub fn lift_to(&mut self, steps: usize) {
        while self.sums.len() < steps {
            let digits = self.digits.step();
            self.sums.push(digits.iter().zip(&self.coefficients).map(|(&a, &b)| i64::from(a) * i64::from(b)).sum());
            self.table.iter_mut().for_each(|table| table.digits.extend_from_slice(digits));
        }
    }

    /// The sum's denominator, and the bits in its numerator.
    ///
    /// A long lift is shared with a partner, which takes the next of `primes`. There is one however many threads
    /// there are, so that the work counted is the same everywhere.
    pub fn denominator(
        &mut self,
        system: &System,
        primes: &mut dyn Iterator<Item = Prime>,
        meter: &mut Meter,
    ) -> Result<(UBig, usize), LimitError> {
        let prepared = self.digits.prepared;
        let (step_cost, determinant_bits) = (prepared.step_cost(), system.determinant_bits());
        // Cramer's rule bounds the numerator, so the fraction has appeared by `enough` steps.
        let most_bits = determinant_bits + longest(self.sources) + COEFFICIENT_BITS + 2 * prepared.size.bit_len();
        let enough = Radix::length(prepared.base, 2 * most_bits + MARGIN_BITS + 4);
        let whole_cost = 1.5 * enough as f64 * step_cost + DigitTable::conversion_cost(prepared.size, enough / 2);
        let worst_case = meter.limits.allow_numbers(prepared.size, determinant_bits).and(meter.foresee(whole_cost));
        let is_shared = worst_case.is_ok() && enough as f64 * step_cost > LONG_LIFT.max(1.5 * prepared.factoring_cost);

        let (second, mut partner, mut goal) = (std::cell::OnceCell::new(), None, 4);
        loop {
            self.advance(partner.as_mut(), (goal, enough), &worst_case, meter)?;
            meter.spend((goal * goal) as f64, "lifting", goal, enough)?;
            let (residue, modulus) = partner.iter().map(Probe::residue).fold(self.residue(), combine);
            if let Some((numerator, denominator)) = reconstruct(&residue, &modulus) {
                let numerator = numerator.unsigned_abs();
                return Ok((&denominator / gcd(&numerator, &denominator), numerator.bit_len()));
            }
            meter.limits.allow_numbers(prepared.size, modulus.bit_len() / 2)?;
            // A long solution may still have a short sum, as a symmetric rate is, so only text gives up here.
            if meter.limits.is_for_reading() {
                meter.limits.allow_long_fractions(prepared.size, modulus.bit_len() / 2)?;
            }
            // Symmetric systems end within a few steps, and should not pay for a second factoring.
            let is_due = goal >= 16 && goal as f64 * step_cost >= prepared.factoring_cost / 16.0;
            if is_shared && is_due && partner.is_none() {
                // The second factoring runs in place of half the lifting, which is charged in full.
                let other = PreparedSystem::new(system, primes, &mut Meter::new(&meter.limits))?;
                let digits = Digits::new(second.get_or_init(|| other), self.sources);
                let (sources, coefficients) = (self.sources, self.coefficients.clone());
                partner = Some(Probe { digits, sources, coefficients, sums: Vec::new(), table: None });
            }
            let further = goal + goal / 3 + 1;
            goal = if goal < enough { further.min(enough) } else { further };
        }
    }

    /// Lifts until this and its partner have `goal` digits between them.
    fn advance(
        &mut self,
        mut partner: Option<&mut Probe>,
        (goal, enough): (usize, usize),
        worst_case: &Result<(), LimitError>,
        meter: &mut Meter,
    ) -> Result<(), LimitError> {
        let (step_cost, threads) = (self.digits.prepared.step_cost(), 1 + usize::from(partner.is_some()));
        loop {
            let done = self.sums.len() + partner.as_ref().map_or(0, |partner| partner.sums.len());
            let steps = goal.saturating_sub(done).div_ceil(threads).min((BURST / step_cost) as usize + 1);
            if steps == 0 {
                return Ok(());
            }
            if meter.limits.allow_work(HOPE * done as f64 * step_cost).is_err() {
                worst_case.clone()?;
            }
            meter.spend((threads * steps) as f64 * step_cost, "lifting", done, enough)?;
            let mut own = || self.lift_to(self.sums.len() + steps);
            match &mut partner {
                Some(partner) => rayon::join(own, || partner.lift_to(partner.sums.len() + steps)).0,
                None => own(),
            }
        }
    }

    /// The sum so far, and its modulus.
    fn residue(&self) -> (UBig, UBig) {
        let (base, steps) = (self.digits.prepared.base, self.sums.len());
        let modulus = UBig::from(base).pow(steps);
        (Radix::new(base, steps).value(&self.sums).rem_euclid(IBig::from(modulus.clone())), modulus)
    }
}

/// The Chinese remainder theorem, for two residues with coprime moduli.
fn combine((first, modulus): (UBig, UBig), (second, other): (UBig, UBig)) -> (UBig, UBig) {
    let (_, inverse, _) = (&modulus).gcd_ext(&other);
    let multiple = ((IBig::from(second) - &first) * inverse).rem_euclid(IBig::from(other.clone()));
    (first + multiple * &modulus, modulus * other)
}
