//! The true standard error of a figure measured on a long game.
//!
//! Windows overlap and a bag's gaps depend on each other, so the binomial formula is wrong. Each
//! figure is a sum of rewards along the chain, and the Poisson equation gives that sum's variance.

use rustc_hash::FxBuildHasher;

use super::Comparison;
use crate::chain::{Chain, Chances, Step};
use crate::exact::Method;
use crate::odds::{HIT, OddsError, Simulation, SolvedLongRun};
use crate::randomiser::{Model, Symbol, View};
use crate::{LimitError, Limits, Number};

/// Rounding leaves about 10^-15 of the rewards' mean square where the true variance is 0.
const NO_VARIANCE: f64 = 1e-11;

/// A figure that is an average over a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Average {
    Rate,
    MeanGap,
    After(u64),
    Window(u64),
    /// The share of gaps that have just this length.
    Gap(u64),
    /// The share of windows of this length that hold only hits.
    Streak(u64),
}

/// The value that a figure tends to in one closed class, and how much it varies over games of n deals.
#[derive(Clone, Copy, Default)]
pub(super) struct Fluctuation {
    /// The chance of this class.
    chance: f64,
    pub centre: f64,
    /// Its variance is `per_deal / n + fixed`.
    per_deal: f64,
    /// From a simulated expectation.
    fixed: f64,
    /// A figure with no variance, such as a bag's rate, is never off by more than `swing / n`.
    pub swing: f64,
}

impl Fluctuation {
    /// For a mean of terms that each add this `variance`.
    pub fn of_sample(expected: &Number, variance: f64) -> Self {
        let (low, high) = expected.interval();
        Self {
            chance: 1.0,
            centre: expected.approx(),
            per_deal: variance,
            fixed: ((high - low) / 4.0).powi(2),
            swing: 0.0,
        }
    }

    pub fn standard_error(self, deals: u64) -> f64 {
        (self.per_deal / deals as f64 + self.fixed).sqrt()
    }

    /// The deals at which `difference` becomes `z` standard errors, or passes the swing.
    pub fn deals_to_show(self, difference: f64, z: f64) -> Option<f64> {
        let room = (difference / z).powi(2) - self.fixed;
        (room > 0.0).then(|| if self.per_deal > 0.0 { self.per_deal / room } else { self.swing / difference.abs() })
    }
}

/// The variance of a run's gap variance, times its deals. It is estimated from batches of one simulated game.
pub(super) fn variance_of_gap_variance(model: &Model, target: &[Symbol], limits: &Limits) -> Result<f64, OddsError> {
    const BATCHES: usize = 200;
    // An estimate from so many batches may be too low by about this factor.
    const MARGIN: f64 = 1.25;
    let deals = model.affordable(2_000_000, 100_000);
    let (mut gaps, mut misses) = (Vec::new(), 0.0);
    for symbol in model.deals(0, limits).take(deals) {
        match target.contains(&symbol?) {
            true => gaps.push(std::mem::take(&mut misses)),
            false => misses += 1.0,
        }
    }
    let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
    let square = |batch: &[f64]| batch.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / batch.len() as f64;
    let (whole, size) = (square(&gaps), (gaps.len() / BATCHES).max(1));
    let deviations: Vec<f64> = gaps.chunks_exact(size).map(|batch| (square(batch) - whole).powi(2)).collect();
    Ok(MARGIN * deviations.iter().sum::<f64>() * deals as f64 / (deviations.len().max(1) as f64).powi(2))
}

/// A model and a target, ready to give fluctuations.
pub(super) struct StandardErrors<'a> {
    /// `None` if the model is simulated.
    pub solved: Option<SolvedLongRun>,
    simulated_deals: u64,
    limits: &'a Limits,
}

impl<'a> StandardErrors<'a> {
    pub fn new(model: &Model, target: &[Symbol], rate: &Number, limits: &'a Limits) -> Result<Self, OddsError> {
        let solve = || SolvedLongRun::new(model, &View::hits(model.symbols().len(), target), &limits.for_answer(true));
        let solved = (rate.method() != Method::Simulated).then(solve);
        Ok(Self {
            solved: solved.transpose()?,
            simulated_deals: Simulation::new(model, None, 0, limits).deals(),
            limits,
        })
    }

