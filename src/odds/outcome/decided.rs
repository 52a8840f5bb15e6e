//! A game in which the player chooses one function's results, as a decision process.
//!
//! The process lets the player see the whole state, short of what is still sealed. So its best value is at least that of any
//! function of the arguments, and a function that takes a best action in every state reaches it.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::ends::Ends;
use super::fields::NO_FIELD;
use super::ledger::{Terms, composed, returned};
use super::{Measure, Statistic};
use crate::Limits;
use crate::chain::{Labelled, Prices, Step};
use crate::decision::{Aim, DecisionError, NumberKind, Objective, Play, Process};
use crate::exact::{DenseVector, Fraction, parse_fraction};
use crate::input::suggest;
use crate::odds::OddsError;
use crate::randomiser::{Course, Ending, ExploreError, Fault, Game, Keeping, Move, Next, Numeral, Returned, Sum};

const IF_HIDDEN: &str = "If the player knows that, pass it as an argument. If it is hidden, draw it after the choice, or try strategies with ‹outcome()›";

/// A choice in code, and the figure that it is to make as great or as small as it can be.
pub(crate) struct Dilemma<'a> {
    pub function: &'a str,
    pub measure: Measure,
    pub maximises: bool,
    pub arithmetic: NumberKind,
}

pub(crate) struct BestGame {
    pub process: Process,
    pub play: Play,
    /// The choices of each state in which the function is asked, under its arguments.
    pub situations: IndexMap<String, Situation>,
    pub options: Vec<String>,
    pub parameters: Vec<String>,
    pub notes: Vec<String>,
}

pub(crate) struct Situation {
    pub states: Vec<usize>,
    /// For each option, whether it is among the best in all of those states.
    pub is_best: Vec<bool>,
}

fn refused<T>(cause: String) -> Result<T, OddsError> {
    Err(OddsError::Inapplicable(cause))
}

pub(crate) fn best_game(game: &Game, dilemma: &Dilemma, limits: &Limits) -> Result<BestGame, OddsError> {
    let Dilemma { function, measure, .. } = *dilemma;
    if !matches!(
        measure.statistic,
        Statistic::Mean | Statistic::Chance(_) | Statistic::AtLeast(_) | Statistic::AtMost(_)
    ) {
        return refused(format!(
            "the best play is found for a mean or a chance, as in outcome.mean or outcome.chance(won), and not for {measure}"
        ));
    }
    let (options, parameters) = game.rules.options().map_err(ExploreError::from)?;
    let explore = |field: &str, keeping| {
        game.rules.course(field, keeping, limits).map_err(OddsError::from).or_else(|error| {
            let reason = error.out_of_reach().ok_or(error)?;
            let cure = match keeping {
                Keeping::Values if measure.statistic.is_chance() => "Have the game return the comparison itself, as in `turns <= 5`, and ask for its mean",
                _ => "Every way of playing is followed, so give each number a bound, such as a score at which the game ends",
            };
            refused(format!("the best play of {} can't be found: {reason}. {cure}", game.name))
        })
    };
    let field = field_of(game, measure, || Ok(explore(NO_FIELD, Keeping::Sums)?.fields))?;
    let (mut keeping, mut course) = (Keeping::Sums, explore(&field, Keeping::Sums)?);
    let gains = loop {
        refuse_crashes(game, &course)?;
        match gains(game, &course, measure)? {
            Some(gains) => break gains,
            None => (keeping, course) = (Keeping::Values, explore(&field, Keeping::Values)?),
        }
    };
    if measure.field.is_none() && course.fields.len() > 1 {
        return Err(several_fields(game, measure, &course.fields));
    }
    let mut asked = IndexMap::<&str, IndexSet<usize>>::new();
    for step in course.moves.iter().flatten() {
        if let (Some(arguments), Next::State(next)) = (&step.asks, step.next) {
            asked.entry(arguments).or_default().insert(next);
        }
    }
    if asked.is_empty() {
        return refused(format!("{} never calls `{function}`, so there is nothing to choose", game.name));
    }

    let process = process(&course, &gains, &IndexSet::from_iter(asked.values().flatten().copied()), measure);
    let (states, aim) = (process.choices.states(), if measure.statistic.is_chance() { Aim::Chance } else { Aim::Cost });
    let is_goal = &Vec::from_iter((0..states).map(|state| state == course.moves.len()));
    let objective = Objective {
        is_goal,
        start: &DenseVector::unit(states, 0),
        aim,
        maximises: dilemma.maximises,
        arithmetic: dilemma.arithmetic,
    };
    let play = process.best(&objective, limits).or_else(|error| match error {
        DecisionError::Limit(limit) => Err(limit.into()),
        DecisionError::Loop(choices) => {
            let is_in_loop = |states: &IndexSet<usize>| choices.iter().any(|&own| states.contains(&process.choices.owners[own]));
            let arguments = asked.iter().find(|(_, states)| is_in_loop(states)).map_or("", |(arguments, _)| arguments);
            refused(format!("{measure} has no best value: a loop through {function}({arguments}) can be gone round for ever, and does better each time"))
        }
        other => refused(format!("the best play of {} can't be found: {other}", game.name)),
    })?;

    let mut situations = IndexMap::new();
    for (arguments, states) in asked {
        let is_best_in = |state: usize, option: usize| play.is_best[process.choices.of(state).start + option];
        let is_best =
            Vec::from_iter((0..options.len()).map(|option| states.iter().all(|&state| is_best_in(state, option))));
        if !is_best.contains(&true) {
            let first = (0..options.len()).find(|&option| is_best_in(states[0], option)).unwrap_or(0);
            let rival = states.iter().copied().find(|&state| !is_best_in(state, first)).unwrap_or(states[0]);
            return refused(match game.rules.differences(&field, keeping, [states[0], rival], limits)? {
                Some(names) => format!(
                    "the best result of {function}({arguments}) depends on {names}, which `{function}` isn't given. {IF_HIDDEN}"
                ),
                None => format!(
                    "the best result of {function}({arguments}) depends on something that `{function}` isn't given, such as where it is called or an earlier draw. {IF_HIDDEN}"
                ),
            });
        }
        situations.insert(arguments.to_owned(), Situation { states: states.into_iter().collect(), is_best });
    }
    if course.overflow.is_some() {
        Ends::of(&followed(&course, &situations), limits).refuse_crashes()?;
    }
    Ok(BestGame { process, play, situations, options, parameters, notes: course.trusted.1 })
}

