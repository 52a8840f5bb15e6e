//! Loot tables, costs and their refusals, with their files in memory.

use std::collections::BTreeMap;

use drought_odds::input::Memory;
use drought_odds::odds::Question;
use drought_odds::randomiser::Dice;
use drought_odds::request::*;
use drought_odds::{BigRational as Ratio, Limits};
use num_traits::Zero;
use serde_json::{Value, json};

fn answer(command: impl Into<Command>, files: &Memory) -> Result<Value, String> {
    let report = run(&Request::new(command), files, &Limits::default());
    report.map(|report| json!(report)).map_err(|error| error.to_string())
}

fn gold(table: &str) -> Result<Value, String> {
    let mut request = OddsRequest::new("loot.csv");
    request.question = Question::new().value("gold");
    answer(request, &Memory::new().with("loot.csv", table)).map(|json| json["value"]["mean"]["exact"].clone())
}

fn cost(files: &Memory, source: &str, to: &str, cost: &str, budget: i64) -> Result<Value, String> {
    let mut request = ChainRequest::new(source);
    (request.to, request.cost, request.budgets) = (Some(to.into()), Some(cost.into()), vec![budget.into()]);
    answer(request, files).map(|json| json["reach"]["cost"].clone())
}

#[test]
fn a_loot_table_reads_alike_however_it_is_saved() {
    for table in [
        "item,weight,gold\nrock,1.5,-2\ngem,0.5,1000",
        "Goblin drops\n\nName;Tier;Drop rate;Gold\nrock;low;75%;-2\ngem;top;25%;1.000,0\nTotal;;100%;",
        ",gold,item,weight,chance\n0,-2,rock,3,0.75\n1,1000,gem,1,0.25",
    ] {
        assert_eq!(gold(table), Ok(json!("497/2")), "{table}");
    }
}

