//! Whole sentences about a wait. The first of them says what is waited for, so that it can open an answer.

use super::document::Passage;
use super::figures;
use super::odds::words;
use super::table::{FigureTable, printable};
use crate::odds::{Count, Time};
use crate::randomiser::Unit;

/// More chances than this are set out as a table.
const MOST_LINES: usize = 4;

/// What is waited for, as in "the chance of getting a hit" and "to get a hit".
pub(super) struct Goal {
    pub doing: String,
    pub to_do: String,
    /// Where it counts from, which ends the sentence.
    pub from: String,
}

impl Goal {
    pub fn new([doing, to_do]: [&str; 2], what: &str) -> Self {
        Self {
            doing: printable(&format!("{doing} {what}")),
            to_do: printable(&format!("{to_do} {what}")),
            from: String::new(),
        }
    }

    pub fn get(what: &str) -> Self {
        Self::new(["getting", "get"], what)
    }

    pub fn reach(what: &str) -> Self {
        Self::new(["reaching", "reach"], what)
    }
}

/// What was asked of a time, and then its mean and its usual quantiles. `game` is the length that `time.within` is for.
pub(super) fn about(time: &Time, goal: &Goal, unit: &Unit, game: Option<u64>) -> Passage {
    let (mut text, mut unsaid) = (Passage::default(), Some(goal));
    let mut mention = || unsaid.take().map(|goal| (format!(" of {}", goal.doing), &*goal.from)).unwrap_or_default();
    let within = |(deals, chance): &(u64, _)| format!("{} within {}", figures::chance(chance), unit.count(deals));
    if let (true, [first, .., last]) = (time.chances.len() > MOST_LINES, &time.chances[..]) {
        let (of_goal, from) = mention();
        text += format!("The chance{of_goal} is {}, and {}{from}.\n", within(first), within(last));
        let mut table = FigureTable::new(0, [unit.many.clone(), "done within".into()]);
        time.chances.iter().for_each(|(deals, chance)| table.push([deals.to_string(), figures::chance(chance)]));
        text += table;
    }
    let listed = time.chances.iter().filter(|_| time.chances.len() <= MOST_LINES).map(|(deals, own)| (*deals, own));
    for (deals, chance) in listed.chain(game.zip(time.within.as_ref())) {
        let (of_goal, from) = mention();
        text += format!("{} chance{of_goal} within {}{from}.\n", words::chance(chance), unit.count(deals));
    }
    for &(level, deals) in &time.sure {
        let (of_goal, from) = mention();
        let sure = format!("to be {level}% sure{of_goal}{from}");
        text += match deals {
            Count::Unbounded => format!("No number of {} is enough {sure}.\n", unit.many),
            Count::Unknown => format!("It is not known how many {} it takes {sure}.\n", unit.many),
            _ => format!("It takes {} {sure}.\n", unit.count(words::count(deals))),
        };
    }
    text + usual(time, unsaid, unit)
}

/// `It takes 93.4 pulls on average to get a hit, and 180 at worst. Half the time within 80; …`
pub(super) fn usual(time: &Time, goal: Option<&Goal>, unit: &Unit) -> String {
    let (doing, to_do) = match goal {
        Some(Goal { doing, to_do, from }) => (format!("{doing}{from}"), format!(" to {to_do}{from}")),
        None => ("managing it".into(), String::new()),
    };
    let worst = match time.max {
        Count::Finite(max) => format!(", and {max} at worst"),
        Count::Unbounded => ", and there is no worst case".into(),
        _ => String::new(),
    };
    let opening = match (&time.mean, time.ever.as_ref().filter(|ever| !ever.wide().is_zero())) {
        (Some(mean), _) => format!("It takes {} on average{to_do}{worst}.", unit.count(words::amount(mean))),
        (None, Some(ever)) if ever.exact().is_some_and(|ever| ever.is_integer()) => {
            format!("In the end there is a 100% chance of {doing}, but the average wait is infinite.")
        }
        (None, Some(ever)) => {
            format!("{} chance of ever {doing}, so the average wait is infinite.", words::chance(ever))
        }
        (None, None) => format!("There is no chance of {doing}, so the average wait is infinite."),
    };
    let known = [time.p50, time.p90, time.p99].map(|deals| deals.value().map(|_| words::count(deals)));
    opening + "\n" + &quantiles(known)
}

/// A line for the median, p90 and p99, of which those that are `None` are left out.
pub(super) fn quantiles(amounts: [Option<String>; 3]) -> String {
    let levels = ["Half the time", "9 times in 10", "99 in 100"].into_iter().zip(amounts);
    let known = Vec::from_iter(levels.filter_map(|(level, amount)| Some(format!("{level} within {}", amount?))));
    if known.is_empty() { String::new() } else { format!("{}.\n", known.join("; ")) }
}
