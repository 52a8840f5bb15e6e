//! Dixon's p-adic lifting: one factoring modulo a prime gives every digit of the solution.
//!
//! A probe finds the denominator. Where steps are dear, its digits times that denominator are the
//! numerators. Where they are cheap, a second pass solves for the numerators, which are whole, so their
//! digits end. If the denominator lacked a factor, that pass leaves a residual, which is solved for in turn.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::digits::{Digits, PreparedSystem, longest};
use super::probe::Probe;
use super::radix::Radix;
use super::table::{DigitTable, SPARE_BITS};
use super::{Prime, System};
use crate::exact::DenseVector;
use crate::{LimitError, Meter};

/// Sources of more bits are divided out before a denominator is looked for, which is then quicker.
const LONG_SOURCE_BITS: usize = 128;

pub(super) fn solve(
    system: &System,
    sources: &[UBig],
    mut primes: impl Iterator<Item = Prime>,
    meter: &mut Meter,
) -> Result<DenseVector, LimitError> {
    let prepared = PreparedSystem::new(system, &mut primes, meter)?;
    let mut sources: Vec<IBig> = sources.iter().cloned().map(IBig::from).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    // Throughout, the solution is (numerators + place·(the solution for sources)) / denominator.
    let (mut numerators, mut place, mut denominator) = (Vec::new(), UBig::ONE, UBig::ONE);
    while sources.iter().any(|source| !source.is_zero()) {
        let is_first = numerators.is_empty();
        let (mut factor, mut bits) = (UBig::ONE, longest(&sources));
        if !is_first || bits <= LONG_SOURCE_BITS {
            let mut probe = Probe::new(&prepared, &sources, is_first && are_steps_dear(system, &prepared), &mut random);
            (factor, bits) = probe.denominator(system, &mut primes, meter)?;
            if let Some(solution) = from_kept_digits(probe, &factor, bits, meter)? {
                return Ok(solution);
            }
        }
        sources.iter_mut().for_each(|source| *source *= &factor);
        let steps = Radix::length(prepared.base, bits.max(longest(&sources))) + 1;
        meter.limits.allow_numbers(system.len(), bits + place.bit_len())?;
        let whole;
        (whole, sources) = expand(&prepared, &sources, steps, meter)?;
        numerators = match is_first {
            true => whole,
            false => numerators.into_iter().zip(whole).map(|(low, high)| low * &factor + high * &place).collect(),
        };
        place *= UBig::from(prepared.base).pow(steps);
        denominator *= factor;
    }
    numerators.resize(system.len(), IBig::ZERO);
    Ok(DenseVector { numerators: numerators.into_iter().map(UnsignedAbs::unsigned_abs).collect(), denominator })
}

/// Whether a second pass would take longer than a product and a remainder for each unknown, on two threads.
fn are_steps_dear(system: &System, prepared: &PreparedSystem) -> bool {
    let steps = Radix::length(prepared.base, system.determinant_bits());
    steps as f64 * prepared.step_cost() > DigitTable::scaling_cost(system.len(), steps) / 2.0
}

fn from_kept_digits(
    mut probe: Probe,
    denominator: &UBig,
    bits: usize,
    meter: &mut Meter,
) -> Result<Option<DenseVector>, LimitError> {
    let Some(&DigitTable { size, base, .. }) = probe.table.as_ref() else { return Ok(None) };
    let steps = Radix::length(base, bits + SPARE_BITS);
    meter.limits.allow_numbers(size, bits)?;
    meter.spend(
        DigitTable::conversion_cost(size, steps) + DigitTable::scaling_cost(size, steps),
        "converting",
        0,
        size,
    )?;
    probe.lift_to(steps);
    Ok(probe.table.and_then(|table| table.times(denominator, bits, steps)))
}

/// The lowest `steps` digits of each unknown as a number, and the residual. No source has more digits.
fn expand(
    prepared: &PreparedSystem,
    sources: &[IBig],
    steps: usize,
    meter: &mut Meter,
) -> Result<(Vec<IBig>, Vec<IBig>), LimitError> {
    let (&PreparedSystem { size, base, .. }, conversion) =
        (prepared, DigitTable::conversion_cost(prepared.size, steps));
    // Splitting a source into digits takes divisions, which are slower than the products that join them.
    let splitting = 3.0
        * DigitTable::conversion_cost(
            sources.iter().filter(|source| !source.is_zero()).count(),
            Radix::length(base, longest(sources)),
        );
    meter.foresee(splitting + steps as f64 * prepared.step_cost() + conversion)?;
    meter.spend(splitting, "converting", 0, size)?;
    let mut digits = Digits::new(prepared, sources);
    let mut table = DigitTable { size, base, digits: Vec::with_capacity(steps * size) };
    for step in 0..steps {
        meter.spend(prepared.step_cost(), "lifting numerators", step, steps)?;
        table.digits.extend_from_slice(digits.step());
    }
    meter.spend(conversion, "converting", 0, size)?;
    Ok((table.values(steps), digits.residual.values()))
}
