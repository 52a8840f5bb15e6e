//! The forms that results take.

use serde_json::{Value, json};

use crate::run;

#[test]
fn numbers_say_what_they_are() {
    let answer = run("odds NES -k 1,1000000 --json").json();
    assert_eq!(answer["drought"][0]["after"]["exact"], "27/28");
    assert!(run("odds nes -k 1 --json").out.contains("\"approx\": 0.9642857142857143\n"));
    let far = &answer["drought"][1]["after"];
    assert!(far["exact"].is_null() && far["log10"].as_f64().unwrap().floor() == -76091.0);
    assert_eq!(answer["closed_form"]["after"]["denominator"], json!(["1", "-47/56"]));
    assert_eq!(answer["gap"].get("max"), Some(&Value::Null));

    let simulated = run("odds tgm3 --deals 1e5 --json").json();
    assert!(
        simulated["method"] == "simulated"
            && simulated["closed_form"].is_null()
            && simulated["gap"].get("max").is_none()
    );
    assert!(
        simulated["rate"]["low"].as_f64() < simulated["rate"]["high"].as_f64() && simulated["gap"]["max_seen"].is_u64()
    );
}

#[test]
fn a_very_long_fraction_needs_exact() {
    let after = |flags: &str| run(&format!("odds nes -k 6000 --json{flags}")).json()["drought"][0]["after"].clone();
    assert!(after("")["exact"].is_null() && after(" --exact")["exact"].as_str().unwrap().len() > 20_000);
    assert_eq!(after("")["log10"], after(" --exact")["log10"]);
}

#[test]
fn what_is_left_out_is_named_and_the_rest_is_answered() {
    let answer = run("odds drop(p=1/8192) --game 1e5 -k 9000 --max-work 1 --json").json();
    assert_eq!(answer["omitted"], json!(["longest"]));
    assert!(
        answer["drought"][0]["game"]["approx"].as_f64() > Some(0.9)
            && answer["notes"][0].as_str().unwrap().contains("--max-work")
    );
}

#[test]
fn an_uncertain_state_is_said_to_be() {
    assert!(run("odds genshin --given miss*60").out.contains("uncertain"));
    assert!(!run("odds genshin --pity 60").out.contains("uncertain"));
}

#[test]
fn csv_has_a_row_for_each_k() {
    let csv = run("odds 7-bag -k 12,13 --csv").out;
    assert_eq!(csv.lines().next(), Some("k,after,window,start,after_exact,window_exact,start_exact,method"));
    assert!(csv.ends_with(",0,1/49,1/343,0,exact\n13,0,0,0,0,0,0,exact\n"), "{csv}");
}

#[test]
fn a_seed_gives_the_same_deals_in_every_format() {
    let lines = run("simulate bag7 -n 14 --seed 5").out;
    assert_eq!(run("simulate 7bag -n 14 --seed 5 --json").json()["deals"], json!(lines.lines().collect::<Vec<_>>()));
    assert_eq!(
        run("simulate 7-bag -n 14 --seed 5 --csv").out.lines().last().unwrap(),
        format!("14,{}", lines.lines().last().unwrap())
    );
    assert_ne!(run("simulate 7-bag -n 14 --seed 6").out, lines);
}

#[test]
fn names_stay_text() {
    let (folder, model) = (tempfile::tempdir().unwrap(), "pure(items=\"=1+1~<b>|&\u{1b}*2\")");
    assert!(run(&format!("simulate {model} -n 40 --seed 1 --csv")).out.contains(",'=1+1\n"));
    assert!(run(&format!("compare {model} --markdown")).out.contains(r"\<b\>\|\&"));
    let plot = folder.path().join("plot.svg");
    let text = run(&format!("odds {model} --plot {}", plot.display())).out;
    let svg = std::fs::read_to_string(plot).unwrap();
    assert!(
        svg.contains("&lt;b&gt;|&amp;") && !svg.contains("<b>") && !svg.contains('\u{1b}') && !text.contains('\u{1b}')
    );
}

#[test]
fn every_plot_has_its_axes_labelled() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("odds drop(p=0)", "gap (misses between two hits)"),
        ("odds drop(p=1)", "log scale"),
        ("odds drop(p=1e-9)", "any window"),
        ("compare nes 7-bag", "7-bag"),
        ("sweep drop --vary p=0.5", "guess"),
        ("sweep history --vary size=1..2 --vary rolls=0..2", "rolls"),
        ("check 7-bag examples/logs/bag.txt", "observed"),
        ("check nes --claim mean=6.01,5.99 --deals 1e6", "claimed"),
    ];
    for (line, label) in cases {
        let plot = folder.path().join("plot.svg");
        assert_eq!(run(&format!("{line} --plot {}", plot.display())).status, 0, "{line}");
        let svg = std::fs::read_to_string(&plot).unwrap();
        assert!(svg.contains(label) && svg.trim_end().ends_with("</svg>"), "{line}");
    }
}

#[test]
fn a_plot_that_cannot_be_written_leaves_nothing_and_harms_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log.svg");
    std::fs::write(&log, "IOT").unwrap();
    assert_eq!(run(&format!("odds nes --plot {}/missing/plot.svg", folder.path().display())).status, 2);
    assert_eq!(run(&format!("check nes {0} --plot {0}", log.display())).status, 2);
    assert_eq!((std::fs::read_to_string(&log).unwrap(), folder.path().read_dir().unwrap().count()), ("IOT".into(), 1));
}

#[test]
fn completions_and_help_cover_every_command() {
    let script = run("completions bash").out;
    for name in
        ["odds", "list", "simulate", "chain", "best", "export", "check", "identify", "fit", "compare", "sweep", "tune"]
    {
        assert!(script.contains(name) && run(&format!("{name} --help")).out.contains("Examples:"), "{name}");
    }
}
