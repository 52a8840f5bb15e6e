//! Large questions take routes of their own, which must agree with the plain ones.

use approx::assert_relative_eq;
use serde_json::{Value, json};

use crate::asked::{json, with_file};

fn approx(number: &Value) -> f64 {
    number["approx"].as_f64().unwrap()
}

#[test]
fn many_waits_together_are_each_what_it_is_alone() {
    for (model, within) in [("genshin", 420), ("7-bag", 43), ("tgm1", 40), ("drop(p=1/50)", 300)] {
        let together = json(&format!("odds {model} --hits 1..210 --within {within}"));
        for hits in [1, 2, 7] {
            let alone = json(&format!("odds {model} --hits {hits} --within {within}"));
            let alone = &alone["wait"][0];
            let among = &together["wait"][hits - 1];
            for figure in ["mean", "variance", "p50", "p90", "p99", "max"] {
                assert_eq!(among[figure], alone[figure], "{figure} of {hits} in {model}");
            }
            let [among, alone] = [among, alone].map(|wait| approx(&wait["chances"][0]["chance"]));
            assert_relative_eq!(among, alone, max_relative = 1e-9);
        }
    }
}

#[test]
fn a_few_waits_keep_their_fractions() {
    let answer = json("odds genshin --hits 1..7 --within 450");
    assert!(answer["wait"][6]["chances"][0]["chance"]["exact"].is_string());
}

#[test]
fn thousands_of_hits_are_copies_of_one_gap() {
    let answer = json("odds nes --hits 14000");
    let wait = &answer["wait"][0];
    assert_eq!([&wait["mean"]["exact"], &wait["variance"]["exact"]], ["293998/3", "12347998/27"]);
    assert_eq!([&wait["p50"], &wait["p90"], &wait["p99"]], [97997, 98867, 99581]);
}

#[test]
fn a_long_plan_has_its_chance() {
    let total = &json("plan genshin-5*70 genshin-weapon*50 --within 10000")["total"];
    assert_relative_eq!(approx(&total["chances"][0]["chance"]), 0.050911739892804786, epsilon = 1e-10);
    assert_eq!([&total["p50"], &total["p99"]], [10675, 11606]);
}

#[test]
fn a_plan_of_many_rare_drops_has_the_binomial_tail() {
    let total = &json("plan drop(p=1/500)*200 --within 50000")["total"];
    assert_relative_eq!(approx(&total["chances"][0]["chance"]), 8.452109385177e-19, epsilon = 0.0, max_relative = 1e-9);
}

#[test]
fn a_far_state_is_not_reached_within_a_few_steps() {
    let steps = (0..20_000).map(|state| format!("{state},{},1/2\n{state},{state},1/2\n", state + 1));
    let line = format!("from,to,chance\n{}20000,20000,1\n", steps.collect::<String>());
    let answer = with_file("chain FILE --from 0 --to 20000 --within 5 --json", "line.csv", &line).json();
    assert_eq!(answer["reach"]["time"]["chances"][0]["chance"], json!({"exact": "0", "approx": 0.0}));
}

#[test]
fn a_price_of_a_hundred_thousand_digits_is_answered() {
    let steps = "from,to,chance,gold\na,a,0.999,1e99999\na,a,0.0005,3\na,b,0.0005,1\nb,b,1,0";
    let out = with_file("chain FILE --to b --cost gold", "dear.csv", steps).out;
    assert!(out.contains("1.998e100002 on average") && out.contains("9 times in 10 within ≈4.6e100002"), "{out}");
}
