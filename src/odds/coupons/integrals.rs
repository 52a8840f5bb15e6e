//! Collecting many items with different chances, in floats with a proved error.
//!
//! Give each item a clock that first rings after an exponential time, at some rate a. The chance that one has not yet
//! rung at time t is f(t) = 1 − Π(1 − e^(−at)).
//!
//! - If items come independently, a = −ln(1 − p) makes f(n) the chance that n deals are too few.
//! - If each deal is one item, a = p makes f(t) that chance for a Poisson number of deals with mean t.
//!
//! The errors rest on one bound. Where |Im t| ≤ Re t / 10, no factor is larger than 1 + e^−15, so for up to a million
//! items |f(t)| ≤ min(2.4, 1.4·Σ|e^(−at)|).

use std::cell::RefCell;
use std::f64::consts::TAU;

use nalgebra::Complex;
use rustc_hash::FxHashMap;

use crate::exact::Fraction;
use crate::odds::sums::{Interval, first_reaching};
use crate::odds::{Count, Deadlines, Level, Time};
use crate::{LimitError, Limits, Meter, Number};

const MOST_ITEMS: usize = 1_000_000;

/// A smaller rate would make the variance overflow.
const LEAST_RATE: f64 = 1e-100;

/// The trapezoid rule's step in ln t. By the bound above, its error is below 10^−15 over the least rate.
const STEP: f64 = 1.0 / 64.0;

/// So many terms of a sum are added one by one, and the rest by Euler and Maclaurin's formula.
const TERMS_ADDED: f64 = 4096.0;

/// The most points of Cauchy's integral for one chance. What the others could add goes into the error.
const MOST_POINTS: u64 = 2_000;

/// About the operations for each item, over all the figures.
const ITEM_COST: f64 = 300_000.0;

#[derive(Clone, Copy)]
pub(super) enum Dealing {
    /// Each deal is one item, and `others` is the chance of one that isn't wanted.
    Exclusive {
        others: f64,
    },
    Independent,
}

pub(super) struct Integrals {
    /// Rising. An item that is certain has none.
    rates: Vec<f64>,
    dealing: Dealing,
    /// A bound on the relative error of a sum or a product over the items.
    rounding: f64,
    meter: Meter,
}

fn around(value: f64, error: f64) -> Interval {
    let [low, high] = [(value - error).max(0.0), value + error].map(|end| Fraction::try_from(end).unwrap_or_default());
    Interval { low, high }
}

impl Integrals {
    pub fn new(chances: &[Fraction], dealing: Dealing, limits: &Limits) -> Result<Self, LimitError> {
        let rate = |chance: &Fraction| match (dealing, chance.to_f64().value()) {
            (Dealing::Exclusive { .. }, chance) => chance,
            (Dealing::Independent, small @ ..0.5) => -(-small).ln_1p(),
            (Dealing::Independent, _) => -(Fraction::ONE - chance).to_f64().value().ln(),
        };
        let mut rates = Vec::from_iter(chances.iter().map(rate).filter(|rate| rate.is_finite()));
        rates.sort_by(f64::total_cmp);
        if rates.len() > MOST_ITEMS || rates.first().is_none_or(|&least| least < LEAST_RATE) {
            return Err(LimitError::Digits(limits.digits));
        }
        let rounding = 4.0 * f64::EPSILON * (rates.len() as f64 + 2.0 * TERMS_ADDED);
        Ok(Self { rates, dealing, rounding, meter: Meter::new(limits) })
    }

    pub fn time(mut self, deadlines: &Deadlines) -> Result<Time, LimitError> {
        let figures = 1.0 + (10 * deadlines.sure.len() + deadlines.within.len()) as f64 / 100.0;
        self.meter.charge(figures * ITEM_COST * self.rates.len() as f64, "collecting", 0)?;
        let known = RefCell::new(FxHashMap::default());
        let chance = |deals: u64| known.borrow_mut().entry(deals).or_insert_with(|| self.chance(deals)).clone();
        let end = self.horizon().min(1e16) as u64 + 1;
        let quantile = |level: Level| match first_reaching(end, chance, level) {
            _ if level == Level::CERTAIN => Count::Unbounded,
            (_, sure) if sure >= end => Count::Unknown,
            (first, sure) if first == sure => Count::Finite(first),
            (low, high) => Count::Estimated { value: low.midpoint(high), low, high },
        };
        let quantiles = Vec::from_iter(deadlines.levels().into_iter().map(quantile));
        let (mean, square) = self.moments();
        Ok(Time {
            mean: Some(mean.number()),
            variance: Some(Interval::variance(square, &mean).number()),
            ..Time::new(deadlines, &quantiles, Count::Unbounded, deadlines.deals().into_iter().map(chance).collect())
        })
    }