/// The field that `measure` is of. `all` explores the game to find every field.
fn field_of(
    game: &Game,
    measure: Measure,
    all: impl FnOnce() -> Result<IndexSet<String>, OddsError>,
) -> Result<String, OddsError> {
    let mut names =
        IndexSet::from_iter(game.trials.played.iter().flat_map(|played| &played.fields).map(|own| own.0.clone()));
    if !names.iter().any(|name| measure.may_be_of(name)) {
        names = all()?;
    }
    match (measure.field, names.iter().find(|name| measure.may_be_of(name))) {
        (None, _) if names.len() > 1 => Err(several_fields(game, measure, &names)),
        (_, Some(name)) => Ok(name.clone()),
        (Some(field), None) if !names.is_empty() => refused(format!(
            "{} returns no field '{field}'; {}",
            game.name,
            suggest::hint(&field, &Vec::from_iter(&names))
        )),
        (_, None) => Ok(NO_FIELD.into()),
    }
}

fn several_fields(game: &Game, measure: Measure, names: &IndexSet<String>) -> OddsError {
    let all = suggest::list(&Vec::from_iter(names));
    OddsError::Inapplicable(format!(
        "{} returns the fields {all}; name one, as in outcome[{}].{}",
        game.name, names[0], measure.statistic
    ))
}

fn refuse_crashes(game: &Game, course: &Course) -> Result<(), OddsError> {
    let in_trials = if let Some(Fault::Crash(message)) = &game.trials.fault { Some(message) } else { None };
    let crash =
        course.endings.iter().find_map(|ending| if let Ending::Crash(message) = ending { Some(message) } else { None });
    // Play at random may recur more deeply than the best play does, which is judged later.
    match crash.or(in_trials.filter(|message| !message.contains(&course.too_deep))) {
        Some(message) => {
            Err(Fault::Crash(format!("{}\nSome way of playing fails so, and every way is tried.", message.trim_end()))
                .into())
        }
        None => Ok(()),
    }
}

