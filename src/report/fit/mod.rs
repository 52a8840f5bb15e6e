//! What was estimated from a log.

mod chain;
mod parameter;

pub(crate) use chain::FittedChainPage;
pub(crate) use parameter::FittedParameterPage;