    /// From this time on, f is below e^−60.
    fn horizon(&self) -> f64 {
        ((self.rates.len() as f64).ln() + 60.0) / self.rates[0]
    }

    /// ln(1 − f(t)), or some number below `floor` if it is.
    fn log_done(&self, time: f64, floor: f64) -> f64 {
        let mut sum = 0.0;
        for rings in self.rates.iter().map(|rate| rate * time) {
            // Next to the rarest item's term, a million of the later ones would be lost in rounding.
            if sum < floor || rings > self.rates[0] * time + 55.0 {
                break;
            }
            sum += if rings < 0.7 { (-(-rings).exp_m1()).ln() } else { (-(-rings).exp()).ln_1p() };
        }
        sum
    }

    /// f(t).
    fn waiting(&self, time: f64) -> f64 {
        -self.log_done(time, -45.0).exp_m1()
    }

    /// The integrals of f(t) and of t·f(t) from `start` on, each with its error apart from rounding.
    fn integrals(&self, start: f64) -> [(f64, f64); 2] {
        let (scale, mut plain, mut weighted) = (1.0 / self.rates[0], 0.0, 0.0);
        let beyond = (-40 * 64..).map(|point| scale * (f64::from(point) * STEP).exp());
        for beyond in beyond.take_while(|&beyond| beyond < self.horizon()) {
            let area = STEP * beyond * self.waiting(start + beyond);
            (plain, weighted) = (plain + area, weighted + area * (start + beyond));
        }
        [(plain, 1e-15 * scale), (weighted, 1e-15 * scale * (start + 20.0 * scale))]
    }

    /// The mean of the wait and of its square.
    fn moments(&self) -> (Interval, Interval) {
        let within = |value: f64, error: f64| around(value, error + 3.0 * self.rounding * value);
        if let Dealing::Exclusive { .. } = self.dealing {
            // The time of the T-th deal has the mean T, and the mean square T(T + 1).
            let [(mean, error), (weighted, more)] = self.integrals(0.0);
            return (within(mean, error), within(2.0 * weighted - mean, error + 2.0 * more));
        }
        // The mean is the sum of f(n), and the mean square that of (2n + 1)·f(n).
        let (start, mut mean, mut square) = (TERMS_ADDED, 0.0, 0.0);
        for deals in (0..start as u32).map(f64::from) {
            let waiting = self.waiting(deals);
            (mean, square) = (mean + waiting, square + (2.0 * deals + 1.0) * waiting);
        }
        let ([(plain, error), (weighted, more)], edge) = (self.integrals(start), self.waiting(start));
        let hazard: f64 = self.rates.iter().map(|rate| rate / (rate * start).exp_m1()).sum();
        let (slope, factor) = (-self.log_done(start, -750.0).exp() * hazard, 2.0 * start + 1.0);
        mean += plain + edge / 2.0 - slope / 12.0;
        square += 2.0 * weighted + plain + factor * edge / 2.0 - (2.0 * edge + factor * slope) / 12.0;
        // The formula's remainder is at most ∫|f''''|/384, and Cauchy's estimate on discs of radius 0.09t bounds that.
        let size = (1.4 * self.rates.iter().map(|rate| (-0.91 * rate * start).exp()).sum::<f64>()).min(2.4);
        let remainder = size / start.powi(2);
        (within(mean, error + 320.0 * remainder / start), within(square, error + 2.0 * more + 1050.0 * remainder))
    }

    /// The chance of having them all within so many deals.
    fn chance(&self, deals: u64) -> Number {
        let Interval { low, high } = match self.dealing {
            Dealing::Exclusive { .. } if deals < self.rates.len() as u64 => Interval::exact(Fraction::ZERO),
            Dealing::Exclusive { others } => self.by_cauchy(deals as f64, others),
            Dealing::Independent if deals == 0 => Interval::exact(Fraction::ZERO),
            Dealing::Independent => {
                let log = self.log_done(deals as f64, -750.0);
                around(log.exp(), log.exp() * (1.0 - log) * self.rounding + 1e-300)
            }
        };
        Interval { low, high: high.min(Fraction::ONE) }.number()
    }

