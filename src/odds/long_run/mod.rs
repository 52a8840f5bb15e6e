//! The long-run part of an answer, solved or simulated.

mod float;
mod settling;
mod shares;
mod solved;
#[cfg(test)]
mod tests;
mod very_large;
mod witness;

pub(crate) use float::approximately;
pub(crate) use solved::SolvedLongRun;
pub(super) use very_large::VeryLarge;
pub(crate) use witness::Witnesses;

use crate::exact::{Fraction, Quantity, from_rational};
use crate::odds::closed_form::{ClosedForms, closed_forms};
use crate::odds::fallback::{Fallback, IN_FLOATS};
use crate::odds::query::Query;
use crate::odds::simulate::SimulatedLongRun;
use crate::odds::{
    Count, Drought, Gap, HIT, MISS, MOST_GAPS_LISTED, Odds, OddsError, Streak, StreakOdds, Wait, collector,
};
use crate::{LimitError, Limits, Number};

/// The units of work for a figure that nobody asked for by name, unless the answer must be exact.
const WORK_FOR_EXTRAS: u64 = 2;

/// The drought lengths that Tetris players ask about.
const CLASSIC_DROUGHTS: [u64; 2] = [12, 20];

pub(super) enum LongRunSource {
    Solved(Box<SolvedLongRun>),
    VeryLarge(Box<VeryLarge>),
    Simulated(SimulatedLongRun),
}

impl LongRunSource {
    pub fn new(query: &Query, fallback: &mut Fallback) -> Result<Self, OddsError> {
        let unpacked = query.limits.short_of_packing();
        let solved = match SolvedLongRun::new(query.model, &query.view, unpacked.as_ref().unwrap_or(query.limits)) {
            Err(OddsError::Limit(LimitError::States(_))) if unpacked.is_some() => {
                VeryLarge::new(query, &lengths(query, None)).map(|large| Self::VeryLarge(large.into()))
            }
            solved => solved.map(|solved| Self::Solved(solved.into())),
        };
        match solved {
            Ok(solved) => Ok(solved),
            // Numbers that long come from chances that a simulation could never see.
            Err(error @ OddsError::Limit(LimitError::Digits(_))) => Err(error),
            Err(error) => fallback
                .simulate(query.model.name(), error, |simulation| SimulatedLongRun::new(&simulation, &query.view))
                .map(Self::Simulated),
        }
    }

    /// The long-run part of an answer. The figures that count from now are filled in later; until then they are empty,
    /// and each `start` is a copy of its `window`.
    pub fn answer(&self, query: &Query, fallback: &mut Fallback) -> Result<Odds, OddsError> {
        let (rate, gap) = match self {
            Self::Solved(solved) => {
                let gap = solved.after.as_ref().map(|after| solved_gap(solved, after, query)).transpose()?;
                (solved.rate.number(), gap)
            }
            Self::VeryLarge(large) => (large.rate.number(), Some(large.gap(query))),
            Self::Simulated(deals) => (deals.rate(), deals.gap(query.levels())),
        };
        let mut answer = Odds {
            model: query.model.name().into(),
            target: query.model.names(&query.target),
            method: rate.method(),
            states_explored: 0,
            states_solved: 0,
            rate,
            shares: None,
            classes: Vec::new(),
            droughts: self.droughts(&lengths(query, gap.as_ref()), query)?,
            gap,
            streak: self.streak(query, fallback)?,
            waits: Vec::new(),
            hits: Vec::new(),
            longest: None,
            pattern: None,
            race: None,
            collect: None,
            value: None,
            until: None,
            closed_forms: None,
            notes: Vec::new(),
            omitted: Vec::new(),
            assumptions: query.model.about.assumptions.clone(),
            confirmed: None,
            rates: Default::default(),
            context: query.context(matches!(self, Self::Solved(_))),
        };
        match self {
            Self::Solved(solved) => add_solved(&mut answer, solved, query, fallback)?,
            Self::VeryLarge(large) => add_very_large(&mut answer, large, query, fallback)?,
            Self::Simulated(deals) => {
                answer.shares = Some(simulated_shares(deals, query));
                if let Some(drift) = &deals.drift {
                    if !is_answered_unsettled(query) {
                        return Err(OddsError::unsettled(query.model, drift));
                    }
                    answer.context.has_settled = false;
                    fallback.note(format!("Nothing is known of the long run, because {drift}."));
                } else if let Some(game) = deals.game {
                    answer.context.simulated_game = Some(game);
                    fallback.note(format!(
                        "The long-run figures are those of games of about {}. They can't show a change that comes later.", query.model.unit().count(game)
                    ));
                }
            }
        }
        Ok(answer)
    }