    /// The verdict doesn't need a standard error, so one that passes a limit is left out.
    pub fn compare(
        &self,
        figure: Average,
        observed: Option<f64>,
        expected: &Number,
        deals: u64,
    ) -> Result<Comparison, OddsError> {
        let standard_error = match self.of(figure, expected) {
            Ok(classes) => {
                let square = |class: &Fluctuation| {
                    class.standard_error(deals).powi(2) + (class.centre - expected.approx()).powi(2)
                };
                let total: f64 = classes.iter().map(|class| class.chance).sum();
                Some((classes.iter().map(|class| class.chance * square(class)).sum::<f64>() / total).sqrt())
            }
            Err(error) => error.out_of_reach().map(|_| None).ok_or(error)?,
        };
        Ok(Comparison::new(observed, expected.clone(), standard_error))
    }

    /// The spread of the closed class whose centre is nearest to `observed`. One game stays in one class.
    pub fn nearest(&self, figure: Average, expected: &Number, observed: f64) -> Result<Fluctuation, OddsError> {
        let distance = |class: &Fluctuation| (class.centre - observed).abs();
        Ok(self
            .of(figure, expected)?
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or_default())
    }

    /// One for each closed class in which the figure is defined.
    fn of(&self, figure: Average, expected: &Number) -> Result<Vec<Fluctuation>, OddsError> {
        let certain = Fluctuation { chance: 1.0, centre: expected.approx(), ..Fluctuation::default() };
        let Some(solved) = &self.solved else {
            let (low, high) = expected.interval();
            let variance = ((high - certain.centre).max(certain.centre - low) / 2.0).powi(2);
            return Ok(vec![Fluctuation {
                per_deal: variance * self.simulated_deals as f64,
                fixed: variance,
                ..certain
            }]);
        };
        if !matches!(figure, Average::Rate | Average::MeanGap) && [0.0, 1.0].contains(&certain.centre) {
            return Ok(vec![certain]);
        }
        // Each figure is a ratio of two counts, such as long gaps over all gaps. This says whether a deal adds to each,
        // given the `run` of misses before it (or of hits, for a streak).
        let counts = |run: u64, is_hit: bool| match figure {
            Average::Rate => [is_hit, true],
            Average::MeanGap => [!is_hit, is_hit],
            Average::After(k) => [!is_hit && run + 1 == k, is_hit],
            Average::Window(k) => [!is_hit && run + 1 >= k, true],
            Average::Gap(k) => [is_hit && run == k, is_hit],
            Average::Streak(k) => [is_hit && run + 1 >= k, true],
        };
        let longest = match figure {
            Average::Rate | Average::MeanGap => 0,
            Average::After(k) | Average::Window(k) | Average::Streak(k) => k,
            Average::Gap(k) => k + 1,
        };
        let runs = (longest, matches!(figure, Average::Streak(_)));
        let mut classes = CountingChain::new(solved, runs, counts, self.limits)?.fluctuations(self.limits)?;
        if let [only] = &mut classes[..] {
            only.centre = certain.centre;
        }
        Ok(classes)
    }
}

/// A chain with the run of misses in its states, and two counts on each step.
struct CountingChain {
    chain: Chain,
    /// The two lowest bits of a kind are the counts.
    chances: Chances<Step, f64>,
    start: Vec<f64>,
}

impl CountingChain {
    fn new(
        solved: &SolvedLongRun,
        (longest, is_of_hits): (u64, bool),
        counts: impl Fn(u64, bool) -> [bool; 2],
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        let count = |run: u64, kind| {
            let [top, bottom] = counts(run, kind == HIT).map(usize::from);
            (top + 2 * bottom, Some(if (kind == HIT) != is_of_hits { 0 } else { longest.min(run + 1) }))
        };
        let (product, first) = solved.chain().product(&solved.stationary.in_floats(), longest, count, limits)?;
        let mut start = vec![0.0; product.len()];
        for (state, share) in first.entries {
            start[state] = share.value.to_f64();
        }
        Ok(Self { chain: product.unlabelled(), chances: product.in_floats(), start })
    }

