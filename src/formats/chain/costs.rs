//! What steps cost. As in PRISM and Storm, a state's reward is paid on each step from it, and adds to the step's own.

use dashu_int::UBig;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::draft::DraftStep;
use crate::chain::{Chain, Labelled, Prices, Step};
use crate::exact::{DenseVector, Fraction};
use crate::formats::ReadError;

/// Reads a number, or a formula whose letters have values. The error is the cause, in words.
pub type ValueOf<'a> = &'a dyn Fn(&str) -> Result<Fraction, String>;

/// The costs that a reader has found.
#[derive(Default)]
pub struct DraftCosts {
    pub of_states: FxHashMap<usize, Fraction>,
    /// Every way between two states, with its weight and its price as they are written.
    pub of_steps: Vec<DraftStep<[String; 2]>>,
    /// Where the prices are, in words that go before a fault.
    pub place: String,
}

impl DraftCosts {
    pub fn finish(&self, chain: &Chain, value_of: ValueOf) -> Result<Prices, ReadError> {
        let mut ways = FxHashMap::<_, Vec<(Fraction, Fraction)>>::default();
        for DraftStep { from, to, line, value: [weight, price] } in &self.of_steps {
            let value = |text| value_of(text).map_err(|cause| ReadError::at(*line as usize, cause).about(&self.place));
            let (weight, price) = (value(weight)?, value(price)?);
            if weight > Fraction::ZERO {
                ways.entry((*from as usize, *to as usize)).or_default().push((weight, price));
            }
        }
        let (mut prices, mut rows) = (IndexSet::<_, FxBuildHasher>::default(), Vec::new());
        let unlisted = vec![(Fraction::ONE, Fraction::ZERO)];
        for state in 0..chain.len() {
            let own = self.of_states.get(&state).cloned().unwrap_or_default();
            // A row whose steps each have one price keeps its weights, which spares a large file its fractions.
            let plain = |(next, weight): (usize, &UBig)| match &ways.get(&(state, next)).unwrap_or(&unlisted)[..] {
                [(_, price)] => Some((if price.is_zero() { own.clone() } else { price + &own }, next, weight.clone())),
                _ => None,
            };
            if let Some(steps) = chain.steps(state).map(plain).collect::<Option<Vec<_>>>() {
                let step = |(price, next, weight)| (Step { kind: prices.insert_full(price).0, next }, weight);
                rows.push(steps.into_iter().map(step).collect());
                continue;
            }
            let (mut steps, mut chances) = (Vec::new(), Vec::new());
            for (next, chance) in chain.chances(state) {
                let ways = ways.get(&(state, next)).unwrap_or(&unlisted);
                let total = ways.iter().fold(Fraction::ZERO, |total, (weight, _)| total + weight);
                for (weight, price) in ways {
                    steps.push(Step { kind: prices.insert_full(price + &own).0, next });
                    chances.push(&chance * weight / &total);
                }
            }
            rows.push(steps.into_iter().zip(DenseVector::from_fractions(&chances).numerators).collect());
        }
        Ok(Prices { steps: Labelled::new(rows), prices: prices.into_iter().collect() })
    }
}
