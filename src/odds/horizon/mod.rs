//! The part of an answer that counts from now, which the code calls the *horizon*. Each figure is solved if it can be,
//! and simulated if not.

mod game;

mod posterior;
mod solved;

pub(super) use posterior::{Belief, posterior};
use solved::SolvedHorizon;
pub(super) use solved::{Horizon, RunOf};

use crate::odds::fallback::Fallback;
use crate::odds::long_run::{LongRunSource, VeryLarge};
use crate::odds::query::Query;
use crate::odds::simulate::SimulatedHorizon;
use crate::odds::{Odds, OddsError, Simulation, Time};
use crate::randomiser::Symbol;

/// One starting point, and the best way there is of looking ahead from it.
struct HorizonSource<'a> {
    query: &'a Query<'a>,
    /// `None` if the whole model is simulated, which has been said already.
    exact: Option<Result<SolvedHorizon<'a>, OddsError>>,
    seen: Option<&'a [Symbol]>,
}

impl HorizonSource<'_> {
    fn ask<T>(
        &self,
        subject: &str,
        fallback: &mut Fallback,
        question: impl Fn(&dyn Horizon) -> Result<T, OddsError>,
    ) -> Result<T, OddsError> {
        let trials = |simulation: Simulation<'_>| question(&SimulatedHorizon::new(self.query, simulation, self.seen));
        match &self.exact {
            None => trials(fallback.next_simulation()?),
            Some(Err(error)) => {
                let subject = if self.seen.is_some() { "what follows the given deals" } else { subject };
                fallback.simulate(subject, error.clone(), trials)
            }
            Some(Ok(exact)) => question(exact).or_else(|error| fallback.simulate(subject, error, trials)),
        }
    }

    /// As [`Self::ask`], for a figure that is left out rather than simulated on its own.
    fn ask_extra<T>(
        &self,
        figure: &'static str,
        fallback: &mut Fallback,
        question: impl Fn(&dyn Horizon) -> Result<T, OddsError>,
    ) -> Result<Option<T>, OddsError> {
        let attempt =
            if let Some(Ok(exact)) = &self.exact { question(exact) } else { self.ask(figure, fallback, question) };
        fallback.extra(figure, attempt)
    }
}

pub(super) fn answer(
    query: &Query,
    source: &LongRunSource,
    answer: &mut Odds,
    fallback: &mut Fallback,
) -> Result<(), OddsError> {
    let solved = if let LongRunSource::Solved(solved) = source { Some(solved) } else { None };
    let large = if let LongRunSource::VeryLarge(large) = source { Some(&**large) } else { None };
    let unsolved = || large.map(|_| Err(VeryLarge::only_droughts()));
    if solved.is_none()
        && query.from_start
        && let Some((place, _)) = query.opening.impossible_opening(&query.seen, query.limits)
    {
        return Err(posterior::impossible(query, place, ""));
    }
    let explored_now = solved.filter(|_| query.has_given()).map(|_| SolvedHorizon::explore_now(query));
    if let Some(Ok((explored, _))) = &explored_now
        && let states @ 2.. = explored.starts[0].entries.len()
    {
        fallback.note(format!(
            "What was seen leaves the state uncertain: these odds average over {states} possible states, each by its chance."
        ));
    }
    let new_game = HorizonSource {
        query,
        exact: solved.map(|solved| Ok(SolvedHorizon::from_new_game(query, &solved.explored))).or_else(unsolved),
        seen: None,
    };
    let exact_now = explored_now
        .as_ref()
        .map(|now| now.as_ref().map(|now| SolvedHorizon::from_now(query, now)).map_err(Clone::clone));
    let given = query.has_given().then_some(HorizonSource {
        query,
        exact: exact_now.or_else(unsolved),
        seen: Some(&query.seen),
    });
    let now = given.as_ref().unwrap_or(&new_game);

    let lengths: Vec<u64> = answer.droughts.iter().map(|row| row.k).collect();
    let starts = match large {
        Some(large) => lengths.iter().map(|&k| large.start(k).number()).collect(),
        None => new_game.ask("the start of a game", fallback, |horizon| horizon.no_hit(&lengths))?,
    };
    for (row, start) in answer.droughts.iter_mut().zip(starts) {
        row.start = start;
    }
    if query.has_given() {
        let chances = now.ask("the next deals", fallback, |horizon| horizon.no_hit(&lengths))?;
        for (row, chance) in answer.droughts.iter_mut().zip(chances) {
            row.given = Some(chance);
        }
    }
    let is_plain_start = !query.has_given() && query.question.spark.is_none();
    add_waits(now, large.filter(|_| is_plain_start).map(|large| large.first_wait(query)), answer, fallback)?;
    let game = query.question.game.filter(|_| !query.question.is_only_about_values());
    game.map_or(Ok(()), |game| add_game(now, game, &lengths, answer, fallback))
}

