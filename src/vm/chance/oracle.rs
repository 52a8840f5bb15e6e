//! Follows every random choice by running the same code again for each path through them.
//!
//! Because a path is replayed and not resumed, any operation may make a choice half-way through.

use crate::exact::Fraction;
use crate::vm::values::{Run, Stop};

/// The most ways that one step can go.
const MOST_PATHS: usize = 200_000;

/// The most choices on one path. Only a retry loop that can't be paused gets near it.
const LONGEST_PATH: usize = 300;

#[derive(Default)]
pub(crate) struct Oracle {
    /// For each choice, the option to take and the number of options.
    path: Vec<(usize, usize)>,
    paths_run: usize,
    /// Choices made on this run.
    pub taken: usize,
    /// The product of their numbers of options.
    pub breadth: usize,
    /// While this is set, a choice is an error.
    pub is_closed: bool,
    chance: Option<Fraction>,
}

impl Oracle {
    /// Goes back to the first path.
    pub fn restart(&mut self) {
        self.path.clear();
        (self.paths_run, self.taken, self.breadth, self.chance) = (0, 0, 1, None);
    }

    /// The chance of the path just run, and whether another is left.
    pub fn finish_path(&mut self) -> (Fraction, bool) {
        while self.path.pop_if(|(option, width)| *option + 1 == *width).is_some() {}
        let has_more = self.path.last_mut().map(|(option, _)| *option += 1).is_some();
        (self.paths_run, self.taken, self.breadth) = (self.paths_run + 1, 0, 1);
        (self.chance.take().unwrap_or(Fraction::ONE), has_more)
    }

    pub fn is_on_first_path(&self) -> bool {
        self.paths_run == 0
    }

    /// Whether the paths have become too many to go on with.
    pub fn is_overrun(&self) -> bool {
        self.paths_run > MOST_PATHS || self.taken > LONGEST_PATH
    }

    /// One of `width` options, each of which must have a positive `chance`.
    pub fn choose(&mut self, width: usize, chance: impl FnOnce(usize) -> Fraction) -> Run<usize> {
        self.choose_as_if(width, width, chance)
    }

    /// Counts as a choice of `seeming` options. Runs pause by that count, so it must not depend on veiled symbols.
    pub fn choose_as_if(&mut self, seeming: usize, width: usize, chance: impl FnOnce(usize) -> Fraction) -> Run<usize> {
        if seeming == 1 {
            return Ok(0);
        }
        if self.is_closed || width > MOST_PATHS || self.is_overrun() {
            return Err(Stop::Inexact(format!("this can turn out in more than {MOST_PATHS} ways")).into());
        }
        if self.taken == self.path.len() {
            self.path.push((0, width));
        }
        let option = self.path[self.taken].0;
        (self.taken, self.breadth) = (self.taken + 1, self.breadth.saturating_mul(seeming));
        let chance = chance(option);
        self.chance = Some(match self.chance.take() {
            Some(before) => before * chance,
            None => chance,
        });
        Ok(option)
    }
}
