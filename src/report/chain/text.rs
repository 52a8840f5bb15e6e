//! An analysis in words, with the answer first.

use super::{ChainReport, tables};
use crate::chain::{Analysis, Class, Reaching};
use crate::exact::Spelt;
use crate::remedy::spell;
use crate::report::document::Passage;
use crate::report::figures;
use crate::report::odds::words;
use crate::report::sentences::Goal;
use crate::report::table::{FigureTable, printable};

/// Text stops after this many states or classes, unless it is wanted in full.
const MOST_STATES: usize = 60;
const MOST_CLASSES: usize = 12;

/// The first sentence names so many states, and spells out a fraction, or a formula, of up to so many characters.
const MOST_TOLD: usize = 3;
const LONGEST_TOLD: [usize; 2] = [13, 60];

const MEMBERS_WIDTH: usize = 36;

pub(super) fn page(report: &ChainReport) -> Passage {
    let &ChainReport { ref source, ref read_as, ref analysis, ref trip, ref forecast, ref letters, ref unit, spelling } =
        report;
    let heading = format!("{source} · {} · {}", counted(analysis.names.len(), "state", "states"), analysis.method);
    let caveats: String = read_as.iter().chain(&letters.caveats()).map(|line| printable(line) + "\n").collect();
    let (query, whole) = (&analysis.query, |sections| Passage::answer(Some(&heading), sections).with_caveats(caveats));
    let goal = Goal::reach(&format!("{} from {}", query.to_name, query.start_name));
    let mut sections = if trip.is_asked() { trip.sections(&goal, unit) } else { vec![in_short(report, &goal).into()] };
    if forecast.is_asked() {
        sections.retain(|_| query.to.is_some());
        sections.splice(..0, forecast.sections());
    }
    let asks_more = query.from_all || query.steps_name().is_some() || query.returns || analysis.matrix.is_some();
    if (trip.is_asked() || forecast.is_asked() && query.to.is_none()) && !asks_more {
        return whole(sections);
    }
    if let (Some(reach), false) = (&analysis.outlook.reach, analysis.query.from_all) {
        sections.push(arrival(analysis, reach));
    }
    sections.extend(letters.sections().into_iter().map(Passage::from));
    sections.push(structure(analysis));
    let most = if analysis.query.in_full { usize::MAX } else { MOST_STATES };
    let start = if analysis.query.from_all { "each state" } else { &analysis.query.start_name };
    let goal = if analysis.query.to.is_some() { format!(" to {}", analysis.query.to_name) } else { String::new() };
    let mut states =
        Passage::from(printable(&format!("From {start}{goal}:"))) + "\n" + tables::readable(analysis, most);
    if let Some(more @ 1..) = analysis.names.len().checked_sub(most) {
        states += spell(&format!("… and {more} more; ‹csv›, ‹json› or ‹exact› gives them all\n"), spelling);
    }
    sections.push(states);
    sections.extend(analysis.matrix.as_ref().map(|rows| matrix(&analysis.names, rows)));
    whole(sections)
}

