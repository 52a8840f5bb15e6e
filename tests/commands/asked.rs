//! An answer is to the question that was asked, and claims no more than it knows.

use approx::assert_relative_eq;
use serde_json::Value;

use crate::{Run, fed, run};

pub(crate) fn json(line: &str) -> Value {
    run(&format!("{line} --json")).json()
}

#[track_caller]
fn assert_refused(line: &str, words: &str) {
    let Run { status, err, .. } = run(line);
    assert!(status == 2 && err.contains(words), "{line} gave {status}: {err}");
}

/// Runs `line` with `FILE` standing for a file of this name and content.
pub(crate) fn with_file(line: &str, name: &str, content: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    run(&line.replace("FILE", folder.path().join(name).to_str().unwrap()))
}

#[test]
fn copies_are_collected_and_refused_where_they_mean_nothing() {
    assert_eq!(json("odds pure(items=\"a~b\") --collect a,b*2")["collect"]["mean"]["exact"], "9/2");
    assert_eq!(json("odds nes --collect I,I")["collect"]["mean"]["exact"], "40/3");
    let formula = json("formula drop --in p --collect hit*2");
    assert_eq!(formula["collect"]["mean"]["python"], "2/p");
    assert_refused("odds 7-bag -t I*3", "more than once");
    assert_refused("odds 7-bag --value I*3=2", "more than once");
}

#[test]
fn a_race_is_told_from_one_long_pattern() {
    let coin = "odds pure(items=\"H~T\")";
    assert_refused(&format!("{coin} --pattern HTH,HHT"), "--pattern HTH and --pattern HHT");
    assert_refused(&format!("{coin} --pattern HTH~HHT"), "--pattern H,T,H,H,H,T");
    assert_refused("odds drop(p=1/2) --pattern hit~miss,miss~hit", "race");
    assert_eq!(json(&format!("{coin} --pattern H*2,T"))["pattern"]["mean"]["exact"], "8");
    let race = format!("{coin} --pattern HTH --pattern HHT");
    assert_eq!([0, 1].map(|own| json(&race)["race"]["first"][own]["exact"].clone()), ["1/3", "2/3"]);
    assert!(run(&format!("{race} --csv")).out.contains("first(2),0.6666666666666666,2/3"));
    assert!(run(&format!("{race} --explain")).out.contains("H H T first = v·R(2) = 2/3"));
    let simulated = json("odds 7-bag --pattern II --pattern IO --max-states 2 --deals 1e6");
    let first = &simulated["race"]["first"][0];
    assert!((first["low"].as_f64().unwrap()..first["high"].as_f64().unwrap()).contains(&(1.0 / 9.0)), "{first}");
}

#[test]
fn a_banner_that_comes_again_carries_on() {
    let mean = |steps: &str| json(&format!("plan {steps}"))["total"]["mean"]["approx"].as_f64().unwrap();
    let together = mean("genshin-5*3");
    assert_relative_eq!(together, 272.55, epsilon = 0.01);
    assert_relative_eq!(mean("genshin-5 genshin-5 genshin-5"), together);
    assert_relative_eq!(
        mean("genshin-5 genshin-weapon genshin-5*2"),
        together + mean("genshin-weapon"),
        epsilon = 1e-9
    );
    assert_relative_eq!(mean("genshin-5(pity=60) genshin-5"), mean("genshin-5(pity=60)*2"));
    assert_relative_eq!(
        mean("genshin-5 genshin-5(pity=60)"),
        mean("genshin-5") + mean("genshin-5(pity=60)"),
        epsilon = 1e-9
    );
    assert_relative_eq!(mean("drop(p=1/9) drop(p=1/9) --spark 4"), mean("drop(p=1/9)*2 --spark 4"));
    assert_refused("plan drop(p=1/9) drop(p=1/9) --spark 4,5", "carries on");
}

