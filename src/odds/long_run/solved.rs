//! A model solved for one target: the source of every long-run figure that is not simulated.

use std::collections::BTreeMap;

use crate::chain::Labelled;
use crate::exact::{Fraction, Quantity};
use crate::odds::runs::LongestRuns;
use crate::odds::wait::{Detail, Wait};
use crate::odds::{Class, Count, HIT, Mass, OddsError, Settled};
use crate::randomiser::{Explored, Model, View, explore_to_solve};
use crate::{LimitError, Limits, Number};

pub(crate) struct SolvedLongRun {
    /// Lumped, unless it is too large for fractions. Its one start is a new game.
    pub explored: Explored,
    /// The share of time in each state.
    pub stationary: Mass,
    pub rate: Quantity,
    /// From just after a long-run hit to the next, so one more than the gap. `None` if the rate is 0.
    pub after: Option<Wait>,
    pub classes: Vec<Class>,
    /// The chance of settling where there are no hits.
    barren: Quantity,
}

impl SolvedLongRun {
    /// `view` must have the kinds [`HIT`] and [`MISS`](crate::odds::MISS).
    pub fn new(model: &Model, view: &View, limits: &Limits) -> Result<Self, OddsError> {
        let explored = explore_to_solve(model, view, &[model.rules.start()], limits)?;
        let chain = &explored.chain;
        let Settled { stationary, classes, chances } = Settled::new(chain, &explored.starts, limits)?;
        let hit = stationary.advance(chain, HIT);
        let rate = hit.sum();
        let after = hit.normalised().map(|start| Wait::for_kind(chain, &start, HIT, limits)).transpose()?;
        let rates: Vec<Quantity> = classes.iter().map(|class| class.advance(chain, HIT).sum()).collect();
        let pairs = || chances[0].iter().zip(&rates);
        let barren = pairs().filter(|(_, rate)| rate.is_zero()).map(|(chance, _)| chance.clone()).sum();
        let classes = pairs().map(|(chance, rate)| Class { chance: chance.number(), rate: rate.number() }).collect();
        Ok(Self { explored, stationary, rate, after, classes, barren })
    }

    pub fn chain(&self) -> &Labelled {
        &self.explored.chain
    }

    /// after(k) and window(k) for each of `lengths`.
    pub fn droughts(
        &self,
        lengths: &[u64],
        detail: Detail,
        limits: &Limits,
    ) -> Result<Vec<(Option<Number>, Number)>, LimitError> {
        let Some(after) = &self.after else {
            return Ok(vec![(None, Number::from_fraction(&Fraction::ONE)); lengths.len()]);
        };
        let exact = after.moments_at(lengths, detail, limits)?;
        let afters = after.completed(lengths, |k| exact.get(&k).map(|moment| moment.waiting.clone()), limits)?;
        let Some(rate) = self.rate.exact() else {
            // A window with no hit lies in a gap of k or more. Nothing is subtracted, so a tiny one keeps its digits.
            let window =
                |(&k, beyond)| if k == 0 { Quantity::ONE } else { self.barren.plus(&self.rate.times(&beyond)) };
            let windows = lengths.iter().zip(after.beyond(lengths, limits)?).map(window);
            return Ok(afters.into_iter().zip(windows).map(|(after, window)| (Some(after), window.number())).collect());
        };
        // A window has a hit just if one of its k deals is its last hit, and those cases can't overlap. Summing them
        // avoids the stationary vector, whose fractions are long.
        let derived = exact.iter().filter_map(|(&k, moment)| Some((k, Fraction::ONE - rate * moment.waited.as_ref()?)));
        let mut windows: BTreeMap<u64, Number> =
            derived.map(|(k, window)| (k, Number::from_fraction(&window))).collect();
        let missing: Vec<u64> = lengths.iter().copied().filter(|k| !windows.contains_key(k)).collect();
        if !missing.is_empty() {
            let wait = Wait::for_kind(self.chain(), &self.stationary, HIT, limits)?;
            let rest = match detail {
                Detail::Exact => wait.waiting(&missing, detail, limits)?,
                Detail::Readable => wait.completed(&missing, |_| None, limits)?,
            };
            windows.extend(missing.into_iter().zip(rest));
        }
        Ok(lengths.iter().zip(afters).map(|(k, after)| (Some(after), windows[k].clone())).collect())
    }

    /// The mean gap from the rate, if that is exact and not 0.
    pub fn exact_mean_gap(&self) -> Option<Fraction> {
        let (rate, barren) = (self.rate.exact().filter(|rate| !rate.is_zero())?, self.barren.exact()?);
        Some((Fraction::ONE - barren) / rate - Fraction::ONE)
    }

    /// The longest run of a kind: in the long run, and anywhere in a game.
    pub fn longest(&self, kind: usize) -> [Count; 2] {
        let runs = LongestRuns::new(self.chain(), kind);
        [runs.longest(self.stationary.states()), runs.longest(0..self.chain().len())].map(Count::bound)
    }
}
