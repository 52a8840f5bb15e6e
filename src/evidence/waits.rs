//! Logs that list how many deals each hit took. Such a log is read as the hits and misses that it stands for.

use super::filter::late_shares;
use crate::Limits;
use crate::chain::Labelled;
use crate::exact::Fraction;
use crate::formats::log::Games;
use crate::odds::{HIT, MISS, OddsError};
use crate::randomiser::{About, Fault, Model, Outcome, Randomiser, Symbol, View, Weight, explore};

/// The most deals that the waits of one log may add up to.
pub(crate) const MOST_DEALS_WAITED: u64 = 200_000_000;

/// The symbols of a model that is made here, in the places of [`MISS`] and [`HIT`].
pub(crate) const WAIT_NAMES: [&str; 2] = ["miss", "hit"];

struct HitsAndMisses {
    chain: Labelled,
    start: Vec<(Weight, usize)>,
}

impl Randomiser for HitsAndMisses {
    type State = usize;

    fn symbols(&self) -> Vec<String> {
        WAIT_NAMES.map(String::from).into()
    }

    fn start(&self) -> Vec<(Weight, usize)> {
        self.start.clone()
    }

    fn step(&self, &state: &usize) -> Result<Vec<Outcome<usize>>, Fault> {
        Ok(self
            .chain
            .steps(state)
            .map(|(step, weight)| Outcome::deal(Weight(weight.clone().into()), step.kind, step.next))
            .collect())
    }
}

/// The model's hits and misses of `target`. Its game begins just after a hit in the long run, or else `from_start`.
pub(crate) fn of_waits(
    model: &Model,
    target: Option<&str>,
    from_start: bool,
    limits: &Limits,
) -> Result<Model, OddsError> {
    let target = model.target(target)?;
    let watched = model.watching(&target, limits)?;
    let explored =
        explore(&watched, &View::hits(watched.symbols().len(), &target), &[watched.rules.start()], limits)?.lumped();
    let (chain, mut start) = (explored.chain, Vec::new());
    if from_start {
        start.extend(explored.starts[0].entries.iter().map(|(state, weight)| (Weight(weight.clone().into()), *state)));
    } else {
        for (state, share) in late_shares(&chain, &explored.starts[0], limits)? {
            let after = |(next, weight): (usize, &dashu_int::UBig)| {
                (Weight(share.to_fraction() * Fraction::from(weight.clone()) / chain.total(state)), next)
            };
            start.extend(chain.steps_of(state, HIT).map(after));
        }
    }
    if start.is_empty() {
        return Err(OddsError::Inapplicable(format!(
            "{} never deals its target in the long run, so it has no waits",
            model.name()
        )));
    }
    let mut waits = Model::new("", HitsAndMisses { chain, start });
    let About { name, notes, .. } = model.about.clone();
    waits.about = About {
        name,
        notes,
        target: vec![HIT],
        unit: Some(model.unit()),
        rule: model.about.rule,
        is_proved: true,
        ..About::default()
    };
    Ok(waits)
}

/// Passes on one game of `waits`, each at least 1.
pub(crate) fn deal_waits(waits: &[u64], games: &mut dyn Games) {
    const BATCH: usize = 1 << 16;
    let mut batch: Vec<Symbol> = Vec::new();
    for symbol in waits.iter().flat_map(|&wait| std::iter::repeat_n(MISS, wait as usize - 1).chain([HIT])) {
        batch.push(symbol);
        if batch.len() == BATCH {
            games.deal(&std::mem::take(&mut batch));
        }
    }
    games.deal(&batch);
    games.end_game();
}
