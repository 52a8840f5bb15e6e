//! The sum of many independent deals, from its characteristic function.
//!
//! One deal's transform, raised to the number of deals, is the sum's. After many deals all but a few of its
//! frequencies are negligible, so it is worked out in short blocks and only those few are kept.

use std::f64::consts::{PI, TAU};

use nalgebra::Complex;

use crate::{LimitError, Limits, Meter};

/// A bound on the chance of a sum beyond either end of its [`window`].
pub(super) const OUTSIDE: f64 = 1e-15;

/// −ln of [`OUTSIDE`], and a margin that covers the rounding of the bound itself.
const TAIL_EXPONENT: f64 = 36.0;

/// The frequencies in one short transform.
const BLOCK: u64 = 4_096;

const MOST_FREQUENCIES: usize = 1 << 16;

/// A frequency whose coefficient is smaller than this is left out.
const NEGLIGIBLE: f64 = 1e-15;

/// The relative error of one rounding.
const ROUNDING: f64 = f64::EPSILON / 2.0;

/// The roundings that one stage of a transform, or one turn by an angle, is worth.
const TURN_ROUNDINGS: f64 = 16.0;

/// Chernoff's bounds on the sum of `deals` sizes, each drawn with these chances. The chances may sum to less than 1.
pub(super) fn window(terms: &[(f64, f64)], deals: u64) -> (f64, f64) {
    let reach = terms.iter().fold(f64::MIN_POSITIVE.sqrt(), |reach, (size, _)| size.abs().max(reach));
    let end = |sign: f64| {
        let top = terms.iter().fold(-reach, |top, (size, _)| top.max(sign * size));
        let (mut best, mut tilt) = (top * deals as f64, 1.0 / (reach * deals as f64));
        for _ in 0..400 {
            let tilted: f64 = terms.iter().map(|(size, chance)| chance * (tilt * (sign * size - top)).exp()).sum();
            // The rounding of the logarithm is multiplied by the deals, so it is allowed for.
            let logarithm = (tilted + f64::MIN_POSITIVE).ln() + (terms.len() + 800) as f64 * f64::EPSILON;
            best =
                best.min(deals as f64 * (top + 4.0 * f64::EPSILON * reach + logarithm / tilt) + TAIL_EXPONENT / tilt);
            tilt *= 1.15;
        }
        sign * best
    };
    (end(-1.0), end(1.0))
}

pub(super) struct TotalSpectrum {
    /// A power of two. Sums that differ by it are not told apart.
    period: u64,
    first: u64,
    mass: f64,
    /// Each frequency with its coefficient in the running sum of the chances.
    waves: Vec<(u64, Complex<f64>)>,
    at_first: f64,
    /// The most that [`Self::below`] is off by, apart from the sums outside the period.
    pub error: f64,
}