    /// With F(k) for the chance in k deals, Σ Poisson(k; n)·F(k)·z^k is a product over the items. Its coefficient of z^n
    /// is a mean over points on the unit circle, of which only those near 1 count.
    fn by_cauchy(&self, deals: f64, others: f64) -> Interval {
        // With this many points, the coefficients that are confused with the n-th sum to less than e^−60.
        let points = 2.0 * (6.0 * deals.sqrt() + 30.0).ceil() + 1.0;
        let (mut sum, mut error) = (0.0, 1e-26 * points);
        for point in 0..=points as u64 / 2 {
            let angle = TAU * point as f64 / points;
            let (fall, sine) = (2.0 * (angle / 2.0).sin().powi(2), angle.sin());
            let turned = |size: f64, angle: f64| Complex::new(size * angle.cos(), size * angle.sin());
            let mut bound = (-deals * others * fall).exp();
            let mut product = turned(bound, deals * (others * sine - angle));
            for mean in self.rates.iter().map(|rate| rate * deals) {
                let (size, none) = ((-mean * fall).exp(), (-mean).exp());
                product *= turned(size, mean * sine) - none;
                bound *= (size + none).min(1.0 - none + f64::EPSILON);
                if bound * points < 1e-24 {
                    break;
                }
            }
            // The bound only falls as the angle grows.
            if bound * points < 1e-20 || point == MOST_POINTS {
                error += 2.0 * bound * points;
                break;
            }
            sum += if point == 0 { product.re } else { 2.0 * product.re };
            error += 16.0 * f64::EPSILON * (self.rates.len() as f64 + 1.0 + deals * angle * bound);
        }
        // Stirling's series gives Poisson(n; n), and is off by less than its next term.
        let series = [-1.0 / 12.0, 1.0 / 360.0, -1.0 / 1260.0, 1.0 / 1680.0].iter().zip([1, 3, 5, 7]);
        let poisson =
            series.map(|(factor, power)| factor / deals.powi(power)).sum::<f64>().exp() / (TAU * deals).sqrt();
        let value = (sum / points / poisson).clamp(0.0, 1.0);
        around(value, error / points / poisson + value * (1e-3 / deals.powi(9) + 100.0 * f64::EPSILON))
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;

    use super::*;
    use crate::exact::{fraction, sum_of};
    use crate::odds::coupons::{of_exclusive, of_independent};
    use crate::odds::wait::Detail;
    use crate::randomiser::Dice;

    fn assert_holds(ours: &Time, exact: &Time) {
        let numbers = |time: &Time| Vec::from_iter(time.numbers().chain(&time.variance).map(Interval::of));
        for (ours, exact) in numbers(ours).iter().zip(numbers(exact)) {
            assert!(ours.low <= exact.high && exact.low <= ours.high, "{ours:?} misses {exact:?}");
            assert!(
                &ours.high - &ours.low <= (exact.high + Fraction::ONE) * fraction(1u8, 10_000_000u32),
                "{ours:?} is wide"
            );
        }
        assert_eq!([ours.p50, ours.p90, ours.p99], [exact.p50, exact.p90, exact.p99]);
    }

    #[test]
    fn the_integrals_hold_what_inclusion_and_exclusion_gives() {
        let (mut dice, limits) = (Dice::new(27), &Limits::default().for_answer(true));
        for case in 0..24 {
            let heaviest = [9, 300, 100_000][case % 3];
            let weights =
                Vec::from_iter((0..2 + dice.below(7)).map(|_| UBig::from(1 + dice.below(heaviest).pow(2) / heaviest)));
            let total = weights.iter().sum::<UBig>() + [1, 50, 30_001][case / 8] as u32;
            let chances = Vec::from_iter(weights.iter().map(|weight| fraction(weight.clone(), total.clone())));
            let deadlines = &Deadlines { within: vec![1, 12, 150, 20_000], ..Deadlines::default() };
            let in_floats = |dealing| Integrals::new(&chances, dealing, limits).unwrap().time(deadlines).unwrap();

            let others = (Fraction::ONE - sum_of(chances.clone())).to_f64().value();
            let exact = of_exclusive(&weights, &total, deadlines, Detail::Readable, limits).unwrap();
            assert_holds(&in_floats(Dealing::Exclusive { others }), &exact);
            assert_holds(
                &in_floats(Dealing::Independent),
                &of_independent(&chances, deadlines, Detail::Readable, limits).unwrap(),
            );
        }
    }
}