    /// `None` if the model has none, or they aren't wanted.
    pub fn closed_forms(&self, query: &Query, limits: &Limits) -> Result<Option<ClosedForms>, OddsError> {
        let solved = match self {
            Self::Solved(solved) => solved,
            Self::VeryLarge(_) if !query.question.is_brief => return Err(VeryLarge::only_droughts()),
            _ => return Ok(None),
        };
        let after = solved.after.as_ref().filter(|_| !query.question.is_brief);
        let Some(after) = after else { return Ok(None) };
        let in_floats =
            || OddsError::TooRare("its fractions are too long, so floats were used (‹exact› insists on them)".into());
        Ok(Some(closed_forms(after, solved.rate.exact().ok_or_else(in_floats)?, limits)?))
    }

    /// Whether the closed forms take long enough to be worked out beside the rest.
    pub fn is_worth_a_thread(&self) -> bool {
        matches!(self, Self::Solved(solved) if solved.chain().len() > 100)
    }

    fn droughts(&self, lengths: &[u64], query: &Query) -> Result<Vec<Drought>, OddsError> {
        let chances = match self {
            Self::Solved(solved) => solved.droughts(lengths, query.detail, query.limits)?,
            Self::VeryLarge(large) => {
                lengths.iter().map(|&k| (Some(large.after(k).number()), large.window(k).number())).collect()
            }
            Self::Simulated(deals) => lengths.iter().map(|&k| (deals.after(k), deals.window(k))).collect(),
        };
        let row = |(&k, (after, window)): (&u64, (_, Number))| Drought {
            k,
            after,
            start: window.clone(),
            window,
            given: None,
            game: None,
        };
        Ok(lengths.iter().zip(chances).map(row).collect())
    }

    fn streak(&self, query: &Query, fallback: &mut Fallback) -> Result<Streak, OddsError> {
        let (model, any_symbol) = (query.model, query.question.any_symbol);
        let simulated = |deals: &SimulatedLongRun| {
            let windows = query.question.streaks.iter().map(|&k| deals.streak_window(k, any_symbol)).collect();
            streak_of(query, [Count::Unknown; 2], Some(deals.longest_streak(any_symbol)), windows)
        };
        match self {
            Self::Simulated(deals) => Ok(simulated(deals)),
            Self::VeryLarge(large) if !any_symbol && query.question.streaks.is_empty() => {
                Ok(streak_of(query, large.streaks, None, Vec::new()))
            }
            Self::VeryLarge(large) => {
                let streak = fallback.simulate("the streaks", VeryLarge::only_droughts(), |simulation| {
                    Ok(simulated(&SimulatedLongRun::new(&simulation, &query.view)?))
                })?;
                let [max, max_ever] = large.streaks;
                Ok(if any_symbol { streak } else { Streak { max, max_ever, max_seen: None, ..streak } })
            }
            Self::Solved(solved) if !any_symbol => solved_streak(solved, 0, query),
            Self::Solved(_) => {
                SolvedLongRun::new(&collector::repeats(model, &model.rules.start()), &collector::view(), query.limits)
                    .and_then(|repeats| solved_streak(&repeats, 1, query))
                    .or_else(|error| {
                        fallback.simulate("the streaks", error, |simulation| {
                            Ok(simulated(&SimulatedLongRun::new(&simulation, &query.view)?))
                        })
                    })
            }
        }
    }
}

