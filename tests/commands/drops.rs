//! Drop tables as games write them, with what the command must say of each, in `drops.txt`.

use crate::runner;

#[test]
fn drop_tables_are_read_or_asked_about() {
    runner::run_all(include_str!("drops.txt"));
}