/// `first_wait` is the wait for one hit, if that is known already.
fn add_waits(
    now: &HorizonSource,
    first_wait: Option<Time>,
    answer: &mut Odds,
    fallback: &mut Fallback,
) -> Result<(), OddsError> {
    let (query, mut counts) = (now.query, now.query.hit_counts());
    if let Some(Ok(exact)) = &now.exact
        && let Some(waits) = exact.waits(counts)?
    {
        answer.waits.extend(std::mem::take(&mut counts).iter().copied().zip(waits));
    }
    for &hits in counts {
        // With a game, the chance of the hits is the question and the wait an extra.
        let is_extra =
            !query.question.asks_for_wait() || query.question.game.is_some() && !query.question.deadlines().is_asked();
        let wait = match is_extra {
            _ if hits == 1 && first_wait.is_some() => first_wait.clone(),
            true => now.ask_extra("wait", fallback, |horizon| horizon.wait(hits))?,
            false => Some(now.ask("the wait", fallback, |horizon| horizon.wait(hits))?),
        };
        answer.waits.extend(wait.map(|wait| (hits, wait)));
    }
    if let Some(track) = &query.race {
        answer.race = Some(now.ask("the race", fallback, |horizon| horizon.race(track))?);
    }
    if let Some(pattern) = query.pattern() {
        answer.pattern = Some(now.ask("the pattern", fallback, |horizon| horizon.pattern(pattern))?);
    }
    if query.collect.is_some() {
        let wanted = &query.wanted_copies()?;
        answer.collect = Some(now.ask("the collection", fallback, |horizon| horizon.collect(wanted))?);
    }
    Ok(())
}

fn add_game(
    now: &HorizonSource,
    game: u64,
    lengths: &[u64],
    answer: &mut Odds,
    fallback: &mut Fallback,
) -> Result<(), OddsError> {
    let question = now.query.question;
    // Text that answers another question leaves out the droughts, which can cost far more.
    let shows_droughts = !now.query.limits.is_for_reading() || question.asks_for_droughts();
    if shows_droughts {
        let droughts = now.ask("the game", fallback, |horizon| horizon.runs(RunOf::Misses, lengths, game))?;
        for (row, chance) in answer.droughts.iter_mut().zip(droughts) {
            row.game = Some(chance);
        }
    }
    for &hits in now.query.hit_counts() {
        let known = answer.waits.iter().find(|(count, _)| *count == hits).and_then(|(_, wait)| wait.within.clone());
        let chance = match (known, hits.saturating_sub(question.spark.map_or(0, |every| game / every))) {
            (Some(known), _) => known,
            (None, 0) => crate::Number::from_fraction(&1u8.into()),
            (None, needed) => now.ask("the hits in the game", fallback, |horizon| horizon.hits_within(needed, game))?,
        };
        answer.hits.push((hits, chance));
    }
    if !question.streaks.is_empty() {
        let run = if question.any_symbol { RunOf::OneSymbol } else { RunOf::Hits };
        let streaks =
            now.ask("the streaks in the game", fallback, |horizon| horizon.runs(run, &question.streaks, game))?;
        for (row, chance) in answer.streak.odds.iter_mut().zip(streaks) {
            row.game = Some(chance);
        }
    }
    if shows_droughts {
        answer.longest = now.ask_extra("longest", fallback, |horizon| horizon.longest(game))?;
    }
    Ok(())
}
