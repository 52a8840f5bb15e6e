//! What plans, values and costs share: running totals, and turning sums of chances into figures.

mod interval;
mod running;

pub(super) use interval::{Interval, Reckoned, first_reaching, first_where, moments_about};
pub(super) use running::RunningTotal;
