//! Every command through `request::run`, with its files in memory.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use drought_odds::chain::Format;
use drought_odds::input::Memory;
use drought_odds::odds::Question;
use drought_odds::remedy::{self, Remedy};
use drought_odds::report::{Output, Report};
use drought_odds::request::*;
use drought_odds::{LimitError, Limits};
use serde_json::{Value, json};

fn files() -> Memory {
    let bags = report(SimulateRequest::new("7-bag", 700), &Memory::new()).to_string();
    Memory::new()
        .with("weather.csv", ",Sun,Rain\nSun,0.9,0.1\nRain,0.5,0.5")
        .with("chains/coin.tra", "2 3\n0 0 1/2\n0 1 1/2\n1 1 1\n")
        .with("chains/coin.lab", "0=\"init\" 1=\"won\"\n0: 0\n1: 1\n")
        .with("bags.txt", bags)
        .with("game/deal.pyw", "import random\nfrom rules import FACES\ndef deal():\n    return random.choice(FACES)\n")
        .with("game/rules.py", "FACES = 'IOO'\n")
}

fn report(command: impl Into<Command>, files: &Memory) -> Report {
    run(&Request::new(command), files, &Limits::default()).unwrap()
}

fn changed<T>(mut request: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut request);
    request
}

/// A request for each command, with a place in its JSON and what stands there.
fn every_command() -> Vec<(Command, &'static str, Value)> {
    let to_won = changed(ChainRequest::new("chains/coin.tra"), |chain| chain.to = Some("won".into()));
    let log = changed(CheckRequest::new("7-bag"), |check| check.logs.push("bags.txt".into()));
    let claim = changed(CheckRequest::new("7-bag"), |check| check.claims.push("max=13".into()));
    let required =
        changed(CompareRequest::new(["nes", "7-bag"]), |compare| compare.requirements.push("max<=12".into()));
    let simulated = changed(OddsRequest::new("tgm3"), |odds| odds.question = Question::new().simulated_deals(20_000));
    let ranked =
        changed(IdentifyRequest::new("bags.txt"), |identify| identify.models = vec!["nes".into(), "7-bag".into()]);
    vec![
        (OddsRequest::new("nes").into(), "/closed_form/after/text", json!("(27/28)·(47/56)^(k-1) for k ≥ 1")),
        (simulated.into(), "/states", json!({})),
        #[cfg(feature = "python")]
        (OddsRequest::new("game/deal.pyw").into(), "/rate/exact", json!("1/3")),
        (ListRequest::default().into(), "/models/1/name", json!("nes")),
        (SimulateRequest::new("drop(p=1)", 2).into(), "/deals", json!(["hit", "hit"])),
        (ChainRequest::new("weather.csv").into(), "/long_run/0/exact", json!("5/6")),
        (to_won.into(), "/reach/mean_steps/exact", json!("2")),
        (
            ExportRequest::new("weather.csv", Format::Tra).into(),
            "/text",
            json!("2 4\n0 0 9/10\n0 1 1/10\n1 0 1/2\n1 1 1/2\n"),
        ),
        (log.into(), "/verdict", json!("consistent")),
        (claim.into(), "/verdict", json!("impossible")),
        (ranked.into(), "/ranking/0/model", json!("7-bag")),
        (required.into(), "/rows/1/passed", json!(true)),
        (SweepRequest::new("drop", ["p=1/4,1/2"]).into(), "/rows/1/rate/exact", json!("1/2")),
        (TuneRequest::new("drop", "p=0.01..1", "mean=3").into(), "/setting", json!("1/4")),
    ]
}

#[test]
fn every_command_runs_from_memory_and_renders_itself() {
    let files = files();
    for (command, place, expected) in every_command() {
        let report = report(command.clone(), &files);
        let json = serde_json::to_value(&report).unwrap();
        assert_eq!(json.pointer(place), Some(&expected), "{command:?}");
        let written: Value = serde_json::from_str(&report.render(Output::Json).unwrap()).unwrap();
        assert_eq!(written.pointer(place), Some(&expected), "{command:?}");
        assert!(report.to_string().starts_with(&report.render(Output::Text).unwrap()));
        assert!(report.render(Output::Csv).unwrap().lines().count() > 1, "{command:?}");
    }
}

