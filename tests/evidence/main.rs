//! Checks of true and faulty logs, through the library.

use approx::assert_relative_eq;
use drought_odds::evidence::{Check, Checker, EvidenceError, Settings, Verdict, check};
use drought_odds::exact::Method;
use drought_odds::{Limits, catalogue};

fn dealt(spec: &str, count: usize, seed: u64) -> Vec<usize> {
    catalogue::model(spec).unwrap().deals(seed, &Limits::default()).take(count).map(Result::unwrap).collect()
}

fn checked(spec: &str, games: &[&[usize]], settings: &Settings, limits: &Limits) -> Check {
    let model = catalogue::model(spec).unwrap();
    let mut checker = Checker::new(&model, settings, limits).unwrap();
    for game in games {
        checker.deal(game);
        checker.end_game();
    }
    checker.finish().unwrap()
}

fn plainly(spec: &str, deals: &[usize]) -> Check {
    checked(spec, &[deals], &Settings::default(), &Limits::default())
}

#[test]
fn each_built_in_passes_its_own_deals() {
    for entry in catalogue::entries().iter().filter(|entry| !["tgm3", "63-bag"].contains(&entry.name)) {
        if catalogue::model(entry.name).is_ok() {
            let check = plainly(entry.name, &dealt(entry.name, 5_003, 1)[3..]);
            assert_eq!((check.verdict, check.method), (Verdict::Consistent, Method::Exact), "{}", entry.name);
        }
    }
}

#[test]
fn p_values_of_true_short_logs_are_spread_evenly() {
    for (spec, length) in [("nes", 60), ("7-bag", 100), ("prd(c=0.1)", 150)] {
        let p_values: Vec<f64> =
            (0..200).map(|seed| plainly(spec, &dealt(spec, length + 11, seed)[11..]).p_value).collect();
        let below = |alpha: f64| p_values.iter().filter(|&&p_value| p_value <= alpha).count();
        assert!(below(0.05) <= 19 && (75..=125).contains(&below(0.5)), "{spec}: {} and {}", below(0.05), below(0.5));
    }
}

#[test]
fn many_true_games_pass_where_few_states_begin_them() {
    let spec = "pity(base=0.01, hard=60)";
    let model = catalogue::model(spec).unwrap();
    let limits = Limits::default();
    for skips in [&[0][..], &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]] {
        let is_rejected = |log: &u64| {
            let game =
                |(seed, &skip)| Vec::from_iter(model.deals(seed, &limits).skip(skip).take(60).map(Result::unwrap));
            let games = Vec::from_iter((100 * log..100 * log + 100).zip(skips.iter().cycle()).map(game));
            let games = Vec::from_iter(games.iter().map(Vec::as_slice));
            checked(spec, &games, &Settings::default(), &limits).p_value <= 0.05
        };
        let rejected = (0..25).filter(is_rejected).count();
        assert!(rejected <= 3, "{rejected} of 25 that skip {skips:?}");
    }
}

#[test]
fn faults_of_each_kind_are_caught_and_named() {
    let cases = [
        ("pure", "pure(items='I*5 O*5 T*5 S*5 Z*5 J*5 L*7')", 5_000, "L came"),
        ("pure", "nes", 1_000, "twice in a row"),
        ("nes", "nes-biased", 40_000, " came "),
        ("tgm2", "tgm1", 2_000, "last four"),
        ("pure", "63-bag", 5_000, "long stretch"),
        ("genshin", "pity(base=0.006, soft=74, step=0.06, hard=90, featured=1/2)", 150_000, ""),
    ];
    for (model, truth, count, words) in cases {
        let check = plainly(model, &dealt(truth, count, 2));
        assert_eq!(check.verdict, Verdict::Rejected, "{truth} as {model}");
        assert!(check.strongest.as_ref().unwrap().contains(words), "{:?}", check.strongest);
    }
}

#[test]
fn standard_errors_come_from_the_chain() {
    let mut settings = Settings::default();
    settings.droughts = vec![8, 12];
    let scaled = |error: Option<f64>| error.unwrap() * (1e3f64 / 5e6).sqrt();
    let nes = checked("nes", &[&dealt("nes", 1_000, 3)], &settings, &Limits::default());
    assert_relative_eq!(scaled(nes.droughts[1].window.standard_error), 0.000_419_4, epsilon = 2e-7);
    let bag = checked("7-bag", &[&dealt("7-bag", 1_000, 3)], &settings, &Limits::default());
    assert_relative_eq!(scaled(bag.droughts[0].after.as_ref().unwrap().standard_error), 0.000_341_5, epsilon = 2e-7);
    assert_eq!((bag.rate.standard_error, bag.rate.z), (Some(0.0), None));
}

#[test]
fn a_log_may_begin_anywhere_unless_it_is_from_the_start() {
    let (mut settings, limits) = (Settings::default(), Limits::default());
    assert_eq!(checked("7-bag", &[&[0, 0, 1], &[1, 3, 2]], &settings, &limits).verdict, Verdict::Consistent);
    let joined = checked("7-bag", &[&[2], &[0, 0, 1, 1]], &settings, &limits).impossible.unwrap();
    assert_eq!((joined.position, joined.game, joined.position_in_game, joined.possible.len()), (5, 2, 4, 5));
    settings.from_start = true;
    assert_eq!(checked("7-bag", &[&[0, 0, 1]], &settings, &limits).impossible.unwrap().position, 2);
}

#[test]
fn a_model_too_large_to_follow_is_tested_by_simulation() {
    let mut limits = Limits::default();
    limits.states = 1_000;
    let against_63 = |deals: &[usize]| checked("63-bag", &[deals], &Settings::default(), &limits);
    let own = against_63(&dealt("63-bag", 2_000, 4));
    assert_eq!((own.verdict, own.method), (Verdict::Consistent, Method::Simulated));
    assert_eq!(against_63(&dealt("7-bag", 2_000, 4)).verdict, Verdict::Rejected);
    assert_eq!(against_63(&dealt("pure", 2_000, 4)).verdict, Verdict::Impossible);
}

#[test]
fn a_short_log_says_so_and_bad_input_is_an_error() {
    let model = catalogue::model("nes").unwrap();
    assert!(check(&model, "TISZ".chars()).unwrap().notes.iter().any(|note| note.contains("too short")));
    assert!(matches!(check(&model, "".chars()), Err(EvidenceError::Empty)));
    assert!(check(&model, "TIQ".chars()).unwrap_err().to_string().contains("'Q'"));
}