/// The answer in a sentence: about arriving if that was asked, and otherwise about where the chain will be.
fn in_short(ChainReport { analysis, letters, unit, .. }: &ChainReport, goal: &Goal) -> String {
    let (query, outlook) = (&analysis.query, &analysis.outlook);
    let start = analysis.names.iter().position(|name| *name == query.start_name);
    let is_elsewhere = query.to.as_ref().is_some_and(|to| start.is_none_or(|start| !to.contains(&start)));
    if let Some((times, start)) = analysis.return_times.as_ref().zip(start).filter(|_| !is_elsewhere) {
        let name = printable(&query.start_name);
        return match &times[start] {
            Some(mean) => format!("It takes {} on average to return to {name}.\n", unit.count(mean.text())),
            None => format!("It may never return to {name}, so the average wait for that is infinite.\n"),
        };
    }
    if query.from_all && query.to.is_some() {
        return printable(&format!(
            "The table gives the chance of reaching {} from each state, and in how many {}.",
            query.to_name, unit.many
        )) + "\n";
    }
    if let Some(Reaching { probability, mean_steps, .. }) = &outlook.reach {
        return match (letters.within.first(), mean_steps) {
            (Some((steps, chance)), _) => {
                format!("The chance of {} within {} is {}.\n", goal.doing, unit.count(steps), chance.text)
            }
            (None, Some(mean)) => format!("It takes {} on average to {}.\n", unit.count(mean.text()), goal.to_do),
            (None, None) => format!("The chance of ever {} is {}.\n", goal.doing, probability.text()),
        };
    }
    let start = &query.start_name;
    let (opening, chances) = match (&outlook.after_steps, query.steps_name(), &outlook.long_run) {
        (Some(chances), Some(steps), _) => {
            (format!("After {} from {start}, the chance is", unit.count(steps)), &chances[..])
        }
        (_, _, Some(shares)) => (format!("In the long run from {start}, the share of {} is", unit.many), &shares[..]),
        _ => return String::new(),
    };
    // Formulas have no order, and keep that of their states.
    let size = |chance: &Spelt| if chance.formula.is_some() { 1.0 } else { chance.value.to_f64() };
    let mut states = Vec::from_iter(analysis.names.iter().zip(chances).filter(|(_, chance)| size(chance) > 0.0));
    states.sort_by(|one, other| size(other.1).total_cmp(&size(one.1)));
    let told = |(name, chance): &(&String, &Spelt)| match chance.brief() {
        short if short.chars().count() <= LONGEST_TOLD[usize::from(chance.formula.is_some())] => {
            Some(format!("{short} for {name}"))
        }
        _ => chance.formula.is_none().then(|| format!("{} for {name}", figures::chance(&chance.number()))),
    };
    let mut parts = Vec::from_iter(states.iter().take(MOST_TOLD).map_while(told));
    match parts.len() {
        0 => return "The table below gives the chance of each state.\n".into(),
        told if told < states.len() => parts.push("the rest for other states".into()),
        _ => {}
    }
    printable(&format!("{opening} {}.", words::all_of(&parts))) + "\n"
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn arrival(analysis: &Analysis, reach: &Reaching) -> Passage {
    let mut table = FigureTable::new(2, ["Chance of arriving".to_owned(), reach.probability.text()]);
    match (&reach.mean_steps, reach.route.as_ref().and_then(|route| route.steps_if_reached.as_ref())) {
        (Some(mean), _) => table.push(["Mean steps".into(), mean.text()]),
        (None, if_reached) => {
            table.push(["Mean steps".into(), "infinite, since it may never arrive".into()]);
            if let Some(mean) = if_reached {
                table.push(["Mean steps if it does".into(), mean.text()]);
            }
        }
    }
    table.push(["Long-run share there".into(), reach.share.text()]);
    let heading = format!("Arriving in {} from {}:", analysis.query.to_name, analysis.query.start_name);
    Passage::from(printable(&heading)) + "\n" + table
}

fn structure(analysis: &Analysis) -> Passage {
    if let [Class { period, .. }] = &analysis.classes[..] {
        return match period {
            Some(period @ 2..) => {
                format!("Every state leads to every other, with period {period}. The long run is a time average.\n")
                    .into()
            }
            _ => "Every state leads to every other, and the chain is aperiodic.\n".into(),
        };
    }
    let (all, closed) = (analysis.classes.len(), analysis.stationary.len());
    let most = if analysis.query.in_full { usize::MAX } else { MOST_CLASSES };
    // Where there are too many to list, the closed ones matter.
    let shown = (1..).zip(analysis.numbered_classes()).filter(|(_, (class, _))| class.closed || all <= most).take(most);
    let mut table = FigureTable::new(3, ["class", "kind", "states", "period", "chance of ending there"]);
    for (number, (class, place)) in shown.clone() {
        let kind = match (class.closed, class.states.len()) {
            (true, 1) => "absorbing",
            (true, _) => "closed",
            (false, _) => "transient",
        };
        let period = class.period.map(|period| period.to_string()).unwrap_or_default();
        let chance = place.map(|place| analysis.class_chances[place].text()).unwrap_or_default();
        table.push([format!("{number}"), kind.into(), members(analysis, class), period, chance]);
    }
    let rest = match all - shown.count() {
        0 => String::new(),
        more => format!("… and {more} more\n"),
    };
    Passage::from(format!("{all} classes, of which {} closed:\n", counted(closed, "is", "are"))) + table + rest
}

/// As many of a class's states as fit a column.
fn members(analysis: &Analysis, class: &Class) -> String {
    let (mut text, mut shown) = (analysis.names[class.states[0]].clone(), 1);
    while let Some(&state) =
        class.states.get(shown).filter(|&&state| text.len() + analysis.names[state].len() < MEMBERS_WIDTH)
    {
        (text, shown) = (format!("{text}, {}", analysis.names[state]), shown + 1);
    }
    if shown < class.states.len() { format!("{text} and {} more", class.states.len() - shown) } else { text }
}

fn matrix(names: &[String], rows: &[Vec<Spelt>]) -> Passage {
    let mut table = FigureTable::new(1, std::iter::once("").chain(names.iter().map(String::as_str)));
    for (name, row) in names.iter().zip(rows) {
        table.push(std::iter::once(name.clone()).chain(row.iter().map(|chance| chance.brief())));
    }
    Passage::from("One step, from row to column:\n") + table
}