impl TotalSpectrum {
    /// For the `count` sums from `first`, where each term is a whole size and its chance. `None` if too many frequencies matter.
    pub fn new(
        terms: &[(f64, f64)],
        deals: u64,
        first: u64,
        count: u64,
        limits: &Limits,
    ) -> Result<Option<Self>, LimitError> {
        let (period, mut meter) = (count.next_power_of_two().max(BLOCK), Meter::new(limits));
        let (blocks, stages, power) = (period / BLOCK, BLOCK.ilog2(), deals as f64);
        let turns: Vec<Complex<f64>> = (0..BLOCK / 2).map(|step| turn(step, BLOCK).conj()).collect();
        let mut sharing = vec![0u32; BLOCK as usize];
        for (size, _) in terms {
            sharing[(*size as u64 % BLOCK) as usize] += 1;
        }
        let shared = f64::from(sharing.into_iter().max().unwrap_or(0));
        // Each output of a transform is a sum of the chances, each of which was turned once at every stage.
        let slip = (shared + TURN_ROUNDINGS * f64::from(stages + 2)) * ROUNDING;
        let least_square = (NEGLIGIBLE.powf(1.0 / power) - slip).max(0.0).powi(2);
        let mut spectrum =
            Self { period, first, mass: 0.0, waves: Vec::new(), at_first: 0.0, error: 20.0 * NEGLIGIBLE };
        // The other blocks hold the conjugates of these.
        for block in 0..=blocks / 2 {
            let cost = (BLOCK * u64::from(stages)) as f64 + 50.0 * terms.len() as f64;
            meter.spend(cost, "transforming", block as usize, blocks as usize / 2 + 1)?;
            let mut values = vec![Complex::new(0.0, 0.0); BLOCK as usize];
            for &(size, chance) in terms {
                values[(size as u64 % BLOCK) as usize] +=
                    turn((size as u64).wrapping_mul(block), period).conj() * chance;
            }
            transform(&mut values, &turns);
            for (place, value) in (0u64..).zip(values).filter(|(_, value)| value.norm_sqr() >= least_square) {
                let frequency = block + blocks * (place.reverse_bits() >> (64 - stages));
                let is_mirrored = frequency > period / 2;
                if is_mirrored && (block == 0 || 2 * block == blocks) {
                    continue;
                }
                let (frequency, value) =
                    if is_mirrored { (period - frequency, value.conj()) } else { (frequency, value) };
                let error = (power * (slip + 4.0 * ROUNDING) + 4.0 * TURN_ROUNDINGS * ROUNDING)
                    * (value.norm_sqr().sqrt() + 2.0 * slip).powf(power - 1.0);
                spectrum.add(frequency, num_traits::Pow::pow(&value, deals), error);
            }
            if spectrum.waves.len() > MOST_FREQUENCIES {
                return Ok(None);
            }
        }
        let sizes: f64 = spectrum.waves.iter().map(|(_, wave)| wave.norm_sqr().sqrt()).sum();
        spectrum.error += 2.0 * (spectrum.waves.len() + 4) as f64 * ROUNDING * (sizes + 1.0);
        spectrum.at_first = spectrum.waves_at(first);
        Ok(Some(spectrum))
    }

    /// Summed over a range of totals, the frequency k has a weight of at most 1/k.
    fn add(&mut self, frequency: u64, coefficient: Complex<f64>, error: f64) {
        self.error += error / frequency.max(1) as f64;
        if frequency == 0 {
            self.mass = coefficient.re;
            return;
        }
        let (half_angle, period) = (PI * frequency as f64 / self.period as f64, self.period as f64);
        let copies = if 2 * frequency == self.period { 1.0 } else { 2.0 };
        // The geometric series of a wave divides it by e^(iθ) − 1 = 2i·sin(θ/2)·e^(iθ/2).
        let divisor = Complex::new(0.0, 2.0 * half_angle.sin() * period / copies) * turn(frequency, 2 * self.period);
        self.waves.push((frequency, coefficient / divisor));
    }

    /// The chance of a sum from the first up to, but not including, `end`.
    pub fn below(&self, end: u64) -> f64 {
        self.mass * (end - self.first) as f64 / self.period as f64 + self.waves_at(end) - self.at_first
    }

    fn waves_at(&self, sum: u64) -> f64 {
        self.waves.iter().map(|(frequency, wave)| (wave * turn(frequency.wrapping_mul(sum), self.period)).re).sum()
    }
}

/// e^(2πi·step/period), for a period that is a power of two.
fn turn(step: u64, period: u64) -> Complex<f64> {
    let (sine, cosine) = (TAU * ((step & (period - 1)) as f64 / period as f64)).sin_cos();
    Complex::new(cosine, sine)
}

/// The radix-2 Fourier transform in place, with its outputs in bit-reversed order.
fn transform(values: &mut [Complex<f64>], turns: &[Complex<f64>]) {
    let mut half = values.len() / 2;
    while half > 0 {
        let stride = turns.len() / half;
        for pair in values.chunks_exact_mut(2 * half) {
            let (lows, highs) = pair.split_at_mut(half);
            for (place, (low, high)) in lows.iter_mut().zip(highs).enumerate() {
                (*low, *high) = (*low + *high, (*low - *high) * turns[place * stride]);
            }
        }
        half /= 2;
    }
}
