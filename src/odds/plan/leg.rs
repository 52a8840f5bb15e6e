//! A *leg* is one banner of a plan, reduced to a chain of hits and misses. This module builds it, and finds the mean
//! and variance of its waits.

use super::banner::Banner;
use crate::chain::{Chain, Labelled, Step, components};
use crate::exact::{Quantity, SparseVector};
use crate::odds::spark::Sparked;
use crate::odds::sums::Interval;
use crate::odds::wait::Detail;
use crate::odds::{Deadlines, HIT, MISS, Mass, OddsError};
use crate::randomiser::{View, explore};
use crate::{LimitError, Limits};

#[derive(Clone)]
pub(super) struct Leg {
    pub chain: Labelled,
    pub start: SparseVector,
    pub hits: u64,
    /// The numbers of hits whose waits are wanted, in rising order. The last is `hits`.
    pub marks: Vec<u64>,
    pub spark: Option<u64>,
    /// The longest wait for each number of hits that can come, without sparks. `None` has no bound.
    pub worst_cases: Vec<Option<u64>>,
    /// Whether a hit can come from every state.
    always_finishes: bool,
}

/// Of a wait that is sure to end.
#[derive(Clone)]
pub(super) struct WaitMoments {
    pub mean: Interval,
    pub variance: Interval,
    pub longest: Option<u64>,
}

impl WaitMoments {
    /// Of this wait and then an independent one.
    pub fn followed_by(self, other: Self) -> Self {
        let longest = self.longest.zip(other.longest).map(|(first, second)| first + second);
        Self { mean: self.mean + other.mean, variance: self.variance + other.variance, longest }
    }
}

impl Leg {
    pub fn new(banner: &Banner, limits: &Limits) -> Result<Self, OddsError> {
        let (chain, start) = hits_and_misses(banner, limits)?;
        Ok(Self::of_chain(chain, start, (1..=banner.targets.len() as u64).collect(), banner.spark))
    }

    pub fn of_chain(chain: Labelled, start: SparseVector, marks: Vec<u64>, spark: Option<u64>) -> Self {
        let hits = marks.last().copied().unwrap_or(0);
        let after = |state, kind| chain.steps_of(state, kind).map(|(next, _)| next);
        let parts = components(chain.len(), |state| after(state, MISS));
        let mut can_hit = vec![false; chain.len()];
        for part in parts.iter() {
            let leads_on =
                |&state: &usize| after(state, HIT).count() > 0 || after(state, MISS).any(|next| can_hit[next]);
            let can = part.iter().any(leads_on);
            for &state in part {
                can_hit[state] = can;
            }
        }
        // The latest deal after which each state can be reached, with `u64::MAX` for no bound.
        let (mut latest, mut worst_cases) = (vec![None::<u64>; chain.len()], Vec::new());
        for state in start.states() {
            latest[state] = Some(0);
        }
        while (worst_cases.len() as u64) < hits {
            let mut latest_hit = vec![None; chain.len()];
            for part in parts.iter().rev() {
                let Some(here) = part.iter().filter_map(|&state| latest[state]).max() else { continue };
                let is_cycle = part.len() > 1 || after(part[0], MISS).any(|next| next == part[0]);
                let onward = Some(if is_cycle { u64::MAX } else { here.saturating_add(1) });
                for (step, _) in part.iter().flat_map(|&state| chain.steps(state)) {
                    let table = if step.kind == HIT { &mut latest_hit } else { &mut latest };
                    table[step.next] = table[step.next].max(onward);
                }
            }
            let Some(&worst) = latest_hit.iter().flatten().max() else { break };
            worst_cases.push((worst < u64::MAX).then_some(worst));
            latest = latest_hit;
        }
        Self { always_finishes: !can_hit.contains(&false), chain, start, hits, marks, spark, worst_cases }
    }

    /// The same, as far as so many of its hits.
    pub fn up_to(&self, hits: u64) -> Self {
        let mut shorter = Self { hits, ..self.clone() };
        shorter.worst_cases.truncate(hits as usize);
        shorter.marks.retain(|&mark| mark <= hits);
        shorter
    }

    /// What an automaton must remember to see the step end.
    pub fn memories(&self) -> f64 {
        self.hits as f64 * self.spark.unwrap_or(1) as f64
    }

    /// Of the wait for each of the marks, unless one may never end.
    pub fn moments(&self, limits: &Limits) -> Result<Option<Vec<WaitMoments>>, LimitError> {
        let Some(every) = self.spark else {
            return self.always_finishes.then(|| self.renewal_moments(limits)).transpose();
        };
        let mut moments = Vec::new();
        for &hits in &self.marks {
            let sparked = Sparked { chain: &self.chain, start: &self.start, hits, every };
            let time = sparked.time(&Deadlines::default(), Detail::Readable, limits)?;
            let Some((mean, variance)) = time.mean.zip(time.variance) else { return Ok(None) };
            moments.push(WaitMoments {
                mean: Interval::of(&mean),
                variance: Interval::of(&variance),
                longest: time.max.value(),
            });
        }
        Ok(Some(moments))
    }

