//! Plain randomisers that stand for hauls, as one question sees them.

use crate::exact::Fraction;
use crate::randomiser::{Dealer, Dice, Event, Fault, Model, Outcome, Randomiser, State, Symbol, Weight};

/// Independent deals: each symbol with its weight. If it is `Err`, the deals can't be told as symbols at all.
pub(super) struct Memoryless {
    pub symbols: Vec<String>,
    pub weights: Result<Vec<(Symbol, Fraction)>, Fault>,
}

impl Randomiser for Memoryless {
    type State = ();

    fn symbols(&self) -> Vec<String> {
        self.symbols.clone()
    }

    fn start(&self) -> Vec<(Weight, ())> {
        vec![(1.into(), ())]
    }

    fn step(&self, (): &()) -> Result<Vec<Outcome<()>>, Fault> {
        let possible = self.weights.as_ref().map_err(Clone::clone)?.iter().filter(|(_, weight)| !weight.is_zero());
        Ok(possible.map(|(symbol, weight)| Outcome::deal(Weight(weight.clone()), *symbol, ())).collect())
    }
}

/// Deals `new[s]` wherever the model deals `s`.
pub(super) struct Relabelled {
    pub model: Model,
    pub symbols: Vec<String>,
    pub new: Vec<Symbol>,
}

impl Randomiser for Relabelled {
    type State = State;

    fn symbols(&self) -> Vec<String> {
        self.symbols.clone()
    }

    fn start(&self) -> Vec<(Weight, State)> {
        self.model.rules.start()
    }

    fn step(&self, state: &State) -> Result<Vec<Outcome<State>>, Fault> {
        let mut outcomes = self.model.rules.step(state)?;
        for outcome in &mut outcomes {
            if let Event::Deal(symbol, _) = &mut outcome.event {
                *symbol = self.new[*symbol];
            }
        }
        Ok(outcomes)
    }

    fn dealer(&self) -> Option<Box<dyn Dealer + '_>> {
        Some(Box::new(RelabelledDealer { game: self.model.rules.dealer()?, new: &self.new }))
    }

    fn why_large(&self) -> Option<String> {
        self.model.rules.why_large()
    }
}

struct RelabelledDealer<'a> {
    game: Box<dyn Dealer + 'a>,
    new: &'a [Symbol],
}

impl Dealer for RelabelledDealer<'_> {
    fn deal(&mut self, dice: &mut Dice) -> Result<Symbol, Fault> {
        Ok(self.new[self.game.deal(dice)?])
    }
}
