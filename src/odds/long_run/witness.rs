//! Sequences of real deals that show a bound being reached or broken.
//!
//! They are found before lumping, which may join a state of the opening with one of the long run.

use crate::Limits;
use crate::chain::Step;
use crate::odds::runs::{LongestRuns, approach};
use crate::odds::{HIT, MISS, OddsError};
use crate::randomiser::{Explored, Model, Symbol};

/// `explored` must tell hits from misses, and begin with a new game.
pub(crate) struct Witnesses<'a> {
    pub model: &'a Model,
    pub explored: &'a Explored,
    pub limits: &'a Limits,
}

impl Witnesses<'_> {
    /// A long-run hit, `gap` misses and a hit, where `gap` is the longest.
    pub fn longest_gap(&self, gap: u64) -> Result<Option<Vec<Symbol>>, OddsError> {
        let (chain, _) = self.explored.before_lumping();
        let runs = LongestRuns::new(chain, MISS);
        self.in_the_long_run(|state| {
            let (begin, _) = chain.steps_of(state, HIT).find(|(next, _)| runs.allows(*next, gap))?;
            let mut path = vec![Step { kind: HIT, next: begin }];
            path.extend(runs.path(begin, gap));
            let (last, _) = chain.steps_of(path[path.len() - 1].next, HIT).next()?;
            path.push(Step { kind: HIT, next: last });
            Some(path)
        })
    }

    /// A game from its first deal to the end of `length` deals of one `kind` in a row.
    pub fn run(&self, kind: usize, length: u64) -> Result<Option<Vec<Symbol>>, OddsError> {
        let (chain, start) = self.explored.before_lumping();
        let runs = LongestRuns::new(chain, kind);
        let Some((first, mut path, last)) = approach(chain, start, |state| runs.allows(state, length)) else {
            return Ok(None);
        };
        path.extend(runs.path(last, length));
        Ok(Some(self.explored.replay(self.model, first, &path, self.limits)?))
    }

    /// The symbols of the path that `path_from` gives for the first long-run state that has one.
    fn in_the_long_run(
        &self,
        path_from: impl Fn(usize) -> Option<Vec<Step>>,
    ) -> Result<Option<Vec<Symbol>>, OddsError> {
        let (chain, start) = self.explored.before_lumping();
        let found = chain
            .unlabelled()
            .closed_classes()
            .into_iter()
            .flatten()
            .find_map(|state| Some((state, path_from(state)?)));
        let Some((state, shown)) = found else { return Ok(None) };
        let (first, lead_in, _) = approach(chain, start, |other| other == state).expect("it was explored");
        let mut symbols = self.explored.replay(self.model, first, &[&lead_in[..], &shown].concat(), self.limits)?;
        Ok(Some(symbols.split_off(lead_in.len())))
    }
}
