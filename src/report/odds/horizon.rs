//! The answers to the questions that count from now, which come first when any was asked.

use super::{droughts, words};
use crate::odds::{Count, Odds, Race, Time};
use crate::randomiser::spell;
use crate::report::document::Passage;
use crate::report::figures;
use crate::report::sentences::{self, Goal};
use crate::report::table::{FigureTable, printable};

/// A collection of more symbols than this is not spelt out.
const MOST_NAMED: usize = 7;

pub(super) fn sections(answer: &Odds) -> Vec<Passage> {
    let question = &answer.context.question;
    let (wants_droughts, is_other) = (!question.droughts.is_empty(), question.is_beyond_droughts());
    let mut sections = super::value::sections(answer);
    if let Some(time) = &answer.pattern {
        sections.push(until(Goal::get, &format!("the sequence {}", spell(&answer.context.patterns[0])), time, answer));
    }
    sections.extend(answer.race.iter().map(|own| race(own, answer)));
    if let Some(time) = &answer.collect {
        sections.push(until(|what| Goal::new(["collecting", "collect"], what), &collection(answer), time, answer));
    }
    sections.push(streaks(answer));
    let waits = if question.asks_for_wait() || !is_other { waits(answer) } else { Passage::default() };
    let droughts =
        if wants_droughts || !is_other && !answer.context.is_loot { droughts(answer) } else { Passage::default() };
    let leads_with_waits =
        question.asks_for_wait() || !wants_droughts && (answer.context.is_loot || question.game.is_none());
    sections.extend(if leads_with_waits { [waits, droughts] } else { [droughts, waits] });
    sections.extend(question.spark.map(|every| {
        let every = answer.context.unit.count(every);
        format!("One more is given after every {every}. The waits count it, and the droughts don't.\n").into()
    }));
    sections
}

pub(super) fn until(goal: fn(&str) -> Goal, what: &str, time: &Time, answer: &Odds) -> Passage {
    let goal = Goal { from: words::now(answer), ..goal(what) };
    sentences::about(time, &goal, &answer.context.unit, answer.context.question.game)
}

/// `hilt and blade ×2`.
fn collection(answer: &Odds) -> String {
    let wanted = &answer.context.collection;
    let is_single = wanted.iter().all(|(_, copies)| *copies == 1);
    let named =
        |(name, copies): &(String, usize)| if *copies == 1 { name.clone() } else { format!("{name} ×{copies}") };
    match wanted.len() {
        ..=MOST_NAMED => words::all_of(&Vec::from_iter(wanted.iter().map(named))),
        count if is_single => format!("one each of {count} items"),
        count => format!("all the copies wanted of {count} items"),
    }
}

fn race(race: &Race, answer: &Odds) -> Passage {
    let names = Vec::from_iter(answer.context.patterns.iter().map(|pattern| printable(&spell(pattern))));
    let mut ranked = Vec::from_iter(names.iter().zip(&race.first));
    ranked.sort_by(|one, other| other.1.approx().total_cmp(&one.1.approx()));
    let line =
        |(name, chance)| format!("{} chance that {name} comes first{}.\n", words::chance(chance), words::now(answer));
    let mut first: Passage = ranked.into_iter().map(line).collect();
    if race.first.iter().map(|chance| chance.interval().0).sum::<f64>() > 1.0 + 1e-9 {
        first += "A pattern that ends with another ties with it, and both count as first.\n";
    }
    let time = until(Goal::get, "any of the patterns", &race.time, answer);
    Passage::of_sections(if answer.context.question.deadlines().is_asked() { [time, first] } else { [first, time] })
}

fn waits(answer: &Odds) -> Passage {
    let (game, unit) = (answer.context.question.game, &answer.context.unit);
    let goal = |hits: u64| Goal { from: words::now(answer), ..Goal::get(&words::hits(answer, hits)) };
    let in_game = |(hits, chance): &(u64, _)| {
        let Goal { doing, from, .. } = goal(*hits);
        format!("{} chance of {doing} within {}{from}.\n", words::chance(chance), unit.count(game.unwrap_or(0)))
    };
    let waits = answer.waits.iter().map(|(hits, time)| sentences::about(time, &goal(*hits), unit, None));
    answer.hits.iter().map(in_game).collect::<Passage>() + Passage::of_sections(waits)
}

fn droughts(answer: &Odds) -> Passage {
    let longest = answer.context.question.game.zip(answer.longest.as_ref()).map(|(game, mean)| {
        let label = if mean.method() > answer.method { format!(" ({})", mean.method()) } else { String::new() };
        format!("The longest drought in {} averages {}{label}.\n", answer.context.unit.count(game), words::amount(mean))
    });
    let sentences = droughts::sentence(answer) + &longest.unwrap_or_default();
    Passage::of_sections([sentences.into(), droughts::table(answer)])
}

fn streaks(answer: &Odds) -> Passage {
    let (question, unit) = (&answer.context.question, &answer.context.unit);
    if question.streaks.is_empty() && !question.any_symbol {
        return Passage::default();
    }
    let subject = if question.any_symbol { "the same symbol".into() } else { words::target(answer) };
    let longest = match (answer.streak.max_ever, answer.streak.max_seen) {
        (Count::Finite(max), _) => format!("The longest possible streak of {subject} is {max}.\n"),
        (_, Some(seen)) => format!("The longest streak of {subject} seen is {seen}.\n"),
        _ => format!("A streak of {subject} can be of any length.\n"),
    };
    let Some(first) = answer.streak.odds.first() else { return longest.into() };
    let game = question.game.map(|game| format!("somewhere in {}", unit.count(game)));
    let run =
        if question.any_symbol { format!("{subject} {}", words::times(first.k)) } else { words::hits(answer, first.k) };
    let run = if first.k == 1 { run } else { run + " in a row" };
    let opening = match game.as_ref().zip(first.game.as_ref()) {
        Some((game, chance)) => format!("{} chance of {run}, {game}{}.\n", words::chance(chance), words::now(answer)),
        None => format!("{} chance of {run}, from a moment picked at random.\n", words::chance(&first.window)),
    };
    let mut table = FigureTable::new(
        1,
        [format!("{subject} k times in a row")].into_iter().chain(game).chain(["any window".into()]),
    );
    for row in &answer.streak.odds {
        table.push(
            [format!("k = {}", row.k)].into_iter().chain(row.game.iter().chain([&row.window]).map(figures::chance)),
        );
    }
    Passage::from(opening) + longest + "\n" + table
}
