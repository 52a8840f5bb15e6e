//! The strongest evidence, in plain words.

use super::Scores;
use super::leanings::Leaning;
use super::scores::{Score, Subject};
use super::statistic::TestStatistic;

pub(super) fn strongest(statistic: &TestStatistic, scores: Option<&Scores>, names: &[String]) -> Option<String> {
    let (family, event) = told(statistic.oddest?, scores, names);
    let opening =
        if statistic.is_widespread { format!("{family} are off as a whole, and most of all ") } else { String::new() };
    let example = statistic
        .example
        .map(|cell| format!(". Among single symbols, the oddest is that {}", told(cell, scores, names).1));
    Some(format!("{opening}{event}{}", example.unwrap_or_default()))
}

/// What a cell's family counts, and what the cell itself shows.
fn told(cell: Score, scores: Option<&Scores>, names: &[String]) -> (&'static str, String) {
    let Score { subject, observed, expected, .. } = cell;
    let gaps = |[least, greatest]: [u64; 2]| {
        if least == greatest { least.to_string() } else { format!("{least} to {greatest}") }
    };
    let (family, event) = match subject {
        Subject::Leaning(leaning) => return ("the tendencies", tendency(leaning, observed > expected)),
        Subject::Share(symbol) => ("the shares", format!("{} came", names[symbol])),
        Subject::Repeat(0) => ("the repeats", "a symbol came twice in a row".into()),
        Subject::Repeat(gap) => ("the repeats", format!("a symbol came back after a gap of {gap}")),
        Subject::Pair([a, b]) => ("the successions", format!("{} came right after {}", names[b], names[a])),
        Subject::Triple([a, b, c]) => {
            ("the successions", format!("{} came right after {} {}", names[c], names[a], names[b]))
        }
        Subject::Gap(symbol, range) => ("the gaps", format!("{} came after a gap of {}", names[symbol], gaps(range))),
        Subject::InBag { place, size, symbol } => {
            ("the places in the bag", format!("{} came at place {} of {size}", names[symbol], place + 1))
        }
        Subject::InCycle { place, period, before, symbol } => {
            let after = before.map_or(String::new(), |before| format!(" right after {}", names[before]));
            let event = format!("{} came{after} at deal {} of every {period}", names[symbol], place + 1);
            ("the places in a short cycle", event)
        }
        Subject::State(state, symbol) => {
            let state = scores
                .and_then(|scores| scores.state_name(state))
                .map_or("one of the model's states".into(), |name| format!("the state '{name}'"));
            ("the chances from each state", format!("{} came from {state}", names[symbol]))
        }
    };
    let times = if observed == 1.0 { "once".into() } else { format!("{observed} times") };
    let expected = if expected >= 0.1 || expected == 0.0 {
        format!("{expected:.1}")
    } else if expected >= 1e-3 {
        format!("{expected:.3}")
    } else {
        format!("{expected:.1e}")
    };
    (family, format!("{event} ({times}, where the rules expect {expected})"))
}

fn tendency(leaning: Leaning, is_too_often: bool) -> String {
    let kind = match leaning {
        Leaning::Recent => "symbols from the last four",
        Leaning::Overdue => "symbols that are overdue",
        Leaning::LatelyCommon => "symbols that were common just before",
        Leaning::LongCommon => "symbols that were common over a long stretch",
        Leaning::Likely => "the symbols that the rules make likeliest",
    };
    format!("{kind} come too {}", if is_too_often { "often" } else { "seldom" })
}