/// Whether what is asked counts from a known moment, and so needs no long run.
fn is_answered_unsettled(query: &Query) -> bool {
    let question = query.question;
    let is_from_now = question.game.is_some() || question.counts_from_now() && question.streaks.is_empty();
    question.may_be_unsettled || is_from_now && query.from_start && !question.rates
}

fn simulated_shares(deals: &SimulatedLongRun, query: &Query) -> Shares {
    query.model.symbols().iter().cloned().zip((0..).map(|symbol| deals.share(symbol))).collect()
}

/// A streak of k is `k − shortfall` hits of `solved`.
fn solved_streak(solved: &SolvedLongRun, shortfall: u64, query: &Query) -> Result<Streak, OddsError> {
    let lengths: Vec<u64> = query.question.streaks.iter().map(|k| k - shortfall).collect();
    let windows = match lengths.is_empty() {
        true => Vec::new(),
        false => Wait::for_kind(solved.chain(), &solved.stationary, MISS, query.limits)?.waiting(
            &lengths,
            query.detail,
            query.limits,
        )?,
    };
    let streak = |hits: Count| Count::bound(hits.value().map(|hits| hits + shortfall));
    Ok(streak_of(query, solved.longest(HIT).map(streak), None, windows))
}

fn streak_of(query: &Query, [max, max_ever]: [Count; 2], max_seen: Option<u64>, windows: Vec<Number>) -> Streak {
    let odds = query.question.streaks.iter().zip(windows).map(|(&k, window)| StreakOdds { k, window, game: None });
    Streak { max, max_ever, max_seen, odds: odds.collect() }
}

fn solved_gap(solved: &SolvedLongRun, after: &Wait, query: &Query) -> Result<Gap, OddsError> {
    let levels: Vec<Fraction> = query.levels().iter().map(|level| from_rational(&level.exactly())).collect();
    let quantiles: Vec<Count> = after.quantiles(&levels, query.limits)?.into_iter().map(Count::less_one).collect();
    let (mean_wait, variance) = after.moments(query.limits)?;
    Ok(Gap {
        mean: solved.exact_mean_gap().map_or_else(|| mean_wait.minus(&Quantity::ONE), Quantity::Exact).number(),
        variance: variance.number(),
        p50: quantiles[0],
        p95: quantiles[1],
        p99: quantiles[2],
        max: Count::bound(after.longest()).less_one(),
        max_ever: solved.longest(MISS)[1],
        max_seen: None,
        distribution: Vec::new(),
        witness: None,
        repeat: after.done_within(1, query.detail, query.limits)?,
        quantiles: query.levels().into_iter().zip(quantiles).collect(),
    })
}

/// For a figure that may take as much work as `shares` of the others.
pub(super) fn limits_for_extras(query: &Query, shares: u64) -> Limits {
    if query.question.exact { query.limits.clone() } else { query.limits.with_work_at_most(shares * WORK_FOR_EXTRAS) }
}

