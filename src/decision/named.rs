//! A decision process whose states and actions have names.

use super::Process;
use crate::chain::{NamedChain, StateNames};

#[derive(Clone, Debug)]
pub(crate) struct NamedProcess {
    pub process: Process,
    pub names: Vec<String>,
    pub labels: Vec<(String, Vec<usize>)>,
    /// The name of each choice. Those of one state all differ.
    pub actions: Vec<String>,
    pub notes: Vec<String>,
    /// How its file was read, in words that follow "Read as".
    pub reading: String,
}

impl NamedProcess {
    pub fn states(&self) -> StateNames<'_> {
        StateNames { names: &self.names, labels: &self.labels }
    }

    /// The chain in which each state takes its choice in `policy`.
    pub fn under(&self, policy: &[Option<usize>]) -> NamedChain {
        NamedChain {
            chain: self.process.choices.under(policy),
            prices: self.process.prices_under(policy),
            names: self.names.clone(),
            labels: self.labels.clone(),
            notes: Vec::new(),
            reading: None,
        }
    }
}
