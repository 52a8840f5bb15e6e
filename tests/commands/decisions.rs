//! Tables, MDPs and code with choices, with what `best` must say of each, in `decisions.txt`.

use crate::runner;

#[test]
fn the_best_play_is_found_or_the_fault_is_named() {
    runner::run_all(include_str!("decisions.txt"));
}

#[test]
fn the_advice_joins_runs_of_states() {
    let rung =
        |level: u32| format!("L{level},cheap,L{0},1,{1}\nL{level},safe,L{0},1,2\n", level + 1, 1 + level / 3 * 2);
    let table = String::from("from,action,to,chance,gold\n") + &String::from_iter((0..6).map(rung));
    let answer = crate::fed("best - --to L6 --cost gold", table.as_bytes());
    assert_eq!(answer.out.lines().next(), Some("Use cheap from L0 to L2, and safe from L3 on."), "{}", answer.err);
}
