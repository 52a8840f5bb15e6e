//! Tables, MDPs and code with choices, with what `best` must say of each, in `decisions.txt`.

use crate::runner;

#[test]
fn the_best_play_is_found_or_the_fault_is_named() {
    runner::run_all(include_str!("decisions.txt"));
}
