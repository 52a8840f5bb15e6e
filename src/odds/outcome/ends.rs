//! How a game ends: the chance of each ending, of none, and of a crash.

use dashu_int::UBig;

use super::ledger::Ledger;
use crate::chain::{Chain, components};
use crate::exact::{DenseVector, Fraction, Quantity, SparseVector, WideFloat};
use crate::odds::{Mass, OddsError};
use crate::randomiser::{Course, Depth, Ending, Fault, Move, Next};
use crate::{LimitError, Limits, Number};

/// A recursion that overflows the stack with no more chance than this is taken to have all the room that it needs.
const NEGLIGIBLE: f64 = 1e-18;

pub(super) struct Ends<'a> {
    course: &'a Course,
    /// The course's states, and then one for each ending.
    chain: Chain,
    /// For each of those, whether it is an ending or can reach none.
    stop: Vec<bool>,
    limits: &'a Limits,
    visits: std::cell::OnceCell<Mass>,
}

impl<'a> Ends<'a> {
    pub fn of(course: &'a Course, limits: &'a Limits) -> Self {
        let states = course.moves.len();
        let place = |step: &Move| match step.next {
            Next::State(next) => next,
            Next::End(ending) => states + ending,
        };
        let row = |moves: &Vec<Move>| {
            let weights = DenseVector::from_fractions(moves.iter().map(|step| &step.chance)).numerators;
            moves.iter().map(place).zip(weights).collect()
        };
        let chain = Chain::from_weights(course.moves.iter().map(row).chain(course.endings.iter().map(|_| Vec::new())));
        let mut can_end = Vec::from_iter((0..chain.len()).map(|state| state >= states));
        for part in components(chain.len(), |state| chain.successors(state)).iter() {
            let can = part.iter().any(|&state| chain.successors(state).any(|next| can_end[next]));
            part.iter().for_each(|&state| can_end[state] = can);
        }
        let stop = (0..chain.len()).map(|state| state >= states || !can_end[state]).collect();
        Self { course, chain, stop, limits, visits: Default::default() }
    }

    /// The expected visits to each state, and the chance of each stop.
    pub fn visits(&self) -> Result<&Mass, LimitError> {
        if let Some(visits) = self.visits.get() {
            return Ok(visits);
        }
        let visits = Mass::Exact(SparseVector::unit(0)).visits(&self.chain, &self.stop, self.limits)?;
        Ok(self.visits.get_or_init(|| visits))
    }

    fn is_stuck(&self, state: usize) -> bool {
        state < self.course.moves.len() && self.stop[state]
    }

    /// The chance of the endings that are wanted.
    pub fn chance(&self, is_wanted: impl Fn(&Ending) -> bool) -> Result<Quantity, LimitError> {
        let states = self.course.moves.len();
        if self.course.endings.iter().all(&is_wanted) && !(0..states).any(|state| self.is_stuck(state)) {
            return Ok(Quantity::ONE);
        }
        Ok(self
            .visits()?
            .clone()
            .only(|state| state >= states && is_wanted(&self.course.endings[state - states]))
            .sum())
    }

    /// The chance of each ending.
    pub fn chances(&self) -> Result<Vec<Quantity>, LimitError> {
        fn of_endings<T>(entries: &[(usize, T)], states: usize) -> impl Iterator<Item = &T> {
            entries.iter().filter(move |(state, _)| *state >= states).map(|(_, mass)| mass)
        }
        let states = self.course.moves.len();
        Ok(match self.visits()? {
            Mass::Exact(visits) => of_endings(&visits.entries, states)
                .map(|mass| Quantity::Exact(crate::exact::fraction(mass.clone(), visits.denominator.clone())))
                .collect(),
            floats => of_endings(&floats.in_floats().entries, states).map(|&mass| mass.into()).collect(),
        })
    }

    /// Fails with the likeliest exception that a game can raise, and its chance.
    pub fn refuse_crashes(&self) -> Result<(), OddsError> {
        let crash = |message: &str, chance: &str| {
            Fault::Crash(format!("{}\nA game fails so with chance {chance}.", message.trim_end()))
        };
        if let Some((message, depth)) = &self.course.overflow
            && let chance = self.chance_of_depth(*depth)?
            && chance > NEGLIGIBLE
        {
            return Err(crash(message, &format!("about {:.0e}", chance.min(1.0))).into());
        }
        if !self.course.endings.iter().any(|ending| matches!(ending, Ending::Crash(_))) {
            return Ok(());
        }
        let crashes = self.course.endings.iter().zip(self.chances()?).filter_map(|(ending, chance)| match ending {
            Ending::Crash(message) => Some((message, chance.number())),
            _ => None,
        });
        let Some((message, chance)) = crashes.max_by_key(|(_, chance)| chance.wide()) else { return Ok(()) };
        if chance.approx() <= NEGLIGIBLE && message.contains(&self.course.too_deep) {
            return Err(Fault::Inexact(
                "its recursion has no bound, and does more than add to what the inner call returns".into(),
            )
            .into());
        }
        let (leading, power) = chance.wide().scientific();
        Err(match chance {
            Number::Exact(exact) if exact.denom().bits() <= 64 => crash(message, &exact.to_string()),
            _ => crash(message, &format!("about {leading:.4}e{power}")),
        }
        .into())
    }

    /// The mean number of a game's recursions that go so many calls deep, which bounds the chance that one does.
    fn chance_of_depth(&self, depth: u64) -> Result<f64, LimitError> {
        let (moves, visits) = (&self.course.moves, self.visits()?.in_floats().entries);
        let deepens =
            |state: usize| self.is_stuck(state) && moves[state].iter().any(|step| step.depth == Depth::Deeper);
        let is_endless = (0..moves.len()).any(deepens);
        let (mut firsts, mut endless) = (Vec::new(), 0.0);
        for (state, visits) in visits.iter().filter(|(state, _)| *state < moves.len()) {
            endless += if is_endless && self.is_stuck(*state) { visits.value.to_f64() } else { 0.0 };
            for step in moves[*state].iter().filter(|step| step.depth == Depth::First) {
                firsts.push((visits.value * WideFloat::from_fraction(&step.chance), step.next));
            }
        }
        let count: WideFloat = firsts.iter().map(|(mass, _)| *mass).sum();
        let onward = |next: Next| match next {
            Next::State(next) if !self.is_stuck(next) => Some(next + 1),
            _ => None,
        };
        let within = |step: &Move| {
            let next = onward(step.next).filter(|_| matches!(step.depth, Depth::Same | Depth::Deeper));
            (step.chance.clone(), Fraction::from(u8::from(step.depth == Depth::Deeper)), next)
        };
        // A start that is rarer than this is taken to be this likely, which keeps the weights short.
        let weight = |mass: WideFloat| Fraction::from(UBig::from((mass.share_of(count) * 1e15).ceil() as u64));
        let starts = firsts.iter().map(|&(mass, next)| (weight(mass), Fraction::ZERO, onward(next)));
        let rows =
            std::iter::once(starts.collect()).chain(moves.iter().map(|moves| moves.iter().map(within).collect()));
        let beyond =
            if firsts.is_empty() { 0.0 } else { Ledger::new(rows).chance_above(&depth.into(), self.limits)? };
        Ok(endless + beyond * count.to_f64() * self.course.rounds.map_or(1.0, |rounds| rounds.count as f64))
    }
}
