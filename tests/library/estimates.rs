//! What is estimated from seeded logs, against the rules that dealt them.

use approx::assert_relative_eq;
use drought_odds::input::Memory;
use drought_odds::{Limits, catalogue};

use crate::asked;

fn log_of(spec: &str, deals: usize, seed: u64) -> Vec<String> {
    let model = catalogue::model(spec).unwrap();
    model.deals(seed, &Limits::default()).take(deals).map(|symbol| model.symbols()[symbol.unwrap()].clone()).collect()
}

fn files(log: &[String]) -> Memory {
    Memory::new().with("log.txt", log.join(" "))
}

#[test]
fn a_fitted_rate_has_the_binomial_profile() {
    let log = log_of("drop(p=1/7)", 500, 1);
    let hits = log.iter().filter(|deal| *deal == "hit").count() as f64;
    let fitted = asked(&files(&log), "fit", &["log.txt", "drop"], "vary=p=0..1");
    let [best, low, high] = ["approx", "low", "high"].map(|end| fitted["value"][end].as_f64().unwrap());
    let log_likelihood = |p: f64| hits * p.ln() + (500.0 - hits) * (1.0 - p).ln();
    assert_relative_eq!(best, hits / 500.0, max_relative = 1e-3);
    for end in [low, high] {
        assert_relative_eq!(log_likelihood(best) - log_likelihood(end), 1.9207, max_relative = 1e-3);
    }
}

#[test]
fn a_state_that_first_comes_late_in_a_long_log_is_counted() {
    for (early, late) in [("AB", "CA"), ("sun rain ", "hail sun")] {
        let fitted = asked(&Memory::new().with("log.txt", early.repeat(50_000) + late), "fit", &["log.txt"], "");
        assert_eq!(fitted["counts"].to_string(), "[[0,50000,0],[49999,0,1],[1,0,0]]");
    }
}

#[test]
fn the_order_of_a_dealer_is_found() {
    for (spec, order) in [("pure(items=3)", 0), ("nes(items=3)", 1), ("history(items=3,size=2,rolls=3)", 2)] {
        assert_eq!(asked(&files(&log_of(spec, 5_000, 2)), "fit", &["log.txt"], "order=0..3")["order"], order, "{spec}");
    }
}

#[test]
fn the_family_of_a_log_of_hits_is_identified() {
    for (spec, family) in [("drop(p=1/5)", "drop("), ("prd(c=0.06)", "prd("), ("pity(base=0.1,hard=12)", "pity(")] {
        let found = asked(&files(&log_of(spec, 3_000, 3)), "identify", &["log.txt"], "");
        assert!(found["ranking"][0]["model"].as_str().unwrap().starts_with(family), "{spec}: {found}");
    }
}

#[test]
fn a_near_relative_gives_a_log_away() {
    let files = files(&log_of("nes-rom", 1_000, 4));
    let verdict = |model| asked(&files, "check", &[model, "log.txt"], "")["verdict"].clone();
    assert_eq!([verdict("nes"), verdict("nes-rom")], ["rejected", "consistent"]);
}

#[test]
fn a_tally_is_judged_by_the_models_own_spread() {
    let verdict = |model, hits: u64, deals: u64| {
        let files = Memory::new().with("tally.csv", format!("deal,count\nhit,{hits}\nmiss,{}", deals - hits));
        asked(&files, "check", &[model, "tally.csv"], "")["verdict"].clone()
    };
    // Both have the rate 1/4. The pity's wait has a variance of about 3.6, and the plain drop's 12.
    for (hits, deals) in [(2_590, 10_000), (25_009_000, 100_000_000)] {
        assert_eq!(
            [verdict("drop(p=1/4)", hits, deals), verdict("prd(c=0.084744091852)", hits, deals)],
            ["consistent", "rejected"]
        );
    }
}
