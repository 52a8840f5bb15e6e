//! Collections and values where a deal can hold several items, or several of one. Droughts need neither: they are
//! those of [`Model::watching`].

mod album;
mod collect;
mod values;

use std::sync::Arc;

use super::fallback::Fallback;
use super::query::Query;
use super::simulate::SimulatedHorizon;
use super::{Odds, OddsError, Simulation};
use crate::Limits;
use crate::randomiser::{Dealer, Dice, Fault, Haul, HaulDealer, Hauls, Model, Outcome, Randomiser, Symbol, Weight};

/// The units of work for listing what a question can see of one deal, before a simulation is the better way.
const WORK_TRIED: u64 = 2;

/// `query` is about the model with the `hauls`.
pub(super) fn answer(query: &Query, answer: &mut Odds, fallback: &mut Fallback) -> Result<(), OddsError> {
    let Some(hauls) = &query.model.hauls else { return Ok(()) };
    if query.counts_units() {
        answer.collect = Some(collect::time(query, hauls, fallback)?);
    }
    query.values.as_ref().map_or(Ok(()), |values| values::answer(query, hauls, &values.of_each(), answer, fallback))
}

fn tried(query: &Query) -> Limits {
    if query.question.exact { query.limits.clone() } else { query.limits.with_work_at_most(WORK_TRIED) }
}

/// The symbol that stands for an empty deal is no item, and so has no quantity.
fn refuse_nothing(model: &Model, is_named: impl Fn(Symbol) -> bool) -> Result<(), OddsError> {
    match model.about.nothing.filter(|&nothing| is_named(nothing)) {
        Some(_) => {
            Err(OddsError::Inapplicable("'nothing' stands for an empty deal, and can't be counted or valued".into()))
        }
        None => Ok(()),
    }
}

/// Turns each haul of one game into a symbol.
type HaulReader = Box<dyn FnMut(&Haul) -> Symbol>;

/// Hauls that can only be simulated. Each game has a new reader.
struct PlayedHauls<F> {
    hauls: Arc<Hauls>,
    new_reader: F,
}

impl<F: Fn() -> HaulReader + Send + Sync + 'static> PlayedHauls<F> {
    /// The simulation makes its own model, since its deals take longer than those that `query` has simulated.
    fn simulate<T>(
        self,
        query: &Query,
        like: Simulation,
        trials: impl FnOnce(SimulatedHorizon) -> Result<T, OddsError>,
    ) -> Result<T, OddsError> {
        let effort = if let Hauls::Rolled(drops) = &*self.hauls { drops.rolls.effort() as usize } else { 0 };
        let mut model = Model::new("", self);
        model.about = query.model.about.clone();
        model.about.slowdown = model.about.slowdown.max(effort / 4);
        let simulation = Simulation::new(&model, query.question.simulated_deals, like.seed, like.limits);
        trials(SimulatedHorizon::new(&query.about(&model, &[super::HIT]), simulation, None))
    }
}

impl<F: Fn() -> HaulReader + Send + Sync + 'static> Randomiser for PlayedHauls<F> {
    type State = ();

    fn symbols(&self) -> Vec<String> {
        vec!["miss".into(), "hit".into()]
    }

    fn start(&self) -> Vec<(Weight, ())> {
        vec![(1.into(), ())]
    }

    fn step(&self, (): &()) -> Result<Vec<Outcome<()>>, Fault> {
        Err(Fault::Inexact("its deals are too many to list".into()))
    }

    fn dealer(&self) -> Option<Box<dyn Dealer + '_>> {
        Some(Box::new(SymbolDealer(self.hauls.new_game(), (self.new_reader)())))
    }
}

struct SymbolDealer<'a>(HaulDealer<'a>, HaulReader);

impl Dealer for SymbolDealer<'_> {
    fn deal(&mut self, dice: &mut Dice) -> Result<Symbol, Fault> {
        Ok(self.1(self.0.deal(dice)?))
    }
}
