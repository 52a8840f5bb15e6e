//! Fits, tallies, waits and forecasts, with what the command must say of each, in `estimates.txt`.

use crate::runner;

#[test]
fn data_is_read_or_asked_about() {
    runner::run_all(include_str!("estimates.txt"));
}
