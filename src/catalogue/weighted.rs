//! Independent deals with weights of any size, as a loot table has them.

use indexmap::IndexMap;

use crate::exact::Fraction;

use crate::randomiser::{Fault, Model, Outcome, Randomiser, Symbol, Symmetry, Weight};

pub(super) struct Weighted(IndexMap<String, Fraction>);

impl Weighted {
    /// No weight may be negative, and one must be positive. The target is the first of the rarest symbols.
    pub fn model(weights: IndexMap<String, Fraction>) -> Model {
        let rules = Self(weights);
        let rarest = rules.present().min_by_key(|(_, weight)| *weight).map(|(symbol, _)| symbol);
        let mut model = Model::new("", rules);
        model.about.is_proved = true;
        if model.about.target.is_empty() {
            model.about.target.extend(rarest);
        }
        model
    }

    fn present(&self) -> impl Iterator<Item = (Symbol, &Fraction)> {
        self.0.values().enumerate().filter(|(_, weight)| !weight.is_zero())
    }
}

impl Randomiser for Weighted {
    type State = ();

    fn symbols(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn start(&self) -> Vec<(Weight, ())> {
        vec![(1.into(), ())]
    }

    fn step(&self, (): &()) -> Result<Vec<Outcome<()>>, Fault> {
        Ok(self.present().map(|(symbol, weight)| Outcome::deal(Weight(weight.clone()), symbol, ())).collect())
    }

    fn symmetry(&self) -> Option<&dyn Symmetry<()>> {
        Some(self)
    }
}

impl Symmetry<()> for Weighted {
    fn groups(&self) -> Vec<Vec<Symbol>> {
        let mut groups: IndexMap<&Fraction, Vec<Symbol>> = IndexMap::new();
        for (symbol, weight) in self.present() {
            groups.entry(weight).or_default().push(symbol);
        }
        groups.into_values().collect()
    }

    fn role(&self, (): &(), _: Symbol) -> u64 {
        0
    }

    fn rename(&self, (): &(), _: &[Symbol]) {}
}