    /// The moments of the wait for each number of hits. It goes from one hit to the next, carrying the chance of each
    /// state just after a hit, and the deals spent in reaching it.
    fn renewal_moments(&self, limits: &Limits) -> Result<Vec<WaitMoments>, LimitError> {
        // State `size + s` is being in s just after a hit.
        let size = self.chain.len();
        let row = |state| {
            let steps = self.chain.steps(state).map(|(step, weight)| (step.next + size * step.kind, weight.clone()));
            steps.collect()
        };
        let chain = Chain::from_weights((0..size).map(row).chain(vec![Vec::new(); size]));
        let stop: Vec<bool> = (0..2 * size).map(|state| state >= size).collect();
        let limits = &limits.for_answer(true);
        let solve = |start: &Mass| -> Result<(Mass, Mass), LimitError> {
            let visits = start.visits(&chain, &stop, limits)?;
            let hit = visits.clone().only(|state| state >= size).moved(|state| state - size).reduced();
            Ok((visits.only(|state| state < size), hit))
        };
        let mut mass = Mass::Exact(self.start.clone());
        let mut elapsed = mass.clone().only(|_| false);
        let (mut mean, mut triangle, mut moments) = (Quantity::ZERO, Quantity::ZERO, Vec::new());
        let (mut marks, mut before) = (self.marks.iter().copied().peekable(), (Quantity::ZERO, Quantity::ZERO));
        for hits in 1..=self.hits {
            let (visits, next_mass) = solve(&mass)?;
            let is_renewal = mass.states().len() == 1 && mass.states() == next_mass.states();
            // Weighting each visit by its deal's number sums to T(T + 1)/2 over a whole wait.
            let (weighted, next_elapsed) = solve(&visits.plus(&elapsed))?;
            (mass, elapsed) = (next_mass, next_elapsed);
            (mean, triangle) = (mean.plus(&visits.sum()), triangle.plus(&weighted.sum()));
            let variance = triangle.plus(&triangle).minus(&mean.times(&mean.plus(&Quantity::ONE)));
            // Once a hit leads back to the one state that its wait began in, every later wait is an independent copy.
            while let Some(mark) = marks.next_if(|&mark| mark == hits || is_renewal) {
                let copies = Quantity::Exact((mark - hits).into());
                let later = |now: &Quantity, before| {
                    if mark == hits { now.clone() } else { now.plus(&now.minus(before).times(&copies)) }
                };
                let [mean, variance] =
                    [later(&mean, &before.0), later(&variance, &before.1)].map(|own| Interval::of(&own.number()));
                moments.push(WaitMoments { mean, variance, longest: self.worst_cases[mark as usize - 1] });
            }
            if is_renewal {
                break;
            }
            before = (mean.clone(), variance);
        }
        Ok(moments)
    }
}

/// The banner's chain and its start. Where the target changes, the states also count the hits so far.
fn hits_and_misses(banner: &Banner, limits: &Limits) -> Result<(Labelled, SparseVector), OddsError> {
    let (model, targets) = (banner.model, &banner.targets);
    let explored = |view: &View| -> Result<_, OddsError> {
        let mut explored = explore(model, view, &[model.rules.start()], limits)?.lumped();
        Ok((explored.chain, explored.starts.swap_remove(0)))
    };
    if banner.has_one_target() {
        return explored(&View::hits(model.symbols().len(), targets[0]));
    }
    // Symbols are of one kind if the same hits wait for them.
    let mut kinds = indexmap::IndexSet::<Vec<bool>>::new();
    let kind = |symbol| kinds.insert_full(targets.iter().map(|target| target.contains(&symbol)).collect()).0;
    let (chain, start) = explored(&View::new((0..model.symbols().len()).map(kind).collect()))?;
    let count = |so_far: u64, kind: usize| match kinds[kind][so_far as usize] {
        true => (HIT, Some((so_far + 1).min(targets.len() as u64 - 1))),
        false => (MISS, Some(so_far)),
    };
    // The count never accepts, so the product's state 0 is never reached, and is dropped.
    let (product, start) = chain.product(&start, 0, count, limits)?;
    let row = |state| {
        product.steps(state).map(|(step, weight)| (Step { next: step.next - 1, ..step }, weight.clone())).collect()
    };
    Ok((Labelled::new((1..product.len()).map(row).collect()), start.moved(|state| state - 1)))
}