    /// Next states, with chances and counts.
    fn steps(&self, state: usize) -> impl Iterator<Item = (usize, f64, [bool; 2])> {
        self.chances
            .row(state)
            .iter()
            .map(|(step, chance)| (step.next, *chance, [step.kind & 1 > 0, step.kind & 2 > 0]))
    }

    fn fluctuations(&self, limits: &Limits) -> Result<Vec<Fluctuation>, LimitError> {
        let classes = self.chain.closed_classes();
        let mut is_closed = vec![false; self.chain.len()];
        for &state in classes.iter().flatten() {
            is_closed[state] = true;
        }
        let ends = self.chain.visits_float(&self.start, &is_closed, limits)?;
        let mut fluctuations = Vec::new();
        for class in &classes {
            let shares: Vec<(usize, f64)> =
                class.iter().copied().zip(self.chain.stationary_float(class, limits)?).collect();
            let [top, bottom] =
                [0, 1].map(|part| self.flows(&shares).filter(|flow| flow.2[part]).map(|flow| flow.1).sum::<f64>());
            if bottom > 0.0 {
                // To first order, the ratio's error is the mean of this reward, whose own mean is 0.
                let reward = |counts: [bool; 2]| (f64::from(counts[0]) - top / bottom * f64::from(counts[1])) / bottom;
                let (chance, per_deal) =
                    (class.iter().map(|&state| ends[state]).sum(), self.variance(&shares, reward, limits)?);
                fluctuations.push(Fluctuation {
                    chance,
                    centre: top / bottom,
                    per_deal,
                    fixed: 0.0,
                    swing: self.swing(class, reward),
                });
            }
        }
        Ok(fluctuations)
    }

    /// Each step of a class, with the share of the time in place of its chance.
    fn flows(&self, shares: &[(usize, f64)]) -> impl Iterator<Item = (usize, f64, [bool; 2])> {
        shares.iter().flat_map(|&(state, share)| self.steps(state).map(move |step| (step.0, share * step.1, step.2)))
    }

    /// The variance is E[r²] + 2·E[r·g(next)], where g is the reward still to come before a fixed state.
    fn variance(
        &self,
        shares: &[(usize, f64)],
        reward: impl Fn([bool; 2]) -> f64,
        limits: &Limits,
    ) -> Result<f64, LimitError> {
        let square: f64 = self.flows(shares).map(|(_, flow, counts)| flow * reward(counts).powi(2)).sum();
        // Stopping at the commonest state keeps the sums short, and so the cancellation small.
        let commonest = shares.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(state, _)| *state);
        let mut stop = vec![true; self.chain.len()];
        for &(state, _) in shares.iter() {
            stop[state] = Some(state) == commonest;
        }
        let gain = |state: usize| self.steps(state).map(|(_, chance, counts)| chance * reward(counts)).sum::<f64>();
        let mut covariance = 0.0;
        for sign in [1.0, -1.0] {
            let mut entering = vec![0.0; self.chain.len()];
            for (next, flow, counts) in self.flows(shares) {
                entering[next] += (sign * flow * reward(counts)).max(0.0);
            }
            let visits = self.chain.visits_float(&entering, &stop, limits)?;
            covariance += sign
                * shares
                    .iter()
                    .filter(|(state, _)| !stop[*state])
                    .map(|&(state, _)| visits[state] * gain(state))
                    .sum::<f64>();
        }
        let variance = square + 2.0 * covariance;
        Ok(if variance > NO_VARIANCE * square { variance } else { 0.0 })
    }

    /// With no variance, the rewards on a path depend only on its ends. This is the most that they can sum to.
    fn swing(&self, class: &[usize], reward: impl Fn([bool; 2]) -> f64) -> f64 {
        let mut heights = indexmap::IndexMap::<usize, f64, FxBuildHasher>::from_iter([(class[0], 0.0)]);
        for place in 0..class.len() {
            let (&state, &height) = heights.get_index(place).expect("a class is connected");
            for (next, _, counts) in self.steps(state) {
                heights.entry(next).or_insert(height + reward(counts));
            }
        }
        heights.values().fold(0.0, |a: f64, &b| a.max(b)) - heights.values().fold(0.0, |a: f64, &b| a.min(b))
    }
}