#[test]
fn tuning_finds_a_solution_near_zero_and_owns_up_to_a_jump() {
    let tuned = json("tune prd --vary c=0..1 --goal rate=2%");
    assert_relative_eq!(tuned["value"]["approx"].as_f64().unwrap(), 0.000_620_087_616_435_6, max_relative = 1e-9);
    assert!(run("tune drop --vary p=0.1..0.9 --goal p99=10.5").out.contains("No value meets"));
    assert_refused("tune prd --vary c=0..1 --goal rate=2% --max-states 500", "can't be found there");
}

#[test]
fn a_claimed_rate_gets_the_exact_tail_of_its_count() {
    let p_value = |line: &str| json(&format!("check {line}"))["p_value"].as_f64().unwrap();
    for hits in [1, 9] {
        assert_relative_eq!(
            p_value(&format!("drop(p=1/2) --claim rate={hits}/10 --deals 10")),
            22.0 / 1024.0,
            epsilon = 1e-12
        );
    }
    // No miss is followed by another, so three hits in three deals is likeliest from a late moment: 2/3 · 1/4.
    assert_relative_eq!(p_value("pity(base=1/2,hard=2) --claim rate=3/3 --deals 3"), 1.0 / 3.0, epsilon = 1e-12);
}

#[test]
fn a_quantile_beyond_the_sample_has_no_upper_end() {
    let asked = "pure --collect --sure 99.99 --max-states 0 --deals 6400";
    assert_eq!(json(&format!("odds {asked}"))["collect"]["sure"][0]["intervals"]["deals"]["high"], Value::Null);
    assert_eq!(run(&format!("compare {asked} --require collect.p99.99<=1000")).status, 1);
}

#[test]
fn a_dealer_that_is_still_changing_has_no_long_run() {
    let rising = "import random\nn = 0\ndef deal():\n    global n\n    n += 1\n    return 'I' if random.random() < min(0.5, 0.05 + n / 1e5) else 'O'";
    let refused = with_file("odds FILE --deals 200000", "rising.py", rising);
    assert!(refused.status == 2 && refused.err.contains("has not settled"), "{}", refused.err);
    let in_a_game = with_file("odds FILE --deals 200000 --game 10 --json", "rising.py", rising).json();
    assert_eq!([&in_a_game["rate"]["low"], &in_a_game["rate"]["high"]], [0.0, 1.0]);
    assert_relative_eq!(in_a_game["hits"][0]["chance"]["approx"].as_f64().unwrap(), 0.4, epsilon = 0.05);
}

#[test]
fn rows_compete_on_the_figures_that_are_shown() {
    let unbeaten =
        |line: &str| Vec::from_iter(json(line)["rows"].as_array().unwrap().iter().map(|row| row["unbeaten"] == true));
    let sweep = "sweep drop --vary p=0.2,0.1,0.3 --value hit=5";
    assert_eq!(unbeaten(sweep), [false, true, false]);
    assert_eq!(unbeaten(&format!("{sweep} --show +value")), [false, false, true]);
    assert_eq!(unbeaten("sweep drop --vary p=0.2,0.1,0.3 --value hit=-5 --show value"), [false, false, true]);
    assert_eq!(unbeaten("compare pure nes 7-bag 14-bag --show p99,+entropy"), [true; 4]);
    let rows = json("compare Flat=pure Bag=7-bag --show entropy")["rows"].clone();
    assert_eq!([&rows[0]["name"], &rows[1]["name"]], ["Flat", "Bag"]);
    assert_relative_eq!(rows[0]["entropy"]["approx"].as_f64().unwrap(), 7f64.log2(), epsilon = 1e-12);
    assert_relative_eq!(rows[1]["entropy"]["approx"].as_f64().unwrap(), 5040f64.log2() / 7.0, epsilon = 1e-12);
}