#[test]
fn a_bad_loot_table_names_its_line() {
    for (rows, cause) in [
        ("rock,-1,0", "line 3: the weight of 'rock': '-1' is negative"),
        ("rock,,0", "line 3: the weight of 'rock': it is missing"),
        ("gem,2,0", "line 3: 'gold' is not the same for 'gem' as on line 2"),
        ("rock,2,lots", "line 3: in the column 'gold', 'lots' is not a number"),
    ] {
        let error = gold(&format!("item,weight,gold\ngem,1,5\n{rows}")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(gold("item,weight,silver\ngem,1,5").unwrap_err().ends_with("values are silver"));
    assert!(
        gold("item,chance,gold\ngem,105%,5\nrock,20%,1")
            .unwrap_err()
            .contains("line 2: the chance of 'gem': it is more")
    );
}

#[test]
fn a_bad_plan_says_which_step() {
    for (step, cause) in [
        ("drop(p=0)", "step 2, drop(p=0): it can never finish"),
        ("genshin-5(pity=90)", "attempt 90 always succeeds"),
        ("arknights-limited(guaranteed=true)", "this banner has no guarantee"),
        ("nes*2.5", "whole number"),
    ] {
        let error = answer(PlanRequest::new(["nes", step]), &Memory::new()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_format_of_costs_gives_the_same() {
    let drn = "@type: DTMC\n@parameters\n\n@reward_models\ntime fee\n@nr_states\n2\n@model\n\
               state 0 [1, 2] init\naction 0 [0, 3]\n0 : 1/2\n1 : 1/2\nstate 1 [1, 9]\naction 0 [0, 0]\n1 : 1\n";
    let (tra, srew) =
        ("2 3\n0 0 0.5\n0 1 0.5\n1 1 1\n", "# Reward structure \"fee\"\n# State rewards\n2 2\n0 2\n1 9\n");
    let trew = "# Reward structure \"fee\"\n# Transition rewards\n2 2\n0 0 3\n0 1 3\n";
    let files = Memory::new()
        .with("a.csv", "from,to,chance,fee\n0,0,1/2,5\n0,1,1/2,5\n1,1,1,9")
        .with("a.drn", drn)
        .with("a.tra", tra)
        .with("a.srew", srew)
        .with("a.trew", trew)
        .with("b.pexp", format!("# Transitions (DTMC)\n{tra}\n{srew}\n{trew}"));
    for (source, name) in
        [("a.csv", "fee"), ("a.drn", "fee"), ("a.tra", "fee"), ("a.tra", "a.srew,a.trew"), ("b.pexp", "fee")]
    {
        let found = cost(&files, source, "1", name, 10).unwrap();
        let figures = ["/mean", "/variance", "/p50", "/budget/0/chance"]
            .map(|place| found.pointer(place).unwrap()["exact"].clone());
        assert_eq!(figures, ["10", "50", "5", "3/4"].map(Value::from), "{source}");
        assert!(cost(&files, source, "1", "toll", 0).unwrap_err().contains("fee"));
    }
}

#[test]
fn rewards_are_read_as_prism_and_storm_write_them() {
    let (tra, srew) =
        ("3 5\n0 0.5:0 0.5:1\n1 0.25:0 0.75:2\n2 1:2\n", "# Reward structure \"r\"\n# State rewards\n3 1\n1 2\n");
    let trew = "3 3\n0 1:0 3:1\n1 5:2\n2\n";
    let combined =
        format!("# Transitions (DTMC)\n{tra}\n{srew}\n# Reward structure: \"r\"\n# Transition rewards\n{trew}");
    let drn = "@type: DTMC\n@parameters\n\n@reward_models\n r \n@nr_states\n3\n@model\nstate 0 [7, 0]\naction 0 [0, 2]\n0 : 1/2\n\
               1 : 1/2\nstate 1 [7, 2]\naction 0 [0, 15/4]\n0 : 1/4\n2 : 3/4\nstate 2 [0, 0]\naction 0 [0, 0]\n2 : 1\n";
    let files = Memory::new().with("a.tra", tra).with("a.srew", srew).with("a.trew", trew).with("c.drn", drn);
    let files = files.with("b.pexp", combined).with("b.srew", srew);
    for (source, name) in [("a.tra", "r"), ("a.tra", "a.srew,a.trew"), ("b.pexp", "r"), ("c.drn", "r")] {
        assert_eq!(cost(&files, source, "2", name, 0).unwrap()["mean"]["exact"], "13", "{source}");
    }
    let clash = files.with("b.srew", srew.replace("1 2", "1 3"));
    assert!(cost(&clash, "b.pexp", "2", "r", 0).unwrap_err().contains("other rewards"));
}

#[test]
fn costs_match_following_every_run() {
    const STATES: usize = 4;
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        // Each state has three equally likely rows. The first leads on, the last state is the goal, and many are free.
        let mut row = |state: usize, way| {
            (state, if way == 0 { state + 1 } else { dice.below(STATES + 1) }, dice.below(3) as i64 * 2)
        };
        let rows: Vec<(usize, usize, i64)> = (0..3 * STATES).map(|place| row(place / 3, place % 3)).collect();
        let listed: String = rows.iter().map(|(from, to, fee)| format!("{from},{to},1/3,{fee}\n")).collect();
        let files = Memory::new().with("a.csv", format!("from,to,chance,fee\n{listed}{STATES},{STATES},1,0"));
        let found = cost(&files, "a.csv", &STATES.to_string(), "fee", 7).unwrap();
        let (mut mass, mut paid) = (BTreeMap::from([((0, 0), 1.0)]), BTreeMap::<i64, f64>::new());
        while let Some(((total, state), share)) = mass.pop_first() {
            if state == STATES {
                *paid.entry(total).or_default() += share;
            } else if share > 1e-17 {
                for (_, to, fee) in &rows[3 * state..][..3] {
                    *mass.entry((total + fee, *to)).or_default() += share / 3.0;
                }
            }
        }
        let moment = |power| paid.iter().map(|(total, share)| (*total as f64).powi(power) * share).sum::<f64>();
        let within = |budget: i64| paid.range(..=budget).map(|(_, share)| share).sum::<f64>();
        let approx = |place| found.pointer(place).unwrap()["approx"].as_f64().unwrap();
        for (place, truth) in
            [("/mean", moment(1)), ("/variance", moment(2) - moment(1).powi(2)), ("/budget/0/chance", within(7))]
        {
            assert!((approx(place) - truth).abs() <= 1e-6 * (1.0 + truth), "{seed} {place}");
        }
        let p90 = approx("/p90") as i64;
        assert!(within(p90) >= 0.9 && within(p90 - 1) < 0.9, "{seed}");
    }
}

#[test]
fn costs_in_the_billions_are_bracketed_and_endless_ones_are_infinite() {
    let ladder = |fees: [i64; 4]| {
        let [a, b, c, d] = fees;
        let rows =
            format!("from,to,chance,fee\nA,A,0.6,{a}\nA,B,0.4,{b}\nB,A,0.7,{c}\nB,B,0.29,{d}\nB,C,0.01,{d}\nC,C,1,0");
        cost(&Memory::new().with("a.csv", rows), "a.csv", "C", "fee", 0).unwrap()
    };
    // Prices a few coins above whole billions give quantiles just above those of the billions alone.
    let (round, rough) = (ladder([1, 2, 3, 5]), ladder([1_000_000_007, 2_000_000_011, 3_000_000_019, 5_000_000_003]));
    assert!(!rough["variance"]["exact"].as_str().unwrap().parse::<Ratio>().unwrap().is_zero());
    let (truth, found) = (1e9 * round["p99"]["approx"].as_f64().unwrap(), rough["p99"]["approx"].as_f64().unwrap());
    let error = rough["p99"]["error"].as_f64().unwrap();
    assert!((found - truth).abs() <= error && error < truth / 1000.0, "{rough}");

    let files = Memory::new().with("a.csv", "from,to,chance,fee\nA,B,0.6,4\nA,C,0.4,1\nB,B,1,0\nC,C,1,0");
    let risky = cost(&files, "a.csv", "B", "fee", 99).unwrap();
    assert_eq!([&risky["mean"], &risky["p50"]["exact"], &risky["p90"]], [&Value::Null, &json!("4"), &Value::Null]);
    assert_eq!(risky["budget"][0]["chance"]["exact"], "3/5");
}