fn add_solved(
    answer: &mut Odds,
    solved: &SolvedLongRun,
    query: &Query,
    fallback: &mut Fallback,
) -> Result<(), OddsError> {
    let model = query.model;
    (answer.states_explored, answer.states_solved) = (solved.explored.states_met(), solved.chain().len());
    answer.classes.clone_from(&solved.classes);
    if let Some(note) = settling::note(solved, &query.limits.with_work_at_most(1))? {
        fallback.note(note);
    }
    let (limits, is_brief) = (&limits_for_extras(query, 1), query.question.is_brief);
    // The symbols of a model that only stands for hauls are no items, and have no shares and no example.
    let has_symbols = model.about.no_symbols.is_none();
    if query.question.rates && has_symbols {
        answer.shares = Some(or_simulated(solved_shares(solved, query, query.limits), query, fallback)?);
    } else if !is_brief && has_symbols {
        answer.shares = fallback.extra("shares", solved_shares(solved, query, limits))?;
    }
    let (Some(gap), Some(after), false) = (&mut answer.gap, &solved.after, is_brief) else { return Ok(()) };
    let listed = gap.p99.value().map_or(MOST_GAPS_LISTED, |p99| MOST_GAPS_LISTED.min(p99 + 1));
    let distribution = after.distribution(listed, query.detail, &limits_for_extras(query, 3));
    gap.distribution = fallback.extra("distribution", distribution.map_err(Into::into))?.unwrap_or_default();
    if let (Count::Finite(longest), true) = (gap.max, has_symbols) {
        gap.witness = fallback
            .extra("witness", Witnesses { model, explored: &solved.explored, limits }.longest_gap(longest))?
            .flatten()
            .map(|symbols| model.names(&symbols));
    }

    Ok(())
}

fn add_very_large(
    answer: &mut Odds,
    large: &VeryLarge,
    query: &Query,
    fallback: &mut Fallback,
) -> Result<(), OddsError> {
    let model = query.model;
    (answer.states_explored, answer.states_solved) = large.states;
    fallback.note(IN_FLOATS.into());
    let even = model.symbols().iter().map(|name| (name.clone(), answer.rate.clone()));
    let shares = large.is_even.then(|| even.collect()).ok_or_else(VeryLarge::only_droughts);
    if model.about.no_symbols.is_none() {
        answer.shares = match (query.question.rates, query.question.is_brief) {
            (true, _) => Some(or_simulated(shares, query, fallback)?),
            (false, false) => fallback.extra("shares", shares)?,
            (false, true) => None,
        };
    }
    if let Some(gap) = &mut answer.gap {
        gap.witness = fallback.extra("witness", large.witness.clone())?.flatten().map(|symbols| model.names(&symbols));
    }
    Ok(())
}

type Shares = Vec<(String, Number)>;

fn or_simulated(
    shares: Result<Shares, OddsError>,
    query: &Query,
    fallback: &mut Fallback,
) -> Result<Shares, OddsError> {
    let simulate = |simulation| Ok(simulated_shares(&SimulatedLongRun::new(&simulation, &query.view)?, query));
    shares.or_else(|error| fallback.simulate("the rates", error, simulate))
}

fn solved_shares(solved: &SolvedLongRun, query: &Query, limits: &Limits) -> Result<Shares, OddsError> {
    let symbols = query.model.symbols();
    let shares = if query.view.is_full() {
        let misses = solved.rate.exact().map_or_else(
            || solved.stationary.advance(solved.chain(), MISS).sum(),
            |rate| Quantity::Exact(Fraction::ONE - rate),
        );
        let share = |symbol| if query.view.kind(symbol) == HIT { solved.rate.clone() } else { misses.clone() };
        (0..symbols.len()).map(share).collect()
    } else {
        shares::shares(query.model, solved.explored.states_met(), limits)?
    };
    Ok(symbols.iter().cloned().zip(shares.iter().map(Quantity::number)).collect())
}

/// The lengths asked for; or the classic ones; or else a typical and a long drought of this model.
fn lengths(query: &Query, gap: Option<&Gap>) -> Vec<u64> {
    if !query.question.droughts.is_empty() {
        return query.question.droughts.clone();
    }
    let is_tetris = query.model.is_tetris() && query.model.names(&query.target) == ["I"];
    match gap.and_then(|gap| gap.p50.value().zip(gap.p95.value())) {
        Some((typical, long)) if !is_tetris && long <= query.limits.k => {
            vec![typical.max(1), long.max(typical.max(1) + 1)]
        }
        _ => CLASSIC_DROUGHTS.into(),
    }
}