#[test]
fn a_plot_is_drawn_only_when_it_is_asked_for() {
    let request = changed(Request::new(OddsRequest::new("nes")), |request| request.plot = true);
    assert!(run(&request, &Memory::new(), &Limits::default()).unwrap().svg().unwrap().starts_with("<svg"));
    assert_eq!(report(OddsRequest::new("nes"), &Memory::new()).svg(), None);
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn the_output_is_the_same_on_one_thread_and_on_three() {
    let files = files();
    let game = changed(OddsRequest::new("tgm1"), |odds| odds.question = Question::new().game(300).droughts([9, 13]));
    for command in every_command().into_iter().map(|case| case.0).chain([game.into()]) {
        let [one, three] =
            [1, 3].map(|threads| on_threads(threads, || report(command.clone(), &files).render(Output::Json)));
        assert_eq!(one.unwrap(), three.unwrap(), "{command:?}");
    }
}

#[test]
fn a_long_lift_counts_the_same_work_on_any_number_of_threads() {
    let row = |from: usize| (0..260).map(move |to: usize| ((from * 260 + to).pow(2) % 1_000_003).to_string());
    let text: String = (0..260).map(|from| row(from).collect::<Vec<_>>().join(",") + "\n").collect();
    let files = Memory::new().with("dense.csv", text);
    let request = Request::new(changed(ChainRequest::new("dense.csv"), |chain| chain.load.read.normalise = true));
    // The watcher is told of progress by the work counted, so its record shows every charge that matters.
    let record = |threads| {
        let (sender, heard) = std::sync::mpsc::channel();
        let limits = Limits::default().watched_by(move |progress| {
            sender.send((progress.stage, progress.done)).unwrap();
            ControlFlow::Continue(())
        });
        on_threads(threads, || run(&request, &files, &limits).map(drop)).unwrap();
        heard.try_iter().collect::<Vec<_>>()
    };
    let alone = record(1);
    assert!(alone.iter().filter(|(stage, _)| *stage == "lifting").count() > 1, "{alone:?}");
    assert_eq!(alone, record(3));
}

#[test]
fn one_cancellation_stops_a_command_that_passes_over_failures() {
    let commands: [Command; 3] = [
        SweepRequest::new("history", ["rolls=1..3"]).into(),
        TuneRequest::new("prd", "c=0.1..1", "rate=1/2").into(),
        CompareRequest::new(["nes", "tgm1"]).into(),
    ];
    for command in commands {
        for spared in [0, 3] {
            let (calls, has_cancelled) = (std::sync::atomic::AtomicU32::new(0), AtomicBool::new(false));
            let limits = Limits::default().watched_by(move |_| {
                let is_due =
                    calls.fetch_add(1, Ordering::Relaxed) >= spared && !has_cancelled.swap(true, Ordering::Relaxed);
                if is_due { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let outcome = run(&Request::new(command.clone()), &Memory::new(), &limits);
            assert!(matches!(outcome, Err(RequestError::Limit(LimitError::Cancelled))), "{command:?}");
        }
    }
}

#[test]
fn each_front_end_spells_a_remedy_in_its_own_way() {
    let files = Memory::new().with("counts.csv", "3,1\n2,2");
    let error = run(&Request::new(ChainRequest::new("counts.csv")), &files, &Limits::default()).unwrap_err();
    assert!(
        matches!(
            error.remedies()[..],
            [Remedy::Setting { name: "normalise", .. }, Remedy::Command { name: "fit", .. }]
        ),
        "{error}"
    );

    let simulated = changed(OddsRequest::new("tgm3"), |odds| odds.question = Question::new().simulated_deals(20_000));
    let request = changed(Request::new(simulated), |request| request.spelling = |remedy| format!("{}=", remedy.name()));
    assert!(run(&request, &files, &Limits::default()).unwrap().to_string().contains("(max_states= raises it)"));
}

#[test]
fn no_library_message_names_a_flag_and_every_mark_is_a_remedy() {
    let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    while let Some(path) = paths.pop() {
        if path.is_dir() && !path.ends_with("cli") {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") && !path.ends_with("remedy.rs") {
            for line in std::fs::read_to_string(&path).unwrap().lines().filter(|line| !line.trim().starts_with("//")) {
                let is_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
                assert!(!line.split("--").skip(1).any(is_flag), "{}: {line}", path.display());
                assert_eq!(remedy::find(line).len(), line.matches('‹').count(), "{}: {line}", path.display());
            }
        }
    }
}
