//! Printed figures against the model.

use crate::{fed, run};

#[test]
fn claims_get_their_verdicts() {
    let cases = [
        ("nes --claim window(12)=0.12380 --deals 5e6", "consistent", ""),
        ("nes --claim window(12)=0.12380,0.12381,0.12379,0.12380 --deals 5e6", "rejected", ""),
        ("nes --claim after(12)=14% --deals 1e12", "consistent", ""),
        ("nes --claim after(12)=14.00% --deals 1e12", "rejected", ""),
        ("nes --claim after(12)=0.1248 --deals 5e6", "rejected", "window(12)"),
        ("nes --claim mean=7.00 --deals 1e6", "rejected", "the wait"),
        ("nes --claim after(60)=0.021 --deals 1000", "rejected", ""),
        ("nes --claim after(35)=0.007 --deals 1000", "consistent", ""),
        ("nes --claim p95=17,18 --deals 1e4", "consistent", ""),
        ("nes --claim p95=20 --deals 1e6", "rejected", ""),
        ("nes --claim max=80 --deals 5e6", "consistent", ""),
        ("nes --claim max=50 --deals 5e6", "rejected", ""),
        ("nes --claim max=160 --deals 5e6", "rejected", ""),
        ("7-bag --claim after(13)=0.001", "impossible", ""),
        ("nes --claim after(12)=0.1 --deals 5e6", "consistent", "too few digits"),
        ("nes --claim after(12)=0 --deals 5e6", "rejected", ""),
        ("examples/chains/ruin.tra -t won --claim rate=1.000,1.000 --deals 1000", "consistent", "closed classes"),
        ("examples/chains/ruin.tra -t won --claim rate=0.600 --deals 1000", "rejected", ""),
        ("7-bag --claim max=13 --deals 1e4", "impossible", "the wait"),
        ("7-bag --claim rate=0.1430 --deals 1000", "consistent", ""),
        ("7-bag --claim rate=0.1450 --deals 1000", "rejected", ""),
        ("nes --claim P(gap>=12)=0.1404 --claim P(wait>12)=0.1404 --deals 5e6", "consistent", "after(12)"),
        ("nes --claim P(gap~<~12)=0.8596 --deals 5e6", "consistent", "opposite"),
        ("nes --claim P(gap>12)=0.1404 --deals 5e6", "rejected", ""),
        ("7-bag --claim P(gap=6)=0.1430 --claim repeat=0.0205 --deals 1e6", "consistent", "1/49"),
        ("7-bag --claim P(gap=6)=0.1500 --deals 1e6", "rejected", ""),
        ("7-bag --claim P(gap=13)=0.001", "impossible", ""),
        ("pure --claim variance=42.3 --claim streak(2)=0.0205 --claim guess=0.1430 --deals 1e6", "consistent", ""),
        ("pure --claim variance=45.0 --deals 1e6", "rejected", ""),
        ("pure --claim streak(2)=0.0215 --deals 1e6", "rejected", ""),
        ("pure --claim streak=7 --deals 1e6", "consistent", ""),
        ("pure --claim streak=3 --deals 1e6", "rejected", ""),
        ("7-bag --claim streak=3", "impossible", ""),
        ("pure --claim start(1)=0.860 --claim wait=7.05 --claim wait.p90=15 --trials 1e4", "consistent", ""),
        ("pure --claim start(1)=0.840 --trials 1e4", "rejected", ""),
        ("pure --claim wait=7.30 --trials 1e4", "rejected", ""),
        ("pure --claim wait.p90=17 --trials 1e4", "rejected", ""),
        ("pure --claim collect=18.2 --claim wait.max=60 --trials 1e4", "consistent", "363/20"),
        ("pure --claim hits(2)=0.020 --claim longest=1.72 --game 2 --trials 1e4", "consistent", ""),
        ("7-bag --claim wait.max=8 --trials 1e4", "impossible", ""),
    ];
    for (line, verdict, words) in cases {
        let outcome = run(&format!("check {line} --json"));
        assert_eq!(
            (outcome.json()["verdict"].as_str(), outcome.status),
            (Some(verdict), i32::from(verdict != "consistent")),
            "{line}"
        );
        assert!(outcome.out.contains(words), "{line}");
    }
}

#[test]
fn without_deals_a_claim_says_how_many_would_matter() {
    let needed =
        run("check nes --claim after(12)=0.13885 --json").json()["claims"][0]["deals_to_matter"].as_f64().unwrap();
    let status = |deals: f64| run(&format!("check nes --claim after(12)=0.13885 --deals {}", deals.round())).status;
    assert_eq!([status(0.95 * needed), status(1.05 * needed)], [0, 1]);
}

#[test]
fn a_printed_table_has_a_row_for_each_run() {
    let typed = run("check nes --claim mean=6.01,5.99 --claim after(12)=0.1401,0.1407 --deals 5e6 --json").json();
    let tables = [
        "seed,deals,mean,after(12)\n1,5000000,6.01,0.1401\n2,5000000,5.99,0.1407\n",
        "NES\n\n  deals  mean gap  P(gap >= 12)\nrun 1  5e6  6.01  14.01%\nrun 2  5e6  5.99  14.07%\nmean  5e6  6.00  14.04%\n",
        "| n | mean | after(12) (%) |\n|--|--|--|\n| 5,000,000 | 6.01 | 14.01 |\n| 5,000,000 | 5.99 | 14.07 |\n",
    ];
    for table in tables {
        let read = fed("check nes --claims - --json", table.as_bytes()).json();
        assert_eq!((&read["p_value"], &read["claims"]), (&typed["p_value"], &typed["claims"]), "{table}");
    }
}

#[test]
fn a_rounded_claim_is_shown_as_its_interval() {
    let text = run("check nes --claim after(12)=0.139").out;
    assert!(text.contains("0.1385 to 0.1395") && text.contains("-0.00085"), "{text}");
}

#[test]
fn a_claim_about_values_is_refused() {
    let refused = run("check nes --claim value=3 --deals 1e4");
    assert!(refused.status == 2 && refused.err.contains("gives the symbols no values"), "{}", refused.err);
}