#[test]
fn brackets_set_a_modules_constants() {
    let dealer = "import random\nSIDES = 6\ndef roll(least=1):\n    return random.randint(least, SIDES)";
    let answer = with_file("odds FILE:roll(least=2,SIDES=4) -t 2 --json", "die.py", dealer).json();
    assert_eq!(answer["rate"]["exact"], "1/3");
}

#[test]
fn short_true_games_are_set_against_games_of_their_length() {
    for (model, length) in [("nes", 20), ("genshin", 100)] {
        let deals = run(&format!("simulate {model} -n {} --seed 5", 200 * length)).out;
        let games = Vec::from_iter(Vec::from_iter(deals.lines()).chunks(length).map(|game| game.join(" ")));
        let check = fed(&format!("check {model} - --group line --json"), games.join("\n").as_bytes()).json();
        let droughts = check["drought"].as_array().unwrap().iter().flat_map(|row| [&row["after"], &row["window"]]);
        for figure in droughts.chain([&check["rate"], &check["mean"]]) {
            assert!(figure["z"].as_f64().is_none_or(|z| z.abs() < 3.5), "{model}: {figure}");
        }
    }
}

#[test]
fn a_spread_past_a_doubles_range_is_still_given() {
    let steps = "from,to,chance,gold\na,a,1/2,1e155\na,b,1/2,1\nb,b,1,0";
    assert!(with_file("chain FILE --to b --cost gold", "f.csv", steps).out.contains("deviation of 1.41421e155"));
}

#[test]
fn guaranteed_means_the_same_as_a_flag_and_as_a_parameter() {
    for banner in ["genshin", "genshin-5"] {
        let wait = |line: String| json(&format!("odds {line} --hits 3"))["wait"][0]["mean"]["approx"].as_f64().unwrap();
        assert_relative_eq!(
            wait(format!("{banner} --pity 60 --guaranteed")),
            wait(format!("{banner}(pity=60,guaranteed=true)"))
        );
    }
}

#[test]
fn a_setting_with_no_effect_is_an_error() {
    for (line, words) in [
        ("odds drop(p=1/100) --spark 10 --value hit=1 --game 100", "--spark"),
        ("odds nes --transpose", "--transpose"),
        ("plan nes*2 --watch found", "--watch"),
        ("odds drop --set p=0.1 --set P=0.2", "twice"),
        ("sweep drop --vary p=0.1,0.2 --set p=0.3", "--set"),
        ("tune drop --vary p=0.01..1 --goal wait=30 --hits 3", "--hits 3"),
        ("check nes --claim rate=0.14 --column piece", "--column"),
        ("compare nes --show p99 -k 5", "-k 5"),
    ] {
        assert_refused(line, words);
    }
}

#[test]
fn an_export_replaces_both_of_its_files_or_neither() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bag.tra");
    std::fs::write(&path, "old").unwrap();
    std::fs::create_dir(folder.path().join("bag.lab")).unwrap();
    assert_refused(&format!("export 7-bag -o {}", path.display()), "bag.lab");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
    // The model's fault would be found first if the work came first.
    assert_refused(&format!("odds no-such-model --plot {}/no/p.svg", folder.path().display()), "folder doesn't exist");
}

#[test]
fn names_that_differ_in_case_are_two_symbols_everywhere() {
    let model = "pure(items=\"Sword~sword*3\")";
    assert_eq!(json(&format!("odds {model} --symbols sword=blade -t blade"))["rate"]["exact"], "3/4");
    assert!(fed(&format!("check {model} -"), b"Sword sword SWORD").err.contains("'SWORD' is not one of the symbols"));
    let ranked =
        fed(&format!("identify - pure(items=\"sword~axe\") {model} --json"), b"sword sword Sword sword").json();
    let of_two =
        ranked["ranking"].as_array().unwrap().iter().find(|row| row["model"].as_str().unwrap().contains("Sword"));
    assert_relative_eq!(of_two.unwrap()["log_likelihood"].as_f64().unwrap(), (27.0f64 / 256.0).ln(), epsilon = 1e-9);
}

