//! A chain whose states have names and labels.

use super::{Chain, Labelled, StateNames};
use crate::exact::Fraction;

/// A chain as a file or a model gives it.
#[derive(Clone, Debug)]
pub struct NamedChain {
    pub(crate) chain: Chain,
    /// All different.
    pub(crate) names: Vec<String>,
    /// Named sets of states, each in increasing order.
    pub(crate) labels: Vec<(String, Vec<usize>)>,
    pub(crate) notes: Vec<String>,
    /// What the steps cost, if that was asked for in reading it.
    pub(crate) prices: Option<Prices>,
    pub(crate) reading: Option<String>,
}

/// A chain's steps, each showing the place of its price.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prices {
    pub steps: Labelled,
    pub prices: Vec<Fraction>,
}

impl NamedChain {
    pub(crate) const START_LABEL: &str = super::state_names::START_LABEL;

    /// The chain itself.
    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// Each state's name, or its number if the file has no names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The states that carry `label`, in increasing order.
    pub fn labelled(&self, label: &str) -> Option<&[usize]> {
        self.states().labelled(label)
    }

    /// The first state labelled `init`, else the first state.
    pub fn start(&self) -> usize {
        self.states().starts()[0]
    }

    /// What was assumed or repaired in reading it. Show these with any answer.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How its file was read, as a sentence. `None` for a model's chain.
    pub fn read_as(&self) -> Option<String> {
        self.reading.as_ref().map(|reading| format!("Read as {reading}."))
    }

    pub(crate) fn states(&self) -> StateNames<'_> {
        StateNames { names: &self.names, labels: &self.labels }
    }
}