/// What each move adds to the figure. `None` if that takes the values of counters that the course only carries.
fn gains(game: &Game, course: &Course, measure: Measure) -> Result<Option<Vec<Vec<Fraction>>>, OddsError> {
    let word = course
        .endings
        .iter()
        .find_map(|ending| if let Ending::Value(Returned::Word(word)) = ending { Some(word) } else { None });
    match (measure.statistic, word) {
        _ if course.endings.contains(&Ending::Value(Returned::Unfit)) => {
            return refused(format!("{measure} is of something that is not a number, a string or a truth value"));
        }
        (Statistic::Mean, None) => return Ok(summed(course)),
        (Statistic::Chance(_), _) | (_, None) => {}
        (_, Some(word)) => {
            return refused(format!(
                "{} has no {measure}, because it can return '{word}', which is no number; ask for .chance({word})",
                game.name
            ));
        }
    }
    if course.endings.contains(&Ending::Sum) {
        return Ok(None);
    }
    let spelt = |ending: &Ending| match ending {
        Ending::Value(Returned::Word(word)) => word.clone(),
        Ending::Value(Returned::Number(amount, numeral)) => game.rules.spell(amount, *numeral),
        _ => String::new(),
    };
    let is_wanted = |ending: &Ending| match (measure.statistic, ending) {
        (Statistic::AtLeast(least), Ending::Value(Returned::Number(amount, _))) => *amount >= least.fraction(),
        (Statistic::AtMost(most), Ending::Value(Returned::Number(amount, _))) => *amount <= most.fraction(),
        (Statistic::Chance(value), Ending::Value(Returned::Number(amount, _)))
            if parse_fraction(&value).is_ok_and(|own| own == *amount) =>
        {
            true
        }
        (Statistic::Chance(value), _) => spelt(ending) == *value,
        _ => false,
    };
    let wanted = Vec::from_iter(course.endings.iter().map(is_wanted));
    if let Statistic::Chance(value) = measure.statistic
        && !wanted.contains(&true)
    {
        let values = Vec::from_iter(course.endings.iter().map(spelt));
        return refused(format!("{} never returns '{value}'; {}", game.name, suggest::hint(&value, &values)));
    }
    let gain = |step: &Move| u8::from(matches!(step.next, Next::End(ending) if wanted[ending])).into();
    Ok(Some(course.moves.iter().map(|moves| moves.iter().map(gain).collect()).collect()))
}

/// The result as a sum of gains, if each state's counters count towards it alike whatever happens next.
fn summed(course: &Course) -> Option<Vec<Vec<Fraction>>> {
    let (mut entering, mut pending) = (vec![Vec::new(); course.moves.len()], Vec::new());
    for (state, moves) in course.moves.iter().enumerate() {
        for (place, step) in moves.iter().enumerate() {
            match step.next {
                Next::State(next) => entering[next].push((state, place)),
                Next::End(_) => pending.push((state, place, returned(course, step)?)),
            }
        }
    }
    let mut gains = Vec::from_iter(course.moves.iter().map(|moves| vec![Fraction::ZERO; moves.len()]));
    let mut terms: Vec<Option<Terms>> = vec![None; gains.len()];
    while let Some((state, place, sum)) = pending.pop() {
        match &terms[state] {
            Some(known) if *known != sum.terms => return None,
            Some(_) => {}
            None => {
                let own = Sum { terms: sum.terms.clone(), constant: Fraction::ZERO, numeral: Numeral::Whole };
                pending.extend(
                    entering[state]
                        .iter()
                        .map(|&(from, place)| (from, place, composed(&own, &course.moves[from][place].sums))),
                );
                terms[state] = Some(sum.terms);
            }
        }
        gains[state][place] = sum.constant;
    }
    Some(gains)
}

/// The course's states, then the goal, and then the end of a game that misses a chance. In an `asked` state, each move is a choice.
fn process(course: &Course, gains: &[Vec<Fraction>], asked: &IndexSet<usize>, measure: Measure) -> Process {
    let (goal, mut prices) = (course.moves.len(), IndexSet::<&Fraction, FxBuildHasher>::default());
    let (mut owners, mut rows) = (Vec::new(), Vec::new());
    for (state, (moves, gains)) in course.moves.iter().zip(gains).enumerate() {
        let width = if asked.contains(&state) { 1 } else { moves.len() };
        for (moves, gains) in moves.chunks(width).zip(gains.chunks(width)) {
            let weights = DenseVector::from_fractions(moves.iter().map(|step| &step.chance)).numerators;
            let steps = moves.iter().zip(gains).map(|(step, gain)| Step {
                kind: prices.insert_full(gain).0,
                next: match step.next {
                    Next::State(next) => next,
                    Next::End(_) => goal + usize::from(measure.statistic.is_chance() && gain.is_zero()),
                },
            });
            rows.push(steps.zip(weights).collect());
            owners.push(state);
        }
    }
    Process::priced(
        goal + 2,
        owners,
        Prices { steps: Labelled::new(rows), prices: prices.into_iter().cloned().collect() },
    )
}

/// The course of a player who takes the first of the best options.
fn followed(course: &Course, situations: &IndexMap<String, Situation>) -> Course {
    let mut followed = course.clone();
    for Situation { states, is_best } in situations.values() {
        for &state in states {
            let best = course.moves[state].iter().zip(is_best).filter(|(_, is_best)| **is_best);
            followed.moves[state] =
                best.take(1).map(|(step, _)| Move { chance: Fraction::ONE, ..step.clone() }).collect();
        }
    }
    followed
}