#[test]
fn an_output_never_replaces_a_module_that_the_dealer_imports() {
    let folder = tempfile::tempdir().unwrap();
    let [dealer, helper] = ["game.py", "helper.py"].map(|name| folder.path().join(name));
    std::fs::write(&dealer, "import random\nfrom helper import SIDES\ndef roll():\n    return random.randrange(SIDES)")
        .unwrap();
    std::fs::write(&helper, "SIDES = 3").unwrap();
    assert_refused(&format!("export {} --format csv -o {}", dealer.display(), helper.display()), "overwrite");
    assert_eq!(std::fs::read_to_string(helper).unwrap(), "SIDES = 3");
}

#[test]
fn a_plan_knows_its_models_by_what_they_are() {
    let mean = |steps: &str| json(&format!("plan {steps}"))["total"]["mean"]["approx"].as_f64().unwrap();
    assert_relative_eq!(mean("genshin-5(radiance=2) genshin-5(radiance=1)*2"), 280.338, epsilon = 1e-3);
    let bag = "examples/python/seven_bag.py:Bag.next";
    assert_relative_eq!(mean(&format!("{bag} ./{bag}")), 11.0);
    assert_refused("compare drop(p=0.1) drop(p=0.3) --set p=0.5", "override");
}

#[test]
fn a_strict_goal_is_met_strictly_and_solutions_are_found_beside_values_that_fail() {
    for (line, setting) in [
        ("history --vary rolls=1..8 --goal p99<17", "5"),
        ("pity(base=0.02) --vary hard=10..200 --goal max<50", "50"),
        ("pity(base=0.02) --vary hard=10..20 --goal max>14", "16"),
        ("pity(base=0.02) --vary hard=10..200 --goal wait<=3 --pity 50", "53"),
        ("marbles --set hits=10 --vary size=1..200 --goal rate=10/11", "11"),
        ("pure --vary items=2.0..8 --goal rate=1/4", "4"),
        ("pure --vary items=2..8 --goal entropy>=2", "4"),
    ] {
        let tuned = json(&format!("tune {line}"));
        assert!(tuned["setting"] == setting && tuned["met"] == true, "{line}: {tuned}");
    }
    assert_eq!(run("tune drop --vary p=0..1 --goal rate>1").status, 1);
}

#[test]
fn a_claim_over_few_games_forgives_none_of_them() {
    let check = |line: &str| json(&format!("check {line}"));
    assert_eq!(check("7-bag --claim start(7)=0.1000 --trials 10")["verdict"], "impossible");
    assert_eq!(check("pure --claim wait.p99=1000 --trials 20")["verdict"], "rejected");
    assert_relative_eq!(
        check("drop(p=1/2) --claim start(1)=1.0000 --trials 10")["p_value"].as_f64().unwrap(),
        2.0 / 1024.0,
        epsilon = 1e-12
    );
}

#[test]
fn figures_that_need_no_target_are_shown_without_one() {
    let die = "import random\ndef roll():\n    return random.randrange(4)";
    assert_eq!(
        with_file("compare FILE --show entropy --json", "die.py", die).json()["rows"][0]["entropy"]["exact"],
        "2"
    );
}

#[test]
fn a_value_that_is_too_costly_to_try_is_not_said_to_be_wrong() {
    // The last log fits no value that can be tried, and the nearest is far from those that can't.
    for (dealer, range) in [("size=5,rolls=4", "1..6"), ("size=5,rolls=4", "1,2,3,4,5"), ("size=1,rolls=2", "1..6")] {
        let log = run(&format!("simulate history({dealer}) --deals 3000 --seed 1")).out;
        let line = format!("fit FILE history(rolls=4) --max-states 3000 --vary size={range}");
        let Run { status, err, .. } = with_file(&line, "log.txt", &log);
        assert!(status == 2 && err.contains("may be near 5"), "{line} gave {status}: {err}");
    }
}
