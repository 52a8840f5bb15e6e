//! Small programs with what the command must say of them, in `cases/`.

use crate::runner::run_all;

#[test]
fn programs_in_many_styles_are_read() {
    run_all(include_str!("cases/styles.txt"));
}

#[test]
fn no_shortcut_falls_into_a_trap() {
    run_all(include_str!("cases/traps.txt"));
}

#[test]
fn whole_games_have_their_outcomes() {
    run_all(include_str!("cases/outcomes.txt"));
}

#[test]
fn nothing_is_guessed() {
    run_all(include_str!("cases/soundness.txt"));
}

#[test]
fn real_games_are_read_as_they_are() {
    run_all(include_str!("cases/games.txt"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    run_all(include_str!("cases/refusals.txt"));
}
