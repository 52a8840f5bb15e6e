//! Rolling again to avoid the last few symbols. With no memory this is pure chance.

use dashu_int::UBig;

use super::items::{Items, OPENERS};
use crate::exact::Fraction;
use crate::randomiser::{Dealer, Dice, Fault, Outcome, Randomiser, Symbol, Symmetry, View, Weight};

pub(super) struct History {
    pub items: Items,
    pub size: usize,
    pub rolls: usize,
    /// In TGM the first piece is an opener, and these stand behind it in the history, newest first.
    pub opening: Option<[Symbol; 3]>,
}

/// The last deals, newest first.
type Recent = Vec<u16>;

/// The opener is drawn at the start and kept in the state, so that the step treats all pieces alike.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct HistoryState {
    recent: Recent,
    /// Whether the newest of `recent` has yet to be dealt.
    is_opening: bool,
}

impl History {
    fn remember(&self, recent: &mut Recent, symbol: Symbol) {
        recent.insert(0, symbol as u16);
        recent.truncate(self.size);
    }

    /// Neighbours that are not recent, and have the same count and the same `leader`, share one outcome.
    fn outcomes(&self, state: &HistoryState, leader: impl Fn(Symbol) -> Symbol) -> Vec<Outcome<HistoryState>> {
        let recent = &state.recent;
        if state.is_opening {
            return vec![Outcome::deal(
                1,
                recent[0].into(),
                HistoryState { recent: recent.clone(), is_opening: false },
            )];
        }
        let is_recent = |symbol: Symbol| recent.contains(&(symbol as u16));
        let refused: u32 = self.items.present().filter(|(symbol, _)| is_recent(*symbol)).map(|(_, count)| count).sum();
        // Of all ways to throw every roll: those that leave only the last roll, and those that reach some roll.
        let (mut forced, mut free) = (UBig::ONE, UBig::ONE);
        for _ in 1..self.rolls {
            forced *= refused;
            free = free * self.items.total() + &forced;
        }
        let (old, new): (Vec<_>, Vec<_>) = self.items.present().partition(|(symbol, _)| is_recent(*symbol));
        let twins = new.chunk_by(|a, b| a.1 == b.1 && leader(a.0) == leader(b.0));
        let mut ways: Vec<(Symbol, UBig)> = twins.map(|twins| (twins[0].0, &free * twins[0].1 * twins.len())).collect();
        ways.extend(old.into_iter().map(|(symbol, count)| (symbol, &forced * count)));
        ways.sort_unstable_by_key(|(symbol, _)| *symbol);
        let outcome = |(symbol, ways): (Symbol, UBig)| {
            let mut next = recent.clone();
            self.remember(&mut next, symbol);
            Outcome::deal(Weight(Fraction::from(ways)), symbol, HistoryState { recent: next, is_opening: false })
        };
        ways.into_iter().map(outcome).collect()
    }

    fn after_opener(&self, opener: Symbol, behind: [Symbol; 3]) -> Recent {
        std::iter::once(opener).chain(behind).take(self.size).map(|symbol| symbol as u16).collect()
    }
}

impl Randomiser for History {
    type State = HistoryState;

    fn symbols(&self) -> Vec<String> {
        self.items.names.clone()
    }

    fn start(&self) -> Vec<(Weight, Self::State)> {
        let Some(behind) = self.opening else {
            return vec![(1.into(), HistoryState { recent: Recent::new(), is_opening: false })];
        };
        OPENERS
            .map(|opener| (1.into(), HistoryState { recent: self.after_opener(opener, behind), is_opening: true }))
            .into()
    }

    fn step(&self, state: &Self::State) -> Result<Vec<Outcome<Self::State>>, Fault> {
        Ok(self.outcomes(state, |symbol| symbol))
    }

    fn step_in_view(&self, state: &HistoryState, view: &View) -> Result<Vec<Outcome<HistoryState>>, Fault> {
        Ok(self.outcomes(state, |symbol| view.leader(symbol)))
    }

    fn dealer(&self) -> Option<Box<dyn Dealer + '_>> {
        Some(Box::new(HistoryDealer { rules: self, recent: Recent::new(), opening: self.opening }))
    }

    fn symmetry(&self) -> Option<&dyn Symmetry<Self::State>> {
        Some(self)
    }

    /// A symbol's older copies leave the history before its newest one does, so they never matter.
    fn merge(&self, state: &HistoryState, view: &View) -> Option<HistoryState> {
        let (counts, mut recent) = (&self.items.counts, Recent::with_capacity(state.recent.len()));
        for (age, &symbol) in state.recent.iter().enumerate() {
            let (is_copy, symbol) = (state.recent[..age].contains(&symbol), Symbol::from(symbol));
            let is_alike =
                |&other: &Symbol| counts[other] == counts[symbol] && view.leader(other) == view.leader(symbol);
            let mut alike = (view.leader(symbol)..counts.len()).filter(is_alike).map(|other| other as u16);
            recent.push(if is_copy { recent[0] } else { alike.find(|other| !recent.contains(other))? });
        }
        Some(HistoryState { recent, ..*state })
    }

    fn describe(&self, state: &HistoryState) -> Option<String> {
        let names: Vec<&str> = state.recent.iter().map(|&symbol| self.items.names[symbol as Symbol].as_str()).collect();
        let stage = if state.is_opening { "opening" } else { "history" };
        Some(format!("{stage} {}", if names.is_empty() { "empty".into() } else { names.join(" ") }))
    }
}

impl Symmetry<HistoryState> for History {
    fn groups(&self) -> Vec<Vec<Symbol>> {
        self.items.groups()
    }

    fn role(&self, state: &HistoryState, symbol: Symbol) -> u64 {
        let age = state.recent.iter().position(|&recent| recent as Symbol == symbol);
        age.map_or(0, |age| u64::MAX - age as u64)
    }

    fn rename(&self, state: &HistoryState, names: &[Symbol]) -> HistoryState {
        HistoryState { recent: state.recent.iter().map(|&symbol| names[symbol as Symbol] as u16).collect(), ..*state }
    }
}

struct HistoryDealer<'a> {
    rules: &'a History,
    recent: Recent,
    opening: Option<[Symbol; 3]>,
}

impl Dealer for HistoryDealer<'_> {
    fn deal(&mut self, dice: &mut Dice) -> Result<Symbol, Fault> {
        if let Some(behind) = self.opening.take() {
            let opener = OPENERS[dice.below(OPENERS.len())];
            self.recent = self.rules.after_opener(opener, behind);
            return Ok(opener);
        }
        let mut symbol = self.rules.items.roll(dice);
        for _ in 1..self.rules.rolls {
            if !self.recent.contains(&(symbol as u16)) {
                break;
            }
            symbol = self.rules.items.roll(dice);
        }
        self.rules.remember(&mut self.recent, symbol);
        Ok(symbol)
    }
}
