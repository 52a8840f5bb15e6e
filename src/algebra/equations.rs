//! Linear equations whose coefficients are polynomials, solved by Cramer's rule at many points modulo primes.
//!
//! The determinant and the numerators are polynomials with whole coefficients. Their degree in each letter is at
//! most the sum of the columns' degrees, and Hadamard's inequality on the unit torus bounds their coefficients.
//! A grid with more points than each degree, and primes whose product is more than twice that bound, leave only
//! one such polynomial. So the result is proved, and nothing is guessed.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::lanes::{Combination, Grid, IndexedEquations};
use super::multivariate::{CONSTANT, Exponents, combined};
use super::{FunctionVector, Multivariate};
use crate::exact::linear::Prime;
use crate::exact::map_indices;
use crate::{LimitError, Meter};

/// Primes are taken this many at a time, and the watcher hears of each batch.
const PRIMES_PER_BATCH: usize = 8;

/// No principal minor may be the zero polynomial, so that any order of diagonal pivots works.
pub(crate) struct Equations {
    /// The left-hand sides. An unknown comes at most once in each.
    pub left: Vec<Combination>,
    pub right: Vec<Multivariate>,
}

impl Equations {
    /// The value of each of the `wanted` combinations, over the determinant.
    pub fn solve(&self, wanted: &[Combination], meter: &mut Meter) -> Result<FunctionVector, LimitError> {
        let (degrees, bits) = self.bounds(wanted);
        let places: f64 = degrees.iter().map(|&degree| f64::from(degree) + 1.0).product();
        let (primes, results) = ((bits / 27 + 1) as f64, (wanted.len() + 1) as f64);
        let sides: f64 = degrees.iter().map(|&degree| f64::from(degree) + 1.0).sum();
        let reading = results * places * primes * (sides / 2.0 + 40.0 + primes / 2.0) + primes * 8.0 * sides * sides;
        meter.charge(reading, "solving in letters", 0)?;
        meter.limits.allow_numbers((results * places) as usize, bits.max(512))?;
        let program = IndexedEquations::new(&self.left, &self.right, wanted, meter)?;
        let cost = places.max(16.0) * program.cost();
        meter.foresee(cost * primes)?;

        let grid = Grid::new(degrees);
        let (mut images, mut modulus, mut unused) = (Vec::new(), UBig::ONE, Prime::all());
        while let missing @ 1.. = (bits + 2).saturating_sub(modulus.bit_len()) {
            let batch: Vec<Prime> = unused.by_ref().take(missing.div_ceil(28).min(PRIMES_PER_BATCH)).collect();
            let work = cost * batch.len() as f64;
            meter.spend(work + 1e5, "solving in letters", images.len(), primes as usize)?;
            // A prime at which some pivot is zero is passed over.
            let found = map_indices(batch.len(), work, |place| program.coefficients(&grid, batch[place]));
            for (prime, image) in batch.into_iter().zip(found).filter_map(|(prime, image)| Some((prime, image?))) {
                modulus *= prime.get();
                images.push((prime, image));
            }
        }
        let units: Vec<UBig> = images.iter().map(|&(prime, _)| unit(prime, &modulus)).collect();
        let half = &modulus >> 1;
        let polynomial = |result: usize| {
            let mut terms = Vec::new();
            for place in (0..grid.len()).filter(|&place| images.iter().any(|(_, image)| image[result][place] != 0)) {
                let parts = images.iter().zip(&units).map(|((_, image), unit)| unit * image[result][place]);
                let value = parts.sum::<UBig>() % &modulus;
                terms.push((grid.place(place), if value > half { IBig::from(value) - &modulus } else { value.into() }));
            }
            Multivariate::new(terms)
        };
        Ok(FunctionVector {
            numerators: (0..wanted.len()).map(polynomial).collect(),
            denominator: polynomial(wanted.len()),
        })
    }

    /// The most degree in each letter, and the most bits of a coefficient, in any result.
    fn bounds(&self, wanted: &[Combination]) -> (Exponents, usize) {
        let mut columns = vec![(CONSTANT, UBig::ZERO); self.left.len()];
        for (unknown, coefficient) in self.left.iter().flatten() {
            let (degrees, squares) = &mut columns[*unknown];
            *degrees = combined(degrees, &coefficient.degrees(), u32::max);
            *squares += size(coefficient).sqr();
        }
        let (mut degrees, mut bits) = (CONSTANT, 0.0);
        for (column, squares) in &columns {
            degrees = combined(&degrees, column, u32::saturating_add);
            bits += logarithm(squares) / 2.0;
        }
        // In a numerator, the right-hand side takes the place of one column.
        let right = self.right.iter().fold(CONSTANT, |most, source| combined(&most, &source.degrees(), u32::max));
        let mut excess = CONSTANT;
        for (unknown, weight) in wanted.iter().flatten() {
            let own = combined(&right, &weight.degrees(), u32::saturating_add);
            excess = combined(&excess, &combined(&own, &columns[*unknown].0, u32::saturating_sub), u32::max);
        }
        let weights = wanted.iter().map(|sum| sum.iter().map(|(_, weight)| size(weight)).sum::<UBig>()).max();
        bits += logarithm(&self.right.iter().map(size).sum()) + logarithm(&weights.unwrap_or_default());
        (combined(&degrees, &excess, u32::saturating_add), bits as usize + 2)
    }
}

/// A bound on its size wherever every letter has size 1.
fn size(polynomial: &Multivariate) -> UBig {
    polynomial.terms().iter().map(|(_, coefficient)| coefficient.unsigned_abs()).sum()
}

/// To base 2, erring upwards, and never below 0.
fn logarithm(value: &UBig) -> f64 {
    let shift = value.bit_len().saturating_sub(50);
    ((value >> shift).to_f64().value() + 1.0).log2() + shift as f64 + 1e-9
}

/// The number that is 1 modulo `prime`, and 0 modulo the rest of `modulus`.
fn unit(prime: Prime, modulus: &UBig) -> UBig {
    let others = modulus / prime.get();
    &others * prime.inverse(prime.residue(&others)).expect("the other factors are other primes")
}
